/* A scene's meshes as readers build them: polygons in, triangles out. */
#pragma once

#include "editor/exchange/scene/materials.h"
#include "model/geometry/mesh-builder.h"

/* Triangles of one material. */
typedef struct {
    ScSourceMaterial *material;
    GArray *vertices; /* ScVertex; a normal of zero is a missing one */
    GArray *indices;  /* uint32_t */
    GArray *weights;  /* ScSkinWeights, whose bones are the indices of nodes; NULL if rigid */
    bool has_uvs;
} ScPrimitive;

/* A vertex as the file has it. */
typedef struct {
    vec3s position; /* in the file's units */
    vec3s normal;
    vec2s uv; /* (0, 0) is the top left */
    bool has_uv;
    vec3s color; /* in display space; 1 leaves the texture as it is */
    float alpha;
} ScSourceVertex;

#define SC_PLAIN_VERTEX ((ScSourceVertex){.color = {{1, 1, 1}}, .alpha = 1})

typedef struct {
    mat4s matrix; /* from the mesh to the level, in cells */
    guint node;   /* its index */
} ScSkinJoint;

typedef struct {
    guint vertex, joint;
    float weight;
} ScInfluence;

ScSourceMesh *sc_source_add_mesh(ScSource *source);
ScPrimitive *sc_source_mesh_add_primitive(ScSourceMesh *mesh, ScSourceMaterial *material);

/* Returns its index. */
uint32_t sc_primitive_add_vertex(ScPrimitive *primitive, const ScSource *source,
                                 const ScSourceVertex *given);
/* It may be concave. A point, a line, and a polygon with a corner that is no vertex give a note. */
void sc_primitive_add_polygon(ScPrimitive *primitive, const ScSource *source,
                              const uint32_t *corners, guint count);
/* Moves a whole primitive into the level by its joints (ScSkinJoint) and their influences
 * (ScInfluence). A vertex that has none follows `fallback`. */
void sc_primitive_skin(ScPrimitive *primitive, const GArray *joints, const GArray *influences,
                       const ScSkinJoint *fallback);
