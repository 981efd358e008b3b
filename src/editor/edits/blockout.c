#include "editor/edits/blockout.h"

#include "editor/edits/merge.h"
#include "editor/files/image.h"

/* Not translated: a level has the one material in whatever language it is edited. */
#define BLOCKOUT_NAME "Blockout"
/* A brush repeats its texture every two cells. */
#define CELL_TEXELS 16
#define SIDE (2 * CELL_TEXELS)

static const ScRgba light_square = {190, 192, 198, 255};
static const ScRgba dark_square = {164, 167, 175, 255};
static const ScRgba line = {138, 141, 151, 255};

static GBytes *chequer_pixels(void)
{
    ScRgba *pixels = g_new(ScRgba, SIDE * SIDE);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const bool on_line = x % CELL_TEXELS == 0 || y % CELL_TEXELS == 0;
            const bool light = x / CELL_TEXELS == y / CELL_TEXELS;
            const ScRgba square = light ? light_square : dark_square;
            pixels[y * SIDE + x] = on_line ? line : square;
        }
    }
    return g_bytes_new_take(pixels, sizeof(ScRgba) * SIDE * SIDE);
}

bool sc_edit_blockout_material(ScEdit *edit, ScId *material, GError **error)
{
    for (ScWalk walk = sc_level_walk(sc_edit_level(edit), SC_KIND_BIT(SC_KIND_MATERIAL));
         sc_walk_next(&walk);) {
        if (g_strcmp0(walk.record->name, BLOCKOUT_NAME) == 0) {
            *material = walk.record->id;
            return true;
        }
    }
    g_autoptr(GBytes) pixels = chequer_pixels();
    ScTexture *texture = sc_texture_from_pixels(pixels, SIDE, SIDE, error);
    if (texture == NULL)
        return false;
    sc_text_set(&texture->record.name, BLOCKOUT_NAME);
    *material = sc_edit_add_image_material(edit, texture);
    return true;
}
