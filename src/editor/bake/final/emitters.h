/* The glowing triangles of a level, in a tree that can stand for far ones by their sum. */
#pragma once

#include "editor/bake/final/tracer.h"

typedef struct {
    ScFacet facet;
    vec3s normal;
    vec3s glow; /* times its strength */
    bool two_sided;
} ScEmitter;

/* Each emitter counts by its power: its area times the mean of its glow's channels. */
typedef struct {
    ScBounds bounds;
    vec3s centre; /* of power */
    float radius; /* from the centre */
    float power;
    vec3s color;    /* the mean glow, scaled so that its channels' mean is 1 */
    vec3s facing;   /* the mean of the normals; zero for a two-sided emitter */
    mat3s spread;   /* the mean of each normal times its transpose */
    guint children; /* the first of two nodes; 0 for a leaf */
    guint emitter;  /* of a leaf */
} ScEmitterNode;

typedef struct {
    GArray *emitters; /* ScEmitter */
    GArray *nodes;    /* ScEmitterNode, the root first; empty if nothing glows */
} ScEmitters;

/* For a lighting that has its world mesh. */
ScEmitters *sc_emitters_new(const ScLighting *lighting);
void sc_emitters_free(ScEmitters *emitters);

static inline const ScEmitterNode *sc_emitters_node(const ScEmitters *emitters, guint index)
{
    return &g_array_index(emitters->nodes, ScEmitterNode, index);
}

/* The share of a surface's cosine-weighted hemisphere that the emitter's glowing side fills. */
float sc_emitter_form_factor(const ScEmitter *emitter, vec3s point, vec3s normal);
/* The same times the mean glow, for all of a node that is far away. */
float sc_emitter_node_light(const ScEmitterNode *node, vec3s point, vec3s normal);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScEmitters, sc_emitters_free)
