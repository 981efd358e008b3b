#include "render/sprite-atlas.h"

#include "render/driver.h"

#include <epoxy/gl.h>

/* The atlas is a square of equal slots, and a larger image is scaled down to fit its slot. The
 * icons have the first slots. */
#define MAX_SLOT_SIDE 256
#define MAX_ATLAS_SIDE 2048
#define ICON_SIDE 12

/* clang-format off */
static const char icons[SC_ICON_COUNT][ICON_SIDE][ICON_SIDE + 1] = {
    [SC_ICON_LIGHT] = {
        "    ....    ",
        "   .####.   ",
        "  .######.  ",
        " .########. ",
        " .########. ",
        " .########. ",
        "  .######.  ",
        "   .####.   ",
        "   ......   ",
        "   .####.   ",
        "    .##.    ",
        "     ..     ",
    },
    [SC_ICON_NEGATIVE_LIGHT] = {
        "    ####    ",
        "   #....#   ",
        "  #......#  ",
        " #........# ",
        " #..####..# ",
        " #........# ",
        "  #......#  ",
        "   #....#   ",
        "   ######   ",
        "   #....#   ",
        "    #..#    ",
        "     ##     ",
    },
    [SC_ICON_ZONE] = {
        "    ....    ",
        "   .####.   ",
        "  .######.  ",
        " .###..###. ",
        " .##.  .##. ",
        " .###..###. ",
        "  .######.  ",
        "  .######.  ",
        "   .####.   ",
        "    .##.    ",
        "    .##.    ",
        "     ..     ",
    },
    [SC_ICON_OBJECT] = {
        "     ..     ",
        "    .##.    ",
        "   .####.   ",
        "  .######.  ",
        " .########. ",
        ".##########.",
        ".##########.",
        " .########. ",
        "  .######.  ",
        "   .####.   ",
        "    .##.    ",
        "     ..     ",
    },
};
/* clang-format on */

struct ScSpriteAtlas {
    GLuint name;
    GHashTable *slots; /* from a reference to a ScTexture to its slot */
    int columns;       /* 0 until it is built */
    int slot_side;
};

/* In texels of the atlas. */
typedef struct {
    int x, y, width, height;
} Area;

ScSpriteAtlas *sc_sprite_atlas_new(void)
{
    ScSpriteAtlas *atlas = g_new0(ScSpriteAtlas, 1);
    atlas->slots = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)sc_record_unref, NULL);
    glGenTextures(1, &atlas->name);
    return atlas;
}

void sc_sprite_atlas_free(ScSpriteAtlas *atlas)
{
    glDeleteTextures(1, &atlas->name);
    g_hash_table_unref(atlas->slots);
    g_free(atlas);
}

static Area area_of(const ScSpriteAtlas *atlas, int slot, int width, int height)
{
    return (Area){slot % atlas->columns * atlas->slot_side,
                  slot / atlas->columns * atlas->slot_side, MIN(width, atlas->slot_side),
                  MIN(height, atlas->slot_side)};
}

static void copy_in(const ScSpriteAtlas *atlas, ScRgba *texels, int slot, const ScRgba *pixels,
                    int width, int height)
{
    const size_t side = (size_t)atlas->columns * atlas->slot_side;
    const Area area = area_of(atlas, slot, width, height);
    for (int y = 0; y < area.height; y++) {
        const ScRgba *row = pixels + (size_t)(y * height / area.height) * width;
        for (int x = 0; x < area.width; x++)
            texels[(area.y + y) * side + area.x + x] = row[x * width / area.width];
    }
}

static void copy_icon_in(const ScSpriteAtlas *atlas, ScRgba *texels, ScIcon icon)
{
    static const ScRgba fill = {255, 255, 255, 255};
    static const ScRgba outline = {24, 24, 24, 255};
    ScRgba pixels[ICON_SIDE * ICON_SIDE] = {0};
    for (int i = 0; i < ICON_SIDE * ICON_SIDE; i++) {
        const char mark = icons[icon][i / ICON_SIDE][i % ICON_SIDE];
        if (mark != ' ')
            pixels[i] = mark == '#' ? fill : outline;
    }
    copy_in(atlas, texels, icon, pixels, ICON_SIDE, ICON_SIDE);
}

static void build(ScSpriteAtlas *atlas, GHashTable *images, ScFrameStats *stats)
{
    g_autoptr(GList) list = g_hash_table_get_keys(images);
    int largest = ICON_SIDE;
    for (const GList *each = list; each != NULL; each = each->next) {
        const ScTexture *image = each->data;
        largest = MAX(largest, MAX(image->width, image->height));
    }
    atlas->columns = (int)ceil(sqrt(SC_ICON_COUNT + g_hash_table_size(images)));
    const int max_side = MIN(MAX_ATLAS_SIDE, sc_driver_max_texture_side());
    atlas->slot_side = CLAMP(max_side / atlas->columns, 1, MIN(largest, MAX_SLOT_SIDE));
    const size_t side = (size_t)atlas->columns * atlas->slot_side;
    g_autofree ScRgba *texels = g_new0(ScRgba, side * side);
    int slot = 0;
    for (; slot < SC_ICON_COUNT; slot++)
        copy_icon_in(atlas, texels, slot);
    g_hash_table_remove_all(atlas->slots);
    for (const GList *each = list; each != NULL; each = each->next, slot++) {
        const ScTexture *image = each->data;
        copy_in(atlas, texels, slot, g_bytes_get_data(image->pixels, NULL), image->width,
                image->height);
        g_hash_table_insert(atlas->slots, sc_record_ref(&image->record), GINT_TO_POINTER(slot));
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    stats->texture_bytes += side * side * sizeof(ScRgba);
}

static gboolean is_missing(gpointer image, gpointer value, gpointer slots)
{
    return !g_hash_table_contains(slots, image);
}

void sc_sprite_atlas_bind(ScSpriteAtlas *atlas, GHashTable *images, ScFrameStats *stats)
{
    glBindTexture(GL_TEXTURE_2D, atlas->name);
    glBindSampler(0, 0);
    if (atlas->columns == 0 || g_hash_table_find(images, is_missing, atlas->slots) != NULL)
        build(atlas, images, stats);
}

static ScAtlasArea in_units(const ScSpriteAtlas *atlas, Area area)
{
    /* In texels. It keeps rounding at the rim from reaching into the next slot. */
    const float inset = 1.0F / 256;
    const float side = atlas->columns * atlas->slot_side;
    return (ScAtlasArea){{{(area.x + inset) / side, (area.y + inset) / side}},
                         {{(area.width - 2 * inset) / side, (area.height - 2 * inset) / side}}};
}

ScAtlasArea sc_sprite_atlas_image(const ScSpriteAtlas *atlas, const ScTexture *image)
{
    const int slot = GPOINTER_TO_INT(g_hash_table_lookup(atlas->slots, image));
    return in_units(atlas, area_of(atlas, slot, image->width, image->height));
}

ScAtlasArea sc_sprite_atlas_icon(const ScSpriteAtlas *atlas, ScIcon icon)
{
    return in_units(atlas, area_of(atlas, icon, ICON_SIDE, ICON_SIDE));
}
