#include "editor/exchange/map/wad.h"

#include "model/geometry/space.h"
#include "model/records/material.h"

#include <glib/gi18n.h>
#include <string.h>

#define NAME_SIZE 16
#define MIP_LEVELS 4
#define RAMP_LENGTH 16

enum {
    LUMP_PALETTE = 0x40,
    LUMP_WAD3_TEXTURE = 0x43,
    LUMP_WAD2_TEXTURE = 0x44,
};

/* As they are in the file, where numbers are little-endian. */
typedef struct {
    char magic[4];
    uint32_t count, directory;
} Header;

typedef struct {
    uint32_t offset, size, unpacked_size;
    uint8_t type, compression, padding[2];
    char name[NAME_SIZE];
} Lump;

typedef struct {
    char name[NAME_SIZE];
    uint32_t width, height, offsets[MIP_LEVELS];
} TextureHeader;

G_STATIC_ASSERT(sizeof(Lump) == 32 && sizeof(TextureHeader) == 40 && sizeof(ScWadPalette) == 768);

struct ScWad {
    GBytes *file;
    bool own_palettes;
    const ScWadPalette *palette;
    GHashTable *textures; /* name to Lump */
};

/* NULL unless all of it lies in the file. */
static const uint8_t *region(const ScWad *wad, uint64_t offset, uint64_t size)
{
    if (offset + size > g_bytes_get_size(wad->file))
        return NULL;
    return (const uint8_t *)g_bytes_get_data(wad->file, NULL) + offset;
}

/* Copies, since nothing in the file is aligned. */
static bool read_at(const ScWad *wad, uint64_t offset, void *out, size_t size)
{
    const uint8_t *bytes = region(wad, offset, size);
    if (bytes != NULL)
        memcpy(out, bytes, size);
    return bytes != NULL;
}

static void add_lump(ScWad *wad, Lump lump)
{
    lump.offset = GUINT32_FROM_LE(lump.offset);
    g_autofree char *written = g_strndup(lump.name, NAME_SIZE);
    g_autofree char *name = g_ascii_strdown(written, -1);
    const bool palette = lump.type == LUMP_PALETTE && !wad->own_palettes &&
                         GUINT32_FROM_LE(lump.size) == sizeof(ScWadPalette);
    const bool texture =
        lump.type == LUMP_WAD2_TEXTURE || (lump.type == LUMP_WAD3_TEXTURE && wad->own_palettes);
    if (palette && wad->palette == NULL)
        wad->palette = (const ScWadPalette *)region(wad, lump.offset, sizeof(ScWadPalette));
    if (texture && !sc_wad_has(wad, name))
        g_hash_table_insert(wad->textures, g_steal_pointer(&name), g_memdup2(&lump, sizeof lump));
}

static bool read_directory(ScWad *wad, GError **error)
{
    Header header = {0};
    read_at(wad, 0, &header, sizeof header);
    wad->own_palettes = memcmp(header.magic, "WAD3", sizeof header.magic) == 0;
    if (memcmp(header.magic + 1, "WAD", strlen("WAD")) == 0)
        return sc_fail(error, SC_ERROR_UNSUPPORTED,
                       _("this is a Doom WAD; convert its textures to images or to a WAD2"));
    if (!wad->own_palettes && memcmp(header.magic, "WAD2", sizeof header.magic) != 0)
        return sc_fail(error, SC_ERROR_INVALID, _("this is not a WAD2 or WAD3 file"));
    const uint32_t count = GUINT32_FROM_LE(header.count);
    if (count > SC_MAX_WAD_LUMPS)
        return sc_fail(error, SC_ERROR_INVALID, _("it claims to hold %u entries; it is damaged"),
                       count);
    for (uint64_t i = 0; i < count; i++) {
        Lump lump;
        if (!read_at(wad, GUINT32_FROM_LE(header.directory) + i * sizeof lump, &lump, sizeof lump))
            return sc_fail(error, SC_ERROR_INVALID,
                           _("the file ends too early; it may have been cut off"));
        add_lump(wad, lump);
    }
    return true;
}

ScWad *sc_wad_parse(GBytes *file, GError **error)
{
    g_autoptr(ScWad) wad = g_new0(ScWad, 1);
    wad->file = g_bytes_ref(file);
    wad->textures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return read_directory(wad, error) ? g_steal_pointer(&wad) : NULL;
}

void sc_wad_free(ScWad *wad)
{
    g_hash_table_unref(wad->textures);
    g_bytes_unref(wad->file);
    g_free(wad);
}

const ScWadPalette *sc_wad_palette(const ScWad *wad)
{
    return wad->palette;
}

bool sc_wad_has(const ScWad *wad, const char *name)
{
    return g_hash_table_contains(wad->textures, name);
}

GList *sc_wad_names(const ScWad *wad)
{
    return g_list_sort(g_hash_table_get_keys(wad->textures), (GCompareFunc)strcmp);
}

bool sc_wad_image(const ScWad *wad, const char *name, ScWadImage *image, GError **error)
{
    const Lump *lump = g_hash_table_lookup(wad->textures, name);
    TextureHeader header;
    if (lump->compression != 0)
        return sc_fail(error, SC_ERROR_UNSUPPORTED, _("it is compressed"));
    if (!read_at(wad, lump->offset, &header, sizeof header))
        return sc_fail(error, SC_ERROR_INVALID, _("it lies beyond the end of the WAD"));
    const uint32_t width = GUINT32_FROM_LE(header.width);
    const uint32_t height = GUINT32_FROM_LE(header.height);
    if (MIN(width, height) == 0 || MAX(width, height) > SC_MAX_TEXTURE_SIDE)
        return sc_fail(error, SC_ERROR_INVALID, _("it claims to be %u by %u pixels"), width,
                       height);
    const uint64_t start = lump->offset;
    *image = (ScWadImage){(int)width, (int)height,
                          region(wad, start + GUINT32_FROM_LE(header.offsets[0]), width * height)};
    /* The palette follows the smallest image, an eighth as wide, and a 16-bit count of colours. */
    const uint64_t palette = start + GUINT32_FROM_LE(header.offsets[MIP_LEVELS - 1]) +
                             (width / 8) * (height / 8) + sizeof(uint16_t);
    const bool has_palette = lump->type == LUMP_WAD3_TEXTURE;
    if (has_palette)
        image->palette = (const ScWadPalette *)region(wad, palette, sizeof(ScWadPalette));
    if (header.offsets[0] == 0 || image->indices == NULL || (has_palette && image->palette == NULL))
        return sc_fail(error, SC_ERROR_INVALID, _("its pixels are not in the WAD"));
    return true;
}

GBytes *sc_wad_image_pixels(const ScWadImage *image, const ScWadPalette *palette, bool holes)
{
    const size_t count = (size_t)image->width * image->height;
    ScRgba *pixels = g_new0(ScRgba, count);
    for (size_t i = 0; i < count; i++) {
        const ScColor color = palette->colors[image->indices[i]];
        if (!holes || image->indices[i] != SC_WAD_PALETTE_COLORS - 1)
            pixels[i] = (ScRgba){color.r, color.g, color.b, UINT8_MAX};
    }
    return g_bytes_new_take(pixels, count * sizeof(ScRgba));
}

ScWadPalette sc_wad_palette_guess(void)
{
    /* The first and the last colour of each. */
    static const ScColor ramps[SC_WAD_PALETTE_COLORS / RAMP_LENGTH][2] = {
        {{0, 0, 0}, {230, 230, 230}},    {{16, 12, 8}, {140, 110, 40}},
        {{12, 12, 16}, {140, 140, 200}}, {{0, 0, 0}, {110, 110, 20}},
        {{8, 0, 0}, {130, 0, 0}},        {{20, 20, 0}, {170, 100, 40}},
        {{30, 16, 8}, {230, 150, 60}},   {{12, 8, 0}, {220, 170, 140}},
        {{170, 140, 160}, {16, 8, 8}},   {{190, 120, 160}, {16, 8, 8}},
        {{220, 200, 190}, {16, 12, 8}},  {{110, 130, 120}, {8, 12, 8}},
        {{250, 230, 30}, {12, 8, 0}},    {{30, 30, 250}, {12, 12, 16}},
        {{50, 0, 0}, {250, 200, 120}},   {{170, 130, 90}, {250, 250, 220}},
    };
    ScWadPalette palette;
    for (int i = 0; i < SC_WAD_PALETTE_COLORS; i++) {
        const ScColor *ends = ramps[i / RAMP_LENGTH];
        const float share = (float)(i % RAMP_LENGTH) / (RAMP_LENGTH - 1);
        palette.colors[i] = sc_color_from_unit(
            glms_vec3_lerp(sc_color_unit(ends[0]), sc_color_unit(ends[1]), share));
    }
    return palette;
}
