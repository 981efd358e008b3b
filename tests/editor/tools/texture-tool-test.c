/* Texture coordinates are read from the meshes that the edits lead to. */
#include "editor/edits/commands.h"
#include "editor/edits/face-selection.h"
#include "editor/edits/materials.h"
#include "editor/edits/motion.h"
#include "editor/edits/texturing.h"
#include "editor/exchange/material-files.h"
#include "editor/files/image.h"
#include "model/level/level-query.h"
#include "support/rig.h"

#include <glib/gstdio.h>

#define MATERIALS "'materials': [{'id': 1}, {'id': 2}, {'id': 3}], "
/* From (0, 0, -1) to (4, 3, 0). */
#define WALL "{'id': 1, 'position': [2, 0, -0.5], 'size': [4, 3, 1], 'material': 1}"
#define SOUTH sc_vec3(0, 0, 1)
#define EAST sc_vec3(1, 0, 0)
#define ON_WALL sc_vec3(1.25F, 1.5F, 0)

typedef struct {
    ScId material;
    vec2s uv;
} Corner;

/* The vertex of a brush at a place, in a triangle that faces that way. */
static Corner corner_of(const Rig *rig, ScId id, vec3s place, vec3s facing)
{
    const ScBrush *brush = brush_of(rig, id);
    const ScMeshData *data = &brush->mesh->data;
    const mat4s *matrix = &brush->tile.placed.matrix;
    const mat3s for_normals = sc_matrix_for_normals(matrix);
    for (ScMeshRun run = {0}; sc_mesh_next_run(brush->mesh, &run);) {
        for (guint i = 0; i < 3 * run.triangle_count; i++) {
            const uint32_t at = run.indices[i];
            if (glms_vec3_distance(sc_matrix_point(matrix, data->positions[at]), place) < 1e-3F &&
                glms_vec3_dot(sc_matrix_normal(&for_normals, data->normals[at]), facing) > 0.99F)
                return (Corner){run.material, data->uvs[at]};
        }
    }
    ck_abort_msg("brush %u has no vertex at (%g, %g, %g)", id, place.x, place.y, place.z);
    return (Corner){0};
}

static void assert_uv(const Rig *rig, vec3s place, vec3s facing, float u, float v)
{
    const vec2s uv = corner_of(rig, 1, place, facing).uv;
    ck_assert_msg(fabsf(uv.x - u) < 1e-4F && fabsf(uv.y - v) < 1e-4F,
                  "(%g, %g, %g) has (%g, %g), not (%g, %g)", place.x, place.y, place.z, uv.x, uv.y,
                  u, v);
}

static Rig *rig_with(const char *members)
{
    Rig *rig = rig_new(level_from(members), "texture");
    rig->pointer.view = view_from(sc_vec3(9, 5, 12), sc_vec3(3, 1, 0));
    SET_OPTION(rig, material, 2);
    return rig;
}

static Rig *selected_wall(void)
{
    Rig *rig = rig_with(MATERIALS "'brushes': [" WALL "]");
    click(rig, ON_WALL);
    return rig;
}

static void change(const Rig *rig, ScTextureChange how)
{
    g_autoptr(GArray) faces = sc_face_selection_get(sc_document_faces(rig->document));
    ScEdit *edit = sc_document_edit(rig->document, "Change");
    sc_edit_change_textures(edit, faces, &how);
    ck_assert(sc_document_apply(rig->document, edit, NULL));
}

START_TEST(a_click_is_for_one_face_and_undoes_to_the_same_file)
{
    g_autoptr(Rig) rig = rig_with(MATERIALS "'brushes': [" WALL "]");
    g_autofree char *before = level_text(level_of(rig));
    click(rig, ON_WALL);
    ck_assert_uint_eq(corner_of(rig, 1, sc_vec3(4, 3, 0), SOUTH).material, 2);
    ck_assert_uint_eq(corner_of(rig, 1, sc_vec3(4, 3, 0), EAST).material, 1);
    assert_uv(rig, sc_vec3(4, 3, 0), SOUTH, 2, -1.5F);
    assert_steps(rig, "Apply Material");
    rig->pointer.control = true;
    click(rig, sc_vec3(4, 1, -0.5F));
    ck_assert_uint_eq(sc_toolbox_options(rig->toolbox).material, 1);
    sc_document_undo(rig->document);
    assert_level_text(rig, before);
}
END_TEST

START_TEST(the_face_of_a_cut_belongs_to_the_brush_that_cuts)
{
    g_autoptr(Rig) rig =
        rig_with(MATERIALS "'brushes': [" WALL ", {'id': 2, 'operation': "
                           "'subtract', 'position': [2, 0, 0], 'size': [2, 2, 6]}]");
    click(rig, sc_vec3(1, 1, -0.5F));
    ck_assert_ptr_null(brush_of(rig, 1)->faces);
    ck_assert_uint_eq(corner_of(rig, 1, sc_vec3(1, 2, 0), EAST).material, 2);
    change(rig, (ScTextureChange){SC_TEXTURE_FIT, .box = SC_WHOLE_TEXTURE});
    assert_uv(rig, sc_vec3(1, 2, 0), EAST, 0, 0);
    assert_uv(rig, sc_vec3(1, 0, -1), EAST, 1, 1);
}
END_TEST

START_TEST(a_face_of_a_linked_copy_changes_in_all)
{
    g_autoptr(Rig) rig = rig_with(
        MATERIALS "'groups': [{'id': 1, 'position': [-9, 0, 0], 'rotation': [0, 90, 0]}, {'id': 2, "
                  "'copy_of': 1}], 'brushes': [{'id': 1, 'parent': 1, 'position': [2, 0, -0.5], "
                  "'size': [4, 3, 1]}]");
    click(rig, ON_WALL);
    change(rig, (ScTextureChange){SC_TEXTURE_FIT, .box = SC_WHOLE_TEXTURE});
    ck_assert_uint_eq(corner_of(rig, 1, sc_vec3(-9, 0, -4), EAST).material, 2);
    assert_uv(rig, sc_vec3(-9, 0, -4), EAST, 1, 1);
}
END_TEST

START_TEST(a_double_click_goes_round_a_cylinder)
{
    g_autoptr(Rig) rig = rig_with(MATERIALS "'brushes': [{'id': 1, 'shape': 'cylinder', 'size': "
                                            "[4, 3, 4], 'material': 1}]");
    double_click(rig, sc_vec3(0.5F, 1, 1.8F));
    g_autoptr(GArray) faces = sc_faces_of(brush_of(rig, 1));
    ck_assert_uint_eq(faces->len, 14);
    for (guint i = 0; i < faces->len; i++)
        ck_assert_uint_eq(sc_faces_at(faces, i)->material,
                          sc_faces_at(faces, i)->plane.normal.y == 0 ? 2 : 1);
}
END_TEST

START_TEST(a_flood_stops_at_gaps_and_locked_brushes)
{
    g_autoptr(Rig) rig =
        rig_with(MATERIALS "'brushes': [" WALL ", {'id': 2, 'position': [6.5, 0, -0.5]}, "
                           "{'id': 3, 'position': [5, 0, -0.5], 'size': [2, 1, 1], "
                           "'texture_size': 8}, {'id': 4, 'position': [8.5, 0, -0.5]}, "
                           "{'id': 5, 'position': [-0.5, 0, -0.5], 'locked': true}]");
    double_click(rig, ON_WALL);
    ck_assert_uint_eq(corner_of(rig, 2, sc_vec3(7, 1, 0), SOUTH).material, 2);
    ck_assert_float_eq(corner_of(rig, 3, sc_vec3(6, 1, 0), SOUTH).uv.x, 3);
    ck_assert_ptr_null(brush_of(rig, 4)->faces);
    ck_assert_ptr_null(brush_of(rig, 5)->faces);
    change(rig, (ScTextureChange){SC_TEXTURE_FIT, .box = SC_WHOLE_TEXTURE});
    assert_uv(rig, sc_vec3(4, 3, 0), SOUTH, 4.0F / 7, 0);
    /* The fit, and the flood with its first click. */
    ck_assert_uint_eq(sc_history_length(sc_document_history(rig->document)), 2);
}
END_TEST

START_TEST(a_wrapped_texture_runs_on_round_the_corner)
{
    g_autoptr(Rig) rig = selected_wall();
    change(rig, (ScTextureChange){SC_TEXTURE_FIT, .box = SC_WHOLE_TEXTURE});
    SET_OPTION(rig, material, 3);
    rig->pointer.shift = true;
    click(rig, sc_vec3(4, 1, -0.5F));
    ck_assert_uint_eq(corner_of(rig, 1, sc_vec3(4, 3, 0), EAST).material, 2);
    assert_uv(rig, sc_vec3(4, 3, 0), EAST, 1, 0);
    assert_uv(rig, sc_vec3(4, 0, -1), EAST, 1.25F, 1);
}
END_TEST

START_TEST(keys_move_scale_and_turn)
{
    g_autoptr(Rig) rig = selected_wall();
    key(rig, SC_KEY_RIGHT);
    key(rig, SC_KEY_RIGHT);
    key(rig, SC_KEY_AWAY);
    assert_uv(rig, sc_vec3(0, 0, 0), SOUTH, -2.0F / 64, 1.0F / 64);
    assert_steps(rig, "Apply Material|Move Texture");
    change(rig, (ScTextureChange){SC_TEXTURE_ALIGN_TO_FACE});
    key(rig, SC_KEY_RAISE);
    assert_uv(rig, sc_vec3(4, 0, 0), SOUTH, 1, 0.75F);
    key(rig, SC_KEY_TURN_CLOCKWISE);
    /* About the middle, which has (0.5, 0.375). The texture's top is now on the right. */
    assert_uv(rig, sc_vec3(4, 3, 0), SOUTH, 0.125F, -0.125F);
    const ScFace face = sc_face_selection_first(sc_document_faces(rig->document));
    const ScTexturePlacement placement = sc_texture_placement(level_of(rig), &face);
    ck_assert_float_eq_tol(placement.degrees, 90, 1e-3F);
    ck_assert_float_eq(placement.size.x, 4);
    key(rig, SC_KEY_ESCAPE);
    ck_assert_ptr_null(sc_face_selection_first(sc_document_faces(rig->document)).brush);
}
END_TEST

START_TEST(a_drag_takes_the_texture_along)
{
    g_autoptr(Rig) rig = rig_with(MATERIALS "'brushes': [" WALL "]");
    drag(rig, sc_vec3(1, 1, 0), sc_vec3(2, 1.5F, 0));
    assert_uv(rig, sc_vec3(0, 0, 0), SOUTH, -0.5F, 0.25F);
    ck_assert_uint_eq(corner_of(rig, 1, sc_vec3(0, 0, 0), SOUTH).material, 1);
    assert_steps(rig, "Move Texture");
}
END_TEST

START_TEST(a_tile_is_stretched_and_a_trim_repeats)
{
    g_autoptr(Rig) rig = selected_wall();
    change(rig, (ScTextureChange){SC_TEXTURE_FIT, .box = {{{0.25F, 0.5F}}, {{0.5F, 0.75F}}}});
    assert_uv(rig, sc_vec3(4, 0, 0), SOUTH, 0.5F, 0.75F);
    change(rig, (ScTextureChange){SC_TEXTURE_FLIP_ACROSS});
    assert_uv(rig, sc_vec3(4, 0, 0), SOUTH, 0.25F, 0.75F);
    change(rig, (ScTextureChange){SC_TEXTURE_FIT, .box = {{{0, 0.25F}}, {{1, 1}}}});
    assert_uv(rig, sc_vec3(4, 3, 0), SOUTH, 0, 0.25F);
    change(rig, (ScTextureChange){SC_TEXTURE_FIT, .box = {{{0, 0.125F}}, {{1, 0.5F}}}});
    assert_uv(rig, sc_vec3(0, 0, 0), SOUTH, 0.5F, 0.5F);
}
END_TEST

START_TEST(a_roof_is_aligned_without_stretch)
{
    g_autoptr(Rig) rig = rig_with(MATERIALS "'brushes': [{'id': 1, 'shape': 'ramp', 'rotation': "
                                            "[0, 90, 0], 'size': [2, 3, 4]}]");
    click(rig, sc_vec3(0, 1.5F, 0));
    change(rig, (ScTextureChange){SC_TEXTURE_ALIGN_TO_FACE});
    assert_uv(rig, sc_vec3(-2, 3, 1), sc_vec3(0.6F, 0.8F, 0), 0, 0);
    assert_uv(rig, sc_vec3(2, 0, -1), sc_vec3(0.6F, 0.8F, 0), 1, 2.5F);
}
END_TEST

START_TEST(a_locked_texture_moves_turns_and_mirrors_with_its_brush)
{
    g_autoptr(Rig) rig = selected_wall();
    change(rig, (ScTextureChange){SC_TEXTURE_LOCK});
    select_one(rig, SC_KIND_BRUSH, 1);
    ck_assert(sc_mirror_selection(rig->document, 0, NULL));
    assert_uv(rig, sc_vec3(0, 3, 0), SOUTH, 2, -1.5F);
    ScEdit *edit = sc_document_edit(rig->document, "Move");
    const ScMotion motion = {{{{5, 1, 0}}, {{0, 90, 0}}, {{1, 1, 1}}}};
    sc_edit_move(edit, &(ScKey){SC_KIND_BRUSH, 1}, 1, &motion);
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    assert_uv(rig, sc_vec3(5, 4, 0), EAST, 2, -1.5F);
    assert_uv(rig, sc_vec3(5, 1, -4), EAST, 0, 0);
}
END_TEST

START_TEST(a_material_is_replaced_everywhere_and_then_unused)
{
    g_autoptr(Rig) rig = selected_wall();
    ScEdit *edit = sc_document_edit(rig->document, "Replace");
    sc_edit_replace_material(edit, 2, 3);
    ck_assert_uint_eq(sc_edit_remove_unused_materials(edit), 1);
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    ck_assert_uint_eq(corner_of(rig, 1, sc_vec3(4, 3, 0), SOUTH).material, 3);
    ck_assert_uint_eq(count_of(rig, SC_KIND_MATERIAL), 2);
    SET_OPTION(rig, material, 3);
    SET_OPTION(rig, whole_brush, true);
    click(rig, ON_WALL);
    ck_assert_uint_eq(brush_of(rig, 1)->form.material, 3);
    ck_assert_ptr_null(brush_of(rig, 1)->faces);
}
END_TEST

static ScId material_of_tile(const Rig *rig, ScId id)
{
    const ScMesh *mesh = sc_level_mesh_of(level_of(rig), SC_RECORD(tile_of(rig, id)));
    return ((const ScMeshPart *)mesh->parts->pdata[0])->material;
}

START_TEST(a_piece_swaps_its_material_alone_or_with_all)
{
    ScLevel *level = level_from(MATERIALS "'name': 'Floors'");
    const ScId mesh = put_square_mesh(level, 2, 1);
    for (int i = 0; i < 3; i++)
        put_tile(level, mesh, sc_vec3(2.0F * (float)i, 0, 0));
    g_autoptr(Rig) rig = rig_new(level, "texture");
    for (ScId material = 3; material >= 2; material--) {
        SET_OPTION(rig, material, material);
        click(rig, sc_vec3(1, 0, 0.5F));
    }
    ck_assert_uint_eq(material_of_tile(rig, 1), 2);
    ck_assert_uint_eq(material_of_tile(rig, 2), 1);
    ck_assert_uint_eq(count_of(rig, SC_KIND_MESH), 2);
    SET_OPTION(rig, material, 3);
    rig->pointer.shift = true;
    click(rig, sc_vec3(3, 0, 0.5F));
    ck_assert_uint_eq(material_of_tile(rig, 1), 2);
    ck_assert_uint_eq(material_of_tile(rig, 3), 3);
}
END_TEST

static void write_file(const char *name, gconstpointer data, size_t size)
{
    g_autofree char *path = scratch_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    ck_assert_int_eq(g_mkdir_with_parents(folder, 0700), 0);
    ck_assert(g_file_set_contents(path, data, (gssize)size, NULL));
}

START_TEST(a_folder_gives_its_images_and_wads)
{
    g_autoptr(GBytes) pixels = g_bytes_new((ScRgba[]){{9, 9, 9, 255}, {0}}, 2 * sizeof(ScRgba));
    g_autoptr(GBytes) png = sc_image_encode_png(pixels, 2, 1, NULL);
    write_file("art/deep/fence.png", g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    write_file("art/broken.png", "text", 4);
    /* The header, a directory of one, and a texture of one pixel that has the colour 1. */
    const uint8_t wad[85] = {'W',      'A',       'D',         '2',        1,
                             [8] = 12, [12] = 44, [24] = 0x44, [28] = 'M', 'U',
                             'D',      [60] = 1,  [64] = 1,    [68] = 40,  [84] = 1};
    write_file("art/game.wad", wad, sizeof wad);
    write_file("art/palette.lmp", (uint8_t[768]){[3] = 10, 20, 30}, 768);
    g_autofree char *folder = scratch_path("art");
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(ScLevel) read =
        sc_material_files_read((const char *[]){folder, NULL}, warnings, NULL, NULL);
    ck_assert_uint_eq(warnings->len, 1);
    assert_contains((const char *)warnings->pdata[0], "broken.png: ");
    ck_assert_int_eq(sc_level_material(read, 2)->alpha_mode, SC_ALPHA_CUTOUT);
    ck_assert_str_eq(sc_level_material(read, 1)->record.name, "mud");
    assert_rgb(sc_material_texel(sc_level_material(read, 1), sc_level_texture(read, 1), (vec2s){0}),
               10, 20, 30);

    g_autoptr(GError) error = NULL;
    g_autofree char *broken = scratch_path("art/broken.png");
    ck_assert_ptr_null(
        sc_material_files_read((const char *[]){broken, NULL}, warnings, NULL, &error));
    assert_error_contains(error, "broken.png: ");
}
END_TEST

START_TEST(numbered_frames_become_one_material)
{
    static const char *const names[] = {"+0lamp.png", "+1lamp.png", "+2lamp.png", "+1lone.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const ScRgba pixel = {10 * i, 0, 0, 255};
        g_autoptr(GBytes) pixels = g_bytes_new(&pixel, sizeof pixel);
        g_autoptr(GBytes) png = sc_image_encode_png(pixels, 1, 1, NULL);
        g_autofree char *name = g_build_filename("frames", names[i], NULL);
        write_file(name, g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    }
    g_autofree char *folder = scratch_path("frames");
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(ScLevel) read =
        sc_material_files_read((const char *[]){folder, NULL}, warnings, NULL, NULL);
    ck_assert_uint_eq(sc_level_count(read, SC_KIND_MATERIAL), 2);
    const ScMaterial *lamp = sc_level_material(read, 1);
    const ScTexture *strip = sc_level_texture(read, lamp->flip_book);
    ck_assert_int_eq(strip->height, 3);
    ck_assert_int_eq(((const ScRgba *)g_bytes_get_data(strip->pixels, NULL))[2].r, 20);
    ck_assert_float_eq(lamp->frame_rate, 5);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_click_is_for_one_face_and_undoes_to_the_same_file);
    tcase_add_test(tests, the_face_of_a_cut_belongs_to_the_brush_that_cuts);
    tcase_add_test(tests, a_face_of_a_linked_copy_changes_in_all);
    tcase_add_test(tests, a_double_click_goes_round_a_cylinder);
    tcase_add_test(tests, a_flood_stops_at_gaps_and_locked_brushes);
    tcase_add_test(tests, a_wrapped_texture_runs_on_round_the_corner);
    tcase_add_test(tests, keys_move_scale_and_turn);
    tcase_add_test(tests, a_drag_takes_the_texture_along);
    tcase_add_test(tests, a_tile_is_stretched_and_a_trim_repeats);
    tcase_add_test(tests, a_roof_is_aligned_without_stretch);
    tcase_add_test(tests, a_locked_texture_moves_turns_and_mirrors_with_its_brush);
    tcase_add_test(tests, a_material_is_replaced_everywhere_and_then_unused);
    tcase_add_test(tests, a_piece_swaps_its_material_alone_or_with_all);
    tcase_add_test(tests, a_folder_gives_its_images_and_wads);
    tcase_add_test(tests, numbered_frames_become_one_material);
}
