/* The materials, each with a texture of its own. */
#pragma once

#include "art/painters.h"
#include "model/level/level.h"

/* An edge material shows a pixel where vertex alpha times texture alpha reaches the cutoff, and
 * shows all of them from the second value on. */
#define EDGE_CUTOFF 0.4F
#define EDGE_WHOLE_ALPHA 0.72F

/* Also the ids of the material and of its texture. */
/* clang-format off */
typedef enum {
    GRASS = 1, DIRT, SAND, ROCK, CAVE_ROCK, COBBLES, WATER, FALLS,
    BARK, LEAVES, AUTUMN_LEAVES, NEEDLES, TUFT, FLOWERS, WHEAT, FLAME, CRYSTAL,
    MASONRY, PLASTER, TIMBERING, PLANKS, SHUTTERS, WOOD, SHINGLES, SLATES, THATCH, WINDOW,
    RED_CLOTH, BLUE_CLOTH, LATTICE, STAVES, CRATE, RUG, SHELVES, BUNTING, GOLD, PUMPKIN,
    DIRT_EDGE, COBBLES_EDGE, SURF, SMOKE, BEAM,
    MATERIAL_END,
} Material;
/* clang-format on */

typedef struct {
    const char *name;
    Painter *paint;
    int side; /* in pixels */
    Ramp ramp;
    float cells; /* that one repeat covers; 0 to fit the texture to each face */
    ScAlphaMode alpha_mode;
    uint8_t glow; /* how far paint covers its baked light */
    bool ragged;  /* an edge material, whose lightest pixels are the last to go */
    float scroll; /* down the texture, in repeats a second */
} Look;

const Look *look_of(Material material);
bool add_materials(ScLevel *level, GError **error);
