/* Orbiting, panning, zooming and flying. */
#include "app/viewport/viewport-private.h"

#define ORBIT_DEGREES_PER_PIXEL 0.3F
#define LOOK_DEGREES_PER_PIXEL 0.2F
#define ZOOM_PER_NOTCH 1.15
/* Cells a second, for each cell of distance to the pivot. */
#define FLY_SPEED 0.6F
#define MIN_FLY_SPEED 4.0F
#define FAST_FLYING 3.0F
#define LONGEST_FLY_STEP 0.1F /* seconds */

static const struct {
    guint key;
    float right, up, forward;
} fly_keys[] = {
    {GDK_KEY_w, .forward = 1}, {GDK_KEY_s, .forward = -1}, {GDK_KEY_d, .right = 1},
    {GDK_KEY_a, .right = -1},  {GDK_KEY_e, .up = 1},       {GDK_KEY_q, .up = -1},
};

/* What is under the pointer, or else the point there that is as far away as the pivot. */
static vec3s find_anchor(ScViewport *viewport)
{
    vec3s anchor = viewport->pane->camera.pivot;
    const ScView view = sc_viewport_view(viewport);
    /* In the front and side views the pivot keeps its depth, since tools build there. */
    if (!sc_view_is_sideways(&view) && sc_viewport_pointed_place(viewport, &anchor))
        return anchor;
    const ScRay ray = sc_view_ray(&view, sc_viewport_pixel(viewport));
    const bool met = sc_ray_meet_plane(ray, viewport->pane->camera.pivot, view.forward, &anchor);
    return met ? anchor : viewport->pane->camera.pivot;
}

void sc_navigation_begin(ScViewport *viewport, guint button)
{
    viewport->navigation_button = button;
    viewport->navigation_travel = 0;
    viewport->anchor = find_anchor(viewport);
    /* Orbiting would end an orthographic view, which among several panes is there to stay. */
    const bool flat = viewport->pane_count > 1 && viewport->pane->camera.orthographic;
    if (flat || button == GDK_BUTTON_MIDDLE || (viewport->modifiers & GDK_SHIFT_MASK) != 0)
        viewport->navigation = SC_NAVIGATE_PAN;
    else if (viewport->fly_keys != 0 || (viewport->modifiers & GDK_CONTROL_MASK) != 0)
        viewport->navigation = SC_NAVIGATE_LOOK;
    else
        viewport->navigation = SC_NAVIGATE_ORBIT;
}

void sc_navigation_move(ScViewport *viewport, vec2s delta)
{
    ScCamera *camera = &viewport->pane->camera;
    viewport->navigation_travel += glms_vec2_norm(delta);
    const ScView view = sc_viewport_view(viewport);
    if (viewport->navigation == SC_NAVIGATE_PAN)
        sc_camera_pan(camera, &view, viewport->anchor, glms_vec2_scale(delta, view.scale));
    else if (viewport->navigation == SC_NAVIGATE_LOOK)
        sc_camera_look(camera, delta.x * LOOK_DEGREES_PER_PIXEL, -delta.y * LOOK_DEGREES_PER_PIXEL);
    else
        sc_camera_orbit(camera, delta.x * ORBIT_DEGREES_PER_PIXEL,
                        delta.y * ORBIT_DEGREES_PER_PIXEL);
    sc_viewport_moved(viewport);
}

void sc_navigation_zoom(ScViewport *viewport, double notches)
{
    const vec3s anchor = find_anchor(viewport);
    /* The pivot follows, so that orbiting then goes around what was zoomed to. */
    sc_camera_focus(&viewport->pane->camera, anchor);
    sc_camera_zoom(&viewport->pane->camera, anchor, pow(ZOOM_PER_NOTCH, notches));
    sc_viewport_moved(viewport);
}

static vec3s fly_direction(ScViewport *viewport)
{
    const ScView view = sc_viewport_view(viewport);
    const vec3s forward = view.orthographic ? view.up : view.forward;
    vec3s direction = glms_vec3_zero();
    for (guint i = 0; i < G_N_ELEMENTS(fly_keys); i++) {
        if ((viewport->fly_keys & 1U << i) == 0)
            continue;
        direction = sc_vec3_step(direction, view.right, fly_keys[i].right);
        direction = sc_vec3_step(direction, forward, fly_keys[i].forward);
        direction.y += fly_keys[i].up;
    }
    return glms_vec3_normalize(direction);
}

/* Covers the time since the last step, so that a tap between two frames counts too. */
static void fly_step(ScViewport *viewport)
{
    const gint64 now = g_get_monotonic_time();
    const float seconds = MIN((float)(now - viewport->fly_time) / G_USEC_PER_SEC, LONGEST_FLY_STEP);
    viewport->fly_time = now;
    if (viewport->fly_keys == 0)
        return;
    float speed = MAX(viewport->pane->camera.distance * FLY_SPEED, MIN_FLY_SPEED);
    if ((viewport->modifiers & GDK_SHIFT_MASK) != 0)
        speed *= FAST_FLYING;
    sc_camera_move(&viewport->pane->camera,
                   glms_vec3_scale(fly_direction(viewport), speed * seconds));
    sc_viewport_moved(viewport);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    ScViewport *viewport = SC_VIEWPORT(widget);
    fly_step(viewport);
    if (viewport->fly_keys != 0)
        return G_SOURCE_CONTINUE;
    viewport->fly_tick = 0;
    return G_SOURCE_REMOVE;
}

bool sc_navigation_key(ScViewport *viewport, guint key, bool down)
{
    guint i = 0;
    while (i < G_N_ELEMENTS(fly_keys) && fly_keys[i].key != gdk_keyval_to_lower(key))
        i++;
    if (i == G_N_ELEMENTS(fly_keys))
        return false;
    fly_step(viewport);
    viewport->fly_keys = down ? viewport->fly_keys | 1U << i : viewport->fly_keys & ~(1U << i);
    if (down && viewport->navigation == SC_NAVIGATE_ORBIT)
        viewport->navigation = SC_NAVIGATE_LOOK;
    if (down && viewport->fly_tick == 0)
        viewport->fly_tick =
            gtk_widget_add_tick_callback(GTK_WIDGET(viewport), on_tick, NULL, NULL);
    return true;
}

void sc_navigation_stop(ScViewport *viewport)
{
    viewport->fly_keys = 0;
    viewport->navigation = SC_NAVIGATE_NONE;
}
