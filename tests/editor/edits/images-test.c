#include "editor/edits/images.h"

#include "editor/files/image.h"
#include "support/kit.h"
#include "support/support.h"

static const struct {
    ScKey keys[2];
    guint count, materials, textures;
} cases[] = {
    {{{SC_KIND_MATERIAL, 1}}, 1, 1, 1},
    {{{SC_KIND_OBJECT, 1}}, 1, 1, 1},
    {{{SC_KIND_BRUSH, 1}, {SC_KIND_OBJECT, 1}}, 2, 2, 1},
    {{{SC_KIND_LIGHT, 1}}, 1, 1, 0},
};

START_TEST(an_image_adds_only_what_is_used)
{
    g_autoptr(ScLevel) level =
        level_from("'materials': [{}], 'brushes': [{}], 'objects': [{}], 'lights': [{}]");
    g_autoptr(GBytes) red = g_bytes_new(&(ScRgba){255, 0, 0, 255}, sizeof(ScRgba));
    ScEdit *edit = sc_edit_new(level, "Use Image");
    sc_edit_use_image(edit, sc_texture_from_pixels(red, 1, 1, NULL), cases[_i].keys,
                      cases[_i].count);
    apply_edit(edit, level);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_MATERIAL), cases[_i].materials);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_TEXTURE), cases[_i].textures);
    const ScId worn = sc_brush_cast(sc_level_at(level, SC_KIND_BRUSH, 0))->form.material;
    ck_assert_uint_eq(sc_level_material(level, 1)->texture, _i == 0);
    ck_assert_uint_eq(sc_level_material(level, worn)->texture, _i == 2);
    ck_assert_uint_eq(sc_object_cast(sc_level_at(level, SC_KIND_OBJECT, 0))->sprite,
                      _i == 1 || _i == 2);
    if (cases[_i].textures > 0)
        ck_assert(g_bytes_equal(sc_level_texture(level, 1)->pixels, red));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_image_adds_only_what_is_used, 0, G_N_ELEMENTS(cases));
}
