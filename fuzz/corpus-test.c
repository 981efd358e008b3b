/* Replays the corpus without libFuzzer. A file's name says whether it must be refused. */
#include "support/support.h"
#include "targets.h"

#include "model/file/disk.h"

static const struct {
    const char *folder;
    FuzzTarget run;
} targets[] = {
    {"fuzz/corpus/groove", fuzz_groove}, {"fuzz/corpus/fgd", fuzz_fgd},
    {"fuzz/corpus/level", fuzz_level},   {"fuzz/corpus/map", fuzz_map},
    {"fuzz/corpus/scene", fuzz_scene},   {"fuzz/corpus/wad", fuzz_wad},
};

START_TEST(each_file_is_read_or_refused_as_its_name_says)
{
    g_autofree char *corpus = source_path(targets[_i].folder);
    g_autofree char *scratch = scratch_path(".");
    g_autoptr(GDir) files = g_dir_open(corpus, 0, NULL);
    int replayed = 0;
    for (const char *name; (name = g_dir_read_name(files)) != NULL; replayed++) {
        g_autofree char *path = g_build_filename(corpus, name, NULL);
        g_autoptr(GBytes) input = sc_disk_read(path, NULL);
        const bool accepted = targets[_i].run(input, scratch);
        ck_assert_msg(accepted != g_str_has_prefix(name, "refused-"), "%s is %s", name,
                      accepted ? "accepted" : "refused");
    }
    ck_assert_int_gt(replayed, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_file_is_read_or_refused_as_its_name_says, 0,
                        G_N_ELEMENTS(targets));
}
