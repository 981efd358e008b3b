/* Masks that hide too much, or too little. */
#include "editor/problems/problems-private.h"

#include "editor/visibility/visibility.h"
#include "model/console/platform.h"
#include "model/game/zones.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

static void offer_drawing_itself(ScProblem *problem, int region)
{
    problem->region = region;
    problem->fix_label = _("Let It Draw Itself");
}

/* Never for a mask of 0, which already draws everything. */
static void draw_itself(ScEdit *edit, const ScProblem *problem)
{
    ScRegions *regions = SC_EDIT(ScRegions, edit, sc_level_regions(sc_edit_level(edit)));
    regions->masks[problem->region] |= sc_region_bit(problem->region);
}

static void check_start(const ScLevel *level, ScProblemSearch *search, const ScRecord *cause,
                        vec3s place)
{
    const int region = sc_region_at(level, place);
    if (sc_region_is_drawn(sc_regions_drawn_at(level, place), region))
        return;
    ScProblem *problem = sc_report(
        search, cause, _("the player starts in region %d, which does not draw itself"), region);
    problem->place = (ScBounds){place, place};
    offer_drawing_itself(problem, region);
}

static void find_hidden_start(const ScLevel *level, ScProblemSearch *search)
{
    const ScProfile *profile = sc_level_profile(level);
    bool has_player_start = false;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_OBJECT)); sc_walk_next(&walk);) {
        const ScObject *object = sc_object_cast(walk.record);
        if (sc_profile_class(profile, object->class_name)->role != SC_OBJECT_PLAYER_START)
            continue;
        has_player_start = true;
        check_start(level, search, walk.record, object->placed.transform.position);
    }
    const ScZone *zone = sc_level_start_zone(level);
    if (!has_player_start && zone != NULL)
        check_start(level, search, &zone->record, sc_zone_arrival(level, zone).position);
}

const ScProblemRule sc_rule_start_region_hidden = {"start-region-hidden", SC_SEVERITY_ERROR,
                                                   find_hidden_start, draw_itself};

static void find_never_drawn(const ScLevel *level, ScProblemSearch *search)
{
    const ScGrid *grid = sc_level_grid(level);
    const ScRegions *regions = sc_level_regions(level);
    const ScRegionSet used = sc_regions_used(regions, grid->width, grid->height);
    /* No camera is ever in a region without cells, so its mask does not count. */
    ScRegionSet drawn = 0;
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        if (used & sc_region_bit(region))
            drawn |= sc_regions_drawn_from(regions, region);
    }
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        if (used & ~drawn & sc_region_bit(region))
            offer_drawing_itself(
                sc_report(search, NULL, _("Region %d is not drawn from anywhere"), region), region);
    }
}

const ScProblemRule sc_rule_region_never_drawn = {"region-never-drawn", SC_SEVERITY_WARNING,
                                                  find_never_drawn, draw_itself};

static void find_over_budget(const ScLevel *level, ScProblemSearch *search)
{
    /* A console gets other triangles than these, which its budget counts. */
    if (sc_level_profile(level)->platform != SC_PLATFORM_NONE)
        return;
    const size_t budget = sc_profile_triangle_budget(sc_level_profile(level));
    const ScRegionCosts costs = sc_region_costs(level);
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        const size_t drawn = costs.drawn_from[region];
        if (!(costs.used & sc_region_bit(region)) || drawn <= budget)
            continue;
        ScProblem *problem = sc_report(
            search, NULL,
            ngettext("A camera in region %d draws %'zu triangle; the budget is %'zu",
                     "A camera in region %d draws %'zu triangles; the budget is %'zu", drawn),
            region, drawn, budget);
        problem->region = region;
    }
}

const ScProblemRule sc_rule_region_budget = {"region-budget", SC_SEVERITY_INFO, find_over_budget};

static void find_stale(const ScLevel *level, ScProblemSearch *search)
{
    if (sc_visibility_is_stale(level))
        sc_report(search, NULL, _("The level has changed since its visibility was generated"))
            ->fix_label = _("Refresh Visibility");
}

const ScProblemRule sc_rule_regions_stale = {"regions-stale", SC_SEVERITY_WARNING, find_stale,
                                             .fixed_by_refresh = true};
