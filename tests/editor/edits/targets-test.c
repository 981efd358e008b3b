/* Links through every edit that copies, renames or unlinks, and the tools that make them. */
#include "support/rig.h"

#include "editor/edits/commands.h"
#include "editor/edits/groups.h"
#include "editor/edits/prefabs.h"
#include "editor/edits/targets.h"
#include "editor/exchange/prefab-file.h"
#include "editor/problems/problems.h"
#include "editor/tools/link-marks.h"
#include "model/level/bake-fingerprint.h"
#include "model/level/level-query.h"

#define PROFILE                                                                                    \
    "'version': 2, 'profile': {'classes': [{'name': 'Lever', 'properties': [{'name': 'opens', "    \
    "'type': 'link'}, {'name': 'pulls', 'type': 'integer', 'min': 1, 'max': 3}]}]}, "
/* A lever at x = 0, and its gate at x = 1. */
#define PAIR(more)                                                                                 \
    "{'class': 'Lever', 'properties': {'opens': 'gate'}" more "}, "                                \
    "{'position': [1, 0, 0], 'properties': {'targetname': 'gate'}" more "}"
/* The pair in a group, which has a linked copy at x = 10. A lever at x = -5 opens that one's gate,
 * and one at x = -7 the original's. */
#define HOUSES                                                                                     \
    PROFILE                                                                                        \
    "'groups': [{'name': 'House'}, {'copy_of': 1, 'targetname': 'inn', 'position': [10, "          \
    "0, 0]}], 'objects': [" PAIR(", 'parent': 1") ", "                                             \
                                                  "{'class': 'Lever', 'position': [-5, 0, "        \
                                                  "0], 'properties': {'opens': 'inn/gate'}}, "     \
                                                  "{'class': 'Lever', 'position': [-7, 0, "        \
                                                  "0], 'properties': {'opens': 'gate'}}]"
#define HOUSE_LINKS "-7>1 -5>11 0>1 10>11"

static float x_of(const ScLevel *level, const ScRecord *node)
{
    return roundf(sc_link_anchor(level, node).x) + 0.0F;
}

static int compare_texts(gconstpointer a, gconstpointer b)
{
    const double first = g_ascii_strtod(*(char *const *)a, NULL);
    const double second = g_ascii_strtod(*(char *const *)b, NULL);
    return (first > second) - (first < second);
}

/* Such as "0>1,2 5>?": by how far east each end is. */
static void assert_links_of(const ScLevel *level, const char *wanted)
{
    g_autoptr(ScLinkIndex) index = sc_link_index_new(level);
    g_autoptr(GArray) links = sc_link_index_all(index);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < links->len; i++) {
        const ScLink *link = &g_array_index(links, ScLink, i);
        GString *text = g_string_new(NULL);
        g_string_printf(text, "%g>%s", x_of(level, link->source), link->targets != NULL ? "" : "?");
        for (guint each = 0; link->targets != NULL && each < link->targets->len; each++)
            g_string_append_printf(text, "%s%g", each > 0 ? "," : "",
                                   x_of(level, link->targets->pdata[each]));
        g_ptr_array_add(texts, g_string_free(text, FALSE));
    }
    g_ptr_array_sort(texts, compare_texts);
    g_ptr_array_add(texts, NULL);
    g_autofree char *found = g_strjoinv(" ", (char **)texts->pdata);
    ck_assert_str_eq(found, wanted);
}

static ScLevel *through_text(const ScLevel *level)
{
    g_autofree char *text = level_text(level);
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return sc_read_copied(bytes, NULL);
}

static void assert_links(const Rig *rig, const char *wanted)
{
    assert_links_of(level_of(rig), wanted);
    g_autoptr(ScLevel) saved = through_text(level_of(rig));
    assert_links_of(saved, wanted);
}

static ScKey object_at(const Rig *rig, float x)
{
    for (ScWalk walk = sc_level_walk(level_of(rig), SC_KIND_BIT(SC_KIND_OBJECT));
         sc_walk_next(&walk);) {
        if (x_of(level_of(rig), walk.record) == x)
            return sc_record_key(walk.record);
    }
    ck_abort_msg("no object is at %g", x);
}

static void select_only(const Rig *rig, ScKind kind, ScId id)
{
    sc_selection_clear(sc_document_selection(rig->document));
    select_one(rig, kind, id);
}

static bool link_to(const Rig *rig, float from, float to, bool add)
{
    const ScKey source = object_at(rig, from);
    return sc_link_nodes(rig->document, &source, 1, "opens", object_at(rig, to), add, NULL);
}

START_TEST(copies_link_to_each_other_and_keep_their_links_out)
{
    g_autoptr(Rig) rig = rig_new(level_from(PROFILE "'objects': [" PAIR("") "]"), "select");
    sc_select_all(rig->document);
    ck_assert(sc_duplicate_selection(rig->document, 10, NULL));
    assert_links(rig, "0>1 10>11");
    select_only(rig, SC_KIND_OBJECT, 1);
    ck_assert(sc_duplicate_selection(rig->document, 20, NULL));
    select_only(rig, SC_KIND_OBJECT, 2);
    ck_assert(sc_duplicate_selection(rig->document, 30, NULL));
    assert_links(rig, "0>1 10>11 20>1");
}
END_TEST

START_TEST(a_cut_target_is_found_again_when_it_is_pasted)
{
    g_autoptr(Rig) rig = rig_new(level_from(PROFILE "'objects': [" PAIR("") "]"), "select");
    select_only(rig, SC_KIND_OBJECT, 2);
    g_autoptr(ScCut) cut = sc_cut_selection(rig->document, NULL);
    assert_links(rig, "0>?");
    ck_assert(sc_paste_cut(rig->document, cut, &(vec3s){{5, 0, 0}}, 1, NULL));
    ck_assert(sc_paste_cut(rig->document, cut, &(vec3s){{8, 0, 0}}, 1, NULL));
    assert_links(rig, "0>5");
}
END_TEST

START_TEST(links_follow_a_new_name_and_a_new_target_name)
{
    g_autoptr(Rig) rig = rig_new(level_from(HOUSES), "select");
    ScEdit *edit = sc_document_edit(rig->document, "");
    sc_text_set(&sc_edit_change(edit, SC_RECORD(object_of(rig, 2)))->name, "Portcullis");
    sc_edit_set_property(edit, SC_RECORD(object_of(rig, 2)), "targetname", "way_in");
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    assert_links(rig, HOUSE_LINKS);
    ck_assert_str_eq(sc_text_map_get(object_of(rig, 3)->properties, "opens"), "inn/way_in");
}
END_TEST

START_TEST(each_linked_copy_has_links_of_its_own)
{
    g_autoptr(Rig) rig = rig_new(level_from(HOUSES), "select");
    assert_links(rig, HOUSE_LINKS);
    select_only(rig, SC_KIND_GROUP, 2);
    ck_assert(sc_duplicate_linked(rig->document, 10, NULL));
    assert_links(rig, HOUSE_LINKS " 20>21");
    ck_assert(link_to(rig, -7, 21, false));
    assert_links(rig, "-7>21 -5>11 0>1 10>11 20>21");
    /* The levers are one, so all come to lead there. */
    ck_assert(link_to(rig, 10, 20, false));
    assert_links(rig, "-7>21 -5>11 0>20 10>20 20>20");
}
END_TEST

static bool make_prefab(ScDocument *document, GError **error)
{
    return sc_make_prefab_of_selection(document, error) != SC_NO_ID;
}

static const struct {
    bool (*command)(ScDocument *document, GError **error);
    ScId group;
    const char *links;
} regroupings[] = {
    {sc_make_selection_unique, 2, HOUSE_LINKS},   {sc_ungroup_selection, 2, HOUSE_LINKS},
    {sc_ungroup_selection, 1, HOUSE_LINKS},       {make_prefab, 1, HOUSE_LINKS},
    {sc_delete_selection, 1, "-7>? -5>11 10>11"}, {sc_delete_selection, 2, "-7>1 -5>? 0>1"},
};

/* A further copy at x = 20, with a lever of its own at x = -9, must not notice. */
START_TEST(links_outlast_changes_to_groups)
{
    g_autoptr(Rig) rig = rig_new(level_from(HOUSES), "select");
    select_only(rig, SC_KIND_GROUP, 2);
    ck_assert(sc_duplicate_linked(rig->document, 10, NULL));
    select_only(rig, SC_KIND_OBJECT, 3);
    g_autoptr(ScLevel) lever = sc_copy_selection(rig->document);
    ck_assert(sc_paste(rig->document, lever, &(vec3s){{-9, 0, 0}}, 1, NULL));
    ck_assert(link_to(rig, -9, 21, false));
    select_only(rig, SC_KIND_GROUP, regroupings[_i].group);
    ck_assert(regroupings[_i].command(rig->document, NULL));
    g_autofree char *wanted = g_strdup_printf("-9>21 %s 20>21", regroupings[_i].links);
    assert_links(rig, wanted);
}
END_TEST

START_TEST(links_and_their_classes_go_to_another_level)
{
    g_autoptr(Rig) rig = rig_new(level_from(HOUSES), "select");
    select_only(rig, SC_KIND_GROUP, 2);
    select_one(rig, SC_KIND_OBJECT, 3);
    g_autoptr(ScLevel) copied = sc_copy_selection(rig->document);
    g_autoptr(ScLevel) sent = through_text(copied);
    g_autoptr(Rig) other = rig_new(sc_level_new(), "select");
    ck_assert(sc_paste(other->document, sent, NULL, 1, NULL));
    ck_assert(sc_paste(other->document, sent, &(vec3s){{103, 0, 0}}, 100, NULL));
    assert_links(other, "-5>11 10>11 95>111 110>111");
    /* At home the copy is linked again. */
    ck_assert(sc_paste(rig->document, copied, &(vec3s){{103, 0, 0}}, 100, NULL));
    assert_links(rig, HOUSE_LINKS " 95>111 110>111");
    sc_select_all(rig->document);
    ck_assert(sc_duplicate_selection(rig->document, 200, NULL));
    assert_links(rig,
                 HOUSE_LINKS " 95>111 110>111 193>201 195>211 200>201 210>211 295>311 310>311");
}
END_TEST

START_TEST(a_prefab_brings_its_links)
{
    g_autoptr(ScLevel) level = level_from(HOUSES);
    g_autoptr(ScLevel) file = sc_prefab_file_new(
        level, sc_group_cast(sc_level_at(level, SC_KIND_GROUP, _i)), "House", NULL);
    g_autoptr(Rig) rig = rig_new(sc_level_new(), "select");
    const ScKey prefab = {SC_KIND_GROUP, sc_add_prefab(rig->document, file, NULL)};
    ck_assert_uint_eq(sc_add_prefab(rig->document, file, NULL), prefab.id);
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(ScTransform));
    for (int i = 1; i <= 2; i++)
        g_array_append_vals(places, &(ScTransform){sc_vec3(10 * i, 0, 0), .scale = glms_vec3_one()},
                            1);
    ScEdit *edit = sc_document_edit(rig->document, "");
    sc_edit_place_prefab(edit, sc_group_cast(sc_level_find(level_of(rig), prefab)), places);
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    assert_links(rig, "10>11 20>21");
}
END_TEST

static const ScProblem *problem_with(const GPtrArray *problems, const char *code)
{
    for (guint i = 0; i < problems->len; i++) {
        if (g_str_equal(((const ScProblem *)problems->pdata[i])->rule->code, code))
            return problems->pdata[i];
    }
    return NULL;
}

static const struct {
    const char *properties, *code, *message;
} faults[] = {
    {"'opens': 'gate'", "link-broken", "Lever 1: its link “opens” leads to “gate”, and nothing"},
    {"'classname': 'func_button', 'killtarget': 't1'", "link-broken", "“killtarget” leads to “t1”"},
    {"'pulls': 'twice'", "property-invalid", "“twice” is not a number"},
    {"'pulls': '4'", "property-invalid", "4 is outside the range 1 to 3"},
};

START_TEST(a_fault_is_a_problem_with_a_fix)
{
    g_autofree char *members = g_strdup_printf(
        PROFILE "'objects': [{'class': 'Lever', 'properties': {%s}}, {'properties': {'target': "
                "'no link, outside a map'}}]",
        faults[_i].properties);
    g_autoptr(Rig) rig = rig_new(level_from(members), "select");
    g_autoptr(GPtrArray) problems = sc_problems_find(level_of(rig), SC_SEVERITY_WARNING);
    const ScProblem *problem = problem_with(problems, faults[_i].code);
    assert_contains(problem->message, faults[_i].message);
    ScEdit *edit = sc_document_edit(rig->document, "");
    sc_edit_fix_problem(edit, problem);
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    g_autoptr(GPtrArray) left = sc_problems_find(level_of(rig), SC_SEVERITY_WARNING);
    ck_assert_ptr_null(problem_with(left, faults[_i].code));
}
END_TEST

START_TEST(a_target_is_picked_in_the_viewport)
{
    g_autoptr(Rig) rig = rig_new(
        level_from(PROFILE
                   "'objects': [{'class': 'Lever'}, {'name': 'Tor Süd', 'position': [3, 0, 0]}, "
                   "{'position': [-3, 0, 0]}, {'class': 'Lever', 'position': [6, 0, 0]}]"),
        "select");
    select_only(rig, SC_KIND_OBJECT, 1);
    sc_toolbox_pick_link(rig->toolbox, "opens");
    key(rig, SC_KEY_ESCAPE);
    ck_assert_ptr_null(sc_toolbox_picked_link(rig->toolbox));
    sc_toolbox_pick_link(rig->toolbox, "opens");
    click(rig, sc_vec3(3, 0.5F, 0));
    assert_selected(rig, "o1");
    assert_steps(rig, "Link");
    ck_assert_ptr_null(sc_toolbox_picked_link(rig->toolbox));
    ck_assert_str_eq(sc_target_name_of(SC_RECORD(object_of(rig, 2))), "tor_sud");
    assert_bounds(lines_bounds(rig, SC_LINK_COLOR), 0, 0.5F, 0, 3, 0.5F, 0);

    sc_toolbox_pick_link(rig->toolbox, "opens");
    rig->pointer.shift = true;
    click(rig, sc_vec3(-3, 0.5F, 0));
    assert_links(rig, "0>3,-3");
    ck_assert(link_to(rig, 6, 0, false));
    /* That would take the gate away from the first lever. */
    ck_assert(!link_to(rig, 6, 3, true));
    assert_links(rig, "0>3,-3 6>0");
}
END_TEST

START_TEST(a_trigger_is_one_drag_and_changes_nothing_around_it)
{
    g_autoptr(Rig) rig =
        rig_new(level_from("'version': 2, 'brushes': [{'size': [8, 1, 8]}]"), "brush");
    g_autofree char *light = sc_bake_fingerprint(level_of(rig));
    const ScBrush *floor = brush_of(rig, 1);
    const size_t triangles = sc_level_counts(level_of(rig)).triangles;
    SET_OPTION(rig, brush_mode, SC_BRUSH_MAKES_TRIGGER);
    SET_OPTION(rig, markers, true);
    drag(rig, sc_vec3(0.5F, 1, 0.5F), sc_vec3(2.5F, 1, 1.5F));
    assert_steps(rig, "Draw Trigger");
    assert_bounds(brush_of(rig, 2)->bounds, 0, 1, 0, 3, 2, 2);
    ck_assert_int_eq(sc_class_of(level_of(rig), SC_RECORD(brush_of(rig, 2)))->role,
                     SC_OBJECT_TRIGGER);
    ck_assert_ptr_eq(brush_of(rig, 1), floor);
    ck_assert_uint_eq(sc_level_counts(level_of(rig)).triangles, triangles);
    g_autofree char *light_now = sc_bake_fingerprint(level_of(rig));
    ck_assert_str_eq(light_now, light);
    assert_bounds(sc_level_view_bounds(level_of(rig)), -4, 0, -4, 4, 1, 4);

    sc_toolbox_set_tool(rig->toolbox, "select");
    click(rig, sc_vec3(-3, 1, -3));
    assert_selected(rig, "b1");
    click(rig, sc_vec3(1.5F, 2, 1));
    assert_selected(rig, "b2");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, copies_link_to_each_other_and_keep_their_links_out);
    tcase_add_test(tests, a_cut_target_is_found_again_when_it_is_pasted);
    tcase_add_test(tests, links_follow_a_new_name_and_a_new_target_name);
    tcase_add_test(tests, each_linked_copy_has_links_of_its_own);
    tcase_add_loop_test(tests, links_outlast_changes_to_groups, 0, G_N_ELEMENTS(regroupings));
    tcase_add_test(tests, links_and_their_classes_go_to_another_level);
    tcase_add_loop_test(tests, a_prefab_brings_its_links, 0, 2);
    tcase_add_loop_test(tests, a_fault_is_a_problem_with_a_fix, 0, G_N_ELEMENTS(faults));
    tcase_add_test(tests, a_target_is_picked_in_the_viewport);
    tcase_add_test(tests, a_trigger_is_one_drag_and_changes_nothing_around_it);
}
