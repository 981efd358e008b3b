/* Imports of the files that the benchmark is given, as `sconce import` does them but for the save.
 */
#include "bench.h"
#include "editor/exchange/import.h"
#include "model/level-query.h"

#include <stdio.h>

#define REPEATS 3
#define LONGEST_IMPORT_MS 3000

bool time_imports(char **paths)
{
    bool quick = true;
    printf("%-28s %9s %11s\n", "Import", "triangles", "ms by clock");
    for (; *paths != NULL; paths++) {
        const ScImportOptions options = sc_import_defaults(*paths);
        double best = INFINITY;
        size_t triangles = 0;
        for (int i = 0; i < REPEATS; i++) {
            g_autoptr(GError) error = NULL;
            const double start = wall_time();
            g_autoptr(ScImport) import = sc_import(*paths, &options, NULL, &error);
            best = fmin(best, wall_time() - start);
            if (import == NULL) {
                g_printerr("%s\n", error->message);
                return false;
            }
            triangles = sc_level_counts(import->level).triangles;
        }
        g_autofree char *name = g_filename_display_basename(*paths);
        printf("%-28s %9zu %11.0f\n", name, triangles, best);
        quick = quick && best < LONGEST_IMPORT_MS;
    }
    return quick;
}
