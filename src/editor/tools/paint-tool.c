/* Paints the vertices under a ring that lies on the surface. */
#include "editor/paint/stroke.h"
#include "editor/tools/marks.h"
#include "editor/tools/tool.h"
#include "model/colors/blend.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

/* A longer move is probed in legs, so that a quick stroke follows the ground as a slow one does.
 * In pixels of the user interface. */
#define LEG_LENGTH 48.0F
#define MAX_LEGS 128
/* In radii. */
#define SHORT_MOVE 0.5F
#define RADIUS_FACTOR 1.25F
#define INNER_RING_ALPHA 90
#define SHADOW_COLOR ((ScRgba){0, 0, 0, 130})

typedef struct {
    ScGesture gesture;
    ScStroke *stroke;
    ScPaintMode mode;
    ScPointer last;
    ScHit hit; /* under the pointer */
    bool touched;
} Painting;

static const char *const step_names[SC_PAINT_MODE_COUNT] = {
    N_("Paint"), N_("Lighten"), N_("Darken"), N_("Smooth Paint"), N_("Erase Paint")};

/* The chosen one, or its opposite while Shift is down. */
static ScPaintMode mode_now(const ScToolContext *context)
{
    static const ScPaintMode opposites[SC_PAINT_MODE_COUNT] = {
        SC_PAINT_ERASE, SC_PAINT_DARKEN, SC_PAINT_LIGHTEN, SC_PAINT_SMOOTH, SC_PAINT_COLOR};
    const ScPaintMode mode = context->options.paint.mode;
    return context->pointer.shift ? opposites[mode] : mode;
}

static float pressure_of(const ScPointer *pointer)
{
    return pointer->has_pressure ? glm_clamp_zo(pointer->pressure) : 1;
}

/* Where probing starts. A move that is short beside the ring needs only its end probed. */
static vec2s first_probe(const Painting *painting, const ScToolContext *context, vec2s from,
                         vec2s to)
{
    if (!painting->hit.found)
        return from;
    const float length = glms_vec2_distance(from, to) *
                         sc_view_cells_per_pixel(&context->pointer.view, painting->hit.point);
    return length < SHORT_MOVE * context->options.paint.radius ? to : from;
}

static bool paint_leg(Painting *painting, ScToolContext *context, float start, float end,
                      GError **error)
{
    const ScPointer *last = &painting->last;
    const ScPointer *pointer = &context->pointer;
    const vec2s from = glms_vec2_lerp(last->pixel, pointer->pixel, start);
    const vec2s to = glms_vec2_lerp(last->pixel, pointer->pixel, end);
    g_autoptr(GArray) hits = sc_pick_along(sc_tool_level(context), &pointer->view,
                                           first_probe(painting, context, from, to), to,
                                           SC_PICK_VISIBLE_SURFACE, pointer->culled);
    const float travel = glms_vec2_distance(last->pixel, pointer->pixel);
    g_autofree ScDab *dabs = g_new(ScDab, hits->len);
    vec2s pixel = {{INFINITY, INFINITY}};
    for (guint i = 0; i < hits->len; i++) {
        painting->hit = g_array_index(hits, ScHit, i);
        sc_view_project(&pointer->view, painting->hit.point, &pixel);
        const float share = travel > 0 ? glms_vec2_distance(last->pixel, pixel) / travel : 1;
        dabs[i] = (ScDab){painting->hit.point, painting->hit.normal,
                          glm_lerpc(pressure_of(last), pressure_of(pointer), share)};
        painting->touched = true;
    }
    if (!sc_stroke_extend(painting->stroke, dabs, hits->len, error))
        return false;
    /* Misses are not listed, so a last hit somewhere else means that the leg ended on nothing. */
    painting->hit.found = glms_vec2_distance(pixel, to) < 1;
    if (!painting->hit.found)
        sc_stroke_break(painting->stroke);
    return true;
}

static void drag(ScGesture *gesture, ScToolContext *context)
{
    Painting *painting = (Painting *)gesture;
    const ScPointer *pointer = &context->pointer;
    const float travel = glms_vec2_distance(painting->last.pixel, pointer->pixel);
    const int legs = (int)glm_clamp(ceilf(travel / LEG_LENGTH / pointer->view.scale), 1, MAX_LEGS);
    sc_stroke_set_radius(painting->stroke, context->options.paint.radius);
    g_autoptr(GError) error = NULL;
    for (int i = 0; i < legs && error == NULL; i++) {
        if (!paint_leg(painting, context, (float)i / legs, (float)(i + 1) / legs, &error))
            sc_tool_notify(context, error->message);
    }
    painting->last = *pointer;
    ScEdit *edit = sc_tool_edit(context, _(step_names[painting->mode]));
    sc_edit_add_stroke(edit, painting->stroke);
    sc_tool_apply(context, edit);
}

static void release(ScGesture *gesture, ScToolContext *context)
{
    const Painting *painting = (Painting *)gesture;
    const ScPaintOptions *options = &context->options.paint;
    if (!painting->touched || options->strength == 0 || sc_stroke_has_reached(painting->stroke))
        return;
    const ScPlaced *placed = sc_tool_placed(context, painting->hit);
    if (placed != NULL && placed->locked)
        sc_tool_notify(context, _("That is locked"));
    else if (options->selection_only)
        sc_tool_notify(context, _("No selected vertex was in the ring"));
    else
        sc_tool_notify(context, _("No vertex was in the ring; paint lives only at vertices"));
}

static void draw_ring(const ScToolContext *context, ScHit hit, ScOverlay *overlay)
{
    const ScPaintOptions *options = &context->options.paint;
    if (!hit.found)
        return;
    /* The dark one keeps it in sight on bright ground. */
    sc_overlay_ring(overlay, hit.point, hit.normal, options->radius,
                    (ScPen){SHADOW_COLOR, 2 * SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP});
    const ScRgba color = sc_faded(SC_HOVER_COLOR, UINT8_MAX);
    sc_overlay_ring(overlay, hit.point, hit.normal, options->radius,
                    (ScPen){color, SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP});
    /* Both falloffs are at half strength there. */
    if (options->falloff != SC_FALLOFF_CONSTANT)
        sc_overlay_ring(overlay, hit.point, hit.normal, options->radius / 2,
                        (ScPen){sc_faded(color, INNER_RING_ALPHA), 1, SC_DEPTH_ON_TOP});
}

static void draw_painting(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                          ScOverlay *overlay)
{
    draw_ring(context, ((const Painting *)gesture)->hit, overlay);
}

static char *painting_hint(const ScGesture *gesture, ScToolContext *context)
{
    return g_strdup_printf(_("%s · Radius %.3g · Escape cancels"),
                           _(step_names[((const Painting *)gesture)->mode]),
                           context->options.paint.radius);
}

static void clear(ScGesture *gesture)
{
    sc_stroke_free(((Painting *)gesture)->stroke);
}

static const ScGestureType painting_type = {drag, release, draw_painting, painting_hint, clear};

static void pick_color(ScToolContext *context)
{
    const ScHit hit = sc_tool_hit(context, SC_PICK_VISIBLE_SURFACE);
    if (!hit.found)
        return;
    const ScRecord *record = sc_level_find(sc_tool_level(context), hit.key);
    const ScMesh *mesh = sc_level_mesh_of(sc_tool_level(context), record);
    sc_paint_options_take(&context->options.paint,
                          sc_tile_color_at(sc_tile_or_brush(record), mesh, hit.point, hit.normal));
    context->options.paint.mode = SC_PAINT_COLOR;
}

static ScGesture *press(ScToolContext *context, int clicks)
{
    if (context->pointer.control) {
        pick_color(context);
        return NULL;
    }
    ScPaintOptions options = context->options.paint;
    options.mode = mode_now(context);
    Painting *painting = g_new(Painting, 1);
    *painting = (Painting){{&painting_type},
                           sc_stroke_new(sc_tool_level(context), sc_tool_selection(context),
                                         &options, context->pointer.shift),
                           options.mode,
                           context->pointer};
    /* The smallest move counts, and so does a pen that is only pressed harder. */
    context->dragged = true;
    drag(&painting->gesture, context);
    return &painting->gesture;
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    if (!context->pointer.control)
        draw_ring(context, sc_tool_hit(context, SC_PICK_VISIBLE_SURFACE), overlay);
}

static const char *hint(ScToolContext *context)
{
    static const char *const hints[SC_PAINT_MODE_COUNT] = {
        N_("Drag to paint · Shift erases · Ctrl+click picks a colour · [ and ] change the radius"),
        N_("Drag to lighten · Shift darkens · [ and ] change the radius"),
        N_("Drag to darken · Shift lightens · [ and ] change the radius"),
        N_("Drag to smooth paint · Shift smooths baked light too · [ and ] change the radius"),
        N_("Drag to erase paint · Shift paints · [ and ] change the radius"),
    };
    return context->pointer.control ? _("Click to pick a colour")
                                    : _(hints[context->options.paint.mode]);
}

static void resize(ScToolOptions *options, int direction)
{
    const float radius = options->paint.radius * powf(RADIUS_FACTOR, direction);
    /* To hundredths of a cell, which read well. */
    options->paint.radius = roundf(radius * 100) / 100;
}

const ScToolType sc_paint_tool = {"paint",      N_("Paint"),      "sconce-paint-symbolic",
                                  "v",          .panel = "paint", .press = press,
                                  .draw = draw, .hint = hint,     .resize = resize};
