/* Lights and zones are picked on the screen, by the very lines and markers that show them. */
#include "editor/tools/aim.h"
#include "editor/tools/indicators.h"
#include "editor/tools/marks.h"
#include "editor/tools/outlines.h"
#include "editor/tools/path-marks.h"
#include "model/display/marker.h"
#include "model/game/zones.h"
#include "model/level/editing-switches.h"
#include "model/level/level-query.h"

/* In pixels of the user interface. */
#define LINE_REACH 6.0F
#define MARKER_REACH 4.0F

typedef struct {
    const ScPointer *pointer;
    ScHit scene; /* the tile, brush or object under the pointer */
    ScHit best;
    float best_gap; /* as a share of how far off a click may be */
} Search;

static void consider(Search *search, const ScRecord *record, vec3s point, float gap)
{
    if (gap >= search->best_gap)
        return;
    const ScRay ray = sc_pointer_ray(search->pointer);
    search->best_gap = gap;
    search->best = (ScHit){true, sc_record_key(record), point, glms_vec3_negate(ray.direction),
                           glms_vec3_distance(ray.origin, point)};
}

static bool is_hidden(const Search *search, vec3s point)
{
    return search->scene.found &&
           search->scene.distance <
               glms_vec3_distance(sc_pointer_ray(search->pointer).origin, point);
}

static void try_marker(Search *search, const ScLevel *level, const ScRecord *record)
{
    const ScView *view = &search->pointer->view;
    ScMarker marker;
    vec2s pixel;
    if (!sc_marker_of(level, record, view, &marker) ||
        !sc_view_project(view, marker.centre, &pixel))
        return;
    const float reach =
        marker.radius / sc_view_cells_per_pixel(view, marker.centre) + MARKER_REACH * view->scale;
    const float gap = glms_vec2_distance(pixel, search->pointer->pixel) / reach;
    if (gap >= 1 || is_hidden(search, marker.centre))
        return;
    const ScLight *light = sc_light_cast(record);
    consider(search, record, light != NULL ? light->position : marker.centre, gap);
}

static void try_line(Search *search, const ScRecord *record, const ScOverlayLine *line)
{
    const ScLineGap gap = sc_aim_at_line(search->pointer, line->from, line->to);
    const vec3s point = glms_vec3_lerp(line->from, line->to, gap.share);
    /* Lines show through walls; but the player start stands in its zone's ring, and comes first. */
    if (search->scene.key.kind != SC_KIND_OBJECT || !is_hidden(search, point))
        consider(search, record, point, gap.pixels / LINE_REACH);
}

static void try_lines(Search *search, const ScIndicatorScene *scene, const ScRecord *record)
{
    g_autoptr(ScOverlay) overlay = sc_overlay_new();
    sc_indicator_draw(scene, record, NULL, overlay);
    for (guint i = 0; i < overlay->lines->len; i++) {
        const ScOverlayLine *line = &g_array_index(overlay->lines, ScOverlayLine, i);
        if (line->pen.depth == SC_DEPTH_IN_SCENE)
            try_line(search, record, line);
    }
}

static ScHit find_indicator(ScToolContext *context, ScKinds kinds, ScPickMode mode)
{
    Search search = {&context->pointer, sc_tool_hit(context, mode), .best.distance = INFINITY,
                     .best_gap = 1};
    if (!context->pointer_inside)
        return search.best;
    const ScIndicatorScene scene = sc_tool_indicator_scene(context, &context->pointer.view);
    for (ScWalk walk = sc_level_walk(scene.level, kinds); sc_walk_next(&walk);) {
        if (sc_is_hidden_or_locked(walk.record) ||
            sc_is_cut_away(scene.level, walk.record, scene.view))
            continue;
        if (!context->options.markers &&
            !sc_selection_contains(sc_tool_selection(context), sc_record_key(walk.record)))
            continue;
        const ScLight *light = sc_light_cast(walk.record);
        try_marker(&search, scene.level, walk.record);
        if (light == NULL || !sc_light_is_local(light))
            try_lines(&search, &scene, walk.record);
    }
    return search.best;
}

ScHit sc_tool_indicator_hit(ScToolContext *context, ScKinds kinds)
{
    return find_indicator(context, kinds, SC_PICK_VISIBLE_SURFACE);
}

ScHit sc_tool_selectable_hit(ScToolContext *context)
{
    ScHit indicator = find_indicator(context, SC_INDICATOR_KINDS, SC_PICK_SELECTABLE);
    if (!indicator.found)
        indicator = sc_tool_path_hit(context);
    return indicator.found ? indicator
                           : sc_tool_cut_hit(context, sc_tool_hit(context, SC_PICK_SELECTABLE));
}

void sc_mark_hovered(ScToolContext *context, ScHit hit, const ScView *view, ScOverlay *overlay)
{
    const ScLevel *level = sc_tool_level(context);
    if (hit.key.kind == SC_KIND_GROUP || hit.key.kind == SC_KIND_TERRAIN) {
        sc_mark_box(overlay, sc_level_bounds_of(level, sc_level_find(level, hit.key)), NULL,
                    SC_HOVER_COLOR);
        return;
    }
    const ScPlaced *placed = sc_tool_placed(context, hit);
    if (placed != NULL) {
        sc_mark_placed(overlay, level, placed, SC_HOVER_COLOR);
        return;
    }
    const ScIndicatorScene scene = sc_tool_indicator_scene(context, view);
    sc_indicator_draw(&scene, sc_level_find(level, hit.key), &SC_HOVER_COLOR, overlay);
}

void sc_tool_add_boxed_markers(const ScToolContext *context, GArray *keys)
{
    const vec2s low = glms_vec2_minv(context->pressed.pixel, context->pointer.pixel);
    const vec2s high = glms_vec2_maxv(context->pressed.pixel, context->pointer.pixel);
    const ScLevel *level = sc_tool_level(context);
    for (ScWalk walk = sc_level_walk(level, SC_INDICATOR_KINDS & ~SC_KIND_BIT(SC_KIND_LIGHT_AREA));
         context->options.markers && sc_walk_next(&walk);) {
        const ScLight *light = sc_light_cast(walk.record);
        const ScZone *zone = sc_zone_cast(walk.record);
        if (sc_is_hidden_or_locked(walk.record) ||
            sc_is_cut_away(level, walk.record, &context->pointer.view) ||
            (light != NULL ? !sc_light_is_local(light) : zone->start))
            continue;
        const vec3s place = light != NULL ? light->position : sc_zone_arrival(level, zone).position;
        const ScKey key = sc_record_key(walk.record);
        vec2s pixel;
        if (sc_view_project(&context->pointer.view, place, &pixel) &&
            glms_vec2_eqv(pixel, glms_vec2_minv(glms_vec2_maxv(pixel, low), high)))
            g_array_append_val(keys, key);
    }
}
