#include "support/support.h"

#include "editor/bake/bake.h"
#include "editor/document/document.h"
#include "editor/files/level-file.h"
#include "model/file/record-reader.h"
#include "model/level/bake-fingerprint.h"

typedef struct {
    ScKind kind;
    ScId id;
    const char *key, *value;
    bool stale_at_classic, stale_at_final;
} Change;

static const Change changes[] = {
    {SC_KIND_TILE, 1, "position", "[0, 1, 0]", true, true},
    {SC_KIND_TILE, 1, "casts_shadow", "false", true, true},
    {SC_KIND_TILE, 1, "mesh", "2", true, true},
    {SC_KIND_BRUSH, 1, "shape", "ramp", true, true},
    {SC_KIND_LIGHT, 1, "color", "#808081", true, true},
    {SC_KIND_LIGHT, 1, "falloff_radius", "6", true, true},
    {SC_KIND_LIGHT, 2, "type", "point", true, true},
    {SC_KIND_BAKE, 0, "sun_azimuth", "10", true, true},
    {SC_KIND_MATERIAL, 1, "alpha_mode", "blend", true, true},
    {SC_KIND_MATERIAL, 1, "color", "#ff0000", false, true},
    {SC_KIND_MATERIAL, 2, "alpha_mode", "blend", false, false}, /* unused */
    {SC_KIND_LIGHT, 2, "azimuth", "10", false, false},          /* directional, so not baked */
    {SC_KIND_LIGHT, 1, "name", "\"Torch\"", false, false},
    {SC_KIND_MESH, 1, "name", "\"Floor\"", false, false},
    {SC_KIND_TILE, 1, "hidden", "true", false, false},
    {SC_KIND_TILE, 1, "locked", "true", false, false},
    {SC_KIND_TILE, 1, "surface", "\"Sea\"", false, false},
    {SC_KIND_TILE, 1, "paint_color", "\"AQIDBAECAwQBAgMEAQIDBA==\"", false, false},
    {SC_KIND_OBJECT, 1, "position", "[4, 0, 4]", false, false},
};

static ScLevel *small_level(void)
{
    ScLevel *level = level_from("'materials': [{}, {}], 'brushes': [{'position': [3, 0, 3]}], "
                                "'objects': [{}], 'lights': [{'position': [0, 2, 0]}, "
                                "{'type': 'directional'}]");
    put_tile(level, put_square_mesh(level, 1, 1), sc_vec3(-0.0F, 0.1F, 1.0F / 3));
    put_square_mesh(level, 2, 1);
    return level;
}

static void make_change(ScLevel *level, const Change *change)
{
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    ScRecord *copy = sc_edit_change(edit, sc_level_find(level, (ScKey){change->kind, change->id}));
    ck_assert(sc_record_set_from_text(copy, change->key, change->value, NULL));
    ck_assert(sc_edit_apply(edit, level, NULL));
}

START_TEST(only_what_shapes_the_light_counts)
{
    static const Change to_final = {SC_KIND_BAKE, 0, "quality", "final"};
    g_autoptr(ScLevel) level = small_level();
    g_autoptr(ScLevel) final = sc_level_copy(level);
    ck_assert(sc_bake_in_place(level, NULL, NULL, NULL, NULL));
    ck_assert(!sc_bake_is_stale(level));
    make_change(level, &changes[_i]);
    ck_assert_int_eq(sc_bake_is_stale(level), changes[_i].stale_at_classic);

    make_change(final, &to_final);
    g_autofree char *before = sc_bake_fingerprint(final);
    make_change(final, &changes[_i]);
    g_autofree char *after = sc_bake_fingerprint(final);
    ck_assert_int_eq(!g_str_equal(before, after), changes[_i].stale_at_final);
}
END_TEST

START_TEST(the_answer_survives_reopening)
{
    g_autoptr(ScLevel) level = small_level();
    g_autofree char *path = scratch_path("baked.sconce");
    ck_assert(sc_bake_in_place(level, NULL, NULL, NULL, NULL));
    if (_i == 1)
        make_change(level, &changes[0]);
    ck_assert(sc_level_save(level, path, NULL));
    g_autoptr(ScLevel) reopened = sc_level_open(path, NULL);
    ck_assert_int_eq(sc_bake_is_stale(reopened), _i == 1);
}
END_TEST

START_TEST(a_change_during_a_bake_is_stale_and_undo_takes_the_fingerprint_back)
{
    ScLevel *level = small_level();
    ck_assert(sc_bake_in_place(level, NULL, NULL, NULL, NULL));
    g_autoptr(ScLevel) other = sc_level_copy(level);
    make_change(other, &changes[0]);
    g_autoptr(ScBakeResult) result = sc_bake(other, NULL, NULL, NULL);
    g_autoptr(ScDocument) document = sc_document_new();
    sc_document_reset(document, level, NULL, false);

    ScEdit *edit = sc_document_edit(document, "Bake");
    sc_edit_set_light(edit, result);
    ck_assert(sc_document_apply(document, edit, NULL));
    ck_assert(sc_bake_is_stale(level));
    sc_document_undo(document);
    ck_assert(!sc_bake_is_stale(level));
    sc_document_redo(document);
    ck_assert(sc_bake_is_stale(level));
}
END_TEST

START_TEST(relighting_a_part_is_no_whole_bake)
{
    const ScKey keys[] = {{SC_KIND_TILE, 1}, {SC_KIND_BRUSH, 1}};
    g_autoptr(ScLevel) level = small_level();
    ck_assert(
        sc_bake_in_place(level, &(ScBakeOptions){.keys = keys, .key_count = 2}, NULL, NULL, NULL));
    ck_assert_ptr_nonnull(sc_tile_cast(sc_level_find(level, keys[0]))->light);
    ck_assert_str_eq(sc_text(sc_level_settings(level)->baked_from), "");
    ck_assert(!sc_bake_is_stale(level));
}
END_TEST

START_TEST(vertex_alpha_counts_in_cut_outs)
{
    static const Change to_final = {SC_KIND_BAKE, 0, "quality", "final"};
    const Change mode = {SC_KIND_MATERIAL, 1, "alpha_mode", _i == 0 ? "opaque" : "cutout"};
    /* Four black vertices, and then the same with the first one clear. */
    static const Change black = {SC_KIND_MESH, 1, "colors", "\"AAAA/wAAAP8AAAD/AAAA/w==\""};
    static const Change clear = {SC_KIND_MESH, 1, "colors", "\"AAAAAAAAAP8AAAD/AAAA/w==\""};
    g_autoptr(ScLevel) level = small_level();
    make_change(level, &to_final);
    make_change(level, &mode);
    ck_assert(sc_bake_in_place(level, NULL, NULL, NULL, NULL));
    make_change(level, &black);
    ck_assert(!sc_bake_is_stale(level));
    g_autoptr(ScLevel) before = sc_level_copy(level);
    make_change(level, &clear);
    ck_assert_int_eq(sc_bake_is_stale(level), _i == 1);
    ck_assert(
        sc_bake_inputs_differ(&sc_level_mesh(before, 1)->record, &sc_level_mesh(level, 1)->record));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_what_shapes_the_light_counts, 0, G_N_ELEMENTS(changes));
    tcase_add_loop_test(tests, the_answer_survives_reopening, 0, 2);
    tcase_add_test(tests, a_change_during_a_bake_is_stale_and_undo_takes_the_fingerprint_back);
    tcase_add_test(tests, relighting_a_part_is_no_whole_bake);
    tcase_add_loop_test(tests, vertex_alpha_counts_in_cut_outs, 0, 2);
}
