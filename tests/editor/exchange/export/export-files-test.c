/* An export replaces all of its files or none, and never a source. */
#include "editor/exchange/export/file-set.h"
#include "editor/exchange/exported.h"
#include "editor/exchange/scenes.h"
#include "support/program.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/inotify.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void list_folder(const char *folder, GPtrArray *lines)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries != NULL && (name = g_dir_read_name(entries)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *contents = NULL;
        size_t size = 0;
        g_file_get_contents(path, &contents, &size, NULL);
        g_autofree char *sum =
            g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)contents, size);
        g_ptr_array_add(lines, g_strdup_printf("%s %s", path, sum));
        if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            list_folder(path, lines);
    }
}

static int by_text(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The name and a digest of all that is in the scratch folder. */
static char *snapshot(void)
{
    g_autofree char *folder = scratch_path(".");
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    list_folder(folder, lines);
    g_ptr_array_sort(lines, by_text);
    g_ptr_array_add(lines, NULL);
    return g_strjoinv("\n", (char **)lines->pdata);
}

static void empty_folder(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries != NULL && (name = g_dir_read_name(entries)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            empty_folder(path);
        g_remove(path);
    }
}

static void set_up(void)
{
    g_autofree char *folder = scratch_path(".");
    empty_folder(folder);
}

static void assert_fails_and_changes_nothing(const ScLevel *level, const char *name,
                                             const char *message)
{
    g_autofree char *before = snapshot();
    g_autofree char *path = scratch_path(name);
    g_autoptr(GError) error = NULL;
    ck_assert(!sc_export(level, path, (ScExportOptions){0}, NULL, NULL, &error));
    assert_error_contains(error, message);
    g_autofree char *after = snapshot();
    ck_assert_str_eq(after, before);
}

static void make_folder(const char *name)
{
    g_autofree char *path = scratch_path(name);
    g_remove(path);
    ck_assert_int_eq(g_mkdir_with_parents(path, 0700), 0);
}

static void make_link(const char *name, const char *target)
{
    g_autofree char *path = scratch_path(name);
    ck_assert_int_eq(symlink(target, path), 0);
}

static const struct {
    const char *name, *blocked;
} blockages[] = {
    {"a.glb", "a.glb"},        {"a.glb", "a.level.json"},  {"a.gltf", "a.gltf"},
    {"a.gltf", "a.bin"},       {"a.gltf", "a.level.json"}, {"a.obj", "a.obj"},
    {"a.obj", "a.mtl"},        {"a.obj", "a.level.json"},  {"a.obj", "a-textures/1.png"},
    {"a.ply", "a.level.json"},
};

START_TEST(a_file_that_cannot_be_written_keeps_the_others_as_they_were)
{
    const bool over_an_export = _i % 2;
    g_autoptr(ScLevel) old = test_level("game");
    g_autoptr(ScLevel) level = test_level("every-kind");
    if (over_an_export)
        export_scratch(old, blockages[_i / 2].name, (ScExportOptions){0});
    make_folder(blockages[_i / 2].blocked);
    g_autofree char *message = g_strconcat(blockages[_i / 2].blocked, ": cannot be written", NULL);
    assert_fails_and_changes_nothing(level, blockages[_i / 2].name, message);
}

START_TEST(a_full_disk_keeps_the_old_export)
{
    g_autoptr(ScLevel) old = test_level("game");
    g_autoptr(ScLevel) level = test_level("every-kind");
    export_scratch(old, "a.gltf", (ScExportOptions){0});
    /* Enough for the .bin and the .level.json. */
    const struct rlimit limit = {16000, RLIM_INFINITY};
    ck_assert(signal(SIGXFSZ, SIG_IGN) != SIG_ERR && setrlimit(RLIMIT_FSIZE, &limit) == 0);
    assert_fails_and_changes_nothing(level, "a.gltf", "/a.gltf: cannot be written");
}

START_TEST(a_failed_rename_brings_the_old_files_back)
{
    g_autofree char *old = scratch_file("a.bin", "old");
    g_autofree char *folder = g_path_get_dirname(old);
    g_autofree char *before = snapshot();
    /* The last name is free when it is checked, and a folder by the time of its rename. */
    static const char *const names[] = {"a.bin", "a.json", "textures/1.png", "textures"};
    g_autoptr(GArray) files = sc_file_set_new();
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        sc_file_set_add(files, scratch_path(names[i]), g_bytes_new_static("new", 3));
    g_autoptr(GError) error = NULL;
    ck_assert(!sc_file_set_write(files, folder, &error));
    assert_error_contains(error, "textures: cannot be written");
    g_autofree char *after = snapshot();
    ck_assert_str_eq(after, before);
}

START_TEST(links_and_permissions_are_kept_and_nothing_is_left_over)
{
    g_autoptr(ScLevel) level = test_level("game");
    make_folder("game");
    make_folder(".sconce-export-KILLED");
    g_free(scratch_file(".sconce-export-KILLED/new-0", "half"));
    make_link("a.bin", "game/data.bin");
    g_autofree char *path = scratch_file("a.gltf", "old");
    g_chmod(path, 0600);
    export_scratch(level, "a.gltf", (ScExportOptions){0});
    GStatBuf status;
    ck_assert(g_stat(path, &status) == 0 && (status.st_mode & 0777) == 0600);
    g_autofree char *link = scratch_path("a.bin");
    ck_assert(g_file_test(link, G_FILE_TEST_IS_SYMLINK) && g_file_test(link, G_FILE_TEST_EXISTS));
    g_autofree char *files = snapshot();
    ck_assert_ptr_null(strstr(files, ".sconce-"));
}

static const struct {
    const char *source, *name, *refused;
} clashes[] = {
    {"a.obj", "a.obj", "a.obj"},
    {"a.obj", "./b-textures/../a.obj", "a.obj"},
    {"a.obj", "here/a.obj", "here/a.obj"},
    {"here/a.obj", "a.obj", "a.obj"},
    {"a.obj", "link.glb", "link.glb"},
    {"a.obj", "paints.obj", "paints.mtl"},
    {"a.obj", "b.obj", "b-textures/1.png"},
    {"c.gltf", "c.gltf", "c.gltf"},
    {"c.gltf", "square data.gltf", "square data.bin"},
};

static void write_sources(void)
{
    make_folder("b-textures");
    make_link("here", ".");
    make_link("link.glb", "a.obj");
    write_solid_png("b-textures/1.png", (ScColor){10, 20, 30});
    g_free(scratch_file("paints.mtl", "newmtl a\nmap_Kd b-textures/1.png\n"));
    g_free(scratch_file("a.obj", "mtllib paints.mtl\nusemtl a\n" SQUARE_OBJ SQUARE_FACE));
    g_autofree char *gltf = gltf_text("'nodes': [{'mesh': 0}], 'meshes': [" SQUARE_MESH "]");
    g_free(scratch_file("c.gltf", gltf));
}

START_TEST(no_source_is_replaced)
{
    write_sources();
    g_autoptr(ScImport) import = import_scratch(clashes[_i].source, (ScImportOptions){0});
    g_autofree char *message = g_strconcat(clashes[_i].refused, ": the level was made from", NULL);
    assert_fails_and_changes_nothing(import->level, clashes[_i].name, message);
    export_scratch(import->level, "other.obj", (ScExportOptions){0});
}

START_TEST(the_command_spares_the_sources_of_a_saved_level)
{
    write_sources();
    g_auto(Outcome) imported = run_program("import a.obj -o a.sconce");
    assert_status(imported, 0);
    g_autofree char *before = snapshot();
    g_auto(Outcome) exported = run_program("export a.sconce -o paints.obj");
    assert_status(exported, 1);
    assert_contains(exported.err, "paints.mtl: the level was made from this file");
    g_autofree char *after = snapshot();
    ck_assert_str_eq(after, before);
}

#define MANY_FILES 3

static char *numbered_path(int number)
{
    g_autofree char *name = g_strdup_printf("many-%d", number);
    return scratch_path(name);
}

/* The kernel sends the signal at the first rename. */
START_TEST(a_signal_between_two_renames_waits_for_the_last)
{
    g_autofree char *folder = scratch_path(".");
    g_autoptr(GArray) files = sc_file_set_new();
    for (int i = 0; i < MANY_FILES; i++)
        sc_file_set_add(files, numbered_path(i), g_bytes_new_static("new", 3));
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGTERM, SIG_DFL);
        const int watch = inotify_init();
        inotify_add_watch(watch, folder, IN_MOVED_TO);
        fcntl(watch, F_SETFL, O_ASYNC);
        fcntl(watch, F_SETOWN, getpid());
        fcntl(watch, F_SETSIG, SIGTERM);
        sc_file_set_write(files, folder, NULL);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    for (int i = 0; i < MANY_FILES; i++) {
        g_autofree char *path = numbered_path(i);
        ck_assert(g_file_test(path, G_FILE_TEST_EXISTS));
    }
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_signal_between_two_renames_waits_for_the_last);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, a_file_that_cannot_be_written_keeps_the_others_as_they_were, 0,
                        2 * G_N_ELEMENTS(blockages));
    tcase_add_test(tests, a_full_disk_keeps_the_old_export);
    tcase_add_test(tests, a_failed_rename_brings_the_old_files_back);
    tcase_add_test(tests, links_and_permissions_are_kept_and_nothing_is_left_over);
    tcase_add_loop_test(tests, no_source_is_replaced, 0, G_N_ELEMENTS(clashes));
    tcase_add_test(tests, the_command_spares_the_sources_of_a_saved_level);
}
