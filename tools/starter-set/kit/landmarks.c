/* Towers, the bridge and the harbour. */
#include "kit/kit.h"

#include <cglm/struct/affine.h>

#define TOWER_SIDES 8
#define BRIDGE_REACH 3.75F
#define BRIDGE_STEPS 5

/* On the tower's side that faces `yaw`. `radius` is that of the tower's corners at `height`. */
static void add_opening(Shape *shape, Material material, float yaw, float radius, float height)
{
    const vec3s size = material == WINDOW ? V(0.6, 0.9, 0) : V(1, 1.9, 0);
    shape_pose(shape, V(0, height, 0), V(0, yaw, 0), V(1, 1, 1));
    shape_panel(shape, material, V(-size.x / 2, 0, radius * cosf(GLM_PIf / TOWER_SIDES) + 0.04F),
                V(size.x, 0, 0), V(0, size.y, 0), 1, 1);
    shape_move(shape, ORIGIN);
}

static void model_lighthouse(Shape *shape, const Piece *piece)
{
    shape_lathe(shape, MASONRY, TOWER_SIDES, RINGS({1.7, 0}, {1.55, 2.2}));
    shape_lathe(shape, PLASTER, TOWER_SIDES, RINGS({1.55, 2.2}, {1.4, 3.6}));
    shape_lathe(shape, SHINGLES, TOWER_SIDES, RINGS({1.4, 3.6}, {1.28, 4.8}));
    shape_lathe(shape, PLASTER, TOWER_SIDES, RINGS({1.28, 4.8}, {1.15, 6.2}));
    shape_lathe(shape, MASONRY, TOWER_SIDES, RINGS({1.15, 6.2}, {1.65, 6.7}, {1.65, 7.1}));
    shape_lathe(shape, PLANKS, TOWER_SIDES, RINGS({1.65, 7.1}, {0.95, 7.1}));
    for (int side = 0; side < TOWER_SIDES; side++) {
        shape_pose(shape, V(0, 7.1, 0), V(0, 45 * side, 0), V(1, 1, 1));
        shape_panel(shape, WINDOW, V(-0.4, 0, 0.965), V(0.8, 0, 0), V(0, 1.5, 0), 1, 1);
    }
    shape_move(shape, ORIGIN);
    shape_lathe(shape, WOOD, TOWER_SIDES, RINGS({1, 8.6}, {1.5, 8.55}));
    shape_lathe(shape, SHINGLES, TOWER_SIDES, RINGS({1.5, 8.55}, {0.6, 9.3}, {0, 10.5}));
    add_opening(shape, SHUTTERS, 0, 1.7F, 0);
    add_opening(shape, WINDOW, 0, 1.28F, 5);
    add_opening(shape, WINDOW, -90, 1.52F, 2.5F);
}

/* Its origin is the lamp. */
static void model_beam(Shape *shape, const Piece *piece)
{
    const float length = 13;
    for (int blade = 0; blade < 6; blade++) {
        shape_pose(shape, ORIGIN, V(0, 0, 30 * blade), V(1, 1, 1));
        const float spread = blade % 2 ? 1.5F : 1.1F;
        const vec3s corners[] = {V(-0.45, 0, 0), V(0.45, 0, 0), V(spread, 0, length),
                                 V(-spread, 0, length)};
        shape_wisp(shape, BEAM, corners, tinted(V(1, 1, 1), 0.2F), tinted(V(1, 0.9, 0.8), 0));
    }
}

static void model_windmill(Shape *shape, const Piece *piece)
{
    shape_lathe(shape, MASONRY, TOWER_SIDES, RINGS({2, 0}, {1.9, 1}, {1.8, 2.2}));
    shape_lathe(shape, TIMBERING, TOWER_SIDES, RINGS({1.8, 2.2}, {1.6, 4.2}, {1.4, 6.2}));
    shape_lathe(shape, WOOD, TOWER_SIDES, RINGS({1.4, 6.2}, {1.9, 5.9}));
    shape_lathe(shape, THATCH, TOWER_SIDES, RINGS({1.9, 5.9}, {1.35, 7.2}, {0, 8.5}));
    shape_box(shape, WOOD, V(0, 5.95, 1.8), V(0.5, 0.5, 0.9));
    add_opening(shape, SHUTTERS, 0, 2, 0);
    add_opening(shape, WINDOW, 0, 1.72F, 3);
    add_opening(shape, WINDOW, 90, 1.62F, 4);
    add_opening(shape, WINDOW, -90, 1.62F, 4);
}

/* Its origin is the hub. */
static void model_mill_sail(Shape *shape, const Piece *piece)
{
    shape_beam(shape, WOOD, ORIGIN, V(0, 3.9, 0), 0.14F);
    shape_panel(shape, LATTICE, V(0.07, 0.8, 0), V(1.1, 0, 0), V(0, 3.1, 0), 1, 1);
}

static void model_bell_tower(Shape *shape, const Piece *piece)
{
    shape_lathe(shape, MASONRY, TOWER_SIDES,
                RINGS({1.75, 0}, {1.55, 1.5}, {1.55, 3.5}, {1.55, 5.5}));
    shape_lathe(shape, MASONRY, TOWER_SIDES, RINGS({1.55, 5.5}, {1.75, 5.8}, {1.75, 7.6}));
    shape_lathe(shape, WOOD, TOWER_SIDES, RINGS({1.75, 7.6}, {2.1, 7.5}));
    shape_lathe(shape, SLATES, TOWER_SIDES, RINGS({2.1, 7.5}, {1.1, 8.9}, {0.5, 10.5}, {0, 12.4}));
    for (int yaw = 0; yaw < 360; yaw += 45)
        add_opening(shape, WINDOW, yaw, 1.75F, 6.1F);
    add_opening(shape, WINDOW, 0, 1.55F, 2.8F);
    shape_beam(shape, WOOD, V(0, 12.2, 0), V(0, 13.4, 0), 0.07F);
    shape_sheet(shape, RED_CLOTH, V(0, 12.85, 0), V(1.1, -0.1, -0.2), V(0, 0.5, 0));
}

/* A point along the bridge, `rise` above its deck or, for a rise of NAN, on its arch. */
static vec3s bridge_point(int step, float rise, float z)
{
    const float share = (float)step / BRIDGE_STEPS;
    const float arch = -2.4F + 2.7F * sqrtf(MAX(1 - 1.6F * share * share, 0));
    const float deck = 0.03F + 0.75F * (1 - share * share);
    return V(BRIDGE_REACH * share, isnan(rise) ? arch : deck + rise, z);
}

static void add_half_bridge(Shape *shape)
{
    /* The cross-section: rise and z, over the top and back underneath. */
    static const float section[][2] = {{NAN, 1.4F},   {0.6F, 1.4F}, {0.6F, 1.1F}, {0, 1.1F},
                                       {0, 0.4F},     {0, -0.4F},   {0, -1.1F},   {0.6F, -1.1F},
                                       {0.6F, -1.4F}, {NAN, -1.4F}};
    for (int i = 0; i < COUNT(section); i++) {
        const float *from = section[i];
        const float *to = section[(i + 1) % COUNT(section)];
        for (int step = 0; step < BRIDGE_STEPS; step++) {
            const vec3s corners[] = {
                bridge_point(step + 1, to[0], to[1]), bridge_point(step, to[0], to[1]),
                bridge_point(step, from[0], from[1]), bridge_point(step + 1, from[0], from[1])};
            const vec3s normal = glms_vec3_normalize(glms_vec3_cross(
                glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0])));
            ScVertex vertices[4];
            for (int c = 0; c < 4; c++) {
                const float v = from[1] == to[1] ? -corners[c].y : corners[c].z;
                vertices[c] =
                    (ScVertex){corners[c], normal, {{corners[c].x / 2, v / 2}}, SC_NEUTRAL_RGBA};
            }
            shape_polygon(shape, from[0] == 0 && to[0] == 0 ? COBBLES : MASONRY, vertices, 4);
        }
    }
    for (int side = -1; side <= 1; side += 2)
        shape_box(shape, MASONRY, V(BRIDGE_REACH, 0, 1.25 * side), V(0.5, 0.95, 0.5));
}

static void model_bridge(Shape *shape, const Piece *piece)
{
    add_half_bridge(shape);
    shape_pose(shape, ORIGIN, ORIGIN, V(-1, 1, 1));
    add_half_bridge(shape);
}

/* The deck is at y = 0, and the piles go down from it. */
static void model_pier(Shape *shape, const Piece *piece)
{
    shape_panel(shape, PLANKS, V(1, 0, 1), V(0, 0, -2), V(-2, 0, 0), 2, 2);
    shape_panel(shape, WOOD, V(-1, -0.2, 1), V(2, 0, 0), V(0, 0.2, 0), 1, 1);
    for (int side = -1; side <= 1; side += 2) {
        shape_panel(shape, WOOD, V(side, -0.2, side), V(0, 0, -2 * side), V(0, 0.2, 0), 1, 1);
        shape_box(shape, BARK, V(1.12 * side, -2.6, 0.8), V(0.24, 3.05, 0.24));
    }
}

/* The waterline is at y = 0. The boards inside lie above it, so that the sea does not show. */
static void model_boat(Shape *shape, const Piece *piece)
{
    shape->matrix = glms_rotate_y(glms_scale_make(V(0.8, 1, 1.9)), GLM_PIf / 8);
    shape_lathe(shape, piece->material, 8, RINGS({0.5, -0.25}, {0.85, 0.1}, {1, 0.5}));
    shape_lathe(shape, WOOD, 8, RINGS({1, 0.5}, {0.88, 0.5}));
    shape_lathe(shape, PLANKS, 8, RINGS({0.88, 0.5}, {0.7, 0.1}, {0, 0.1}));
    shape_move(shape, ORIGIN);
    shape_box(shape, PLANKS, V(0, 0.3, -0.6), V(1.2, 0.07, 0.3));
    if (piece->size == 0)
        return;
    shape_beam(shape, WOOD, V(0, 0.1, 0.5), V(0, 4, 0.5), 0.1F);
    shape_beam(shape, WOOD, V(0, 1, 0.5), V(0.4, 1, -1.7), 0.07F);
    shape->upturn = 0.6F;
    const vec3s sail[] = {V(0, 1.05, 0.45), V(0.4, 1.05, -1.65), V(0, 3.9, 0.45)};
    shape_face(shape, RED_CLOTH, sail, 3);
    shape_face(shape, RED_CLOTH, (vec3s[]){sail[1], sail[0], sail[2]}, 3);
}

static void model_well(Shape *shape, const Piece *piece)
{
    shape_lathe(shape, MASONRY, 8, RINGS({1.05, 0}, {1, 0.8}));
    shape_lathe(shape, MASONRY, 8, RINGS({1, 0.8}, {0.72, 0.82}, {0.7, 0.4}));
    shape_lathe(shape, WATER, 8, RINGS({0.7, 0.4}, {0, 0.4}));
    shape_beam(shape, WOOD, V(-0.73, 1.6, 0), V(0.73, 1.6, 0), 0.12F);
    for (int yaw = 0; yaw < 360; yaw += 180) {
        shape_pose(shape, ORIGIN, V(0, yaw, 0), V(1, 1, 1));
        /* In two lengths, because both ends are buried and take no light. */
        shape_beam(shape, WOOD, V(0.82, 0.8, 0), V(0.82, 1.4, 0), 0.16F);
        shape_beam(shape, WOOD, V(0.82, 1.4, 0), V(0.82, 2.7, 0), 0.16F);
        shape_sheet(shape, SLATES, V(-1.15, 2.05, 0.9), V(2.3, 0, 0), V(0, 0.75, -0.9));
    }
    shape_beam(shape, THATCH, V(0, 1.1, 0), V(0, 1.55, 0), 0.03F);
    shape_beam(shape, WOOD, V(0, 2.1, 0), V(0, 2.75, 0), 0.04F);
    shape_box(shape, WINDOW, V(0, 1.8, 0), V(0.28, 0.34, 0.28));
    shape_lathe(shape, STAVES, 5, RINGS({0.14, 0.85}, {0.19, 1.15}, {0, 1.1}));
}

static void model_mine_frame(Shape *shape, const Piece *piece)
{
    for (int side = -1; side <= 1; side += 2) {
        shape_beam(shape, WOOD, V(1.57 * side, -0.3, 0), V(1.4 * side, 2.6, 0), 0.3F);
        shape_beam(shape, WOOD, V(1.42 * side, 1.95, 0), V(0.8 * side, 2.6, 0), 0.16F);
    }
    shape_box(shape, WOOD, V(0, 2.6, 0), V(3.7, 0.34, 0.4));
}

const Piece landmark_pieces[] = {
    {"Lighthouse", model_lighthouse},
    {"Lighthouse beam", model_beam, PIECE_AIRY},
    {"Windmill", model_windmill},
    {"Mill sail", model_mill_sail, PIECE_AIRY},
    {"Bell tower", model_bell_tower},
    {"Bridge", model_bridge},
    {"Pier", model_pier, PIECE_SLENDER},
    {"Rowing boat", model_boat, PIECE_SLENDER, SHUTTERS},
    {"Sailing boat", model_boat, PIECE_SLENDER, PLANKS, 1},
    {"Well", model_well, PIECE_SOLID, .lamp = {{0, 1.72F, 0}, 2.6F, {0xe0, 0x98, 0x30}}},
    {"Mine frame", model_mine_frame, PIECE_SLENDER},
    {0},
};
