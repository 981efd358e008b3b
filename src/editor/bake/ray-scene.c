#include "editor/bake/ray-scene.h"

#include "config.h"

#include <glib/gi18n.h>

#if SC_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#define QUERY_FILTERS RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS
#else
#include <embree3/rtcore.h>
#define QUERY_FILTERS RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION
#endif

/* Embree's geometry ids. Only the second pays for a callback on each hit. */
enum {
    SOLID,
    HOLED,
};

struct ScRayScene {
    ScRayScenePlan plan;
    RTCDevice device;
    RTCScene scene;
    vec3s *vertices;
    uint32_t *indices;
};

/* Embree hands a filter the address of the context, which is thus that of the whole. */
typedef struct {
#if SC_EMBREE_MAJOR >= 4
    struct RTCRayQueryContext context;
#else
    struct RTCIntersectContext context;
#endif
    ScCrossings *crossings;
    ScSieveFunc stops;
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

ScRayScene *sc_ray_scene_new(const ScRayScenePlan *plan, GError **error)
{
    g_autoptr(ScRayScene) scene = g_new0(ScRayScene, 1);
    scene->plan = *plan;
    scene->device = device_for(plan->threads);
    if (!check(scene->device, error))
        return NULL;
    scene->scene = rtcNewScene(scene->device);
    /* Rays from vertices often run exactly through shared edges, and must not slip between. */
    rtcSetSceneFlags(scene->scene, RTC_SCENE_FLAG_ROBUST |
                                       (plan->is_hole != NULL || plan->sifted ? QUERY_FILTERS : 0));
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
    g_free(scene);
}

vec3s *sc_ray_scene_vertices(ScRayScene *scene)
{
    return scene->vertices;
}

uint32_t *sc_ray_scene_indices(ScRayScene *scene)
{
    return scene->indices;
}

/* A packet of hits holds all the values of one field, and then those of the next. */
static ScRayHit hit_of(const ScRayScene *scene, const void *packet, unsigned count, unsigned index,
                       float distance)
{
    struct RTCHit hit;
    for (size_t offset = 0; offset < offsetof(struct RTCHit, instID); offset += sizeof(float))
        memcpy((char *)&hit + offset, (const char *)packet + offset * count + index * sizeof(float),
               sizeof(float));
    const size_t first = hit.geomID == HOLED ? scene->plan.solid : 0;
    return (ScRayHit){first + hit.primID, distance, hit.u, hit.v};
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

static struct RTCRay query_of(ScRay ray, float reach)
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

bool sc_ray_scene_blocked(const ScRayScene *scene, ScRay ray, float reach)
{
    struct RTCRay query = query_of(ray, reach);
#if SC_EMBREE_MAJOR >= 4
    rtcOccluded1(scene->scene, &query, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded1(scene->scene, &context, &query);
#endif
    /* Embree marks a hit by setting tfar to minus infinity. */
    return query.tfar < 0;
}

bool sc_ray_scene_clear(const ScRayScene *scene, vec3s from, vec3s to)
{
    /* Embree measures in lengths of the direction. */
    return glms_vec3_eqv(from, to) ||
           !sc_ray_scene_blocked(scene, (ScRay){from, glms_vec3_sub(to, from)}, 1);
}

bool sc_ray_scene_nearest(const ScRayScene *scene, ScRay ray, ScRayHit *hit)
{
    struct RTCRayHit query = {query_of(ray, INFINITY), .hit.geomID = RTC_INVALID_GEOMETRY_ID};
#if SC_EMBREE_MAJOR >= 4
    rtcIntersect1(scene->scene, &query, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene->scene, &context, &query);
#endif
    *hit = hit_of(scene, &query.hit, 1, 0, query.ray.tfar);
    return query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
}

typedef struct {
    struct RTCRayHit16 query;
    _Alignas(64) int valid[SC_PACKET];
} Packet;

static void fill_packet(Packet *packet, const ScRay *rays, int count, float reach)
{
    struct RTCRay16 *query = &packet->query.ray;
    *query = (struct RTCRay16){0};
    for (int i = 0; i < SC_PACKET; i++) {
        const ScRay *ray = &rays[MIN(i, count - 1)];
        packet->valid[i] = i < count ? -1 : 0;
        query->org_x[i] = ray->origin.x;
        query->org_y[i] = ray->origin.y;
        query->org_z[i] = ray->origin.z;
        query->dir_x[i] = ray->direction.x;
        query->dir_y[i] = ray->direction.y;
        query->dir_z[i] = ray->direction.z;
        query->tfar[i] = reach;
        query->mask[i] = UINT_MAX;
    }
}

guint sc_ray_scene_blocked_packet(const ScRayScene *scene, const ScRay *rays, int count,
                                  float reach)
{
    Packet packet;
    fill_packet(&packet, rays, count, reach);
#if SC_EMBREE_MAJOR >= 4
    rtcOccluded16(packet.valid, scene->scene, &packet.query.ray, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded16(packet.valid, scene->scene, &context, &packet.query.ray);
#endif
    guint blocked = 0;
    for (int i = 0; i < count; i++)
        blocked |= (guint)(packet.query.ray.tfar[i] < 0) << i;
    return blocked;
}

void sc_ray_scene_nearest_packet(const ScRayScene *scene, const ScRay *rays, int count,
                                 ScRayHit *hits)
{
    Packet packet;
    fill_packet(&packet, rays, count, INFINITY);
    /* That makes each geometry id the invalid one. */
    memset(&packet.query.hit, UINT8_MAX, sizeof packet.query.hit);
#if SC_EMBREE_MAJOR >= 4
    rtcIntersect16(packet.valid, scene->scene, &packet.query, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect16(packet.valid, scene->scene, &context, &packet.query);
#endif
    for (int i = 0; i < count; i++)
        hits[i] = hit_of(scene, &packet.query.hit, SC_PACKET, i, packet.query.ray.tfar[i]);
}

static bool comes_before(const ScRayHit *a, const ScRayHit *b)
{
    return a->distance < b->distance || (a->distance == b->distance && a->triangle < b->triangle);
}

/* Turns down every hit, so that the ray goes on to meet the rest, in no particular order. */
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

void sc_ray_scene_crossings(const ScRayScene *scene, ScRay ray, ScCrossings *crossings)
{
    struct RTCRay query = query_of(ray, INFINITY);
    Collector collector = {.crossings = crossings};
    crossings->count = 0;
#if SC_EMBREE_MAJOR >= 4
    struct RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    rtcInitRayQueryContext(&collector.context);
    arguments.context = &collector.context;
    arguments.filter = collect;
    arguments.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
    rtcOccluded1(scene->scene, &query, &arguments);
#else
    rtcInitIntersectContext(&collector.context);
    collector.context.filter = collect;
    rtcOccluded1(scene->scene, &collector.context, &query);
#endif
}

static void sift(const struct RTCFilterFunctionNArguments *call)
{
    const Collector *collector = (const Collector *)call->context;
    const struct RTCHit *met = (const struct RTCHit *)call->hit;
    const ScRayHit hit = {met->primID, ((const struct RTCRay *)call->ray)->tfar, met->u, met->v};
    if (met->geomID != SOLID || !collector->stops(&hit, collector->data))
        call->valid[0] = 0;
}

float sc_ray_scene_sift(const ScRayScene *scene, ScRay ray, float reach, ScSieveFunc stops,
                        gpointer data)
{
    struct RTCRayHit query = {query_of(ray, reach), .hit.geomID = RTC_INVALID_GEOMETRY_ID};
    Collector collector = {.stops = stops, .data = data};
#if SC_EMBREE_MAJOR >= 4
    struct RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    rtcInitRayQueryContext(&collector.context);
    arguments.context = &collector.context;
    arguments.filter = sift;
    arguments.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
    rtcIntersect1(scene->scene, &query, &arguments);
#else
    rtcInitIntersectContext(&collector.context);
    collector.context.filter = sift;
    rtcIntersect1(scene->scene, &collector.context, &query);
#endif
    return query.ray.tfar;
}
