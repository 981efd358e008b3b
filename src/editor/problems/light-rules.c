/* Lights that light nothing. */
#include "editor/problems/problems-private.h"

#include <glib/gi18n.h>

static const ScLight *usual_light(void)
{
    return sc_light_cast(sc_record_defaults(SC_KIND_LIGHT));
}

static void report_each(const ScLevel *level, ScProblemSearch *search,
                        bool (*is_faulty)(const ScLight *), const char *fault,
                        const char *fix_label)
{
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT)); sc_walk_next(&walk);) {
        const ScLight *light = sc_light_cast(walk.record);
        if (!is_faulty(light))
            continue;
        ScProblem *problem = sc_report(search, walk.record, "%s", fault);
        problem->fix_label = fix_label;
        if (light->type == SC_LIGHT_UNKNOWN)
            problem->place = (ScBounds){light->position, light->position};
    }
}

static bool has_no_radius(const ScLight *light)
{
    return sc_light_is_local(light) && light->falloff_radius == 0;
}

/* The inverse curves are multiples of the full radius. */
static bool has_no_full_radius(const ScLight *light)
{
    return sc_light_is_local(light) && light->falloff != SC_LIGHT_FALLOFF_LINEAR &&
           light->full_radius == 0 && light->falloff_radius > 0;
}

static bool has_no_cone(const ScLight *light)
{
    return light->type == SC_LIGHT_SPOT && light->cone[1] == 0;
}

static void find_radius(const ScLevel *level, ScProblemSearch *search)
{
    report_each(level, search, has_no_radius, _("its falloff radius is 0, so it reaches nothing"),
                _("Give It a Radius"));
    report_each(level, search, has_no_full_radius,
                _("its full radius is 0, so its falloff curve gives no light"),
                _("Give It a Radius"));
    report_each(level, search, has_no_cone, _("its cone is closed, so it reaches nothing"),
                _("Open Its Cone"));
}

static void fix_radius(ScEdit *edit, const ScProblem *problem)
{
    ScLight *light = (ScLight *)sc_edit_cause(edit, problem);
    const float fade = usual_light()->falloff_radius - usual_light()->full_radius;
    if (has_no_radius(light))
        light->falloff_radius = MIN(light->full_radius + fade, SC_MAX_COORDINATE);
    if (has_no_full_radius(light))
        light->full_radius = MIN(usual_light()->full_radius, light->falloff_radius);
    if (has_no_cone(light))
        light->cone[1] = usual_light()->cone[1];
}

const ScProblemRule sc_rule_light_radius = {"light-radius", SC_SEVERITY_WARNING, find_radius,
                                            fix_radius};

/* A black negative light still darkens. */
static bool is_black(const ScLight *light)
{
    return light->type != SC_LIGHT_NEGATIVE && light->type != SC_LIGHT_UNKNOWN &&
           sc_color_equal(light->color, (ScColor){0});
}

static bool has_no_strength(const ScLight *light)
{
    return light->type != SC_LIGHT_UNKNOWN && light->strength == 0 && !is_black(light);
}

static void find_black(const ScLevel *level, ScProblemSearch *search)
{
    report_each(level, search, is_black, _("it is black, so it gives no light"),
                _("Make It White"));
    report_each(level, search, has_no_strength, _("its strength is 0, so it gives no light"),
                _("Give It Strength"));
}

static void fix_black(ScEdit *edit, const ScProblem *problem)
{
    ScLight *light = (ScLight *)sc_edit_cause(edit, problem);
    if (is_black(light))
        light->color = usual_light()->color;
    if (light->strength == 0)
        light->strength = usual_light()->strength;
}

const ScProblemRule sc_rule_light_black = {"light-black", SC_SEVERITY_WARNING, find_black,
                                           fix_black};

static bool is_unknown(const ScLight *light)
{
    return light->type == SC_LIGHT_UNKNOWN;
}

static void find_ignored(const ScLevel *level, ScProblemSearch *search)
{
    report_each(level, search, is_unknown,
                _("this version does not know its type, so it is kept but gives no light"),
                _("Make It a Point Light"));
}

static void fix_ignored(ScEdit *edit, const ScProblem *problem)
{
    ((ScLight *)sc_edit_cause(edit, problem))->type = SC_LIGHT_POINT;
}

const ScProblemRule sc_rule_light_ignored = {"light-ignored", SC_SEVERITY_WARNING, find_ignored,
                                             fix_ignored};
