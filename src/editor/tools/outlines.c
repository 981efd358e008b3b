#include "editor/tools/outlines.h"

#include "editor/tools/aim.h"
#include "editor/tools/marks.h"
#include "model/csg/surface.h"
#include "model/game/class-values.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"
#include "model/terrain/cuts.h"

/* In pixels of the user interface. */
#define LINE_REACH 5.0F
#define POINT_RADIUS 4.0F
/* In cells: an edge that lies in a surface is not behind it. */
#define DEPTH_SLACK 0.05F

static vec3s corner_of(const ScPolygon *polygon, guint index)
{
    return sc_point_to_cells(polygon->points[index % polygon->count]);
}

void sc_mark_convex(ScOverlay *overlay, const ScConvex *convex, ScPen pen)
{
    for (guint i = 0; i < convex->faces->len; i++) {
        const ScPolygon *polygon = sc_convex_face_at(convex, i)->polygon;
        for (guint each = 0; each < polygon->count; each++)
            sc_overlay_line(overlay, corner_of(polygon, each), corner_of(polygon, each + 1), pen);
    }
}

void sc_mark_brush(ScOverlay *overlay, const ScBrush *brush, ScPen pen)
{
    if (brush->form.shape == SC_SHAPE_BOX) {
        sc_overlay_box(overlay, sc_brush_own_bounds(brush), &brush->tile.placed.matrix, pen);
        return;
    }
    g_autoptr(GPtrArray) pieces = sc_brush_pieces(brush);
    for (guint i = 0; i < pieces->len; i++)
        sc_mark_convex(overlay, pieces->pdata[i], pen);
}

void sc_mark_trigger(ScOverlay *overlay, const ScView *view, const ScBrush *brush, ScPen pen)
{
    const ScPen fill = sc_volume_fill(view, brush->bounds, pen.color);
    sc_mark_brush(overlay, brush, pen);
    if (brush->form.shape == SC_SHAPE_BOX) {
        sc_overlay_solid_box(overlay, sc_brush_own_bounds(brush), &brush->tile.placed.matrix, fill);
        return;
    }
    g_autoptr(GPtrArray) pieces = sc_brush_pieces(brush);
    for (guint i = 0; i < pieces->len; i++) {
        const ScConvex *piece = pieces->pdata[i];
        for (guint face = 0; face < piece->faces->len; face++) {
            const ScPolygon *polygon = sc_convex_face_at(piece, face)->polygon;
            for (guint each = 2; each < polygon->count; each++)
                sc_overlay_triangle(overlay, corner_of(polygon, 0), corner_of(polygon, each - 1),
                                    corner_of(polygon, each), fill);
        }
    }
}

void sc_mark_point(ScOverlay *overlay, const ScView *view, vec3s point, ScRgba color)
{
    const float radius = POINT_RADIUS * view->scale * sc_view_cells_per_pixel(view, point);
    const vec3s up = glms_vec3_cross(view->right, view->forward);
    const vec3s corners[] = {
        sc_vec3_step(point, view->right, radius), sc_vec3_step(point, up, radius),
        sc_vec3_step(point, view->right, -radius), sc_vec3_step(point, up, -radius)};
    sc_overlay_quad(overlay, corners, (ScPen){color, 0, SC_DEPTH_ON_TOP});
}

static bool is_shown_cut(const ScLevel *level, const ScBrush *brush, const ScView *view)
{
    return brush->operation != SC_BRUSH_ADD && !brush->tile.placed.hidden &&
           !sc_is_cut_away(level, SC_RECORD(brush), view);
}

static bool is_selected(const ScToolContext *context, const ScBrush *brush)
{
    return sc_selection_contains(sc_tool_selection(context), sc_record_key(SC_RECORD(brush)));
}

void sc_mark_cuts(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    const ScLevel *level = sc_tool_level(context);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_BRUSH)); sc_walk_next(&walk);) {
        const ScBrush *brush = sc_brush_cast(walk.record);
        if (!is_shown_cut(level, brush, view) || !sc_box_is_in_view(view, brush->bounds))
            continue;
        if (is_selected(context, brush))
            sc_mark_brush(overlay, brush,
                          (ScPen){SC_SELECTED_COLOR, SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP});
        const ScOverlayDepth depth = view->orthographic ? SC_DEPTH_ON_TOP : SC_DEPTH_IN_SCENE;
        if (sc_is_trigger(walk.record) &&
            (context->options.markers || is_selected(context, brush))) {
            const ScColor color = sc_class_of(level, walk.record)->color;
            sc_mark_trigger(overlay, view, brush,
                            (ScPen){{color.r, color.g, color.b, UINT8_MAX}, 1, depth});
        } else if (context->options.markers && !is_selected(context, brush)) {
            sc_mark_brush(overlay, brush, (ScPen){SC_SUBTRACT_COLOR, 1, depth});
        }
    }
}

typedef struct {
    const ScPointer *pointer;
    ScRay ray;
    ScHit scene, best;
    float best_rank; /* the lowest wins: an edge's gap in pixels, or more for a face */
} Search;

static void consider(Search *search, const ScBrush *brush, vec3s point, float rank)
{
    if (rank >= search->best_rank)
        return;
    search->best_rank = rank;
    search->best = (ScHit){true, sc_record_key(SC_RECORD(brush)), point,
                           glms_vec3_negate(search->ray.direction),
                           glms_vec3_distance(search->ray.origin, point)};
}

static void try_outline(Search *search, const ScBrush *brush)
{
    const ScView *view = &search->pointer->view;
    g_autoptr(ScOverlay) outline = sc_overlay_new();
    sc_mark_brush(outline, brush, (ScPen){0});
    for (guint i = 0; i < outline->lines->len; i++) {
        const ScOverlayLine *line = &g_array_index(outline->lines, ScOverlayLine, i);
        const ScLineGap gap = sc_aim_at_line(search->pointer, line->from, line->to);
        if (gap.pixels > LINE_REACH)
            continue;
        const vec3s point = sc_line_near_ray(line->from, line->to, search->ray);
        const float slack =
            DEPTH_SLACK + 2 * LINE_REACH * view->scale * sc_view_cells_per_pixel(view, point);
        if (view->orthographic ||
            glms_vec3_distance(search->ray.origin, point) < search->scene.distance + slack)
            consider(search, brush, point, gap.pixels);
    }
}

static void try_solid(Search *search, const ScBrush *brush, bool selected, bool cuts_scene)
{
    g_autoptr(GPtrArray) pieces = sc_brush_pieces(brush);
    for (guint i = 0; i < pieces->len; i++) {
        float span[2];
        if (!sc_convex_span(pieces->pdata[i], search->ray, span))
            continue;
        /* A room's is not meant when the pointer is on what stands in the room. */
        const bool holds_scene = search->scene.distance < span[1] - DEPTH_SLACK;
        if (selected && span[0] > 0 && !holds_scene)
            consider(search, brush,
                     sc_vec3_step(search->ray.origin, search->ray.direction, span[0]), -1);
        else if (cuts_scene && fabsf(span[1] - search->scene.distance) < SC_MIN_BRUSH_SIZE)
            consider(search, brush, search->scene.point, LINE_REACH + 1);
    }
}

/* From outside only, and an object in it or behind it can still be clicked. */
static void try_trigger(Search *search, const ScBrush *brush, bool selected)
{
    if (!selected && search->scene.found && search->scene.key.kind == SC_KIND_OBJECT)
        return;
    g_autoptr(GPtrArray) pieces = sc_brush_pieces(brush);
    for (guint i = 0; i < pieces->len; i++) {
        float span[2];
        if (sc_convex_span(pieces->pdata[i], search->ray, span) && span[0] > 0 &&
            span[0] < search->scene.distance + DEPTH_SLACK)
            consider(search, brush,
                     sc_vec3_step(search->ray.origin, search->ray.direction, span[0]),
                     selected ? -1 : LINE_REACH + 1 - 1 / (2 + span[0]));
    }
}

ScHit sc_tool_cut_hit(ScToolContext *context, ScHit scene)
{
    if (!context->pointer_inside)
        return scene;
    const ScLevel *level = sc_tool_level(context);
    const ScView *view = &context->pointer.view;
    const ScBrush *pointed = sc_brush_cast(SC_RECORD(sc_tool_placed(context, scene)));
    const ScTerrain *ground =
        sc_terrain_cast(sc_level_find(level, sc_level_node_of(level, scene.key)));
    Search search = {&context->pointer, sc_pointer_ray(&context->pointer), scene, scene, INFINITY};
    search.scene.distance = scene.found ? scene.distance : INFINITY;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_BRUSH)); sc_walk_next(&walk);) {
        const ScBrush *brush = sc_brush_cast(walk.record);
        if (!is_shown_cut(level, brush, view) || !sc_is_selectable(walk.record))
            continue;
        const float reach = 2 * LINE_REACH * view->scale *
                            sc_view_cells_per_pixel(view, sc_bounds_center(brush->bounds));
        if (sc_ray_enter_bounds(search.ray, sc_bounds_grow(brush->bounds, fabsf(reach))) ==
            INFINITY)
            continue;
        const bool selected = is_selected(context, brush);
        /* A link's target may stand in its own trigger. */
        if (selected && context->link_key != NULL)
            continue;
        if (selected || context->options.markers)
            try_outline(&search, brush);
        if (sc_is_trigger(walk.record)) {
            if (selected || context->options.markers)
                try_trigger(&search, brush, selected);
            continue;
        }
        try_solid(&search, brush, selected,
                  (pointed != NULL && sc_brush_cuts(brush, pointed)) ||
                      (ground != NULL && sc_brush_cuts_terrain(brush, ground)));
    }
    return search.best;
}
