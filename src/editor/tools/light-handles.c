#include "editor/tools/light-handles.h"

#include "editor/edits/motion.h"
#include "editor/tools/aim.h"
#include "editor/tools/marks.h"
#include "model/level/editing-switches.h"

#include <glib/gi18n.h>

/* In pixels of the user interface. */
#define HANDLE_SIZE 5.0F
#define HANDLE_REACH 10.0F
/* In cells. What is nearer to a spot than this is its own fitting, and no target. */
#define FITTING_REACH 0.75F
#define MIN_AREA_SIZE 0.125F
/* A spot that is aimed beyond the first share of its falloff radius gets a radius of the second
 * times that distance. */
#define FARTHEST_TARGET 0.9F
#define RADIUS_PER_DISTANCE 1.5F
#define CONE_LINES 4
#define INNER_ALPHA 130

typedef enum {
    HANDLE_NONE = -1,
    HANDLE_TARGET,
    HANDLE_INNER,
    HANDLE_OUTER,
    SPOT_HANDLES,
    /* An area's go by axis, each with its lower face first. */
    AREA_HANDLES = 6,
} Handle;

typedef struct {
    const ScRecord *record; /* NULL if nothing has handles */
    vec3s points[AREA_HANDLES];
    int count;
} Handles;

typedef struct {
    ScGesture gesture;
    ScRecord *record; /* a reference to it as it was at the press */
    Handles handles;
    Handle handle;
    char *hint;
} Drag;

static vec3s axis_of(const ScLight *spot)
{
    return glms_vec3_negate(sc_direction_from_angles(spot->azimuth, spot->elevation));
}

/* As far as the surface that it shines on, or else as far as it reaches. */
static float target_distance(const ScLevel *level, const ScLight *spot)
{
    const vec3s axis = axis_of(spot);
    const ScHit hit =
        sc_pick(level, (ScRay){sc_vec3_step(spot->position, axis, FITTING_REACH), axis},
                SC_PICK_VISIBLE_SURFACE);
    const float reach = MAX(FARTHEST_TARGET * spot->falloff_radius, FITTING_REACH);
    return hit.found ? MIN(FITTING_REACH + hit.distance, reach) : reach;
}

/* A rim lies in the plane of the target, unless the cone is so wide that it would be beyond the
 * light's reach. */
static vec3s rim_point(const ScLight *spot, float distance, float degrees, vec3s aside)
{
    const float angle = glm_rad(degrees);
    const float reach = MAX(spot->falloff_radius, distance);
    const float slant = cosf(angle) * reach > distance ? distance / cosf(angle) : reach;
    return sc_vec3_step(sc_vec3_step(spot->position, axis_of(spot), slant * cosf(angle)), aside,
                        slant * sinf(angle));
}

void sc_mark_spot_cone(ScOverlay *overlay, const ScLevel *level, const ScLight *spot, ScRgba color)
{
    const vec3s axis = axis_of(spot);
    const float distance = target_distance(level, spot);
    vec3s sides[2];
    sc_tangent_frame(axis, &sides[0], &sides[1]);
    const ScPen pens[] = {{sc_faded(color, INNER_ALPHA), SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP},
                          {color, SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP}};
    sc_overlay_line(overlay, spot->position, sc_vec3_step(spot->position, axis, distance), pens[0]);
    for (int i = 0; i < 2; i++) {
        const vec3s centre = rim_point(spot, distance, spot->cone[i], glms_vec3_zero());
        const vec3s rim = rim_point(spot, distance, spot->cone[i], sides[0]);
        sc_overlay_ring(overlay, centre, axis, glms_vec3_distance(centre, rim), pens[i]);
    }
    for (int i = 0; i < CONE_LINES; i++) {
        const vec3s aside = glms_vec3_scale(sides[i % 2], i < 2 ? 1 : -1);
        sc_overlay_line(overlay, spot->position, rim_point(spot, distance, spot->cone[1], aside),
                        pens[1]);
    }
}

/* The rims' handles are to the left and the right, as the view sees them. */
static Handles spot_handles(const ScLevel *level, const ScLight *spot, const ScView *view)
{
    const vec3s axis = axis_of(spot);
    const float distance = target_distance(level, spot);
    vec3s aside = glms_vec3_cross(axis, view->forward);
    if (glms_vec3_norm(aside) < 0.1F)
        aside = sc_vec3_step(view->right, axis, -glms_vec3_dot(view->right, axis));
    aside = glms_vec3_normalize(aside);
    return (Handles){
        &spot->record,
        {[HANDLE_TARGET] = sc_vec3_step(spot->position, axis, distance),
         [HANDLE_INNER] = rim_point(spot, distance, spot->cone[0], glms_vec3_negate(aside)),
         [HANDLE_OUTER] = rim_point(spot, distance, spot->cone[1], aside)},
        SPOT_HANDLES};
}

static Handles area_handles(const ScLightArea *area)
{
    Handles handles = {&area->placed.record, .count = AREA_HANDLES};
    for (int i = 0; i < AREA_HANDLES; i++) {
        vec3s point = sc_bounds_center(SC_LIGHT_AREA_BOX);
        point.raw[i / 2] += i % 2 == 0 ? -0.5F : 0.5F;
        handles.points[i] = sc_matrix_point(&area->placed.matrix, point);
    }
    return handles;
}

static Handles handles_of(const ScToolContext *context, const ScView *view)
{
    const ScSelection *selection = sc_tool_selection(context);
    const ScRecord *record =
        sc_selection_count(selection) == 1
            ? sc_level_find(sc_tool_level(context), *sc_selection_keys(selection))
            : NULL;
    const ScLight *light = sc_light_cast(record);
    if (record == NULL || sc_is_hidden_or_locked(record))
        return (Handles){0};
    if (light != NULL && light->type == SC_LIGHT_SPOT)
        return spot_handles(sc_tool_level(context), light, view);
    return record->kind == SC_KIND_LIGHT_AREA ? area_handles(sc_light_area_cast(record))
                                              : (Handles){0};
}

/* One that the view sees end on could not be dragged, and would hide its opposite. */
static bool is_usable(const Handles *handles, Handle handle, const ScView *view)
{
    if (handles->record->kind != SC_KIND_LIGHT_AREA || !view->orthographic)
        return true;
    const vec3s across = glms_vec3_sub(handles->points[handle], handles->points[handle ^ 1]);
    return fabsf(glms_vec3_dot(glms_vec3_normalize(across), view->forward)) < 0.99F;
}

static Handle handle_under_pointer(const ScToolContext *context, const Handles *handles)
{
    const ScView *view = &context->pointer.view;
    Handle best = HANDLE_NONE;
    float nearest = HANDLE_REACH * view->scale;
    for (int i = 0; context->pointer_inside && i < handles->count; i++) {
        vec2s pixel;
        if (is_usable(handles, i, view) && sc_view_project(view, handles->points[i], &pixel) &&
            glms_vec2_distance(pixel, context->pointer.pixel) < nearest) {
            nearest = glms_vec2_distance(pixel, context->pointer.pixel);
            best = i;
        }
    }
    return best;
}

static void draw_handles(const Handles *handles, Handle active, const ScView *view,
                         ScOverlay *overlay)
{
    for (int i = 0; i < handles->count; i++) {
        const vec3s point = handles->points[i];
        const float size = HANDLE_SIZE * view->scale * sc_view_cells_per_pixel(view, point);
        if (is_usable(handles, i, view))
            sc_overlay_solid_box(
                overlay, sc_bounds_grow((ScBounds){point, point}, size), NULL,
                (ScPen){i == active ? SC_ACTIVE_COLOR : SC_BUILD_COLOR, 0, SC_DEPTH_ON_TOP});
    }
}

/* At the surface under the pointer. Where there is none, or without perspective, the target stays
 * as deep in the picture as it was. */
static char *aim(const Drag *drag, ScToolContext *context, ScLight *spot)
{
    const ScPointer *pointer = &context->pointer;
    const ScHit hit = sc_tool_hit(context, SC_PICK_VISIBLE_SURFACE);
    vec3s target = hit.point;
    if ((!hit.found || sc_view_is_sideways(&pointer->view)) &&
        !sc_aim_at_plane(pointer, drag->handles.points[HANDLE_TARGET], pointer->view.forward,
                         &target))
        return NULL;
    if (glms_vec3_distance(target, spot->position) == 0)
        return NULL;
    sc_spot_aim(spot, target);
    const float distance = glms_vec3_distance(target, spot->position);
    if (distance > FARTHEST_TARGET * spot->falloff_radius * (1 + FLT_EPSILON * 16) && hit.found)
        spot->falloff_radius = MIN(ceilf(RADIUS_PER_DISTANCE * distance), SC_MAX_COORDINATE);
    return g_strdup_printf(_("From %g°, %g° up · Radius %g cells · Escape cancels"),
                           sc_round_for_hint(spot->azimuth), sc_round_for_hint(spot->elevation),
                           sc_round_for_hint(spot->falloff_radius));
}

/* The other rim gives way. */
static char *open_cone(const Drag *drag, ScToolContext *context, ScLight *spot)
{
    const vec3s axis = axis_of(spot);
    const vec3s start = drag->handles.points[drag->handle];
    vec3s offset;
    if (!sc_drag_on_plane(context, start, context->pressed.view.forward, &offset))
        return NULL;
    const vec3s across =
        glms_vec3_sub(drag->handles.points[HANDLE_OUTER], drag->handles.points[HANDLE_INNER]);
    const vec3s aside =
        glms_vec3_normalize(sc_vec3_step(across, axis, -glms_vec3_dot(across, axis)));
    const vec3s way = glms_vec3_sub(glms_vec3_add(start, offset), spot->position);
    const bool outer = drag->handle == HANDLE_OUTER;
    const float angle = glm_deg(
        atan2f(MAX(glms_vec3_dot(way, aside) * (outer ? 1 : -1), 0), glms_vec3_dot(way, axis)));
    spot->cone[outer] = glm_clamp(roundf(angle), outer ? 1 : 0, 180);
    spot->cone[!outer] =
        outer ? MIN(spot->cone[0], spot->cone[1]) : MAX(spot->cone[0], spot->cone[1]);
    return g_strdup_printf(_("Full inside %g°, dark outside %g° · Escape cancels"),
                           sc_round_for_hint(spot->cone[0]), sc_round_for_hint(spot->cone[1]));
}

static char *move_face(const Drag *drag, ScToolContext *context, ScLightArea *area)
{
    const int axis = drag->handle / 2;
    const vec3s start = drag->handles.points[drag->handle];
    const vec3s outwards =
        glms_vec3_normalize(glms_vec3_sub(start, drag->handles.points[drag->handle ^ 1]));
    float distance;
    if (!sc_drag_along(context, start, outwards, &distance))
        return NULL;
    ScTransform *transform = &area->placed.transform;
    const float size = transform->scale.raw[axis];
    distance = MAX(sc_snap(distance, sc_tool_step(context)), MIN(MIN_AREA_SIZE - size, 0));
    transform->scale.raw[axis] += distance;
    /* The position is the middle of the base. */
    const float share = axis != 1 ? 0.5F : drag->handle % 2 == 0 ? 1 : 0;
    transform->position = sc_vec3_step(transform->position, outwards, share * distance);
    return g_strdup_printf(_("%g × %g × %g cells · Ctrl inverts snapping · Escape cancels"),
                           sc_round_for_hint(transform->scale.x),
                           sc_round_for_hint(transform->scale.y),
                           sc_round_for_hint(transform->scale.z));
}

static void drag_handle(ScGesture *gesture, ScToolContext *context)
{
    Drag *drag = (Drag *)gesture;
    const bool is_area = drag->record->kind == SC_KIND_LIGHT_AREA;
    const bool aims = !is_area && drag->handle == HANDLE_TARGET;
    g_autoptr(ScRecord) changed = sc_record_copy(drag->record);
    char *hint = is_area ? move_face(drag, context, (ScLightArea *)changed)
                 : aims  ? aim(drag, context, (ScLight *)changed)
                         : open_cone(drag, context, (ScLight *)changed);
    const ScRecord *now = sc_level_find(sc_tool_level(context), sc_record_key(changed));
    if (hint == NULL || now == NULL) {
        g_free(hint);
        return;
    }
    g_free(drag->hint);
    drag->hint = hint;
    ScEdit *edit = sc_tool_edit(context, is_area ? _("Resize Light Area")
                                         : aims  ? _("Aim Spot")
                                                 : _("Change Cone"));
    ScRecord *record = sc_edit_change(edit, now);
    sc_record_copy_properties(changed, record, SC_PROPERTY_PLACEMENT);
    if (!is_area) {
        sc_property_copy(sc_record_property(SC_KIND_LIGHT, "cone"), changed, record);
        ((ScLight *)record)->falloff_radius = sc_light_cast(changed)->falloff_radius;
    }
    sc_tool_apply(context, edit);
}

static void draw_drag(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                      ScOverlay *overlay)
{
    const Handles handles = handles_of(context, view);
    draw_handles(&handles, ((const Drag *)gesture)->handle, view, overlay);
}

static char *drag_hint(const ScGesture *gesture, ScToolContext *context)
{
    return g_strdup(sc_text(((const Drag *)gesture)->hint));
}

static void clear_drag(ScGesture *gesture)
{
    sc_record_unref(((Drag *)gesture)->record);
    g_free(((Drag *)gesture)->hint);
}

static ScGesture *start_drag(Handles handles, Handle handle)
{
    static const ScGestureType type = {drag_handle, .draw = draw_drag, .hint = drag_hint,
                                       .clear = clear_drag};
    const Drag drag = {{&type}, sc_record_ref(handles.record), handles, handle};
    return g_memdup2(&drag, sizeof drag);
}

ScGesture *sc_light_handles_press(ScToolContext *context)
{
    const Handles handles = handles_of(context, &context->pointer.view);
    const Handle handle = handle_under_pointer(context, &handles);
    return handle != HANDLE_NONE ? start_drag(handles, handle) : NULL;
}

ScGesture *sc_light_handles_aim(ScToolContext *context, const ScLight *spot)
{
    return start_drag(spot_handles(sc_tool_level(context), spot, &context->pointer.view),
                      HANDLE_TARGET);
}

static Handle hovered(const ScToolContext *context, ScKind *kind)
{
    const Handles handles = handles_of(context, &context->pointer.view);
    *kind = handles.record != NULL ? handles.record->kind : SC_KIND_LIGHT;
    return handle_under_pointer(context, &handles);
}

bool sc_light_handles_draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    ScKind kind;
    const Handle active = hovered(context, &kind);
    const Handles handles = handles_of(context, view);
    draw_handles(&handles, active, view, overlay);
    return active != HANDLE_NONE;
}

const char *sc_light_handles_hint(ScToolContext *context)
{
    ScKind kind;
    const Handle handle = hovered(context, &kind);
    if (handle == HANDLE_NONE)
        return NULL;
    if (kind == SC_KIND_LIGHT_AREA)
        return _("Drag to move this side of the light area");
    if (handle == HANDLE_TARGET)
        return _("Drag to aim the spot");
    return handle == HANDLE_INNER ? _("Drag to set how wide the spot is at full strength")
                                  : _("Drag to set how wide the spot is");
}
