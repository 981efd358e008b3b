/* The geometry and the entities of Quake maps. */
#include "editor/bake/bake.h"
#include "editor/exchange/maps.h"
#include "model/game/zones.h"

#define CELL_FACE 4.0F /* the area of one face of CUBE */

static char *edge_name(vec3s from, vec3s to)
{
    return g_strdup_printf("%a %a %a %a %a %a", from.x, from.y, from.z, to.x, to.y, to.z);
}

/* Each edge must have a twin, to the bit, that runs the other way. */
static void assert_no_cracks(const ScLevel *level, float max_edge)
{
    g_autoptr(GArray) facets = facets_of(level);
    g_autoptr(GHashTable) edges = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint lone = 0;
    for (guint i = 0; i < 2 * 3 * facets->len; i++) {
        const vec3s *corners = g_array_index(facets, ScFacet, i / 3 % facets->len).corners;
        const vec3s from = corners[i % 3];
        const vec3s to = corners[(i + 1) % 3];
        g_autofree char *twin = edge_name(to, from);
        if (i < 3 * facets->len)
            g_hash_table_add(edges, edge_name(from, to));
        else
            lone += !g_hash_table_contains(edges, twin) ||
                    glms_vec3_distance(from, to) > max_edge * 1.001F;
    }
    ck_assert_uint_eq(lone, 0);
}

START_TEST(z_is_turned_up_and_32_units_make_a_cell)
{
    g_autoptr(ScImport) import =
        import_text("a.map", WORLD(KEY("message", "Keep") BOX(32, 64, 0, 96, 96, 128, "wall")),
                    (ScImportOptions){0});
    assert_vec3(sc_level_bounds(import->level).min, 1, 0, -3);
    assert_vec3(sc_level_bounds(import->level).max, 3, 4, -2);
    ck_assert_uint_eq(sc_level_counts(import->level).triangles, 12);
    ck_assert_float_eq_tol(volume_of(import->level), 8, 1e-4);
    ck_assert_str_eq(sc_level_settings(import->level)->record.name, "Keep");
    ck_assert_float_eq(sc_level_grid(import->level)->metres_per_cell, 1);
    ck_assert_float_eq(import->proposed_cell_size, 0);
}

START_TEST(a_metre_is_32_units_whatever_the_cell)
{
    g_autoptr(ScImport) import =
        import_text("a.map", WORLD(CUBE("wall")), (ScImportOptions){.cell_size = 16});
    assert_vec3(sc_level_bounds(import->level).max, 4, 4, 0);
    ck_assert_float_eq(sc_level_grid(import->level)->metres_per_cell, 0.5);
}

static const struct {
    const char *text;
    float faces; /* of CUBE, that are left */
} unions[] = {
    {WORLD(CUBE("a") BOX(64, 0, 0, 128, 64, 64, "a")), 10},
    {WORLD(CUBE("a") BOX(32, 0, 0, 96, 64, 64, "b")), 8},
    {WORLD(CUBE("a") CUBE("b")), 6},
    {WORLD(CUBE("a") BOX(16, 16, 16, 48, 48, 48, "b")), 6},
    {WORLD(CUBE("a")) ENTITY("func_detail_wall", BOX(16, 16, 64, 48, 48, 96, "b")), 7},
    {WORLD(CUBE("a")) ENTITY("func_group", BOX(64, 0, 0, 128, 64, 64, "a")), 10},
    /* What light or the player passes through hides nothing, but is hidden itself. */
    {WORLD(CUBE("a")) ENTITY("func_wall", BOX(64, 0, 0, 128, 64, 64, "a")), 11},
    {WORLD(CUBE("a")) ENTITY("func_illusionary", BOX(64, 0, 0, 128, 64, 64, "a")), 11},
    {WORLD(CUBE("a") BOX(64, 0, 0, 128, 64, 64, "{grate")), 11},
    {WORLD(CUBE("a") BOX(64, 0, 0, 128, 64, 64, "*water")), 11},
    {WORLD(CUBE("*water") BOX(64, 0, 0, 128, 64, 64, "*water")), 10},
    {WORLD(CUBE("a") CUBE("CLIP") CUBE("hint") CUBE("skip") CUBE("trigger") CUBE("*waterskip")), 6},
    {WORLD(CUBE("a") BOX(0, 0, 64, 64, 64, 128, "sky4")), 5},
    {WORLD(CUBE("a")) ENTITY("func_door", BOX(64, 0, 0, 128, 64, 64, "a")), 6},
    {WORLD(CUBE("a")) ENTITY("func_group", KEY("_tb_type", "_tb_layer") KEY("_tb_id", "1")
                                               KEY("_tb_layer_omit_from_export", "1")
                                                   BOX(0, 0, 99, 9, 9, 128, "a"))
         ENTITY("func_detail", KEY("_tb_layer", "1") BOX(64, 0, 0, 128, 64, 64, "a")),
     6},
};

START_TEST(what_brushes_hide_of_each_other_is_removed)
{
    g_autoptr(ScImport) import = import_map(unions[_i].text);
    ck_assert_float_eq_tol(area_of(import->level), unions[_i].faces * CELL_FACE, 1e-3);
}

/* Boxes on a lattice of 24 units, whose union is counted cube by cube. */
START_TEST(random_boxes_make_a_closed_surface_of_their_union)
{
    enum {
        SIDE = 8,
        UNIT = 24
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(GString) text = g_string_new("{\n" KEY("classname", "worldspawn"));
    bool filled[SIDE * SIDE * SIDE] = {0};
    for (int box = 0; box < 9; box++) {
        int low[3];
        int high[3];
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = g_rand_int_range(random, 0, SIDE - 1);
            high[axis] = g_rand_int_range(random, low[axis] + 1, SIDE + 1);
        }
        for (int i = 0; i < SIDE * SIDE * SIDE; i++)
            filled[i] |= i % SIDE >= low[0] && i % SIDE < high[0] && i / SIDE % SIDE >= low[1] &&
                         i / SIDE % SIDE < high[1] && i / SIDE / SIDE >= low[2] &&
                         i / SIDE / SIDE < high[2];
        g_autoptr(GString) brush = g_string_new(BOX(X0, Y0, Z0, X1, Y1, Z1, "a"));
        for (int i = 0; i < 6; i++) {
            g_autofree char *number = g_strdup_printf("%d", (i < 3 ? low : high)[i % 3] * UNIT);
            g_string_replace(brush, (const char[]){"XYZ"[i % 3], "01"[i / 3], 0}, number, 0);
        }
        g_string_append(text, brush->str);
    }
    const float max_edge = _i % 2 == 0 ? 2 : 0;
    g_autoptr(ScImport) import = import_text("a.map", g_string_append(text, "}")->str,
                                             (ScImportOptions){.max_edge = max_edge});
    int cubes = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(filled); i++)
        cubes += filled[i];
    ck_assert_float_eq_tol(volume_of(import->level), cubes * pow(UNIT / 32.0, 3), 1e-2);
    assert_no_cracks(import->level, max_edge > 0 ? max_edge : INFINITY);
}

START_TEST(a_slanted_brush_through_a_floor_leaves_no_cracks)
{
    g_autoptr(ScImport) import =
        import_map(WORLD(BOX(-200, -200, -16, 200, 200, 0,
                             "a") "{\n"
                                  "( 3 5 170 ) ( 110 -70 -8 ) ( -130 -90 -8 ) a 0 0 0 1 1\n"
                                  "( 3 5 170 ) ( 7 140 -8 ) ( 110 -70 -8 ) a 0 0 0 1 1\n"
                                  "( 3 5 170 ) ( -130 -90 -8 ) ( 7 140 -8 ) a 0 0 0 1 1\n"
                                  "( 0 0 -8 ) ( 1 0 -8 ) ( 0 1 -8 ) a 0 0 0 1 1\n}\n"));
    assert_no_cracks(import->level, 2);
    /* The pyramid's base of 26,230 square units, scaled to what stands above the floor. */
    const double above = 26230 * pow(170.0 / 178, 2) * 170 / 3;
    ck_assert_float_eq_tol(volume_of(import->level), (400 * 400 * 16 + above) / pow(32, 3), 1e-2);
}

/* At the map's corner (64, 32, 16), for a texture of 16 by 8 texels. */
static const struct {
    const char *look;
    vec3s normal;
    float u, v;
} projections[] = {
    {"w 0 0 0 1 1", {{0, 1, 0}}, 64, -32},
    {"w 0 0 0 1 1", {{1, 0, 0}}, 32, -16},
    {"w 0 0 0 1 1", {{0, 0, -1}}, 64, -16},
    {"w 3 5 0 2 -0.5", {{0, 1, 0}}, 35, 69},
    {"w 0 0 90 1 1", {{0, 1, 0}}, 32, 64},
    {"w 0 0 90 0 0 134217728 0 0", {{1, 0, 0}}, 16, 32},
    {"w [ 0 0.6 0.8 4 ] [ -1 0 0 -2 ] 37 0.5 4", {{0, 1, 0}}, 68, -18},
};

START_TEST(textures_lie_as_the_formats_say)
{
    write_wad("w.wad", WAD3, "W");
    g_autoptr(GString) text = g_string_new(WORLD(BOX_WITH(0, 0, 0, 64, 32, 16, "LOOK")));
    g_string_replace(text, "LOOK", projections[_i].look, 0);
    g_autoptr(ScImport) import = import_text("a.map", text->str, (ScImportOptions){0});
    int found = 0;
    for (guint tile = 0; tile < sc_level_count(import->level, SC_KIND_TILE); tile++) {
        const ScMesh *mesh = mesh_of_tile(import->level, tile);
        for (guint i = 0; i < mesh->data.vertex_count; i++) {
            const ScVertex vertex = sc_mesh_vertex(mesh, i);
            if (!glms_vec3_eqv(vertex.position, sc_vec3(2, 0.5F, -1)) ||
                !glms_vec3_eqv(vertex.normal, projections[_i].normal))
                continue;
            assert_uv(vertex, projections[_i].u / 16, projections[_i].v / 8);
            found++;
        }
    }
    ck_assert_int_ge(found, 1);
}

START_TEST(liquids_are_blended_and_grates_cut_out)
{
    g_autoptr(ScImport) water = import_map(WORLD(CUBE("*water1")));
    ck_assert_int_eq(material_of_tile(water->level, 0)->alpha_mode, SC_ALPHA_BLEND);
    ck_assert_float_lt(material_of_tile(water->level, 0)->opacity, 1);
    ck_assert(!tile_at(water->level, 0)->solid && !tile_at(water->level, 0)->casts_shadow);
    g_autoptr(ScImport) grate = import_map(WORLD(CUBE("{grate")));
    ck_assert_int_eq(material_of_tile(grate->level, 0)->alpha_mode, SC_ALPHA_CUTOUT);
    ck_assert(tile_at(grate->level, 0)->solid);
    g_autoptr(ScImport) curtain =
        import_map(WORLD("") ENTITY("func_detail_illusionary", CUBE("a")));
    ck_assert(!tile_at(curtain->level, 0)->solid);
}

static const struct {
    const char *class_name;
    bool solid;
} static_classes[] = {{"func_geo", true},
                      {"func_detail", true},
                      {"func_illusionary", false},
                      {"func_detail_illusionary", false},
                      {"group", true},
                      {"wall", true},
                      {"illusionary", false}};

START_TEST(static_classes_are_level_geometry)
{
    g_autoptr(GString) text = g_string_new(WORLD("") ENTITY("CLASS", CUBE("a")));
    g_string_replace(text, "CLASS", static_classes[_i].class_name, 0);
    g_autoptr(ScImport) import = import_map(text->str);
    ck_assert_uint_eq(sc_level_count(import->level, SC_KIND_OBJECT), 0);
    ck_assert_float_eq_tol(area_of(import->level), 6 * CELL_FACE, 1e-3);
    ck_assert_int_eq(tile_at(import->level, 0)->solid, static_classes[_i].solid);
    ck_assert_int_eq(tile_at(import->level, 0)->casts_shadow, static_classes[_i].solid);
}

START_TEST(a_clip_brush_is_solid_and_nothing_else)
{
    g_autoptr(ScImport) import = import_map(WORLD(CUBE("clip")));
    assert_no_warnings(import);
    ck_assert_float_eq(area_of(import->level), 0);
    ck_assert_uint_eq(sc_level_counts(import->level).triangles, 12);
    for (guint i = 0; i < sc_level_count(import->level, SC_KIND_TILE); i++)
        ck_assert(tile_at(import->level, i)->solid && !tile_at(import->level, i)->casts_shadow);
}

START_TEST(the_sun_comes_through_the_sky_and_no_other_roof)
{
    write_wad("sky.wad", WAD3, "sky1");
    g_autoptr(GString) text =
        g_string_new(WORLD(KEY("_sunlight", "128") KEY("_sunlight_color", "255 0 0") KEY(
            "_sun_mangle", "0 -80 0") CUBE("a") BOX(-512, -512, 256, 512, 512, 272, "ROOF")));
    g_string_replace(text, "ROOF", _i == 0 ? "sky1" : "a", 0);
    g_autoptr(ScImport) import = import_text("a.map", text->str, (ScImportOptions){0});
    const ScLevel *level = import->level;
    /* It shines east, so it stands in the west. */
    assert_vec3(
        sc_direction_from_angles(sc_level_sun(level)->azimuth, sc_level_sun(level)->elevation),
        -0.173648F, 0.984808F, 0);
    ck_assert_int_eq(sc_level_start_zone(level)->sky != SC_NO_ID, _i == 0);
    ck_assert(sc_bake_in_place(import->level, NULL, NULL, NULL, NULL));
    int reddest = 0;
    for (guint tile = 0; tile < sc_level_count(level, SC_KIND_TILE); tile++) {
        const ScColor *light = g_bytes_get_data(tile_at(level, tile)->light, NULL);
        const ScMeshData *data = &mesh_of_tile(level, tile)->data;
        for (guint i = 0; i < data->vertex_count; i++)
            reddest = data->positions[i].y < 3 ? MAX(reddest, light[i].r - light[i].g) : reddest;
    }
    /* 128 · 0.5 · (0.5 + 0.5 · sin 80°) */
    ck_assert_int_le(ABS(reddest - (_i == 0 ? 63 : 0)), 1);
}

static const ScObject *object_at(const ScImport *import, guint index)
{
    return sc_object_cast(sc_level_at(import->level, SC_KIND_OBJECT, index));
}

static void assert_key(const ScObject *object, const char *key, const char *wanted)
{
    const char *value = NULL;
    g_variant_lookup(object->properties, key, "&s", &value);
    ck_assert_pstr_eq(value, wanted);
}

START_TEST(entities_become_the_start_zones_and_objects)
{
    /* clang-format off */
    g_autoptr(ScImport) import = import_map(
        WORLD(KEY("fog", "0.05") BOX(0, 0, -16, 256, 256, 0, "a"))
        ENTITY("info_player_start", KEY("origin", "32 64 24") KEY("angle", "180"))
        ENTITY("item_health", KEY("spawnflags", "2") KEY("_tb_group", "4")
                              KEY("message", "Say \\\"ah\\\"") KEY("path", "C:\\id1\\"))
        ENTITY("func_door", KEY("targetname", "gate") BOX(64, 0, 32, 128, 32, 96, "a"))
        ENTITY("trigger_teleport", KEY("target", "far") BOX(128, 128, 0, 160, 160, 64, "trigger"))
        ENTITY("info_teleport_destination", KEY("targetname", "far") KEY("origin", "224 32 0")
                                            KEY("angle", "90"))
        ENTITY("trigger_teleport", KEY("target", "lost") BOX(0, 0, 0, 32, 64, 96, "a")));
    /* clang-format on */
    const ScLevel *level = import->level;
    const ScStance start = sc_zone_arrival(level, sc_level_start_zone(level));
    assert_vec3(start.position, 1, 0, -2);
    assert_vec3(sc_direction_from_angles(start.facing, 0), -1, 0, 0);
    ck_assert_str_eq(object_at(import, 0)->class_name, "Player start");
    ck_assert_str_eq(object_at(import, 1)->class_name, "item_health");
    assert_key(object_at(import, 1), "spawnflags", "2");
    assert_key(object_at(import, 1), "message", "Say \"ah\"");
    assert_key(object_at(import, 1), "path", "C:\\id1\\");
    assert_key(object_at(import, 1), "_tb_group", NULL);
    ck_assert_str_eq(object_at(import, 2)->placed.record.name, "gate");
    assert_vec3(sc_level_bounds_of(level, SC_RECORD(object_at(import, 2))).min, 2, 1, -1);
    assert_vec3(sc_level_bounds_of(level, SC_RECORD(object_at(import, 2))).max, 4, 3, 0);

    const ScZone *teleport = sc_level_zone_fired(level, sc_vec3(4.5F, 0, -4.5F));
    ck_assert_ptr_nonnull(teleport);
    assert_vec3(teleport->target, 7, 0, -1);
    ck_assert_float_eq(teleport->facing, 0);
    ck_assert_int_eq(teleport->fog_mode, SC_FOG_PIXEL);
    ck_assert_uint_eq(object_at(import, 4)->mesh, SC_NO_ID);
    assert_key(object_at(import, 4), "_size", "1 3 2");
    assert_warning(import, "no destination: line");
}

START_TEST(what_is_left_out_is_reported)
{
    g_autoptr(ScImport) import =
        import_map(WORLD(CUBE("a") "{\n( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1\n}\n" BOX(
            0, 0, 9, 9, 9, 9, "a") CUBE("hint") "{\npatchDef2\n{\nx ( 3 3 0 0 0 )\n}\n}\n")
                       ENTITY("monster_dog", KEY("origin", "1e9 0 0")));
    assert_warning(import, "open, flat or too far away: line 11, line 14");
    assert_warning(import, "faces left out: 6");
    assert_warning(import, "patches left out: 1");
    assert_warning(import, "Entities left out for being too far away: line 37");
    assert_warning(import, "plain: a");
}

START_TEST(a_map_can_be_a_piece_and_too_fine_a_one_is_refused)
{
    g_autoptr(ScImport) import = import_text("a.map", WORLD(CUBE("a")) ENTITY("light", ""),
                                             (ScImportOptions){.as_piece = true});
    ck_assert(sc_level_mesh(import->level, 1)->in_palette);
    ck_assert_uint_eq(sc_level_count(import->level, SC_KIND_TILE), 0);
    assert_warning(import, "a piece has none: 1");
    g_autofree char *path = scratch_path("a.map");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(sc_import(path, &(ScImportOptions){.max_edge = 1e-4F}, NULL, &error));
    assert_error_contains(error, "allow longer edges");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, z_is_turned_up_and_32_units_make_a_cell);
    tcase_add_test(tests, a_metre_is_32_units_whatever_the_cell);
    tcase_add_loop_test(tests, what_brushes_hide_of_each_other_is_removed, 0, G_N_ELEMENTS(unions));
    tcase_add_loop_test(tests, random_boxes_make_a_closed_surface_of_their_union, 0, 8);
    tcase_add_test(tests, a_slanted_brush_through_a_floor_leaves_no_cracks);
    tcase_add_loop_test(tests, textures_lie_as_the_formats_say, 0, G_N_ELEMENTS(projections));
    tcase_add_test(tests, liquids_are_blended_and_grates_cut_out);
    tcase_add_loop_test(tests, static_classes_are_level_geometry, 0, G_N_ELEMENTS(static_classes));
    tcase_add_test(tests, a_clip_brush_is_solid_and_nothing_else);
    tcase_add_loop_test(tests, the_sun_comes_through_the_sky_and_no_other_roof, 0, 2);
    tcase_add_test(tests, entities_become_the_start_zones_and_objects);
    tcase_add_test(tests, what_is_left_out_is_reported);
    tcase_add_test(tests, a_map_can_be_a_piece_and_too_fine_a_one_is_refused);
}
