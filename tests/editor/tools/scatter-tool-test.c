#include "editor/edits/commands.h"
#include "editor/edits/drop.h"
#include "editor/edits/groups.h"
#include "editor/edits/prefabs.h"
#include "support/kit.h"
#include "support/rig.h"

static const ScKey barrel = {SC_KIND_MESH, KIT_BARREL};
static const ScKey floor_piece = {SC_KIND_MESH, KIT_FLOOR};

static Rig *rig_on(ScLevel *level)
{
    Rig *rig = rig_new(level, "scatter");
    rig->pointer.view = view_from_above(0, 0);
    SET_OPTION(rig, scatter.pieces[0], ((ScScatterPiece){barrel, 1}));
    SET_OPTION(rig, scatter.piece_count, 1);
    return rig;
}

static Rig *field(void)
{
    ScLevel *level = kit_level(1);
    put_box(level, sc_vec3(0, 0, 0), sc_vec3(36, 1, 36));
    return rig_on(level);
}

/* It rises 45 degrees towards the north. */
static Rig *slope(void)
{
    ScLevel *level = kit_level(1);
    ScBrush *ramp = sc_brush_new();
    ramp->form.shape = SC_SHAPE_RAMP;
    ramp->tile.placed.transform.scale = sc_vec3(16, 16, 16);
    put(level, SC_RECORD(ramp));
    return rig_on(level);
}

static const ScTile *tile_number(const Rig *rig, guint index)
{
    return sc_tile_cast(sc_level_at(level_of(rig), SC_KIND_TILE, index));
}

START_TEST(a_stroke_keeps_to_its_ring_spacing_and_ranges)
{
    g_autoptr(Rig) rig = field();
    SET_OPTION(rig, scatter.turn, 90);
    SET_OPTION(rig, scatter.tint, 0.5F);
    SET_OPTION(rig, scatter.solid, false);
    drag(rig, sc_vec3(-10, 1, 0), sc_vec3(10, 1, 0));
    assert_steps(rig, "Scatter");
    /* Random packing covers about half of the 148 square cells with discs of 1.77. */
    const guint count = count_of(rig, SC_KIND_TILE);
    ck_assert_uint_gt(count, 35);
    for (guint i = 0; i < count; i++) {
        const ScTile *tile = tile_number(rig, i);
        const ScTransform *at = &tile->placed.transform;
        ck_assert(at->position.y == 1 && fabsf(at->position.z) < 3.1F && !tile->solid);
        ck_assert(fabsf(at->rotation.y) <= 45 && at->rotation.x == 0);
        ck_assert_float_eq_tol(at->scale.x, 1, 0.2001F);
        ck_assert_float_eq_tol(*(const float *)g_bytes_get_data(tile->paint_gain, NULL), 1,
                               0.1501F);
        for (guint other = 0; other < i; other++)
            ck_assert_float_ge(
                glms_vec3_distance(at->position,
                                   tile_number(rig, other)->placed.transform.position),
                1.5F);
    }
    ck_assert(!g_bytes_equal(tile_number(rig, 0)->paint_gain, tile_number(rig, 1)->paint_gain));
}
END_TEST

START_TEST(weights_choose_the_pieces)
{
    g_autoptr(Rig) rig = field();
    SET_OPTION(rig, scatter.pieces[1], ((ScScatterPiece){floor_piece, 3}));
    SET_OPTION(rig, scatter.piece_count, 2);
    SET_OPTION(rig, scatter.radius, 16);
    SET_OPTION(rig, scatter.spacing, 1);
    click(rig, sc_vec3(0, 1, 0));
    const guint count = count_of(rig, SC_KIND_TILE);
    guint barrels = 0;
    for (guint i = 0; i < count; i++)
        barrels += tile_number(rig, i)->mesh == KIT_BARREL;
    ck_assert_uint_gt(count, 300);
    ck_assert_double_eq_tol((double)barrels / count, 0.25, 0.07);
}
END_TEST

START_TEST(slopes_are_limited_and_pieces_lean_with_them)
{
    g_autoptr(Rig) rig = slope();
    click(rig, sc_vec3(0, 8, 0));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 0);
    assert_contains(rig->notice, "slope");
    SET_OPTION(rig, scatter.slope[1], 45);
    SET_OPTION(rig, scatter.align, 1);
    click(rig, sc_vec3(0, 8, 0));
    ck_assert_uint_gt(count_of(rig, SC_KIND_TILE), 3);
    for (guint i = 0; i < count_of(rig, SC_KIND_TILE); i++) {
        const vec3s up = glms_vec3_normalize(glms_vec3(tile_number(rig, i)->placed.matrix.col[1]));
        assert_vec3(up, 0, G_SQRT2 / 2, G_SQRT2 / 2);
    }
}
END_TEST

/* A field with something small in a group of its own, as imported scenes have their props. */
static Rig *field_with_prop(vec3s size)
{
    ScLevel *level = kit_level(1);
    put_box(level, sc_vec3(0, 0, 0), sc_vec3(36, 1, 36));
    ScGroup *props = sc_group_new();
    put(level, SC_RECORD(props));
    ScBrush *prop = sc_brush_new();
    SC_RECORD(prop)->parent = SC_RECORD(props)->id;
    prop->tile.placed.transform.position = sc_vec3(0, 1, 0);
    prop->tile.placed.transform.scale = size;
    put(level, SC_RECORD(prop));
    return rig_on(level);
}

static void assert_strewn_on_field(const Rig *rig, guint at_least)
{
    ck_assert_uint_ge(count_of(rig, SC_KIND_TILE), at_least);
    for (guint i = 0; i < count_of(rig, SC_KIND_TILE); i++)
        ck_assert_float_eq(tile_number(rig, i)->placed.transform.position.y, 1);
}

START_TEST(a_stroke_that_starts_on_a_stone_takes_the_ground_round_it)
{
    g_autoptr(Rig) rig = field_with_prop(sc_vec3(1, 0.5F, 1));
    drag(rig, sc_vec3(0, 1.5F, 0), sc_vec3(10, 1, 0));
    /* Half of 88 square cells, in discs of 1.77. */
    assert_strewn_on_field(rig, 20);
}
END_TEST

START_TEST(a_click_on_a_card_of_grass_takes_the_ground_at_its_foot)
{
    g_autoptr(Rig) rig = field_with_prop(sc_vec3(2, 1, 0.1F));
    const ScRay ray = {sc_vec3(0, 1.5F, 5), sc_vec3(0, 0, -1)};
    const ScScatterOptions options = SC_DEFAULT_SCATTER_OPTIONS;
    const ScHit card = sc_scatter_surface(level_of(rig), &options, ray);
    assert_vec3(card.normal, 0, 0, 1);
    assert_vec3(sc_scatter_centre(level_of(rig), &options, card).point, 0, 1, 0.35F);
    ScScatterOptions ivy = options;
    ivy.slope[1] = 90;
    assert_vec3(sc_scatter_centre(level_of(rig), &ivy, card).point, 0, 1.5F, 0.05F);
}
END_TEST

START_TEST(a_small_brush_on_a_table_keeps_to_the_table)
{
    g_autoptr(Rig) rig = field_with_prop(sc_vec3(3, 1, 3));
    SET_OPTION(rig, scatter.radius, 1.5F);
    SET_OPTION(rig, scatter.spacing, 0.5F);
    drag(rig, sc_vec3(0, 2, 0), sc_vec3(6, 1, 0));
    ck_assert_uint_gt(count_of(rig, SC_KIND_TILE), 10);
    for (guint i = 0; i < count_of(rig, SC_KIND_TILE); i++)
        ck_assert_float_eq(tile_number(rig, i)->placed.transform.position.y, 2);
}
END_TEST

START_TEST(shift_erases_only_the_set_in_the_ring)
{
    ScLevel *level = kit_level(1);
    put_box(level, sc_vec3(0, 0, 0), sc_vec3(36, 1, 36));
    put_tile(level, KIT_BARREL, sc_vec3(0, 1, 0));
    put_tile(level, KIT_BARREL, sc_vec3(2, 1, 2));
    put_tile(level, KIT_BARREL, sc_vec3(4, 1, 0));
    put_tile(level, KIT_FLOOR, sc_vec3(0, 1, -2.5F));
    g_autoptr(Rig) rig = rig_on(level);
    rig->pointer.shift = true;
    click(rig, sc_vec3(0, 1, 0));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 2);
    ck_assert(tile_at(rig, 4, 1, 0) != NULL && tile_at(rig, 0, 1, -2.5F) != NULL);
}
END_TEST

START_TEST(prefabs_are_scattered_as_linked_copies_and_erased)
{
    ScLevel *level = kit_level(1);
    put_box(level, sc_vec3(0, 0, 0), sc_vec3(36, 1, 36));
    put_tile(level, KIT_BARREL, sc_vec3(15, 1, 15));
    g_autoptr(Rig) rig = rig_on(level);
    select_one(rig, SC_KIND_TILE, 1);
    ck_assert(sc_group_selection(rig->document, 1, NULL));
    const ScId prefab = sc_make_prefab_of_selection(rig->document, NULL);
    SET_OPTION(rig, scatter.pieces[0].key, ((ScKey){SC_KIND_GROUP, prefab}));
    click(rig, sc_vec3(0, 1, 0));
    guint tinted = 0;
    for (guint i = 0; i < count_of(rig, SC_KIND_TILE); i++)
        tinted += tile_number(rig, i)->paint_gain != NULL;
    ck_assert_uint_gt(tinted, 3);
    ck_assert_uint_eq(count_of(rig, SC_KIND_GROUP), tinted + 2);
    rig->pointer.shift = true;
    click(rig, sc_vec3(0, 1, 0));
    ck_assert_uint_eq(count_of(rig, SC_KIND_GROUP), 2);
}
END_TEST

START_TEST(things_drop_down_or_come_up_to_the_ground)
{
    ScLevel *level = kit_level(1);
    put_box(level, sc_vec3(0, 0, 0), sc_vec3(12, 5, 12));
    put_tile(level, KIT_BARREL, sc_vec3(0, 9, 0));
    put_tile(level, KIT_BARREL, sc_vec3(3, 4, 0));
    put_tile(level, KIT_BARREL, sc_vec3(-3, -9, 0));
    put_tile(level, KIT_BARREL, sc_vec3(20, 9, 0));
    g_autoptr(Rig) rig = rig_on(level);
    for (ScId id = 1; id <= 4; id++)
        select_one(rig, SC_KIND_TILE, id);
    ck_assert(sc_drop_selection(rig->document, NULL));
    ck_assert(tile_at(rig, 0, 5, 0) && tile_at(rig, 3, 5, 0) && tile_at(rig, -3, 5, 0) &&
              tile_at(rig, 20, 9, 0));
    key(rig, SC_KEY_ESCAPE);
    select_one(rig, SC_KIND_TILE, 4);
    g_autoptr(GError) error = NULL;
    ck_assert(!sc_drop_selection(rig->document, &error));
    assert_error_contains(error, "no ground");
}
END_TEST

START_TEST(a_repeated_move_and_turn_make_a_ring)
{
    ScLevel *level = kit_level(1);
    put_tile(level, KIT_BARREL, sc_vec3(5, 0, 0));
    g_autoptr(Rig) rig = rig_on(level);
    select_one(rig, SC_KIND_TILE, 1);
    ck_assert(!sc_repeat_duplicate(rig->document, NULL));
    ck_assert(sc_duplicate_selection(rig->document, 1, NULL));
    ScEdit *edit = sc_document_edit(rig->document, "Move");
    SC_EDIT(ScTile, edit, tile_of(rig, 2))->placed.transform =
        (ScTransform){sc_vec3(0, 1, -5), sc_vec3(0, 90, 0), glms_vec3_one()};
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    ck_assert(sc_repeat_duplicate(rig->document, NULL) && sc_repeat_duplicate(rig->document, NULL));
    ck_assert_float_eq(tile_at(rig, -5, 2, 0)->placed.transform.rotation.y, 180);
    ck_assert_float_eq(tile_at(rig, 0, 3, 5)->placed.transform.rotation.y, -90);
    assert_steps(rig, "Duplicate|Move|Duplicate|Duplicate");
}
END_TEST

START_TEST(a_repeated_linked_copy_stays_linked)
{
    ScLevel *level = kit_level(1);
    put_tile(level, KIT_BARREL, sc_vec3(0, 0, 0));
    g_autoptr(Rig) rig = rig_on(level);
    select_one(rig, SC_KIND_TILE, 1);
    ck_assert(sc_group_selection(rig->document, 1, NULL));
    ck_assert(sc_duplicate_linked(rig->document, 4, NULL));
    ck_assert(sc_repeat_duplicate(rig->document, NULL));
    ck_assert_uint_eq(tile_at(rig, 8, 0, 0)->placed.record.original, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_stroke_keeps_to_its_ring_spacing_and_ranges);
    tcase_add_test(tests, weights_choose_the_pieces);
    tcase_add_test(tests, slopes_are_limited_and_pieces_lean_with_them);
    tcase_add_test(tests, a_stroke_that_starts_on_a_stone_takes_the_ground_round_it);
    tcase_add_test(tests, a_click_on_a_card_of_grass_takes_the_ground_at_its_foot);
    tcase_add_test(tests, a_small_brush_on_a_table_keeps_to_the_table);
    tcase_add_test(tests, shift_erases_only_the_set_in_the_ring);
    tcase_add_test(tests, prefabs_are_scattered_as_linked_copies_and_erased);
    tcase_add_test(tests, things_drop_down_or_come_up_to_the_ground);
    tcase_add_test(tests, a_repeated_move_and_turn_make_a_ring);
    tcase_add_test(tests, a_repeated_linked_copy_stays_linked);
}
