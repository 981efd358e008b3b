/* Binary PLY: one mesh with no materials. */
#include "editor/exchange/export/collision.h"
#include "editor/exchange/export/draw-batches.h"
#include "editor/exchange/export/formats.h"

#include <glib/gi18n.h>

#define HEADER                                                                                     \
    "ply\nformat binary_little_endian 1.0\ncomment Made by Sconce; metres, Y up\n"                 \
    "element vertex %zu\n"                                                                         \
    "property float x\nproperty float y\nproperty float z\n"                                       \
    "property float nx\nproperty float ny\nproperty float nz\n"                                    \
    "property float s\nproperty float t\n"                                                         \
    "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar alpha\n"        \
    "element face %zu\nproperty list uchar uint vertex_indices\nend_header\n"

typedef struct {
    vec3s position, normal;
    vec2s uv;
    ScColor color;
    uint8_t alpha;
} Vertex;

G_STATIC_ASSERT(sizeof(Vertex) == 8 * sizeof(float) + sizeof(ScRgba));

/* Multiplied by the material's, for which the file has no other place. */
static ScColor color_of(ScRgba final, const ScAlbedo *albedo)
{
    const ScRgba tinted = sc_rgba_lit(final, albedo->color);
    const ScAlbedo texture_alone = {1, glms_vec3_one(), albedo->texel, glms_vec3_one()};
    return sc_color_from_unit(sc_vertex_display_color(tinted, &texture_alone));
}

static void add_sheet(ScExport *export, const ScDrawBatch *draw_batch, GString *vertices,
                      GString *faces)
{
    const uint32_t first = vertices->len / sizeof(Vertex);
    const ScGain none = sc_gain_none(sc_level_material(export->level, draw_batch->material));
    g_autofree ScAlbedo *albedos = sc_draw_batch_albedos(draw_batch, export->level, none);
    for (guint i = 0; i < draw_batch->positions->len; i++) {
        const ScRgba final = sc_draw_batch_colors(draw_batch, 0)[i];
        const vec2s uv = g_array_index(draw_batch->uvs, vec2s, i);
        const Vertex vertex = {
            .position = g_array_index(draw_batch->positions, vec3s, i),
            .normal = g_array_index(draw_batch->normals, vec3s, i),
            .uv = {{uv.x, 1 - uv.y}},
            .color = color_of(final, &albedos[i]),
            .alpha = final.a,
        };
        export->stats.clipped += sc_vertex_is_clipped(sc_rgba_lit(final, none.color), 1);
        g_string_append_len(vertices, (const char *)&vertex, sizeof vertex);
    }
    for (guint i = 0; i < draw_batch->indices->len; i++) {
        const uint32_t index = first + g_array_index(draw_batch->indices, uint16_t, i);
        if (i % 3 == 0)
            g_string_append_c(faces, 3);
        g_string_append_len(faces, (const char *)&index, sizeof index);
    }
}

static GBytes *build_ply(ScExport *export, GError **error)
{
    g_autoptr(GString) vertices = g_string_new(NULL);
    g_autoptr(GString) faces = g_string_new(NULL);
    for (guint i = 0; i < export->batches->len; i++) {
        const ScExportBatch *batch = export->batches->pdata[i];
        if (!sc_export_report_progress(export, i, error))
            return NULL;
        if (!sc_batch_is_visible(batch))
            continue;
        g_autoptr(GPtrArray) draw_batches =
            sc_draw_batches_of(export->level, batch, &export->stats);
        for (guint each = 0; each < draw_batches->len; each++)
            add_sheet(export, draw_batches->pdata[each], vertices, faces);
    }
    sc_export_collision_to_metadata(export);
    export->stats.draw_calls = MIN(export->stats.draw_calls, 1);
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, HEADER, export->stats.vertices, export->stats.triangles);
    g_string_append_len(out, vertices->str, (gssize)vertices->len);
    g_string_append_len(out, faces->str, (gssize)faces->len);
    return g_string_free_to_bytes(out);
}

const ScExporter sc_ply_exporter = {".ply", N_("Stanford (.ply)"), build_ply,
                                    .lacks_vertex_alpha = true};
