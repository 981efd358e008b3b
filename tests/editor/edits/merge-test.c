#include "editor/edits/merge.h"
#include "editor/files/image.h"
#include "support/kit.h"
#include "support/support.h"

static ScTexture *texture_of(const char *name, uint8_t grey)
{
    const ScRgba pixel = {grey, grey, grey, UINT8_MAX};
    g_autoptr(GBytes) pixels = g_bytes_new(&pixel, sizeof pixel);
    ScTexture *texture = sc_texture_from_pixels(pixels, 1, 1, NULL);
    sc_text_set(&texture->record.name, name);
    return texture;
}

/* One textured piece, placed once. */
static ScLevel *piece_file(const char *image, uint8_t grey, float side)
{
    ScLevel *level = sc_level_new();
    ScMaterial *material = sc_material_new();
    material->texture = put(level, SC_RECORD(texture_of(image, grey)));
    put_tile(level, put_square_mesh(level, side, put(level, SC_RECORD(material))),
             sc_vec3(0, 0, 0));
    return level;
}

START_TEST(references_follow_the_new_ids)
{
    g_autoptr(ScLevel) level = piece_file("dark", 10, 1);
    g_autoptr(ScLevel) source = piece_file("light", 200, 2);
    g_autofree char *source_before = level_text(source);
    ScEdit *edit = sc_edit_new(level, NULL);
    g_autoptr(GArray) keys = sc_edit_merge(edit, source, SC_KIND_BIT(SC_KIND_TILE));
    apply_edit(edit, level);

    ck_assert_uint_eq(keys->len, 1);
    const ScTile *tile = sc_tile_cast(sc_level_find(level, g_array_index(keys, ScKey, 0)));
    ck_assert_uint_eq(tile->placed.record.id, 2);
    const ScMesh *mesh = sc_level_mesh(level, tile->mesh);
    ck_assert_float_eq(mesh->data.bounds.max.x, 2);
    const ScMaterial *material =
        sc_level_material(level, sc_mesh_part_cast(mesh->parts->pdata[0])->material);
    ck_assert_str_eq(sc_level_texture(level, material->texture)->record.name, "light");
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_ZONE), 1);
    g_autofree char *source_after = level_text(source);
    ck_assert_str_eq(source_after, source_before);
}
END_TEST

START_TEST(one_edit_shares_what_is_equal)
{
    static const float sides[] = {1, 2, 1};
    g_autoptr(ScLevel) level = sc_level_new();
    ScEdit *edit = sc_edit_new(level, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        g_autoptr(ScLevel) source = piece_file(i == 0 ? "atlas" : "copy", 50, sides[i]);
        if (i == 2) {
            set_property(source, SC_KIND_MESH, 1, "source", "/elsewhere.glb");
            set_property(source, SC_KIND_MESH, 1, "in_palette", "true");
        }
        g_autoptr(GArray) keys = sc_edit_merge(edit, source, SC_KIND_BIT(SC_KIND_MESH));
        ck_assert_uint_eq(g_array_index(keys, ScKey, 0).id, i == 1 ? 2 : 1);
    }
    apply_edit(edit, level);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_TEXTURE), 1);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_MATERIAL), 1);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_MESH), 2);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_TILE), 3);
    ck_assert(sc_level_mesh(level, 1)->in_palette);
}
END_TEST

START_TEST(an_image_becomes_one_pixelated_material)
{
    g_autoptr(ScLevel) level = sc_level_new();
    for (int i = 0; i < 2; i++) {
        ScEdit *edit = sc_edit_new(level, NULL);
        ck_assert_uint_eq(sc_edit_add_image_material(edit, texture_of("brick", 90)), 1);
        apply_edit(edit, level);
    }
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_TEXTURE), 1);
    const ScMaterial *material = sc_level_material(level, 1);
    ck_assert_str_eq(material->record.name, "brick");
    ck_assert_int_eq(material->filter, SC_FILTER_NEAREST);
    ck_assert_uint_eq(material->texture, 1);
}
END_TEST

START_TEST(a_piece_in_use_only_leaves_the_palette)
{
    g_autoptr(ScLevel) level = kit_level(1);
    put_tile(level, KIT_FLOOR, sc_vec3(0, 0, 0));
    set_property(level, SC_KIND_ZONE, 1, "sky", "2");
    ScEdit *edit = sc_edit_new(level, NULL);
    sc_edit_remove_piece(edit, KIT_FLOOR);
    sc_edit_remove_piece(edit, KIT_PLANKS);
    sc_edit_remove_piece(edit, KIT_WALL);
    sc_edit_remove_piece(edit, KIT_END);
    apply_edit(edit, level);
    ck_assert(!sc_level_mesh(level, KIT_FLOOR)->in_palette);
    ck_assert(!sc_level_mesh(level, KIT_PLANKS)->in_palette);
    ck_assert_ptr_null(sc_level_mesh(level, KIT_WALL));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, references_follow_the_new_ids);
    tcase_add_test(tests, one_edit_shares_what_is_equal);
    tcase_add_test(tests, an_image_becomes_one_pixelated_material);
    tcase_add_test(tests, a_piece_in_use_only_leaves_the_palette);
}
