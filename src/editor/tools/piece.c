#include "editor/tools/piece.h"

#include "editor/edits/motion.h"

/* All of these are shares of the piece's own measures. */
#define FLAT 0.2F          /* a floor's height, of its shorter side */
#define DEEPEST_FLOOR 0.5F /* how far it may reach below its origin, as a grate does */
#define SLENDER 1.9F       /* a wall's length, of its thickness */
#define EXACT 0.01F        /* what a modeller's slip may be */
#define TRIM 0.06F         /* what ornaments and bevels may add or take */
#define OFF_BASE 0.1F      /* an origin further than this from the base is not on it */
/* In cells. */
#define MIN_PITCH 0.0625F

/* The whole number, or the half, quarter and so on, that `length` is within `tolerance` of. */
static float rounded_length(float length, float tolerance)
{
    if (length <= 0)
        return 0;
    const float round = length >= 1 ? roundf(length) : exp2f(roundf(log2f(length)));
    return fabsf(round - length) < tolerance * length ? round : length;
}

static bool is_floor(ScBounds bounds)
{
    const vec3s size = sc_bounds_size(bounds);
    const float side = MIN(size.x, size.z);
    const bool flat_on_top = bounds.max.y >= 0 && bounds.max.y <= FLAT * side &&
                             bounds.min.y >= -DEEPEST_FLOOR * side &&
                             bounds.max.y <= -FLAT * bounds.min.y;
    return side > 0 && (size.y <= FLAT * side || flat_on_top);
}

/* It may be modelled at its height on the wall, far above its origin, and reach into the wall. */
static bool is_mounted(ScBounds bounds)
{
    const vec3s size = sc_bounds_size(bounds);
    ScBounds to_the_floor = bounds;
    to_the_floor.min.y = MIN(bounds.min.y, 0);
    return sc_origin_is_anchor(to_the_floor) && bounds.min.z >= -TRIM * size.z && size.z > 0 &&
           bounds.min.z <= glms_vec3_max(size) / 2 && fabsf(bounds.min.y) > OFF_BASE * size.y &&
           fabsf(sc_bounds_center(bounds).x) < TRIM * size.x;
}

static bool is_wall(ScBounds bounds)
{
    const vec3s size = sc_bounds_size(bounds);
    const int thin = size.x < size.z ? 0 : 2;
    const float length = size.raw[sc_other_axis(thin)];
    return length > 0 && length >= SLENDER * size.raw[thin] && size.y > size.raw[thin] &&
           bounds.min.raw[thin] <= EXACT * length && bounds.max.raw[thin] >= -EXACT * length;
}

static bool is_block(const ScMeshData *data)
{
    const ScBounds bounds = data->bounds;
    const vec3s size = sc_bounds_size(bounds);
    const float side = rounded_length(size.x, TRIM);
    const bool round = side >= 1 ? side == roundf(side) : side == exp2f(roundf(log2f(side)));
    if (side <= 0 || !round || side != rounded_length(size.z, TRIM))
        return false;
    /* A bit for each corner of the base that has a vertex. */
    unsigned corners = 0;
    const vec3s centre = sc_bounds_center(bounds);
    const float inner = side * (0.5F - TRIM);
    for (guint i = 0; i < data->vertex_count; i++) {
        const vec3s *point = &data->positions[i];
        if (point->y <= bounds.min.y + TRIM * side && fabsf(point->x - centre.x) >= inner &&
            fabsf(point->z - centre.z) >= inner)
            corners |= 1U << ((point->x > centre.x) + 2 * (point->z > centre.z));
    }
    return corners == 0xF;
}

ScPieceRole sc_piece_role(const ScMesh *mesh)
{
    if (is_floor(mesh->data.bounds))
        return SC_PIECE_FLOOR;
    if (is_mounted(mesh->data.bounds))
        return SC_PIECE_MOUNTED;
    if (is_wall(mesh->data.bounds))
        return SC_PIECE_WALL;
    return is_block(&mesh->data) ? SC_PIECE_BLOCK : SC_PIECE_PROP;
}

bool sc_piece_role_is_modular(ScPieceRole role)
{
    return role == SC_PIECE_FLOOR || role == SC_PIECE_BLOCK || role == SC_PIECE_WALL;
}

int sc_piece_long_axis(const ScPiece *piece)
{
    const vec3s size = sc_bounds_size(piece->bounds);
    return size.x >= size.z ? 0 : 2;
}

static void measure_module(ScPiece *piece)
{
    const vec3s size = sc_bounds_size(piece->bounds);
    const vec3s centre = sc_bounds_center(piece->bounds);
    const float tolerance = piece->role == SC_PIECE_BLOCK ? TRIM : EXACT;
    for (int axis = 0; axis < 3; axis++) {
        const float pitch = rounded_length(size.raw[axis], tolerance);
        piece->pitch.raw[axis] = pitch > 0 ? pitch : MIN_PITCH;
        if (axis == 1)
            continue;
        const float tidy = sc_snap(centre.raw[axis], pitch / 2);
        const bool near = fabsf(tidy - centre.raw[axis]) < tolerance * pitch;
        piece->anchor.raw[axis] = near ? tidy : centre.raw[axis];
    }
    if (piece->role == SC_PIECE_WALL)
        piece->anchor.raw[sc_other_axis(sc_piece_long_axis(piece))] = 0;
}

static void measure_prop(ScPiece *piece)
{
    const vec3s size = sc_bounds_size(piece->bounds);
    /* On a grid made for floors, a chair could stand only on their corners. */
    const float finest = MAX(MAX(size.x, size.z) * (0.5F + EXACT), MIN_PITCH);
    while (piece->aligned && piece->step > finest)
        piece->step /= 2;
    piece->aligned = false;
    for (int axis = 0; axis < 3; axis++) {
        const float side = MAX(size.raw[axis], MIN_PITCH);
        piece->pitch.raw[axis] =
            piece->step > 0 ? MAX(ceilf(side / piece->step - EXACT), 1) * piece->step : side;
    }
}

ScPiece sc_piece_of(const ScMesh *mesh, float grid_step, bool align)
{
    const ScBounds bounds = mesh->data.bounds;
    ScPiece piece = {sc_piece_role(mesh), .bounds = bounds, .step = grid_step,
                     .aligned = align && grid_step > 0};
    /* An origin that is far away, or in the very middle, says nothing of where the ground is. */
    if (!sc_origin_is_anchor(bounds) && piece.role != SC_PIECE_MOUNTED)
        piece.anchor = sc_middle_of_base(bounds);
    else if (piece.role != SC_PIECE_FLOOR && piece.role != SC_PIECE_MOUNTED &&
             fabsf(sc_bounds_center(bounds).y) < EXACT * sc_bounds_size(bounds).y)
        piece.anchor.y = bounds.min.y;
    if (sc_piece_role_is_modular(piece.role))
        measure_module(&piece);
    else
        measure_prop(&piece);
    return piece;
}

vec3s sc_quarter_rotation(int quarter_turns)
{
    static const float degrees[] = {0, -90, 180, 90};
    return sc_vec3(0, degrees[(quarter_turns % 4 + 4) % 4], 0);
}

ScPiece sc_piece_of_bounds(ScBounds bounds, float grid_step, bool align)
{
    return sc_piece_of(&(ScMesh){.data.bounds = bounds}, grid_step, align);
}

ScPiece sc_piece_turned(ScPiece piece, int quarter_turns)
{
    const ScTransform turn = {.rotation = sc_quarter_rotation(quarter_turns),
                              .scale = glms_vec3_one()};
    const mat4s matrix = sc_transform_matrix(&turn);
    piece.quarter_turns = ((piece.quarter_turns + quarter_turns) % 4 + 4) % 4;
    piece.bounds = sc_bounds_transform(piece.bounds, &matrix);
    piece.anchor = sc_matrix_point(&matrix, piece.anchor);
    piece.pitch = glms_vec3_abs(sc_matrix_point(&matrix, piece.pitch));
    return piece;
}
