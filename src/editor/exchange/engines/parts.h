/* What a level draws, as an engine takes it: the tiles of each region merged, each object with the
 * light that it stands in, and the skies. */
#pragma once

#include "editor/exchange/export/draw-batches.h"
#include "editor/exchange/export/formats.h"
#include "model/game/links.h"
#include "model/game/object-light.h"

typedef struct {
    int region;              /* that culls it; may be SC_NO_REGION */
    const ScObject *object;  /* NULL unless it is one */
    const ScMesh *sky;       /* NULL unless it is one. It then reaches 1 metre from the origin. */
    GPtrArray *draw_batches; /* ScDrawBatch with one frame; none for an object without a mesh */
} ScEnginePart;

typedef struct {
    const ScExport *export;
    /* The export's level, in which each object's mesh is also a tile that has the object's light.
     */
    ScLevel *lit;
    ScLightIndex *lights;
    ScLinkIndex *links;
    GArray *list; /* ScEnginePart: regions, then objects in the level's order, then skies */
} ScEngineParts;

/* Counts all but the skies into the export's stats. NULL when cancelled. */
ScEngineParts *sc_engine_parts_new(ScExport *export, GError **error);
void sc_engine_parts_free(ScEngineParts *parts);

static inline const ScEnginePart *sc_engine_part(const ScEngineParts *parts, guint index)
{
    return &g_array_index(parts->list, ScEnginePart, index);
}

/* What lights an object whose middle is at `place`, in the zone there, with no lantern. */
ScLightRig sc_engine_light_rig(const ScEngineParts *parts, vec3s place);
/* The same for a sprite, which has one light for all sides. */
vec3s sc_engine_sprite_light(const ScEngineParts *parts, const ScObject *object);

/* Where a sky stands for a loader that does not keep it around the camera; in metres. That of the
 * start zone encloses the level, and any other is too small to see. */
typedef struct {
    vec3s centre;
    float radius, yaw;
} ScSkyPlace;

ScSkyPlace sc_engine_sky_place(const ScLevel *level, const ScMesh *sky);

/* Letters, digits, - and _ only, and short enough for a part of a file's name. */
char *sc_engine_safe_name(const char *name);
/* The same with the record's id, since names may repeat. */
char *sc_engine_unique_name(const ScRecord *record, const char *fallback);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScEngineParts, sc_engine_parts_free)
