/* An export of Sconce's, imported again. */
#include "editor/bake/bake.h"
#include "editor/exchange/export.h"
#include "editor/exchange/scenes.h"
#include "editor/files/level-file.h"

static ScLevel *open_example(void)
{
    g_autofree char *path = source_path("data/examples/village.sconce");
    ScLevel *level = sc_level_open(path, NULL);
    ck_assert_ptr_nonnull(level);
    return level;
}

static ScImport *round_trip(const ScLevel *level, float cell_size)
{
    g_autofree char *path = scratch_path("out.glb");
    ck_assert(sc_export(level, path, (ScExportOptions){.punctual_lights = true}, NULL, NULL, NULL));
    return import_scratch("out.glb", (ScImportOptions){.cell_size = cell_size});
}

/* Numbers may differ by what a trip through metres and quaternions loses. */
static void assert_alike(const ScRecord *a, const ScRecord *b, const char *keys)
{
    g_auto(GStrv) list = g_strsplit(keys, " ", -1);
    for (GStrv key = list; *key != NULL; key++) {
        const ScProperty *property = sc_record_property(a->kind, *key);
        for (int i = 0; property->type == SC_VALUE_FLOAT && i < sc_property_length(property); i++)
            ck_assert_double_eq_tol(sc_property_number(property, a, i),
                                    sc_property_number(property, b, i), 1e-4);
        ck_assert_msg(property->type == SC_VALUE_FLOAT || sc_property_equal(property, a, b), "%s",
                      *key);
    }
}

static void assert_all_alike(const ScLevel *level, const ScLevel *back, ScKind kind,
                             const char *keys)
{
    ck_assert_uint_gt(sc_level_count(level, kind), 0);
    ck_assert_uint_eq(sc_level_count(back, kind), sc_level_count_placed(level, kind));
    guint index = 0;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(kind)); sc_walk_next(&walk);)
        assert_alike(walk.record, sc_level_at(back, kind, index++), keys);
}

static const ScObject *object_at(const ScLevel *level, vec3s position)
{
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_OBJECT)); sc_walk_next(&walk);) {
        if (glms_vec3_distance(sc_placed_cast(walk.record)->transform.position, position) < 1e-4F)
            return sc_object_cast(walk.record);
    }
    ck_abort_msg("no object is at (%g, %g, %g)", position.x, position.y, position.z);
    return NULL;
}

static guint triangles_of(const ScLevel *level, ScId mesh)
{
    return mesh != SC_NO_ID ? sc_level_mesh(level, mesh)->data.triangle_count : 0;
}

START_TEST(the_example_comes_back_whole)
{
    g_autoptr(ScLevel) level = open_example();
    g_autoptr(ScGrid) grid = (ScGrid *)sc_record_copy(&sc_level_grid(level)->record);
    grid->metres_per_cell = 1.5F;
    ck_assert(sc_level_put(level, SC_RECORD(grid), NULL));
    g_autoptr(ScImport) import = round_trip(level, 0);
    const ScLevel *back = import->level;
    ck_assert(import->lit);
    ck_assert_uint_eq(sc_level_counts(back).triangles, sc_level_counts(level).triangles);
    assert_all_alike(level, back, SC_KIND_GRID, "origin width height metres_per_cell");
    assert_all_alike(level, back, SC_KIND_REGIONS, "cells masks");
    assert_all_alike(level, back, SC_KIND_PROFILE, "surfaces classes music");
    assert_all_alike(level, back, SC_KIND_SETTINGS, "name author flags");
    assert_all_alike(
        level, back, SC_KIND_LIGHT,
        "name type position color full_radius falloff_radius flicker azimuth elevation");
    assert_all_alike(level, back, SC_KIND_ZONE,
                     "name start trigger moves_player target facing fog_mode fog_min fog_max "
                     "fog_color ambient music");
    ck_assert_uint_eq(triangles_of(back, sc_level_start_zone(back)->sky),
                      triangles_of(level, sc_level_start_zone(level)->sky));
    ck_assert_uint_eq(sc_level_count(back, SC_KIND_OBJECT), sc_level_count(level, SC_KIND_OBJECT));
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_OBJECT)); sc_walk_next(&walk);) {
        const ScObject *object = sc_object_cast(walk.record);
        const ScObject *twin = object_at(back, object->placed.transform.position);
        assert_alike(walk.record, &twin->placed.record, "class always_drawn properties");
        ck_assert_uint_eq(triangles_of(back, twin->mesh), triangles_of(level, object->mesh));
        ck_assert(object->mesh != SC_NO_ID ||
                  (twin->sprite == SC_NO_ID) == (object->sprite == SC_NO_ID));
    }
    /* The gain is undone, so each texture is one of the level's again. */
    for (ScWalk walk = sc_level_walk(back, SC_KIND_BIT(SC_KIND_TEXTURE)); sc_walk_next(&walk);) {
        bool found = false;
        for (ScWalk each = sc_level_walk(level, SC_KIND_BIT(SC_KIND_TEXTURE)); sc_walk_next(&each);)
            found |= g_bytes_equal(sc_texture_cast(each.record)->pixels,
                                   sc_texture_cast(walk.record)->pixels);
        ck_assert_msg(found, "%s", walk.record->name);
    }
}

START_TEST(a_bake_does_not_light_it_a_second_time)
{
    g_autoptr(ScLevel) level = level_from(
        "'brushes': [{}, {'position': [1, 0.5, 0]}], 'lights': [{'position': [0, 2, 0]}]");
    ck_assert(sc_bake_in_place(level, NULL, NULL, NULL, NULL));
    g_autoptr(ScImport) import = round_trip(level, 0);
    ck_assert(sc_bake_in_place(import->level, NULL, NULL, NULL, NULL));
    for (guint tile = 0; tile < 2; tile++) {
        ck_assert(tile_at(import->level, tile)->light_frozen);
        ck_assert_ptr_null(tile_at(import->level, tile)->light);
    }
}

START_TEST(another_cell_size_scales_what_counts_in_cells)
{
    g_autoptr(ScLevel) level = level_from("'grid': {'origin': [-1, 0], 'width': 2, 'height': 1}, "
                                          "'regions': {'cells': ['12']}, 'brushes': [{}],"
                                          " 'zones': [{'trigger': [3, 0, -1], 'target': [4, 1, "
                                          "0]}], 'lights': [{'falloff_radius': 3}]");
    g_autoptr(ScImport) import = round_trip(level, 0.5F);
    const ScLevel *back = import->level;
    g_autoptr(ScLevel) wanted = level_from("'grid': {'origin': [-2, 0], 'width': 4, 'height': 2}, "
                                           "'regions': {'cells': ['1122', '1122']},"
                                           " 'zones': [{'trigger': [7, 1, -1], 'target': [8, 2, "
                                           "0]}], 'lights': [{'falloff_radius': 6}]");
    assert_all_alike(wanted, back, SC_KIND_GRID, "origin width height");
    assert_all_alike(wanted, back, SC_KIND_REGIONS, "cells");
    assert_all_alike(wanted, back, SC_KIND_ZONE, "trigger target");
    assert_all_alike(wanted, back, SC_KIND_LIGHT, "falloff_radius");
}

/* As after a trip through another program, which keeps only what glTF has a place for. */
START_TEST(a_sun_survives_without_the_metadata)
{
    static const char *const colors[] = {"#402010", "#808080", "#ffc080"};
    g_autofree char *members =
        g_strdup_printf("'brushes': [{}], 'lights': [{'type': 'directional', 'color': '%s', "
                        "'azimuth': 70, 'elevation': 20},"
                        " {'color': '%s', 'full_radius': 2, 'falloff_radius': 10}]",
                        colors[_i], colors[_i]);
    g_autoptr(ScLevel) level = level_from(members);
    g_autofree char *path = scratch_path("sun.gltf");
    ck_assert(sc_export(level, path, (ScExportOptions){.punctual_lights = true}, NULL, NULL, NULL));
    g_autofree char *own = file_text(path);
    g_autoptr(GString) text = g_string_new(own);
    g_string_replace(text, "\"extras\"", "\"dropped\"", 0);
    g_autoptr(ScImport) import = import_text("sun.gltf", text->str, (ScImportOptions){0});
    assert_all_alike(level, import->level, SC_KIND_LIGHT, "type color");
    assert_alike(&sc_level_sun(level)->record, &sc_level_sun(import->level)->record,
                 "azimuth elevation");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_example_comes_back_whole);
    tcase_add_test(tests, a_bake_does_not_light_it_a_second_time);
    tcase_add_test(tests, another_cell_size_scales_what_counts_in_cells);
    tcase_add_loop_test(tests, a_sun_survives_without_the_metadata, 0, 3);
}
