#include "render/tile-batches.h"

/* Enough that the materials of most levels do not meet in it. */
#define REMEMBERED 64
/* Limits the search for a shared edge at the hub of a large fan. */
#define MAX_NEIGHBOURS 32

typedef struct {
    const ScFrame *frame;
    GArray *batches;
    GHashTable *places;       /* a batch's code to its index + 1 */
    guint recent[REMEMBERED]; /* the same, by the code's remainder; quicker, but may be another's */
    uint32_t *indices;        /* NULL while counting */
    ScSpan *spans;
} Sorter;

static gsize code_of(const ScBatch *batch)
{
    return (gsize)batch->material * 4 + batch->selected * 2 + batch->faint;
}

static ScBatch *batch_like(Sorter *sorter, ScBatch wanted)
{
    const gsize code = code_of(&wanted);
    guint *place = &sorter->recent[code % REMEMBERED];
    if (*place == 0 || code_of(&g_array_index(sorter->batches, ScBatch, *place - 1)) != code)
        *place = GPOINTER_TO_UINT(g_hash_table_lookup(sorter->places, GSIZE_TO_POINTER(code)));
    if (*place == 0) {
        *place = g_array_append_val(sorter->batches, wanted)->len;
        g_hash_table_insert(sorter->places, GSIZE_TO_POINTER(code), GUINT_TO_POINTER(*place));
    }
    return &g_array_index(sorter->batches, ScBatch, *place - 1);
}

static void write_run(const ScTileSlot *slot, const ScMeshRun *run, uint32_t *restrict out)
{
    /* Mirroring turns the winding over, so it is turned back. */
    const int second = slot->mirrored ? 2 : 1;
    for (guint i = 0; i < 3 * run->triangle_count; i += 3) {
        out[i] = slot->first_vertex + run->indices[i];
        out[i + 1] = slot->first_vertex + run->indices[i + second];
        out[i + 2] = slot->first_vertex + run->indices[i + 3 - second];
    }
}

static void add_run(Sorter *sorter, ScBatch *batch, const ScTileSlot *slot, guint index,
                    const ScMeshRun *run)
{
    if (sorter->indices != NULL) {
        write_run(slot, run, sorter->indices + batch->first_index + batch->index_count);
        sorter->spans[batch->first_span + batch->span_count] =
            (ScSpan){index, run->first_triangle, run->triangle_count};
    }
    batch->span_count++;
    batch->index_count += 3 * run->triangle_count;
}

static bool is_drawn(const ScLevel *level, const ScTileSlot *slot, guint triangle)
{
    const vec3s anchor = sc_triangle_anchor(slot->placed, slot->mesh, triangle);
    return sc_region_is_drawn(~slot->culled_regions, sc_region_at(level, anchor));
}

static void add_drawn_stretches(Sorter *sorter, ScBatch *batch, const ScTileSlot *slot, guint index,
                                const ScMeshRun *run)
{
    for (guint first = 0, end = 0; end <= run->triangle_count; end++) {
        if (end < run->triangle_count &&
            is_drawn(sorter->frame->level, slot, run->first_triangle + end))
            continue;
        const ScMeshRun stretch = {run->material, run->indices + 3 * (size_t)first, end - first,
                                   run->first_triangle + first};
        if (end > first)
            add_run(sorter, batch, slot, index, &stretch);
        first = end + 1;
    }
}

static void sort_slots(Sorter *sorter, const GArray *slots)
{
    const ScFrame *frame = sorter->frame;
    guint next = 0; /* of the selection, which is in the same order */
    for (guint i = 0; i < slots->len; i++) {
        const ScTileSlot *slot = &g_array_index(slots, ScTileSlot, i);
        if (slot->culled || (frame->editing ? slot->hidden : slot->faint))
            continue;
        while (next < frame->selected_count &&
               sc_key_rank(frame->selected[next]) < sc_key_rank(slot->key))
            next++;
        const bool selected =
            next < frame->selected_count && sc_key_equal(frame->selected[next], slot->key);
        ScMeshRun run = slot->first_run;
        do {
            ScBatch *batch = batch_like(sorter, (ScBatch){run.material, selected, slot->faint});
            if (slot->culled_regions != 0)
                add_drawn_stretches(sorter, batch, slot, i, &run);
            else
                add_run(sorter, batch, slot, i, &run);
        } while (slot->has_more_runs && sc_mesh_next_run(slot->mesh, &run));
    }
}

GArray *sc_tile_batches_build(const GArray *slots, const ScFrame *frame, GArray *batches,
                              GArray *spans)
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    Sorter sorter = {frame, g_array_set_size(batches, 0), places};
    sort_slots(&sorter, slots);

    size_t total = 0;
    guint span_total = 0;
    for (guint i = 0; i < batches->len; i++) {
        ScBatch *batch = &g_array_index(batches, ScBatch, i);
        batch->first_index = total;
        total += batch->index_count;
        batch->index_count = 0;
        batch->first_span = span_total;
        span_total += batch->span_count;
        batch->span_count = 0;
    }
    sorter.spans = (ScSpan *)g_array_set_size(spans, span_total)->data;
    GArray *indices = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(uint32_t)), total);
    sorter.indices = (uint32_t *)indices->data;
    sort_slots(&sorter, slots);
    return indices;
}

GArray *sc_tile_edges_build(const GArray *indices)
{
    GArray *edges = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(uint32_t)), 2 * indices->len);
    for (guint i = 0; i < indices->len; i++) {
        const guint next = i % 3 == 2 ? i - 2 : i + 1;
        g_array_index(edges, uint32_t, 2 * i) = g_array_index(indices, uint32_t, i);
        g_array_index(edges, uint32_t, 2 * i + 1) = g_array_index(indices, uint32_t, next);
    }
    return edges;
}

GArray *sc_tile_borders_build(const GArray *indices)
{
    GArray *edges = sc_tile_edges_build(indices);
    uint32_t *ends = (uint32_t *)edges->data;
    uint32_t highest = 0;
    for (guint i = 0; i < indices->len; i++)
        highest = MAX(highest, g_array_index(indices, uint32_t, i));
    /* A list for each vertex of the edges that have it as their lower end, each as its index + 1.
     */
    g_autofree guint *first = g_new0(guint, (size_t)highest + 1);
    g_autofree guint *next = g_new(guint, indices->len);
    for (size_t i = 0; i < indices->len; i++) {
        const uint32_t low = MIN(ends[2 * i], ends[2 * i + 1]);
        const uint32_t high = MAX(ends[2 * i], ends[2 * i + 1]);
        ends[2 * i] = low;
        ends[2 * i + 1] = high;
        size_t other = first[low];
        for (int tries = 0; other != 0 && ends[2 * other - 1] != high; tries++)
            other = tries < MAX_NEIGHBOURS ? next[other - 1] : 0;
        if (other != 0) {
            ends[2 * other - 1] = ends[2 * i + 1] = low;
        } else {
            next[i] = first[low];
            first[low] = i + 1;
        }
    }
    return edges;
}
