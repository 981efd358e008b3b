/* The Materials panel, the Texture tool and the inspector's section for faces. */
#include "app/window/driver.h"
#include "editor/edits/face-selection.h"
#include "editor/edits/texturing.h"

static ScFace selected_face(void)
{
    return sc_face_selection_first(sc_document_faces(sc_workspace_document(the_workspace())));
}

static ScTexturePlacement placement(void)
{
    const ScFace face = selected_face();
    ck_assert_ptr_nonnull(face.brush);
    return sc_texture_placement(the_level(), &face);
}

START_TEST(a_face_takes_a_material_and_a_tile)
{
    open_window_on(level_from("'materials': [{'id': 1, 'name': 'Mud'}, {'id': 2, 'name': 'Moss'}, "
                              "{'id': 3, 'name': 'Tar'}], 'brushes': [{'position': [4, -1, 4], "
                              "'size': [8, 1, 8], 'material': 1}]"),
                   "floor.sconce");
    point_at(sc_vec3(4, 0, 4));
    press("u");
    click("materials/Moss");
    click_at(sc_vec3(4, 0, 4));
    ck_assert_uint_eq(selected_face().material, 2);

    enter("texture-size-u", "4");
    ck_assert_float_eq(placement().size.x, 4);
    click("fit-texture");
    ck_assert_float_eq(placement().size.y, 8);
    enter("texture-offset-v", "16");
    ck_assert_float_eq(placement().box.min.y, 0.25F);
    enter("texture-tile-size", "13");
    click("pick-tile");
    click("uv-view");
    ck_assert_float_eq_tol(placement().box.min.x, 26.0F / 64, 1e-5F);
    ck_assert_float_eq_tol(placement().box.max.y, 39.0F / 64, 1e-5F);
    click("lock-texture");
    ck_assert(!selected_face().locked);
    ck_assert_uint_eq(undo_steps(), 6);

    click("materials/in-use");
    ck_assert_ptr_null(find_widget("materials/Tar"));
    ck_assert_ptr_nonnull(find_widget("materials/Mud"));
    point_at(sc_vec3(4, 0, 4));
    press("1");
    ck_assert_ptr_null(selected_face().brush);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, a_face_takes_a_material_and_a_tile);
}
