#include "editor/play/terrain.h"

#include "editor/box-tree.h"
#include "model/level-query.h"

/* A ray along a shared edge must meet one of its two triangles. */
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
} Patch;

struct ScTerrain {
    ScLevel *level;
    GArray *patches; /* Patch */
    ScBoxTree *tree; /* of the patches */
};

typedef struct {
    vec3s corners[3];
} Face;

typedef struct {
    Face face;
    guint patch, triangle;
} NearFace;

static void clear_patch(gpointer data)
{
    Patch *patch = data;
    g_free(patch->points);
    g_clear_pointer(&patch->triangles, sc_box_tree_free);
    g_free(patch->colors);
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
    *terrain = (ScTerrain){sc_level_copy(level), g_array_new(FALSE, FALSE, sizeof(Patch)),
                           sc_box_tree_new()};
    g_array_set_clear_func(terrain->patches, clear_patch);
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        const ScSurfaceRole role = sc_profile_surface_role(sc_level_profile(level), tile->surface);
        const Patch patch = {&tile->placed, sc_level_mesh_of(level, walk.record), role,
                             kinds_of(tile, role)};
        if (patch.kinds == 0)
            continue;
        g_array_append_val(terrain->patches, patch);
        sc_box_tree_add(terrain->tree,
                        sc_bounds_grow(sc_level_bounds_of(level, walk.record), EDGE_SLACK));
    }
    return terrain;
}

void sc_terrain_free(ScTerrain *terrain)
{
    g_array_unref(terrain->patches);
    sc_box_tree_free(terrain->tree);
    sc_level_free(terrain->level);
    g_free(terrain);
}

static Face face_of(const Patch *patch, guint triangle)
{
    const uint32_t *corners = patch->mesh->data.indices + 3 * triangle;
    return (Face){
        {patch->points[corners[0]], patch->points[corners[1]], patch->points[corners[2]]}};
}

static Patch *patch_at(const ScTerrain *terrain, guint index)
{
    return &g_array_index(terrain->patches, Patch, index);
}

guint sc_terrain_add_object(ScTerrain *terrain, const ScObject *object, ScBounds swept)
{
    const Patch patch = {&object->placed, sc_level_mesh(terrain->level, object->mesh),
                         SC_SURFACE_PLAIN, SC_TERRAIN_SOLID | SC_TERRAIN_SCREEN};
    g_array_append_val(terrain->patches, patch);
    sc_box_tree_add(terrain->tree, sc_bounds_grow(swept, EDGE_SLACK));
    return terrain->patches->len - 1;
}

void sc_terrain_move(ScTerrain *terrain, guint patch, vec3s offset)
{
    patch_at(terrain, patch)->offset = offset;
}

static void prepare(Patch *patch)
{
    const ScMeshData *data = &patch->mesh->data;
    patch->points = g_new(vec3s, data->vertex_count);
    for (guint i = 0; i < data->vertex_count; i++)
        patch->points[i] = sc_matrix_point(&patch->placed->matrix, data->positions[i]);
    patch->triangles = sc_box_tree_new();
    for (guint i = 0; i < data->triangle_count; i++) {
        const Face face = face_of(patch, i);
        ScBounds box = {face.corners[0], face.corners[0]};
        box = sc_bounds_add(sc_bounds_add(box, face.corners[1]), face.corners[2]);
        sc_box_tree_add(patch->triangles, sc_bounds_grow(box, EDGE_SLACK));
    }
}

/* NearFace for each triangle of this kind whose box reaches into `bounds`. */
static GArray *faces_near(const ScTerrain *terrain, ScTerrainKind kind, ScBounds bounds)
{
    GArray *faces = g_array_new(FALSE, FALSE, sizeof(NearFace));
    g_autoptr(GArray) patches = sc_box_tree_find(terrain->tree, bounds);
    for (guint i = 0; i < patches->len; i++) {
        const guint number = g_array_index(patches, guint, i);
        Patch *patch = patch_at(terrain, number);
        if (!(patch->kinds & kind))
            continue;
        if (patch->triangles == NULL)
            prepare(patch);
        const ScBounds unmoved = {glms_vec3_sub(bounds.min, patch->offset),
                                  glms_vec3_sub(bounds.max, patch->offset)};
        g_autoptr(GArray) triangles = sc_box_tree_find(patch->triangles, unmoved);
        for (guint each = 0; each < triangles->len; each++) {
            const guint triangle = g_array_index(triangles, guint, each);
            NearFace near = {face_of(patch, triangle), number, triangle};
            for (int corner = 0; corner < 3; corner++)
                near.face.corners[corner] = glms_vec3_add(near.face.corners[corner], patch->offset);
            g_array_append_val(faces, near);
        }
    }
    return faces;
}

/* Twice as long as the area is large. */
static vec3s area_of(const vec3s corners[3])
{
    return glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                           glms_vec3_sub(corners[2], corners[0]));
}

/* The share that each corner has in the point of the face's plane that is nearest to `point`. */
static vec3s shares_of(const Face *face, vec3s point)
{
    const vec3s area = area_of(face->corners);
    vec3s shares;
    for (int i = 0; i < 3; i++) {
        const vec3s part[] = {point, face->corners[(i + 1) % 3], face->corners[(i + 2) % 3]};
        shares.raw[i] = glms_vec3_dot(area_of(part), area) / glms_vec3_norm2(area);
    }
    return shares;
}

ScTouch sc_terrain_cast(const ScTerrain *terrain, ScTerrainKind kind, ScRay ray, float reach)
{
    const ScBounds swept = sc_bounds_add((ScBounds){ray.origin, ray.origin},
                                         sc_vec3_step(ray.origin, ray.direction, reach));
    ScTouch touch = {.distance = reach};
    g_autoptr(GArray) faces = faces_near(terrain, kind, swept);
    for (guint i = 0; i < faces->len; i++) {
        const NearFace *near = &g_array_index(faces, NearFace, i);
        const vec3s area = area_of(near->face.corners);
        const float closing = glms_vec3_dot(area, ray.direction);
        const float gap = glms_vec3_dot(area, glms_vec3_sub(near->face.corners[0], ray.origin));
        const float distance = closing != 0 ? gap / closing : -1;
        if (distance < 0 || distance > touch.distance)
            continue;
        const vec3s point = sc_vec3_step(ray.origin, ray.direction, distance);
        if (glms_vec3_min(shares_of(&near->face, point)) >= -EDGE_SLACK)
            touch = (ScTouch){
                .found = true,
                .distance = distance,
                .point = point,
                .normal = glms_vec3_scale_as(area, closing < 0 ? 1 : -1),
                .role = patch_at(terrain, near->patch)->role,
                .patch = near->patch,
                .triangle = near->triangle,
            };
    }
    return touch;
}

static vec3s nearest_on(const Face *face, vec3s point)
{
    const vec3s area = area_of(face->corners);
    if (glms_vec3_norm2(area) > 0 && glms_vec3_min(shares_of(face, point)) >= 0)
        return glms_vec3_sub(point, glms_vec3_proj(glms_vec3_sub(point, face->corners[0]), area));
    vec3s nearest = face->corners[0];
    for (int i = 0; i < 3; i++) {
        const vec3s from = face->corners[i];
        const vec3s edge = glms_vec3_sub(face->corners[(i + 1) % 3], from);
        const float along =
            glms_vec3_dot(glms_vec3_sub(point, from), edge) / fmaxf(glms_vec3_norm2(edge), FLT_MIN);
        const vec3s on_edge = sc_vec3_step(from, edge, glm_clamp_zo(along));
        if (glms_vec3_distance2(on_edge, point) < glms_vec3_distance2(nearest, point))
            nearest = on_edge;
    }
    return nearest;
}

vec3s sc_terrain_push(const ScTerrain *terrain, vec3s centre, float radius)
{
    const ScBounds around = sc_bounds_grow((ScBounds){centre, centre}, radius);
    g_autoptr(GArray) faces = faces_near(terrain, SC_TERRAIN_SOLID, around);
    for (guint i = 0; i < faces->len; i++) {
        const Face *face = &g_array_index(faces, NearFace, i).face;
        const vec3s out = glms_vec3_sub(centre, nearest_on(face, centre));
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
    return sc_tile_or_brush(&patch_at(terrain, touch->patch)->placed->record);
}

static ScColor color_at(const ScTerrain *terrain, const ScTouch *touch)
{
    Patch *patch = patch_at(terrain, touch->patch);
    if (patch->colors == NULL) {
        patch->colors = g_new(ScRgba, patch->mesh->data.vertex_count);
        sc_tile_final_colors(tile_at(terrain, touch), patch->mesh, 0, patch->colors);
    }
    const uint32_t *corners = patch->mesh->data.indices + 3 * touch->triangle;
    const Face face = face_of(patch, touch->triangle);
    const vec3s shares = shares_of(&face, touch->point);
    vec3s sum = {0};
    for (int i = 0; i < 3; i++) {
        const ScRgba color = patch->colors[corners[i]];
        sum = sc_vec3_step(sum, sc_color_unit((ScColor){color.r, color.g, color.b}), shares.raw[i]);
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
