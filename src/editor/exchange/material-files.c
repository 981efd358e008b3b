#include "editor/exchange/material-files.h"

#include "editor/exchange/flip-book.h"
#include "editor/exchange/map/wad.h"
#include "editor/files/folder.h"
#include "editor/files/image.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>
#include <string.h>

/* Also ends a loop of symbolic links. */
#define FOLDER_DEPTH 4
#define MAX_PIXELS ((size_t)SC_MAX_TEXTURE_MEGAPIXELS * 1024 * 1024)

typedef struct {
    ScLevel *level;
    GPtrArray *warnings;
    ScProgress *progress;
    size_t pixels;
} Reading;

bool sc_is_material_file(const char *path)
{
    static const char *const suffixes[] = {".png", ".tga", ".jpg",  ".jpeg",
                                           ".bmp", ".gif", ".webp", ".wad"};
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        if (sc_path_has_suffix(path, suffixes[i]))
            return true;
    }
    return false;
}

static void list_folder(const char *folder, GPtrArray *files)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    sc_folder_list(folder, FOLDER_DEPTH, all);
    for (guint i = 0; i < all->len; i++) {
        if (sc_is_material_file(all->pdata[i]))
            g_ptr_array_add(files, g_strdup(all->pdata[i]));
    }
}

static bool has_holes(const ScTexture *texture)
{
    size_t size = 0;
    const ScRgba *pixels = g_bytes_get_data(texture->pixels, &size);
    for (size_t i = 0; i < size / sizeof *pixels; i++) {
        if (pixels[i].a == 0)
            return true;
    }
    return false;
}

static bool add(Reading *reading, ScTexture *texture, const char *name, const char *path,
                GError **error)
{
    reading->pixels += (size_t)texture->width * texture->height;
    if (reading->pixels > MAX_PIXELS)
        return sc_fail(error, SC_ERROR_UNSUPPORTED, _("the images have over %d megapixels in all"),
                       SC_MAX_TEXTURE_MEGAPIXELS);
    sc_text_set(&texture->record.name, name);
    sc_text_set(&texture->source, path);
    if (!sc_level_put(reading->level, SC_RECORD(texture), error))
        return false;
    g_autoptr(ScMaterial) material = sc_material_new();
    sc_text_set(&material->record.name, name);
    material->texture = texture->record.id;
    material->filter = SC_FILTER_NEAREST;
    material->alpha_mode = has_holes(texture) ? SC_ALPHA_CUTOUT : SC_ALPHA_OPAQUE;
    return sc_level_put(reading->level, SC_RECORD(material), error);
}

static void warn(const Reading *reading, const char *path, const char *text)
{
    g_autofree char *name = g_filename_display_name(path);
    g_ptr_array_add(reading->warnings, g_strdup_printf("%s: %s", name, text));
}

/* For the textures of a WAD2, which share the game's. */
static ScWadPalette shared_palette(const Reading *reading, const ScWad *wad, const char *path)
{
    static const char *const places[] = {"palette.lmp", "gfx/palette.lmp", "../gfx/palette.lmp"};
    if (sc_wad_palette(wad) != NULL)
        return *sc_wad_palette(wad);
    g_autofree char *folder = g_path_get_dirname(path);
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *place = g_build_filename(folder, places[i], NULL);
        g_autoptr(GBytes) file =
            g_file_test(place, G_FILE_TEST_IS_REGULAR) ? sc_disk_read(place, NULL) : NULL;
        if (sc_bytes_size(file) == sizeof(ScWadPalette))
            return *(const ScWadPalette *)g_bytes_get_data(file, NULL);
    }
    warn(reading, path, _("its colours are guessed; put the game’s palette.lmp beside it"));
    return sc_wad_palette_guess();
}

static bool read_wad(Reading *reading, GBytes *file, const char *path, GError **error)
{
    g_autoptr(ScWad) wad = sc_wad_parse(file, error);
    if (wad == NULL)
        return false;
    g_autofree ScWadPalette *shared = NULL;
    g_autoptr(GList) names = sc_wad_names(wad);
    for (const GList *each = names; each != NULL && reading->pixels <= MAX_PIXELS &&
                                    !sc_progress_cancelled(reading->progress, NULL);
         each = each->next) {
        g_autofree char *name = g_utf8_make_valid(each->data, -1);
        g_autoptr(GError) trouble = NULL;
        g_autoptr(ScTexture) texture = NULL;
        ScWadImage image;
        if (sc_wad_image(wad, each->data, &image, &trouble)) {
            if (image.palette == NULL && shared == NULL) {
                shared = g_new(ScWadPalette, 1);
                *shared = shared_palette(reading, wad, path);
            }
            g_autoptr(GBytes) pixels = sc_wad_image_pixels(
                &image, image.palette != NULL ? image.palette : shared, name[0] == '{');
            texture = sc_texture_from_pixels(pixels, image.width, image.height, &trouble);
        }
        if (texture == NULL || !add(reading, texture, name, path, &trouble)) {
            g_prefix_error(&trouble, "%s: ", name);
            warn(reading, path, trouble->message);
        }
    }
    return true;
}

static bool read_image(Reading *reading, GBytes *file, const char *path, GError **error)
{
    g_autoptr(ScTexture) texture = sc_texture_from_file_bytes(file, error);
    g_autofree char *name = sc_path_stem(path);
    return texture != NULL && add(reading, texture, name, path, error);
}

static void read_file(Reading *reading, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = sc_disk_read(path, &error);
    if (file == NULL)
        g_ptr_array_add(reading->warnings, g_strdup(error->message));
    else if (!(sc_path_has_suffix(path, ".wad") ? read_wad : read_image)(reading, file, path,
                                                                         &error))
        warn(reading, path, error->message);
}

/* Gives the material of a first frame, such as "+0lamp", the others, and takes theirs away. */
static void join_frames(ScLevel *level, GHashTable *by_name, const ScMaterial *first)
{
    g_autoptr(GPtrArray) materials = g_ptr_array_new();
    g_autoptr(GPtrArray) frames = g_ptr_array_new();
    for (;;) {
        g_autofree char *name = sc_flip_book_frame_name(sc_text(first->record.name), frames->len);
        ScMaterial *frame = name != NULL ? g_hash_table_lookup(by_name, name) : NULL;
        if (frame == NULL || (frames->len == 0 && frame != first))
            break;
        g_ptr_array_add(materials, frame);
        g_ptr_array_add(frames, (gpointer)sc_level_texture(level, frame->texture));
    }
    g_autoptr(ScTexture) strip = sc_flip_book_new(frames);
    if (strip == NULL || !sc_level_put(level, SC_RECORD(strip), NULL))
        return;
    ScMaterial *joined = (ScMaterial *)sc_record_copy(&first->record);
    joined->flip_book = strip->record.id;
    for (guint i = 0; i < materials->len; i++)
        sc_record_unref(sc_level_swap(level, sc_record_key(materials->pdata[i]),
                                      i == 0 ? SC_RECORD(joined) : NULL));
}

static void make_flip_books(ScLevel *level)
{
    g_autoptr(ScLevel) read = sc_level_copy(level);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    const ScKinds kind = SC_KIND_BIT(SC_KIND_MATERIAL);
    for (ScWalk walk = sc_level_walk(read, kind); sc_walk_next(&walk);)
        g_hash_table_insert(by_name, (gpointer)sc_text(walk.record->name), SC_RECORD(walk.record));
    for (ScWalk walk = sc_level_walk(read, kind); sc_walk_next(&walk);)
        join_frames(level, by_name, sc_material_cast(walk.record));
}

ScLevel *sc_material_files_read(const char *const *paths, GPtrArray *warnings, ScProgress *progress,
                                GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *path = paths; *path != NULL; path++) {
        if (g_file_test(*path, G_FILE_TEST_IS_DIR))
            list_folder(*path, files);
        else
            g_ptr_array_add(files, g_strdup(*path));
    }
    g_autoptr(ScLevel) level = sc_level_new_bare();
    Reading reading = {level, warnings, progress};
    for (guint i = 0; i < files->len && reading.pixels <= MAX_PIXELS; i++) {
        read_file(&reading, files->pdata[i]);
        sc_progress_set(progress, (i + 1.0) / files->len);
        if (sc_progress_cancelled(progress, error))
            return NULL;
    }
    make_flip_books(level);
    if (sc_level_count(level, SC_KIND_MATERIAL) > 0)
        return g_steal_pointer(&level);
    if (warnings->len == 0)
        warn(&reading, paths[0], _("there are no images in it"));
    g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, warnings->pdata[0]);
    return NULL;
}
