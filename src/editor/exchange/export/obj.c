/* Wavefront OBJ with a colour after each position, its MTL file, and a folder of textures. */
#include "editor/exchange/export/collision.h"
#include "editor/exchange/export/draw-batches.h"
#include "editor/exchange/export/formats.h"
#include "editor/exchange/export/obj-names.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
    ScExport *export;
    char *stem;
    GString *obj, *mtl;
    GHashTable *materials; /* the id of each that is used, to its name */
    size_t vertex_count;
} Writer;

/* Readers split a line at blanks, and end it at a #. */
static char *one_word(const char *name)
{
    char *word = g_strdup(name);
    for (char *letter = word; *letter != '\0'; letter++) {
        if (g_ascii_iscntrl(*letter) || strchr(" #/\\:*?\"<>|", *letter) != NULL)
            *letter = '_';
    }
    return word;
}

/* With the id, since names may repeat. */
static char *unique_word(const ScRecord *record, const char *fallback)
{
    g_autofree char *word = one_word(sc_text(record->name)[0] != '\0' ? record->name : fallback);
    return g_strdup_printf("%s_%u", word, record->id);
}

static void append_floats(GString *out, const char *start, const float *values, int count)
{
    g_string_append(out, start);
    for (int i = 0; i < count; i++)
        sc_json_append_float(g_string_append_c(out, ' '), values[i]);
}

static bool add_texture(const Writer *writer, const ScMaterial *material, ScGain gain,
                        GError **error)
{
    const ScTexture *texture = sc_level_texture(writer->export->level, material->texture);
    /* By its id alone: a name may be longer than a file's can be. */
    g_autofree char *copy = gain.copy > 0 ? g_strdup_printf("-%u", gain.copy + 1) : g_strdup("");
    g_autofree char *path =
        g_strdup_printf("%s-textures/%u%s.png", writer->stem, texture->record.id, copy);
    g_string_append_printf(writer->mtl, "\nmap_Kd %s", path);
    if (material->alpha_mode != SC_ALPHA_OPAQUE)
        g_string_append_printf(writer->mtl, "\nmap_d %s", path);
    if (g_hash_table_contains(writer->export->companions, path))
        return true;
    GBytes *png = sc_brightened_png(texture, gain.texture, error);
    if (png != NULL)
        g_hash_table_insert(writer->export->companions, g_steal_pointer(&path), png);
    return png != NULL;
}

static bool add_material(const Writer *writer, ScId id, const char *name, GError **error)
{
    const ScMaterial *material = sc_level_material(writer->export->level, id);
    g_hash_table_insert(writer->materials, GUINT_TO_POINTER(id), g_strdup(name));
    const ScGain gain = sc_gains_find(writer->export->gains, id);
    g_string_append_printf(writer->mtl, "newmtl %s\nillum 0", name);
    append_floats(writer->mtl, "\nKd", gain.color.raw, 3);
    if (material->alpha_mode == SC_ALPHA_BLEND)
        append_floats(writer->mtl, "\nd", &material->opacity, 1);
    if (material->texture != SC_NO_ID && !add_texture(writer, material, gain, error))
        return false;
    append_floats(writer->mtl, "\n# light_gain", &gain.light, 1);
    g_string_append(writer->mtl, "\n\n");
    return true;
}

/* ScId, in the order of their first use. */
static GArray *used_materials(const ScExport *export)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(ScId));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < export->batches->len; i++) {
        const ScExportBatch *batch = export->batches->pdata[i];
        for (guint member = 0; sc_batch_is_visible(batch) && member < batch->members->len;
             member++) {
            const ScMesh *mesh = sc_level_mesh_of(export->level, batch->members->pdata[member]);
            for (ScMeshRun run = {0}; mesh != NULL && sc_mesh_next_run(mesh, &run);) {
                if (run.triangle_count > 0 &&
                    g_hash_table_add(seen, GUINT_TO_POINTER(run.material)))
                    g_array_append_val(ids, run.material);
            }
        }
    }
    return ids;
}

static bool add_materials(const Writer *writer, GError **error)
{
    g_autoptr(GArray) ids = used_materials(writer->export);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < ids->len; i++) {
        const ScMaterial *material =
            sc_level_material(writer->export->level, g_array_index(ids, ScId, i));
        g_ptr_array_add(names, unique_word(&material->record, "material"));
    }
    sc_obj_mend_material_names(names);
    for (guint i = 0; i < ids->len; i++) {
        if (sc_progress_cancelled(writer->export->progress, error) ||
            !add_material(writer, g_array_index(ids, ScId, i), names->pdata[i], error))
            return false;
    }
    return true;
}

static void add_sheet(Writer *writer, const ScDrawBatch *draw_batch)
{
    ScExport *export = writer->export;
    const ScGain gain = sc_gains_find(export->gains, draw_batch->material);
    g_autofree ScAlbedo *albedos = sc_draw_batch_albedos(draw_batch, export->level, gain);
    GString *out = writer->obj;
    for (guint i = 0; i < draw_batch->positions->len; i++) {
        const ScRgba final = sc_draw_batch_colors(draw_batch, 0)[i];
        const vec3s color = sc_vertex_display_color(final, &albedos[i]);
        export->stats.clipped += sc_vertex_is_clipped(final, gain.light);
        const vec2s uv = g_array_index(draw_batch->uvs, vec2s, i);
        append_floats(out, "\nv", g_array_index(draw_batch->positions, vec3s, i).raw, 3);
        append_floats(out, "", color.raw, 3);
        /* The origin of a texture is its bottom left here. */
        append_floats(out, "\nvt", (const float[]){uv.x, 1 - uv.y}, 2);
        append_floats(out, "\nvn", g_array_index(draw_batch->normals, vec3s, i).raw, 3);
    }
    const char *name =
        g_hash_table_lookup(writer->materials, GUINT_TO_POINTER(draw_batch->material));
    g_string_append_printf(out, "\nusemtl %s", name);
    for (guint i = 0; i < draw_batch->indices->len; i++) {
        const size_t number =
            writer->vertex_count + g_array_index(draw_batch->indices, uint16_t, i) + 1;
        g_string_append_printf(out, "%s %zu/%zu/%zu", i % 3 == 0 ? "\nf" : "", number, number,
                               number);
    }
    writer->vertex_count += draw_batch->positions->len;
}

static void add_batch(Writer *writer, const ScExportBatch *batch)
{
    ScExport *export = writer->export;
    g_autoptr(GPtrArray) draw_batches = sc_draw_batches_of(export->level, batch, &export->stats);
    g_autofree char *name = one_word(batch->name);
    if (draw_batches->len > 0)
        g_string_append_printf(writer->obj, "\no %s", name);
    for (guint i = 0; i < draw_batches->len; i++)
        add_sheet(writer, draw_batches->pdata[i]);
}

static GBytes *build_obj(ScExport *export, GError **error)
{
    g_autofree char *stem = one_word(export->stem);
    g_autoptr(GString) obj = g_string_new(NULL);
    g_autoptr(GString) mtl = g_string_new(NULL);
    g_autoptr(GHashTable) materials = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Writer writer = {export, stem, obj, mtl, materials};
    if (!add_materials(&writer, error))
        return NULL;
    g_string_append_printf(obj, "mtllib %s.mtl", stem);
    for (guint i = 0; i < export->batches->len; i++) {
        if (!sc_export_report_progress(export, i, error))
            return NULL;
        const ScExportBatch *batch = export->batches->pdata[i];
        if (sc_batch_is_visible(batch))
            add_batch(&writer, batch);
    }
    sc_export_collision_to_metadata(export);
    g_hash_table_insert(export->companions, g_strconcat(stem, ".mtl", NULL),
                        g_string_free_to_bytes(g_steal_pointer(&mtl)));
    g_string_append_c(obj, '\n');
    return g_string_free_to_bytes(g_steal_pointer(&obj));
}

const ScExporter sc_obj_exporter = {".obj", N_("Wavefront (.obj)"), build_obj, .can_merge = true,
                                    .lacks_vertex_alpha = true};
