#include "editor/files/folder.h"

#include <string.h>

static int compare_texts(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void sc_folder_list(const char *folder, int depth, GPtrArray *files)
{
    g_autoptr(GDir) entries = depth > 0 ? g_dir_open(folder, 0, NULL) : NULL;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *entry; entries != NULL && (entry = g_dir_read_name(entries)) != NULL;) {
        if (entry[0] != '.')
            g_ptr_array_add(paths, g_build_filename(folder, entry, NULL));
    }
    g_ptr_array_sort(paths, compare_texts);
    for (guint i = 0; i < paths->len; i++) {
        if (g_file_test(paths->pdata[i], G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(files, g_strdup(paths->pdata[i]));
    }
    for (guint i = 0; i < paths->len; i++)
        sc_folder_list(paths->pdata[i], depth - 1, files);
}
