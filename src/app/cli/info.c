#include "app/cli/command.h"

#include "model/level/level-query.h"

#include <glib/gi18n.h>

typedef struct {
    const char *key;
    const char *label;
    size_t count;
} Row;

/* printf() would count bytes, and not characters. */
static void print_rows(const Row *rows, size_t count)
{
    long widest = 0;
    for (size_t i = 0; i < count; i++)
        widest = MAX(widest, g_utf8_strlen(rows[i].label, -1));
    for (size_t i = 0; i < count; i++) {
        const int padding = (int)(widest - g_utf8_strlen(rows[i].label, -1));
        g_print("%s%*s  %zu\n", rows[i].label, padding, "", rows[i].count);
    }
}

static void print_json(const Row *rows, size_t count)
{
    g_autoptr(json_object) object = json_object_new_object();
    for (size_t i = 0; i < count; i++)
        json_object_object_add(object, rows[i].key, json_object_new_uint64(rows[i].count));
    sc_command_print_json(object);
}

static ScExit print_counts(const ScLevel *level, bool as_json)
{
    const ScLevelCounts counts = sc_level_counts(level);
    const Row rows[] = {
        {"tiles", _("tiles"), counts.tiles},
        {"brushes", _("brushes"), counts.brushes},
        {"triangles", _("triangles"), counts.triangles},
        {"vertices", _("vertices"), counts.vertices},
        {"objects", _("objects"), counts.objects},
        {"lights", _("lights"), counts.lights},
        {"zones", _("zones"), counts.zones},
        {"groups", _("groups"), counts.groups},
        {"terrains", _("terrains"), counts.terrains},
        {"meshes", _("meshes"), counts.meshes},
        {"materials", _("materials"), counts.materials},
        {"textures", _("textures"), counts.textures},
    };
    if (as_json)
        print_json(rows, G_N_ELEMENTS(rows));
    else
        print_rows(rows, G_N_ELEMENTS(rows));
    return SC_EXIT_OK;
}

ScExit sc_command_info(const ScCommand *command, int argc, char **argv)
{
    return sc_command_query(command, argc, argv, print_counts);
}
