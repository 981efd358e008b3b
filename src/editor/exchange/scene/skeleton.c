#include "editor/exchange/scene/skeleton.h"

#include "editor/exchange/import-protocol.h"
#include "editor/exchange/scene/geometry.h"
#include "model/effects/figure.h"

#include <assimp/cimport.h>
#include <glib/gi18n.h>

/* What Assimp means by a rate of zero. */
#define USUAL_TICKS_PER_SECOND 25

typedef struct {
    ScSource *source;
    ScMaterials *materials;
    GHashTable *bones; /* an aiNode to one more than its bone's index */
    GHashTable *moved; /* the names of nodes that a clip or a skin refers to */
} Skeleton;

static GVariant *bytes_variant(gconstpointer data, size_t size)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, data, size, 1);
}

/* That of the node, or else of its nearest ancestor that has one. */
static int bone_of(const Skeleton *skeleton, const struct aiNode *node)
{
    while (node != NULL && !g_hash_table_contains(skeleton->bones, node))
        node = node->mParent;
    return GPOINTER_TO_INT(g_hash_table_lookup(skeleton->bones, node)) - 1;
}

static int bone_named(const Skeleton *skeleton, const struct aiString *name)
{
    const ScSourceNode *node = g_hash_table_lookup(skeleton->source->nodes_by_name, name->data);
    return node != NULL ? bone_of(skeleton, node->node) : SC_NO_BONE;
}

static void note_moved_nodes(Skeleton *skeleton)
{
    const struct aiScene *scene = skeleton->source->scene;
    for (guint i = 0; i < scene->mNumAnimations; i++) {
        for (guint each = 0; each < scene->mAnimations[i]->mNumChannels; each++)
            g_hash_table_add(skeleton->moved,
                             scene->mAnimations[i]->mChannels[each]->mNodeName.data);
    }
    for (guint i = 0; i < scene->mNumMeshes; i++) {
        for (guint each = 0; each < scene->mMeshes[i]->mNumBones; each++)
            g_hash_table_add(skeleton->moved, scene->mMeshes[i]->mBones[each]->mName.data);
    }
}

static ScJoint joint_of(const mat4s *matrix)
{
    const struct aiMatrix4x4 rows = {
        matrix->m00, matrix->m10, matrix->m20, matrix->m30, matrix->m01, matrix->m11,
        matrix->m21, matrix->m31, matrix->m02, matrix->m12, matrix->m22, matrix->m32,
        0,           0,           0,           1,
    };
    struct aiVector3D scale;
    struct aiQuaternion turn;
    struct aiVector3D position;
    aiDecomposeMatrix(&rows, &scale, &turn, &position);
    return (ScJoint){glms_quat_normalize(glms_quat_init(turn.x, turn.y, turn.z, turn.w)),
                     sc_source_vector(position), sc_source_vector(scale)};
}

static GVariant *read_bones(Skeleton *skeleton)
{
    const ScSource *source = skeleton->source;
    GVariantBuilder bones = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(SC_RIG_BONES));
    for (guint i = 0; i < source->nodes->len; i++) {
        const ScSourceNode *node = &g_array_index(source->nodes, ScSourceNode, i);
        const struct aiNode *given = node->node;
        /* A node that only holds a mesh is a part and no bone. */
        if (i > 0 && given->mNumMeshes > 0 && given->mNumChildren == 0 &&
            !g_hash_table_contains(skeleton->moved, given->mName.data))
            continue;
        const mat4s local =
            i == 0 ? node->matrix : sc_source_matrix(source, &given->mTransformation);
        const ScJoint rest = joint_of(&local);
        g_variant_builder_add(&bones, "(si@ay)", node->name, bone_of(skeleton, given->mParent),
                              bytes_variant(&rest, sizeof rest));
        g_hash_table_insert(skeleton->bones, (gpointer)given,
                            GUINT_TO_POINTER(g_hash_table_size(skeleton->bones) + 1));
    }
    return g_variant_builder_end(&bones);
}

static GVariant *read_keys(const struct aiNodeAnim *track, ScChannel channel, double ms_per_tick)
{
    const guint counts[] = {track->mNumPositionKeys, track->mNumRotationKeys,
                            track->mNumScalingKeys};
    const struct aiVectorKey *vectors =
        channel == SC_CHANNEL_POSITION ? track->mPositionKeys : track->mScalingKeys;
    g_autofree ScKeyframe *keys = g_new(ScKeyframe, counts[channel]);
    for (guint i = 0; i < counts[channel]; i++) {
        if (channel == SC_CHANNEL_ROTATION) {
            const struct aiQuaternion turn = track->mRotationKeys[i].mValue;
            keys[i] = (ScKeyframe){(float)(track->mRotationKeys[i].mTime * ms_per_tick),
                                   {turn.x, turn.y, turn.z, turn.w}};
        } else {
            const struct aiVector3D value = vectors[i].mValue;
            keys[i] =
                (ScKeyframe){(float)(vectors[i].mTime * ms_per_tick), {value.x, value.y, value.z}};
        }
    }
    return bytes_variant(keys, counts[channel] * sizeof *keys);
}

static GVariant *read_clips(const Skeleton *skeleton)
{
    const struct aiScene *scene = skeleton->source->scene;
    GVariantBuilder clips = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(SC_RIG_CLIPS));
    for (guint i = 0; i < scene->mNumAnimations; i++) {
        const struct aiAnimation *clip = scene->mAnimations[i];
        const double ms_per_tick =
            1000 / (clip->mTicksPerSecond > 0 ? clip->mTicksPerSecond : USUAL_TICKS_PER_SECOND);
        GVariantBuilder tracks = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(SC_RIG_TRACKS));
        for (guint each = 0; each < clip->mNumChannels; each++) {
            const int bone = bone_named(skeleton, &clip->mChannels[each]->mNodeName);
            for (ScChannel channel = 0; bone != SC_NO_BONE && channel < SC_CHANNEL_COUNT; channel++)
                g_variant_builder_add(&tracks, "(iu@ay)", bone, channel,
                                      read_keys(clip->mChannels[each], channel, ms_per_tick));
        }
        g_autofree char *name = clip->mName.length > 0 ? sc_reference_to_utf8(clip->mName.data)
                                                       : g_strdup_printf("Clip %u", i + 1);
        g_variant_builder_add(&clips, "(sd" SC_RIG_TRACKS ")", name, clip->mDuration * ms_per_tick,
                              &tracks);
    }
    return g_variant_builder_end(&clips);
}

/* Keeps the heaviest bones of each vertex. One that has none follows `fallback`. */
static void read_weights(const Skeleton *skeleton, const struct aiMesh *mesh, int fallback,
                         GArray *all)
{
    g_autofree ScSkinWeights *weights = g_new0(ScSkinWeights, mesh->mNumVertices);
    for (guint i = 0; i < mesh->mNumBones; i++) {
        const int bone = bone_named(skeleton, &mesh->mBones[i]->mName);
        for (guint each = 0; bone != SC_NO_BONE && each < mesh->mBones[i]->mNumWeights; each++) {
            const struct aiVertexWeight given = mesh->mBones[i]->mWeights[each];
            if (given.mVertexId >= mesh->mNumVertices)
                continue;
            ScSkinWeights *vertex = &weights[given.mVertexId];
            int lightest = 0;
            for (int slot = 1; slot < SC_BONES_PER_VERTEX; slot++)
                lightest = vertex->shares[slot] < vertex->shares[lightest] ? slot : lightest;
            if (given.mWeight > vertex->shares[lightest]) {
                vertex->bones[lightest] = bone;
                vertex->shares[lightest] = given.mWeight;
            }
        }
    }
    for (guint i = 0; i < mesh->mNumVertices; i++) {
        float total = 0;
        for (int slot = 0; slot < SC_BONES_PER_VERTEX; slot++)
            total += weights[i].shares[slot];
        for (int slot = 0; isnormal(total) && slot < SC_BONES_PER_VERTEX; slot++)
            weights[i].shares[slot] /= total;
        if (!isnormal(total))
            weights[i] = (ScSkinWeights){{fallback}, {1}};
    }
    g_array_append_vals(all, weights, mesh->mNumVertices);
}

/* Returns how many triangles it added. */
static guint add_mesh(const Skeleton *skeleton, const ScSourceNode *node, const struct aiMesh *mesh,
                      ScMeshBuilder *builder)
{
    const ScSourceMaterial material = sc_materials_get(skeleton->materials, mesh->mMaterialIndex);
    bool mirrored = false;
    g_autofree ScVertex *vertices =
        sc_geometry_vertices(skeleton->source, node, mesh, &material, &mirrored);
    g_autoptr(GArray) faces = g_array_new(FALSE, FALSE, 3 * sizeof(guint));
    for (guint i = 0; i < mesh->mNumFaces; i++) {
        const guint *given = mesh->mFaces[i].mIndices;
        if (mesh->mFaces[i].mNumIndices != 3 ||
            MAX(given[0], MAX(given[1], given[2])) >= mesh->mNumVertices)
            continue;
        const guint corners[] = {given[0], given[1 + mirrored], given[2 - mirrored]};
        g_array_append_vals(faces, corners, 1);
        const vec3s first = vertices[corners[0]].position;
        const vec3s area = glms_vec3_cross(glms_vec3_sub(vertices[corners[1]].position, first),
                                           glms_vec3_sub(vertices[corners[2]].position, first));
        for (int each = 0; mesh->mNormals == NULL && each < 3; each++)
            vertices[corners[each]].normal = glms_vec3_add(vertices[corners[each]].normal, area);
    }
    const mat3s same = glms_mat3_identity();
    const uint32_t start = sc_mesh_builder_vertex_count(builder);
    for (guint i = 0; i < mesh->mNumVertices; i++) {
        vertices[i].normal = sc_matrix_normal(&same, vertices[i].normal);
        sc_mesh_builder_add_vertex(builder, vertices[i]);
    }
    for (guint i = 0; i < faces->len; i++) {
        const guint *corners = &g_array_index(faces, guint, 3 * i);
        sc_mesh_builder_add_triangle(builder, material.id, start + corners[0], start + corners[1],
                                     start + corners[2]);
    }
    return faces->len;
}

static bool read_part(const Skeleton *skeleton, const ScSourceNode *node, GVariantBuilder *parts,
                      GError **error)
{
    const bool skinned = sc_geometry_is_skinned(skeleton->source, node);
    const int bone = bone_of(skeleton, node->node);
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    g_autoptr(GArray) weights = g_array_new(FALSE, FALSE, sizeof(ScSkinWeights));
    guint triangles = 0;
    for (guint i = 0; i < node->node->mNumMeshes; i++) {
        const struct aiMesh *mesh = sc_geometry_mesh(skeleton->source, node, i);
        if (mesh != NULL)
            triangles += add_mesh(skeleton, node, mesh, builder);
        if (mesh != NULL && skinned)
            read_weights(skeleton, mesh, bone, weights);
    }
    if (triangles == 0)
        return true;
    g_autoptr(ScMesh) mesh = sc_mesh_builder_build(builder);
    sc_text_set(&mesh->record.name, node->name);
    if (!sc_level_put(skeleton->source->level, SC_RECORD(mesh), error))
        return false;
    const mat4s placement = skinned ? glms_mat4_identity() : node->matrix;
    g_variant_builder_add(parts, "(ui@ay@ay)", mesh->record.id, bone,
                          bytes_variant(&placement, sizeof placement),
                          bytes_variant(weights->data, weights->len * sizeof(ScSkinWeights)));
    return true;
}

ScImport *sc_skeleton_import(ScSource *source, GError **error)
{
    g_autoptr(ScMaterials) materials = sc_materials_new(source);
    g_autoptr(GHashTable) bone_numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) moved = g_hash_table_new(g_str_hash, g_str_equal);
    Skeleton skeleton = {source, materials, bone_numbers, moved};
    note_moved_nodes(&skeleton);
    g_autoptr(GVariant) bones = g_variant_ref_sink(read_bones(&skeleton));
    g_auto(GVariantBuilder) parts = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(SC_RIG_PARTS));
    for (guint i = 0; i < source->nodes->len; i++) {
        if (!read_part(&skeleton, &g_array_index(source->nodes, ScSourceNode, i), &parts, error))
            return NULL;
    }
    if (sc_level_count(source->level, SC_KIND_MESH) == 0) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, _("it holds no triangles"));
        return NULL;
    }
    GVariant *members[] = {bones, read_clips(&skeleton), g_variant_builder_end(&parts)};
    ScImport *import = g_new0(ScImport, 1);
    import->rig = g_variant_ref_sink(g_variant_new_tuple(members, G_N_ELEMENTS(members)));
    import->level = g_steal_pointer(&source->level);
    import->warnings = sc_notes_to_warnings(source->notes);
    return import;
}
