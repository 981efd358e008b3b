#include "editor/tools/terrain-aim.h"

#include "editor/tools/marks.h"

/* How often a ray is tested in each square that it passes, and then how often a step is halved. */
#define STEPS_PER_SQUARE 4
#define HALVINGS 20
#define DABS_PER_RADIUS 4
#define MAX_DABS 256
#define RING_SIDES 48
#define MAX_LINE_PIECES 64
#define EDGE_REACH 3 /* squares */
#define FAINT_ALPHA 90
#define SHADOW_COLOR ((ScRgba){0, 0, 0, 130})
#define RADIUS_FACTOR 1.25F

static bool is_under(const ScTerrain *terrain, vec3s own)
{
    return own.y < sc_terrain_own_height_at(terrain, own.x, own.z);
}

/* Where a ray passes through the ground between two of its points. */
static vec3s crossing(const ScTerrain *terrain, vec3s over, vec3s under)
{
    for (int i = 0; i < HALVINGS; i++) {
        const vec3s middle = glms_vec3_center(over, under);
        *(is_under(terrain, middle) ? &under : &over) = middle;
    }
    return sc_vec3(over.x, sc_terrain_own_height_at(terrain, over.x, over.z), over.z);
}

bool sc_aim_at_this_terrain(const ScPointer *pointer, const ScTerrain *terrain, vec3s *own)
{
    const ScRay sight = sc_pointer_ray(pointer);
    const vec3s origin = sc_terrain_own_point(terrain, sight.origin);
    const vec3s ahead = sc_terrain_own_point(
        terrain, glms_vec3_add(terrain->tile.placed.transform.position, sight.direction));
    const ScRay ray = {origin, glms_vec3_normalize(ahead)};
    const ScBounds box = sc_bounds_grow(terrain->own_bounds, terrain->spacing);
    const float entry = sc_ray_enter_bounds(ray, box);
    if (isinf(entry))
        return false;
    const float length = glms_vec3_norm(sc_bounds_size(box));
    const float pace = hypotf(ray.direction.x, ray.direction.z);
    const int steps = 1 + (int)MIN(length * pace / terrain->spacing * STEPS_PER_SQUARE,
                                   2 * STEPS_PER_SQUARE * SC_MAX_TERRAIN_SIDE);
    vec3s last = sc_vec3_step(origin, ray.direction, entry);
    bool was_under = is_under(terrain, last);
    for (int i = 1; i <= steps; i++) {
        const vec3s next =
            sc_vec3_step(origin, ray.direction, entry + length * (float)i / (float)steps);
        const bool under = is_under(terrain, next);
        if (under && !was_under) {
            *own = crossing(terrain, last, next);
            if (own->x >= 0 && own->z >= 0 && own->x <= terrain->own_bounds.max.x &&
                own->z <= terrain->own_bounds.max.z)
                return true;
        }
        last = next;
        was_under = under;
    }
    return false;
}

const ScTerrain *sc_aim_at_terrain(const ScToolContext *context, vec3s *own)
{
    const ScTerrain *nearest = NULL;
    float least = INFINITY;
    const ScKinds kinds = context->pointer_inside ? SC_KIND_BIT(SC_KIND_TERRAIN) : 0;
    for (ScWalk walk = sc_level_walk(sc_tool_level(context), kinds); sc_walk_next(&walk);) {
        const ScTerrain *terrain = sc_terrain_cast(walk.record);
        const ScPlaced *placed = &terrain->tile.placed;
        vec3s point;
        if (placed->hidden || placed->locked ||
            !sc_aim_at_this_terrain(&context->pointer, terrain, &point))
            continue;
        const float distance = glms_vec3_distance(sc_pointer_ray(&context->pointer).origin,
                                                  sc_matrix_point(&placed->matrix, point));
        if (distance < least) {
            least = distance;
            nearest = terrain;
            *own = point;
        }
    }
    return nearest;
}

float sc_terrain_own_length(const ScTerrain *terrain, float cells)
{
    return cells / fabsf(terrain->tile.placed.transform.scale.x);
}

const ScTerrain *sc_tool_terrain_now(const ScToolContext *context, const ScTerrain *terrain)
{
    return sc_terrain_cast(
        sc_level_find(sc_tool_level(context), sc_record_key(SC_RECORD(terrain))));
}

ScTerrainStroke sc_terrain_stroke_start(const ScTerrain *terrain)
{
    return (ScTerrainStroke){(ScTerrain *)sc_record_ref(SC_RECORD(terrain))};
}

GArray *sc_terrain_stroke_advance(ScTerrainStroke *stroke, const ScPointer *pointer,
                                  ScTerrainDab brush)
{
    GArray *dabs = g_array_new(FALSE, FALSE, sizeof(ScTerrainDab));
    const bool goes_on = stroke->on_ground;
    stroke->on_ground = sc_aim_at_this_terrain(pointer, stroke->before, &stroke->pointed);
    if (!stroke->on_ground)
        return dabs;
    brush.radius = sc_terrain_own_length(stroke->before, brush.radius);
    brush.strength *= pointer->has_pressure ? glm_clamp_zo(pointer->pressure) : 1;
    const vec3s from = goes_on ? stroke->last_dab : stroke->pointed;
    const float length = hypotf(stroke->pointed.x - from.x, stroke->pointed.z - from.z);
    const float gap = MAX(brush.radius / DABS_PER_RADIUS, length / MAX_DABS);
    for (int i = goes_on ? 1 : 0; (float)i * gap <= length; i++) {
        brush.centre =
            i > 0 ? glms_vec3_lerp(from, stroke->pointed, (float)i * gap / length) : from;
        stroke->last_dab = brush.centre;
        g_array_append_val(dabs, brush);
    }
    return dabs;
}

static vec3s on_ground(const ScTerrain *terrain, vec3s own)
{
    own.y = sc_terrain_own_height_at(terrain, own.x, own.z);
    return sc_matrix_point(&terrain->tile.placed.matrix, own);
}

static void draw_line(ScOverlay *overlay, const ScTerrain *terrain, vec3s from, vec3s to, ScPen pen)
{
    const float squares = hypotf(to.x - from.x, to.z - from.z) / terrain->spacing;
    const int pieces = (int)glm_clamp(roundf(squares), 1, MAX_LINE_PIECES);
    for (int i = 0; i < pieces; i++)
        sc_overlay_line(
            overlay, on_ground(terrain, glms_vec3_lerp(from, to, (float)i / (float)pieces)),
            on_ground(terrain, glms_vec3_lerp(from, to, (float)(i + 1) / (float)pieces)), pen);
}

void sc_mark_on_terrain(ScOverlay *overlay, const ScTerrain *terrain, vec3s from, vec3s to,
                        ScRgba color)
{
    draw_line(overlay, terrain, from, to, (ScPen){color, 2 * SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP});
}

static void draw_ring(ScOverlay *overlay, const ScTerrain *terrain, vec3s centre, float radius,
                      ScPen pen)
{
    vec3s last = centre;
    for (int i = 0; i <= RING_SIDES; i++) {
        const float angle = 2 * GLM_PIf * (float)i / RING_SIDES;
        const vec3s next = sc_vec3_step(centre, sc_vec3(cosf(angle), 0, sinf(angle)), radius);
        if (i > 0)
            draw_line(overlay, terrain, last, next, pen);
        last = next;
    }
}

void sc_mark_terrain_ring(ScOverlay *overlay, const ScTerrain *terrain, vec3s centre, float radius)
{
    const float own = sc_terrain_own_length(terrain, radius);
    /* The dark one keeps it in sight on bright ground. */
    draw_ring(overlay, terrain, centre, own,
              (ScPen){SHADOW_COLOR, 2 * SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP});
    draw_ring(overlay, terrain, centre, own,
              (ScPen){sc_faded(SC_HOVER_COLOR, UINT8_MAX), SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP});
    draw_ring(overlay, terrain, centre, own / 2,
              (ScPen){sc_faded(SC_HOVER_COLOR, FAINT_ALPHA), 1, SC_DEPTH_ON_TOP});
}

void sc_mark_terrain_edges(ScOverlay *overlay, const ScTerrain *terrain, vec3s centre)
{
    const ScTerrainRange range =
        sc_terrain_squares_in(terrain, (ScBounds){centre, centre}, EDGE_REACH);
    const ScPen pen = {sc_faded(SC_HOVER_COLOR, FAINT_ALPHA), 1, SC_DEPTH_ON_TOP};
    for (int z = range.first_z; z <= range.last_z; z++) {
        for (int x = range.first_x; x <= range.last_x; x++) {
            ScTerrainVertex corners[2][3];
            sc_terrain_triangles(terrain, x, z, corners);
            for (int i = 0; i < 6; i++) {
                const ScTerrainVertex from = corners[i / 3][i % 3];
                const ScTerrainVertex to = corners[i / 3][(i + 1) % 3];
                sc_overlay_line(overlay, sc_terrain_vertex(terrain, from.x, from.z),
                                sc_terrain_vertex(terrain, to.x, to.z), pen);
            }
        }
    }
}

float sc_terrain_radius_step(float radius, int direction)
{
    /* To hundredths of a cell, which read well. */
    return glm_clamp(roundf(radius * powf(RADIUS_FACTOR, (float)direction) * 100) / 100,
                     SC_MIN_TERRAIN_RADIUS, SC_MAX_TERRAIN_RADIUS);
}
