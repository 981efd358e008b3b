#include "render/tile-culling.h"

#include "model/geometry/mesh-chunks.h"

/* Skipping fewer triangles than this saves less than another draw call costs. */
#define MIN_GAP_TRIANGLES 64

typedef struct {
    const ScFrustum *frustum;
    GArray *ranges;
    ScTriangleRange open; /* not appended yet */
    size_t next;          /* the triangle that is tested next */
    ScBounds seen;
} Culling;

static void append_range(Culling *culling)
{
    if (culling->open.count > 0)
        g_array_append_val(culling->ranges, culling->open);
}

static void test_triangles(Culling *culling, const ScBounds *bounds, size_t count)
{
    const size_t first = culling->next;
    culling->next += count;
    if (!sc_frustum_meets(culling->frustum, bounds))
        return;
    culling->seen = sc_bounds_union(culling->seen, *bounds);
    ScTriangleRange *open = &culling->open;
    if (open->count == 0 || first - (open->first + open->count) >= MIN_GAP_TRIANGLES) {
        append_range(culling);
        open->first = first;
    }
    open->count = culling->next - open->first;
}

static void test_chunks(Culling *culling, const ScTileSlot *slot, const ScSpan *span)
{
    const guint span_end = span->first_triangle + span->triangle_count;
    for (guint first = span->first_triangle, end; first < span_end; first = end) {
        const guint chunk = first / SC_CHUNK_TRIANGLES;
        end = MIN((chunk + 1) * SC_CHUNK_TRIANGLES, span_end);
        const ScBounds bounds = sc_bounds_transform(g_array_index(slot->chunks, ScBounds, chunk),
                                                    &slot->placed->matrix);
        test_triangles(culling, &bounds, end - first);
    }
}

ScBounds sc_tile_batch_cull(const ScBatch *batch, const GArray *spans, const GArray *slots,
                            const ScFrustum *frustum, GArray *ranges)
{
    Culling culling = {frustum, ranges, .next = batch->first_index / 3, .seen = sc_bounds_empty()};
    for (guint i = 0; i < batch->span_count; i++) {
        const ScSpan *span = &g_array_index(spans, ScSpan, batch->first_span + i);
        const ScTileSlot *slot = &g_array_index(slots, ScTileSlot, span->slot);
        if (slot->chunks != NULL && sc_frustum_meets(frustum, &slot->bounds))
            test_chunks(&culling, slot, span);
        else
            test_triangles(&culling, &slot->bounds, span->triangle_count);
    }
    append_range(&culling);
    return culling.seen;
}
