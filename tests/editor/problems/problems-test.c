#include "support/support.h"

#include "editor/bake/bake.h"
#include "editor/edits/commands.h"
#include "editor/files/level-file.h"
#include "editor/problems/problems.h"
#include "editor/subdivide/subdivide.h"

/* The grid is 64 × 64 from the origin unless a case says otherwise. */
#define START(keys) "'zones': [{'start': true, " keys "}]"
#define ZONE(keys) "'zones': [{'start': true}, {" keys "}]"
#define LIGHT(keys) "'lights': [{" keys "}]"
/* A box over the cells 4 and 5 in x and z, with its top at height 1. */
#define BLOCK(keys) "'brushes': [{'position': [5, 0, 5], 'size': [2, 1, 2], " keys "}], "
#define EXIT_BLOCK BLOCK("'surface': 'Exit floor'")
#define DOOR_AT(place) "'objects': [{'class': 'Door', 'position': [" place "]}], "
#define PLAYER_AT(place) "'objects': [{'class': 'Player start', 'position': [" place "]}], "
#define REGIONS(masks) "'regions': {'cells': ['0011'], 'masks': [" masks "]}"
/* Two undivided boxes, of 12 triangles each: one in region 0 and one in region 1. */
#define BOXES_WITHIN(budget)                                                                       \
    "'profile': {'triangle_budget': " #budget "}, 'brushes': [{'position': [0.5, 0, 0.5], "        \
    "'max_edge': 9}, {'position': [2.5, 0, 0.5], 'max_edge': 9}], "
/* A slab of 8 × 8 cells, with its top at height 1. */
#define SLAB(spacing) "'brushes': [{'size': [8, 1, 8], 'max_edge': " #spacing "}], "
#define POST(side) "'brushes': [{'size': [" #side ", 8, " #side "], 'max_edge': 8}], "
#define BAKE_UNDER(sky)                                                                            \
    "'brushes': [{}], 'bake': {'sun_strength': 0, 'ao_amount': 0, 'sky_color': '" sky              \
    "', 'ground_color': '" sky "'}"

typedef enum {
    NO_FIX,
    EDIT,
    BAKE,
    SUBDIVIDE,
} Fix;

typedef struct {
    const char *code, *severity;
    Fix fix;
    const char *faulty, *sound; /* levels just on either side of the rule */
} Case;

static const Case cases[] = {
    {"fog-range", "warning", EDIT, START("'fog_max': [8, 30.5]"), START("'fog_max': [8, 30]")},
    {"fog-range", "warning", EDIT, ZONE("'fog_max': [1, 2.9]"), ZONE("'fog_max': [1, 3]")},
    {"fog-range", "warning", EDIT, ZONE("'fog_max': [0, 0]"), ZONE("'fog_min': [1, 2]")},
    {"fog-order", "warning", EDIT, START("'fog_min': [6, 6]"), START("'fog_min': [5.9, 6]")},
    {"fog-order", "warning", EDIT, ZONE("'fog_max': [20, 8]"), ZONE("'fog_max': [8, 20]")},
    {"fog-order", "warning", EDIT, ZONE("'fog_min': [0, 0], 'fog_max': [9, 9]"), ZONE("")},
    {"start-zone", "error", EDIT, "'zones': [{}]", ZONE("")},
    {"start-zone", "error", EDIT, ZONE("'start': true"), ZONE("'start': false")},
    {"trigger-outside", "warning", EDIT, ZONE("'trigger': [64, 0, 0]"),
     ZONE("'trigger': [63, 99, 0]")},
    {"trigger-outside", "warning", EDIT, ZONE("'trigger': [0, 0, -1], 'moves_player': false"),
     START("'trigger': [0, 0, -1]")},
    {"trigger-outside", "warning", EDIT, "'grid': {'origin': [1, 0]}, " ZONE(""),
     "'grid': {'origin': [-63, 0]}, " ZONE("")},
    {"trigger-clash", "warning", NO_FIX, "'zones': [{}, {}]", "'zones': [{}, {'start': true}]"},
    {"trigger-clash", "warning", NO_FIX, "'zones': [{}, {'height_test': -1}]",
     "'zones': [{}, {'trigger': [0, 1, 0]}, {'trigger': [1, 0, 0]}, {'trigger': [0, 0, 1]}]"},
    {"trigger-clash", "warning", NO_FIX, "'zones': [{'height_test': -1}, {'trigger': [0, 1, 0]}]",
     "'zones': [{'height_test': -1}, {'trigger': [0, 2, 0]}]"},
    {"target-outside", "error", EDIT, ZONE("'target': [5, 0, 64]"), ZONE("'target': [5, 0, 63.9]")},
    {"target-outside", "error", EDIT, ZONE("'target': [-0.1, 0, 0]"),
     ZONE("'target': [-0.1, 0, 0], 'moves_player': false")},
    {"teleport-unreachable", "info", EDIT, BLOCK("'solid': true") ZONE("'trigger': [4, 1, 5]"),
     EXIT_BLOCK ZONE("'trigger': [4, 1, 5]")},
    {"teleport-unreachable", "info", NO_FIX, EXIT_BLOCK ZONE("'trigger': [6, 1, 5]"),
     EXIT_BLOCK ZONE("'trigger': [5, 3, 5]")},
    {"teleport-unreachable", "info", NO_FIX, EXIT_BLOCK ZONE("'trigger': [5, 0, 5]"),
     EXIT_BLOCK ZONE("'trigger': [5, 0, 5], 'height_test': -1")},
    {"teleport-unreachable", "info", NO_FIX, DOOR_AT("8.1, 0, 7.5") ZONE("'trigger': [7, 0, 7]"),
     DOOR_AT("7.9, 0, 7.5") ZONE("'trigger': [7, 0, 7]")},
    {"teleport-unreachable", "info", NO_FIX,
     DOOR_AT("0, 0, 0") "'zones': [{}, {'trigger': [0, 4, 0]}]",
     "'objects': [{'class': 'Door'}, {'class': 'Door', 'position': [0, 4, 0]}], "
     "'zones': [{}, {'trigger': [0, 4, 0]}]"},
    {"start-region-hidden", "error", EDIT, PLAYER_AT("2.5, 0, 0.5") REGIONS("3, 1"),
     PLAYER_AT("1.5, 0, 0.5") REGIONS("3, 1")},
    {"start-region-hidden", "error", EDIT, START("'target': [3, 0, 0]") ", " REGIONS("3, 1"),
     START("'target': [3, 0, 0]") ", " REGIONS("3, 0")},
    {"region-never-drawn", "warning", EDIT, REGIONS("1, 1"), REGIONS("3, 1")},
    {"region-never-drawn", "warning", EDIT, REGIONS("1, 1, 2"), REGIONS("0, 1")},
    {"region-budget", "info", NO_FIX, BOXES_WITHIN(23) REGIONS("1, 3"),
     BOXES_WITHIN(24) REGIONS("1, 3")},
    {"region-budget", "info", NO_FIX, BOXES_WITHIN(12) REGIONS("0, 2"),
     BOXES_WITHIN(12) REGIONS("1, 2")},
    {"tile-unlit", "info", BAKE, "'brushes': [{}, {}]", "'brushes': [{'visible': false}]"},
    {"light-radius", "warning", EDIT, LIGHT("'falloff_radius': 0"), LIGHT("'full_radius': 0")},
    {"light-radius", "warning", EDIT, LIGHT("'type': 'negative', 'falloff_radius': 0"),
     LIGHT("'type': 'directional', 'falloff_radius': 0")},
    {"light-black", "warning", EDIT, LIGHT("'color': '#000000'"), LIGHT("'color': '#000001'")},
    {"light-black", "warning", EDIT, LIGHT("'type': 'directional', 'color': '#000000'"),
     LIGHT("'type': 'negative', 'color': '#000000'")},
    {"light-ignored", "warning", EDIT, LIGHT("'type': 'laser'"), LIGHT("'type': 'negative'")},
    {"bake-stale", "info", BAKE, "'settings': {'baked_from': 'another level'}, 'brushes': [{}]",
     "'brushes': [{}]"},
    {"mesh-coarse", "info", SUBDIVIDE, SLAB(8) LIGHT("'position': [1, 2, 0]"),
     SLAB(2) LIGHT("'position': [1, 2, 0]")},
    {"mesh-coarse", "info", SUBDIVIDE, POST(0.6) LIGHT("'position': [1, 4, 0]"),
     POST(0.4) LIGHT("'position': [1, 4, 0]")},
    /* A lamp has half its strength 3 cells away, and an eighth of it 4.5 away. */
    {"mesh-coarse", "info", SUBDIVIDE, SLAB(8) LIGHT("'position': [1, 4, 0]"),
     SLAB(8) LIGHT("'position': [1, 5.5, 0]")},
    {"mesh-coarse", "info", SUBDIVIDE, SLAB(8) LIGHT("'position': [5, 0.5, 0], 'type': 'negative'"),
     SLAB(8) LIGHT("'position': [5, 0.5, 0]") ", 'bake': {'point_lights': false}"},
};

static GPtrArray *problems_with_code(const ScLevel *level, const char *code)
{
    GPtrArray *problems = sc_problems_find(level, SC_SEVERITY_INFO);
    for (guint i = problems->len; i-- > 0;) {
        if (!g_str_equal(((const ScProblem *)problems->pdata[i])->rule->code, code))
            g_ptr_array_remove_index(problems, i);
    }
    return problems;
}

static guint count_code(const ScLevel *level, const char *code)
{
    g_autoptr(GPtrArray) problems = problems_with_code(level, code);
    return problems->len;
}

static ScDocument *document_from(const char *members)
{
    ScDocument *document = sc_document_new();
    sc_document_reset(document, level_from(members), NULL, false);
    return document;
}

static void apply_fix(ScDocument *document, const ScProblem *problem)
{
    if (problem->rule->fixed_by_subdividing) {
        const ScLevel *level = sc_document_level(document);
        const ScSubdivideOptions options = sc_subdivide_options_for(level, problem->causes);
        g_autoptr(ScSubdivision) result = sc_subdivide(level, &options, NULL, NULL);
        ScEdit *edit = sc_document_edit(document, "Subdivide");
        ck_assert(sc_edit_subdivide(edit, result, NULL) && sc_document_apply(document, edit, NULL));
        return;
    }
    ScEdit *edit = sc_document_edit(document, problem->fix_label);
    if (problem->rule->fixed_by_bake) {
        g_autoptr(ScBakeResult) result = sc_bake(sc_document_level(document), NULL, NULL, NULL);
        sc_edit_set_light(edit, result);
    } else {
        sc_edit_fix_problem(edit, problem);
    }
    g_autoptr(GError) error = NULL;
    sc_document_apply(document, edit, &error);
    assert_no_error(error);
}

static ScDocument *fixed(const char *members, const char *code)
{
    ScDocument *document = document_from(members);
    g_autoptr(GPtrArray) problems = problems_with_code(sc_document_level(document), code);
    apply_fix(document, problems->pdata[0]);
    return document;
}

static const ScZone *last_zone(const ScDocument *document)
{
    const ScLevel *level = sc_document_level(document);
    return sc_zone_cast(sc_level_at(level, SC_KIND_ZONE, sc_level_count(level, SC_KIND_ZONE) - 1));
}

START_TEST(is_raised_on_one_side_of_its_rule_and_clear_on_the_other)
{
    g_autoptr(ScLevel) faulty = level_from(cases[_i].faulty);
    g_autoptr(GPtrArray) problems = problems_with_code(faulty, cases[_i].code);
    ck_assert_uint_eq(problems->len, 1);
    const ScProblem *problem = problems->pdata[0];
    ck_assert_str_eq(sc_severity_word(problem->rule->severity), cases[_i].severity);
    const Fix quick = problem->rule->fixed_by_subdividing ? SUBDIVIDE : EDIT;
    const Fix fix = problem->rule->fixed_by_bake ? BAKE : quick;
    ck_assert_int_eq(problem->fix_label != NULL ? fix : NO_FIX, cases[_i].fix);

    g_autoptr(ScLevel) sound = level_from(cases[_i].sound);
    ck_assert_uint_eq(count_code(sound, cases[_i].code), 0);
}
END_TEST

START_TEST(its_fix_clears_it_in_one_undo_step)
{
    g_autoptr(ScDocument) document = fixed(cases[_i].faulty, cases[_i].code);
    const ScLevel *level = sc_document_level(document);
    ck_assert_uint_eq(count_code(level, cases[_i].code), 0);
    ck_assert_uint_eq(sc_history_length(sc_document_history(document)), 1);
    sc_document_undo(document);
    ck_assert_uint_eq(count_code(level, cases[_i].code), 1);
}
END_TEST

START_TEST(fog_is_brought_into_range_in_proportion)
{
    g_autoptr(ScDocument) document =
        fixed(START("'fog_min': [20, 40], 'fog_max': [45, 60]"), "fog-range");
    const ScZone *zone = last_zone(document);
    ck_assert_float_eq(zone->fog_max[0], 22.5F);
    ck_assert_float_eq(zone->fog_max[1], 30);
    ck_assert_float_eq(zone->fog_min[0], 15);
    ck_assert_float_eq(zone->fog_min[1], 30);
}
END_TEST

START_TEST(the_grid_grows_to_a_target_only_where_something_is_built)
{
    g_autoptr(ScDocument) built = fixed(
        "'brushes': [{'position': [70, 0, 5]}], " ZONE("'target': [70, 1, 5]"), "target-outside");
    assert_vec3(last_zone(built)->target, 70, 1, 5);
    ck_assert_int_eq(sc_level_grid(sc_document_level(built))->width, 71);

    g_autoptr(ScDocument) stray = fixed(ZONE("'target': [70, 1, 5]"), "target-outside");
    assert_vec3(last_zone(stray)->target, 63.5F, 1, 5);
    ck_assert_int_eq(sc_level_grid(sc_document_level(stray))->width, 64);
}
END_TEST

START_TEST(a_fix_follows_its_own_cause_and_does_nothing_once_that_is_gone)
{
    g_autoptr(ScDocument) document =
        document_from("'lights': [{'color': '#000000'}, {'color': '#000000'}]");
    const ScLevel *level = sc_document_level(document);
    g_autoptr(GPtrArray) problems = problems_with_code(level, "light-black");
    apply_fix(document, problems->pdata[1]);
    assert_rgb(sc_light_cast(sc_level_at(level, SC_KIND_LIGHT, 0))->color, 0, 0, 0);
    assert_rgb(sc_light_cast(sc_level_at(level, SC_KIND_LIGHT, 1))->color, 128, 128, 128);

    ScEdit *removal = sc_document_edit(document, "Delete");
    sc_edit_remove(removal, (ScKey){SC_KIND_LIGHT, 1});
    ck_assert(sc_document_apply(document, removal, NULL));
    apply_fix(document, problems->pdata[0]);
    ck_assert_uint_eq(sc_history_length(sc_document_history(document)), 2);
    g_autoptr(GArray) selection = sc_problem_selection(problems->pdata[0], level);
    ck_assert_uint_eq(selection->len, 0);
}
END_TEST

START_TEST(a_baked_tile_is_unlit_only_if_black_or_neutral)
{
    static const char *const levels[] = {BAKE_UNDER("#000000"), BAKE_UNDER("#ffffff"),
                                         BAKE_UNDER("#808080")};
    g_autoptr(ScLevel) level = level_from(levels[_i]);
    ck_assert(sc_bake_in_place(level, NULL, NULL, NULL, NULL));
    g_autoptr(GPtrArray) problems = problems_with_code(level, "tile-unlit");
    ck_assert_uint_eq(problems->len, _i < 2);
    if (problems->len > 0)
        ck_assert_ptr_null(((const ScProblem *)problems->pdata[0])->fix_label);
}
END_TEST

START_TEST(a_region_problem_points_at_its_things_or_else_its_cells)
{
    g_autoptr(ScLevel) level = level_from(BOXES_WITHIN(99) REGIONS("1, 1"));
    g_autoptr(GPtrArray) problems = problems_with_code(level, "region-never-drawn");
    g_autoptr(GArray) selection = sc_problem_selection(problems->pdata[0], level);
    ck_assert_uint_eq(selection->len, 1);
    ck_assert(sc_key_equal(g_array_index(selection, ScKey, 0), (ScKey){SC_KIND_BRUSH, 2}));
    assert_vec3(sc_bounds_center(sc_problem_bounds(problems->pdata[0], level)), 2.5F, 0.5F, 0.5F);

    g_autoptr(ScLevel) empty = level_from(REGIONS("1, 1"));
    assert_vec3(sc_bounds_center(sc_problem_bounds(problems->pdata[0], empty)), 3, 0, 0.5F);
}
END_TEST

START_TEST(the_worst_come_first_and_can_be_asked_for_alone)
{
    g_autoptr(ScLevel) level =
        level_from("'brushes': [{}], " LIGHT("'name': 'Torch', 'type': 'x'"));
    g_autoptr(GPtrArray) all = sc_problems_find(level, SC_SEVERITY_INFO);
    ck_assert_uint_eq(all->len, 3);
    for (guint i = 0; i < all->len; i++)
        ck_assert_int_eq(((const ScProblem *)all->pdata[i])->rule->severity, i);
    assert_contains(((const ScProblem *)all->pdata[1])->message, "Torch: ");
    g_autoptr(GPtrArray) errors = sc_problems_find(level, SC_SEVERITY_ERROR);
    ck_assert_uint_eq(errors->len, 1);
}
END_TEST

START_TEST(a_new_level_has_none)
{
    g_autoptr(ScLevel) level = sc_level_new();
    g_autoptr(GPtrArray) problems = sc_problems_find(level, SC_SEVERITY_INFO);
    if (problems->len > 0)
        ck_abort_msg("%s", ((const ScProblem *)problems->pdata[0])->message);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, is_raised_on_one_side_of_its_rule_and_clear_on_the_other, 0,
                        G_N_ELEMENTS(cases));
    for (int i = 0; i < (int)G_N_ELEMENTS(cases); i++) {
        if (cases[i].fix != NO_FIX)
            tcase_add_loop_test(tests, its_fix_clears_it_in_one_undo_step, i, i + 1);
    }
    tcase_add_test(tests, fog_is_brought_into_range_in_proportion);
    tcase_add_test(tests, the_grid_grows_to_a_target_only_where_something_is_built);
    tcase_add_test(tests, a_fix_follows_its_own_cause_and_does_nothing_once_that_is_gone);
    tcase_add_loop_test(tests, a_baked_tile_is_unlit_only_if_black_or_neutral, 0, 3);
    tcase_add_test(tests, a_region_problem_points_at_its_things_or_else_its_cells);
    tcase_add_test(tests, the_worst_come_first_and_can_be_asked_for_alone);
    tcase_add_test(tests, a_new_level_has_none);
}
