#include "editor/play/collision.h"

#include "editor/tools/piece.h"
#include "model/game/collision-shapes.h"
#include "model/geometry/box-tree.h"
#include "model/geometry/facet.h"
#include "model/level/level-query.h"

/* In cells: boxes are grown by this, so that rounding hides no triangle from a ray along an edge.
 */
#define EDGE_SLACK 1e-4F
#define PROBE_HEIGHT 0.5F
#define PROBE_REACH 100.0F
/* In cells: the most that the ground under a blob shadow may rise or fall from its centre. */
#define BLOB_STEP 0.4F
#define MIN_SIDEWAYS 1e-4F
/* In cells, at the most. The corner pieces and pillars of a kit are taller. */
#define FURNITURE_HEIGHT 2.35F
#define FURNITURE_LENGTH 4.5F
#define BRUSH_FURNITURE_LENGTH 2.5F
#define WALL_THICKNESS 0.5F
#define OVER_THE_TOP 0.05F

typedef struct {
    const ScPlaced *placed;
    const ScMesh *mesh; /* a box or a hull is NULL until it is first needed */
    ScSurfaceRole role;
    ScCollisionMask kinds;
    vec3s offset;
    /* These are worked out when they are first needed. */
    vec3s *points; /* in the level's space, without the offset */
    ScBoxTree *triangles;
    ScRgba *colors;
} Collider;

struct ScCollisionWorld {
    ScLevel *level;
    ScCollisionShapes *shapes;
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

static void add_collider(ScCollisionWorld *world, Collider collider, ScBounds bounds)
{
    g_array_append_val(world->colliders, collider);
    sc_box_tree_add(world->tree, sc_bounds_grow(bounds, EDGE_SLACK));
}

/* A body meets a tile's box or hull, but a camera and the light meet what is drawn. */
static void add_tile(ScCollisionWorld *world, const ScTile *tile)
{
    const ScLevel *level = world->level;
    const ScRecord *record = &tile->placed.record;
    const ScContact contact = sc_tile_contact(level, tile);
    if (contact == SC_CONTACT_NONE)
        return;
    const ScBounds bounds = sc_level_bounds_of(level, record);
    const ScCollisionMask felt =
        contact == SC_CONTACT_SOLID ? SC_COLLISION_SOLID : SC_COLLISION_DEADLY;
    Collider drawn = {&tile->placed, sc_level_mesh_of(level, record),
                      sc_profile_surface_role(sc_level_profile(level), tile->surface),
                      contact == SC_CONTACT_SOLID && tile->visible ? SC_COLLISION_VISIBLE : 0};
    if (sc_collision_shape_of(level, record) == SC_COLLIDES_AS_MESH)
        drawn.kinds |= felt;
    else
        add_collider(world, (Collider){drawn.placed, NULL, drawn.role, felt}, bounds);
    if (drawn.kinds != 0)
        add_collider(world, drawn, bounds);
}

ScCollisionWorld *sc_collision_new(const ScLevel *level)
{
    ScCollisionWorld *world = g_new(ScCollisionWorld, 1);
    ScLevel *copy = sc_level_copy(level);
    *world = (ScCollisionWorld){copy, sc_collision_shapes_new(copy),
                                g_array_new(FALSE, FALSE, sizeof(Collider)), sc_box_tree_new()};
    g_array_set_clear_func(world->colliders, clear_collider);
    for (ScWalk walk = sc_level_walk(copy, SC_TILE_KINDS); sc_walk_next(&walk);)
        add_tile(world, sc_tile_or_brush(walk.record));
    return world;
}

void sc_collision_free(ScCollisionWorld *world)
{
    g_array_unref(world->colliders);
    sc_box_tree_free(world->tree);
    sc_collision_shapes_free(world->shapes);
    sc_level_free(world->level);
    g_free(world);
}

static ScFacet face_of(const Collider *collider, guint triangle)
{
    const uint32_t *corners = collider->mesh->data.indices + 3 * triangle;
    return (ScFacet){
        {collider->points[corners[0]], collider->points[corners[1]], collider->points[corners[2]]}};
}

static Collider *collider_at(const ScCollisionWorld *world, guint index)
{
    return &g_array_index(world->colliders, Collider, index);
}

guint sc_collision_add_object(ScCollisionWorld *world, const ScObject *object, ScBounds swept)
{
    const Collider collider = {&object->placed, sc_level_mesh(world->level, object->mesh),
                               SC_SURFACE_PLAIN, SC_COLLISION_SOLID | SC_COLLISION_VISIBLE};
    add_collider(world, collider, swept);
    return world->colliders->len - 1;
}

void sc_collision_move(ScCollisionWorld *world, guint collider, vec3s offset)
{
    collider_at(world, collider)->offset = offset;
}

static void prepare(const ScCollisionWorld *world, Collider *collider)
{
    if (collider->mesh == NULL)
        collider->mesh = sc_collision_shapes_get(world->shapes, &collider->placed->record);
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
static GArray *faces_near(const ScCollisionWorld *world, ScCollisionMask kind, ScBounds bounds)
{
    GArray *faces = g_array_new(FALSE, FALSE, sizeof(NearFace));
    g_autoptr(GArray) colliders = sc_box_tree_find(world->tree, bounds);
    for (guint i = 0; i < colliders->len; i++) {
        const guint number = g_array_index(colliders, guint, i);
        Collider *collider = collider_at(world, number);
        if (!(collider->kinds & kind))
            continue;
        if (collider->triangles == NULL)
            prepare(world, collider);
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

ScCollisionHit sc_collision_cast(const ScCollisionWorld *world, ScCollisionMask kind, ScRay ray,
                                 float reach)
{
    const ScBounds swept = sc_bounds_add((ScBounds){ray.origin, ray.origin},
                                         sc_vec3_step(ray.origin, ray.direction, reach));
    ScCollisionHit hit = {.distance = reach};
    g_autoptr(GArray) faces = faces_near(world, kind, swept);
    for (guint i = 0; i < faces->len; i++) {
        const NearFace *near = &g_array_index(faces, NearFace, i);
        const float distance = sc_facet_distance_along(&near->face, ray);
        if (!isfinite(distance) || distance > hit.distance)
            continue;
        const vec3s area = area_of(near->face.corners);
        hit = (ScCollisionHit){
            .found = true,
            .distance = distance,
            .point = sc_vec3_step(ray.origin, ray.direction, distance),
            .normal = glms_vec3_scale_as(area, glms_vec3_dot(area, ray.direction) < 0 ? 1 : -1),
            .role = collider_at(world, near->collider)->role,
            .collider = near->collider,
            .triangle = near->triangle,
        };
    }
    return hit;
}

bool sc_collision_is_furniture(const ScCollisionWorld *world, guint collider, float height)
{
    const Collider *found = collider_at(world, collider);
    const ScBounds bounds = sc_level_bounds_of(world->level, &found->placed->record);
    const vec3s size = sc_bounds_size(bounds);
    if (bounds.min.y >= height || size.y > FURNITURE_HEIGHT)
        return false;
    if (found->placed->record.kind != SC_KIND_BRUSH)
        return found->placed->record.kind == SC_KIND_TILE &&
               MAX(size.x, size.z) <= FURNITURE_LENGTH &&
               !sc_piece_role_is_modular(sc_piece_role(found->mesh));
    /* A part of a wall is thin, or has more wall or a ceiling on it, which hides its top. */
    const vec3s middle = sc_bounds_center(bounds);
    const ScRay down = {sc_vec3(middle.x, bounds.max.y + OVER_THE_TOP, middle.z),
                        sc_vec3(0, -1, 0)};
    const ScCollisionHit top =
        sc_collision_cast(world, SC_COLLISION_VISIBLE, down, 2 * OVER_THE_TOP);
    return bounds.max.y > height && MIN(size.x, size.z) > WALL_THICKNESS &&
           MAX(size.x, size.z) <= BRUSH_FURNITURE_LENGTH && top.found && top.collider == collider;
}

vec3s sc_collision_push(const ScCollisionWorld *world, vec3s centre, float radius)
{
    const ScBounds around = sc_bounds_grow((ScBounds){centre, centre}, radius);
    g_autoptr(GArray) faces = faces_near(world, SC_COLLISION_SOLID, around);
    for (guint i = 0; i < faces->len; i++) {
        const ScFacet *face = &g_array_index(faces, NearFace, i).face;
        const vec3s out = glms_vec3_sub(centre, sc_facet_nearest(face, centre));
        const float sideways = hypotf(out.x, out.z);
        if (glms_vec3_norm(out) >= radius || sideways < MIN_SIDEWAYS)
            continue;
        const float wanted = sqrtf(radius * radius - out.y * out.y);
        centre = sc_vec3_step(centre, sc_vec3(out.x, 0, out.z), wanted / sideways - 1);
    }
    return centre;
}

/* NULL on an object. */
static const ScTile *tile_at(const ScCollisionWorld *world, const ScCollisionHit *hit)
{
    return sc_tile_or_brush(&collider_at(world, hit->collider)->placed->record);
}

static ScColor color_at(const ScCollisionWorld *world, const ScCollisionHit *hit)
{
    Collider *collider = collider_at(world, hit->collider);
    if (collider->colors == NULL) {
        collider->colors = g_new(ScRgba, collider->mesh->data.vertex_count);
        sc_tile_final_colors(tile_at(world, hit), collider->mesh, 0, collider->colors);
    }
    const uint32_t *corners = collider->mesh->data.indices + 3 * hit->triangle;
    const ScFacet face = face_of(collider, hit->triangle);
    const vec3s weights = barycentric(&face, hit->point);
    vec3s sum = {0};
    for (int i = 0; i < 3; i++) {
        const ScRgba color = collider->colors[corners[i]];
        sum =
            sc_vec3_step(sum, sc_color_unit((ScColor){color.r, color.g, color.b}), weights.raw[i]);
    }
    return sc_color_from_unit(sum);
}

/* The rim draws in where the ground ends or a wall stands. */
static ScBlobShadow blob_shadow_at(const ScCollisionWorld *world, vec3s centre)
{
    const int tries = 3;
    ScBlobShadow shadow = {true, centre};
    for (int i = 0; i < SC_BLOB_RIM_POINTS; i++) {
        ScCollisionHit ground = {0};
        for (int left = tries; left > 0 && !ground.found; left--) {
            ScRay ray = {sc_vec3_step(centre, sc_blob_shadow_spoke(i), (float)left / (float)tries),
                         sc_vec3(0, -1, 0)};
            ray.origin.y += BLOB_STEP;
            ground = sc_collision_cast(world, SC_COLLISION_SOLID, ray, 2 * BLOB_STEP);
        }
        shadow.rim[i] = ground.found ? ground.point : centre;
    }
    return shadow;
}

ScSurroundings sc_collision_surroundings(const ScCollisionWorld *world, const ScZone *zone,
                                         ScStance stance)
{
    const vec3s up = sc_vec3(0, 1, 0);
    const vec3s probe = sc_vec3_step(stance.position, up, PROBE_HEIGHT);
    const ScRay downward = {probe, glms_vec3_negate(up)};
    const ScCollisionHit floor =
        sc_collision_cast(world, SC_COLLISION_SOLID, downward, PROBE_REACH);
    ScSurroundings surroundings = {stance, probe.y - floor.distance, sc_color_unit(zone->ambient)};
    if (floor.found)
        surroundings.shadow = blob_shadow_at(world, floor.point);
    if (!floor.found ||
        !sc_collision_cast(world, SC_COLLISION_VISIBLE, (ScRay){probe, up}, PROBE_REACH).found)
        return surroundings;
    const ScCollisionHit drawn =
        sc_collision_cast(world, SC_COLLISION_VISIBLE, downward, PROBE_REACH);
    if (drawn.found && tile_at(world, &drawn) != NULL)
        surroundings.ambient = sc_trail_ambient_indoors(color_at(world, &drawn));
    return surroundings;
}
