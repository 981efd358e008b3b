#include "editor/bake/sky-light.h"

#include "model/level/level-query.h"

#define RINGS 4
#define SUNS_A_RING 16
/* In cells. A wall that lies in the plane of a sky face does not shut the light out. */
#define SKY_CLEARANCE 0.002F

static void fill(ScRayScene *scene, const ScLevel *level, const GPtrArray *tiles)
{
    vec3s *vertices = sc_ray_scene_vertices(scene);
    uint32_t *indices = sc_ray_scene_indices(scene);
    uint32_t first = 0;
    for (guint i = 0; i < tiles->len; i++) {
        const ScPlaced *placed = tiles->pdata[i];
        const ScMeshData *data = &sc_level_mesh_of(level, &placed->record)->data;
        for (size_t corner = 0; corner < 3 * (size_t)data->triangle_count; corner++)
            *indices++ = first + data->indices[corner];
        for (guint vertex = 0; vertex < data->vertex_count; vertex++)
            vertices[first++] = sc_matrix_point(&placed->matrix, data->positions[vertex]);
    }
}

ScRayScene *sc_sky_faces_new(const ScLevel *level)
{
    g_autoptr(GPtrArray) tiles = g_ptr_array_new();
    ScRaySceneOptions options = {.threads = 1};
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        if (!sc_tile_or_brush(walk.record)->sky)
            continue;
        g_ptr_array_add(tiles, SC_RECORD(walk.record));
        options.vertices += sc_level_mesh_of(level, walk.record)->data.vertex_count;
        options.solid += sc_level_mesh_of(level, walk.record)->data.triangle_count;
    }
    /* If Embree fails here, it has failed for the level's own scene, which says why. */
    g_autoptr(ScRayScene) scene = options.solid > 0 ? sc_ray_scene_new(&options, NULL) : NULL;
    if (scene == NULL)
        return NULL;
    fill(scene, level, tiles);
    return sc_ray_scene_build(scene, NULL) ? g_steal_pointer(&scene) : NULL;
}

bool sc_sky_is_seen(const ScRayScene *sky_faces, const ScRayScene *scene, ScRay ray)
{
    ScRayHit sky = {.distance = INFINITY};
    return (sky_faces == NULL || sc_ray_scene_nearest(sky_faces, ray, &sky)) &&
           !sc_ray_scene_blocked(scene, ray, sky.distance - SKY_CLEARANCE);
}

/* The rings are those of Quake's compilers, whose domes are brighter at the top than an even sky.
 */
void sc_dome_directions(vec3s axis, vec3s *directions)
{
    G_STATIC_ASSERT(SC_DOME_SUNS == RINGS * SUNS_A_RING + 1);
    mat3s frame = {.col[1] = axis};
    sc_tangent_frame(axis, &frame.col[0], &frame.col[2]);
    for (int ring = 0; ring < RINGS; ring++) {
        const float elevation = 90 * ((float)ring + 0.5F) / (RINGS + 1);
        for (int i = 0; i < SUNS_A_RING; i++) {
            const float azimuth = 360 * ((float)i + (float)ring / RINGS) / SUNS_A_RING;
            *directions++ = glms_mat3_mulv(frame, sc_direction_from_angles(azimuth, elevation));
        }
    }
    *directions = axis;
}
