/* Small levels for the tests of the bake, and ways to read their light. */
#pragma once

#include "support/support.h"

#include "editor/bake/bake.h"

#define DARK "sky_color=#000000 ground_color=#000000 sun_strength=0 sun_elevation=90 ao_amount=0 "
#define SCATTERED_BRUSHES 40

#define UP sc_vec3(0, 1, 0)
#define EAST sc_vec3(1, 0, 0)
#define WEST sc_vec3(-1, 0, 0)
#define SOUTH sc_vec3(0, 0, 1)

/* These apply KEY=VALUE words to an unfinished record, and to one of the level. */
void assign_in(ScRecord *record, const char *assignments);
void assign(ScLevel *level, ScKey key, const char *assignments);
/* A level at final quality that is dark but for `settings`. `members` may be NULL. */
ScLevel *final_level(const char *settings, const char *members);
vec3s random_point(GRand *random, double low, double high);
/* Boxes and lamps that shade and light each other. */
ScLevel *scattered_level(void);

/* A tile of `steps` by `steps` quads, which faces the way of cross(first, second). */
ScKey put_sheet(ScLevel *level, vec3s corner, vec3s first, vec3s second, int steps, ScId material);
/* A sheet that faces up, around the origin, with a vertex on each whole cell. */
ScKey put_floor(ScLevel *level, int half_side);
/* Six sheets that face into a cube on the origin. `west` is the west wall's material. */
void put_room(ScLevel *level, float side, ScId material, ScId west);
/* A material whose texture is one row of pixels. */
ScId put_textured_material(ScLevel *level, const ScRgba *pixels, int width, ScAlphaMode mode);

void bake(ScLevel *level);
ScLevel *baked_copy(const ScLevel *level, ScBakeOptions options);

typedef struct {
    ScColor minimum, maximum; /* channel by channel */
    double mean[3];
    int count;
} Survey;

/* Of the vertices in a box that have this normal, or any for a zero one. There must be some. */
Survey survey(const ScLevel *level, vec3s low, vec3s high, vec3s normal);
/* The light of the vertices in one place with one normal, which must all have the same. */
ScColor light_at(const ScLevel *level, vec3s position, vec3s normal);
