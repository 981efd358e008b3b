/* Files that cannot be imported, and children that do not finish. */
#include "editor/exchange/scenes.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define PLY_HEADER(vertices)                                                                       \
    "ply\nformat ascii 1.0\nelement vertex " vertices "\nproperty float x\nproperty float y\n"     \
    "property float z\n"
#define PLY_FACE "element face 1\nproperty list uchar int vertex_indices\n"
#define POLL_INTERVAL_US 2000

static void assert_refused(const char *name, ScImportOptions options, const char *cause)
{
    g_autofree char *path = scratch_path(name);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(sc_import(path, &options, NULL, &error));
    assert_error_contains(error, cause);
    ck_assert_msg(g_str_has_prefix(error->message, path), "%s", error->message);
}

/* The name, the text and the cause. */
static const char *const bad_files[][3] = {
    {"a.blend", "BLENDER", "these can: .gltf .glb .obj"},
    {"a.obj", "", "the file is empty"},
    {"a.glb", "version https://git-lfs.example/spec/v1\noid sha256:0\n", "git lfs pull"},
    {"a.glb", "glTF\2", "cut off"},
    {"a.gltf", "{\"asset\":\n{\"vers", "line 2: the file ends too early"},
    {"a.gltf", "{\"asset\": {\"version\": \"1.0\"}}", "not glTF 2.0"},
    {"a.map", "version https://git-lfs.example/spec/v1\n", "git lfs pull"},
    {"a.fbx", "These words are not a scene of any kind at all.", "damaged"},
    {"a.dae", "<COLLADA><asset>", "damaged"},
    {"a.obj", SQUARE_OBJ "f 1 2 9\n", "line 9: the file is damaged"},
    {"a.obj", "v 0 0 0\nv 0 one 0\nv 1 0 0\n", "line 2: the file is damaged"},
    {"a.ply", PLY_HEADER("3") PLY_FACE "end_header\n0 0 0\n0 x 1\n1 0 0\n3 0 1 2", "a word among"},
    {"a.ply", PLY_HEADER("3") "property real w\nend_header\n", "line 7: this property"},
    {"a.obj", SQUARE_OBJ "l 1 2\nl 3 4\n", "no triangles (Points and lines left out: 2)"},
    {"a.obj", "v 0 0 0\nv 0 0 1\nv 5e6 0 0\nf 1 2 3\n", "choose a larger cell size"},
    {"a.ply", PLY_HEADER("1") "end_header\n0 0 0\n", "points but no faces"},
    {"a.ply", PLY_HEADER("3") PLY_FACE "end_header\n0 0 0\n0 0 1\n1 0 0\n3 0 1", "cut off"},
    {"a.ply", PLY_HEADER("2000000000") PLY_FACE "end_header\n0 0 0\n", "cut off"},
    {"a.ply", PLY_HEADER("3"), "no whole PLY header"},
};

START_TEST(a_bad_file_is_refused_with_its_cause)
{
    write_scratch(bad_files[_i][0], bad_files[_i][1], strlen(bad_files[_i][1]));
    assert_refused(bad_files[_i][0], (ScImportOptions){0}, bad_files[_i][2]);
}

/* Members of a glTF file, and the cause. A repeated key takes the place of the first. */
static const char *const bad_members[][2] = {
    {"'extensionsRequired': ['KHR_texture_basisu']", "KTX2 (KHR_texture_basisu); export it again"},
    {"'buffers': [{'uri': 'gone.bin', 'byteLength': 4}]", "“gone.bin”, which was not found"},
    {"'buffers': [{'uri': 'square data.bin', 'byteLength': 9000}]", "data.bin: the file ends too"},
    {"'nodes': [{'mesh': 0}], 'meshes': [" MESH_WITH(", 'COLOR_0': 77", "") "]",
     "“accessors” is wrong"},
    {"'nodes': [{'mesh': 0}], 'meshes': [" SQUARE_MESH "], 'bufferViews': []",
     "“bufferViews” is wrong"},
    {"'nodes': [{'mesh': 4}]", "“nodes” is wrong"},
    {"'nodes': [{'translation': [NaN, 0, 0]}]", "NaN"},
    {"'nodes': [{'children': [0]}]", "damaged"},
    {"'nodes': [{}]", "no triangles"},
};

START_TEST(gltf_that_would_be_misread_is_refused)
{
    g_autofree char *text = gltf_text(bad_members[_i][0]);
    write_scratch("bad.gltf", text, strlen(text));
    assert_refused("bad.gltf", (ScImportOptions){0}, bad_members[_i][1]);
}

/* What is left of "f 1/1 3/3 4/4", and the warning. */
static const char *const cut_faces[][2] = {
    {"", "may have been cut off: 1"},
    {"f", "cut off in the middle of them: 1"},
    {"f 1/1 3", "cut off in the middle of them: 1"},
    {"f 1/1 3/3 4", "cut off in the middle of them: 1"},
    {"f 1/1 3/3 4/", "cut off in the middle of them: 1"},
};

START_TEST(an_obj_that_is_cut_off_among_its_faces_says_so)
{
    g_autofree char *text = g_strconcat(SQUARE_OBJ "f 1/1 2/2 3/3\n", cut_faces[_i][0], NULL);
    g_autoptr(ScImport) import = import_text("a.obj", text, (ScImportOptions){0});
    ck_assert_uint_eq(sc_level_counts(import->level).triangles, 1);
    assert_warning(import, cut_faces[_i][1]);
}

START_TEST(a_whole_obj_is_not_taken_for_cut_off)
{
    g_autoptr(ScImport) import = import_text(
        "a.obj", SQUARE_OBJ "f -4/1 -3/2 -2/3\nf 1/1 3/3 \\\n-1/4", (ScImportOptions){0});
    ck_assert_uint_eq(sc_level_counts(import->level).triangles, 2);
    assert_no_warnings(import);
}

START_TEST(a_gltf_index_out_of_range_is_reported)
{
    g_autofree char *whole = gltf_text("'nodes': [{'mesh': 0}], 'meshes': [" SQUARE_MESH "]");
    g_autoptr(GString) text = g_string_new(whole);
    /* The second triangle needs the fourth vertex. */
    g_string_replace(text, "\"count\": 4", "\"count\": 3", 0);
    g_autoptr(ScImport) import = import_text("a.gltf", text->str, (ScImportOptions){0});
    ck_assert_uint_eq(sc_level_counts(import->level).triangles, 1);
    assert_warning(import, "missing or non-finite corners: 1");
}

START_TEST(a_camera_is_reported)
{
    g_autoptr(ScImport) import = import_gltf(
        "'nodes': [{'mesh': 0, 'children': [1]}, {'camera': 0}], 'meshes': [" SQUARE_MESH "],"
        "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 1}}]");
    assert_warning(import, "Cameras left out: 1");
}

START_TEST(a_bad_request_is_refused)
{
    g_free(scratch_file("a.obj", SQUARE_OBJ SQUARE_FACE));
    assert_refused("absent.obj", (ScImportOptions){0}, "absent.obj: cannot be read: No such file");
    assert_refused("a.obj", (ScImportOptions){.cell_size = -1}, "cell size must be");
    assert_refused("a.obj", (ScImportOptions){.max_edge = NAN}, "longest edge");
    assert_refused("a.obj", (ScImportOptions){.max_edge = 1e-5F}, "allow longer edges");
    g_autofree char *folder = scratch_path("no folder");
    assert_refused("a.obj", (ScImportOptions){.textures = folder}, "not a folder");
}

START_TEST(a_count_that_would_fill_memory_is_stopped)
{
    /* An accessor without data stands for zeros: 1.8 GB of them here. */
    g_autofree char *text = gltf_text(
        "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 4}],"
        " 'accessors': [{'type': 'VEC3', 'componentType': 5126, 'count': 150000000, 'sparse':"
        " {'count': 0, 'indices': {'bufferView': 0, 'componentType': 5125},"
        " 'values': {'bufferView': 0}}}]");
    write_scratch("huge.gltf", text, strlen(text));
    assert_refused("huge.gltf", (ScImportOptions){0}, "over 30000000 vertices");
}

/* An import of a pipe that nobody writes to, so that its child waits for ever. */
typedef struct {
    char *path;
    ScProgress *progress;
    GThread *thread;
    GError *error;
} Stuck;

static gpointer run_stuck(gpointer data)
{
    Stuck *stuck = data;
    return sc_import(stuck->path, &(ScImportOptions){0}, stuck->progress, &stuck->error);
}

static char *make_pipe(void)
{
    g_autofree char *name = g_strdup_printf("stuck-%d.obj", getpid());
    char *path = scratch_path(name);
    unlink(path);
    ck_assert_int_eq(mkfifo(path, 0600), 0);
    return path;
}

/* The child of `parent` that has been started on `path`, once there is one. */
static pid_t await_worker(pid_t parent, const char *path)
{
    g_autofree char *parent_line = g_strdup_printf("\nPPid:\t%d\n", parent);
    for (;; g_usleep(POLL_INTERVAL_US)) {
        g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
        for (const char *id = NULL; (id = g_dir_read_name(processes)) != NULL;) {
            g_autofree char *status_path = g_build_filename("/proc", id, "status", NULL);
            g_autofree char *command_path = g_build_filename("/proc", id, "cmdline", NULL);
            g_autofree char *status = NULL;
            g_autofree char *command = NULL;
            size_t size = 0;
            if (g_file_get_contents(status_path, &status, NULL, NULL) &&
                strstr(status, parent_line) != NULL &&
                g_file_get_contents(command_path, &command, &size, NULL) &&
                memmem(command, size, path, strlen(path)) != NULL)
                return (pid_t)g_ascii_strtoll(id, NULL, 10);
        }
    }
}

static pid_t start_stuck(Stuck *stuck)
{
    *stuck = (Stuck){make_pipe(), sc_progress_new()};
    stuck->thread = g_thread_new("import", run_stuck, stuck);
    return await_worker(getpid(), stuck->path);
}

static GError *finish_stuck(Stuck *stuck)
{
    ck_assert_ptr_null(g_thread_join(stuck->thread));
    assert_error_contains(stuck->error, stuck->path);
    sc_progress_unref(stuck->progress);
    g_free(stuck->path);
    return stuck->error;
}

START_TEST(cancelling_ends_the_child)
{
    Stuck stuck;
    const pid_t worker = start_stuck(&stuck);
    sc_progress_cancel(stuck.progress);
    g_autoptr(GError) error = finish_stuck(&stuck);
    ck_assert(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
    ck_assert_int_eq(kill(worker, 0), -1);
}

START_TEST(a_child_that_dies_becomes_an_error)
{
    /* Not SIGSEGV, which a sanitiser would catch. */
    static const int signals[] = {SIGILL, SIGKILL};
    static const char *const causes[] = {"the importer crashed", "memory ran out"};
    Stuck stuck;
    kill(start_stuck(&stuck), signals[_i]);
    g_autoptr(GError) error = finish_stuck(&stuck);
    assert_error_contains(error, causes[_i]);
}

START_TEST(the_child_does_not_outlive_its_parent)
{
    /* The orphan then falls to this process, which can wait for it. */
    ck_assert_int_eq(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
    g_autofree char *path = make_pipe();
    const pid_t parent = fork();
    ck_assert_int_ge(parent, 0);
    if (parent == 0)
        _exit(sc_import(path, &(ScImportOptions){0}, NULL, NULL) == NULL);
    const pid_t worker = await_worker(parent, path);
    kill(parent, SIGKILL);
    ck_assert_int_eq(waitpid(parent, NULL, 0), parent);
    ck_assert_int_eq(waitpid(worker, NULL, 0), worker);
}

START_TEST(progress_ends_at_one)
{
    g_autofree char *path = scratch_file("a.obj", SQUARE_OBJ SQUARE_FACE);
    g_autoptr(ScProgress) progress = sc_progress_new();
    g_autoptr(ScImport) import = sc_import(path, &(ScImportOptions){0}, progress, NULL);
    ck_assert_ptr_nonnull(import);
    ck_assert_double_eq(sc_progress_fraction(progress), 1);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_bad_file_is_refused_with_its_cause, 0, G_N_ELEMENTS(bad_files));
    tcase_add_loop_test(tests, gltf_that_would_be_misread_is_refused, 0, G_N_ELEMENTS(bad_members));
    tcase_add_loop_test(tests, an_obj_that_is_cut_off_among_its_faces_says_so, 0,
                        G_N_ELEMENTS(cut_faces));
    tcase_add_test(tests, a_whole_obj_is_not_taken_for_cut_off);
    tcase_add_test(tests, a_gltf_index_out_of_range_is_reported);
    tcase_add_test(tests, a_camera_is_reported);
    tcase_add_test(tests, a_bad_request_is_refused);
    tcase_add_test(tests, a_count_that_would_fill_memory_is_stopped);
    tcase_add_test(tests, cancelling_ends_the_child);
    tcase_add_loop_test(tests, a_child_that_dies_becomes_an_error, 0, 2);
    tcase_add_test(tests, the_child_does_not_outlive_its_parent);
    tcase_add_test(tests, progress_ends_at_one);
}
