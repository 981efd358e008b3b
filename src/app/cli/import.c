#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/progress-meter.h"

#include "editor/exchange/height-map.h"
#include "editor/exchange/import.h"
#include "model/file/paths.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>
#include <string.h>

/* Leaves `number` alone if the option was not given. */
static bool read_length(const char *option, const char *text, float *number, GError **error)
{
    double value = 0;
    if (text == NULL)
        return true;
    if (!sc_command_numbers(text, ';', 1, &value) || value < 0)
        return sc_fail(error, SC_ERROR_INVALID, _("%s takes a length such as 0.5, not “%s”"),
                       option, text);
    *number = (float)value;
    return true;
}

static bool read_options(const char *cell_size, const char *max_edge, ScImportOptions *options,
                         GError **error)
{
    if (!read_length("--cell-size", cell_size, &options->cell_size, error) ||
        !read_length("--max-edge", max_edge, &options->max_edge, error))
        return false;
    if (cell_size != NULL && options->cell_size == 0)
        return sc_fail(error, SC_ERROR_INVALID, _("--cell-size must be more than 0"));
    return sc_import_check_options(options, error);
}

static void report(const ScImport *import, const ScImportOptions *options)
{
    for (GStrv warning = import->warnings; *warning != NULL; warning++)
        g_printerr(_("Warning: %s\n"), *warning);
    sc_command_suggest_allow(import->refused, g_strv_length(import->refused));
    if (options->color_layer == NULL && import->color_layers[0] != NULL)
        g_printerr(_("To use another layer of vertex colours, add --color-layer %s\n"),
                   import->color_layers[1]);
    const ScLevelCounts counts = sc_level_counts(import->level);
    g_printerr(options->editable
                   ? _("Imported brushes: %u, triangles: %zu, textures: %u, lights: %u\n")
                   : _("Imported tiles: %u, triangles: %zu, textures: %u, lights: %u\n"),
               options->editable ? counts.brushes : counts.tiles, counts.triangles, counts.textures,
               counts.lights);
    if (import->proposed_cell_size > 0) {
        char size[G_ASCII_DTOSTR_BUF_SIZE];
        g_printerr(
            _("The scene is %.4g units across, so its scale looks wrong. Try --cell-size %s\n"),
            import->width, g_ascii_formatd(size, sizeof size, "%g", import->proposed_cell_size));
    }
}

static ScExit import_scene(const char *path, const ScImportOptions *options, const char *to,
                           bool replace)
{
    g_autoptr(GError) error = NULL;
    g_auto(ScOutput) output = {0};
    if (!sc_output_begin_import(&output, to, replace, &error))
        return sc_command_failed(error);
    /* Importers read ".." by the spelling, which is wrong after a symbolic link. */
    g_autofree char *scene = strstr(path, "..") ? sc_path_in_real_folder(path) : g_strdup(path);
    ScProgressMeter *meter = sc_progress_meter_new(_("Importing"));
    g_auto(GStrv) refused = NULL;
    g_autoptr(ScImport) import =
        sc_import_or_refusals(scene, options, sc_progress_meter_progress(meter), &refused, &error);
    sc_progress_meter_free(meter);
    if (import == NULL) {
        const ScExit status = sc_command_failed(error);
        sc_command_suggest_allow(refused, g_strv_length(refused));
        return status;
    }
    if (!sc_output_save(&output, import->level, &error))
        return sc_command_failed(error);
    report(import, options);
    return SC_EXIT_OK;
}

static ScExit import_height_map(const ScCommand *command, const char *path, const char *white,
                                const char *to, bool replace)
{
    g_autoptr(GError) error = NULL;
    float height = SC_DEFAULT_HEIGHT_MAP_HEIGHT;
    if (!sc_command_check_level_name(to, &error) ||
        !read_length("--height", white, &height, &error))
        return sc_command_misused(command, "%s", error->message);
    if (height > SC_MAX_COORDINATE)
        return sc_command_misused(command, _("--height cannot be over %.0f"), SC_MAX_COORDINATE);
    g_auto(ScOutput) output = {0};
    g_autoptr(ScLevel) level = sc_output_begin_import(&output, to, replace, &error)
                                   ? sc_height_map_import(path, height, NULL, &error)
                                   : NULL;
    if (level == NULL || !sc_output_save(&output, level, &error))
        return sc_command_failed(error);
    const ScTerrain *terrain = sc_terrain_cast(sc_level_at(level, SC_KIND_TERRAIN, 0));
    g_printerr(_("Imported a terrain of %d × %d vertices, triangles: %zu\n"), terrain->columns,
               terrain->rows, sc_level_counts(level).triangles);
    return SC_EXIT_OK;
}

ScExit sc_command_import(const ScCommand *command, int argc, char **argv)
{
    g_autofree char *to = NULL;
    g_autofree char *cell_size = NULL;
    g_autofree char *max_edge = NULL;
    g_autofree char *textures = NULL;
    g_autofree char *color_layer = NULL;
    g_autofree char *height = NULL;
    g_auto(GStrv) allowed = NULL;
    gboolean replace = FALSE;
    gboolean editable = FALSE;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &to, N_("The level to write"), N_("LEVEL")},
        {"cell-size", 0, 0, G_OPTION_ARG_STRING, &cell_size,
         N_("How many of the scene’s units make one cell (1; for a map, 32)"), N_("METRES")},
        {"max-edge", 0, 0, G_OPTION_ARG_STRING, &max_edge,
         N_("Divide longer edges, so that they can carry light (for a map, 2; 0 for never)"),
         N_("CELLS")},
        {"textures", 0, 0, G_OPTION_ARG_FILENAME, &textures,
         N_("A further folder in which to look for textures, or a map’s WAD"), N_("DIR|WAD")},
        {"color-layer", 0, 0, G_OPTION_ARG_STRING, &color_layer,
         N_("The layer of vertex colours to use, by name or number (the first)"), N_("LAYER")},
        {"allow", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &allowed,
         N_("Let the scene read this file or folder outside its own; may be repeated"),
         N_("FILE|DIR")},
        {"editable", 0, 0, G_OPTION_ARG_NONE, &editable,
         N_("Read a map as brushes, with its groups and layers")},
        {"height", 0, 0, G_OPTION_ARG_STRING, &height,
         N_("How high white is in a height map; black is at 0 (16)"), N_("CELLS")},
        {"replace", 0, 0, G_OPTION_ARG_NONE, &replace,
         N_("Replace the level even if it has been worked on")},
        {0},
    };
    g_autofree char *path = sc_command_parse(command, entries, argc, argv);
    if (path == NULL)
        return SC_EXIT_USAGE;
    if (to == NULL)
        return sc_command_misused(command, _("name the level to write with -o"));
    if (editable && !sc_import_is_map(path))
        return sc_command_misused(command, _("--editable needs a .map file"));
    if (height != NULL && !sc_is_height_map(path)) {
        g_autofree char *suffixes = g_strjoinv(" ", (GStrv)sc_height_map_suffixes);
        return sc_command_misused(command, _("--height needs a greyscale image: %s"), suffixes);
    }
    if (sc_is_height_map(path) && (cell_size || max_edge || textures || color_layer || allowed))
        return sc_command_misused(command, _("a height map takes only --height and --replace"));
    if (sc_is_height_map(path))
        return import_height_map(command, path, height, to, replace);
    g_autoptr(GError) error = NULL;
    ScImportOptions options = sc_import_defaults(path);
    g_autofree char *further = textures != NULL ? sc_path_absolute(textures) : NULL;
    options.textures = further;
    options.color_layer = color_layer;
    options.editable = editable;
    sc_command_make_absolute(allowed);
    options.allowed = (const char *const *)allowed;
    if (!sc_command_check_level_name(to, &error) ||
        !read_options(cell_size, max_edge, &options, &error))
        return sc_command_misused(command, "%s", error->message);
    return import_scene(path, &options, to, replace);
}
