/* Triggers and targets go with the doors, floors and buildings that they are in. */
#include "editor/edits/commands.h"
#include "editor/edits/motion.h"
#include "editor/edits/zone-ends.h"
#include "editor/files/level-file.h"
#include "editor/problems/problems.h"
#include "model/game/zones.h"
#include "support/rig.h"

/* The example's zones and doors, by id. */
enum {
    INTO_INN = 2,
    OUT_OF_INN,
    INTO_CAVE,
    FIRST_COPY = 6,
};

#define GROUND "{'position': [16, -1, 16], 'size': [32, 1, 32], 'max_edge': 32}"

static const ScZone *zone_of(const Rig *rig, ScId id)
{
    return sc_zone_cast(sc_level_find(level_of(rig), (ScKey){SC_KIND_ZONE, id}));
}

static vec3s trigger_of(const Rig *rig, ScId id)
{
    return sc_zone_trigger_bounds(zone_of(rig, id)).min;
}

static Rig *inn_selected(bool with_zones)
{
    g_autofree char *path = source_path("data/examples/village.sconce");
    Rig *rig = rig_new(sc_level_open(path, NULL), "select");
    const ScKinds kinds =
        SC_PLACED_KINDS | SC_KIND_BIT(SC_KIND_GROUP) | (with_zones ? SC_KIND_BIT(SC_KIND_ZONE) : 0);
    for (ScWalk walk = sc_level_walk(level_of(rig), kinds); sc_walk_next(&walk);) {
        const char *name = sc_text(walk.record->name);
        const ScKey key = sc_record_key(walk.record);
        if (strstr(name, "Inn") != NULL || strstr(name, " inn") != NULL)
            sc_selection_change(sc_document_selection(rig->document), SC_SELECT_ADD, &key, 1);
    }
    return rig;
}

static void select_only(const Rig *rig, ScKind kind, ScId id)
{
    sc_selection_change(sc_document_selection(rig->document), SC_SELECT_REPLACE, &(ScKey){kind, id},
                        1);
}

static void move_selection(const Rig *rig, ScMotion motion)
{
    const ScSelection *selection = sc_document_selection(rig->document);
    ScEdit *edit = sc_document_edit(rig->document, "Move");
    sc_edit_move(edit, sc_selection_keys(selection), sc_selection_count(selection), &motion);
    ck_assert(sc_document_apply(rig->document, edit, NULL));
}

static void assert_doors_work(const Rig *rig)
{
    g_autoptr(GPtrArray) problems = sc_problems_find(level_of(rig), SC_SEVERITY_INFO);
    for (guint i = 0; i < problems->len; i++) {
        const ScProblem *problem = problems->pdata[i];
        ck_assert_msg(!g_str_has_prefix(problem->rule->code, "t") ||
                          g_str_equal(problem->rule->code, "tile-unlit"),
                      "%s", problem->message);
    }
}

/* That the zone `first` and the next are those of an inn that is so far from the example's. */
static void assert_inn_at(const Rig *rig, ScId first, float east, float south)
{
    assert_vec3(trigger_of(rig, first), east - 9, 0, south - 1);
    assert_vec3(zone_of(rig, first)->target, east - 9, 0.04F, south - 2.5F);
    assert_vec3(trigger_of(rig, first + 1), east - 9, 0, south - 2);
    assert_vec3(zone_of(rig, first + 1)->target, east - 9, 0, south + 1);
    assert_vec3(trigger_of(rig, INTO_CAVE), 16, 0, -5);
    assert_doors_work(rig);
}

START_TEST(the_inn_takes_its_teleports_along_whether_they_are_selected_or_not)
{
    g_autoptr(Rig) rig = inn_selected(_i);
    rig->pointer.view = view_from_above(-8, -4);
    SET_OPTION(rig, grid_step, 5);
    key(rig, SC_KEY_RIGHT);
    assert_inn_at(rig, INTO_INN, 5, 0);
    sc_document_undo(rig->document);
    assert_inn_at(rig, INTO_INN, 0, 0);
    drag(rig, sc_vec3(-7, 0, -3), sc_vec3(-7, 0, 7));
    assert_inn_at(rig, INTO_INN, 0, 10);
}
END_TEST

START_TEST(a_turned_inn_has_its_triggers_in_the_cells_of_its_doors)
{
    g_autoptr(Rig) rig = inn_selected(_i);
    /* Anticlockwise about the origin: (x, z) becomes (z, -x). */
    move_selection(rig, (ScMotion){{.rotation = {{0, 90, 0}}, .scale = {{1, 1, 1}}}});
    assert_vec3(trigger_of(rig, INTO_INN), -1, 0, 9);
    assert_vec3(zone_of(rig, INTO_INN)->target, -2.5F, 0.04F, 9);
    ck_assert_float_eq(zone_of(rig, INTO_INN)->facing, 270);
    assert_vec3(zone_of(rig, OUT_OF_INN)->target, 1, 0, 9);
    ck_assert_float_eq(zone_of(rig, OUT_OF_INN)->facing, 90);
    assert_doors_work(rig);
}
END_TEST

START_TEST(a_copy_of_the_inn_has_teleports_of_its_own)
{
    g_autoptr(Rig) rig = inn_selected(_i % 2);
    g_autoptr(ScLevel) copied = sc_copy_selection(rig->document);
    if (_i < 2)
        ck_assert(sc_duplicate_selection(rig->document, 1, NULL));
    else
        ck_assert(sc_paste(rig->document, copied, _i == 2 ? NULL : &(vec3s){{8, 0, 9}}, 1, NULL));
    ck_assert_uint_eq(count_of(rig, SC_KIND_ZONE), 7);
    const vec3s offset = glms_vec3_sub(object_of(rig, 8)->placed.transform.position,
                                       object_of(rig, 2)->placed.transform.position);
    ck_assert_float_gt(glms_vec3_norm(offset), 8);
    assert_inn_at(rig, INTO_INN, 0, 0);
    assert_inn_at(rig, FIRST_COPY, offset.x, offset.z);
}
END_TEST

START_TEST(a_door_alone_takes_its_trigger_and_still_leads_to_the_same_place)
{
    g_autoptr(Rig) rig = inn_selected(false);
    select_only(rig, SC_KIND_OBJECT, 2);
    move_selection(rig, sc_motion_shift(sc_vec3(-0.25F, 2, 0)));
    assert_vec3(trigger_of(rig, INTO_INN), -10, 2, -1);
    assert_vec3(zone_of(rig, INTO_INN)->target, -9, 0.04F, -2.5F);
    assert_vec3(zone_of(rig, OUT_OF_INN)->target, -9, 0, 1);
    ck_assert(sc_duplicate_selection(rig->document, 1, NULL));
    assert_vec3(trigger_of(rig, FIRST_COPY), -9, 2, -1);
    assert_vec3(zone_of(rig, FIRST_COPY)->target, -9, 0.04F, -2.5F);
}
END_TEST

/* Brush 2 is an exit floor, and the teleport leads from it on to brush 3. */
static Rig *two_pads(void)
{
    return rig_new(
        level_from("'brushes': [" GROUND ", {'position': [5, 0, 5], 'size': [2, 1, 2],"
                   " 'surface': 'Exit floor'}, {'position': [20, 0, 5], 'size': [4, 1, 4]}],"
                   "'zones': [{'start': true}, {'trigger': [4, 1, 5],"
                   " 'target': [21, 1, 5], 'facing': 90}]"),
        "select");
}

START_TEST(each_end_goes_with_its_own_floor_and_small_steps_add_up)
{
    g_autoptr(Rig) rig = two_pads();
    select_only(rig, SC_KIND_BRUSH, 2);
    if (_i == 1)
        sc_selection_change(sc_document_selection(rig->document), SC_SELECT_ADD,
                            &(ScKey){SC_KIND_ZONE, 2}, 1);
    for (int i = 0; i < 12; i++) {
        move_selection(rig, sc_motion_shift(sc_vec3(0.25F, 0, 0)));
        assert_doors_work(rig);
    }
    assert_vec3(trigger_of(rig, 2), 7, 1, 5);
    assert_vec3(zone_of(rig, 2)->target, 21, 1, 5);
    select_only(rig, SC_KIND_BRUSH, 3);
    move_selection(rig, sc_motion_shift(sc_vec3(0, 2, 3)));
    select_only(rig, SC_KIND_BRUSH, 1);
    move_selection(rig, sc_motion_shift(sc_vec3(1, 0, 0)));
    assert_vec3(trigger_of(rig, 2), 7, 1, 5);
    assert_vec3(zone_of(rig, 2)->target, 21, 3, 8);
}
END_TEST

START_TEST(a_floor_that_is_mirrored_by_its_scale_mirrors_the_target)
{
    ScLevel *level = level_from("'zones': [{'target': [11, 0, 2], 'facing': 60}]");
    const ScKey tile = {SC_KIND_TILE,
                        put_tile(level, put_square_mesh(level, 4, SC_NO_ID), sc_vec3(10, 0, 0))};
    g_autoptr(Rig) rig = rig_new(level, "select");
    ScEdit *edit = sc_document_edit(rig->document, "Mirror");
    SC_EDIT(ScPlaced, edit, tile_of(rig, tile.id))->transform.scale.x = -1;
    sc_edit_carry_zone_ends(edit, &tile, 1);
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    assert_vec3(zone_of(rig, 1)->target, 9, 0, 2);
    ck_assert_float_eq(zone_of(rig, 1)->facing, 300);
}
END_TEST

START_TEST(walls_without_a_floor_take_the_target_inside_them)
{
    ScLevel *level = level_from("'brushes': [" GROUND "], 'zones': [{'target': [10, 0, 10]},"
                                "{'trigger': [1, 0, 1], 'target': [15, 0, 10]}]");
    const ScKey walls[] = {{SC_KIND_BRUSH, put_box(level, sc_vec3(7, 0, 10), sc_vec3(1, 3, 6))},
                           {SC_KIND_BRUSH, put_box(level, sc_vec3(13, 0, 10), sc_vec3(1, 3, 6))},
                           {SC_KIND_BRUSH, put_box(level, sc_vec3(10, 0, 7), sc_vec3(6, 3, 1))}};
    g_autoptr(Rig) rig = rig_new(level, "select");
    sc_selection_change(sc_document_selection(rig->document), SC_SELECT_ADD, walls, 1 + 2 * _i);
    move_selection(rig, sc_motion_shift(sc_vec3(0, 0, 8)));
    assert_vec3(zone_of(rig, 1)->target, 10, 0, 10 + 8 * _i);
    assert_vec3(zone_of(rig, 2)->target, 15, 0, 10);
}
END_TEST

START_TEST(cut_and_paste_moves_either_end)
{
    g_autoptr(Rig) rig = two_pads();
    select_only(rig, SC_KIND_BRUSH, 3);
    g_autoptr(ScCut) arrival = sc_cut_selection(rig->document, NULL);
    ck_assert_uint_eq(count_of(rig, SC_KIND_ZONE), 2);
    ck_assert(sc_paste_cut(rig->document, arrival, &(vec3s){{20, 0, 15}}, 1, NULL));
    ck_assert(sc_paste_cut(rig->document, arrival, &(vec3s){{20, 0, 25}}, 1, NULL));
    assert_vec3(zone_of(rig, 2)->target, 21, 1, 15);

    select_only(rig, SC_KIND_BRUSH, 2);
    g_autoptr(ScCut) departure = sc_cut_selection(rig->document, NULL);
    ck_assert_uint_eq(count_of(rig, SC_KIND_ZONE), 1);
    ck_assert(sc_paste_cut(rig->document, departure, &(vec3s){{9, 0, 9}}, 1, NULL));
    assert_vec3(trigger_of(rig, 3), 8, 1, 9);
    assert_vec3(zone_of(rig, 3)->target, 21, 1, 15);
    assert_steps(rig, "Cut|Paste|Paste|Cut|Paste");
}
END_TEST

START_TEST(a_zone_alone_moves_its_ring_and_its_copies_take_free_cells)
{
    g_autoptr(Rig) rig = two_pads();
    select_only(rig, SC_KIND_ZONE, 2);
    move_selection(rig, sc_motion_shift(sc_vec3(0, 0, 1)));
    assert_vec3(zone_of(rig, 2)->target, 21, 1, 6);
    g_autoptr(ScLevel) copied = sc_copy_selection(rig->document);
    ck_assert(sc_paste(rig->document, copied, NULL, 0.25F, NULL));
    ck_assert(sc_paste(rig->document, copied, NULL, 0.25F, NULL));
    ck_assert(sc_duplicate_selection(rig->document, 0.25F, NULL));
    for (ScId id = 2; id <= 5; id++)
        assert_vec3(trigger_of(rig, id), 2 + id, 1, 5);
}
END_TEST

START_TEST(a_locked_zone_stays)
{
    g_autoptr(Rig) rig = two_pads();
    select_only(rig, SC_KIND_ZONE, 2);
    ck_assert(sc_lock_selection(rig->document, NULL));
    sc_select_all(rig->document);
    move_selection(rig, sc_motion_shift(sc_vec3(3, 0, 0)));
    assert_vec3(trigger_of(rig, 2), 4, 1, 5);
    assert_vec3(zone_of(rig, 2)->target, 21, 1, 5);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_inn_takes_its_teleports_along_whether_they_are_selected_or_not,
                        0, 2);
    tcase_add_loop_test(tests, a_turned_inn_has_its_triggers_in_the_cells_of_its_doors, 0, 2);
    tcase_add_loop_test(tests, a_copy_of_the_inn_has_teleports_of_its_own, 0, 4);
    tcase_add_test(tests, a_door_alone_takes_its_trigger_and_still_leads_to_the_same_place);
    tcase_add_loop_test(tests, each_end_goes_with_its_own_floor_and_small_steps_add_up, 0, 2);
    tcase_add_test(tests, a_floor_that_is_mirrored_by_its_scale_mirrors_the_target);
    tcase_add_loop_test(tests, walls_without_a_floor_take_the_target_inside_them, 0, 2);
    tcase_add_test(tests, cut_and_paste_moves_either_end);
    tcase_add_test(tests, a_zone_alone_moves_its_ring_and_its_copies_take_free_cells);
    tcase_add_test(tests, a_locked_zone_stays);
}
