#include "editor/tools/mover.h"

#include "editor/edits/zone-ends.h"
#include "editor/tools/aim.h"
#include "editor/tools/marks.h"

#include <glib/gi18n.h>

void sc_mover_start(ScMover *mover, ScToolContext *context, const char *name)
{
    const ScSelection *selection = sc_tool_selection(context);
    const ScKey *keys = sc_selection_keys(selection);
    const guint count = sc_selection_count(selection);
    size_t work = 0;
    for (guint i = 0; i < count && work <= SC_LIVE_WORK; i++)
        work += sc_live_work_of(sc_level_find(sc_tool_level(context), keys[i]));
    mover->name = name;
    mover->keys = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(ScKey)), keys, count);
    mover->zone_ends = sc_zone_ends_find(sc_tool_level(context), keys, count, false);
    mover->extent = sc_tool_extent(context);
    mover->motion = sc_motion_shift(glms_vec3_zero());
    mover->live = work <= SC_LIVE_WORK;
}

static void apply(const ScMover *mover, ScToolContext *context)
{
    sc_tool_rewind(context);
    ScEdit *edit = sc_tool_edit(context, mover->name);
    sc_edit_move_with_ends(edit, (const ScKey *)mover->keys->data, mover->keys->len,
                           mover->zone_ends, &mover->motion);
    sc_tool_apply(context, edit);
}

void sc_mover_set(ScMover *mover, ScToolContext *context, ScMotion motion)
{
    const bool same = sc_transform_equal(&mover->motion.change, &motion.change);
    mover->motion = motion;
    if (mover->live && !same)
        apply(mover, context);
}

void sc_mover_draw(const ScMover *mover, ScOverlay *overlay)
{
    if (mover->keys == NULL || mover->live)
        return;
    const mat4s matrix = sc_motion_matrix(&mover->motion);
    sc_overlay_box(overlay, mover->extent.bounds, &matrix,
                   (ScPen){SC_ACTIVE_COLOR, SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP});
}

void sc_mover_release(ScGesture *gesture, ScToolContext *context)
{
    const ScMover *mover = (const ScMover *)gesture;
    if (mover->keys != NULL && !mover->live && context->dragged)
        apply(mover, context);
}

char *sc_mover_shift_hint(const ScGesture *gesture, ScToolContext *context)
{
    const vec3s offset = ((const ScMover *)gesture)->motion.change.position;
    return g_strdup_printf(_("Move by X %g, Y %g, Z %g · Ctrl inverts snapping · Escape cancels"),
                           sc_shown(offset.x), sc_shown(offset.y), sc_shown(offset.z));
}

void sc_mover_clear(ScGesture *gesture)
{
    g_clear_pointer(&((ScMover *)gesture)->keys, g_array_unref);
    g_clear_pointer(&((ScMover *)gesture)->zone_ends, g_array_unref);
}
