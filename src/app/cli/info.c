#include "app/cli/command.h"

#include "editor/level-file.h"
#include "model/level-query.h"

#include <glib/gi18n.h>

typedef struct {
    const char *key;
    const char *label;
    size_t count;
} Row;

static void print_counts(const ScLevel *level, bool as_json)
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
}

ScExit sc_command_info(const ScCommand *command, int argc, char **argv)
{
    gboolean as_json = FALSE;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print one JSON object")},
        {0},
    };
    g_autofree char *path = sc_command_parse(command, options, argc, argv);
    if (path == NULL)
        return SC_EXIT_USAGE;
    g_autoptr(GError) error = NULL;
    g_autoptr(ScLevel) level = sc_level_open(path, &error);
    if (level == NULL)
        return sc_command_failed(error);
    print_counts(level, as_json);
    return SC_EXIT_OK;
}
