/* Play: exports the level, and runs a game on it. A window has one game at a time, which ends with
 * it. The workspace's "playing-changed" tells of the settings and the state. */
#pragma once

#include "app/play/settings.h"
#include "app/workspace/workspace.h"
#include "model/display/view.h"

typedef struct {
    ScView view;
    bool sees; /* whether there is a place in the middle of the picture */
    vec3s seen;
} ScPlayCamera;

void sc_playing_init(ScWorkspace *workspace);

/* Those of the open level. Whoever changes them calls sc_playing_keep_settings(). */
ScPlaySettings *sc_playing_settings(const ScWorkspace *workspace);
void sc_playing_keep_settings(ScWorkspace *workspace);

/* In place of any game that is running. `camera` is NULL to start at the player start. */
void sc_playing_start(ScWorkspace *workspace, const ScPlayCamera *camera);
/* Whether there is an export or a game to stop. */
bool sc_playing_is_active(const ScWorkspace *workspace);
void sc_playing_stop(ScWorkspace *workspace);
/* For when the program is about to end: the game is gone when it returns. */
void sc_playing_end_now(ScWorkspace *workspace);

/* The last lines that the game wrote, between Sconce's own. */
GtkTextBuffer *sc_playing_log(const ScWorkspace *workspace);
