#include "support/support.h"

#include "editor/files/level-file.h"

#define EVERY_KEY "tests/data/version-1/every-key.sconce"

START_TEST(sources_still_lead_to_their_files_after_save_as)
{
    g_autofree char *frozen = source_path(EVERY_KEY);
    g_autofree char *text = file_text(frozen);
    g_autofree char *first = scratch_file("moved/a/level.sconce", text);
    g_autofree char *second = scratch_file("moved/b/c/level.sconce", "");
    g_autoptr(ScLevel) level = sc_level_open(first, NULL);
    ck_assert_ptr_nonnull(level);
    ck_assert(sc_level_save(level, second, NULL));
    g_autofree char *saved = file_text(second);
    assert_contains(saved, "\"../../a/art/moss.png\"");
    assert_contains(saved, "\"../../kit/floor.glb\"");
}
END_TEST

START_TEST(a_damaged_texture_is_refused_with_its_place)
{
    /* Not a PNG, and a PNG that ends within its header. */
    g_autofree char *text = g_strdup_printf(
        "{\"format\": \"sconce-level\", \"textures\": [{\"id\": 9, \"png\": \"%s\"}]}",
        _i == 0 ? "AAAA" : "iVBORw0KGgoAAAANSUhEUgAA");
    g_autofree char *path = scratch_file("damaged.sconce", text);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(sc_level_open(path, &error));
    assert_error_contains(error, "damaged.sconce: textures[0].png (id 9): ");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, sources_still_lead_to_their_files_after_save_as);
    tcase_add_loop_test(tests, a_damaged_texture_is_refused_with_its_place, 0, 2);
}
