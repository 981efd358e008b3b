#include "art/materials.h"

#include "editor/files/image.h"

#define CUTOUT SC_ALPHA_CUTOUT
#define BLEND SC_ALPHA_BLEND

/* clang-format off */
static const Look looks[MATERIAL_END] = {
    [GRASS] = {"Grass", paint_grass, LARGE, {0x28502c, 0x609440, 0xacc85c}, 3},
    [DIRT] = {"Dirt path", paint_dirt, LARGE, {0x584030, 0xa88458, 0xd4b880}, 3},
    [SAND] = {"Sand", paint_sand, LARGE, {0x8c7450, 0xd4bc84, 0xf8ecc0}, 4},
    [ROCK] = {"Cliff rock", paint_rock, LARGE, {0x34303c, 0x88847c, 0xc8c0a4}, 4},
    [CAVE_ROCK] = {"Cave rock", paint_rock, LARGE, {0x302c38, 0x787878, 0xb4b4ac}, 3},
    [COBBLES] = {"Cobbles", paint_cobbles, LARGE, {0x403a40, 0x9c9084, 0xd4c8b0}, 2.5F},
    [WATER] = {"Water", paint_water, LARGE, {0x14407c, 0x3888b8, 0xb8ecf0}, 5, BLEND, 190},
    [FALLS] = {"Waterfall", paint_falls, LARGE, {0x205c94, 0x68b0d8, 0xf4ffff}, 4, BLEND, 170, .scroll = 0.6F},
    [BARK] = {"Bark", paint_bark, SMALL, {0x281c18, 0x6c4c34, 0xa07c54}, 1.3F},
    [LEAVES] = {"Oak leaves", paint_leaves, LARGE, {0x143428, 0x488838, 0xb0d858}, 0, CUTOUT},
    [AUTUMN_LEAVES] = {"Maple leaves", paint_leaves, LARGE, {0x581c20, 0xc86428, 0xfcd058}, 0, CUTOUT},
    [NEEDLES] = {"Pine needles", paint_needles, LARGE, {0x102c2c, 0x34704c, 0x80b468}, 0, CUTOUT},
    [TUFT] = {"Long grass", paint_tuft, SMALL, {0x24482c, 0x58903c, 0xb4d464}, 0, CUTOUT},
    [FLOWERS] = {"Flowers", paint_flowers, SMALL, {0x24482c, 0x488038, 0x80b050}, 0, CUTOUT},
    [WHEAT] = {"Wheat", paint_wheat, SMALL, {0x605020, 0xc8a040, 0xfce890}, 0, CUTOUT},
    [FLAME] = {"Flame", paint_flame, SMALL, {0xc02808, 0xffa020, 0xfffcd0}, 0, CUTOUT, 255},
    [CRYSTAL] = {"Crystal", paint_facets, SMALL, {0x2838a8, 0x48b8f0, 0xe0ffff}, 1, .glow = 220},
    [MASONRY] = {"Stone wall", paint_masonry, LARGE, {0x403c48, 0x9c948c, 0xd8d0b8}, 2},
    [PLASTER] = {"Plaster", paint_plaster, LARGE, {0x847060, 0xdcccac, 0xfcf4dc}, 2},
    [TIMBERING] = {"Half-timbering", paint_timbering, LARGE, {0x847060, 0xdcccac, 0xfcf4dc}, 2},
    [PLANKS] = {"Planks", paint_planks, LARGE, {0x382418, 0x946c44, 0xcca468}, 2},
    [SHUTTERS] = {"Painted planks", paint_planks, SMALL, {0x102c34, 0x387878, 0x78b8a8}, 0.8F},
    [WOOD] = {"Oak beam", paint_wood, SMALL, {0x2c1a12, 0x6c482c, 0xa07848}, 1},
    [SHINGLES] = {"Red shingles", paint_shingles, LARGE, {0x441c24, 0xb04c38, 0xec9460}, 2},
    [SLATES] = {"Blue slates", paint_shingles, LARGE, {0x1c2440, 0x506c9c, 0x98b4d0}, 2},
    [THATCH] = {"Thatch", paint_thatch, LARGE, {0x4c3420, 0xb88c44, 0xf0d480}, 2},
    [WINDOW] = {"Lit window", paint_window, SMALL, {0x903810, 0xffb038, 0xfff8c0}, 0, .glow = 255},
    [RED_CLOTH] = {"Red stripes", paint_stripes, SMALL, {0x501418, 0xc03c34, 0xf08060}, 1},
    [BLUE_CLOTH] = {"Blue stripes", paint_stripes, SMALL, {0x142850, 0x3c70b8, 0x88c0f0}, 1},
    [LATTICE] = {"Mill sail", paint_lattice, LARGE, {0x8c7c68, 0xe4d8bc, 0xfff8e4}, 0, CUTOUT},
    [STAVES] = {"Barrel staves", paint_staves, SMALL, {0x382418, 0x946c44, 0xcca468}, 0},
    [CRATE] = {"Crate", paint_crate, SMALL, {0x402c18, 0xac8450, 0xe0bc7c}, 0},
    [RUG] = {"Rug", paint_rug, SMALL, {0x401018, 0xa83030, 0xe07050}, 0},
    [SHELVES] = {"Shelves", paint_shelves, LARGE, {0x20140e, 0x5c3a24, 0x8c6238}, 0},
    [BUNTING] = {"Bunting", paint_bunting, LARGE, {0x382418, 0x946c44, 0xcca468}, 0, CUTOUT},
    [GOLD] = {"Gold", paint_cobbles, LARGE, {0xa05810, 0xffc830, 0xffffc0}, 0.8F, .glow = 200},
    [PUMPKIN] = {"Pumpkin", paint_bark, SMALL, {0x903410, 0xe88020, 0xffc050}, 1},
    [DIRT_EDGE] = {"Dirt path edge", paint_dirt, LARGE, {0x584030, 0xa88458, 0xd4b880}, 3, CUTOUT, .ragged = true},
    [COBBLES_EDGE] = {"Cobbles edge", paint_cobbles, LARGE, {0x403a40, 0x9c9084, 0xd4c8b0}, 2.5F, CUTOUT, .ragged = true},
    [SURF] = {"Surf", paint_water, LARGE, {0x70a8c8, 0xc0e4ec, 0xffffff}, 3, CUTOUT, 215, true},
    [SMOKE] = {"Smoke", paint_smoke, LARGE, {0x7c7498, 0xc0b8d0, 0xfff0e8}, 0, BLEND, 255},
    [BEAM] = {"Beam of light", paint_glow, 4, {0xffd070, 0xffd070, 0xffe8a0}, 0, BLEND, 255},
};
/* clang-format on */

const Look *look_of(Material material)
{
    return &looks[material];
}

static bool add_texture(ScLevel *level, Material id, GError **error)
{
    const Look *look = &looks[id];
    Canvas canvas = {look->side, &look->ramp};
    look->paint(&canvas);
    g_autoptr(GBytes) pixels =
        canvas_pixels(&canvas, look->ragged ? EDGE_CUTOFF / EDGE_WHOLE_ALPHA : 1);
    g_autoptr(ScTexture) texture = sc_texture_from_pixels(pixels, look->side, look->side, error);
    if (texture == NULL)
        return false;
    texture->record.id = id;
    sc_text_set(&texture->record.name, look->name);
    return sc_level_put(level, SC_RECORD(texture), error);
}

static bool add_material(ScLevel *level, Material id, GError **error)
{
    const Look *look = &looks[id];
    g_autoptr(ScMaterial) material = sc_material_new();
    material->record.id = id;
    sc_text_set(&material->record.name, look->name);
    material->texture = id;
    material->filter = SC_FILTER_NEAREST;
    material->scroll[1] = look->scroll;
    material->alpha_mode = look->alpha_mode;
    material->double_sided = look->alpha_mode != SC_ALPHA_OPAQUE;
    if (look->ragged)
        material->alpha_cutoff = EDGE_CUTOFF;
    /* Or a card's roots would show as specks along its top. */
    if (look->alpha_mode != SC_ALPHA_OPAQUE && look->cells == 0)
        material->wrap_v = SC_WRAP_CLAMP;
    return sc_level_put(level, SC_RECORD(material), error);
}

bool add_materials(ScLevel *level, GError **error)
{
    for (Material id = GRASS; id < MATERIAL_END; id++) {
        if (!add_texture(level, id, error) || !add_material(level, id, error))
            return false;
    }
    return true;
}
