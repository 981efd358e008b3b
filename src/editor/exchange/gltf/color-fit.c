#include "editor/exchange/gltf/color-fit.h"

/* A triangle of the mean area gets this many samples, and fewer the more the level has. */
#define MIN_MEAN_SAMPLES 8
#define MAX_MEAN_SAMPLES 512
#define SAMPLE_BUDGET 600000.0
#define MAX_SAMPLES 2048
/* Light that is further over the gain keeps the hue that clipping gave it. */
#define MAX_FITTED_EXCESS 1.2F
#define ROUNDS 10
/* Under 2, each round lowers the error. */
#define OVER_RELAXATION 1.5F
/* Smaller errors count by their square, and larger ones by their size. */
#define SMALL_ERROR (1.5F / UINT8_MAX)
#define CURVE_STEPS 512

/* The texture at one point. */
typedef struct {
    ScRgba texel;       /* as the editor filters it */
    uint16_t linear[3]; /* brightened, as a loader does */
} Sample;

typedef struct {
    const ScFitSurface *surface;
    guint *first_sample; /* of each triangle, and then the end */
    Sample *samples;
    vec3s weights[MAX_SAMPLES];  /* of the corners, at a triangle's samples */
    float linear[UINT8_MAX + 1]; /* a texel's byte, brightened */
    /* From the square root of a linear value to display space, which is nearly straight. */
    float curve[CURVE_STEPS + 2];
    vec3s *colors;
} Fit;

/* A vertex's share of one round. */
typedef struct {
    vec3s pull, stiffness;
} Force;

static const ScFitTriangle *triangle_at(const Fit *fit, guint index)
{
    return &g_array_index(fit->surface->triangles, ScFitTriangle, index);
}

static void fill_tables(Fit *fit)
{
    for (guint i = 0; i < MAX_SAMPLES; i++)
        fit->weights[i] = sc_triangle_sample_weights(i);
    for (int byte = 0; byte <= UINT8_MAX; byte++)
        fit->linear[byte] = sc_srgb_to_linear(
            (float)sc_byte_round((float)byte * fit->surface->gain.texture) / UINT8_MAX);
    for (size_t i = 0; i < G_N_ELEMENTS(fit->curve); i++)
        fit->curve[i] = sc_linear_to_srgb(glm_pow2((float)i / CURVE_STEPS));
}

static Sample sample_at(const Fit *fit, vec2s uv)
{
    const ScMaterial *material = fit->surface->material;
    const ScTexture *texture = fit->surface->texture;
    const bool smooth = texture != NULL && material->filter == SC_FILTER_LINEAR;
    const vec2s size = smooth ? (vec2s){{texture->width, texture->height}} : glms_vec2_one();
    const vec2s place = glms_vec2_subs(glms_vec2_mul(uv, size), 0.5F);
    const vec2s first = {{floorf(place.x), floorf(place.y)}};
    vec4s display = glms_vec4_zero();
    vec3s linear = glms_vec3_zero();
    for (int i = 0; i < (smooth ? 4 : 1); i++) {
        const vec2s corner = glms_vec2_add(first, (vec2s){{i & 1, i >> 1}});
        const vec2s middle = glms_vec2_div(glms_vec2_adds(corner, 0.5F), size);
        const ScRgba texel = sc_material_texel(material, texture, smooth ? middle : uv);
        const float share = (1 - fabsf(place.x - corner.x)) * (1 - fabsf(place.y - corner.y));
        const float weight = smooth ? glm_clamp_zo(share) : 1;
        display = glms_vec4_muladds((vec4s){{texel.r, texel.g, texel.b, texel.a}}, weight, display);
        linear = sc_vec3_step(
            linear, sc_vec3(fit->linear[texel.r], fit->linear[texel.g], fit->linear[texel.b]),
            weight);
    }
    Sample sample = {{sc_byte_round(display.x), sc_byte_round(display.y), sc_byte_round(display.z),
                      sc_byte_round(display.w)}};
    for (int channel = 0; channel < 3; channel++)
        sample.linear[channel] = (uint16_t)lroundf(fminf(linear.raw[channel], 1) * UINT16_MAX);
    return sample;
}

static void take_samples(Fit *fit, size_t level_triangles)
{
    const ScFitSurface *surface = fit->surface;
    const guint count = surface->triangles->len;
    double area = DBL_MIN;
    for (guint i = 0; i < count; i++)
        area += triangle_at(fit, i)->area;
    const double mean =
        CLAMP(SAMPLE_BUDGET / (double)level_triangles, MIN_MEAN_SAMPLES, MAX_MEAN_SAMPLES);
    fit->first_sample = g_new0(guint, count + 1);
    for (guint i = 0; i < count; i++) {
        const double share = triangle_at(fit, i)->area / area * count * mean;
        fit->first_sample[i + 1] =
            fit->first_sample[i] + (guint)CLAMP(share, mean / 2, MAX_SAMPLES);
    }
    fit->samples = g_new(Sample, fit->first_sample[count]);
    for (guint i = 0; i < count; i++) {
        for (guint at = fit->first_sample[i], each = 0; at < fit->first_sample[i + 1]; at++) {
            const vec3s weights = fit->weights[each++];
            vec2s uv = glms_vec2_zero();
            for (int corner = 0; corner < 3; corner++)
                uv = glms_vec2_muladds(triangle_at(fit, i)->uvs[corner], weights.raw[corner], uv);
            fit->samples[at] = sample_at(fit, uv);
        }
    }
}

static float sample_area(const Fit *fit, guint triangle)
{
    return triangle_at(fit, triangle)->area /
           (float)(fit->first_sample[triangle + 1] - fit->first_sample[triangle]);
}

/* Each starts as what is right at the vertex itself, for the mean texel around it. */
static void start_colors(Fit *fit)
{
    const ScFitSurface *surface = fit->surface;
    const int min_alpha = sc_min_shown_alpha(surface->material);
    g_autofree ScTexelSamples *around = g_new0(ScTexelSamples, surface->finals->len);
    for (guint i = 0; i < surface->triangles->len; i++) {
        ScTexelSamples found = {0};
        for (guint at = fit->first_sample[i]; at < fit->first_sample[i + 1]; at++) {
            if (fit->samples[at].texel.a >= min_alpha)
                sc_texel_samples_add_texel(&found, fit->samples[at].texel, surface->gain.texture);
        }
        for (int corner = 0; corner < 3; corner++)
            sc_texel_samples_merge(&around[triangle_at(fit, i)->corners[corner]], &found);
    }
    fit->colors = g_new(vec3s, surface->finals->len);
    for (guint i = 0; i < surface->finals->len; i++) {
        const ScAlbedo albedo = sc_albedo(surface->gain, &around[i]);
        fit->colors[i] = sc_vertex_linear_color(g_array_index(surface->finals, ScRgba, i), &albedo);
    }
}

/* One channel of a triangle's corners, as the editor and as a loader multiply a texel by them. */
typedef struct {
    vec3s wanted, shown;
    float material; /* the linear colour that is in `shown` */
} Corners;

static Corners corners_of(const Fit *fit, const ScFitTriangle *triangle, int channel,
                          float material)
{
    const float color = sc_color_unit(fit->surface->material->color).raw[channel];
    Corners corners = {.material = material};
    for (int i = 0; i < 3; i++) {
        const ScRgba final = g_array_index(fit->surface->finals, ScRgba, triangle->corners[i]);
        const vec3s light = sc_color_doubled((ScColor){final.r, final.g, final.b});
        corners.wanted.raw[i] = light.raw[channel] * color / UINT8_MAX;
        corners.shown.raw[i] = fit->colors[triangle->corners[i]].raw[channel] * material;
    }
    return corners;
}

/* Adds what one sample asks of the three corners. */
static void add_sample(const Fit *fit, const Corners *corners, vec3s weights, const Sample *sample,
                       int channel, Force *force)
{
    const uint8_t texel[] = {sample->texel.r, sample->texel.g, sample->texel.b};
    const float surface = (float)sample->linear[channel] / UINT16_MAX;
    const float wanted = MIN((float)texel[channel] * glms_vec3_dot(corners->wanted, weights), 1);
    const float linear = surface * glms_vec3_dot(corners->shown, weights);
    const float place = sqrtf(MIN(linear, 1)) * CURVE_STEPS;
    const int step = (int)place;
    const float rise = fit->curve[step + 1] - fit->curve[step];
    const float error = wanted - (fit->curve[step] + rise * (place - (float)step));
    const float slope =
        rise * CURVE_STEPS * CURVE_STEPS / (float)(2 * step + 1) * surface * corners->material;
    const float weight = slope / MAX(fabsf(error), SMALL_ERROR);
    force->pull = glms_vec3_muladds(weights, weight * error, force->pull);
    force->stiffness = glms_vec3_muladds(weights, weight * slope, force->stiffness);
}

static void add_forces(const Fit *fit, int channel, Force *forces)
{
    const int min_alpha = sc_min_shown_alpha(fit->surface->material);
    const float material = sc_srgb_to_linear(fit->surface->gain.color.raw[channel]);
    for (guint i = 0; i < fit->surface->triangles->len; i++) {
        const ScFitTriangle *triangle = triangle_at(fit, i);
        const Corners corners = corners_of(fit, triangle, channel, material);
        Force sum = {0}; /* by corner */
        for (guint at = fit->first_sample[i], each = 0; at < fit->first_sample[i + 1]; at++) {
            const vec3s weights = fit->weights[each++];
            if (fit->samples[at].texel.a >= min_alpha)
                add_sample(fit, &corners, weights, &fit->samples[at], channel, &sum);
        }
        for (int corner = 0; corner < 3; corner++) {
            Force *force = &forces[triangle->corners[corner]];
            force->pull.raw[channel] += sum.pull.raw[corner] * sample_area(fit, i);
            force->stiffness.raw[channel] += sum.stiffness.raw[corner] * sample_area(fit, i);
        }
    }
}

/* One step of iteratively reweighted least squares, with each vertex moved by itself. */
static void improve_colors(const Fit *fit)
{
    const GArray *finals = fit->surface->finals;
    g_autofree Force *forces = g_new0(Force, finals->len);
    for (int channel = 0; channel < 3; channel++)
        add_forces(fit, channel, forces);
    for (guint i = 0; i < finals->len; i++) {
        if (sc_vertex_is_clipped(g_array_index(finals, ScRgba, i),
                                 fit->surface->gain.light * MAX_FITTED_EXCESS))
            continue;
        for (int channel = 0; channel < 3; channel++) {
            const float step = forces[i].pull.raw[channel] / forces[i].stiffness.raw[channel];
            float *color = &fit->colors[i].raw[channel];
            if (isfinite(step))
                *color = glm_clamp_zo(*color + OVER_RELAXATION * step);
        }
    }
}

vec3s *sc_color_fit(const ScFitSurface *surface, size_t level_triangles)
{
    Fit fit = {surface};
    fill_tables(&fit);
    take_samples(&fit, level_triangles);
    start_colors(&fit);
    /* Where the fewest samples exceed the budget, rounds are saved. Triangles are then small, and
     * start nearly right. */
    const double share = SAMPLE_BUDGET / MIN_MEAN_SAMPLES / (double)level_triangles;
    for (int round = 0; round < ROUNDS * MIN(share, 1); round++)
        improve_colors(&fit);
    g_free(fit.first_sample);
    g_free(fit.samples);
    return fit.colors;
}
