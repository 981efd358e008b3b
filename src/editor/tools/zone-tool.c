/* Makes teleports and volumes, and sets the target, the facing and the trigger of the selected
 * zone. */
#include "editor/edits/motion.h"
#include "editor/edits/zones.h"
#include "editor/tools/aim.h"
#include "editor/tools/indicators.h"
#include "editor/tools/marks.h"
#include "editor/tools/tool.h"
#include "model/game/zones.h"

#include <glib/gi18n.h>

/* In cells: off a wall into the cell before it. */
#define OFF_THE_FACE 0.01F
#define VOLUME_HEIGHT 3.0F
#define ZONES SC_KIND_BIT(SC_KIND_ZONE)

typedef enum {
    PART_TARGET,
    PART_TRIGGER,
    PART_FACING,
} Part;

typedef struct {
    ScGesture gesture;
    ScKey key;
    Part part;
    char *hint; /* of the last step; the zone may be gone by the time that it is asked for */
} Setting;

/* The start zone has neither a trigger nor a target of its own to set. */
static const ScZone *zone_in_hand(const ScToolContext *context)
{
    const ScZone *zone = sc_selected_zone(context->document);
    return zone != NULL && !zone->start && !zone->hidden && !zone->locked ? zone : NULL;
}

static Part part_to_set(const ScToolContext *context, const ScZone *zone)
{
    if (context->pointer.shift)
        return PART_FACING;
    if (sc_zone_is_volume(zone))
        return PART_TARGET;
    return context->options.zone_mode == SC_ZONE_MOVES_TRIGGER || !zone->moves_player ? PART_TRIGGER
                                                                                      : PART_TARGET;
}

static vec3s in_cell(ScHit ground)
{
    return sc_vec3_step(ground.point, ground.normal, OFF_THE_FACE);
}

/* In half steps, so that it can be the middle of a cell. */
static vec3s target_at(const ScToolContext *context, ScHit ground)
{
    vec3s target = sc_snap_vector(ground.point, sc_tool_step(context) / 2);
    target.y = (float)sc_round_for_hint(ground.point.y);
    return target;
}

static void face_pointer(const ScToolContext *context, ScZone *zone)
{
    const vec3s centre = sc_zone_arrival(sc_tool_level(context), zone).position;
    vec3s aim;
    if (!sc_aim_at_plane(&context->pointer, centre, sc_axis(1), &aim))
        return;
    float elevation;
    sc_direction_to_angles(glms_vec3_sub(aim, centre), &zone->facing, &elevation);
    zone->facing = sc_facing_wrapped(sc_snap(zone->facing, SC_FACING_STEP));
}

/* Changes the unfinished `zone` as a click would. */
static void set_part(ScToolContext *context, ScZone *zone, Part part)
{
    const ScHit ground = sc_aim_at_ground(context);
    if (part == PART_FACING)
        face_pointer(context, zone);
    else if (ground.found && part == PART_TRIGGER)
        sc_zone_set_trigger(zone, in_cell(ground));
    else if (ground.found)
        zone->target = target_at(context, ground);
}

static char *describe(const ScZone *zone, Part part)
{
    if (part == PART_FACING)
        return g_strdup_printf(_("Facing %g° from north · Escape cancels"),
                               sc_round_for_hint(zone->facing));
    if (part == PART_TRIGGER)
        return g_strdup_printf(_("Trigger at X %d, Y %d, Z %d · Escape cancels"), zone->trigger[0],
                               zone->trigger[1], zone->trigger[2]);
    return g_strdup_printf(_("Target at X %g, Y %g, Z %g · Ctrl inverts snapping · Escape cancels"),
                           sc_round_for_hint(zone->target.x), sc_round_for_hint(zone->target.y),
                           sc_round_for_hint(zone->target.z));
}

static void drag(ScGesture *gesture, ScToolContext *context)
{
    static const char *const names[] = {
        [PART_TARGET] = N_("Set Target"),
        [PART_TRIGGER] = N_("Move Trigger"),
        [PART_FACING] = N_("Set Facing"),
    };
    Setting *setting = (Setting *)gesture;
    ScEdit *edit = sc_tool_edit(context, _(names[setting->part]));
    ScZone *zone = SC_EDIT(ScZone, edit, sc_level_find(sc_tool_level(context), setting->key));
    set_part(context, zone, setting->part);
    g_free(setting->hint);
    setting->hint = describe(zone, setting->part);
    sc_tool_apply(context, edit);
}

static char *setting_hint(const ScGesture *gesture, ScToolContext *context)
{
    return g_strdup(sc_text(((const Setting *)gesture)->hint));
}

static void clear_setting(ScGesture *gesture)
{
    g_free(((Setting *)gesture)->hint);
}

static const ScGestureType setting_type = {
    .drag = drag, .hint = setting_hint, .clear = clear_setting};

static ScGesture *start_setting(ScKey key, Part part)
{
    Setting *setting = g_new(Setting, 1);
    *setting = (Setting){{&setting_type}, key, part};
    return &setting->gesture;
}

/* Unfinished, with its target in the middle of its trigger cell. */
static ScZone *teleport_at(const ScToolContext *context, ScHit ground)
{
    ScZone *zone = sc_zone_new_at(sc_tool_level(context), in_cell(ground));
    zone->target = sc_bounds_center(sc_zone_trigger_bounds(zone));
    zone->target.y = target_at(context, ground).y;
    return zone;
}

static ScGesture *add_teleport(ScToolContext *context)
{
    const ScHit ground = sc_aim_at_ground(context);
    if (!ground.found)
        return NULL;
    ScEdit *edit = sc_tool_edit(context, _("Add Teleport"));
    const ScKey key = sc_edit_add(edit, SC_RECORD(teleport_at(context, ground)));
    if (!sc_tool_apply(context, edit))
        return NULL;
    context->options.zone_mode = SC_ZONE_SETS_TARGET;
    return start_setting(sc_tool_select_added(context, key), PART_TARGET);
}

typedef struct {
    ScGesture gesture;
    ScKey key;
    vec3s start, size;
} Drawing;

/* Over the whole grid steps that the two points are in, which have the same height. */
static void cover(const ScToolContext *context, ScZone *zone, vec3s from, vec3s to)
{
    const float step = sc_tool_step(context) > 0 ? sc_tool_step(context) : OFF_THE_FACE;
    zone->moves_player = false;
    zone->target.y = (float)sc_round_for_hint(from.y);
    zone->size.y = VOLUME_HEIGHT;
    for (int axis = 0; axis < 3; axis += 2) {
        const float low = floorf(MIN(from.raw[axis], to.raw[axis]) / step) * step;
        const float high = floorf(MAX(from.raw[axis], to.raw[axis]) / step + 1) * step;
        zone->target.raw[axis] = (low + high) / 2;
        zone->size.raw[axis] = high - low;
    }
}

static void drag_box(ScGesture *gesture, ScToolContext *context)
{
    Drawing *drawing = (Drawing *)gesture;
    vec3s end;
    if (!sc_aim_at_plane(&context->pointer, drawing->start, sc_axis(1), &end))
        return;
    ScEdit *edit = sc_tool_edit(context, _("Add Volume"));
    ScZone *zone = SC_EDIT(ScZone, edit, sc_level_find(sc_tool_level(context), drawing->key));
    cover(context, zone, drawing->start, end);
    if (sc_view_is_sideways(&context->pressed.view)) {
        const ScBounds box = sc_aim_at_side_box(context, &context->pressed, &context->pointer, 0);
        zone->target.y = box.min.y;
        zone->size.y = MAX(box.max.y - box.min.y, OFF_THE_FACE);
    }
    drawing->size = zone->size;
    sc_tool_apply(context, edit);
}

static char *drawing_hint(const ScGesture *gesture, ScToolContext *context)
{
    const vec3s size = ((const Drawing *)gesture)->size;
    return g_strdup_printf(_("%g × %g cells · Escape cancels"), sc_round_for_hint(size.x),
                           sc_round_for_hint(size.z));
}

static vec3s box_corner(ScHit ground)
{
    return sc_vec3(in_cell(ground).x, ground.point.y, in_cell(ground).z);
}

/* Unfinished, and one grid step wide. */
static ScZone *volume_at(const ScToolContext *context, ScHit ground)
{
    ScZone *zone = sc_zone_new_at(sc_tool_level(context), in_cell(ground));
    cover(context, zone, box_corner(ground), box_corner(ground));
    return zone;
}

static ScGesture *add_volume(ScToolContext *context)
{
    static const ScGestureType type = {.drag = drag_box, .hint = drawing_hint};
    const ScHit ground = sc_aim_at_ground(context);
    if (!ground.found)
        return NULL;
    ScEdit *edit = sc_tool_edit(context, _("Add Volume"));
    ScZone *zone = volume_at(context, ground);
    Drawing drawing = {{&type}, .start = box_corner(ground), .size = zone->size};
    drawing.key = sc_edit_add(edit, SC_RECORD(zone));
    if (!sc_tool_apply(context, edit))
        return NULL;
    drawing.key = sc_tool_select_added(context, drawing.key);
    return g_memdup2(&drawing, sizeof drawing);
}

static ScGesture *press(ScToolContext *context, int clicks)
{
    if (clicks > 1)
        return NULL;
    if (context->options.zone_mode == SC_ZONE_DRAWS_BOX)
        return add_volume(context);
    const ScZone *zone = zone_in_hand(context);
    if (zone != NULL) {
        ScGesture *gesture =
            start_setting(sc_record_key(&zone->record), part_to_set(context, zone));
        drag(gesture, context);
        return gesture;
    }
    const ScHit hit = sc_tool_outermost(context, sc_tool_indicator_hit(context, ZONES));
    if (!hit.found)
        return add_teleport(context);
    sc_selection_change(sc_tool_selection(context), SC_SELECT_REPLACE, &hit.key, 1);
    return NULL;
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    const bool draws_box = context->options.zone_mode == SC_ZONE_DRAWS_BOX;
    const ScZone *zone = draws_box ? NULL : zone_in_hand(context);
    const ScHit hit =
        zone == NULL && !draws_box ? sc_tool_indicator_hit(context, ZONES) : (ScHit){0};
    if (hit.found) {
        sc_mark_hovered(context, sc_tool_outermost(context, hit), view, overlay);
        return;
    }
    const ScHit ground = sc_aim_at_ground(context);
    if (!ground.found)
        return;
    const Part part = zone != NULL ? part_to_set(context, zone) : PART_TRIGGER;
    g_autoptr(ScZone) preview = zone != NULL ? (ScZone *)sc_record_copy(&zone->record)
                                : draws_box  ? volume_at(context, ground)
                                             : sc_zone_new();
    set_part(context, preview, part);
    const ScIndicatorScene scene = sc_tool_indicator_scene(context, view);
    if (part == PART_TRIGGER)
        sc_mark_box(overlay, sc_zone_trigger_bounds(preview), NULL, SC_BUILD_COLOR);
    else
        sc_indicator_draw(&scene, &preview->record, &SC_HOVER_COLOR, overlay);
}

static const char *hint(ScToolContext *context)
{
    const ScZone *zone = zone_in_hand(context);
    if (context->options.zone_mode == SC_ZONE_DRAWS_BOX)
        return _("Drag over the floor to draw a box whose fog and music hold inside it");
    if (zone == NULL)
        return _("Click a cell to make a teleport · Drag on to its target · Click a ring to select "
                 "its zone");
    if (sc_zone_is_volume(zone))
        return _("Click or drag moves the box · Escape lets the zone go");
    if (context->options.zone_mode == SC_ZONE_MOVES_TRIGGER || !zone->moves_player)
        return _("Click or drag moves the trigger · Shift+drag, [ and ] set the facing · Escape "
                 "lets the zone go");
    return _("Click or drag sets the target · Shift+drag, [ and ] set the facing · Escape lets "
             "the zone go");
}

static const ScToolOption option_rows[] = {
    SC_OPTIONS_GRID,
    {"sets-target", SC_CONTROL_RADIO, SC_OPTION(zone_mode),
     N_("A click sets where the selected zone takes the player"), N_("Target"),
     .value = SC_ZONE_SETS_TARGET, .starts_group = true},
    {"moves-trigger", SC_CONTROL_RADIO, SC_OPTION(zone_mode),
     N_("A click moves the cell in which the selected zone fires"), N_("Trigger"),
     .value = SC_ZONE_MOVES_TRIGGER},
    {"draws-box", SC_CONTROL_RADIO, SC_OPTION(zone_mode),
     N_("A drag draws a box whose fog and music hold while the player is inside"), N_("Volume"),
     .value = SC_ZONE_DRAWS_BOX},
    SC_OPTIONS_HEIGHT,
    {0},
};

const ScToolType sc_zone_tool = {"zone",      N_("Zone"),     "sconce-zone-symbolic", "9",
                                 option_rows, .press = press, .draw = draw,           .hint = hint};
