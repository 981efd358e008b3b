#include "editor/tools/placement.h"

#include "editor/edits/motion.h"
#include "editor/tools/aim.h"
#include "model/level/level-query.h"

/* The upward part of the normal of a face that things can stand on. */
#define LEVEL_ENOUGH 0.5F
/* The share of a piece's height, bevels and all, that counts as its top. */
#define TOP_BAND 0.05F
/* A floor or wall climbs only on to what is this high for its length; not on to a table. */
#define STOREY 0.6F
/* What is this share of a wall's height, such as a corner or a pillar, is part of the wall. */
#define AS_TALL 0.9F
/* In the top view, the middle of a mounted piece goes this far up its wall, but no more than this
 * many times its own height. */
#define MOUNT_SHARE 0.6F
#define MAX_MOUNT_HEIGHTS 2.5F
/* In cells: how far from a wall the pointer may be in the top view, at the least. */
#define MOUNT_REACH 0.75F
/* In cells: rounding. */
#define NOISE 1e-3F

/* What the pointer is on. */
typedef struct {
    ScHit hit;
    ScBounds bounds;
    vec3s origin;
    vec3s outward;     /* the level's horizontal axis nearest to the normal */
    const ScMesh *kit; /* an upright piece of a kit; NULL for a brush or part of a scene */
    ScPieceRole role;  /* of `kit` */
    bool in_plan;      /* seen in the top view, where only tops can be pointed at */
} Support;

/* The floors and walls of a prefab, or of a split piece, are not in the palette themselves. */
static bool is_from_kit(const ScPlaced *placed, const ScMesh *mesh)
{
    return mesh->in_palette ||
           (placed->record.kind == SC_KIND_TILE && placed->record.parent != SC_NO_ID &&
            mesh->record.import == SC_NO_ID && sc_origin_is_anchor(mesh->data.bounds) &&
            sc_piece_role_is_modular(sc_piece_role(mesh)));
}

static bool is_in_plan(const ScToolContext *context)
{
    return context->pointer.view.orthographic && !sc_view_is_sideways(&context->pointer.view);
}

static Support support_of(const ScToolContext *context, ScHit hit)
{
    const ScLevel *level = sc_tool_level(context);
    const ScPlaced *placed = sc_tool_placed(context, hit);
    const ScMesh *mesh = sc_level_mesh_of(level, &placed->record);
    const vec3s rotation = placed->transform.rotation;
    Support support = {hit, sc_level_bounds_of(level, &placed->record), placed->transform.position,
                       .role = SC_PIECE_PROP, .in_plan = is_in_plan(context)};
    if (is_from_kit(placed, mesh) && rotation.x == 0 && rotation.z == 0) {
        support.kit = mesh;
        support.role = sc_piece_role(mesh);
        support.origin = sc_matrix_point(&placed->matrix, sc_piece_of(mesh, 0, false).anchor);
    }
    vec3s facing = hit.normal;
    int axis = fabsf(facing.x) > fabsf(facing.z) ? 0 : 2;
    if (support.role == SC_PIECE_WALL) {
        /* Its bricks face every way. */
        const vec3s size = sc_bounds_size(support.bounds);
        axis = size.x < size.z ? 0 : 2;
        facing = glms_vec3_negate(sc_pointer_ray(&context->pointer).direction);
    }
    support.outward.raw[axis] = copysignf(1, facing.raw[axis]);
    return support;
}

static int outward_axis(const Support *support)
{
    return support->outward.x != 0 ? 0 : 2;
}

/* Where the anchor is when the piece touches the support's side. */
static vec3s beside(const Support *support, const ScPiece *piece)
{
    const int axis = outward_axis(support);
    const vec3s back = support->outward.raw[axis] > 0 ? piece->bounds.min : piece->bounds.max;
    vec3s place = support->hit.point;
    place.raw[axis] += piece->anchor.raw[axis] - back.raw[axis];
    return place;
}

static vec3s at_height(vec3s point, float height)
{
    return sc_vec3(point.x, height, point.z);
}

/* A hair off the face, so that a piece which snaps by cells takes the one in front of it. */
static vec3s just_outside(const Support *support)
{
    return sc_vec3_step(support->hit.point, support->hit.normal, NOISE);
}

static vec3s on_kit(const Support *support, const ScPiece *piece)
{
    const vec3s point = just_outside(support);
    const bool modular = sc_piece_role_is_modular(piece->role);
    const float top = support->bounds.max.y;
    const float height = top - support->bounds.min.y;
    const vec3s size = sc_bounds_size(piece->bounds);
    if (support->role == SC_PIECE_FLOOR) {
        /* A floor with its origin inside it is walked on there, whatever its paving adds. */
        const bool sunk = support->bounds.min.y < support->origin.y - NOISE;
        return at_height(point, modular || sunk ? support->origin.y : top);
    }
    if (support->in_plan && support->role == SC_PIECE_WALL && piece->role == SC_PIECE_WALL)
        return at_height(point, support->origin.y);
    const bool on_top =
        support->hit.point.y >= top - TOP_BAND * height && support->hit.normal.y > 0;
    if (on_top &&
        (!modular || height > STOREY * MAX(size.x, size.z) || support->role == SC_PIECE_BLOCK))
        return at_height(point, sc_without_noise(top));
    const bool wall = support->role == SC_PIECE_WALL;
    if (modular || (wall && size.y >= AS_TALL * height))
        return at_height(point, support->origin.y);
    if (!wall && support->hit.normal.y > LEVEL_ENOUGH)
        return at_height(point, sc_without_noise(support->hit.point.y));
    return at_height(beside(support, piece), support->origin.y);
}

static vec3s on_surface(const ScLevel *level, const Support *support, const ScPiece *piece)
{
    const ScHit *hit = &support->hit;
    if (hit->normal.y > LEVEL_ENOUGH)
        return at_height(hit->point, sc_without_noise(hit->point.y));
    const float base = sc_without_noise(support->bounds.min.y);
    if (sc_piece_role_is_modular(piece->role)) {
        /* In courses, counted from the support's base. */
        const float course = piece->role == SC_PIECE_FLOOR ? piece->step : piece->pitch.y;
        const vec3s point = just_outside(support);
        return at_height(point,
                         course > 0 ? base + floorf((point.y - base) / course) * course : point.y);
    }
    const vec3s place = beside(support, piece);
    const ScRay down = {sc_vec3_step(place, hit->normal, NOISE), sc_vec3(0, -1, 0)};
    const ScHit ground = sc_pick(level, down, SC_PICK_VISIBLE_SURFACE);
    return at_height(place, ground.found ? sc_without_noise(ground.point.y) : base);
}

static bool can_hang_on(const Support *support)
{
    return support->role == SC_PIECE_WALL ||
           (support->role != SC_PIECE_FLOOR && fabsf(support->hit.normal.y) < LEVEL_ENOUGH);
}

static bool is_tall_enough_for(const Support *support, const ScPiece *piece)
{
    return support->role == SC_PIECE_WALL ||
           sc_bounds_size(support->bounds).y > 2 * sc_bounds_size(piece->bounds).y;
}

/* The side of a wall that is nearest to a point on its top. */
static bool side_from_top(const Support *top, const ScPiece *piece, Support *side)
{
    const vec3s size = sc_bounds_size(top->bounds);
    const int axis = size.x < size.z ? 0 : 2;
    const bool plain_wall = top->kit == NULL && size.y > 2 * size.raw[axis];
    if (top->role != SC_PIECE_WALL && !(plain_wall && is_tall_enough_for(top, piece)))
        return false;
    const bool high = top->hit.point.raw[axis] >= sc_bounds_center(top->bounds).raw[axis];
    *side = *top;
    side->outward = glms_vec3_scale(sc_axis(axis), high ? 1 : -1);
    side->hit.point.raw[axis] = high ? top->bounds.max.raw[axis] : top->bounds.min.raw[axis];
    return true;
}

/* The side of the nearest wall that stands by a point on the ground. */
static bool side_from_ground(const ScToolContext *context, vec3s ground, const ScPiece *piece,
                             Support *side)
{
    const vec3s size = sc_bounds_size(piece->bounds);
    const vec3s from = at_height(ground, ground.y + MAX(piece->bounds.max.y, size.y));
    float nearest = MAX(glms_vec3_max(size), MOUNT_REACH);
    bool found = false;
    for (int i = 0; i < 4; i++) {
        const vec3s outward = glms_vec3_scale(sc_axis(i & 2), i % 2 == 0 ? 1 : -1);
        const ScHit hit = sc_pick(sc_tool_level(context), (ScRay){from, glms_vec3_negate(outward)},
                                  SC_PICK_VISIBLE_SURFACE);
        if (!hit.found || hit.distance >= nearest)
            continue;
        const Support wall = support_of(context, hit);
        if (!can_hang_on(&wall) || !is_tall_enough_for(&wall, piece))
            continue;
        *side = wall;
        side->outward = outward;
        side->bounds.min.y = MAX(wall.bounds.min.y, ground.y);
        nearest = hit.distance;
        found = true;
    }
    return found;
}

/* The top view shows no sides, so this finds the wall that is meant, and a height on it. */
static bool wall_in_plan(const ScToolContext *context, const Support *support, const ScPiece *piece,
                         Support *wall)
{
    if (!side_from_top(support, piece, wall) &&
        !side_from_ground(context, support->hit.point, piece, wall))
        return false;
    const ScBounds own = piece->bounds;
    const float up = own.min.y > 0 ? sc_bounds_center(own).y
                                   : MIN(MOUNT_SHARE * sc_bounds_size(wall->bounds).y,
                                         MAX_MOUNT_HEIGHTS * sc_bounds_size(own).y);
    wall->hit.point.y = wall->bounds.min.y + up;
    return true;
}

static void hang(ScPlacement *placement, const Support *support)
{
    /* Unturned, it faces south. */
    const vec3s out = support->outward;
    const int quarter_turns = out.x != 0 ? 2 + (int)out.x : 1 - (int)out.z;
    const ScPiece piece =
        sc_piece_turned(placement->piece, quarter_turns - placement->piece.quarter_turns);
    const int axis = outward_axis(support);
    const vec3s touching = beside(support, &piece);
    const float middle = sc_bounds_center(piece.bounds).y;
    placement->piece = piece;
    placement->place = sc_snap_vector(at_height(touching, touching.y - middle), piece.step);
    placement->place.raw[axis] = sc_without_noise(touching.raw[axis]);
    placement->place.y = MAX(placement->place.y, support->bounds.min.y - piece.bounds.min.y);
    /* One that hovers above and before its origin was made to share a wall's. */
    const float gap = MAX(piece.bounds.min.raw[axis], -piece.bounds.max.raw[axis]);
    if (support->role == SC_PIECE_WALL && gap > NOISE && piece.bounds.min.y > 0) {
        placement->place.raw[axis] = support->origin.raw[axis];
        placement->place.y = support->origin.y;
    }
}

/* Whether a tall tile on the line of a wall at `place` ends just where that wall would begin. */
static bool continues_something(const ScLevel *level, const ScPiece *wall, vec3s place)
{
    const int along = sc_piece_long_axis(wall);
    const int across = sc_other_axis(along);
    const float half = wall->pitch.raw[along] / 2;
    const float slack = TOP_BAND * half;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_TILE)); sc_walk_next(&walk);) {
        const vec3s *origin = &((const ScPlaced *)walk.record)->transform.position;
        if (fabsf(origin->raw[across] - place.raw[across]) > NOISE ||
            fabsf(origin->y - place.y) > NOISE)
            continue;
        const ScBounds bounds = sc_level_bounds_of(level, walk.record);
        if (sc_bounds_size(bounds).y >= AS_TALL * wall->pitch.y &&
            (fabsf(bounds.max.raw[along] - (place.raw[along] - half)) < slack ||
             fabsf(bounds.min.raw[along] - (place.raw[along] + half)) < slack))
            return true;
    }
    return false;
}

/* The middle of the stretch that holds `value`, of those that begin at multiples of `pitch`. */
static float middle_of_module(float value, float pitch)
{
    return (floorf(value / pitch) + 0.5F) * pitch;
}

vec3s sc_placement_snap(const ScLevel *level, const ScPiece *piece, vec3s near)
{
    if (!piece->aligned) {
        /* The origin of a piece is what its maker put on the grid. */
        const vec3s origin = sc_snap_vector(glms_vec3_sub(near, piece->anchor), piece->step);
        return at_height(glms_vec3_add(origin, piece->anchor), near.y);
    }
    vec3s place = sc_vec3(middle_of_module(near.x, piece->pitch.x), near.y,
                          middle_of_module(near.z, piece->pitch.z));
    if (piece->role != SC_PIECE_WALL)
        return place;
    const int along = sc_piece_long_axis(piece);
    const int across = sc_other_axis(along);
    const float length = piece->pitch.raw[along];
    place.raw[across] = sc_snap(near.raw[across], length / 2);
    /* The arms of a corner piece end halfway along a floor, and the walls go on from there. */
    vec3s halfway = place;
    halfway.raw[along] = sc_snap(near.raw[along], length);
    return continues_something(level, piece, halfway) ? halfway : place;
}

/* A doorway that is aimed at a wall is meant for that wall. */
static ScPiece in_line_with(const Support *support, ScPiece piece)
{
    const bool both_walls = support->role == SC_PIECE_WALL && piece.role == SC_PIECE_WALL;
    const bool crosses = sc_piece_long_axis(&piece) == outward_axis(support);
    return both_walls && piece.aligned && crosses ? sc_piece_turned(piece, 1) : piece;
}

/* A mounted piece may reach below its origin. With no wall to hang on, it stands. */
static ScPlacement kept_above_ground(ScPlacement placement)
{
    if (placement.piece.role == SC_PIECE_MOUNTED)
        placement.place.y -= MIN(placement.piece.bounds.min.y, 0);
    return placement;
}

/* False if the piece is not a mounted one, or has no wall there. */
static bool try_to_hang(const ScToolContext *context, const Support *support,
                        ScPlacement *placement)
{
    Support wall = *support;
    if (placement->piece.role != SC_PIECE_MOUNTED ||
        !(support->in_plan ? wall_in_plan(context, support, &placement->piece, &wall)
                           : can_hang_on(support)))
        return false;
    hang(placement, &wall);
    return true;
}

ScPlacement sc_placement_find(ScToolContext *context, ScPiece piece)
{
    const ScLevel *level = sc_tool_level(context);
    const bool on_surfaces = context->options.on_surfaces;
    const ScHit hit = on_surfaces ? sc_tool_hit(context, SC_PICK_VISIBLE_SURFACE) : (ScHit){0};
    ScPlacement placement = {hit.found, piece, .aim = hit.point};
    if (!hit.found) {
        placement.found = sc_aim_at_working_plane(context, &placement.aim);
        const Support ground = {
            .hit.point = placement.aim, .role = SC_PIECE_FLOOR, .in_plan = is_in_plan(context)};
        if (placement.found && on_surfaces && try_to_hang(context, &ground, &placement))
            return placement;
        placement.place = sc_placement_snap(level, &piece, placement.aim);
        return kept_above_ground(placement);
    }
    const Support support = support_of(context, hit);
    piece = in_line_with(&support, piece);
    placement.piece = piece;
    if (try_to_hang(context, &support, &placement))
        return placement;
    const vec3s near =
        support.kit != NULL ? on_kit(&support, &piece) : on_surface(level, &support, &piece);
    placement.place = sc_placement_snap(level, &piece, near);
    return kept_above_ground(placement);
}

ScPlacement sc_placement_of_chosen_piece(ScToolContext *context, float grid_step)
{
    const ScToolOptions *options = &context->options;
    const ScMesh *mesh = sc_level_mesh(sc_tool_level(context), options->piece);
    if (mesh == NULL)
        return (ScPlacement){0};
    const ScPiece piece = sc_piece_of(mesh, grid_step, options->align_pieces);
    return sc_placement_find(context, sc_piece_turned(piece, options->quarter_turns));
}

ScTransform sc_piece_transform(const ScPiece *piece, vec3s place)
{
    return (ScTransform){glms_vec3_sub(place, piece->anchor),
                         sc_quarter_rotation(piece->quarter_turns), glms_vec3_one()};
}
