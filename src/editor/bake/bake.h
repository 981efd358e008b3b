/* Works out the light layer of tiles and brushes, from the level's bake settings. */
#pragma once

#include "editor/bake/options.h"
#include "editor/document/edit.h"
#include "editor/threads/progress.h"

typedef struct {
    double seconds; /* with building the ray scene */
    size_t vertices, rays;
} ScBakeStats;

typedef struct ScBakeResult ScBakeResult;
typedef struct ScLighting ScLighting;

/* Only reads `level`, so it can run on a copy in another thread. `options` may be NULL. */
ScBakeResult *sc_bake(const ScLevel *level, const ScBakeOptions *options, ScProgress *progress,
                      GError **error);
/* Mixes the terms into the layers of the receivers that are wanted. Only a `settled` result has a
 * fingerprint. Its seconds count from `start`, a g_get_monotonic_time(). */
ScBakeResult *sc_lighting_result(const ScLighting *lighting, bool settled, gint64 start);
void sc_bake_result_free(ScBakeResult *result);
ScBakeStats sc_bake_result_stats(const ScBakeResult *result);

/* The new layers of one tile or brush. */
typedef struct {
    ScKey key;
    GBytes *positions; /* of the mesh that was lit */
    GBytes *light;
    bool sets_frames;
    GBytes *frames; /* may be NULL */
} ScLitTile;

const ScLitTile *sc_bake_result_tiles(const ScBakeResult *result, guint *count);
/* The caller makes sure that the layers fit `tile`. */
void sc_edit_light_tile(ScEdit *edit, const ScTile *tile, const ScLitTile *lit);

/* Sets frame 0 of the light layers, the other frames only under `flicker_frames`, and after a bake
 * of all tiles the fingerprint of the level that was baked. The level may have changed since: what
 * is gone or has other vertices is skipped. */
void sc_edit_set_light(ScEdit *edit, const ScBakeResult *result);

/* Bakes a level that no document holds, in place. `stats` may be NULL. */
bool sc_bake_in_place(ScLevel *level, const ScBakeOptions *options, ScProgress *progress,
                      ScBakeStats *stats, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScBakeResult, sc_bake_result_free)
