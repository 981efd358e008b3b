/* A GLB for Godot 4. That keeps vertex colours in 8 bits and drops other attributes, so COLOR_0 has
 * the final bytes, and the add-on in examples/godot multiplies by them as the editor does. */
#include "editor/exchange/engines/flat-gltf.h"
#include "editor/exchange/export/metadata.h"
#include "editor/exchange/gltf/materials.h"
#include "model/game/culling.h"
#include "model/game/zones.h"

#include <cglm/struct/quat.h>
#include <glib/gi18n.h>

/* By these, Godot's importer turns a node into a wheel or deletes it, or changes a material. It
 * passes over trailing digits, blanks and underscores, and first makes _ of . : @ / " and %. */
#define IMPORT_HINTS                                                                               \
    "\\$|[-_.:@/\"%](?=(noimp|occ|occonly|navmesh|col|colonly|convcol|convcolonly|rigid|vehicle|"  \
    "wheel|alpha|vcol)[\\d\\x00-\\x20_.:@/\"%]*\\z)"
/* Godot refuses a mesh with more. */
#define MAX_SURFACES 256

typedef struct {
    ScExport *export;
    const ScEngineParts *parts;
    ScGltfWriter *writer;
    ScGltfMaterials *materials;
    GRegex *hints;
    json_object *root;
    json_object *regions[SC_REGION_COUNT]; /* NULL while empty */
} Writer;

static char *without_hints(const Writer *writer, const char *name)
{
    return g_regex_replace_literal(writer->hints, name, -1, 0, " ", 0, NULL);
}

static json_object *region_node(Writer *writer, int region)
{
    if (region == SC_NO_REGION)
        return writer->root;
    if (writer->regions[region] == NULL) {
        g_autofree char *name = sc_region_export_name(region);
        writer->regions[region] = sc_flat_gltf_add_node(writer->writer, writer->root, name);
        sc_gltf_set_int(sc_flat_gltf_add_extras(writer->regions[region], "region"), "region",
                        region);
    }
    return writer->regions[region];
}

/* The node moves and turns; its scale stays in the vertices. */
static void place_object(const Writer *writer, const ScEnginePart *part, json_object *node)
{
    const ScTransform *transform = &part->object->placed.transform;
    const ScTransform frame = {
        glms_vec3_scale(transform->position, sc_level_grid(writer->export->level)->metres_per_cell),
        transform->rotation, glms_vec3_one()};
    const mat4s matrix = sc_transform_matrix(&frame);
    versors turn = glms_quat_normalize(glms_mat4_quat(matrix));
    for (int i = 0; i < 4; i++)
        turn.raw[i] = glm_clamp(turn.raw[i], -1, 1);
    sc_gltf_set_floats(node, "translation", frame.position.raw, 3);
    sc_gltf_set_floats(node, "rotation", turn.raw, 4);
    const mat3s back = glms_mat3_transpose(glms_mat4_pick3(matrix));
    for (guint i = 0; i < part->draw_batches->len; i++) {
        const ScDrawBatch *draw_batch = part->draw_batches->pdata[i];
        for (guint vertex = 0; vertex < draw_batch->positions->len; vertex++) {
            vec3s *position = &g_array_index(draw_batch->positions, vec3s, vertex);
            vec3s *normal = &g_array_index(draw_batch->normals, vec3s, vertex);
            *position = glms_mat3_mulv(back, glms_vec3_sub(*position, frame.position));
            *normal = glms_mat3_mulv(back, *normal);
        }
    }
}

static json_object *object_node(Writer *writer, const ScEnginePart *part)
{
    const ScObject *object = part->object;
    g_autofree char *name = sc_placed_export_name(writer->export->level, &object->placed);
    g_autofree char *plain = without_hints(writer, name);
    json_object *node =
        sc_flat_gltf_add_node(writer->writer, region_node(writer, part->region), plain);
    place_object(writer, part, node);
    json_object *extras = sc_flat_gltf_add_extras(node, "object");
    sc_gltf_set_int(extras, "id", object->placed.record.id);
    sc_gltf_set_text(extras, "name", name);
    sc_gltf_set_floats(extras, "scale", object->placed.transform.scale.raw, 3);
    sc_metadata_describe_object(writer->export->level, writer->parts->links, object, extras);
    if (object->mesh == SC_NO_ID && object->sprite != SC_NO_ID) {
        sc_gltf_set_int(extras, "sprite",
                        sc_gltf_materials_sprite(writer->materials, object->sprite));
        sc_gltf_set_floats(extras, "light", sc_engine_sprite_light(writer->parts, object).raw, 3);
    }
    return node;
}

static json_object *sky_node(const Writer *writer, const ScMesh *sky)
{
    const ScLevel *level = writer->export->level;
    g_autofree char *name = g_strdup_printf("sky_%u", sky->record.id);
    json_object *node = sc_flat_gltf_add_node(writer->writer, writer->root, name);
    sc_flat_gltf_place_sky(node, sc_engine_sky_place(level, sky));
    sc_gltf_set_int(sc_flat_gltf_add_extras(node, "sky"), "id", sky->record.id);
    json_object *zones = sc_gltf_member(writer->export->metadata, "zones");
    size_t index = 0;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);
         index++) {
        if (sc_zone_cast(walk.record)->sky == sky->record.id)
            sc_gltf_set_int(sc_gltf_entry(zones, index), "sky_id", sky->record.id);
    }
    return node;
}

static json_object *tiles_node(Writer *writer, int region)
{
    g_autofree char *place = sc_region_export_name(region);
    g_autofree char *name = g_strconcat(place, "_tiles", NULL);
    json_object *node = sc_flat_gltf_add_node(writer->writer, region_node(writer, region), name);
    sc_flat_gltf_add_extras(node, "merged");
    return node;
}

static int add_material(const Writer *writer, ScId id)
{
    const int index = sc_gltf_materials_add(writer->materials, id);
    json_object *json =
        sc_gltf_entry(sc_gltf_member(sc_gltf_writer_root(writer->writer), "materials"), index);
    if (id & SC_BLENDED_MATERIAL)
        sc_gltf_set_bool(sc_gltf_member(sc_gltf_member(json, "extras"), SC_GLTF_EXTRAS_KEY),
                         "terrain_layer", true);
    return index;
}

static void add_part(Writer *writer, const ScEnginePart *part)
{
    json_object *node = part->sky      ? sky_node(writer, part->sky)
                        : part->object ? object_node(writer, part)
                                       : tiles_node(writer, part->region);
    json_object *holder = node;
    for (guint i = 0; i < part->draw_batches->len; i++) {
        const ScDrawBatch *draw_batch = part->draw_batches->pdata[i];
        if (i > 0 && i % MAX_SURFACES == 0) {
            holder = sc_flat_gltf_add_node(writer->writer, node, "more");
            sc_flat_gltf_add_extras(holder, part->sky != NULL ? "sky" : "merged");
        }
        sc_flat_gltf_add_primitive(writer->writer, holder, draw_batch,
                                   add_material(writer, draw_batch->material), SC_PLAIN_COLORS);
    }
}

static void add_collision(const Writer *writer)
{
    const ScLevel *level = writer->export->level;
    const ScCollisionMesh *mesh = writer->export->collision;
    for (guint i = 0; i < mesh->surface_count; i++) {
        const ScCollisionSurface *surface = &mesh->surfaces[i];
        const bool stops = surface->solid && surface->role != SC_SURFACE_NO_FLOOR;
        /* By number, since the kind's name might hold a hint. */
        g_autofree char *name = g_strdup_printf("collision_%u%s", i + 1, stops ? "-colonly" : "");
        json_object *node = sc_flat_gltf_add_node(writer->writer, writer->root, name);
        json_object *extras = sc_flat_gltf_add_extras(node, "collision");
        sc_gltf_set_text(extras, "surface", surface->kind);
        sc_gltf_set_text(extras, "role",
                         sc_record_property(SC_KIND_SURFACE, "role")->choices[surface->role].word);
        sc_gltf_set_bool(extras, "solid", stops);
        sc_gltf_set_bool(extras, "clip", surface->clip);
        /* What stops nothing keeps its mesh, for the add-on to make an area of. */
        sc_flat_gltf_add_triangles(writer->writer, node, mesh->positions,
                                   &mesh->indices[3 * (size_t)surface->first_triangle],
                                   surface->triangle_count, sc_level_grid(level)->metres_per_cell,
                                   stops ? -1 : sc_gltf_materials_invisible(writer->materials));
    }
}

/* The importer reads hints in those of materials, and makes file names of those of images. */
static void mend_names(const Writer *writer)
{
    json_object *materials = sc_gltf_member(sc_gltf_writer_root(writer->writer), "materials");
    for (size_t i = 0; i < sc_gltf_length(materials); i++) {
        json_object *json = sc_gltf_entry(materials, i);
        g_autofree char *name = without_hints(writer, sc_gltf_string(sc_gltf_member(json, "name")));
        sc_gltf_set_text(json, "name", name);
    }
    json_object *images = sc_gltf_member(sc_gltf_writer_root(writer->writer), "images");
    for (size_t i = 0; i < sc_gltf_length(images); i++) {
        json_object *json = sc_gltf_entry(images, i);
        g_autofree char *name = sc_engine_safe_name(sc_gltf_string(sc_gltf_member(json, "name")));
        sc_gltf_set_text(json, "name", name);
    }
}

static GBytes *build_godot(ScExport *export, GError **error)
{
    g_autoptr(ScEngineParts) parts = sc_engine_parts_new(export, error);
    if (parts == NULL)
        return NULL;
    g_autoptr(ScGltfWriter) gltf = sc_gltf_writer_new();
    g_autoptr(ScGains) gains = sc_gains_new_none(export->level);
    g_autoptr(ScGltfMaterials) materials = sc_gltf_materials_new(gltf, export->level, gains);
    g_autoptr(GRegex) hints = g_regex_new(IMPORT_HINTS, G_REGEX_CASELESS, 0, NULL);
    Writer writer = {export, parts, gltf, materials, hints, sc_flat_gltf_add_root(gltf, "level")};
    json_object_object_add(sc_gltf_set_object(writer.root, "extras"), SC_GLTF_EXTRAS_KEY,
                           json_object_get(export->metadata));
    sc_gltf_set_text(export->metadata, "target", "godot");
    for (guint i = 0; i < parts->list->len; i++)
        add_part(&writer, sc_engine_part(parts, i));
    add_collision(&writer);
    if (!sc_gltf_materials_finish(materials, export->progress, error))
        return NULL;
    mend_names(&writer);
    return sc_flat_gltf_finish(gltf, error);
}

const ScExporter sc_godot_exporter = {".glb", N_("Godot 4 (.glb)"), build_godot,
                                      .target = SC_TARGET_GODOT};
