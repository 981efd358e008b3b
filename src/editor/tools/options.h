/* The defaults and limits of the tools' options. */
#pragma once

#include "editor/tools/toolbox.h"

extern const ScToolOptions sc_default_tool_options;

/* A new option must be compared here, or a change to it goes unannounced. */
bool sc_tool_options_equal(const ScToolOptions *a, const ScToolOptions *b);
void sc_tool_options_clamp(ScToolOptions *options);
/* Resets those that are about a place or a thing in one level, and keeps how the user likes to
 * work. */
void sc_tool_options_leave_level(ScToolOptions *options);
