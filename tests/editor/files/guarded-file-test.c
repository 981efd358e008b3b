#include "editor/files/guarded-file.h"
#include "model/file/disk.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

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
    ck_assert(g_error_matches(error, G_FILE_ERROR, SC_FILE_CHANGED));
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

static void assert_private_copy(const char *path, const char *expected)
{
    g_autofree char *text = file_text(path);
    ck_assert_str_eq(text, expected);
    GStatBuf status;
    ck_assert_int_eq(g_lstat(path, &status), 0);
    ck_assert_uint_eq(status.st_mode, S_IFREG | 0600);
}

START_TEST(a_backup_is_as_private_as_the_level_and_follows_no_link)
{
    g_autofree char *path = scratch_file("private.sconce", FIRST);
    g_autofree char *notes = scratch_file("notes.txt", "mine");
    g_autofree char *backup = backup_of(path);
    ck_assert(g_chmod(path, 0600) == 0 && symlink(notes, backup) == 0);
    g_autoptr(ScLevel) level = sc_level_new();
    g_auto(ScSaved) saved = {0};
    ck_assert(sc_guarded_save(level, path, NULL, &saved, NULL));
    assert_private_copy(backup, FIRST);
    g_autofree char *text = file_text(notes);
    ck_assert_str_eq(text, "mine");
}
END_TEST

START_TEST(each_overwritten_version_is_kept_under_its_own_name)
{
    g_autoptr(ScLevel) level = sc_level_new();
    g_auto(ScSaved) once = {0};
    g_auto(ScSaved) again = {0};
    g_autofree char *path = scratch_file("over.sconce", FIRST);
    ck_assert_int_eq(g_chmod(path, 0600), 0);
    ck_assert(sc_guarded_overwrite(level, path, &once, NULL));
    g_autoptr(GBytes) other = g_bytes_new_static(OTHER, strlen(OTHER));
    ck_assert(sc_disk_write(path, other, NULL) && sc_guarded_overwrite(level, path, &again, NULL));
    assert_contains(again.other_version, "/over.other-2.sconce");
    assert_private_copy(once.other_version, FIRST);
    assert_private_copy(again.other_version, OTHER);
}
END_TEST

START_TEST(a_version_that_cannot_be_kept_is_not_overwritten)
{
    /* The name leaves no room for a longer one. */
    g_autofree char *name = g_strnfill(NAME_MAX, 'x');
    g_autofree char *path = scratch_path(name);
    g_autoptr(GBytes) first = g_bytes_new_static(FIRST, strlen(FIRST));
    ck_assert(sc_disk_write(path, first, NULL));
    g_autoptr(ScLevel) level = sc_level_new();
    g_auto(ScSaved) saved = {0};
    ck_assert(!sc_guarded_overwrite(level, path, &saved, NULL));
    g_autofree char *text = file_text(path);
    ck_assert_str_eq(text, FIRST);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, saving_twice_keeps_the_real_previous_version);
    tcase_add_test(tests, other_contents_are_noticed_and_a_touch_or_a_removal_is_not);
    tcase_add_test(tests, a_full_disk_leaves_the_file_and_its_backup_whole);
    tcase_add_test(tests, a_backup_that_fails_does_not_stop_the_save);
    tcase_add_test(tests, a_backup_is_as_private_as_the_level_and_follows_no_link);
    tcase_add_test(tests, each_overwritten_version_is_kept_under_its_own_name);
    tcase_add_test(tests, a_version_that_cannot_be_kept_is_not_overwritten);
}
