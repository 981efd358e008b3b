/* The files that a level's actor is made of, as they were read: its model, and what is attached. */
#pragma once

#include "editor/threads/progress.h"
#include "model/effects/character.h"

/* What reading one file left out. Starts as zeros, and either list may stay NULL. */
typedef struct {
    GStrv warnings;
    GStrv refused; /* the files outside its folder that it may not read: see actor-permissions.h */
} ScActorReport;

typedef struct {
    char *model;     /* the path; NULL for the knight */
    GError *failure; /* why that could not be read, so that `character` is the knight; or NULL */
    GStrv warnings;  /* what reading it left out; may be NULL */
    GHashTable *refusals;   /* the path of each file that was refused others, to those as GStrv */
    ScCharacter *character; /* with the level's overrides */
    ScCharacter *plain;     /* a snapshot from before that */
    GHashTable *pieces; /* an attached file's path to its ScLevel, or to NULL if it is unreadable */
    GPtrArray
        *missing; /* the names of the bones, parts and files that the overrides name in vain */
} ScActorAssets;

/* Takes over a character that was read from `model`. Both are NULL for the knight. */
ScActorAssets *sc_actor_assets_new(ScCharacter *character, const char *model);
/* Reads the files that the effects name, and blocks. One that cannot be read is no error. */
ScActorAssets *sc_actor_assets_open(const ScEffects *effects, ScProgress *progress);
void sc_actor_assets_free(ScActorAssets *assets);

/* Blocks. The level holds one mesh. `report` may be NULL, and is filled even on failure. */
ScLevel *sc_actor_assets_read_piece(const char *path, ScProgress *progress, ScActorReport *report,
                                    GError **error);
void sc_actor_report_clear(ScActorReport *report);

/* Whether each file that the effects name has been tried. */
bool sc_actor_assets_are_loaded(const ScActorAssets *assets, const ScEffects *effects);
/* Makes the changes that the level has for the character, unless the knight only stands in. */
void sc_actor_assets_apply_overrides(ScActorAssets *assets, const ScLevel *level);
/* A translated sentence on what could not be read or found, or NULL. */
char *sc_actor_assets_describe_errors(const ScActorAssets *assets);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScActorReport, sc_actor_report_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScActorAssets, sc_actor_assets_free)
