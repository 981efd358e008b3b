/* Walls, floors and roofs. A roof piece stands on the top of its wall, and `size` is how far it
 * reaches in to the ridge. */
#include "kit/kit.h"

#define OUT WALL_THICKNESS
#define PLINTH_HEIGHT 1.0F
#define DOOR_HALF_WIDTH 0.68F
#define DOOR_HEIGHT 2.25F
#define ROOF_THICKNESS 0.3F
#define EAVE (OUT + 0.55F)
#define EAVE_DROP 0.3F
#define VERGE (OUT + 0.45F)
/* Enough to keep a window clear of its wall in a 24-bit depth buffer, from across the map. */
#define PROUD 0.04F

static void add_wall_faces(Shape *shape, Material material, float bottom, float height)
{
    shape_panel(shape, material, V(-1, bottom, OUT), V(BAY, 0, 0), V(0, height, 0), 2, (int)height);
    shape_panel(shape, material, V(1, bottom, 0), V(-BAY, 0, 0), V(0, height, 0), 2, 1);
}

static void add_window(Shape *shape, float sill)
{
    shape_panel(shape, WINDOW, V(-0.45, sill, OUT + PROUD), V(0.9, 0, 0), V(0, 1.05, 0), 1, 1);
    shape_panel(shape, WINDOW, V(0.45, sill, -PROUD), V(-0.9, 0, 0), V(0, 1.05, 0), 1, 1);
    shape_panel(shape, SHUTTERS, V(-0.85, sill, OUT + 0.12), V(0.4, 0, -0.08), V(0, 1.05, 0), 1, 1);
    shape_panel(shape, SHUTTERS, V(0.45, sill, OUT + PROUD), V(0.4, 0, 0.08), V(0, 1.05, 0), 1, 1);
}

/* For a wall that is made of brushes. */
static void model_window(Shape *shape, const Piece *piece)
{
    add_window(shape, 0);
}

/* A size of 1 gives it a window. */
static void model_wall(Shape *shape, const Piece *piece)
{
    add_wall_faces(shape, MASONRY, 0, PLINTH_HEIGHT);
    add_wall_faces(shape, piece->material, PLINTH_HEIGHT, WALL_HEIGHT - PLINTH_HEIGHT);
    if (piece->size > 0)
        add_window(shape, PLINTH_HEIGHT + 0.2F);
}

static void model_upper_wall(Shape *shape, const Piece *piece)
{
    /* The timbering starts at the height of a plinth. */
    shape_move(shape, V(0, -PLINTH_HEIGHT, 0));
    add_wall_faces(shape, piece->material, PLINTH_HEIGHT, UPPER_WALL_HEIGHT);
    if (piece->size > 0)
        add_window(shape, PLINTH_HEIGHT + 0.3F);
}

static void model_doorway(Shape *shape, const Piece *piece)
{
    const float jamb = 1 - DOOR_HALF_WIDTH;
    const vec3s lintel = V(0, WALL_HEIGHT - DOOR_HEIGHT - 0.25F, 0);
    for (int side = -1; side <= 1; side += 2)
        shape_box(shape, WOOD, V(side * (1 - jamb / 2), 0, OUT / 2),
                  V(jamb, DOOR_HEIGHT, OUT + 0.1));
    shape_box(shape, WOOD, V(0, DOOR_HEIGHT, OUT / 2), V(BAY, 0.25, OUT + 0.1));
    shape_panel(shape, piece->material, V(-1, DOOR_HEIGHT + 0.25, OUT), V(BAY, 0, 0), lintel, 2, 1);
    shape_panel(shape, piece->material, V(1, DOOR_HEIGHT + 0.25, 0), V(-BAY, 0, 0), lintel, 2, 1);
    shape_box(shape, MASONRY, V(0, 0, 0.4), V(2 * DOOR_HALF_WIDTH, FLOOR_HEIGHT + 0.02, 0.8));
}

static void model_corner(Shape *shape, const Piece *piece)
{
    const float side = OUT + 0.07F;
    shape_beam(shape, piece->material, V(side / 2, 0, side / 2), V(side / 2, piece->size, side / 2),
               side);
}

static void model_floor(Shape *shape, const Piece *piece)
{
    shape_panel(shape, piece->material, V(-1, FLOOR_HEIGHT, 1), V(BAY, 0, 0), V(0, 0, -BAY), 2, 2);
}

/* Stands on the floor, like the walls that carry it. */
static void model_ceiling(Shape *shape, const Piece *piece)
{
    shape_panel(shape, PLANKS, V(-1, WALL_HEIGHT, -1), V(BAY, 0, 0), V(0, 0, BAY), 1, 1);
    shape_beam(shape, WOOD, V(0, WALL_HEIGHT - 0.1, -1), V(0, WALL_HEIGHT - 0.1, 1), 0.24F);
}

static float ridge_height(const Piece *piece)
{
    return (piece->size + OUT) * ROOF_PITCH;
}

/* The covering, the boards under the eave, and the edge between them. */
static void add_slope(Shape *shape, const Piece *piece, float left, float width, int columns)
{
    const vec3s across = V(width, 0, 0);
    const vec3s kick = V(0, EAVE_DROP, OUT - EAVE);
    const vec3s slope = V(0, ridge_height(piece), -piece->size - OUT);
    shape_panel(shape, piece->material, V(left, ROOF_THICKNESS, OUT), across, slope, columns, 2);
    shape_panel(shape, piece->material, V(left, ROOF_THICKNESS - EAVE_DROP, EAVE), across, kick,
                columns, 1);
    shape_panel(shape, piece->material == THATCH ? THATCH : WOOD, V(left, -EAVE_DROP, EAVE), across,
                V(0, ROOF_THICKNESS, 0), 1, 1);
    shape_panel(shape, PLANKS, V(left + width, -EAVE_DROP, EAVE), V(-width, 0, 0), kick, 1, 1);
}

static void model_roof(Shape *shape, const Piece *piece)
{
    add_slope(shape, piece, -1, BAY, 1);
    shape_panel(shape, PLANKS, V(1, 0, 0), V(-BAY, 0, 0),
                V(0, piece->size * ROOF_PITCH, -piece->size), 1, 2);
}

/* The part of a roof that overhangs the gable. */
static void model_verge(Shape *shape, const Piece *piece)
{
    const Material edge = piece->material == THATCH ? THATCH : WOOD;
    const vec3s slope = V(0, ridge_height(piece), -piece->size - OUT);
    const vec3s thickness = V(0, ROOF_THICKNESS, 0);
    shape_move(shape, V(-1, 0, 0));
    add_slope(shape, piece, 1, VERGE, 1);
    shape_move(shape, ORIGIN);
    shape_panel(shape, PLANKS, V(VERGE, 0, OUT), V(OUT - VERGE, 0, 0), slope, 1, 1);
    shape_panel(shape, edge, V(VERGE, 0, OUT), slope, thickness, 1, 1);
    shape_panel(shape, edge, V(VERGE, -EAVE_DROP, EAVE), V(0, EAVE_DROP, OUT - EAVE), thickness, 1,
                1);
}

/* In three parts, for a vertex halfway up that the roof does not shade. */
static void add_gable_face(Shape *shape, Material material, float reach, float z)
{
    const float half = reach / 2;
    const float rise = fabsf(half) * ROOF_PITCH;
    shape_panel(shape, material, V(0, 1, z), V(half, 0, 0), V(0, rise, 0), 1, 1);
    shape_face(shape, material, (vec3s[]){V(half, 1, z), V(reach, 1, z), V(half, 1 + rise, z)}, 3);
    shape_face(shape, material,
               (vec3s[]){V(0, 1 + rise, z), V(half, 1 + rise, z), V(0, 1 + 2 * rise, z)}, 3);
}

static void model_gable(Shape *shape, const Piece *piece)
{
    for (int mirror = -1; mirror <= 1; mirror += 2) {
        shape_pose(shape, V(0, -1, 0), ORIGIN, V(mirror, 1, 1));
        add_gable_face(shape, piece->material, piece->size + OUT, OUT);
        add_gable_face(shape, piece->material, -piece->size, 0);
    }
    shape_move(shape, ORIGIN);
    shape_panel(shape, WINDOW, V(-0.35, 0.5, OUT + PROUD), V(0.7, 0, 0), V(0, 0.8, 0), 1, 1);
}

static void model_dormer(Shape *shape, const Piece *piece)
{
    shape_panel(shape, WINDOW, V(-0.5, 0, 0), V(1, 0, 0), V(0, 0.9, 0), 1, 1);
    shape_face(shape, PLASTER, (vec3s[]){V(-0.5, 0.9, 0), V(0.5, 0.9, 0), V(0, 1.4, 0)}, 3);
    shape_face(shape, PLASTER, (vec3s[]){V(0.5, 0, 0), V(0.5, 0.9, -0.8), V(0.5, 0.9, 0)}, 3);
    shape_face(shape, PLASTER, (vec3s[]){V(-0.5, 0, 0), V(-0.5, 0.9, 0), V(-0.5, 0.9, -0.8)}, 3);
    const vec3s corners[] = {V(0.75, 0.7, 0.25), V(0.75, 0.7, -0.62),  V(0, 1.45, -1.3),
                             V(0, 1.45, 0.25),   V(-0.75, 0.7, -0.62), V(-0.75, 0.7, 0.25),
                             V(0, 1.45, 0.25),   V(0, 1.45, -1.3)};
    for (const vec3s *slope = corners; slope < corners + COUNT(corners); slope += 4) {
        shape_face(shape, piece->material, slope, 4);
        shape_face(shape, WOOD, (vec3s[]){slope[3], slope[2], slope[1], slope[0]}, 4);
    }
}

static void model_chimney(Shape *shape, const Piece *piece)
{
    shape_beam(shape, MASONRY, ORIGIN, V(0, 0.7, 0), 0.75F);
    shape_beam(shape, MASONRY, V(0, 0.7, 0), V(0, 1.55, 0), 0.75F);
    shape_box(shape, MASONRY, V(0, 1.55, 0), V(0.95, 0.2, 0.95));
    shape_lathe(shape, SHINGLES, 5, RINGS({0.24, 1.75}, {0.18, 2.15}, {0, 1.8}));
}

const Piece house_pieces[] = {
    {"Timber wall", model_wall, .material = TIMBERING},
    {"Timber window", model_wall, .material = TIMBERING, 1},
    {"Timber doorway", model_doorway, .material = TIMBERING},
    {"Timber corner", model_corner, .material = WOOD, WALL_HEIGHT},
    {"Timber upper wall", model_upper_wall, .material = TIMBERING},
    {"Timber upper window", model_upper_wall, .material = TIMBERING, 1},
    {"Timber gable 2", model_gable, .material = TIMBERING, 2},
    {"Timber gable 3", model_gable, .material = TIMBERING, 3},
    {"Timber floor", model_floor, .material = PLANKS},
    {"Stone wall", model_wall, .material = MASONRY},
    {"Stone window", model_wall, .material = MASONRY, 1},
    {"Stone doorway", model_doorway, .material = MASONRY},
    {"Stone corner", model_corner, .material = MASONRY, WALL_HEIGHT},
    {"Stone gable 2", model_gable, .material = MASONRY, 2},
    {"Stone floor", model_floor, .material = COBBLES},
    {"Thatch roof 2", model_roof, .material = THATCH, 2},
    {"Thatch verge 2", model_verge, .material = THATCH, 2},
    {"Shingle roof 2", model_roof, .material = SHINGLES, 2},
    {"Shingle verge 2", model_verge, .material = SHINGLES, 2},
    {"Shingle roof 3", model_roof, .material = SHINGLES, 3},
    {"Shingle verge 3", model_verge, .material = SHINGLES, 3},
    {"Slate roof 2", model_roof, .material = SLATES, 2},
    {"Slate verge 2", model_verge, .material = SLATES, 2},
    {"Thatch dormer", model_dormer, PIECE_SLENDER, THATCH},
    {"Shingle dormer", model_dormer, PIECE_SLENDER, SHINGLES},
    {"Slate dormer", model_dormer, PIECE_SLENDER, SLATES},
    {"Window", model_window, PIECE_AIRY},
    {"Ceiling", model_ceiling, PIECE_SLENDER},
    {"Chimney", model_chimney, PIECE_SLENDER},
    {0},
};
