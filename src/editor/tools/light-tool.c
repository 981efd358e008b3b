/* Puts a point light one cell off a surface. Dragging sets its radius, or that of a light that is
 * there already. */
#include "editor/edits/motion.h"
#include "editor/tools/aim.h"
#include "editor/tools/indicators.h"
#include "editor/tools/marks.h"
#include "editor/tools/tool.h"

#include <glib/gi18n.h>

/* In cells. */
#define POSITION_STEP 0.125F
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

static vec3s position_over(ScHit foot)
{
    return sc_snap_vector(sc_vec3_step(foot.point, foot.normal, SC_LAMP_HEIGHT), POSITION_STEP);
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
    foot.key =
        sc_edit_add(edit, SC_RECORD(sc_lamp_new(context->options.lamp, position_over(foot))));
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

static ScGesture *press(ScToolContext *context, int clicks)
{
    if (clicks > 1)
        return NULL;
    ScHit hit = light_under_pointer(context);
    hit.normal = sc_axis(1);
    if (!hit.found)
        hit = add_light(context);
    if (!hit.found)
        return NULL;
    sc_selection_change(sc_tool_selection(context), SC_SELECT_REPLACE, &hit.key, 1);
    const ScLight *light = light_of(context, hit.key);
    if (light == NULL || !sc_light_is_local(light))
        return NULL;
    const float share = light->falloff_radius > 0 ? light->full_radius / light->falloff_radius : 0;
    Sizing *sizing = g_new(Sizing, 1);
    *sizing = (Sizing){{&sizing_type},        hit.key,        hit.point, hit.normal,
                       light->falloff_radius, fminf(share, 1)};
    return &sizing->gesture;
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    const ScHit hit = light_under_pointer(context);
    if (hit.found) {
        sc_mark_hovered(context, hit, view, overlay);
        return;
    }
    const ScHit foot = find_foot(context);
    if (!foot.found)
        return;
    g_autoptr(ScLight) light = sc_lamp_new(context->options.lamp, position_over(foot));
    const ScColor hue = sc_light_hue(light->color);
    const ScPen pen = {{hue.r, hue.g, hue.b, UINT8_MAX}, SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP};
    const vec3s below = sc_vec3_step(light->position, foot.normal, -SC_LAMP_HEIGHT);
    const ScIndicatorScene scene = sc_tool_indicator_scene(context, view);
    sc_overlay_ring(overlay, below, foot.normal, FOOT_RADIUS, pen);
    sc_overlay_line(overlay, below, light->position, pen);
    sc_indicator_draw(&scene, &light->record, &pen.color, overlay);
}

static const char *hint(ScToolContext *context)
{
    const ScHit hit = light_under_pointer(context);
    if (hit.found && hit.key.kind == SC_KIND_GROUP)
        return _("Click selects this light’s group · Enter the group to change the light");
    if (hit.found)
        return _("Click selects this light · Drag sets its radius");
    return _("Click puts a light one cell above the surface · Drag sets its radius");
}

static const ScToolOption option_rows[] = {
    SC_OPTION_SNAP,
    {"lamp", SC_CONTROL_LAMPS, SC_OPTION(lamp), N_("Colour and size of new lights"),
     .starts_group = true},
    SC_OPTIONS_HEIGHT,
    {0},
};

const ScToolType sc_light_tool = {"light",      N_("Light"), "sconce-light-symbolic",
                                  "0",          option_rows, .press = press,
                                  .draw = draw, .hint = hint};
