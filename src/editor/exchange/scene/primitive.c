#include "editor/exchange/scene/primitive.h"

#include "model/effects/character.h"
#include "model/geometry/triangulate.h"

static void free_primitive(ScPrimitive *primitive)
{
    g_clear_pointer(&primitive->weights, g_array_unref);
    g_array_unref(primitive->indices);
    g_array_unref(primitive->vertices);
    g_free(primitive);
}

ScSourceMesh *sc_source_add_mesh(ScSource *source)
{
    ScSourceMesh *mesh = g_new0(ScSourceMesh, 1);
    mesh->primitives = g_ptr_array_new_with_free_func((GDestroyNotify)free_primitive);
    g_ptr_array_add(source->meshes, mesh);
    return mesh;
}

ScPrimitive *sc_source_mesh_add_primitive(ScSourceMesh *mesh, ScSourceMaterial *material)
{
    ScPrimitive *primitive = g_new(ScPrimitive, 1);
    *primitive = (ScPrimitive){material, g_array_new(FALSE, FALSE, sizeof(ScVertex)),
                               g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    g_ptr_array_add(mesh->primitives, primitive);
    return primitive;
}

uint32_t sc_primitive_add_vertex(ScPrimitive *primitive, const ScSource *source,
                                 const ScSourceVertex *given)
{
    ScSourceMaterial *material = primitive->material;
    const ScColor color = sc_color_from_doubled(given->color);
    ScVertex vertex = {
        .position = glms_vec3_divs(given->position, source->options.cell_size),
        .normal = given->normal,
        .color = {color.r, color.g, color.b, sc_byte_round(given->alpha * UINT8_MAX)},
    };
    if (given->has_uv) {
        const vec3s uv = sc_vec3(given->uv.x, given->uv.y, 1);
        vertex.uv.x = glms_vec3_dot(material->uv.to_u, uv);
        vertex.uv.y = glms_vec3_dot(material->uv.to_v, uv);
        primitive->has_uvs = true;
    }
    material->has_vertex_alpha |= vertex.color.a < UINT8_MAX;
    g_array_append_val(primitive->vertices, vertex);
    return primitive->vertices->len - 1;
}

void sc_primitive_add_polygon(ScPrimitive *primitive, const ScSource *source,
                              const uint32_t *corners, guint count)
{
    if (count < 3) {
        sc_notes_count(source->notes, SC_NOTE_POINTS_AND_LINES, 1);
        return;
    }
    for (guint i = 0; i < count; i++) {
        if (corners[i] >= primitive->vertices->len) {
            sc_notes_count(source->notes, SC_NOTE_BROKEN_TRIANGLES, count - 2);
            return;
        }
    }
    if (count == 3) {
        g_array_append_vals(primitive->indices, corners, 3);
        return;
    }
    g_autofree vec3s *points = g_new(vec3s, count);
    for (guint i = 0; i < count; i++)
        points[i] = g_array_index(primitive->vertices, ScVertex, corners[i]).position;
    g_autoptr(GArray) triangles = sc_triangulate(points, count);
    for (guint i = 0; i < triangles->len; i++)
        g_array_append_val(primitive->indices, corners[g_array_index(triangles, uint32_t, i)]);
}

static void keep_if_heavy(ScSkinWeights *weights, guint node, float weight)
{
    int lightest = 0;
    for (int slot = 1; slot < SC_BONES_PER_VERTEX; slot++)
        lightest = weights->shares[slot] < weights->shares[lightest] ? slot : lightest;
    if (weight > weights->shares[lightest]) {
        weights->bones[lightest] = (int32_t)node;
        weights->shares[lightest] = weight;
    }
}

static void normalise(ScSkinWeights *weights, guint fallback)
{
    float total = 0;
    for (int slot = 0; slot < SC_BONES_PER_VERTEX; slot++)
        total += weights->shares[slot];
    for (int slot = 0; isnormal(total) && slot < SC_BONES_PER_VERTEX; slot++)
        weights->shares[slot] /= total;
    if (!isnormal(total))
        *weights = (ScSkinWeights){{(int32_t)fallback}, {1}};
}

static void turn_faces_over(GArray *indices)
{
    for (guint i = 0; i < indices->len; i += 3) {
        uint32_t *corners = &g_array_index(indices, uint32_t, i);
        const uint32_t second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
}

void sc_primitive_skin(ScPrimitive *primitive, const GArray *joints, const GArray *influences,
                       const ScSkinJoint *fallback)
{
    const guint count = primitive->vertices->len;
    primitive->weights = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(ScSkinWeights)), count);
    ScSkinWeights *weights = (ScSkinWeights *)primitive->weights->data;
    /* The last entry of each sum is the total weight. */
    mat4s *sums = g_aligned_alloc0(count, sizeof(mat4s), _Alignof(mat4s));
    for (guint i = 0; i < influences->len; i++) {
        const ScInfluence influence = g_array_index(influences, ScInfluence, i);
        if (influence.vertex >= count || influence.joint >= joints->len || !(influence.weight > 0))
            continue;
        const ScSkinJoint *joint = &g_array_index(joints, ScSkinJoint, influence.joint);
        for (int column = 0; column < 4; column++) {
            vec4s *sum = &sums[influence.vertex].col[column];
            *sum = glms_vec4_muladds(joint->matrix.col[column], influence.weight, *sum);
        }
        keep_if_heavy(&weights[influence.vertex], joint->node, influence.weight);
    }
    guint mirrored = 0;
    for (guint i = 0; i < count; i++) {
        ScVertex *vertex = &g_array_index(primitive->vertices, ScVertex, i);
        const float total = sums[i].m33;
        const mat4s matrix = total > 0 ? glms_mat4_scale(sums[i], 1 / total) : fallback->matrix;
        vertex->position = sc_matrix_point(&matrix, vertex->position);
        vertex->normal = glms_mat3_mulv(sc_matrix_for_normals(&matrix), vertex->normal);
        mirrored += sc_matrix_is_mirrored(&matrix);
        normalise(&weights[i], fallback->node);
    }
    g_aligned_free(sums);
    if (mirrored > count / 2)
        turn_faces_over(primitive->indices);
}
