#include "support/support.h"

#include "editor/exchange/import.h"

#include <glib/gstdio.h>

#define TIMEOUT_SECONDS 120

static char *scratch_folder;

char *scratch_path(const char *name)
{
    return g_build_filename(scratch_folder, name, NULL);
}

char *scratch_file(const char *name, const char *text)
{
    char *path = scratch_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    ck_assert_int_eq(g_mkdir_with_parents(folder, 0700), 0);
    ck_assert(g_file_set_contents(path, text, -1, NULL));
    return path;
}

char *source_path(const char *name)
{
    return g_build_filename(SOURCE_ROOT, name, NULL);
}

char *file_text(const char *path)
{
    char *text = NULL;
    ck_assert_msg(g_file_get_contents(path, &text, NULL, NULL), "%s cannot be read", path);
    return text;
}

static void remove_tree(const char *path)
{
    g_autoptr(GDir) folder = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        folder = g_dir_open(path, 0, NULL);
    const char *name = NULL;
    while (folder != NULL && (name = g_dir_read_name(folder)) != NULL) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_remove(path);
}

int main(int argc, char **argv)
{
    sc_import_run_worker_if_asked(argc, argv);
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    scratch_folder = g_dir_make_tmp("sconce-test-XXXXXX", NULL);
    g_assert(scratch_folder != NULL);

    g_autofree char *name = g_path_get_basename(argv[0]);
    Suite *suite = suite_create(name);
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failures = srunner_ntests_failed(runner);
    srunner_free(runner);

    remove_tree(scratch_folder);
    g_free(scratch_folder);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
