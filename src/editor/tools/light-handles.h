/* The handles of the one spot or light area that is selected: a spot's target and the two rims of
 * its cone, and the six faces of an area. */
#pragma once

#include "editor/tools/tool.h"

/* A spot's cone, as far as its target. */
void sc_mark_spot_cone(ScOverlay *overlay, const ScLevel *level, const ScLight *spot, ScRgba color);

/* NULL unless the pointer is on a handle. */
ScGesture *sc_light_handles_press(ScToolContext *context);
/* Aims a spot for as long as the drag lasts. */
ScGesture *sc_light_handles_aim(ScToolContext *context, const ScLight *spot);
/* Returns whether the pointer is on one. */
bool sc_light_handles_draw(ScToolContext *context, const ScView *view, ScOverlay *overlay);
/* Translated; NULL unless the pointer is on a handle. */
const char *sc_light_handles_hint(ScToolContext *context);
