/* Groups, linked copies and layers: in the file, and under edits. */
#include "support/support.h"

#include "editor/bake/bake.h"
#include "editor/document/document.h"
#include "model/file/level-json.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"

/* A hut that is turned a quarter anticlockwise, so that its east is north, and a linked copy. */
#define HUTS                                                                                       \
    "'groups': [{'id': 1, 'position': [10, 0, 4], 'rotation': [0, 90, 0]},"                        \
    " {'id': 2, 'copy_of': 1, 'position': [20, 0, 4]}],"                                           \
    " 'brushes': [{'id': 1, 'parent': 1, 'position': [3, 0, 0], 'size': [2, 1, 1]}],"              \
    " 'lights': [{'id': 1, 'parent': 1, 'position': [0, 2, 1]}],"                                  \
    " 'zones': [{'id': 1, 'parent': 1, 'trigger': [1, 0, 0], 'target': [0, 0, 2], 'facing': 90}]"

static const ScBrush *brush_at(const ScLevel *level, guint index)
{
    return sc_brush_cast(sc_level_at(level, SC_KIND_BRUSH, index));
}

static vec3s place_of_brush(const ScLevel *level, guint index)
{
    return brush_at(level, index)->tile.placed.transform.position;
}

static ScDocument *open_document(const char *members)
{
    ScDocument *document = sc_document_new();
    sc_document_reset(document, level_from(members), NULL, false);
    return document;
}

static void apply(ScDocument *document, ScEdit *edit)
{
    g_autoptr(GError) error = NULL;
    sc_document_apply(document, edit, &error);
    assert_no_error(error);
}

START_TEST(members_stand_where_their_groups_put_them)
{
    g_autoptr(ScLevel) level = level_from(HUTS);
    assert_vec3(sc_level_bounds_of(level, SC_RECORD(brush_at(level, 0))).min, 9.5F, 0, 0);
    assert_vec3(sc_level_bounds_of(level, SC_RECORD(brush_at(level, 1))).min, 22, 0, 3.5F);
    assert_vec3(sc_light_cast(sc_level_at(level, SC_KIND_LIGHT, 0))->position, 11, 2, 4);
    assert_vec3(sc_light_cast(sc_level_at(level, SC_KIND_LIGHT, 1))->position, 20, 2, 5);
    const ScZone *zone = sc_zone_cast(sc_level_at(level, SC_KIND_ZONE, 0));
    ck_assert(zone->trigger[0] == 10 && zone->trigger[2] == 2 && zone->facing == 0);
    assert_vec3(zone->target, 12, 0, 4);
    g_autofree char *text = level_text(level);
    assert_contains(text, "\"brushes\": [\n    {\"id\": 1, \"position\": [3, 0, 0], \"size\": [2, "
                          "1, 1], \"parent\": 1}\n  ]");
}

START_TEST(a_mirrored_group_mirrors_its_brushes)
{
    g_autoptr(ScLevel) level =
        level_from("'groups': [{'id': 1, 'scale': [2, 2, -2]}], 'brushes': [{'parent': 1, "
                   "'position': [1, 0, 3], 'size': [1, 2, 4]}]");
    const ScPlaced *placed = &brush_at(level, 0)->tile.placed;
    assert_vec3(placed->transform.scale, 2, 4, 8);
    /* The brush's own corner (1.5, 2, 5). */
    assert_vec3(sc_matrix_point(&placed->matrix, sc_vec3(0.5F, 1, 0.5F)), 3, 4, -10);
}

static const char *const refused[][2] = {
    {"'groups': [{'id': 1, 'parent': 2}, {'id': 2, 'parent': 1}]",
     "groups[id 1].parent: group 1 would be inside itself"},
    {"'groups': [{'id': 1}, {'id': 2, 'parent': 1, 'copy_of': 1}]",
     "groups[id 2].copy_of: group 1 would be inside itself"},
    {"'groups': [{'id': 1}, {'id': 2, 'copy_of': 1, 'instances': [{'member': 'brush 1'}]}]",
     "groups[id 2].instances[0].member: expected a list and an id"},
    {"'groups': [{'id': 1, 'copy_of': 1}]", "inside itself"},
    {"'groups': [{'id': 5}, {'id': 1, 'parent': 9}]",
     "groups[1].parent: nothing in “groups” has the id 9"},
    {"'lights': [{'layer': 3}]", "lights[0].layer: nothing in “layers”"},
    {"'groups': [{'scale': [1, 2, 1]}]", "groups[0].scale: a group is scaled evenly"},
    {"'groups': [{'id': 1, 'position': [9e5, 0, 0]}], 'lights': [{'parent': 1, 'position': [9e5, "
     "0, 0]}]",
     "lights[id 1].position"},
};

START_TEST(what_cannot_be_evaluated_is_refused)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_level_from(refused[_i][0], &error));
    assert_error_contains(error, refused[_i][1]);
}

/* Each group holds two copies of the one before, or in the second case one. */
START_TEST(copies_of_copies_are_counted_before_they_are_made)
{
    g_autoptr(GString) members = g_string_new("'lights': [{'parent': 1}], 'groups': [{'id': 1}");
    for (int id = 2; id <= (_i == 0 ? 30 : 3000); id++) {
        g_string_append_printf(members, ", {'id': %d}", id);
        for (int copy = 1; copy <= 2 - _i; copy++)
            g_string_append_printf(members, ", {'id': %d, 'parent': %d, 'copy_of': %d}",
                                   10000 * copy + id, id, id - 1);
    }
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_level_from(g_string_append_c(members, ']')->str, &error));
    assert_error_contains(error, _i == 0 ? "over 500000 records" : "over 64 deep");
}

START_TEST(an_edit_of_one_copy_reaches_all_but_for_paint)
{
    g_autoptr(ScDocument) document = open_document(HUTS);
    const ScLevel *level = sc_document_level(document);
    ScEdit *edit = sc_document_edit(document, "Paint");
    const size_t count = brush_at(level, 1)->mesh->data.vertex_count;
    ScRgba *red = g_new(ScRgba, count);
    for (size_t i = 0; i < count; i++)
        red[i] = (ScRgba){255, 0, 0, 255};
    sc_bytes_take(&SC_EDIT(ScTile, edit, brush_at(level, 1))->paint_color,
                  g_bytes_new_take(red, count * sizeof *red));
    apply(document, edit);
    ck_assert_ptr_null(brush_at(level, 0)->tile.paint_color);

    edit = sc_document_edit(document, "Resize");
    SC_EDIT(ScPlaced, edit, brush_at(level, 0))->transform.scale.y = 5;
    apply(document, edit);
    const ScBrush *copy = brush_at(level, 1);
    ck_assert_float_eq(copy->tile.placed.transform.scale.y, 5);
    ck_assert_uint_eq(sc_bytes_size(copy->tile.paint_color),
                      copy->mesh->data.vertex_count * sizeof *red);
    ck_assert_uint_gt(copy->mesh->data.vertex_count, count);

    edit = sc_document_edit(document, "Move");
    SC_EDIT(ScPlaced, edit, copy)->transform.position.x += 1;
    apply(document, edit);
    assert_vec3(place_of_brush(level, 0), 10, 0, 0);
    assert_vec3(place_of_brush(level, 1), 24, 0, 4);

    /* What is added to the copy goes into the original, and what is removed leaves it. */
    sc_document_set_open_group(document, 2);
    edit = sc_document_edit(document, "Swap");
    sc_edit_remove(edit, sc_record_key(SC_RECORD(brush_at(level, 1))));
    ScBrush *added = sc_brush_new();
    added->tile.placed.transform.position = sc_vec3(20, 0, 6);
    sc_edit_add(edit, SC_RECORD(added));
    apply(document, edit);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_BRUSH), 2);
    assert_vec3(place_of_brush(level, 0), 12, 0, 4);
    assert_vec3(place_of_brush(level, 1), 20, 0, 6);
}

START_TEST(layers_hide_lock_and_leave_out)
{
    g_autoptr(ScDocument) document =
        open_document("'bake': {'quality': 'classic'}, 'layers': [{'id': 1, 'hidden': true, "
                      "'exported': false}], 'groups': [{'id': 1, 'layer': 1}],"
                      " 'brushes': [{'size': [1, 1, 1]}, {'parent': 1, 'position': [0, 2, 0], "
                      "'size': [9, 1, 9]}]");
    const ScLevel *level = sc_document_level(document);
    ck_assert(brush_at(level, 1)->tile.placed.hidden && !brush_at(level, 0)->tile.placed.hidden);
    g_autoptr(ScLevel) baked = sc_level_copy(level);
    g_autoptr(ScLevel) alone =
        level_from("'bake': {'quality': 'classic'}, 'brushes': [{'size': [1, 1, 1]}]");
    ck_assert(sc_bake_in_place(baked, NULL, NULL, NULL, NULL) &&
              sc_bake_in_place(alone, NULL, NULL, NULL, NULL));
    ck_assert(g_bytes_equal(brush_at(baked, 0)->tile.light, brush_at(alone, 0)->tile.light));

    ScEdit *edit = sc_document_edit(document, "Show");
    ScLayer *layer = SC_EDIT(ScLayer, edit, sc_level_at(level, SC_KIND_LAYER, 0));
    layer->hidden = false;
    layer->locked = layer->exported = true;
    apply(document, edit);
    const ScPlaced *roof = &brush_at(level, 1)->tile.placed;
    ck_assert(!roof->hidden && roof->locked && !roof->record.excluded);
    ck_assert(!sc_node_switch_is_own(&roof->record, SC_SWITCH_LOCKED));
}

static const ScRecord *any_of(const ScLevel *level, ScKind kind, GRand *random)
{
    const guint count = sc_level_count(level, kind);
    return count > 0 ? sc_level_at(level, kind, g_rand_int_range(random, 0, (int)count)) : NULL;
}

static void edit_at_random(ScEdit *edit, GRand *random)
{
    const ScLevel *level = sc_edit_level(edit);
    const ScRecord *group = any_of(level, SC_KIND_GROUP, random);
    const ScRecord *node =
        any_of(level, g_rand_boolean(random) ? SC_KIND_GROUP : SC_KIND_BRUSH, random);
    const int choice = g_rand_int_range(random, 0, 7);
    if (choice <= 1 || node == NULL) {
        ScRecord *added = sc_record_new(choice == 0 ? SC_KIND_GROUP : SC_KIND_BRUSH);
        added->parent = group != NULL && g_rand_boolean(random) ? group->id : SC_NO_ID;
        if (choice == 0 && group != NULL && g_rand_boolean(random))
            ((ScGroup *)added)->copy_of = any_of(level, SC_KIND_GROUP, random)->id;
        sc_edit_add(edit, added);
    } else if (choice == 2) {
        const ScKey key = sc_record_key(node);
        g_autoptr(GArray) keys = sc_level_with_members(level, &key, 1);
        for (guint i = 0; i < keys->len; i++)
            sc_edit_remove(edit, g_array_index(keys, ScKey, i));
    } else if (choice == 3) {
        sc_edit_change(edit, node)->parent = group != NULL ? group->id : SC_NO_ID;
    } else {
        ScPlaced *placed = SC_EDIT(ScPlaced, edit, node);
        placed->transform.position.x += (float)g_rand_double_range(random, -3, 3);
        placed->transform.rotation.y = 15.0F * (float)g_rand_int_range(random, -12, 12);
        placed->hidden ^= choice == 4;
        if (node->kind == SC_KIND_GROUP && choice == 5)
            placed->transform.scale.x *= -1;
    }
}

static int compare_texts(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Where every brush stands, whatever the ids of instances are. */
static char *arrangement_of(const ScLevel *level)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < sc_level_count(level, SC_KIND_BRUSH); i++) {
        const ScPlaced *placed = &brush_at(level, i)->tile.placed;
        const vec3s corner =
            glms_vec3_adds(sc_matrix_point(&placed->matrix, sc_vec3(0.5F, 1, 0.25F)), 0);
        g_ptr_array_add(lines, g_strdup_printf("%a %a %d", corner.x, corner.z, placed->hidden));
    }
    g_ptr_array_sort(lines, compare_texts);
    g_ptr_array_add(lines, NULL);
    return g_strjoinv("\n", (GStrv)lines->pdata);
}

START_TEST(after_any_edits_the_level_is_what_its_file_gives)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(ScDocument) document = open_document(HUTS);
    const ScLevel *level = sc_document_level(document);
    g_autofree char *first = level_text(level);
    for (int step = 0; step < 80; step++) {
        g_autofree char *before = level_text(level);
        ScEdit *edit = sc_document_edit(document, "Edit");
        edit_at_random(edit, random);
        const bool applied = sc_document_apply(document, edit, NULL);
        g_autofree char *text = level_text(level);
        ck_assert(applied || g_str_equal(text, before));
        g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
        g_autoptr(GError) error = NULL;
        g_autoptr(ScLevel) reopened = sc_level_from_json(bytes, &error);
        assert_no_error(error);
        g_autofree char *now = arrangement_of(level);
        g_autofree char *read = arrangement_of(reopened);
        ck_assert_str_eq(now, read);
    }
    ck_assert_uint_gt(sc_history_position(sc_document_history(document)), 40);
    sc_document_go_to(document, 0);
    g_autofree char *last = level_text(level);
    ck_assert_str_eq(last, first);
}

START_TEST(a_click_takes_the_outermost_group_that_is_not_open)
{
    g_autoptr(ScLevel) level =
        level_from("'groups': [{'id': 1}, {'id': 2, 'parent': 1}, {'id': 3, 'parent': 1}, {'id': "
                   "4}], 'brushes': [{'id': 7, 'parent': 2}]");
    static const ScKey wanted[] = {{SC_KIND_GROUP, 1},
                                   {SC_KIND_GROUP, 2},
                                   {SC_KIND_BRUSH, 7},
                                   {SC_KIND_GROUP, 2},
                                   {SC_KIND_GROUP, 1}};
    for (ScId open = 0; open < G_N_ELEMENTS(wanted); open++)
        ck_assert(
            sc_key_equal(sc_level_outermost(level, (ScKey){SC_KIND_BRUSH, 7}, open), wanted[open]));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, members_stand_where_their_groups_put_them);
    tcase_add_test(tests, a_mirrored_group_mirrors_its_brushes);
    tcase_add_loop_test(tests, what_cannot_be_evaluated_is_refused, 0, G_N_ELEMENTS(refused));
    tcase_add_loop_test(tests, copies_of_copies_are_counted_before_they_are_made, 0, 2);
    tcase_add_test(tests, an_edit_of_one_copy_reaches_all_but_for_paint);
    tcase_add_test(tests, layers_hide_lock_and_leave_out);
    tcase_add_loop_test(tests, after_any_edits_the_level_is_what_its_file_gives, 0, 12);
    tcase_add_test(tests, a_click_takes_the_outermost_group_that_is_not_open);
}
