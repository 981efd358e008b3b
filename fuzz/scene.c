#include "targets.h"

#include "editor/exchange/scene/scene.h"

#include <glib/gstdio.h>
#include <string.h>

void fuzz_write(const char *path, GBytes *input)
{
    /* Some versions of GLib do not cut short a file that they write in place. */
    g_remove(path);
    const bool written = g_file_set_contents_full(path, g_bytes_get_data(input, NULL),
                                                  (gssize)g_bytes_get_size(input),
                                                  G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    g_assert(written);
}

bool fuzz_imported(const ScImport *import, const GError *error)
{
    if (import == NULL)
        return fuzz_refused(error);
    for (GStrv warning = import->warnings; *warning != NULL; warning++)
        g_assert(g_utf8_validate(*warning, -1, NULL));
    fuzz_round_trip(import->level);
    return true;
}

static const char *name_for(GBytes *input)
{
    const char *start = g_bytes_get_region(input, 1, 0, 3);
    if (start != NULL && (start[0] == '{' || memcmp(start, "glT", 3) == 0))
        return "input.gltf";
    return start != NULL && memcmp(start, "ply", 3) == 0 ? "input.ply" : "input.obj";
}

/* An OBJ file is its own MTL file too. */
bool fuzz_scene(GBytes *input, const char *folder)
{
    g_autofree char *path = g_build_filename(folder, name_for(input), NULL);
    g_autofree char *library = g_build_filename(folder, "input.mtl", NULL);
    fuzz_write(path, input);
    fuzz_write(library, input);
    /* The input's length picks the options, so that a file alone repeats a finding. */
    const size_t choice = g_bytes_get_size(input) % 7;
    const ScImportOptions options = {.as_piece = choice == 0, .as_character = choice == 1};
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    ScSceneStatus status = {.files = files};
    g_autoptr(GError) error = NULL;
    g_autoptr(ScImport) import = sc_scene_import(path, &options, &status, &error);
    g_strfreev(status.refused);
    return fuzz_imported(import, error);
}
