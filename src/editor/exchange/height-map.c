#include "editor/exchange/height-map.h"

#include "editor/edits/blockout.h"
#include "editor/edits/level-settings.h"
#include "editor/exchange/provenance.h"
#include "editor/files/image.h"
#include "model/file/disk.h"
#include "model/file/png.h"
#include "model/terrain/field.h"

#include <glib/gi18n.h>
#include <png.h>

/* Where a PNG file says how many bits a channel has. */
#define PNG_DEPTH_OFFSET 24
/* How far the channels of a grey pixel may differ, as after JPEG's compression. */
#define GREY_SLACK 0.04F
#define MAX_PGM_HEADER 4096
/* After spaces and comments. */
#define PGM_NUMBER "(?:\\s|#[^\\n]*\\n)++([1-9][0-9]{0,8})"

typedef struct {
    int width, height;
    float *values; /* 0 to 1, top row first */
} Greys;

const char *const sc_height_map_suffixes[] = {".png",  ".r16", ".raw", ".pgm", ".jpg",
                                              ".jpeg", ".bmp", ".tga", NULL};

bool sc_is_height_map(const char *path)
{
    const char *const *suffix = sc_height_map_suffixes;
    while (*suffix != NULL && !sc_path_has_suffix(path, *suffix))
        suffix++;
    return *suffix != NULL;
}

static bool set_size(Greys *greys, size_t width, size_t height, GError **error)
{
    if (MIN(width, height) < 2 || MAX(width, height) > SC_MAX_TERRAIN_SIDE)
        return sc_fail(error, SC_ERROR_UNSUPPORTED,
                       _("it has %zu × %zu pixels, but a height map has from 2 to %d a side"),
                       width, height, SC_MAX_TERRAIN_SIDE);
    greys->width = (int)width;
    greys->height = (int)height;
    greys->values = g_renew(float, greys->values, width *height);
    return true;
}

static bool set_pixel(const Greys *greys, size_t index, vec3s color, GError **error)
{
    greys->values[index] = color.y;
    return glms_vec3_max(color) - glms_vec3_min(color) <= GREY_SLACK ||
           sc_fail(error, SC_ERROR_INVALID, _("the image has colours, but a height map is grey"));
}

/* Square, and two bytes for each pixel with the lower first, as terrain generators write. */
static bool read_raw(GBytes *file, Greys *greys, GError **error)
{
    const size_t size = g_bytes_get_size(file);
    const size_t side = (size_t)sqrt((double)size / 2);
    if (2 * side * side != size)
        return sc_fail(error, SC_ERROR_INVALID, _("its %zu bytes are no square of 16-bit heights"),
                       size);
    if (!set_size(greys, side, side, error))
        return false;
    const uint8_t *bytes = g_bytes_get_data(file, NULL);
    for (size_t i = 0; i < side * side; i++)
        greys->values[i] = (float)(bytes[2 * i] | bytes[2 * i + 1] << 8U) / UINT16_MAX;
    return true;
}

/* A binary PGM: "P5", the width, the height and the value of white, and then the pixels. */
static bool read_pgm(GBytes *file, Greys *greys, GError **error)
{
    g_autoptr(GRegex) header =
        g_regex_new("\\AP5" PGM_NUMBER PGM_NUMBER PGM_NUMBER "\\s", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    const size_t size = g_bytes_get_size(file);
    const uint8_t *bytes = g_bytes_get_data(file, NULL);
    if (size == 0 || !g_regex_match_full(header, (const char *)bytes,
                                         (gssize)MIN(size, MAX_PGM_HEADER), 0, 0, &match, NULL))
        return sc_fail(error, SC_ERROR_INVALID, _("it does not start as a binary PGM image does"));
    size_t numbers[3];
    int end = 0;
    for (int i = 0; i < 3; i++) {
        int start = 0;
        g_match_info_fetch_pos(match, i + 1, &start, &end);
        numbers[i] = g_ascii_strtoull((const char *)bytes + start, NULL, 10);
    }
    if (!set_size(greys, numbers[0], numbers[1], error))
        return false;
    const size_t depth = numbers[2] > UINT8_MAX ? 2 : 1;
    const size_t count = numbers[0] * numbers[1];
    const uint8_t *pixel = g_bytes_get_region(file, depth, end + 1, count);
    if (pixel == NULL || numbers[2] > UINT16_MAX)
        return sc_fail(error, SC_ERROR_INVALID, _("the image is damaged or cut off"));
    for (size_t i = 0; i < count; i++, pixel += depth)
        greys->values[i] =
            MIN((float)(depth == 2 ? pixel[0] << 8U | pixel[1] : pixel[0]) / (float)numbers[2], 1);
    return true;
}

/* gdk-pixbuf keeps only 8 bits. Without its metadata, libpng applies no gamma to such a file. */
static bool read_deep_png(GBytes *file, const Greys *greys, GError **error)
{
    g_autoptr(GBytes) lean = sc_png_without_metadata(file);
    const size_t count = (size_t)greys->width * greys->height;
    g_autofree uint16_t *pixels = g_new0(uint16_t, 4 * count);
    png_image image = {.version = PNG_IMAGE_VERSION};
    const bool begun = png_image_begin_read_from_memory(&image, g_bytes_get_data(lean, NULL),
                                                        sc_bytes_size(lean)) &&
                       (size_t)image.width * image.height == count;
    image.format = PNG_FORMAT_LINEAR_RGB_ALPHA;
    const bool read = begun && png_image_finish_read(&image, NULL, pixels, 0, NULL);
    png_image_free(&image);
    if (!read)
        return sc_fail(error, SC_ERROR_INVALID, _("the image cannot be decoded (%s)"),
                       image.message);
    for (size_t i = 0; i < count; i++) {
        const uint16_t *pixel = &pixels[4 * i];
        /* They come multiplied by their alpha. */
        const vec3s color = glms_vec3_divs(sc_vec3(pixel[0], pixel[1], pixel[2]), MAX(pixel[3], 1));
        if (!set_pixel(greys, i, color, error))
            return false;
    }
    return true;
}

static bool read_image(GBytes *file, Greys *greys, GError **error)
{
    uint32_t png_width;
    uint32_t png_height;
    if (sc_png_read_size(file, &png_width, &png_height)) {
        const uint8_t *depth = g_bytes_get_region(file, 1, PNG_DEPTH_OFFSET, 1);
        if (!set_size(greys, png_width, png_height, error))
            return false;
        if (depth != NULL && *depth == 16)
            return read_deep_png(file, greys, error);
    }
    int width;
    int height;
    g_autoptr(GBytes) decoded = sc_image_decode(file, &width, &height, error);
    if (decoded == NULL || !set_size(greys, width, height, error))
        return false;
    const ScRgba *pixels = g_bytes_get_data(decoded, NULL);
    for (size_t i = 0; i < (size_t)width * height; i++) {
        if (!set_pixel(greys, i, sc_color_unit((ScColor){pixels[i].r, pixels[i].g, pixels[i].b}),
                       error))
            return false;
    }
    return true;
}

/* Unfinished. */
static ScTerrain *read_terrain(const char *path, GBytes *file, float height, GError **error)
{
    Greys greys = {0};
    const bool raw = sc_path_has_suffix(path, ".r16") || sc_path_has_suffix(path, ".raw");
    const bool read = sc_path_has_suffix(path, ".pgm")
                          ? read_pgm(file, &greys, error)
                          : (raw ? read_raw : read_image)(file, &greys, error);
    g_autofree float *heights = greys.values;
    if (!read)
        return NULL;
    const size_t count = (size_t)greys.width * greys.height;
    for (size_t i = 0; i < count; i++)
        heights[i] *= height;
    ScTerrain *terrain = sc_terrain_new();
    g_autofree char *name = sc_path_stem(path);
    sc_text_set(&SC_RECORD(terrain)->name, name);
    terrain->columns = greys.width;
    terrain->rows = greys.height;
    terrain->heights = sc_pages_new(heights, count * sizeof *heights);
    return terrain;
}

static bool add_terrain(ScLevel *level, const char *path, GBytes *file, float height,
                        GError **error)
{
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    ScTerrain *terrain = read_terrain(path, file, height, error);
    if (terrain == NULL)
        return false;
    sc_edit_add(edit, SC_RECORD(terrain));
    ScId material;
    if (!sc_edit_blockout_material(edit, &material, error))
        return false;
    sc_terrain_use_material(terrain, material);
    sc_text_set(&SC_EDIT(ScSettings, edit, sc_level_settings(level))->record.name,
                SC_RECORD(terrain)->name);
    sc_edit_resize_grid(edit, terrain->columns - 1, terrain->rows - 1);
    return sc_edit_apply(edit, level, error);
}

ScLevel *sc_height_map_import(const char *path, float height, ScProgress *progress, GError **error)
{
    g_autoptr(GBytes) file = sc_disk_read(path, error);
    if (file == NULL)
        return NULL;
    g_autoptr(ScLevel) level = sc_level_new();
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    if (add_terrain(level, path, file, height, error) && !sc_progress_cancelled(progress, error) &&
        sc_provenance_record(level, path, &(ScImportOptions){1, .editable = true}, files, error))
        return g_steal_pointer(&level);
    sc_prefix_path(error, path);
    return NULL;
}
