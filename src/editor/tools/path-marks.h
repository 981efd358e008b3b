/* The lines that show paths, and pointing at them. */
#pragma once

#include "editor/tools/context.h"

/* A place on a path's line. */
typedef struct {
    float pixels; /* from the pointer; INFINITY if it is not near */
    vec3s point;
    guint segment; /* the path's point before it */
} ScPathPlace;

ScPathPlace sc_aim_at_path(const ScToolContext *context, const ScGroup *group);
/* The path whose line is under the pointer, of those that lay nothing else to click on. */
ScHit sc_tool_path_hit(const ScToolContext *context);
/* Those, if markers are on, and the selected paths. */
void sc_mark_paths(const ScToolContext *context, const ScView *view, ScOverlay *overlay);
