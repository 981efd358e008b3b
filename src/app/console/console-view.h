/* Whether a window shows the console's look, and its level's fitted textures. The workspace emits
 * "console-changed" for both. */
#pragma once

#include "app/workspace/workspace.h"
#include "model/console/look.h"
#include "model/console/texture-fit.h"

/* "console-look", which switches it. Make it once for a window. */
GAction *sc_console_look_action_new(ScWorkspace *workspace);
/* For a frame that is about to be drawn. */
ScLook sc_console_look(ScWorkspace *workspace);
/* The latest for the profile's platform, until the main loop runs again; NULL if there is none yet.
 * Asking for it has it brought up to date in a thread. */
const ScTextureFit *sc_console_texture_fit(ScWorkspace *workspace);
