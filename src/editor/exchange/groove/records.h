/* A level WAD as a level. The import starts from this, and the export compares with it. */
#pragma once

#include "editor/exchange/groove/terrain.h"

#define SC_GROOVE_GAME "The Emperor’s New Groove"
/* A zone's music is this and a number. */
#define SC_GROOVE_TRACK "Track "

typedef struct {
    ScGrooveFile *file;
    ScLevel *level;     /* whose textures lack their PNG; may be stolen */
    GPtrArray *origins; /* as from sc_groove_put_terrain() */
} ScGrooveLevel;

/* Messages have no path. */
ScGrooveLevel *sc_groove_level_read(GBytes *bytes, GError **error);
void sc_groove_level_free(ScGrooveLevel *groove);

/* A new record without an id, which has what the game makes of the zone. */
ScZone *sc_groove_zone_record(const ScGrooveZone *zone);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScGrooveLevel, sc_groove_level_free)
