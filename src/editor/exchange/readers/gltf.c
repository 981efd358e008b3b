/* glTF 2.0: the tree of nodes, and what hangs on it. */
#include "editor/exchange/readers/gltf-accessor.h"
#include "editor/exchange/readers/gltf-clips.h"
#include "editor/exchange/readers/gltf-meshes.h"
#include "editor/exchange/readers/own-export.h"
#include "editor/exchange/scene/lights.h"
#include "editor/exchange/scene/primitive.h"

#include <cglm/struct/affine.h>
#include <glib/gi18n.h>

#define LIGHTS_EXTENSION "KHR_lights_punctual"

typedef struct {
    json_object *json;
    ScSourceNode *node;
} Link;

typedef struct {
    ScGltfFile *file;
    GArray *links;      /* Link, parents first */
    GHashTable *nodes;  /* a node's JSON to its ScSourceNode */
    GHashTable *meshes; /* the JSON of a rigid mesh to its ScSourceMesh */
} Reader;

typedef struct {
    versors rotation;
    vec3s translation, scale;
} Pose;

static const Pose rest = {{{0, 0, 0, 1}}, .scale = {{1, 1, 1}}};

static mat4s matrix_of_pose(const Pose *pose)
{
    mat4s matrix = glms_scale(glms_quat_mat4(glms_quat_normalize(pose->rotation)), pose->scale);
    matrix.col[3] = glms_vec4(pose->translation, 1);
    return matrix;
}

static mat4s matrix_of(json_object *json)
{
    Pose pose = rest;
    sc_gltf_floats(json, "translation", pose.translation.raw, 3);
    sc_gltf_floats(json, "rotation", pose.rotation.raw, 4);
    sc_gltf_floats(json, "scale", pose.scale.raw, 3);
    mat4s matrix = matrix_of_pose(&pose);
    sc_gltf_floats(json, "matrix", (float *)matrix.raw, 16);
    return matrix;
}

/* Add-ons keep their settings on every node, as objects. So on a node that is more than a marker,
 * only a plain value shows that the extras are meant for the game. */
static GVariant *read_properties(const Reader *reader, json_object *json, const char *name)
{
    json_object *extras = sc_gltf_member(json, "extras");
    if (!json_object_is_type(extras, json_type_object))
        return NULL;
    g_auto(GVariantBuilder) map = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    bool has_any = false;
    bool has_plain = false;
    json_object_iter member;
    json_object_object_foreachC(extras, member)
    {
        const bool nested = json_object_is_type(member.val, json_type_object);
        if (g_str_equal(member.key, SC_GLTF_EXTRAS_KEY) ||
            (nested && json_object_object_length(member.val) == 0))
            continue;
        const bool text = json_object_is_type(member.val, json_type_string);
        g_autofree char *key = g_utf8_make_valid(member.key, -1);
        g_autofree char *value =
            g_utf8_make_valid(text ? sc_gltf_string(member.val) : sc_json_text(member.val), -1);
        g_variant_builder_add(&map, "{ss}", key, value);
        has_any = true;
        has_plain |= !nested;
    }
    const bool is_marker =
        sc_gltf_member(json, "mesh") == NULL && sc_gltf_member(json, "children") == NULL;
    if (has_plain || (has_any && is_marker))
        return g_variant_ref_sink(g_variant_builder_end(&map));
    if (has_any && sc_gltf_member(extras, "fast64") == NULL)
        sc_notes_name(reader->file->source->notes, SC_NOTE_NESTED_EXTRAS, name);
    return NULL;
}

static bool add_node(Reader *reader, json_object *json, ScSourceNode *parent, GError **error)
{
    ScGltfFile *file = reader->file;
    /* A node that comes twice has two parents, or is its own ancestor. */
    if (json == NULL || g_hash_table_contains(reader->nodes, json))
        return sc_gltf_damaged("nodes", error);
    const mat4s local = matrix_of(json);
    for (int column = 0; column < 4; column++) {
        if (!glms_vec4_isvalid(local.col[column]))
            return sc_fail(error, SC_ERROR_INVALID,
                           _("it holds NaN or Infinity, which glTF does not allow"));
    }
    const char *name = sc_gltf_text(json, "name");
    if (name[0] == '\0')
        name = sc_gltf_text(sc_gltf_file_get(file, json, "mesh", "meshes"), "name");
    ScSourceNode *node = sc_source_add_node(file->source, parent, name, local);
    json_object *visible =
        sc_gltf_member(sc_gltf_extension(json, "KHR_node_visibility"), "visible");
    node->hidden = (parent != NULL && parent->hidden) ||
                   (visible != NULL && !json_object_get_boolean(visible));
    node->properties = read_properties(reader, json, node->name);
    node->is_fixture = sc_gltf_member(json, "camera") != NULL;
    sc_notes_count(file->source->notes, SC_NOTE_CAMERAS,
                   node->is_fixture && !file->source->options.as_character);
    g_hash_table_insert(reader->nodes, json, node);
    g_array_append_vals(reader->links, &(Link){json, node}, 1);
    return true;
}

static json_object *node_at(const Reader *reader, json_object *list, size_t place)
{
    const double index = sc_gltf_number(sc_gltf_entry(list, place), -1);
    return index >= 0 && index <= UINT32_MAX
               ? sc_gltf_entry(sc_gltf_member(reader->file->json, "nodes"), (size_t)index)
               : NULL;
}

/* Without a scene, every node that has no parent. */
static json_object *list_roots(const Reader *reader)
{
    json_object *scenes = sc_gltf_member(reader->file->json, "scenes");
    json_object *scene = sc_gltf_entry(scenes, sc_gltf_size(reader->file->json, "scene", 0));
    sc_notes_count(reader->file->source->notes, SC_NOTE_OTHER_SCENES,
                   MAX(sc_gltf_length(scenes), 1) - 1);
    if (scene != NULL)
        return json_object_get(sc_gltf_member(scene, "nodes"));
    json_object *nodes = sc_gltf_member(reader->file->json, "nodes");
    g_autoptr(GHashTable) children = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < sc_gltf_length(nodes); i++) {
        json_object *list = sc_gltf_member(sc_gltf_entry(nodes, i), "children");
        for (size_t each = 0; each < sc_gltf_length(list); each++)
            g_hash_table_add(children, node_at(reader, list, each));
    }
    json_object *roots = json_object_new_array();
    for (size_t i = 0; i < sc_gltf_length(nodes); i++) {
        if (!g_hash_table_contains(children, sc_gltf_entry(nodes, i)))
            json_object_array_add(roots, json_object_new_int64((int64_t)i));
    }
    return roots;
}

static void push_nodes(const Reader *reader, json_object *list, ScSourceNode *parent, GArray *stack)
{
    for (size_t i = sc_gltf_length(list); i-- > 0;)
        g_array_append_vals(stack, &(Link){node_at(reader, list, i), parent}, 1);
}

static bool add_nodes(Reader *reader, GError **error)
{
    ScSource *source = reader->file->source;
    g_autoptr(json_object) roots = list_roots(reader);
    /* A character's bones have one root. */
    ScSourceNode *top = NULL;
    if (sc_gltf_length(roots) > 1) {
        top = sc_source_add_node(source, NULL, "", glms_mat4_identity());
        top->is_wrapper = true;
    }
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Link)); /* each with its parent */
    for (push_nodes(reader, roots, top, stack); stack->len > 0;) {
        const Link next = g_array_index(stack, Link, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        if (!add_node(reader, next.json, next.node, error))
            return false;
        push_nodes(reader, sc_gltf_member(next.json, "children"),
                   source->nodes->pdata[source->nodes->len - 1], stack);
    }
    return true;
}

static GArray *read_joints(const Reader *reader, json_object *skin, const ScSourceNode *owner,
                           GError **error)
{
    g_auto(ScAccessor) inverse_binds = {0};
    if (!sc_accessor_read(reader->file, skin, "inverseBindMatrices", &inverse_binds, error))
        return NULL;
    GArray *joints = g_array_new(FALSE, FALSE, sizeof(ScSkinJoint));
    json_object *list = sc_gltf_member(skin, "joints");
    for (size_t i = 0; i < sc_gltf_length(list); i++) {
        ScSourceNode *node = g_hash_table_lookup(reader->nodes, node_at(reader, list, i));
        ScSkinJoint joint = {owner->matrix, owner->index};
        if (node != NULL) {
            mat4s inverse_bind = glms_mat4_identity();
            sc_accessor_get(&inverse_binds, i, (float *)inverse_bind.raw, 16);
            inverse_bind = sc_source_matrix(reader->file->source, inverse_bind);
            joint = (ScSkinJoint){glms_mat4_mul(node->matrix, inverse_bind), node->index};
            node->is_joint = node->is_moved = true;
        }
        g_array_append_val(joints, joint);
    }
    return joints;
}

/* Each instance becomes a child, which takes over the mesh. */
static bool add_instances(const Reader *reader, const Link *link, GError **error)
{
    json_object *attributes =
        sc_gltf_member(sc_gltf_extension(link->json, "EXT_mesh_gpu_instancing"), "attributes");
    g_auto(ScAccessor) translations = {0};
    g_auto(ScAccessor) rotations = {0};
    g_auto(ScAccessor) scales = {0};
    if (!sc_accessor_read(reader->file, attributes, "TRANSLATION", &translations, error) ||
        !sc_accessor_read(reader->file, attributes, "ROTATION", &rotations, error) ||
        !sc_accessor_read(reader->file, attributes, "SCALE", &scales, error))
        return false;
    ScSource *source = reader->file->source;
    const size_t count = MAX(translations.count, MAX(rotations.count, scales.count));
    if (count > 0 && source->nodes->len + count > SC_MAX_RECORDS)
        return sc_fail(error, SC_ERROR_UNSUPPORTED, _("it has over %d instances"), SC_MAX_RECORDS);
    for (size_t i = 0; i < count; i++) {
        Pose pose = rest;
        sc_accessor_get(&translations, i, pose.translation.raw, 3);
        sc_accessor_get(&rotations, i, pose.rotation.raw, 4);
        sc_accessor_get(&scales, i, pose.scale.raw, 3);
        ScSourceNode *instance =
            sc_source_add_node(source, link->node, link->node->name, matrix_of_pose(&pose));
        instance->mesh = link->node->mesh;
        instance->hidden = link->node->hidden;
    }
    if (count > 0)
        link->node->mesh = NULL;
    return true;
}

static bool add_mesh(const Reader *reader, const Link *link, GError **error)
{
    ScSourceNode *node = link->node;
    json_object *json = sc_gltf_file_get(reader->file, link->json, "mesh", "meshes");
    json_object *skin = sc_gltf_file_get(reader->file, link->json, "skin", "skins");
    if (json == NULL)
        return sc_gltf_member(link->json, "mesh") == NULL || sc_gltf_damaged("nodes", error);
    g_autoptr(GArray) joints = skin != NULL ? read_joints(reader, skin, node, error) : NULL;
    if (skin != NULL && joints == NULL)
        return false;
    /* An invisible tile was exported with a clear material, which would hide it in the editor. */
    const ScTile *tile = sc_tile_cast(node->record);
    const ScGltfMeshOptions options = {
        joints, {node->matrix, node->index}, tile != NULL && !tile->visible};
    const bool shared = skin == NULL && !options.plain;
    node->mesh = shared ? g_hash_table_lookup(reader->meshes, json) : NULL;
    if (node->mesh == NULL &&
        (node->mesh = sc_gltf_mesh_read(reader->file, json, &options, error)) == NULL)
        return false;
    if (shared)
        g_hash_table_insert(reader->meshes, json, node->mesh);
    return add_instances(reader, link, error);
}

static void add_light(const Reader *reader, const Link *link)
{
    json_object *lights =
        sc_gltf_member(sc_gltf_extension(reader->file->json, LIGHTS_EXTENSION), "lights");
    json_object *json =
        sc_gltf_follow(sc_gltf_extension(link->json, LIGHTS_EXTENSION), "light", lights);
    if (json == NULL)
        return;
    const char *type = sc_gltf_text(json, "type");
    vec3s color = glms_vec3_one();
    sc_gltf_floats(json, "color", color.raw, 3);
    const ScSourceLight light = {
        .type = g_str_equal(type, "point")         ? SC_SOURCE_LIGHT_POINT
                : g_str_equal(type, "directional") ? SC_SOURCE_LIGHT_DIRECTIONAL
                                                   : SC_SOURCE_LIGHT_SPOT,
        .color = glms_vec3_scale(color, sc_gltf_float(json, "intensity", 1)),
        .is_linear = true,
        .is_photometric = true,
        .range = sc_gltf_float(json, "range", 0),
        .direction = sc_vec3(0, 0, -1),
        .cone = {sc_gltf_float(sc_gltf_member(json, "spot"), "innerConeAngle", 0),
                 sc_gltf_float(sc_gltf_member(json, "spot"), "outerConeAngle", GLM_PI_4f)},
    };
    sc_lights_add(reader->file->source, link->node, &light);
}

static bool import_gltf(ScSource *source, GBytes *bytes, GError **error)
{
    g_autoptr(ScGltfFile) file = sc_gltf_file_open(source, bytes, error);
    if (file == NULL)
        return false;
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    g_autoptr(GHashTable) nodes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) meshes = g_hash_table_new(NULL, NULL);
    Reader reader = {file, links, nodes, meshes};
    /* By the specification, a mesh without normals is flat. */
    source->crease_angle = 0;
    json_object *own_level = sc_own_export_level(file);
    if (own_level != NULL && !sc_own_export_read_level(file, own_level, error))
        return false;
    if (!add_nodes(&reader, error))
        return false;
    for (guint i = 0; i < links->len; i++) {
        const Link *link = &g_array_index(links, Link, i);
        if (!sc_own_export_read_node(file, link->json, link->node, error) ||
            !add_mesh(&reader, link, error))
            return false;
        /* An export's lights have come with its level, in full. */
        if (own_level == NULL || sc_gltf_own_extras(link->json) == NULL)
            add_light(&reader, link);
    }
    if (source->options.as_character)
        return sc_gltf_clips_read(file, nodes, error);
    sc_notes_count(source->notes, SC_NOTE_ANIMATIONS,
                   sc_gltf_length(sc_gltf_member(file->json, "animations")));
    return true;
}

const ScImporter sc_gltf_importer = {".gltf", import_gltf};
const ScImporter sc_glb_importer = {".glb", import_gltf};
