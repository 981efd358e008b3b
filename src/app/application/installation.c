#include "app/application/installation.h"

#include "config.h"

#include <glib.h>
#include <string.h>

/* `built` is relative to the build folder, and `installed` to the prefix unless it is absolute. */
static char *find(const char *built, const char *installed)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program != NULL ? program : "/");
    g_autofree char *sign_of_build = g_build_filename(folder, "meson-info", NULL);
    if (g_file_test(sign_of_build, G_FILE_TEST_IS_DIR))
        return g_build_filename(folder, built, NULL);
    if (!g_str_has_suffix(folder, "/" SC_BIN_DIR))
        return g_canonicalize_filename(installed, SC_PREFIX);
    g_autofree char *prefix = g_strndup(folder, strlen(folder) - strlen(SC_BIN_DIR));
    return g_canonicalize_filename(installed, prefix);
}

char *sc_installation_locale_folder(void)
{
    return find("po", SC_LOCALE_DIR);
}

char *sc_installation_level(const char *name)
{
    g_autofree char *built = g_strdup_printf("data/%s.sconce", name);
    g_autofree char *installed = g_strdup_printf(SC_DATA_DIR "/%s.sconce", name);
    return find(built, installed);
}

char *sc_installation_examples_folder(void)
{
    return find("examples", SC_DATA_DIR "/examples");
}
