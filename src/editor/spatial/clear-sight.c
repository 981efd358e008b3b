#include "editor/spatial/clear-sight.h"

#include "editor/spatial/pick.h"

/* In cells. */
#define CLEARANCE 0.25F
#define OFF_THE_FACE 0.01F
/* In degrees. The rays beside the middle one keep the camera from looking in through a window. */
#define SPREAD 10.0F
#define LOW_ELEVATION 12.0F
/* What a half turn costs, as a share of the distance. */
#define TURN_COST 0.4F
#define MAX_SURFACES 12

typedef struct {
    const ScLevel *level;
    ScBounds box;
    float ceiling;
    float reach; /* from the middle of the box */
} Search;

static float distance_out_of(ScBounds box, vec3s direction)
{
    const vec3s half = glms_vec3_scale(sc_bounds_size(box), 0.5F);
    float distance = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        if (direction.raw[axis] != 0)
            distance = fminf(distance, half.raw[axis] / fabsf(direction.raw[axis]));
    }
    return distance + OFF_THE_FACE;
}

/* From the middle of the box to the first surface outside it, up to `reach`. Picks pass through
 * back faces, so it looks both ways. */
static float room_along(const Search *search, vec3s direction, float reach)
{
    const vec3s middle = sc_bounds_center(search->box);
    const float start = distance_out_of(search->box, direction);
    const ScRay out = {sc_vec3_step(middle, direction, start), direction};
    float room = fminf(
        reach,
        start +
            sc_pick_below(search->level, out, SC_PICK_VISIBLE_SURFACE, search->ceiling).distance);
    for (int i = 0; i < MAX_SURFACES; i++) {
        const float from = room - OFF_THE_FACE;
        const ScRay back = {sc_vec3_step(middle, direction, from), glms_vec3_negate(direction)};
        const ScHit hit =
            sc_pick_below(search->level, back, SC_PICK_VISIBLE_SURFACE, search->ceiling);
        if (from - hit.distance <= start)
            break;
        room = from - hit.distance;
    }
    return room;
}

/* How far the eye can go that way; 0 if it cannot leave the box. Gives up below `needed`. */
static float room_towards(const Search *search, float azimuth, float elevation, float needed)
{
    static const vec2s turns[] = {{{0, 0}}, {{-SPREAD, 0}}, {{SPREAD, 0}}, {{0, SPREAD}}};
    float room = search->reach + CLEARANCE;
    for (size_t i = 0; i < G_N_ELEMENTS(turns) && room > needed; i++)
        room = room_along(
            search, sc_direction_from_angles(azimuth + turns[i].x, elevation + turns[i].y), room);
    room -= CLEARANCE;
    return room > distance_out_of(search->box, sc_direction_from_angles(azimuth, elevation)) ? room
                                                                                             : 0;
}

bool sc_find_clear_sight(const ScLevel *level, ScBounds box, float ceiling, vec3s *eye)
{
    static const float turns[] = {0, 45, -45, 90, -90, 135, -135, 180};
    const vec3s middle = sc_bounds_center(box);
    const Search search = {level, box, ceiling, glms_vec3_distance(*eye, middle)};
    float azimuth;
    float elevation;
    sc_direction_to_angles(glms_vec3_sub(*eye, middle), &azimuth, &elevation);
    if (room_towards(&search, azimuth, elevation, 0) > search.reach - OFF_THE_FACE)
        return false;
    float best = 0;
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(turns); i++) {
        const float turn = turns[i / 2];
        const float slope = i % 2 == 0 ? elevation : LOW_ELEVATION;
        const float worth = 1 - TURN_COST * (fabsf(turn) + fabsf(slope - elevation)) / 180;
        if (worth * search.reach <= best)
            continue;
        const float room = room_towards(&search, azimuth + turn, slope, best / worth);
        if (worth * room > best) {
            best = worth * room;
            *eye = sc_vec3_step(middle, sc_direction_from_angles(azimuth + turn, slope), room);
        }
    }
    return best > 0;
}
