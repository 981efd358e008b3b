/* Puts a point light or a spot off a surface, or draws a light area. Dragging sets the radius of a
 * point light, new or not, and aims a new spot. */
#include "editor/edits/motion.h"
#include "editor/tools/aim.h"
#include "editor/tools/indicators.h"
#include "editor/tools/light-handles.h"
#include "editor/tools/marks.h"
#include "editor/tools/tool.h"

#include <glib/gi18n.h>

/* In cells. */
#define AREA_HEIGHT 4.0F
#define MIN_AREA_STEP 0.125F
#define RADIUS_STEP 0.25F
#define FOOT_RADIUS 0.15F
/* The upward part of the normal of a face that counts as ground, over which a light goes up. */
#define LEVEL_ENOUGH 0.5F
#define LIGHTS SC_KIND_BIT(SC_KIND_LIGHT)

typedef struct {
    ScGesture gesture;
    ScKey key;
    vec3s foot, normal; /* of the plane on which the pointer marks the radius */
    float radius;
    float full_share; /* the full radius over the falloff radius, which dragging keeps */
} Sizing;

/* The normal of the hit is the way in which the light stands off it. */
static ScHit find_foot(ScToolContext *context)
{
    ScHit foot = sc_aim_at_ground(context);
    if (foot.normal.y > LEVEL_ENOUGH)
        foot.normal = sc_axis(1);
    return foot;
}

static ScLight *lamp_over(const ScToolContext *context, ScHit foot)
{
    const bool spot = context->options.light_mode == SC_LIGHT_TOOL_SPOT;
    return sc_lamp_new_over(sc_level_profile(sc_tool_level(context)), context->options.lamp,
                            spot ? SC_LIGHT_SPOT : SC_LIGHT_POINT, foot.point, foot.normal);
}

static const ScLight *light_of(const ScToolContext *context, ScKey key)
{
    return sc_light_cast(sc_level_find(sc_tool_level(context), key));
}

static void drag(ScGesture *gesture, ScToolContext *context)
{
    Sizing *sizing = (Sizing *)gesture;
    const ScLight *light = light_of(context, sizing->key);
    const ScPointer *pointer = &context->pointer;
    vec3s rim;
    if (!sc_aim_at_plane(pointer, sizing->foot, sizing->normal, &rim) &&
        !sc_aim_at_plane(pointer, sizing->foot, pointer->view.forward, &rim))
        return;
    const float step = sc_tool_snaps(context) ? RADIUS_STEP : 0;
    const float radius =
        fmaxf(sc_snap(glms_vec3_distance(rim, light->position), step), RADIUS_STEP);
    if (radius == sizing->radius)
        return;
    sizing->radius = radius;
    ScEdit *edit = sc_tool_edit(context, _("Set Light Radius"));
    ScLight *changed = SC_EDIT(ScLight, edit, light);
    changed->falloff_radius = radius;
    changed->full_radius = (float)sc_round_for_hint(radius * sizing->full_share);
    sc_tool_apply(context, edit);
}

static char *sizing_hint(const ScGesture *gesture, ScToolContext *context)
{
    return g_strdup_printf(_("Radius %g cells · Ctrl inverts snapping · Escape cancels"),
                           sc_round_for_hint(((const Sizing *)gesture)->radius));
}

static const ScGestureType sizing_type = {.drag = drag, .hint = sizing_hint};

/* Returns the foot, with the new light's key. */
static ScHit add_light(ScToolContext *context)
{
    ScHit foot = find_foot(context);
    if (!foot.found)
        return foot;
    ScEdit *edit = sc_tool_edit(context, _("Add Light"));
    foot.key = sc_edit_add(edit, SC_RECORD(lamp_over(context, foot)));
    foot.found = sc_tool_apply(context, edit);
    if (foot.found)
        foot.key = sc_tool_select_added(context, foot.key);
    return foot;
}

/* Or the closed group that it is in. */
static ScHit light_under_pointer(ScToolContext *context)
{
    return sc_tool_outermost(context, sc_tool_indicator_hit(context, LIGHTS));
}

typedef struct {
    ScGesture gesture;
    vec3s start;
    ScBounds box;
} Drawing;

/* Over the whole grid steps that the two points are in. */
static ScBounds box_between(const ScToolContext *context, vec3s from, vec3s to)
{
    const float step = MAX(sc_tool_step(context), MIN_AREA_STEP);
    const float base = (float)sc_round_for_hint(from.y);
    ScBounds box = {sc_vec3(0, base, 0), sc_vec3(0, base + AREA_HEIGHT, 0)};
    for (int axis = 0; axis < 3; axis += 2) {
        box.min.raw[axis] = floorf(MIN(from.raw[axis], to.raw[axis]) / step) * step;
        box.max.raw[axis] = floorf(MAX(from.raw[axis], to.raw[axis]) / step + 1) * step;
    }
    return box;
}

static void drag_area(ScGesture *gesture, ScToolContext *context)
{
    Drawing *drawing = (Drawing *)gesture;
    vec3s end;
    if (sc_view_is_sideways(&context->pressed.view))
        drawing->box =
            sc_aim_at_side_box(context, &context->pressed, &context->pointer, AREA_HEIGHT);
    else if (sc_aim_at_plane(&context->pointer, drawing->start, sc_axis(1), &end))
        drawing->box = box_between(context, drawing->start, end);
}

static void add_area(ScGesture *gesture, ScToolContext *context)
{
    if (!context->dragged)
        return;
    ScBounds box = ((const Drawing *)gesture)->box;
    box.max = glms_vec3_maxv(box.max, glms_vec3_adds(box.min, MIN_AREA_STEP));
    ScEdit *edit = sc_tool_edit(context, _("Add Light Area"));
    const ScKey key = sc_edit_add(edit, SC_RECORD(sc_cave_area_new(box)));
    if (sc_tool_apply(context, edit))
        sc_tool_select_added(context, key);
}

static void draw_area(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                      ScOverlay *overlay)
{
    sc_mark_box(overlay, ((const Drawing *)gesture)->box, NULL, SC_BUILD_COLOR);
}

static char *area_hint(const ScGesture *gesture, ScToolContext *context)
{
    const vec3s size = sc_bounds_size(((const Drawing *)gesture)->box);
    return g_strdup_printf(_("%g × %g × %g cells · Ctrl inverts snapping · Escape cancels"),
                           sc_round_for_hint(size.x), sc_round_for_hint(size.y),
                           sc_round_for_hint(size.z));
}

static ScGesture *start_area(ScToolContext *context)
{
    static const ScGestureType type = {drag_area, add_area, draw_area, area_hint};
    const ScHit ground = sc_aim_at_ground(context);
    const Drawing drawing = {
        {&type}, ground.point, box_between(context, ground.point, ground.point)};
    return ground.found ? g_memdup2(&drawing, sizeof drawing) : NULL;
}

static ScGesture *press(ScToolContext *context, int clicks)
{
    if (clicks > 1)
        return NULL;
    ScGesture *on_handle = sc_light_handles_press(context);
    if (on_handle != NULL)
        return on_handle;
    if (context->options.light_mode == SC_LIGHT_TOOL_AREA)
        return start_area(context);
    ScHit hit = light_under_pointer(context);
    hit.normal = sc_axis(1);
    const bool is_new = !hit.found;
    if (is_new)
        hit = add_light(context);
    if (!hit.found)
        return NULL;
    sc_selection_change(sc_tool_selection(context), SC_SELECT_REPLACE, &hit.key, 1);
    const ScLight *light = light_of(context, hit.key);
    if (light == NULL || !sc_light_is_local(light))
        return NULL;
    if (is_new && light->type == SC_LIGHT_SPOT)
        return sc_light_handles_aim(context, light);
    const float share = light->falloff_radius > 0 ? light->full_radius / light->falloff_radius : 0;
    Sizing *sizing = g_new(Sizing, 1);
    *sizing = (Sizing){{&sizing_type},        hit.key,        hit.point, hit.normal,
                       light->falloff_radius, fminf(share, 1)};
    return &sizing->gesture;
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    if (sc_light_handles_draw(context, view, overlay))
        return;
    if (context->options.light_mode == SC_LIGHT_TOOL_AREA) {
        const ScHit ground = sc_aim_at_ground(context);
        if (ground.found)
            sc_mark_footprint(overlay, box_between(context, ground.point, ground.point),
                              ground.point.y, SC_BUILD_COLOR);
        return;
    }
    const ScHit hit = light_under_pointer(context);
    if (hit.found) {
        sc_mark_hovered(context, hit, view, overlay);
        return;
    }
    const ScHit foot = find_foot(context);
    if (!foot.found)
        return;
    g_autoptr(ScLight) light = lamp_over(context, foot);
    const ScColor hue = sc_light_tint(light);
    const ScPen pen = {{hue.r, hue.g, hue.b, UINT8_MAX}, SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP};
    const vec3s below =
        sc_vec3_step(light->position, foot.normal,
                     glms_vec3_dot(glms_vec3_sub(foot.point, light->position), foot.normal));
    const ScIndicatorScene scene = sc_tool_indicator_scene(context, view);
    sc_overlay_ring(overlay, below, foot.normal, FOOT_RADIUS, pen);
    sc_overlay_line(overlay, below, light->position, pen);
    sc_indicator_draw(&scene, &light->record, &pen.color, overlay);
    if (light->type == SC_LIGHT_SPOT)
        sc_mark_spot_cone(overlay, scene.level, light, pen.color);
}

static const char *hint(ScToolContext *context)
{
    const char *on_handle = sc_light_handles_hint(context);
    if (on_handle != NULL)
        return on_handle;
    if (context->options.light_mode == SC_LIGHT_TOOL_AREA)
        return _("Drag over the floor to draw a box with its own sun and sky");
    const ScHit hit = light_under_pointer(context);
    if (hit.found && hit.key.kind == SC_KIND_GROUP)
        return _("Click selects this light’s group · Enter the group to change the light");
    if (hit.found)
        return _("Click selects this light · Drag sets its radius");
    if (context->options.light_mode == SC_LIGHT_TOOL_SPOT)
        return _("Click puts a spot over the floor, or on a wall or ceiling · Drag aims it");
    return _("Click puts a light one cell above the surface · Drag sets its radius");
}

static bool makes_lamps(const ScToolOptions *options)
{
    return options->light_mode != SC_LIGHT_TOOL_AREA;
}

static const ScToolOption option_rows[] = {
    SC_OPTION_SNAP,
    {"makes-point", SC_CONTROL_RADIO, SC_OPTION(light_mode), N_("A light that shines all round"),
     N_("Point"), .value = SC_LIGHT_TOOL_POINT, .starts_group = true},
    {"makes-spot", SC_CONTROL_RADIO, SC_OPTION(light_mode), N_("A light that shines in a cone"),
     N_("Spot"), .value = SC_LIGHT_TOOL_SPOT},
    {"makes-area", SC_CONTROL_RADIO, SC_OPTION(light_mode),
     N_("A box in which other bake settings hold"), N_("Area"), .value = SC_LIGHT_TOOL_AREA},
    {"lamp", SC_CONTROL_LAMPS, SC_OPTION(lamp), N_("Colour and size of new lights"),
     .starts_group = true, .is_enabled = makes_lamps},
    SC_OPTIONS_HEIGHT,
    {0},
};

const ScToolType sc_light_tool = {"light",      N_("Light"), "sconce-light-symbolic",
                                  "0",          option_rows, .press = press,
                                  .draw = draw, .hint = hint};
