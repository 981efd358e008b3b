#include "editor/tools/transform-drag.h"

#include "editor/edits/zone-ends.h"
#include "editor/tools/aim.h"
#include "editor/tools/marks.h"

#include <glib/gi18n.h>

void sc_transform_drag_start(ScTransformDrag *transform_drag, ScToolContext *context,
                             const char *name)
{
    const ScSelection *selection = sc_tool_selection(context);
    const ScKey *keys = sc_selection_keys(selection);
    const guint count = sc_selection_count(selection);
    transform_drag->name = name;
    transform_drag->keys =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(ScKey)), keys, count);
    transform_drag->zone_ends = sc_zone_ends_find(sc_tool_level(context), keys, count, false);
    transform_drag->extent = sc_tool_extent(context);
    transform_drag->motion = sc_motion_shift(glms_vec3_zero());
    transform_drag->live = !sc_tool_selection_is_large(context);
}

static void apply(const ScTransformDrag *transform_drag, ScToolContext *context)
{
    sc_tool_rewind(context);
    ScEdit *edit = sc_tool_edit(context, transform_drag->name);
    sc_edit_move_with_ends(edit, (const ScKey *)transform_drag->keys->data,
                           transform_drag->keys->len, transform_drag->zone_ends,
                           &transform_drag->motion);
    if (transform_drag->live)
        sc_tool_apply(context, edit);
    else
        sc_tool_apply_later(context, edit);
}

void sc_transform_drag_set(ScTransformDrag *transform_drag, ScToolContext *context, ScMotion motion)
{
    const bool same = sc_transform_equal(&transform_drag->motion.change, &motion.change);
    transform_drag->motion = motion;
    if (transform_drag->live && !same)
        apply(transform_drag, context);
}

void sc_transform_drag_shift(ScTransformDrag *transform_drag, ScToolContext *context, vec3s offset)
{
    if (!sc_tool_typed_offset(context, &offset))
        offset = sc_snap_vector(offset, sc_tool_step(context));
    sc_transform_drag_set(transform_drag, context, sc_motion_shift(offset));
}

void sc_transform_drag_draw(const ScTransformDrag *transform_drag, ScOverlay *overlay)
{
    if (transform_drag->keys == NULL || transform_drag->live)
        return;
    const mat4s matrix = sc_motion_matrix(&transform_drag->motion);
    sc_overlay_box(overlay, transform_drag->extent.bounds, &matrix,
                   (ScPen){SC_ACTIVE_COLOR, SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP});
}

void sc_transform_drag_release(ScGesture *gesture, ScToolContext *context)
{
    const ScTransformDrag *transform_drag = (const ScTransformDrag *)gesture;
    if (transform_drag->keys != NULL && !transform_drag->live && context->dragged)
        apply(transform_drag, context);
}

char *sc_transform_drag_shift_hint(const ScGesture *gesture, ScToolContext *context)
{
    const vec3s offset = ((const ScTransformDrag *)gesture)->motion.change.position;
    return g_strdup_printf(_("Move by X %g, Y %g, Z %g · Ctrl inverts snapping · Escape cancels"),
                           sc_round_for_hint(offset.x), sc_round_for_hint(offset.y),
                           sc_round_for_hint(offset.z));
}

void sc_transform_drag_clear(ScGesture *gesture)
{
    g_clear_pointer(&((ScTransformDrag *)gesture)->keys, g_array_unref);
    g_clear_pointer(&((ScTransformDrag *)gesture)->zone_ends, g_array_unref);
}
