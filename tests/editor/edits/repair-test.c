#include "editor/bake/bake.h"
#include "editor/edits/commands.h"
#include "editor/edits/relight.h"
#include "support/kit.h"
#include "support/rig.h"

/* With an even white sky and nothing else, an open vertex gets 127.5, rounded. */
static ScLevel *under_white_sky(void)
{
    ScLevel *level = kit_level(1);
    set_property(level, SC_KIND_BAKE, SC_NO_ID, "sky_color", "#ffffff");
    set_property(level, SC_KIND_BAKE, SC_NO_ID, "ground_color", "#ffffff");
    set_property(level, SC_KIND_BAKE, SC_NO_ID, "sun_strength", "0");
    set_property(level, SC_KIND_BAKE, SC_NO_ID, "ao_amount", "1");
    return level;
}

/* Brush 2 is far from brush 1, and fits inside it, where every ray is blocked. */
static Rig *two_boxes(const char *quality)
{
    ScLevel *level = under_white_sky();
    set_property(level, SC_KIND_BAKE, SC_NO_ID, "quality", quality);
    put_box(level, sc_vec3(0, 0, 0), sc_vec3(2, 2, 2));
    put_box(level, sc_vec3(20, 0, 0), sc_vec3(1, 1, 1));
    return rig_new(level, "select");
}

static int darkest(const ScTile *tile)
{
    ck_assert_ptr_nonnull(tile->light);
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(tile->light, &size);
    int minimum = UINT8_MAX;
    for (size_t i = 0; i < size; i++)
        minimum = MIN(minimum, bytes[i]);
    return minimum;
}

static void move_to(const Rig *rig, const ScTile *tile, vec3s position, bool relight)
{
    ScEdit *edit = sc_document_edit(rig->document, "Edit");
    SC_EDIT(ScPlaced, edit, tile)->transform.position = position;
    ck_assert(sc_apply_and_repair(rig->document, edit, relight, NULL));
}

START_TEST(a_moved_brush_is_relit_in_the_same_step)
{
    g_autoptr(Rig) rig = two_boxes(_i == 0 ? "classic" : "final");
    move_to(rig, &brush_of(rig, 2)->tile, sc_vec3(30, 0, 0), true);
    ck_assert_int_eq(darkest(&brush_of(rig, 2)->tile), 128);
    move_to(rig, &brush_of(rig, 2)->tile, sc_vec3(0, 0.5F, 0), true);
    ck_assert_int_eq(darkest(&brush_of(rig, 2)->tile), 0);
    ck_assert_ptr_null(brush_of(rig, 1)->tile.light);
    assert_steps(rig, "Edit|Edit");
}
END_TEST

START_TEST(a_drag_is_relit_at_its_end)
{
    g_autoptr(Rig) rig = two_boxes("classic");
    const ScTransaction transaction = sc_document_begin(rig->document, "Drag");
    move_to(rig, &brush_of(rig, 2)->tile, sc_vec3(0, 0.5F, 0), false);
    ck_assert_int_eq(darkest(&brush_of(rig, 2)->tile), 128);
    const ScKey moved = {SC_KIND_BRUSH, 2};
    ck_assert(sc_relight(rig->document, &moved, 1, NULL));
    ck_assert_int_eq(darkest(&brush_of(rig, 2)->tile), 0);
    sc_document_commit(rig->document, transaction);
    assert_steps(rig, "Drag");
}
END_TEST

START_TEST(tiles_are_relit_only_in_a_baked_level)
{
    const bool baked = _i == 1;
    ScLevel *level = under_white_sky();
    put_tile(level, KIT_FLOOR, sc_vec3(20, 0, 0));
    put_tile(level, KIT_WALL, sc_vec3(0, 0, 0));
    ck_assert(!baked || sc_bake_in_place(level, NULL, NULL, NULL, NULL));
    g_autoptr(Rig) rig = rig_new(level, "select");
    move_to(rig, tile_of(rig, 2), sc_vec3(20, 0.25F, 0), true);
    if (baked)
        ck_assert_int_lt(darkest(tile_of(rig, 2)), 128);
    else
        ck_assert_ptr_null(tile_of(rig, 2)->light);
}
END_TEST

START_TEST(another_mesh_drops_the_light)
{
    ScLevel *level = under_white_sky();
    const ScId square = put_square_mesh(level, 1, SC_NO_ID);
    put_tile(level, KIT_FLOOR, sc_vec3(0, 0, 0));
    ck_assert(sc_bake_in_place(level, NULL, NULL, NULL, NULL));
    g_autoptr(Rig) rig = rig_new(level, "select");
    ScEdit *edit = sc_document_edit(rig->document, "Edit");
    SC_EDIT(ScTile, edit, tile_of(rig, 1))->mesh = square;
    ck_assert(sc_apply_and_repair(rig->document, edit, false, NULL));
    ck_assert_ptr_null(tile_of(rig, 1)->light);
}
END_TEST

/* 2 on the eastern half of the top, and 1 elsewhere. */
static float gain_at(const ScMeshData *data, guint vertex)
{
    return data->normals[vertex].y > 0.5F && data->positions[vertex].x > 0.1F ? 2 : 1;
}

START_TEST(a_resized_brush_keeps_its_paint)
{
    ScLevel *level = sc_level_new();
    put_box(level, sc_vec3(0, 0, 0), sc_vec3(3, 1, 2));
    ScBrush *painted = (ScBrush *)sc_record_copy(sc_level_at(level, SC_KIND_BRUSH, 0));
    const ScMeshData *old = &painted->mesh->data;
    float *gains = g_new(float, old->vertex_count);
    for (guint i = 0; i < old->vertex_count; i++)
        gains[i] = gain_at(old, i);
    painted->tile.paint_gain = g_bytes_new_take(gains, old->vertex_count * sizeof(float));
    put(level, SC_RECORD(painted));

    g_autoptr(Rig) rig = rig_new(level, "select");
    ScEdit *edit = sc_document_edit(rig->document, "Edit");
    SC_EDIT(ScPlaced, edit, brush_of(rig, 1))->transform.scale = sc_vec3(3, 4, 7);
    ck_assert(sc_apply_and_repair(rig->document, edit, true, NULL));
    const ScBrush *brush = brush_of(rig, 1);
    const ScMeshData *data = &brush->mesh->data;
    ck_assert(sc_tile_check_layers(&brush->tile, data->vertex_count, NULL));
    const float *kept = g_bytes_get_data(brush->tile.paint_gain, NULL);
    for (guint i = 0; i < data->vertex_count; i++)
        ck_assert_float_eq(kept[i], gain_at(data, i));
}
END_TEST

static void note_wanted(GArray *wanted, const GArray *keys)
{
    g_array_append_vals(wanted, keys->data, keys->len);
}

START_TEST(beyond_the_limit_light_is_rough_until_the_relight_comes)
{
    ScLevel *level = under_white_sky();
    set_property(level, SC_KIND_BAKE, SC_NO_ID, "ao_rays", "4096");
    put_box(level, sc_vec3(0, 0, 0), sc_vec3(1, 1, 1));
    put_box(level, sc_vec3(0, -1.25F, 0), sc_vec3(12, 1, 12));
    g_autoptr(Rig) rig = rig_new(level, "select");
    ck_assert_uint_gt(brush_of(rig, 2)->mesh->data.vertex_count * 4096, SC_RELIGHT_RAYS);
    const ScKey keys[] = {{SC_KIND_BRUSH, 2}, {SC_KIND_BRUSH, 1}};
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(ScKey));
    g_signal_connect_swapped(rig->document, "relight-wanted", G_CALLBACK(note_wanted), wanted);
    ck_assert(sc_relight_or_defer(rig->document, keys, 2, NULL));
    ck_assert_uint_eq(wanted->len, 2);
    ck_assert_int_eq(darkest(&brush_of(rig, 1)->tile), 128);
    ck_assert_int_eq(darkest(&brush_of(rig, 2)->tile), 128);

    /* Each shades the other, but the slab moves away before the result is there. */
    g_autoptr(ScLevel) copy = sc_level_to_relight(sc_document_level(rig->document));
    g_autoptr(ScBakeResult) result =
        sc_bake(copy, &(ScBakeOptions){.keys = keys, .key_count = 2}, NULL, NULL);
    ScEdit *edit = sc_document_edit(rig->document, "Move");
    SC_EDIT(ScPlaced, edit, brush_of(rig, 2))->transform.position.x = 50;
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    edit = sc_document_edit(rig->document, "Relight");
    sc_edit_take_relight(edit, copy, result);
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    ck_assert_int_lt(darkest(&brush_of(rig, 1)->tile), 64);
    ck_assert_int_eq(darkest(&brush_of(rig, 2)->tile), 128);
}
END_TEST

START_TEST(a_wrong_value_changes_nothing)
{
    g_autoptr(Rig) rig = two_boxes("classic");
    ScEdit *edit = sc_document_edit(rig->document, "Edit");
    SC_EDIT(ScPlaced, edit, brush_of(rig, 1))->transform.scale.x = 0;
    g_autoptr(GError) error = NULL;
    ck_assert(!sc_apply_and_repair(rig->document, edit, true, &error));
    assert_error_contains(error, "size");
    assert_steps(rig, "");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_moved_brush_is_relit_in_the_same_step, 0, 2);
    tcase_add_test(tests, a_drag_is_relit_at_its_end);
    tcase_add_loop_test(tests, tiles_are_relit_only_in_a_baked_level, 0, 2);
    tcase_add_test(tests, another_mesh_drops_the_light);
    tcase_add_test(tests, a_resized_brush_keeps_its_paint);
    tcase_add_test(tests, beyond_the_limit_light_is_rough_until_the_relight_comes);
    tcase_add_test(tests, a_wrong_value_changes_nothing);
}
