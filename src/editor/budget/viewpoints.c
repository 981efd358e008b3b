#include "editor/budget/viewpoints.h"

#include "editor/visibility/floor-fog.h"
#include "editor/visibility/floor-grid.h"
#include "editor/visibility/visibility.h"
#include "model/game/zones.h"

/* About so many, however large the level is. */
#define WANTED_VIEWPOINTS 1000
#define WANTED_SQUARES 12000
/* A share of the player's height: 1.7 cells of the usual 1.8. */
#define EYE_SHARE (17.0F / 18)
#define MAX_SHARE_OF_HEADROOM 0.9F
/* A square's height above its floor, as a share of its side. */
#define SQUARE_LIFT 0.12F
#define SIGHT_LINES_PER_VIEW 3
/* Irrational steps spread the sight lines evenly over a picture. */
#define STEP_ACROSS 0.7548776662
#define STEP_DOWN 0.5698402910

/* The floor grid is cut into blocks of `stride` by `stride` columns. */
typedef struct {
    const ScLevel *level;
    const ScFloorGrid *floor_grid;
    int stride, square_stride;
    GArray *floors; /* float: the height of each viewpoint's floor */
    ScViewpoints *viewpoints;
} Sampler;

static ScViewpoint viewpoint_over(const ScLevel *level, vec3s feet, float eye_height, float fog_end)
{
    const ScZone *zone = sc_level_volume_at(level, feet, sc_level_zone_near(level, feet));
    return (ScViewpoint){.eye = sc_vec3(feet.x, feet.y + eye_height, feet.z),
                         .drawn = sc_regions_drawn_at(level, feet),
                         .zone = zone->record.id,
                         .fog_end = fog_end};
}

/* The one of the block's viewpoints, which begin at `first`, that stands for the floor sample. */
static guint viewpoint_for(const Sampler *sampler, guint first, const ScFloorSample *sample)
{
    const ScFloorGrid *floor_grid = sampler->floor_grid;
    const vec3s feet = sc_column_point(floor_grid, sample->column, sample->floor);
    const ScRegionSet drawn = sc_regions_drawn_at(sampler->level, feet);
    /* Floors that are further apart are different storeys, and not one slope. */
    const float storey =
        fmaxf(floor_grid->player_height, (float)sampler->stride * floor_grid->spacing / 2);
    GArray *list = sampler->viewpoints->list;
    for (guint i = first; i < list->len; i++) {
        const ScViewpoint *other = &g_array_index(list, ScViewpoint, i);
        if (other->drawn == drawn && other->fog_end == sample->draw_distance &&
            fabsf(g_array_index(sampler->floors, float, i) - sample->floor) < storey)
            return i;
    }
    const float eye_height = fminf(EYE_SHARE * floor_grid->player_height,
                                   MAX_SHARE_OF_HEADROOM * (sample->ceiling - sample->floor));
    const ScViewpoint own = viewpoint_over(sampler->level, feet, eye_height, sample->draw_distance);
    g_array_append_val(list, own);
    g_array_append_val(sampler->floors, sample->floor);
    return list->len - 1;
}

/* The floor's rise for each cell towards a side. Where the two neighbours disagree, as at a step,
 * it is the gentler. */
static float slope_towards(const ScFloorGrid *floor_grid, const ScFloorSample *sample, int side)
{
    float gentlest = INFINITY;
    for (int end = 0; end < 2; end++) {
        const uint32_t link = sample->links[side + 2 * end];
        if (link == SC_NO_FLOOR_SAMPLE)
            continue;
        const float rise = (sc_floor_sample(floor_grid, link)->floor - sample->floor) /
                           (end == 0 ? floor_grid->spacing : -floor_grid->spacing);
        gentlest = fabsf(rise) < fabsf(gentlest) ? rise : gentlest;
    }
    return fabsf(gentlest) <= 1 ? gentlest : 0;
}

static void add_square(const Sampler *sampler, const ScFloorSample *sample, guint viewpoint)
{
    static const float ways[4][2] = {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}};
    const ScFloorGrid *floor_grid = sampler->floor_grid;
    const float side = (float)sampler->square_stride * floor_grid->spacing;
    const vec3s centre =
        sc_column_point(floor_grid, sample->column, sample->floor + SQUARE_LIFT * side);
    const vec3s east = sc_vec3(1, slope_towards(floor_grid, sample, 0), 0);
    const vec3s south = sc_vec3(0, slope_towards(floor_grid, sample, 1), 1);
    ScFloorSquare square = {.viewpoint = viewpoint};
    for (int i = 0; i < 4; i++)
        square.corners[i] = sc_vec3_step(sc_vec3_step(centre, east, ways[i][0] * side / 2), south,
                                         ways[i][1] * side / 2);
    g_array_append_val(sampler->viewpoints->squares, square);
}

static void sample_column(const Sampler *sampler, guint first, int east, int south)
{
    const ScFloorGrid *floor_grid = sampler->floor_grid;
    if (east >= floor_grid->width || south >= floor_grid->height)
        return;
    const uint32_t column = south * floor_grid->width + east;
    for (uint32_t i = floor_grid->first[column]; i < floor_grid->first[column + 1]; i++) {
        if (!sc_floor_sample(floor_grid, i)->chosen)
            continue;
        const guint viewpoint = viewpoint_for(sampler, first, sc_floor_sample(floor_grid, i));
        g_array_index(sampler->viewpoints->list, ScViewpoint, viewpoint).weight++;
        if (east % sampler->square_stride == 0 && south % sampler->square_stride == 0)
            add_square(sampler, sc_floor_sample(floor_grid, i), viewpoint);
    }
}

/* From the middle outwards, since the first floor samples become its viewpoints. */
static void sample_block(const Sampler *sampler, int west, int north)
{
    const guint first = sampler->viewpoints->list->len;
    const int stride = sampler->stride;
    for (int ring = 0; ring <= stride / 2; ring++) {
        for (int south = 0; south < stride; south++) {
            for (int east = 0; east < stride; east++) {
                if (MAX(abs(east - stride / 2), abs(south - stride / 2)) == ring)
                    sample_column(sampler, first, west + east, north + south);
            }
        }
    }
}

static int stride_for(guint samples, guint wanted)
{
    return MAX((int)ceil(sqrt((double)samples / wanted)), 1);
}

static void sample_floors(ScViewpoints *viewpoints, const ScLevel *level,
                          const ScFloorGrid *floor_grid)
{
    guint chosen = 0;
    for (guint i = 0; i < floor_grid->samples->len; i++)
        chosen += sc_floor_sample(floor_grid, i)->chosen;
    g_autoptr(GArray) floors = g_array_new(FALSE, FALSE, sizeof(float));
    const Sampler sampler = {level,
                             floor_grid,
                             stride_for(chosen, WANTED_VIEWPOINTS),
                             stride_for(chosen, WANTED_SQUARES),
                             floors,
                             viewpoints};
    for (int north = 0; north < floor_grid->height; north += sampler.stride) {
        for (int west = 0; west < floor_grid->width; west += sampler.stride)
            sample_block(&sampler, west, north);
    }
}

static void add_start(ScViewpoints *viewpoints, const ScLevel *level, float player_height)
{
    const ScZone *zone = sc_level_zone_or_start(level, SC_NO_ID);
    ScViewpoint start = viewpoint_over(level, sc_zone_arrival(level, zone).position,
                                       EYE_SHARE * player_height, sc_zone_draw_distance(zone));
    start.weight = 1;
    g_array_append_val(viewpoints->list, start);
}

static void trace_sight_lines(ScViewpoints *viewpoints, const ScVisibilityScene *scene)
{
    const guint per_viewpoint = SC_HEADINGS * SIGHT_LINES_PER_VIEW;
    for (guint i = 0; i < viewpoints->list->len * per_viewpoint; i++) {
        const vec3s ahead = sc_heading_direction((int)(i % SC_HEADINGS));
        const float across = SC_VIEW_HALF_WIDTH * (float)(2 * fmod(i * STEP_ACROSS, 1) - 1);
        const float up = SC_VIEW_HALF_HEIGHT * (float)(2 * fmod(i * STEP_DOWN, 1) - 1);
        ScSightLine line = {i / per_viewpoint};
        const ScRay ray = {sc_viewpoint_at(viewpoints, line.viewpoint)->eye,
                           glms_vec3_normalize(sc_vec3(ahead.x - across * ahead.z, up,
                                                       ahead.z + across * ahead.x))};
        line.distance = sc_visibility_nearest(scene, ray, INFINITY, SC_FACE_DRAWN).distance;
        g_array_append_val(viewpoints->sight_lines, line);
    }
}

ScViewpoints *sc_viewpoints_new(const ScLevel *whole, ScProgress *progress, GError **error)
{
    g_autoptr(ScLevel) level = sc_level_copy_exported(whole);
    ScVisibilityOptions options = sc_visibility_last_options(level);
    /* A game knows only of the fog, whatever distance the masks were made for. */
    options.draw_distance = sc_furthest_fog_end(level);
    g_autoptr(ScVisibilityScene) scene = sc_visibility_scene_new(level, options.threads, error);
    g_autoptr(ScFloorGrid) floor_grid =
        scene != NULL ? sc_floor_grid_new(level, scene, &options, progress, error) : NULL;
    if (floor_grid == NULL)
        return NULL;
    ScViewpoints *viewpoints = g_atomic_rc_box_new(ScViewpoints);
    *viewpoints = (ScViewpoints){g_array_new(FALSE, FALSE, sizeof(ScViewpoint)),
                                 g_array_new(FALSE, FALSE, sizeof(ScFloorSquare)),
                                 g_array_new(FALSE, FALSE, sizeof(ScSightLine))};
    sample_floors(viewpoints, level, floor_grid);
    if (viewpoints->list->len == 0)
        add_start(viewpoints, level, floor_grid->player_height);
    trace_sight_lines(viewpoints, scene);
    sc_progress_set(progress, 1);
    return viewpoints;
}

ScViewpoints *sc_viewpoints_ref(ScViewpoints *viewpoints)
{
    return g_atomic_rc_box_acquire(viewpoints);
}

static void clear_viewpoints(gpointer data)
{
    ScViewpoints *viewpoints = data;
    g_array_unref(viewpoints->list);
    g_array_unref(viewpoints->squares);
    g_array_unref(viewpoints->sight_lines);
}

void sc_viewpoints_unref(ScViewpoints *viewpoints)
{
    g_atomic_rc_box_release_full(viewpoints, clear_viewpoints);
}

float sc_viewpoints_share_lost(const ScViewpoints *viewpoints, float before, float after)
{
    double lost = 0;
    double all = 0;
    for (guint i = 0; i < viewpoints->sight_lines->len; i++) {
        const ScSightLine *line = &g_array_index(viewpoints->sight_lines, ScSightLine, i);
        const ScViewpoint *viewpoint = sc_viewpoint_at(viewpoints, line->viewpoint);
        all += viewpoint->weight;
        if (line->distance < sc_viewpoint_reach(viewpoint, before) &&
            line->distance >= sc_viewpoint_reach(viewpoint, after))
            lost += viewpoint->weight;
    }
    return (float)(lost / all);
}
