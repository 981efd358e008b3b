/* Levels that are written as Quake maps, and read again. */
#include "editor/exchange/exported.h"
#include "editor/exchange/map/map-file.h"
#include "editor/exchange/maps.h"
#include "model/file/disk.h"
#include "model/level/hierarchy.h"

#include <stdio.h>

static ScImport *round_trip(const ScLevel *level, ScExportStats *stats)
{
    *stats = export_scratch(level, "out.map", (ScExportOptions){0});
    return import_scratch("out.map", (ScImportOptions){.max_edge = 2, .editable = true});
}

static ScMap *exported_map(void)
{
    g_autofree char *path = scratch_path("out.map");
    g_autoptr(GBytes) file = sc_disk_read(path, NULL);
    return sc_map_parse(file, NULL);
}

static const struct {
    const char *brushes;
    guint pieces;
    float volume;
} shapes[] = {
    {"{'size': [6, 3, 6]}, {'operation': 'subtract', 'position': [0, 0.25, 0], 'size': [5, 2.5, "
     "5]}",
     6, 45.5F},
    {"{'size': [4, 3, 1]}, {'operation': 'subtract', 'size': [1, 2, 1]}", 3, 10},
    /* One only touches it, and one comes too early. */
    {"{'operation': 'subtract'}, {}, {'operation': 'subtract', 'position': [1, 0, 0]}", 1, 1},
    {"{'size': [4, 4, 1]}, {'shape': 'arch', 'sides': 3, 'operation': 'subtract', 'size': [2, 3, "
     "2]}",
     5, 16 - 5.2990381F},
    {"{'shape': 'stairs', 'size': [1, 4, 4], 'rotation': [10, 33, 0], 'mirrored': true}", 4, 10},
    {"{'size': [2, 2, 2]}, {'operation': 'subtract', 'size': [0.5, 4, 0.5], 'position': [0.1, -1, "
     "0], 'rotation': [0, 30, 0]}",
     4, 7.5F},
};

START_TEST(cuts_become_convex_pieces_of_the_same_volume)
{
    g_autofree char *members = g_strdup_printf("'brushes': [%s]", shapes[_i].brushes);
    g_autoptr(ScLevel) level = level_from(members);
    ScExportStats stats;
    g_autoptr(ScImport) back = round_trip(level, &stats);
    ck_assert_uint_eq(stats.brushes, shapes[_i].pieces);
    ck_assert_uint_eq(sc_level_count(back->level, SC_KIND_BRUSH), shapes[_i].pieces);
    ck_assert_float_eq_tol(volume_of(back->level), shapes[_i].volume, 1e-3);
    ck_assert_ptr_null(sc_export_left_out_text(&stats));
    assert_no_warnings(back);
}
END_TEST

START_TEST(textures_go_with_the_map_and_keep_their_axes)
{
    write_wad("a.wad", WAD3, "brick");
    g_autoptr(ScImport) first =
        import_editable(WORLD(WEDGE("brick [ 0.6 0.8 0 3 ] [ 0 0 -1 5 ] 0 2 0.5")));
    g_autofree char *wad = scratch_path("a.wad");
    ck_assert_int_eq(remove(wad), 0);
    ScExportStats stats;
    g_autoptr(ScImport) back = round_trip(first->level, &stats);
    assert_no_warnings(back);
    ck_assert(g_bytes_equal(sc_level_texture(back->level, 1)->pixels,
                            sc_level_texture(first->level, 1)->pixels));
    g_autoptr(ScMap) map = exported_map();
    const ScMapEntity *world = map->entities->pdata[0];
    ck_assert_str_eq(sc_map_value(world, "mapversion"), "220");
    ck_assert_str_eq(sc_map_value(world, "wad"), "a.wad");
    const GArray *faces = g_array_index(world->brushes, ScMapBrush, 0).faces;
    ck_assert_uint_eq(faces->len, 5);
    for (guint i = 0; i < faces->len; i++) {
        const ScMapFace *face = &g_array_index(faces, ScMapFace, i);
        ck_assert_str_eq(face->texture, "brick");
        assert_vec3(sc_vec3(face->axes[0].x, face->axes[0].y, face->shifts[0]), 0.3F, 0.4F, 3);
        assert_vec3(sc_vec3(face->axes[1].x, face->axes[1].z, face->shifts[1]), 0, -2, 5);
    }
}
END_TEST

START_TEST(brushes_keep_what_they_do_whatever_their_materials_are_called)
{
    g_autoptr(ScLevel) level =
        level_from("'materials': [{'name': 'Sky blue', 'color': '#4080ff'}], 'brushes': "
                   "[{'material': 1}, {'position': [2, 0, 0], 'visible': false}, {'position': [4, "
                   "0, 0], 'solid': false, 'smooth': true}]");
    ScExportStats stats;
    g_autoptr(ScImport) back = round_trip(level, &stats);
    for (guint i = 0; i < 3; i++) {
        const ScBrush *brush = sc_brush_cast(sc_level_at(back->level, SC_KIND_BRUSH, i));
        ck_assert_int_eq(brush->tile.visible, i != 1);
        ck_assert_int_eq(brush->tile.solid, i != 2);
        ck_assert_int_eq(brush->smooth, i == 2);
    }
    assert_rgb(*(const ScRgba *)g_bytes_get_data(sc_level_texture(back->level, 1)->pixels, NULL),
               0x40, 0x80, 0xff);
}
END_TEST

START_TEST(lights_objects_groups_and_layers_come_back)
{
    g_autoptr(ScLevel) level = level_from(
        "'bake': {'sun_azimuth': 70, 'sun_elevation': 30, 'sun_strength': 0.5}, "
        "'materials': [{'color': '#101010'}], "
        "'layers': [{'name': 'Town'}, {'exported': false}], "
        "'groups': [{'name': 'Hut', 'layer': 1, 'position': [10, 0, 0]}, {'copy_of': 1, "
        "'position': [20, 0, 0]}], "
        "'brushes': [{'parent': 1, 'material': 1}, {'layer': 2}], 'zones': [{'start': true}, {}], "
        "'lights': [{'position': [1, 2, 3], 'color': '#c08040', 'full_radius': 2, "
        "'falloff_radius': 7, 'flicker': true}], "
        "'objects': [{'class': 'chest', 'position': [4, 5, 6], 'rotation': [0, -30, 0], "
        "'properties': {'gold': 'a \\'lot\\'\\n'}}]");
    ScExportStats stats;
    g_autoptr(ScImport) import = round_trip(level, &stats);
    const ScLevel *back = import->level;
    g_autofree char *left_out = sc_export_left_out_text(&stats);
    ck_assert_str_eq(left_out, "zones (1)");
    ck_assert_uint_eq(sc_level_count(back, SC_KIND_BRUSH), 2);
    const ScGroup *hut = sc_level_parent_of(back, sc_level_at(back, SC_KIND_BRUSH, 0));
    ck_assert_str_eq(hut->placed.record.name, "Hut");
    ck_assert_str_eq(sc_level_find(back, (ScKey){SC_KIND_LAYER, hut->placed.record.layer})->name,
                     "Town");
    assert_vec3(
        sc_level_parent_of(back, sc_level_at(back, SC_KIND_BRUSH, 1))->placed.transform.position,
        20, 0, 0);
    const ScLight *sun = sc_level_sun(back);
    assert_vec3(sc_vec3(sun->azimuth, sun->elevation, sc_light_emission(sun).r), 70, 30, 0.5F);
    const ScLight *light = sc_light_cast(sc_level_at(back, SC_KIND_LIGHT, 1));
    assert_vec3(light->position, 1, 2, 3);
    assert_vec3(sc_vec3(light->full_radius, light->falloff_radius, light->flicker), 2, 7, 1);
    assert_vec3(sc_light_emission(light), 0xc0 / 127.5F, 0x80 / 127.5F, 0x40 / 127.5F);
    const ScObject *chest = sc_object_cast(sc_level_at(back, SC_KIND_OBJECT, 0));
    ck_assert_str_eq(chest->class_name, "chest");
    assert_vec3(chest->placed.transform.position, 4, 5, 6);
    assert_vec3(chest->placed.transform.rotation, 0, -30, 0);
    const char *gold = NULL;
    ck_assert(g_variant_lookup(chest->properties, "gold", "&s", &gold));
    ck_assert_str_eq(gold, "a 'lot' ");
}
END_TEST

START_TEST(doors_and_triggers_are_boxes_and_tiles_are_left_out)
{
    g_autoptr(ScImport) first = import_map(
        WORLD(CUBE("a")) ENTITY("func_door", KEY("angle", "-1")
                                                 BOX_WITH(128, 0, 0, 160, 64, 96, "gate 7 0 0 1 1"))
            ENTITY("trigger_once", BOX(256, 0, 0, 320, 32, 16, "trigger"))
                ENTITY("info_player_start", KEY("origin", "8 16 88") KEY("angle", "45")));
    const ScExportStats stats = export_scratch(first->level, "out.map", (ScExportOptions){0});
    ck_assert_uint_eq(stats.left_out[SC_LEFT_OUT_TILES],
                      sc_level_count(first->level, SC_KIND_TILE));
    ck_assert_uint_eq(stats.left_out[SC_LEFT_OUT_SHAPES], 1);
    g_autoptr(ScMap) map = exported_map();
    const ScMapEntity *door = map->entities->pdata[1];
    ck_assert_str_eq(sc_map_value(door, "angle"), "-1");
    const ScMapFace *east =
        &g_array_index(g_array_index(door->brushes, ScMapBrush, 0).faces, ScMapFace, 0);
    ck_assert_str_eq(east->texture, "gate");
    assert_vec3(sc_vec3(east->plane.distance, east->axes[0].y, east->shifts[0]), 160, 1, 7);
    const ScMapEntity *trigger = map->entities->pdata[2];
    ck_assert_double_eq(
        g_array_index(g_array_index(trigger->brushes, ScMapBrush, 0).faces, ScMapFace, 0)
            .plane.distance,
        320);
    ck_assert_str_eq(sc_map_value(map->entities->pdata[3], "classname"), "info_player_start");
    ck_assert_str_eq(sc_map_value(map->entities->pdata[3], "origin"), "8 16 88");
    ck_assert_str_eq(sc_map_value(map->entities->pdata[3], "angle"), "45");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, cuts_become_convex_pieces_of_the_same_volume, 0,
                        G_N_ELEMENTS(shapes));
    tcase_add_test(tests, textures_go_with_the_map_and_keep_their_axes);
    tcase_add_test(tests, brushes_keep_what_they_do_whatever_their_materials_are_called);
    tcase_add_test(tests, lights_objects_groups_and_layers_come_back);
    tcase_add_test(tests, doors_and_triggers_are_boxes_and_tiles_are_left_out);
}
