/* Brushes a set of pieces on to a surface, and with Shift off it again. */
#include "editor/edits/links.h"
#include "editor/tools/marks.h"
#include "editor/tools/tool.h"

#include <glib/gi18n.h>

#define RADIUS_FACTOR 1.25F
/* The brush is filled again each time that it has moved this share of its radius. */
#define DAB_SPACING 0.5F
/* In pixels of the user interface, between the places that a quick stroke looks at. */
#define STRIDE 8
#define MAX_STRIDES 64

typedef struct {
    ScGesture gesture;
    GRand *random;
    bool erases;
    vec2s last_pixel;
    ScHit last_dab;
    ScHit ground; /* that the stroke keeps to, once it has found some */
    guint count;
} Stroke;

/* What has been scattered must not lift the brush off the ground. */
static ScHit surface_at(const ScToolContext *context, vec2s pixel)
{
    const ScLevel *level = sc_tool_level(context);
    const ScPointer *pointer = &context->pointer;
    const ScHit seen = sc_pick_in_view(level, &pointer->view, pixel, SC_PICK_VISIBLE_SURFACE,
                                       &pointer->fog, pointer->culled);
    if (!seen.found)
        return seen;
    ScRay ray = sc_view_ray(&pointer->view, pixel);
    ray.origin = sc_vec3_step(seen.point, ray.direction, -SC_MIN_SCATTER_LENGTH);
    const ScScatterOptions *options = &context->options.scatter;
    return sc_scatter_centre(level, options, sc_scatter_surface(level, options, ray));
}

static void add_pieces(Stroke *stroke, ScToolContext *context, ScHit hit)
{
    const ScScatterOptions *options = &context->options.scatter;
    if (!stroke->ground.found)
        stroke->ground = sc_scatter_ground(sc_tool_level(context), options, hit);
    if (!stroke->ground.found)
        return;
    ScEdit *edit = sc_tool_edit(context, _("Scatter"));
    g_autoptr(GArray) keys = sc_edit_scatter(edit, options, hit, stroke->ground, stroke->random);
    if (!sc_tool_apply(context, edit))
        return;
    stroke->count += keys->len;
    edit = sc_tool_edit(context, _("Scatter"));
    sc_edit_tint_scattered(edit, options, keys, stroke->random);
    sc_tool_apply(context, edit);
}

static void erase_pieces(Stroke *stroke, ScToolContext *context, ScHit hit)
{
    g_autoptr(GArray) keys = sc_scattered_within(sc_tool_level(context), &context->options.scatter,
                                                 hit, sc_document_open_group(context->document));
    g_autoptr(ScEdit) edit = sc_tool_edit(context, _("Erase"));
    g_autoptr(GError) error = NULL;
    if (!sc_remove_nodes(context->document, edit, (const ScKey *)keys->data, keys->len, &error))
        sc_tool_notify(context, error->message);
    else if (sc_tool_apply(context, g_steal_pointer(&edit)))
        stroke->count += keys->len;
}

static void dab(Stroke *stroke, ScToolContext *context, vec2s pixel)
{
    const ScHit hit = surface_at(context, pixel);
    const float gap = DAB_SPACING * context->options.scatter.radius;
    if (!hit.found)
        return;
    if (stroke->erases) {
        erase_pieces(stroke, context, hit);
    } else if (!stroke->last_dab.found ||
               glms_vec3_distance(hit.point, stroke->last_dab.point) >= gap) {
        stroke->last_dab = hit;
        add_pieces(stroke, context, hit);
    }
}

static void drag(ScGesture *gesture, ScToolContext *context)
{
    Stroke *stroke = (Stroke *)gesture;
    const ScPointer *pointer = &context->pointer;
    const float travel = glms_vec2_distance(stroke->last_pixel, pointer->pixel);
    const int strides = (int)MIN(ceilf(travel / STRIDE / pointer->view.scale), MAX_STRIDES);
    for (int i = 1; i <= strides; i++)
        dab(stroke, context,
            glms_vec2_lerp(stroke->last_pixel, pointer->pixel, (float)i / (float)strides));
    stroke->last_pixel = pointer->pixel;
}

static void release(ScGesture *gesture, ScToolContext *context)
{
    const Stroke *stroke = (const Stroke *)gesture;
    if (stroke->last_dab.found && stroke->count == 0)
        sc_tool_notify(context, stroke->ground.found
                                    ? _("There is no room for more at this spacing")
                                    : _("No surface in the ring has a slope within the limits"));
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    const ScHit hit =
        context->pointer_inside ? surface_at(context, context->pointer.pixel) : (ScHit){0};
    if (hit.found)
        sc_overlay_ring(
            overlay, hit.point, sc_scatter_axis(hit), context->options.scatter.radius,
            (ScPen){context->pointer.shift ? SC_ERASE_COLOR : SC_BUILD_COLOR, 2, SC_DEPTH_ON_TOP});
}

static void draw_stroke(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                        ScOverlay *overlay)
{
    draw(context, view, overlay);
}

static char *stroke_hint(const ScGesture *gesture, ScToolContext *context)
{
    const Stroke *stroke = (const Stroke *)gesture;
    return g_strdup_printf(stroke->erases ? _("Erased: %u · Escape cancels")
                                          : _("Scattered: %u · Escape cancels"),
                           stroke->count);
}

static void clear(ScGesture *gesture)
{
    g_rand_free(((Stroke *)gesture)->random);
}

static const ScGestureType stroke_type = {drag, release, draw_stroke, stroke_hint, clear};

static const char *hint(ScToolContext *context)
{
    return context->options.scatter.piece_count == 0
               ? _("Click pieces in the Palette to add them to the set to scatter")
               : _("Drag to scatter · Shift erases pieces of the set · [ and ] change the radius");
}

static ScGesture *press(ScToolContext *context, int clicks)
{
    if (context->options.scatter.piece_count == 0) {
        sc_tool_notify(context, hint(context));
        return NULL;
    }
    /* No two strokes are alike, but the same session gives the same level. */
    const guint32 seed = (guint32)sc_history_revision(sc_document_history(context->document));
    Stroke *stroke = g_new(Stroke, 1);
    *stroke = (Stroke){
        {&stroke_type}, g_rand_new_with_seed(seed), context->pointer.shift, context->pointer.pixel};
    dab(stroke, context, context->pointer.pixel);
    return &stroke->gesture;
}

static void resize(ScToolOptions *options, int direction)
{
    const float radius = options->scatter.radius * powf(RADIUS_FACTOR, (float)direction);
    options->scatter.radius =
        glm_clamp(roundf(radius * 100) / 100, SC_MIN_SCATTER_LENGTH, SC_MAX_SCATTER_LENGTH);
}

static const ScToolOption option_rows[] = {
    {"scatter-radius", SC_CONTROL_NUMBER, SC_OPTION(scatter.radius),
     N_("Radius of the brush in cells ([ and ])"), N_("Radius"), .min = SC_MIN_SCATTER_LENGTH,
     .max = SC_MAX_SCATTER_LENGTH},
    {"scatter-spacing", SC_CONTROL_NUMBER, SC_OPTION(scatter.spacing),
     N_("The least distance between pieces of the set, in cells"), N_("Spacing"),
     .min = SC_MIN_SCATTER_LENGTH, .max = SC_MAX_SCATTER_LENGTH},
    {0},
};

const ScToolType sc_scatter_tool = {"scatter",       N_("Scatter"), "sconce-scatter-symbolic",
                                    "<Shift>j",      option_rows,   "scatter",
                                    .press = press,  .draw = draw,  .hint = hint,
                                    .resize = resize};
