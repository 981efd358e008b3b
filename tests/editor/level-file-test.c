/* The files in tests/data/version-1 stand for levels that users have. They must never change. */
#include "support/support.h"

#include "editor/level-file.h"
#include "model/file/disk.h"
#include "model/file/json.h"
#include "model/file/record-reader.h"

#define EVERY_KEY "tests/data/version-1/every-key.sconce"
#define DEFAULTS "tests/data/version-1/defaults.json"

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

START_TEST(the_defaults_of_version_1_are_frozen)
{
    g_autofree char *path = source_path(DEFAULTS);
    g_autoptr(json_object) frozen = read_json(path);
    int compared = 0;
    for (ScKind kind = 0; kind < SC_KIND_COUNT; kind++) {
        const char *key = sc_record_type(kind)->key;
        json_object *values = json_object_object_get(frozen, key);
        if (values == NULL)
            continue;
        g_autoptr(ScRecord) record = sc_record_read(kind, values, NULL);
        ck_assert_msg(sc_record_equal(record, sc_record_defaults(kind)), "%s changed", key);
        compared++;
    }
    ck_assert_int_eq(compared, json_object_object_length(frozen));
}
END_TEST

START_TEST(sources_still_lead_to_their_files_after_save_as)
{
    g_autofree char *frozen = source_path(EVERY_KEY);
    g_autofree char *text = file_text(frozen);
    g_autofree char *first = scratch_file("moved/a/level.sconce", text);
    g_autofree char *second = scratch_file("moved/b/c/level.sconce", "");
    g_autoptr(ScLevel) level = open_level(first);
    ck_assert(sc_level_save(level, second, NULL));
    g_autofree char *saved = file_text(second);
    assert_contains(saved, "\"../../a/art/moss.png\"");
    assert_contains(saved, "\"../../kit/floor.glb\"");
}
END_TEST

START_TEST(a_damaged_texture_is_refused_with_its_place)
{
    /* Not a PNG, and a PNG that ends within its header. */
    g_autofree char *text = g_strdup_printf(
        "{\"format\": \"sconce-level\", \"textures\": [{\"id\": 9, \"png\": \"%s\"}]}",
        _i == 0 ? "AAAA" : "iVBORw0KGgoAAAANSUhEUgAA");
    g_autofree char *path = scratch_file("damaged.sconce", text);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(sc_level_open(path, &error));
    assert_error_contains(error, "damaged.sconce: textures[0].png (id 9): ");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_key_of_version_1_is_understood);
    tcase_add_test(tests, every_value_of_version_1_survives_a_save);
    tcase_add_test(tests, the_defaults_of_version_1_are_frozen);
    tcase_add_test(tests, sources_still_lead_to_their_files_after_save_as);
    tcase_add_loop_test(tests, a_damaged_texture_is_refused_with_its_place, 0, 2);
}
