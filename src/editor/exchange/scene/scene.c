#include "editor/exchange/scene/scene.h"

#include "editor/document/edit.h"
#include "editor/exchange/scene/outcome.h"
#include "editor/exchange/scene/placing.h"
#include "editor/exchange/scene/skeleton.h"

#include <glib/gi18n.h>
#include <string.h>

#define COLOR_LAYER_PREFIX "COLOR_"

static bool read_file(ScSource *source, GError **error)
{
    const ScImporter *importer = sc_importer_for(source->path);
    if (importer == NULL || importer->read == NULL)
        return sc_fail(error, SC_ERROR_INVALID, _("it is not a scene file"));
    g_autoptr(GBytes) file = sc_input_file_read(source->status, source->path, error);
    sc_progress_set(source->status->progress, SC_PARSED_FRACTION / 4);
    const bool read = file != NULL && importer->read(source, file, error);
    g_atomic_int_set(&source->status->parsed, true);
    sc_progress_set(source->status->progress, SC_PARSED_FRACTION);
    return read && sc_materials_finish(source->materials, error);
}

static bool choose_color_layer(ScSource *source, GError **error)
{
    const char *name = source->options.color_layer != NULL ? source->options.color_layer : "0";
    const size_t prefix = strlen(COLOR_LAYER_PREFIX);
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(
            name + (g_ascii_strncasecmp(name, COLOR_LAYER_PREFIX, prefix) == 0 ? prefix : 0), 10, 0,
            UINT32_MAX, &number, NULL))
        return sc_fail(error, SC_ERROR_INVALID,
                       _("“%s” is no colour layer; they are called COLOR_0, COLOR_1 and so on"),
                       name);
    source->color_layer = (guint)number;
    return true;
}

/* NULL if the layer that was asked for is not among them. */
static GStrv list_color_layers(const ScSource *source, GError **error)
{
    const guint count = source->color_layer_count;
    if (source->color_layer >= MAX(count, 1)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, _("it has no colour layer %s"),
                    source->options.color_layer);
        return NULL;
    }
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; count > 1 && i < count; i++) {
        g_autofree char *name = g_strdup_printf(COLOR_LAYER_PREFIX "%u", i);
        g_strv_builder_add(names, name);
        if (i != source->color_layer && source->options.color_layer == NULL)
            sc_notes_name(source->notes, SC_NOTE_COLOR_LAYERS, name);
    }
    return g_strv_builder_end(names);
}

/* For colours that hold their light: a bake, or Live after any edit, must not add it again. */
static bool freeze_light(ScLevel *level, GError **error)
{
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);)
        SC_EDIT(ScTile, edit, walk.record)->light_frozen = true;
    return sc_edit_apply(edit, level, error);
}

static ScImport *place(ScSource *source, GError **error)
{
    ScBounds bounds;
    if (!sc_placing_import(source, &bounds, error) ||
        (source->lit && !freeze_light(source->level, error)))
        return NULL;
    const ScSceneOutcome outcome = {source->stem, bounds, source->notes, .units_per_metre = 1,
                                    .has_grid = source->has_grid};
    return sc_scene_finish(&source->level, &outcome, &source->options, error);
}

ScImport *sc_scene_import(const char *path, const ScImportOptions *options, ScSceneStatus *status,
                          GError **error)
{
    g_autoptr(ScSource) source = sc_source_new(path, options, status);
    g_autoptr(ScMaterials) materials = sc_materials_new(source);
    source->materials = materials;
    const bool read = choose_color_layer(source, error) && read_file(source, error);
    status->refused = sc_finder_report(source->finder, source->notes);
    g_auto(GStrv) layers = read ? list_color_layers(source, error) : NULL;
    if (layers == NULL)
        return NULL;
    ScImport *import =
        options->as_character ? sc_skeleton_import(source, error) : place(source, error);
    if (import != NULL) {
        import->lit = source->lit;
        import->color_layers = g_steal_pointer(&layers);
        import->refused = g_steal_pointer(&status->refused);
    }
    return import;
}
