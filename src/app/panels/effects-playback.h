/* Placing the actor, its poses and clips, and the clock. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_playback_section_new(ScWorkspace *workspace);
