/* A terrain's chunks follow every edit, and keep their light and paint. */
#include "editor/bake/bake.h"
#include "editor/edits/commands.h"
#include "editor/edits/groups.h"
#include "editor/edits/prefabs.h"
#include "editor/edits/riders.h"
#include "editor/subdivide/subdivide.h"
#include "model/colors/vertex-paint.h"
#include "model/geometry/weld.h"
#include "model/level/bake-fingerprint.h"
#include "model/level/level-query.h"
#include "model/terrain/resize.h"
#include "support/kit.h"
#include "support/rig.h"
#include "support/terrain.h"

#define GROUND                                                                                     \
    "'materials': [{'id': 1}, {'id': 2}], 'terrains': [{'columns': 13, 'rows': 10, 'chunk_size': " \
    "4}]"
#define CHUNKS SC_KIND_BIT(SC_KIND_TERRAIN_CHUNK)

static void apply(const Rig *rig, ScEdit *edit)
{
    g_autoptr(GError) error = NULL;
    sc_document_apply(rig->document, edit, &error);
    assert_no_error(error);
}

/* It is linear, so any interpolation gives it exactly. */
static float gain_at(vec3s own)
{
    return 2 + own.x / 16 + own.z / 32;
}

static void paint_everything(ScLevel *level)
{
    ScEdit *edit = sc_edit_new(level, NULL);
    for (ScWalk walk = sc_level_walk(level, CHUNKS); sc_walk_next(&walk);) {
        const ScMeshData *data = &sc_level_mesh_of(level, walk.record)->data;
        float *gains = g_new(float, data->vertex_count);
        for (guint i = 0; i < data->vertex_count; i++)
            gains[i] = gain_at(data->positions[i]);
        sc_bytes_take(&SC_EDIT(ScTile, edit, walk.record)->paint_gain,
                      g_bytes_new_take(gains, data->vertex_count * sizeof *gains));
    }
    apply_edit(edit, level);
}

/* `origin` is where the painted terrain's is in each terrain's own space. */
static void assert_painted(const ScLevel *level, vec3s origin)
{
    for (ScWalk walk = sc_level_walk(level, CHUNKS); sc_walk_next(&walk);) {
        const ScMeshData *data = &sc_level_mesh_of(level, walk.record)->data;
        for (guint i = 0; i < data->vertex_count; i++) {
            const vec3s then = glms_vec3_sub(data->positions[i], origin);
            const bool is_new = then.x < 0 || then.z < 0 || then.x > 12 || then.z > 9;
            const bool is_edge = then.x == 0 || then.z == 0 || then.x == 12 || then.z == 9;
            const float gain = sc_vertex_paint_of(sc_tile_or_brush(walk.record), i).gain;
            /* New ground's side of the old edge may have either. */
            if (!(is_edge && gain == 1 && !glms_vec3_eq(origin, 0)))
                ck_assert_float_eq_tol(gain, is_new ? 1 : gain_at(then), 1e-3F);
        }
    }
}

static ScLevel *painted_hills(void)
{
    ScLevel *level = level_from(GROUND);
    roughen(level, 1, 2);
    paint_everything(level);
    return level;
}

START_TEST(paint_stays_through_sculpting_and_shading)
{
    g_autoptr(ScLevel) level = painted_hills();
    roughen(level, 2, 6);
    assert_painted(level, glms_vec3_zero());
    ScEdit *edit = sc_edit_new(level, NULL);
    edit_terrain(edit)->smooth = false;
    edit_terrain(edit)->chunk_size = 5;
    apply_edit(edit, level);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_TERRAIN_CHUNK), 3 * 2);
    assert_painted(level, glms_vec3_zero());
    assert_chunks_as_saved(level);
}
END_TEST

static void assert_same_ground(const ScTerrain *old, const ScTerrain *now)
{
    for (int i = 0; i < 40 * 30; i++) {
        const int row = i / 40;
        const vec3s point = sc_vec3(0.3F * (float)(i % 40), 0, 0.3F * (float)row);
        vec3s grounds[2];
        ck_assert(sc_terrain_ground(old, point, &grounds[0], NULL));
        ck_assert(sc_terrain_ground(now, point, &grounds[1], NULL));
        ck_assert_float_eq_tol(grounds[0].y, grounds[1].y, 1e-4F);
    }
}

START_TEST(growing_and_doubling_lose_nothing)
{
    g_autoptr(ScLevel) level = painted_hills();
    g_autoptr(ScLevel) before = sc_level_copy(level);
    ScEdit *edit = sc_edit_new(level, NULL);
    if (_i == 0)
        sc_terrain_resize(edit_terrain(edit), (ScTerrainRange){-3, -5, 14, 9});
    else
        sc_terrain_double_detail(edit_terrain(edit));
    apply_edit(edit, level);
    ck_assert_int_eq(terrain_of(level)->columns, _i == 0 ? 18 : 25);
    assert_same_ground(terrain_of(before), terrain_of(level));
    assert_painted(level, _i == 0 ? sc_vec3(3, 0, 5) : glms_vec3_zero());

    edit = sc_edit_new(level, NULL);
    if (_i == 0)
        sc_terrain_resize(edit_terrain(edit), (ScTerrainRange){3, 5, 15, 14});
    else
        sc_terrain_halve_detail(edit_terrain(edit));
    apply_edit(edit, level);
    ck_assert(sc_record_equal(SC_RECORD(terrain_of(before)), SC_RECORD(terrain_of(level))));
}
END_TEST

START_TEST(copies_have_the_paint_too)
{
    g_autoptr(Rig) rig = rig_new(painted_hills(), "select");
    select_one(rig, SC_KIND_TERRAIN, 1);
    ck_assert(sc_duplicate_selection(rig->document, 1, NULL));
    ck_assert(sc_group_selection(rig->document, 1, NULL));
    ck_assert(sc_duplicate_linked(rig->document, 1, NULL));
    assert_chunks_as_saved(level_of(rig));
    g_autoptr(ScLevel) copied = sc_copy_selection(rig->document);
    g_autofree char *text = level_text(copied);
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(ScLevel) read = sc_read_copied(bytes, NULL);
    ck_assert(sc_make_selection_unique(rig->document, NULL));
    ck_assert(sc_paste(rig->document, read, NULL, 1, NULL));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TERRAIN_CHUNK), 4 * 9);
    assert_painted(level_of(rig), glms_vec3_zero());
    sc_select_all(rig->document);
    ck_assert(sc_delete_selection(rig->document, NULL));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TERRAIN_CHUNK), 0);
}
END_TEST

static void change_something(const Rig *rig, GRand *random)
{
    ScEdit *edit = sc_document_edit(rig->document, "Change");
    ScTerrain *terrain = edit_terrain(edit);
    const int x = g_rand_int_range(random, 0, terrain->columns - 1);
    const int z = g_rand_int_range(random, 0, terrain->rows - 1);
    const vec3s place =
        sc_vec3((float)x / 1.5F, (float)g_rand_double_range(random, -2, 2), (float)z);
    const ScRecord *brush = sc_level_at(level_of(rig), SC_KIND_BRUSH, x % 2);
    switch (g_rand_int_range(random, 0, 9)) {
    case 0:
        sc_terrain_set_hole(terrain, x, z, true);
        break;
    case 1:
        sc_terrain_set_square_slot(terrain, x, z, sc_terrain_use_material(terrain, 1 + x % 2));
        break;
    case 2:
        sc_terrain_set_blend(terrain, x, z,
                             (ScTerrainBlend){sc_terrain_use_material(terrain, 2), 99});
        break;
    case 3:
        terrain->tile.placed.transform.position.x += 0.25F;
        terrain->tile.solid = x % 2;
        break;
    case 4:
        sc_terrain_resize(terrain, (ScTerrainRange){x % 2, -1, 12, 9});
        break;
    case 5:
    case 6:
        SC_EDIT(ScPlaced, edit, brush)->transform.position = place;
        break;
    default:
        sc_terrain_set_height(terrain, x, z, 2 * place.y);
    }
    apply(rig, edit);
}

START_TEST(random_edits_leave_the_chunks_that_the_file_gives)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    ScLevel *level = level_from(GROUND ", 'brushes': [{'size': [3, 3, 3]},"
                                       "{'operation': 'subtract', 'size': [2.5, 2, 2]}]");
    roughen(level, _i, 1);
    paint_everything(level);
    g_autoptr(Rig) rig = rig_new(level, "select");
    g_autofree char *first = level_text(level);
    for (int i = 0; i < 25; i++) {
        change_something(rig, random);
        assert_chunks_as_saved(level_of(rig));
    }
    sc_document_go_to(rig->document, 0);
    assert_level_text(rig, first);
    assert_chunks_as_saved(level_of(rig));
}
END_TEST

START_TEST(undo_holds_only_what_was_touched)
{
    ScLevel *level = level_from("'terrains': [{'columns': 257, 'rows': 257}]");
    roughen(level, 1, 1);
    g_autoptr(Rig) rig = rig_new(level, "select");
    ScEdit *edit = sc_document_edit(rig->document, "Raise");
    sc_terrain_set_height(edit_terrain(edit), 24, 24, 5);
    apply(rig, edit);
    /* One chunk of 256, whose heights alone are 264 kB. */
    ck_assert_uint_lt(sc_history_bytes(sc_document_history(rig->document)), 40000);
}
END_TEST

START_TEST(chunks_meet_without_a_seam_in_the_light)
{
    g_autoptr(ScLevel) level = level_from(GROUND);
    set_property(level, SC_KIND_BAKE, SC_NO_ID, "quality", _i == 0 ? "classic" : "final");
    roughen(level, 3, 1.5F);
    ck_assert(sc_bake_in_place(level, NULL, NULL, NULL, NULL));
    g_autoptr(ScWelder) welder = sc_welder_new(SC_WELD_DISTANCE, 0);
    ScColor seen[13 * 10];
    guint count = 0;
    for (ScWalk walk = sc_level_walk(level, CHUNKS); sc_walk_next(&walk);) {
        const ScMeshData *data = &sc_level_mesh_of(level, walk.record)->data;
        const ScColor *light = g_bytes_get_data(sc_tile_or_brush(walk.record)->light, NULL);
        for (guint i = 0; i < data->vertex_count; i++) {
            const guint place = sc_welder_add(welder, data->positions[i]);
            if (place == count)
                seen[count++] = light[i];
            assert_rgb(light[i], seen[place].r, seen[place].g, seen[place].b);
        }
    }
    ck_assert(!sc_bake_is_stale(level));
    assert_chunks_as_saved(level);
    roughen(level, 4, 1);
    ck_assert(sc_bake_is_stale(level));
}
END_TEST

START_TEST(it_is_subdivided_reloaded_and_made_a_prefab_like_any_surface)
{
    ScLevel *level =
        level_from(GROUND ", 'lights': [{'type': 'point', 'position': [4, 0.6, 4], "
                          "'falloff_radius': 1.5, 'full_radius': 0.2, 'color': '#ffffff'}]");
    const double outline = open_edge_length(level, 0);
    g_autoptr(Rig) rig = rig_new(level, "select");
    g_autoptr(ScLevel) plain = sc_level_copy(level);
    const ScSubdivideOptions options = sc_subdivide_default_options(level);
    g_autoptr(ScSubdivision) subdivision = sc_subdivide(level, &options, NULL, NULL);
    ScEdit *edit = sc_document_edit(rig->document, "Subdivide");
    ck_assert(sc_edit_subdivide(edit, subdivision, NULL));
    apply(rig, edit);
    ck_assert_uint_gt(sc_level_added_triangles(level), 0);
    assert_chunks_as_saved(level);

    g_autoptr(ScLevel) other = level_from("'terrains': [{'id': 5, 'columns': 40}]");
    ck_assert(sc_document_reload(rig->document, other, "Reload", NULL));
    ck_assert_uint_eq(sc_level_counts(level).triangles, 2 * 39 * 32);
    ck_assert(sc_document_reload(rig->document, plain, "Reload", NULL));
    ck_assert_double_eq(open_edge_length(level, 0), outline);

    select_one(rig, SC_KIND_TERRAIN, 1);
    ck_assert(sc_group_selection(rig->document, 1, NULL));
    ck_assert_uint_ne(sc_make_prefab_of_selection(rig->document, NULL), SC_NO_ID);
    ck_assert_uint_eq(sc_level_counts(level).triangles, 2 * 12 * 9);
    assert_chunks_as_saved(level);
}
END_TEST

static float height_of(const ScLevel *level, ScKind kind, ScId id)
{
    return ((const ScPlaced *)sc_level_find(level, (ScKey){kind, id}))->transform.position.y;
}

START_TEST(what_stands_on_it_rides)
{
    g_autoptr(ScLevel) level = level_from(
        GROUND
        ", 'groups': [{'id': 1, 'position': [3, 0, 3]}, {'id': 2}, {'id': 3, 'copy_of': 1, "
        "'position': [9, 0, 3]}],"
        "'objects': [{'position': [2, 0, 8]}, {'position': [2, 3, 8]}, {'position': [20, 0, 8]},"
        "  {'parent': 2, 'position': [4, 0, 8]}, {'parent': 2, 'position': [6, 0, 8]},"
        "  {'position': [8, 0, 8], 'locked': true}],"
        "'brushes': [{'parent': 1, 'position': [1, 0, 0]}, {'position': [10, 0, 6]},"
        "  {'position': [5, 0, 6]}, {'position': [6, 0, 6]}]");
    g_autoptr(ScRiders) riders = sc_riders_find(level, terrain_of(level));
    for (int step = 1; step <= 2; step++) {
        ScEdit *edit = sc_edit_new(level, NULL);
        for (int i = 0; i < 13 * 10; i++)
            sc_terrain_set_height(edit_terrain(edit), i % 13, i / 13, (float)(step * (i % 13)) / 2);
        sc_edit_carry_riders(edit, riders);
        apply_edit(edit, level);
    }
    const float objects[] = {2, 3, 0, 4, 6, 0};
    for (guint i = 0; i < G_N_ELEMENTS(objects); i++)
        ck_assert_float_eq(height_of(level, SC_KIND_OBJECT, i + 1), objects[i]);
    const float brushes[] = {3, 10, 0, 0};
    for (guint i = 0; i < G_N_ELEMENTS(brushes); i++)
        ck_assert_float_eq(height_of(level, SC_KIND_BRUSH, i + 1), brushes[i]);
    ck_assert_float_eq(height_of(level, SC_KIND_GROUP, 3), 9);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, paint_stays_through_sculpting_and_shading);
    tcase_add_loop_test(tests, growing_and_doubling_lose_nothing, 0, 2);
    tcase_add_test(tests, copies_have_the_paint_too);
    tcase_add_loop_test(tests, random_edits_leave_the_chunks_that_the_file_gives, 0, 6);
    tcase_add_test(tests, undo_holds_only_what_was_touched);
    tcase_add_loop_test(tests, chunks_meet_without_a_seam_in_the_light, 0, 2);
    tcase_add_test(tests, it_is_subdivided_reloaded_and_made_a_prefab_like_any_surface);
    tcase_add_test(tests, what_stands_on_it_rides);
}
