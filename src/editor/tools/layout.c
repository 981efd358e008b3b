#include "editor/tools/layout.h"

#include "editor/edits/motion.h"
#include "editor/tools/aim.h"

/* Shares of a piece's length. */
#define TURNING_DRAG 0.5F /* a wall turns to follow a drag of this much across it */
#define RUN_UP 0.25F      /* a row that starts this near to a corner starts at the corner */
#define SAME_GROUND 0.02F
/* Tiles are matched by their place, to this many parts of a cell. */
#define PLACE_PARTS 64

/* The signed number of pitches in `distance`, held to what `maximum` pieces span. */
static int pitches_in(float distance, float pitch, int maximum)
{
    const float pitches = roundf(distance / pitch);
    return (int)CLAMP(pitches, 1 - maximum, maximum - 1);
}

static void add_row(GArray *transforms, const ScPiece *piece, vec3s first, int axis, int pitches)
{
    for (int i = 0; i <= ABS(pitches); i++) {
        const float distance = copysignf(i * piece->pitch.raw[axis], pitches);
        const ScTransform transform =
            sc_piece_transform(piece, sc_vec3_step(first, sc_axis(axis), distance));
        g_array_append_val(transforms, transform);
    }
}

static void lay_row(ScArrangement *result, const ScLevel *level, const ScPlacement *start, vec3s to)
{
    const vec3s moved = glms_vec3_sub(to, start->aim);
    int axis = fabsf(moved.x) >= fabsf(moved.z) ? 0 : 2;
    ScPiece piece = start->piece;
    vec3s first = start->place;
    const int along = sc_piece_long_axis(&piece);
    const float length = piece.pitch.raw[along];
    if (piece.role == SC_PIECE_WALL && axis != along) {
        if (fabsf(moved.raw[axis]) > TURNING_DRAG * length) {
            piece = sc_piece_turned(piece, 1);
            vec3s near = sc_vec3(start->aim.x, first.y, start->aim.z);
            near.raw[axis] += copysignf(RUN_UP * length, moved.raw[axis]);
            first = sc_placement_snap(level, &piece, near);
        } else {
            axis = along;
        }
    }
    float distance = to.raw[axis] - first.raw[axis];
    /* A row of walls that ends just past a corner ends at the corner. */
    if (piece.role == SC_PIECE_WALL)
        distance -= copysignf(MIN(RUN_UP * length, fabsf(distance)), distance);
    const int pitches = pitches_in(distance, piece.pitch.raw[axis], SC_MAX_PIECES);
    add_row(result->transforms, &piece, first, axis, pitches);
    result->counts[axis / 2] = ABS(pitches) + 1;
}

static void lay_rectangle(ScArrangement *result, const ScPlacement *start, vec3s to)
{
    const ScPiece *piece = &start->piece;
    const vec3s moved = glms_vec3_sub(to, start->place);
    const int columns = pitches_in(moved.x, piece->pitch.x, SC_MAX_PIECES);
    const int rows = pitches_in(moved.z, piece->pitch.z, SC_MAX_PIECES / (ABS(columns) + 1));
    for (int row = 0; row <= ABS(rows); row++) {
        const float distance = copysignf(row * piece->pitch.z, rows);
        add_row(result->transforms, piece, sc_vec3_step(start->place, sc_axis(2), distance), 0,
                columns);
    }
    result->counts[0] = ABS(columns) + 1;
    result->counts[1] = ABS(rows) + 1;
}

/* False when the room has no size yet. */
static bool lay_room(ScArrangement *result, const ScPlacement *start, vec3s to)
{
    const ScPiece *wall = &start->piece;
    const float length = wall->pitch.raw[sc_piece_long_axis(wall)];
    const vec3s from = sc_snap_vector(start->aim, wall->aligned ? length : wall->step);
    const int columns = pitches_in(to.x - from.x, length, SC_MAX_PIECES / 4);
    const int rows = pitches_in(to.z - from.z, length, SC_MAX_PIECES / 4);
    if (columns == 0 && rows == 0)
        return false;
    const int counts[] = {ABS(columns), ABS(rows)};
    const vec3s north_west =
        sc_vec3(from.x + MIN(columns, 0) * length, start->place.y, from.z + MIN(rows, 0) * length);
    /* North, east, south, west: each turned a quarter more, so that all face the same way in. */
    const int first_turn = sc_piece_long_axis(wall) == 0 ? 0 : -1;
    for (int side = 0; side < 4; side++) {
        const int axis = side % 2 * 2;
        const int count = counts[side % 2];
        const int depth = counts[1 - side % 2];
        if (count == 0 || (depth == 0 && side >= 2))
            continue;
        vec3s first = sc_vec3_step(north_west, sc_axis(axis), length / 2);
        if (side == 1 || side == 2)
            first.raw[sc_other_axis(axis)] += depth * length;
        const ScPiece turned = sc_piece_turned(*wall, first_turn + side);
        add_row(result->transforms, &turned, first, axis, count - 1);
    }
    result->counts[0] = counts[0];
    result->counts[1] = counts[1];
    return true;
}

ScArrangement sc_lay_one(const ScPlacement *start)
{
    const ScArrangement result = {g_array_new(FALSE, FALSE, sizeof(ScTransform)), {1, 1}};
    add_row(result.transforms, &start->piece, start->place, 0, 0);
    return result;
}

ScArrangement sc_lay_out(const ScLevel *level, const ScPlacement *start, vec3s to, bool fill)
{
    ScArrangement result = {g_array_new(FALSE, FALSE, sizeof(ScTransform)), {1, 1}};
    if (!fill)
        lay_row(&result, level, start, to);
    else if (start->piece.role != SC_PIECE_WALL)
        lay_rectangle(&result, start, to);
    else if (!lay_room(&result, start, to))
        add_row(result.transforms, &start->piece, start->place, 0, 0);
    return result;
}

/* The ground that one new tile covers. */
typedef struct {
    gint64 hash; /* first, so that a plot is its own key */
    const ScTransform *transform;
    ScBounds ground;
    const ScTile *occupant;
} Plot;

/* The rectangle under a box, at the height of the origin. */
static ScBounds ground_of(ScBounds own, const mat4s *matrix)
{
    ScBounds ground = sc_bounds_transform(own, matrix);
    ground.min.y = matrix->col[3].y;
    ground.max.y = ground.min.y;
    return ground;
}

static gint64 hash_of(ScBounds ground)
{
    const guint64 prime = 1000003;
    const vec3s centre = sc_bounds_center(ground);
    guint64 hash = 0;
    for (int axis = 0; axis < 3; axis++)
        hash = hash * prime + (guint64)llroundf(centre.raw[axis] * PLACE_PARTS);
    return (gint64)hash;
}

static bool same_ground(ScBounds a, ScBounds b)
{
    const float slack = SAME_GROUND * glms_vec3_max(sc_bounds_size(a));
    return glms_vec3_distance(a.min, b.min) <= slack && glms_vec3_distance(a.max, b.max) <= slack;
}

static void find_occupants(const ScLevel *level, const ScMesh *mesh, Plot *plots, guint count)
{
    g_autoptr(GHashTable) by_place = g_hash_table_new(g_int64_hash, g_int64_equal);
    ScBounds origins = sc_bounds_empty();
    for (guint i = 0; i < count; i++) {
        g_hash_table_add(by_place, &plots[i]);
        origins =
            sc_bounds_add(sc_bounds_union(origins, plots[i].ground), plots[i].transform->position);
    }
    origins = sc_bounds_grow(origins, 1.0F / PLACE_PARTS);
    const ScPieceRole role = sc_piece_role(mesh);
    const ScMesh *rival = mesh; /* the last mesh that was found to have the same role */
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_TILE)); sc_walk_next(&walk);) {
        const ScTile *tile = (const ScTile *)walk.record;
        const vec3s origin = tile->placed.transform.position;
        if (!sc_bounds_overlap(origins, (ScBounds){origin, origin}))
            continue;
        const ScMesh *other = sc_level_mesh(level, tile->mesh);
        const ScBounds ground = ground_of(other->data.bounds, &tile->placed.matrix);
        const gint64 hash = hash_of(ground);
        Plot *plot = g_hash_table_lookup(by_place, &hash);
        if (plot == NULL || !same_ground(plot->ground, ground))
            continue;
        if (other != mesh && other != rival && sc_piece_role_is_modular(role) &&
            sc_piece_role(other) == role)
            rival = other;
        if (other == mesh || (other == rival && plot->occupant == NULL))
            plot->occupant = tile;
    }
}

void sc_edit_lay(ScEdit *edit, const ScMesh *mesh, const GArray *transforms, ScId open_group)
{
    g_autofree Plot *plots = g_new(Plot, transforms->len);
    for (guint i = 0; i < transforms->len; i++) {
        const ScTransform *transform = &g_array_index(transforms, ScTransform, i);
        const mat4s matrix = sc_transform_matrix(transform);
        const ScBounds ground = ground_of(mesh->data.bounds, &matrix);
        plots[i] = (Plot){hash_of(ground), transform, ground};
    }
    find_occupants(sc_edit_level(edit), mesh, plots, transforms->len);
    for (guint i = 0; i < transforms->len; i++) {
        const ScTile *occupant = plots[i].occupant;
        if (occupant != NULL && (!sc_is_selectable(SC_RECORD(occupant)) ||
                                 occupant->placed.record.parent != open_group))
            continue;
        ScTile *tile = occupant != NULL ? SC_EDIT(ScTile, edit, occupant) : sc_tile_new();
        tile->mesh = mesh->record.id;
        tile->placed.transform = *plots[i].transform;
        if (occupant == NULL)
            sc_edit_add(edit, SC_RECORD(tile));
    }
}
