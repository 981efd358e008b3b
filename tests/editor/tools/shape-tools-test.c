/* Rooms, cuts, and the Shape, Clip and Polygon tools. Volumes come from the triangles, and are
 * compared with sums worked out by hand. */
#include "editor/edits/brushes.h"
#include "editor/edits/commands.h"
#include "editor/tools/marks.h"
#include "model/file/level-json.h"
#include "model/geometry/convex-parts.h"
#include "model/geometry/facet.h"
#include "model/level/level-query.h"
#include "support/rig.h"

#define CUBE "'brushes': [{'position': [2, 0, 2], 'size': [4, 2, 4]}]"
#define assert_volume(rig, wanted) ck_assert_double_eq_tol(volume_of(rig), wanted, 2e-3)
#define assert_brush(rig, id, ...) assert_bounds(brush_of(rig, id)->bounds, __VA_ARGS__)

static double volume_of(const Rig *rig)
{
    double volume = 0;
    for (ScWalk walk = sc_level_walk(level_of(rig), SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScMesh *mesh = sc_level_mesh_of(level_of(rig), walk.record);
        const mat4s *matrix = &sc_placed_cast(walk.record)->matrix;
        for (guint i = 0; i < mesh->data.triangle_count; i++) {
            const ScFacet facet = sc_mesh_facet(&mesh->data, i, matrix);
            volume += sc_facet_volume(&facet, glms_vec3_zero()) /
                      (sc_matrix_is_mirrored(matrix) ? -6 : 6);
        }
    }
    return volume;
}

/* With the first brush selected, and seen from the south-east. */
static Rig *rig_with(const char *members, const char *tool)
{
    Rig *rig = rig_new(level_from(members), tool);
    rig->pointer.view = view_from(sc_vec3(11, 10, 15), sc_vec3(2, 0, 2));
    select_one(rig, SC_KIND_BRUSH, 1);
    return rig;
}

static void type(const Rig *rig, const char *text)
{
    for (const char *next = text; *next != '\0'; next++)
        ck_assert(sc_toolbox_type(rig->toolbox, (gunichar)*next));
}

START_TEST(a_room_is_one_drag_and_a_door_another)
{
    g_autoptr(Rig) rig = rig_new(sc_level_new(), "brush");
    rig->pointer.view = view_from(sc_vec3(11, 10, 15), sc_vec3(2, 0, 2));
    SET_OPTION(rig, brush_mode, SC_BRUSH_MAKES_ROOM);
    drag(rig, sc_vec3(0.5F, 0, 0.5F), sc_vec3(3.5F, 0, 3.5F));
    assert_selected(rig, "b1 b2");
    assert_volume(rig, 16 * 2.25 - 3.5 * 3.5 * 1.75);
    /* The ceiling keeps its thickness. */
    drag(rig, sc_vec3(2, 2, 2), sc_vec3(2, 3, 2));
    assert_brush(rig, 2, 0.25F, 0, 0.25F, 3.75F, 2.75F, 3.75F);
    const double room = 16 * 3.25 - 3.5 * 3.5 * 2.75;
    SET_OPTION(rig, brush_mode, SC_BRUSH_MAKES_CUT);
    press(rig, sc_vec3(1.5F, 0.5F, 4));
    slide(rig, sc_vec3(2.5F, 1.5F, 4));
    assert_volume(rig, room - 2 * 2 * 0.25);
    release(rig);
    SET_OPTION(rig, shape, SC_SHAPE_CYLINDER);
    drag(rig, sc_vec3(4, 1.2F, 1.2F), sc_vec3(4, 1.8F, 1.8F));
    /* Twelve sides, at a radius of a half. */
    assert_volume(rig, room - 1 - 0.75 * 0.25);
    assert_steps(rig, "Draw Room|Resize Brush|Draw Cut|Draw Cut");
}
END_TEST

START_TEST(a_door_starts_at_the_floor_before_it)
{
    g_autoptr(Rig) rig = rig_with(
        "'brushes': [{'size': [8, 0.25, 8]}, {'position': [0, 0.25, 0], 'size': [8, 3, 0.5]}]",
        "brush");
    SET_OPTION(rig, brush_mode, SC_BRUSH_MAKES_CUT);
    drag(rig, sc_vec3(1.5F, 0.5F, 0.25F), sc_vec3(1.5F, 2, 0.25F));
    assert_brush(rig, 3, 1, 0.25F, -0.25F, 2, 2.25F, 0.25F);
}
END_TEST

START_TEST(a_cut_joins_the_group_that_it_is_drawn_on)
{
    g_autoptr(Rig) rig =
        rig_with("'groups': [{'position': [2, 0, 0]}, {'copy_of': 1, 'position': [2, 0, 4]}], "
                 "'brushes': [{'parent': 1, 'size': [4, 3, 0.5]}]",
                 "brush");
    SET_OPTION(rig, brush_mode, SC_BRUSH_MAKES_CUT);
    drag(rig, sc_vec3(1.5F, 0.5F, 4.25F), sc_vec3(1.5F, 1.5F, 4.25F));
    assert_volume(rig, 2 * (6 - 1));
}
END_TEST

START_TEST(a_window_is_picked_by_its_reveal_and_slides_in_its_wall)
{
    g_autoptr(Rig) rig =
        rig_with("'brushes': [{'position': [3, 0, 0], 'size': [6, 4, 0.5]}, {'operation': "
                 "'subtract', 'position': [2, 1, 0], 'size': [2, 1, 0.5]}]",
                 "select");
    click(rig, sc_vec3(2, 1, 0));
    assert_selected(rig, "b2");
    assert_bounds(lines_bounds(rig, SC_SELECTED_COLOR), 1, 1, -0.25F, 3, 2, 0.25F);
    drag(rig, sc_vec3(2, 1.5F, 0.25F), sc_vec3(4, 2.5F, 0.25F));
    assert_brush(rig, 2, 3, 2, -0.25F, 5, 3, 0.25F);
    assert_volume(rig, 11);
}
END_TEST

/* Every vertex has 40 times its distance from the wall's west end as its red. */
static void assert_painted_by_place(const ScBrush *wall, float slack)
{
    const ScRgba *paint = g_bytes_get_data(wall->tile.paint_color, NULL);
    for (guint i = 0; i < wall->mesh->data.vertex_count; i++) {
        if (fabsf(wall->mesh->data.normals[i].z) == 1)
            ck_assert_float_eq_tol(paint[i].r, 240 * (wall->mesh->data.positions[i].x + 0.5F),
                                   slack);
    }
}

START_TEST(paint_stays_in_place_through_a_cut_a_clip_and_the_clipboard)
{
    g_autoptr(Rig) rig =
        rig_with("'brushes': [{'position': [3, 0, 0], 'size': [6, 4, 2]}]", "brush");
    ScEdit *edit = sc_document_edit(rig->document, "Paint");
    ScBrush *wall = SC_EDIT(ScBrush, edit, brush_of(rig, 1));
    const ScMeshData *data = &wall->mesh->data;
    ScRgba *paint = g_new(ScRgba, data->vertex_count);
    for (guint i = 0; i < data->vertex_count; i++)
        paint[i] = (ScRgba){sc_byte_round(240 * (data->positions[i].x + 0.5F)), 0, 0, 255};
    sc_bytes_take(&wall->tile.paint_color,
                  g_bytes_new_take(paint, data->vertex_count * sizeof *paint));
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    SET_OPTION(rig, brush_mode, SC_BRUSH_MAKES_CUT);
    SET_OPTION(rig, shape, SC_SHAPE_ARCH);
    drag(rig, sc_vec3(1.5F, 0.5F, 1), sc_vec3(2.5F, 2.5F, 1));
    assert_painted_by_place(brush_of(rig, 1), 1.5F);
    sc_select_all(rig->document);
    sc_toolbox_set_tool(rig->toolbox, "clip");
    drag(rig, sc_vec3(4, 1, 1), sc_vec3(5, 3, 1));
    assert_painted_by_place(brush_of(rig, 1), 2);
    assert_painted_by_place(brush_of(rig, 3), 2);
    sc_select_all(rig->document);
    g_autoptr(ScLevel) copy = sc_copy_selection(rig->document);
    g_autoptr(GBytes) text = sc_level_to_json(copy);
    g_autoptr(ScLevel) read = sc_read_copied(text, NULL);
    g_autoptr(Rig) other = rig_new(sc_level_new(), "select");
    ck_assert(sc_paste(other->document, read, NULL, 1, NULL));
    assert_volume(other, volume_of(rig));
    ck_assert(
        g_bytes_equal(brush_of(other, 1)->tile.paint_color, brush_of(rig, 1)->tile.paint_color));
}
END_TEST

START_TEST(typed_sizes_keep_the_first_corner_on_the_grid)
{
    g_autoptr(Rig) rig = rig_new(sc_level_new(), "brush");
    ck_assert(!sc_toolbox_type(rig->toolbox, '1'));
    press(rig, sc_vec3(0.5F, 0, 0.5F));
    slide(rig, sc_vec3(-2.5F, 0, 2.5F));
    type(rig, "2.5 19\b,25x0.75");
    assert_hint(rig, "2.5 × 1.25, 0.75 high");
    release(rig);
    assert_brush(rig, 1, -1.5F, 0, 0, 1, 0.75F, 1.25F);
    press(rig, sc_vec3(0, 0.75F, 0.5F));
    type(rig, "3.1");
    release(rig);
    assert_brush(rig, 1, -1.5F, 0, 0, 1, 3.1F, 1.25F);
}
END_TEST

static const struct {
    ScShapeMode mode;
    bool shift;
    vec3s from, to;
    const char *typed;
    double volume;
    ScShape shape;
} drags[] = {
    /* Two tetrahedra stand on the top: 16 × 2 / 3. */
    {SC_SHAPE_TOOL_MOVES, true, {{4, 2, 4}}, {{4, 4, 4}}, "", 32 + 32 / 3.0, SC_SHAPE_CONVEX},
    {SC_SHAPE_TOOL_MOVES, false, {{2, 2, 4}}, {{2, 2, 2}}, "", 32 - 8, SC_SHAPE_CONVEX},
    /* On to the edge opposite, which makes a wedge. */
    {SC_SHAPE_TOOL_MOVES, false, {{2, 2, 4}}, {{2, 2, 0}}, "", 16, SC_SHAPE_CONVEX},
    {SC_SHAPE_TOOL_MOVES, false, {{4, 1, 2}}, {{6, 1, 2}}, "", 48, SC_SHAPE_BOX},
    {SC_SHAPE_TOOL_EXTRUDES, false, {{4, 1, 2}}, {{5, 1, 2}}, "", 40, SC_SHAPE_BOX},
    {SC_SHAPE_TOOL_BEVELS, false, {{2, 2, 4}}, {{2, 2, 3}}, "1", 32 - 2, SC_SHAPE_CONVEX},
    {SC_SHAPE_TOOL_BEVELS, false, {{4, 2, 4}}, {{4, 2, 3}}, "1", 32 - 1 / 6.0, SC_SHAPE_CONVEX},
};

START_TEST(a_drag_reshapes_and_undo_gives_the_same_bytes)
{
    g_autoptr(Rig) rig = rig_with(CUBE, "shape");
    g_autofree char *before = level_text(level_of(rig));
    SET_OPTION(rig, shape_mode, drags[_i].mode);
    rig->pointer.shift = drags[_i].shift;
    press(rig, drags[_i].from);
    slide(rig, drags[_i].to);
    type(rig, drags[_i].typed);
    release(rig);
    ck_assert_ptr_null(rig->notice);
    assert_volume(rig, drags[_i].volume);
    ck_assert_int_eq(brush_of(rig, 1)->form.shape, drags[_i].shape);
    sc_document_undo(rig->document);
    assert_level_text(rig, before);
}
END_TEST

/* The pointer is on the east side's line, just outside it, and just inside it. */
START_TEST(the_top_view_extrudes_a_face_that_it_shows_as_a_line)
{
    g_autoptr(Rig) rig = rig_with(CUBE, "shape");
    rig->pointer.view = view_from_above(2, 2);
    SET_OPTION(rig, shape_mode, SC_SHAPE_TOOL_EXTRUDES);
    drag(rig, sc_vec3(((const float[]){4, 4.03F, 3.97F})[_i], 2, 1.5F), sc_vec3(7, 2, 1.5F));
    assert_brush(rig, 2, 4, 0, 0, 7, 2, 4);
    assert_volume(rig, 32 + 3 * 2 * 4);
}
END_TEST

START_TEST(the_top_view_bevels_an_edge_that_it_shows_as_a_point)
{
    g_autoptr(Rig) rig = rig_with(CUBE, "shape");
    rig->pointer.view = view_from_above(2, 2);
    SET_OPTION(rig, shape_mode, SC_SHAPE_TOOL_BEVELS);
    drag(rig, sc_vec3(4, 2, 4), sc_vec3(3, 2, 4));
    assert_volume(rig, 32 - 0.5 * 2);
}
END_TEST

START_TEST(parts_that_are_clipped_in_a_linked_copy_stay_whole_and_selected)
{
    g_autoptr(Rig) rig = rig_new(
        level_from("'groups': [{'position': [20, 0, 0]}, {'copy_of': 1}], 'brushes': [{'parent': "
                   "1, 'size': [8, 2, 8]}, {'parent': 1, 'operation': 'subtract', 'size': [6, 2, "
                   "6]}, {'parent': 1, 'size': [4, 2, 2]}, {'parent': 1, 'operation': 'subtract', "
                   "'size': [2, 2, 1]}]"),
        "clip");
    rig->pointer.view = view_from_above(0, 0);
    sc_document_set_open_group(rig->document, 2);
    click(rig, sc_vec3(1.5F, 2, 0));
    sc_toolbox_cancel(rig->toolbox);
    drag(rig, sc_vec3(0, 2, 3.9F), sc_vec3(0, 2, -3.9F));
    ck_assert_uint_eq(sc_selection_count(sc_document_selection(rig->document)), 2);
    assert_volume(rig, 2 * (128 - 72 + 16 - 4));
}
END_TEST

START_TEST(a_duplicated_cut_comes_last)
{
    g_autoptr(Rig) rig = rig_with("'brushes': [{'operation': 'subtract'}, {'order': 3, 'position': "
                                  "[2.5, 0, 0], 'size': [4, 2, 2]}]",
                                  "select");
    ck_assert(sc_duplicate_selection(rig->document, 1, NULL));
    assert_volume(rig, 16 - 1);
}
END_TEST

START_TEST(marked_edges_move_together_and_a_flat_brush_is_refused)
{
    g_autoptr(Rig) rig = rig_with(CUBE, "shape");
    rig->pointer.shift = true;
    click(rig, sc_vec3(2, 2, 4));
    click(rig, sc_vec3(2, 2, 0));
    press(rig, sc_vec3(2, 2, 4));
    slide(rig, sc_vec3(2, 0, 4));
    assert_hint(rig, "The brush would be flat");
    release(rig);
    ck_assert_str_eq(rig->notice, "The brush would be flat");
    assert_volume(rig, 16);
}
END_TEST

START_TEST(clipping_keeps_the_chosen_side_with_its_cuts_and_textures)
{
    g_autoptr(Rig) rig = rig_with(
        "'materials': [{}], 'brushes': [{'position': [2, 0, 2], 'size': [4, 2, 4], 'faces': "
        "[{'normal': [0, 1, 0], 'material': 1}]}, {'operation': 'subtract', 'position': [2, 0, 2], "
        "'size': [4, 1, 1]}]",
        "clip");
    SET_OPTION(rig, clip_side, (ScClipSide)_i);
    /* Northwards, so the west is on the left. */
    drag(rig, sc_vec3(1, 2, 3), sc_vec3(1, 2, 1));
    assert_volume(rig, ((const double[]){28, 7, 21})[_i]);
    ck_assert_uint_eq(count_of(rig, SC_KIND_BRUSH), _i == SC_CLIP_KEEPS_BOTH ? 3 : 2);
    ck_assert_uint_eq(brush_of(rig, 1)->faces->len, 1);
    assert_vec3(((const ScBrushFace *)brush_of(rig, 1)->faces->pdata[0])->normal, 0, 1, 0);
}
END_TEST

/* A block with a hollow, a beam in the hollow, and a notch in the beam. Each bit of `_i` selects
 * one of them. */
START_TEST(clipped_parts_cut_and_are_cut_as_the_whole_was)
{
    g_autoptr(Rig) rig =
        rig_with("'brushes': [{'size': [8, 2, 8]}, {'operation': 'subtract', 'size': [6, 2, 6]}, "
                 "{'size': [4, 2, 2]}, {'operation': 'subtract', 'size': [2, 2, 1]}]",
                 "clip");
    rig->pointer.view = view_from_above(0, 0);
    sc_selection_clear(sc_document_selection(rig->document));
    guint count = 4;
    for (ScId id = 4; id >= 1; id--) {
        if (_i & 1 << (id - 1)) {
            select_one(rig, SC_KIND_BRUSH, id);
            count++;
        }
    }
    drag(rig, sc_vec3(0, 2, 3.9F), sc_vec3(0, 2, -3.9F));
    ck_assert_uint_eq(count_of(rig, SC_KIND_BRUSH), count);
    assert_volume(rig, 128 - 72 + 16 - 4);
}
END_TEST

START_TEST(three_clicks_cut_off_a_corner_and_merging_mends_it)
{
    g_autoptr(Rig) rig = rig_with(CUBE, "clip");
    click(rig, sc_vec3(1.9F, 2, 3.9F));
    click(rig, sc_vec3(3.9F, 2, 2));
    click(rig, sc_vec3(4, 1, 3.9F));
    assert_selected(rig, "b1 b2");
    assert_volume(rig, 32);
    sc_selection_clear(sc_document_selection(rig->document));
    select_one(rig, SC_KIND_BRUSH, 2);
    ck_assert(sc_delete_selection(rig->document, NULL));
    /* One of the parts is a tetrahedron of 2 by 2 by 1. */
    ck_assert_double_eq_tol(MIN(volume_of(rig), 32 - volume_of(rig)), 4 / 6.0, 2e-3);
    sc_document_undo(rig->document);
    sc_select_all(rig->document);
    ck_assert(sc_merge_brushes(rig->document, NULL));
    ck_assert_uint_eq(
        g_bytes_get_size(sc_brush_cast(sc_level_at(level_of(rig), SC_KIND_BRUSH, 0))->points),
        8 * sizeof(vec3s));
    assert_volume(rig, 32);
    ck_assert(sc_hollow_brushes(rig->document, NULL));
    assert_volume(rig, 32 - 3.5 * 3.5 * 1.5);
}
END_TEST

START_TEST(an_earlier_brush_that_is_made_to_subtract_cuts_what_it_is_in)
{
    g_autoptr(Rig) rig = rig_with("'brushes': [{}, {'size': [2, 2, 2]}]", "select");
    ck_assert(sc_toggle_subtract(rig->document, NULL));
    assert_volume(rig, 7);
    ck_assert(sc_toggle_subtract(rig->document, NULL));
    assert_volume(rig, 8);
}
END_TEST

START_TEST(a_concave_outline_is_pulled_out_or_pushed_in)
{
    g_autoptr(Rig) rig =
        rig_with("'brushes': [{'position': [2, 0, 2], 'size': [8, 2, 8]}]", "polygon");
    static const float corners[][2] = {{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 3}, {0, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        click(rig, sc_vec3(corners[i][0], 2, corners[i][1]));
    drag(rig, sc_vec3(0, 2, 0), sc_vec3(0, _i == 0 ? 4 : 1, 0));
    assert_volume(rig, 128 + 6 * (_i == 0 ? 2 : -1));
    assert_steps(rig, "Draw Polygon");
}
END_TEST

/* A star is simple whatever its radii, and its area is that of the triangles round its centre. */
START_TEST(convex_parts_cover_their_polygon)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(GArray) star = g_array_new(FALSE, FALSE, sizeof(vec3s));
    for (int i = 0; i < 12; i++) {
        const vec3s corner =
            glms_vec3_scale(sc_direction_from_angles(30.0F * i, 0), g_rand_int_range(random, 1, 5));
        g_array_append_val(star, corner);
    }
    const vec3s *corners = (const vec3s *)star->data;
    double area = 0;
    for (int i = 0; i < 12; i++)
        area += glms_vec3_norm(corners[i]) * glms_vec3_norm(corners[(i + 1) % 12]) / 4;
    g_autoptr(GPtrArray) parts = sc_convex_parts(star, sc_vec3(0, 1, 0));
    for (guint i = 0; i < parts->len; i++) {
        const GArray *part = parts->pdata[i];
        const vec3s *own = (const vec3s *)part->data;
        for (guint at = 2; at < part->len; at++)
            area -= glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(own[at - 1], own[0]),
                                                   glms_vec3_sub(own[at], own[0]))) /
                    2;
    }
    ck_assert_double_eq_tol(area, 0, 1e-3);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_room_is_one_drag_and_a_door_another);
    tcase_add_test(tests, a_door_starts_at_the_floor_before_it);
    tcase_add_test(tests, a_cut_joins_the_group_that_it_is_drawn_on);
    tcase_add_test(tests, a_window_is_picked_by_its_reveal_and_slides_in_its_wall);
    tcase_add_test(tests, paint_stays_in_place_through_a_cut_a_clip_and_the_clipboard);
    tcase_add_test(tests, typed_sizes_keep_the_first_corner_on_the_grid);
    tcase_add_loop_test(tests, a_drag_reshapes_and_undo_gives_the_same_bytes, 0,
                        G_N_ELEMENTS(drags));
    tcase_add_loop_test(tests, the_top_view_extrudes_a_face_that_it_shows_as_a_line, 0, 3);
    tcase_add_test(tests, the_top_view_bevels_an_edge_that_it_shows_as_a_point);
    tcase_add_test(tests, parts_that_are_clipped_in_a_linked_copy_stay_whole_and_selected);
    tcase_add_test(tests, a_duplicated_cut_comes_last);
    tcase_add_test(tests, marked_edges_move_together_and_a_flat_brush_is_refused);
    tcase_add_loop_test(tests, clipping_keeps_the_chosen_side_with_its_cuts_and_textures, 0, 3);
    tcase_add_loop_test(tests, clipped_parts_cut_and_are_cut_as_the_whole_was, 1, 16);
    tcase_add_test(tests, three_clicks_cut_off_a_corner_and_merging_mends_it);
    tcase_add_test(tests, an_earlier_brush_that_is_made_to_subtract_cuts_what_it_is_in);
    tcase_add_loop_test(tests, a_concave_outline_is_pulled_out_or_pushed_in, 0, 2);
    tcase_add_loop_test(tests, convex_parts_cover_their_polygon, 0, 30);
}
