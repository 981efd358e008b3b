#include "editor/exchange/export/sheets.h"

#include "editor/exchange/export/texels.h"
#include "model/level-query.h"
#include "model/mesh-builder.h"

#include <string.h>

/* glTF reserves the index 65535. */
#define MOST_VERTICES UINT16_MAX

/* A mesh on its way into the sheets. */
typedef struct {
    const ScMesh *mesh;
    mat4s matrix;
    mat3s normal_matrix;
    float metres;
    guint frame_count;
    const ScRgba *finals; /* one frame after the other */
    uint16_t *slots;      /* of each vertex: its index + 1 in the sheet being filled, or 0 */
} Member;

static ScSheet *sheet_new(ScId material, guint frame_count)
{
    ScSheet *sheet = g_new(ScSheet, 1);
    *sheet = (ScSheet){
        .material = material,
        .positions = g_array_new(FALSE, FALSE, sizeof(vec3s)),
        .normals = g_array_new(FALSE, FALSE, sizeof(vec3s)),
        .uvs = g_array_new(FALSE, FALSE, sizeof(vec2s)),
        .frames = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
        .indices = g_array_new(FALSE, FALSE, sizeof(uint16_t)),
    };
    for (guint frame = 0; frame < frame_count; frame++)
        g_ptr_array_add(sheet->frames, g_array_new(FALSE, FALSE, sizeof(ScRgba)));
    return sheet;
}

static void free_sheet(gpointer data)
{
    ScSheet *sheet = data;
    g_array_unref(sheet->positions);
    g_array_unref(sheet->normals);
    g_array_unref(sheet->uvs);
    g_ptr_array_unref(sheet->frames);
    g_array_unref(sheet->indices);
    g_free(sheet);
}

static bool has_room(const ScSheet *sheet)
{
    return sheet->positions->len + 3 <= MOST_VERTICES;
}

/* One with room for a triangle. */
static ScSheet *open_sheet(GPtrArray *sheets, ScId material, guint frame_count)
{
    for (guint i = sheets->len; i-- > 0;) {
        ScSheet *sheet = sheets->pdata[i];
        if (sheet->material == material && has_room(sheet))
            return sheet;
    }
    ScSheet *added = sheet_new(material, frame_count);
    g_ptr_array_add(sheets, added);
    return added;
}

static void add_corner(ScSheet *sheet, const Member *member, uint32_t index)
{
    if (member->slots[index] == 0) {
        const ScVertex vertex = sc_mesh_vertex(member->mesh, index);
        const vec3s position =
            glms_vec3_scale(sc_matrix_point(&member->matrix, vertex.position), member->metres);
        const vec3s normal = sc_matrix_normal(&member->normal_matrix, vertex.normal);
        g_array_append_val(sheet->positions, position);
        g_array_append_val(sheet->normals, normal);
        g_array_append_val(sheet->uvs, vertex.uv);
        for (size_t frame = 0; frame < member->frame_count; frame++)
            g_array_append_val(sheet->frames->pdata[frame],
                               member->finals[frame * member->mesh->data.vertex_count + index]);
        member->slots[index] = (uint16_t)sheet->positions->len;
    }
    const uint16_t slot = member->slots[index] - 1;
    g_array_append_val(sheet->indices, slot);
}

static void add_run(GPtrArray *sheets, const Member *member, const ScMeshRun *run)
{
    const int second = sc_matrix_is_mirrored(&member->matrix) ? 2 : 1;
    ScSheet *sheet = NULL;
    for (size_t triangle = 0; triangle < run->triangle_count; triangle++) {
        if (sheet == NULL || !has_room(sheet)) {
            sheet = open_sheet(sheets, run->material, member->frame_count);
            memset(member->slots, 0, member->mesh->data.vertex_count * sizeof *member->slots);
        }
        const uint32_t *corners = &run->indices[3 * triangle];
        add_corner(sheet, member, corners[0]);
        add_corner(sheet, member, corners[second]);
        add_corner(sheet, member, corners[3 - second]);
    }
}

static void add_member(GPtrArray *sheets, const ScLevel *level, const ScPlaced *placed,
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
        add_run(sheets, &member, &shown);
    }
}

GPtrArray *sc_sheets_of(const ScLevel *level, const ScExportBatch *batch, ScExportStats *stats)
{
    GPtrArray *sheets = g_ptr_array_new_with_free_func(free_sheet);
    for (guint i = 0; i < batch->members->len; i++)
        add_member(sheets, level, batch->members->pdata[i], batch->frame_count);
    for (guint i = 0; i < sheets->len; i++) {
        const ScSheet *sheet = sheets->pdata[i];
        stats->vertices += sheet->positions->len;
        stats->triangles += sheet->indices->len / 3;
        stats->draw_calls++;
    }
    return sheets;
}

const ScRgba *sc_sheet_colors(const ScSheet *sheet, guint frame)
{
    const GArray *colors = sheet->frames->pdata[frame];
    return &g_array_index(colors, ScRgba, 0);
}

ScAlbedo *sc_sheet_albedos(const ScSheet *sheet, const ScLevel *level, ScGain gain)
{
    const ScMaterial *material = sc_level_material(level, sheet->material);
    const ScTexture *texture = sc_level_texture(level, material->texture);
    const guint count = sheet->positions->len;
    g_autofree ScTexelSamples *samples = g_new0(ScTexelSamples, count);
    for (guint i = 0; i < sheet->indices->len; i += 3) {
        const uint16_t *corners = &g_array_index(sheet->indices, uint16_t, i);
        sc_texel_samples_add(samples, (const uint32_t[]){corners[0], corners[1], corners[2]},
                             &g_array_index(sheet->uvs, vec2s, 0), material, texture, gain.texture);
    }
    ScAlbedo *albedos = g_new(ScAlbedo, count);
    for (guint i = 0; i < count; i++)
        albedos[i] = sc_albedo(gain, &samples[i]);
    return albedos;
}
