/* The files in tests/data/version-N stand for levels that users have. No level of a released
 * version may change; a new key gets a new level. */
#include "support/support.h"

#include "editor/files/guarded-file.h"
#include "editor/files/level-file.h"
#include "model/file/disk.h"
#include "model/file/json.h"
#include "model/file/record-reader.h"
#include "model/level/level-query.h"

#define FOLDER "tests/data/version-1"
#define EVERY_KEY FOLDER "/every-key.sconce"
#define NEWEST_FOLDER "tests/data/version-2"
#define DEFAULTS "tests/data/defaults.json"

static ScLevel *open_level(const char *path)
{
    g_autoptr(GError) error = NULL;
    ScLevel *level = sc_level_open(path, &error);
    assert_no_error(error);
    return level;
}

static json_object *read_json(const char *path)
{
    g_autoptr(GBytes) bytes = sc_disk_read(path, NULL);
    return sc_json_parse_object(bytes, NULL);
}

/* Later versions may add keys, so `now` may have more. */
static void assert_keeps(json_object *old, json_object *now, const char *key)
{
    ck_assert_msg(json_object_get_type(old) == json_object_get_type(now), "%s is lost", key);
    if (json_object_is_type(old, json_type_object)) {
        json_object_iter member;
        json_object_object_foreachC(old, member)
        {
            assert_keeps(member.val, json_object_object_get(now, member.key), member.key);
        }
    } else if (json_object_is_type(old, json_type_array)) {
        ck_assert_uint_eq(json_object_array_length(old), json_object_array_length(now));
        for (size_t i = 0; i < json_object_array_length(old); i++)
            assert_keeps(json_object_array_get_idx(old, i), json_object_array_get_idx(now, i), key);
    } else {
        ck_assert_msg(json_object_equal(old, now), "%s became %s", key, sc_json_text(now));
    }
}

START_TEST(every_key_of_version_1_is_understood)
{
    g_autofree char *path = source_path(EVERY_KEY);
    g_autoptr(ScLevel) level = open_level(path);
    ck_assert_ptr_null(sc_level_unknown(level));
    for (ScWalk walk = sc_level_walk(level, SC_ALL_KINDS); sc_walk_next(&walk);)
        ck_assert_ptr_null(walk.record->unknown);

    const ScTexture *texture = sc_level_texture(level, 2);
    const ScRgba *texels = g_bytes_get_data(texture->pixels, NULL);
    ck_assert(texture->width == 1 && texture->height == 2 && texels[1].a == 64);
    assert_rgb(texels[0], 255, 128, 0);

    const ScMesh *mesh = sc_level_mesh(level, 4);
    const ScTile *tile = sc_tile_cast(sc_level_at(level, SC_KIND_TILE, 0));
    /* (1, 0, 1) scales to (-2, 0, 3), and turns to (3, 0, 2). */
    assert_vec3(sc_matrix_point(&tile->placed.matrix, mesh->data.positions[2]), 4, 2, 5.5F);
    ScRgba colors[4];
    sc_tile_final_colors(tile, mesh, 0, colors);
    /* (64, 128, 192) * (200, 100, 50) / 128 * 2, under 20 % of white. */
    assert_rgb(colors[1], 211, 211, 171);

    const ScBrush *brush = sc_brush_cast(sc_level_at(level, SC_KIND_BRUSH, 0));
    ck_assert(sc_tile_check_layers(&brush->tile, brush->mesh->data.vertex_count, NULL));
}
END_TEST

START_TEST(every_value_of_version_1_survives_a_save)
{
    g_autofree char *frozen = source_path(EVERY_KEY);
    g_autofree char *text = file_text(frozen);
    g_autofree char *path = scratch_file("same/level.sconce", text);
    g_autoptr(ScLevel) level = open_level(path);
    ck_assert(sc_level_save(level, path, NULL));
    g_autoptr(json_object) old = read_json(frozen);
    g_autoptr(json_object) now = read_json(path);
    json_object_object_del(old, "version");
    assert_keeps(old, now, "the level");
}
END_TEST

START_TEST(the_defaults_are_frozen)
{
    g_autofree char *path = source_path(DEFAULTS);
    g_autoptr(json_object) frozen = read_json(path);
    int listed = 0;
    for (ScKind kind = 0; kind < SC_KIND_COUNT; kind++) {
        if (sc_record_type(kind)->derived)
            continue;
        listed++;
        const char *key = sc_record_type(kind)->key;
        json_object *values = json_object_object_get(frozen, key);
        ck_assert_msg(values != NULL, "%s lacks %s", DEFAULTS, key);
        for (const ScProperty *each = sc_record_type(kind)->properties; each->key; each++)
            ck_assert_msg((each->flags & (SC_PROPERTY_DERIVED | SC_PROPERTY_REQUIRED)) ||
                              json_object_object_get(values, each->key) != NULL,
                          "%s lacks %s.%s", DEFAULTS, key, each->key);
        g_autoptr(ScRecord) record = sc_record_read(kind, values, NULL);
        ck_assert_msg(sc_record_equal(record, sc_record_defaults(kind)), "%s changed", key);
    }
    ck_assert_int_eq(listed, json_object_object_length(frozen));
}
END_TEST

/* Adds the record and those in its lists. */
static void gather(const ScRecord *record, GPtrArray *records)
{
    g_ptr_array_add(records, sc_record_ref(record));
    for (const ScProperty *each = sc_record_type(record->kind)->properties; each->key; each++) {
        const GPtrArray *list =
            each->type == SC_VALUE_LIST ? *SC_FIELD(GPtrArray *const, record, each) : NULL;
        for (guint i = 0; list != NULL && i < list->len; i++)
            gather(list->pdata[i], records);
    }
}

/* Some of their keys are gone once the level is open. */
static void gather_as_written(const char *path, ScKind kind, GPtrArray *records)
{
    g_autoptr(json_object) json = read_json(path);
    json_object *list = json_object_object_get(json, sc_record_type(kind)->key);
    for (size_t i = 0; list != NULL && i < json_object_array_length(list); i++) {
        g_autoptr(ScRecord) record = sc_record_read(kind, json_object_array_get_idx(list, i), NULL);
        gather(record, records);
    }
}

static void gather_folder(const char *name_of_folder, GPtrArray *records)
{
    g_autofree char *folder = source_path(name_of_folder);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(files)) != NULL;) {
        if (!g_str_has_suffix(name, ".sconce"))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(ScLevel) level = open_level(path);
        for (ScWalk walk = sc_level_walk(level, SC_ALL_KINDS); sc_walk_next(&walk);)
            gather(walk.record, records);
        gather_as_written(path, SC_KIND_GROUP, records);
        gather_as_written(path, SC_KIND_BRUSH, records);
        gather_as_written(path, SC_KIND_TERRAIN, records);
    }
}

static void assert_used(const GPtrArray *records, ScKind kind, const ScProperty *property)
{
    const char *name = sc_record_type(kind)->key;
    const ScRecord *defaults = sc_record_defaults(kind);
    bool used = false;
    guint words = property->choices ? 1U << (guint)sc_property_number(property, defaults, 0) : 0;
    for (guint i = 0; i < records->len; i++) {
        const ScRecord *record = records->pdata[i];
        if (record->kind != kind)
            continue;
        used = used || !sc_property_equal(property, record, defaults);
        words |= property->choices ? 1U << (guint)sc_property_number(property, record, 0) : 0;
    }
    ck_assert_msg(used, "add a level to %s that sets %s.%s", NEWEST_FOLDER, name, property->key);
    for (guint i = 0; property->choices != NULL && property->choices[i].word != NULL; i++)
        ck_assert_msg(words >> i & 1U, "add a level to %s whose %s.%s is %s", NEWEST_FOLDER, name,
                      property->key, property->choices[i].word);
}

START_TEST(the_frozen_levels_use_every_kind_key_and_word)
{
    g_autoptr(GPtrArray) records = sc_record_list_new();
    gather_folder(FOLDER, records);
    gather_folder(NEWEST_FOLDER, records);
    for (ScKind kind = 0; kind < SC_KIND_COUNT; kind++) {
        for (const ScProperty *each = sc_record_type(kind)->properties; each->key; each++) {
            if (!(each->flags & SC_PROPERTY_DERIVED) && !sc_record_type(kind)->derived)
                assert_used(records, kind, each);
        }
    }
}
END_TEST

START_TEST(the_settings_of_version_1_mean_what_they_did)
{
    g_autofree char *path = source_path(EVERY_KEY);
    g_autoptr(ScLevel) level = open_level(path);
    const ScSettings *settings = sc_level_settings(level);
    ck_assert_str_eq(settings->record.name, "Höhle");
    ck_assert_str_eq(settings->chapter, "Depths");
    ck_assert(settings->flags == 0x80000001 && settings->object_pool == 99);
    const ScGrid *grid = sc_level_grid(level);
    assert_vec3(sc_grid_bounds(grid).max, 2, 0, 4);
    ck_assert_float_eq(grid->metres_per_cell, 0.5F);
    const ScBakeSettings *bake = sc_level_bake(level);
    ck_assert(bake->sun_azimuth == 100 && bake->sun_elevation == 20.5F && bake->ao_radius == 2);
    ck_assert(bake->ao_rays == 12 && bake->bounces == 2 && bake->quality == SC_QUALITY_FINAL);
    assert_rgb(bake->ground_color, 0x48, 0x38, 0x40);
    assert_rgb(sc_level_palette(level)->colors[15], 0xf0, 0xf0, 0x10);
    ck_assert_int_eq(sc_regions_at(sc_level_regions(level), 1, 1), 31);
    ck_assert_uint_eq(sc_level_regions(level)->masks[1], 7);

    const ScProfile *profile = sc_level_profile(level);
    const ScLevelFlag *flag = profile->flags->pdata[0];
    ck_assert(profile->triangle_budget == 5000 && flag->bit == 31 && flag->read_only);
    ck_assert_int_eq(sc_profile_surface_role(profile, "Lake"), SC_SURFACE_SEA);
    ck_assert_int_eq(sc_profile_class(profile, "Gate")->role, SC_OBJECT_DOOR);

    const ScEffects *effects = sc_level_effects(level);
    const ScTrail *trail = effects->trails->pdata[0];
    const ScActorPart *sword = effects->parts->pdata[0];
    ck_assert(trail->alpha == 90 && trail->duration == 250 && trail->legacy_ring);
    ck_assert(!effects->cloak.worn && effects->cloak.length == 1.25F && effects->cloak.wind == 6);
    ck_assert(sword->blade == SC_BLADE_RIGHT && sword->namesake == 1 && sword->hidden);
    assert_vec3(sword->tip, 0, 1.5F, 0);
}
END_TEST

START_TEST(the_records_of_version_1_mean_what_they_did)
{
    g_autofree char *path = source_path(EVERY_KEY);
    g_autoptr(ScLevel) level = open_level(path);
    const ScLight *moon = sc_level_sun(level);
    ck_assert(moon->record.id == 7 && moon->azimuth == 30 && moon->elevation == 60);
    ck_assert(moon->full_radius == 2 && moon->falloff_radius == 6.5F && moon->flicker);
    const ScZone *down = sc_zone_cast(sc_level_find(level, (ScKey){SC_KIND_ZONE, 4}));
    ck_assert(down->trigger[1] == -2 && down->height_test == -1 && down->facing == 90);
    ck_assert(down->fog_mode == SC_FOG_LANTERN && down->fog_min[1] == 2 && down->fog_max[0] == 3);
    assert_vec3(down->target, 0.5F, 7.25F, 2.5F);
    assert_rgb(down->ambient, 4, 5, 6);
    const ScObject *gate = sc_object_cast(sc_level_at(level, SC_KIND_OBJECT, 0));
    ck_assert(gate->mesh == 4 && gate->sprite == 2 && gate->always_drawn);
    assert_vec3(gate->placed.transform.rotation, 10, 20, 30);
    const ScMaterial *moss = sc_level_material(level, 3);
    ck_assert(moss->wrap_u == SC_WRAP_CLAMP && moss->wrap_v == SC_WRAP_MIRROR);
    ck_assert(moss->alpha_mode == SC_ALPHA_CUTOUT && moss->filter == SC_FILTER_NEAREST);
    ck_assert(moss->opacity == 0.75F && moss->alpha_cutoff == 0.25F);
    const ScMeshPart *second = sc_level_mesh(level, 4)->parts->pdata[1];
    ck_assert(second->material == 4 && second->triangles == 1);
    const ScRecord *slope = sc_level_find(level, (ScKey){SC_KIND_BRUSH, 6});
    ck_assert_int_eq(sc_brush_cast(slope)->form.shape, SC_SHAPE_RAMP);
    assert_vec3(sc_level_bounds_of(level, slope).max, 1, 1, 4.5F);
    const ScImportRecord *cave = sc_import_record_cast(sc_level_at(level, SC_KIND_IMPORT, 0));
    ck_assert(cave->cell_size == 32 && cave->max_edge == 2 && cave->piece);
    ck_assert(g_str_has_suffix(cave->source, FOLDER "/maps/cave.map"));
    ck_assert(moon->record.import == 2 && g_str_equal(moon->record.part, "lights 7"));
}
END_TEST

START_TEST(every_value_of_version_2_survives_a_save)
{
    g_autofree char *frozen = source_path(NEWEST_FOLDER "/groups.sconce");
    g_autofree char *path = scratch_path("groups.sconce");
    g_autoptr(ScLevel) level = open_level(frozen);
    ck_assert(sc_level_save(level, path, NULL));
    g_autoptr(json_object) old = read_json(frozen);
    g_autoptr(json_object) now = read_json(path);
    assert_keeps(old, now, "the level");
}
END_TEST

START_TEST(a_games_own_keys_are_not_taken_for_new_ones)
{
    g_autofree char *path = scratch_file(
        "own.sconce", "{\"format\": \"sconce-level\", \"groups\": \"guards\", \"groups_v1\": 4,"
                      " \"lights\": [{\"parent\": \"inn\", \"layer\": 7}]}");
    g_autoptr(ScLevel) level = open_level(path);
    g_autofree char *text = level_text(level);
    assert_contains(text, "\"version\": 2");
    assert_contains(text, "\"parent_v1\": \"inn\", \"layer_v1\": 7");
    assert_contains(text, "\"groups_v1\": 4,\n  \"groups_v1_v1\": \"guards\"");
}
END_TEST

START_TEST(they_are_set_aside_in_every_kind_of_record)
{
    g_autoptr(ScLevel) level =
        level_from("'version': 1, 'brushes': [{'smooth': 'a', 'order': 'b'}], 'materials': "
                   "[{'scroll': 'c'}], 'regions': {'floors': 'd'}, 'imports': [{'allowed': 'e'}]");
    g_autofree char *text = level_text(level);
    static const char *const kept[] = {"smooth_v1\": \"a", "order_v1\": \"b", "scroll_v1\": \"c",
                                       "floors_v1\": \"d", "allowed_v1\": \"e"};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        assert_contains(text, kept[i]);
}
END_TEST

START_TEST(the_first_save_keeps_the_old_file)
{
    g_autofree char *frozen = source_path(EVERY_KEY);
    g_autofree char *text = file_text(frozen);
    g_autofree char *path = scratch_file("first/level.sconce", text);
    g_autoptr(ScLevel) level = open_level(path);
    for (int i = 0; i < 3; i++) {
        g_auto(ScSaved) saved = {0};
        put(level, SC_RECORD(sc_light_new()));
        ck_assert(sc_guarded_save(level, path, NULL, &saved, NULL));
    }
    g_autofree char *kept_path = scratch_path("first/level.v1.sconce");
    g_autofree char *kept = file_text(kept_path);
    ck_assert_str_eq(kept, text);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_key_of_version_1_is_understood);
    tcase_add_test(tests, every_value_of_version_1_survives_a_save);
    tcase_add_test(tests, every_value_of_version_2_survives_a_save);
    tcase_add_test(tests, they_are_set_aside_in_every_kind_of_record);
    tcase_add_test(tests, a_games_own_keys_are_not_taken_for_new_ones);
    tcase_add_test(tests, the_first_save_keeps_the_old_file);
    tcase_add_test(tests, the_defaults_are_frozen);
    tcase_add_test(tests, the_frozen_levels_use_every_kind_key_and_word);
    tcase_add_test(tests, the_settings_of_version_1_mean_what_they_did);
    tcase_add_test(tests, the_records_of_version_1_mean_what_they_did);
}
