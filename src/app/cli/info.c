#include "app/cli/command.h"

#include "model/level-query.h"

#include <glib/gi18n.h>

typedef struct {
    const char *key;
    const char *label;
    size_t count;
} Row;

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
        {"meshes", _("meshes"), counts.meshes},
        {"materials", _("materials"), counts.materials},
        {"textures", _("textures"), counts.textures},
    };
    g_autoptr(json_object) object = json_object_new_object();
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        if (as_json)
            json_object_object_add(object, rows[i].key, json_object_new_uint64(rows[i].count));
        else
            g_print("%-10s %zu\n", rows[i].label, rows[i].count);
    }
    if (as_json)
        sc_command_print_json(object);
    return SC_EXIT_OK;
}

ScExit sc_command_info(const ScCommand *command, int argc, char **argv)
{
    return sc_command_query(command, argc, argv, print_counts);
}
