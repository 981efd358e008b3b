/* Indicators: the rings and arrows that show lights, light areas and zones, and picking them and
 * their markers.
 */
#pragma once

#include "editor/tools/context.h"

#define SC_INDICATOR_KINDS                                                                         \
    (SC_KIND_BIT(SC_KIND_LIGHT) | SC_KIND_BIT(SC_KIND_LIGHT_AREA) | SC_KIND_BIT(SC_KIND_ZONE))

/* What indicators are drawn for. */
typedef struct {
    const ScLevel *level;
    const ScView *view;
    ScBounds scene; /* as sc_level_view_bounds() gives; directional lights stand over it */
} ScIndicatorScene;

/* What a light or a zone always shows. `color` replaces its own unless it is NULL. */
void sc_indicator_draw(const ScIndicatorScene *scene, const ScRecord *record, const ScRgba *color,
                       ScOverlay *overlay);

ScIndicatorScene sc_tool_indicator_scene(ScToolContext *context, const ScView *view);
/* Those of the selection with their details, and the others if the options say so. */
void sc_mark_indicators(ScToolContext *context, const ScView *view, ScOverlay *overlay);

/* indicator-pick.c */

/* The light or zone of `kinds` under the pointer. */
ScHit sc_tool_indicator_hit(ScToolContext *context, ScKinds kinds);
/* What a click selects: a light or a zone, or else a tile, brush or object. */
ScHit sc_tool_selectable_hit(ScToolContext *context);
/* Outlines what was hit, whatever it is. */
void sc_mark_hovered(ScToolContext *context, ScHit hit, const ScView *view, ScOverlay *overlay);
/* Appends the keys of the lights and zones whose markers lie between the press and the pointer. */
void sc_tool_add_boxed_markers(const ScToolContext *context, GArray *keys);
