#include "editor/exchange/export/draw-batches.h"

#include "editor/exchange/export/texels.h"
#include "model/geometry/mesh-builder.h"
#include "model/level/level-query.h"

#include <string.h>

/* glTF reserves the index 65535. */
#define MAX_VERTICES UINT16_MAX

/* A mesh on its way into the draw batches. */
typedef struct {
    const ScMesh *mesh;
    mat4s matrix;
    mat3s normal_matrix;
    float metres;
    guint frame_count;
    const ScRgba *finals; /* one frame after the other */
    uint16_t *slots;      /* of each vertex: its index + 1 in the draw batch being filled, or 0 */
} Member;

ScDrawBatch *sc_draw_batch_new(ScId material, guint frame_count)
{
    ScDrawBatch *draw_batch = g_new(ScDrawBatch, 1);
    *draw_batch = (ScDrawBatch){
        .material = material,
        .positions = g_array_new(FALSE, FALSE, sizeof(vec3s)),
        .normals = g_array_new(FALSE, FALSE, sizeof(vec3s)),
        .uvs = g_array_new(FALSE, FALSE, sizeof(vec2s)),
        .frames = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
        .indices = g_array_new(FALSE, FALSE, sizeof(uint16_t)),
    };
    for (guint frame = 0; frame < frame_count; frame++)
        g_ptr_array_add(draw_batch->frames, g_array_new(FALSE, FALSE, sizeof(ScRgba)));
    return draw_batch;
}

void sc_draw_batch_free(ScDrawBatch *draw_batch)
{
    g_array_unref(draw_batch->positions);
    g_array_unref(draw_batch->normals);
    g_array_unref(draw_batch->uvs);
    g_ptr_array_unref(draw_batch->frames);
    g_array_unref(draw_batch->indices);
    g_free(draw_batch);
}

static bool has_room(const ScDrawBatch *draw_batch)
{
    return draw_batch->positions->len + 3 <= MAX_VERTICES;
}

/* One with room for a triangle. */
static ScDrawBatch *open_sheet(GPtrArray *draw_batches, ScId material, guint frame_count)
{
    for (guint i = draw_batches->len; i-- > 0;) {
        ScDrawBatch *draw_batch = draw_batches->pdata[i];
        if (draw_batch->material == material && has_room(draw_batch))
            return draw_batch;
    }
    ScDrawBatch *added = sc_draw_batch_new(material, frame_count);
    g_ptr_array_add(draw_batches, added);
    return added;
}

static void add_corner(ScDrawBatch *draw_batch, const Member *member, uint32_t index)
{
    if (member->slots[index] == 0) {
        const ScVertex vertex = sc_mesh_vertex(member->mesh, index);
        const vec3s position =
            glms_vec3_scale(sc_matrix_point(&member->matrix, vertex.position), member->metres);
        const vec3s normal = sc_matrix_normal(&member->normal_matrix, vertex.normal);
        g_array_append_val(draw_batch->positions, position);
        g_array_append_val(draw_batch->normals, normal);
        g_array_append_val(draw_batch->uvs, vertex.uv);
        for (size_t frame = 0; frame < member->frame_count; frame++)
            g_array_append_val(draw_batch->frames->pdata[frame],
                               member->finals[frame * member->mesh->data.vertex_count + index]);
        member->slots[index] = (uint16_t)draw_batch->positions->len;
    }
    const uint16_t slot = member->slots[index] - 1;
    g_array_append_val(draw_batch->indices, slot);
}

static void add_run(GPtrArray *draw_batches, const Member *member, const ScMeshRun *run)
{
    const int second = sc_matrix_is_mirrored(&member->matrix) ? 2 : 1;
    ScDrawBatch *draw_batch = NULL;
    for (size_t triangle = 0; triangle < run->triangle_count; triangle++) {
        if (draw_batch == NULL || !has_room(draw_batch)) {
            draw_batch = open_sheet(draw_batches, run->material, member->frame_count);
            memset(member->slots, 0, member->mesh->data.vertex_count * sizeof *member->slots);
        }
        const uint32_t *corners = &run->indices[3 * triangle];
        add_corner(draw_batch, member, corners[0]);
        add_corner(draw_batch, member, corners[second]);
        add_corner(draw_batch, member, corners[3 - second]);
    }
}

static void add_member(GPtrArray *draw_batches, const ScLevel *level, const ScPlaced *placed,
                       guint frame_count)
{
    const ScMesh *mesh = sc_level_mesh_of(level, &placed->record);
    if (mesh == NULL)
        return;
    const ScTile *tile = sc_layers_of(placed);
    const size_t count = mesh->data.vertex_count;
    g_autofree ScRgba *finals = g_new(ScRgba, count * frame_count);
    for (guint frame = 0; frame < frame_count; frame++)
        sc_tile_final_colors(tile, mesh, frame, finals + frame * count);
    g_autofree uint16_t *slots = g_new(uint16_t, count);
    const Member member = {
        .mesh = mesh,
        .matrix = placed->matrix,
        .normal_matrix = sc_matrix_for_normals(&placed->matrix),
        .metres = sc_level_grid(level)->metres_per_cell,
        .frame_count = frame_count,
        .finals = finals,
        .slots = slots,
    };
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        ScMeshRun shown = run;
        shown.material = tile->visible ? run.material : SC_NO_ID;
        add_run(draw_batches, &member, &shown);
    }
}

GPtrArray *sc_draw_batches_of(const ScLevel *level, const ScExportBatch *batch,
                              ScExportStats *stats)
{
    GPtrArray *draw_batches = g_ptr_array_new_with_free_func((GDestroyNotify)sc_draw_batch_free);
    for (guint i = 0; i < batch->members->len; i++)
        add_member(draw_batches, level, batch->members->pdata[i], batch->frame_count);
    for (guint i = 0; i < draw_batches->len; i++) {
        const ScDrawBatch *draw_batch = draw_batches->pdata[i];
        stats->vertices += draw_batch->positions->len;
        stats->triangles += draw_batch->indices->len / 3;
        stats->draw_calls++;
    }
    return draw_batches;
}

const ScRgba *sc_draw_batch_colors(const ScDrawBatch *draw_batch, guint frame)
{
    const GArray *colors = draw_batch->frames->pdata[frame];
    return &g_array_index(colors, ScRgba, 0);
}

ScAlbedo *sc_draw_batch_albedos(const ScDrawBatch *draw_batch, const ScLevel *level, ScGain gain)
{
    const ScMaterial *material = sc_level_material(level, draw_batch->material);
    const ScTexture *texture = sc_level_texture(level, material->texture);
    const guint count = draw_batch->positions->len;
    g_autofree ScTexelSamples *samples = g_new0(ScTexelSamples, count);
    for (guint i = 0; i < draw_batch->indices->len; i += 3) {
        const uint16_t *corners = &g_array_index(draw_batch->indices, uint16_t, i);
        sc_texel_samples_add(samples, (const uint32_t[]){corners[0], corners[1], corners[2]},
                             &g_array_index(draw_batch->uvs, vec2s, 0), material, texture,
                             gain.texture);
    }
    ScAlbedo *albedos = g_new(ScAlbedo, count);
    for (guint i = 0; i < count; i++)
        albedos[i] = sc_albedo(gain, &samples[i]);
    return albedos;
}
