#include "model/console/vram.h"

#define WORD_COUNT ((size_t)SC_VRAM_WIDTH * SC_VRAM_HEIGHT)
#define WORD_BITS 16
#define BLEND_BIT 0x8000U
#define DARKEST_BLUE 0x0400U
#define CHANNEL_MASK 31U

#define FREE_COLOR ((ScRgba){24, 24, 28, 255})
#define PAGE_BORDER_COLOR ((ScRgba){56, 56, 64, 255})
#define FRAME_COLOR ((ScRgba){72, 80, 96, 255})

/* The word 0 is a hole, so black needs the top bit. But where that bit makes a texel blend, solid
 * black has to be another colour. */
static uint16_t word_of(ScRgba color, const ScFittedTexture *texture)
{
    const unsigned word = color.r >> 3U | (color.g >> 3U) << 5U | (color.b >> 3U) << 10U;
    if (color.a == 0)
        return 0;
    if (color.a != UINT8_MAX || texture->always_blends)
        return word | BLEND_BIT;
    if (word != 0)
        return word;
    return texture->blended ? DARKEST_BLUE : BLEND_BIT;
}

static void write_block(uint16_t *words, const ScVramBlock *block, const ScFittedTexture *texture)
{
    uint16_t *corner = &words[block->y * SC_VRAM_WIDTH + block->x];
    if (block->frame == SC_VRAM_PALETTE) {
        const ScRgba *palette = g_bytes_get_data(texture->palette, NULL);
        for (size_t i = 0; i < g_bytes_get_size(texture->palette) / sizeof *palette; i++)
            corner[i] = word_of(palette[i], texture);
        return;
    }
    const ScTextureFormat format = texture->format;
    const int in_word = WORD_BITS / format.bits;
    const uint8_t *indices = texture->indices ? g_bytes_get_data(texture->indices, NULL) : NULL;
    const ScRgba *pixels = g_bytes_get_data(texture->image->pixels, NULL);
    size_t texel = (size_t)block->frame * format.width * format.height;
    for (int y = 0; y < format.height; y++) {
        for (int x = 0; x < format.width; x++, texel++) {
            const unsigned value =
                indices != NULL ? indices[texel] : word_of(pixels[texel], texture);
            /* The leftmost texel is in the lowest bits. */
            corner[y * SC_VRAM_WIDTH + x / in_word] |= value << (x % in_word * format.bits);
        }
    }
}

GBytes *sc_vram_words(const ScTextureFit *fit)
{
    uint16_t *words = g_new0(uint16_t, WORD_COUNT);
    for (guint i = 0; i < fit->vram->len; i++) {
        const ScVramBlock *block = &g_array_index(fit->vram, ScVramBlock, i);
        write_block(words, block, fit->textures->pdata[block->texture]);
    }
    return g_bytes_new_take(words, WORD_COUNT * sizeof *words);
}

static ScRgba color_of(unsigned word)
{
    return (ScRgba){sc_byte_from_5_bits(word & CHANNEL_MASK),
                    sc_byte_from_5_bits(word >> 5U & CHANNEL_MASK),
                    sc_byte_from_5_bits(word >> 10U & CHANNEL_MASK), UINT8_MAX};
}

static ScRgba unused_color(int x, int y)
{
    if (x < SC_CONSOLE_WIDTH && y < 2 * SC_CONSOLE_HEIGHT)
        return y % SC_CONSOLE_HEIGHT == SC_CONSOLE_HEIGHT - 1 ? FREE_COLOR : FRAME_COLOR;
    return x % SC_VRAM_PAGE_WIDTH == 0 || y % SC_VRAM_PAGE_HEIGHT == 0 ? PAGE_BORDER_COLOR
                                                                       : FREE_COLOR;
}

/* A word of indices shows as its first texel. */
static void draw_block(ScRgba *picture, const uint16_t *words, const ScVramBlock *block,
                       const uint16_t *palette, int bits)
{
    for (int y = block->y; y < block->y + block->height; y++) {
        for (int x = block->x; x < block->x + block->width; x++) {
            const unsigned word = words[y * SC_VRAM_WIDTH + x];
            picture[y * SC_VRAM_WIDTH + x] =
                color_of(palette != NULL ? palette[word % (1U << bits)] : word);
        }
    }
}

GBytes *sc_vram_picture(const ScTextureFit *fit)
{
    g_autoptr(GBytes) memory = sc_vram_words(fit);
    const uint16_t *words = g_bytes_get_data(memory, NULL);
    ScRgba *picture = g_new(ScRgba, WORD_COUNT);
    for (size_t i = 0; i < WORD_COUNT; i++)
        picture[i] = unused_color((int)(i % SC_VRAM_WIDTH), (int)(i / SC_VRAM_WIDTH));
    const uint16_t *palette = NULL;
    for (guint i = 0; i < fit->vram->len; i++) {
        const ScVramBlock *block = &g_array_index(fit->vram, ScVramBlock, i);
        const ScFittedTexture *texture = fit->textures->pdata[block->texture];
        const bool indexed = texture->palette != NULL && block->frame != SC_VRAM_PALETTE;
        draw_block(picture, words, block, indexed ? palette : NULL, texture->format.bits);
        if (block->frame == SC_VRAM_PALETTE)
            palette = &words[block->y * SC_VRAM_WIDTH + block->x];
    }
    return g_bytes_new_take(picture, WORD_COUNT * sizeof *picture);
}
