/* What the tools that make and reshape brushes share. */
#pragma once

#include "editor/edits/brushes.h"
#include "editor/tools/tool.h"

/* Gives a new brush its material. One that subtracts joins the group of `target`, the brush or
 * terrain that it is drawn on, and may take its material; there need be none. */
bool sc_tool_prepare_brush(const ScToolContext *context, ScEdit *edit, ScBrush *brush, ScKey target,
                           GError **error);
/* Selects brushes that were just made, unless there are none. */
void sc_tool_select_brushes(const ScToolContext *context, const ScKey *keys, guint count);
/* A click: selects the brush under the pointer, or nothing. Shift adds. */
void sc_tool_select_pointed_brush(ScToolContext *context);

/* The point of the grid under the pointer, in a plane. */
bool sc_aim_at_grid(const ScToolContext *context, vec3s point, vec3s normal, vec3s *meeting);
/* The same on the surface under the pointer, or else on the working plane. */
ScHit sc_aim_at_surface_grid(ScToolContext *context);
/* How far a drag has pulled a face that is at `point`: on to the grid if it is square to that, and
 * else by whole steps; or as typed. */
bool sc_drag_pull(const ScToolContext *context, vec3s point, vec3s outward, float *pull);
