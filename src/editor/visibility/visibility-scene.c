#include "editor/visibility/visibility-scene.h"

#include "model/game/collision-shapes.h"
#include "model/game/culling.h"
#include "model/level/level-query.h"

#include <string.h>

/* The cosine of 55 degrees, a little steeper than games let a player walk. */
#define MIN_FLOOR_NORMAL_Y 0.57F
#define BOX_CORNERS 8

typedef struct {
    const ScLevel *level;
    ScVisibilityScene *scene;
    GArray *vertices; /* vec3s */
    GArray *indices;  /* uint32_t */
    /* Of what is being added. */
    vec3s anchor;
    bool by_triangle, culled;
} Builder;

static void add_vertex(Builder *builder, vec3s position)
{
    g_array_append_val(builder->vertices, position);
    builder->scene->bounds = sc_bounds_add(builder->scene->bounds, position);
}

static void add_face(Builder *builder, const uint32_t corners[3], ScFaceFlags flags)
{
    const vec3s *vertices = (const vec3s *)builder->vertices->data;
    const vec3s first = vertices[corners[0]];
    const vec3s cross = glms_vec3_cross(glms_vec3_sub(vertices[corners[1]], first),
                                        glms_vec3_sub(vertices[corners[2]], first));
    const float size = glms_vec3_norm(cross);
    if (!(size > 0))
        return;
    if (builder->culled && (flags & SC_FACE_DRAWN))
        flags |= SC_FACE_CULLED;
    ScVisibilityFace face = {glms_vec3_divs(cross, size), builder->anchor, flags};
    const float normal_y = flags & SC_FACE_TWO_SIDED ? fabsf(face.normal.y) : face.normal.y;
    if (normal_y < MIN_FLOOR_NORMAL_Y)
        face.flags &= ~SC_FACE_FLOOR;
    g_array_append_val(builder->scene->faces, face);
    g_array_append_vals(builder->indices, corners, 3);
}

static ScFaceFlags flags_of(const ScLevel *level, const ScRecord *record, ScId material_id)
{
    const ScMaterial *material = sc_level_material(level, material_id);
    ScFaceFlags flags = material->double_sided ? SC_FACE_TWO_SIDED : 0;
    const ScTile *tile = sc_tile_or_brush(record);
    if (tile == NULL)
        return flags | SC_FACE_DRAWN;
    if (tile->visible)
        flags |= SC_FACE_DRAWN | (material->alpha_mode == SC_ALPHA_OPAQUE ? SC_FACE_OPAQUE : 0);
    const ScSurfaceRole role = sc_profile_surface_role(sc_level_profile(level), tile->surface);
    const bool bears = role == SC_SURFACE_PLAIN || role == SC_SURFACE_EXIT_FLOOR;
    if (sc_tile_is_solid(level, tile))
        flags |= SC_FACE_SOLID | (bears ? SC_FACE_FLOOR : 0);
    return flags | (role == SC_SURFACE_EXIT_FLOOR ? SC_FACE_EXIT : 0);
}

static void add_mesh(Builder *builder, const ScPlaced *placed, const ScMesh *mesh)
{
    const uint32_t base = builder->vertices->len;
    for (guint i = 0; i < mesh->data.vertex_count; i++)
        add_vertex(builder, sc_matrix_point(&placed->matrix, mesh->data.positions[i]));
    const int second = sc_matrix_is_mirrored(&placed->matrix) ? 2 : 1;
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        const ScFaceFlags flags = flags_of(builder->level, &placed->record, run.material);
        for (guint i = 0; i < 3 * run.triangle_count; i += 3) {
            const uint32_t corners[] = {base + run.indices[i], base + run.indices[i + second],
                                        base + run.indices[i + 3 - second]};
            if (builder->by_triangle)
                builder->anchor = sc_triangle_anchor(placed, mesh, run.first_triangle + i / 3);
            add_face(builder, corners, flags);
        }
    }
}

/* A sprite turns to the camera, so a box stands in for all that it can sweep. */
static void add_sprite(Builder *builder, ScBounds box)
{
    static const uint32_t sides[][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                        {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
    const uint32_t base = builder->vertices->len;
    for (int corner = 0; corner < BOX_CORNERS; corner++)
        add_vertex(builder, sc_bounds_corner(box, corner));
    for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
        for (int half = 1; half <= 2; half++) {
            const uint32_t corners[] = {base + sides[side][0], base + sides[side][half],
                                        base + sides[side][half + 1]};
            add_face(builder, corners, SC_FACE_DRAWN | SC_FACE_TWO_SIDED);
        }
    }
}

ScVisibilityScene *sc_visibility_scene_new(const ScLevel *level, int threads, GError **error)
{
    g_autoptr(ScVisibilityScene) scene = g_new0(ScVisibilityScene, 1);
    scene->faces = g_array_new(FALSE, FALSE, sizeof(ScVisibilityFace));
    scene->bounds = sc_bounds_empty();
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(vec3s));
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Builder builder = {level, scene, vertices, indices};
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        const ScMesh *mesh = sc_level_mesh_of(level, walk.record);
        const ScBounds drawn = sc_drawn_bounds_of(level, walk.record);
        builder.anchor = sc_bounds_center(sc_level_bounds_of(level, walk.record));
        builder.by_triangle = sc_is_culled_by_triangle(level, walk.record);
        builder.culled =
            builder.by_triangle || sc_culling_region_of(level, walk.record) != SC_NO_REGION;
        if (mesh != NULL)
            add_mesh(&builder, sc_placed_cast(walk.record), mesh);
        else if (!sc_bounds_is_empty(drawn))
            add_sprite(&builder, drawn);
    }
    const ScRaySceneOptions plan = {.vertices = vertices->len,
                                    .solid = scene->faces->len,
                                    .filtered = true,
                                    .threads = threads};
    scene->rays = sc_ray_scene_new(&plan, error);
    if (scene->rays == NULL)
        return NULL;
    if (indices->len > 0) {
        memcpy(sc_ray_scene_vertices(scene->rays), vertices->data, vertices->len * sizeof(vec3s));
        memcpy(sc_ray_scene_indices(scene->rays), indices->data, indices->len * sizeof(uint32_t));
    }
    return sc_ray_scene_build(scene->rays, error) ? g_steal_pointer(&scene) : NULL;
}

void sc_visibility_scene_free(ScVisibilityScene *scene)
{
    g_clear_pointer(&scene->rays, sc_ray_scene_free);
    g_array_unref(scene->faces);
    g_free(scene);
}

vec3s sc_visibility_point(const ScVisibilityScene *scene, uint32_t triangle, float u, float v)
{
    const vec3s *vertices = sc_ray_scene_vertices(scene->rays);
    const uint32_t *corners = sc_ray_scene_indices(scene->rays) + (size_t)3 * triangle;
    const vec3s first = glms_vec3_scale(vertices[corners[0]], 1 - u - v);
    return sc_vec3_step(sc_vec3_step(first, vertices[corners[1]], u), vertices[corners[2]], v);
}

ScBounds sc_visibility_bounds(const ScVisibilityScene *scene, uint32_t triangle)
{
    const vec3s *vertices = sc_ray_scene_vertices(scene->rays);
    const uint32_t *corners = sc_ray_scene_indices(scene->rays) + (size_t)3 * triangle;
    const ScBounds first = {vertices[corners[0]], vertices[corners[0]]};
    return sc_bounds_add(sc_bounds_add(first, vertices[corners[1]]), vertices[corners[2]]);
}

int sc_visibility_region(const ScLevel *level, const ScVisibilityFace *face)
{
    return sc_face_has(face, SC_FACE_CULLED) ? sc_region_at(level, face->anchor) : SC_NO_REGION;
}

typedef struct {
    const ScVisibilityScene *scene;
    ScFaceFlags flags;
    ScFaceHit nearest;
} Probe;

static bool stops_probe(const ScRayHit *hit, gpointer data)
{
    Probe *probe = data;
    const ScVisibilityFace *face = sc_visibility_face(probe->scene, hit->triangle);
    if (!sc_face_has(face, probe->flags))
        return false;
    probe->nearest = (ScFaceHit){face, hit->distance};
    return true;
}

ScFaceHit sc_visibility_nearest(const ScVisibilityScene *scene, ScRay ray, float reach,
                                ScFaceFlags flags)
{
    Probe probe = {scene, flags, {NULL, reach}};
    sc_ray_scene_trace_filtered(scene->rays, ray, reach, stops_probe, &probe);
    return probe.nearest;
}
