#include "wad-builder.h"

#define FX(cells) ((int64_t)((cells)*4096))

void wad_set(const Wad *wad, size_t offset, size_t size, int64_t value)
{
    ck_assert_uint_le(offset + size, wad->bytes->len);
    for (size_t i = 0; i < size; i++)
        wad->bytes->data[offset + i] = (uint8_t)((uint64_t)value >> (8 * i));
}

uint32_t wad_get(const Wad *wad, size_t offset, size_t size)
{
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint32_t)wad->bytes->data[offset + i] << (8 * i);
    return value;
}

void wad_set_float(const Wad *wad, size_t offset, float value)
{
    memcpy(wad->bytes->data + offset, &value, sizeof value);
}

void wad_splice(const Wad *wad, size_t payload, size_t offset, size_t removed, size_t added)
{
    const size_t tail = wad->bytes->len - offset - removed;
    g_autofree uint8_t *rest = g_memdup2(wad->bytes->data + offset + removed, tail);
    g_byte_array_set_size(wad->bytes, offset + added);
    memset(wad->bytes->data + offset, 0, added);
    g_byte_array_append(wad->bytes, rest, tail);
    wad_set(wad, payload - 4, 4, (int64_t)(wad_get(wad, payload - 4, 4) - removed + added));
    wad_set(wad, 0, 4, wad->bytes->len - 4);
}

static size_t here(const Wad *wad)
{
    return wad->bytes->len;
}

static void put_numbers(const Wad *wad, size_t size, const int64_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_byte_array_set_size(wad->bytes, here(wad) + size);
        wad_set(wad, here(wad) - size, size, values[i]);
    }
}

#define PUT(size, ...)                                                                             \
    put_numbers(wad, size, (int64_t[]){__VA_ARGS__}, sizeof((int64_t[]){__VA_ARGS__}) / 8)
#define FLOATS(...)                                                                                \
    g_byte_array_append(wad->bytes, (const uint8_t *)(float[]){__VA_ARGS__},                       \
                        sizeof((float[]){__VA_ARGS__}))

/* Not zeros, so that a writer that clears them is found out. */
static void put_filler(const Wad *wad, size_t size)
{
    for (size_t i = 0; i < size; i++)
        PUT(1, 0xA5);
}

static size_t begin_chunk(const Wad *wad, const char *tag)
{
    PUT(1, tag[3], tag[2], tag[1], tag[0]);
    PUT(4, 0);
    return here(wad);
}

static void end_chunk(const Wad *wad, size_t payload)
{
    wad_set(wad, payload - 4, 4, (int64_t)(here(wad) - payload));
}

/* Each page is 4 × 2. */
static void put_textures(Wad *wad)
{
    wad->text = begin_chunk(wad, "TEXT");
    PUT(4, 1, 0, 3);
    PUT(2, 0x0000, 0x001F, 0x7C00);
    put_filler(wad, 3);
    PUT(4, 3);
    wad->pages[0] = here(wad);
    /* Red, green, and five of a blended blue; the last pixel is missing. */
    PUT(4, 0x81, 4, 2, 10);
    PUT(2, 2, 0x001F, 0x03E0, -5, 0xFC00);
    wad->pages[1] = here(wad);
    PUT(4, 0, 4, 2);
    PUT(1, 0, 1, 2, 1, 2, 2, 1, 0);
    wad->pages[2] = here(wad);
    PUT(4, 1, 4, 2);
    PUT(2, 0x0010, 0x8010, 0x0000, 0x8000, 1, 2, 3, 4);
    PUT(4, 4);
    wad->materials = here(wad);
    static const uint8_t materials[][8] = {
        {0, 0, 0, 255, 1, 2, 0, 0},
        {2, 0, 1, 0, 0, 3, 0, 1},
        {0, 0x20, 2, 255, 0, 3, 0, 1},
        {1, 0x10, 255, 255, 200, 90, 30, 51},
    };
    g_byte_array_append(wad->bytes, materials[0], sizeof materials);
    PUT(4, 1);
    put_filler(wad, 7);
    end_chunk(wad, wad->text);
}

static void put_mesh_head(const Wad *wad, int vertices, int triangles, int floors, int walls)
{
    put_filler(wad, 0x6C);
    PUT(2, vertices, triangles);
    put_filler(wad, 8);
    PUT(2, floors, 0, walls);
    put_filler(wad, 6);
}

static void put_face(const Wad *wad, int surface)
{
    PUT(1, 1, surface);
    put_filler(wad, 30);
}

/* All face up. The square's second triangle is wound the other way. */
static void put_meshes(Wad *wad)
{
    wad->trak = begin_chunk(wad, "TRAK");
    PUT(4, 3);
    put_mesh_head(wad, 4, 2, 3, 1);
    put_mesh_head(wad, 3, 1, 0, 0);
    put_mesh_head(wad, 0, 0, 0, 1);
    FLOATS(-0.5F, 0, 0.5F, 0, 1, 0, 0.5F, 0, 0.5F, 0, 1, 0);
    FLOATS(0.5F, 0, -0.5F, 0, 1, 0, -0.5F, 0, -0.5F, 0, 1, 0);
    wad->triangles[0] = here(wad);
    PUT(2, 0x8, 0, 1, 2, 0, 0);
    FLOATS(0, 1, 0, 0);
    PUT(2, 0x810, 0, 3, 2, 0, 0);
    FLOATS(0, 1, 0, 0);
    put_face(wad, 0);
    put_face(wad, 4);
    put_face(wad, 7);
    put_face(wad, 7);
    FLOATS(0, 0, 0, 0, 1, 0, 0.5F, 0, 0, 0, 1, 0, 0, 0, -0.5F, 0, 0, 0);
    wad->triangles[1] = here(wad);
    PUT(2, 0x408, 0, 1, 2, 1, 0);
    FLOATS(0, 1, 0, 0);
    put_face(wad, 0);
    end_chunk(wad, wad->trak);
}

static void put_zone(const Wad *wad, int column, int heading, int flags, int music)
{
    PUT(4, column, 1, 2);
    PUT(4, FX(1.5) + 0x21, FX(0.25) | 0x10000000, FX(2.0625));
    PUT(4, 3, heading, flags | 0x100, 17, 64, 544, -51, 2);
    PUT(2, FX(0.5));
    PUT(4, FX(4), FX(8), FX(6), FX(12));
    PUT(1, 10, 20, 30, 0xA5, 40, 50, 60, 0xA5);
    PUT(2, 68, 3);
    PUT(4, music);
}

static void put_colors(const Wad *wad, int tile, int vertices, int frames, int count_byte)
{
    for (int frame = 0; frame < frames; frame++) {
        for (int v = 0; v < vertices; v++)
            PUT(1, RED(tile, frame, v) + 2, RED(tile, frame, v) + 1, RED(tile, frame, v),
                frame == 0 && v == 1 ? count_byte : 0);
    }
}

static void put_tiles(Wad *wad, uint32_t features)
{
    wad->placements = here(wad);
    PUT(4, 0, 0, 0, FX(0.5), 0, FX(0.5));
    PUT(4, 7, 1024 + 4096, 9, FX(2.5), FX(1), FX(1.5));
    PUT(4, 0, 0, 0, FX(3.5), 0, FX(2.5));
    PUT(4, 0, 0, 0, FX(1.5), 0, FX(0.5));
    wad->mesh_numbers = here(wad);
    PUT(4, 0, 0, 1, 2);
    wad->swaps = here(wad);
    if (features & SWAPS)
        PUT(4, 1, FX(2.5), FX(1), FX(1.5), 0, 1);
    wad->colors[0] = here(wad);
    put_colors(wad, 0, 4, 1, 0);
    wad->colors[1] = here(wad);
    put_colors(wad, 1, 4, 2, 2);
    if (features & SWAPS)
        put_colors(wad, 4, 3, 2, 0);
    wad->colors[2] = here(wad);
    put_colors(wad, 2, 3, 1, 1);
}

static void put_map(Wad *wad, uint32_t features)
{
    wad->map = begin_chunk(wad, "MAP ");
    PUT(4, 4, 4, 3);
    wad->tiles = here(wad);
    FLOATS(0.5F, 0, -0.5F);
    PUT(4, 0, 77, 0);
    FLOATS(2.5F, 1, -1.5F);
    PUT(4, 1024, 77, (features & SWAPS) != 0);
    FLOATS(3.5F, 0, -2.5F);
    PUT(4, 0, 77, 0);
    FLOATS(1.5F, 0, -0.5F);
    PUT(4, 0, 77, 0);
    PUT(4, 3, 5, -6, 7);
    PUT(4, 2);
    wad->zones = here(wad);
    put_zone(wad, 0, 0, 0x8, 1);
    put_zone(wad, 3, 0x7000 | 1024 | 0x1, 0, 12);
    PUT(4, 1);
    put_filler(wad, 34);
    wad->regions = here(wad);
    for (int i = 0; i < 32; i++)
        PUT(4, i == 1 ? 0x80000003 : 0, FX(-16));
    wad->cells = here(wad);
    PUT(4, 0, 0, 1, 1, 0, 0, 1, 1, 31, 0, 0, 0);
    put_tiles(wad, features);
    PUT(4, 2, 40);
    wad->objects = here(wad);
    for (int i = 0; i < 2; i++) {
        PUT(2, 16 * i, 0x1000 + 512, 32 * i);
        PUT(4, FX(1.25), FX(i), FX(2), 8 + 4 * i, 2, i == 0 ? 1 : 2, 1, 2, 3, 4, -1, 99);
        PUT(2, 2 * i, 6);
    }
    if (features & 0x200000) {
        PUT(4, 2, 0, 1);
        PUT(2, 3, 9);
        put_filler(wad, features & 0x4000000 ? 3 * 16 : 3 * 12);
    }
    if (features & 0x10)
        PUT(4, 200);
    PUT(2, 0x1234);
    end_chunk(wad, wad->map);
}

static void put_lights(Wad *wad)
{
    wad->lght = begin_chunk(wad, "LGHT");
    PUT(4, 4);
    wad->lights[0] = here(wad);
    PUT(1, 2, 100, 80, 60);
    FLOATS(2.5F, 2.1F, 1.3F, 1, 4);
    PUT(1, 1);
    wad->lights[1] = here(wad);
    PUT(1, 1, 120, 110, 100);
    FLOATS(0, 3, 3);
    wad->lights[2] = here(wad);
    PUT(1, 9, 1, 2, 3);
    wad->lights[3] = here(wad);
    PUT(1, 4, 30, 20, 10);
    FLOATS(0.5F, 1, 0.5F, 0.25F, 0.75F);
    PUT(1, 2);
    end_chunk(wad, wad->lght);
}

Wad wad_build(uint32_t features)
{
    Wad built = {g_byte_array_new()};
    Wad *wad = &built;
    PUT(4, 0);
    size_t payload = begin_chunk(wad, "WFPC");
    PUT(4, features);
    end_chunk(wad, payload);
    put_textures(wad);
    put_meshes(wad);
    payload = begin_chunk(wad, "STPC");
    put_filler(wad, 81);
    end_chunk(wad, payload);
    put_map(wad, features);
    put_lights(wad);
    payload = begin_chunk(wad, "SMPC");
    put_filler(wad, 5);
    end_chunk(wad, payload);
    begin_chunk(wad, "END ");
    wad_set(wad, 0, 4, (int64_t)here(wad) - 4);
    return built;
}

void wad_clear(Wad *wad)
{
    g_byte_array_unref(wad->bytes);
}

char *wad_save(const Wad *wad, const char *name)
{
    char *path = scratch_path(name);
    ck_assert(g_file_set_contents(path, (const char *)wad->bytes->data, wad->bytes->len, NULL));
    return path;
}
