#include "editor/exchange/reduce/hidden-faces.h"

#include "editor/spatial/ray-scene.h"
#include "editor/threads/parallel.h"
#include "model/level/level-query.h"

/* In cells: rays start this far off a face, and faces this near to each other touch. */
#define LIFT 3e-3F
#define SAMPLE_SPACING 0.25F
/* A floor with less room over it holds no player. */
#define HEADROOM 1.0F
/* A triangle that would need more rows of samples stays. */
#define MAX_ROWS 48
/* The share of the way to its middle at which a triangle's edges are sampled. */
#define INSET 0.02F
#define RAYS 12
#define GOLDEN_ANGLE 2.39996323F
/* The Y of a normal over which a face is a floor, and over which it is level. */
#define FLOOR 0.7F
#define LEVEL 0.999F
#define BATCH 256

typedef enum {
    MEETS_NOTHING,
    MEETS_FRONT,
    MEETS_BACK,
} Meeting;

typedef struct {
    const ScWeldedMesh *mesh;
    ScRayScene *scene;
    GArray *opaque; /* for each triangle of the scene, its index in the mesh */
    float lowest_floor;
    bool *hidden;
} Search;

static const ScMaterial *material_of(const ScWeldedMesh *mesh, const ScWeldedTriangle *triangle)
{
    return sc_level_material(mesh->level, triangle->material);
}

static bool is_drawn(const ScWeldedMesh *mesh, const ScWeldedTriangle *triangle)
{
    return !triangle->removed && sc_welded_tile(mesh, triangle->tile)->tile->visible;
}

/* Where two tiles touch, a ray leaves the one as it enters the other. Within one tile, two faces
 * that are back to back are a sheet with two fronts. */
static Meeting first_meeting(const Search *search, ScRay ray, float *distance)
{
    ScCrossings crossings;
    sc_ray_scene_crossings(search->scene, ray, INFINITY, &crossings);
    *distance = crossings.count > 0 ? crossings.hits[0].distance : INFINITY;
    uint32_t tiles[SC_MAX_CROSSINGS];
    bool fronts[SC_MAX_CROSSINGS];
    int count = 0;
    for (; count < crossings.count && crossings.hits[count].distance < *distance + LIFT; count++) {
        const guint index = g_array_index(search->opaque, guint, crossings.hits[count].triangle);
        const ScWeldedTriangle *triangle = &search->mesh->triangles[index];
        const ScFacet facet = sc_welded_facet(search->mesh, triangle);
        tiles[count] = triangle->tile;
        fronts[count] = material_of(search->mesh, triangle)->double_sided ||
                        glms_vec3_dot(sc_facet_cross(&facet), ray.direction) < 0;
    }
    for (int back = 0; back < count; back++) {
        bool alone = true;
        for (int other = 0; other < count; other++)
            alone &= !fronts[other] || tiles[other] != tiles[back];
        if (alone)
            return MEETS_BACK;
    }
    return count > 0 ? MEETS_FRONT : MEETS_NOTHING;
}

/* Whether it looks only at the backs of faces, or down into the void under them. */
static bool is_buried(const Search *search, vec3s point, vec3s normal)
{
    const vec3s origin = sc_vec3_step(point, normal, LIFT);
    vec3s across;
    vec3s along;
    sc_tangent_frame(normal, &across, &along);
    bool enclosed = false;
    float distance = 0;
    for (int i = 0; i < RAYS; i++) {
        const float rise = 1 - (float)i / RAYS;
        const float radius = sqrtf(1 - rise * rise);
        vec3s direction = glms_vec3_scale(normal, rise);
        direction = sc_vec3_step(direction, across, radius * cosf(GOLDEN_ANGLE * (float)i));
        direction = sc_vec3_step(direction, along, radius * sinf(GOLDEN_ANGLE * (float)i));
        const Meeting meeting = first_meeting(search, (ScRay){origin, direction}, &distance);
        if (meeting == MEETS_FRONT || (meeting == MEETS_NOTHING && direction.y >= 0))
            return false;
        enclosed |= meeting == MEETS_BACK;
    }
    const bool roofed =
        first_meeting(search, (ScRay){origin, sc_vec3(0, 1, 0)}, &distance) == MEETS_BACK &&
        distance < HEADROOM;
    return roofed || (enclosed && normal.y < FLOOR);
}

static bool is_hidden(const Search *search, const ScWeldedTriangle *triangle)
{
    if (!is_drawn(search->mesh, triangle) || material_of(search->mesh, triangle)->double_sided)
        return false;
    const ScFacet facet = sc_welded_facet(search->mesh, triangle);
    const vec3s *corners = facet.corners;
    const vec3s normal = sc_facet_normal(&facet);
    if (normal.y < -LEVEL && sc_facet_bounds(&facet).max.y < search->lowest_floor - LIFT)
        return true;
    const vec3s middle =
        glms_vec3_divs(glms_vec3_add(glms_vec3_add(corners[0], corners[1]), corners[2]), 3);
    const float rows = ceilf(sc_facet_longest_edge(&facet) / SAMPLE_SPACING);
    if (rows > MAX_ROWS || glms_vec3_norm2(normal) == 0 || !is_buried(search, middle, normal))
        return false;
    for (int row = 0; row <= (int)rows; row++) {
        const vec3s start = glms_vec3_lerp(corners[0], corners[1], (float)row / rows);
        const vec3s end = glms_vec3_lerp(corners[0], corners[2], (float)row / rows);
        const int steps = (int)ceilf(glms_vec3_distance(start, end) / SAMPLE_SPACING);
        for (int step = 0; step <= steps; step++) {
            const vec3s point = glms_vec3_lerp(start, end, (float)step / (float)MAX(steps, 1));
            if (!is_buried(search, glms_vec3_lerp(point, middle, INSET), normal))
                return false;
        }
    }
    return true;
}

static void search_range(size_t first, size_t end, gpointer data)
{
    const Search *search = data;
    for (size_t i = first; i < end; i++)
        search->hidden[i] = is_hidden(search, &search->mesh->triangles[i]);
}

bool sc_remove_hidden_faces(ScWeldedMesh *mesh, ScProgress *progress, GError **error)
{
    g_autoptr(GArray) opaque = g_array_new(FALSE, FALSE, sizeof(guint));
    float lowest_floor = INFINITY;
    for (guint i = 0; i < mesh->triangle_count; i++) {
        const ScWeldedTriangle *triangle = &mesh->triangles[i];
        const ScFacet facet = sc_welded_facet(mesh, triangle);
        if (!triangle->removed && sc_facet_normal(&facet).y > FLOOR)
            lowest_floor = MIN(lowest_floor, sc_facet_bounds(&facet).min.y);
        if (is_drawn(mesh, triangle) && material_of(mesh, triangle)->alpha_mode == SC_ALPHA_OPAQUE)
            g_array_append_val(opaque, i);
    }
    if (opaque->len == 0)
        return true;
    g_autoptr(ScRayScene) scene = sc_welded_ray_scene(mesh, opaque, error);
    g_autofree bool *hidden = g_new0(bool, mesh->triangle_count);
    Search search = {mesh, scene, opaque, isfinite(lowest_floor) ? lowest_floor : -INFINITY,
                     hidden};
    if (scene == NULL ||
        !sc_parallel_for(mesh->triangle_count, BATCH, 0, search_range, &search, progress, error))
        return false;
    for (guint i = 0; i < mesh->triangle_count; i++)
        mesh->triangles[i].removed |= hidden[i];
    return true;
}
