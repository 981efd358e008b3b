/* What sculpting does to the heights of an unfinished terrain. Places and lengths are in its own
 * space. */
#pragma once

#include "editor/terrain/options.h"
#include "model/terrain/field.h"

/* One touch of a round brush. */
typedef struct {
    vec3s centre;
    float radius, strength;
    ScFalloff falloff;
} ScTerrainDab;

/* From the falloff and the strength, at a place in squares east and south. */
float sc_terrain_dab_weight(const ScTerrain *terrain, const ScTerrainDab *dab, float x, float z);
/* The box round it. */
ScBounds sc_terrain_dab_bounds(const ScTerrainDab *dab);

typedef struct {
    ScSculptMode mode;       /* one that works by dabs */
    const ScTerrain *before; /* as it was when the stroke began */
    float level;             /* to flatten to, or of one of the terraces */
    float terrace_height;
    guint32 seed; /* of noise */
} ScSculpting;

void sc_terrain_sculpt(ScTerrain *terrain, const ScSculpting *sculpting, const ScTerrainDab *dab);
/* An even slope from one place to another, over half the radius to each side. The rest of the
 * radius leads back to the ground. */
void sc_terrain_ramp(ScTerrain *terrain, vec3s from, vec3s to, float radius, ScFalloff falloff);
