/* The Khronos validator judges the same levels in scripts/validate-gltf. */
#include "editor/exchange/exported.h"
#include "editor/exchange/scenes.h"
#include "editor/files/image.h"
#include "model/file/disk.h"

/* The nodes of levels/every-kind.sconce, whose cells are 2 m. */
enum {
    ROOT,
    LIT,
    TURNED,
    MIRRORED,
    BARE,
    BOX,
    SEA,
    DOOR,
    PROP,
    TORCH
};

static Exported export_every_kind(void)
{
    return export_level(test_level("every-kind"), (ScExportOptions){0});
}

/* Where light is uneven, colours are fitted; export-color-test.c measures those. */
START_TEST(even_light_is_linear_in_color_0)
{
    ScLevel *level = sc_level_new();
    ScTile *tile = sc_tile_new();
    tile->mesh = put_square_mesh(level, 1, SC_NO_ID);
    tile->light = g_bytes_new_take(g_strnfill(4 * sizeof(ScColor), 64), 4 * sizeof(ScColor));
    put(level, SC_RECORD(tile));
    g_auto(Exported) file = export_level(level, (ScExportOptions){0});
    const uint16_t *colors = data_of(&file, accessor_of(&file, ROOT + 1, "/attributes/COLOR_0"));
    /* 65535 * ((2c / 255 + 0.055) / 1.055) ^ 2.4 */
    for (int i = 0; i < 16; i++)
        ck_assert_int_le(ABS(colors[i] - (i % 4 == 3 ? 65535 : 14146)), 2);
}
END_TEST

START_TEST(light_is_unclamped)
{
    g_auto(Exported) file = export_every_kind();
    static const uint8_t bytes[] = {128, 128, 128, 255, 64, 64, 64,  255,
                                    255, 129, 0,   255, 0,  32, 127, 255};
    ck_assert_mem_eq(data_of(&file, accessor_of(&file, LIT, "/attributes/_LIGHT")), bytes,
                     sizeof bytes);
    json_object *colors = accessor_of(&file, LIT, "/attributes/COLOR_0");
    assert_json(at(colors, "/componentType"), "5123");
    assert_json(at(colors, "/normalized"), "true");
    ck_assert_uint_eq(file.stats.clipped, 1);
    /* The prop's square is exported too. */
    ck_assert_uint_eq(file.stats.vertices, sc_level_counts(file.level).vertices + 4);
    ck_assert_uint_eq(file.stats.triangles, sc_level_counts(file.level).triangles + 2);
}

START_TEST(animated_textures_are_in_the_extras)
{
    ScLevel *level = sc_level_new_bare();
    g_autoptr(GBytes) image = g_bytes_new((ScRgba[3]){0}, 3 * sizeof(ScRgba));
    ScMaterial *material = sc_material_new();
    material->flip_book = put(level, SC_RECORD(sc_texture_from_pixels(image, 1, 3, NULL)));
    material->scroll[1] = 0.5F;
    put_tile(level, put_square_mesh(level, 2, put(level, SC_RECORD(material))), glms_vec3_zero());
    g_auto(Exported) file = export_level(level, (ScExportOptions){0});
    json_object *extras = at(file.json, "/materials/0/extras/sconce");
    assert_json(at(extras, "/scroll"), "[0,0.5]");
    assert_json(at(extras, "/flip_book"), "{'texture':0,'frames':3,'frame_rate':5}");
}

START_TEST(tiles_share_geometry_but_not_colours)
{
    g_auto(Exported) file = export_every_kind();
    static const char *const shared[] = {"/attributes/POSITION", "/attributes/NORMAL",
                                         "/attributes/TEXCOORD_0", "/indices"};
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++)
        ck_assert_ptr_eq(accessor_of(&file, LIT, shared[i]), accessor_of(&file, TURNED, shared[i]));
    ck_assert_ptr_ne(accessor_of(&file, LIT, "/attributes/COLOR_0"),
                     accessor_of(&file, TURNED, "/attributes/COLOR_0"));
    ck_assert_ptr_null(primitive_of(&file, LIT, 2));
    ck_assert_uint_eq(sc_gltf_length(at(file.json, "/images")), 1);
}

START_TEST(lengths_are_in_metres_and_no_mesh_node_is_mirrored)
{
    g_auto(Exported) file = export_every_kind();
    assert_json(at(file.json, "/nodes/%d/translation", TURNED), "[4,0,0]");
    assert_json(at(file.json, "/nodes/%d/rotation", TURNED), "[0,1,0,0]");
    assert_json(at(file.json, "/nodes/%d/scale", TURNED), "[1,2,3]");
    assert_json(at(accessor_of(&file, TURNED, "/attributes/POSITION"), "/max"), "[2,0,2]");
    assert_json(at(file.json, "/nodes/%d/scale", MIRRORED), "[2,1,1]");
    assert_json(at(accessor_of(&file, MIRRORED, "/attributes/POSITION"), "/min"), "[-2,0,0]");
    static const uint16_t turned_over[] = {0, 2, 1};
    ck_assert_mem_eq(data_of(&file, accessor_of(&file, MIRRORED, "/indices")), turned_over,
                     sizeof turned_over);
    ck_assert_ptr_null(at(file.json, "/nodes/%d/scale", BOX));
    assert_json(at(accessor_of(&file, BOX, "/attributes/POSITION"), "/max"), "[8,1,3]");
}

START_TEST(materials_are_unlit_and_keep_their_samplers)
{
    g_auto(Exported) file = export_every_kind();
    json_object *leaves = follow(&file, "materials", at(primitive_of(&file, LIT, 0), "/material"));
    assert_json(at(leaves, "/extensions"), "{'KHR_materials_unlit':{}}");
    assert_json(at(leaves, "/alphaMode"), "'MASK'");
    assert_json(at(leaves, "/alphaCutoff"), "0.25");
    assert_json(at(leaves, "/doubleSided"), "true");
    json_object *texture =
        follow(&file, "textures", at(leaves, "/pbrMetallicRoughness/baseColorTexture/index"));
    assert_json(follow(&file, "samplers", at(texture, "/sampler")),
                "{'magFilter':9728,'minFilter':9728,'wrapS':33071,'wrapT':33648}");
    json_object *glass = follow(&file, "materials", at(primitive_of(&file, LIT, 1), "/material"));
    ck_assert_double_eq_tol(
        json_object_get_double(at(glass, "/pbrMetallicRoughness/baseColorFactor/0")), 0.21586,
        1e-5);
    json_object *unseen = follow(&file, "materials", at(primitive_of(&file, SEA, 0), "/material"));
    assert_json(at(unseen, "/alphaMode"), "'MASK'");
    assert_json(at(unseen, "/pbrMetallicRoughness/baseColorFactor/3"), "0");
}

START_TEST(extras_say_what_each_node_is)
{
    g_auto(Exported) file = export_every_kind();
    assert_json(at(file.json, "/nodes/%d/extras/sconce/kind", ROOT), "'level'");
    assert_json(at(file.json, "/nodes/%d/extras/sconce", SEA),
                "{'kind':'brush','id':2,'surface':'sea','visible':false,'casts_shadow':true,"
                "'solid':false}");
    assert_json(at(file.json, "/nodes/%d/extras/sconce", DOOR),
                "{'kind':'object','id':1,'class':'door','always_drawn':true,"
                "'properties':{'key':'gold','text':'“Hé” \\'there\\''}}");
    assert_json(at(file.json, "/nodes/%d/name", DOOR), "'door_1'");
    assert_json(at(file.json, "/nodes/%d/name", LIT), "'Lit'");
    ck_assert_ptr_null(at(file.json, "/nodes/%d/mesh", DOOR));
    ck_assert_ptr_nonnull(primitive_of(&file, PROP, 0));
    ck_assert_ptr_nonnull(
        follow(&file, "textures", at(file.json, "/nodes/%d/extras/sconce/sprite", TORCH)));
}

START_TEST(an_export_imports_as_it_was)
{
    g_auto(Exported) file = export_every_kind();
    g_autoptr(ScImport) import = import_scratch("out.glb", (ScImportOptions){.cell_size = 2});
    const ScLevel *back = import->level;
    assert_no_warnings(import);
    assert_rgb(vertex_at(back, 0, sc_vec3(1, 0, 1)).color, 255, 129, 0);
    assert_rgb(vertex_at(back, 0, sc_vec3(1, 0, 0)).color, 0, 32, 127);
    assert_uv(vertex_at(back, 1, sc_vec3(1, 0, -3)), 1, 1);
    ck_assert(!tile_at(back, 1)->casts_shadow);
    assert_uv(vertex_at(back, 2, sc_vec3(2, 0, 0)), 1, 0);
    assert_vec3(facing_of_tile(back, 2), 0, 1, 0);
    for (ScId id = 1; id <= 2; id++)
        ck_assert(sc_record_equal(&sc_level_material(back, id)->record,
                                  &sc_level_material(file.level, id)->record));
    ck_assert(g_bytes_equal(sc_level_texture(back, 1)->png, sc_level_texture(file.level, 1)->png));
    const ScTile *sea = tile_at(back, sc_level_count(back, SC_KIND_TILE) - 1);
    ck_assert(!sea->visible && !sea->solid);
    ck_assert_str_eq(sea->surface, "sea");
}

START_TEST(an_empty_level_has_only_its_root)
{
    g_auto(Exported) file = export_level(sc_level_new(), (ScExportOptions){0});
    ck_assert_uint_eq(sc_gltf_length(at(file.json, "/nodes")), 1);
    ck_assert_ptr_null(at(file.json, "/buffers"));
    ck_assert_ptr_null(at(file.json, "/nodes/0/children"));
    ck_assert_uint_eq(g_bytes_get_size(file.binary), 0);
}

START_TEST(a_cancelled_or_failed_export_changes_nothing)
{
    g_autoptr(ScLevel) level = sc_level_new();
    put_box(level, glms_vec3_zero(), glms_vec3_one());
    g_autofree char *path = scratch_file("old.glb", "old");
    g_autoptr(ScProgress) progress = sc_progress_new();
    sc_progress_cancel(progress);
    g_autoptr(GError) cancelled = NULL;
    ck_assert(!sc_export(level, path, (ScExportOptions){0}, progress, NULL, &cancelled));
    ck_assert(g_error_matches(cancelled, G_IO_ERROR, G_IO_ERROR_CANCELLED));
    g_autoptr(GBytes) kept = sc_disk_read(path, NULL);
    ck_assert_uint_eq(g_bytes_get_size(kept), strlen("old"));

    g_autofree char *nowhere = scratch_path("no folder/out.glb");
    g_autoptr(GError) failed = NULL;
    ck_assert(!sc_export(level, nowhere, (ScExportOptions){0}, NULL, NULL, &failed));
    assert_error_contains(failed, "out.glb: cannot be written");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, animated_textures_are_in_the_extras);
    tcase_add_test(tests, even_light_is_linear_in_color_0);
    tcase_add_test(tests, light_is_unclamped);
    tcase_add_test(tests, tiles_share_geometry_but_not_colours);
    tcase_add_test(tests, lengths_are_in_metres_and_no_mesh_node_is_mirrored);
    tcase_add_test(tests, materials_are_unlit_and_keep_their_samplers);
    tcase_add_test(tests, extras_say_what_each_node_is);
    tcase_add_test(tests, an_export_imports_as_it_was);
    tcase_add_test(tests, an_empty_level_has_only_its_root);
    tcase_add_test(tests, a_cancelled_or_failed_export_changes_nothing);
}
