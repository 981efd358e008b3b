#include "editor/visibility/visibility.h"

#include "editor/visibility/areas.h"
#include "editor/visibility/digests.h"
#include "editor/visibility/distance.h"
#include "editor/visibility/floor-fog.h"
#include "editor/visibility/sightings.h"

#include <string.h>

/* Of the progress that is left. */
#define DIVIDING_SHARE 0.2
#define FIRST_PASS_SHARE 0.5
#define LATER_PASS_SHARE 0.9

ScVisibilityOptions sc_visibility_defaults(const ScLevel *level)
{
    const ScGrid *grid = sc_level_grid(level);
    const ScRegionSet used = sc_regions_used(sc_level_regions(level), grid->width, grid->height);
    return (ScVisibilityOptions){
        .regions = used == sc_region_bit(0) ? SC_REGIONS_CONNECTED : SC_REGIONS_KEEP,
        .masks = SC_MASKS_TRACED,
        .floors = SC_FLOORS_REACHED,
        .camera_height = sc_regions_cast(sc_record_defaults(SC_KIND_REGIONS))->camera_height,
        .draw_distance = sc_furthest_fog_end(level),
        .player_height = (float)SC_DEFAULT_PLAYER_HEIGHT,
    };
}

static bool was_generated(const ScLevel *level)
{
    return sc_text(sc_level_regions(level)->generated_from)[0] != '\0';
}

ScVisibilityOptions sc_visibility_last_options(const ScLevel *level)
{
    if (!was_generated(level))
        return sc_visibility_defaults(level);
    const ScRegions *regions = sc_level_regions(level);
    const float distance = regions->draw_distance > 0 ? regions->draw_distance : INFINITY;
    return (ScVisibilityOptions){regions->region_method,
                                 regions->mask_method,
                                 regions->floors,
                                 regions->camera_height,
                                 regions->follows_fog ? sc_furthest_fog_end(level) : distance,
                                 .player_height = regions->player_height};
}

/* `level` has the new cells. */
static void note_generation(ScRegions *regions, const ScLevel *level,
                            const ScVisibilityOptions *options)
{
    regions->region_method = options->regions;
    regions->mask_method = options->masks;
    regions->floors = options->floors;
    regions->camera_height = MAX(options->camera_height, (float)SC_MIN_CAMERA_HEIGHT);
    regions->player_height = sc_player_height(options);
    regions->draw_distance = isinf(options->draw_distance) ? 0 : options->draw_distance;
    regions->follows_fog = options->draw_distance == sc_furthest_fog_end(level);
    g_autofree char *geometry = sc_visibility_geometry_digest(level, options->draw_distance);
    g_autofree char *cells = sc_visibility_cells_digest(level);
    sc_text_set(&regions->generated_from, geometry);
    sc_text_set(&regions->generated_cells, cells);
    memcpy(regions->generated_masks, regions->masks, sizeof regions->masks);
}

static bool cells_were_painted(const ScLevel *level)
{
    g_autofree char *cells = sc_visibility_cells_digest(level);
    return !g_str_equal(cells, sc_text(sc_level_regions(level)->generated_cells));
}

bool sc_visibility_is_stale(const ScLevel *level)
{
    if (!was_generated(level))
        return false;
    g_autofree char *geometry =
        sc_visibility_geometry_digest(level, sc_visibility_last_options(level).draw_distance);
    return !g_str_equal(geometry, sc_level_regions(level)->generated_from) ||
           cells_were_painted(level);
}

bool sc_visibility_hides_only_unseen(const ScLevel *level)
{
    const ScRegions *regions = sc_level_regions(level);
    const bool trusted =
        was_generated(level) && !sc_visibility_is_stale(level) &&
        sc_visibility_last_options(level).draw_distance >= sc_furthest_fog_end(level);
    const ScRegionSet used =
        sc_regions_used(regions, sc_level_grid(level)->width, sc_level_grid(level)->height);
    ScRegionSet missing = 0;
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        if (used & sc_region_bit(region))
            missing |= (trusted ? regions->generated_masks[region] : used) &
                       ~sc_regions_drawn_from(regions, region);
    }
    return missing == 0;
}

/* Equal rectangles, with the shortest longer side that 32 regions allow. */
static uint8_t *blocks_of(const ScGrid *grid)
{
    int across = 1;
    int down = 1;
    double shortest = INFINITY;
    for (int columns = 1; columns <= MIN(grid->width, SC_REGION_COUNT); columns++) {
        const int rows = MIN(grid->height, SC_REGION_COUNT / columns);
        const double side = MAX((double)grid->width / columns, (double)grid->height / rows);
        if (side <= shortest) {
            shortest = side;
            across = columns;
            down = rows;
        }
    }
    uint8_t *cells = g_new(uint8_t, (size_t)grid->width * grid->height);
    for (int row = 0; row < grid->height; row++) {
        for (int column = 0; column < grid->width; column++)
            cells[row * grid->width + column] =
                row * down / grid->height * across + column * across / grid->width;
    }
    return cells;
}

/* An unfinished copy of the level's regions with the cells that were asked for. */
static ScRegions *divide(const ScVisibilityQuery *query, ScProgress *progress)
{
    const ScLevel *level = query->level;
    const ScRegionMethod method = query->options->regions;
    const ScGrid *grid = sc_level_grid(level);
    ScRegions *regions = (ScRegions *)sc_record_copy(&sc_level_regions(level)->record);
    if (method == SC_REGIONS_ONE)
        g_clear_pointer(&regions->cells, g_variant_unref);
    if (method == SC_REGIONS_BLOCKS || method == SC_REGIONS_CONNECTED) {
        g_autofree uint8_t *cells =
            method == SC_REGIONS_BLOCKS ? blocks_of(grid) : sc_connected_areas(query, progress);
        sc_regions_pack(regions, cells, grid->width, grid->height);
    }
    return regions;
}

/* Removes the regions that are seen from `hidden`; `changed` gets the camera regions that saw any.
 * A region without a floor hides nothing, since it is not known where a camera would be in it. */
static bool search_once(const ScVisibilityQuery *query, ScRegionSet hidden[SC_REGION_COUNT],
                        ScRegionSet *changed, ScProgress *progress, GError **error)
{
    ScRegionSet floored = 0;
    g_autoptr(GArray) sightings = sc_find_sightings(query, &floored, progress, error);
    if (sightings == NULL)
        return false;
    *changed = 0;
    for (guint i = 0; i < sightings->len; i++) {
        const ScSighting *sighting = &g_array_index(sightings, ScSighting, i);
        hidden[sighting->from] &= ~sc_region_bit(sighting->seen);
        *changed |= sc_region_bit(sighting->from);
    }
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        if (!(floored & sc_region_bit(region)))
            hidden[region] = 0;
    }
    return true;
}

/* Narrows `masks` to what is seen. A conservative search comes first; then the exact search for
 * pop-in is repeated for each region until it finds nothing. */
static bool trace_masks(ScVisibilityQuery *query, ScRegionSet masks[SC_REGION_COUNT],
                        ScProgress *progress, GError **error)
{
    ScRegionSet hidden[SC_REGION_COUNT];
    for (int region = 0; region < SC_REGION_COUNT; region++)
        hidden[region] = masks[region] & ~sc_region_bit(region);
    ScRegionSet unsettled = SC_ALL_REGIONS;
    for (int pass = 0; unsettled != 0; pass++) {
        query->conservative = pass == 0;
        query->progress_from = query->progress_to;
        query->progress_to +=
            (1 - query->progress_to) * (pass == 0 ? FIRST_PASS_SHARE : LATER_PASS_SHARE);
        for (int region = 0; region < SC_REGION_COUNT; region++)
            query->targets[region] = unsettled & sc_region_bit(region) ? hidden[region] : 0;
        if (!search_once(query, hidden, &unsettled, progress, error))
            return false;
        if (pass == 0)
            unsettled = SC_ALL_REGIONS;
    }
    for (int region = 0; region < SC_REGION_COUNT; region++)
        masks[region] &= ~hidden[region];
    return true;
}

ScRegions *sc_visibility_generate(const ScLevel *whole, const ScVisibilityOptions *options,
                                  ScProgress *progress, GError **error)
{
    g_autoptr(ScLevel) level = sc_level_copy_exported(whole);
    g_autoptr(ScVisibilityScene) scene = NULL;
    g_autoptr(ScFloorGrid) floor_grid = NULL;
    if (options->regions == SC_REGIONS_CONNECTED || options->masks == SC_MASKS_TRACED) {
        scene = sc_visibility_scene_new(level, options->threads, error);
        floor_grid =
            scene != NULL ? sc_floor_grid_new(level, scene, options, progress, error) : NULL;
        if (floor_grid == NULL)
            return NULL;
    }
    ScVisibilityQuery query = {level, scene, floor_grid, options, .progress_to = DIVIDING_SHARE};
    g_autoptr(ScRecord) cells = SC_RECORD(divide(&query, progress));
    g_autoptr(ScLevel) divided = sc_level_copy(level);
    if (!sc_level_put(divided, cells, error))
        return NULL;

    g_autoptr(ScRegions) regions = (ScRegions *)sc_record_copy(cells);
    sc_distance_masks(divided, options->draw_distance, regions->masks);
    query.level = divided;
    if (options->masks == SC_MASKS_TRACED && !trace_masks(&query, regions->masks, progress, error))
        return NULL;
    note_generation(regions, divided, options);
    if (sc_progress_cancelled(progress, error) || !sc_record_finish(&regions->record, error))
        return NULL;
    sc_progress_set(progress, 1);
    return g_steal_pointer(&regions);
}

ScRegions *sc_visibility_refresh(const ScLevel *level, ScProgress *progress, GError **error)
{
    const ScRegions *old = sc_level_regions(level);
    ScVisibilityOptions options = sc_visibility_last_options(level);
    /* A mask that was changed by hand means nothing for other cells. */
    if (memcmp(old->masks, old->generated_masks, sizeof old->masks) != 0 ||
        cells_were_painted(level))
        options.regions = SC_REGIONS_KEEP;
    ScRegions *regions = sc_visibility_generate(level, &options, progress, error);
    for (int region = 0; regions != NULL && region < SC_REGION_COUNT; region++) {
        ScRegionSet by_hand = old->masks[region] ^ old->generated_masks[region];
        /* A row that was emptied draws everything, which one new bit would end. */
        if (by_hand != 0 && old->masks[region] == 0)
            by_hand = SC_ALL_REGIONS;
        regions->masks[region] =
            (regions->masks[region] & ~by_hand) | (old->masks[region] & by_hand);
    }
    return regions;
}

GArray *sc_visibility_find_pop_in(const ScLevel *level, const ScVisibilityOptions *options,
                                  ScProgress *progress, GError **error)
{
    g_autoptr(ScVisibilityScene) scene = sc_visibility_scene_new(level, options->threads, error);
    g_autoptr(ScFloorGrid) floor_grid =
        scene != NULL ? sc_floor_grid_new(level, scene, options, progress, error) : NULL;
    if (floor_grid == NULL)
        return NULL;
    ScVisibilityQuery query = {level, scene, floor_grid, options, .progress_to = 1};
    sc_distance_masks(level, options->draw_distance, query.targets);
    for (int region = 0; region < SC_REGION_COUNT; region++)
        query.targets[region] &= ~sc_regions_drawn_from(sc_level_regions(level), region);
    ScRegionSet floored = 0;
    return sc_find_sightings(&query, &floored, progress, error);
}
