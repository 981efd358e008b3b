/* Edits going back into a WAD. Each case changes the built bytes by hand, as the description of the
 * format says, and the export must equal them. */
#include "wad-builder.h"

#include "editor/bake/bake.h"
#include "editor/document/document.h"
#include "editor/edits/lights.h"
#include "editor/edits/zones.h"
#include "editor/exchange/export.h"
#include "editor/exchange/import.h"
#include "editor/files/level-file.h"
#include "editor/problems/problems.h"
#include "model/file/disk.h"
#include "model/file/record-reader.h"
#include "model/level/level-query.h"
#include "support/program.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define ZONE_SIZE 90
#define COPY "COPY.WAD"

static Wad wad;
static ScLevel *level;
static ScEdit *edit;
static char *original_path, *copy_path;

static void import_wad(void)
{
    g_autoptr(GError) error = NULL;
    original_path = wad_save(&wad, "LEVEL.WAD");
    copy_path = scratch_path(COPY);
    g_remove(copy_path);
    g_autoptr(ScImport) import = sc_import(original_path, &(ScImportOptions){0}, NULL, &error);
    assert_no_error(error);
    level = g_steal_pointer(&import->level);
    edit = sc_edit_new(level, NULL);
}

static void set_up(void)
{
    wad = wad_build(ALL_FEATURES);
}

static void tear_down(void)
{
    wad_clear(&wad);
    g_clear_pointer(&edit, sc_edit_free);
    g_clear_pointer(&level, sc_level_free);
    g_clear_pointer(&original_path, g_free);
    g_clear_pointer(&copy_path, g_free);
}

/* `index` counts in the file. */
static const ScRecord *find(ScKind kind, guint index)
{
    return sc_level_find(level, (ScKey){kind, index + 1});
}

#define TILE(index) SC_EDIT(ScTile, edit, find(SC_KIND_TILE, index))
#define ZONE(index) SC_EDIT(ScZone, edit, find(SC_KIND_ZONE, index))
#define LIGHT(index) SC_EDIT(ScLight, edit, find(SC_KIND_LIGHT, index))
#define OBJECT(index) SC_EDIT(ScObject, edit, find(SC_KIND_OBJECT, index))

static void apply(void)
{
    g_autoptr(GError) error = NULL;
    sc_edit_apply(edit, level, &error);
    assert_no_error(error);
    sc_edit_free(edit);
    edit = sc_edit_new(level, NULL);
}

/* The messages of the rule, a line each. */
static char *problems_of(const char *code)
{
    g_autoptr(GPtrArray) problems = sc_problems_find(level, SC_SEVERITY_INFO);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < problems->len; i++) {
        const ScProblem *problem = problems->pdata[i];
        if (g_str_equal(problem->rule->code, code))
            g_string_append_printf(text, "%s\n", problem->message);
    }
    return g_string_free(text, FALSE);
}

static void assert_file_is_wad(const char *path)
{
    g_autoptr(GBytes) file = sc_disk_read(path, NULL);
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    size_t same = 0;
    while (same < MIN(size, wad.bytes->len) && bytes[same] == wad.bytes->data[same])
        same++;
    ck_assert_uint_eq(size, wad.bytes->len);
    ck_assert_msg(same == size, "byte %zu is %d, and not %d", same, bytes[same],
                  wad.bytes->data[same]);
}

/* By way of the level's file, as after a day's break. */
static ScExportStats export_copy(void)
{
    apply();
    g_autoptr(GError) error = NULL;
    g_autofree char *path = scratch_path("level.sconce");
    g_autoptr(GBytes) json = sc_level_to_file_bytes(level, path, NULL);
    g_autoptr(ScLevel) reopened = sc_level_from_file_bytes(json, path, NULL);
    ScExportStats stats;
    sc_export(reopened, copy_path, (ScExportOptions){0}, NULL, &stats, &error);
    assert_no_error(error);
    g_autofree char *refused = problems_of("export-refused");
    ck_assert_str_eq(refused, "");
    return stats;
}

static void assert_exported(size_t changes)
{
    const ScExportStats stats = export_copy();
    assert_file_is_wad(copy_path);
    ck_assert_uint_eq(stats.changes, changes);
}

START_TEST(without_an_edit_the_copy_is_the_original)
{
    if (_i == 1) {
        g_autofree char *path = source_path("tests/editor/exchange/groove/made-up.wad");
        g_byte_array_unref(wad.bytes);
        wad.bytes = g_bytes_unref_to_array(sc_disk_read(path, NULL));
    } else if (_i == 2) {
        /* What Sconce has no value for. */
        wad_set(&wad, wad.zones + 0x20, 4, 0);
        wad_set(&wad, wad.zones + 0x34, 4, 7);
        wad_set(&wad, wad.zones + 0x38, 2, -5);
        wad_set(&wad, wad.zones + 0x3E, 4, -4096);
        wad_set(&wad, wad.zones + ZONE_SIZE, 4, INT32_MIN);
        wad_set(&wad, wad.zones + ZONE_SIZE + 0x1C, 4, -1);
        wad_set(&wad, wad.placements + 0x0C, 4, INT32_MAX);
        wad_set(&wad, wad.tiles + 4, 4, -1);
        wad_set(&wad, wad.lights[0] + 4, 4, -1);
        wad_set(&wad, wad.objects - 4, 4, -1);
    }
    import_wad();
    assert_exported(0);
    g_autofree char *remarks = problems_of("export-inexact");
    ck_assert_str_eq(remarks, "");
}
END_TEST

START_TEST(what_only_the_editor_knows_changes_nothing)
{
    import_wad();
    ScGroup *group = sc_group_new();
    group->placed.transform.position = sc_vec3(0.3F, 7.7F, -1.1F);
    group->placed.transform.rotation.y = 33;
    const ScId id = sc_edit_add(edit, SC_RECORD(group)).id;
    for (ScWalk walk = sc_level_walk(level, SC_NODE_KINDS); sc_walk_next(&walk);) {
        ScRecord *record = sc_edit_change(edit, walk.record);
        /* A trigger is a whole cell of its group, so this one would move it. */
        record->parent = record->kind != SC_KIND_ZONE ? id : SC_NO_ID;
        sc_text_set(&record->name, "Renamed");
    }
    TILE(0)->placed.hidden = true;
    LIGHT(0)->casts_shadow = false;
    assert_exported(0);
}
END_TEST

static void set_colors(size_t offset, int count, int red, int green, int blue)
{
    for (int i = 0; i < count; i++) {
        wad_set(&wad, offset + 4 * (size_t)i, 1, blue);
        wad_set(&wad, offset + 4 * (size_t)i + 1, 1, green);
        wad_set(&wad, offset + 4 * (size_t)i + 2, 1, red);
    }
}

START_TEST(paint_goes_into_every_frame_and_spares_the_count_bytes)
{
    import_wad();
    const ScMesh *mesh = sc_level_mesh_of(level, find(SC_KIND_TILE, 1));
    ScRgba *paint = g_new0(ScRgba, mesh->data.vertex_count);
    for (guint i = 0; i < mesh->data.vertex_count; i++) {
        if (mesh->data.positions[i].z > 0)
            paint[i] = (ScRgba){200, 100, 7, 255};
    }
    TILE(1)->paint_color = g_bytes_new_take(paint, mesh->data.vertex_count * sizeof *paint);
    set_colors(wad.colors[1], 2, 200, 100, 7);
    set_colors(wad.colors[1] + 16, 2, 200, 100, 7);
    assert_exported(1);
    g_autofree char *remarks = problems_of("export-inexact");
    assert_contains(remarks, "Tile 2: the mesh that scripts swap in for it keeps its old colours");
}
END_TEST

START_TEST(frames_follow_light_that_was_changed_without_them)
{
    import_wad();
    size_t size = 0;
    uint8_t *light = g_bytes_unref_to_data(g_steal_pointer(&TILE(1)->light), &size);
    for (size_t i = 0; i < size; i++)
        light[i] *= 2;
    TILE(1)->light = g_bytes_new_take(light, size);
    for (size_t i = 0; i < 32; i++)
        wad.bytes->data[wad.colors[1] + i] *= i % 4 < 3 ? 2 : 1;
    assert_exported(1);
}
END_TEST

/* Under an even sky of 0.4 and nothing else, a vertex has 127.5 × 0.4. */
START_TEST(thawed_tiles_are_relit_with_their_frames)
{
    import_wad();
    ScBakeSettings *bake = SC_EDIT(ScBakeSettings, edit, sc_level_bake(level));
    bake->quality = SC_QUALITY_CLASSIC;
    bake->sun_strength = bake->ao_amount = 0;
    bake->sky_color = (ScColor){102, 102, 102};
    bake->point_lights = _i == 1;
    TILE(1)->light_frozen = false;
    apply();
    ck_assert(sc_bake_in_place(level, NULL, NULL, NULL, NULL));
    sc_edit_free(edit);
    edit = sc_edit_new(level, NULL);
    if (_i == 0) {
        set_colors(wad.colors[1], 8, 51, 51, 51);
        assert_exported(1);
        return;
    }
    /* The lamp over it flickers: in the second frame it adds 1.5 or 0.5 times as much. */
    export_copy();
    g_autofree uint8_t *copy = (uint8_t *)file_text(copy_path);
    const int steady = copy[wad.colors[1] + 2] - 51;
    ck_assert_int_gt(steady, 20);
    ck_assert_int_le(abs(2 * abs(copy[wad.colors[1] + 18] - 51 - steady) - steady), 3);
}
END_TEST

START_TEST(a_moved_tile_is_filed_under_its_new_cell)
{
    import_wad();
    TILE(1)->placed.transform = (ScTransform){{{0.25F, -2, -2.75F}}, {{180, 60, 180}}, {{1, 1, 1}}};
    const size_t places[] = {wad.placements + 24 + 12, wad.swaps + 4};
    for (size_t i = 0; i < 2; i++) {
        wad_set(&wad, places[i], 4, 1024);
        wad_set(&wad, places[i] + 4, 4, -8192);
        wad_set(&wad, places[i] + 8, 4, 11264);
    }
    /* That is 120° clockwise. */
    wad_set(&wad, wad.placements + 24 + 4, 4, 1365);
    wad_set(&wad, wad.tiles + 24 + 12, 4, 1365);
    wad_set_float(&wad, wad.tiles + 24, 0.5F);
    wad_set_float(&wad, wad.tiles + 28, -2);
    wad_set_float(&wad, wad.tiles + 32, -2.5F);
    assert_exported(1);
}
END_TEST

START_TEST(objects_regions_and_masks_change_in_place)
{
    import_wad();
    OBJECT(0)->placed.transform.position.z = 1;
    OBJECT(1)->placed.transform.rotation.y = 90;
    ScRegions *regions = SC_EDIT(ScRegions, edit, sc_level_regions(level));
    g_autofree uint8_t *cells = sc_regions_unpack(regions, 4, 3);
    /* The northernmost row is the game's last. */
    cells[1] = 17;
    sc_regions_pack(regions, cells, 4, 3);
    regions->masks[1] = 0;
    regions->masks[17] = 0x20001;
    wad_set(&wad, wad.objects + 14, 4, -4096);
    wad_set(&wad, wad.objects + 58 + 2, 2, 3072);
    wad_set(&wad, wad.cells + 4 * 9, 4, 17);
    wad_set(&wad, wad.regions + 8, 4, 0);
    wad_set(&wad, wad.regions + 8 * 17, 4, 0x20001);
    assert_exported(5);
}
END_TEST

START_TEST(a_zone_keeps_its_spare_bits)
{
    import_wad();
    const size_t at = wad.zones + ZONE_SIZE;
    ScZone *zone = ZONE(1);
    zone->trigger[2] = -1;
    zone->target = sc_vec3(3.01F, 1, -2.0625F);
    zone->facing = -90;
    zone->height_test = 0;
    zone->step_forward = 2;
    zone->fog_mode = SC_FOG_LANTERN;
    memcpy(zone->fog_max, (float[]){8, 16}, sizeof zone->fog_max);
    zone->ambient = (ScColor){1, 2, 3};
    zone->fog_color = (ScColor){4, 5, 6};
    sc_text_set(&zone->music, "Track 300");
    wad_set(&wad, at + 0x08, 4, 0);
    wad_set(&wad, at + 0x0C, 4, 3 * 4096 + 0x21);
    wad_set(&wad, at + 0x10, 4, 0x10001000);
    wad_set(&wad, at + 0x1C, 4, 0x7000 + 3072);
    wad_set(&wad, at + 0x34, 4, 1);
    wad_set(&wad, at + 0x38, 2, 8192);
    for (size_t i = 0; i < 4; i++)
        wad_set(&wad, at + 0x3A + 4 * i, 4, 4096 * ((int64_t[]){8, 16, 12, 24})[i]);
    wad_set(&wad, at + 0x4A, 4, 0xA5030201);
    wad_set(&wad, at + 0x4E, 4, 0xA5060504);
    wad_set(&wad, at + 0x56, 4, 300);
    assert_exported(1);
    g_autofree char *remarks = problems_of("export-inexact");
    assert_contains(remarks, "Zone 2: the game’s fog at Min will be half of that at Max");
}
END_TEST

START_TEST(lights_and_zones_come_and_go)
{
    import_wad();
    ScLight *lamp = sc_lamp_new_over(sc_level_profile(level), SC_LAMP_TORCH, SC_LIGHT_POINT,
                                     sc_vec3(1, 0, -2), sc_vec3(0, 1, 0));
    sc_edit_add(edit, SC_RECORD(lamp));
    sc_edit_remove(edit, sc_record_key(find(SC_KIND_LIGHT, 1)));
    LIGHT(0)->type = SC_LIGHT_DIRECTIONAL;
    LIGHT(0)->flicker = false;
    LIGHT(0)->elevation = 0;
    LIGHT(0)->azimuth = 90;
    LIGHT(0)->strength = 0.5F;
    LIGHT(3)->position.y = 5;
    sc_edit_add(edit, SC_RECORD(sc_zone_new_at(level, sc_vec3(1.5F, 0, -0.5F))));

    /* From the end, so that the offsets hold. */
    const size_t added = wad.lights[3] + 25;
    wad_splice(&wad, wad.lght, added, 0, 25);
    wad_set(&wad, added, 4, 0x4090FF02);
    for (size_t i = 0; i < 5; i++)
        wad_set_float(&wad, added + 4 + 4 * i, ((float[]){1, 1, 2, 1, 5})[i]);
    wad_set(&wad, added + 24, 1, 1);
    wad_set_float(&wad, wad.lights[3] + 8, 5);
    wad_splice(&wad, wad.lght, wad.lights[0], 25 + 16, 16);
    wad_set(&wad, wad.lights[0], 4, 1 + (50 << 8) + (40 << 16) + (30 << 24));
    wad_set_float(&wad, wad.lights[0] + 4, 1);
    const size_t zone = wad.zones + (size_t)2 * ZONE_SIZE;
    wad_splice(&wad, wad.map, zone, 0, ZONE_SIZE);
    wad_set(&wad, wad.zones - 4, 4, 3);
    memcpy(wad.bytes->data + zone + 0x24, wad.bytes->data + wad.zones + 0x24, ZONE_SIZE - 0x24);
    wad_set(&wad, zone, 4, 1);
    wad_set(&wad, zone + 0x0C, 4, 6144);
    wad_set(&wad, zone + 0x14, 4, 2048);
    wad_set(&wad, zone + 0x38, 2, 0);
    assert_exported(5);
}
END_TEST

static const struct {
    ScKind kind;
    const char *key, *json;
    const char *message;
    bool can_fit;
} refusals[] = {
    {SC_KIND_TILE, "rotation", "[10, 0, 0]", "Tile 1: a WAD can turn a tile only about Y", true},
    {SC_KIND_TILE, "scale", "[-1, 1, 1]", "Tile 1: a WAD cannot scale or mirror", true},
    {SC_KIND_TILE, "position", "[4, 0, -0.5]", "Tile 1: it stands outside the WAD’s grid of 4 × 3"},
    {SC_KIND_TILE, "position", "[0.5, 0, 0.1]", "Tile 1: it stands outside"},
    {SC_KIND_TILE, "position", "[0.5, 6e5, -0.5]", "Tile 1: a WAD holds no position beyond"},
    {SC_KIND_TILE, "surface", "\"Sea\"", "Tile 1: a WAD cannot take a change of “Surface”", true},
    {SC_KIND_TILE, "collision", "\"box\"", "change of “Collision”", true},
    {SC_KIND_MESH, "collision", "\"box\"",
     "Tile 1 and 1 more: a WAD cannot take another collision"},
    {SC_KIND_TILE, "splits", "\"AAAAAAEAAAA=\"", "that Subdivide for Light adds", true},
    {SC_KIND_TILE, "mesh", "2", "Tile 1: a WAD cannot take another shape"},
    {SC_KIND_MATERIAL, "color", "\"#ff0000\"", "Page 0: a WAD cannot take a change of “Colour”",
     true},
    {SC_KIND_MATERIAL, "texture", "2", "Page 0: a WAD cannot take another texture"},
    {SC_KIND_OBJECT, "scale", "[2, 2, 2]", "Object 1: a WAD cannot take a change of “Scale”", true},
    {SC_KIND_OBJECT, "properties", "{\"script\": \"9\"}", "change of “Properties”", true},
    {SC_KIND_LIGHT, "type", "\"spot\"", "Light 1: a WAD has only point, negative and", true},
    {SC_KIND_LIGHT, "strength", "2.6", "Light 1: its colour times its strength", true},
    {SC_KIND_LIGHT, "falloff", "\"inverse\"", "change of “Falloff”", true},
    {SC_KIND_ZONE, "target", "[1, -1, -1]", "Zone 1: a WAD holds a target only from 0"},
    {SC_KIND_ZONE, "step_forward", "8", "Zone 1: a WAD holds only a step forward below 8"},
    {SC_KIND_ZONE, "height_test", "-1", "Zone 1: the game omits the step", true},
    {SC_KIND_ZONE, "fog_max", "[8, 8]", "Zone 1: in a WAD fog must start before it ends"},
    {SC_KIND_ZONE, "fog_min", "[1, 4]", "Zone 1: a WAD holds only the fog at Max", true},
    {SC_KIND_ZONE, "music", "\"Cave\"", "Zone 1: a WAD has music only by number"},
    {SC_KIND_ZONE, "start", "false", "exactly one start zone"},
    {SC_KIND_GRID, "width", "3", "give it 4 × 3 cells from 0, -3 again"},
};

static void assert_refused(const char *message)
{
    apply();
    g_autofree char *listed = problems_of("export-refused");
    assert_contains(listed, message);
    g_autoptr(GError) error = NULL;
    ck_assert(!sc_export(level, copy_path, (ScExportOptions){0}, NULL, NULL, &error));
    assert_error_contains(error, message);
    ck_assert(!g_file_test(copy_path, G_FILE_TEST_EXISTS));
}

START_TEST(an_edit_that_cannot_be_held_is_a_problem_and_is_refused)
{
    import_wad();
    const ScKind kind = refusals[_i].kind;
    g_autofree char *text = g_strdup_printf("{\"%s\": %s}", refusals[_i].key, refusals[_i].json);
    g_autoptr(json_object) json = json_tokener_parse(text);
    g_autoptr(ScRecord) value = sc_record_read(kind, json, NULL);
    sc_property_copy(sc_record_property(kind, refusals[_i].key), value,
                     sc_edit_change(edit, sc_level_at(level, kind, 0)));
    assert_refused(refusals[_i].message);
    g_autoptr(GPtrArray) problems = sc_problems_find(level, SC_SEVERITY_WARNING);
    for (guint i = 0; i < problems->len; i++) {
        const ScProblem *problem = problems->pdata[i];
        if (!g_str_equal(problem->rule->code, "export-refused"))
            continue;
        ck_assert((problem->fix_label != NULL) == refusals[_i].can_fit);
        sc_edit_fix_problem(edit, problem);
    }
    if (refusals[_i].can_fit)
        export_copy();
}
END_TEST

START_TEST(geometry_and_objects_can_neither_come_nor_go)
{
    import_wad();
    sc_edit_add(edit, sc_record_copy(find(SC_KIND_TILE, 0)));
    sc_edit_add(edit, SC_RECORD(sc_brush_new()));
    assert_refused("Tile 1 and 1 more: a WAD cannot take new geometry");
    sc_edit_add(edit, SC_RECORD(sc_object_new()));
    assert_refused("a WAD cannot take new objects");
    sc_edit_remove(edit, sc_record_key(find(SC_KIND_TILE, 2)));
    assert_refused("Tile 3: deleted");
}
END_TEST

START_TEST(a_layer_that_is_not_exported_may_hold_anything)
{
    import_wad();
    ScLayer *layer = sc_layer_new();
    layer->exported = false;
    sc_edit_set_destination(edit, SC_NO_ID, sc_edit_add(edit, SC_RECORD(layer)).id);
    sc_edit_add(edit, SC_RECORD(sc_brush_new()));
    sc_edit_add(edit, SC_RECORD(sc_light_new()));
    assert_exported(0);
}
END_TEST

static void assert_not_written(const char *path, const char *cause)
{
    g_autoptr(GError) error = NULL;
    ck_assert(!sc_export(level, path, (ScExportOptions){0}, NULL, NULL, &error));
    assert_error_contains(error, cause);
    assert_file_is_wad(path);
}

START_TEST(the_original_is_never_written_over_wherever_it_is)
{
    import_wad();
    LIGHT(0)->full_radius = 2;
    apply();
    g_autofree char *alias = scratch_path("alias.wad");
    g_autofree char *moved = scratch_path("moved.wad");
    ck_assert_int_eq(symlink(original_path, alias), 0);
    assert_not_written(original_path, "the level was made from this file");
    assert_not_written(alias, "the level was made from this file");
    /* The game's own file may be replaced while the original is safe. */
    g_free(wad_save(&wad, COPY));
    export_copy();
    ck_assert_int_eq(g_rename(original_path, moved), 0);
    assert_not_written(moved, "this file equals the level’s original");
    wad_set_float(&wad, wad.lights[0] + 16, 2);
    g_remove(copy_path);
    assert_exported(1);
    assert_exported(1);
}
END_TEST

START_TEST(the_commands_say_that_the_original_has_changed)
{
    import_wad();
    g_auto(Outcome) imported = run_program("import LEVEL.WAD -o commands.sconce");
    g_auto(Outcome) first = run_program("export commands.sconce -o " COPY);
    assert_status(first, 0);
    ck_assert_str_eq(first.err, "Exported a copy of the original, changes: 0\n");
    g_auto(Wad) other = wad_build(SWAPS);
    g_free(wad_save(&other, "LEVEL.WAD"));
    g_auto(Outcome) second = run_program("export commands.sconce -o " COPY);
    assert_status(second, 0);
    assert_contains(second.err, "LEVEL.WAD” has changed since it was imported");
    assert_file_is_wad(copy_path);
    g_autofree char *beside = scratch_path("COPY.level.json");
    ck_assert(!g_file_test(beside, G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(a_level_without_a_sound_original_is_refused)
{
    g_autofree char *path = scratch_path("none.wad");
    g_autoptr(GError) error = NULL;
    level =
        level_from(_i == 0 ? "'brushes': [{}]"
                           : "'imports': [{'source': 'a.wad', 'original': 'CAAAACBETkUAAAAA'}]");
    ck_assert(!sc_export(level, path, (ScExportOptions){0}, NULL, NULL, &error));
    assert_error_contains(error, _i == 0 ? "only a level that was imported from such a file"
                                         : "copy of its original is damaged");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, without_an_edit_the_copy_is_the_original, 0, 3);
    tcase_add_test(tests, what_only_the_editor_knows_changes_nothing);
    tcase_add_test(tests, paint_goes_into_every_frame_and_spares_the_count_bytes);
    tcase_add_test(tests, frames_follow_light_that_was_changed_without_them);
    tcase_add_loop_test(tests, thawed_tiles_are_relit_with_their_frames, 0, 2);
    tcase_add_test(tests, a_moved_tile_is_filed_under_its_new_cell);
    tcase_add_test(tests, objects_regions_and_masks_change_in_place);
    tcase_add_test(tests, a_zone_keeps_its_spare_bits);
    tcase_add_test(tests, lights_and_zones_come_and_go);
    tcase_add_loop_test(tests, an_edit_that_cannot_be_held_is_a_problem_and_is_refused, 0,
                        G_N_ELEMENTS(refusals));
    tcase_add_test(tests, geometry_and_objects_can_neither_come_nor_go);
    tcase_add_test(tests, a_layer_that_is_not_exported_may_hold_anything);
    tcase_add_test(tests, the_original_is_never_written_over_wherever_it_is);
    tcase_add_test(tests, the_commands_say_that_the_original_has_changed);
    tcase_add_loop_test(tests, a_level_without_a_sound_original_is_refused, 0, 2);
}
