#include "editor/tools/building.h"

#include "editor/edits/blockout.h"
#include "editor/edits/groups.h"
#include "editor/edits/links.h"
#include "editor/edits/motion.h"
#include "editor/tools/aim.h"
#include "editor/tools/outlines.h"

#define SQUARE_ON 0.9999F

bool sc_tool_prepare_brush(const ScToolContext *context, ScEdit *edit, ScBrush *brush, ScKey target,
                           GError **error)
{
    const ScBrush *cut = brush->operation == SC_BRUSH_SUBTRACT && target.kind == SC_KIND_BRUSH
                             ? sc_brush_cast(sc_level_find(sc_tool_level(context), target))
                             : NULL;
    brush->form.material = context->options.material;
    const ScRecord *under = sc_level_find(sc_tool_level(context), target);
    if (brush->operation == SC_BRUSH_SUBTRACT && sc_own_mesh_of(under) != NULL)
        sc_edit_set_destination(edit, under->parent, under->layer);
    if (brush->form.material != SC_NO_ID)
        return true;
    if (cut == NULL)
        return sc_edit_blockout_material(edit, &brush->form.material, error);
    brush->form.material = cut->form.material;
    return true;
}

void sc_tool_select_brushes(const ScToolContext *context, const ScKey *keys, guint count)
{
    if (count > 0)
        sc_select_as_shown_in(context->document, sc_document_open_group(context->document), keys,
                              count);
}

void sc_tool_select_pointed_brush(ScToolContext *context)
{
    const ScHit hit = sc_tool_cut_hit(context, sc_tool_hit(context, SC_PICK_SELECTABLE));
    const ScKey key = sc_tool_outermost(context, hit).key;
    sc_selection_change(sc_tool_selection(context),
                        context->pointer.shift ? SC_SELECT_TOGGLE : SC_SELECT_REPLACE, &key,
                        hit.found && hit.key.kind == SC_KIND_BRUSH ? 1 : 0);
}

bool sc_aim_at_grid(const ScToolContext *context, vec3s point, vec3s normal, vec3s *meeting)
{
    if (!sc_aim_at_plane(&context->pointer, point, normal, meeting))
        return false;
    const int axis = sc_longest_axis(normal);
    *meeting = sc_snap_vector(*meeting, sc_tool_step(context));
    meeting->raw[axis] =
        sc_without_noise(meeting->raw[axis] -
                         glms_vec3_dot(glms_vec3_sub(*meeting, point), normal) / normal.raw[axis]);
    return true;
}

ScHit sc_aim_at_surface_grid(ScToolContext *context)
{
    ScHit hit = sc_aim_at_ground(context);
    const ScView *view = &context->pointer.view;
    if (sc_view_is_sideways(view) && hit.key.id == SC_NO_ID)
        hit.normal = glms_vec3_negate(view->forward);
    hit.found = hit.found && sc_aim_at_grid(context, hit.point, hit.normal, &hit.point);
    return hit;
}

bool sc_drag_pull(const ScToolContext *context, vec3s point, vec3s outward, float *pull)
{
    if (!sc_drag_along(context, point, outward, pull))
        return false;
    float typed[3];
    const float now = glms_vec3_max(glms_vec3_abs(outward)) >= SQUARE_ON
                          ? sc_without_noise(glms_vec3_dot(point, outward))
                          : 0;
    *pull = sc_tool_typed(context, typed) > 0 ? (*pull < 0 ? -typed[0] : typed[0])
                                              : sc_snap(now + *pull, sc_tool_step(context)) - now;
    return true;
}
