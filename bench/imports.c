/* Imports, as `sconce import` does them but for the save. */
#include "bench.h"
#include "editor/exchange/import.h"
#include "model/level/level-query.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/resource.h>

#define REPEATS 3
#define MAX_IMPORT_MS 3000
#define MIN_MATERIALS 5000
#define MAX_MATERIALS 80000
#define FACES_IN_A_ROW 250

/* Takes in the worker processes that read the files, once they have ended. */
static double time_with_children(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return process_time() + 1e3 * (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-3 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static void write_materials(const char *obj_path, const char *mtl_path, int count)
{
    g_autoptr(GString) obj = g_string_new("mtllib many.mtl\n");
    g_autoptr(GString) mtl = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        const int x = i % FACES_IN_A_ROW;
        const int z = i / FACES_IN_A_ROW;
        g_string_append_printf(mtl, "newmtl m%d\nKd 0.%02d 0.%02d 0.%d\n", i, i % 100,
                               i / 100 % 100, i / 10000);
        g_string_append_printf(obj, "v %d 0 %d\nv %d 0 %d\nv %d 0 %d\nusemtl m%d\nf -3 -2 -1\n", x,
                               z, x, z + 1, x + 1, z, i);
    }
    g_autoptr(GError) error = NULL;
    if (g_file_set_contents(obj_path, obj->str, -1, &error))
        g_file_set_contents(mtl_path, mtl->str, -1, &error);
    g_assert_no_error(error);
}

void time_many_materials(void)
{
    g_autofree char *folder = g_dir_make_tmp("sconce-bench-XXXXXX", NULL);
    g_autofree char *obj = g_build_filename(folder, "many.obj", NULL);
    g_autofree char *mtl = g_build_filename(folder, "many.mtl", NULL);
    for (int count = MIN_MATERIALS; count <= MAX_MATERIALS; count *= 4) {
        write_materials(obj, mtl, count);
        const ScImportOptions options = sc_import_defaults(obj);
        g_autoptr(GError) error = NULL;
        const double start = time_with_children();
        g_autoptr(ScImport) import = sc_import(obj, &options, NULL, &error);
        const double taken = time_with_children() - start;
        g_assert_no_error(error);
        printf("OBJ with %d materials, of which the level has %u: %.0f ms of CPU\n", count,
               sc_level_count(import->level, SC_KIND_MATERIAL), taken);
    }
    g_remove(obj);
    g_remove(mtl);
    g_rmdir(folder);
}

bool time_imports(char **paths)
{
    bool quick = true;
    printf("%-28s %9s %11s %9s\n", "Import", "triangles", "ms by clock", "ms of CPU");
    for (; *paths != NULL; paths++) {
        const ScImportOptions options = sc_import_defaults(*paths);
        double best = INFINITY;
        double best_cpu = INFINITY;
        size_t triangles = 0;
        for (int i = 0; i < REPEATS; i++) {
            g_autoptr(GError) error = NULL;
            const double start = wall_time();
            const double start_cpu = time_with_children();
            g_autoptr(ScImport) import = sc_import(*paths, &options, NULL, &error);
            best = fmin(best, wall_time() - start);
            best_cpu = fmin(best_cpu, time_with_children() - start_cpu);
            if (import == NULL) {
                g_printerr("%s\n", error->message);
                return false;
            }
            triangles = sc_level_counts(import->level).triangles;
        }
        g_autofree char *name = g_filename_display_basename(*paths);
        printf("%-28s %9zu %11.0f %9.0f\n", name, triangles, best, best_cpu);
        quick = quick && best < MAX_IMPORT_MS;
    }
    return quick;
}
