#include "editor/tools/layout.h"

#include "editor/edits/motion.h"
#include "editor/tools/aim.h"
#include "editor/tools/junction.h"

/* Shares of a piece's length. */
#define TURNING_DRAG 0.5F /* a wall turns to follow a drag of this much across it */
#define RUN_UP 0.25F      /* a row that starts this near to a corner starts at the corner */
#define SAME_GROUND 0.02F
/* Tiles are matched by their place, to this many parts of a cell. */
#define PLACE_PARTS 64

/* Clockwise from the north-west. */
static const ScArms corner_arms[] = {SC_ARM_EAST | SC_ARM_SOUTH, SC_ARM_SOUTH | SC_ARM_WEST,
                                     SC_ARM_WEST | SC_ARM_NORTH, SC_ARM_NORTH | SC_ARM_EAST};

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

static bool has_corner_piece(const ScLevel *level, const ScMesh *wall)
{
    const mat4s unturned = glms_mat4_identity();
    return wall != NULL && sc_arms_are_straight(sc_arms_of(wall, &unturned, wall)) &&
           sc_junction_find(level, wall, corner_arms[0]).mesh != NULL;
}

/* False when the room has no size yet. */
static bool lay_room(ScArrangement *result, const ScPlacement *start, vec3s to, bool corners)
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
    result->has_corners = corners && columns != 0 && rows != 0;
    for (int corner = 0; result->has_corners && corner < 4; corner++) {
        const vec3s across =
            sc_vec3(corner == 1 || corner == 2 ? counts[0] : 0, 0, corner >= 2 ? counts[1] : 0);
        add_row(result->transforms, wall, sc_vec3_step(north_west, across, length), 0, 0);
    }
    /* North, east, south, west: each turned a quarter more, so that all face the same way in. */
    const int first_turn = sc_piece_long_axis(wall) == 0 ? 0 : -1;
    for (int side = 0; side < 4; side++) {
        const int axis = side % 2 * 2;
        /* The arms of two corners take the place of one wall. */
        const int count = counts[side % 2] - result->has_corners;
        const int depth = counts[1 - side % 2];
        if (count == 0 || (depth == 0 && side >= 2))
            continue;
        vec3s first =
            sc_vec3_step(north_west, sc_axis(axis), result->has_corners ? length : length / 2);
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

ScArrangement sc_lay_out(const ScLevel *level, const ScMesh *mesh, const ScPlacement *start,
                         vec3s to, bool fill)
{
    ScArrangement result = {g_array_new(FALSE, FALSE, sizeof(ScTransform)), {1, 1}};
    if (!fill)
        lay_row(&result, level, start, to);
    else if (start->piece.role != SC_PIECE_WALL)
        lay_rectangle(&result, start, to);
    else if (!lay_room(&result, start, to, has_corner_piece(level, mesh)))
        add_row(result.transforms, &start->piece, start->place, 0, 0);
    return result;
}

/* The ground that one new tile covers. */
typedef struct {
    gint64 hash; /* first, so that a claim is its own key */
    ScBounds ground;
    ScPlot *plot;
} Claim;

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

static void find_occupants(const ScLevel *level, const ScMesh *mesh, GArray *plots)
{
    g_autofree Claim *claims = g_new(Claim, plots->len);
    g_autoptr(GHashTable) by_place = g_hash_table_new(g_int64_hash, g_int64_equal);
    ScBounds origins = sc_bounds_empty();
    for (guint i = 0; i < plots->len; i++) {
        ScPlot *plot = &g_array_index(plots, ScPlot, i);
        const mat4s matrix = sc_transform_matrix(&plot->transform);
        const ScBounds ground = ground_of(mesh->data.bounds, &matrix);
        claims[i] = (Claim){hash_of(ground), ground, plot};
        g_hash_table_add(by_place, &claims[i]);
        origins = sc_bounds_add(sc_bounds_union(origins, ground), plot->transform.position);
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
        const Claim *claim = g_hash_table_lookup(by_place, &hash);
        if (claim == NULL || !same_ground(claim->ground, ground))
            continue;
        if (other != mesh && other != rival && sc_piece_role_is_modular(role) &&
            sc_piece_role(other) == role)
            rival = other;
        if (other == mesh || (other == rival && claim->plot->occupant == NULL))
            claim->plot->occupant = tile;
    }
}

static gint64 hash_of_origin(const ScTransform *transform)
{
    return hash_of((ScBounds){transform->position, transform->position});
}

/* From hash_of_origin() to the tile there, for those with arms that fit `wall`. */
static GHashTable *index_junctions(const ScLevel *level, const ScMesh *wall)
{
    GHashTable *tiles = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_TILE)); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_cast(walk.record);
        const gint64 hash = hash_of_origin(&tile->placed.transform);
        if (sc_arms_of(sc_level_mesh(level, tile->mesh), &tile->placed.matrix, wall) != 0)
            g_hash_table_insert(tiles, g_memdup2(&hash, sizeof hash), (gpointer)tile);
    }
    return tiles;
}

/* Makes a plot of a wall the junction with these arms and those of `there`, which may be NULL.
 * Without such a piece in the kit, the two overlap. */
static void join(const ScLevel *level, ScPlot *plot, ScArms arms, const ScTile *there)
{
    const ScMesh *wall = plot->mesh;
    const ScMesh *mesh_there = there != NULL ? sc_level_mesh(level, there->mesh) : NULL;
    const ScArms arms_there =
        there != NULL ? sc_arms_of(mesh_there, &there->placed.matrix, wall) : 0;
    if (sc_arms_are_straight(arms | arms_there))
        return;
    if (there != NULL && (arms | arms_there) == arms_there) {
        *plot = (ScPlot){mesh_there, there->placed.transform, there};
        return;
    }
    ScJunction junction = sc_junction_find(level, wall, arms | arms_there);
    plot->occupant = junction.mesh != NULL ? there : NULL;
    if (junction.mesh == NULL && sc_arms_are_straight(arms))
        return;
    if (junction.mesh == NULL)
        junction = sc_junction_find(level, wall, arms);
    plot->mesh = junction.mesh;
    plot->transform.rotation = sc_quarter_rotation(junction.quarter_turns);
}

static void join_room(const ScLevel *level, const ScMesh *wall, GArray *plots)
{
    g_autoptr(GHashTable) junctions = index_junctions(level, wall);
    for (guint i = 0; i < plots->len; i++) {
        ScPlot *plot = &g_array_index(plots, ScPlot, i);
        const mat4s matrix = sc_transform_matrix(&plot->transform);
        const gint64 hash = hash_of_origin(&plot->transform);
        join(level, plot,
             i < G_N_ELEMENTS(corner_arms) ? corner_arms[i] : sc_arms_of(wall, &matrix, wall),
             g_hash_table_lookup(junctions, &hash));
    }
}

GArray *sc_plots_of(const ScLevel *level, const ScMesh *mesh, const ScArrangement *arrangement,
                    ScId open_group)
{
    GArray *plots = g_array_new(FALSE, FALSE, sizeof(ScPlot));
    for (guint i = 0; i < arrangement->transforms->len; i++) {
        const ScPlot plot = {mesh, g_array_index(arrangement->transforms, ScTransform, i)};
        g_array_append_val(plots, plot);
    }
    find_occupants(level, mesh, plots);
    if (arrangement->has_corners)
        join_room(level, mesh, plots);
    for (guint i = plots->len; i-- > 0;) {
        const ScRecord *occupant = SC_RECORD(g_array_index(plots, ScPlot, i).occupant);
        if (occupant != NULL && (!sc_is_selectable(occupant) || occupant->parent != open_group))
            g_array_remove_index(plots, i);
    }
    return plots;
}

void sc_edit_lay(ScEdit *edit, const GArray *plots)
{
    for (guint i = 0; i < plots->len; i++) {
        const ScPlot *plot = &g_array_index(plots, ScPlot, i);
        ScTile *tile =
            plot->occupant != NULL ? SC_EDIT(ScTile, edit, plot->occupant) : sc_tile_new();
        tile->mesh = plot->mesh->record.id;
        tile->placed.transform = plot->transform;
        if (plot->occupant == NULL)
            sc_edit_add(edit, SC_RECORD(tile));
    }
}
