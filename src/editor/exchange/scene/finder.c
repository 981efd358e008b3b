#include "editor/exchange/scene/finder.h"

#include "model/file/disk.h"

#include <string.h>

#define FILE_SCHEME "file://"

/* Below `base`, along `way` in any letter case. */
typedef struct {
    char *base;
    char *way;
} Folder;

struct ScFinder {
    GArray *folders; /* Folder */
};

static void clear_folder(gpointer data)
{
    g_free(((Folder *)data)->base);
    g_free(((Folder *)data)->way);
}

static void add_folder(ScFinder *finder, const char *base, const char *way)
{
    const Folder folder = {g_canonicalize_filename(base, NULL), g_strdup(way)};
    g_array_append_val(finder->folders, folder);
}

ScFinder *sc_finder_new(const char *scene_path, const char *further_folder)
{
    ScFinder *finder = g_new(ScFinder, 1);
    finder->folders = g_array_new(FALSE, FALSE, sizeof(Folder));
    g_array_set_clear_func(finder->folders, clear_folder);
    g_autofree char *beside = g_path_get_dirname(scene_path);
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

void sc_finder_free(ScFinder *finder)
{
    g_array_unref(finder->folders);
    g_free(finder);
}

void sc_finder_add_folder_of(ScFinder *finder, const char *path, const char *way)
{
    g_autofree char *folder = g_path_get_dirname(path);
    add_folder(finder, folder, way);
}

const char *sc_reference_name(const char *reference)
{
    const char *name = reference + strlen(reference);
    while (name > reference && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

char *sc_reference_to_utf8(const char *text)
{
    char *converted = NULL;
    if (!g_utf8_validate(text, -1, NULL))
        converted = g_convert(text, -1, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
    return converted != NULL ? converted : g_utf8_make_valid(text, -1);
}

char *sc_reference_folded(const char *name)
{
    g_autofree char *utf8 = sc_reference_to_utf8(name);
    g_autofree char *lower = g_utf8_casefold(utf8, -1);
    return g_utf8_normalize(lower, -1, G_NORMALIZE_DEFAULT);
}

static char *find_entry(const char *folder, const char *name)
{
    g_autofree char *exact = g_build_filename(folder, name, NULL);
    if (g_file_test(exact, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&exact);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autofree char *wanted = sc_reference_folded(name);
    const char *entry = NULL;
    while (entries != NULL && (entry = g_dir_read_name(entries)) != NULL) {
        g_autofree char *candidate = sc_reference_folded(entry);
        if (g_str_equal(candidate, wanted))
            return g_build_filename(folder, entry, NULL);
    }
    return NULL;
}

char *sc_folder_find(const char *folder, const char *way)
{
    g_auto(GStrv) parts = g_strsplit(way, "/", -1);
    char *path = g_strdup(folder);
    for (GStrv part = parts; path != NULL && *part != NULL; part++) {
        g_autofree char *parent = g_steal_pointer(&path);
        path = find_entry(parent, *part);
    }
    return path;
}

static char *find_below(const Folder *folder, const char *relative)
{
    g_autofree char *way = g_strconcat(folder->way, "/", relative, NULL);
    g_autofree char *path = sc_folder_find(folder->base, way);
    if (path == NULL || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return NULL;
    return g_canonicalize_filename(path, NULL);
}

static char *find_spelling(const ScFinder *finder, const char *spelling)
{
    if (g_path_is_absolute(spelling) && g_file_test(spelling, G_FILE_TEST_IS_REGULAR))
        return g_canonicalize_filename(spelling, NULL);
    for (const char *end = spelling; end != NULL; end = strchr(end + 1, '/')) {
        for (guint i = 0; i < finder->folders->len; i++) {
            char *path = find_below(&g_array_index(finder->folders, Folder, i), end);
            if (path != NULL)
                return path;
        }
    }
    return NULL;
}

char *sc_finder_find(const ScFinder *finder, const char *reference)
{
    const bool uri = g_str_has_prefix(reference, FILE_SCHEME);
    g_autofree char *plain = g_strdup(reference + (uri ? strlen(FILE_SCHEME) : 0));
    g_strstrip(g_strdelimit(g_strdelimit(plain, "\\", '/'), "\"", ' '));
    if (plain[0] == '\0')
        return NULL;
    char *path = find_spelling(finder, plain);
    g_autofree char *unescaped = g_uri_unescape_string(plain, NULL);
    if (path == NULL && unescaped != NULL && !g_str_equal(unescaped, plain))
        path = find_spelling(finder, g_strdelimit(unescaped, "\\", '/'));
    return path;
}
