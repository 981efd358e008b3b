/* Colours, textures and alpha. */
#include "editor/exchange/scenes.h"

#define RED ((ScColor){200, 0, 0})
#define WHITE ((ScColor){255, 255, 255})
#define HOLES ((const uint8_t[]){0, 0, 255, 255})
#define VEIL ((const uint8_t[]){0, 100, 150, 255})
#define TEXTURED "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}"

/* One square with one material. Texture 0 is "a.png" and texture 1 is "b.png". */
static ScImport *import_material(const char *attributes, const char *material)
{
    g_autofree char *members = g_strdup_printf(
        "'nodes': [{'mesh': 0}], 'extensionsUsed': ['KHR_texture_transform'],"
        " 'meshes': [" MESH_WITH(
            "%s",
            ", 'material': 0") "], 'materials': [{'name': 'M', %s}],"
                               " 'samplers': [{'magFilter': 9728, 'wrapS': 33071, 'wrapT': 33648}],"
                               " 'textures': [{'source': 0, 'sampler': 0}, {'source': 1}],"
                               " 'images': [{'uri': 'a.png'}, {'uri': 'b.png'}]",
        attributes, material);
    return import_gltf(members);
}

static ScImport *import_mtl(const char *lines, ScImportOptions options)
{
    g_autofree char *library = g_strconcat("newmtl M\n", lines, NULL);
    write_scratch("kit/models/Square.MTL", library, strlen(library));
    return import_text("kit/models/a.obj",
                       "mtllib square.mtl\n" SQUARE_OBJ "usemtl M\n" SQUARE_FACE, options);
}

static const ScTexture *texture_of(const ScImport *import)
{
    return sc_level_texture(import->level, material_of_tile(import->level, 0)->texture);
}

static ScRgba texel(const ScImport *import, int index)
{
    return texel_of_tile(import->level, 0, index);
}

START_TEST(gltf_colours_are_linear)
{
    /* 0.216 is 0.502 in display space. */
    g_autoptr(ScImport) import = import_material(
        ", 'COLOR_0': " RGB_COLORS,
        "'pbrMetallicRoughness': {'baseColorFactor': [0.216, 1, 0, 0.25]}, 'alphaMode': 'BLEND',"
        " 'emissiveFactor': [0, 0.216, 0], 'doubleSided': true");
    const ScMaterial *material = material_of_tile(import->level, 0);
    assert_rgb(material->color, 128, 255, 0);
    assert_rgb(material->emissive, 0, 128, 0);
    ck_assert_float_eq(material->opacity, 0.25F);
    ck_assert(material->alpha_mode == SC_ALPHA_BLEND && material->double_sided);
    assert_rgb(vertex_at(import->level, 0, sc_vec3(0, 0, 0)).color, 128, 128, 128);
    assert_rgb(vertex_at(import->level, 0, sc_vec3(1, 0, 1)).color, 64, 64, 64);
    assert_rgb(vertex_at(import->level, 0, sc_vec3(1, 0, 0)).color, 128, 0, 0);
    ck_assert_uint_eq(vertex_at(import->level, 0, sc_vec3(1, 0, 0)).color.a, 255);
}

START_TEST(only_a_grey_that_the_file_states_is_kept)
{
    g_autoptr(ScImport) none =
        import_text("bare.obj", SQUARE_OBJ SQUARE_FACE, (ScImportOptions){0});
    assert_rgb(material_of_tile(none->level, 0)->color, 255, 255, 255);
    ck_assert_ptr_null(mesh_of_tile(none->level, 0)->colors);
    assert_no_warnings(none);
    g_autoptr(ScImport) unstated = import_mtl("Ns 10", (ScImportOptions){0});
    assert_rgb(material_of_tile(unstated->level, 0)->color, 255, 255, 255);
    g_autoptr(ScImport) stated = import_mtl("\tKd 0.6 0.6 0.6", (ScImportOptions){0});
    assert_rgb(material_of_tile(stated->level, 0)->color, 153, 153, 153);
}

START_TEST(a_texture_keeps_its_sampler_and_transform)
{
    write_solid_png("a.png", RED);
    g_autoptr(ScImport) import =
        import_material(", 'TEXCOORD_1': " HALVED_UVS,
                        "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'extensions':"
                        " {'KHR_texture_transform': {'offset': [0.25, 0.5], 'scale': [2, 6],"
                        " 'rotation': 1.5707963, 'texCoord': 1}}}}");
    const ScMaterial *material = material_of_tile(import->level, 0);
    ck_assert_int_eq(material->filter, SC_FILTER_NEAREST);
    ck_assert(material->wrap_u == SC_WRAP_CLAMP && material->wrap_v == SC_WRAP_MIRROR);
    assert_rgb(texel(import, 0), 200, 0, 0);
    /* Halved, scaled, turned from (u, v) to (v, -u), and moved. */
    assert_uv(vertex_at(import->level, 0, sc_vec3(0, 0, 0)), 0.25F, 0.5F);
    assert_uv(vertex_at(import->level, 0, sc_vec3(1, 0, 0)), 0.25F, -0.5F);
    assert_uv(vertex_at(import->level, 0, sc_vec3(0, 0, 1)), 3.25F, 0.5F);
}

START_TEST(an_mtl_map_keeps_its_options)
{
    write_solid_png("kit/models/2 bricks.png", RED);
    g_autoptr(ScImport) import = import_mtl(
        "Kd 0 0 0\nmap_Kd -s 2 3 -clamp on -o 0.5 0.25 0 2 bricks.png", (ScImportOptions){0});
    assert_rgb(texel(import, 0), 200, 0, 0);
    assert_rgb(material_of_tile(import->level, 0)->color, 255, 255, 255);
    ck_assert_int_eq(material_of_tile(import->level, 0)->wrap_u, SC_WRAP_CLAMP);
    /* The file's (1, 1) becomes (2.5, 3.25), and its v runs upwards. */
    assert_uv(vertex_at(import->level, 0, sc_vec3(1, 0, 0)), 2.5F, 1 - 3.25F);
}

/* Where the file is, and how the material names it. */
static const char *const spellings[][2] = {
    {"kit/models/one.png", "C:\\Users\\me\\Desktop\\one.png"},
    {"kit/models/Maps/Two.PNG", "maps\\two.png"},
    {"kit/models/old three.png", "old%20three.png"},
    {"kit/models/Textures/four.png", "four.png"},
    {"kit/textures/five.png", "/home/else/five.png"},
    {"further/set/six.png", "packages/set/six.png"},
    {"kit/models/sept é.png", "SEPT E\xcc\x81.png"},
    {"kit/models/eight%20.png", "\"eight%20.png\""},
    {"kit/textures/set/nine.png", "../textures/set/nine.png"},
};

START_TEST(textures_are_found_however_they_are_spelled)
{
    write_solid_png(spellings[_i][0], RED);
    write_scratch("further/readme", "", 0);
    g_autofree char *further = scratch_path("further");
    g_autofree char *line = g_strconcat("map_Kd ", spellings[_i][1], NULL);
    g_autoptr(ScImport) import = import_mtl(line, (ScImportOptions){.textures = further});
    assert_no_warnings(import);
    g_autofree char *path = scratch_path(spellings[_i][0]);
    ck_assert_str_eq(texture_of(import)->source, path);
}

START_TEST(identical_images_are_stored_once)
{
    write_solid_png("a.png", RED);
    g_autofree char *path = scratch_path("a.png");
    g_autofree char *png = NULL;
    size_t size = 0;
    ck_assert(g_file_get_contents(path, &png, &size, NULL));
    g_autofree char *encoded = g_base64_encode((const guchar *)png, size);
    g_autofree char *members = g_strdup_printf(
        "'nodes': [{'mesh': 0, 'children': [1]}, {'mesh': 1}],"
        " 'meshes': [" MESH_WITH("", ", 'material': 0") ", " MESH_WITH(
            "",
            ", 'material': 1") "],"
                               " 'materials': [{" TEXTURED
                               "}, {'pbrMetallicRoughness': {'baseColorTexture': {'index': 1}}}],"
                               " 'textures': [{'source': 0}, {'source': 1}],"
                               " 'images': [{'uri': 'data:image/png;base64,%s'}, {'uri': 'a.png'}]",
        encoded);
    g_autoptr(ScImport) import = import_gltf(members);
    ck_assert_uint_eq(sc_level_count(import->level, SC_KIND_TEXTURE), 1);
    ck_assert_uint_eq(material_of_tile(import->level, 1)->texture, texture_of(import)->record.id);
    assert_rgb(texel(import, 3), 200, 0, 0);
}

START_TEST(a_missing_or_damaged_texture_leaves_a_plain_material)
{
    g_autoptr(ScImport) missing = import_mtl("Kd 1 0 0\nmap_Kd gone.png", (ScImportOptions){0});
    assert_warning(missing, "Textures not found, so their materials are plain: gone.png");
    ck_assert_ptr_null(texture_of(missing));
    assert_rgb(material_of_tile(missing->level, 0)->color, 255, 0, 0);

    write_scratch("kit/models/bad.png", "\x89PNG\r\n\x1a\nrubbish", 15);
    g_autoptr(ScImport) damaged = import_mtl("map_Kd bad.png", (ScImportOptions){0});
    assert_warning(damaged, "bad.png [the image cannot be decoded");
    ck_assert_ptr_null(texture_of(damaged));
    write_scratch("kit/models/packed.ktx2", "\xabKTX 20\xbb", 8);
    g_autoptr(ScImport) packed = import_mtl("map_Kd packed.ktx2", (ScImportOptions){0});
    assert_warning(packed, "KTX2 or DDS; save it as PNG");

    g_autoptr(ScImport) lost = import_text(
        "lost.obj", "mtllib gone.mtl\n" SQUARE_OBJ "usemtl M\n" SQUARE_FACE, (ScImportOptions){0});
    assert_warning(lost, "gone.mtl");
    assert_rgb(material_of_tile(lost->level, 0)->color, 255, 255, 255);
}

static ScAlphaMode mode_of(const char *attributes, const char *material)
{
    g_autoptr(ScImport) import = import_material(attributes, material);
    return material_of_tile(import->level, 0)->alpha_mode;
}

START_TEST(blending_that_only_makes_holes_becomes_a_cutout)
{
    write_png("a.png", RED, HOLES);
    g_autoptr(ScImport) import = import_material("", TEXTURED ", 'alphaMode': 'BLEND'");
    ck_assert_int_eq(material_of_tile(import->level, 0)->alpha_mode, SC_ALPHA_CUTOUT);
    assert_warning(import, "only have holes: M");
    ck_assert_int_eq(mode_of("", TEXTURED), SC_ALPHA_OPAQUE);
    ck_assert_int_eq(mode_of(", 'COLOR_0': " RGBA_COLORS, TEXTURED ", 'alphaMode': 'BLEND'"),
                     SC_ALPHA_BLEND);
    write_png("a.png", RED, VEIL);
    ck_assert_int_eq(mode_of("", TEXTURED ", 'alphaMode': 'BLEND'"), SC_ALPHA_BLEND);
}

START_TEST(a_mask_keeps_its_cutoff_and_always_has_holes)
{
    write_png("a.png", RED, VEIL);
    g_autoptr(ScImport) some =
        import_material("", TEXTURED ", 'alphaMode': 'MASK', 'alphaCutoff': 0.3");
    ck_assert_float_eq(material_of_tile(some->level, 0)->alpha_cutoff, 0.3F);
    g_autoptr(ScImport) zero =
        import_material("", TEXTURED ", 'alphaMode': 'MASK', 'alphaCutoff': 0");
    const float cutoff = material_of_tile(zero->level, 0)->alpha_cutoff;
    ck_assert(cutoff > 0 && cutoff < 1 / 255.0F);
}

START_TEST(an_opacity_map_becomes_the_alpha)
{
    write_solid_png("kit/models/leaf.png", RED);
    write_png("kit/models/mask.png", WHITE, HOLES);
    g_autoptr(ScImport) holes = import_mtl("map_Kd leaf.png\nmap_d mask.png", (ScImportOptions){0});
    ck_assert_int_eq(material_of_tile(holes->level, 0)->alpha_mode, SC_ALPHA_CUTOUT);
    ck_assert(texel(holes, 0).a == 0 && texel(holes, 3).a == 255 && texel(holes, 3).g == 0);
    write_solid_png("kit/models/mask.png", (ScColor){90, 90, 90});
    g_autoptr(ScImport) veil = import_mtl("map_Kd leaf.png\nmap_d mask.png", (ScImportOptions){0});
    ck_assert_int_eq(material_of_tile(veil->level, 0)->alpha_mode, SC_ALPHA_BLEND);
    ck_assert_uint_eq(texel(veil, 0).a, 90);
}

START_TEST(a_black_surface_shows_its_glow)
{
    write_solid_png("b.png", RED);
    g_autoptr(ScImport) import =
        import_material("", "'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 0, 1]},"
                            " 'emissiveFactor': [1, 1, 1], 'emissiveTexture': {'index': 1}");
    assert_rgb(texel(import, 0), 200, 0, 0);
    assert_rgb(material_of_tile(import->level, 0)->color, 255, 255, 255);
    assert_rgb(material_of_tile(import->level, 0)->emissive, 200, 0, 0);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, gltf_colours_are_linear);
    tcase_add_test(tests, only_a_grey_that_the_file_states_is_kept);
    tcase_add_test(tests, a_texture_keeps_its_sampler_and_transform);
    tcase_add_test(tests, an_mtl_map_keeps_its_options);
    tcase_add_loop_test(tests, textures_are_found_however_they_are_spelled, 0,
                        G_N_ELEMENTS(spellings));
    tcase_add_test(tests, identical_images_are_stored_once);
    tcase_add_test(tests, a_missing_or_damaged_texture_leaves_a_plain_material);
    tcase_add_test(tests, blending_that_only_makes_holes_becomes_a_cutout);
    tcase_add_test(tests, a_mask_keeps_its_cutoff_and_always_has_holes);
    tcase_add_test(tests, an_opacity_map_becomes_the_alpha);
    tcase_add_test(tests, a_black_surface_shows_its_glow);
}
