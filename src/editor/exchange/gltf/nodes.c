/* The tree of a glTF export: the level, its regions, their groups, and what those hold. */
#include "editor/exchange/export/collision.h"
#include "editor/exchange/export/formats.h"
#include "editor/exchange/export/game-metadata.h"
#include "editor/exchange/export/metadata.h"
#include "editor/exchange/gltf/meshes.h"
#include "editor/exchange/gltf/punctual.h"
#include "model/game/culling.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"
#include "model/level/record-title.h"

#include <cglm/struct/quat.h>
#include <glib/gi18n.h>

typedef struct {
    const ScLevel *level;
    ScGltfWriter *writer;
    ScGltfMaterials *materials;
    ScGltfMeshes *meshes;
    json_object *root;
    json_object *regions[SC_REGION_COUNT]; /* nodes that are not written yet; NULL while empty */
    GHashTable *groups; /* a gint64 of region and id to its node, which the writer owns */
    const ScLinkIndex *links;
} Tree;

static json_object *new_node(const char *name)
{
    json_object *node = json_object_new_object();
    sc_gltf_set_text(node, "name", name);
    return node;
}

/* Takes over `node`. */
static void add_child(const Tree *tree, json_object *parent, json_object *node)
{
    sc_gltf_append(parent, "children",
                   json_object_new_int(sc_gltf_writer_add(tree->writer, "nodes", node)));
}

static json_object *add_extras(json_object *node, const char *kind)
{
    json_object *extras =
        sc_gltf_set_object(sc_gltf_set_object(node, "extras"), SC_GLTF_EXTRAS_KEY);
    sc_gltf_set_text(extras, "kind", kind);
    return extras;
}

static void describe_tiles(const ScExportBatch *batch, json_object *extras)
{
    const ScTile *tile = sc_layers_of(sc_batch_first(batch));
    sc_gltf_set_text(extras, "surface", tile->surface);
    sc_gltf_set_bool(extras, "visible", tile->visible);
    if (!batch->merged)
        sc_gltf_set_bool(extras, "casts_shadow", tile->casts_shadow);
    sc_gltf_set_bool(extras, "solid", tile->solid);
    if (!batch->merged && tile->collision > SC_TILE_COLLIDES_AS_MESH)
        sc_gltf_set_text(
            extras, "collision",
            sc_record_property(SC_KIND_TILE, "collision")->choices[tile->collision].word);
    if (batch->frame_count - batch->scenario_count > 1)
        sc_gltf_set_int(extras, "light_frames", batch->frame_count - batch->scenario_count);
}

static void describe_object(const Tree *tree, const ScObject *object, json_object *extras)
{
    sc_metadata_describe_object(tree->level, tree->links, object, extras);
    if (object->mesh == SC_NO_ID && object->sprite != SC_NO_ID)
        sc_gltf_set_int(extras, "sprite",
                        sc_gltf_materials_sprite(tree->materials, object->sprite));
}

/* The part of the scale that goes into the vertices. Not every engine turns the winding of a
 * mirrored node, and physics engines dislike the uneven scale that is a brush's size. */
static vec3s stretch_of(const ScPlaced *placed, const ScMesh *mesh)
{
    if (mesh == NULL)
        return glms_vec3_one();
    const vec3s scale = sc_placed_signed_transform(placed).scale;
    return placed->record.kind == SC_KIND_BRUSH ? scale : glms_vec3_sign(scale);
}

static versors turn_of(const ScTransform *transform)
{
    const ScTransform turn = {.rotation = transform->rotation, .scale = glms_vec3_one()};
    return glms_quat_normalize(glms_mat4_quat(sc_transform_matrix(&turn)));
}

/* Relative to `parent`, which may be NULL. A group's node only moves and turns: its scale and
 * mirroring are in its members already. */
static void set_transform(const Tree *tree, const ScTransform *transform, vec3s stretch,
                          const ScGroup *parent, json_object *node)
{
    const ScTransform frame = parent != NULL ? parent->placed.transform : sc_transform_identity();
    const versors back = glms_quat_conjugate(turn_of(&frame));
    vec3s offset = glms_vec3_sub(transform->position, frame.position);
    if (!glms_vec3_eq(frame.rotation, 0))
        offset = glms_quat_rotatev(back, offset);
    const vec3s translation = glms_vec3_scale(offset, sc_level_grid(tree->level)->metres_per_cell);
    if (!glms_vec3_eq(translation, 0))
        sc_gltf_set_floats(node, "translation", translation.raw, 3);
    if (!glms_vec3_eqv(transform->rotation, frame.rotation)) {
        versors rotation = glms_quat_mul(back, turn_of(transform));
        for (int i = 0; i < 4; i++)
            rotation.raw[i] = glm_clamp(rotation.raw[i], -1, 1);
        sc_gltf_set_floats(node, "rotation", rotation.raw, 4);
    }
    const vec3s scale = glms_vec3_div(transform->scale, stretch);
    if (!glms_vec3_eq(scale, 1))
        sc_gltf_set_floats(node, "scale", scale.raw, 3);
}

static json_object *placed_node(const Tree *tree, const ScExportBatch *batch, ScExportStats *stats)
{
    const ScPlaced *placed = sc_batch_first(batch);
    const ScRecord *record = &placed->record;
    const ScMesh *mesh = sc_level_mesh_of(tree->level, record);
    const vec3s stretch = stretch_of(placed, mesh);
    json_object *node = new_node(batch->name);
    const ScTransform transform = sc_placed_signed_transform(placed);
    set_transform(tree, &transform, stretch, sc_level_parent_of(tree->level, record), node);
    if (mesh != NULL)
        sc_gltf_set_int(node, "mesh", sc_gltf_meshes_add(tree->meshes, batch, stretch, stats));
    json_object *extras = add_extras(node, sc_placed_word(placed));
    sc_gltf_set_int(extras, "id", record->id);
    sc_metadata_describe_target(tree->level, record, extras);
    if (record->kind == SC_KIND_OBJECT)
        describe_object(tree, sc_object_cast(record), extras);
    else
        describe_tiles(batch, extras);
    return node;
}

static json_object *merged_node(const Tree *tree, const ScExportBatch *batch, ScExportStats *stats)
{
    json_object *node = new_node(batch->name);
    sc_gltf_set_int(node, "mesh", sc_gltf_meshes_add_merged(tree->meshes, batch, stats));
    describe_tiles(batch, add_extras(node, "merged"));
    return node;
}

/* What no region can hide is a child of the level itself. */
static json_object *region_node(Tree *tree, int region)
{
    if (region == SC_NO_REGION)
        return tree->root;
    if (tree->regions[region] == NULL) {
        g_autofree char *name = sc_region_export_name(region);
        tree->regions[region] = new_node(name);
        sc_gltf_set_int(add_extras(tree->regions[region], "region"), "region", region);
    }
    return tree->regions[region];
}

/* A group has a node in each region that holds some of it, so that regions can still be hidden. */
static json_object *parent_node(Tree *tree, int region, const ScGroup *group)
{
    if (group == NULL)
        return region_node(tree, region);
    const ScRecord *record = &group->placed.record;
    const gint64 key = (gint64)record->id * (SC_REGION_COUNT + 1) + region;
    json_object *node = g_hash_table_lookup(tree->groups, &key);
    if (node != NULL)
        return node;
    const ScGroup *parent = sc_level_parent_of(tree->level, record);
    const ScTransform *transform = &group->placed.transform;
    g_autofree char *fallback = g_strdup_printf("group_%u", sc_record_number(record));
    node = new_node(sc_text(record->name)[0] != '\0' ? record->name : fallback);
    set_transform(tree, transform, transform->scale, parent, node);
    json_object *extras = add_extras(node, "group");
    sc_gltf_set_int(extras, "id", record->id);
    sc_metadata_describe_target(tree->level, record, extras);
    add_child(tree, parent_node(tree, region, parent), node);
    g_hash_table_insert(tree->groups, g_memdup2(&key, sizeof key), node);
    return node;
}

static bool add_batches(Tree *tree, ScExport *export, GError **error)
{
    guint done = 0;
    for (; done < export->batches->len && sc_export_report_progress(export, done, error); done++) {
        const ScExportBatch *batch = export->batches->pdata[done];
        const ScGroup *group =
            batch->merged ? NULL : sc_level_parent_of(tree->level, &sc_batch_first(batch)->record);
        json_object *parent = parent_node(tree, batch->region, group);
        add_child(tree, parent,
                  batch->merged ? merged_node(tree, batch, &export->stats)
                                : placed_node(tree, batch, &export->stats));
    }
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        if (tree->regions[region] != NULL)
            add_child(tree, tree->root, tree->regions[region]);
    }
    return done == export->batches->len;
}

static void add_light(const Tree *tree, const ScLight *light)
{
    g_autofree char *fallback = g_strdup_printf("light_%u", sc_record_number(&light->record));
    json_object *node =
        new_node(sc_text(light->record.name)[0] != '\0' ? light->record.name : fallback);
    const ScTransform transform = sc_punctual_transform(light);
    set_transform(tree, &transform, glms_vec3_one(), NULL, node);
    sc_punctual_add(tree->writer, light, sc_level_grid(tree->level)->metres_per_cell, node);
    sc_gltf_set_int(add_extras(node, "light"), "id", light->record.id);
    add_child(tree, tree->root, node);
}

/* A sky has no node, or a viewer would draw it in the middle of the level. */
static void add_skies(const Tree *tree, json_object *zones)
{
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL); /* a mesh to its index + 1 */
    for (guint i = 0; i < sc_level_count(tree->level, SC_KIND_ZONE); i++) {
        const ScZone *zone = sc_zone_cast(sc_level_at(tree->level, SC_KIND_ZONE, i));
        const ScMesh *sky = sc_level_mesh(tree->level, zone->sky);
        if (sky == NULL)
            continue;
        if (!g_hash_table_contains(written, sky))
            g_hash_table_insert(written, (gpointer)sky,
                                GINT_TO_POINTER(sc_gltf_meshes_add_sky(tree->meshes, sky) + 1));
        sc_gltf_set_int(sc_gltf_entry(zones, i), "sky",
                        GPOINTER_TO_INT(g_hash_table_lookup(written, sky)) - 1);
    }
}

/* Adds the scene and its one node, which it returns. */
static json_object *add_root(ScGltfWriter *writer, const ScExport *export)
{
    const char *name = sc_text(sc_level_settings(export->level)->record.name);
    json_object *root = new_node(name[0] != '\0' ? name : "level");
    json_object_object_add(sc_gltf_set_object(root, "extras"), SC_GLTF_EXTRAS_KEY,
                           json_object_get(export->metadata));
    json_object *scene = new_node(name);
    sc_gltf_append(scene, "nodes", json_object_new_int(sc_gltf_writer_add(writer, "nodes", root)));
    sc_gltf_set_int(sc_gltf_writer_root(writer), "scene",
                    sc_gltf_writer_add(writer, "scenes", scene));
    return root;
}

static bool fill(ScGltfWriter *writer, ScExport *export, GError **error)
{
    const ScLevel *level = export->level;
    g_autoptr(ScProgress) fitting = sc_progress_new_part(export->progress, 0, 0);
    g_autoptr(ScLinearColors) colors = sc_linear_colors_new(level, export->gains, fitting, error);
    if (colors == NULL)
        return false;
    g_autoptr(ScGltfMaterials) materials = sc_gltf_materials_new(writer, level, export->gains);
    g_autoptr(ScGltfMeshes) meshes =
        sc_gltf_meshes_new(writer, materials, level, export->gains, colors);
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(ScLinkIndex) links = sc_link_index_new(level);
    Tree tree = {
        level,         writer, materials, meshes, add_root(writer, export), .groups = groups,
        .links = links};
    if (!add_batches(&tree, export, error))
        return false;
    add_skies(&tree, sc_gltf_member(export->metadata, "zones"));
    sc_export_collision_to_gltf(export, writer);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT)); sc_walk_next(&walk);) {
        if (export->options.punctual_lights && sc_punctual_can_hold(sc_light_cast(walk.record)))
            add_light(&tree, sc_light_cast(walk.record));
    }
    return sc_gltf_materials_finish(materials, export->progress, error);
}

static GBytes *build_glb(ScExport *export, GError **error)
{
    g_autoptr(ScGltfWriter) writer = sc_gltf_writer_new();
    if (!fill(writer, export, error))
        return NULL;
    g_autoptr(GBytes) buffer = sc_gltf_writer_finish(writer, NULL);
    return sc_glb_pack(sc_gltf_writer_root(writer), buffer, error);
}

static GBytes *build_gltf(ScExport *export, GError **error)
{
    g_autoptr(ScGltfWriter) writer = sc_gltf_writer_new();
    if (!fill(writer, export, error))
        return NULL;
    g_autofree char *name = g_strconcat(export->stem, ".bin", NULL);
    g_autofree char *uri = g_uri_escape_string(name, NULL, FALSE);
    g_autoptr(GBytes) buffer = sc_gltf_writer_finish(writer, uri);
    if (g_bytes_get_size(buffer) > 0)
        g_hash_table_insert(export->companions, g_steal_pointer(&name), g_steal_pointer(&buffer));
    return sc_export_json_file(sc_gltf_writer_root(writer));
}

const ScExporter sc_glb_exporter = {".glb",
                                    N_("Binary glTF (.glb)"),
                                    build_glb,
                                    .can_merge = true,
                                    .can_add_lights = true,
                                    .carries_scenarios = true};

const ScExporter sc_gltf_exporter = {
    ".gltf",           N_("Text glTF (.gltf)"), build_gltf,
    .can_merge = true, .can_add_lights = true,  .carries_scenarios = true};
