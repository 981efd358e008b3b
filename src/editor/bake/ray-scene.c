#include "editor/bake/ray-scene.h"

#include "config.h"

#include <glib/gi18n.h>

#if SC_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

struct ScRayScene {
    RTCDevice device;
    RTCScene scene;
    RTCGeometry geometry; /* NULL without triangles */
    vec3s *vertices;
    uint32_t *indices;
};

static bool check(RTCDevice device, GError **error)
{
    const enum RTCError code = rtcGetDeviceError(device);
    if (code == RTC_ERROR_NONE)
        return true;
    if (code == RTC_ERROR_OUT_OF_MEMORY)
        return sc_fail(error, SC_ERROR_FAILED, _("there is not enough memory to trace rays"));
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

ScRayScene *sc_ray_scene_new(size_t vertices, size_t triangles, int threads, GError **error)
{
    g_autoptr(ScRayScene) scene = g_new0(ScRayScene, 1);
    scene->device = device_for(threads);
    if (!check(scene->device, error))
        return NULL;
    scene->scene = rtcNewScene(scene->device);
    /* Rays from vertices often run exactly through shared edges, and must not slip between. */
    rtcSetSceneFlags(scene->scene, RTC_SCENE_FLAG_ROBUST);
    if (triangles > 0) {
        scene->geometry = rtcNewGeometry(scene->device, RTC_GEOMETRY_TYPE_TRIANGLE);
        scene->vertices = rtcSetNewGeometryBuffer(scene->geometry, RTC_BUFFER_TYPE_VERTEX, 0,
                                                  RTC_FORMAT_FLOAT3, sizeof(vec3s), vertices);
        scene->indices = rtcSetNewGeometryBuffer(scene->geometry, RTC_BUFFER_TYPE_INDEX, 0,
                                                 RTC_FORMAT_UINT3, 3 * sizeof(uint32_t), triangles);
    }
    return check(scene->device, error) ? g_steal_pointer(&scene) : NULL;
}

void sc_ray_scene_free(ScRayScene *scene)
{
    g_clear_pointer(&scene->geometry, rtcReleaseGeometry);
    g_clear_pointer(&scene->scene, rtcReleaseScene);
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

bool sc_ray_scene_build(ScRayScene *scene, GError **error)
{
    if (scene->geometry != NULL) {
        rtcCommitGeometry(scene->geometry);
        rtcAttachGeometry(scene->scene, scene->geometry);
    }
    rtcCommitScene(scene->scene);
    return check(scene->device, error);
}

bool sc_ray_scene_blocked(const ScRayScene *scene, ScRay ray, float reach)
{
    struct RTCRay query = {
        .org_x = ray.origin.x,
        .org_y = ray.origin.y,
        .org_z = ray.origin.z,
        .dir_x = ray.direction.x,
        .dir_y = ray.direction.y,
        .dir_z = ray.direction.z,
        .tfar = MAX(reach, 0),
        .mask = UINT_MAX,
    };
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
