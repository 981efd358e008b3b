/* What one thread needs in order to trace rays at final quality, and the count of its rays. */
#pragma once

#include "editor/bake/lighting.h"

typedef struct {
    const ScMixer *mixer;
    const ScSample *samples;
    const ScWorldMesh *world;
    const ScRayScene *scene;
    size_t rays;
} ScTracer;

static inline ScTracer sc_tracer_of(const ScLighting *lighting)
{
    return (ScTracer){&lighting->mixer, lighting->samples, lighting->world, lighting->scene};
}

static inline bool sc_tracer_clear(ScTracer *tracer, vec3s from, vec3s to)
{
    tracer->rays++;
    return sc_ray_scene_clear(tracer->scene, from, to);
}

/* Any number of rays, in packets. */
static inline void sc_tracer_blocked(ScTracer *tracer, const ScRay *rays, int count, float reach,
                                     bool *blocked)
{
    tracer->rays += count;
    for (int first = 0; first < count; first += SC_PACKET) {
        const int size = MIN(count - first, SC_PACKET);
        const guint bits = sc_ray_scene_blocked_packet(tracer->scene, rays + first, size, reach);
        for (int i = 0; i < size; i++)
            blocked[first + i] = bits >> i & 1U;
    }
}

/* An integer hash. It replaces a random generator, so that a bake is the same on every run and
 * thread. */
static inline uint32_t sc_hash_bits(uint32_t bits)
{
    bits = (bits ^ bits >> 16U) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13U) * 0xc2b2ae35U;
    return bits ^ bits >> 16U;
}

/* A float in [0, 1), from the high bits. */
static inline float sc_unit_float(uint32_t bits)
{
    return (float)(bits >> 8U) / (1U << 24U);
}
