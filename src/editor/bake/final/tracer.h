/* What one thread needs in order to trace rays at final quality, and the count of its rays. */
#pragma once

#include "editor/bake/final/scenery.h"

typedef struct {
    const ScMixer *mixer;
    const ScSample *samples;
    const ScScenery *scenery;
    const ScRayScene *scene;
    size_t rays;
} ScTracer;

static inline ScTracer sc_tracer_of(const ScLighting *lighting)
{
    return (ScTracer){&lighting->mixer, lighting->samples, lighting->scenery, lighting->scene};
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

/* Stirs the bits of a number. It stands in for chance, and gives the same on every run. */
static inline uint32_t sc_scramble(uint32_t bits)
{
    bits = (bits ^ bits >> 16U) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13U) * 0xc2b2ae35U;
    return bits ^ bits >> 16U;
}

/* From 0 up to but not including 1, by the high bits. */
static inline float sc_fraction_of(uint32_t bits)
{
    return (float)(bits >> 8U) / (1U << 24U);
}
