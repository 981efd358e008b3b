/* Usage: format-reference write|check SOURCE_ROOT
 * Brings the level file's schema and key tables, and the list of shortcuts, up to date, or fails if
 * they are not. */
#include "reference.h"

#include "model/file/disk.h"

#include <string.h>

#define SCHEMA "data/schema/sconce-level.schema.json"
#define FORMAT_PAGE "docs/reference/level-format.md"
#define SHORTCUTS_PAGE "docs/reference/shortcuts.md"
#define MARKER "<!-- The rest is generated: meson compile -C build update-format-reference -->\n"

static char *page_text(const char *path, const char *tables, GError **error)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return NULL;
    char *marker = strstr(text, MARKER);
    if (marker != NULL)
        *marker = '\0';
    return g_strconcat(text, MARKER, tables, NULL);
}

static bool update(const char *path, const char *text, bool write, GError **error)
{
    g_autoptr(GBytes) wanted = g_bytes_new(text, strlen(text));
    g_autoptr(GBytes) found = sc_disk_read(path, NULL);
    if (found != NULL && g_bytes_equal(found, wanted))
        return true;
    if (write)
        return sc_disk_write(path, wanted, error);
    return sc_fail(error, SC_ERROR_INVALID,
                   "%s is out of date; run: meson compile -C build update-format-reference", path);
}

static bool update_page(const char *root, const char *name, const char *tables, bool write,
                        GError **error)
{
    g_autofree char *path = g_build_filename(root, name, NULL);
    g_autofree char *text = page_text(path, tables, error);
    return text != NULL && update(path, text, write, error);
}

int main(int argc, char **argv)
{
    if (argc != 3 || !(g_str_equal(argv[1], "write") || g_str_equal(argv[1], "check"))) {
        g_printerr("Usage: %s write|check SOURCE_ROOT\n", argv[0]);
        return 2;
    }
    const bool write = g_str_equal(argv[1], "write");
    g_autofree char *schema_path = g_build_filename(argv[2], SCHEMA, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *schema = schema_text();
    g_autofree char *keys = key_tables_text();
    g_autofree char *shortcuts = shortcut_tables_text();
    if (update(schema_path, schema, write, &error) &&
        update_page(argv[2], FORMAT_PAGE, keys, write, &error) &&
        update_page(argv[2], SHORTCUTS_PAGE, shortcuts, write, &error))
        return 0;
    g_printerr("%s\n", error->message);
    return 1;
}
