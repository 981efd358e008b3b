/* Map and WAD files, sound and damaged, and the search for textures. */
#include "editor/exchange/map/seams.h"
#include "editor/exchange/map/solids.h"
#include "editor/exchange/map/wad.h"
#include "editor/exchange/maps.h"

#include <stdlib.h>
#include <unistd.h>

#define FACE_START "{\n{\n( 0 0 0 ) ( 0 1 0 ) "

static ScMap *parse(const char *text, size_t size, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, size);
    return sc_map_parse(bytes, error);
}

static const char *const bad_maps[][2] = {
    {"// A note\r\n\r\nsolid", "line 3: expected “{”, but found “solid”"},
    {"{\r\"a\" \"b\r}", "line 2: a quotation mark is not closed"},
    {"{\n\"a\"\n}", "line 3: expected “\"”"},
    {FACE_START "( 0 x 1 ) a 0 0 0 1 1\n}\n}", "line 3: expected a number, but found “x”"},
    {FACE_START "( 0 nan 1 ) a 0 0 0 1 1\n}\n}", "line 3: expected a number"},
    {FACE_START "( 0 1e99 1 ) a 0 0 0 1 1\n}\n}", "line 3: expected a number"},
    {FACE_START "( 0 0 1 ) a [ 1 0 0 ] [ 0 1 0 0 ] 0 1 1", "line 3: expected a number"},
    {FACE_START "( 0 0 1 ) a 0 0 0 1 1\n}\n", "line 5: the file ends too early"},
    {"{\n{\nbrushDef\n{", "line 3: brush primitives cannot be read"},
    {"\x1d\1\1\1", "not the text of a Quake map"},
};

START_TEST(an_error_names_the_line)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(parse(bad_maps[_i][0], strlen(bad_maps[_i][0]), &error));
    assert_error_contains(error, bad_maps[_i][1]);
}

START_TEST(a_brush_of_absurdly_many_faces_is_refused)
{
    g_autoptr(GString) text = g_string_new("{\n{\n");
    for (int i = 0; i <= SC_MAX_BRUSH_FACES; i++)
        g_string_append(text, "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1\n");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(parse(text->str, text->len, &error));
    assert_error_contains(error, "over 1024 faces");
}

START_TEST(a_map_is_read_as_people_save_it)
{
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "CP1252"};
    const bool unicode = _i < 3;
    g_autoptr(GString) text = g_string_new(unicode ? "\ufeff" : "");
    g_string_append(text, "// Game: Quake\n" WORLD(KEY("Message", "Höhle") "; a note\n" BOX_WITH(
                              0, 0, 0, 16.0, 3.2e1, 64, "\"old wall\"\t0 0 0 0,5 1 // and one")));
    g_string_replace(text, "\n", "\r\n", 0);
    g_string_replace(text, " ) ( ", ")(", 0);
    size_t size = 0;
    g_autofree char *saved = g_convert(text->str, -1, encodings[_i], "UTF-8", NULL, &size, NULL);
    write_scratch("Café 100%/Été.MAP", saved, size);
    write_solid_png("Café 100%/Textures/Old Wall.PNG", (ScColor){1, 2, 3});
    g_autoptr(ScImport) import = import_scratch("Café 100%/Été.MAP", (ScImportOptions){0});
    assert_no_warnings(import);
    assert_vec3(sc_bounds_size(sc_level_bounds(import->level)), 0.5F, 2, 1);
    ck_assert_str_eq(sc_level_settings(import->level)->record.name,
                     unicode ? "Höhle" : "H\ufffdhle");
}

static const ScRgba *texels_of(const ScImport *import)
{
    const ScId id = material_of_tile(import->level, 0)->texture;
    ck_assert_uint_ne(id, SC_NO_ID);
    return g_bytes_get_data(sc_level_texture(import->level, id)->pixels, NULL);
}

/* A texture's name, and its file. */
static const char *const spellings[][2] = {
    {"*Water1", "id1/maps/textures/star_water1.png"},       {"*lava", "id1/textures/#LAVA.png"},
    {"+0button", "id1/textures/tech/plus_0button_fbr.png"}, {"-1tile", "id1/maps/minu_1tile.png"},
    {"e1u1/floor", "id1/textures/e1u1/floor.png"},          {"rock", "further/stones/ROCK.PNG"},
};

START_TEST(images_are_found_by_their_usual_spellings)
{
    write_solid_png(spellings[_i][1], (ScColor){200, 100, 50});
    write_solid_png("id1/textures/a/floor.png", (ScColor){0});
    write_scratch("further/readme", "", 0);
    g_autofree char *further = scratch_path("further");
    g_autoptr(GString) text = g_string_new(WORLD(CUBE("NAME")));
    g_string_replace(text, "NAME", spellings[_i][0], 0);
    g_autoptr(ScImport) import =
        import_text("id1/maps/a.map", text->str, (ScImportOptions){.textures = further});
    assert_no_warnings(import);
    assert_rgb(texels_of(import)[0], 200, 100, 50);
}

START_TEST(numbered_frames_become_a_flip_book)
{
    write_solid_png("frames/plus_0lamp.png", (ScColor){10, 0, 0});
    write_solid_png("frames/plus_1lamp.png", (ScColor){20, 0, 0});
    g_autoptr(ScImport) import =
        import_text("frames/a.map", WORLD(CUBE("+0lamp")), (ScImportOptions){0});
    assert_no_warnings(import);
    const ScMaterial *material = material_of_tile(import->level, 0);
    const ScTexture *strip = sc_level_texture(import->level, material->flip_book);
    ck_assert_int_eq(sc_flip_book_frames(strip, sc_level_texture(import->level, material->texture)),
                     2);
    assert_rgb(sc_material_texel(material, strip, (vec2s){{0.5F, 0.75F}}), 20, 0, 0);
}

START_TEST(a_wad_gives_its_colours_and_holes)
{
    const bool chosen = _i == WAD3;
    write_wad(chosen ? "away/other.wad" : "game/wads/Base.WAD", _i, "{GRATE");
    g_autofree char *other = scratch_path("away/other.wad");
    g_autoptr(ScImport) import = import_text(
        "game/maps/a.map", WORLD(KEY("wad", "gone.wad;C:\\quake\\wads\\base.wad") CUBE("{grate")),
        (ScImportOptions){.textures = chosen ? other : NULL});
    assert_no_warnings(import);
    ck_assert_int_eq(texels_of(import)[0].a, 0);
    assert_rgb(texels_of(import)[17], 17, 238, 7);
}

START_TEST(a_wad2_without_a_palette_says_so_until_it_has_one)
{
    write_wad("bare/maps/a.wad", WAD2_BARE, "wall");
    g_autoptr(ScImport) guessed =
        import_text("bare/maps/a.map", WORLD(CUBE("wall")), (ScImportOptions){0});
    assert_warning(guessed, "palette.lmp beside them: a.wad");
    const ScWadPalette palette = {.colors[255] = {9, 8, 7}};
    write_scratch("bare/gfx/PALETTE.LMP", &palette, sizeof palette);
    g_autoptr(ScImport) import = import_scratch("bare/maps/a.map", (ScImportOptions){0});
    assert_no_warnings(import);
    assert_rgb(texels_of(import)[0], 9, 8, 7);
    ck_assert_int_eq(texels_of(import)[0].a, 255);
}

START_TEST(a_wad_that_is_missing_or_damaged_is_named)
{
    write_scratch("bad/doom.wad", "IWAD\0\0\0\0\0\0\0\0", 12);
    g_autoptr(ScImport) import = import_text(
        "bad/a.map", WORLD(KEY("wad", "/x/gone.wad;doom.wad") CUBE("none")), (ScImportOptions){0});
    assert_warning(import, "folder of textures: gone.wad");
    assert_warning(import, "doom.wad: this is a Doom WAD");
    g_autofree char *map = scratch_path("bad/a.map");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(sc_import(map, &(ScImportOptions){.textures = map}, NULL, &error));
    assert_error_contains(error, "not a WAD2 or WAD3 file");
}

/* The map is download/a.map. A link, if there is one, leads to the file. */
static const struct {
    const char *file, *link, *wad_key;
} outside_files[] = {
    {"private/x.wad", NULL, "../private/x.wad"},   {"private/x.wad", NULL, "ABSOLUTE"},
    {"private/x.wad", NULL, "C:\\private\\x.wad"}, {"x.dat", NULL, "../x.dat"},
    {"private/x.wad", "download/x.wad", ""},       {"private/x.wad", "wads/x.wad", "../wads/x.wad"},
    {"photo.png", "download/wall.png", ""},        {"photo.png", "textures/wall.png", ""},
};

static char *real_scratch_path(const char *name)
{
    g_autofree char *path = scratch_path(name);
    return realpath(path, NULL);
}

static void link_scratch(const char *name, const char *target)
{
    write_scratch(name, "", 0);
    g_autofree char *path = scratch_path(name);
    ck_assert(unlink(path) == 0 && symlink(target, path) == 0);
}

START_TEST(a_file_outside_is_named_and_read_only_once_allowed)
{
    g_autofree char *file = g_strdup_printf("home %d/%s", _i, outside_files[_i].file);
    g_autofree char *link = g_strdup_printf("home %d/%s", _i, sc_text(outside_files[_i].link));
    g_autofree char *map = g_strdup_printf("home %d/download/a.map", _i);
    if (g_str_has_suffix(file, ".png"))
        write_solid_png(file, (ScColor){1, 2, 3});
    else
        write_wad(file, WAD3, "wall");
    g_autofree char *real = real_scratch_path(file);
    if (outside_files[_i].link != NULL)
        link_scratch(link, real);
    g_autoptr(GString) text = g_string_new(WORLD(KEY("wad", "WAD") CUBE("wall")));
    g_string_replace(text, "WAD", outside_files[_i].wad_key, 0);
    g_string_replace(text, "ABSOLUTE", real, 0);
    g_autoptr(ScImport) refused = import_text(map, text->str, (ScImportOptions){0});
    ck_assert_uint_eq(sc_level_count(refused->level, SC_KIND_TEXTURE), 0);
    assert_warning(refused, real);
    const char *const paths[] = {real, NULL};
    ck_assert(g_strv_equal((const char *const *)refused->refused, paths));
    g_autoptr(ScImport) allowed = import_scratch(map, (ScImportOptions){.allowed = paths});
    assert_no_warnings(allowed);
    ck_assert_uint_eq(sc_level_count(allowed->level, SC_KIND_TEXTURE), 1);
}

START_TEST(no_texture_name_or_palette_leads_outside)
{
    write_solid_png("home/private/photo.png", (ScColor){1, 2, 3});
    write_scratch("home/notes.txt", &(ScWadPalette){0}, sizeof(ScWadPalette));
    write_wad("home/download/a.wad", WAD2_BARE, "wall");
    g_autofree char *notes = real_scratch_path("home/notes.txt");
    link_scratch("home/download/palette.lmp", notes);
    g_autoptr(ScImport) import =
        import_text("home/download/a.map",
                    WORLD(KEY("_tb_textures", "../private") CUBE("wall")
                              BOX(99, 0, 0, 128, 9, 9, "../private/photo")),
                    (ScImportOptions){0});
    assert_warning(import, "plain: ../private/photo");
    assert_warning(import, "palette.lmp beside them: a.wad");
    assert_warning(import, notes);
}

/* Whether its texture can be had. Whatever fails must say why. */
static bool read_wad(GBytes *file, GError **error)
{
    g_autoptr(ScWad) wad = sc_wad_parse(file, error);
    ScWadImage image;
    if (wad == NULL || !sc_wad_has(wad, "a") || !sc_wad_image(wad, "a", &image, error))
        return false;
    const ScWadPalette guess = sc_wad_palette_guess();
    g_autoptr(GBytes) pixels =
        sc_wad_image_pixels(&image, image.palette ? image.palette : &guess, true);
    return g_bytes_get_size(pixels) == sizeof(ScRgba) * image.width * image.height;
}

START_TEST(absurd_sizes_in_a_wad_are_refused)
{
    static const struct {
        size_t offset;
        const char *cause;
    } fields[] = {{4, "4294967295 entries"},
                  {8, "cut off"},
                  {28, "4294967295 by 8"},
                  {36, "not in the WAD"},
                  {48, "not in the WAD"}};
    GByteArray *bytes = g_bytes_unref_to_array(wad_bytes(WAD3, "a"));
    memset(bytes->data + fields[_i].offset, 0xff, sizeof(uint32_t));
    g_autoptr(GBytes) file = g_byte_array_free_to_bytes(bytes);
    g_autoptr(GError) error = NULL;
    ck_assert(!read_wad(file, &error));
    assert_error_contains(error, fields[_i].cause);
}

START_TEST(no_cut_off_file_is_taken_for_whole)
{
    static const char text[] = WORLD(KEY("a", "b") CUBE("a"));
    g_autoptr(GBytes) wad = wad_bytes(WAD3, "a");
    ck_assert(read_wad(wad, NULL));
    guint taken = 0;
    for (size_t size = 0; size < g_bytes_get_size(wad); size++) {
        g_autoptr(GBytes) start = g_bytes_new(g_bytes_get_data(wad, NULL), size);
        g_autoptr(ScMap) map = parse(text, MIN(size, strlen(text) - 2), NULL);
        taken += read_wad(start, NULL) || map != NULL;
    }
    ck_assert_uint_eq(taken, 0);
}

/* The sanitizers are the judge of most of this. */
START_TEST(a_damaged_map_gives_an_error_or_sound_triangles)
{
    static const char sound[] = WORLD(CUBE("a") BOX(16, 16, 16, 90, 48, 77, "b"));
    static const char noise[] = "0123456789 -.e{}()\"\n";
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    for (int round = 0; round < 400; round++) {
        g_autofree char *text = g_strdup(sound);
        for (int i = 0; i < 1 + round % 40; i++) {
            char *byte = &text[g_rand_int_range(random, 0, sizeof sound - 1)];
            if (i == 0 || g_ascii_isdigit(*byte))
                *byte = noise[g_rand_int_range(random, 0, i == 0 ? sizeof noise : 10)];
        }
        g_autoptr(GError) error = NULL;
        g_autoptr(ScMap) map = parse(text, sizeof sound - 1, &error);
        ck_assert(map != NULL || g_str_has_prefix(error->message, "line "));
        g_autoptr(ScSolids) solids = sc_solids_new();
        ScNotes *notes = sc_notes_new();
        if (map != NULL)
            sc_solids_add(solids, map->entities->pdata[0], SC_BRUSHES_SEALING, (ScMapShading){0},
                          notes);
        sc_notes_free(notes);
        g_autoptr(GPtrArray) surface = sc_solids_surface(solids, SC_DRAWN_MAP_LAYERS);
        g_autoptr(ScBsp) bsp = sc_solids_bsp(solids);
        ck_assert_ptr_nonnull(bsp);
        g_autoptr(GArray) triangles = sc_seams_triangulate(surface);
        guint far = 0;
        for (guint i = 0; i < triangles->len; i++)
            far += !(sc_point_length(g_array_index(triangles, ScMapTriangle, i).corners[0]) <
                     2 * SC_MAX_CONVEX_COORDINATE);
        ck_assert_uint_eq(far, 0);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, numbered_frames_become_a_flip_book);
    tcase_add_loop_test(tests, an_error_names_the_line, 0, G_N_ELEMENTS(bad_maps));
    tcase_add_test(tests, a_brush_of_absurdly_many_faces_is_refused);
    tcase_add_loop_test(tests, a_map_is_read_as_people_save_it, 0, 4);
    tcase_add_loop_test(tests, images_are_found_by_their_usual_spellings, 0,
                        G_N_ELEMENTS(spellings));
    tcase_add_loop_test(tests, a_wad_gives_its_colours_and_holes, WAD2_WITH_PALETTE, WAD3 + 1);
    tcase_add_test(tests, a_wad2_without_a_palette_says_so_until_it_has_one);
    tcase_add_test(tests, a_wad_that_is_missing_or_damaged_is_named);
    tcase_add_loop_test(tests, a_file_outside_is_named_and_read_only_once_allowed, 0,
                        G_N_ELEMENTS(outside_files));
    tcase_add_test(tests, no_texture_name_or_palette_leads_outside);
    tcase_add_loop_test(tests, absurd_sizes_in_a_wad_are_refused, 0, 5);
    tcase_add_test(tests, no_cut_off_file_is_taken_for_whole);
    tcase_add_test(tests, a_damaged_map_gives_an_error_or_sound_triangles);
}
