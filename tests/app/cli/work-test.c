/* No command destroys work, and none gives away or pulls in what is private. */
#include "support/program.h"

#include "editor/exchange/maps.h"
#include "editor/exchange/provenance.h"
#include "editor/files/level-file.h"
#include "model/file/disk.h"
#include "model/file/level-json.h"
#include "model/file/record-reader.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define TEXTURED_OBJ "mtllib a.mtl\nusemtl M\n" SQUARE_OBJ SQUARE_FACE
#define LARGER_OBJ TEXTURED_OBJ "v 0 0 3\nv 3 0 3\nf 2/2 5/1 6/3\n"
#define IMPORT "import art/a.obj -o a.sconce"
#define RED ((ScColor){255, 0, 0})
#define BLUE ((ScColor){0, 0, 255})

static void write_text(const char *name, const char *text)
{
    g_free(scratch_file(name, text));
}

/* Makes the scratch folder the working one. */
static void set_up(void)
{
    g_autofree char *folder = scratch_path(".");
    ck_assert_int_eq(g_chdir(folder), 0);
    g_remove("a.sconce");
    g_remove("a.sconce.bak");
    write_text("art/a.obj", TEXTURED_OBJ);
    write_text("art/a.mtl", "newmtl M\nmap_Kd a.png\n");
    write_solid_png("art/a.png", RED);
}

static void succeed(const char *arguments)
{
    g_auto(Outcome) outcome = run_program(arguments);
    assert_status(outcome, 0);
}

static void assert_says(const char *arguments, int status, const char *message)
{
    g_auto(Outcome) outcome = run_program(arguments);
    assert_status(outcome, status);
    assert_contains(outcome.err, message);
}

static void assert_refused(const char *arguments, const char *message, const char *kept)
{
    g_autofree char *before = file_text(kept);
    assert_says(arguments, 1, message);
    g_autofree char *after = file_text(kept);
    ck_assert(g_str_equal(before, after));
}

static ScLevel *open_level(const char *path)
{
    g_autoptr(GError) error = NULL;
    ScLevel *level = sc_level_open(path, &error);
    assert_no_error(error);
    return level;
}

/* Sets a key of the kind's first record. Adds a record for a NULL key, and removes it for a NULL
 * value. Bytes are the text's own, and a map is emptied. */
static void change(const char *path, ScKind kind, const char *key, const char *text)
{
    g_autoptr(ScLevel) level = open_level(path);
    if (key == NULL) {
        put(level, sc_record_new(kind));
    } else if (text == NULL) {
        sc_record_unref(sc_level_swap(level, sc_record_key(sc_level_at(level, kind, 0)), NULL));
    } else {
        ScRecord *record = sc_record_copy(sc_level_at(level, kind, 0));
        const ScProperty *property = sc_record_property(kind, key);
        if (property->type == SC_VALUE_BYTES)
            sc_bytes_take(SC_FIELD(GBytes *, record, property), g_bytes_new(text, strlen(text)));
        else if (property->type == SC_VALUE_MAP)
            sc_property_release(property, record);
        else
            ck_assert(sc_record_set_from_text(record, key, text, NULL));
        put(level, record);
    }
    ck_assert(sc_level_save(level, path, NULL));
}

START_TEST(the_commands_can_be_run_over_and_over)
{
    write_text("art/b.map", WORLD(CUBE("a") BOX(512, 0, 0, 576, 64, 64, "a"))
                                ENTITY("light", KEY("origin", "32 32 96")));
    for (int run = 0; run < 2; run++) {
        succeed(_i == 0 ? IMPORT : "import art/b.map -o a.sconce");
        succeed("bake a.sconce --preset dusk --quality classic");
        succeed("vis a.sconce --regions blocks");
        write_text("art/a.obj", run == 0 ? LARGER_OBJ : TEXTURED_OBJ);
        succeed("reload a.sconce");
    }
    succeed(IMPORT " --cell-size 2");
    ck_assert(!g_file_test("a.sconce.bak", G_FILE_TEST_EXISTS));
}
END_TEST

static const struct {
    ScKind kind;
    bool needs_digests;
    const char *key, *value;
} changes[] = {
    {SC_KIND_TILE, false, "paint_color", "four RGBA colors"},
    {SC_KIND_TILE, false, "position", "1,0,0"},
    {SC_KIND_TILE, false, "position", NULL},
    {SC_KIND_LIGHT},
    {SC_KIND_BRUSH},
    {SC_KIND_OBJECT},
    {SC_KIND_GROUP},
    {SC_KIND_LAYER},
    {SC_KIND_MATERIAL, false, "opacity", "0.5"},
    {SC_KIND_ZONE, false, "fog_color", "#123456"},
    {SC_KIND_SETTINGS, false, "author", "Me"},
    {SC_KIND_BAKE, true, "sun_azimuth", "12"},
    {SC_KIND_REGIONS, true, "masks", "5"},
    {SC_KIND_GRID, true, "width", "9"},
};

START_TEST(an_import_over_any_work_is_refused)
{
    succeed(IMPORT);
    change("a.sconce", changes[_i].kind, changes[_i].key, changes[_i].value);
    succeed("bake a.sconce --quality classic");
    succeed("vis a.sconce --regions keep");
    succeed("reload a.sconce");
    assert_refused(IMPORT, "sconce reload", "a.sconce");
    assert_refused(IMPORT, "--replace", "a.sconce");
    succeed(IMPORT " --replace");
    succeed(IMPORT);
}
END_TEST

START_TEST(a_level_without_digests_is_refused_or_else_kept_as_a_backup)
{
    succeed(IMPORT);
    change("a.sconce", SC_KIND_IMPORT, "digests", "");
    succeed("bake a.sconce --preset night --quality classic");
    change("a.sconce", changes[_i].kind, changes[_i].key, changes[_i].value);
    if (!changes[_i].needs_digests) {
        assert_refused(IMPORT, "--replace", "a.sconce");
        return;
    }
    g_autofree char *before = file_text("a.sconce");
    succeed(IMPORT);
    g_autofree char *backup = file_text("a.sconce.bak");
    ck_assert(g_str_equal(backup, before));
}
END_TEST

START_TEST(an_output_replaces_no_source_and_keeps_a_level_with_work)
{
    assert_refused("import art/a.obj -o art/a.mtl --replace", "made from", "art/a.mtl");
    succeed(IMPORT);
    assert_refused("bake a.sconce -o art/a.mtl", "made from", "art/a.mtl");
    assert_refused("vis a.sconce -o art/../art/a.png", "made from", "art/a.png");
    assert_refused("render a.sconce -o art/a.png", "made from", "art/a.png");
    const char *hut = "{\"format\": \"sconce-level\", \"brushes\": [{}]}";
    write_text("hut.sconce", hut);
    succeed("bake a.sconce -o hut.sconce --quality classic");
    g_autofree char *backup = file_text("hut.sconce.bak");
    ck_assert_str_eq(backup, hut);
    write_text("later.sconce", "{\"format\": \"sconce-level\", \"version\": 99}");
    assert_refused("import art/a.obj -o later.sconce", "--replace", "later.sconce");
    size_t size = 0;
    g_autofree char *wide = g_convert(hut, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    write_scratch("wide.sconce", wide, size);
    assert_says("import art/a.obj -o wide.sconce", 1, "--replace");
}
END_TEST

START_TEST(an_export_does_not_replace_its_level)
{
    succeed("import art/a.obj -o plain");
    assert_says("export plain -o art/../plain", 2, "the level itself");
    succeed("info plain");
}
END_TEST

static bool names_author(GBytes *bytes)
{
    return memmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), "Author", 6) != NULL;
}

/* An untouched import without digests, whose texture is its image file with all its chunks. */
static void write_level_with_author(void)
{
    succeed(IMPORT);
    change("a.sconce", SC_KIND_IMPORT, "digests", "");
    g_autoptr(ScLevel) level = open_level("a.sconce");
    ScTexture *texture = (ScTexture *)sc_record_copy(sc_level_at(level, SC_KIND_TEXTURE, 0));
    sc_bytes_take(&texture->png, png_with_author(texture->png));
    put(level, SC_RECORD(texture));
    g_autoptr(GHashTable) files =
        sc_import_record_files(sc_import_record_cast(sc_level_at(level, SC_KIND_IMPORT, 0)));
    sc_provenance_update(level, files);
    ck_assert(sc_level_save(level, "a.sconce", NULL));
}

START_TEST(the_image_texts_of_an_old_level_are_dropped_and_that_is_no_work)
{
    write_level_with_author();
    succeed("export a.sconce -o a.glb");
    g_autoptr(GBytes) exported = sc_disk_read("a.glb", NULL);
    ck_assert(!names_author(exported));
    succeed("bake a.sconce -o b.sconce --quality classic");
    g_autoptr(GBytes) saved = sc_disk_read("b.sconce", NULL);
    g_autoptr(ScLevel) undecoded = sc_level_from_json(saved, NULL);
    ck_assert(!names_author(sc_level_texture(undecoded, 1)->png));
    succeed(IMPORT);
    succeed("import art/a.obj -o b.sconce");
}
END_TEST

START_TEST(a_command_names_the_option_that_would_read_more)
{
    write_solid_png("private/b.png", RED);
    write_text("art/a.mtl", "newmtl M\nmap_Kd ../private/b.png\n");
    assert_says(IMPORT, 0, "/private/b.png, pass that to --allow");
    g_autofree char *plain = gltf_text("'nodes': [{'mesh': 0}], 'meshes': [" MESH_WITH(
        ", 'COLOR_0': " RGB_COLORS ", 'COLOR_1': " RGBA_COLORS, "") "]");
    g_autoptr(GString) text = g_string_new(plain);
    g_string_replace(text, "square%20", "../square%20", 1);
    write_text("art/b.gltf", text->str);
    assert_says("import art/b.gltf -o a.sconce", 1, "data.bin, pass that to --allow");
    assert_says("import art/b.gltf -o a.sconce --allow 'square data.bin'", 0,
                "--color-layer COLOR_1");
    ck_assert_int_eq(g_rename("square data.bin", "private/square data.bin"), 0);
    g_string_replace(text, "../", "../private/", 1);
    write_text("art/b.gltf", text->str);
    assert_refused("reload a.sconce", "data.bin, pass that to --allow", "a.sconce");
}
END_TEST

static bool is_being_saved(void)
{
    g_autoptr(GDir) entries = g_dir_open(".", 0, NULL);
    for (const char *name; (name = g_dir_read_name(entries)) != NULL;) {
        if (g_str_has_prefix(name, ".sconce-save-"))
            return true;
    }
    return false;
}

START_TEST(a_command_leaves_a_save_that_was_made_while_it_ran)
{
    static const char *const commands[] = {"bake", "vis", "reload"};
    succeed(IMPORT);
    /* The lock that writers take holds the command just before its rename. */
    const int lock = g_open("a.sconce", O_WRONLY | O_CLOEXEC, 0);
    ck_assert_int_eq(fcntl(lock, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK}), 0);
    g_autoptr(GSubprocess) command = g_subprocess_new(
        G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL, g_getenv("SCONCE"), commands[_i], "a.sconce", NULL);
    while (!is_being_saved())
        g_usleep(1000);
    change("a.sconce", SC_KIND_BRUSH, NULL, NULL);
    close(lock);
    g_autofree char *message = NULL;
    g_subprocess_communicate_utf8(command, NULL, NULL, NULL, &message, NULL);
    ck_assert_int_eq(g_subprocess_get_exit_status(command), 1);
    assert_contains(message, "a.sconce: was changed by another program");
    g_autoptr(ScLevel) level = open_level("a.sconce");
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_BRUSH), 1);
    ck_assert(!is_being_saved());
}
END_TEST

static size_t triangles_in(const char *path)
{
    g_autoptr(ScLevel) level = open_level(path);
    return sc_level_counts(level).triangles;
}

START_TEST(sources_are_found_through_symbolic_links)
{
    ck_assert_int_eq(g_mkdir_with_parents("deep/er/levels", 0700), 0);
    ck_assert(symlink("deep/er/levels", "levels") == 0 &&
              symlink("levels/b.sconce", "link.sconce") == 0);
    succeed("import levels/../../../art/a.obj -o levels/b.sconce");
    g_autofree char *text = file_text("levels/b.sconce");
    assert_contains(text, "\"source\": \"../../../art/a.obj\"");
    write_text("art/a.obj", LARGER_OBJ);
    succeed("reload link.sconce -o elsewhere.sconce");
    ck_assert_uint_eq(triangles_in("levels/b.sconce"), 2);
    ck_assert_uint_eq(triangles_in("elsewhere.sconce"), 3);
    write_text("art/a.obj", TEXTURED_OBJ);
    succeed("reload elsewhere.sconce");
    ck_assert_uint_eq(triangles_in("elsewhere.sconce"), 2);
}
END_TEST

START_TEST(no_stored_path_names_the_home_folder)
{
    write_solid_png("users/robin/paint/b.png", BLUE);
    write_text("users/robin/b.obj", "mtllib b.mtl\nusemtl M\n" SQUARE_OBJ SQUARE_FACE);
    write_text("users/robin/b.mtl", "newmtl M\nmap_Kd b.png\n");
    write_text("art/a.mtl", "newmtl M\nmap_Kd b.png\n");
    g_autofree char *home = scratch_path("users/robin");
    g_setenv("HOME", home, TRUE);
    succeed(_i == 0 ? "import ~/b.obj -o a.sconce --textures ~/paint"
                    : IMPORT " --textures ~/paint --allow ~/b.mtl");
    write_solid_png("users/robin/paint/b.png", RED);
    succeed("reload a.sconce");
    g_autofree char *text = file_text("a.sconce");
    ck_assert_ptr_null(strstr(text, "robin"));
    g_autoptr(ScLevel) level = open_level("a.sconce");
    const ScTexture *texture = sc_level_texture(level, material_of_tile(level, 0)->texture);
    assert_rgb(*(const ScRgba *)g_bytes_get_data(texture->pixels, NULL), 255, 0, 0);
}
END_TEST

START_TEST(a_level_from_elsewhere_cannot_allow_itself_anything)
{
    write_solid_png("private/b.png", RED);
    write_text("art/a.mtl", "newmtl M\nmap_Kd ../private/b.png\n");
    succeed(_i == 0 ? IMPORT " --textures private" : IMPORT " --textures private --allow private");
    change("a.sconce", SC_KIND_IMPORT, "signature", "another user's");
    /* What the level holds already is no secret from it, and earns it no trust. */
    succeed("reload a.sconce");
    write_solid_png("private/b.png", BLUE);
    assert_refused("reload a.sconce", "/private, pass that to --allow", "a.sconce");
    succeed("reload a.sconce --allow private");
    write_solid_png("private/b.png", RED);
    succeed("reload a.sconce");
}
END_TEST

START_TEST(a_reload_names_a_source_outside_and_repeats_no_warning)
{
    write_text("own/keep", "");
    write_text("art/a.mtl", "newmtl M\nmap_Kd gone.png\n");
    assert_says("import art/a.obj -o own/a.sconce", 0, "gone.png");
    write_text("art/a.obj", LARGER_OBJ);
    g_auto(Outcome) outcome = run_program("reload own/a.sconce");
    assert_contains(outcome.err, "/art/a.obj");
    ck_assert_ptr_null(strstr(outcome.err, "gone.png"));
    write_text("art/a.mtl", "newmtl M\nmap_Kd other.png\n");
    assert_says("reload own/a.sconce", 0, "other.png");
}
END_TEST

START_TEST(names_bring_no_control_characters_to_the_terminal)
{
    static const char *const commands[] = {"check odd.sconce", "check odd.sconce --json",
                                           "info \"$(printf 'Odd\\033[2J\\nforged')\"",
                                           "export odd.sconce -o odd.glb"};
    write_text("odd.sconce", "{\"format\": \"sconce-level\", \"zones\": [{\"start\": true}, "
                             "{\"name\": \"Odd\\u001b[2J\\u009b\\u007f\\r\\nforged\", "
                             "\"target\": [-9, 0, 0]}]}");
    g_auto(Outcome) outcome = run_program(commands[_i]);
    g_autofree char *all = g_strconcat(outcome.out, outcome.err, NULL);
    assert_contains(all, "Odd");
    ck_assert(strstr(all, "\nforged") == NULL && strstr(all, "\\u001b") == NULL);
    for (const char *each = all; *each != '\0'; each = g_utf8_next_char(each))
        ck_assert(*each == '\n' || !g_unichar_iscntrl(g_utf8_get_char(each)));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, the_commands_can_be_run_over_and_over, 0, 2);
    tcase_add_loop_test(tests, an_import_over_any_work_is_refused, 0, G_N_ELEMENTS(changes));
    tcase_add_loop_test(tests, a_level_without_digests_is_refused_or_else_kept_as_a_backup, 0,
                        G_N_ELEMENTS(changes));
    tcase_add_test(tests, an_output_replaces_no_source_and_keeps_a_level_with_work);
    tcase_add_test(tests, an_export_does_not_replace_its_level);
    tcase_add_test(tests, the_image_texts_of_an_old_level_are_dropped_and_that_is_no_work);
    tcase_add_test(tests, a_command_names_the_option_that_would_read_more);
    tcase_add_loop_test(tests, a_command_leaves_a_save_that_was_made_while_it_ran, 0, 3);
    tcase_add_test(tests, sources_are_found_through_symbolic_links);
    tcase_add_loop_test(tests, no_stored_path_names_the_home_folder, 0, 2);
    tcase_add_loop_test(tests, a_level_from_elsewhere_cannot_allow_itself_anything, 0, 2);
    tcase_add_test(tests, a_reload_names_a_source_outside_and_repeats_no_warning);
    tcase_add_loop_test(tests, names_bring_no_control_characters_to_the_terminal, 0, 4);
}
