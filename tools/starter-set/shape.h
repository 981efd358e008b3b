/* Models a mesh from panels, boxes, beams and turned profiles, sharing equal vertices. */
#pragma once

#include "art/materials.h"
#include "model/geometry/mesh-builder.h"

#define V(x, y, z) sc_vec3(x, y, z)
#define UP V(0, 1, 0)
#define ORIGIN V(0, 0, 0)

typedef struct {
    float radius, y;
} Ring;

/* The last two arguments of shape_lathe(), from a list of rings. */
#define RINGS(...) (const Ring[]){__VA_ARGS__}, COUNT(((const Ring[]){__VA_ARGS__}))

typedef struct {
    ScMeshBuilder *builder;
    GArray *vertices;  /* ScVertex */
    GArray *materials; /* Material, for each vertex: paint must not spread from one to another */
    /* These apply to what is added next. */
    mat4s matrix;
    float upturn; /* tilts normals upwards, for what a flame just above has to light */
} Shape;

Shape *shape_new(void);
void shape_free(Shape *shape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shape, shape_free)

/* Along the normal, and as long as twice the area. */
vec3s triangle_cross(vec3s a, vec3s b, vec3s c);
/* An own colour; a tint of 1 leaves the texture as it is. */
ScRgba tinted(vec3s tint, float opacity);

/* Moves, turns and scales what is added from now on. */
void shape_pose(Shape *shape, vec3s position, vec3s rotation, vec3s scale);
void shape_move(Shape *shape, vec3s position);

/* Convex and anticlockwise. */
void shape_polygon(Shape *shape, Material material, const ScVertex *corners, int count);
/* Flat, with the texture's rows along the edge from the first corner to the second. */
void shape_face(Shape *shape, Material material, const vec3s *corners, int count);
/* A parallelogram from its bottom left corner, cut into a grid so that it can carry light. */
void shape_panel(Shape *shape, Material material, vec3s corner, vec3s across, vec3s up, int columns,
                 int rows);
/* A panel in one piece, with a back. */
void shape_sheet(Shape *shape, Material material, vec3s corner, vec3s across, vec3s up);
/* `base` is the middle of the underside, which is left out below eye level. */
void shape_box(Shape *shape, Material material, vec3s base, vec3s size);
/* Square, with open ends. */
void shape_beam(Shape *shape, Material material, vec3s from, vec3s to, float thickness);
/* Turns a profile about Y. One that is listed upwards faces out. */
void shape_lathe(Shape *shape, Material material, int sides, const Ring *rings, int count);
/* A card that fades from its first two corners to its last two, for smoke and light. */
void shape_wisp(Shape *shape, Material material, const vec3s corners[4], ScRgba start, ScRgba end);
/* Upright cards that cross. Their normals point up, so they are lit like the ground. */
void shape_cards(Shape *shape, Material material, vec3s base, float width, float height, int count);
