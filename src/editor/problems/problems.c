#include "editor/problems/problems-private.h"

#include "model/game/culling.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

/* In cells: enough of the surroundings to tell where a small thing is. */
#define FRAMING_MARGIN 2.0F

/* In the order in which their problems are listed. */
static const ScProblemRule *const rules[] = {
    &sc_rule_start_zone,
    &sc_rule_target_outside,
    &sc_rule_start_region_hidden,
    &sc_rule_export_refused,
    &sc_rule_floor_gap,
    &sc_rule_floor_overlap,
    &sc_rule_trigger_outside,
    &sc_rule_trigger_clash,
    &sc_rule_fog_range,
    &sc_rule_fog_order,
    &sc_rule_region_never_drawn,
    &sc_rule_regions_stale,
    &sc_rule_light_radius,
    &sc_rule_light_black,
    &sc_rule_light_ignored,
    &sc_rule_export_inexact,
    &sc_rule_link_broken,
    &sc_rule_property_invalid,
    &sc_rule_teleport_unreachable,
    &sc_rule_region_budget,
    &sc_rule_tile_unlit,
    &sc_rule_bake_stale,
    &sc_rule_mesh_coarse,
};

static const ScProblemRule *const budget_rules[] = {
    &sc_rule_budget_refused,
    &sc_rule_budget_triangles,
    &sc_rule_budget_textures,
    &sc_rule_budget_meshes,
};

struct ScProblemSearch {
    const ScLevel *level;
    const ScProblemRule *rule;
    GPtrArray *problems;
};

static void free_problem(gpointer data)
{
    ScProblem *problem = data;
    g_free(problem->message);
    g_array_unref(problem->causes);
    g_free(problem);
}

ScProblem *sc_report(ScProblemSearch *search, const ScRecord *cause, const char *format, ...)
{
    ScProblem *problem = g_new0(ScProblem, 1);
    va_list arguments;
    va_start(arguments, format);
    problem->message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    problem->rule = search->rule;
    problem->causes = g_array_new(FALSE, FALSE, sizeof(ScKey));
    problem->region = SC_NO_REGION;
    problem->place = sc_bounds_empty();
    g_ptr_array_add(search->problems, problem);
    if (cause == NULL)
        return problem;

    const ScKey key = sc_record_key(cause);
    g_array_append_val(problem->causes, key);
    g_autofree char *title = sc_record_title(search->level, cause);
    g_autofree char *fault = problem->message;
    /* Translators: a thing's name, and what is wrong with it. */
    problem->message = g_strdup_printf(C_("problem", "%s: %s"), title, fault);
    return problem;
}

GPtrArray *sc_problems_find(const ScLevel *level, ScSeverity mildest)
{
    GPtrArray *problems = g_ptr_array_new_with_free_func(free_problem);
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        if (rules[i]->severity <= mildest)
            rules[i]->find(level, &(ScProblemSearch){level, rules[i], problems});
    }
    return problems;
}

GPtrArray *sc_problems_find_in_budget(const ScBudget *budget)
{
    GPtrArray *problems = g_ptr_array_new_with_free_func(free_problem);
    for (size_t i = 0; i < G_N_ELEMENTS(budget_rules); i++)
        budget_rules[i]->find_in_budget(budget,
                                        &(ScProblemSearch){NULL, budget_rules[i], problems});
    return problems;
}

guint sc_problems_count(const GPtrArray *problems, ScSeverity severity)
{
    guint count = 0;
    for (guint i = 0; i < problems->len; i++)
        count += ((const ScProblem *)problems->pdata[i])->rule->severity == severity;
    return count;
}

const char *sc_severity_word(ScSeverity severity)
{
    static const char *const words[SC_SEVERITY_COUNT] = {"error", "warning", "info"};
    return words[severity];
}

GArray *sc_problem_selection(const ScProblem *problem, const ScLevel *level)
{
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (guint i = 0; i < problem->causes->len; i++) {
        const ScKey key = g_array_index(problem->causes, ScKey, i);
        const ScKey node = sc_level_node_of(level, key);
        if (sc_level_find(level, key) != NULL)
            g_array_append_val(keys, node);
    }
    if (problem->causes->len > 0 || problem->region == SC_NO_REGION)
        return keys;
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        const ScKey key = sc_level_node_of(level, sc_record_key(walk.record));
        if (sc_culling_region_of(level, walk.record) == problem->region)
            g_array_append_val(keys, key);
    }
    return keys;
}

static ScBounds region_bounds(const ScLevel *level, int region)
{
    const ScGrid *grid = sc_level_grid(level);
    const vec3s origin = sc_grid_bounds(grid).min;
    g_autofree uint8_t *cells =
        sc_regions_unpack(sc_level_regions(level), grid->width, grid->height);
    ScBounds bounds = sc_bounds_empty();
    for (int row = 0; row < grid->height; row++) {
        for (int column = 0; column < grid->width; column++) {
            if (cells[row * grid->width + column] == region)
                bounds = sc_bounds_add(
                    bounds, glms_vec3_add(origin, sc_vec3(column + 0.5F, 0, row + 0.5F)));
        }
    }
    return bounds;
}

ScBounds sc_problem_bounds(const ScProblem *problem, const ScLevel *level)
{
    ScBounds bounds = problem->place;
    if (sc_bounds_is_empty(bounds)) {
        g_autoptr(GArray) keys = sc_problem_selection(problem, level);
        for (guint i = 0; i < keys->len; i++) {
            const ScRecord *record = sc_level_find(level, g_array_index(keys, ScKey, i));
            bounds = sc_bounds_union(bounds, sc_level_framed_bounds_of(level, record));
        }
    }
    if (sc_bounds_is_empty(bounds) && problem->region != SC_NO_REGION)
        bounds = region_bounds(level, problem->region);
    return sc_bounds_is_empty(bounds) ? bounds : sc_bounds_grow(bounds, FRAMING_MARGIN);
}

static ScKey first_cause(const ScProblem *problem)
{
    return problem->causes->len > 0 ? g_array_index(problem->causes, ScKey, 0) : (ScKey){0};
}

ScRecord *sc_edit_cause(ScEdit *edit, const ScProblem *problem)
{
    return sc_edit_change(edit, sc_level_find(sc_edit_level(edit), first_cause(problem)));
}

void sc_edit_fix_problem(ScEdit *edit, const ScProblem *problem)
{
    const ScProblemRule *rule = problem->rule;
    const ScLevel *level = sc_edit_level(edit);
    if (rule->fix == NULL)
        return;
    g_autoptr(GPtrArray) present = g_ptr_array_new_with_free_func(free_problem);
    rule->find(level, &(ScProblemSearch){level, rule, present});
    for (guint i = 0; i < present->len; i++) {
        const ScProblem *now = present->pdata[i];
        if (now->fix_label != NULL && now->region == problem->region &&
            sc_key_equal(first_cause(now), first_cause(problem))) {
            rule->fix(edit, now);
            return;
        }
    }
}
