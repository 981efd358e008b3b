#include "editor/spatial/ray-scene.h"

#include "editor/spatial/embree.h"

#include <glib/gi18n.h>

#define OCTANTS 8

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

/* What the filters of a query get as their context. Each uses only its own members. */
typedef struct {
    ScEmbreeQuery query;
    ScCrossings *crossings;
    ScHitFilterFunc stops;
    gpointer data;
} Collector;

static bool out_of_memory(GError **error)
{
    return sc_fail(error, SC_ERROR_FAILED, _("there is not enough memory to trace rays"));
}

static bool check(RTCDevice device, GError **error)
{
    const enum RTCError code = rtcGetDeviceError(device);
    if (code == RTC_ERROR_NONE)
        return true;
    if (code == RTC_ERROR_OUT_OF_MEMORY)
        return out_of_memory(error);
    if (code == RTC_ERROR_UNSUPPORTED_CPU)
        return sc_fail(error, SC_ERROR_FAILED, _("Embree does not support this processor"));
    return sc_fail(error, SC_ERROR_FAILED, _("Embree failed with error %d"), code);
}

/* Starting a device takes longer than a small bake, so each is kept for the life of the process. */
static RTCDevice device_for(int threads)
{
    static GMutex lock;
    static GHashTable *devices;
    g_mutex_lock(&lock);
    if (devices == NULL)
        devices = g_hash_table_new(NULL, NULL);
    RTCDevice device = g_hash_table_lookup(devices, GINT_TO_POINTER(threads));
    if (device == NULL) {
        g_autofree char *config = g_strdup_printf("threads=%d", threads);
        device = rtcNewDevice(config);
        g_hash_table_insert(devices, GINT_TO_POINTER(threads), device);
    }
    g_mutex_unlock(&lock);
    return device;
}

ScRayScene *sc_ray_scene_new(const ScRaySceneOptions *plan, GError **error)
{
    g_autoptr(ScRayScene) scene = g_new0(ScRayScene, 1);
    scene->plan = *plan;
    scene->device = device_for(plan->threads);
    if (!check(scene->device, error))
        return NULL;
    scene->scene = rtcNewScene(scene->device);
    /* Rays from vertices often run exactly through shared edges, and must not slip between. */
    rtcSetSceneFlags(scene->scene,
                     RTC_SCENE_FLAG_ROBUST |
                         (plan->is_hole != NULL || plan->filtered ? SC_QUERY_FILTERS : 0));
    if (plan->brief)
        rtcSetSceneBuildQuality(scene->scene, RTC_BUILD_QUALITY_LOW);
    /* Embree reads 16 bytes at a time, so each buffer has an entry to spare. */
    scene->vertices = g_try_new0(vec3s, plan->vertices + 1);
    scene->indices = g_try_new0(uint32_t, 3 * (plan->solid + plan->holed + 1));
    const bool made = (scene->vertices != NULL && scene->indices != NULL) || out_of_memory(error);
    return made && check(scene->device, error) ? g_steal_pointer(&scene) : NULL;
}

void sc_ray_scene_free(ScRayScene *scene)
{
    g_clear_pointer(&scene->scene, rtcReleaseScene);
    g_free(scene->vertices);
    g_free(scene->indices);
    g_free(scene->removed);
    ScRayScene *below = scene->below;
    g_free(scene);
    if (below != NULL)
        sc_ray_scene_free(below);
}

vec3s *sc_ray_scene_vertices(ScRayScene *scene)
{
    return scene->vertices;
}

uint32_t *sc_ray_scene_indices(ScRayScene *scene)
{
    return scene->indices;
}

static uint32_t triangle_of(const ScRayScene *layer, unsigned geometry, unsigned primitive)
{
    return layer->first_triangle + (geometry == HOLED ? layer->plan.solid : 0) + primitive;
}

/* A packet of hits holds all the values of one field, and then those of the next. */
static ScRayHit hit_of(const ScRayScene *scene, const void *packet, unsigned count, unsigned index,
                       float distance)
{
    struct RTCHit hit;
    for (size_t offset = 0; offset < offsetof(struct RTCHit, instID); offset += sizeof(float))
        memcpy((char *)&hit + offset, (const char *)packet + offset * count + index * sizeof(float),
               sizeof(float));
    return (ScRayHit){triangle_of(scene, hit.geomID, hit.primID), distance, hit.u, hit.v};
}

static void skip_holes(const struct RTCFilterFunctionNArguments *call)
{
    const ScRayScene *scene = call->geometryUserPtr;
    for (unsigned i = 0; i < call->N; i++) {
        if (call->valid[i] == 0)
            continue;
        const ScRayHit hit = hit_of(scene, call->hit, call->N, i, 0);
        if (scene->plan.is_hole(&hit, scene->plan.data))
            call->valid[i] = 0;
    }
}

static void attach(ScRayScene *scene, unsigned id, size_t first, size_t count)
{
    if (count == 0)
        return;
    const size_t stride = 3 * sizeof(uint32_t);
    RTCGeometry geometry = rtcNewGeometry(scene->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                               scene->vertices, 0, sizeof(vec3s), scene->plan.vertices);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, scene->indices,
                               first * stride, stride, count);
    if (id == HOLED) {
        rtcSetGeometryUserData(geometry, scene);
        rtcSetGeometryIntersectFilterFunction(geometry, skip_holes);
        rtcSetGeometryOccludedFilterFunction(geometry, skip_holes);
    }
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene->scene, geometry, id);
    rtcReleaseGeometry(geometry);
}

bool sc_ray_scene_build(ScRayScene *scene, GError **error)
{
    attach(scene, SOLID, 0, scene->plan.solid);
    attach(scene, HOLED, scene->plan.solid, scene->plan.holed);
    rtcCommitScene(scene->scene);
    return check(scene->device, error);
}

void sc_ray_scene_stack(ScRayScene *top, ScRayScene *below)
{
    top->below = below;
    if (below == NULL)
        return;
    top->first_vertex = below->first_vertex + below->plan.vertices;
    top->first_triangle = below->first_triangle + below->plan.solid + below->plan.holed;
}

ScRayScene *sc_ray_scene_pop(ScRayScene *scene)
{
    ScRayScene *below = g_steal_pointer(&scene->below);
    sc_ray_scene_free(scene);
    return below;
}

void sc_ray_scene_remove(ScRayScene *scene, size_t first_vertex, size_t count)
{
    while (first_vertex < scene->first_vertex)
        scene = scene->below;
    if (scene->removed == NULL)
        scene->removed = g_new0(bool, scene->plan.vertices + 1);
    memset(scene->removed + (first_vertex - scene->first_vertex), true, count);
    scene->removed_count += count;
}

ScRaySceneSize sc_ray_scene_size(const ScRayScene *scene)
{
    if (scene == NULL)
        return (ScRaySceneSize){0};
    ScRaySceneSize size = {.vertices = scene->first_vertex + scene->plan.vertices,
                           .top_vertices = scene->plan.vertices - scene->removed_count};
    for (; scene != NULL; scene = scene->below)
        size.layers++;
    return size;
}

static const ScRayScene *layer_of(const ScRayScene *scene, uint32_t triangle)
{
    while (triangle < scene->first_triangle)
        scene = scene->below;
    return scene;
}

/* They count from the layer's own first vertex. */
static const uint32_t *corners_in(const ScRayScene *layer, uint32_t triangle)
{
    return &layer->indices[3 * (size_t)(triangle - layer->first_triangle)];
}

static bool is_removed(const ScRayScene *layer, uint32_t triangle)
{
    return layer->removed != NULL && layer->removed[corners_in(layer, triangle)[0]];
}

void sc_ray_scene_corners(const ScRayScene *scene, uint32_t triangle, uint32_t corners[3])
{
    const ScRayScene *layer = layer_of(scene, triangle);
    for (int i = 0; i < 3; i++)
        corners[i] = layer->first_vertex + corners_in(layer, triangle)[i];
}

ScFacet sc_ray_scene_facet(const ScRayScene *scene, uint32_t triangle)
{
    const ScRayScene *layer = layer_of(scene, triangle);
    const uint32_t *corners = corners_in(layer, triangle);
    const vec3s *vertices = layer->vertices;
    return (ScFacet){{vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]}};
}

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
