/* What Play starts. It is kept in the user's preferences, by the level's path, and never in a
 * level: one that somebody sends can start nothing. */
#pragma once

#include "editor/exchange/export.h"

typedef enum {
    SC_PLAY_WALK, /* in the editor */
    SC_PLAY_PS1,
    SC_PLAY_RAYLIB,
    SC_PLAY_OWN,
    SC_PLAY_WITH_COUNT,
} ScPlayWith;

typedef struct {
    const ScExporter *exporter;
    char *file; /* as it was typed; "" for one in the cache */
    char *command;
} ScPlayCommand;

typedef struct {
    ScPlayWith with;
    ScPlayCommand own; /* kept while a preset is chosen */
} ScPlaySettings;

/* Translated. The advice says what it needs. */
const char *sc_play_with_name(ScPlayWith with);
const char *sc_play_with_advice(ScPlayWith with);
/* The preset's or the user's own. Its texts are borrowed, and a walk has an empty command. */
ScPlayCommand sc_play_settings_command(const ScPlaySettings *settings);
/* Chooses the user's own command, and sets it to copies of these. */
void sc_play_settings_set_own(ScPlaySettings *settings, ScPlayCommand command);

/* `level_path` is NULL for a level without a file. One that has no settings yet gets the last
 * preset that was chosen, but never a command of the user's own: that runs in the level's folder,
 * where `./game` or `make` would start whatever came with the level. */
ScPlaySettings sc_play_settings_load(const char *level_path);
void sc_play_settings_save(const ScPlaySettings *settings, const char *level_path);
void sc_play_settings_clear(ScPlaySettings *settings);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScPlaySettings, sc_play_settings_clear)
