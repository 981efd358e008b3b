#include "editor/exchange/ps1/textures.h"

#include "editor/console/ps1-cuts.h"
#include "model/console/vram.h"

#define TIM_MAGIC 0x10U
#define TIM_HAS_PALETTE 8U
#define SET_DRAW_MODE 0xe1000600U /* with dither */
#define SET_TEXTURE_WINDOW 0xe2000000U
#define WORD_BITS 16
#define CLUT_STEP 16  /* words */
#define WINDOW_STEP 8 /* texels */

typedef enum {
    KEY_SOLID,
    KEY_BLENDED,
    KEY_SPRITE,
} KeyKind;

/* The number that TIM files and the GPU have for 4, 8 and 16 bits. */
static uint32_t depth_of(const ScFittedTexture *texture)
{
    return texture->format.bits / 8;
}

static void append_block(GByteArray *tim, const ScVramBlock *block, const uint16_t *vram)
{
    const guint row_size = block->width * sizeof *vram;
    const SpsImage image = {sizeof image + row_size * block->height, block->x, block->y,
                            block->width, block->height};
    g_byte_array_append(tim, (const guint8 *)&image, sizeof image);
    for (size_t y = block->y; y < (size_t)block->y + block->height; y++)
        g_byte_array_append(tim, (const guint8 *)&vram[y * SC_VRAM_WIDTH + block->x], row_size);
}

/* By its id alone: a name may hold anything, and be longer than a file's can be. */
static char *tim_path(const ScPs1File *file, const ScFittedTexture *texture, int frame)
{
    const char *stem = file->export->stem;
    return texture->format.frames > 1
               ? g_strdup_printf("%s-textures/%u-%d.tim", stem, texture->id, frame)
               : g_strdup_printf("%s-textures/%u.tim", stem, texture->id);
}

void sc_ps1_add_tims(ScPs1File *file, bool loose)
{
    g_autoptr(GBytes) vram = sc_vram_words(file->fit);
    const ScVramBlock *palette = NULL;
    for (guint i = 0; i < file->fit->vram->len; i++) {
        const ScVramBlock *block = &g_array_index(file->fit->vram, ScVramBlock, i);
        const ScFittedTexture *texture = file->fit->textures->pdata[block->texture];
        if (block->frame == SC_VRAM_PALETTE) {
            palette = block;
            continue;
        }
        const bool indexed = palette != NULL && palette->texture == block->texture;
        const uint32_t header[] = {TIM_MAGIC, depth_of(texture) | (indexed ? TIM_HAS_PALETTE : 0)};
        GByteArray *tim = g_byte_array_append(g_byte_array_new(), (guint8 *)header, sizeof header);
        if (indexed)
            append_block(tim, palette, g_bytes_get_data(vram, NULL));
        append_block(tim, block, g_bytes_get_data(vram, NULL));
        GBytes *bytes = g_byte_array_free_to_bytes(tim);
        g_ptr_array_add(file->tims, bytes);
        if (loose)
            g_hash_table_insert(file->export->companions, tim_path(file, texture, block->frame),
                                g_bytes_ref(bytes));
    }
}

/* The bits of a coordinate that the window replaces, and at bit 10 what it puts there. */
static uint32_t window_of(uint32_t size, uint32_t start)
{
    return (SC_MAX_CONSOLE_TEXTURE_SIDE - size) / WINDOW_STEP | start / WINDOW_STEP << 10U;
}

static void add_frames(ScPs1File *file, const ScFittedTexture *texture, uint32_t blend)
{
    const ScTextureFormat format = texture->format;
    uint16_t clut = 0;
    for (guint i = 0; i < file->fit->vram->len; i++) {
        const ScVramBlock *block = &g_array_index(file->fit->vram, ScVramBlock, i);
        const uint32_t x = block->x;
        const uint32_t y = block->y;
        if (file->fit->textures->pdata[block->texture] != texture)
            continue;
        if (block->frame == SC_VRAM_PALETTE) {
            clut = x / CLUT_STEP | y << 6U;
            continue;
        }
        const SpsFrame frame = {
            SET_TEXTURE_WINDOW |
                window_of(format.width, x % SC_VRAM_PAGE_WIDTH * WORD_BITS / format.bits) |
                window_of(format.height, y % SC_VRAM_PAGE_HEIGHT) << 5U,
            clut,
            x / SC_VRAM_PAGE_WIDTH | y / SC_VRAM_PAGE_HEIGHT << 4U | blend << 5U |
                depth_of(texture) << 7U};
        sc_ps1_add(file, SC_PS1_FRAMES, &frame);
    }
}

/* `texture` may be NULL. */
static uint16_t add_material(ScPs1File *file, KeyKind kind, const ScRecord *record,
                             const ScMaterial *material, const ScFittedTexture *texture, ScId id)
{
    const gint64 key = (gint64)kind << 32 | id;
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(file->materials, &key, NULL, &known))
        return GPOINTER_TO_UINT(known);
    SpsMaterial entry = {
        .name = sc_ps1_add_text(file, record->name),
        .frames = sc_ps1_begin_range(file, SC_PS1_FRAMES),
        .size = {1, 1},
        .flags = (texture != NULL ? SPS_TEXTURED : 0) | (kind == KEY_BLENDED ? SPS_BLENDED : 0) |
                 (material->double_sided || kind == KEY_SPRITE ? SPS_DOUBLE_SIDED : 0),
    };
    if (texture != NULL) {
        add_frames(file, texture, material->ps1_blend);
        entry.frame_rate = (int32_t)lroundf(256 * material->frame_rate);
        entry.size[0] = texture->format.width;
        entry.size[1] = texture->format.height;
        for (int axis = 0; axis < 2; axis++)
            entry.scroll[axis] = (int32_t)lroundf(256 * material->scroll[axis] * entry.size[axis]);
    } else {
        sc_ps1_add(file, SC_PS1_FRAMES, &(SpsFrame){SET_DRAW_MODE | material->ps1_blend << 5U});
    }
    entry.frames = sc_ps1_end_range(file, SC_PS1_FRAMES, entry.frames);
    const uint32_t index = sc_ps1_add(file, SC_PS1_MATERIALS, &entry);
    g_hash_table_insert(file->materials, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(index));
    return index;
}

uint16_t sc_ps1_material(ScPs1File *file, ScId id, uint8_t alpha)
{
    const ScMaterial *material = sc_level_material(file->level, id);
    const ScFittedTexture *texture = sc_ps1_texture_of(file->level, file->fit, material);
    const bool blends = sc_ps1_blends(material, texture != NULL, alpha);
    return add_material(file, blends ? KEY_BLENDED : KEY_SOLID, &material->record, material,
                        texture, id);
}

uint16_t sc_ps1_sprite_material(ScPs1File *file, const ScTexture *texture)
{
    const ScFittedTexture *fitted = sc_fitted_texture_find(file->fit->textures, texture);
    return fitted != NULL
               ? add_material(file, KEY_SPRITE, &texture->record,
                              sc_level_material(file->level, SC_NO_ID), fitted, texture->record.id)
               : SPS_NONE;
}
