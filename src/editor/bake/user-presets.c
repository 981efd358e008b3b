#include "editor/bake/user-presets.h"

#include "editor/files/level-file.h"
#include "model/file/level-json.h"
#include "model/level/level-query.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#define FOLDER_MODE 0700

static void copy_atmosphere(const ScZone *from, ScZone *to)
{
    static const char *const keys[] = {"fog_mode", "fog_min", "fog_max", "fog_color", "ambient"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        sc_property_copy(sc_record_property(SC_KIND_ZONE, keys[i]), &from->record, &to->record);
}

ScLevel *sc_preset_level_new(const ScBakeSettings *settings, const ScZone *zone)
{
    ScLevel *preset_level = sc_level_new_bare();
    g_autoptr(ScRecord) copy = sc_record_copy(&settings->record);
    sc_level_put(preset_level, copy, NULL);
    if (zone != NULL) {
        g_autoptr(ScZone) start = sc_zone_new();
        start->start = true;
        copy_atmosphere(zone, start);
        sc_level_put(preset_level, SC_RECORD(start), NULL);
    }
    return preset_level;
}

ScLevel *sc_preset_to_level(ScPreset preset, const ScLevel *level, const ScBakeSettings *settings,
                            GError **error)
{
    g_autoptr(ScBakeSettings) changed = (ScBakeSettings *)sc_record_copy(&settings->record);
    if (!sc_preset_apply(preset, level, changed, error))
        return NULL;
    g_autoptr(ScZone) zone = sc_zone_new();
    return sc_preset_level_new(changed, sc_preset_apply_atmosphere(preset, zone) ? zone : NULL);
}

void sc_preset_level_apply(const ScLevel *preset_level, ScBakeSettings *settings)
{
    static const char *const method[] = {"quality", "ao_rays", "bounces", "flicker_frames", NULL};
    const ScProperty *property = sc_record_type(SC_KIND_BAKE)->properties;
    for (; property->key != NULL; property++) {
        if (!g_strv_contains(method, property->key))
            sc_property_copy(property, &sc_level_bake(preset_level)->record, &settings->record);
    }
}

bool sc_preset_level_is_in_effect(const ScLevel *preset_level, const ScBakeSettings *settings)
{
    g_autoptr(ScRecord) tried = sc_record_copy(&settings->record);
    sc_preset_level_apply(preset_level, (ScBakeSettings *)tried);
    return sc_record_equal(tried, &settings->record);
}

void sc_edit_apply_atmosphere(ScEdit *edit, const ScLevel *preset_level)
{
    const ScZone *from = sc_level_start_zone(preset_level);
    const ScZone *to = sc_level_start_zone(sc_edit_level(edit));
    if (from != NULL && to != NULL)
        copy_atmosphere(from, SC_EDIT(ScZone, edit, to));
}

/* The preset's name, or NULL for a file that is not one. A file that was copied into the folder may
 * have an unescaped name. */
static char *name_of(const char *file)
{
    if (!g_str_has_suffix(file, SC_LEVEL_SUFFIX))
        return NULL;
    g_autofree char *stem = g_strndup(file, strlen(file) - strlen(SC_LEVEL_SUFFIX));
    g_autofree char *unescaped = g_uri_unescape_string(stem, NULL);
    const char *name = unescaped != NULL ? unescaped : stem;
    return g_utf8_validate(name, -1, NULL) ? g_strdup(name) : NULL;
}

/* Of the file that is listed under `name`, or else of a new one. Any name makes a file name once
 * slashes and the like are escaped. */
static char *path_of(const char *folder, const char *name)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *file = NULL; dir != NULL && (file = g_dir_read_name(dir)) != NULL;) {
        g_autofree char *listed = name_of(file);
        if (g_strcmp0(listed, name) == 0)
            return g_build_filename(folder, file, NULL);
    }
    g_autofree char *escaped = g_uri_escape_string(name, " ", TRUE);
    return g_strconcat(folder, G_DIR_SEPARATOR_S, escaped, SC_LEVEL_SUFFIX, NULL);
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return g_utf8_collate(*(char *const *)a, *(char *const *)b);
}

GStrv sc_user_presets_list(const char *folder)
{
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *file = NULL; dir != NULL && (file = g_dir_read_name(dir)) != NULL;) {
        char *name = name_of(file);
        if (name != NULL)
            g_ptr_array_add(names, name);
    }
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

ScLevel *sc_user_presets_open(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = path_of(folder, name);
    return sc_level_open(path, error);
}

bool sc_user_presets_save(const char *folder, const char *name, const ScLevel *preset_level,
                          GError **error)
{
    if (name[0] == '\0')
        return sc_fail(error, SC_ERROR_INVALID, _("A preset needs a name"));
    g_autofree char *path = path_of(folder, name);
    g_mkdir_with_parents(folder, FOLDER_MODE);
    return sc_level_save(preset_level, path, error);
}

bool sc_user_presets_remove(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = path_of(folder, name);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return g_file_delete(file, NULL, error);
}
