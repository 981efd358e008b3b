#include "editor/bake/final/glow.h"

#include "editor/bake/lamps.h"

/* A node stands for its emitters from this many of its radii away; if it gives less than FAINT,
 * from FAINT_RADII. Light is in units of a texture's own colour. */
#define FAR_RADII 8.0F
#define FAINT_RADII 2.0F
#define FAINT 0.01F
/* Less than this, an eighth of a byte, is not worth a ray. */
#define NEGLIGIBLE 0.001F
#define MAX_CUT 256
/* More than the depth of a tree of SC_MAX_TRIANGLES. */
#define MAX_DEPTH 32
/* Rounds of a packet of shadow rays each. In a penumbra, one for each this much light. */
#define LIGHT_PER_ROUND 0.03F
#define MAX_ROUNDS 16
/* Multiples of these are evenly spread, in 32 bits: the golden ratio, and the R2 sequence. */
#define ROUND_STRIDE 0x9e3779b9U
#define ACROSS_STRIDE 0xc13fa9a9U
#define ALONG_STRIDE 0x91e10da5U

/* The nodes that together light a point. */
typedef struct {
    const ScEmitterNode *nodes[MAX_CUT];
    float ends[MAX_CUT]; /* the running sum of their light */
    int count;
    float total;
    vec3s light;
} Cut;

static const ScEmitter *emitter_of(const ScEmitters *emitters, const ScEmitterNode *leaf)
{
    return &g_array_index(emitters->emitters, ScEmitter, leaf->emitter);
}

static bool is_above_horizon(const ScEmitterNode *node, vec3s point, vec3s normal)
{
    const vec3s half = glms_vec3_scale(sc_bounds_size(node->bounds), 0.5F);
    return glms_vec3_dot(glms_vec3_sub(sc_bounds_center(node->bounds), point), normal) +
               glms_vec3_dot(half, glms_vec3_abs(normal)) >
           0;
}

static bool is_far(const ScEmitterNode *node, vec3s point)
{
    const float distance = glms_vec3_distance(point, node->centre);
    const bool faint = node->power < FAINT * GLM_PIf * distance * distance;
    return distance > (faint ? FAINT_RADII : FAR_RADII) * node->radius;
}

static float light_of(const ScEmitters *emitters, const ScEmitterNode *node, vec3s point,
                      vec3s normal)
{
    if (node->children != 0 || is_far(node, point))
        return sc_emitter_node_light(node, point, normal);
    const ScEmitter *emitter = emitter_of(emitters, node);
    return sc_emitter_form_factor(emitter, point, normal) * glms_vec3_hadd(emitter->glow) / 3;
}

/* Once the cut is full, the light of further nodes goes to its last, for choosing shadow rays. */
static void add_to_cut(Cut *cut, const ScEmitterNode *node, float light)
{
    if (!(light > 0))
        return;
    cut->total += light;
    cut->light = sc_vec3_step(cut->light, node->color, light);
    if (cut->count < MAX_CUT)
        cut->nodes[cut->count++] = node;
    cut->ends[cut->count - 1] = cut->total;
}

/* Nearer nodes come first, so those that a full cut merges are faint. */
static void find_cut(Cut *cut, const ScEmitters *emitters, vec3s point, vec3s normal)
{
    cut->count = 0;
    cut->total = 0;
    cut->light = glms_vec3_zero();
    const ScEmitterNode *stack[MAX_DEPTH] = {sc_emitters_node(emitters, 0)};
    for (int depth = 1; depth > 0;) {
        const ScEmitterNode *node = stack[--depth];
        if (!is_above_horizon(node, point, normal))
            continue;
        if (node->children == 0 || is_far(node, point)) {
            add_to_cut(cut, node, light_of(emitters, node, point, normal));
            continue;
        }
        const ScEmitterNode *pair = sc_emitters_node(emitters, node->children);
        const bool in_order =
            glms_vec3_distance2(point, pair[0].centre) < glms_vec3_distance2(point, pair[1].centre);
        stack[depth++] = &pair[in_order ? 1 : 0];
        stack[depth++] = &pair[in_order ? 0 : 1];
    }
}

/* About how much of the node's light reaches the point; above 0 if any does. */
static float importance(const ScEmitterNode *node, vec3s point, vec3s normal)
{
    if (!is_above_horizon(node, point, normal))
        return 0;
    return node->power / MAX(glms_vec3_distance2(point, node->centre), node->radius * node->radius);
}

/* Walks down to one emitter by `chance`, from 0 to 1. NULL if none of them can be seen. */
static const ScEmitterNode *choose_leaf(const ScEmitters *emitters, const ScEmitterNode *node,
                                        ScRay surface, float chance, float *probability)
{
    *probability = 1;
    while (node->children != 0) {
        const ScEmitterNode *pair = sc_emitters_node(emitters, node->children);
        const float first = importance(&pair[0], surface.origin, surface.direction);
        const float both = first + importance(&pair[1], surface.origin, surface.direction);
        if (!(both > 0))
            return NULL;
        const float share = first / both;
        const bool takes_first = chance < share || share == 1;
        chance = takes_first ? chance / share : (chance - share) / (1 - share);
        *probability *= takes_first ? share : 1 - share;
        node = &pair[takes_first ? 0 : 1];
    }
    return node;
}

static vec3s point_on(const ScEmitter *emitter, uint32_t index)
{
    float across = sc_unit_float(index * ACROSS_STRIDE);
    float along = sc_unit_float(index * ALONG_STRIDE);
    if (across + along > 1) {
        across = 1 - across;
        along = 1 - along;
    }
    const vec3s *corners = emitter->facet.corners;
    return sc_vec3_step(sc_vec3_step(corners[0], glms_vec3_sub(corners[1], corners[0]), across),
                        glms_vec3_sub(corners[2], corners[0]), along);
}

static bool face_each_other(const ScEmitter *emitter, vec3s target, const ScSamplePoint *point)
{
    const vec3s way = glms_vec3_sub(target, point->origin);
    return glms_vec3_dot(way, point->normal) > 0 &&
           (emitter->two_sided || glms_vec3_dot(way, emitter->normal) < 0);
}

/* The colours of the shadow rays so far, and of those that were clear. */
typedef struct {
    vec3s tried, seen;
    int rays, clear;
} Shadows;

static void trace_round(ScTracer *tracer, const ScEmitters *emitters, const ScSamplePoints *points,
                        const Cut *cut, uint32_t round, Shadows *shadows)
{
    ScRay rays[SC_PACKET];
    vec3s colors[SC_PACKET];
    int count = 0;
    const float offset = sc_unit_float(points->seed + round * ROUND_STRIDE);
    for (int i = 0, entry = 0; i < SC_PACKET; i++) {
        const float place = cut->total * ((float)i + offset) / SC_PACKET;
        while (entry < cut->count - 1 && cut->ends[entry] <= place)
            entry++;
        const float start = entry > 0 ? cut->ends[entry - 1] : 0;
        const ScSamplePoint *point = &points->points[(i + round) % points->count];
        float probability;
        const ScEmitterNode *leaf =
            choose_leaf(emitters, cut->nodes[entry], (ScRay){point->origin, point->normal},
                        (place - start) / (cut->ends[entry] - start), &probability);
        if (leaf == NULL)
            continue;
        const ScEmitter *emitter = emitter_of(emitters, leaf);
        const vec3s target = point_on(emitter, points->seed + round * SC_PACKET + i);
        if (!face_each_other(emitter, target, point))
            continue;
        rays[count] = sc_ray_to_bulb(point->origin, target);
        colors[count++] = leaf->color;
    }
    bool blocked[SC_PACKET];
    sc_tracer_blocked(tracer, rays, count, 1, blocked);
    for (int i = 0; i < count; i++) {
        shadows->tried = glms_vec3_add(shadows->tried, colors[i]);
        shadows->seen = sc_vec3_step(shadows->seen, colors[i], !blocked[i]);
        shadows->clear += !blocked[i];
    }
    shadows->rays += count;
}

vec3s sc_glow_direct(ScTracer *tracer, const ScEmitters *emitters, const ScSamplePoints *points,
                     vec3s place, float *variance)
{
    if (emitters->nodes->len == 0)
        return glms_vec3_zero();
    Cut cut;
    find_cut(&cut, emitters, place, points->sample->normal);
    if (cut.total < NEGLIGIBLE)
        return glms_vec3_zero();
    Shadows shadows = {0};
    const float wanted = MIN(cut.total / LIGHT_PER_ROUND, MAX_ROUNDS) * SC_PACKET;
    for (uint32_t round = 0; round < MAX_ROUNDS; round++) {
        trace_round(tracer, emitters, points, &cut, round, &shadows);
        const bool even = shadows.clear == 0 || shadows.clear == shadows.rays;
        if ((float)shadows.rays >= MAX(even ? wanted / 4 : wanted, SC_PACKET / 2.0F))
            break;
    }
    if (shadows.clear == 0)
        return glms_vec3_zero();
    const float share = (float)shadows.clear / (float)shadows.rays;
    *variance += cut.total * cut.total * share * (1 - share) / (float)shadows.rays;
    for (int i = 0; i < 3; i++)
        cut.light.raw[i] *=
            shadows.tried.raw[i] > 0 ? shadows.seen.raw[i] / shadows.tried.raw[i] : share;
    return cut.light;
}

bool sc_glow_sample(const ScEmitters *emitters, vec3s point, vec3s normal, uint32_t random,
                    ScRay *ray, vec3s *light)
{
    if (emitters->nodes->len == 0)
        return false;
    float probability;
    const ScEmitterNode *leaf =
        choose_leaf(emitters, sc_emitters_node(emitters, 0), (ScRay){point, normal},
                    sc_unit_float(random), &probability);
    const float arriving = leaf != NULL ? light_of(emitters, leaf, point, normal) : 0;
    if (!(arriving > 0))
        return false;
    /* Of a triangle that the horizon cuts, only the part above it gives the light. */
    const int tries = 4;
    for (int i = 0; i < tries; i++) {
        const vec3s target = point_on(emitter_of(emitters, leaf), sc_hash_bits(random) + i);
        *ray = sc_ray_to_bulb(point, target);
        if (glms_vec3_dot(ray->direction, normal) > 0)
            break;
    }
    *light = glms_vec3_scale(leaf->color, arriving / probability);
    return true;
}
