#include "editor/tools/path-marks.h"

#include "editor/tools/aim.h"
#include "editor/tools/marks.h"
#include "model/paths/path.h"

#define PATH_COLOR ((ScRgba){90, 230, 170, 255})
#define HIDDEN_ALPHA 110
#define LINE_WIDTH 2.5F
/* In pixels of the user interface. */
#define LINE_REACH 6.0F
#define HEAD_LENGTH 14.0F
#define HEAD_RADIUS 5.0F

ScPathPlace sc_aim_at_path(const ScToolContext *context, const ScGroup *group)
{
    g_autoptr(GArray) curve = sc_path_curve(sc_tool_level(context), group);
    ScPathPlace best = {INFINITY};
    for (guint i = 0; context->pointer_inside && i < MAX(curve->len - 1, 1); i++) {
        const ScCurveSample *from = &g_array_index(curve, ScCurveSample, i);
        const vec3s to = from[curve->len > 1].position;
        const ScLineGap gap = sc_aim_at_line(&context->pointer, from->position, to);
        if (gap.pixels < MIN(best.pixels, LINE_REACH))
            best = (ScPathPlace){gap.pixels, glms_vec3_lerp(from->position, to, gap.share),
                                 from->segment};
    }
    return best;
}

static bool has_line(const ScToolContext *context, const ScRecord *record)
{
    const ScGroup *holder = sc_level_path_of(sc_tool_level(context), record);
    if (holder == NULL || sc_group_cast(record)->placed.hidden)
        return false;
    return sc_selection_contains(sc_tool_selection(context), sc_record_key(record)) ||
           (context->options.markers && holder->path.mesh == SC_NO_ID && holder->path.width == 0);
}

ScHit sc_tool_path_hit(const ScToolContext *context)
{
    ScHit best = {.distance = INFINITY};
    float nearest = INFINITY;
    for (ScWalk walk = sc_level_walk(sc_tool_level(context), SC_KIND_BIT(SC_KIND_GROUP));
         sc_walk_next(&walk);) {
        const ScGroup *group = sc_group_cast(walk.record);
        if (!has_line(context, walk.record) || group->placed.locked)
            continue;
        const ScPathPlace place = sc_aim_at_path(context, group);
        if (place.pixels >= nearest)
            continue;
        nearest = place.pixels;
        best = (ScHit){true, sc_record_key(walk.record), place.point, sc_axis(1),
                       glms_vec3_distance(sc_pointer_ray(&context->pointer).origin, place.point)};
    }
    return best;
}

/* An arrow's head shows the way that it runs. */
static void draw_curve(const GArray *curve, const ScView *view, ScPen pen, ScOverlay *overlay)
{
    const ScCurveSample *samples = (const ScCurveSample *)curve->data;
    for (guint i = 1; i < curve->len; i++)
        sc_overlay_line(overlay, samples[i - 1].position, samples[i].position, pen);
    const vec3s tip = samples[curve->len - 1].position;
    const float pixel = view->scale * sc_view_cells_per_pixel(view, tip);
    const vec3s neck = sc_curve_at(curve, sc_curve_length(curve) - HEAD_LENGTH * pixel);
    if (glms_vec3_eqv(neck, tip))
        sc_overlay_ring(overlay, tip, view->forward, HEAD_RADIUS * pixel, pen);
    else
        sc_overlay_cone(overlay, neck, tip, HEAD_RADIUS * pixel, pen);
}

void sc_mark_paths(const ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    const ScLevel *level = sc_tool_level(context);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_GROUP)); sc_walk_next(&walk);) {
        if (!has_line(context, walk.record))
            continue;
        const ScRgba color =
            sc_selection_contains(sc_tool_selection(context), sc_record_key(walk.record))
                ? SC_SELECTED_COLOR
                : PATH_COLOR;
        g_autoptr(GArray) curve = sc_path_curve(level, sc_group_cast(walk.record));
        draw_curve(curve, view, (ScPen){color, LINE_WIDTH, SC_DEPTH_IN_SCENE}, overlay);
        draw_curve(curve, view, (ScPen){sc_faded(color, HIDDEN_ALPHA), LINE_WIDTH, SC_DEPTH_ON_TOP},
                   overlay);
    }
}
