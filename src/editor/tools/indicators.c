#include "editor/tools/indicators.h"

#include "editor/tools/aim.h"
#include "editor/tools/light-handles.h"
#include "editor/tools/marks.h"
#include "model/display/marker.h"
#include "model/game/zones.h"
#include "model/level/editing-switches.h"
#include "model/level/level-query.h"

#define AREA_COLOR ((ScRgba){255, 230, 140, 200})
#define BLEND_ALPHA 90
#define BOLD_WIDTH 2.5F
#define HIDDEN_ALPHA 70
#define LIGHT_RING_ALPHA 150
#define FALLOFF_ALPHA 170
#define TRIGGER_FILL_ALPHA 120
#define LIGHT_RING_PER_MARKER 1.45F
/* The ring of a light whose marker is smaller than this, in pixels, would only be clutter. */
#define MIN_RINGED_RADIUS 6.0F
/* In cells. */
#define SPOT_POINTER 0.75F
#define LIFT 0.06F
#define ZONE_RADIUS 0.7F
#define FACING_LENGTH 1.0F
#define MIN_SUN_LENGTH 2.0F
#define ARC_RISE 0.75F
#define ARC_HEAD 0.4F
/* Shares: of the level's diagonal, of an arrow's length, and of the way that an arc spans. */
#define SUN_LENGTH_SHARE 0.06F
#define SUN_GAP_SHARE 0.2F
#define HEAD_SHARE 0.3F
#define HEAD_WIDTH_SHARE 0.35F
#define ARC_RISE_SHARE 0.25F
#define ARC_SEGMENTS 24
/* In a selection of more things than this, spheres and arcs would only hide the level. */
#define MAX_DETAILED 8

static ScRgba opaque(ScColor color)
{
    return (ScRgba){color.r, color.g, color.b, UINT8_MAX};
}

/* In full where nothing hides it, and faintly elsewhere. */
static void find_pens(ScRgba color, float width, ScPen pens[SC_DEPTH_COUNT])
{
    pens[SC_DEPTH_IN_SCENE] = (ScPen){color, width, SC_DEPTH_IN_SCENE};
    pens[SC_DEPTH_ON_TOP] =
        (ScPen){sc_faded(color, color.a * HIDDEN_ALPHA / UINT8_MAX), width, SC_DEPTH_ON_TOP};
}

static void draw_arrow(ScOverlay *overlay, vec3s tail, vec3s tip, ScPen pen)
{
    const vec3s neck = glms_vec3_lerp(tip, tail, HEAD_SHARE);
    sc_overlay_line(overlay, tail, tip, pen);
    sc_overlay_cone(overlay, neck, tip, HEAD_WIDTH_SHARE * glms_vec3_distance(neck, tip), pen);
}

static void draw_sun(ScBounds scene, const ScLight *light, ScRgba color, ScOverlay *overlay)
{
    const float length =
        fmaxf(MIN_SUN_LENGTH, SUN_LENGTH_SHARE * glms_vec3_norm(sc_bounds_size(scene)));
    const vec3s to_light = sc_direction_from_angles(light->azimuth, light->elevation);
    vec3s over = sc_bounds_center(scene);
    over.y = scene.max.y;
    const vec3s tip = sc_vec3_step(over, to_light, SUN_GAP_SHARE * length);
    ScPen pens[SC_DEPTH_COUNT];
    find_pens(color, BOLD_WIDTH, pens);
    for (int i = 0; i < SC_DEPTH_COUNT; i++)
        draw_arrow(overlay, sc_vec3_step(tip, to_light, length), tip, pens[i]);
}

static void draw_light(const ScIndicatorScene *scene, const ScLight *light, const ScRgba *color,
                       ScOverlay *overlay)
{
    const ScRgba own = opaque(sc_light_tint(light));
    if (light->type == SC_LIGHT_DIRECTIONAL)
        draw_sun(scene->scene, light, color != NULL ? *color : own, overlay);
    const ScView *view = scene->view;
    ScMarker marker;
    if (!sc_marker_of(scene->level, &light->record, view, &marker))
        return;
    const float pixel = view->scale * sc_view_cells_per_pixel(view, marker.centre);
    if (color == NULL && marker.radius < MIN_RINGED_RADIUS * pixel)
        return;
    const ScPen pen = color != NULL ? (ScPen){*color, BOLD_WIDTH, SC_DEPTH_ON_TOP}
                                    : (ScPen){sc_faded(own, LIGHT_RING_ALPHA), SC_OUTLINE_WIDTH};
    sc_overlay_ring(overlay, marker.centre, view->forward, LIGHT_RING_PER_MARKER * marker.radius,
                    pen);
    if (light->type == SC_LIGHT_SPOT)
        sc_overlay_line(
            overlay, light->position,
            sc_vec3_step(light->position, sc_light_source(light).to_light, -SPOT_POINTER), pen);
}

static void draw_zone(const ScLevel *level, const ScZone *zone, ScRgba color, ScOverlay *overlay)
{
    const ScStance arrival = sc_zone_arrival(level, zone);
    const vec3s centre = sc_vec3_step(arrival.position, sc_axis(1), LIFT);
    const vec3s ahead = sc_direction_from_angles(arrival.facing, 0);
    const vec3s tail = sc_vec3_step(centre, ahead, ZONE_RADIUS);
    ScPen pens[SC_DEPTH_COUNT];
    find_pens(color, BOLD_WIDTH, pens);
    for (int i = 0; i < SC_DEPTH_COUNT; i++) {
        sc_overlay_ring(overlay, centre, sc_axis(1), ZONE_RADIUS, pens[i]);
        draw_arrow(overlay, tail, sc_vec3_step(tail, ahead, FACING_LENGTH), pens[i]);
    }
    if (sc_zone_is_volume(zone))
        sc_mark_box(overlay, sc_zone_trigger_bounds(zone), NULL, color);
}

void sc_indicator_draw(const ScIndicatorScene *scene, const ScRecord *record, const ScRgba *color,
                       ScOverlay *overlay)
{
    const ScZone *zone = sc_zone_cast(record);
    const ScLightArea *area = sc_light_area_cast(record);
    if (area != NULL)
        sc_mark_box(overlay, SC_LIGHT_AREA_BOX, &area->placed.matrix,
                    color != NULL ? *color : AREA_COLOR);
    else if (zone == NULL)
        draw_light(scene, sc_light_cast(record), color, overlay);
    else
        draw_zone(scene->level, zone, color != NULL ? *color : opaque(sc_zone_marker_color(zone)),
                  overlay);
}

static void draw_sphere(ScOverlay *overlay, vec3s centre, float radius, ScRgba color)
{
    ScPen pens[SC_DEPTH_COUNT];
    find_pens(color, SC_OUTLINE_WIDTH, pens);
    for (int i = 0; radius > 0 && i < SC_DEPTH_COUNT; i++) {
        for (int axis = 0; axis < 3; axis++)
            sc_overlay_ring(overlay, centre, sc_axis(axis), radius, pens[i]);
    }
}

static void draw_arc(ScOverlay *overlay, vec3s from, vec3s to, ScPen pen)
{
    const float rise = ARC_RISE + ARC_RISE_SHARE * glms_vec3_distance(from, to);
    vec3s last = from;
    vec3s step = sc_axis(1);
    for (int i = 1; i <= ARC_SEGMENTS; i++) {
        const float share = (float)i / ARC_SEGMENTS;
        vec3s next = glms_vec3_lerp(from, to, share);
        next.y += 4 * rise * share * (1 - share);
        sc_overlay_line(overlay, last, next, pen);
        step = glms_vec3_sub(next, last);
        last = next;
    }
    sc_overlay_cone(overlay, sc_vec3_step(to, glms_vec3_normalize(step), -ARC_HEAD), to,
                    HEAD_WIDTH_SHARE * ARC_HEAD, pen);
}

static void draw_trigger(const ScZone *zone, ScOverlay *overlay)
{
    const ScRgba color = opaque(sc_zone_marker_color(zone));
    const ScBounds cell = sc_zone_trigger_bounds(zone);
    const vec3s floor[] = {sc_bounds_corner(cell, 0), sc_bounds_corner(cell, 1),
                           sc_bounds_corner(cell, 5), sc_bounds_corner(cell, 4)};
    sc_overlay_quad(overlay, floor,
                    (ScPen){sc_faded(color, TRIGGER_FILL_ALPHA), 0, SC_DEPTH_ON_TOP});
    sc_mark_box(overlay, cell, NULL, color);
    if (zone->moves_player)
        draw_arc(overlay, glms_vec3_center(floor[0], floor[2]), zone->target,
                 (ScPen){color, SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP});
}

static void draw_blend(const ScLightArea *area, ScOverlay *overlay)
{
    const vec3s margin = glms_vec3_div(glms_vec3_fill(area->blend), area->placed.transform.scale);
    const ScBounds box = {glms_vec3_sub(SC_LIGHT_AREA_BOX.min, margin),
                          glms_vec3_add(SC_LIGHT_AREA_BOX.max, margin)};
    sc_mark_box(overlay, box, &area->placed.matrix, sc_faded(AREA_COLOR, BLEND_ALPHA));
}

/* What a selected one shows besides: a light's radii or cone, how far an area blends, or a zone's
 * trigger cell and the way from there. */
static void draw_details(const ScLevel *level, const ScRecord *record, ScOverlay *overlay)
{
    if (record->kind == SC_KIND_LIGHT_AREA)
        draw_blend(sc_light_area_cast(record), overlay);
    const ScZone *zone = sc_zone_cast(record);
    const ScLight *light = sc_light_cast(record);
    if (zone != NULL && !zone->start && !sc_zone_is_volume(zone))
        draw_trigger(zone, overlay);
    if (light == NULL || !sc_light_is_local(light))
        return;
    const ScRgba color = opaque(sc_light_tint(light));
    draw_sphere(overlay, light->position, light->source_size, color);
    if (light->type == SC_LIGHT_SPOT) {
        sc_mark_spot_cone(overlay, level, light, color);
        return;
    }
    draw_sphere(overlay, light->position, light->full_radius, color);
    draw_sphere(overlay, light->position, light->falloff_radius, sc_faded(color, FALLOFF_ALPHA));
}

ScIndicatorScene sc_tool_indicator_scene(ScToolContext *context, const ScView *view)
{
    const ScLevel *level = sc_tool_level(context);
    /* Measuring a large level takes time, and only directional lights need it. */
    if (!context->scene_known && sc_level_sun(level) != NULL) {
        context->scene = sc_level_view_bounds(level);
        context->scene_known = true;
    }
    return (ScIndicatorScene){level, view, context->scene};
}

void sc_mark_indicators(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    const ScIndicatorScene scene = sc_tool_indicator_scene(context, view);
    const bool detailed = sc_selection_count(sc_tool_selection(context)) <= MAX_DETAILED;
    for (ScWalk walk = sc_level_walk(scene.level, SC_INDICATOR_KINDS); sc_walk_next(&walk);) {
        if (sc_switch_is_on(walk.record, SC_SWITCH_HIDDEN))
            continue;
        if (sc_selection_contains(sc_tool_selection(context), sc_record_key(walk.record))) {
            sc_indicator_draw(&scene, walk.record, &SC_SELECTED_COLOR, overlay);
            if (detailed)
                draw_details(scene.level, walk.record, overlay);
        } else if (context->options.markers && !sc_is_cut_away(scene.level, walk.record, view)) {
            sc_indicator_draw(&scene, walk.record, NULL, overlay);
        }
    }
}
