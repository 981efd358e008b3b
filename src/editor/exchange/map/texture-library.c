#include "editor/exchange/map/texture-library.h"

#include "editor/exchange/map/solids.h"
#include "editor/exchange/map/wad.h"
#include "editor/exchange/scene/finder.h"
#include "editor/exchange/scene/input-file.h"
#include "editor/files/folder.h"
#include "editor/files/image.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

/* Also ends a loop of symbolic links. */
#define FOLDER_DEPTH 4
/* Marks an image that has full-bright pixels. */
#define FULL_BRIGHT_SUFFIX "_fbr"

/* One place to look in: an image folder or a WAD. */
typedef struct {
    char *path;
    GHashTable *images; /* a name to its file; NULL for a WAD */
    ScWad *wad;
    bool opened; /* a WAD is read once a texture is looked for in it */
} Location;

struct ScTextureLibrary {
    ScSceneStatus *status;
    ScNotes *notes;
    ScFinder *finder; /* decides what may be read */
    /* WADs and palettes are also looked for above the map, where nothing else may be read. */
    ScFinder *game_finder;
    GHashTable *game_folders; /* the real paths of those that may hold them */
    GPtrArray *locations;     /* in the order of the search */
    GPtrArray *missing_wads;
    ScWadPalette palette;
    bool palette_sought, palette_found;
};

static void free_location(gpointer data)
{
    Location *location = data;
    g_clear_pointer(&location->images, g_hash_table_unref);
    g_clear_pointer(&location->wad, sc_wad_free);
    g_free(location->path);
    g_free(location);
}

static Location *add_location(ScTextureLibrary *library, const char *path)
{
    Location *location = g_new0(Location, 1);
    location->path = g_canonicalize_filename(path, NULL);
    g_ptr_array_add(library->locations, location);
    return location;
}

static void add_wad(ScTextureLibrary *library, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    for (guint i = 0; i < library->locations->len; i++) {
        if (g_str_equal(((const Location *)library->locations->pdata[i])->path, absolute))
            return;
    }
    add_location(library, path);
}

static bool is_image(const char *name)
{
    static const char *const suffixes[] = {".png", ".tga", ".jpg", ".jpeg", ".bmp"};
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        if (sc_path_has_suffix(name, suffixes[i]))
            return true;
    }
    return false;
}

/* Undoes the spellings that file names use for characters of texture names, such as `star_` for
 * `*`. */
static char *respelled(const char *stem)
{
    static const char *const starts[][2] = {
        {"star_", "*"}, {"#", "*"}, {"plus_", "+"}, {"minu_", "-"}, {"divd_", "/"}};
    const char *sign = "";
    for (size_t i = 0; i < G_N_ELEMENTS(starts) && sign[0] == '\0'; i++) {
        if (g_str_has_prefix(stem, starts[i][0])) {
            sign = starts[i][1];
            stem += strlen(starts[i][0]);
        }
    }
    const size_t cut = g_str_has_suffix(stem, FULL_BRIGHT_SUFFIX) ? strlen(FULL_BRIGHT_SUFFIX) : 0;
    return g_strdup_printf("%s%.*s", sign, (int)(strlen(stem) - cut), stem);
}

static void offer(Location *location, const char *name, const char *path)
{
    if (!g_hash_table_contains(location->images, name))
        g_hash_table_insert(location->images, sc_reference_folded(name), g_strdup(path));
}

/* An image is found by its own name and, as in Quake 2, by "folder/name". */
static void add_folder(ScTextureLibrary *library, const char *folder, int depth)
{
    Location *location = add_location(library, folder);
    location->images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    sc_folder_list(location->path, depth, files);
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < files->len; i++) {
            const char *path = files->pdata[i];
            if (sc_path_has_suffix(path, ".wad"))
                add_wad(library, path);
            if (!is_image(path))
                continue;
            const char *below = path + strlen(location->path);
            g_autofree char *way = g_strndup(below, strrchr(below, '.') - below);
            g_autofree char *name = sc_reference_folded(way + (way[0] == '/'));
            g_autofree char *other = respelled(sc_reference_name(name));
            offer(location, pass == 0 ? name : other, path);
            offer(location, sc_reference_name(name), path);
        }
    }
}

static bool open_wad(ScTextureLibrary *library, Location *location, GError **error)
{
    location->opened = true;
    g_autoptr(GBytes) file = sc_input_file_read(library->status, location->path, error);
    location->wad = file != NULL ? sc_wad_parse(file, error) : NULL;
    if (location->wad == NULL)
        sc_prefix_path(error, sc_reference_name(location->path));
    return location->wad != NULL;
}

/* NULL for a folder, and for a WAD that cannot be read. */
static const ScWad *wad_of(ScTextureLibrary *library, Location *location)
{
    g_autoptr(GError) error = NULL;
    if (location->images != NULL || location->opened)
        return location->wad;
    location->opened = true;
    if (sc_finder_may_read(library->finder, location->path) && !open_wad(library, location, &error))
        sc_notes_name(library->notes, SC_NOTE_UNREADABLE_WAD, error->message);
    return location->wad;
}

/* The folder along `way` from that of `path`, with its usual folders for WADs. */
static void add_game_folder(ScTextureLibrary *library, const char *path, const char *way)
{
    static const char *const below[] = {".", "wads", "wad", "gfx"};
    sc_finder_add_folder_of(library->game_finder, path, way);
    g_autofree char *beside = g_path_get_dirname(path);
    g_autofree char *real = realpath(beside, NULL);
    for (size_t i = 0; real != NULL && i < G_N_ELEMENTS(below); i++) {
        g_autofree char *whole_way = g_build_filename(way, below[i], NULL);
        g_autofree char *folder = sc_folder_find(real, whole_way);
        if (folder != NULL)
            g_hash_table_add(library->game_folders, g_canonicalize_filename(folder, NULL));
    }
}

/* A WAD or a palette that may be read, or NULL. `refused` tells whether there is one that may not.
 */
static char *find_game_file(ScTextureLibrary *library, const char *reference, const char *suffix,
                            bool *refused)
{
    g_autofree char *above = sc_finder_find(library->game_finder, reference);
    g_autofree char *folder = above != NULL ? g_path_get_dirname(above) : NULL;
    if (above != NULL && sc_path_has_suffix(above, suffix) &&
        g_hash_table_contains(library->game_folders, folder))
        sc_finder_allow(library->finder, (const char *const[]){above, NULL});
    char *path = sc_finder_find(library->finder, reference);
    if (path == NULL && above != NULL && sc_finder_may_read(library->finder, above))
        path = g_strdup(above);
    *refused = path == NULL && (above != NULL || sc_finder_has_refused(library->finder, reference));
    return path;
}

static void add_named_wads(ScTextureLibrary *library, const char *wads)
{
    g_auto(GStrv) names = g_strsplit(wads, ";", -1);
    for (GStrv name = names; *name != NULL; name++) {
        bool refused;
        g_autofree char *path = find_game_file(library, *name, ".wad", &refused);
        if (path != NULL)
            add_wad(library, path);
        else if (!refused && g_strstrip(*name)[0] != '\0')
            g_ptr_array_add(library->missing_wads, g_strdup(sc_reference_name(*name)));
    }
}

ScTextureLibrary *sc_texture_library_new(const char *map_path, const ScImportOptions *options,
                                         const char *wads, ScSceneStatus *status, ScNotes *notes,
                                         GError **error)
{
    const char *further = options->textures;
    const bool folder = further != NULL && g_file_test(further, G_FILE_TEST_IS_DIR);
    g_autoptr(ScTextureLibrary) library = g_new(ScTextureLibrary, 1);
    *library = (ScTextureLibrary){
        .status = status,
        .notes = notes,
        .finder = sc_finder_new(map_path, folder ? further : NULL),
        .game_finder = sc_finder_new(map_path, folder ? further : NULL),
        .game_folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .locations = g_ptr_array_new_with_free_func(free_location),
        .missing_wads = g_ptr_array_new_with_free_func(g_free),
    };
    sc_finder_allow(library->finder, options->allowed);
    sc_finder_allow(library->finder, (const char *const[]){further, NULL});
    /* A map lies in maps/ of the game's folder, or in a folder below that. */
    add_game_folder(library, map_path, "..");
    add_game_folder(library, map_path, "../..");
    if (folder)
        add_folder(library, further, FOLDER_DEPTH);
    else if (further != NULL && !open_wad(library, add_location(library, further), error))
        return NULL;
    add_named_wads(library, wads);
    g_autofree char *beside = g_path_get_dirname(map_path);
    g_autofree char *stem = sc_path_stem(map_path);
    g_autofree char *own = g_strconcat(stem, SC_MAP_TEXTURES_SUFFIX, NULL);
    const char *const ways[] = {own, "textures", "../textures"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autofree char *path = sc_folder_find(beside, ways[i]);
        if (path != NULL)
            add_folder(library, path, FOLDER_DEPTH);
    }
    add_folder(library, beside, 1);
    return g_steal_pointer(&library);
}

void sc_texture_library_free(ScTextureLibrary *library)
{
    sc_finder_free(library->finder);
    sc_finder_free(library->game_finder);
    g_hash_table_unref(library->game_folders);
    g_ptr_array_unref(library->locations);
    g_ptr_array_unref(library->missing_wads);
    g_free(library);
}

GStrv sc_texture_library_report(const ScTextureLibrary *library)
{
    return sc_finder_report(library->finder, library->notes);
}

static bool read_palette_file(ScTextureLibrary *library)
{
    bool refused;
    g_autofree char *path = find_game_file(library, "gfx/palette.lmp", "/palette.lmp", &refused);
    if (path == NULL)
        return false;
    g_autoptr(GBytes) file = sc_input_file_read(library->status, path, NULL);
    if (sc_bytes_size(file) < sizeof library->palette) {
        sc_notes_name(library->notes, SC_NOTE_UNREADABLE_WAD, _("palette.lmp is not 768 bytes"));
        return false;
    }
    memcpy(&library->palette, g_bytes_get_data(file, NULL), sizeof library->palette);
    return true;
}

static bool find_palette(ScTextureLibrary *library)
{
    for (guint i = 0; i < library->locations->len; i++) {
        const Location *location = library->locations->pdata[i];
        if (location->images == NULL && sc_finder_may_read(library->finder, location->path))
            add_game_folder(library, location->path, ".");
    }
    if (read_palette_file(library))
        return true;
    for (guint i = 0; i < library->locations->len; i++) {
        const ScWad *wad = wad_of(library, library->locations->pdata[i]);
        if (wad != NULL && sc_wad_palette(wad) != NULL) {
            library->palette = *sc_wad_palette(wad);
            return true;
        }
    }
    library->palette = sc_wad_palette_guess();
    return false;
}

static const ScWadPalette *palette_for(ScTextureLibrary *library, const Location *location)
{
    if (sc_wad_palette(location->wad) != NULL)
        return sc_wad_palette(location->wad);
    if (!library->palette_sought)
        library->palette_found = find_palette(library);
    library->palette_sought = true;
    if (!library->palette_found)
        sc_notes_name(library->notes, SC_NOTE_NO_PALETTE, sc_reference_name(location->path));
    return &library->palette;
}

static ScTexture *load_from_wad(ScTextureLibrary *library, const Location *location,
                                const char *name, bool holes, GError **error)
{
    ScWadImage image;
    if (!sc_wad_image(location->wad, name, &image, error))
        return NULL;
    const ScWadPalette *palette = image.palette ? image.palette : palette_for(library, location);
    g_autoptr(GBytes) pixels = sc_wad_image_pixels(&image, palette, holes);
    return sc_texture_from_pixels(pixels, image.width, image.height, error);
}

/* An image that was taken out of a WAD without alpha still has the game's colour for a hole. */
static ScTexture *with_holes(const ScTexture *texture, GError **error)
{
    static const ScColor half_life = {0, 0, 255};
    static const ScColor quake = {159, 91, 83};
    const size_t size = g_bytes_get_size(texture->pixels);
    ScRgba *pixels = g_memdup2(g_bytes_get_data(texture->pixels, NULL), size);
    for (ScRgba *pixel = pixels; pixel < pixels + size / sizeof(ScRgba); pixel++) {
        const ScColor color = {pixel->r, pixel->g, pixel->b};
        if (sc_color_equal(color, half_life) || sc_color_equal(color, quake))
            *pixel = (ScRgba){0};
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, size);
    return sc_texture_from_pixels(bytes, texture->width, texture->height, error);
}

static ScTexture *load_image(ScTextureLibrary *library, const char *path, bool holes,
                             GError **error)
{
    g_autoptr(GBytes) file = sc_input_file_read(library->status, path, error);
    g_autoptr(ScTexture) texture = file != NULL ? sc_texture_from_file_bytes(file, error) : NULL;
    return texture != NULL && holes ? with_holes(texture, error) : g_steal_pointer(&texture);
}

static const char *image_on(const Location *location, const char *name)
{
    if (location->images == NULL)
        return NULL;
    g_autofree char *folded = g_strdelimit(sc_reference_folded(name), "\\", '/');
    const char *path = g_hash_table_lookup(location->images, folded);
    return path != NULL ? path : g_hash_table_lookup(location->images, sc_reference_name(folded));
}

bool sc_texture_library_has(ScTextureLibrary *library, const char *name)
{
    for (guint i = 0; i < library->locations->len; i++) {
        Location *location = library->locations->pdata[i];
        if (image_on(location, name) != NULL ||
            (wad_of(library, location) != NULL && sc_wad_has(location->wad, name)))
            return true;
    }
    return false;
}

ScTexture *sc_texture_library_load(ScTextureLibrary *library, const char *name, bool holes)
{
    for (guint i = 0; i < library->locations->len; i++) {
        Location *location = library->locations->pdata[i];
        const char *image = image_on(location, name);
        if (image != NULL && !sc_finder_may_read(library->finder, image))
            return NULL;
        if (image == NULL &&
            (wad_of(library, location) == NULL || !sc_wad_has(location->wad, name)))
            continue;
        g_autoptr(GError) error = NULL;
        ScTexture *texture = image != NULL ? load_image(library, image, holes, &error)
                                           : load_from_wad(library, location, name, holes, &error);
        if (texture == NULL) {
            g_autofree char *entry = g_strdup_printf("%s [%s]", name, error->message);
            sc_notes_name(library->notes, SC_NOTE_UNREADABLE_TEXTURE, entry);
            return NULL;
        }
        sc_text_set(&texture->record.name, name);
        sc_text_set(&texture->source, image != NULL ? image : location->path);
        return texture;
    }
    sc_notes_name(library->notes, SC_NOTE_MISSING_TEXTURE, name);
    for (guint i = 0; i < library->missing_wads->len; i++)
        sc_notes_name(library->notes, SC_NOTE_MISSING_WAD, library->missing_wads->pdata[i]);
    return NULL;
}
