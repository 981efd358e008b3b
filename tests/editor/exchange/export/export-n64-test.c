/* The rules of Tiny3D's converter, as docs/reference/platforms.md has them. */
#include "editor/exchange/engine-files.h"
#include "editor/files/level-file.h"
#include "model/file/disk.h"
#include "support/support.h"

#define POWER 0.4545F
#define NEUTRAL ((ScColor){128, 128, 128})
#define PNG_COLOR_TYPE_AT 25
#define PNG_INDEXED 3

static const ScExportOptions n64 = {.target = SC_TARGET_N64};
static const ScRgba stripes[] = {{255, 0, 0, 255}, {0, 0, 255, 255}};

static json_object *f3d_of(const Exported *file, json_object *primitive)
{
    return at(follow(file, "materials", at(primitive, "/material")), "/extras/f3d_mat");
}

static int number_at(json_object *json, const char *pointer)
{
    ck_assert_msg(json_object_is_type(at(json, "%s", pointer), json_type_int), "%s", pointer);
    return json_object_get_int(at(json, "%s", pointer));
}

static void assert_refused(const ScLevel *level, const char *name, const char *way_out)
{
    g_autofree char *path = scratch_path("refused.glb");
    g_autoptr(GError) error = NULL;
    ck_assert(!sc_export(level, path, n64, NULL, NULL, &error));
    assert_error_contains(error, name);
    assert_error_contains(error, way_out);
    ck_assert(!g_file_test(path, G_FILE_TEST_EXISTS));
}

static void rename_tile(ScLevel *level, ScId id, const char *name)
{
    ScRecord *tile = sc_record_copy(sc_level_find(level, (ScKey){SC_KIND_TILE, id}));
    sc_text_set(&tile->name, name);
    put(level, tile);
}

static void assert_texture_fits(json_object *f3d)
{
    const char *name = sc_gltf_string(at(f3d, "/tex0/tex/name"));
    ck_assert_msg(g_regex_match_simple("^[\\w-]+\\.(ci4|ci8|rgba16|rgba32)\\.png$", name, 0, 0),
                  "%s", name);
    g_autoptr(ScTexture) texture = texture_beside(name);
    const char *format = strchr(name, '.') + 1;
    const bool indexed = format[0] == 'c';
    const int bits = (int)g_ascii_strtoll(format + (indexed ? 2 : 4), NULL, 10);
    ck_assert_int_le(texture->width * texture->height * bits / 8, indexed ? 2048 : 4096);
    const uint8_t *png = g_bytes_get_data(texture->png, NULL);
    ck_assert_int_eq(png[PNG_COLOR_TYPE_AT] == PNG_INDEXED, indexed);
    ck_assert_int_eq(number_at(f3d, "/tex0/S/high") + 1, texture->width);
    ck_assert_int_eq(1 << number_at(f3d, "/tex0/S/mask"), texture->width);
    ck_assert_int_eq(number_at(f3d, "/tex0/T/high") + 1, texture->height);
    ck_assert_int_eq(1 << number_at(f3d, "/tex0/T/mask"), texture->height);
}

static void assert_in_range(const Exported *file, json_object *primitive)
{
    json_object *f3d = f3d_of(file, primitive);
    const bool textured = at(f3d, "/tex0") != NULL;
    const vec2s size = {{textured ? number_at(f3d, "/tex0/S/high") + 1 : 32,
                         textured ? number_at(f3d, "/tex0/T/high") + 1 : 32}};
    json_object *accessor = follow(file, "accessors", at(primitive, "/attributes/TEXCOORD_0"));
    const vec2s *uvs = data_of(file, accessor);
    const vec3s *positions =
        data_of(file, follow(file, "accessors", at(primitive, "/attributes/POSITION")));
    bool in_range = true;
    for (int i = 0; i < number_at(accessor, "/count"); i++)
        in_range = in_range && fabsf(uvs[i].x * size.x) * 32 + 16 <= INT16_MAX &&
                   fabsf(uvs[i].y * size.y) * 32 + 16 <= INT16_MAX &&
                   glms_vec3_max(glms_vec3_abs(positions[i])) * 64 <= INT16_MAX;
    ck_assert(in_range);
}

START_TEST(an_example_keeps_all_the_rules)
{
    g_autofree char *path = source_path("data/examples/room.sconce");
    g_auto(Exported) file = export_level(sc_level_open(path, NULL), n64);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; at(file.json, "/materials/%d", i) != NULL; i++) {
        json_object *material = at(file.json, "/materials/%d", i);
        ck_assert(g_hash_table_add(names, (gpointer)sc_gltf_string(at(material, "/name"))));
        if (at(material, "/extras/f3d_mat/tex0") != NULL)
            assert_texture_fits(at(material, "/extras/f3d_mat"));
    }
    ck_assert_uint_gt(g_hash_table_size(names), 0);
    for (int node = 1; at(file.json, "/nodes/%d", node) != NULL; node++) {
        ck_assert(g_regex_match_simple("^(region_\\d+|outside)(\\.|$)",
                                       sc_gltf_string(at(file.json, "/nodes/%d/name", node)), 0,
                                       0));
        for (int i = 0; primitive_of(&file, node, i) != NULL; i++)
            assert_in_range(&file, primitive_of(&file, node, i));
    }
}
END_TEST

START_TEST(materials_are_as_fast64_writes_them)
{
    ScLevel *level = level_from(
        "'zones': [{'start': true, 'fog_mode': 'pixel'}], 'materials': [{'name': 'a.png/$(b)', "
        "'wrap_u': 'mirror', 'wrap_v': 'clamp', 'filter': 'nearest', 'alpha_mode': 'cutout', "
        "'double_sided': true}, {'name': 'a.png/$(b)', 'alpha_mode': 'blend', 'opacity': 0.5}, "
        "{}]");
    give_texture(level, 1, 8, stripes, 2);
    for (ScId material = 1; material <= 3; material++)
        put_lit_square(level, material, sc_vec3(2.0F * material, 0, 0), NEUTRAL, 0, 1);
    g_auto(Exported) file = export_level(level, n64);
    const int node = node_named(&file, "region_0");
    assert_json(
        f3d_of(&file, primitive_of(&file, node, 0)),
        "{'combiner1':{'A':1,'B':8,'C':4,'D':7,'A_alpha':7,'B_alpha':7,'C_alpha':7,'D_alpha':1},"
        "'combiner2':{'A':8,'B':8,'C':16,'D':0,'A_alpha':7,'B_alpha':7,'C_alpha':7,'D_alpha':0},"
        "'rdp_settings':{'g_mdsft_cycletype':1,'g_cull_back':0,'g_cull_front':0,'g_fog':1,"
        "'g_mdsft_text_filt':0,'g_tex_gen':0,'set_rendermode':1,'rendermode_preset_cycle_1':8,"
        "'rendermode_preset_cycle_2':4},'tex0':{'tex':{'name':'out-a_png___b__1.ci4.png'},"
        "'S':{'low':0,'high':7,'mask':3,'shift':0,'clamp':0,'mirror':1},"
        "'T':{'low':0,'high':7,'mask':3,'shift':0,'clamp':1,'mirror':0}}}");
    json_object *blended = f3d_of(&file, primitive_of(&file, node, 1));
    ck_assert_int_eq(number_at(blended, "/combiner1/D_alpha"), 3);
    ck_assert_int_eq(number_at(blended, "/rdp_settings/rendermode_preset_cycle_2"), 5);
    ck_assert_double_eq(json_object_get_double(at(blended, "/prim_color/3")), 0.5);
    assert_json(at(f3d_of(&file, primitive_of(&file, node, 2)), "/combiner1"),
                "{'A':8,'B':8,'C':16,'D':4,'A_alpha':7,'B_alpha':7,'C_alpha':7,'D_alpha':6}");
    assert_json(at(file.json, "/materials/0/name"), "'a_png___b__1'");
    assert_json(at(file.json, "/materials/1/name"), "'a_png___b__2'");
}
END_TEST

START_TEST(the_converter_gets_dark_and_bright_bytes_back)
{
    /* Light 255 on a colour c is 2c, so the three channels go through all even bytes. */
    GString *members = g_string_new("'materials': [");
    for (int i = 0; i < 43; i++)
        g_string_append_printf(members, "%s{'color': '#%02x%02x%02x'}", i > 0 ? "," : "", 3 * i,
                               3 * i + 1, MIN(3 * i + 2, 127));
    g_autofree char *text = g_string_free(g_string_append_c(members, ']'), FALSE);
    ScLevel *level = level_from(text);
    for (int i = 0; i < 43; i++)
        put_lit_square(level, i + 1, sc_vec3(0, (float)i, 0), (ScColor){255, 255, 255}, 0, 1);
    g_auto(Exported) file = export_level(level, n64);
    for (int i = 0; i < 43; i++)
        assert_rgb(loaded_color(&file, primitive_of(&file, 1, i), POWER), 6 * i, 6 * i + 2,
                   MIN(6 * i + 4, 254));
}
END_TEST

START_TEST(bright_light_takes_the_textures_room_and_then_keeps_its_hue)
{
    ScLevel *level = level_from("'materials': [{'name': 'dark'}, {'name': 'bright'}]");
    give_texture(level, 1, 8, &(ScRgba){82, 41, 0, 255}, 1); /* 10, 5 and 0 of 31 */
    give_texture(level, 2, 8, stripes, 2);
    put_lit_square(level, 1, sc_vec3(0, 0, 0), (ScColor){240, 160, 80}, 0, 1);
    put_lit_square(level, 2, sc_vec3(2, 0, 0), (ScColor){240, 160, 80}, 0, 1);
    g_auto(Exported) file = export_level(level, n64);
    g_autoptr(ScTexture) doubled = texture_beside("out-dark_1.ci4.png");
    assert_rgb(texel_at(doubled, 0, 0), 165, 82, 0);
    assert_rgb(loaded_color(&file, primitive_of(&file, 1, 0), POWER), 240, 160, 80);
    assert_rgb(loaded_color(&file, primitive_of(&file, 1, 1), POWER), 255, 170, 85);
    ck_assert_uint_eq(file.stats.clipped, 4);
}
END_TEST

START_TEST(far_texture_coordinates_are_moved_and_cut_and_show_the_same)
{
    static const float from = 1000.25F;
    static const float to = 1600.25F; /* 4,800 texels further */
    ScLevel *level =
        level_from("'grid': {'metres_per_cell': 1}, 'materials': [{'wrap_u': 'mirror'}]");
    give_texture(level, 1, 8, stripes, 2);
    put_lit_square(level, 1, glms_vec3_zero(), NEUTRAL, from, to);
    g_auto(Exported) file = export_level(level, n64);
    assert_in_range(&file, primitive_of(&file, 1, 0));
    const vec3s *positions = data_of(&file, accessor_of(&file, 1, "/attributes/POSITION"));
    const vec2s *uvs = data_of(&file, accessor_of(&file, 1, "/attributes/TEXCOORD_0"));
    const uint16_t *indices = data_of(&file, accessor_of(&file, 1, "/indices"));
    float area = 0;
    for (int i = 0; i < number_at(accessor_of(&file, 1, "/indices"), "/count"); i += 3) {
        const vec3s *a = &positions[indices[i]];
        area += glms_vec3_cross(glms_vec3_sub(positions[indices[i + 1]], *a),
                                glms_vec3_sub(positions[indices[i + 2]], *a))
                    .y /
                2;
        const float shift = glm_lerp(from, to, a->x) - uvs[indices[i]].x;
        ck_assert_float_eq_tol(remainderf(shift, 2), 0, 1e-2);
        for (int corner = 1; corner < 3; corner++)
            ck_assert_float_eq_tol(glm_lerp(from, to, positions[indices[i + corner]].x) -
                                       uvs[indices[i + corner]].x,
                                   shift, 1e-2);
    }
    ck_assert_float_eq_tol(area, 1, 1e-4);
}
END_TEST

START_TEST(what_fades_by_vertex_alpha_keeps_its_fog)
{
    /* Opaque in the west and clear in the east. */
    static const ScRgba colors[] = {
        {128, 128, 128, 255}, {128, 128, 128, 255}, {128, 128, 128, 0}, {128, 128, 128, 0}};
    ScLevel *level = level_from(
        "'grid': {'metres_per_cell': 1}, 'zones': [{'start': true, 'fog_mode': 'pixel'}], "
        "'materials': [{'alpha_mode': 'cutout', 'alpha_cutoff': 0.25}, {'alpha_mode': 'blend'}]");
    for (ScId material = 1; material <= 2; material++) {
        const ScMesh *square = sc_level_mesh(level, put_square_mesh(level, 1, material));
        ScMesh *mesh = (ScMesh *)sc_record_copy(&square->record);
        sc_bytes_take(&mesh->colors, g_bytes_new(colors, sizeof colors));
        put_tile(level, put(level, SC_RECORD(mesh)), sc_vec3(0, (float)material, 0));
    }
    g_auto(Exported) file = export_level(level, n64);
    ck_assert_double_eq_tol(
        json_object_get_double(at(accessor_of(&file, 1, "/attributes/POSITION"), "/max/0")), 0.75,
        1e-5);
    for (int i = 0; i < 3; i++) {
        ck_assert_int_eq(number_at(f3d_of(&file, primitive_of(&file, 1, i)), "/rdp_settings/g_fog"),
                         1);
        ck_assert_int_eq(loaded_color(&file, primitive_of(&file, 1, i), POWER).a, 255);
    }
    /* The eighths nearest to one third and two thirds. */
    assert_json(at(f3d_of(&file, primitive_of(&file, 1, 1)), "/prim_color/3"), "0.375");
    assert_json(at(f3d_of(&file, primitive_of(&file, 1, 2)), "/prim_color/3"), "0.625");
}
END_TEST

START_TEST(what_would_wrap_is_refused_by_name)
{
    g_autoptr(ScLevel) far = level_from("'grid': {'metres_per_cell': 2}");
    put_lit_square(far, SC_NO_ID, sc_vec3(0, 0, -255.9F), NEUTRAL, 0, 1);
    export_scratch(far, "near.glb", n64);
    rename_tile(far, put_lit_square(far, SC_NO_ID, sc_vec3(255, 0, 0), NEUTRAL, 0, 1), "Tower");
    assert_refused(far, "“Tower” reaches 512 metres", "towards the origin");

    g_autoptr(ScLevel) clamped = level_from("'materials': [{'name': 'Sign', 'wrap_u': 'clamp'}]");
    give_texture(clamped, 1, 8, stripes, 2);
    put_lit_square(clamped, 1, sc_vec3(3, 0, 0), NEUTRAL, 0, 1);
    rename_tile(clamped, put_lit_square(clamped, 1, glms_vec3_zero(), NEUTRAL, 0, 200), "Wall");
    assert_refused(clamped, "on “Wall”, the texture of “Sign”", "scale the texture up");

    g_autoptr(ScLevel) full = level_from(
        "'profile': {'platform': 'n64', 'texture_limit': 1}, 'materials': [{'name': 'Rug'}]");
    give_texture(full, 1, 64, stripes, 2);
    ScTexture *texture = (ScTexture *)sc_record_copy(&sc_level_texture(full, 1)->record);
    texture->console_size = SC_CONSOLE_SIZE_64;
    put(full, SC_RECORD(texture));
    put_lit_square(full, 1, glms_vec3_zero(), NEUTRAL, 0, 1);
    assert_refused(full, "“Rug” is the largest", "Console panel");
}
END_TEST

START_TEST(more_vertices_than_the_console_has_memory_for_are_refused)
{
    /* Objects are not reduced. */
    static const guint count = 3 * 6000;
    g_autoptr(ScLevel) level = level_from("");
    ScMesh *mesh = sc_mesh_new();
    vec3s *positions = g_new(vec3s, count);
    uint32_t *indices = g_new(uint32_t, count);
    for (guint i = 0; i < count; i++) {
        positions[i] = sc_vec3(i % 3 == 2, (float)(i - i % 3) / count, i % 3 == 1);
        indices[i] = i;
    }
    mesh->positions = g_bytes_new_take(positions, count * sizeof *positions);
    mesh->indices = g_bytes_new_take(indices, count * sizeof *indices);
    const ScId id = put(level, SC_RECORD(mesh));
    for (int i = 0; i < 30; i++) {
        ScObject *object = sc_object_new();
        object->mesh = id;
        sc_text_set(&object->placed.record.name, "Statue");
        put(level, SC_RECORD(object));
    }
    assert_refused(level, "“Statue” has the most", "Fit to Budget");
}
END_TEST

START_TEST(skies_and_collision_are_models_of_their_own)
{
    g_auto(Exported) file = export_level(test_level("game"), n64);
    node_named(&file, "region_10");
    node_named(&file, "outside");
    ck_assert_uint_eq(file.stats.triangles, 12);
    ck_assert_uint_eq(file.stats.left_out[SC_LEFT_OUT_LIGHT_FRAMES], 1);
    g_autofree char *path = scratch_path("out.level.json");
    g_autoptr(GBytes) text = sc_disk_read(path, NULL);
    g_autoptr(json_object) facts = sc_json_parse_object(text, NULL);
    assert_json(at(facts, "/zones/1/sky_file"), "'out-sky_1.glb'");
    assert_json(at(facts, "/n64/collision"), "'out-collision.glb'");
    g_autofree char *sky = scratch_path("out-sky_1.glb");
    g_autofree char *collision = scratch_path("out-collision.glb");
    ck_assert(g_file_test(sky, G_FILE_TEST_EXISTS) && g_file_test(collision, G_FILE_TEST_EXISTS));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_example_keeps_all_the_rules);
    tcase_add_test(tests, materials_are_as_fast64_writes_them);
    tcase_add_test(tests, the_converter_gets_dark_and_bright_bytes_back);
    tcase_add_test(tests, bright_light_takes_the_textures_room_and_then_keeps_its_hue);
    tcase_add_test(tests, far_texture_coordinates_are_moved_and_cut_and_show_the_same);
    tcase_add_test(tests, what_fades_by_vertex_alpha_keeps_its_fog);
    tcase_add_test(tests, what_would_wrap_is_refused_by_name);
    tcase_add_test(tests, more_vertices_than_the_console_has_memory_for_are_refused);
    tcase_add_test(tests, skies_and_collision_are_models_of_their_own);
}
