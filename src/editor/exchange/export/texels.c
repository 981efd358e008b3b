#include "editor/exchange/export/texels.h"

#include <math.h>

/* A texture is looked at in blocks, at most this many across and down. */
#define MAX_BLOCKS 128
/* In texels: a pixelated triangle that ends on a texel's border does not show the next one. */
#define BORDER_TOLERANCE 1e-3
#define SAMPLES_A_TRIANGLE 12

struct ScTexelPeaks {
    GHashTable *blocks; /* a texture and its lowest shown alpha, as text, to each block's peak */
};

/* Both ends are included. */
typedef struct {
    int first, last;
} Span;

/* One direction of a texture. */
typedef struct {
    int texels, blocks;
    ScWrap wrap;
} Axis;

ScTexelPeaks *sc_texel_peaks_new(void)
{
    ScTexelPeaks *peaks = g_new(ScTexelPeaks, 1);
    peaks->blocks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return peaks;
}

void sc_texel_peaks_free(ScTexelPeaks *peaks)
{
    g_hash_table_unref(peaks->blocks);
    g_free(peaks);
}

int sc_min_shown_alpha(const ScMaterial *material)
{
    if (material->alpha_mode == SC_ALPHA_CUTOUT)
        return (int)ceilf(material->alpha_cutoff * UINT8_MAX);
    return material->alpha_mode == SC_ALPHA_BLEND ? 1 : 0;
}

static int block_of(Axis axis, int texel)
{
    return texel * axis.blocks / axis.texels;
}

static const uint8_t *peaks_of_blocks(ScTexelPeaks *peaks, const ScTexture *texture, int min_alpha,
                                      Axis across, Axis down)
{
    g_autofree char *key = g_strdup_printf("%u %d", texture->record.id, min_alpha);
    uint8_t *blocks = g_hash_table_lookup(peaks->blocks, key);
    if (blocks != NULL)
        return blocks;
    blocks = g_new0(uint8_t, (size_t)across.blocks * down.blocks);
    const ScRgba *texel = g_bytes_get_data(texture->pixels, NULL);
    for (int y = 0; y < down.texels; y++) {
        uint8_t *row = &blocks[(size_t)block_of(down, y) * across.blocks];
        for (int x = 0; x < across.texels; x++, texel++) {
            uint8_t *peak = &row[block_of(across, x)];
            if (texel->a >= min_alpha)
                *peak = MAX(MAX(*peak, texel->r), MAX(texel->g, texel->b));
        }
    }
    g_hash_table_insert(peaks->blocks, g_steal_pointer(&key), blocks);
    return blocks;
}

/* The texels that those from `first` to `last` of the endless texture are. Returns how many spans
 * they make. */
static int wrap_span(Axis axis, double first, double last, Span spans[2])
{
    const int end = axis.texels - 1;
    spans[0] = (Span){0, end};
    if (axis.wrap == SC_WRAP_CLAMP) {
        spans[0] = (Span){(int)CLAMP(first, 0, end), (int)CLAMP(last, 0, end)};
        return 1;
    }
    if (last - first >= end)
        return 1;
    const double repeat = floor(first / axis.texels);
    const int from = (int)CLAMP(first - repeat * axis.texels, 0, end);
    const int to = from + (int)(last - first);
    spans[0] = (Span){from, MIN(to, end)};
    spans[1] = (Span){0, to - axis.texels};
    if (axis.wrap == SC_WRAP_MIRROR) {
        Span *flipped = &spans[fmod(repeat, 2) != 0 ? 0 : 1];
        *flipped = (Span){end - flipped->last, end - flipped->first};
    }
    return to > end ? 2 : 1;
}

/* The blocks that three texture coordinates reach between them. */
static int spans_of(Axis axis, ScFilter filter, vec3s coordinates, Span spans[2])
{
    const double margin = filter == SC_FILTER_LINEAR ? 0.5 : 0;
    const double low = (double)glms_vec3_min(coordinates) * axis.texels - margin + BORDER_TOLERANCE;
    const double high =
        (double)glms_vec3_max(coordinates) * axis.texels + margin - BORDER_TOLERANCE;
    const int count = wrap_span(axis, floor(MIN(low, high)), floor(MAX(low, high)), spans);
    for (int i = 0; i < count; i++)
        spans[i] = (Span){block_of(axis, spans[i].first), block_of(axis, spans[i].last)};
    return count;
}

/* Marks only the corners of a rectangle, whatever its size. Summing the table fills it in. */
static void mark_rectangle(int *table, size_t stride, Span columns, Span rows)
{
    table[rows.first * stride + columns.first]++;
    table[rows.first * stride + columns.last + 1]--;
    table[(rows.last + 1) * stride + columns.first]--;
    table[(rows.last + 1) * stride + columns.last + 1]++;
}

static void mark_triangles(int *table, const ScMeshTriangles *triangles, ScFilter filter,
                           Axis across, Axis down)
{
    const vec2s *uvs = triangles->mesh->data.uvs;
    for (size_t i = 0; i < triangles->run.triangle_count; i++) {
        vec3s u = glms_vec3_zero();
        vec3s v = glms_vec3_zero();
        for (size_t corner = 0; uvs != NULL && corner < 3; corner++) {
            const vec2s uv = uvs[triangles->run.indices[3 * i + corner]];
            u.raw[corner] = uv.x;
            v.raw[corner] = uv.y;
        }
        Span columns[2];
        Span rows[2];
        const int column_count = spans_of(across, filter, u, columns);
        const int row_count = spans_of(down, filter, v, rows);
        for (int each = 0; each < column_count * row_count; each++)
            mark_rectangle(table, across.blocks + 1, columns[each % column_count],
                           rows[each / column_count]);
    }
}

uint8_t sc_texel_peaks_find(ScTexelPeaks *peaks, const ScMaterial *material,
                            const ScTexture *texture, const GArray *triangles)
{
    const Axis across = {texture->width, MIN(texture->width, MAX_BLOCKS), material->wrap_u};
    const Axis down = {texture->height, MIN(texture->height, MAX_BLOCKS), material->wrap_v};
    const size_t stride = across.blocks + 1;
    g_autofree int *table = g_new0(int, stride *(down.blocks + 1));
    for (guint i = 0; i < triangles->len; i++)
        mark_triangles(table, &g_array_index(triangles, ScMeshTriangles, i), material->filter,
                       across, down);
    const uint8_t *block =
        peaks_of_blocks(peaks, texture, sc_min_shown_alpha(material), across, down);
    int covering[MAX_BLOCKS] = {0}; /* how many rectangles lie on each block of the row */
    uint8_t peak = 0;
    for (int y = 0; y < down.blocks; y++) {
        int change = 0;
        for (int x = 0; x < across.blocks; x++, block++) {
            change += table[y * stride + x];
            covering[x] += change;
            if (covering[x] > 0)
                peak = MAX(peak, *block);
        }
    }
    return peak;
}

/* The R2 sequence, folded into the triangle. It falls in step with no tiling. */
vec3s sc_triangle_sample_weights(guint index)
{
    const float s = (float)fmod(0.5 + 0.7548776662466927 * (index + 1), 1);
    const float t = (float)fmod(0.5 + 0.5698402909980532 * (index + 1), 1);
    return s + t > 1 ? sc_vec3(s + t - 1, 1 - s, 1 - t) : sc_vec3(1 - s - t, s, t);
}

static vec2s sample_point(const vec2s *uvs, const uint32_t corners[3], guint index)
{
    const vec3s weights = sc_triangle_sample_weights(index);
    vec2s point = glms_vec2_zero();
    for (int corner = 0; corner < 3; corner++)
        point = glms_vec2_muladds(uvs[corners[corner]], weights.raw[corner], point);
    return point;
}

void sc_texel_samples_merge(ScTexelSamples *samples, const ScTexelSamples *more)
{
    samples->sum = glms_vec3_add(samples->sum, more->sum);
    samples->sum_of_squares = glms_vec3_add(samples->sum_of_squares, more->sum_of_squares);
    samples->unclipped_sum = glms_vec3_add(samples->unclipped_sum, more->unclipped_sum);
}

void sc_texel_samples_add_texel(ScTexelSamples *samples, ScRgba texel, float gain)
{
    const vec3s unclipped =
        glms_vec3_scale(sc_color_unit((ScColor){texel.r, texel.g, texel.b}), gain);
    const vec3s color = glms_vec3_minv(unclipped, glms_vec3_one());
    sc_texel_samples_merge(samples,
                           &(ScTexelSamples){color, glms_vec3_mul(color, color), unclipped});
}

void sc_texel_samples_add(ScTexelSamples *samples, const uint32_t corners[3], const vec2s *uvs,
                          const ScMaterial *material, const ScTexture *texture, float gain)
{
    const bool varies = uvs != NULL && texture != NULL;
    const int min_alpha = sc_min_shown_alpha(material);
    ScTexelSamples found = {0};
    for (guint i = 0; i < (varies ? SAMPLES_A_TRIANGLE : 1); i++) {
        const vec2s uv = varies ? sample_point(uvs, corners, i) : glms_vec2_zero();
        const ScRgba texel = sc_material_texel(material, texture, uv);
        if (texel.a >= min_alpha)
            sc_texel_samples_add_texel(&found, texel, gain);
    }
    for (int corner = 0; corner < 3; corner++)
        sc_texel_samples_merge(&samples[corners[corner]], &found);
}
