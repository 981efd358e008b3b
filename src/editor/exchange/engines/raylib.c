/* A GLB for raylib's LoadModel(), which makes a mesh of each primitive, and draws them in order:
 * texture times vertex colour in display space, blended, with backs culled. */
#include "editor/exchange/engines/flat-gltf.h"
#include "editor/exchange/engines/raylib-colors.h"
#include "editor/exchange/engines/raylib-data.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
    ScExport *export;
    const ScGains *gains;
    ScGltfWriter *writer;
    ScRaylibMaterials *materials;
    json_object *root;
    GArray *meshes; /* ScRaylibMesh */
} Writer;

typedef enum {
    PASS_SKY,
    PASS_CLOUDS,
    PASS_OPAQUE,
    PASS_TERRAIN_LAYERS,
    PASS_SEE_THROUGH,
} Pass;

typedef struct {
    guint part;
    ScDrawBatch *draw_batch;
    Pass pass;
    float height; /* in the last pass */
} Draw;

static void add_backs(GArray *indices)
{
    const guint count = indices->len;
    uint16_t *all = (uint16_t *)g_array_set_size(indices, 2 * count)->data;
    for (guint first = count; first > 0; first -= 3) {
        const uint16_t *front = &all[first - 3];
        const uint16_t both[] = {front[0], front[1], front[2], front[0], front[2], front[1]};
        memcpy(&all[2 * (first - 3)], both, sizeof both);
    }
}

static float mean_height(const ScDrawBatch *draw_batch, const uint16_t *indices, guint count)
{
    double sum = 0;
    for (guint i = 0; i < count; i++)
        sum += g_array_index(draw_batch->positions, vec3s, indices[i]).y;
    return (float)(sum / count);
}

static int lower_triangle_first(gconstpointer a, gconstpointer b, gpointer draw_batch)
{
    const float first = mean_height(draw_batch, a, 3);
    const float second = mean_height(draw_batch, b, 3);
    return (first > second) - (first < second);
}

static int by_pass_and_height(gconstpointer a, gconstpointer b)
{
    const Draw *first = a;
    const Draw *second = b;
    if (first->pass != second->pass)
        return first->pass < second->pass ? -1 : 1;
    return (first->height > second->height) - (first->height < second->height);
}

static Pass pass_of(const ScEnginePart *part, const ScMaterial *material)
{
    if (material->alpha_mode == SC_ALPHA_OPAQUE)
        return part->sky != NULL ? PASS_SKY : PASS_OPAQUE;
    if (part->sky != NULL)
        return PASS_CLOUDS;
    return material->record.id & SC_BLENDED_MATERIAL ? PASS_TERRAIN_LAYERS : PASS_SEE_THROUGH;
}

/* Holes and blended faces write depth there, so they must follow what lies behind them. For a
 * camera above the ground, that is mostly what is lower. */
static GArray *draws_in_order(const ScEngineParts *parts)
{
    GArray *draws = g_array_new(FALSE, FALSE, sizeof(Draw));
    for (guint index = 0; index < parts->list->len; index++) {
        const ScEnginePart *part = sc_engine_part(parts, index);
        for (guint i = 0; i < part->draw_batches->len; i++) {
            ScDrawBatch *draw_batch = part->draw_batches->pdata[i];
            Draw draw = {index, draw_batch,
                         pass_of(part, sc_level_material(parts->lit, draw_batch->material))};
            if (draw.pass == PASS_SEE_THROUGH) {
                GArray *indices = draw_batch->indices;
                draw.height =
                    mean_height(draw_batch, (const uint16_t *)indices->data, indices->len);
                g_qsort_with_data(indices->data, (int)indices->len / 3, 3 * sizeof(uint16_t),
                                  lower_triangle_first, draw_batch);
            }
            g_array_append_val(draws, draw);
        }
    }
    g_array_sort(draws, by_pass_and_height);
    return draws;
}

static void add_mesh(const Writer *writer, json_object *node, ScDrawBatch *draw_batch,
                     ScRaylibMesh mesh, bool two_sided)
{
    const ScId id = draw_batch->material;
    const vec2s scale = sc_raylib_uv_scale(sc_level_material(writer->export->level, id));
    for (guint i = 0; i < draw_batch->uvs->len; i++) {
        vec2s *uv = &g_array_index(draw_batch->uvs, vec2s, i);
        *uv = glms_vec2_mul(*uv, scale);
    }
    if (two_sided)
        add_backs(draw_batch->indices);
    sc_flat_gltf_add_primitive(writer->writer, node, draw_batch,
                               mesh.finals != NULL
                                   ? sc_raylib_materials_add(writer->materials, id)
                                   : sc_raylib_materials_add_highlight(writer->materials, id),
                               SC_PLAIN_COLORS);
    g_array_append_val(writer->meshes, mesh);
}

static void add_draw(const Writer *writer, const ScEnginePart *part, const Draw *draw)
{
    const ScLevel *level = writer->export->level;
    ScDrawBatch *draw_batch = draw->draw_batch;
    g_autofree char *name = part->sky      ? g_strdup("sky")
                            : part->object ? sc_placed_export_name(level, &part->object->placed)
                                           : sc_region_export_name(part->region);
    json_object *node = sc_flat_gltf_add_node(writer->writer, writer->root, name);
    if (part->sky != NULL)
        sc_flat_gltf_place_sky(node, sc_engine_sky_place(level, part->sky));
    const ScGain gain = sc_gains_find(writer->gains, draw_batch->material);
    GBytes *finals = g_bytes_new(sc_draw_batch_colors(draw_batch, 0),
                                 draw_batch->positions->len * sizeof(ScRgba));
    ScDrawBatch *highlight = sc_raylib_highlight_new(draw_batch, level, gain);
    const size_t clipped = sc_raylib_shade(draw_batch, level, gain);
    writer->export->stats.clipped += part->sky == NULL ? clipped : 0;
    const bool two_sided =
        sc_level_material(level, draw_batch->material)->double_sided || part->sky != NULL;
    add_mesh(writer, node, draw_batch, (ScRaylibMesh){draw->part, finals}, two_sided);
    if (highlight == NULL)
        return;
    add_mesh(writer, node, highlight, (ScRaylibMesh){draw->part}, two_sided);
    sc_draw_batch_free(highlight);
}

static void count_flip_books(ScExport *export, const ScRaylibMaterials *materials)
{
    for (guint i = 0; i < sc_raylib_materials_count(materials); i++)
        export->stats.left_out[SC_LEFT_OUT_FLIP_BOOKS] +=
            sc_raylib_materials_at(materials, i)->flip_book != SC_NO_ID;
}

static void clear_mesh(gpointer mesh)
{
    g_bytes_unref(((ScRaylibMesh *)mesh)->finals);
}

static GBytes *build_raylib(ScExport *export, GError **error)
{
    g_autoptr(ScEngineParts) parts = sc_engine_parts_new(export, error);
    if (parts == NULL)
        return NULL;
    g_autoptr(ScGains) gains = sc_gains_new(parts->lit);
    g_autoptr(ScGltfWriter) gltf = sc_gltf_writer_new();
    g_autoptr(ScRaylibMaterials) materials = sc_raylib_materials_new(gltf, export->level, gains);
    g_autoptr(GArray) meshes = g_array_new(FALSE, FALSE, sizeof(ScRaylibMesh));
    g_array_set_clear_func(meshes, clear_mesh);
    const Writer writer = {export, gains, gltf, materials, sc_flat_gltf_add_root(gltf, "level"),
                           meshes};
    g_autoptr(GArray) draws = draws_in_order(parts);
    for (guint i = 0; i < draws->len; i++) {
        const Draw *draw = &g_array_index(draws, Draw, i);
        if (sc_progress_cancelled(export->progress, error))
            return NULL;
        add_draw(&writer, sc_engine_part(parts, draw->part), draw);
    }
    count_flip_books(export, materials);
    g_autoptr(GBytes) data = sc_raylib_data_new(parts, meshes, materials);
    if (!sc_raylib_materials_finish(materials, error))
        return NULL;
    /* Last, so that it ends the file. */
    sc_gltf_writer_add_view(gltf, data);
    return sc_flat_gltf_finish(gltf, error);
}

const ScExporter sc_raylib_exporter = {".glb", N_("raylib (.glb)"), build_raylib,
                                       .target = SC_TARGET_RAYLIB};
