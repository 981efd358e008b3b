#include "support/support.h"

#include "model/file/disk.h"
#include "model/file/paths.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/xattr.h>
#include <unistd.h>

/* Root may write anywhere, so a test of permissions takes another user's id. */
#define UNPRIVILEGED_USER 65534

static bool write_text(const char *path, const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return sc_disk_write(path, bytes, error);
}

static void assert_holds(const char *path, const char *expected)
{
    g_autofree char *text = file_text(path);
    ck_assert_str_eq(text, expected);
}

static int count_files_beside(const char *path)
{
    g_autofree char *name = g_path_get_dirname(path);
    g_autoptr(GDir) folder = g_dir_open(name, 0, NULL);
    int count = 0;
    while (g_dir_read_name(folder) != NULL)
        count++;
    return count;
}

START_TEST(a_write_replaces_the_file_and_keeps_its_permissions)
{
    g_autofree char *path = scratch_file("replace/level", "the old text");
    ck_assert_int_eq(g_chmod(path, 0640), 0);
    /* One who is reading the old file goes on seeing all of it. */
    FILE *reader = fopen(path, "r");
    ck_assert(write_text(path, "new", NULL));
    ck_assert_int_eq(fgetc(reader), 't');
    fclose(reader);

    assert_holds(path, "new");
    GStatBuf status;
    ck_assert_int_eq(g_stat(path, &status), 0);
    ck_assert_int_eq(status.st_mode & 0777, 0640);
    ck_assert_int_eq(count_files_beside(path), 1);
}
END_TEST

START_TEST(a_write_keeps_owner_group_and_attributes)
{
    g_autofree char *path = scratch_file("owned/level", "old");
    /* Only root may give a file away, and not every file system has attributes. */
    const bool given = chown(path, UNPRIVILEGED_USER, UNPRIVILEGED_USER) == 0;
    const bool tagged = setxattr(path, "user.tag", "red", 3, 0) == 0;
    ck_assert(write_text(path, "new", NULL));
    GStatBuf status;
    ck_assert_int_eq(g_stat(path, &status), 0);
    ck_assert_uint_eq(status.st_uid, given ? UNPRIVILEGED_USER : getuid());
    ck_assert_uint_eq(status.st_gid, given ? UNPRIVILEGED_USER : getgid());
    char tag[4] = "";
    getxattr(path, "user.tag", tag, 3);
    ck_assert_str_eq(tag, tagged ? "red" : "");
}
END_TEST

START_TEST(a_conditional_write_needs_the_file_that_it_expects)
{
    g_autofree char *path = scratch_file("conditional/level", "theirs");
    g_autoptr(GBytes) theirs = g_bytes_new_static("theirs", 6);
    g_autoptr(GBytes) ours = g_bytes_new_static("ours", 4);
    g_autoptr(GError) error = NULL;
    ck_assert(!sc_disk_write_over(path, NULL, ours, NULL));
    ck_assert(!sc_disk_write_over(path, ours, ours, &error));
    ck_assert(g_error_matches(error, G_FILE_ERROR, SC_FILE_CHANGED));
    assert_holds(path, "theirs");
    ck_assert(sc_disk_write_over(path, theirs, ours, NULL));
    assert_holds(path, "ours");
    ck_assert_int_eq(g_remove(path), 0);
    ck_assert(!sc_disk_write_over(path, ours, ours, NULL));
    ck_assert_int_eq(count_files_beside(path), 0);
}
END_TEST

START_TEST(a_write_that_fails_halfway_leaves_the_old_file_whole)
{
    g_autofree char *path = scratch_file("full/level", "old");
    g_autofree char *long_text = g_strnfill(100000, 'x');
    g_autoptr(GError) error = NULL;
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){50000, usual.rlim_max});
    const bool written = write_text(path, long_text, &error);
    setrlimit(RLIMIT_FSIZE, &usual);

    ck_assert(!written);
    assert_error_contains(error, "full/level: cannot be written: File too large");
    assert_holds(path, "old");
    ck_assert_int_eq(count_files_beside(path), 1);
}
END_TEST

START_TEST(a_write_removes_temporary_files_but_for_those_in_use)
{
    g_autofree char *abandoned = scratch_file("litter/.sconce-save-AAAAAA", "half");
    g_autofree char *in_use = scratch_file("litter/.sconce-save-BBBBBB", "half");
    g_autofree char *users = scratch_file("litter/.sconce-save-notes", "mine");
    g_autofree char *path = scratch_path("litter/level");
    FILE *writer = fopen(in_use, "a");
    ck_assert_int_eq(flock(fileno(writer), LOCK_EX), 0);
    ck_assert(write_text(path, "new", NULL));
    fclose(writer);
    ck_assert(!g_file_test(abandoned, G_FILE_TEST_EXISTS));
    assert_holds(in_use, "half");
    assert_holds(users, "mine");
}
END_TEST

START_TEST(a_read_only_file_or_folder_is_left_alone)
{
    g_autofree char *path = scratch_file(_i == 0 ? "file/level" : "folder/level", "old");
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *before = g_get_current_dir();
    ck_assert(g_chmod(path, _i == 0 ? 0444 : 0666) == 0 && g_chdir(folder) == 0);
    ck_assert_int_eq(g_chmod(folder, _i == 0 ? 0777 : 0555), 0);
    const bool root = getuid() == 0;
    if (root)
        ck_assert_int_eq(setresuid(UNPRIVILEGED_USER, UNPRIVILEGED_USER, 0), 0);
    g_autoptr(GError) error = NULL;
    write_text("level", "new", &error);
    if (root)
        ck_assert_int_eq(setresuid(0, 0, 0), 0);
    ck_assert(g_chmod(folder, 0700) == 0 && g_chdir(before) == 0);

    assert_error_contains(error, "level: cannot be written: Permission denied");
    assert_holds(path, "old");
}
END_TEST

START_TEST(a_symbolic_link_stays_a_link_even_to_a_missing_file)
{
    g_autofree char *target = scratch_file(_i == 0 ? "there/real/level" : "gone/real/level", "old");
    g_autofree char *link = scratch_path(_i == 0 ? "there/link" : "gone/link");
    ck_assert_int_eq(symlink("real/level", link), 0);
    if (_i == 1)
        g_unlink(target);
    ck_assert(write_text(link, "new", NULL));
    ck_assert(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
    assert_holds(target, "new");
}
END_TEST

START_TEST(errors_name_the_path_and_the_cause)
{
    static const char *const causes[][2] = {
        {"missing/level", "No such file"}, {".", "Is a directory"}, {"loop", "Too many levels"}};
    g_autofree char *path = scratch_path(causes[_i][0]);
    if (g_str_has_suffix(path, "loop"))
        ck_assert_int_eq(symlink("loop", path), 0);
    g_autoptr(GError) reading = NULL;
    g_autoptr(GError) writing = NULL;
    ck_assert_ptr_null(sc_disk_read(path, &reading));
    ck_assert(!write_text(path, "new", &writing));
    assert_error_contains(reading, path);
    assert_error_contains(reading, causes[_i][1]);
    assert_error_contains(writing, path);
    assert_error_contains(writing, causes[_i][1]);
}
END_TEST

START_TEST(spells_a_path_from_another_folder)
{
    static const char *const cases[][3] = {
        {"/a/b/c.png", "/a/b", "c.png"},
        {"/a/bc/d.png", "/a/b/", "../bc/d.png"},
        {"/a/c.png", "/", "a/c.png"},
        {"/c.png", "/a/./b", "../../c.png"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *relative = sc_path_relative_to(cases[i][0], cases[i][1]);
        ck_assert_str_eq(relative, cases[i][2]);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_write_replaces_the_file_and_keeps_its_permissions);
    tcase_add_test(tests, a_write_keeps_owner_group_and_attributes);
    tcase_add_test(tests, a_conditional_write_needs_the_file_that_it_expects);
    tcase_add_test(tests, a_write_removes_temporary_files_but_for_those_in_use);
    tcase_add_test(tests, a_write_that_fails_halfway_leaves_the_old_file_whole);
    tcase_add_loop_test(tests, a_read_only_file_or_folder_is_left_alone, 0, 2);
    tcase_add_loop_test(tests, a_symbolic_link_stays_a_link_even_to_a_missing_file, 0, 2);
    tcase_add_loop_test(tests, errors_name_the_path_and_the_cause, 0, 3);
    tcase_add_test(tests, spells_a_path_from_another_folder);
}
