#include "editor/tools/keys.h"

#include "editor/edits/motion.h"
#include "editor/edits/zones.h"
#include "model/game/zones.h"

#include <glib/gi18n.h>

bool sc_key_sets_options(ScToolOptions *options, ScToolKey key, bool dragging)
{
    if (key == SC_KEY_TURN_CLOCKWISE || key == SC_KEY_TURN_ANTICLOCKWISE) {
        const int turns = key == SC_KEY_TURN_CLOCKWISE ? 1 : 3;
        options->quarter_turns = (options->quarter_turns + turns) % 4;
        return true;
    }
    if (key != SC_KEY_RAISE && key != SC_KEY_LOWER)
        return false;
    const float step = key == SC_KEY_RAISE ? options->grid_step : -options->grid_step;
    if (!dragging)
        options->working_height += step;
    else if (options->brush_height + step >= SC_MIN_BRUSH_SIZE)
        options->brush_height += step;
    return true;
}

static vec3s direction_of(ScToolKey key, const ScView *view)
{
    const vec3s up = sc_vec3(0, 1, 0);
    const vec3s right = fabsf(view->right.x) >= fabsf(view->right.z)
                            ? sc_vec3(copysignf(1, view->right.x), 0, 0)
                            : sc_vec3(0, 0, copysignf(1, view->right.z));
    switch (key) {
    case SC_KEY_RIGHT:
        return right;
    case SC_KEY_LEFT:
        return glms_vec3_negate(right);
    case SC_KEY_AWAY:
        return sc_view_is_sideways(view) ? up : glms_vec3_cross(up, right);
    case SC_KEY_NEARER:
        return sc_view_is_sideways(view) ? glms_vec3_negate(up) : glms_vec3_cross(right, up);
    case SC_KEY_RAISE:
        return up;
    default:
        return glms_vec3_negate(up);
    }
}

static void turn_zones(ScToolContext *context, float degrees)
{
    ScEdit *edit = sc_tool_edit(context, _("Turn Zone"));
    for (ScWalk walk = sc_level_walk(sc_tool_level(context), SC_KIND_BIT(SC_KIND_ZONE));
         sc_walk_next(&walk);) {
        if (sc_is_movable(walk.record) &&
            sc_selection_contains(sc_tool_selection(context), sc_record_key(walk.record))) {
            ScZone *zone = SC_EDIT(ScZone, edit, walk.record);
            zone->facing = sc_facing_wrapped(zone->facing + degrees);
        }
    }
    sc_tool_apply(context, edit);
}

bool sc_key_moves_selection(ScToolContext *context, ScToolKey key, const ScView *view)
{
    if (key == SC_KEY_FACE_CLOCKWISE || key == SC_KEY_FACE_ANTICLOCKWISE) {
        turn_zones(context, key == SC_KEY_FACE_CLOCKWISE ? SC_FACING_STEP : -SC_FACING_STEP);
        return false;
    }
    const ScSelection *selection = sc_tool_selection(context);
    const ScSelectionExtent extent = sc_tool_extent(context);
    if (sc_bounds_is_empty(extent.anchors)) {
        if (!sc_bounds_is_empty(extent.bounds))
            sc_tool_notify(context, _("The selection is locked"));
        return false;
    }
    const float step = context->options.grid_step;
    const bool turns = key == SC_KEY_TURN_CLOCKWISE || key == SC_KEY_TURN_ANTICLOCKWISE;
    const ScMotion motion =
        turns ? sc_motion_turn(extent.anchors, 1, key == SC_KEY_TURN_CLOCKWISE ? -90 : 90,
                               context->options.snap ? step : 0)
              : sc_motion_shift(glms_vec3_scale(direction_of(key, view), step));
    ScEdit *edit = sc_tool_edit(context, turns ? _("Turn") : _("Nudge"));
    sc_edit_move(edit, sc_selection_keys(selection), sc_selection_count(selection), &motion);
    if (!sc_tool_selection_is_large(context))
        return sc_tool_apply(context, edit) && !turns;
    sc_tool_apply_later(context, edit);
    return !turns;
}
