#include "editor/exchange/scene/finder.h"

#include "model/file/disk.h"

#include <stdlib.h>
#include <string.h>

#define FILE_SCHEME "file://"
#define ASSET_FOLDER "assets"
/* How far above a scene that folder may be, and how deep a search goes. */
#define ASSET_DEPTH 5

struct ScFinder {
    char *scene_folder;
    GPtrArray *folders;   /* those that are searched, in order */
    GPtrArray *readable;  /* real paths of folders and files */
    GHashTable *listings; /* a folder to its listing: folded names to names */
    GHashTable *refused;  /* a reference to the real path that it led to */
    GHashTable *assets;   /* a folded name to its path; NULL until one is looked for */
};

static GHashTable *text_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static GHashTable *listings_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)g_hash_table_unref);
}

const char *sc_reference_name(const char *reference)
{
    const char *name = reference + strlen(reference);
    while (name > reference && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

char *sc_reference_folded(const char *name)
{
    g_autofree char *utf8 = g_utf8_make_valid(name, -1);
    g_autofree char *lower = g_utf8_casefold(utf8, -1);
    return g_utf8_normalize(lower, -1, G_NORMALIZE_DEFAULT);
}

/* Kept, so that many missing textures do not each read the folder. */
static GHashTable *listing_of(GHashTable *listings, const char *folder)
{
    GHashTable *listing = g_hash_table_lookup(listings, folder);
    if (listing != NULL)
        return listing;
    listing = text_table_new();
    g_hash_table_insert(listings, g_strdup(folder), listing);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *entry; entries != NULL && (entry = g_dir_read_name(entries)) != NULL;)
        g_hash_table_insert(listing, sc_reference_folded(entry), g_strdup(entry));
    return listing;
}

static char *find_entry(GHashTable *listings, const char *folder, const char *name)
{
    g_autofree char *exact = g_build_filename(folder, name, NULL);
    if (g_file_test(exact, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&exact);
    g_autofree char *wanted = sc_reference_folded(name);
    const char *entry = g_hash_table_lookup(listing_of(listings, folder), wanted);
    return entry != NULL ? g_build_filename(folder, entry, NULL) : NULL;
}

static char *follow(GHashTable *listings, const char *folder, const char *way)
{
    g_auto(GStrv) parts = g_strsplit(way, "/", -1);
    char *path = g_strdup(folder);
    for (GStrv part = parts; path != NULL && *part != NULL; part++) {
        g_autofree char *parent = g_steal_pointer(&path);
        path = find_entry(listings, parent, *part);
    }
    return path;
}

char *sc_folder_find(const char *folder, const char *way)
{
    g_autoptr(GHashTable) listings = listings_new();
    return follow(listings, folder, way);
}

/* Links along `way` are not followed, so a link called `textures` allows nothing. */
static void add_folder(ScFinder *finder, const char *base, const char *way)
{
    g_autofree char *real = realpath(base, NULL);
    g_autofree char *found = real != NULL ? follow(finder->listings, real, way) : NULL;
    if (found == NULL)
        return;
    g_autofree char *folder = g_canonicalize_filename(found, NULL);
    if (g_ptr_array_find_with_equal_func(finder->folders, folder, g_str_equal, NULL))
        return;
    g_ptr_array_add(finder->folders, g_strdup(folder));
    g_ptr_array_add(finder->readable, g_steal_pointer(&folder));
}

void sc_finder_add_folder_of(ScFinder *finder, const char *path, const char *way)
{
    g_autofree char *folder = g_path_get_dirname(path);
    add_folder(finder, folder, way);
}

void sc_finder_search_beside(ScFinder *finder, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (!g_ptr_array_find_with_equal_func(finder->folders, folder, g_str_equal, NULL))
        g_ptr_array_add(finder->folders, g_steal_pointer(&folder));
}

ScFinder *sc_finder_new(const char *scene_path, const char *further_folder)
{
    g_autofree char *beside = g_path_get_dirname(scene_path);
    ScFinder *finder = g_new(ScFinder, 1);
    *finder = (ScFinder){
        .scene_folder = realpath(beside, NULL),
        .folders = g_ptr_array_new_with_free_func(g_free),
        .readable = g_ptr_array_new_with_free_func(g_free),
        .listings = listings_new(),
        .refused = text_table_new(),
    };
    g_autofree char *stem = sc_path_stem(scene_path);
    /* Where FBX exporters copy a scene's textures to. */
    g_autofree char *media = g_strconcat(stem, ".fbm", NULL);
    add_folder(finder, beside, "");
    if (further_folder != NULL)
        add_folder(finder, further_folder, "");
    add_folder(finder, beside, "textures");
    add_folder(finder, beside, media);
    add_folder(finder, beside, "../textures");
    return finder;
}

void sc_finder_allow(ScFinder *finder, const char *const *paths)
{
    for (size_t i = 0; paths != NULL && paths[i] != NULL; i++) {
        char *real = realpath(paths[i], NULL);
        if (real != NULL)
            g_ptr_array_add(finder->readable, real);
    }
}

void sc_finder_free(ScFinder *finder)
{
    g_clear_pointer(&finder->assets, g_hash_table_unref);
    g_hash_table_unref(finder->refused);
    g_hash_table_unref(finder->listings);
    g_ptr_array_unref(finder->readable);
    g_ptr_array_unref(finder->folders);
    g_free(finder->scene_folder);
    g_free(finder);
}

static bool lies_in(const char *path, const char *place)
{
    const size_t length = strlen(place);
    return g_str_has_prefix(path, place) &&
           (path[length] == '\0' || path[length] == '/' || place[length - 1] == '/');
}

/* Whether `path` is a regular file that may be read. Any other regular file is noted. */
static bool admit(ScFinder *finder, const char *path, const char *reference)
{
    g_autofree char *real = path != NULL ? realpath(path, NULL) : NULL;
    if (real == NULL || !g_file_test(real, G_FILE_TEST_IS_REGULAR))
        return false;
    for (guint i = 0; i < finder->readable->len; i++) {
        if (lies_in(real, finder->readable->pdata[i])) {
            g_hash_table_remove(finder->refused, reference);
            return true;
        }
    }
    if (!g_hash_table_contains(finder->refused, reference))
        g_hash_table_insert(finder->refused, g_strdup(reference), g_steal_pointer(&real));
    return false;
}

bool sc_finder_may_read(ScFinder *finder, const char *path)
{
    return admit(finder, path, path);
}

static char *find_spelling(ScFinder *finder, const char *spelling, const char *reference)
{
    if (g_path_is_absolute(spelling) && admit(finder, spelling, reference))
        return realpath(spelling, NULL);
    for (const char *end = spelling; end != NULL; end = strchr(end + 1, '/')) {
        for (guint i = 0; i < finder->folders->len; i++) {
            g_autofree char *path = follow(finder->listings, finder->folders->pdata[i], end);
            if (admit(finder, path, reference))
                return realpath(path, NULL);
        }
    }
    return NULL;
}

char *sc_finder_find(ScFinder *finder, const char *reference)
{
    const bool uri = g_str_has_prefix(reference, FILE_SCHEME);
    g_autofree char *plain = g_strdup(reference + (uri ? strlen(FILE_SCHEME) : 0));
    g_strstrip(g_strdelimit(g_strdelimit(plain, "\\", '/'), "\"", ' '));
    if (plain[0] == '\0')
        return NULL;
    char *path = find_spelling(finder, plain, reference);
    g_autofree char *unescaped = g_uri_unescape_string(plain, NULL);
    if (path == NULL && unescaped != NULL && !g_str_equal(unescaped, plain))
        path = find_spelling(finder, g_strdelimit(unescaped, "\\", '/'), reference);
    return path;
}

bool sc_finder_has_refused(const ScFinder *finder, const char *reference)
{
    return g_hash_table_contains(finder->refused, reference);
}

static GList *sorted_values(GHashTable *texts)
{
    return g_list_sort(g_hash_table_get_values(texts), (GCompareFunc)strcmp);
}

/* Of namesakes the first counts: a folder's own files, and then its folders in order. */
static void list_assets(ScFinder *finder, const char *folder, int depth)
{
    g_autoptr(GList) names = sorted_values(listing_of(finder->listings, folder));
    for (int pass = 0; pass < 2; pass++) {
        for (const GList *name = names; name != NULL; name = name->next) {
            g_autofree char *path = g_build_filename(folder, name->data, NULL);
            g_autofree char *folded = sc_reference_folded(name->data);
            if (folded[0] == '.' || g_file_test(path, G_FILE_TEST_IS_SYMLINK))
                continue;
            if (pass == 1 && depth > 0 && g_file_test(path, G_FILE_TEST_IS_DIR))
                list_assets(finder, path, depth - 1);
            else if (g_str_has_suffix(folded, ".png") &&
                     g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                     !g_hash_table_contains(finder->assets, folded))
                g_hash_table_insert(finder->assets, g_steal_pointer(&folded),
                                    g_steal_pointer(&path));
        }
    }
}

char *sc_finder_find_asset(ScFinder *finder, const char *name)
{
    if (finder->assets == NULL) {
        finder->assets = text_table_new();
        list_assets(finder, finder->scene_folder, ASSET_DEPTH);
        g_autofree char *above = g_strdup(finder->scene_folder);
        for (int up = 0; up < ASSET_DEPTH && strchr(above, '/') != NULL; up++) {
            if (g_str_equal(sc_reference_name(above), ASSET_FOLDER)) {
                list_assets(finder, above, ASSET_DEPTH);
                break;
            }
            *strrchr(above, '/') = '\0';
        }
    }
    g_autofree char *folded = sc_reference_folded(name);
    return g_strdup(g_hash_table_lookup(finder->assets, folded));
}

GStrv sc_finder_report(const ScFinder *finder, ScNotes *notes)
{
    g_autoptr(GStrvBuilder) unique = g_strv_builder_new();
    g_autoptr(GList) paths = sorted_values(finder->refused);
    for (const GList *path = paths; path != NULL; path = path->next) {
        if (path->prev != NULL && g_str_equal(path->prev->data, path->data))
            continue;
        g_autofree char *shown = g_filename_display_name(path->data);
        sc_notes_name(notes, SC_NOTE_OUTSIDE_FILE, shown);
        g_strv_builder_add(unique, path->data);
    }
    return g_strv_builder_end(unique);
}
