#include "app/play/settings.h"

#include "app/application/preferences.h"

#include <glib/gi18n.h>

#define LAST_GROUP "play"

static const struct {
    const char *id; /* in the preferences */
    const char *name, *advice;
    ScExportTarget target;
    const char *file, *command; /* of the file, only the suffix counts */
} presets[SC_PLAY_WITH_COUNT] = {
    [SC_PLAY_WALK] = {"walk", N_("Walk in the Editor"),
                      N_("F5 walks through the level here. Choose an emulator or your own game, "
                         "and it exports the level and starts that."),
                      SC_TARGET_ANY, "", ""},
    [SC_PLAY_PS1] =
        {"ps1", N_("PlayStation Emulator"),
         N_("Needs RetroArch and its Beetle PSX core. Arrow keys walk, and Escape quits."),
         SC_TARGET_PS1, ".exe", "{examples}/ps1/play {export}"},
    [SC_PLAY_RAYLIB] = {"raylib", N_("raylib Example"), N_("Needs raylib, make and a C compiler."),
                        SC_TARGET_RAYLIB, ".glb", "{examples}/raylib/play {export}"},
    [SC_PLAY_OWN] = {"own", N_("Own Command"),
                     N_("It runs in the level’s folder, without a shell. {export} stands for the "
                        "exported file.")},
};

const char *sc_play_with_name(ScPlayWith with)
{
    return _(presets[with].name);
}

const char *sc_play_with_advice(ScPlayWith with)
{
    return _(presets[with].advice);
}

ScPlayCommand sc_play_settings_command(const ScPlaySettings *settings)
{
    if (settings->with == SC_PLAY_OWN)
        return settings->own;
    return (ScPlayCommand){
        sc_exporter_for(presets[settings->with].file, presets[settings->with].target), (char *)"",
        (char *)presets[settings->with].command};
}

void sc_play_settings_set_own(ScPlaySettings *settings, ScPlayCommand command)
{
    const ScPlayCommand copy = {command.exporter, g_strdup(command.file),
                                g_strdup(command.command)};
    sc_play_settings_clear(settings);
    *settings = (ScPlaySettings){SC_PLAY_OWN, copy};
}

/* "" if it is missing. */
static char *text_of(GKeyFile *file, const char *group, const char *key)
{
    char *text = g_key_file_get_string(file, group, key, NULL);
    return text != NULL ? text : g_strdup("");
}

ScPlaySettings sc_play_settings_load(const char *level_path)
{
    g_autoptr(GKeyFile) file = sc_preferences_load();
    g_autofree char *own_group = sc_preferences_group_for(LAST_GROUP, level_path);
    const bool known = own_group != NULL && g_key_file_has_group(file, own_group);
    const char *group = known ? own_group : LAST_GROUP;
    g_autofree char *with = text_of(file, group, "with");
    g_autofree char *platform = text_of(file, group, "platform");
    g_autofree char *suffix = text_of(file, group, "format");
    ScExportTarget target = SC_TARGET_ANY;
    sc_export_target_parse(platform, &target);
    ScPlaySettings settings = {SC_PLAY_WALK,
                               {sc_exporter_for(suffix, target), text_of(file, group, "file"),
                                text_of(file, group, "command")}};
    for (ScPlayWith each = 0; each < (known ? SC_PLAY_WITH_COUNT : SC_PLAY_OWN); each++) {
        if (g_str_equal(with, presets[each].id))
            settings.with = each;
    }
    return settings;
}

static void store_command(GKeyFile *file, const char *group, const ScPlayCommand *own)
{
    g_key_file_set_string(file, group, "platform", sc_export_target_word(own->exporter->target));
    g_key_file_set_string(file, group, "format", own->exporter->suffix);
    g_key_file_set_string(file, group, "command", own->command);
}

void sc_play_settings_save(const ScPlaySettings *settings, const char *level_path)
{
    g_autoptr(GKeyFile) file = sc_preferences_load();
    g_autofree char *group = sc_preferences_group_for(LAST_GROUP, level_path);
    if (settings->with == SC_PLAY_OWN)
        store_command(file, LAST_GROUP, &settings->own);
    else
        g_key_file_set_string(file, LAST_GROUP, "with", presets[settings->with].id);
    if (group != NULL) {
        g_key_file_set_string(file, group, "with", presets[settings->with].id);
        g_key_file_set_string(file, group, "file", settings->own.file);
        store_command(file, group, &settings->own);
    }
    sc_preferences_save(file);
}

void sc_play_settings_clear(ScPlaySettings *settings)
{
    g_clear_pointer(&settings->own.file, g_free);
    g_clear_pointer(&settings->own.command, g_free);
}
