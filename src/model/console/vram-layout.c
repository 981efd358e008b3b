#include "model/console/vram-layout.h"

#include <string.h>

#define FRAMES_HEIGHT (2 * SC_CONSOLE_HEIGHT)
#define FREE_WORDS (SC_VRAM_WIDTH * SC_VRAM_HEIGHT - SC_CONSOLE_WIDTH * FRAMES_HEIGHT)
/* A palette starts at a multiple of this. */
#define PALETTE_STEP 16

typedef struct {
    int x, y, width, height;
} Area;

/* Tries the places in an area page by page, so that few pages are begun. */
typedef struct {
    Area area;
    int width, height; /* of the blocks that it has been searching for */
    int next;          /* no place before this one has room for them */
} Search;

static bool take_if_free(uint8_t *taken, const ScVramBlock *block)
{
    uint8_t *corner = &taken[block->y * SC_VRAM_WIDTH + block->x];
    for (size_t row = 0; row < (size_t)block->height; row++) {
        if (memchr(corner + row * SC_VRAM_WIDTH, 1, block->width) != NULL)
            return false;
    }
    for (size_t row = 0; row < (size_t)block->height; row++)
        memset(corner + row * SC_VRAM_WIDTH, 1, block->width);
    return true;
}

static bool place(uint8_t *taken, Search *search, ScVramBlock *block)
{
    g_assert(block->width > 0 && block->height > 0);
    const Area area = search->area;
    if (block->width != search->width || block->height != search->height)
        *search = (Search){area, block->width, block->height};
    const int step =
        block->frame == SC_VRAM_PALETTE ? PALETTE_STEP : MIN(block->width, SC_VRAM_PAGE_WIDTH);
    const int across = SC_VRAM_PAGE_WIDTH / step;
    const int down = area.height / block->height;
    const int places = area.width / SC_VRAM_PAGE_WIDTH * across * down;
    for (; search->next < places; search->next++) {
        const int column = search->next / (across * down);
        block->x = area.x + column * SC_VRAM_PAGE_WIDTH + search->next % across * step;
        block->y = area.y + search->next / across % down * block->height;
        if (block->x + block->width <= area.x + area.width && take_if_free(taken, block))
            return true;
    }
    return false;
}

static int compare_by_owner(gconstpointer a, gconstpointer b)
{
    const ScVramBlock *first = a;
    const ScVramBlock *second = b;
    return first->texture != second->texture ? (int)first->texture - (int)second->texture
                                             : first->frame - second->frame;
}

/* Palettes first, since the gaps that textures leave are too narrow for them. Then tall before
 * short and wide before narrow, which leaves few gaps among powers of two. */
static int compare_by_size(gconstpointer a, gconstpointer b)
{
    const ScVramBlock *first = a;
    const ScVramBlock *second = b;
    if ((first->frame == SC_VRAM_PALETTE) != (second->frame == SC_VRAM_PALETTE))
        return first->frame - second->frame;
    if (first->height != second->height)
        return second->height - first->height;
    return first->width != second->width ? second->width - first->width : compare_by_owner(a, b);
}

static GArray *list_blocks(const ScTextureFormat *formats, guint count)
{
    GArray *blocks = g_array_new(FALSE, FALSE, sizeof(ScVramBlock));
    for (guint i = 0; i < count; i++) {
        const ScTextureFormat format = formats[i];
        const ScVramBlock palette = {i, SC_VRAM_PALETTE, 0, 0, sc_texture_format_colors(format), 1};
        if (palette.width > 0)
            g_array_append_val(blocks, palette);
        ScVramBlock block = {i, 0, 0, 0, format.width * format.bits / 16, format.height};
        for (; block.frame < format.frames; block.frame++)
            g_array_append_val(blocks, block);
    }
    return blocks;
}

GArray *sc_vram_pack(const ScTextureFormat *formats, guint count)
{
    size_t bytes = 0;
    for (guint i = 0; i < count; i++)
        bytes += sc_texture_format_bytes(formats[i]);
    if (bytes / sizeof(uint16_t) > FREE_WORDS)
        return NULL;
    g_autoptr(GArray) blocks = list_blocks(formats, count);
    g_array_sort(blocks, compare_by_size);
    g_autofree uint8_t *taken = g_malloc0_n(SC_VRAM_WIDTH, SC_VRAM_HEIGHT);
    Search beside = {{SC_CONSOLE_WIDTH, 0, SC_VRAM_WIDTH - SC_CONSOLE_WIDTH, SC_VRAM_HEIGHT}};
    Search below = {{0, FRAMES_HEIGHT, SC_CONSOLE_WIDTH, SC_VRAM_HEIGHT - FRAMES_HEIGHT}};
    for (guint i = 0; i < blocks->len; i++) {
        ScVramBlock *block = &g_array_index(blocks, ScVramBlock, i);
        /* Each kind goes to the other's area only when its own is full. */
        const bool palette = block->frame == SC_VRAM_PALETTE;
        if (!place(taken, palette ? &below : &beside, block) &&
            !place(taken, palette ? &beside : &below, block))
            return NULL;
    }
    g_array_sort(blocks, compare_by_owner);
    return g_steal_pointer(&blocks);
}
