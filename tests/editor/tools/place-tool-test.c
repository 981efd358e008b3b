#include "editor/edits/commands.h"
#include "editor/tools/layout.h"
#include "editor/tools/marks.h"
#include "support/kit.h"
#include "support/rig.h"

/* Tests that loop do so over a kit whose floors are 4 cells wide, and one whose floors are 1. */
static float unit = 1;

static vec3s at(float x, float y, float z)
{
    return glms_vec3_scale(sc_vec3(x, y, z), unit);
}

static Rig *builder(int variant, ScId piece)
{
    unit = variant == 0 ? 1 : 0.25F;
    Rig *rig = rig_new(kit_level(unit), "place");
    rig->pointer.view = view_from(at(9, 30, 30), at(6, 0, 4));
    SET_OPTION(rig, piece, piece);
    return rig;
}

static void check_piece(const Rig *rig, ScId mesh, vec3s place, float turn, int line)
{
    const ScTile *tile = tile_at(rig, place.x, place.y, place.z);
    ck_assert_msg(tile != NULL, "line %d: there is no tile", line);
    ck_assert_msg(tile->mesh == mesh && tile->placed.transform.rotation.y == turn,
                  "line %d: mesh %u is turned by %g", line, tile->mesh,
                  tile->placed.transform.rotation.y);
}

#define assert_piece(rig, mesh, x, y, z, turn) check_piece(rig, mesh, at(x, y, z), turn, __LINE__)

START_TEST(the_ghost_shows_where_a_click_lays_the_piece)
{
    g_autoptr(Rig) rig = builder(_i, KIT_FLOOR);
    hover(rig, at(4.3F, 0, 3.9F));
    g_autoptr(ScOverlay) overlay = overlay_of(rig);
    ck_assert_uint_eq(overlay->ghosts->len, 1);
    const vec3s shown = glms_vec3(g_array_index(overlay->ghosts, ScOverlayGhost, 0).matrix.col[3]);
    ck_assert_float_lt(glms_vec3_distance(shown, at(6, 0, 2)), 0.05F * unit);
    click(rig, at(4.3F, 0, 3.9F));
    click(rig, at(3.5F, 0, 0.2F));
    SET_OPTION(rig, piece, KIT_HALF_FLOOR);
    click(rig, at(8.4F, 0, 1.9F));
    assert_piece(rig, KIT_FLOOR, 6, 0, 2, 0);
    assert_piece(rig, KIT_FLOOR, 2, 0, 2, 0);
    assert_piece(rig, KIT_HALF_FLOOR, 9, 0, 1, 0);
    assert_steps(rig, "Place floor|Place floor|Place half floor");
}
END_TEST

START_TEST(a_drag_lays_a_row_or_a_rectangle)
{
    g_autoptr(Rig) rig = builder(_i, KIT_FLOOR);
    press(rig, at(9, 0, 1));
    slide(rig, at(-7, 0, 7));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 5);
    slide(rig, at(1, 0, 7));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 3);
    assert_hint(rig, "3 pieces");
    rig->pointer.shift = true;
    hover_by(rig, 0, 0);
    assert_hint(rig, "3 × 2");
    SET_OPTION(rig, fill, true);
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 3);
    rig->pointer.shift = false;
    release(rig);
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 6);
    assert_piece(rig, KIT_FLOOR, 10, 0, 2, 0);
    assert_piece(rig, KIT_FLOOR, 2, 0, 6, 0);
    assert_steps(rig, "Place floor");
}
END_TEST

/* Tiles 1 to 6, from (0, 0) to (12, 8). */
static void lay_floor(Rig *rig)
{
    const ScId piece = sc_toolbox_options(rig->toolbox).piece;
    SET_OPTION(rig, piece, KIT_FLOOR);
    rig->pointer.shift = true;
    drag(rig, at(1, 0, 1), at(11, 0, 7));
    rig->pointer.shift = false;
    SET_OPTION(rig, piece, piece);
}

START_TEST(walls_stand_on_the_edges_of_floors)
{
    g_autoptr(Rig) rig = builder(_i, KIT_WALL);
    lay_floor(rig);
    drag(rig, at(0.5F, 0.05F, 0.8F), at(12.3F, 0.05F, 1.5F));
    key(rig, SC_KEY_TURN_CLOCKWISE);
    click(rig, at(11.2F, 0.05F, 7.5F));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 6 + 4);
    assert_piece(rig, KIT_WALL, 2, 0, 0, 0);
    assert_piece(rig, KIT_WALL, 10, 0, 0, 0);
    assert_piece(rig, KIT_WALL, 12, 0, 6, -90);
}
END_TEST

START_TEST(walls_turn_to_follow_a_drag)
{
    g_autoptr(Rig) rig = builder(_i, KIT_WALL);
    drag(rig, at(0.3F, 0, -0.3F), at(0.5F, 0, 8.3F));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 2);
    assert_piece(rig, KIT_WALL, 0, 0, 2, -90);
    assert_piece(rig, KIT_WALL, 0, 0, 6, -90);
}
END_TEST

static void remove_corner(const Rig *rig)
{
    ScEdit *edit = sc_document_edit(rig->document, "Remove Piece");
    sc_edit_remove(edit, (ScKey){SC_KIND_MESH, KIT_CORNER});
    ck_assert(sc_document_apply(rig->document, edit, NULL));
}

static void draw_room(Rig *rig, vec3s from, vec3s to)
{
    SET_OPTION(rig, piece, KIT_WALL);
    rig->pointer.shift = true;
    drag(rig, from, to);
    rig->pointer.shift = false;
}

START_TEST(a_room_takes_the_corners_of_its_kit)
{
    g_autoptr(Rig) rig = builder(_i, KIT_WALL);
    draw_room(rig, at(11.5F, 0, 8.6F), at(0.7F, 0, -0.4F));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 4 + 2 * 2 + 2 * 1);
    assert_piece(rig, KIT_CORNER, 12, 0, 0, 0);
    assert_piece(rig, KIT_CORNER, 12, 0, 8, -90);
    assert_piece(rig, KIT_CORNER, 0, 0, 8, 180);
    assert_piece(rig, KIT_CORNER, 0, 0, 0, 90);
    assert_piece(rig, KIT_WALL, 8, 0, 0, 0);
    assert_piece(rig, KIT_WALL, 12, 0, 4, -90);
    SET_OPTION(rig, piece, KIT_DOORWAY);
    click(rig, at(4.6F, 2, 8.5F));
    assert_piece(rig, KIT_DOORWAY, 4, 0, 8, 0);
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 10);
}
END_TEST

START_TEST(rooms_that_touch_are_joined_with_t_junctions)
{
    unit = 1;
    ScLevel *level = kit_level(1);
    const ScId tee = put_piece(level, "tee", (ScBounds){{{-2, 0, -0.5F}}, {{2, 4, 2}}});
    g_autoptr(Rig) rig = rig_new(level, "place");
    rig->pointer.view = view_from_above(8, 4);
    draw_room(rig, at(0, 0, 0), at(8, 0, 8));
    draw_room(rig, at(16, 0, 4), at(8, 0, 0));
    assert_piece(rig, tee, 8, 0, 0, 0);
    assert_piece(rig, tee, 8, 0, 4, 90);
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 8 + 4);
}
END_TEST

START_TEST(one_click_gives_a_room_a_ceiling_that_faces_down)
{
    g_autoptr(Rig) rig = builder(_i, KIT_FLOOR);
    rig->pointer.view = view_from(at(6, 40, 10), at(6, 0, 4));
    /* It is a solid box, which would hide a half floor. */
    remove_corner(rig);
    lay_floor(rig);
    SET_OPTION(rig, ceiling, true);
    click(rig, at(2, 0, 2));
    assert_contains(rig->notice, "walls round it");
    draw_room(rig, at(0, 0, 0), at(8, 0, 8));
    SET_OPTION(rig, piece, KIT_BARREL);
    click(rig, at(6, 0, 2));
    const guint before = count_of(rig, SC_KIND_TILE);
    SET_OPTION(rig, piece, _i == 0 ? KIT_PLANKS : KIT_HALF_FLOOR);
    click(rig, at(2.5F, 0, 2.5F));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE) - before, _i == 0 ? 4 : 16);
    ScBounds covered = sc_bounds_empty();
    for (ScId id = before + 1; id <= count_of(rig, SC_KIND_TILE); id++) {
        assert_vec3(glms_vec3(tile_of(rig, id)->placed.matrix.col[1]), 0, -1, 0);
        covered = sc_bounds_union(covered, bounds_of(rig, tile_of(rig, id)));
    }
    assert_vec3(covered.max, 8 * unit, 4 * unit - 1.0F / 64, 8 * unit);
    ck_assert(covered.min.x == 0 && covered.min.z == 0);
    ck_assert_uint_eq(sc_history_length(sc_document_history(rig->document)), 5);
}
END_TEST

/* Walls round 12 × 12 cells, of which 12 × 8 have a floor. */
START_TEST(a_ceiling_ends_with_the_floor_only_if_the_room_is_open)
{
    g_autoptr(Rig) rig = builder(0, KIT_FLOOR);
    rig->pointer.view = view_from_above(6, 4);
    remove_corner(rig);
    lay_floor(rig);
    draw_room(rig, at(0, 0, 0), at(12, 0, 12));
    if (_i == 1) {
        ScEdit *edit = sc_document_edit(rig->document, "Delete");
        sc_edit_remove(edit, sc_record_key(SC_RECORD(tile_at(rig, 6, 0, 12))));
        ck_assert(sc_document_apply(rig->document, edit, NULL));
    }
    const guint before = count_of(rig, SC_KIND_TILE);
    SET_OPTION(rig, ceiling, true);
    SET_OPTION(rig, piece, KIT_PLANKS);
    click(rig, at(6, 0, 2));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE) - before, _i == 0 ? 9 : 6);
}
END_TEST

START_TEST(what_is_replaced_shows_in_red_before_the_release)
{
    g_autoptr(Rig) rig = builder(0, KIT_PLANKS);
    lay_floor(rig);
    hover(rig, at(6, 0, 2));
    assert_bounds(lines_bounds(rig, SC_ERASE_COLOR), 4, -0.1F, 0, 8, 0.05F, 4);
    press(rig, at(6, 0, 2));
    slide(rig, at(18, 0, 2));
    assert_bounds(lines_bounds(rig, SC_ERASE_COLOR), 4, -0.1F, 0, 12, 0.05F, 4);
    assert_hint(rig, "Replaces 2 pieces");
    release(rig);
    hover(rig, at(6, 0, 2));
    ck_assert(sc_bounds_is_empty(lines_bounds(rig, SC_ERASE_COLOR)));
}
END_TEST

START_TEST(walls_go_around_a_rectangle)
{
    g_autoptr(Rig) rig = builder(_i, KIT_WALL);
    remove_corner(rig);
    rig->pointer.shift = true;
    drag(rig, at(11.5F, 0, 8.6F), at(0.7F, 0, -0.4F));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 10);
    assert_piece(rig, KIT_WALL, 10, 0, 0, 0);
    assert_piece(rig, KIT_WALL, 12, 0, 6, -90);
    assert_piece(rig, KIT_WALL, 2, 0, 8, 180);
    assert_piece(rig, KIT_WALL, 0, 0, 2, 90);
}
END_TEST

START_TEST(walls_go_on_from_a_corner)
{
    g_autoptr(Rig) rig = builder(_i, KIT_CORNER);
    click(rig, at(12.2F, 0, 0.1F));
    SET_OPTION(rig, piece, KIT_WALL);
    drag(rig, at(8.9F, 0, 0.3F), at(3, 0, 0.3F));
    assert_piece(rig, KIT_CORNER, 12, 0, 0, 0);
    assert_piece(rig, KIT_WALL, 8, 0, 0, 0);
    assert_piece(rig, KIT_WALL, 4, 0, 0, 0);
}
END_TEST

START_TEST(nothing_is_laid_twice_and_like_replaces_like)
{
    g_autoptr(Rig) rig = builder(_i, KIT_WALL);
    lay_floor(rig);
    lay_floor(rig);
    click(rig, at(6, 0, 0.5F));
    click(rig, at(6, 2, 0.5F));
    assert_steps(rig, "Place floor|Place wall");
    SET_OPTION(rig, piece, KIT_DOORWAY);
    click(rig, at(6, 2, 0.5F));
    assert_piece(rig, KIT_DOORWAY, 6, 0, 0, 0);

    select_one(rig, SC_KIND_TILE, 4);
    ck_assert(sc_lock_selection(rig->document, NULL));
    SET_OPTION(rig, piece, KIT_PLANKS);
    drag(rig, at(2, 0, 6), at(6, 0, 6));
    assert_piece(rig, KIT_FLOOR, 2, 0, 6, 0);
    assert_piece(rig, KIT_PLANKS, 6, 0, 6, 0);
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 7);
}
END_TEST

START_TEST(in_the_top_view_a_doorway_takes_the_place_and_the_line_of_a_wall)
{
    g_autoptr(Rig) rig = builder(0, KIT_WALL);
    rig->pointer.view = view_from_above(4, 4);
    SET_OPTION(rig, quarter_turns, 1);
    click(rig, at(4.1F, 0, 2));
    SET_OPTION(rig, quarter_turns, 0);
    SET_OPTION(rig, piece, KIT_DOORWAY);
    click(rig, at(4.1F, 4, 2.5F));
    assert_piece(rig, KIT_DOORWAY, 4, 0, 2, -90);
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 1);
}
END_TEST

START_TEST(pieces_rest_on_what_is_under_the_pointer)
{
    g_autoptr(Rig) rig = builder(_i, KIT_WALL);
    lay_floor(rig);
    click(rig, at(10, 0, 0.5F));
    SET_OPTION(rig, piece, KIT_BARREL);
    click(rig, at(2.6F, 0.05F, 5.1F));
    click(rig, at(2.6F, 2, 5.1F));
    click(rig, at(9, 2, 0.5F));
    assert_piece(rig, KIT_BARREL, 2.5F, 0, 5, 0);
    assert_piece(rig, KIT_BARREL, 2.5F, 2, 5, 0);
    assert_piece(rig, KIT_BARREL, 9, 0, 1.5F, 0);
    SET_OPTION(rig, piece, KIT_FLOOR);
    click(rig, at(11, 4, 0.3F));
    assert_piece(rig, KIT_FLOOR, 10, 4, 2, 0);
}
END_TEST

START_TEST(a_drag_does_not_climb_and_a_double_click_lays_one)
{
    g_autoptr(Rig) rig = builder(0, KIT_BLOCK);
    press(rig, at(1, 0, 1));
    slide(rig, at(7, 0, 1));
    slide(rig, at(5, 0, 0.5F));
    release(rig);
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 3);
    assert_piece(rig, KIT_BLOCK, 5, 0, 1, 0);
    double_click(rig, at(1, 2, 1));
    click(rig, at(3, 1, 2));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 5);
    assert_piece(rig, KIT_BLOCK, 1, 2, 1, 0);
    assert_piece(rig, KIT_BLOCK, 3, 0, 3, 0);
}
END_TEST

START_TEST(torches_and_banners_face_out_of_walls)
{
    g_autoptr(Rig) rig = builder(_i, KIT_WALL);
    click(rig, at(6, 0, 0));
    drag(rig, at(0, 0, 0), at(0, 0, 4));
    SET_OPTION(rig, piece, KIT_TORCH);
    click(rig, at(5, 2.55F, 0.5F));
    click(rig, at(0.5F, 2, 3));
    assert_piece(rig, KIT_TORCH, 5, 2.5F, 0.5F, 0);
    assert_piece(rig, KIT_TORCH, 0.5F, 2, 3, 90);
    SET_OPTION(rig, piece, KIT_BANNER);
    click(rig, at(7, 3, 0.5F));
    assert_piece(rig, KIT_BANNER, 7, 0, 0, 0);
}
END_TEST

START_TEST(in_the_top_view_a_torch_hangs_on_the_nearest_wall_or_stands)
{
    g_autoptr(Rig) rig = builder(0, KIT_FLOOR);
    click(rig, at(6, 0, 2));
    SET_OPTION(rig, piece, KIT_WALL);
    click(rig, at(6, 0, 0));
    rig->pointer.view = view_from_above(6, 2);
    SET_OPTION(rig, piece, KIT_TORCH);
    /* By the wall and on its far half: three fifths up its 4 cells, on a step of a quarter. */
    click(rig, at(5, 0, 0.9F));
    assert_piece(rig, KIT_TORCH, 5, 2.5F, 0.5F, 0);
    click(rig, at(7, 4, -0.3F));
    assert_piece(rig, KIT_TORCH, 7, 2.5F, -0.5F, 180);
    click(rig, at(5, 0, -1));
    assert_piece(rig, KIT_TORCH, 5, 2.5F, -0.5F, 180);
    /* It reaches half a cell below its origin. */
    click(rig, at(6, 0, 3));
    assert_piece(rig, KIT_TORCH, 6, 0.5F, 3, 0);
    click(rig, at(12, 0, 3));
    assert_piece(rig, KIT_TORCH, 12, 0.5F, 3, 0);
}
END_TEST

/* Like the example's, which also reaches a little into the wall. */
START_TEST(a_torch_that_was_modelled_at_its_height_keeps_that)
{
    ScLevel *level = sc_level_new();
    put_box(level, sc_vec3(0, 1, 0), sc_vec3(8, 3, 1));
    put_box(level, sc_vec3(0, 0, 0), sc_vec3(8, 1, 8));
    const ScId torch =
        put_piece(level, "torch", (ScBounds){{{-0.2F, 1.3F, -0.03F}}, {{0.2F, 2.4F, 0.55F}}});
    g_autoptr(Rig) rig = rig_new(level, "place");
    rig->pointer.view = view_from_above(0, 0);
    SET_OPTION(rig, piece, torch);
    click(rig, sc_vec3(1, 1, 0.8F));
    click(rig, sc_vec3(2, 1, 3));
    assert_vec3(tile_of(rig, 1)->placed.transform.position, 1, 1, 0.53F);
    assert_vec3(tile_of(rig, 2)->placed.transform.position, 2, 1, 3);
}
END_TEST

START_TEST(the_next_level_starts_at_the_ground_and_keeps_the_snapping)
{
    g_autoptr(Rig) rig = builder(0, KIT_FLOOR);
    SET_OPTION(rig, grid_step, 2);
    key(rig, SC_KEY_RAISE);
    key(rig, SC_KEY_TURN_CLOCKWISE);
    sc_document_reset(rig->document, kit_level(1), NULL, false);
    SET_OPTION(rig, piece, KIT_FLOOR);
    click(rig, at(2, 0, 2));
    assert_piece(rig, KIT_FLOOR, 2, 0, 2, 0);
    ck_assert_float_eq(sc_toolbox_options(rig->toolbox).grid_step, 2);
}
END_TEST

START_TEST(options_free_a_piece_from_surfaces_and_from_its_size)
{
    g_autoptr(Rig) rig = builder(0, KIT_FLOOR);
    lay_floor(rig);
    SET_OPTION(rig, on_surfaces, false);
    key(rig, SC_KEY_LOWER);
    SET_OPTION(rig, align_pieces, false);
    click(rig, at(4.8F, -1, 3.2F));
    assert_piece(rig, KIT_FLOOR, 5, -1, 3, 0);
    SET_OPTION(rig, snap, false);
    click(rig, at(0.8F, -1, 3.2F));
    assert_vec3(tile_of(rig, 8)->placed.transform.position, 0.8F, -1, 3.2F);
}
END_TEST

START_TEST(control_picks_the_piece_and_its_turn)
{
    g_autoptr(Rig) rig = builder(0, KIT_WALL);
    key(rig, SC_KEY_TURN_ANTICLOCKWISE);
    click(rig, at(4, 0, 2));
    SET_OPTION(rig, piece, SC_NO_ID);
    SET_OPTION(rig, quarter_turns, 0);
    click(rig, at(9, 0, 9));
    assert_contains(rig->notice, "Choose a piece");
    const guint announced = rig->option_changes;
    rig->pointer.control = true;
    click(rig, at(4, 4, 2));
    ck_assert_uint_eq(sc_toolbox_options(rig->toolbox).piece, KIT_WALL);
    ck_assert_int_eq(sc_toolbox_options(rig->toolbox).quarter_turns, 3);
    ck_assert_uint_eq(rig->option_changes, announced + 1);
    assert_steps(rig, "Place wall");
}
END_TEST

START_TEST(building_outside_grows_the_grid_and_a_drag_is_bounded)
{
    g_autoptr(Rig) rig = builder(1, KIT_HALF_FLOOR);
    rig->pointer.view = view_from_above(0, 0);
    rig->pointer.shift = true;
    drag(rig, sc_vec3(-19.9F, 0, -9.9F), sc_vec3(19.9F, 0, 19));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), SC_MAX_PIECES / 80 * 80);
    assert_bounds(sc_grid_bounds(sc_level_grid(level_of(rig))), -20, 0, -10, 64, 0, 64);
    assert_steps(rig, "Place half floor");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_ghost_shows_where_a_click_lays_the_piece, 0, 2);
    tcase_add_loop_test(tests, a_drag_lays_a_row_or_a_rectangle, 0, 2);
    tcase_add_loop_test(tests, walls_stand_on_the_edges_of_floors, 0, 2);
    tcase_add_loop_test(tests, walls_turn_to_follow_a_drag, 0, 2);
    tcase_add_loop_test(tests, walls_go_around_a_rectangle, 0, 2);
    tcase_add_loop_test(tests, a_room_takes_the_corners_of_its_kit, 0, 2);
    tcase_add_test(tests, rooms_that_touch_are_joined_with_t_junctions);
    tcase_add_loop_test(tests, one_click_gives_a_room_a_ceiling_that_faces_down, 0, 2);
    tcase_add_loop_test(tests, a_ceiling_ends_with_the_floor_only_if_the_room_is_open, 0, 2);
    tcase_add_test(tests, what_is_replaced_shows_in_red_before_the_release);
    tcase_add_loop_test(tests, walls_go_on_from_a_corner, 0, 2);
    tcase_add_loop_test(tests, nothing_is_laid_twice_and_like_replaces_like, 0, 2);
    tcase_add_test(tests, in_the_top_view_a_doorway_takes_the_place_and_the_line_of_a_wall);
    tcase_add_loop_test(tests, pieces_rest_on_what_is_under_the_pointer, 0, 2);
    tcase_add_test(tests, a_drag_does_not_climb_and_a_double_click_lays_one);
    tcase_add_loop_test(tests, torches_and_banners_face_out_of_walls, 0, 2);
    tcase_add_test(tests, in_the_top_view_a_torch_hangs_on_the_nearest_wall_or_stands);
    tcase_add_test(tests, a_torch_that_was_modelled_at_its_height_keeps_that);
    tcase_add_test(tests, the_next_level_starts_at_the_ground_and_keeps_the_snapping);
    tcase_add_test(tests, options_free_a_piece_from_surfaces_and_from_its_size);
    tcase_add_test(tests, control_picks_the_piece_and_its_turn);
    tcase_add_test(tests, building_outside_grows_the_grid_and_a_drag_is_bounded);
}
