/* The one start zone, zones that clash, and teleports that lead off the grid. */
#include "editor/problems/problems-private.h"

#include "editor/edits/level-settings.h"
#include "editor/edits/placed-index.h"
#include "model/game/culling.h"
#include "model/game/zones.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

static void find_start_zone(const ScLevel *level, ScProblemSearch *search)
{
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        if (sc_zone_cast(walk.record)->start)
            g_array_append_val(starts, key);
    }
    if (starts->len == 0)
        sc_report(search, NULL, _("The level has no start zone"))->fix_label = _("Add Start Zone");
    if (starts->len <= 1)
        return;
    ScProblem *problem =
        sc_report(search, NULL,
                  ngettext("The level has %u start zone, and needs exactly one",
                           "The level has %u start zones, and needs exactly one", starts->len),
                  starts->len);
    g_array_append_vals(problem->causes, starts->data, starts->len);
    problem->fix_label = _("Start Only in the First");
}

static void fix_start_zone(ScEdit *edit, const ScProblem *problem)
{
    for (guint i = 1; i < problem->causes->len; i++) {
        const ScKey key = g_array_index(problem->causes, ScKey, i);
        SC_EDIT(ScZone, edit, sc_level_find(sc_edit_level(edit), key))->start = false;
    }
    if (problem->causes->len > 0)
        return;
    ScZone *zone = sc_zone_new();
    zone->start = true;
    sc_text_set(&zone->record.name, "Start");
    sc_edit_set_destination(edit, SC_NO_ID, SC_NO_ID);
    sc_edit_add(edit, SC_RECORD(zone));
}

const ScProblemRule sc_rule_start_zone = {"start-zone", SC_SEVERITY_ERROR, find_start_zone,
                                          fix_start_zone};

static void find_clash(const ScLevel *level, ScProblemSearch *search)
{
    g_autoptr(GArray) firings = sc_level_firings(level);
    for (guint i = 0; i < firings->len; i++) {
        const ScFiring *firing = &g_array_index(firings, ScFiring, i);
        if (firing->rival == NULL)
            continue;
        g_autofree char *rival = sc_record_title(level, &firing->rival->record);
        ScProblem *problem = sc_report(search, &firing->zone->record,
                                       _("“%s” also triggers at x %d, z %d, and fires instead"),
                                       rival, firing->zone->trigger[0], firing->zone->trigger[2]);
        problem->place = sc_zone_trigger_bounds(firing->zone);
    }
}

const ScProblemRule sc_rule_trigger_clash = {"trigger-clash", SC_SEVERITY_WARNING, find_clash};

static bool is_on_grid(const ScLevel *level, vec3s point)
{
    return sc_region_at(level, point) != SC_NO_REGION;
}

static ScBounds cell_around(vec3s point)
{
    const vec3s corner = sc_vec3(floorf(point.x), floorf(point.y), floorf(point.z));
    return (ScBounds){corner, glms_vec3_adds(corner, 1)};
}

/* Where something is built the grid is too small; anywhere else the point has strayed. `tiles`
 * is made when it is first needed. */
static bool grid_should_grow(const ScLevel *level, ScPlacedIndex **tiles, vec3s point)
{
    const ScBounds grid = sc_grid_bounds(sc_level_grid(level));
    const vec3s size = sc_bounds_size(sc_bounds_union(grid, cell_around(point)));
    if (MAX(size.x, size.z) > SC_MAX_GRID_SIDE)
        return false;
    const ScBounds column = {sc_vec3(point.x, -INFINITY, point.z),
                             sc_vec3(point.x, INFINITY, point.z)};
    if (*tiles == NULL)
        *tiles = sc_placed_index_new(level, SC_TILE_KINDS, NULL);
    g_autoptr(GArray) built = sc_placed_index_find(*tiles, column);
    return built->len > 0;
}

static void offer_grid_fix(ScProblem *problem, const ScLevel *level, ScPlacedIndex **tiles,
                           vec3s point)
{
    problem->place = cell_around(point);
    problem->fix_label =
        grid_should_grow(level, tiles, point) ? _("Grow Grid") : _("Move onto Grid");
}

/* Returns where the point should be from now on. */
static vec3s bring_onto_grid(ScEdit *edit, vec3s point)
{
    const ScLevel *level = sc_edit_level(edit);
    g_autoptr(ScPlacedIndex) tiles = NULL;
    if (grid_should_grow(level, &tiles, point)) {
        sc_edit_grow_grid(edit, cell_around(point));
        return point;
    }
    const ScBounds grid = sc_grid_bounds(sc_level_grid(level));
    return sc_vec3(CLAMP(point.x, grid.min.x + 0.5F, grid.max.x - 0.5F), point.y,
                   CLAMP(point.z, grid.min.z + 0.5F, grid.max.z - 0.5F));
}

static void find_trigger(const ScLevel *level, ScProblemSearch *search)
{
    g_autoptr(ScPlacedIndex) tiles = NULL;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        const ScZone *zone = sc_zone_cast(walk.record);
        const vec3s middle = sc_bounds_center(sc_zone_trigger_bounds(zone));
        if (zone->start || sc_zone_is_volume(zone) || is_on_grid(level, middle))
            continue;
        ScProblem *problem =
            sc_report(search, walk.record, _("its trigger at x %d, z %d is off the grid"),
                      zone->trigger[0], zone->trigger[2]);
        offer_grid_fix(problem, level, &tiles, middle);
    }
}

static void fix_trigger(ScEdit *edit, const ScProblem *problem)
{
    ScZone *zone = (ScZone *)sc_edit_cause(edit, problem);
    const vec3s middle = sc_bounds_center(sc_zone_trigger_bounds(zone));
    sc_zone_set_trigger(zone, bring_onto_grid(edit, middle));
}

const ScProblemRule sc_rule_trigger_outside = {"trigger-outside", SC_SEVERITY_WARNING, find_trigger,
                                               fix_trigger};

static void find_target(const ScLevel *level, ScProblemSearch *search)
{
    g_autoptr(ScPlacedIndex) tiles = NULL;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        const ScZone *zone = sc_zone_cast(walk.record);
        if (sc_zone_kind(zone) != SC_ZONE_TELEPORT || is_on_grid(level, zone->target))
            continue;
        ScProblem *problem =
            sc_report(search, walk.record, _("its target at x %g, z %g is off the grid"),
                      zone->target.x, zone->target.z);
        offer_grid_fix(problem, level, &tiles, zone->target);
    }
}

static void fix_target(ScEdit *edit, const ScProblem *problem)
{
    ScZone *zone = (ScZone *)sc_edit_cause(edit, problem);
    zone->target = bring_onto_grid(edit, zone->target);
}

const ScProblemRule sc_rule_target_outside = {"target-outside", SC_SEVERITY_ERROR, find_target,
                                              fix_target};
