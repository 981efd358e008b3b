/* Fires, furniture and what stands about in the streets. */
#include "kit/kit.h"

static void add_fire_basket(Shape *shape, vec3s base)
{
    shape_move(shape, base);
    shape->upturn = 2;
    shape_lathe(shape, CAVE_ROCK, 4, RINGS({0.05, 0}, {0.2, 0.22}, {0, 0.2}));
    shape_cards(shape, FLAME, V(0, 0.15, 0), 0.45F, 0.6F, 2);
}

static void model_torch(Shape *shape, const Piece *piece)
{
    shape->upturn = 1;
    shape_lathe(shape, WOOD, 4, RINGS({0.09, -0.1}, {0.06, 1.65}));
    add_fire_basket(shape, V(0, 1.6, 0));
}

/* Hangs on a wall at z = 0. */
static void model_wall_torch(Shape *shape, const Piece *piece)
{
    shape_beam(shape, WOOD, V(0, 1.35, 0), V(0, 1.75, 0.34), 0.08F);
    add_fire_basket(shape, V(0, 1.68, 0.32));
}

static void model_campfire(Shape *shape, const Piece *piece)
{
    shape_lathe(shape, COBBLES, 7, RINGS({0.7, -0.05}, {0.55, 0.18}, {0.4, 0}));
    shape_lathe(shape, BARK, 4, RINGS({0.4, 0}, {0, 0.35}));
    shape_cards(shape, FLAME, V(0, 0.05, 0), 0.9F, 1.15F, 3);
}

/* Stands against a wall at z = 0. */
static void model_hearth(Shape *shape, const Piece *piece)
{
    for (int side = -1; side <= 1; side += 2)
        shape_box(shape, MASONRY, V(0.7 * side, 0, 0.31), V(0.35, 1.15, 0.6));
    shape_box(shape, WOOD, V(0, 1.15, 0.36), V(1.95, 0.18, 0.7));
    shape_box(shape, MASONRY, V(0, 1.33, 0.26), V(1.2, 3.55, 0.5));
    shape_beam(shape, BARK, V(-0.5, 0.13, 0.35), V(0.5, 0.13, 0.3), 0.18F);
    shape_cards(shape, FLAME, V(0, 0.15, 0.33), 0.8F, 0.9F, 2);
}

static void model_candle(Shape *shape, const Piece *piece)
{
    shape->upturn = 1.5F;
    shape_lathe(shape, PLASTER, 3, RINGS({0.06, 0}, {0.04, 0.24}));
    shape_cards(shape, FLAME, V(0, 0.23, 0), 0.12F, 0.2F, 2);
}

/* A table or a bench, `size` high. */
static void model_trestle(Shape *shape, const Piece *piece)
{
    const float depth = piece->size * piece->size * 1.4F + 0.05F;
    shape_box(shape, PLANKS, V(0, piece->size - 0.08, 0), V(1.6, 0.08, depth));
    shape->upturn = 0.7F;
    for (int side = -1; side <= 1; side += 2)
        shape_sheet(shape, WOOD, V(0.6 * side, 0, 0.35 * depth), V(0, 0, -0.7 * depth),
                    V(0, piece->size - 0.08, 0));
}

static void model_bed(Shape *shape, const Piece *piece)
{
    shape_box(shape, BLUE_CLOTH, V(0, 0, 0.25), V(1, 0.5, 1.35));
    shape_box(shape, PLASTER, V(0, 0, -0.67), V(0.94, 0.58, 0.48));
    shape_box(shape, WOOD, V(0, 0, -0.95), V(1.1, 1, 0.08));
    shape_box(shape, WOOD, V(0, 0, 0.96), V(1.1, 0.65, 0.08));
}

/* Stands against a wall at z = 0. */
static void model_shelves(Shape *shape, const Piece *piece)
{
    shape_panel(shape, SHELVES, V(-0.75, 0, 0.4), V(1.5, 0, 0), V(0, 2, 0), 1, 1);
    shape_panel(shape, WOOD, V(0.75, 0, 0.4), V(0, 0, -0.4), V(0, 2, 0), 1, 1);
    shape_panel(shape, WOOD, V(-0.75, 0, 0), V(0, 0, 0.4), V(0, 2, 0), 1, 1);
    shape_panel(shape, WOOD, V(-0.75, 2, 0.4), V(1.5, 0, 0), V(0, 0, -0.4), 1, 1);
}

static void model_rug(Shape *shape, const Piece *piece)
{
    shape_panel(shape, RUG, V(-1, 0.02, 0.75), V(2, 0, 0), V(0, 0, -1.5), 1, 1);
}

static void model_counter(Shape *shape, const Piece *piece)
{
    shape_box(shape, SHUTTERS, ORIGIN, V(1.9, 0.9, 0.55));
    shape_box(shape, PLANKS, V(0, 0.9, 0), V(2, 0.1, 0.75));
}

static void model_barrel(Shape *shape, const Piece *piece)
{
    shape_lathe(shape, STAVES, 6, RINGS({0.34, 0}, {0.45, 0.48}, {0.34, 0.96}));
    shape_lathe(shape, WOOD, 6, RINGS({0.34, 0.96}, {0, 0.94}));
}

static void model_crate(Shape *shape, const Piece *piece)
{
    shape_box(shape, CRATE, ORIGIN, V(0.8, 0.8, 0.8));
}

static void model_chest(Shape *shape, const Piece *piece)
{
    shape_box(shape, STAVES, ORIGIN, V(1, 0.5, 0.6));
    shape_sheet(shape, STAVES, V(-0.5, 0.5, -0.3), V(1, 0, 0), V(0, 0.55, -0.2));
    shape_pose(shape, V(0, 0.5, 0), ORIGIN, V(1.7, 1, 1));
    shape_lathe(shape, GOLD, 6, RINGS({0.28, 0}, {0, 0.2}));
}

static void model_fence(Shape *shape, const Piece *piece)
{
    shape->upturn = 0.5F;
    shape_box(shape, WOOD, V(-1, -0.15, 0), V(0.16, 1.15, 0.16));
    shape_sheet(shape, WOOD, V(-1, 0.3, 0), V(0, 0.15, 0), V(2, 0.04, 0));
    shape_sheet(shape, WOOD, V(-1, 0.7, 0), V(0, 0.15, 0), V(2, -0.03, 0));
}

static void model_post(Shape *shape, const Piece *piece)
{
    shape_box(shape, WOOD, V(0, -0.15, 0), V(0.16, piece->size, 0.16));
}

static void model_stall(Shape *shape, const Piece *piece)
{
    shape_box(shape, PLANKS, V(0, 0, 0.35), V(2.1, 0.85, 0.8));
    for (int side = -1; side <= 1; side += 2) {
        shape_beam(shape, WOOD, V(1.1 * side, 0, 0.75), V(1.1 * side, 2.15, 0.75), 0.1F);
        shape_beam(shape, WOOD, V(1.1 * side, 0, -0.75), V(1.1 * side, 2.6, -0.75), 0.1F);
    }
    shape_sheet(shape, piece->material, V(-1.25, 2.1, 1), V(2.5, 0, 0), V(0, 0.56, -1.9));
    shape_sheet(shape, piece->material, V(-1.25, 1.85, 1), V(2.5, 0, 0), V(0, 0.25, 0));
    shape_box(shape, CRATE, V(-0.55, 0.85, 0.35), V(0.7, 0.22, 0.5));
    shape_move(shape, V(0.5, 0.85, 0.35));
    shape_lathe(shape, PUMPKIN, 5, RINGS({0.16, 0}, {0.27, 0.17}, {0, 0.34}));
}

/* Hangs from its ends, which are at y = 0. */
static void model_bunting(Shape *shape, const Piece *piece)
{
    shape_panel(shape, BUNTING, V(-1, -0.45, 0), V(2, 0, 0), V(0, 0.45, 0), 1, 1);
}

static void model_gravestone(Shape *shape, const Piece *piece)
{
    shape_pose(shape, ORIGIN, V(-6, 0, 4), V(1, 1, 0.3));
    shape_lathe(shape, CAVE_ROCK, 4, RINGS({0.4, -0.1}, {0.46, 0.75}, {0.2, 1}, {0, 1}));
}

/* Hangs on a wall at z = 0. */
static void model_sign(Shape *shape, const Piece *piece)
{
    shape_box(shape, WOOD, V(0, 3.2, 0.65), V(0.1, 0.1, 1.3));
    shape_sheet(shape, RUG, V(0, 2.35, 1.2), V(0, 0, -0.85), V(0, 0.85, 0));
}

/* The wind is from the west. */
static void model_smoke(Shape *shape, const Piece *piece)
{
    const vec3s lean = V(0.9, 3.6, 0);
    for (int card = 0; card < 2; card++) {
        const vec3s half = V(0.7, 0, card == 0 ? 0.7 : -0.7);
        const vec3s corners[] = {glms_vec3_negate(half), half, glms_vec3_add(lean, half),
                                 glms_vec3_sub(lean, half)};
        shape_wisp(shape, SMOKE, corners, tinted(V(0.8, 0.75, 0.85), 0.6F),
                   tinted(V(0.9, 0.7, 0.75), 0.05F));
    }
}

/* Where a waterfall lands. */
static void model_spray(Shape *shape, const Piece *piece)
{
    for (int i = 0; i < 7; i++) {
        const vec3s foot = V(0.55 * (i - 3), -0.5, 0.5 - 0.15 * abs(i - 3));
        const float height = 2.1F + 0.4F * (i % 2) - 0.2F * abs(i - 3);
        const vec3s corners[] = {
            glms_vec3_add(foot, V(-1.2, 0, 0)), glms_vec3_add(foot, V(1.2, 0, 0)),
            glms_vec3_add(foot, V(1.2, height, 0.3)), glms_vec3_add(foot, V(-1.2, height, 0.3))};
        shape_wisp(shape, SMOKE, corners, tinted(V(1.1, 1.3, 1.3), 1), tinted(V(0.9, 1.1, 1.2), 0));
    }
}

const Piece prop_pieces[] = {
    {"Torch", model_torch, PIECE_SLENDER, .lamp = {{0, 2.1F, 0}, 5, FIRELIGHT}},
    {"Wall torch", model_wall_torch, PIECE_AIRY, .lamp = {{0, 2, 0.7F}, 5, FIRELIGHT}},
    {"Campfire", model_campfire, PIECE_SLENDER, .lamp = {{0, 1.3F, 0}, 6, FIRELIGHT}},
    {"Hearth", model_hearth, PIECE_SLENDER, .lamp = {{0, 0.9F, 1.2F}, 5, FIRELIGHT}},
    {"Candle", model_candle, PIECE_AIRY, .lamp = {{0, 1, 0}, 4.5F, {0xc8, 0x90, 0x50}, true}},
    {"Table", model_trestle, PIECE_SLENDER, .size = 0.8F},
    {"Bench", model_trestle, PIECE_SLENDER, .size = 0.45F},
    {"Bed", model_bed, PIECE_SLENDER},
    {"Shelves", model_shelves, PIECE_SLENDER},
    {"Rug", model_rug, PIECE_AIRY},
    {"Counter", model_counter, PIECE_SLENDER},
    {"Barrel", model_barrel, PIECE_SLENDER},
    {"Crate", model_crate, PIECE_SLENDER},
    {"Chest", model_chest, PIECE_SLENDER, .lamp = {{0, 1.1F, 1}, 2.6F, {0xff, 0xb8, 0x40}}},
    {"Fence", model_fence, PIECE_SLENDER},
    {"Fence post", model_post, PIECE_SLENDER, .size = 1.15F},
    {"Pole", model_post, PIECE_SLENDER, .size = 4.2F},
    {"Red stall", model_stall, PIECE_SLENDER, RED_CLOTH},
    {"Blue stall", model_stall, PIECE_SLENDER, BLUE_CLOTH},
    {"Bunting", model_bunting, PIECE_AIRY},
    {"Gravestone", model_gravestone, PIECE_SLENDER},
    {"Inn sign", model_sign, PIECE_AIRY},
    {"Smoke", model_smoke, PIECE_AIRY},
    {"Spray", model_spray, PIECE_AIRY},
    {0},
};
