/* Spreads points over the faces, in number by their area, so that the cost does not grow with how
 * often the texture repeats. */
#include "editor/console/texel-weights.h"

#include <math.h>

#define POINTS_A_TEXEL 2
/* The side of the grid on which a use is found to be even, which is much quicker. */
#define COARSE_SIDE 32
/* The use is even if it amounts to covering this share of the texture evenly. */
#define EVEN_SHARE 0.6
/* Over a texel that nothing shows, whose weight is 1. */
#define MEAN_WEIGHT 64

/* Steps that fill a square evenly, however many are taken: the R2 sequence. */
static const double point_steps[] = {0.7548776662466927, 0.5698402909980532};

static int texel_at(float coordinate, ScWrap wrap, int side)
{
    if (wrap == SC_WRAP_REPEAT)
        coordinate -= floorf(coordinate);
    else if (wrap == SC_WRAP_MIRROR)
        coordinate = fabsf(coordinate - 2 * roundf(coordinate / 2));
    /* NaN becomes 0. */
    return coordinate > 0 ? (int)MIN(coordinate * side, side - 1) : 0;
}

static vec2s point_in(const ScTexturedFace *face, size_t number)
{
    vec2s along;
    for (int i = 0; i < 2; i++) {
        const double steps = (double)number * point_steps[i];
        along.raw[i] = (float)(steps - floor(steps));
    }
    if (along.x + along.y > 1)
        along = glms_vec2_sub(glms_vec2_one(), along);
    return glms_vec2_add(face->uv, glms_vec2_add(glms_vec2_scale(face->steps[0], along.x),
                                                 glms_vec2_scale(face->steps[1], along.y)));
}

/* Each texel's share of the area. */
static double *new_shares(const ScTextureUse *use, int width, int height)
{
    double *shares = g_new0(double, (size_t)width *height);
    size_t number = 1;
    for (guint i = 0; i < use->faces->len; i++) {
        const ScTexturedFace *face = &g_array_index(use->faces, ScTexturedFace, i);
        const double share = (double)face->area / use->area;
        const int points = 1 + (int)(share * POINTS_A_TEXEL * width * height);
        for (int point = 0; point < points; point++) {
            const vec2s uv = point_in(face, number++);
            shares[texel_at(uv.y, face->wraps[1], height) * width +
                   texel_at(uv.x, face->wraps[0], width)] += share / points;
        }
    }
    return shares;
}

static bool is_even(const ScTextureUse *use, int width, int height)
{
    g_autofree double *shares = new_shares(use, width, height);
    double squares = 0;
    for (int i = 0; i < width * height; i++)
        squares += shares[i] * shares[i];
    return squares * width * height * EVEN_SHARE <= 1;
}

uint32_t *sc_texel_weights(const ScTextureUse *use, int width, int height)
{
    if (use->shown_whole || is_even(use, MIN(width, COARSE_SIDE), MIN(height, COARSE_SIDE)))
        return NULL;
    const size_t count = (size_t)width * height;
    g_autofree double *shares = new_shares(use, width, height);
    double roots = 0;
    for (size_t i = 0; i < count; i++)
        roots += sqrt(shares[i]);
    /* Half goes by the root of the area, or the ground would leave nothing for a sign. */
    uint32_t *weights = g_new(uint32_t, count * use->frames);
    for (size_t i = 0; i < count; i++)
        weights[i] =
            1 + (uint32_t)((shares[i] + sqrt(shares[i]) / roots) / 2 * MEAN_WEIGHT * (double)count);
    for (size_t i = count; i < count * use->frames; i++)
        weights[i] = weights[i - count];
    return weights;
}
