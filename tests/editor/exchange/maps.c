#include "maps.h"

#define PIXELS (WAD_TEXTURE_WIDTH * WAD_TEXTURE_HEIGHT)
#define HEADER_SIZE 12
#define TEXTURE_HEADER_SIZE 40
#define PALETTE_SIZE 768

ScImport *import_map(const char *text)
{
    return import_text("a.map", text, sc_import_defaults("a.map"));
}

ScImport *import_editable(const char *text)
{
    ScImportOptions options = sc_import_defaults("a.map");
    options.editable = true;
    return import_text("a.map", text, options);
}

GArray *facets_of(const ScLevel *level)
{
    GArray *facets = g_array_new(FALSE, FALSE, sizeof(ScFacet));
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        const ScMeshData *data = &sc_level_mesh_of(level, walk.record)->data;
        for (guint i = 0; tile->visible && i < data->triangle_count; i++) {
            const ScFacet facet = sc_mesh_facet(data, i, &tile->placed.matrix);
            g_array_append_val(facets, facet);
        }
    }
    return facets;
}

float area_of(const ScLevel *level)
{
    g_autoptr(GArray) facets = facets_of(level);
    double area = 0;
    for (guint i = 0; i < facets->len; i++) {
        const ScFacet *facet = &g_array_index(facets, ScFacet, i);
        area += sc_facet_longest_edge(facet) * sc_facet_width(facet) / 2;
    }
    return (float)area;
}

float volume_of(const ScLevel *level)
{
    g_autoptr(GArray) facets = facets_of(level);
    double volume = 0;
    for (guint i = 0; i < facets->len; i++) {
        const vec3s *corners = g_array_index(facets, ScFacet, i).corners;
        volume += glms_vec3_dot(corners[0], glms_vec3_cross(corners[1], corners[2])) / 6;
    }
    return volume;
}

static void add_number(GByteArray *file, uint32_t number)
{
    const uint32_t little = GUINT32_TO_LE(number);
    g_byte_array_append(file, (const guint8 *)&little, sizeof little);
}

static void add_name(GByteArray *file, const char *name)
{
    char padded[16] = {0};
    g_strlcpy(padded, name, sizeof padded);
    g_byte_array_append(file, (const guint8 *)padded, sizeof padded);
}

static void add_entry(GByteArray *file, uint32_t offset, uint32_t size, uint32_t type,
                      const char *name)
{
    add_number(file, offset);
    add_number(file, size);
    add_number(file, size);
    add_number(file, type);
    add_name(file, name);
}

GBytes *wad_bytes(WadKind kind, const char *texture)
{
    const uint32_t mips[] = {0, PIXELS, PIXELS + PIXELS / 4, PIXELS + PIXELS / 4 + PIXELS / 16};
    const uint32_t all_pixels = mips[3] + PIXELS / 64;
    const uint32_t palette = HEADER_SIZE + TEXTURE_HEADER_SIZE + all_pixels + 2;
    GByteArray *file = g_byte_array_new();
    g_byte_array_append(file, (const guint8 *)(kind == WAD3 ? "WAD3" : "WAD2"), 4);
    add_number(file, kind == WAD2_WITH_PALETTE ? 2 : 1);
    add_number(file, palette + PALETTE_SIZE);
    add_name(file, texture);
    add_number(file, WAD_TEXTURE_WIDTH);
    add_number(file, WAD_TEXTURE_HEIGHT);
    for (size_t i = 0; i < G_N_ELEMENTS(mips); i++)
        add_number(file, TEXTURE_HEADER_SIZE + mips[i]);
    for (uint32_t i = 0; i < all_pixels; i++)
        g_byte_array_append(file, &(guint8){i == 0 ? 255 : i}, 1);
    g_byte_array_append(file, (const guint8[]){0, 1}, 2);
    for (int i = 0; i < 256; i++)
        g_byte_array_append(file, (const guint8[]){i, 255 - i, 7}, 3);
    add_entry(file, HEADER_SIZE, file->len - HEADER_SIZE, kind == WAD3 ? 'C' : 'D', texture);
    if (kind == WAD2_WITH_PALETTE)
        add_entry(file, palette, PALETTE_SIZE, '@', "PALETTE");
    return g_byte_array_free_to_bytes(file);
}

void write_wad(const char *name, WadKind kind, const char *texture)
{
    g_autoptr(GBytes) file = wad_bytes(kind, texture);
    write_scratch(name, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
}
