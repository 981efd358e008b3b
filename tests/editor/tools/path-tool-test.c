#include "editor/edits/commands.h"
#include "editor/edits/flatten.h"
#include "editor/edits/groups.h"
#include "editor/exchange/export/metadata.h"
#include "editor/files/level-file.h"
#include "model/level/level-query.h"
#include "model/paths/path.h"
#include "model/terrain/field.h"
#include "support/kit.h"
#include "support/rig.h"

static Rig *rig_with(ScPathMode mode)
{
    Rig *rig = rig_new(kit_level(1), "path");
    rig->pointer.view = view_from_above(0, 0);
    SET_OPTION(rig, path_mode, mode);
    SET_OPTION(rig, piece, KIT_WALL);
    SET_OPTION(rig, path_smooth, false);
    return rig;
}

/* 12 cells east, and then 8 south. */
static Rig *corner(ScPathMode mode)
{
    Rig *rig = rig_with(mode);
    click(rig, sc_vec3(0, 0, 0));
    click(rig, sc_vec3(12, 0, 0));
    click(rig, sc_vec3(12, 0, 8));
    return rig;
}

static const ScGroup *group_of(const Rig *rig, ScId id)
{
    return sc_group_cast(sc_level_find(level_of(rig), (ScKey){SC_KIND_GROUP, id}));
}

static ScLevel *open_text(const char *members, GError **error)
{
    g_autofree char *text = g_strdelimit(
        g_strdup_printf("{'format': 'sconce-level', 'version': 2, %s}", members), "'", '"');
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return sc_level_open_bytes(bytes, error);
}

/* Seen from above, and negative for triangles that face down. */
static float area_of(const ScLevel *level)
{
    float area = 0;
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScMeshData *mesh = &sc_level_mesh_of(level, walk.record)->data;
        for (guint i = 0; i < 3 * mesh->triangle_count; i += 3) {
            const vec3s first = mesh->positions[mesh->indices[i]];
            area += glms_vec3_cross(glms_vec3_sub(mesh->positions[mesh->indices[i + 1]], first),
                                    glms_vec3_sub(mesh->positions[mesh->indices[i + 2]], first))
                        .y;
        }
    }
    return area / 2;
}

START_TEST(a_ribbon_keeps_its_width_round_a_corner)
{
    g_autoptr(Rig) rig = corner(SC_PATH_LAYS_RIBBON);
    assert_steps(rig, "Add Path|Add Path Point|Add Path Point");
    ck_assert_float_eq_tol(area_of(level_of(rig)), 20 * 2, 0.01F);
    assert_bounds(sc_level_bounds(level_of(rig)), 0, 0.04F, -1, 13, 0.04F, 8);
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 2);
}
END_TEST

START_TEST(points_are_dragged_added_and_removed_and_undo_takes_it_all_back)
{
    g_autoptr(Rig) rig = corner(SC_PATH_LAYS_RIBBON);
    g_autofree char *before = level_text(level_of(rig));
    const guint meshes = count_of(rig, SC_KIND_MESH);
    drag(rig, sc_vec3(12, 0, 8), sc_vec3(12, 0, 16));
    ck_assert_float_eq_tol(area_of(level_of(rig)), 28 * 2, 0.01F);
    drag(rig, sc_vec3(6, 0, 0), sc_vec3(6, 0, -8));
    g_autoptr(GArray) points = sc_path_points(level_of(rig), group_of(rig, 1));
    assert_vec3(g_array_index(points, vec3s, 1), 6, 0, -8);
    rig->pointer.shift = true;
    click(rig, sc_vec3(6, 0, -8));
    click(rig, sc_vec3(12, 0, 0));
    ck_assert_float_eq_tol(area_of(level_of(rig)), 20 * 2, 0.01F);
    ck_assert_uint_eq(count_of(rig, SC_KIND_MESH), meshes);
    sc_document_go_to(rig->document, 3);
    g_autofree char *after = level_text(level_of(rig));
    ck_assert_str_eq(strstr(after, "\"groups\""), strstr(before, "\"groups\""));
}
END_TEST

START_TEST(pieces_run_end_to_end_from_corner_to_corner)
{
    g_autoptr(Rig) rig = corner(SC_PATH_LAYS_PIECES);
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 5);
    ck_assert_float_eq(tile_at(rig, 10, 0, 0)->placed.transform.rotation.y, 0);
    ck_assert_float_eq(tile_at(rig, 12, 0, 6)->placed.transform.rotation.y, -90);
    drag(rig, sc_vec3(12, 0, 8), sc_vec3(12, 0, 9));
    assert_vec3(tile_at(rig, 12, 0, 6.75F)->placed.transform.scale, 4.5F / 4, 1, 1);

    ScEdit *edit = sc_document_edit(rig->document, "Spacing");
    SC_EDIT(ScGroup, edit, group_of(rig, 1))->path.spacing = 3;
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 8);
    assert_vec3(tile_at(rig, 12, 0, 9)->placed.transform.scale, 1, 1, 1);
}
END_TEST

START_TEST(a_copy_has_a_ribbon_of_its_own_and_a_linked_copy_follows)
{
    g_autoptr(Rig) rig = corner(SC_PATH_LAYS_RIBBON);
    const guint meshes = count_of(rig, SC_KIND_MESH);
    ck_assert(sc_duplicate_selection(rig->document, 1, NULL));
    ck_assert_uint_eq(count_of(rig, SC_KIND_MESH), meshes);
    drag(rig, sc_vec3(25, 0, 8), sc_vec3(25, 0, 12));
    ck_assert_float_eq_tol(area_of(level_of(rig)), (20 + 24) * 2, 0.01F);
    ck_assert(sc_delete_selection(rig->document, NULL));
    ck_assert_uint_eq(count_of(rig, SC_KIND_MESH), meshes);

    select_one(rig, SC_KIND_GROUP, 1);
    ck_assert(sc_duplicate_linked(rig->document, 1, NULL));
    drag(rig, sc_vec3(25, 0, 8), sc_vec3(25, 0, 16));
    ck_assert_float_eq_tol(area_of(level_of(rig)), 2 * 28 * 2, 0.01F);
    ck_assert(sc_make_selection_unique(rig->document, NULL));
    drag(rig, sc_vec3(25, 0, 16), sc_vec3(25, 0, 8));
    ck_assert_float_eq_tol(area_of(level_of(rig)), (28 + 20) * 2, 0.01F);
}
END_TEST

START_TEST(a_bare_path_is_picked_by_its_line_and_exported_in_metres)
{
    g_autoptr(Rig) rig = corner(SC_PATH_LAYS_NOTHING);
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 0);
    key(rig, SC_KEY_ESCAPE);
    sc_toolbox_set_tool(rig->toolbox, "select");
    SET_OPTION(rig, markers, true);
    click(rig, sc_vec3(5, 0, 0));
    ck_assert_ptr_eq(sc_selected_group(rig->document, false), group_of(rig, 1));

    g_autoptr(ScLevel) level =
        open_text("'grid': {'metres_per_cell': 2}, 'groups': [{'name': 'Patrol', 'smooth': false, "
                  "'closed': true, 'position': [1, 0, 0], 'rotation': [0, 90, 0], "
                  "'points': [[0, 0, 0], [4, 0, 0], [4, 1, 3]]}]",
                  NULL);
    json_object *metadata = sc_metadata_new(level);
    json_object *wanted = json_tokener_parse("[[2, 0, 0], [2, 0, -8], [8, 2, -8]]");
    json_object *path = json_object_array_get_idx(json_object_object_get(metadata, "paths"), 0);
    json_object *found = json_object_object_get(path, "waypoints");
    ck_assert_uint_eq(json_object_array_length(found), 3);
    for (size_t i = 0; i < 9; i++)
        ck_assert_double_eq_tol(json_object_get_double(json_object_array_get_idx(
                                    json_object_array_get_idx(found, i / 3), i % 3)),
                                json_object_get_double(json_object_array_get_idx(
                                    json_object_array_get_idx(wanted, i / 3), i % 3)),
                                1e-4);
    ck_assert(json_object_get_boolean(json_object_object_get(path, "closed")));
    json_object_put(wanted);
    json_object_put(metadata);
}
END_TEST

START_TEST(a_smooth_loop_through_points_of_a_circle_is_round)
{
    vec3s points[8];
    for (int i = 0; i < 8; i++)
        points[i] = glms_vec3_scale(sc_direction_from_angles(45.0F * (float)i, 0), 10);
    g_autoptr(GArray) curve = sc_curve_new(points, 8, true, true);
    ck_assert_float_eq_tol(sc_curve_length(curve), 20 * GLM_PIf, 0.5F);
    for (int distance = 0; distance < 62; distance++)
        ck_assert_float_eq_tol(glms_vec3_norm(sc_curve_at(curve, (float)distance)), 10, 0.1F);
}
END_TEST

START_TEST(a_path_written_by_hand_is_laid_or_refused)
{
    g_autoptr(ScLevel) level = open_text(
        "'groups': [{'width': 3, 'points': [[0, 0, 0], [0, 0, 0], [0, 0, 5], [0, 0, 10]]}]", NULL);
    ck_assert_float_eq_tol(area_of(level), 30, 0.05F);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(open_text(
        "'groups': [{'id': 7, 'width': 900, 'points': [[0, 0, 0], [9e5, 0, 0]]}]", &error));
    assert_error_contains(error, "groups[id 7].max_edge: a ribbon cannot have over");
}
END_TEST

START_TEST(an_edit_that_would_lay_too_much_changes_nothing)
{
    g_autoptr(Rig) rig = corner(SC_PATH_LAYS_PIECES);
    g_autofree char *before = level_text(level_of(rig));
    ScEdit *edit = sc_document_edit(rig->document, "Spacing");
    SC_EDIT(ScGroup, edit, group_of(rig, 1))->path.spacing = 0.001F;
    g_autoptr(GError) error = NULL;
    ck_assert(!sc_document_apply(rig->document, edit, &error));
    assert_error_contains(error, "cannot lay over");
    assert_level_text(rig, before);
}
END_TEST

static const ScTerrain *terrain_of(const Rig *rig)
{
    return sc_terrain_cast(sc_level_at(level_of(rig), SC_KIND_TERRAIN, 0));
}

START_TEST(a_road_follows_the_terrain_and_flattens_it)
{
    g_autoptr(Rig) rig = rig_new(level_from("'terrains': [{'columns': 17, 'rows': 17}]"), "path");
    rig->pointer.view = view_from_above(0, 0);
    click(rig, sc_vec3(2, 0, 8));
    click(rig, sc_vec3(14, 0, 8));
    ScEdit *edit = sc_document_edit(rig->document, "Sculpt");
    for (int z = 0; z < 17; z++)
        sc_terrain_set_height(SC_EDIT(ScTerrain, edit, terrain_of(rig)), 8, z, 4);
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    assert_bounds(bounds_of(rig, tile_of(rig, 1)), 2, 0.04F, 7, 14, 4.04F, 9);

    ck_assert(sc_flatten_under_selection(rig->document, NULL));
    static const float heights[] = {0, 0, 0, 2, 4};
    for (int away = 0; away < 5; away++)
        ck_assert_float_eq_tol(sc_terrain_height(terrain_of(rig), 8, 8 + away), heights[away],
                               1e-4F);
    assert_bounds(bounds_of(rig, tile_of(rig, 1)), 2, 0.04F, 7, 14, 0.04F, 9);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_road_follows_the_terrain_and_flattens_it);
    tcase_add_test(tests, a_ribbon_keeps_its_width_round_a_corner);
    tcase_add_test(tests, points_are_dragged_added_and_removed_and_undo_takes_it_all_back);
    tcase_add_test(tests, pieces_run_end_to_end_from_corner_to_corner);
    tcase_add_test(tests, a_copy_has_a_ribbon_of_its_own_and_a_linked_copy_follows);
    tcase_add_test(tests, a_bare_path_is_picked_by_its_line_and_exported_in_metres);
    tcase_add_test(tests, a_smooth_loop_through_points_of_a_circle_is_round);
    tcase_add_test(tests, a_path_written_by_hand_is_laid_or_refused);
    tcase_add_test(tests, an_edit_that_would_lay_too_much_changes_nothing);
}
