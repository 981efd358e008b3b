/* Small files that stand for a great deal are refused by a program that has little memory. */
#include "support/program.h"

#include "editor/exchange/maps.h"

#include <gio/gio.h>
#include <unistd.h>

#define LEVEL_START "{\"format\": \"sconce-level\", "

static GString *repeated(const char *text, size_t times)
{
    GString *all = g_string_new(NULL);
    for (size_t i = 0; i < times; i++)
        g_string_append(all, text);
    return all;
}

static void write_level(const char *start, const char *each, size_t times, const char *end)
{
    g_autoptr(GString) text = repeated(each, times);
    g_string_prepend(text, start);
    g_string_prepend(text, LEVEL_START);
    g_string_append(text, end);
    g_free(scratch_file("a.sconce", text->str));
}

static char *zeros_as_base64(size_t size)
{
    g_autofree guchar *zeros = g_malloc0(size);
    return g_base64_encode(zeros, size);
}

static void write_tiles(size_t vertices, size_t triangles)
{
    g_autofree char *positions = zeros_as_base64(12 * vertices);
    g_autofree char *indices = zeros_as_base64(12 * triangles);
    g_autofree char *start =
        g_strdup_printf("\"meshes\": [{\"positions\": \"%s\", \"indices\": \"%s\"}], \"tiles\": [",
                        positions, indices);
    write_level(start, "{\"mesh\": 1},", 9000, "]}");
}

static void write_many_triangles(void)
{
    write_tiles(1, 10000);
}

static void write_many_vertices(void)
{
    write_tiles(10000, 1);
}

static void write_huge_brushes(void)
{
    write_level("\"brushes\": [", "{\"size\": [9999, 9999, 9999]},", 9000, "]}");
}

static void write_deep_lists(void)
{
    write_level("\"a\": ", "[", 100000, "");
}

static void write_many_objects(void)
{
    write_level("\"a\": [", "{},{},{},{},{},{},{},{},{},{},", SC_MAX_JSON_CONTAINERS / 10, "]}");
}

static void write_many_values(void)
{
    g_autoptr(GString) thousand = repeated("0,", 1000);
    write_level("\"a\": [", thousand->str, SC_MAX_JSON_VALUES / 1000, "]}");
}

static void write_huge_grid(void)
{
    write_level("\"grid\": {\"width\": 100000, \"height\": 100000}}", "", 0, "");
}

static void write_huge_file(void)
{
    g_autofree char *path = scratch_file("a.sconce", LEVEL_START);
    ck_assert_int_eq(truncate(path, (off_t)SC_MAX_FILE_MEGABYTES * 1024 * 1024 + 1), 0);
}

static void append_number(GByteArray *bytes, uint32_t number)
{
    const uint32_t big_endian = GUINT32_TO_BE(number);
    g_byte_array_append(bytes, (const guint8 *)&big_endian, sizeof big_endian);
}

/* `chunk` is the type and the data. */
static void append_chunk(GByteArray *png, const GByteArray *chunk)
{
    uint32_t checksum = UINT32_MAX;
    for (guint i = 0; i < chunk->len; i++) {
        checksum ^= chunk->data[i];
        for (int bit = 0; bit < 8; bit++)
            checksum = checksum >> 1U ^ (checksum & 1U ? 0xedb88320 : 0);
    }
    append_number(png, chunk->len - 4);
    g_byte_array_append(png, chunk->data, chunk->len);
    append_number(png, ~checksum);
}

static void append_packed_zeros(GByteArray *chunk, size_t size)
{
    g_autofree guchar *zeros = g_malloc0(size);
    g_autofree guchar *packed = g_malloc(size);
    g_autoptr(GZlibCompressor) packer = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1);
    size_t taken = 0;
    size_t made = 0;
    ck_assert_int_eq(g_converter_convert(G_CONVERTER(packer), zeros, size, packed, size,
                                         G_CONVERTER_INPUT_AT_END, &taken, &made, NULL),
                     G_CONVERTER_FINISHED);
    g_byte_array_append(chunk, packed, made);
}

#define BYTES_OF(text)                                                                             \
    g_byte_array_append(g_byte_array_new(), (const guint8 *)(text), sizeof(text) - 1)

/* Black textures at one bit a pixel, each with some notes of 7 MB. Only the first 8192 rows of
 * 8192 pixels are there. */
static void write_textures(int count, uint32_t side, int notes)
{
    g_autoptr(GByteArray) png = BYTES_OF("\x89PNG\r\n\x1a\n");
    g_autoptr(GByteArray) header = BYTES_OF("IHDR");
    append_number(header, side);
    append_number(header, side);
    g_byte_array_append(header, (const guint8[]){1, 0, 0, 0, 0}, 5);
    append_chunk(png, header);
    g_autoptr(GByteArray) note = BYTES_OF("zTXtComment\0\0");
    append_packed_zeros(note, 7000000);
    for (int i = 0; i < notes; i++)
        append_chunk(png, note);
    g_autoptr(GByteArray) rows = BYTES_OF("IDAT");
    append_packed_zeros(rows, MIN(side, 8192) * (1 + MIN(side, 8192) / 8));
    append_chunk(png, rows);
    g_autoptr(GByteArray) end = BYTES_OF("IEND");
    append_chunk(png, end);
    g_autofree char *base64 = g_base64_encode(png->data, png->len);
    g_autofree char *texture = g_strdup_printf("{\"png\": \"%s\"},", base64);
    write_level("\"textures\": [", texture, count, "]}");
}

static void write_huge_texture(void)
{
    write_textures(1, 60000, 0);
}

static void write_many_textures(void)
{
    write_textures(100, 8192, 0);
}

static void write_scene(void)
{
    g_free(scratch_file("a.obj", "v 0 0 0\nv 0 0 100\nv 100 0 0\nf 1 2 3\n"));
}

static void write_map(void)
{
    g_free(scratch_file("a.map", WORLD(CUBE("brick"))));
    /* It claims 0x7f7f7f7f entries. */
    g_free(scratch_file("a.wad", "WAD2\x7f\x7f\x7f\x7f\x7f\x7f\x7f\x7f"));
}

static const struct {
    void (*write)(void);
    const char *arguments;
    int status;
    const char *message;
} absurdities[] = {
    {write_huge_file, "info a.sconce", 1, "a.sconce: a file cannot be over 1024 MB"},
    {write_deep_lists, "info a.sconce", 1, "line 1: this is not valid JSON (nesting too deep)"},
    {write_many_objects, "info a.sconce", 1, "a.sconce: it has over 5000000 objects and lists"},
    {write_many_values, "info a.sconce", 1, "a.sconce: it has over 32000000 values"},
    {write_huge_grid, "vis a.sconce", 1, "grid.width: 100000 is outside the range 1 to 4096"},
    /* A box has at most 6 * 64 * 64 * 2 = 49,152 triangles, so 203 fit. */
    {write_huge_brushes, "info a.sconce", 1, "brushes[203]: a level cannot have over 10000000 tri"},
    {write_many_triangles, "bake a.sconce", 1, "tiles[1000]: a level cannot have over 10000000"},
    {write_many_vertices, "bake a.sconce", 1, "tiles[3000]: a level cannot have over 30000000 v"},
    {write_huge_texture, "info a.sconce", 1, "textures[0].png (id 1): the image is over 8192"},
    {write_many_textures, "info a.sconce", 1, "textures[8]: a level cannot have over 512 mega"},
    {write_scene, "import a.obj -o b.sconce --max-edge 1e-4", 1, "over 2000000 triangles"},
    {write_scene, "import a.obj -o b.sconce --max-edge 1e-40", 1, "over 2000000 triangles"},
    {write_map, "import a.map -o b.sconce --max-edge 1e-4", 1, "over 2000000 triangles"},
    {write_map, "import a.map -o b.sconce --max-edge 1e-40", 1, "over 2000000 triangles"},
    {write_map, "import a.map -o b.sconce --textures a.wad", 1, "claims to hold 2139062143"},
    {write_scene, "render a.sconce -o a.png --size 99999x99999", 2, "each from 1 to 8192"},
};

START_TEST(what_is_past_a_limit_is_refused_in_little_memory)
{
    absurdities[_i].write();
    g_auto(Outcome) outcome = run_program_in_little_memory(absurdities[_i].arguments);
    assert_contains(outcome.err, absurdities[_i].message);
    assert_status(outcome, absurdities[_i].status);
}
END_TEST

START_TEST(a_textures_notes_are_not_unpacked)
{
    write_textures(1, 64, 200);
    g_auto(Outcome) outcome = run_program_in_little_memory("info a.sconce");
    assert_status(outcome, 0);
    assert_contains(outcome.out, "textures   1\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, what_is_past_a_limit_is_refused_in_little_memory, 0,
                        G_N_ELEMENTS(absurdities));
    tcase_add_test(tests, a_textures_notes_are_not_unpacked);
}
