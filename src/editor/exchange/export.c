/* The layout of the file is a promise to the games that read it: see docs/export.md. */
#include "editor/exchange/export.h"

#include "editor/exchange/gltf/meshes.h"
#include "model/file/disk.h"
#include "model/level-query.h"

#include <cglm/struct/quat.h>

/* Of the extras. It rises only if a key is removed or changes its meaning. */
#define LAYOUT_VERSION 1
/* Of the progress; the rest is for writing the file. */
#define NODES_SHARE 0.8

typedef struct {
    const ScLevel *level;
    ScGltfWriter *writer;
    ScGltfLooks *looks;
    ScGltfMeshes *meshes;
    ScExportStats stats;
} Export;

static const char *const kind_words[SC_KIND_COUNT] = {
    [SC_KIND_TILE] = "tile",
    [SC_KIND_BRUSH] = "brush",
    [SC_KIND_OBJECT] = "object",
};

static json_object *add_extras(json_object *node, const char *kind)
{
    json_object *extras =
        sc_gltf_set_object(sc_gltf_set_object(node, "extras"), SC_GLTF_EXTRAS_KEY);
    sc_gltf_set_text(extras, "kind", kind);
    return extras;
}

static void describe_tile(const ScTile *tile, json_object *extras)
{
    sc_gltf_set_text(extras, "surface", tile->surface);
    sc_gltf_set_bool(extras, "visible", tile->visible);
    sc_gltf_set_bool(extras, "casts_shadow", tile->casts_shadow);
    sc_gltf_set_bool(extras, "solid", tile->solid);
}

static void describe_object(const Export *export, const ScObject *object, json_object *extras)
{
    sc_gltf_set_text(extras, "class", object->class_name);
    sc_gltf_set_bool(extras, "always_drawn", object->always_drawn);
    if (object->mesh == SC_NO_ID && object->sprite != SC_NO_ID)
        sc_gltf_set_int(extras, "sprite", sc_gltf_looks_sprite(export->looks, object->sprite));
    json_object *properties = sc_gltf_set_object(extras, "properties");
    const size_t count = object->properties ? g_variant_n_children(object->properties) : 0;
    for (size_t i = 0; i < count; i++) {
        const char *key = NULL;
        const char *value = NULL;
        g_variant_get_child(object->properties, i, "{&s&s}", &key, &value);
        json_object_object_add(properties, key, json_object_new_string(value));
    }
}

static char *name_of(const ScRecord *record, const ScMesh *mesh)
{
    if (sc_text(record->name)[0] != '\0')
        return g_strdup(record->name);
    const ScObject *object = sc_object_cast(record);
    const char *stem = sc_text(mesh != NULL ? mesh->record.name : NULL);
    if (object != NULL && sc_text(object->class_name)[0] != '\0')
        stem = object->class_name;
    return g_strdup_printf("%s_%u", stem[0] != '\0' ? stem : kind_words[record->kind], record->id);
}

/* The part of the scale that goes into the vertices. Not every engine turns the winding of a
 * mirrored node, and physics engines dislike the uneven scale that is a brush's size. */
static vec3s stretch_of(const ScPlaced *placed, const ScMesh *mesh)
{
    if (mesh == NULL)
        return glms_vec3_one();
    const vec3s scale = placed->transform.scale;
    return placed->record.kind == SC_KIND_BRUSH ? scale : glms_vec3_sign(scale);
}

static void set_transform(const Export *export, const ScTransform *transform, vec3s stretch,
                          json_object *node)
{
    const float metres = sc_level_grid(export->level)->metres_per_cell;
    const vec3s translation = glms_vec3_scale(transform->position, metres);
    if (!glms_vec3_eq(translation, 0))
        sc_gltf_set_floats(node, "translation", translation.raw, 3);
    if (!glms_vec3_eq(transform->rotation, 0)) {
        const ScTransform turn = {.rotation = transform->rotation, .scale = glms_vec3_one()};
        versors rotation = glms_quat_normalize(glms_mat4_quat(sc_transform_matrix(&turn)));
        for (int i = 0; i < 4; i++)
            rotation.raw[i] = glm_clamp(rotation.raw[i], -1, 1);
        sc_gltf_set_floats(node, "rotation", rotation.raw, 4);
    }
    const vec3s scale = glms_vec3_div(transform->scale, stretch);
    if (!glms_vec3_eq(scale, 1))
        sc_gltf_set_floats(node, "scale", scale.raw, 3);
}

static int add_node(Export *export, const ScPlaced *placed)
{
    const ScRecord *record = &placed->record;
    const ScMesh *mesh = sc_level_mesh_of(export->level, record);
    const vec3s stretch = stretch_of(placed, mesh);
    g_autofree char *name = name_of(record, mesh);
    json_object *node = json_object_new_object();
    sc_gltf_set_text(node, "name", name);
    set_transform(export, &placed->transform, stretch, node);
    if (mesh != NULL)
        sc_gltf_set_int(node, "mesh",
                        sc_gltf_meshes_add(export->meshes, placed, name, stretch, &export->stats));
    json_object *extras = add_extras(node, kind_words[record->kind]);
    sc_gltf_set_int(extras, "id", record->id);
    if (record->kind == SC_KIND_OBJECT)
        describe_object(export, sc_object_cast(record), extras);
    else
        describe_tile(sc_tile_or_brush(record), extras);
    return sc_gltf_writer_add(export->writer, "nodes", node);
}

/* Adds the scene and its one node, which it returns. */
static json_object *add_root(const Export *export)
{
    const char *name = sc_text(sc_level_settings(export->level)->record.name);
    json_object *root = json_object_new_object();
    sc_gltf_set_text(root, "name", name[0] != '\0' ? name : "level");
    json_object *extras = add_extras(root, "level");
    sc_gltf_set_int(extras, "version", LAYOUT_VERSION);
    sc_gltf_set_float(extras, "metres_per_cell", sc_level_grid(export->level)->metres_per_cell);

    json_object *scene = json_object_new_object();
    sc_gltf_set_text(scene, "name", name);
    sc_gltf_append(scene, "nodes",
                   json_object_new_int(sc_gltf_writer_add(export->writer, "nodes", root)));
    sc_gltf_set_int(sc_gltf_writer_root(export->writer), "scene",
                    sc_gltf_writer_add(export->writer, "scenes", scene));
    return root;
}

static GBytes *build(const ScLevel *level, ScProgress *progress, ScExportStats *stats,
                     GError **error)
{
    g_autoptr(ScGltfWriter) writer = sc_gltf_writer_new();
    g_autoptr(ScGltfLooks) looks = sc_gltf_looks_new(writer, level);
    g_autoptr(ScGltfMeshes) meshes = sc_gltf_meshes_new(writer, looks, level);
    Export export = {level, writer, looks, meshes};
    json_object *root = add_root(&export);
    const ScLevelCounts counts = sc_level_counts(level);
    const double total = counts.tiles + counts.brushes + counts.objects;
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        if (sc_progress_cancelled(progress, error))
            return NULL;
        const int node = add_node(&export, sc_placed_cast(walk.record));
        const int done = sc_gltf_append(root, "children", json_object_new_int(node)) + 1;
        sc_progress_set(progress, NODES_SHARE * done / total);
    }
    if (stats != NULL)
        *stats = export.stats;
    return sc_gltf_writer_finish(writer, error);
}

bool sc_export_glb(const ScLevel *level, const char *path, ScProgress *progress,
                   ScExportStats *stats, GError **error)
{
    g_autoptr(GBytes) file = build(level, progress, stats, error);
    if (file == NULL || sc_progress_cancelled(progress, error)) {
        sc_prefix_path(error, path);
        return false;
    }
    if (!sc_disk_write(path, file, error))
        return false;
    sc_progress_set(progress, 1);
    return true;
}
