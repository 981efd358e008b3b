/* Usage: format-reference write|check SOURCE_ROOT
 * Brings the level file's schema and its key reference up to date, or fails if they are not. */
#include "reference.h"

#include "model/file/disk.h"

#include <string.h>

#define SCHEMA "data/schema/sconce-level.schema.json"
#define MANUAL "docs/level-format.md"
#define MARKER "<!-- The rest is generated: meson compile -C build update-format-reference -->\n"

static char *manual_text(const char *path, GError **error)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return NULL;
    char *marker = strstr(text, MARKER);
    if (marker != NULL)
        *marker = '\0';
    g_autofree char *tables = key_tables_text();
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

int main(int argc, char **argv)
{
    if (argc != 3 || !(g_str_equal(argv[1], "write") || g_str_equal(argv[1], "check"))) {
        g_printerr("Usage: %s write|check SOURCE_ROOT\n", argv[0]);
        return 2;
    }
    const bool write = g_str_equal(argv[1], "write");
    g_autofree char *schema_path = g_build_filename(argv[2], SCHEMA, NULL);
    g_autofree char *manual_path = g_build_filename(argv[2], MANUAL, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *schema = schema_text();
    g_autofree char *manual = manual_text(manual_path, &error);
    if (manual != NULL && update(schema_path, schema, write, &error) &&
        update(manual_path, manual, write, &error))
        return 0;
    g_printerr("%s\n", error->message);
    return 1;
}
