/* Light probes: the baked light at points above the floors, for what moves. */
#pragma once

#include "model/level/scenarios.h"

/* East, west, up, down, south and north. */
#define SC_CUBE_SIDES 6

/* The light on a surface that faces each way. A byte c means 2c/255. */
typedef struct {
    ScColor sides[SC_CUBE_SIDES];
} ScAmbientCube;

/* A probe gives no light beyond this. A point p is dot(normal, p - position) + distance inside. */
typedef struct {
    vec3s normal;
    float distance;
} ScProbePlane;

typedef struct {
    vec3s position;
    guint first_plane, plane_count;
} ScProbe;

typedef struct {
    float reach, fade; /* in cells: how far a probe counts, and over how much it fades at a plane */
    GArray *list;      /* ScProbe */
    GArray *planes;    /* ScProbePlane */
    GHashTable *cubes; /* a scenario's id to an ScAmbientCube for each probe */
    GHashTable *columns; /* the probes, by where they are on the ground */
} ScProbes;

ScProbes *sc_probes_new(float reach);
void sc_probes_free(ScProbes *probes);
void sc_probes_add(ScProbes *probes, vec3s position, const ScProbePlane *planes, guint count);
/* Takes over `cubes`. */
void sc_probes_set_cubes(ScProbes *probes, ScId scenario, ScAmbientCube *cubes);
/* Those of the level's own lighting, if the scenario has none. */
const ScAmbientCube *sc_probes_cubes(const ScProbes *probes, ScId scenario);

vec3s sc_cube_side_normal(int side);
/* The light of a cube, whose sides are given as factors, on a surface with the unit `normal`. */
vec3s sc_cube_light(const vec3s sides[SC_CUBE_SIDES], vec3s normal);

/* The sum of the weights of all probes at a point: 1 or more at a probe, and 0 where none counts.
 */
float sc_probes_weight_at(const ScProbes *probes, vec3s point);
/* The weighted mean of their cubes, or where none counts that of the one that comes nearest to it.
 * False if none is within twice the reach along the ground. */
bool sc_probes_light_at(const ScProbes *probes, ScScenarioBlend blend, vec3s point,
                        vec3s sides[SC_CUBE_SIDES]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScProbes, sc_probes_free)
