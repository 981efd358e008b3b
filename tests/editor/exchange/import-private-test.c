/* A scene from elsewhere must not pull the user's own files into a level. */
#include "editor/exchange/scenes.h"
#include "editor/files/image.h"
#include "model/file/disk.h"

#include <unistd.h>

#define SCENE "mtllib a.mtl\n" SQUARE_OBJ "usemtl M\n" SQUARE_FACE

/* Ways for "download/kit/a.mtl" to name "private/photo.png". NULL is its absolute path. */
static const char *const ways[] = {
    NULL,
    "../../private/photo.png",
    "..\\..\\PRIVATE\\photo.png",
    "%2e%2e/%2e%2e/private/photo.png",
    "link.png",
    "textures/photo.png",
    "photo.png",
};

static void link_to(const char *target, const char *name)
{
    g_autofree char *path = scratch_path(name);
    unlink(path);
    ck_assert_int_eq(symlink(target, path), 0);
}

START_TEST(a_file_outside_is_named_and_read_only_once_allowed)
{
    write_solid_png("private/photo.png", (ScColor){1, 2, 3});
    g_autofree char *photo = scratch_path("private/photo.png");
    g_autofree char *library =
        g_strconcat("newmtl M\nmap_Kd ", ways[_i] != NULL ? ways[_i] : photo, NULL);
    g_free(scratch_file("download/kit/a.mtl", library));
    link_to("../../private/photo.png", "download/kit/link.png");
    link_to("../../private", "download/kit/textures");

    g_autoptr(ScImport) import = import_text("download/kit/a.obj", SCENE, (ScImportOptions){0});
    ck_assert_uint_eq(sc_level_count(import->level, SC_KIND_TEXTURE), 0);
    ck_assert_uint_eq(g_strv_length(import->warnings), 1);
    assert_warning(import, photo);
    ck_assert_uint_eq(g_strv_length(import->refused), 1);
    ck_assert_str_eq(import->refused[0], photo);
    g_autofree char *text = level_text(import->level);
    ck_assert_ptr_null(strstr(text, "photo"));

    g_autoptr(ScImport) allowed = import_scratch(
        "download/kit/a.obj", (ScImportOptions){.allowed = (const char *const *)import->refused});
    assert_no_warnings(allowed);
    assert_rgb(texel_of_tile(allowed->level, 0, 0), 1, 2, 3);
}

START_TEST(a_copy_inside_is_taken_before_the_file_outside)
{
    write_solid_png("home/wall.png", (ScColor){1, 2, 3});
    write_solid_png("kit/wall.png", (ScColor){4, 5, 6});
    g_free(scratch_file("kit/a.mtl", "newmtl M\nmap_Kd ../home/wall.png"));
    g_autoptr(ScImport) import = import_text("kit/a.obj", SCENE, (ScImportOptions){0});
    assert_no_warnings(import);
    assert_rgb(texel_of_tile(import->level, 0, 0), 4, 5, 6);
}

START_TEST(a_buffer_outside_stops_the_import)
{
    g_autofree char *plain = gltf_text("'nodes': [{'mesh': 0}], 'meshes': [" SQUARE_MESH "]");
    g_autoptr(GString) text = g_string_new(plain);
    g_string_replace(text, "square%20", "../../square%20", 1);
    g_autofree char *path = scratch_file("download/scene/a.gltf", text->str);
    g_auto(GStrv) refused = NULL;
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(sc_import_or_refusals(path, &(ScImportOptions){0}, NULL, &refused, &error));
    assert_error_contains(error, "outside the scene’s folder");
    ck_assert(g_str_has_suffix(refused[0], "/square data.bin"));
    g_autoptr(ScImport) import = import_scratch(
        "download/scene/a.gltf", (ScImportOptions){.allowed = (const char *const *)refused});
    ck_assert_double_eq(area_of_tiles(import->level), 1);
}

START_TEST(a_library_outside_allows_nothing_beside_it)
{
    g_free(scratch_file("notes/b.mtl", "newmtl M\nKd 1 0 0\n"));
    g_autoptr(ScImport) import =
        import_text("other/a.obj", "mtllib ../notes/b.mtl\n" SQUARE_OBJ "usemtl M\n" SQUARE_FACE,
                    (ScImportOptions){0});
    assert_rgb(material_of_tile(import->level, 0)->color, 255, 255, 255);
    write_solid_png("notes/diary.png", (ScColor){1, 2, 3});
    g_free(scratch_file("notes/b.mtl", "newmtl M\nmap_Kd diary.png\n"));
    g_autoptr(ScImport) allowed = import_scratch(
        "other/a.obj", (ScImportOptions){.allowed = (const char *const *)import->refused});
    ck_assert_uint_eq(sc_level_count(allowed->level, SC_KIND_TEXTURE), 0);
    assert_warning(allowed, "notes/diary.png");
}

START_TEST(only_the_pixels_of_an_image_are_stored)
{
    write_solid_png("a.png", (ScColor){1, 2, 3});
    g_autofree char *path = scratch_path("a.png");
    g_autoptr(GBytes) clean = sc_disk_read(path, NULL);
    g_autoptr(GBytes) signed_file = png_with_author(clean);
    g_autoptr(ScTexture) texture = sc_texture_from_file_bytes(signed_file, NULL);
    ck_assert_ptr_null(
        memmem(g_bytes_get_data(texture->png, NULL), g_bytes_get_size(texture->png), "Ann", 3));
    ck_assert_uint_le(g_bytes_get_size(texture->png), g_bytes_get_size(clean));
    ck_assert(sc_texture_decode(texture, NULL));
    assert_rgb(*(const ScRgba *)g_bytes_get_data(texture->pixels, NULL), 1, 2, 3);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_file_outside_is_named_and_read_only_once_allowed, 0,
                        G_N_ELEMENTS(ways));
    tcase_add_test(tests, a_copy_inside_is_taken_before_the_file_outside);
    tcase_add_test(tests, a_buffer_outside_stops_the_import);
    tcase_add_test(tests, a_library_outside_allows_nothing_beside_it);
    tcase_add_test(tests, only_the_pixels_of_an_image_are_stored);
}
