/* Properties, links and triggers in exports, and on the way back. */
#include "editor/exchange/exported.h"
#include "editor/exchange/maps.h"
#include "model/file/disk.h"
#include "model/game/game-data.h"

/* A ramp-shaped plate wakes a guard, who lights a lamp in a linked copy. Cells are two metres. */
#define LEVEL                                                                                      \
    "'version': 2, 'grid': {'metres_per_cell': 2}, 'profile': {'classes': ["                       \
    "{'name': 'trigger_plate', 'role': 'trigger', 'properties': [{'name': 'target', 'type': "      \
    "'link'}]},"                                                                                   \
    "{'name': 'Guard', 'properties': [{'name': 'speed', 'type': 'number', 'default': '1.5'},"      \
    "{'name': 'asleep', 'type': 'switch', 'default': '1'}, {'name': 'tabard', 'type': "            \
    "'color255'},"                                                                                 \
    "{'name': 'health', 'type': 'integer'}, {'name': 'target', 'type': 'link'}]}]},"               \
    "'groups': [{}, {'copy_of': 1, 'targetname': 'inn', 'position': [9, 0, 0]}],"                  \
    "'lights': [{'parent': 1, 'targetname': 'lamp'}],"                                             \
    "'brushes': [{'position': [0, -1, 0]}, {'operation': 'trigger', 'shape': 'ramp', 'class': "    \
    "'trigger_plate',"                                                                             \
    "'position': [1, 0, 1], 'size': [2, 1, 2], 'properties': {'target': 'bob'}}],"                 \
    "'objects': [{'class': 'Guard', 'position': [4, 0, 0], 'properties': {'targetname': 'bob', "   \
    "'asleep': '0', 'tabard': '255 128 0', 'health': 'lots', 'target': 'inn/lamp'}}]"

static const char *const files[] = {"out.glb", "out.gltf", "out.obj", "out.ply", "out.map"};

START_TEST(every_export_has_them_in_its_metadata)
{
    g_autoptr(ScLevel) level = level_from(LEVEL);
    export_scratch(level, files[_i], (ScExportOptions){0});
    g_autofree char *path = scratch_path("out.level.json");
    g_autoptr(GBytes) bytes = sc_disk_read(path, NULL);
    g_autoptr(json_object) json = sc_json_parse_object(bytes, NULL);
    assert_json(
        at(json, "/objects/0/properties"),
        "{'speed':'1.5','asleep':'0','tabard':'255 128 0','health':'lots','target':'inn/lamp',"
        "'targetname':'bob'}");
    assert_json(at(json, "/objects/0/values"),
                "{'speed':1.5,'asleep':false,'tabard':'#ff8000','health':'lots'}");
    ck_assert(
        json_object_equal(at(json, "/objects/0/links/target/0/id"), at(json, "/lights/1/id")));
    assert_json(at(json, "/lights/1/targetname"), "'inn/lamp'");
    assert_json(at(json, "/triggers/0/class"), "'trigger_plate'");
    assert_json(at(json, "/triggers/0/links"), "{'target':[{'kind':'object','id':1}]}");
    assert_json(at(json, "/triggers/0/max"), "[4,2,4]");
    ck_assert_uint_eq(json_object_array_length(at(json, "/triggers/0/hulls/0/points")), 6);
    /* The ramp rises to the north: one point is under its slope, and one above. */
    static const vec3s points[] = {{{2, 1, 1}}, {{2, 1, 3}}};
    for (int i = 0; i < 2; i++) {
        bool inside = true;
        for (int plane = 0; plane < 5; plane++) {
            double height =
                -json_object_get_double(at(json, "/triggers/0/hulls/0/planes/%d/3", plane));
            for (int axis = 0; axis < 3; axis++)
                height += points[i].raw[axis] *
                          json_object_get_double(
                              at(json, "/triggers/0/hulls/0/planes/%d/%d", plane, axis));
            inside = inside && height <= 0;
        }
        ck_assert(inside == (i == 0));
    }
}
END_TEST

static const ScRecord *only_target(const ScGameData *data)
{
    for (guint i = 0; i < data->values->len; i++) {
        const ScGameValue *value = sc_game_value_at(data, i);
        if (g_str_equal(value->key, "target") && sc_record_list_length(value->targets) == 1)
            return value->targets->pdata[0];
    }
    ck_abort_msg("%s has no one target", data->class_name);
}

START_TEST(they_come_back_from_gltf_and_from_a_map)
{
    g_autoptr(ScLevel) level = level_from(LEVEL);
    const char *name = _i == 0 ? "out.glb" : "out.map";
    export_scratch(level, name, (ScExportOptions){0});
    g_autoptr(ScImport) back =
        import_scratch(name, (ScImportOptions){.cell_size = _i == 0 ? 2 : 64, .editable = _i == 1});
    g_autoptr(GPtrArray) all = sc_level_game_data(back->level);
    ck_assert_uint_eq(all->len, 2);
    const ScGameData *plate = all->pdata[0];
    const ScGameData *guard = all->pdata[1];
    ck_assert_str_eq(plate->class_name, "trigger_plate");
    ck_assert_uint_eq(((const ScConvex *)plate->shape->pdata[0])->faces->len, 5);
    assert_vec3(plate->bounds.max, 2, 1, 2);
    ck_assert_ptr_eq(only_target(plate), guard->record);
    assert_vec3(sc_light_cast(only_target(guard))->position, 9, 0, 0);
}
END_TEST

START_TEST(a_maps_targets_are_links_without_any_class)
{
    g_autoptr(ScImport) import = import_map(
        WORLD(CUBE("a"))
            ENTITY("trigger_once", KEY("target", "t1") BOX(256, 0, 0, 320, 32, 16, "trigger"))
                ENTITY("light", KEY("targetname", "t1") KEY("origin", "0 0 96")));
    g_autoptr(GPtrArray) all = sc_level_game_data(import->level);
    const ScGameData *trigger = all->pdata[0];
    assert_vec3(sc_light_cast(only_target(trigger))->position, 0, 3, 0);
    assert_vec3(trigger->bounds.min, 8, 0, -1);
    assert_vec3(trigger->bounds.max, 10, 0.5F, 0);
    ck_assert_uint_eq(trigger->shape->len, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_export_has_them_in_its_metadata, 0, G_N_ELEMENTS(files));
    tcase_add_loop_test(tests, they_come_back_from_gltf_and_from_a_map, 0, 2);
    tcase_add_test(tests, a_maps_targets_are_links_without_any_class);
}
