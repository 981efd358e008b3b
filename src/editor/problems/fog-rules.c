/* Fog values that a game cannot use well. They count in any mode, since they are kept. */
#include "editor/problems/problems-private.h"

#include <glib/gi18n.h>

/* In cells, at detail Max. */
#define NEAREST_END 3.0F
#define FURTHEST_END 30.0F

enum {
    START,
    END
};

static void find_range(const ScLevel *level, ScProblemSearch *search)
{
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        const ScZone *zone = (const ScZone *)walk.record;
        const float end = zone->fog_max[END];
        if (end >= NEAREST_END && end <= FURTHEST_END)
            continue;
        ScProblem *problem = sc_report(
            search, walk.record, _("at detail Max its fog ends at %g, outside %g to %g cells"), end,
            NEAREST_END, FURTHEST_END);
        problem->fix_label = _("Bring Fog into Range");
    }
}

/* The ramp keeps its proportions. */
static void move_end(float ramp[2], float end)
{
    ramp[START] = ramp[END] > 0 ? MIN(ramp[START] / ramp[END], 1) * end : 0;
    ramp[END] = end;
}

static void fix_range(ScEdit *edit, const ScProblem *problem)
{
    ScZone *zone = (ScZone *)sc_edit_cause(edit, problem);
    move_end(zone->fog_max, CLAMP(zone->fog_max[END], NEAREST_END, FURTHEST_END));
    if (zone->fog_min[END] > FURTHEST_END)
        move_end(zone->fog_min, FURTHEST_END);
}

const ScProblemRule sc_rule_fog_range = {"fog-range", SC_SEVERITY_WARNING, find_range, fix_range};

static bool is_in_order(const float ramp[2])
{
    return ramp[START] < ramp[END];
}

static void find_order(const ScLevel *level, ScProblemSearch *search)
{
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        const ScZone *zone = (const ScZone *)walk.record;
        const bool at_max = !is_in_order(zone->fog_max);
        const float *ramp = at_max ? zone->fog_max : zone->fog_min;
        if (is_in_order(ramp))
            continue;
        ScProblem *problem =
            sc_report(search, walk.record,
                      at_max ? _("at detail Max its fog starts at %g, not before its end at %g")
                             : _("at detail Min its fog starts at %g, not before its end at %g"),
                      ramp[START], ramp[END]);
        problem->fix_label = _("Start Fog Halfway");
    }
}

/* The end is also the draw distance, so it stays if it can. */
static void put_in_order(float ramp[2])
{
    if (is_in_order(ramp))
        return;
    if (ramp[END] == 0)
        ramp[END] = NEAREST_END;
    ramp[START] = ramp[END] / 2;
}

static void fix_order(ScEdit *edit, const ScProblem *problem)
{
    ScZone *zone = (ScZone *)sc_edit_cause(edit, problem);
    put_in_order(zone->fog_min);
    put_in_order(zone->fog_max);
}

const ScProblemRule sc_rule_fog_order = {"fog-order", SC_SEVERITY_WARNING, find_order, fix_order};
