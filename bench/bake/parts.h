/* What the parts of the bake's benchmark share. */
#pragma once

#include "../timing.h"
#include "editor/bake/bake.h"

#define THREADS 2

/* Hills with overlapping boxes and lamps on them, of about this many triangles, at classic quality
 * with 24 rays. */
ScLevel *town_new(size_t triangles);
void set_method(ScLevel *level, ScBakeQuality quality, int rays, int bounces);

/* The level's triangles and vertices, ready for Embree. */
typedef struct Bare Bare;
Bare *bare_new(const ScLevel *level);
void bare_free(Bare *bare);
/* Builds the scene, and traces the occlusion rays and one to the sun from each vertex. */
void bare_trace(Bare *bare);

/* Cycles' bake of the same level to vertex colours. False if Blender is missing or fails. */
bool time_blender(const ScLevel *level, int samples, int bounces, Time *time);

/* Prints how long live relighting takes to answer each kind of edit. */
void time_live(const ScLevel *level, Time classic);
/* The same until its bounced light has followed too. */
void time_live_bounce(const ScLevel *level, Time classic);
/* The same for a drag of the level's last brush. */
void time_live_cut(const ScLevel *level, Time classic);
