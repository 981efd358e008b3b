/* The arrows of links. */
#pragma once

#include "editor/tools/context.h"

#define SC_LINK_COLOR ((ScRgba){110, 240, 130, 255})

void sc_mark_arrow(ScOverlay *overlay, const ScView *view, vec3s from, vec3s to, ScPen pen);
/* Where arrows start and end. */
vec3s sc_link_anchor(const ScLevel *level, const ScRecord *node);
/* Those of the selection on top, and the others too if the options say so. */
void sc_mark_links(ScToolContext *context, const ScView *view, ScOverlay *overlay);
