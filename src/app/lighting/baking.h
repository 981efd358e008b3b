/* The bake as a job of the window, and the user's choices of how to bake. A change of either is
 * told by the workspace's "baking-changed". */
#pragma once

#include "app/workspace/workspace.h"
#include "editor/bake/user-presets.h"

typedef enum {
    SC_BAKE_LIVE,
    SC_BAKE_SELECTED,   /* only the selected tiles and brushes */
    SC_BAKE_KEEP,       /* the settings are the level's, and not a trial copy */
    SC_BAKE_ATMOSPHERE, /* a preset sets the start zone's fog and ambient light too */
    SC_BAKE_CHOICE_COUNT,
} ScBakeChoice;

void sc_baking_init(ScWorkspace *workspace);

bool sc_baking_chosen(const ScWorkspace *workspace, ScBakeChoice choice);
void sc_baking_choose(ScWorkspace *workspace, ScBakeChoice choice, bool chosen);
/* The document whose bake settings are in use: the level's, or that of the trial copy. */
ScDocument *sc_baking_document(const ScWorkspace *workspace);
const ScBakeSettings *sc_baking_settings(const ScWorkspace *workspace);
/* The scenario that the Lighting panel changes in place of those settings, or SC_NO_ID. */
ScId sc_baking_scenario(const ScWorkspace *workspace);
/* Of the last bake or settled relight of this level; zero if there was none. */
ScBakeStats sc_baking_last(const ScWorkspace *workspace);

/* Bakes the whole level and its scenarios in the background, as one undo step. A bake under way
 * is cancelled. */
void sc_start_bake(ScWorkspace *workspace);
/* The same, but as the user has chosen. Light for a selection, or by trial settings, is frozen. */
void sc_start_chosen_bake(ScWorkspace *workspace);
/* The same with a preset's settings, which are part of that step. */
void sc_start_preset_bake(ScWorkspace *workspace, const ScLevel *preset_level, const char *name);
/* Turning it off also drops the frames that were baked. */
void sc_set_flicker_frames(ScWorkspace *workspace, bool wanted);
