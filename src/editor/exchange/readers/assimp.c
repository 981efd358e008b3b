/* FBX and DAE, which Assimp reads. It gets the file from memory, and can open no other. */
#include "editor/exchange/readers/assimp-materials.h"
#include "editor/exchange/readers/assimp-metadata.h"
#include "editor/exchange/scene/lights.h"
#include "editor/exchange/scene/primitive.h"
#include "model/file/json.h"

#include <assimp/cimport.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <glib/gi18n.h>
#include <string.h>

/* Of a spot's cone, at full strength. */
#define COLLADA_INNER_SHARE 0.8F
#define METRES_PER_CENTIMETRE 0.01
#define ASSIMP_CREATOR "Open Asset Import Library"
/* In the names of the nodes that Assimp makes of an FBX node's pivots. */
#define PIVOT_MARK "_$AssimpFbx$_"
/* What Assimp means by a rate of zero. */
#define DEFAULT_TICKS_PER_SECOND 25

typedef struct {
    ScAssimpScene file;
    GPtrArray *given_nodes;       /* the aiNode of each of the source's */
    GHashTable *nodes_by_name;    /* the first ScSourceNode with Assimp's name */
    GHashTable *meshes;           /* by the numbers of a node's meshes */
    ScSourceMaterial **materials; /* by Assimp's index, once they are made */
} Reader;

static vec3s vector_of(struct aiVector3D vector)
{
    return sc_vec3(vector.x, vector.y, vector.z);
}

static mat4s matrix_of(const struct aiMatrix4x4 *m)
{
    return (mat4s){{{m->a1, m->b1, m->c1, 0},
                    {m->a2, m->b2, m->c2, 0},
                    {m->a3, m->b3, m->c3, 0},
                    {m->a4, m->b4, m->c4, 1}}};
}

static double fbx_metres_per_unit(const struct aiMetadata *metadata)
{
    const double centimetres = sc_assimp_number(metadata, "UnitScaleFactor", 1);
    /* Assimp's own exporter declares centimetres whatever the numbers mean. */
    if (centimetres == 1 &&
        g_str_has_prefix(sc_assimp_text(metadata, AI_METADATA_SOURCE_GENERATOR), ASSIMP_CREATOR))
        return 1;
    return (centimetres > 0 ? centimetres : 1) * METRES_PER_CENTIMETRE;
}

/* To metres with Y up. It takes the place of the root's own matrix, into which some versions of
 * Assimp put a part of this and others nothing. */
static mat4s fbx_root_matrix(const struct aiMetadata *metadata)
{
    static const char *const axis_keys[] = {"CoordAxis", "UpAxis", "FrontAxis"};
    static const char *const sign_keys[] = {"CoordAxisSign", "UpAxisSign", "FrontAxisSign"};
    mat3s axes = glms_mat3_zero();
    for (int row = 0; row < 3; row++) {
        const double axis = sc_assimp_number(metadata, axis_keys[row], row);
        if (axis >= 0 && axis <= 2)
            axes.raw[(int)axis][row] = sc_assimp_number(metadata, sign_keys[row], 1) < 0 ? -1 : 1;
    }
    if (glms_mat3_det(axes) == 0)
        axes = glms_mat3_identity();
    mat4s matrix = glms_mat4_identity();
    const float unit = (float)fbx_metres_per_unit(metadata);
    for (int column = 0; column < 3; column++)
        matrix.col[column] = glms_vec4(glms_vec3_scale(axes.col[column], unit), 0);
    return matrix;
}

static void add_node(Reader *reader, const struct aiNode *given, ScSourceNode *parent, mat4s local)
{
    const char *name = given->mName.data;
    ScSourceNode *node = sc_source_add_node(reader->file.source, parent, parent ? name : "", local);
    g_ptr_array_add(reader->given_nodes, (gpointer)given);
    if (!g_hash_table_contains(reader->nodes_by_name, name))
        g_hash_table_insert(reader->nodes_by_name, (gpointer)name, node);
    node->is_fixture = node->is_wrapper = parent == NULL || strstr(name, PIVOT_MARK) != NULL;
    /* In Blender, hiding an object leaves its children in sight. */
    node->hidden = sc_assimp_number(given->mMetaData, "Visibility", 1) <= 0 ||
                   sc_assimp_number(given->mMetaData, "Show", 1) <= 0 ||
                   (parent != NULL && parent->hidden && !reader->file.from_blender);
    if (reader->file.is_fbx && !node->is_fixture)
        node->properties = sc_assimp_user_properties(given->mMetaData);
    for (guint i = 0; i < given->mNumChildren; i++)
        add_node(reader, given->mChildren[i], node,
                 matrix_of(&given->mChildren[i]->mTransformation));
}

static ScSourceMaterial *material_of(Reader *reader, const struct aiMesh *mesh)
{
    const guint index = mesh->mMaterialIndex;
    if (index >= reader->file.scene->mNumMaterials)
        return sc_materials_plain(reader->file.source->materials);
    if (reader->materials[index] == NULL)
        reader->materials[index] =
            sc_assimp_material(&reader->file, reader->file.scene->mMaterials[index]);
    return reader->materials[index];
}

static void add_vertices(ScSource *source, const struct aiMesh *mesh, ScPrimitive *primitive)
{
    const guint set = primitive->material->uv.set;
    const bool present = set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[set] != NULL;
    const struct aiVector3D *uvs = mesh->mTextureCoords[present ? set : 0];
    guint layers = 0;
    while (layers < AI_MAX_NUMBER_OF_COLOR_SETS && mesh->mColors[layers] != NULL)
        layers++;
    const struct aiColor4D *colors = mesh->mColors[sc_source_color_layer(source, layers)];
    /* Colours of three channels may get an alpha of 0. */
    bool has_alpha = false;
    for (guint i = 0; colors != NULL && i < mesh->mNumVertices; i++)
        has_alpha |= colors[i].a > 0;
    for (guint i = 0; i < mesh->mNumVertices; i++) {
        ScSourceVertex vertex = SC_PLAIN_VERTEX;
        vertex.position = vector_of(mesh->mVertices[i]);
        if (mesh->mNormals != NULL)
            vertex.normal = vector_of(mesh->mNormals[i]);
        vertex.has_uv = uvs != NULL;
        if (uvs != NULL)
            vertex.uv = (vec2s){{uvs[i].x, 1 - uvs[i].y}};
        if (colors != NULL)
            vertex.color = sc_vec3(colors[i].r, colors[i].g, colors[i].b);
        if (has_alpha)
            vertex.alpha = colors[i].a;
        sc_primitive_add_vertex(primitive, source, &vertex);
    }
}

static void skin(const Reader *reader, const ScSourceNode *node, const struct aiMesh *mesh,
                 ScPrimitive *primitive)
{
    g_autoptr(GArray) joints = g_array_new(FALSE, FALSE, sizeof(ScSkinJoint));
    g_autoptr(GArray) influences = g_array_new(FALSE, FALSE, sizeof(ScInfluence));
    for (guint i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        ScSourceNode *owner = g_hash_table_lookup(reader->nodes_by_name, bone->mName.data);
        if (owner == NULL)
            continue;
        owner->is_joint = owner->is_moved = true;
        for (guint each = 0; each < bone->mNumWeights; each++) {
            const ScInfluence influence = {bone->mWeights[each].mVertexId, joints->len,
                                           bone->mWeights[each].mWeight};
            g_array_append_val(influences, influence);
        }
        const mat4s offset = sc_source_matrix(reader->file.source, matrix_of(&bone->mOffsetMatrix));
        const ScSkinJoint joint = {glms_mat4_mul(owner->matrix, offset), owner->index};
        g_array_append_val(joints, joint);
    }
    sc_primitive_skin(primitive, joints, influences, &(ScSkinJoint){node->matrix, node->index});
}

static ScSourceMesh *read_mesh(Reader *reader, const ScSourceNode *node, const struct aiNode *given)
{
    ScSource *source = reader->file.source;
    const struct aiScene *scene = reader->file.scene;
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    g_autoptr(GString) key = g_string_new(NULL);
    bool skinned = false;
    for (guint i = 0; i < given->mNumMeshes; i++) {
        const guint number = given->mMeshes[i];
        struct aiMesh *part = number < scene->mNumMeshes ? scene->mMeshes[number] : NULL;
        if (part == NULL || part->mVertices == NULL || part->mFaces == NULL)
            continue;
        g_ptr_array_add(parts, part);
        g_string_append_printf(key, "%u ", number);
        skinned |= part->mNumBones > 0;
    }
    ScSourceMesh *mesh = skinned ? NULL : g_hash_table_lookup(reader->meshes, key->str);
    if (mesh != NULL)
        return mesh;
    mesh = sc_source_add_mesh(source);
    mesh->skinned = skinned;
    g_hash_table_insert(reader->meshes, g_strdup(key->str), mesh);
    for (guint i = 0; i < parts->len; i++) {
        const struct aiMesh *part = parts->pdata[i];
        ScPrimitive *primitive = sc_source_mesh_add_primitive(mesh, material_of(reader, part));
        add_vertices(source, part, primitive);
        for (guint each = 0; each < part->mNumFaces; each++)
            sc_primitive_add_polygon(primitive, source, part->mFaces[each].mIndices,
                                     part->mFaces[each].mNumIndices);
        if (skinned)
            skin(reader, node, part, primitive);
        sc_notes_count(source->notes, SC_NOTE_MORPH_TARGETS, part->mNumAnimMeshes);
    }
    return mesh;
}

static void add_light(const Reader *reader, const struct aiLight *light)
{
    static const ScSourceLightType types[] = {
        [aiLightSource_UNDEFINED] = SC_SOURCE_LIGHT_OTHER,
        [aiLightSource_DIRECTIONAL] = SC_SOURCE_LIGHT_DIRECTIONAL,
        [aiLightSource_POINT] = SC_SOURCE_LIGHT_POINT,
        [aiLightSource_SPOT] = SC_SOURCE_LIGHT_SPOT,
        [aiLightSource_AMBIENT] = SC_SOURCE_LIGHT_OTHER,
        [aiLightSource_AREA] = SC_SOURCE_LIGHT_AREA,
    };
    ScSourceNode *node = g_hash_table_lookup(reader->nodes_by_name, light->mName.data);
    if (node == NULL || light->mType >= G_N_ELEMENTS(types)) {
        sc_notes_name(reader->file.source->notes, SC_NOTE_UNUSABLE_LIGHT, light->mName.data);
        return;
    }
    const ScSourceLight given = {
        .type = types[light->mType],
        .color = sc_vec3(light->mColorDiffuse.r, light->mColorDiffuse.g, light->mColorDiffuse.b),
        .is_linear = reader->file.from_blender,
        .position = vector_of(light->mPosition),
        .direction = vector_of(light->mDirection),
        /* Both are whole widths. COLLADA has only the first, as the cone's limit; Assimp invents a
         * far wider second. */
        .cone = {light->mAngleInnerCone / 2 * (reader->file.is_fbx ? 1 : COLLADA_INNER_SHARE),
                 (reader->file.is_fbx ? light->mAngleOuterCone : light->mAngleInnerCone) / 2},
    };
    sc_lights_add(reader->file.source, node, &given);
}

static void add_vector_keys(GArray *track, const struct aiVectorKey *keys, guint count, double tick)
{
    for (guint i = 0; i < count; i++) {
        const struct aiVector3D value = keys[i].mValue;
        const ScKeyframe key = {(float)(keys[i].mTime * tick), {value.x, value.y, value.z}};
        g_array_append_val(track, key);
    }
}

static void add_clip(const Reader *reader, const struct aiAnimation *given)
{
    const double tick =
        1000 / (given->mTicksPerSecond > 0 ? given->mTicksPerSecond : DEFAULT_TICKS_PER_SECOND);
    ScSourceClip *clip = sc_source_add_clip(reader->file.source, given->mName.data);
    clip->length = given->mDuration * tick;
    for (guint i = 0; i < given->mNumChannels; i++) {
        const struct aiNodeAnim *keys = given->mChannels[i];
        ScSourceNode *node = g_hash_table_lookup(reader->nodes_by_name, keys->mNodeName.data);
        if (node == NULL)
            continue;
        add_vector_keys(sc_source_clip_add_track(clip, node, SC_CHANNEL_POSITION),
                        keys->mPositionKeys, keys->mNumPositionKeys, tick);
        add_vector_keys(sc_source_clip_add_track(clip, node, SC_CHANNEL_SCALE), keys->mScalingKeys,
                        keys->mNumScalingKeys, tick);
        GArray *turns = sc_source_clip_add_track(clip, node, SC_CHANNEL_ROTATION);
        for (guint each = 0; each < keys->mNumRotationKeys; each++) {
            const struct aiQuaternion turn = keys->mRotationKeys[each].mValue;
            const ScKeyframe key = {(float)(keys->mRotationKeys[each].mTime * tick),
                                    {turn.x, turn.y, turn.z, turn.w}};
            g_array_append_val(turns, key);
        }
    }
}

static void convert(ScSource *source, const struct aiScene *scene, bool is_fbx)
{
    g_autoptr(GHashTable) images =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
    g_autoptr(GPtrArray) given_nodes = g_ptr_array_new();
    g_autoptr(GHashTable) nodes_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) meshes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree ScSourceMaterial **materials = g_new0(ScSourceMaterial *, scene->mNumMaterials);
    const char *generator = sc_assimp_text(scene->mMetaData, AI_METADATA_SOURCE_GENERATOR);
    Reader reader = {{source, scene, is_fbx, g_str_has_prefix(generator, "Blender"), images},
                     given_nodes,
                     nodes_by_name,
                     meshes,
                     materials};
    add_node(&reader, scene->mRootNode, NULL,
             is_fbx ? fbx_root_matrix(scene->mMetaData)
                    : matrix_of(&scene->mRootNode->mTransformation));
    for (guint i = 0; i < given_nodes->len; i++) {
        const struct aiNode *given = given_nodes->pdata[i];
        ScSourceNode *node = source->nodes->pdata[i];
        node->mesh = given->mNumMeshes > 0 ? read_mesh(&reader, node, given) : NULL;
    }
    for (guint i = 0; i < scene->mNumLights; i++)
        add_light(&reader, scene->mLights[i]);
    for (guint i = 0; i < scene->mNumCameras; i++) {
        ScSourceNode *node = g_hash_table_lookup(nodes_by_name, scene->mCameras[i]->mName.data);
        if (node != NULL)
            node->is_fixture = true;
    }
    for (guint i = 0; source->options.as_character && i < scene->mNumAnimations; i++)
        add_clip(&reader, scene->mAnimations[i]);
    if (!source->options.as_character) {
        sc_notes_count(source->notes, SC_NOTE_ANIMATIONS, scene->mNumAnimations);
        sc_notes_count(source->notes, SC_NOTE_CAMERAS, scene->mNumCameras);
    }
}

static bool read_with_assimp(ScSource *source, GBytes *file, bool is_fbx, GError **error)
{
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    const struct aiScene *scene = aiImportFileFromMemoryWithProperties(
        g_bytes_get_data(file, NULL), g_bytes_get_size(file), 0, is_fbx ? "fbx" : "dae", settings);
    aiReleasePropertyStore(settings);
    if (scene == NULL) {
        g_autofree char *cause = g_utf8_make_valid(aiGetErrorString(), -1);
        return sc_fail(error, SC_ERROR_INVALID,
                       _("the file is damaged, or not what its name says (%s)"), g_strstrip(cause));
    }
    if (scene->mRootNode != NULL)
        convert(source, scene, is_fbx);
    aiReleaseImport(scene);
    return true;
}

/* Assimp drops a property whose type it does not know, and a node's visibility has a type of its
 * own. This calls it a number, and keeps every length, on which a binary file's offsets depend. */
static GBytes *with_plain_visibility(GBytes *file)
{
    /* The name, the type and an empty label. */
    static const char binary[] = "VisibilityS\x0a\0\0\0VisibilityS\0\0\0\0";
    static const char binary_number[] = "VisibilityS\x06\0\0\0NumberS\x04\0\0\0    ";
    static const char text[] = "\"Visibility\", \"Visibility\"";
    static const char text_number[] = "\"Visibility\",     \"Number\"";
    G_STATIC_ASSERT(sizeof binary == sizeof binary_number && sizeof text == sizeof text_number);
    const struct {
        const char *from, *to;
        size_t size;
    } swaps[] = {{binary, binary_number, sizeof binary - 1}, {text, text_number, sizeof text - 1}};
    const size_t size = g_bytes_get_size(file);
    char *data = g_memdup2(g_bytes_get_data(file, NULL), size);
    for (size_t i = 0; size > 0 && i < G_N_ELEMENTS(swaps); i++) {
        for (char *at = data; (at = memmem(at, data + size - at, swaps[i].from, swaps[i].size));)
            memcpy(at, swaps[i].to, swaps[i].size);
    }
    return g_bytes_new_take(data, size);
}

static bool import_fbx(ScSource *source, GBytes *file, GError **error)
{
    g_autoptr(GBytes) plain = sc_bytes_as_utf8(file, error);
    g_autoptr(GBytes) repaired = plain != NULL ? with_plain_visibility(plain) : NULL;
    return repaired != NULL && read_with_assimp(source, repaired, true, error);
}

static bool import_dae(ScSource *source, GBytes *file, GError **error)
{
    g_autoptr(GBytes) text = sc_bytes_as_utf8(file, error);
    return text != NULL && read_with_assimp(source, text, false, error);
}

const ScImporter sc_fbx_importer = {".fbx", import_fbx};
const ScImporter sc_dae_importer = {".dae", import_dae};
