#include "editor/tools/piece.h"
#include "support/kit.h"
#include "support/support.h"

static const struct {
    ScBounds bounds;
    ScPieceRole role;
    vec3s anchor;
} shapes[] = {
    /* Floors: a plane from its corner, a grate over a pit, one modelled far from its origin. */
    {{{{0, 0, 0}}, {{2, 0, 2}}}, SC_PIECE_FLOOR, {{1, 0, 1}}},
    {{{{-2, -1, -2}}, {{2, 0.05F, 2}}}, SC_PIECE_FLOOR},
    {{{{10, 3, 10}}, {{12, 3.1F, 14}}}, SC_PIECE_FLOOR, {{11, 3, 12}}},
    /* Blocks: with a trim on one side, and around its origin. */
    {{{{-1, 0, -1}}, {{1, 2, 1.1F}}}, SC_PIECE_BLOCK},
    {{{{-0.5F, -0.5F, -0.5F}}, {{0.5F, 0.5F, 0.5F}}}, SC_PIECE_BLOCK, {{0, -0.5F, 0}}},
    /* Walls: half of one from its end, and one without thickness along Z. */
    {{{{0, 0, -0.5F}}, {{2, 4, 0.5F}}}, SC_PIECE_WALL, {{1, 0, 0}}},
    {{{{0, 0, -1}}, {{0, 3, 1}}}, SC_PIECE_WALL},
    /* A torch, stairs that start at their origin, and a crate of no round size. */
    {{{{-0.3F, -0.4F, 0}}, {{0.3F, 0.7F, 0.6F}}}, SC_PIECE_MOUNTED},
    {{{{-2.5F, 0, 0}}, {{2.5F, 5, 4}}}, SC_PIECE_PROP},
    {{{{-0.75F, 0, -0.75F}}, {{0.75F, 1.5F, 0.75F}}}, SC_PIECE_PROP},
    /* A mesh that is only a point must not divide by its size. */
    {{{{0, 0, 0}}, {{0, 0, 0}}}, SC_PIECE_PROP},
};

START_TEST(the_shape_tells_the_role)
{
    g_autoptr(ScLevel) level = sc_level_new();
    const ScMesh *mesh = sc_level_mesh(level, put_piece(level, "piece", shapes[_i].bounds));
    const ScPiece piece = sc_piece_of(mesh, 1, true);
    ck_assert_int_eq(piece.role, shapes[_i].role);
    const vec3s anchor = shapes[_i].anchor;
    assert_vec3(piece.anchor, anchor.x, anchor.y, anchor.z);
    ck_assert_float_gt(glms_vec3_min(piece.pitch), 0);
}
END_TEST

START_TEST(a_quarter_turn_takes_east_to_south)
{
    g_autoptr(ScLevel) level = sc_level_new();
    const ScId id = put_piece(level, "half", (ScBounds){{{0, 0, -0.5F}}, {{2, 4, 0.5F}}});
    const ScPiece piece = sc_piece_turned(sc_piece_of(sc_level_mesh(level, id), 1, true), 1);
    assert_vec3(piece.anchor, 0, 0, 1);
    assert_vec3(piece.pitch, 1, 4, 2);
    ck_assert_int_eq(sc_piece_turned(piece, -2).quarter_turns, 3);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_shape_tells_the_role, 0, G_N_ELEMENTS(shapes));
    tcase_add_test(tests, a_quarter_turn_takes_east_to_south);
}
