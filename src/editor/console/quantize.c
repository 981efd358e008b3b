/* Splits the cluster with the most error until there are enough, and refines them by k-means. */
#include "editor/console/quantize.h"

#include "model/console/fitted-texture.h"

#include <cglm/struct.h>
#include <math.h>

#define REFINEMENTS 6
/* One for each 15-bit colour that is solid, one for each that blends, and one for the holes. */
#define BIN_COUNT (2 * 32768 + 1)

/* Their squares add up to 1. */
static const vec3s channel_weights = {{0.5745F, 0.7071F, 0.4122F}};

/* The pixels of one bin. */
typedef struct {
    vec3s color; /* their mean, times the weights */
    float pixels;
    uint8_t alpha, cluster;
} Sample;

typedef struct {
    double pixels, sums[3], squares[3];
    uint8_t alpha;
} Cluster;

typedef struct {
    Sample *samples;
    guint sample_count;
    Cluster clusters[SC_MAX_PALETTE_COLORS];
    int count;
} Clustering;

static unsigned to_5_bits(uint8_t byte)
{
    return (byte * 31U + 127) / 255;
}

ScRgba sc_rgba_to_15_bits(ScRgba color)
{
    return (ScRgba){sc_byte_from_5_bits(to_5_bits(color.r)),
                    sc_byte_from_5_bits(to_5_bits(color.g)),
                    sc_byte_from_5_bits(to_5_bits(color.b)), color.a};
}

static vec3s weighted(ScRgba color)
{
    return glms_vec3_mul((vec3s){{color.r, color.g, color.b}}, channel_weights);
}

float sc_rgba_error(ScRgba a, ScRgba b)
{
    const float shown = MIN(a.a, b.a) / 255.0F;
    /* On average a background is half the range away from what covers it. */
    const float cover = (a.a - b.a) / 2.0F;
    return shown * glms_vec3_distance2(weighted(a), weighted(b)) + cover * cover;
}

static unsigned bin_of(ScRgba color)
{
    if (color.a == 0)
        return BIN_COUNT - 1;
    return to_5_bits(color.r) | to_5_bits(color.g) << 5U | to_5_bits(color.b) << 10U |
           (color.a != UINT8_MAX ? 1U << 15U : 0);
}

/* `places` gets each bin's index among them, plus one. */
static GArray *gather_samples(const ScRgba *pixels, const uint32_t *weights, size_t count,
                              guint *places)
{
    GArray *samples = g_array_new(FALSE, TRUE, sizeof(Sample));
    for (size_t i = 0; i < count; i++) {
        guint *place = &places[bin_of(pixels[i])];
        if (*place == 0)
            *place = g_array_set_size(samples, samples->len + 1)->len;
        Sample *sample = &g_array_index(samples, Sample, *place - 1);
        sample->alpha = pixels[i].a;
        const float weight = weights != NULL ? (float)weights[i] : 1;
        sample->pixels += weight;
        sample->color = glms_vec3_lerp(sample->color, weighted(pixels[i]), weight / sample->pixels);
    }
    return samples;
}

/* `sign` is -1 to take it out. */
static void add_sample(Cluster *cluster, const Sample *sample, double sign)
{
    cluster->alpha = sample->alpha;
    cluster->pixels += sign * sample->pixels;
    for (int axis = 0; axis < 3; axis++) {
        const double value = sample->color.raw[axis];
        cluster->sums[axis] += sign * sample->pixels * value;
        cluster->squares[axis] += sign * sample->pixels * value * value;
    }
}

static void move_sample(Clustering *clustering, Sample *sample, int to)
{
    add_sample(&clustering->clusters[sample->cluster], sample, -1);
    add_sample(&clustering->clusters[to], sample, 1);
    sample->cluster = to;
}

/* Pixels of different alpha never share a cluster. */
static void start_clusters(Clustering *clustering, bool one_each)
{
    for (guint i = 0; i < clustering->sample_count; i++) {
        Sample *sample = &clustering->samples[i];
        int index = one_each ? clustering->count : 0;
        while (index < clustering->count && clustering->clusters[index].alpha != sample->alpha)
            index++;
        clustering->count = MAX(clustering->count, index + 1);
        sample->cluster = index;
        add_sample(&clustering->clusters[index], sample, 1);
    }
}

/* Cuts one cluster at its mean, across the channel in which it has the most error. */
static void split_worst(Clustering *clustering)
{
    int worst = 0;
    int across = 0;
    double most = -INFINITY;
    for (int i = 0; i < clustering->count; i++) {
        const Cluster *cluster = &clustering->clusters[i];
        for (int axis = 0; axis < 3 && cluster->pixels > 0; axis++) {
            const double error = cluster->squares[axis] -
                                 cluster->sums[axis] * cluster->sums[axis] / cluster->pixels;
            if (error > most) {
                most = error;
                worst = i;
                across = axis;
            }
        }
    }
    const double mean =
        clustering->clusters[worst].sums[across] / clustering->clusters[worst].pixels;
    for (guint i = 0; i < clustering->sample_count; i++) {
        Sample *sample = &clustering->samples[i];
        if (sample->cluster == worst && sample->color.raw[across] > mean)
            move_sample(clustering, sample, clustering->count);
    }
    clustering->count++;
}

static ScImagePalette palette_of(const Clustering *clustering)
{
    ScImagePalette palette = {.count = clustering->count};
    for (int i = 0; i < clustering->count; i++) {
        const Cluster *cluster = &clustering->clusters[i];
        uint8_t mean[3] = {0};
        for (int axis = 0; axis < 3 && cluster->pixels > 0; axis++)
            mean[axis] = sc_byte_round((float)(cluster->sums[axis] / cluster->pixels) /
                                       channel_weights.raw[axis]);
        palette.colors[i] = sc_rgba_to_15_bits((ScRgba){mean[0], mean[1], mean[2], cluster->alpha});
    }
    return palette;
}

static void move_to_nearest(Clustering *clustering, const ScImagePalette *palette)
{
    vec3s colors[SC_MAX_PALETTE_COLORS] = {0};
    for (int i = 0; i < palette->count; i++)
        colors[i] = weighted(palette->colors[i]);
    for (guint i = 0; i < clustering->sample_count; i++) {
        Sample *sample = &clustering->samples[i];
        int nearest = sample->cluster;
        float least = glms_vec3_distance2(sample->color, colors[nearest]);
        for (int other = 0; other < palette->count; other++) {
            const float error = glms_vec3_distance2(sample->color, colors[other]);
            if (error < least && palette->colors[other].a == sample->alpha) {
                least = error;
                nearest = other;
            }
        }
        move_sample(clustering, sample, nearest);
    }
}

ScImagePalette sc_quantize(const ScRgba *pixels, const uint32_t *weights, size_t count, int limit,
                           uint8_t *indices)
{
    g_autofree guint *places = g_new0(guint, BIN_COUNT);
    g_autoptr(GArray) samples = gather_samples(pixels, weights, count, places);
    Clustering clustering = {(Sample *)samples->data, samples->len};
    const bool all_kept = samples->len <= (guint)limit;
    start_clusters(&clustering, all_kept);
    while (!all_kept && clustering.count < limit)
        split_worst(&clustering);
    ScImagePalette palette = palette_of(&clustering);
    for (int i = 0; !all_kept && i < REFINEMENTS; i++) {
        palette = palette_of(&clustering);
        move_to_nearest(&clustering, &palette);
    }
    for (size_t i = 0; i < count; i++)
        indices[i] = clustering.samples[places[bin_of(pixels[i])] - 1].cluster;
    return palette;
}
