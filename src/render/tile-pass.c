#include "render/tile-pass.h"

#include "render/program.h"
#include "render/tile-culling.h"

#define FAINT_TINT ((ScRgba){230, 70, 200, 160})
#define FAINT_OPACITY 0.3F
#define EDGE_TINT ((ScRgba){90, 200, 255, 255})
#define EDGE_OPACITY 0.35F
#define X_RAY_OPACITY 0.22F
#define BORDER_TINT ((ScRgba){165, 180, 200, 255})
#define BORDER_OPACITY 0.45F

struct ScTilePass {
    ScTileBuffers *buffers;
    GArray *batches; /* ScBatch */
    GArray *spans;   /* ScSpan */
    GArray *indices; /* uint32_t: of the triangles */
    GLuint triangles, edges, borders;
    bool has_edges, has_borders; /* these are built when a frame first wants them */
    /* What is in view in this frame. */
    GArray *ranges;       /* ScTriangleRange, batch by batch */
    GArray *range_starts; /* guint: each batch's first, and then their number */
    ScBounds selected_bounds;
    /* What the indices were built for. */
    GBytes *selected;
    bool editing;
    bool moved; /* since then, by a preparation */
};

ScTilePass *sc_tile_pass_new(void)
{
    ScTilePass *pass = g_new0(ScTilePass, 1);
    pass->buffers = sc_tile_buffers_new();
    pass->batches = g_array_new(FALSE, FALSE, sizeof(ScBatch));
    pass->spans = g_array_new(FALSE, FALSE, sizeof(ScSpan));
    pass->ranges = g_array_new(FALSE, FALSE, sizeof(ScTriangleRange));
    pass->range_starts = g_array_new(FALSE, TRUE, sizeof(guint));
    pass->indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    pass->selected = g_bytes_new(NULL, 0);
    glGenBuffers(1, &pass->triangles);
    glGenBuffers(1, &pass->edges);
    glGenBuffers(1, &pass->borders);
    return pass;
}

void sc_tile_pass_free(ScTilePass *pass)
{
    sc_tile_buffers_free(pass->buffers);
    g_array_unref(pass->batches);
    g_array_unref(pass->spans);
    g_array_unref(pass->ranges);
    g_array_unref(pass->range_starts);
    g_bytes_unref(pass->selected);
    glDeleteBuffers(1, &pass->triangles);
    glDeleteBuffers(1, &pass->edges);
    glDeleteBuffers(1, &pass->borders);
    g_array_unref(pass->indices);
    g_free(pass);
}

static void send_indices(const ScTilePass *pass, GLuint buffer, const GArray *indices,
                         ScFrameStats *stats)
{
    const size_t size = indices->len * sizeof(uint32_t);
    sc_tile_buffers_bind(pass->buffers);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)size, indices->data, GL_DYNAMIC_DRAW);
    stats->index_bytes += size;
}

void sc_tile_pass_prepare(ScTilePass *pass, const ScLevel *level, bool sends)
{
    pass->moved |= sc_tile_buffers_prepare(pass->buffers, level, sends);
}

static void sync_buffers(ScTilePass *pass, const ScFrame *frame, ScFrameStats *stats)
{
    g_autoptr(GBytes) selected =
        g_bytes_new(frame->selected, frame->selected_count * sizeof(ScKey));
    const bool moved = sc_tile_buffers_sync(pass->buffers, frame, stats) || pass->moved;
    pass->moved = false;
    if (!moved && frame->editing == pass->editing && g_bytes_equal(selected, pass->selected))
        return;
    g_bytes_unref(pass->selected);
    pass->selected = g_steal_pointer(&selected);
    pass->editing = frame->editing;
    pass->has_edges = pass->has_borders = false;
    g_array_unref(pass->indices);
    pass->indices = sc_tile_batches_build(sc_tile_buffers_slots(pass->buffers), frame,
                                          pass->batches, pass->spans);
    send_indices(pass, pass->triangles, pass->indices, stats);
}

static void cull(ScTilePass *pass, const ScFrame *frame, ScFrameStats *stats)
{
    ScFrustum fogged = sc_frustum_new(&frame->view, &frame->fog);
    /* The outline shows through fog. */
    ScFrustum clear = sc_frustum_new(&frame->view, &(ScFog){0});
    if (frame->no_frustum_culling)
        fogged = clear = (ScFrustum){.fog_reach = INFINITY};
    g_array_set_size(pass->ranges, 0);
    g_array_set_size(pass->range_starts, 1);
    pass->selected_bounds = sc_bounds_empty();
    for (guint i = 0; i < pass->batches->len; i++) {
        const ScBatch *batch = &g_array_index(pass->batches, ScBatch, i);
        const ScBounds seen =
            sc_tile_batch_cull(batch, pass->spans, sc_tile_buffers_slots(pass->buffers),
                               batch->selected ? &clear : &fogged, pass->ranges);
        g_array_append_val(pass->range_starts, pass->ranges->len);
        if (batch->selected)
            pass->selected_bounds = sc_bounds_union(pass->selected_bounds, seen);
        stats->triangles += batch->index_count / 3;
    }
    for (guint i = 0; i < pass->ranges->len; i++)
        stats->triangles_sent += g_array_index(pass->ranges, ScTriangleRange, i).count;
}

void sc_tile_pass_sync(ScTilePass *pass, const ScFrame *frame, ScFrameStats *stats)
{
    sync_buffers(pass, frame, stats);
    if (frame->wireframe && !pass->has_edges) {
        g_autoptr(GArray) edges = sc_tile_edges_build(pass->indices);
        send_indices(pass, pass->edges, edges, stats);
        pass->has_edges = true;
    }
    if (frame->x_ray && !pass->has_borders) {
        g_autoptr(GArray) borders = sc_tile_borders_build(pass->indices);
        send_indices(pass, pass->borders, borders, stats);
        pass->has_borders = true;
    }
    cull(pass, frame, stats);
}

static bool is_in_view(const ScTilePass *pass, guint batch)
{
    const guint *starts = &g_array_index(pass->range_starts, guint, batch);
    return starts[0] < starts[1];
}

/* From the bound index buffer: that of the triangles, or for GL_LINES that of their edges. */
static void draw_batch(const ScTilePass *pass, guint batch, GLenum mode, ScFrameStats *stats)
{
    const size_t indices = mode == GL_LINES ? 6 : 3;
    const guint *starts = &g_array_index(pass->range_starts, guint, batch);
    for (guint i = starts[0]; i < starts[1]; i++) {
        const ScTriangleRange *range = &g_array_index(pass->ranges, ScTriangleRange, i);
        glDrawElements(mode, (GLsizei)(indices * range->count), GL_UNSIGNED_INT,
                       sc_buffer_offset(indices * range->first * sizeof(uint32_t)));
        stats->draw_calls++;
    }
}

static ScSurfaceStyle look_of(const ScBatch *batch, const ScFrame *frame)
{
    ScSurfaceStyle style = {.material = batch->material,
                            .opacity = frame->x_ray ? X_RAY_OPACITY : 1,
                            .fogged = true,
                            .in_regions = true};
    if (batch->faint) {
        style.tint = FAINT_TINT;
        style.opacity = FAINT_OPACITY;
    }
    if (batch->selected && frame->flash) {
        const ScColor flash = sc_frame_flash_color(frame);
        style.tint = (ScRgba){flash.r, flash.g, flash.b, UINT8_MAX};
    }
    return style;
}

void sc_tile_pass_draw(ScTilePass *pass, ScSurfaceShader *shader, const ScFrame *frame,
                       ScPhase phase, ScFrameStats *stats)
{
    const mat4s matrix = sc_view_matrix(&frame->view);
    sc_tile_buffers_bind(pass->buffers);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, pass->triangles);
    if (frame->wireframe) {
        /* Faces step back a little, so that their own edges show. */
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(1, 1);
    }
    for (guint i = 0; i < pass->batches->len; i++) {
        const ScBatch *batch = &g_array_index(pass->batches, ScBatch, i);
        if (is_in_view(pass, i) &&
            sc_surface_shader_use(shader, frame, &matrix, look_of(batch, frame), phase, stats))
            draw_batch(pass, i, GL_TRIANGLES, stats);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
}

ScBounds sc_tile_pass_draw_mask(ScTilePass *pass, ScSurfaceShader *shader, const ScFrame *frame,
                                ScMaskLayer layer, ScFrameStats *stats)
{
    sc_tile_buffers_bind(pass->buffers);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, pass->triangles);
    for (guint i = 0; i < pass->batches->len; i++) {
        const ScBatch *batch = &g_array_index(pass->batches, ScBatch, i);
        if (!batch->selected || !is_in_view(pass, i))
            continue;
        sc_surface_shader_use_mask(shader, frame, batch->material, layer, stats);
        draw_batch(pass, i, GL_TRIANGLES, stats);
    }
    return pass->selected_bounds;
}

static void draw_lines(const ScTilePass *pass, GLuint indices, ScFrameStats *stats)
{
    sc_tile_buffers_bind(pass->buffers);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    for (guint i = 0; i < pass->batches->len; i++)
        draw_batch(pass, i, GL_LINES, stats);
}

void sc_tile_pass_draw_edges(ScTilePass *pass, ScSurfaceShader *shader, const ScFrame *frame,
                             ScFrameStats *stats)
{
    const mat4s matrix = sc_view_matrix(&frame->view);
    const ScSurfaceStyle edge = {SC_NO_ID, EDGE_TINT, EDGE_OPACITY, .fogged = true};
    const ScSurfaceStyle border = {SC_NO_ID, BORDER_TINT, BORDER_OPACITY, .fogged = true};
    if (frame->wireframe &&
        sc_surface_shader_use(shader, frame, &matrix, edge, SC_PHASE_SEE_THROUGH, stats))
        draw_lines(pass, pass->edges, stats);
    if (frame->x_ray &&
        sc_surface_shader_use(shader, frame, &matrix, border, SC_PHASE_SEE_THROUGH, stats))
        draw_lines(pass, pass->borders, stats);
}
