#include "editor/play/terrain.h"

#include "editor/box-tree.h"
#include "model/facet.h"
#include "model/level-query.h"

/* In cells: boxes are grown by this, so that rounding hides no triangle from a ray along an edge.
 */
#define EDGE_SLACK 1e-4F
#define PROBE_HEIGHT 0.5F
#define PROBE_REACH 100.0F
#define LEAST_SIDEWAYS 1e-4F

typedef struct {
    const ScPlaced *placed;
    const ScMesh *mesh;
    ScSurfaceRole role;
    ScTerrainKind kinds;
    vec3s offset;
    /* These are worked out when they are first needed. */
    vec3s *points; /* in the level's space, without the offset */
    ScBoxTree *triangles;
    ScRgba *colors;
} Collider;

struct ScTerrain {
    ScLevel *level;
    GArray *colliders; /* Collider */
    ScBoxTree *tree;   /* of the colliders */
};

typedef struct {
    ScFacet face;
    guint collider, triangle;
} NearFace;

static void clear_collider(gpointer data)
{
    Collider *collider = data;
    g_free(collider->points);
    g_clear_pointer(&collider->triangles, sc_box_tree_free);
    g_free(collider->colors);
}

static ScTerrainKind kinds_of(const ScTile *tile, ScSurfaceRole role)
{
    if (role == SC_SURFACE_DEATH_PLANE || role == SC_SURFACE_SEA)
        return SC_TERRAIN_DEADLY;
    if (role == SC_SURFACE_NO_FLOOR || !tile->solid)
        return 0;
    return SC_TERRAIN_SOLID | (tile->visible ? SC_TERRAIN_SCREEN : 0);
}

ScTerrain *sc_terrain_new(const ScLevel *level)
{
    ScTerrain *terrain = g_new(ScTerrain, 1);
    *terrain = (ScTerrain){sc_level_copy(level), g_array_new(FALSE, FALSE, sizeof(Collider)),
                           sc_box_tree_new()};
    g_array_set_clear_func(terrain->colliders, clear_collider);
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        const ScSurfaceRole role = sc_profile_surface_role(sc_level_profile(level), tile->surface);
        const Collider collider = {&tile->placed, sc_level_mesh_of(level, walk.record), role,
                                   kinds_of(tile, role)};
        if (collider.kinds == 0)
            continue;
        g_array_append_val(terrain->colliders, collider);
        sc_box_tree_add(terrain->tree,
                        sc_bounds_grow(sc_level_bounds_of(level, walk.record), EDGE_SLACK));
    }
    return terrain;
}

void sc_terrain_free(ScTerrain *terrain)
{
    g_array_unref(terrain->colliders);
    sc_box_tree_free(terrain->tree);
    sc_level_free(terrain->level);
    g_free(terrain);
}

static ScFacet face_of(const Collider *collider, guint triangle)
{
    const uint32_t *corners = collider->mesh->data.indices + 3 * triangle;
    return (ScFacet){
        {collider->points[corners[0]], collider->points[corners[1]], collider->points[corners[2]]}};
}

static Collider *collider_at(const ScTerrain *terrain, guint index)
{
    return &g_array_index(terrain->colliders, Collider, index);
}

guint sc_terrain_add_object(ScTerrain *terrain, const ScObject *object, ScBounds swept)
{
    const Collider collider = {&object->placed, sc_level_mesh(terrain->level, object->mesh),
                               SC_SURFACE_PLAIN, SC_TERRAIN_SOLID | SC_TERRAIN_SCREEN};
    g_array_append_val(terrain->colliders, collider);
    sc_box_tree_add(terrain->tree, sc_bounds_grow(swept, EDGE_SLACK));
    return terrain->colliders->len - 1;
}

void sc_terrain_move(ScTerrain *terrain, guint collider, vec3s offset)
{
    collider_at(terrain, collider)->offset = offset;
}

static void prepare(Collider *collider)
{
    const ScMeshData *data = &collider->mesh->data;
    collider->points = g_new(vec3s, data->vertex_count);
    for (guint i = 0; i < data->vertex_count; i++)
        collider->points[i] = sc_matrix_point(&collider->placed->matrix, data->positions[i]);
    collider->triangles = sc_box_tree_new();
    for (guint i = 0; i < data->triangle_count; i++) {
        const ScFacet face = face_of(collider, i);
        sc_box_tree_add(collider->triangles, sc_bounds_grow(sc_facet_bounds(&face), EDGE_SLACK));
    }
}

/* NearFace for each triangle of this kind whose box reaches into `bounds`. */
static GArray *faces_near(const ScTerrain *terrain, ScTerrainKind kind, ScBounds bounds)
{
    GArray *faces = g_array_new(FALSE, FALSE, sizeof(NearFace));
    g_autoptr(GArray) colliders = sc_box_tree_find(terrain->tree, bounds);
    for (guint i = 0; i < colliders->len; i++) {
        const guint number = g_array_index(colliders, guint, i);
        Collider *collider = collider_at(terrain, number);
        if (!(collider->kinds & kind))
            continue;
        if (collider->triangles == NULL)
            prepare(collider);
        const ScBounds unmoved = {glms_vec3_sub(bounds.min, collider->offset),
                                  glms_vec3_sub(bounds.max, collider->offset)};
        g_autoptr(GArray) triangles = sc_box_tree_find(collider->triangles, unmoved);
        for (guint each = 0; each < triangles->len; each++) {
            const guint triangle = g_array_index(triangles, guint, each);
            NearFace near = {face_of(collider, triangle), number, triangle};
            for (int corner = 0; corner < 3; corner++)
                near.face.corners[corner] =
                    glms_vec3_add(near.face.corners[corner], collider->offset);
            g_array_append_val(faces, near);
        }
    }
    return faces;
}

/* The cross product of two edges: along the normal, and as long as twice the area. */
static vec3s area_of(const vec3s corners[3])
{
    return glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                           glms_vec3_sub(corners[2], corners[0]));
}

/* The barycentric coordinates of `point`, projected onto the face's plane. */
static vec3s barycentric(const ScFacet *face, vec3s point)
{
    const vec3s area = area_of(face->corners);
    vec3s weights;
    for (int i = 0; i < 3; i++) {
        const vec3s part[] = {point, face->corners[(i + 1) % 3], face->corners[(i + 2) % 3]};
        weights.raw[i] = glms_vec3_dot(area_of(part), area) / glms_vec3_norm2(area);
    }
    return weights;
}

ScTouch sc_terrain_cast(const ScTerrain *terrain, ScTerrainKind kind, ScRay ray, float reach)
{
    const ScBounds swept = sc_bounds_add((ScBounds){ray.origin, ray.origin},
                                         sc_vec3_step(ray.origin, ray.direction, reach));
    ScTouch touch = {.distance = reach};
    g_autoptr(GArray) faces = faces_near(terrain, kind, swept);
    for (guint i = 0; i < faces->len; i++) {
        const NearFace *near = &g_array_index(faces, NearFace, i);
        const float distance = sc_facet_distance_along(&near->face, ray);
        if (!isfinite(distance) || distance > touch.distance)
            continue;
        const vec3s area = area_of(near->face.corners);
        touch = (ScTouch){
            .found = true,
            .distance = distance,
            .point = sc_vec3_step(ray.origin, ray.direction, distance),
            .normal = glms_vec3_scale_as(area, glms_vec3_dot(area, ray.direction) < 0 ? 1 : -1),
            .role = collider_at(terrain, near->collider)->role,
            .collider = near->collider,
            .triangle = near->triangle,
        };
    }
    return touch;
}

vec3s sc_terrain_push(const ScTerrain *terrain, vec3s centre, float radius)
{
    const ScBounds around = sc_bounds_grow((ScBounds){centre, centre}, radius);
    g_autoptr(GArray) faces = faces_near(terrain, SC_TERRAIN_SOLID, around);
    for (guint i = 0; i < faces->len; i++) {
        const ScFacet *face = &g_array_index(faces, NearFace, i).face;
        const vec3s out = glms_vec3_sub(centre, sc_facet_nearest(face, centre));
        const float sideways = hypotf(out.x, out.z);
        if (glms_vec3_norm(out) >= radius || sideways < LEAST_SIDEWAYS)
            continue;
        const float wanted = sqrtf(radius * radius - out.y * out.y);
        centre = sc_vec3_step(centre, sc_vec3(out.x, 0, out.z), wanted / sideways - 1);
    }
    return centre;
}

/* NULL on an object. */
static const ScTile *tile_at(const ScTerrain *terrain, const ScTouch *touch)
{
    return sc_tile_or_brush(&collider_at(terrain, touch->collider)->placed->record);
}

static ScColor color_at(const ScTerrain *terrain, const ScTouch *touch)
{
    Collider *collider = collider_at(terrain, touch->collider);
    if (collider->colors == NULL) {
        collider->colors = g_new(ScRgba, collider->mesh->data.vertex_count);
        sc_tile_final_colors(tile_at(terrain, touch), collider->mesh, 0, collider->colors);
    }
    const uint32_t *corners = collider->mesh->data.indices + 3 * touch->triangle;
    const ScFacet face = face_of(collider, touch->triangle);
    const vec3s weights = barycentric(&face, touch->point);
    vec3s sum = {0};
    for (int i = 0; i < 3; i++) {
        const ScRgba color = collider->colors[corners[i]];
        sum =
            sc_vec3_step(sum, sc_color_unit((ScColor){color.r, color.g, color.b}), weights.raw[i]);
    }
    return sc_color_from_unit(sum);
}

ScFooting sc_terrain_footing(const ScTerrain *terrain, const ScZone *zone, ScStance stance)
{
    const vec3s up = sc_vec3(0, 1, 0);
    const vec3s probe = sc_vec3_step(stance.position, up, PROBE_HEIGHT);
    const ScRay downward = {probe, glms_vec3_negate(up)};
    const ScTouch floor = sc_terrain_cast(terrain, SC_TERRAIN_SOLID, downward, PROBE_REACH);
    ScFooting footing = {stance, probe.y - floor.distance, sc_color_unit(zone->ambient)};
    if (floor.found && tile_at(terrain, &floor) != NULL && tile_at(terrain, &floor)->visible &&
        sc_terrain_cast(terrain, SC_TERRAIN_SCREEN, (ScRay){probe, up}, PROBE_REACH).found)
        footing.ambient = sc_trail_ambient_indoors(color_at(terrain, &floor));
    return footing;
}
