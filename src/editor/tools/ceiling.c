#include "editor/tools/ceiling.h"

#include "editor/tools/aim.h"
#include "model/effects/character.h"
#include "model/level/level-query.h"

#include <stdlib.h>

/* Shares of a room's height. */
#define ANKLE 0.05F  /* over paving, and under windows */
#define LINTEL 0.92F /* over doorways */
/* In cells. It keeps the ceiling's back out of the plane of the walls' tops, and of the floor of
 * the next storey. */
#define DROP (1.0F / 64)
/* In pieces. Rays pass beside the middle, where two walls may meet. */
#define ASIDE 0.03F
/* In pieces. A wall that is further away than this does not stand on the edge of the piece. */
#define PAST_EDGE 0.55F
#define MAX_COURSES 16
#define SIDES 4

typedef struct {
    int x, z;    /* in pieces from the first */
    bool walled; /* a wall or a pillar stands in it, so the room does not go on from there */
} Cell;

static vec3s direction_of(int side)
{
    return glms_vec3_scale(sc_axis(side % 2 * 2), side < 2 ? 1 : -1);
}

static ScHit look(const ScLevel *level, vec3s from, float height, vec3s direction)
{
    return sc_pick(level, (ScRay){sc_vec3(from.x, from.y + height, from.z), direction},
                   SC_PICK_VISIBLE_SURFACE);
}

/* The height of what stands in this direction, past furniture and up to the next storey. */
static float wall_height(const ScLevel *level, vec3s floor, vec3s direction)
{
    float height = 0;
    for (int course = 0; course < MAX_COURSES; course++) {
        const float above = MAX(height, SC_CHARACTER_HEIGHT) * ANKLE;
        const ScHit hit = look(level, floor, height + above, direction);
        if (!hit.found)
            break;
        const ScBounds bounds = sc_level_bounds_of(level, sc_level_find(level, hit.key));
        const bool stacked = bounds.min.y - floor.y > height / 2;
        if (stacked && height > SC_CHARACTER_HEIGHT)
            break;
        height = bounds.max.y - floor.y;
    }
    return height;
}

static int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* The second lowest of the four, since one direction may lead through a doorway. */
static float room_height(const ScLevel *level, vec3s floor)
{
    float heights[SIDES];
    for (int side = 0; side < SIDES; side++)
        heights[side] = wall_height(level, floor, direction_of(side));
    qsort(heights, SIDES, sizeof(float), compare_floats);
    return heights[1] > 0 ? heights[1] : heights[2];
}

static vec3s middle_of(const ScPlacement *start, Cell cell)
{
    return glms_vec3_add(start->place,
                         glms_vec3_mul(sc_vec3(cell.x, 0, cell.z), start->piece.pitch));
}

static vec3s viewpoint_of(const ScPlacement *start, Cell cell)
{
    return sc_vec3_step(middle_of(start, cell), glms_vec3_mul(sc_vec3(1, 0, 1), start->piece.pitch),
                        ASIDE);
}

static bool has_floor(const ScLevel *level, vec3s floor, float height)
{
    return look(level, floor, height / 2, sc_vec3(0, -1, 0)).found;
}

static Cell *find_cell(const GArray *cells, Cell wanted)
{
    for (guint i = cells->len; i-- > 0;) {
        Cell *cell = &g_array_index(cells, Cell, i);
        if (cell->x == wanted.x && cell->z == wanted.z)
            return cell;
    }
    return NULL;
}

/* Cell; more than SC_MAX_PIECES if the room is not closed. With `floored`, it also ends where the
 * floor does. */
static GArray *flood(const ScLevel *level, const ScPlacement *start, float height, bool floored)
{
    GArray *cells = g_array_new(FALSE, TRUE, sizeof(Cell));
    g_array_set_size(cells, 1);
    for (guint i = 0; i < cells->len && cells->len <= SC_MAX_PIECES; i++) {
        const Cell from = g_array_index(cells, Cell, i);
        for (int side = 0; side < SIDES && !from.walled; side++) {
            const vec3s direction = direction_of(side);
            Cell to = {from.x + (int)direction.x, from.z + (int)direction.z};
            if (find_cell(cells, to) != NULL)
                continue;
            const ScHit wall = look(level, viewpoint_of(start, from), LINTEL * height, direction);
            const float pitch = start->piece.pitch.raw[side % 2 * 2];
            const float distance =
                wall.found
                    ? glms_vec3_dot(glms_vec3_sub(wall.point, middle_of(start, from)), direction)
                    : INFINITY;
            to.walled = distance < (1 + ASIDE) * pitch;
            if (distance > PAST_EDGE * pitch &&
                (to.walled || !floored || has_floor(level, viewpoint_of(start, to), height)))
                g_array_append_val(cells, to);
        }
    }
    return cells;
}

ScArrangement sc_lay_ceiling(const ScLevel *level, const ScPlacement *start)
{
    const ScArrangement result = {g_array_new(FALSE, FALSE, sizeof(ScTransform))};
    const float height = room_height(level, viewpoint_of(start, (Cell){0}));
    if (height <= 0)
        return result;
    g_autoptr(GArray) cells = flood(level, start, height, false);
    if (cells->len > SC_MAX_PIECES && has_floor(level, viewpoint_of(start, (Cell){0}), height)) {
        g_array_unref(cells);
        cells = flood(level, start, height, true);
    }
    const ScPiece *piece = &start->piece;
    ScTransform transform = sc_piece_transform(piece, piece->anchor);
    transform.rotation.z = 180;
    const mat4s flip = sc_transform_matrix(&transform);
    vec3s anchor = sc_matrix_point(&flip, sc_piece_turned(*piece, -piece->quarter_turns).anchor);
    anchor.y = -piece->bounds.min.y - (height - DROP);
    for (guint i = 0; cells->len <= SC_MAX_PIECES && i < cells->len; i++) {
        transform.position = glms_vec3_sub(middle_of(start, g_array_index(cells, Cell, i)), anchor);
        g_array_append_val(result.transforms, transform);
    }
    return result;
}
