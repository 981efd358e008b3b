#include "editor/edits/resample.h"

#include <stdlib.h>
#include <string.h>

/* Faces that meet have vertices in the same places. Their normals tell them apart, at this much
 * squared distance for a right angle. */
#define FACING_WEIGHT 0.01F

/* Vertices are sorted along a line that no face of a brush is square to. Unit length. */
static const vec3s sweep = {{0.48F, 0.6F, 0.64F}};

typedef struct {
    float along;
    uint32_t vertex;
} Stop;

static int compare_stops(const void *a, const void *b)
{
    const Stop *first = a;
    const Stop *second = b;
    if (first->along != second->along)
        return first->along < second->along ? -1 : 1;
    return (first->vertex > second->vertex) - (first->vertex < second->vertex);
}

static Stop *sorted_stops(const ScMeshData *data)
{
    Stop *stops = g_new(Stop, data->vertex_count);
    for (guint i = 0; i < data->vertex_count; i++)
        stops[i] = (Stop){glms_vec3_dot(data->positions[i], sweep), i};
    qsort(stops, data->vertex_count, sizeof(Stop), compare_stops);
    return stops;
}

/* Looks both ways from `start`, until the gap along the line alone is more than the best so far. */
static uint32_t nearest(const ScMeshData *from, const Stop *stops, int start, const ScMeshData *to,
                        Stop wanted, float weight)
{
    uint32_t best = 0;
    float least = INFINITY;
    for (int way = -1; way <= 1; way += 2) {
        for (int i = way > 0 ? start : start - 1; i >= 0 && i < (int)from->vertex_count; i += way) {
            const float gap = stops[i].along - wanted.along;
            if (gap * gap > least)
                break;
            const uint32_t vertex = stops[i].vertex;
            const float facing = glms_vec3_dot(from->normals[vertex], to->normals[wanted.vertex]);
            const float cost =
                glms_vec3_distance2(from->positions[vertex], to->positions[wanted.vertex]) +
                weight * (1 - facing);
            if (cost < least) {
                least = cost;
                best = vertex;
            }
        }
    }
    return best;
}

/* For each vertex of `to`, one of `from`. */
static uint32_t *match_vertices(const ScMeshData *from, const ScMeshData *to, float weight)
{
    g_autofree Stop *old_stops = sorted_stops(from);
    g_autofree Stop *new_stops = sorted_stops(to);
    uint32_t *sources = g_new0(uint32_t, to->vertex_count);
    int start = 0;
    for (guint i = 0; i < to->vertex_count; i++) {
        while (start < (int)from->vertex_count && old_stops[start].along < new_stops[i].along)
            start++;
        sources[new_stops[i].vertex] = nearest(from, old_stops, start, to, new_stops[i], weight);
    }
    return sources;
}

static ScBlend *find_blends(const ScMeshData *from, const ScMeshData *to, float weight)
{
    /* The corners at each vertex, as chains of one more than their places among the indices. */
    g_autofree guint *first = g_new0(guint, from->vertex_count);
    g_autofree guint *next = g_new(guint, 3 * (size_t)from->triangle_count);
    for (guint i = 0; i < 3 * from->triangle_count; i++) {
        next[i] = first[from->indices[i]];
        first[from->indices[i]] = i + 1;
    }
    g_autofree uint32_t *sources = match_vertices(from, to, weight);
    ScBlend *blends = g_new(ScBlend, to->vertex_count);
    for (guint i = 0; i < to->vertex_count; i++) {
        blends[i] = sc_blend_of_vertex(sources[i]);
        float least = glms_vec3_distance2(from->positions[sources[i]], to->positions[i]);
        for (guint link = first[sources[i]]; link != 0; link = next[link - 1]) {
            const ScBlend blend = sc_blend_on_triangle(from, (link - 1) / 3, to->positions[i]);
            const float miss =
                glms_vec3_distance2(sc_blend_vectors(&blend, from->positions), to->positions[i]);
            if (miss < least) {
                least = miss;
                blends[i] = blend;
            }
        }
    }
    return blends;
}

ScBlend *sc_blends_between(const ScMeshData *from, const ScMeshData *to)
{
    return find_blends(from, to, FACING_WEIGHT);
}

ScBlend *sc_blends_by_facing(const ScMeshData *from, const ScMeshData *to)
{
    double sum = 0;
    for (const uint32_t *corners = from->indices;
         corners < from->indices + 3 * (size_t)from->triangle_count; corners += 3) {
        for (int i = 0; i < 3; i++)
            sum += glms_vec3_distance2(from->positions[corners[i]],
                                       from->positions[corners[(i + 1) % 3]]);
    }
    return find_blends(from, to, sum / from->triangle_count);
}

typedef struct {
    const uint32_t *sources;
    size_t old_count, new_count;
} Matching;

static void resample_layer(GBytes **layer, size_t entry_size, const Matching *matching)
{
    const size_t old_frame = matching->old_count * entry_size;
    g_assert(old_frame > 0);
    const size_t frames = sc_bytes_size(*layer) / old_frame;
    if (frames == 0 || sc_bytes_size(*layer) % old_frame != 0) {
        sc_bytes_take(layer, NULL);
        return;
    }
    const char *old = g_bytes_get_data(*layer, NULL);
    const size_t size = frames * matching->new_count * entry_size;
    char *entries = g_malloc(size);
    char *next = entries;
    for (size_t frame = 0; frame < frames; frame++) {
        for (size_t i = 0; i < matching->new_count; i++, next += entry_size)
            memcpy(next, old + frame * old_frame + matching->sources[i] * entry_size, entry_size);
    }
    sc_bytes_take(layer, g_bytes_new_take(entries, size));
}

bool sc_tile_needs_resampling(const ScTile *tile)
{
    return tile->light_frames != NULL || sc_tile_is_painted(tile);
}

void sc_tile_resample(ScTile *tile, const ScMesh *from, const ScMesh *to)
{
    sc_bytes_take(&tile->light, NULL);
    if (!sc_tile_needs_resampling(tile))
        return;
    g_autofree uint32_t *sources = match_vertices(&from->data, &to->data, FACING_WEIGHT);
    const Matching matching = {sources, from->data.vertex_count, to->data.vertex_count};
    resample_layer(&tile->light_frames, sizeof(ScColor), &matching);
    resample_layer(&tile->paint_gain, sizeof(float), &matching);
    resample_layer(&tile->paint_color, sizeof(ScRgba), &matching);
}
