/* Triangles to trace rays against. The one module that knows Embree. */
#pragma once

#include "model/base/error.h"
#include "model/geometry/facet.h"

typedef struct ScRayScene ScRayScene;

typedef struct {
    uint32_t triangle;
    float distance;
    float u, v; /* the weights of the triangle's second and third corner */
} ScRayHit;

/* Whether rays pass through the triangle at this point. Called from any thread. */
typedef bool (*ScHoleFunc)(const ScRayHit *hit, gconstpointer data);

typedef struct {
    size_t vertices;
    size_t solid, holed; /* triangles, in that order */
    ScHoleFunc is_hole;  /* needed for holed triangles, and for sc_ray_scene_crossings() */
    gconstpointer data;
    bool filtered; /* for sc_ray_scene_trace_filtered() and sc_ray_scene_blocked_except() */
    bool brief;    /* it will get few rays, so a quick build matters more than their speed */
    int threads;   /* to build with; 0 for every core */
} ScRaySceneOptions;

/* Room for vertices and triangles, to be filled in and then built. */
ScRayScene *sc_ray_scene_new(const ScRaySceneOptions *plan, GError **error);
void sc_ray_scene_free(ScRayScene *scene);

vec3s *sc_ray_scene_vertices(ScRayScene *scene);
/* Three for each triangle. */
uint32_t *sc_ray_scene_indices(ScRayScene *scene);
bool sc_ray_scene_build(ScRayScene *scene, GError **error);

/* A scene follows an edit without being built again: the old triangles are removed, and a small
 * scene with the new ones is stacked on it as a further layer. Each layer's vertices and triangles
 * are numbered on from those below. All queries but the last two in this file see every layer.
 * Scenes must have `is_hole` or be `filtered`. */

/* `top` takes over `below`, which may be NULL. */
void sc_ray_scene_stack(ScRayScene *top, ScRayScene *below);
/* Frees the top layer, and returns those below it, or NULL. */
ScRayScene *sc_ray_scene_pop(ScRayScene *scene);
/* Takes out the triangles of these vertices, which are all of one layer. */
void sc_ray_scene_remove(ScRayScene *scene, size_t first_vertex, size_t count);

typedef struct {
    int layers;
    size_t vertices;     /* of all layers, with those that were removed */
    size_t top_vertices; /* that remain in the top layer */
} ScRaySceneSize;

/* All zero for NULL. */
ScRaySceneSize sc_ray_scene_size(const ScRayScene *scene);
/* The numbers of a triangle's three vertices. */
void sc_ray_scene_corners(const ScRayScene *scene, uint32_t triangle, uint32_t corners[3]);
ScFacet sc_ray_scene_facet(const ScRayScene *scene, uint32_t triangle);
/* The triangles (uint32_t) whose bounds overlap the box, in no particular order. */
GArray *sc_ray_scene_triangles_in(const ScRayScene *scene, ScBounds box);

/* The queries meet either side of a triangle, and are safe from any thread. */

bool sc_ray_scene_blocked(const ScRayScene *scene, ScRay ray, float reach);
/* The same, with further holes. */
bool sc_ray_scene_blocked_except(const ScRayScene *scene, ScRay ray, float reach,
                                 ScHoleFunc is_hole, gconstpointer data);
/* Whether nothing lies between two points. */
bool sc_ray_scene_clear(const ScRayScene *scene, vec3s from, vec3s to);
bool sc_ray_scene_nearest(const ScRayScene *scene, ScRay ray, ScRayHit *hit);

/* Rays that start near each other are traced faster together, in packets of up to this many. */
#define SC_PACKET 16

/* A bit for each ray that is blocked. */
guint sc_ray_scene_blocked_packet(const ScRayScene *scene, const ScRay *rays, int count,
                                  float reach);
/* The same for rays that also run about the same way, with further holes if `is_hole` is not NULL.
 */
guint sc_ray_scene_blocked_bundle(const ScRayScene *scene, const ScRay *rays, int count,
                                  float reach, ScHoleFunc is_hole, gconstpointer data);
/* Any number of rays. One that meets nothing gets an infinite distance. */
void sc_ray_scene_nearest_many(const ScRayScene *scene, const ScRay *rays, int count,
                               ScRayHit *hits);
/* The same, and faster for many rays that fan out from about one place. */
void sc_ray_scene_nearest_fan(const ScRayScene *scene, const ScRay *rays, int count,
                              ScRayHit *hits);

#define SC_MAX_CROSSINGS 24

typedef struct {
    ScRayHit hits[SC_MAX_CROSSINGS]; /* nearest first */
    int count;
} ScCrossings;

/* The nearest of all the solid triangles within `reach` on the ray, coincident ones too. */
void sc_ray_scene_crossings(const ScRayScene *scene, ScRay ray, float reach,
                            ScCrossings *crossings);

/* Whether a hit stops the ray. Hits come in no particular order, and some may lie beyond the one
 * that stops it in the end. */
typedef bool (*ScHitFilterFunc)(const ScRayHit *hit, gpointer data);

/* How far the ray gets among the solid triangles, `reach` at most. */
float sc_ray_scene_trace_filtered(const ScRayScene *scene, ScRay ray, float reach,
                                  ScHitFilterFunc stops, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRayScene, sc_ray_scene_free)
