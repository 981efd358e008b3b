/* The queries of ray-scene.h. */
#include "editor/spatial/ray-scene-private.h"

#define OCTANTS 8

/* What the filters of a query get as their context. Each uses only its own members. */
typedef struct {
    ScEmbreeQuery query;
    ScCrossings *crossings;
    ScHitFilterFunc stops;
    gpointer data;
} Collector;

typedef struct {
    const ScRayScene *layer;
    ScBounds box;
    GArray *triangles;
} BoxQuery;

static bool add_if_in_box(struct RTCPointQueryFunctionArguments *call)
{
    const BoxQuery *query = call->userPtr;
    const uint32_t triangle = triangle_of(query->layer, call->geomID, call->primID);
    const ScFacet facet = sc_ray_scene_facet(query->layer, triangle);
    if (!is_removed(query->layer, triangle) &&
        sc_bounds_overlap(sc_facet_bounds(&facet), query->box))
        g_array_append_val(query->triangles, triangle);
    return false;
}

GArray *sc_ray_scene_triangles_in(const ScRayScene *scene, ScBounds box)
{
    const vec3s middle = sc_bounds_center(box);
    BoxQuery query = {scene, box, g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    for (; query.layer != NULL; query.layer = query.layer->below) {
        struct RTCPointQuery ball = {middle.x, middle.y, middle.z,
                                     .radius = glms_vec3_distance(middle, box.max)};
        struct RTCPointQueryContext context;
        rtcInitPointQueryContext(&context);
        rtcPointQuery(query.layer->scene, &ball, &context, add_if_in_box, &query);
    }
    return query.triangles;
}

static struct RTCRay embree_ray(ScRay ray, float reach)
{
    return (struct RTCRay){
        .org_x = ray.origin.x,
        .org_y = ray.origin.y,
        .org_z = ray.origin.z,
        .dir_x = ray.direction.x,
        .dir_y = ray.direction.y,
        .dir_z = ray.direction.z,
        .tfar = MAX(reach, 0),
        .mask = UINT_MAX,
    };
}

/* A query of one layer. */
typedef struct {
    ScEmbreeQuery query; /* must be first: the filter casts its context to this struct */
    const ScRayScene *layer;
    ScHoleFunc is_hole; /* may be NULL */
    gconstpointer data;
} LayerQuery;

static void skip_further_holes(const struct RTCFilterFunctionNArguments *call)
{
    const LayerQuery *query = (const LayerQuery *)call->context;
    for (unsigned i = 0; i < call->N; i++) {
        if (call->valid[i] == 0)
            continue;
        const ScRayHit hit = hit_of(query->layer, call->hit, call->N, i, 0);
        if (is_removed(query->layer, hit.triangle) ||
            (query->is_hole != NULL && query->is_hole(&hit, query->data)))
            call->valid[i] = 0;
    }
}

static inline void begin_query(LayerQuery *query, const ScRayScene *layer, bool coherent,
                               ScHoleFunc is_hole)
{
    query->layer = layer;
    query->is_hole = is_hole;
    sc_embree_query_init(&query->query, coherent,
                         layer->removed != NULL || is_hole != NULL ? skip_further_holes : NULL);
}

bool sc_ray_scene_blocked_except(const ScRayScene *scene, ScRay ray, float reach,
                                 ScHoleFunc is_hole, gconstpointer data)
{
    struct RTCRay traced = embree_ray(ray, reach);
    /* Embree marks a hit by setting tfar to minus infinity. */
    for (; scene != NULL && traced.tfar >= 0; scene = scene->below) {
        LayerQuery query;
        begin_query(&query, scene, false, is_hole);
        query.data = data;
        rtcOccluded1(scene->scene, SC_ANY(&query.query, &traced));
    }
    return traced.tfar < 0;
}

bool sc_ray_scene_blocked(const ScRayScene *scene, ScRay ray, float reach)
{
    return sc_ray_scene_blocked_except(scene, ray, reach, NULL, NULL);
}

bool sc_ray_scene_clear(const ScRayScene *scene, vec3s from, vec3s to)
{
    /* Embree measures in lengths of the direction. */
    return glms_vec3_eqv(from, to) ||
           !sc_ray_scene_blocked(scene, (ScRay){from, glms_vec3_sub(to, from)}, 1);
}

bool sc_ray_scene_nearest(const ScRayScene *scene, ScRay ray, ScRayHit *hit)
{
    *hit = (ScRayHit){.distance = INFINITY};
    for (; scene != NULL; scene = scene->below) {
        struct RTCRayHit traced = {embree_ray(ray, hit->distance),
                                   .hit.geomID = RTC_INVALID_GEOMETRY_ID};
        LayerQuery query;
        begin_query(&query, scene, false, NULL);
        rtcIntersect1(scene->scene, SC_NEAREST(&query.query, &traced));
        if (traced.hit.geomID != RTC_INVALID_GEOMETRY_ID)
            *hit = hit_of(scene, &traced.hit, 1, 0, traced.ray.tfar);
    }
    return isfinite(hit->distance);
}

typedef struct {
    struct RTCRayHit16 traced;
    _Alignas(64) int valid[SC_PACKET];
} Packet;

static void fill_packet(Packet *packet, const ScRay *rays, int count, float reach)
{
    struct RTCRay16 *lanes = &packet->traced.ray;
    for (int i = 0; i < SC_PACKET; i++) {
        packet->valid[i] = i < count ? -1 : 0;
        lanes->tnear[i] = 0;
        lanes->tfar[i] = reach;
        lanes->time[i] = 0;
        lanes->mask[i] = UINT_MAX;
        lanes->id[i] = 0;
        lanes->flags[i] = 0;
    }
    /* Lanes that are not in use repeat the last ray. */
    ScRay padded[SC_PACKET];
    if (count < SC_PACKET) {
        for (int i = 0; i < SC_PACKET; i++)
            padded[i] = rays[MIN(i, count - 1)];
        rays = padded;
    }
#pragma GCC unroll 16
    for (int i = 0; i < SC_PACKET; i++) {
        lanes->org_x[i] = rays[i].origin.x;
        lanes->org_y[i] = rays[i].origin.y;
        lanes->org_z[i] = rays[i].origin.z;
        lanes->dir_x[i] = rays[i].direction.x;
        lanes->dir_y[i] = rays[i].direction.y;
        lanes->dir_z[i] = rays[i].direction.z;
    }
}

static guint blocked_lanes(const ScRayScene *scene, Packet *packet, int count, bool coherent,
                           ScHoleFunc is_hole, gconstpointer data)
{
    /* Embree passes over the rays that are blocked already. */
    for (; scene != NULL; scene = scene->below) {
        LayerQuery query;
        begin_query(&query, scene, coherent, is_hole);
        query.data = data;
        rtcOccluded16(packet->valid, scene->scene, SC_ANY(&query.query, &packet->traced.ray));
    }
    guint blocked = 0;
    for (int i = 0; i < count; i++)
        blocked |= (guint)(packet->traced.ray.tfar[i] < 0) << i;
    return blocked;
}

guint sc_ray_scene_blocked_packet(const ScRayScene *scene, const ScRay *rays, int count,
                                  float reach)
{
    Packet packet;
    fill_packet(&packet, rays, count, reach);
    return blocked_lanes(scene, &packet, count, false, NULL, NULL);
}

guint sc_ray_scene_blocked_bundle(const ScRayScene *scene, const ScRay *rays, int count,
                                  float reach, ScHoleFunc is_hole, gconstpointer data)
{
    Packet packet;
    fill_packet(&packet, rays, count, reach);
    return blocked_lanes(scene, &packet, count, true, is_hole, data);
}

static void nearest_packet(const ScRayScene *scene, const ScRay *rays, int count, bool coherent,
                           ScRayHit *hits)
{
    Packet packet;
    fill_packet(&packet, rays, count, INFINITY);
    for (const ScRayScene *layer = scene; layer != NULL; layer = layer->below) {
        /* That makes each geometry id the invalid one. */
        memset(&packet.traced.hit, UINT8_MAX, sizeof packet.traced.hit);
        LayerQuery query;
        begin_query(&query, layer, coherent, NULL);
        rtcIntersect16(packet.valid, layer->scene, SC_NEAREST(&query.query, &packet.traced));
        const struct RTCHit16 *met = &packet.traced.hit;
        for (int i = 0; i < count; i++) {
            if (layer == scene || met->geomID[i] != RTC_INVALID_GEOMETRY_ID)
                hits[i] = (ScRayHit){triangle_of(layer, met->geomID[i], met->primID[i]),
                                     packet.traced.ray.tfar[i], met->u[i], met->v[i]};
        }
    }
}

void sc_ray_scene_nearest_many(const ScRayScene *scene, const ScRay *rays, int count,
                               ScRayHit *hits)
{
    for (int first = 0; first < count; first += SC_PACKET)
        nearest_packet(scene, rays + first, MIN(count - first, SC_PACKET), false, hits + first);
}

/* Rays that wait for a packet of their octant to fill up. */
typedef struct {
    ScRay rays[SC_PACKET];
    int places[SC_PACKET];
} Queue;

static void trace_queue(const ScRayScene *scene, const Queue *queue, int count, ScRayHit *hits)
{
    ScRayHit found[SC_PACKET];
    if (count > 0)
        nearest_packet(scene, queue->rays, count, true, found);
    for (int i = 0; i < count; i++)
        hits[queue->places[i]] = found[i];
}

/* Embree walks its tree once for each octant of directions in a coherent packet. */
void sc_ray_scene_nearest_fan(const ScRayScene *scene, const ScRay *rays, int count, ScRayHit *hits)
{
    Queue queues[OCTANTS];
    int lengths[OCTANTS] = {0};
    for (int i = 0; i < count; i++) {
        const vec3s way = rays[i].direction;
        const int octant = (way.x < 0) + 2 * (way.y < 0) + 4 * (way.z < 0);
        queues[octant].rays[lengths[octant]] = rays[i];
        queues[octant].places[lengths[octant]] = i;
        lengths[octant] = (lengths[octant] + 1) % SC_PACKET;
        if (lengths[octant] == 0)
            trace_queue(scene, &queues[octant], SC_PACKET, hits);
    }
    for (int octant = 0; octant < OCTANTS; octant++)
        trace_queue(scene, &queues[octant], lengths[octant], hits);
}

static bool comes_before(const ScRayHit *a, const ScRayHit *b)
{
    return a->distance < b->distance || (a->distance == b->distance && a->triangle < b->triangle);
}

/* Records each hit and rejects it, so that the ray goes on to the rest. They come in no particular
 * order. */
static void collect(const struct RTCFilterFunctionNArguments *call)
{
    call->valid[0] = 0;
    const struct RTCHit *met = (const struct RTCHit *)call->hit;
    if (met->geomID != SOLID)
        return;
    const ScRayHit hit = {met->primID, ((const struct RTCRay *)call->ray)->tfar, met->u, met->v};
    ScCrossings *crossings = ((const Collector *)call->context)->crossings;
    int place = crossings->count;
    for (; place > 0 && comes_before(&hit, &crossings->hits[place - 1]); place--) {
        if (place < SC_MAX_CROSSINGS)
            crossings->hits[place] = crossings->hits[place - 1];
    }
    if (place < SC_MAX_CROSSINGS)
        crossings->hits[place] = hit;
    crossings->count = MIN(crossings->count + 1, SC_MAX_CROSSINGS);
}

void sc_ray_scene_crossings(const ScRayScene *scene, ScRay ray, float reach, ScCrossings *crossings)
{
    struct RTCRay traced = embree_ray(ray, reach);
    Collector collector = {.crossings = crossings};
    crossings->count = 0;
    sc_embree_query_init(&collector.query, false, collect);
    rtcOccluded1(scene->scene, SC_ANY(&collector.query, &traced));
}

static void filter_hits(const struct RTCFilterFunctionNArguments *call)
{
    const Collector *collector = (const Collector *)call->context;
    const struct RTCHit *met = (const struct RTCHit *)call->hit;
    const ScRayHit hit = {met->primID, ((const struct RTCRay *)call->ray)->tfar, met->u, met->v};
    if (met->geomID != SOLID || !collector->stops(&hit, collector->data))
        call->valid[0] = 0;
}

float sc_ray_scene_trace_filtered(const ScRayScene *scene, ScRay ray, float reach,
                                  ScHitFilterFunc stops, gpointer data)
{
    struct RTCRayHit traced = {embree_ray(ray, reach), .hit.geomID = RTC_INVALID_GEOMETRY_ID};
    Collector collector = {.stops = stops, .data = data};
    sc_embree_query_init(&collector.query, false, filter_hits);
    rtcIntersect1(scene->scene, SC_NEAREST(&collector.query, &traced));
    return traced.ray.tfar;
}
