#include "editor/subdivide/split-piece.h"

#include "model/geometry/mesh-builder.h"

static ScVertex vertex_of(const ScMesh *mesh, const ScAddedVertex *added)
{
    ScVertex vertex = {added->position,
                       glms_vec3_normalize(sc_blend_vectors(&added->blend, mesh->data.normals))};
    vec4s color = glms_vec4_zero();
    for (int i = 0; i < 3; i++) {
        const ScVertex own = sc_mesh_vertex(mesh, added->blend.vertices[i]);
        const float weight = added->blend.weights.raw[i];
        const vec4s bytes = {{own.color.r, own.color.g, own.color.b, own.color.a}};
        vertex.uv = glms_vec2_add(vertex.uv, glms_vec2_scale(own.uv, weight));
        color = glms_vec4_add(color, glms_vec4_scale(bytes, weight));
    }
    vertex.color = (ScRgba){sc_byte_round(color.r), sc_byte_round(color.g), sc_byte_round(color.b),
                            sc_byte_round(color.a)};
    return vertex;
}

ScMesh *sc_split_piece_to_mesh(const ScSplitMesh *split_mesh, guint piece)
{
    const ScSplitPiece *own = sc_split_mesh_piece(split_mesh, piece);
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (guint i = 0; i < own->mesh->data.vertex_count; i++)
        sc_mesh_builder_add_vertex(builder, sc_mesh_vertex(own->mesh, i));
    for (guint i = 0; i < own->added->len; i++)
        sc_mesh_builder_add_vertex(
            builder, vertex_of(own->mesh, &g_array_index(own->added, ScAddedVertex, i)));
    for (guint i = 0; i < own->triangles->len; i++) {
        const ScSplitTriangle *triangle =
            sc_split_mesh_triangle(split_mesh, g_array_index(own->triangles, guint, i));
        if (!triangle->halved)
            sc_mesh_builder_add_triangle(builder, triangle->material, triangle->vertices[0],
                                         triangle->vertices[1], triangle->vertices[2]);
    }
    return sc_mesh_builder_build(builder);
}
