/* A dome that darkens from the fog's colour upwards, with stars and a moon. It has no texture. */
#include "kit/kit.h"

#define RADIUS 10.0F
#define NEARER 0.95F /* what is in the sky lies this share of the way out to the dome */
#define HORIZON ((ScColor){0x44, 0x3c, 0x6c}) /* the fog's colour that it suits */
#define SIDES 12
#define STARS 110
#define STAR_SEED 71
/* In degrees. */
#define LOWEST_STAR 14.0F
#define STAR_SIZE 0.16F
#define MOON_AZIMUTH 25.0F
#define MOON_ELEVATION 27.0F
#define MOON_SIZE 2.2F

/* Up to the first, the sky is the fog's colour, so that what fades out leaves no outline. */
static const struct {
    float elevation;
    float brightness;
} bands[] = {{8, 1}, {25, 0.8F}, {50, 0.55F}, {90, 0.4F}};

/* `color` is how it is to look. */
static uint32_t add_vertex(Shape *shape, vec3s direction, float distance, vec3s color)
{
    const ScVertex vertex = {glms_vec3_scale(direction, distance), glms_vec3_negate(direction),
                             .color = tinted(color, 1)};
    return sc_mesh_builder_add_vertex(shape->builder, vertex);
}

static void add_dome(Shape *shape, ScColor horizon)
{
    for (int band = 0; band < COUNT(bands); band++) {
        const vec3s color = glms_vec3_scale(sc_color_unit(horizon), bands[band].brightness);
        for (int side = 0; side < SIDES; side++)
            add_vertex(shape,
                       sc_direction_from_angles(360.0F * side / SIDES, bands[band].elevation),
                       RADIUS, color);
    }
    for (int low = 0; low < SIDES * (COUNT(bands) - 1); low++) {
        const int next = low - low % SIDES + (low + 1) % SIDES;
        sc_mesh_builder_add_triangle(shape->builder, SC_NO_ID, low, next, low + SIDES);
        if (low < SIDES * (COUNT(bands) - 2))
            sc_mesh_builder_add_triangle(shape->builder, SC_NO_ID, next, next + SIDES, low + SIDES);
    }
}

static void add_disc(Shape *shape, vec3s centre, float degrees, int corners, vec3s color)
{
    vec3s across;
    vec3s up;
    sc_tangent_frame(glms_vec3_negate(centre), &across, &up);
    const uint32_t first = sc_mesh_builder_vertex_count(shape->builder);
    for (int i = 0; i < corners; i++) {
        double sine;
        double cosine;
        sc_sin_cos(360.0 * i / corners, &sine, &cosine);
        const vec3s out = sc_vec3_step(glms_vec3_scale(across, cosine), up, sine);
        add_vertex(shape, glms_vec3_normalize(sc_vec3_step(centre, out, glm_rad(degrees))),
                   NEARER * RADIUS, color);
        if (i >= 2)
            sc_mesh_builder_add_triangle(shape->builder, SC_NO_ID, first, first + i - 1, first + i);
    }
}

void model_sky(Shape *shape)
{
    add_dome(shape, HORIZON);
    for (int i = 0; i < STARS; i++) {
        /* The product favours low stars, since there is more sky there. */
        const float height = chance(STAR_SEED, i, 0) * chance(STAR_SEED, i, 1);
        const vec3s place = sc_direction_from_angles(360 * chance(STAR_SEED, i, 2),
                                                     glm_lerp(LOWEST_STAR, 90, height));
        const float brightness = glm_lerp(0.55F, 1, chance(STAR_SEED, i, 3));
        add_disc(shape, place, STAR_SIZE, 4, glms_vec3_scale(V(0.9, 0.88, 1), brightness));
    }
    add_disc(shape, sc_direction_from_angles(MOON_AZIMUTH, MOON_ELEVATION), MOON_SIZE, SIDES,
             V(1, 0.95, 0.82));
}
