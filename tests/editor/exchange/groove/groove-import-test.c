/* Levels of The Emperor's New Groove, coming in. The game's z is negated on the way. */
#include "wad-builder.h"

#include "editor/exchange/groove/records.h"
#include "editor/exchange/import.h"
#include "model/game/culling.h"
#include "model/level/level-query.h"
#include "model/level/text-map.h"
#include "support/program.h"

#define FOLDER "tests/editor/exchange/groove/"

static ScImport *import_path(const char *path)
{
    g_autoptr(GError) error = NULL;
    ScImport *import = sc_import(path, &(ScImportOptions){0}, NULL, &error);
    assert_no_error(error);
    return import;
}

static ScImport *import_wad(const Wad *wad)
{
    g_autofree char *path = wad_save(wad, "T1L1M001.WAD");
    return import_path(path);
}

static const ScRecord *at(const ScImport *import, ScKind kind, size_t index)
{
    return sc_level_at(import->level, kind, index);
}

static json_object *member(json_object *json, const char *key)
{
    return json_object_object_get(json, key);
}

static json_object *entry(json_object *list, size_t index)
{
    return json_object_array_get_idx(list, index);
}

static float number(json_object *list, size_t index)
{
    return (float)json_object_get_double(entry(list, index));
}

static vec3s from_game(json_object *point)
{
    return sc_vec3(number(point, 0), number(point, 1), -number(point, 2));
}

static void assert_color(ScColor color, json_object *wanted)
{
    assert_rgb(color, number(wanted, 0), number(wanted, 1), number(wanted, 2));
}

static void assert_place(vec3s place, json_object *wanted)
{
    const vec3s point = from_game(wanted);
    assert_vec3(place, point.x, point.y, point.z);
}

/* The number of the listed vertex that is at `place`. */
static size_t vertex_at(json_object *vertices, vec3s place)
{
    for (size_t i = 0; i < json_object_array_length(vertices); i++) {
        if (glms_vec3_distance(from_game(entry(vertices, i)), place) < 1e-4F)
            return i;
    }
    ck_abort_msg("no vertex is at %g, %g, %g", place.x, place.y, place.z);
    return 0;
}

/* Finds the triangle with these vertices, and compares its texture coordinates. */
static void assert_triangle(const ScTile *tile, const ScMesh *mesh, json_object *vertices,
                            json_object *triangle)
{
    json_object *uvs = member(triangle, "uvs");
    for (guint first = 0; first < 3 * mesh->data.triangle_count; first += 3) {
        int found = 0;
        for (guint i = 0; i < 9; i++) {
            const uint32_t own = mesh->data.indices[first + i / 3];
            const vec3s place = sc_matrix_point(&tile->placed.matrix, mesh->data.positions[own]);
            found +=
                vertex_at(vertices, place) == (size_t)number(member(triangle, "vertices"), i % 3) &&
                (uvs == NULL || (mesh->data.uvs[own].x == number(entry(uvs, i % 3), 0) &&
                                 mesh->data.uvs[own].y == number(entry(uvs, i % 3), 1)));
        }
        if (found == 3)
            return;
    }
    ck_abort_msg("%s lacks %s", tile->placed.record.name, json_object_get_string(triangle));
}

static void assert_tile(const ScLevel *level, const ScTile *tile, json_object *facts,
                        json_object *meshes)
{
    const ScMesh *mesh = sc_level_mesh(level, tile->mesh);
    const guint count = mesh->data.vertex_count;
    json_object *frames = member(facts, "colours");
    ck_assert(tile->light_frozen);
    ck_assert_uint_eq(sc_bytes_size(tile->light_frames),
                      (json_object_array_length(frames) - 1) * count * sizeof(ScColor));
    for (guint i = 0; i < count; i++) {
        const size_t vertex =
            vertex_at(member(facts, "vertices"),
                      sc_matrix_point(&tile->placed.matrix, mesh->data.positions[i]));
        for (size_t frame = 0; frame < json_object_array_length(frames); frame++) {
            const ScColor *light =
                g_bytes_get_data(frame == 0 ? tile->light : tile->light_frames, NULL);
            assert_color(light[i], entry(entry(frames, frame), vertex));
        }
    }
    json_object *triangles =
        member(entry(meshes, json_object_get_int(member(facts, "mesh"))), "triangles");
    for (size_t i = 0; i < json_object_array_length(triangles); i++)
        assert_triangle(tile, mesh, member(facts, "vertices"), entry(triangles, i));
}

static void assert_zone(const ScZone *zone, json_object *facts)
{
    static const ScFogMode modes[] = {SC_FOG_NONE, SC_FOG_LANTERN, SC_FOG_PIXEL, SC_FOG_VERTEX};
    json_object *cell = member(facts, "cell");
    ck_assert(zone->start == json_object_get_boolean(member(facts, "start")));
    ck_assert(zone->moves_player == json_object_get_boolean(member(facts, "moves_player")));
    assert_vec3(sc_vec3(zone->trigger[0], zone->trigger[1], zone->trigger[2]), number(cell, 0),
                number(cell, 1), -number(cell, 2) - 1);
    ck_assert_float_lt(glms_vec3_distance(zone->target, from_game(member(facts, "target"))), 1e-3F);
    ck_assert_float_eq(zone->facing, json_object_get_int(member(facts, "heading")) * 360.0F / 4096);
    ck_assert_float_eq(zone->step_forward, json_object_get_double(member(facts, "step")));
    ck_assert_int_eq(zone->height_test,
                     ((int[]){0, 1, -1})[json_object_get_int(member(facts, "height_bits"))]);
    ck_assert_int_eq(zone->fog_mode, modes[json_object_get_int(member(facts, "fog_mode"))]);
    for (size_t i = 0; i < 2; i++) {
        ck_assert_float_eq(zone->fog_max[i], number(member(facts, "fog"), i));
        ck_assert_float_eq(zone->fog_min[i], number(member(facts, "fog"), i) / 2);
    }
    assert_color(zone->ambient, member(facts, "ambient"));
    assert_color(zone->fog_color, member(facts, "fog_colour"));
}

static void assert_light(const ScLight *light, json_object *facts)
{
    const int type = json_object_get_int(member(facts, "type"));
    assert_color(light->color, member(facts, "colour"));
    if (type == 1) {
        const vec3s towards = glms_vec3_normalize(from_game(member(facts, "towards")));
        ck_assert_int_eq(light->type, SC_LIGHT_DIRECTIONAL);
        assert_vec3(sc_light_source(light).to_light, towards.x, towards.y, towards.z);
        return;
    }
    ck_assert_int_eq(light->type, type == 2 ? SC_LIGHT_POINT : SC_LIGHT_NEGATIVE);
    assert_place(light->position, member(facts, "position"));
    ck_assert_float_eq(light->full_radius, number(member(facts, "radii"), 0));
    ck_assert_float_eq(light->falloff_radius, number(member(facts, "radii"), 1));
    ck_assert(light->flicker == json_object_get_int(member(facts, "flicker")));
}

static void assert_object(const ScObject *object, json_object *facts)
{
    const float heading = number(member(facts, "turns"), 1) * 2 * GLM_PIf / 4096;
    assert_place(object->placed.transform.position, member(facts, "position"));
    /* An object faces north until it is turned; one of them is also tipped a little. */
    const vec3s facing = glms_mat4_mulv3(object->placed.matrix, sc_vec3(0, 0, -1), 0);
    ck_assert_float_lt(glms_vec3_distance(facing, sc_vec3(sinf(heading), 0, -cosf(heading))),
                       0.03F);
    static const char *const keys[] = {"script", "waypoint", "flags"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        ck_assert_str_eq(sc_text_map_get(object->properties, keys[i]),
                         json_object_get_string(member(facts, keys[i])));
}

/* Its facts were worked out by the program that made it. */
START_TEST(the_made_up_level_has_its_facts)
{
    g_autofree char *path = source_path(FOLDER "made-up.wad");
    g_autofree char *facts_path = source_path(FOLDER "made-up.json");
    g_autoptr(json_object) facts = json_object_from_file(facts_path);
    g_autoptr(ScImport) import = import_path(path);
    const ScLevel *level = import->level;
    const ScLevelCounts counts = sc_level_counts(level);
    ck_assert(counts.tiles == 7 && counts.triangles == 18 && counts.textures == 1);
    ck_assert(counts.zones == 3 && counts.lights == 3 && counts.objects == 2);
    for (size_t i = 0; i < counts.tiles; i++)
        assert_tile(level, sc_tile_cast(at(import, SC_KIND_TILE, i)),
                    entry(member(facts, "tiles"), i), member(facts, "meshes"));
    for (size_t i = 0; i < 3; i++) {
        assert_zone(sc_zone_cast(at(import, SC_KIND_ZONE, i)), entry(member(facts, "zones"), i));
        assert_light(sc_light_cast(at(import, SC_KIND_LIGHT, i)),
                     entry(member(facts, "lights"), i));
    }
    for (size_t i = 0; i < counts.objects; i++)
        assert_object(sc_object_cast(at(import, SC_KIND_OBJECT, i)),
                      entry(member(facts, "objects"), i));
    for (size_t cell = 0; cell < 48; cell++) {
        const size_t row = cell / 8;
        ck_assert_int_eq(sc_region_at(level, sc_vec3(cell % 8 + 0.5F, 0, -0.5F - row)),
                         number(entry(member(facts, "region_grid"), row), cell % 8));
    }
    for (size_t i = 0; i < 32; i++)
        ck_assert_uint_eq(sc_level_regions(level)->masks[i],
                          json_object_get_int64(entry(member(facts, "masks"), i)));
    const ScRgba *pixels = g_bytes_get_data(sc_level_texture(level, 1)->pixels, NULL);
    json_object *samples = member(member(facts, "page"), "samples");
    for (size_t i = 0; i < json_object_array_length(samples); i++) {
        json_object *sample = entry(samples, i);
        const ScRgba pixel = pixels[64 * json_object_get_int(member(sample, "y")) +
                                    json_object_get_int(member(sample, "x"))];
        assert_color((ScColor){pixel.r / 8, pixel.g / 8, pixel.b / 8}, member(sample, "rgb5"));
        ck_assert_int_eq(pixel.a, json_object_get_boolean(member(sample, "hole")) ? 0 : 255);
    }
}
END_TEST

/* The objects lie behind every part that a feature adds but the last two, which the end checks. */
START_TEST(each_set_of_features_is_read_to_its_end)
{
    static const uint32_t features[] = {0, SWAPS, 0x10, 0x200000, ALL_FEATURES};
    g_auto(Wad) wad = wad_build(features[_i]);
    g_autoptr(ScImport) import = import_wad(&wad);
    const ScTile *last = sc_tile_cast(at(import, SC_KIND_TILE, 2));
    assert_rgb(*(const ScColor *)g_bytes_get_data(last->light, NULL), 90, 91, 92);
    const ScObject *first = sc_object_cast(at(import, SC_KIND_OBJECT, 0));
    assert_vec3(first->placed.transform.position, 1.25F, 0, -2);
    ck_assert_str_eq(sc_text_map_get(first->properties, "parameters"), "-6 7");
    /* Its two would go past the end of the list. */
    ck_assert_ptr_null(
        sc_text_map_get(sc_object_cast(at(import, SC_KIND_OBJECT, 1))->properties, "parameters"));
}
END_TEST

static const ScMaterial *material_of(const ScImport *import, size_t tile)
{
    const ScMesh *mesh = sc_level_mesh_of(import->level, at(import, SC_KIND_TILE, tile));
    return sc_level_material(import->level, sc_mesh_part_cast(mesh->parts->pdata[0])->material);
}

static void assert_pixels(const ScImport *import, size_t tile, const ScRgba *wanted, size_t count)
{
    const ScTexture *texture = sc_level_texture(import->level, material_of(import, tile)->texture);
    ck_assert(texture->width == 4 && texture->height == 2);
    ck_assert_mem_eq(g_bytes_get_data(texture->pixels, NULL), wanted, count * sizeof *wanted);
}

START_TEST(pages_come_as_runs_indices_or_texels)
{
    static const ScRgba red = {255, 0, 0, 255};
    static const ScRgba blue = {0, 0, 255, 255};
    g_auto(Wad) wad = wad_build(SWAPS);
    g_autoptr(ScImport) import = import_wad(&wad);
    assert_pixels(import, 0, (ScRgba[]){red, {0, 255, 0, 255}, blue, blue, blue, blue, blue}, 7);
    ck_assert(material_of(import, 0)->alpha_mode == SC_ALPHA_OPAQUE);
    assert_pixels(import, 2, (ScRgba[]){{0}, red, blue, red, blue, blue, red, {0}}, 8);
    ck_assert(material_of(import, 2)->alpha_mode == SC_ALPHA_CUTOUT);
    ck_assert(material_of(import, 2)->double_sided && !material_of(import, 0)->double_sided);

    wad_set(&wad, wad.triangles[1] + 8, 2, 2);
    wad_set(&wad, wad.triangles[0] + 8, 2, 3);
    g_autoptr(ScImport) blended = import_wad(&wad);
    assert_pixels(blended, 2,
                  (ScRgba[]){{132, 0, 0, 255}, {132, 0, 0, 192}, {0, 0, 0, 255}, {0, 0, 0, 192}},
                  4);
    ck_assert(material_of(blended, 2)->alpha_mode == SC_ALPHA_BLEND);
    ck_assert(material_of(blended, 2)->ps1_blend == SC_PS1_BLEND_ADD);
    assert_rgb(material_of(blended, 0)->color, 200, 90, 30);
    ck_assert_float_eq(material_of(blended, 0)->opacity, 0.2F);
}
END_TEST

START_TEST(tiles_face_their_planes_and_have_surface_kinds)
{
    g_auto(Wad) wad = wad_build(SWAPS);
    wad_set(&wad, wad.triangles[1], 2, 0x4000);
    g_autoptr(ScImport) import = import_wad(&wad);
    for (size_t i = 0; i < 3; i++) {
        const ScMeshData *data =
            &sc_level_mesh_of(import->level, at(import, SC_KIND_TILE, i))->data;
        for (guint first = 0; first < 3 * data->triangle_count; first += 3) {
            const vec3s corner = data->positions[data->indices[first]];
            ck_assert(
                glms_vec3_cross(glms_vec3_sub(data->positions[data->indices[first + 1]], corner),
                                glms_vec3_sub(data->positions[data->indices[first + 2]], corner))
                    .y > 0);
            assert_vec3(data->normals[data->indices[first + 2]], 0, 1, 0);
        }
    }
    const ScTile *square = sc_tile_cast(at(import, SC_KIND_TILE, 0));
    const ScTile *unlit = sc_tile_cast(at(import, SC_KIND_TILE, 2));
    const ScProfile *profile = sc_level_profile(import->level);
    ck_assert_str_eq(square->surface, "Surface 7");
    ck_assert_ptr_nonnull(sc_record_list_find(profile->surfaces, "Surface 7"));
    ck_assert(square->solid && !unlit->solid && unlit->surface == NULL);
    ck_assert_int_eq(profile->max_light, 128);
    ScRgba colors[3];
    sc_tile_final_colors(unlit, sc_level_mesh(import->level, unlit->mesh), 0, colors);
    assert_rgb(colors[1], 128, 128, 128);
}
END_TEST

START_TEST(the_report_names_what_is_kept_and_asks_for_reports)
{
    g_auto(Wad) wad = wad_build(ALL_FEATURES);
    g_free(wad_save(&wad, "T1L1M001.WAD"));
    g_auto(Outcome) outcome = run_program("import T1L1M001.WAD -o village.sconce");
    assert_status(outcome, 0);
    static const char *const parts[] = {"never tried on the files of the game",
                                        "please report",
                                        "STPC, SMPC",
                                        "waypoints (1)",
                                        "tiles without triangles (1)",
                                        "texture animations (1)",
                                        "camera paths (1)",
                                        "swap in, with their colours (1)",
                                        "lights of unknown types or out of range (1)",
                                        "skies",
                                        "Imported tiles: 3, triangles: 5"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_contains(outcome.err, parts[i]);
    g_auto(Outcome) scaled = run_program("import T1L1M001.WAD -o other.sconce --cell-size 2");
    assert_status(scaled, 1);
    assert_contains(scaled.err, "takes no options");
}
END_TEST

START_TEST(a_wad_of_textures_is_told_apart)
{
    g_autofree char *quake = source_path("fuzz/corpus/wad/quake.wad");
    g_autofree char *groove = source_path(FOLDER "made-up.wad");
    ck_assert(sc_import_is_game_level(groove) && !sc_import_is_game_level(quake));
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(sc_import(quake, &(ScImportOptions){0}, NULL, &error));
    assert_error_contains(error, "quake.wad: this is a Quake WAD");
}
END_TEST

static void assert_refused(const Wad *wad, const char *chunk, size_t offset, const char *cause)
{
    g_autoptr(GBytes) bytes = g_bytes_new(wad->bytes->data, wad->bytes->len);
    g_autoptr(GError) error = NULL;
    g_autofree char *place = g_strdup_printf("%s, offset %zu ", chunk, offset);
    ck_assert_ptr_null(sc_groove_level_read(bytes, &error));
    assert_error_contains(error, place);
    assert_error_contains(error, cause);
}

START_TEST(a_wrong_count_or_index_is_refused_with_its_place)
{
    g_auto(Wad) wad = wad_build(ALL_FEATURES);
    const struct {
        const char *chunk;
        size_t offset, size;
        int64_t value;
        size_t named;
        const char *cause;
    } cases[] = {
        {"TEXT", wad.text, 4, -1, wad.text, "claims 4294967295 entries"},
        {"TEXT", wad.pages[0] + 4, 4, 65536, wad.pages[0], "65536 × 2 pixels"},
        {"TEXT", wad.pages[0] + 22, 2, -7, wad.pages[0] + 22, "past the end of its page"},
        {"TEXT", wad.pages[0] + 22, 2, -4, wad.pages[1], "2 bytes are needed"},
        {"TEXT", wad.materials + 2, 1, 3, wad.materials, "page 3"},
        {"TEXT", wad.materials + 11, 1, 1, wad.materials + 8, "palette 1"},
        {"TRAK", wad.trak, 4, 1000, wad.trak, "claims 1000 entries"},
        {"TRAK", wad.triangles[1] + 6, 2, 3, wad.triangles[1], "vertex 3"},
        {"TRAK", wad.triangles[0] + 8, 2, 4, wad.triangles[0], "material 4"},
        {"TRAK", wad.triangles[0] - 24, 4, 0x7FC00000, wad.triangles[0] - 24, "out of range"},
        {"MAP", wad.map + 4, 4, 0x40000000, wad.map + 4, "the grid has"},
        {"MAP", wad.zones - 4, 4, 0x02D82D83, wad.zones - 4, "no room"},
        {"MAP", wad.cells + 8, 4, 32, wad.cells + 8, "region 32"},
        {"MAP", wad.mesh_numbers + 4, 4, 3, wad.mesh_numbers + 4, "mesh 3"},
        {"MAP", wad.tiles + 20, 4, 1, wad.swaps, "swaps"},
        {"MAP", wad.swaps + 20, 4, 9, wad.swaps + 4, "mesh 9"},
        {"MAP", wad.colors[2] + 3, 1, 255, wad.colors[2] + 12, "3048 bytes are needed"},
        {"LGHT", wad.lght, 4, 3, wad.lights[3], "25 more bytes"},
        {"LGHT", wad.lght, 4, 5, wad.lights[3] + 25, "only 0 are left"},
        {"LGHT", wad.lght - 4, 4, -1, wad.lght, "4294967295 bytes are needed"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const uint32_t sound = wad_get(&wad, cases[i].offset, cases[i].size);
        wad_set(&wad, cases[i].offset, cases[i].size, cases[i].value);
        assert_refused(&wad, cases[i].chunk, cases[i].named, cases[i].cause);
        wad_set(&wad, cases[i].offset, cases[i].size, sound);
    }
}
END_TEST

START_TEST(a_chunk_must_end_where_its_contents_do)
{
    static const char *const names[] = {"WFPC", "TRAK", "MAP", "LGHT"};
    g_auto(Wad) wad = wad_build(ALL_FEATURES);
    const size_t payload = ((size_t[]){12, wad.trak, wad.map, wad.lght})[_i];
    const size_t end = payload + wad_get(&wad, payload - 4, 4);
    wad_splice(&wad, payload, end, 0, 2);
    assert_refused(&wad, names[_i], end, "2 more bytes");
    wad_splice(&wad, payload, end - 1, 3, 0);
    assert_refused(&wad, names[_i], end - ((size_t[]){4, 32, 2, 25})[_i], "are needed");
}
END_TEST

START_TEST(a_file_that_is_cut_off_anywhere_is_refused)
{
    g_auto(Wad) wad = wad_build(ALL_FEATURES);
    for (size_t size = 0; size < wad.bytes->len; size++) {
        g_autoptr(GBytes) bytes = g_bytes_new(wad.bytes->data, size);
        g_autoptr(GError) error = NULL;
        ck_assert(sc_groove_level_read(bytes, &error) == NULL && error != NULL);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_made_up_level_has_its_facts);
    tcase_add_loop_test(tests, each_set_of_features_is_read_to_its_end, 0, 5);
    tcase_add_test(tests, pages_come_as_runs_indices_or_texels);
    tcase_add_test(tests, tiles_face_their_planes_and_have_surface_kinds);
    tcase_add_test(tests, the_report_names_what_is_kept_and_asks_for_reports);
    tcase_add_test(tests, a_wad_of_textures_is_told_apart);
    tcase_add_test(tests, a_wrong_count_or_index_is_refused_with_its_place);
    tcase_add_loop_test(tests, a_chunk_must_end_where_its_contents_do, 0, 4);
    tcase_add_test(tests, a_file_that_is_cut_off_anywhere_is_refused);
}
