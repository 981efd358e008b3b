/* Traces the rays of those light areas whose settings need their own. */
#pragma once

#include "editor/bake/lighting.h"

typedef bool (*ScTraceFunc)(ScLighting *lighting, ScProgress *progress, GError **error);

/* For a lighting that has its terms. `trace` fills those of the tiles in an area, under the area's
 * settings. */
bool sc_trace_areas(ScLighting *lighting, ScTraceFunc trace, ScProgress *progress, GError **error);
