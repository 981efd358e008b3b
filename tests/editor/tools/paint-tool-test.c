#include "editor/bake/bake.h"
#include "editor/paint/stroke.h"
#include "model/level/level-query.h"
#include "support/kit.h"
#include "support/rig.h"

#define SIDE 8

/* Tile 1 + x + SIDE · z is the square cell at (x, z), so four tiles meet at each inner corner. */
static ScLevel *tiled_floor(void)
{
    ScLevel *level = level_from("'bake': {'quality': 'classic'}");
    const ScId mesh = put_square_mesh(level, 1, SC_NO_ID);
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++)
            put_tile(level, mesh, sc_vec3(x, 0, z));
    }
    return level;
}

/* Paints black at full strength, from above. */
static Rig *painter(ScLevel *level, ScFalloff falloff, float radius)
{
    Rig *rig = rig_new(level, "paint");
    rig->pointer.view = view_from_above(4, 4);
    const ScPaintOptions paint = {
        .brightness = 1, .radius = radius, .strength = 1, .falloff = falloff};
    SET_OPTION(rig, paint, paint);
    return rig;
}

/* At the north-west corner of a cell, or with `corner` at another of put_square_mesh(). */
static ScRgba color_in(const Rig *rig, int x, int z, int corner)
{
    ScRgba colors[4];
    sc_tile_final_colors(tile_of(rig, 1 + x + SIDE * z), sc_level_mesh(level_of(rig), 1), 0,
                         colors);
    return colors[corner];
}

static int red_at(const Rig *rig, int x, int z)
{
    return color_in(rig, x, z, 0).r;
}

static void assert_seamless(const Rig *rig)
{
    for (int z = 1; z < SIDE; z++) {
        for (int x = 1; x < SIDE; x++) {
            ck_assert_int_eq(color_in(rig, x, z - 1, 1).r, red_at(rig, x, z));
            ck_assert_int_eq(color_in(rig, x - 1, z - 1, 2).r, red_at(rig, x, z));
            ck_assert_int_eq(color_in(rig, x - 1, z, 3).r, red_at(rig, x, z));
        }
    }
}

static const vec3s middle = {{4, 0, 4}};

/* At 0, 1, 2 and 3 cells, with a radius of 2.5, t = 1 − d/r is 1, 0.6, 0.2 and 0. The smooth weight
 * 3t² − 2t³ is 1, 0.648, 0.104 and 0. Black leaves 128 · (1 − weight). */
START_TEST(falloffs_follow_their_formulas)
{
    static const int reds[SC_FALLOFF_COUNT][4] = {
        {0, 45, 114, 128}, {0, 51, 102, 128}, {0, 0, 0, 128}};
    g_autoptr(Rig) rig = painter(tiled_floor(), _i, 2.5F);
    click(rig, middle);
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(red_at(rig, 4 + i, 4), reds[_i][i]);
    assert_seamless(rig);
    ck_assert(!sc_tile_is_painted(tile_of(rig, 1)));
}
END_TEST

START_TEST(brightness_one_is_the_textures_colour_and_two_the_most)
{
    g_autoptr(Rig) rig = painter(tiled_floor(), SC_FALLOFF_CONSTANT, 1);
    SET_OPTION(rig, paint.color, ((ScColor){255, 102, 0}));
    click(rig, middle);
    assert_rgb(color_in(rig, 4, 4, 0), 128, 51, 0);
    SET_OPTION(rig, paint.brightness, 9);
    click(rig, middle);
    assert_rgb(color_in(rig, 4, 4, 0), 255, 102, 0);
}
END_TEST

START_TEST(a_stroke_does_not_depend_on_speed)
{
    g_autoptr(Rig) quick = painter(tiled_floor(), SC_FALLOFF_SMOOTH, 1.3F);
    g_autoptr(Rig) slow = painter(tiled_floor(), SC_FALLOFF_SMOOTH, 1.3F);
    SET_OPTION(quick, paint.strength, 0.6F);
    SET_OPTION(slow, paint.strength, 0.6F);
    press(quick, sc_vec3(0.5F, 0, 3.5F));
    hover(quick, sc_vec3(7.5F, 0, 4.9F));
    release(quick);
    press(slow, sc_vec3(0.5F, 0, 3.5F));
    for (int i = 0; i < 2 * 70; i++)
        hover_by(slow, i % 2 * 2, i % 2 * 0.4F);
    release(slow);
    for (int i = 0; i < SIDE * SIDE; i++)
        ck_assert_int_eq(red_at(quick, i % SIDE, i / SIDE), red_at(slow, i % SIDE, i / SIDE));
    /* (3, 4) is on the path, and is left with 128 · 0.4. */
    ck_assert_int_eq(red_at(quick, 3, 4), 51);
    assert_seamless(quick);
}
END_TEST

START_TEST(a_stroke_is_one_step_and_escape_takes_it_back)
{
    g_autoptr(Rig) rig = painter(tiled_floor(), SC_FALLOFF_LINEAR, 2);
    g_autofree char *before = level_text(level_of(rig));
    press(rig, middle);
    slide(rig, sc_vec3(1, 0, 1));
    ck_assert_int_eq(red_at(rig, 2, 2), 0);
    key(rig, SC_KEY_ESCAPE);
    release(rig);
    assert_level_text(rig, before);
    click(rig, sc_vec3(-9, 0, -9));
    drag(rig, middle, sc_vec3(1, 0, 1));
    assert_steps(rig, "Paint");
    sc_document_undo(rig->document);
    assert_level_text(rig, before);
}
END_TEST

START_TEST(pressure_scales_the_strength)
{
    g_autoptr(Rig) rig = painter(tiled_floor(), SC_FALLOFF_CONSTANT, 0.1F);
    rig->pointer.has_pressure = true;
    rig->pointer.pressure = 0.1F;
    press(rig, middle);
    rig->pointer.pressure = 0.25F;
    hover(rig, middle);
    rig->pointer.pressure = 0;
    release(rig);
    ck_assert_int_eq(red_at(rig, 4, 4), 96);
}
END_TEST

static void bake(Rig *rig)
{
    g_autoptr(ScBakeResult) result = sc_bake(level_of(rig), NULL, NULL, NULL);
    ScEdit *edit = sc_document_edit(rig->document, "Bake");
    sc_edit_set_light(edit, result);
    ck_assert(sc_document_apply(rig->document, edit, NULL));
}

/* The default bake gives an open floor a red of 136. */
START_TEST(paint_survives_a_bake_and_gain_follows_it)
{
    g_autoptr(Rig) rig = painter(tiled_floor(), SC_FALLOFF_CONSTANT, 0.5F);
    SET_OPTION(rig, paint.strength, 0.25F);
    click(rig, sc_vec3(1, 0, 1));
    SET_OPTION(rig, paint.strength, 0.5F);
    SET_OPTION(rig, paint.mode, SC_PAINT_LIGHTEN);
    click(rig, sc_vec3(3, 0, 1));
    SET_OPTION(rig, paint.strength, 1);
    rig->pointer.shift = true;
    click(rig, sc_vec3(5, 0, 1));
    ck_assert_int_eq(red_at(rig, 3, 1), 181); /* 128 · √2 */
    bake(rig);
    ck_assert_int_eq(red_at(rig, 1, 1), 102);
    ck_assert_int_eq(red_at(rig, 3, 1), 192);
    ck_assert_int_eq(red_at(rig, 5, 1), 68);
    assert_steps(rig, "Paint|Lighten|Darken|Bake");
}
END_TEST

START_TEST(light_that_arrives_during_a_stroke_stays)
{
    g_autoptr(ScLevel) level = tiled_floor();
    const ScPaintOptions options = {SC_PAINT_DARKEN, .radius = 0.5F, .strength = 1};
    ScStroke *stroke = sc_stroke_new(level, NULL, &options, false);
    ck_assert(sc_bake_in_place(level, NULL, NULL, NULL, NULL));
    ck_assert(sc_stroke_extend(stroke, &(ScDab){.normal = {{0, 1, 0}}, .pressure = 1}, 1, NULL));
    ScEdit *edit = sc_edit_new(level, NULL);
    sc_edit_add_stroke(edit, stroke);
    apply_edit(edit, level);
    sc_stroke_free(stroke);
    g_autoptr(Rig) rig = rig_new(g_steal_pointer(&level), "paint");
    ck_assert_int_eq(red_at(rig, 0, 0), 136 / 2);
}
END_TEST

START_TEST(paint_goes_over_a_bump_and_under_a_low_roof)
{
    ScLevel *level = tiled_floor();
    const ScId roof = put_box(level, sc_vec3(1, 0.2F, 4), sc_vec3(2, 0.1F, 2));
    put_box(level, middle, sc_vec3(1.5F, 0.4F, SIDE));
    g_autoptr(Rig) rig = painter(level, SC_FALLOFF_CONSTANT, 3);
    click(rig, sc_vec3(3, 0, 1));
    ck_assert_int_eq(red_at(rig, 5, 1), 0);
    sc_document_undo(rig->document);
    rig->pointer.view = view_from(sc_vec3(1, 0.5F, 12), sc_vec3(1, 0, 4.5F));
    click(rig, sc_vec3(1, 0, 4.5F));
    ck_assert_int_eq(red_at(rig, 1, 4), 0);
    const ScBrush *brush = brush_of(rig, roof);
    for (guint i = 0; i < brush->mesh->data.vertex_count; i++)
        ck_assert(brush->mesh->data.normals[i].y < 1 ||
                  sc_vertex_paint_of(&brush->tile, i).coverage == 0);
}
END_TEST

START_TEST(erasing_and_clearing_leave_the_light)
{
    g_autoptr(Rig) rig = painter(tiled_floor(), SC_FALLOFF_CONSTANT, 2);
    bake(rig);
    g_autofree char *before = level_text(level_of(rig));
    click(rig, middle);
    SET_OPTION(rig, paint.mode, SC_PAINT_DARKEN);
    click(rig, middle);
    SET_OPTION(rig, paint.mode, SC_PAINT_ERASE);
    click(rig, middle);
    assert_level_text(rig, before);

    sc_document_undo(rig->document);
    ScEdit *edit = sc_document_edit(rig->document, "Clear");
    const ScKey keys[] = {{SC_KIND_TILE, 1}, {SC_KIND_TILE, 1 + 4 + SIDE * 4}, {SC_KIND_ZONE, 1}};
    ck_assert_uint_eq(sc_edit_clear_paint(edit, keys, G_N_ELEMENTS(keys)), 1);
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    ck_assert_int_eq(red_at(rig, 4, 4), 136);
    ck_assert_int_eq(red_at(rig, 3, 4), 0);
    edit = sc_document_edit(rig->document, "Clear");
    sc_edit_clear_paint(edit, NULL, 0);
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    assert_level_text(rig, before);
}
END_TEST

/* A corner has six triangles. Its own paint is a third of each, and so keeps a third; a neighbour
 * shares two of them, and gets a ninth. */
START_TEST(smoothing_spreads_paint_across_tiles)
{
    g_autoptr(Rig) rig = painter(tiled_floor(), SC_FALLOFF_CONSTANT, 0.5F);
    click(rig, middle);
    SET_OPTION(rig, paint.mode, SC_PAINT_SMOOTH);
    SET_OPTION(rig, paint.radius, 3);
    click(rig, middle);
    ck_assert_int_eq(red_at(rig, 4, 4), 85);
    ck_assert_int_eq(red_at(rig, 5, 4), 114);
    ck_assert_int_eq(red_at(rig, 6, 4), 128);
    ck_assert_ptr_null(tile_of(rig, 1 + 4 + SIDE * 4)->paint_gain);
    assert_seamless(rig);
}
END_TEST

START_TEST(only_shift_smooths_the_baked_light)
{
    ScLevel *level = tiled_floor();
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    const ScColor light[4] = {{32, 32, 32}, {128, 128, 128}, {128, 128, 128}, {128, 128, 128}};
    sc_bytes_take(&SC_EDIT(ScTile, edit, sc_level_at(level, SC_KIND_TILE, 0))->light,
                  g_bytes_new(light, sizeof light));
    apply_edit(g_steal_pointer(&edit), level);
    g_autoptr(Rig) rig = painter(level, SC_FALLOFF_CONSTANT, 2);
    SET_OPTION(rig, paint.mode, SC_PAINT_SMOOTH);
    click(rig, sc_vec3(0.5F, 0, 0.5F));
    assert_steps(rig, "");
    rig->pointer.shift = true;
    click(rig, sc_vec3(0.5F, 0, 0.5F));
    ck_assert_int_eq(red_at(rig, 0, 0), (32 + 128 + 128) / 3);
}
END_TEST

/* The wall stands on the border at x = 4: as a single face, and as a slab that buries the border.
 */
START_TEST(paint_does_not_reach_through_a_wall)
{
    ScLevel *level = tiled_floor();
    ScTile *face = sc_tile_new();
    face->mesh = 1;
    face->placed.transform =
        (ScTransform){sc_vec3(4, 0, 0), sc_vec3(0, 0, 90), sc_vec3(2, 1, SIDE)};
    const ScId wall = _i == 0 ? put(level, sc_record_ref(SC_RECORD(face)))
                              : put_box(level, middle, sc_vec3(0.25F, 2, SIDE));
    sc_tile_unref(face);
    g_autoptr(Rig) rig = painter(level, SC_FALLOFF_CONSTANT, 3);
    drag(rig, sc_vec3(3.5F, 0, 3), sc_vec3(3.5F, 0, 5));
    ck_assert_int_eq(color_in(rig, 3, 4, 3).r, 0);
    for (int i = 0; i < SIDE * SIDE; i++)
        ck_assert(i % SIDE < 4 || !sc_tile_is_painted(tile_of(rig, 1 + i)));
    if (_i == 0)
        return;
    const ScBrush *slab = brush_of(rig, wall);
    const ScMeshData *data = &slab->mesh->data;
    guint painted = 0;
    for (guint i = 0; i < data->vertex_count; i++) {
        const bool has_paint = sc_vertex_paint_of(&slab->tile, i).coverage > 0;
        ck_assert(!has_paint || data->normals[i].x < 0.5F);
        painted += has_paint;
    }
    ck_assert_uint_gt(painted, 0);
}
END_TEST

START_TEST(a_stroke_over_a_gap_paints_no_bridge)
{
    ScLevel *level = tiled_floor();
    put_tile(level, 1, sc_vec3(0, 6, 4));
    const ScId beside = put_tile(level, 1, sc_vec3(0, 3, 5));
    g_autoptr(Rig) rig = painter(level, SC_FALLOFF_CONSTANT, 1);
    drag(rig, sc_vec3(0.5F, 0, 4.5F), sc_vec3(3, 0, 4.5F));
    ck_assert(sc_tile_is_painted(tile_of(rig, beside - 1)));
    ck_assert_int_eq(red_at(rig, 3, 4), 0);
    ck_assert(!sc_tile_is_painted(tile_of(rig, beside)));
}
END_TEST

START_TEST(only_what_may_be_changed_takes_paint)
{
    ScLevel *level = tiled_floor();
    set_property(level, SC_KIND_TILE, 2, "locked", "true");
    set_property(level, SC_KIND_TILE, 3, "hidden", "true");
    g_autoptr(Rig) rig = painter(level, SC_FALLOFF_CONSTANT, 9);
    SET_OPTION(rig, paint.selection_only, true);
    click(rig, middle);
    assert_contains(rig->notice, "No selected vertex");
    for (ScId id = 1; id <= 3; id++)
        select_one(rig, SC_KIND_TILE, id);
    click(rig, middle);
    for (ScId id = 1; id <= SIDE * SIDE; id++)
        ck_assert(sc_tile_is_painted(tile_of(rig, id)) == (id == 1));
}
END_TEST

START_TEST(a_dab_between_vertices_says_so)
{
    g_autoptr(Rig) rig = painter(tiled_floor(), SC_FALLOFF_CONSTANT, 0.25F);
    hover(rig, sc_vec3(4.5F, 0, 4.5F));
    assert_bounds(lines_bounds(rig, (ScRgba){255, 255, 255}), 4.25F, 0, 4.25F, 4.75F, 0, 4.75F);
    click(rig, sc_vec3(4.5F, 0, 4.5F));
    assert_contains(rig->notice, "No vertex");
    assert_steps(rig, "");
}
END_TEST

START_TEST(a_picked_colour_paints_the_same_bytes)
{
    g_autoptr(Rig) rig = painter(tiled_floor(), SC_FALLOFF_CONSTANT, 0.5F);
    SET_OPTION(rig, paint.color, ((ScColor){255, 0, 0}));
    SET_OPTION(rig, paint.brightness, 200.0F / 128);
    click(rig, middle);
    rig->pointer.control = true;
    /* Halfway from (200, 0, 0) to (128, 128, 128). */
    click(rig, sc_vec3(4.5F, 0, 4));
    rig->pointer.control = false;
    click(rig, sc_vec3(1, 0, 1));
    assert_rgb(color_in(rig, 1, 1, 0), 164, 64, 64);
    assert_steps(rig, "Paint|Paint");
}
END_TEST

/* As after a text editor has resized a painted brush: its paint is for one vertex. */
void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, falloffs_follow_their_formulas, 0, SC_FALLOFF_COUNT);
    tcase_add_test(tests, brightness_one_is_the_textures_colour_and_two_the_most);
    tcase_add_test(tests, a_stroke_does_not_depend_on_speed);
    tcase_add_test(tests, a_stroke_is_one_step_and_escape_takes_it_back);
    tcase_add_test(tests, pressure_scales_the_strength);
    tcase_add_test(tests, paint_survives_a_bake_and_gain_follows_it);
    tcase_add_test(tests, light_that_arrives_during_a_stroke_stays);
    tcase_add_test(tests, paint_goes_over_a_bump_and_under_a_low_roof);
    tcase_add_test(tests, erasing_and_clearing_leave_the_light);
    tcase_add_test(tests, smoothing_spreads_paint_across_tiles);
    tcase_add_test(tests, only_shift_smooths_the_baked_light);
    tcase_add_loop_test(tests, paint_does_not_reach_through_a_wall, 0, 2);
    tcase_add_test(tests, a_stroke_over_a_gap_paints_no_bridge);
    tcase_add_test(tests, only_what_may_be_changed_takes_paint);
    tcase_add_test(tests, a_dab_between_vertices_says_so);
    tcase_add_test(tests, a_picked_colour_paints_the_same_bytes);
}
