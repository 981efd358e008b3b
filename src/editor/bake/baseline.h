/* Keeps the light that a level was opened with wherever the edits since do not reach.
 *
 * That light may differ from a fresh bake: another version baked it, a script changed the level, or
 * Live was off. So the level is baked as it was opened too, and a vertex takes new light only where
 * the two bakes differ. */
#pragma once

#include "editor/bake/bake.h"

/* It never changes, so threads may share it. */
typedef struct {
    ScLevel *level;       /* as it was opened */
    ScBakeResult *result; /* a bake of that, or NULL */
    bool settled;         /* the bake is a full one */
} ScLightBaseline;

/* Copies the level, and takes over the result. */
ScLightBaseline *sc_light_baseline_new(const ScLevel *level, ScBakeResult *result, bool settled);
ScLightBaseline *sc_light_baseline_ref(ScLightBaseline *baseline);
void sc_light_baseline_unref(ScLightBaseline *baseline);

/* Puts the old light back into `result`, a bake of `level` that started from the baseline's, or a
 * full one if that is. Where stale light stays, so does the old fingerprint. */
void sc_light_baseline_apply(const ScLightBaseline *baseline, const ScLevel *level,
                             ScBakeResult *result);

/* Gives a level that no document holds the light that live relighting would settle on. Does nothing
 * without a baseline. */
bool sc_settle_light(ScLevel *level, const ScLightBaseline *baseline, ScProgress *progress,
                     GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLightBaseline, sc_light_baseline_unref)
