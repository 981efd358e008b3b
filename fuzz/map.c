#include "targets.h"

#include "editor/exchange/map/map.h"

/* In cells. Large, so that a large brush does not take all the time. */
#define LONG_EDGE 1000

/* The importer looks for textures up to two folders above a map. */
static char *write_map(GBytes *input, const char *folder)
{
    g_autofree char *maps = g_build_filename(folder, "game", "maps", NULL);
    char *path = g_build_filename(maps, "input.map", NULL);
    g_mkdir_with_parents(maps, 0700);
    fuzz_write(path, input);
    return path;
}

bool fuzz_map(GBytes *input, const char *folder)
{
    g_autofree char *path = write_map(input, folder);
    ScImportOptions options = sc_import_defaults(path);
    /* The input's length picks the options, so that a file alone repeats a finding. */
    options.max_edge = g_bytes_get_size(input) % 2 == 0 ? LONG_EDGE : 0;
    options.as_piece = g_bytes_get_size(input) % 5 == 0;
    options.textures = SOURCE_ROOT "/fuzz/corpus/wad/quake.wad";
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    ScSceneStatus status = {.files = files};
    g_autoptr(GError) error = NULL;
    g_autoptr(ScImport) import = sc_map_import(path, &options, &status, &error);
    return fuzz_imported(import, error);
}
