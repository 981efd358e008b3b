#include "editor/budget/in-view.h"

#include "editor/budget/view-counts.h"
#include "editor/exchange/export/draw-batches.h"
#include "model/display/frustum.h"
#include "model/game/zones.h"

#define VIEWPOINTS_END 0.5
#define VIEW_WIDTH 1600
#define VIEW_HEIGHT 1200

typedef struct {
    ScBounds bounds;
    int region;
} DrawCall;

bool sc_count_triangles_in_view(const ScLevel *whole, ScInView *triangles, ScProgress *progress,
                                GError **error)
{
    g_autoptr(ScProgress) standing = sc_progress_new_part(progress, 0, VIEWPOINTS_END);
    g_autoptr(ScProgress) counting = sc_progress_new_part(progress, VIEWPOINTS_END, 1);
    g_autoptr(ScViewpoints) viewpoints = sc_viewpoints_new(whole, standing, error);
    if (viewpoints == NULL)
        return false;
    g_autoptr(ScLevel) level = sc_level_copy_exported(whole);
    g_autoptr(GPtrArray) batches = sc_batches_of(level, true);
    if (!sc_batches_split_brushes(level, batches, error))
        return false;
    g_autoptr(ScConsoleMesh) mesh = sc_console_mesh_new_uncut(level, batches);
    g_auto(ScViewCounts) counts = {0};
    if (!sc_count_views(mesh, viewpoints, 0, &counts, counting, error))
        return false;
    *triangles = (ScInView){counts.median, counts.p95, counts.max};
    return true;
}

static void add_draw_calls(GArray *calls, const ScLevel *level, const ScExportBatch *batch)
{
    ScExportStats uncounted = {0};
    g_autoptr(GPtrArray) draw_batches = sc_draw_batches_of(level, batch, &uncounted);
    const float metres = sc_level_grid(level)->metres_per_cell;
    for (guint i = 0; i < draw_batches->len; i++) {
        const GArray *positions = ((const ScDrawBatch *)draw_batches->pdata[i])->positions;
        DrawCall call = {sc_bounds_empty(), batch->region};
        for (guint each = 0; each < positions->len; each++)
            call.bounds = sc_bounds_add(
                call.bounds, glms_vec3_divs(g_array_index(positions, vec3s, each), metres));
        g_array_append_val(calls, call);
    }
    const DrawCall sprite = {sc_drawn_bounds_of(level, &sc_batch_first(batch)->record),
                             batch->region};
    if (draw_batches->len == 0 && !sc_bounds_is_empty(sprite.bounds))
        g_array_append_val(calls, sprite);
}

static guint sky_draw_calls(const ScLevel *level, ScId zone)
{
    const ScMesh *sky = sc_level_mesh(level, sc_level_zone_or_start(level, zone)->sky);
    guint count = 0;
    for (ScMeshRun run = {0}; sky != NULL && sc_mesh_next_run(sky, &run);)
        count += run.triangle_count > 0;
    return count;
}

static guint count_view(const GArray *calls, const ScViewpoint *viewpoint, int heading)
{
    const vec3s forward = sc_heading_direction(heading);
    const ScView view = {.eye = viewpoint->eye,
                         .right = sc_vec3(-forward.z, 0, forward.x),
                         .up = sc_vec3(0, 1, 0),
                         .forward = forward,
                         .half_height = SC_VIEW_HALF_HEIGHT,
                         .width = VIEW_WIDTH,
                         .height = VIEW_HEIGHT};
    const ScFog fog = {SC_FOG_PIXEL, .centre = view.eye, .end = viewpoint->fog_end, .amount = 1};
    const ScFrustum frustum = sc_frustum_new(&view, &fog);
    guint count = 0;
    for (guint i = 0; i < calls->len; i++) {
        const DrawCall *call = &g_array_index(calls, DrawCall, i);
        count += sc_region_is_drawn(viewpoint->drawn, call->region) &&
                 sc_frustum_meets(&frustum, &call->bounds);
    }
    return count;
}

bool sc_count_draw_calls_in_view(const ScLevel *whole, const ScLevel *level,
                                 const GPtrArray *batches, ScInView *draw_calls,
                                 ScProgress *progress, GError **error)
{
    g_autoptr(ScViewpoints) viewpoints = sc_viewpoints_new(whole, progress, error);
    if (viewpoints == NULL)
        return false;
    g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(DrawCall));
    for (guint i = 0; i < batches->len; i++) {
        if (sc_batch_is_visible(batches->pdata[i]))
            add_draw_calls(calls, level, batches->pdata[i]);
    }
    g_auto(ScViewCounts) counts = {g_array_new(FALSE, FALSE, sizeof(guint))};
    for (guint i = 0; i < viewpoints->list->len * SC_HEADINGS; i++) {
        const ScViewpoint *viewpoint = sc_viewpoint_at(viewpoints, i / SC_HEADINGS);
        const guint count = count_view(calls, viewpoint, (int)(i % SC_HEADINGS)) +
                            sky_draw_calls(level, viewpoint->zone);
        g_array_append_val(counts.counts, count);
    }
    sc_view_counts_summarise(&counts, viewpoints);
    *draw_calls = (ScInView){counts.median, counts.p95, counts.max};
    return true;
}
