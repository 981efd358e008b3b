#include "editor/exchange/scene/source.h"

#include "editor/exchange/scene/gltf-input.h"
#include "editor/exchange/scene/parse.h"
#include "model/file/disk.h"

#include <assimp/cimport.h>
#include <assimp/commonMetaData.h>

#define METRES_PER_CENTIMETRE 0.01
#define UNNAMED_OBJ_GROUP "defaultobject"
#define ASSIMP_FBX_CREATOR "Open Asset Import Library"

static ScSceneFormat format_of(const char *path)
{
    if (sc_path_has_suffix(path, ".obj"))
        return SC_FORMAT_OBJ;
    if (sc_path_has_suffix(path, ".fbx"))
        return SC_FORMAT_FBX;
    if (sc_path_has_suffix(path, ".ply"))
        return SC_FORMAT_PLY;
    return sc_path_has_suffix(path, ".dae") ? SC_FORMAT_DAE : SC_FORMAT_GLTF;
}

/* Kits are often named like "wall.gltf.glb". */
static char *stem_of(const char *path)
{
    g_autofree char *stem = sc_path_stem(path);
    return sc_import_accepts(stem) ? sc_path_stem(stem) : g_steal_pointer(&stem);
}

mat4s sc_source_matrix(const ScSource *source, const struct aiMatrix4x4 *matrix)
{
    const float cell = source->options.cell_size;
    return (mat4s){{
        {matrix->a1, matrix->b1, matrix->c1, 0},
        {matrix->a2, matrix->b2, matrix->c2, 0},
        {matrix->a3, matrix->b3, matrix->c3, 0},
        {matrix->a4 / cell, matrix->b4 / cell, matrix->c4 / cell, 1},
    }};
}

vec3s sc_source_color(const ScSource *source, vec3s color)
{
    for (int channel = 0; source->format == SC_FORMAT_GLTF && channel < 3; channel++) {
        /* The formula leaves white a hair under 1, which would round to byte 127. */
        if (color.raw[channel] != 1)
            color.raw[channel] = sc_linear_to_srgb(color.raw[channel]);
    }
    return color;
}

bool sc_source_mesh_has_alpha(const struct aiMesh *mesh)
{
    bool shows = false;
    bool fades = false;
    for (guint i = 0; mesh->mColors[0] != NULL && i < mesh->mNumVertices; i++) {
        shows = shows || mesh->mColors[0][i].a > 0;
        fades = fades || mesh->mColors[0][i].a < 1;
    }
    return shows && fades;
}

static const struct aiMetadataEntry *find_metadata(const struct aiScene *scene, const char *key)
{
    const struct aiMetadata *metadata = scene->mMetaData;
    for (guint i = 0; metadata != NULL && i < metadata->mNumProperties; i++) {
        if (g_str_equal(metadata->mKeys[i].data, key) && metadata->mValues[i].mData != NULL)
            return &metadata->mValues[i];
    }
    return NULL;
}

static double metadata_number(const struct aiScene *scene, const char *key, double fallback)
{
    const struct aiMetadataEntry *entry = find_metadata(scene, key);
    switch (entry != NULL ? entry->mType : AI_META_MAX) {
    case AI_INT32:
        return *(const int32_t *)entry->mData;
    case AI_FLOAT:
        return *(const float *)entry->mData;
    case AI_DOUBLE:
        return *(const double *)entry->mData;
    default:
        return fallback;
    }
}

static double fbx_metres_per_unit(const struct aiScene *scene)
{
    const double centimetres = metadata_number(scene, "UnitScaleFactor", 1);
    const struct aiMetadataEntry *creator = find_metadata(scene, AI_METADATA_SOURCE_GENERATOR);
    /* Assimp's own exporter declares centimetres whatever the numbers mean. */
    if (centimetres == 1 && creator != NULL && creator->mType == AI_AISTRING &&
        g_str_has_prefix(((const struct aiString *)creator->mData)->data, ASSIMP_FBX_CREATOR))
        return 1;
    return (centimetres > 0 ? centimetres : 1) * METRES_PER_CENTIMETRE;
}

/* To metres with Y up. It takes the place of the root's own matrix, into which some versions of
 * Assimp put a part of this and others nothing. */
static mat4s fbx_root_matrix(const struct aiScene *scene)
{
    static const char *const axis_keys[] = {"CoordAxis", "UpAxis", "FrontAxis"};
    static const char *const sign_keys[] = {"CoordAxisSign", "UpAxisSign", "FrontAxisSign"};
    mat3s axes = glms_mat3_zero();
    for (int row = 0; row < 3; row++) {
        const double axis = metadata_number(scene, axis_keys[row], row);
        if (axis >= 0 && axis <= 2)
            axes.raw[(int)axis][row] = metadata_number(scene, sign_keys[row], 1) < 0 ? -1 : 1;
    }
    if (glms_mat3_det(axes) == 0)
        axes = glms_mat3_identity();
    mat4s matrix = glms_mat4_identity();
    const float unit = (float)fbx_metres_per_unit(scene);
    for (int column = 0; column < 3; column++)
        matrix.col[column] = glms_vec4(glms_vec3_scale(axes.col[column], unit), 0);
    return matrix;
}

static void add_node(ScSource *source, const struct aiNode *node, mat4s matrix)
{
    ScSourceNode added = {matrix, node};
    const char *name = node->mName.data;
    if (source->gltf != NULL)
        added.json = sc_gltf_input_node(source->gltf, name, &name);
    else if (node->mParent == NULL || g_str_equal(name, UNNAMED_OBJ_GROUP))
        name = "";
    added.name = name[0] != '\0' ? sc_reference_to_utf8(name) : g_strdup(source->stem);
    g_array_append_val(source->nodes, added);
    for (guint i = 0; i < node->mNumChildren; i++) {
        const struct aiNode *child = node->mChildren[i];
        add_node(source, child,
                 glms_mat4_mul(matrix, sc_source_matrix(source, &child->mTransformation)));
    }
}

static void list_nodes(ScSource *source)
{
    const struct aiNode *root = source->scene->mRootNode;
    if (root == NULL)
        return;
    add_node(source, root,
             source->format == SC_FORMAT_FBX ? fbx_root_matrix(source->scene)
                                             : sc_source_matrix(source, &root->mTransformation));
    for (guint i = source->nodes->len; i-- > 0;) {
        ScSourceNode *node = &g_array_index(source->nodes, ScSourceNode, i);
        g_hash_table_insert(source->nodes_by_name, (gpointer)node->node->mName.data, node);
    }
}

static void clear_node(gpointer data)
{
    g_free(((ScSourceNode *)data)->name);
}

ScSource *sc_source_open(const char *path, const ScImportOptions *options, ScSceneStatus *status,
                         GError **error)
{
    g_autoptr(ScSource) source = g_new(ScSource, 1);
    *source = (ScSource){
        .path = g_canonicalize_filename(path, NULL),
        .stem = stem_of(path),
        .format = format_of(path),
        .options = *options,
        .status = status,
        .finder = sc_finder_new(path, options->textures),
        .notes = sc_notes_new(),
        .mtl_entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .nodes = g_array_new(FALSE, FALSE, sizeof(ScSourceNode)),
        .nodes_by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .level = sc_level_new(),
    };
    g_array_set_clear_func(source->nodes, clear_node);
    if (!sc_source_parse(source, error))
        return NULL;
    list_nodes(source);
    return g_steal_pointer(&source);
}

void sc_source_free(ScSource *source)
{
    sc_level_free(source->level);
    g_hash_table_unref(source->nodes_by_name);
    g_array_unref(source->nodes);
    g_hash_table_unref(source->mtl_entries);
    json_object_put(source->gltf);
    aiReleaseImport(source->scene);
    sc_notes_free(source->notes);
    sc_finder_free(source->finder);
    g_free(source->stem);
    g_free(source->path);
    g_free(source);
}
