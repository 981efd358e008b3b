#include "render/tile-pass.h"

#include "render/program.h"
#include "render/tile-batches.h"

#define FAINT_TINT ((ScRgba){230, 70, 200, 160})
#define FAINT_OPACITY 0.3F
#define EDGE_TINT ((ScRgba){90, 200, 255, 255})
#define EDGE_OPACITY 0.35F

struct ScTilePass {
    ScTileBuffers *buffers;
    GArray *batches; /* ScBatch */
    GLuint triangles, edges;
    size_t edge_index_count;
    /* What the indices were built for. */
    GBytes *selected;
    bool editing, wireframe;
    bool moved; /* since then, by a preparation */
};

ScTilePass *sc_tile_pass_new(void)
{
    ScTilePass *pass = g_new0(ScTilePass, 1);
    pass->buffers = sc_tile_buffers_new();
    pass->batches = g_array_new(FALSE, FALSE, sizeof(ScBatch));
    pass->selected = g_bytes_new(NULL, 0);
    glGenBuffers(1, &pass->triangles);
    glGenBuffers(1, &pass->edges);
    return pass;
}

void sc_tile_pass_free(ScTilePass *pass)
{
    sc_tile_buffers_free(pass->buffers);
    g_array_unref(pass->batches);
    g_bytes_unref(pass->selected);
    glDeleteBuffers(1, &pass->triangles);
    glDeleteBuffers(1, &pass->edges);
    g_free(pass);
}

static void send_indices(GLuint buffer, const GArray *indices, ScFrameStats *stats)
{
    const size_t size = indices->len * sizeof(uint32_t);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)size, indices->data, GL_DYNAMIC_DRAW);
    stats->index_bytes += size;
}

void sc_tile_pass_prepare(ScTilePass *pass, const ScLevel *level)
{
    pass->moved |= sc_tile_buffers_prepare(pass->buffers, level);
}

void sc_tile_pass_sync(ScTilePass *pass, const ScFrame *frame, ScFrameStats *stats)
{
    g_autoptr(GBytes) selected =
        g_bytes_new(frame->selected, frame->selected_count * sizeof(ScKey));
    const bool moved = sc_tile_buffers_sync(pass->buffers, frame, stats) || pass->moved;
    pass->moved = false;
    if (!moved && frame->editing == pass->editing && frame->wireframe == pass->wireframe &&
        g_bytes_equal(selected, pass->selected))
        return;
    g_bytes_unref(pass->selected);
    pass->selected = g_steal_pointer(&selected);
    pass->editing = frame->editing;
    pass->wireframe = frame->wireframe;

    g_autoptr(GArray) indices =
        sc_tile_batches_build(sc_tile_buffers_slots(pass->buffers), frame, pass->batches);
    sc_tile_buffers_bind(pass->buffers);
    send_indices(pass->triangles, indices, stats);
    if (frame->wireframe) {
        g_autoptr(GArray) edges = sc_tile_edges_build(indices);
        send_indices(pass->edges, edges, stats);
        pass->edge_index_count = edges->len;
    }
}

static ScSurfaceLook look_of(const ScBatch *batch, const ScFrame *frame)
{
    ScSurfaceLook look = {
        .material = batch->material, .opacity = 1, .fogged = true, .in_regions = true};
    if (batch->faint) {
        look.tint = FAINT_TINT;
        look.opacity = FAINT_OPACITY;
    }
    if (batch->selected && frame->flash) {
        const ScColor flash = sc_frame_flash_color(frame);
        look.tint = (ScRgba){flash.r, flash.g, flash.b, UINT8_MAX};
    } else if (batch->selected) {
        const uint8_t strength = MAX(look.tint.a, SC_SELECTION_TINT.a);
        look.tint = SC_SELECTION_TINT;
        look.tint.a = strength;
    }
    return look;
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
        if (phase == SC_PHASE_SOLID)
            stats->triangles += batch->index_count / 3;
        if (!sc_surface_shader_use(shader, frame, &matrix, look_of(batch, frame), phase, stats))
            continue;
        glDrawElements(GL_TRIANGLES, (GLsizei)batch->index_count, GL_UNSIGNED_INT,
                       sc_buffer_offset(batch->first_index * sizeof(uint32_t)));
        stats->draw_calls++;
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void sc_tile_pass_draw_edges(ScTilePass *pass, ScSurfaceShader *shader, const ScFrame *frame,
                             ScFrameStats *stats)
{
    const mat4s matrix = sc_view_matrix(&frame->view);
    const ScSurfaceLook look = {SC_NO_ID, EDGE_TINT, EDGE_OPACITY, .fogged = true};
    sc_surface_shader_use(shader, frame, &matrix, look, SC_PHASE_SEE_THROUGH, stats);
    sc_tile_buffers_bind(pass->buffers);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, pass->edges);
    glDrawElements(GL_LINES, (GLsizei)pass->edge_index_count, GL_UNSIGNED_INT, NULL);
    stats->draw_calls++;
}
