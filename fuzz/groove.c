#include "targets.h"

#include "editor/exchange/export.h"
#include "editor/exchange/export/patch.h"

/* With no edit, whatever the reader accepts must come out as it went in. */
static void patch_nothing(const ScImport *import)
{
    g_autoptr(ScImportRecord) record = sc_import_record_new();
    sc_text_set(&record->source, "input.wad");
    record->original = g_bytes_ref(import->original);
    sc_level_put(import->level, SC_RECORD(record), NULL);
    g_autoptr(ScPatch) patch = sc_patch_new(import->level);
    g_autoptr(GBytes) copy = sc_exporter_of_original(import->level)->patch(patch, NULL);
    g_assert(g_bytes_equal(copy, import->original));
    g_assert(patch->changes == 0 && patch->faults->len == 0);
}

bool fuzz_groove(GBytes *input, const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "input.wad", NULL);
    fuzz_write(path, input);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    ScSceneStatus status = {.files = files};
    g_autoptr(GError) error = NULL;
    g_autoptr(ScImport) import =
        sc_importer_for(path)->import(path, &(ScImportOptions){0}, &status, &error);
    if (import != NULL)
        patch_nothing(import);
    return fuzz_imported(import, error);
}
