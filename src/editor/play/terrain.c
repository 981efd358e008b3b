#include "editor/play/terrain.h"

#include "model/level-query.h"

/* A ray along a shared edge must meet one of its two triangles. */
#define EDGE_SLACK 1e-4F
#define PROBE_HEIGHT 0.5F
#define PROBE_REACH 100.0F
#define LEAST_SIDEWAYS 1e-4F

typedef struct {
    const ScTile *tile;
    const ScMesh *mesh;
    ScBounds bounds;
    ScSurfaceRole role;
    ScTerrainKind kinds;
    vec3s *points; /* in the level's space; worked out when something first comes near */
} Patch;

struct ScTerrain {
    ScLevel *level;
    GArray *patches; /* Patch */
};

typedef struct {
    vec3s corners[3];
} Face;

static void clear_patch(gpointer data)
{
    g_free(((Patch *)data)->points);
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
    *terrain = (ScTerrain){sc_level_copy(level), g_array_new(FALSE, FALSE, sizeof(Patch))};
    g_array_set_clear_func(terrain->patches, clear_patch);
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        const ScSurfaceRole role = sc_profile_surface_role(sc_level_profile(level), tile->surface);
        const Patch patch = {tile, sc_level_mesh_of(level, walk.record),
                             sc_bounds_grow(sc_level_bounds_of(level, walk.record), EDGE_SLACK),
                             role, kinds_of(tile, role)};
        if (patch.kinds != 0)
            g_array_append_val(terrain->patches, patch);
    }
    return terrain;
}

void sc_terrain_free(ScTerrain *terrain)
{
    g_array_unref(terrain->patches);
    sc_level_free(terrain->level);
    g_free(terrain);
}

/* The next patch of this kind that reaches into `bounds`, ready for face_of(). */
static const Patch *next_patch(const ScTerrain *terrain, ScTerrainKind kind, ScBounds bounds,
                               guint *next)
{
    while (*next < terrain->patches->len) {
        Patch *patch = &g_array_index(terrain->patches, Patch, (*next)++);
        if (!(patch->kinds & kind) || !sc_bounds_overlap(patch->bounds, bounds))
            continue;
        if (patch->points != NULL)
            return patch;
        const ScMeshData *data = &patch->mesh->data;
        patch->points = g_new(vec3s, data->vertex_count);
        for (guint i = 0; i < data->vertex_count; i++)
            patch->points[i] = sc_matrix_point(&patch->tile->placed.matrix, data->positions[i]);
        return patch;
    }
    return NULL;
}

static Face face_of(const Patch *patch, guint triangle)
{
    const uint32_t *corners = patch->mesh->data.indices + 3 * triangle;
    return (Face){
        {patch->points[corners[0]], patch->points[corners[1]], patch->points[corners[2]]}};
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
    guint next = 0;
    for (const Patch *patch; (patch = next_patch(terrain, kind, swept, &next)) != NULL;) {
        for (guint i = 0; i < patch->mesh->data.triangle_count; i++) {
            const Face face = face_of(patch, i);
            const vec3s area = area_of(face.corners);
            const float closing = glms_vec3_dot(area, ray.direction);
            const float gap = glms_vec3_dot(area, glms_vec3_sub(face.corners[0], ray.origin));
            const float distance = closing != 0 ? gap / closing : -1;
            if (distance < 0 || distance > touch.distance)
                continue;
            const vec3s point = sc_vec3_step(ray.origin, ray.direction, distance);
            if (glms_vec3_min(shares_of(&face, point)) >= -EDGE_SLACK)
                touch = (ScTouch){
                    true,        distance,    point, glms_vec3_scale_as(area, closing < 0 ? 1 : -1),
                    patch->role, patch->tile, i};
        }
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
    guint next = 0;
    for (const Patch *patch; (patch = next_patch(terrain, SC_TERRAIN_SOLID, around, &next));) {
        for (guint i = 0; i < patch->mesh->data.triangle_count; i++) {
            const Face face = face_of(patch, i);
            const ScBounds first = {face.corners[0], face.corners[0]};
            if (!sc_bounds_overlap(
                    around, sc_bounds_add(sc_bounds_add(first, face.corners[1]), face.corners[2])))
                continue;
            const vec3s out = glms_vec3_sub(centre, nearest_on(&face, centre));
            const float sideways = hypotf(out.x, out.z);
            if (glms_vec3_norm(out) >= radius || sideways < LEAST_SIDEWAYS)
                continue;
            const float wanted = sqrtf(radius * radius - out.y * out.y);
            centre = sc_vec3_step(centre, sc_vec3(out.x, 0, out.z), wanted / sideways - 1);
        }
    }
    return centre;
}

static ScColor color_at(const ScTerrain *terrain, const ScTouch *touch)
{
    const ScMesh *mesh = sc_level_mesh_of(terrain->level, SC_RECORD(touch->tile));
    g_autofree ScRgba *colors = g_new(ScRgba, mesh->data.vertex_count);
    sc_tile_final_colors(touch->tile, mesh, 0, colors);
    const uint32_t *corners = mesh->data.indices + 3 * touch->triangle;
    Face face;
    for (int i = 0; i < 3; i++)
        face.corners[i] =
            sc_matrix_point(&touch->tile->placed.matrix, mesh->data.positions[corners[i]]);
    const vec3s shares = shares_of(&face, touch->point);
    vec3s sum = {0};
    for (int i = 0; i < 3; i++) {
        const ScRgba color = colors[corners[i]];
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
    if (floor.found &&
        sc_terrain_cast(terrain, SC_TERRAIN_SCREEN, (ScRay){probe, up}, PROBE_REACH).found)
        footing.ambient = sc_trail_ambient_indoors(color_at(terrain, &floor));
    return footing;
}
