#include "app/window/driver.h"
#include "editor/files/level-file.h"
#include "model/level/level-query.h"

static void choose_piece(const char *name)
{
    click("palette-search");
    press("ctrl+a");
    type_text(name);
    g_autofree char *path = g_strconcat("pieces/", name, NULL);
    click(path);
}

START_TEST(the_starter_set_is_scattered_and_laid_along_a_path)
{
    g_autofree char *set = source_path("data/examples/starter-set.sconce");
    ScLevel *level = sc_level_open(set, NULL);
    put_box(level, sc_vec3(0, -1, 0), sc_vec3(16, 1, 16));
    open_window_on(level, "field.sconce");
    press("F6 shift+j");
    choose_piece("Bush");
    enter("min-scale", "2");
    enter("max-scale", "2");
    click("scatter-solid");
    click_at(sc_vec3(0, 0, -3));
    const guint bushes = sc_level_counts(the_level()).tiles;
    ck_assert_uint_gt(bushes, 3);
    const ScTile *bush = sc_tile_cast(
        sc_level_at(the_level(), SC_KIND_TILE, sc_level_count(the_level(), SC_KIND_TILE) - 1));
    assert_vec3(bush->placed.transform.scale, 2, 2, 2);
    ck_assert(!bush->solid);

    press("shift+p");
    choose_piece("Fence");
    click_at(sc_vec3(-4, 0, 6));
    click_at(sc_vec3(4, 0, 6));
    ck_assert_uint_eq(sc_level_counts(the_level()).tiles, bushes + 4);
    enter("inspector/spacing/ScEntry", "1");
    ck_assert_uint_eq(sc_level_counts(the_level()).tiles, bushes + 9);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, the_starter_set_is_scattered_and_laid_along_a_path);
}
