/* A level's triangles as the game has them: what is seen, what hides, what is walked on. */
#pragma once

#include "editor/spatial/ray-scene.h"
#include "model/level/level.h"

typedef enum {
    SC_FACE_DRAWN = 1 << 0,
    SC_FACE_TWO_SIDED = 1 << 1,
    SC_FACE_OPAQUE =
        1 << 2,             /* hides what is behind. Objects never do, since the game moves them. */
    SC_FACE_SOLID = 1 << 3, /* stops the player */
    SC_FACE_FLOOR = 1 << 4, /* solid, and level enough to stand on */
    SC_FACE_EXIT = 1 << 5,  /* of an exit floor */
    SC_FACE_CULLED = 1 << 6,                       /* drawn, and in the region of its anchor */
    SC_FACE_WALL = SC_FACE_OPAQUE | SC_FACE_SOLID, /* both together stop a camera */
} ScFaceFlags;

typedef struct {
    vec3s normal, anchor;
    ScFaceFlags flags;
} ScVisibilityFace;

typedef struct {
    ScRayScene *rays;
    GArray *faces; /* ScVisibilityFace, for each triangle of `rays` */
    ScBounds bounds;
} ScVisibilityScene;

ScVisibilityScene *sc_visibility_scene_new(const ScLevel *level, int threads, GError **error);
void sc_visibility_scene_free(ScVisibilityScene *scene);

static inline const ScVisibilityFace *sc_visibility_face(const ScVisibilityScene *scene,
                                                         uint32_t triangle)
{
    return &g_array_index(scene->faces, ScVisibilityFace, triangle);
}

static inline bool sc_face_has(const ScVisibilityFace *face, ScFaceFlags flags)
{
    return (face->flags & flags) == flags;
}

/* Whether a ray in this direction meets a side of the face that would be drawn. */
static inline bool sc_face_is_facing(const ScVisibilityFace *face, vec3s direction)
{
    return sc_face_has(face, SC_FACE_TWO_SIDED) || glms_vec3_dot(face->normal, direction) < 0;
}

/* `u` and `v` are the weights of the second and third corner. */
vec3s sc_visibility_point(const ScVisibilityScene *scene, uint32_t triangle, float u, float v);

ScBounds sc_visibility_bounds(const ScVisibilityScene *scene, uint32_t triangle);
/* That culls it; may be SC_NO_REGION. */
int sc_visibility_region(const ScLevel *level, const ScVisibilityFace *face);

typedef struct {
    const ScVisibilityFace *face; /* NULL for none */
    float distance;               /* the reach, for none */
} ScFaceHit;

/* The nearest face that has all of `flags`, from either side. */
ScFaceHit sc_visibility_nearest(const ScVisibilityScene *scene, ScRay ray, float reach,
                                ScFaceFlags flags);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScVisibilityScene, sc_visibility_scene_free)
