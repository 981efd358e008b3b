/* `sconce import` and `sconce export`, run as a user would. */
#include "editor/exchange/scenes.h"
#include "editor/files/level-file.h"
#include "support/program.h"

static void set_up(void)
{
    g_free(scratch_file("big.obj", "mtllib gone.mtl\nv 0 0 0\nv 0 0 8\nv 868 0 0\nf 1 2 3\n"));
    g_free(scratch_file("bad.glb", "glTF"));
}

START_TEST(import_warns_and_only_proposes_a_size)
{
    g_auto(Outcome) outcome = run_program("import big.obj -o big.sconce");
    assert_status(outcome, 0);
    ck_assert_str_eq(outcome.out, "");
    assert_contains(outcome.err, "Warning: Material files not found");
    assert_contains(outcome.err, "--cell-size 20\n");
    g_autofree char *path = scratch_path("big.sconce");
    g_autoptr(ScLevel) level = sc_level_open(path, NULL);
    ck_assert_float_eq(sc_level_grid(level)->metres_per_cell, 1);
    g_autofree char *text = file_text(path);
    assert_contains(text, "\"source\": \"big.obj\"");
}

START_TEST(an_export_lies_on_its_source)
{
    g_auto(Outcome) imported =
        run_program("import big.obj -o a.sconce --cell-size 20 --max-edge 4");
    assert_status(imported, 0);
    g_auto(Outcome) baked = run_program("bake a.sconce --set sun_strength=2");
    g_auto(Outcome) exported = run_program("export a.sconce -o a.glb");
    assert_status(exported, 0);
    assert_contains(exported.err, "(100.0 %)");
    g_autoptr(ScImport) back = import_scratch("a.glb", (ScImportOptions){0});
    const ScBounds bounds = sc_level_bounds(back->level);
    ck_assert_float_eq(sc_level_grid(back->level)->metres_per_cell, 20);
    assert_vec3(bounds.min, 0, 0, 0);
    assert_vec3(bounds.max, 868 / 20.0F, 0, 8 / 20.0F);
}

static const struct {
    const char *arguments;
    int status;
    const char *message;
} refusals[] = {
    {"import big.obj", 2, "-o"},
    {"import big.obj -o big.obj", 2, "ends in .sconce"},
    {"bake x.sconce -o big.obj", 2, "ends in .sconce"},
    {"vis x.sconce -o big.obj", 2, "ends in .sconce"},
    {"import big.obj -o x.sconce --cell-size 0", 2, "more than 0"},
    {"import big.obj -o x.sconce --cell-size 1e9", 2, "must be from"},
    {"import big.obj -o x.sconce --max-edge 0,5", 2, "not “0,5”"},
    {"import bad.glb -o x.sconce", 1, "bad.glb: the file ends too early"},
    {"export x.sconce", 2, "-o"},
    {"export x.sconce -o x.sconce", 2, "ends in .glb"},
    {"export x.sconce -o x.glb", 1, "x.sconce: cannot be read"},
    {"export x.sconce -o x.obj --lights", 2, "needs a .glb or .gltf"},
};

START_TEST(a_refusal_has_its_status_and_writes_nothing)
{
    g_auto(Outcome) outcome = run_program(refusals[_i].arguments);
    assert_status(outcome, refusals[_i].status);
    assert_contains(outcome.err, refusals[_i].message);
    g_autofree char *path = scratch_path("x.sconce");
    ck_assert(!g_file_test(path, G_FILE_TEST_EXISTS));
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, import_warns_and_only_proposes_a_size);
    tcase_add_test(tests, an_export_lies_on_its_source);
    tcase_add_loop_test(tests, a_refusal_has_its_status_and_writes_nothing, 0,
                        G_N_ELEMENTS(refusals));
}
