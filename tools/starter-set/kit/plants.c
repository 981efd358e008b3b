/* Trees, undergrowth and stones. */
#include "kit/kit.h"

#define GOLDEN_DEGREES 137.5F
#define CROWN_HEIGHT 3.5F
#define PINE_TIERS 4

/* Leaves cast solid shadows, so an oak is two tiles: its crown casts none, and the trunk carries a
 * core that is small enough to shade the ground and not the crown. */
static void model_trunk(Shape *shape, const Piece *piece)
{
    shape_lathe(shape, BARK, 5, RINGS({0.55, -0.15}, {0.28, 0.55}, {0.24, 2.8}));
    shape_move(shape, V(0, CROWN_HEIGHT, 0));
    shape_lathe(shape, piece->material, 4, RINGS({0, -0.9}, {1.15, 0}, {0, 0.9}));
}

/* Cards around a ball, with the ball's normals, so that they are lit as one soft mass. */
static void add_foliage(Shape *shape, Material material, float radius, int count, float lowest)
{
    for (int card = 0; card < count; card++) {
        const float height = glm_lerp(1, lowest, (card + 0.5F) / count);
        const float azimuth = card * GOLDEN_DEGREES;
        const float elevation = glm_deg(asinf(height));
        const vec3s middle = sc_direction_from_angles(azimuth, elevation);
        /* Askew, so that some card faces the eye all along the outline. */
        const vec3s facing =
            sc_direction_from_angles(azimuth + (card % 2 ? 35 : -35), elevation * 0.7F);
        const vec3s across = glms_vec3_normalize(glms_vec3_cross(UP, facing));
        const vec3s down = glms_vec3_cross(across, facing);
        ScVertex corners[4];
        for (int i = 0; i < 4; i++) {
            const vec2s uv = {{i == 1 || i == 2, i < 2}};
            vec3s point =
                sc_vec3_step(glms_vec3_scale(middle, 0.52F), across, 1.3F * (uv.x - 0.5F));
            point = sc_vec3_step(point, down, 1.3F * (uv.y - 0.5F));
            const vec3s normal = glms_vec3_normalize(sc_vec3_step(point, UP, 0.35F));
            corners[i] = (ScVertex){glms_vec3_scale(point, radius), normal, uv,
                                    tinted(glms_vec3_broadcast(1.1F + 0.25F * point.y), 1)};
        }
        shape_polygon(shape, material, corners, 4);
    }
}

static void model_crown(Shape *shape, const Piece *piece)
{
    shape_move(shape, V(0, CROWN_HEIGHT, 0));
    add_foliage(shape, piece->material, 1.95F, 16, -0.75F);
}

static void model_bush(Shape *shape, const Piece *piece)
{
    shape_move(shape, V(0, 0.4, 0));
    add_foliage(shape, piece->material, 0.8F, 5, -0.1F);
}

static void model_pine(Shape *shape, const Piece *piece)
{
    shape_lathe(shape, BARK, 4, RINGS({0.3, -0.2}, {0, 3.2}));
    for (int tier = 0; tier < PINE_TIERS; tier++) {
        const float radius = 1.6F - 0.3F * tier;
        shape_pose(shape, V(0, 0.9 + 0.95 * tier, 0), V(0, 30 * tier, 0), V(1, 1, 1));
        shape_lathe(shape, NEEDLES, 6, RINGS({radius, 0}, {0, 2.2F - 0.12F * tier}));
    }
}

static void model_cards(Shape *shape, const Piece *piece)
{
    shape_cards(shape, piece->material, V(0, 0.01, 0), piece->size * 1.3F, piece->size, 2);
}

static void model_boulder(Shape *shape, const Piece *piece)
{
    shape_pose(shape, ORIGIN, V(7, 0, -9), V(1.2, 1, 0.9));
    shape_lathe(shape, ROCK, 5, RINGS({0.6, -0.25}, {0.7, 0.3}, {0.42, 0.75}, {0, 0.85}));
}

static void model_stalagmite(Shape *shape, const Piece *piece)
{
    shape_lathe(shape, ROCK, 5, RINGS({0.6, -0.2}, {0.26, 0.6}, {0, 1.8}));
}

static void model_crystals(Shape *shape, const Piece *piece)
{
    for (int i = 0; i < 4; i++) {
        shape_pose(shape, ORIGIN, V(i == 0 ? 5 : 32, i * GOLDEN_DEGREES, 0),
                   glms_vec3_broadcast(1 - 0.15F * i));
        shape_lathe(shape, CRYSTAL, 4, RINGS({0.12, -0.1}, {0.24, 1}, {0, 1.4}));
    }
}

static void model_pumpkin(Shape *shape, const Piece *piece)
{
    shape_lathe(shape, PUMPKIN, 5, RINGS({0.22, 0}, {0.36, 0.2}, {0.24, 0.42}, {0, 0.38}));
    shape_lathe(shape, GRASS, 3, RINGS({0.06, 0.38}, {0, 0.58}));
}

static void model_haystack(Shape *shape, const Piece *piece)
{
    shape_lathe(shape, THATCH, 6, RINGS({0.95, 0}, {0.85, 0.8}, {0.45, 1.45}, {0, 1.75}));
}

const Piece plant_pieces[] = {
    {"Oak trunk", model_trunk, PIECE_SOLID, LEAVES, .whole = "Oak"},
    {"Oak crown", model_crown, PIECE_AIRY, LEAVES, .whole = "Oak"},
    {"Maple trunk", model_trunk, PIECE_SOLID, AUTUMN_LEAVES, .whole = "Maple"},
    {"Maple crown", model_crown, PIECE_AIRY, AUTUMN_LEAVES, .whole = "Maple"},
    {"Pine", model_pine},
    {"Bush", model_bush, PIECE_AIRY, LEAVES},
    {"Long grass", model_cards, PIECE_AIRY, TUFT, 0.6F},
    {"Flowers", model_cards, PIECE_AIRY, FLOWERS, 0.6F},
    {"Wheat", model_cards, PIECE_AIRY, WHEAT, 1.05F},
    {"Boulder", model_boulder, PIECE_SLENDER},
    {"Stalagmite", model_stalagmite, PIECE_SLENDER},
    {"Crystals", model_crystals, PIECE_SLENDER, .lamp = {{0, 1.4F, 0}, 4.2F, {0x28, 0xb0, 0xff}}},
    {"Pumpkin", model_pumpkin, PIECE_SLENDER},
    {"Haystack", model_haystack, PIECE_SLENDER},
    {0},
};
