#include "editor/spatial/ray-scene-private.h"

#include <glib/gi18n.h>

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
