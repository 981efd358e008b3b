/* The terrain tool's first mode: a drag beside any terrain draws a new one, and a drag on one moves
 * its nearest edge. */
#pragma once

#include "editor/tools/tool.h"

ScGesture *sc_terrain_draw_press(ScToolContext *context);
void sc_terrain_draw_preview(ScToolContext *context, ScOverlay *overlay);
/* The chosen material, or the built-in one, which the edit may have to add. Failure is a notice. */
bool sc_tool_material(ScToolContext *context, ScEdit *edit, ScId *material);
