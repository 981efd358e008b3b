#include "editor/exchange/scene/skeleton.h"

#include "editor/exchange/import-protocol.h"
#include "model/effects/character.h"

#include <cglm/struct/affine.h>
#include <glib/gi18n.h>

typedef struct {
    ScSource *source;
    int *bones; /* for each node its bone, or else that of its parent */
} Skeleton;

static GVariant *bytes_variant(gconstpointer data, size_t size)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, data, size, 1);
}

static ScJoint joint_of(const mat4s *matrix)
{
    vec4s position;
    mat4s rotation;
    vec3s scale;
    glms_decompose(*matrix, &position, &rotation, &scale);
    const bool flat = scale.x == 0 || scale.y == 0 || scale.z == 0;
    return (ScJoint){flat ? glms_quat_identity() : glms_quat_normalize(glms_mat4_quat(rotation)),
                     glms_vec3(position), scale};
}

static GVariant *read_bones(Skeleton *skeleton)
{
    const GPtrArray *nodes = skeleton->source->nodes;
    GVariantBuilder bones = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(SC_RIG_BONES));
    int count = 0;
    for (guint i = 0; i < nodes->len; i++) {
        const ScSourceNode *node = nodes->pdata[i];
        const int parent = node->parent != NULL ? skeleton->bones[node->parent->index] : SC_NO_BONE;
        /* A node that only holds a mesh is a part and no bone. */
        const bool is_part =
            parent != SC_NO_BONE && node->mesh != NULL && !node->has_children && !node->is_moved;
        skeleton->bones[i] = is_part ? parent : count++;
        if (!is_part) {
            const ScJoint rest = joint_of(&node->local);
            g_variant_builder_add(&bones, "(si@ay)", node->name, parent,
                                  bytes_variant(&rest, sizeof rest));
        }
    }
    return g_variant_builder_end(&bones);
}

static GVariant *read_clips(const Skeleton *skeleton)
{
    GVariantBuilder clips = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(SC_RIG_CLIPS));
    for (guint i = 0; i < skeleton->source->clips->len; i++) {
        const ScSourceClip *clip = skeleton->source->clips->pdata[i];
        GVariantBuilder tracks = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(SC_RIG_TRACKS));
        for (guint each = 0; each < clip->tracks->len; each++) {
            const ScSourceTrack *track = &g_array_index(clip->tracks, ScSourceTrack, each);
            g_variant_builder_add(
                &tracks, "(iu@ay)", skeleton->bones[track->node->index], track->channel,
                bytes_variant(track->keys->data, track->keys->len * sizeof(ScKeyframe)));
        }
        g_variant_builder_add(&clips, "(sd" SC_RIG_TRACKS ")", clip->name, clip->length, &tracks);
    }
    return g_variant_builder_end(&clips);
}

typedef struct {
    ScMeshBuilder *builder;
    GArray *weights; /* ScSkinWeights */
} Part;

static uint32_t add_vertex(const Skeleton *skeleton, const ScPrimitive *primitive, uint32_t index,
                           vec3s normal, Part *part)
{
    const mat3s same = glms_mat3_identity();
    ScVertex vertex = g_array_index(primitive->vertices, ScVertex, index);
    vertex.normal = sc_matrix_normal(&same, normal);
    if (primitive->weights != NULL) {
        ScSkinWeights weights = g_array_index(primitive->weights, ScSkinWeights, index);
        for (int slot = 0; slot < SC_BONES_PER_VERTEX; slot++)
            weights.bones[slot] = skeleton->bones[weights.bones[slot]];
        g_array_append_val(part->weights, weights);
    }
    return sc_mesh_builder_add_vertex(part->builder, vertex);
}

/* A corner without a normal gets a vertex of its own, with that of its face. */
static void add_primitive(const Skeleton *skeleton, const ScPrimitive *primitive, Part *part)
{
    const ScVertex *vertices = (const ScVertex *)primitive->vertices->data;
    g_autofree uint32_t *added = g_new(uint32_t, primitive->vertices->len);
    for (guint i = 0; i < primitive->vertices->len; i++) {
        const bool has_normal = glms_vec3_norm2(vertices[i].normal) > 0;
        added[i] =
            has_normal ? add_vertex(skeleton, primitive, i, vertices[i].normal, part) : UINT32_MAX;
    }
    for (guint i = 0; i < primitive->indices->len; i += 3) {
        const uint32_t *given = &g_array_index(primitive->indices, uint32_t, i);
        const vec3s first = vertices[given[0]].position;
        const vec3s area = glms_vec3_cross(glms_vec3_sub(vertices[given[1]].position, first),
                                           glms_vec3_sub(vertices[given[2]].position, first));
        uint32_t corners[3];
        for (int each = 0; each < 3; each++)
            corners[each] = added[given[each]] != UINT32_MAX
                                ? added[given[each]]
                                : add_vertex(skeleton, primitive, given[each], area, part);
        sc_mesh_builder_add_triangle(part->builder, primitive->material->record->record.id,
                                     corners[0], corners[1], corners[2]);
    }
}

static bool read_part(const Skeleton *skeleton, const ScSourceNode *node, GVariantBuilder *parts,
                      GError **error)
{
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    g_autoptr(GArray) weights = g_array_new(FALSE, FALSE, sizeof(ScSkinWeights));
    guint indices = 0;
    for (guint i = 0; i < node->mesh->primitives->len; i++) {
        const ScPrimitive *primitive = node->mesh->primitives->pdata[i];
        add_primitive(skeleton, primitive, &(Part){builder, weights});
        indices += primitive->indices->len;
    }
    if (indices == 0)
        return true;
    g_autoptr(ScMesh) mesh = sc_mesh_builder_build(builder);
    sc_text_set(&mesh->record.name, node->name);
    if (!sc_level_put(skeleton->source->level, SC_RECORD(mesh), error))
        return false;
    const mat4s placement = node->mesh->skinned ? glms_mat4_identity() : node->matrix;
    g_variant_builder_add(parts, "(ui@ay@ay)", mesh->record.id, skeleton->bones[node->index],
                          bytes_variant(&placement, sizeof placement),
                          bytes_variant(weights->data, weights->len * sizeof(ScSkinWeights)));
    return true;
}

ScImport *sc_skeleton_import(ScSource *source, GError **error)
{
    g_autofree int *bone_numbers = g_new0(int, source->nodes->len);
    Skeleton skeleton = {source, bone_numbers};
    g_autoptr(GVariant) bones = g_variant_ref_sink(read_bones(&skeleton));
    g_auto(GVariantBuilder) parts = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(SC_RIG_PARTS));
    for (guint i = 0; i < source->nodes->len; i++) {
        const ScSourceNode *node = source->nodes->pdata[i];
        if (node->mesh != NULL && !node->hidden && !read_part(&skeleton, node, &parts, error))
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
