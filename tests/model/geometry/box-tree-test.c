#include "support/support.h"

#include "model/geometry/box-tree.h"

#define BOXES 500
#define SIDE 200

/* On whole numbers, so that many touch or share a centre. */
static ScBounds random_box(GRand *random, int range)
{
    ScBounds box;
    for (int axis = 0; axis < 3; axis++) {
        box.min.raw[axis] = (float)g_rand_int_range(random, 0, range);
        box.max.raw[axis] = box.min.raw[axis] + (float)g_rand_int_range(random, 0, 4);
    }
    return box;
}

START_TEST(it_finds_what_looking_at_each_box_finds)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    const int range = 1 + 8 * _i;
    g_autoptr(ScBoxTree) tree = sc_box_tree_new();
    ScBounds boxes[BOXES];
    for (guint count = 0; count < BOXES; count++) {
        const ScBounds wanted = random_box(random, range);
        g_autoptr(GArray) found = sc_box_tree_find(tree, wanted);
        g_autoptr(GArray) expected = g_array_new(FALSE, FALSE, sizeof(guint));
        for (guint i = 0; i < count; i++) {
            if (sc_bounds_overlap(boxes[i], wanted))
                g_array_append_val(expected, i);
        }
        ck_assert_uint_eq(found->len, expected->len);
        ck_assert(found->len == 0 ||
                  memcmp(found->data, expected->data, found->len * sizeof(guint)) == 0);
        boxes[count] = random_box(random, range);
        sc_box_tree_add(tree, boxes[count]);
    }
}

START_TEST(a_search_looks_at_few_of_many)
{
    g_autoptr(ScBoxTree) tree = sc_box_tree_new();
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++)
            sc_box_tree_add(tree, (ScBounds){sc_vec3(x, 0, z), sc_vec3(x + 1, 0, z + 1)});
    }
    g_autoptr(GArray) found =
        sc_box_tree_find(tree, (ScBounds){sc_vec3(7.5, -9, 3.5), sc_vec3(7.5, 9, 3.5)});
    ck_assert_uint_eq(found->len, 1);
    ck_assert_uint_eq(g_array_index(found, guint, 0), 3 * SIDE + 7);
    /* Two branches for each of under 16 halvings, and a leaf. */
    ck_assert_uint_lt(sc_box_tree_effort(tree), 48);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, it_finds_what_looking_at_each_box_finds, 0, 4);
    tcase_add_test(tests, a_search_looks_at_few_of_many);
}
