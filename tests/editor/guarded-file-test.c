#include "editor/guarded-file.h"
#include "support/support.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#define FIRST "{\"format\": \"sconce-level\", \"version\": 1}"
#define OTHER "{\"format\": \"sconce-level\", \"version\": 1} "

static char *backup_of(const char *path)
{
    return g_strconcat(path, ".bak", NULL);
}

START_TEST(saving_twice_keeps_the_real_previous_version)
{
    g_autofree char *path = scratch_file("twice.sconce", FIRST);
    g_autofree char *stamp = NULL;
    g_autoptr(ScLevel) level = sc_guarded_open(path, &stamp, NULL);
    g_auto(ScSaved) once = {0};
    g_auto(ScSaved) again = {0};
    ck_assert(sc_guarded_save(level, path, stamp, &once, NULL));
    ck_assert(sc_guarded_save(level, path, once.stamp, &again, NULL));
    g_autofree char *backup = backup_of(path);
    g_autofree char *kept = file_text(backup);
    ck_assert_str_eq(kept, FIRST);
}
END_TEST

START_TEST(other_contents_are_noticed_and_a_touch_or_a_removal_is_not)
{
    g_autofree char *path = scratch_file("shared.sconce", FIRST);
    g_autofree char *stamp = NULL;
    g_autoptr(ScLevel) level = sc_guarded_open(path, &stamp, NULL);
    g_auto(ScSaved) saved = {0};
    g_autoptr(GError) error = NULL;
    g_free(scratch_file("shared.sconce", OTHER));
    ck_assert(!sc_guarded_save(level, path, stamp, &saved, &error));
    ck_assert(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG));
    g_autofree char *theirs = file_text(path);
    ck_assert_str_eq(theirs, OTHER);

    g_free(scratch_file("shared.sconce", FIRST));
    ck_assert(sc_guarded_save(level, path, stamp, &saved, NULL));
    sc_saved_clear(&saved);
    ck_assert_int_eq(g_remove(path), 0);
    ck_assert(sc_guarded_save(level, path, stamp, &saved, NULL));
}
END_TEST

START_TEST(a_full_disk_leaves_the_file_and_its_backup_whole)
{
    g_autofree char *path = scratch_file("full.sconce", FIRST);
    g_autofree char *backup = scratch_file("full.sconce.bak", OTHER);
    g_autoptr(ScLevel) level = sc_level_new();
    g_auto(ScSaved) saved = {0};
    g_autoptr(GError) error = NULL;
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){200, usual.rlim_max});
    const bool done = sc_guarded_save(level, path, NULL, &saved, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    ck_assert(!done);
    assert_error_contains(error, "full.sconce: cannot be written");
    g_autofree char *file = file_text(path);
    g_autofree char *kept = file_text(backup);
    ck_assert_str_eq(file, FIRST);
    ck_assert_str_eq(kept, OTHER);
}
END_TEST

START_TEST(a_backup_that_fails_does_not_stop_the_save)
{
    g_autofree char *path = scratch_file("blocked.sconce", FIRST);
    g_free(scratch_file("blocked.sconce.bak/in-the-way", ""));
    g_autoptr(ScLevel) level = sc_level_new();
    g_auto(ScSaved) saved = {0};
    ck_assert(sc_guarded_save(level, path, NULL, &saved, NULL));
    assert_error_contains(saved.backup_error, "blocked.sconce.bak");
    g_autofree char *file = file_text(path);
    assert_contains(file, "\"zones\"");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, saving_twice_keeps_the_real_previous_version);
    tcase_add_test(tests, other_contents_are_noticed_and_a_touch_or_a_removal_is_not);
    tcase_add_test(tests, a_full_disk_leaves_the_file_and_its_backup_whole);
    tcase_add_test(tests, a_backup_that_fails_does_not_stop_the_save);
}
