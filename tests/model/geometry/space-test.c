#include "support/support.h"

START_TEST(angles_run_clockwise_from_north)
{
    assert_vec3(sc_direction_from_angles(0, 0), 0, 0, -1);
    assert_vec3(sc_direction_from_angles(90, 0), 1, 0, 0);
    assert_vec3(sc_direction_from_angles(-90, 60), -0.5F, 0.8660254F, 0);
    assert_vec3(sc_direction_from_angles(135, 45), 0.5F, 0.7071068F, 0.5F);
    float azimuth;
    float elevation;
    sc_direction_to_angles(sc_vec3(-2, -2 * G_SQRT2, 2), &azimuth, &elevation);
    ck_assert_float_eq_tol(azimuth, 225, 1e-4F);
    ck_assert_float_eq_tol(elevation, -45, 1e-4F);
}
END_TEST

static mat4s matrix_of(vec3s position, vec3s rotation, vec3s scale)
{
    return sc_transform_matrix(&(ScTransform){position, rotation, scale});
}

START_TEST(a_transform_scales_then_turns_about_z_x_y_then_moves)
{
    /* (1, 2, 3) scales to (2, 6, 12), and turns to (-6, 2, 12), (-6, -12, 2) and (2, -12, 6). */
    const mat4s matrix = matrix_of(sc_vec3(100, 200, 300), sc_vec3(90, 90, 90), sc_vec3(2, 3, 4));
    const vec3s moved = sc_matrix_point(&matrix, sc_vec3(1, 2, 3));
    ck_assert_msg(glms_vec3_eqv(moved, sc_vec3(102, 188, 306)), "quarter turns must be exact");
}
END_TEST

START_TEST(a_matrix_comes_apart_into_a_transform_that_gives_it_back)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 2000; round++) {
        ScTransform original;
        for (int axis = 0; axis < 3; axis++) {
            original.position.raw[axis] = g_rand_double_range(random, -50, 50);
            original.rotation.raw[axis] = g_rand_boolean(random)
                                              ? 90 * g_rand_int_range(random, -4, 5)
                                              : g_rand_double_range(random, -360, 360);
            original.scale.raw[axis] = g_rand_double_range(random, 0.1, 4);
            original.scale.raw[axis] *= g_rand_boolean(random) ? 1 : -1;
        }
        /* Near straight up, the other two turns are nearly about one axis. */
        if (round % 4 == 0)
            original.rotation.x = 90 - g_rand_double_range(random, 0, 0.01);
        const mat4s matrix = sc_transform_matrix(&original);
        ScTransform found;
        ck_assert_msg(sc_transform_from_matrix(&matrix, &found), "round %d", round);
        const mat4s rebuilt = sc_transform_matrix(&found);
        const vec3s point = sc_vec3(0.3F, -0.5F, 0.7F);
        const vec3s expected = sc_matrix_point(&matrix, point);
        assert_vec3(sc_matrix_point(&rebuilt, point), expected.x, expected.y, expected.z);
    }
}
END_TEST

START_TEST(a_sheared_or_flat_matrix_has_no_transform)
{
    mat4s matrix = glms_mat4_identity();
    ScTransform transform;
    matrix.raw[1][0] = 0.01F;
    ck_assert(!sc_transform_from_matrix(&matrix, &transform));
    matrix.col[1] = glms_vec4_zero();
    ck_assert(!sc_transform_from_matrix(&matrix, &transform));
}
END_TEST

START_TEST(normals_stay_square_to_stretched_and_mirrored_faces)
{
    /* The plane x + y = 0 becomes -x/4 + y/3 = 0. */
    const mat4s matrix = matrix_of(sc_vec3(5, 5, 5), glms_vec3_zero(), sc_vec3(-4, 3, 1));
    const mat3s for_normals = sc_matrix_for_normals(&matrix);
    ck_assert(sc_matrix_is_mirrored(&matrix));
    assert_vec3(sc_matrix_normal(&for_normals, sc_vec3(1, 1, 0)), -0.6F, 0.8F, 0);
    assert_vec3(sc_matrix_normal(&for_normals, glms_vec3_zero()), 0, 1, 0);
}
END_TEST

START_TEST(a_tangent_frame_is_right_handed)
{
    for (int elevation = -90; elevation <= 90; elevation += 15) {
        const vec3s normal = sc_direction_from_angles(elevation * 4, elevation);
        vec3s tangent;
        vec3s bitangent;
        sc_tangent_frame(normal, &tangent, &bitangent);
        assert_vec3(glms_vec3_cross(tangent, bitangent), normal.x, normal.y, normal.z);
        ck_assert_float_eq_tol(glms_vec3_norm(tangent), 1, 1e-5F);
    }
}
END_TEST

START_TEST(boxes_join_overlap_and_turn)
{
    const ScBounds box = {sc_vec3(0, 0, 0), sc_vec3(1, 2, 3)};
    ck_assert(sc_bounds_is_empty(sc_bounds_grow(sc_bounds_empty(), 5)));
    ck_assert(!sc_bounds_overlap(box, sc_bounds_empty()));
    ck_assert(sc_bounds_overlap(box, (ScBounds){sc_vec3(1, 2, 3), sc_vec3(4, 4, 4)}));
    ck_assert(!sc_bounds_overlap(box, (ScBounds){sc_vec3(0, 0, 3.5F), sc_vec3(4, 4, 4)}));
    assert_vec3(sc_bounds_size(sc_bounds_union(sc_bounds_empty(), box)), 1, 2, 3);
    assert_vec3(sc_bounds_corner(box, 5), 1, 0, 3);

    const mat4s matrix = matrix_of(sc_vec3(10, 0, 0), sc_vec3(0, 90, 0), sc_vec3(1, -1, 1));
    const ScBounds turned = sc_bounds_transform(box, &matrix);
    assert_vec3(turned.min, 10, -2, -1);
    assert_vec3(turned.max, 13, 0, 0);
    ck_assert(sc_bounds_is_empty(sc_bounds_transform(sc_bounds_empty(), &matrix)));
}
END_TEST

START_TEST(rays_meet_boxes_and_planes_only_ahead)
{
    const ScBounds box = {sc_vec3(3, 0, 0), sc_vec3(9, 9, 0)};
    const ScRay ray = {sc_vec3(0, 0, 0), sc_vec3(0.6F, 0.8F, 0)};
    const ScRay back = {ray.origin, glms_vec3_negate(ray.direction)};
    ck_assert_float_eq_tol(sc_ray_enter_bounds(ray, box), 5, 1e-5F);
    ck_assert_float_eq(sc_ray_enter_bounds((ScRay){sc_vec3(4, 4, 0), ray.direction}, box), 0);
    ck_assert(isinf(sc_ray_enter_bounds(back, box)));
    ck_assert(isinf(sc_ray_enter_bounds((ScRay){sc_vec3(0, 0, 1), ray.direction}, box)));
    ck_assert(isinf(sc_ray_enter_bounds(ray, sc_bounds_empty())));

    vec3s meeting;
    ck_assert(sc_ray_meet_plane(ray, sc_vec3(0, 8, 5), sc_vec3(0, 1, 0), &meeting));
    assert_vec3(meeting, 6, 8, 0);
    ck_assert(!sc_ray_meet_plane(back, sc_vec3(0, 8, 5), sc_vec3(0, 1, 0), &meeting));
    ck_assert(!sc_ray_meet_plane(ray, sc_vec3(0, 0, 0), sc_vec3(0, 0, 1), &meeting));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, angles_run_clockwise_from_north);
    tcase_add_test(tests, a_transform_scales_then_turns_about_z_x_y_then_moves);
    tcase_add_test(tests, a_matrix_comes_apart_into_a_transform_that_gives_it_back);
    tcase_add_test(tests, a_sheared_or_flat_matrix_has_no_transform);
    tcase_add_test(tests, normals_stay_square_to_stretched_and_mirrored_faces);
    tcase_add_test(tests, a_tangent_frame_is_right_handed);
    tcase_add_test(tests, boxes_join_overlap_and_turn);
    tcase_add_test(tests, rays_meet_boxes_and_planes_only_ahead);
}
