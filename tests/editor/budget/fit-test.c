/* Fit to Budget. */
#include "editor/budget/fit.h"
#include "editor/files/image.h"
#include "support/kit.h"
#include "support/terrain.h"

static ScBudgetFit *fit_of(const ScLevel *level)
{
    g_autoptr(GError) error = NULL;
    ScBudgetFit *fit = sc_budget_fit_new(level, (ScBudgetRequest){SC_PLATFORM_N64}, NULL, &error);
    assert_no_error(error);
    return fit;
}

static bool fits(const ScLevel *level)
{
    g_autoptr(ScBudget) budget =
        sc_budget_new(level, (ScBudgetRequest){SC_PLATFORM_N64}, NULL, NULL);
    return sc_budget_fits(budget);
}

static void apply(ScLevel *level, const ScBudgetFit *fit)
{
    ScEdit *edit = sc_edit_new(level, "Fit");
    sc_edit_fit_to_budget(edit, fit);
    apply_edit(edit, level);
}

/* A small floor with a row of 40 boxes to its north, which no reducing takes away. */
static ScLevel *avenue_new(const char *profile)
{
    g_autofree char *members =
        g_strdup_printf("'profile': {'platform': 'n64', %s}, 'zones': [{'start': true}],"
                        "'brushes': [{'position': [0, -1, 0], 'size': [4, 1, 4]}]",
                        profile);
    ScLevel *level = level_from(members);
    const ScId box = put_piece(level, "Box", (ScBounds){sc_vec3(-2, 0, 0), sc_vec3(2, 1, 0.5F)});
    for (int i = 0; i < 40; i++) {
        ScObject *object = sc_object_new();
        object->mesh = box;
        object->placed.transform.position = sc_vec3(0, 0, -4.0F - (float)i);
        put(level, SC_RECORD(object));
    }
    return level;
}

START_TEST(it_takes_the_furthest_draw_distance_and_nothing_that_does_not_help)
{
    g_autoptr(ScLevel) level = avenue_new("'triangle_limit': 80");
    g_autoptr(ScBudgetFit) fit = fit_of(level);
    ck_assert(!sc_budget_fits(fit->before) && sc_budget_fits(fit->after));
    ck_assert(fit->chosen.light_error == 4 && fit->chosen.shape_error == 0);
    /* Of each box the front and the top show, so there is room for 19. */
    ck_assert_float_eq_tol(fit->chosen.draw_distance, 4 + 19, 3);
    g_auto(GStrv) costs = sc_budget_fit_describe(fit);
    ck_assert_uint_eq(g_strv_length(costs), 1);
    assert_contains(costs[0], "Draw distance");
    apply(level, fit);
    ck_assert(fits(level));
    g_autofree char *further = g_strdup_printf("%d", (int)fit->chosen.draw_distance + 1);
    set_property(level, SC_KIND_PROFILE, SC_NO_ID, "draw_distance", further);
    ck_assert(!fits(level));
}
END_TEST

START_TEST(a_level_that_fits_gives_up_nothing)
{
    g_autoptr(ScLevel) level = avenue_new("'light_error': 1");
    g_autoptr(ScBudgetFit) fit = fit_of(level);
    g_auto(GStrv) costs = sc_budget_fit_describe(fit);
    ck_assert(sc_budget_fits(fit->after) && costs[0] == NULL);
}
END_TEST

START_TEST(it_says_when_nothing_fits)
{
    g_autoptr(ScLevel) level = avenue_new("'mesh_limit': 1");
    g_autoptr(ScBudgetFit) fit = fit_of(level);
    ck_assert(!sc_budget_fits(fit->after));
}
END_TEST

START_TEST(slight_bumps_give_way_to_the_mesh_limit)
{
    g_autoptr(ScLevel) level =
        level_from("'profile': {'platform': 'n64', 'mesh_limit': 2}, 'zones': [{'start': true}],"
                   "'terrains': [{'columns': 17, 'rows': 17}]");
    roughen(level, 3, 0.02F);
    g_autoptr(ScBudgetFit) fit = fit_of(level);
    ck_assert(!sc_budget_meshes_fit(fit->before));
    ck_assert(fit->chosen.shape_error > 0 && fit->chosen.shape_error <= 0.04F);
    ck_assert(fit->chosen.light_error == 4 && fit->chosen.draw_distance == 0);
    apply(level, fit);
    ck_assert(fits(level));
}
END_TEST

static ScId put_noise(ScLevel *level, int side, ScConsoleDepth depth)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(side);
    g_autofree guint32 *texels = g_new(guint32, (size_t)side * side);
    for (int i = 0; i < side * side; i++)
        texels[i] = g_rand_int(random);
    g_autoptr(GBytes) pixels = g_bytes_new(texels, sizeof *texels * side * side);
    ScTexture *texture = sc_texture_from_pixels(pixels, side, side, NULL);
    texture->console_size = side == 32 ? SC_CONSOLE_SIZE_32 : SC_CONSOLE_SIZE_16;
    texture->console_depth = depth;
    ScMaterial *material = sc_material_new();
    const ScId id = material->texture = put(level, SC_RECORD(texture));
    put_tile(level, put_square_mesh(level, 4, put(level, SC_RECORD(material))),
             sc_vec3((float)side, 0, 0));
    return id;
}

START_TEST(only_the_largest_texture_loses_the_depth_that_was_chosen_for_it)
{
    g_autoptr(ScLevel) level = level_from("'profile': {'platform': 'n64', 'texture_limit': 3}");
    const ScId small = put_noise(level, 16, SC_CONSOLE_DEPTH_32);
    const ScId large = put_noise(level, 32, SC_CONSOLE_DEPTH_32);
    g_autoptr(ScBudgetFit) fit = fit_of(level);
    ck_assert_uint_eq(fit->before->textures->bytes, (16 * 16 + 32 * 32) * 4);
    g_auto(GStrv) costs = sc_budget_fit_describe(fit);
    assert_contains(costs[0], "from 32 × 32 at 32 bits to 32 × 32 at ");
    apply(level, fit);
    ck_assert(fits(level));
    ck_assert_int_eq(sc_level_texture(level, small)->console_depth, SC_CONSOLE_DEPTH_32);
    ck_assert_int_eq(sc_level_texture(level, large)->console_depth, SC_CONSOLE_DEPTH_AUTO);
    ck_assert_int_eq(sc_level_texture(level, large)->console_size, SC_CONSOLE_SIZE_32);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_takes_the_furthest_draw_distance_and_nothing_that_does_not_help);
    tcase_add_test(tests, a_level_that_fits_gives_up_nothing);
    tcase_add_test(tests, it_says_when_nothing_fits);
    tcase_add_test(tests, slight_bumps_give_way_to_the_mesh_limit);
    tcase_add_test(tests, only_the_largest_texture_loses_the_depth_that_was_chosen_for_it);
}
