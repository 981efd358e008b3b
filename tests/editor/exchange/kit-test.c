#include "editor/exchange/kit-scale.h"
#include "support/support.h"

#define TRIANGLE_OBJ "v 0 0 0\nv 0 0 4\nv 4 0 0\nf 1 2 3\n"

static ScKit *read_folder(const char *name, ScProgress *progress, GError **error)
{
    g_autofree char *folder = scratch_path(name);
    return sc_kit_read((const char *const[]){folder, NULL}, NULL, 2, progress, error);
}

static const ScMesh *mesh_of(const ScKit *kit, guint index)
{
    return sc_mesh_cast(sc_level_at(kit->pieces->pdata[index], SC_KIND_MESH, 0));
}

START_TEST(a_folder_gives_each_model_once_and_names_what_it_cannot_read)
{
    g_free(scratch_file("kit/OBJ/wall10.obj", TRIANGLE_OBJ));
    g_free(scratch_file("kit/OBJ/wall2.obj", TRIANGLE_OBJ));
    g_free(scratch_file("kit/ply/wall2.ply", "never read, since there is an OBJ of it"));
    g_free(scratch_file("kit/broken.glb", "glTF"));
    g_free(scratch_file("kit/LICENSE.txt", ""));
    g_free(scratch_file("kit/._wall2.obj", "left by macOS"));
    g_autoptr(ScKit) kit = read_folder("kit", NULL, NULL);
    ck_assert_uint_eq(kit->pieces->len, 2);
    ck_assert_str_eq(mesh_of(kit, 0)->record.name, "wall2");
    ck_assert_str_eq(mesh_of(kit, 1)->record.name, "wall10");
    assert_vec3(mesh_of(kit, 0)->data.bounds.max, 2, 0, 2);
    ck_assert_uint_eq(kit->warnings->len, 1);
    assert_contains((const char *)kit->warnings->pdata[0], "broken.glb");
}
END_TEST

START_TEST(a_folder_without_models_is_an_error)
{
    g_free(scratch_file("notes/readme.txt", ""));
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(read_folder("notes", NULL, &error));
    assert_error_contains(error, "notes: holds no glTF");
}
END_TEST

START_TEST(reading_can_be_cancelled)
{
    g_free(scratch_file("slow/wall.obj", TRIANGLE_OBJ));
    g_autoptr(ScProgress) progress = sc_progress_new();
    sc_progress_cancel(progress);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(read_folder("slow", progress, &error));
    ck_assert(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
}
END_TEST

/* Read with cells of 2 metres, so the wall is half as high in cells. */
static const struct {
    int height;
    float scale;
} walls[] = {{1, 4}, {2, 2}, {8, 1}, {600, 0.01F}};

START_TEST(a_scale_is_proposed_for_walls_that_are_too_low_or_too_high)
{
    const int side = walls[_i].height;
    g_autofree char *wall = g_strdup_printf("v 0 0 0\nv %d 0 0\nv 0 %d 0\nf 1 2 3\n", side, side);
    g_free(scratch_file("scaled/wall.obj", wall));
    g_free(scratch_file("scaled/floor.obj", TRIANGLE_OBJ));
    g_autoptr(ScKit) kit = read_folder("scaled", NULL, NULL);
    ck_assert_str_eq(sc_kit_sample(kit)->record.name, "wall");
    ck_assert_float_eq_tol(sc_kit_proposed_scale(kit), walls[_i].scale, 1e-6F);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_scale_is_proposed_for_walls_that_are_too_low_or_too_high, 0,
                        G_N_ELEMENTS(walls));
    tcase_add_test(tests, a_folder_gives_each_model_once_and_names_what_it_cannot_read);
    tcase_add_test(tests, a_folder_without_models_is_an_error);
    tcase_add_test(tests, reading_can_be_cancelled);
}
