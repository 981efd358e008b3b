/* The rules, and what they are written with. A new one also goes in the table in problems.c. */
#pragma once

#include "editor/problems/problems.h"

extern const ScProblemRule sc_rule_start_zone, sc_rule_trigger_outside, sc_rule_target_outside;
extern const ScProblemRule sc_rule_trigger_clash, sc_rule_teleport_unreachable;
extern const ScProblemRule sc_rule_floor_gap, sc_rule_floor_overlap;
extern const ScProblemRule sc_rule_fog_range, sc_rule_fog_order;
extern const ScProblemRule sc_rule_start_region_hidden, sc_rule_region_never_drawn,
    sc_rule_region_budget, sc_rule_regions_stale;
extern const ScProblemRule sc_rule_light_radius, sc_rule_light_black, sc_rule_light_ignored;
extern const ScProblemRule sc_rule_tile_unlit, sc_rule_bake_stale;
extern const ScProblemRule sc_rule_mesh_coarse;
extern const ScProblemRule sc_rule_export_refused, sc_rule_export_inexact;
extern const ScProblemRule sc_rule_budget_triangles, sc_rule_budget_textures, sc_rule_budget_meshes,
    sc_rule_budget_refused;
extern const ScProblemRule sc_rule_link_broken, sc_rule_property_invalid;

/* Adds a problem of the rule that is being run, for the rule to fill in further. With a `cause`,
 * the message starts with that record's title. */
ScProblem *sc_report(ScProblemSearch *search, const ScRecord *cause, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* For a fix: the copy to change of the problem's first cause. */
ScRecord *sc_edit_cause(ScEdit *edit, const ScProblem *problem);
