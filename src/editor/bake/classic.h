/* The classic bake of one vertex: sky and ground light with occlusion, the sun, point lights. */
#pragma once

#include "editor/bake/ray-scene.h"
#include "editor/bake/samples.h"
#include "model/level.h"

typedef struct ScClassic ScClassic;

/* Borrows both arguments. */
ScClassic *sc_classic_new(const ScLevel *level, const ScRayScene *scene);
void sc_classic_free(ScClassic *classic);

/* Lights `count` samples, and returns how many rays that took. Safe from any thread. */
size_t sc_classic_light(const ScClassic *classic, const ScSample *samples, size_t count,
                        ScColor *light);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScClassic, sc_classic_free)
