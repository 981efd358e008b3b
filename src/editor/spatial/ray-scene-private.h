/* What building a ray scene and querying it share. */
#pragma once

#include "editor/spatial/embree.h"
#include "editor/spatial/ray-scene.h"

#include <string.h>

/* Embree's geometry ids. Only the second pays for a callback on each hit. */
enum {
    SOLID,
    HOLED,
};

struct ScRayScene {
    ScRaySceneOptions plan;
    RTCDevice device;
    RTCScene scene;
    vec3s *vertices;
    uint32_t *indices;

    ScRayScene *below; /* may be NULL */
    uint32_t first_vertex, first_triangle;
    bool *removed; /* for each of this layer's vertices; NULL if none is */
    size_t removed_count;
};

static inline uint32_t triangle_of(const ScRayScene *layer, unsigned geometry, unsigned primitive)
{
    return layer->first_triangle + (geometry == HOLED ? layer->plan.solid : 0) + primitive;
}

/* A packet of hits holds all the values of one field, and then those of the next. */
static inline ScRayHit hit_of(const ScRayScene *scene, const void *packet, unsigned count,
                              unsigned index, float distance)
{
    struct RTCHit hit;
    for (size_t offset = 0; offset < offsetof(struct RTCHit, instID); offset += sizeof(float))
        memcpy((char *)&hit + offset, (const char *)packet + offset * count + index * sizeof(float),
               sizeof(float));
    return (ScRayHit){triangle_of(scene, hit.geomID, hit.primID), distance, hit.u, hit.v};
}

/* They count from the layer's own first vertex. */
static inline const uint32_t *corners_in(const ScRayScene *layer, uint32_t triangle)
{
    return &layer->indices[3 * (size_t)(triangle - layer->first_triangle)];
}

static inline bool is_removed(const ScRayScene *layer, uint32_t triangle)
{
    return layer->removed != NULL && layer->removed[corners_in(layer, triangle)[0]];
}
