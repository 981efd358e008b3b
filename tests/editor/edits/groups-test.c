/* The Edit menu and the tools in a level with groups and linked copies. */
#include "support/rig.h"

#include "editor/edits/commands.h"
#include "editor/edits/groups.h"
#include "editor/edits/level-settings.h"
#include "editor/edits/prefabs.h"
#include "editor/edits/zone-ends.h"
#include "editor/tools/marks.h"
#include "model/file/level-json.h"
#include "model/level/hierarchy.h"

/* A hut of a floor and a post, and two linked copies, 8 cells apart. */
#define HUTS                                                                                       \
    "'bake': {'quality': 'classic', 'ao_rays': 0},"                                                \
    " 'groups': [{'id': 1, 'name': 'Hut'}, {'id': 2, 'copy_of': 1, 'position': [8, 0, 0]},"        \
    " {'id': 3, 'copy_of': 1, 'position': [16, 0, 0]}],"                                           \
    " 'brushes': [{'id': 1, 'name': 'Floor', 'parent': 1, 'size': [4, 1, 4], 'max_edge': 8,"       \
    " 'keeps_hidden_faces': true},"                                                                \
    " {'id': 2, 'parent': 1, 'position': [1, 1, 1], 'keeps_hidden_faces': true}]"
/* Each brush as "x,y,z:red of its paint". */
#define FIRST "0,0,0:10 1,1,1:20"
#define SECOND "8,0,0:30 9,1,1:40"
#define THIRD "16,0,0:50 17,1,1:60"

static Rig *rig_with(const char *members)
{
    ScLevel *level = level_from(members);
    for (guint i = 0; i < sc_level_count(level, SC_KIND_BRUSH); i++) {
        ScBrush *brush = (ScBrush *)sc_record_copy(sc_level_at(level, SC_KIND_BRUSH, i));
        const size_t count = brush->mesh->data.vertex_count;
        ScRgba *paint = g_new(ScRgba, count);
        for (size_t vertex = 0; vertex < count; vertex++)
            paint[vertex] = (ScRgba){(uint8_t)(10 * (i + 1)), 0, 0, 255};
        sc_bytes_take(&brush->tile.paint_color, g_bytes_new_take(paint, count * sizeof *paint));
        put(level, SC_RECORD(brush));
    }
    Rig *rig = rig_new(level, "select");
    rig->pointer.view = view_from_above(8, 0);
    return rig;
}

static int compare_texts(gconstpointer a, gconstpointer b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

static char *brushes_of(const ScLevel *level)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_BRUSH)); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        const vec3s at = tile->placed.transform.position;
        const ScRgba *paint = g_bytes_get_data(tile->paint_color, NULL);
        g_ptr_array_add(
            texts, g_strdup_printf("%g,%g,%g:%d", at.x + 0.0, at.y + 0.0, at.z + 0.0, paint->r));
    }
    g_ptr_array_sort(texts, compare_texts);
    g_ptr_array_add(texts, NULL);
    return g_strjoinv(" ", (char **)texts->pdata);
}

static ScLevel *read_back(const ScLevel *level)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = sc_level_to_json(level);
    ScLevel *read = sc_read_copied(text, &error);
    assert_no_error(error);
    return read;
}

/* In the level, and in its file. */
static void assert_brushes(const Rig *rig, const char *wanted)
{
    g_autofree char *found = brushes_of(level_of(rig));
    ck_assert_str_eq(found, wanted);
    g_autoptr(ScLevel) read = read_back(level_of(rig));
    g_autofree char *saved = brushes_of(read);
    ck_assert_str_eq(saved, wanted);
}

static const ScGroup *group_of(const Rig *rig, ScId id)
{
    return sc_group_cast(sc_level_find(level_of(rig), (ScKey){SC_KIND_GROUP, id}));
}

static void assert_undoes_to(const Rig *rig, const char *step, const char *text)
{
    assert_steps(rig, step);
    sc_document_undo(rig->document);
    assert_level_text(rig, text);
}

START_TEST(the_first_copy_takes_the_place_of_a_removed_original)
{
    static const char *const steps[] = {"Delete", "Cut", "Erase"};
    g_autoptr(Rig) rig = rig_with(HUTS);
    g_autofree char *before = level_text(level_of(rig));
    select_one(rig, SC_KIND_GROUP, 1);
    if (_i == 0) {
        ck_assert(sc_delete_selection(rig->document, NULL));
    } else if (_i == 1) {
        sc_cut_free(sc_cut_selection(rig->document, NULL));
    } else {
        sc_toolbox_set_tool(rig->toolbox, "erase");
        click(rig, sc_vec3(-1, 1, -1));
    }
    assert_brushes(rig, SECOND " " THIRD);
    ck_assert(group_of(rig, 2)->copy_of == SC_NO_ID && group_of(rig, 3)->copy_of == 2);
    assert_undoes_to(rig, steps[_i], before);
}

START_TEST(a_deleted_copy_leaves_the_rest)
{
    g_autoptr(Rig) rig = rig_with(HUTS ", 'zones': [{'start': true, 'parent': 1}]");
    select_one(rig, SC_KIND_GROUP, 2);
    ck_assert(sc_delete_selection(rig->document, NULL));
    assert_brushes(rig, FIRST " " THIRD);
    sc_select_all(rig->document);
    assert_selected(rig, "g1 g3");
    ck_assert(sc_delete_selection(rig->document, NULL));
    ck_assert_uint_eq(count_of(rig, SC_KIND_BRUSH), 0);
    ck_assert_uint_eq(count_of(rig, SC_KIND_ZONE), 1);
}

START_TEST(a_duplicate_is_named_as_a_whole)
{
    g_autoptr(Rig) rig = rig_with(HUTS);
    g_autofree char *before = level_text(level_of(rig));
    select_one(rig, SC_KIND_GROUP, 1);
    ck_assert(sc_duplicate_selection(rig->document, 1, NULL));
    assert_brushes(rig, FIRST " 4,0,0:10 5,1,1:20 " SECOND " " THIRD);
    assert_selected(rig, "g4");
    ck_assert_str_eq(group_of(rig, 4)->placed.record.name, "Hut (2)");
    ck_assert_str_eq(brush_of(rig, 3)->tile.placed.record.name, "Floor");
    assert_undoes_to(rig, "Duplicate", before);
}

START_TEST(copies_read_back_and_paste_into_another_level)
{
    static const struct {
        ScKey keys[2];
        guint count;
        const char *brushes;
        ScId second_links_to;
    } cases[] = {
        {{{SC_KIND_GROUP, 2}}, 1, SECOND},
        {{{SC_KIND_GROUP, 1}, {SC_KIND_GROUP, 3}}, 2, FIRST " " THIRD, 1},
        {{{SC_KIND_BRUSH, 2}}, 1, "1,1,1:20"},
        {{{SC_KIND_BRUSH, SC_MAX_ID + 2}}, 1, "9,1,1:40"},
    };
    g_autoptr(Rig) rig = rig_with(HUTS);
    sc_selection_change(sc_document_selection(rig->document), SC_SELECT_REPLACE, cases[_i].keys,
                        cases[_i].count);
    g_autoptr(ScLevel) copy = sc_copy_selection(rig->document);
    g_autoptr(ScLevel) read = read_back(copy);
    g_autoptr(Rig) other = rig_with("'layers': [{'id': 7}]");
    sc_document_set_current_layer(other->document, 7);
    ck_assert(sc_paste(other->document, read, NULL, 1, NULL));
    assert_brushes(other, cases[_i].brushes);
    const ScKey first = sc_selection_keys(sc_document_selection(other->document))[0];
    ck_assert_uint_eq(sc_level_find(level_of(other), first)->layer, 7);
    if (cases[_i].count == 2)
        ck_assert_uint_eq(group_of(other, 2)->copy_of, cases[_i].second_links_to);
}

START_TEST(what_is_pasted_into_a_linked_copy_shows_in_all)
{
    g_autoptr(Rig) rig = rig_with(HUTS);
    select_one(rig, SC_KIND_BRUSH, 2);
    g_autoptr(ScLevel) copy = sc_copy_selection(rig->document);
    sc_document_set_open_group(rig->document, 2);
    ck_assert(sc_paste(rig->document, copy, &(vec3s){{10, 1, 0}}, 1, NULL));
    assert_brushes(rig, FIRST " 2,1,0:20 " SECOND " 10,1,0:20 " THIRD " 18,1,0:20");
    assert_bounds(sc_selection_bounds(sc_document_selection(rig->document), level_of(rig)), 9.5F, 1,
                  -0.5F, 10.5F, 2, 0.5F);
}

START_TEST(isolating_and_showing_keep_to_own_switches)
{
    g_autoptr(Rig) rig = rig_with(HUTS);
    g_autofree char *before = level_text(level_of(rig));
    select_one(rig, SC_KIND_BRUSH, SC_MAX_ID + 2);
    ck_assert(sc_isolate_selection(rig->document, NULL));
    for (guint i = 0; i < 6; i++) {
        const ScRecord *brush = sc_level_at(level_of(rig), SC_KIND_BRUSH, i);
        ck_assert(sc_placed_cast(brush)->hidden == (brush->id != SC_MAX_ID + 2));
    }
    ck_assert(sc_show_all(rig->document, NULL));
    assert_level_text(rig, before);
    key(rig, SC_KEY_ESCAPE);
    select_one(rig, SC_KIND_GROUP, 1);
    ck_assert(sc_lock_selection(rig->document, NULL));
    sc_select_all(rig->document);
    assert_selected(rig, "g2 g3");
    ck_assert(sc_unlock_all(rig->document, NULL));
    assert_level_text(rig, before);
}

START_TEST(clicks_select_groups_until_they_are_entered)
{
    g_autoptr(Rig) rig = rig_with(HUTS);
    hover(rig, sc_vec3(1, 2, 1));
    assert_bounds(lines_bounds(rig, SC_HOVER_COLOR), -2, 0, -2, 2, 2, 2);
    drag(rig, sc_vec3(5, 0, -5), sc_vec3(20, 0, 5));
    assert_selected(rig, "g2 g3");
    double_click(rig, sc_vec3(1, 2, 1));
    assert_selected(rig, "b2");
    key(rig, SC_KEY_LEFT);
    assert_brushes(rig, "0,0,0:10 0,1,1:20 8,0,0:30 8,1,1:40 16,0,0:50 16,1,1:60");
    sc_select_all(rig->document);
    assert_selected(rig, "b1 b2");
    key(rig, SC_KEY_ESCAPE);
    assert_selected(rig, "g1");
    sc_enter_group(rig->document);
    click(rig, sc_vec3(7, 1, -1));
    assert_selected(rig, "g2");
    ck_assert_uint_eq(sc_document_open_group(rig->document), SC_NO_ID);
}

START_TEST(a_group_moves_turns_and_mirrors_as_one)
{
    g_autoptr(Rig) rig = rig_with(HUTS);
    click(rig, sc_vec3(1, 2, 1));
    drag(rig, sc_vec3(1, 2, 1), sc_vec3(4, 2, 6));
    assert_brushes(rig, "3,0,5:10 4,1,6:20 " SECOND " " THIRD);
    key(rig, SC_KEY_TURN_CLOCKWISE);
    assert_brushes(rig, "2,1,6:20 3,0,5:10 " SECOND " " THIRD);
    ck_assert(sc_mirror_selection(rig->document, 2, NULL));
    assert_brushes(rig, "2,1,4:20 3,0,5:10 " SECOND " " THIRD);
    assert_steps(rig, "Move|Turn|Mirror");
    sc_enter_group(rig->document);
    sc_select_all(rig->document);
    ck_assert(sc_mirror_selection(rig->document, 0, NULL));
    assert_brushes(rig, "3,0,5:10 4,1,4:20 8,0,0:30 9,1,-1:40 16,0,0:50 17,1,-1:60");
}

START_TEST(the_ends_of_teleports_go_along_once)
{
    g_autoptr(Rig) rig =
        rig_with("'brushes': [{'position': [4.25, -1, 4], 'size': [6, 1, 6]}], 'zones': ["
                 "{'id': 1, 'trigger': [3, 0, 3], 'target': [5, 0, 5]},"
                 "{'id': 2, 'trigger': [40, 0, 3], 'target': [4, 0, 4]}]");
    g_autofree char *before = level_text(level_of(rig));
    select_one(rig, SC_KIND_BRUSH, 1);
    ck_assert(sc_group_selection(rig->document, 1, NULL));
    assert_selected(rig, "g1");
    assert_vec3(group_of(rig, 1)->placed.transform.position, 4, -1, 4);
    assert_undoes_to(rig, "Group", before);
    sc_document_redo(rig->document);
    select_one(rig, SC_KIND_GROUP, 1);
    key(rig, SC_KEY_RIGHT);
    /* As the inspector does. */
    ScEdit *edit = sc_document_edit(rig->document, "Position");
    SC_EDIT(ScPlaced, edit, group_of(rig, 1))->transform.position.z += 2;
    sc_edit_carry_zone_ends(edit, &(ScKey){SC_KIND_GROUP, 1}, 1);
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    const ScZone *within = sc_zone_cast(sc_level_at(level_of(rig), SC_KIND_ZONE, 0));
    const ScZone *inbound = sc_zone_cast(sc_level_at(level_of(rig), SC_KIND_ZONE, 1));
    ck_assert(within->record.parent == 1 && within->trigger[0] == 4 && within->trigger[2] == 5);
    assert_vec3(within->target, 6, 0, 7);
    ck_assert(inbound->record.parent == SC_NO_ID && inbound->trigger[0] == 40);
    assert_vec3(inbound->target, 5, 0, 6);

    ck_assert(sc_duplicate_selection(rig->document, 1, NULL));
    ck_assert_uint_eq(count_of(rig, SC_KIND_ZONE), 3);
    assert_vec3(sc_zone_cast(sc_level_at(level_of(rig), SC_KIND_ZONE, 2))->target, 12, 0, 7);
}

START_TEST(ungrouping_leaves_all_in_place)
{
    g_autoptr(Rig) rig = rig_with(HUTS);
    g_autofree char *before = level_text(level_of(rig));
    select_one(rig, SC_KIND_GROUP, _i);
    ck_assert(sc_ungroup_selection(rig->document, NULL));
    assert_selected(rig, _i == 1 ? "b1 b2" : "b3 b4");
    assert_brushes(rig, FIRST " " SECOND " " THIRD);
    ck_assert_uint_eq(group_of(rig, 3)->copy_of, 3 - _i);
    assert_undoes_to(rig, "Ungroup", before);
}

START_TEST(a_linked_duplicate_follows_until_it_is_unique)
{
    g_autoptr(Rig) rig = rig_with(HUTS);
    g_autofree char *before = level_text(level_of(rig));
    select_one(rig, SC_KIND_GROUP, 3);
    ck_assert(sc_duplicate_linked(rig->document, 1, NULL));
    assert_selected(rig, "g4");
    ck_assert(sc_make_selection_unique(rig->document, NULL));
    ck_assert(sc_duplicate_linked(rig->document, 1, NULL));
    ck_assert_uint_eq(group_of(rig, 5)->copy_of, 4);
    key(rig, SC_KEY_ESCAPE);
    select_one(rig, SC_KIND_BRUSH, 2);
    ck_assert(sc_delete_selection(rig->document, NULL));
    assert_brushes(rig, "0,0,0:10 8,0,0:30 16,0,0:50 20,0,0:50 21,1,1:60 24,0,0:50 25,1,1:60");
    assert_steps(rig, "Duplicate Linked|Make Unique|Duplicate Linked|Delete");
    sc_document_go_to(rig->document, 0);
    assert_level_text(rig, before);
}

START_TEST(a_teleport_drawn_in_a_linked_copy_ends_where_it_was_drawn)
{
    g_autoptr(Rig) rig = rig_with(HUTS);
    sc_document_set_open_group(rig->document, 2);
    sc_toolbox_set_tool(rig->toolbox, "zone");
    SET_OPTION(rig, snap, false);
    drag(rig, sc_vec3(6.5F, 1, -1.5F), sc_vec3(9, 1, -1));
    const ScKey selected = sc_selection_keys(sc_document_selection(rig->document))[0];
    assert_vec3(sc_zone_cast(sc_level_find(level_of(rig), selected))->target, 9, 1, -1);
    assert_vec3(sc_zone_cast(sc_level_at(level_of(rig), SC_KIND_ZONE, 0))->target, 1, 1, -1);
}

START_TEST(what_belongs_to_the_whole_level_stays_out_of_the_open_group)
{
    g_autoptr(Rig) rig = rig_with(HUTS);
    sc_document_set_open_group(rig->document, 2);
    ScLight *sun = sc_light_new();
    sun->type = SC_LIGHT_DIRECTIONAL;
    ck_assert(sc_add_and_select(rig->document, "Add", SC_RECORD(sun), NULL));
    assert_selected(rig, "l1");
    ck_assert_uint_eq(count_of(rig, SC_KIND_LIGHT), 1);
    ScEdit *edit = sc_document_edit(rig->document, "Death Plane");
    ck_assert(sc_edit_set_death_plane(edit, -5, NULL));
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    ck_assert_uint_eq(count_of(rig, SC_KIND_BRUSH), 7);
}

static void select_any(const Rig *rig, GRand *random)
{
    const ScKind kind = g_rand_int_range(random, 0, 4) > 0 ? SC_KIND_GROUP : SC_KIND_BRUSH;
    sc_selection_clear(sc_document_selection(rig->document));
    for (int left = g_rand_int_range(random, 1, 3); left > 0 && count_of(rig, kind) > 0; left--) {
        const int index = g_rand_int_range(random, 0, (int)count_of(rig, kind));
        const ScKey chosen = sc_record_key(sc_level_at(level_of(rig), kind, index));
        sc_selection_change(sc_document_selection(rig->document), SC_SELECT_ADD, &chosen, 1);
    }
    sc_selection_prune(sc_document_selection(rig->document), level_of(rig));
}

START_TEST(any_commands_keep_the_level_sound)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(Rig) rig = rig_with(HUTS);
    g_autofree char *first = level_text(level_of(rig));
    for (int step = 0; step < 25 && count_of(rig, SC_KIND_BRUSH) < 100; step++) {
        select_any(rig, random);
        g_autofree char *before = brushes_of(level_of(rig));
        g_autoptr(ScLevel) copy = sc_copy_selection(rig->document);
        if (copy != NULL)
            sc_level_free(read_back(copy));
        g_autoptr(GError) error = NULL;
        const int choice = g_rand_int_range(random, 0, 9);
        const ScGroup *group = sc_selected_group(rig->document, true);
        const ScGroup *prefab =
            group != NULL ? sc_level_prefab(level_of(rig), group->copy_of) : NULL;
        /* Grouping, linking and the palette refuse some selections. */
        if (choice == 0)
            sc_ungroup_selection(rig->document, &error);
        else if (choice == 1)
            sc_make_selection_unique(rig->document, &error);
        else if (choice == 2)
            sc_make_prefab_of_selection(rig->document, NULL);
        else if (choice == 3 && prefab != NULL)
            sc_remove_prefab(rig->document, prefab, &error);
        else if (choice < 6)
            sc_group_selection(rig->document, 1, NULL);
        else if (choice == 6)
            sc_duplicate_linked(rig->document, 1, NULL);
        else if (choice == 7)
            sc_duplicate_selection(rig->document, 1, &error);
        else
            sc_delete_selection(rig->document, &error);
        assert_no_error(error);
        g_autofree char *after = brushes_of(level_of(rig));
        assert_brushes(rig, choice < 3 || (choice == 3 && prefab != NULL) ? before : after);
    }
    sc_document_go_to(rig->document, 0);
    assert_level_text(rig, first);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_first_copy_takes_the_place_of_a_removed_original, 0, 3);
    tcase_add_test(tests, a_deleted_copy_leaves_the_rest);
    tcase_add_test(tests, a_duplicate_is_named_as_a_whole);
    tcase_add_loop_test(tests, copies_read_back_and_paste_into_another_level, 0, 4);
    tcase_add_test(tests, what_is_pasted_into_a_linked_copy_shows_in_all);
    tcase_add_test(tests, isolating_and_showing_keep_to_own_switches);
    tcase_add_test(tests, clicks_select_groups_until_they_are_entered);
    tcase_add_test(tests, a_group_moves_turns_and_mirrors_as_one);
    tcase_add_test(tests, the_ends_of_teleports_go_along_once);
    tcase_add_loop_test(tests, ungrouping_leaves_all_in_place, 1, 3);
    tcase_add_test(tests, a_linked_duplicate_follows_until_it_is_unique);
    tcase_add_test(tests, a_teleport_drawn_in_a_linked_copy_ends_where_it_was_drawn);
    tcase_add_test(tests, what_belongs_to_the_whole_level_stays_out_of_the_open_group);
    tcase_add_loop_test(tests, any_commands_keep_the_level_sound, 0, 60);
}
