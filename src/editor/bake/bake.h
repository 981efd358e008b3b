/* Works out the light layer of tiles and brushes, from the level's bake settings. */
#pragma once

#include "editor/bake/options.h"
#include "editor/document/edit.h"
#include "editor/threads/progress.h"

typedef struct {
    double seconds; /* with building the ray scene */
    size_t vertices, rays;
} ScBakeStats;

/* The new layers of one tile or brush. */
typedef struct {
    ScKey key;
    GBytes *positions, *normals; /* of the mesh that was lit */
    GBytes *light;
    bool sets_frames;
    GBytes *frames; /* may be NULL */
} ScLitTile;

typedef struct {
    ScLitTile *tiles; /* in level order */
    guint count;
    ScBakeStats stats;
    char *fingerprint; /* NULL unless the whole level was baked */
} ScBakeResult;
typedef struct ScLighting ScLighting;

/* Only reads `level`, so it can run on a copy in another thread. `options` may be NULL. */
ScBakeResult *sc_bake(const ScLevel *level, const ScBakeOptions *options, ScProgress *progress,
                      GError **error);
/* Mixes the terms into the layers of the receivers that are wanted. Only a `settled` result has a
 * fingerprint. Its seconds count from `start`, a g_get_monotonic_time(). */
ScBakeResult *sc_lighting_result(const ScLighting *lighting, bool settled, gint64 start);
void sc_bake_result_free(ScBakeResult *result);
ScBakeStats sc_bake_result_stats(const ScBakeResult *result);

const ScLitTile *sc_bake_result_tiles(const ScBakeResult *result, guint *count);
/* NULL if there is none, or no result. */
const ScLitTile *sc_bake_result_find(const ScBakeResult *result, ScKey key);

/* Sets frame 0 of the light layers, the other frames only under `flicker_frames`, and after a bake
 * of all tiles the fingerprint of the level that was baked. Frozen light stays. The level may have
 * changed since: what is gone or has other vertices is skipped. */
void sc_edit_set_light(ScEdit *edit, const ScBakeResult *result);
/* Its two parts. The first is false if the tile is gone or has other vertices. */
bool sc_edit_light_tile(ScEdit *edit, const ScLitTile *lit);
void sc_edit_set_baked_from(ScEdit *edit, const ScBakeResult *result);
/* For a chunk of terrain that has been sculpted since it was lit: gives it that light all the same.
 */
void sc_edit_light_sculpted(ScEdit *edit, const ScLitTile *lit);
/* For light that a bake of the level would not give again. Replaces frozen light too. */
void sc_edit_set_frozen_light(ScEdit *edit, const ScBakeResult *result);

/* The keys (ScKey) of the tiles and brushes whose light is frozen. */
GArray *sc_level_frozen_tiles(const ScLevel *level);
/* `keys` (ScKey) are of tiles and brushes. They keep their light until the next relight. */
void sc_edit_freeze_light(ScEdit *edit, const GArray *keys, bool frozen);

/* Bakes a level that no document holds, in place. `stats` may be NULL. */
bool sc_bake_in_place(ScLevel *level, const ScBakeOptions *options, ScProgress *progress,
                      ScBakeStats *stats, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScBakeResult, sc_bake_result_free)
