#include "editor/exchange/reduce/clearance.h"

#include "editor/threads/parallel.h"

/* In cells: faces nearer than the first lie in one another, and within the second they touch. */
#define COINCIDENT 1e-3F
#define TOUCHING 0.02F
/* Of the gap between two layers, what each may use. The rest is for between the samples. */
#define GAP_SHARE 0.35F
/* The share of the way to its middle at which a triangle's corners are probed. */
#define INSET 0.1F
#define SAME_FACING 0.7F
#define BATCH 256

typedef struct {
    const ScWeldedMesh *mesh;
    const ScRayScene *scene; /* of all triangles, in their order */
    float shape_error;
    ScClearance *clearances;
    GMutex lock; /* of those */
} Search;

static void narrow(Search *search, const uint32_t *points, int count, ScClearance to)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&search->lock);
    for (int i = 0; i < count; i++) {
        ScClearance *own = &search->clearances[points[i]];
        *own = (ScClearance){MIN(own->front, to.front), MIN(own->back, to.back),
                             MIN(own->outline, to.outline)};
    }
}

static bool is_visible(const ScWeldedMesh *mesh, const ScWeldedTriangle *triangle)
{
    return sc_welded_tile(mesh, triangle->tile)->tile->visible;
}

/* Looks for faces that lie just over or under a place, and face the same way. */
static void probe_layers(Search *search, const ScWeldedTriangle *own, vec3s place, vec3s normal)
{
    const float reach = search->shape_error / GAP_SHARE;
    ScCrossings crossings;
    sc_ray_scene_crossings(search->scene, (ScRay){sc_vec3_step(place, normal, -reach), normal},
                           2 * reach, &crossings);
    for (const ScRayHit *hit = crossings.hits; hit < crossings.hits + crossings.count; hit++) {
        const ScWeldedTriangle *other = &search->mesh->triangles[hit->triangle];
        const float height = hit->distance - reach;
        if (other == own || fabsf(height) < COINCIDENT || !is_visible(search->mesh, other))
            continue;
        const ScFacet facet = sc_welded_facet(search->mesh, other);
        if (glms_vec3_dot(sc_facet_normal(&facet), normal) < SAME_FACING)
            continue;
        const float room = GAP_SHARE * fabsf(height);
        narrow(search, (height > 0 ? own : other)->points, 3,
               (ScClearance){room, INFINITY, INFINITY});
        narrow(search, (height > 0 ? other : own)->points, 3,
               (ScClearance){INFINITY, room, INFINITY});
    }
}

static bool is_open(const ScWeldedMesh *mesh, const uint32_t ends[2])
{
    uint32_t corner = mesh->first_corner[ends[1]];
    for (int i = 0; i < SC_MAX_VALENCE && corner != SC_NO_INDEX; i++) {
        if (mesh->triangles[corner / 3].points[(corner + 1) % 3] == ends[0])
            return false;
        corner = mesh->next_corner[corner];
    }
    return true;
}

/* Traces a small loop round an open edge. That crosses a face on which the edge stands twice, and
 * one that ends there too, with other vertices, once. */
static void probe_edge(Search *search, const ScWeldedTriangle *own, const uint32_t ends[2],
                       vec3s normal)
{
    const vec3s *points = search->mesh->points;
    /* Off the middle, where the other face may well have a vertex. */
    const vec3s place = glms_vec3_lerp(points[ends[0]], points[ends[1]], 0.47F);
    const vec3s along = glms_vec3_normalize(glms_vec3_sub(points[ends[1]], points[ends[0]]));
    const vec3s across = glms_vec3_cross(normal, along);
    vec3s loop[3];
    for (int i = 0; i < 3; i++) {
        const float angle = 0.3F + 2 * GLM_PIf * (float)i / 3;
        loop[i] = sc_vec3_step(sc_vec3_step(place, across, 2 * TOUCHING * cosf(angle)), normal,
                               2 * TOUCHING * sinf(angle));
    }
    bool ends_here = false;
    for (int i = 0; i < 3; i++) {
        const vec3s way = glms_vec3_sub(loop[(i + 1) % 3], loop[i]);
        ScCrossings crossings;
        sc_ray_scene_crossings(search->scene, (ScRay){loop[i], glms_vec3_normalize(way)},
                               glms_vec3_norm(way), &crossings);
        for (const ScRayHit *hit = crossings.hits; hit < crossings.hits + crossings.count; hit++) {
            const ScWeldedTriangle *other = &search->mesh->triangles[hit->triangle];
            if (other == own || !is_visible(search->mesh, other))
                continue;
            ends_here = !ends_here;
            const ScFacet facet = sc_welded_facet(search->mesh, other);
            if (glms_vec3_dot(sc_facet_normal(&facet), normal) < SAME_FACING)
                narrow(search, other->points, 3, (ScClearance){INFINITY, TOUCHING, INFINITY});
        }
    }
    if (ends_here)
        narrow(search, ends, 2, (ScClearance){INFINITY, INFINITY, 0});
}

static void probe_range(size_t first, size_t end, gpointer data)
{
    Search *search = data;
    const ScWeldedMesh *mesh = search->mesh;
    for (const ScWeldedTriangle *own = mesh->triangles + first; own < mesh->triangles + end;
         own++) {
        const ScFacet facet = sc_welded_facet(mesh, own);
        const vec3s *corners = facet.corners;
        const vec3s normal = sc_facet_normal(&facet);
        if (!is_visible(mesh, own) || glms_vec3_norm2(normal) == 0) {
            narrow(search, own->points, 3, (ScClearance){0});
            continue;
        }
        const vec3s middle =
            glms_vec3_divs(glms_vec3_add(glms_vec3_add(corners[0], corners[1]), corners[2]), 3);
        for (int i = 0; i < 3; i++) {
            const uint32_t ends[] = {own->points[i], own->points[(i + 1) % 3]};
            const bool open = is_open(mesh, ends);
            /* Inside a surface, its neighbours' middles are near enough. */
            if (open || i == 0)
                probe_layers(search, own, open ? glms_vec3_lerp(corners[i], middle, INSET) : middle,
                             normal);
            if (open)
                probe_edge(search, own, ends, normal);
        }
    }
}

ScClearance *sc_clearances_find(const ScWeldedMesh *mesh, float shape_error, ScProgress *progress,
                                GError **error)
{
    g_autofree ScClearance *clearances = g_new(ScClearance, mesh->point_count + 1);
    for (guint i = 0; i < mesh->point_count; i++)
        clearances[i] = (ScClearance){shape_error, shape_error, shape_error};
    if (shape_error == 0 || mesh->triangle_count == 0)
        return g_steal_pointer(&clearances);
    g_autoptr(GArray) all = g_array_sized_new(FALSE, FALSE, sizeof(guint), mesh->triangle_count);
    for (guint i = 0; i < mesh->triangle_count; i++)
        g_array_append_val(all, i);
    g_autoptr(ScRayScene) scene = sc_welded_ray_scene(mesh, all, error);
    Search search = {mesh, scene, shape_error, clearances};
    g_mutex_init(&search.lock);
    const bool found = scene != NULL && sc_parallel_for(mesh->triangle_count, BATCH, 0, probe_range,
                                                        &search, progress, error);
    g_mutex_clear(&search.lock);
    return found ? g_steal_pointer(&clearances) : NULL;
}
