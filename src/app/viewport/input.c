/* Turns GTK's events into navigation, and into the plain input that tools take. */
#include "app/regions/region-view.h"
#include "app/viewport/viewport-private.h"

/* A touchpad scrolls in pixels. */
#define PIXELS_PER_NOTCH 20
/* Of the moves that GTK merged into one event, a stroke of paint follows this many. */
#define MAX_MERGED_MOVES 8
/* A right button that has moved fewer pixels than this was clicked. */
#define MAX_CLICK_TRAVEL 4

static const struct {
    guint key;
    ScToolKey tool_key;
} tool_keys[] = {
    {GDK_KEY_Left, SC_KEY_LEFT},     {GDK_KEY_Right, SC_KEY_RIGHT},
    {GDK_KEY_Up, SC_KEY_AWAY},       {GDK_KEY_Down, SC_KEY_NEARER},
    {GDK_KEY_Page_Up, SC_KEY_RAISE}, {GDK_KEY_Page_Down, SC_KEY_LOWER},
};

ScPointer sc_viewport_tool_pointer(ScViewport *viewport)
{
    return (ScPointer){
        .view = sc_viewport_view(viewport),
        .pixel = sc_viewport_pixel(viewport),
        .fog = sc_pane_fog(viewport, viewport->pane),
        .culled = sc_culled_regions(viewport->workspace),
        .shift = (viewport->modifiers & GDK_SHIFT_MASK) != 0,
        .control = (viewport->modifiers & GDK_CONTROL_MASK) != 0,
        .has_pressure = viewport->has_pressure,
        .pressure = (float)viewport->pressure,
    };
}

void sc_viewport_point(ScViewport *viewport)
{
    const ScPointer pointer = sc_viewport_tool_pointer(viewport);
    const bool hovering =
        viewport->pointer_inside && viewport->navigation == SC_NAVIGATE_NONE &&
        viewport->play.walker == NULL &&
        !sc_actor_preview_options(sc_workspace_actor_preview(viewport->workspace)).placing;
    if (hovering || viewport->tool_pressed)
        sc_toolbox_move(sc_workspace_toolbox(viewport->workspace), &pointer);
    else
        sc_toolbox_leave(sc_workspace_toolbox(viewport->workspace));
}

/* Every event has the axis, with a value that means nothing for a mouse. So the tool must tell. */
static bool feels_pressure(GdkDeviceTool *tool)
{
    if (tool == NULL)
        return false;
    const GdkDeviceToolType type = gdk_device_tool_get_tool_type(tool);
    const GdkAxisFlags axes = gdk_device_tool_get_axes(tool);
    /* Under X11 a tool lists no axes at all. */
    return type != GDK_DEVICE_TOOL_TYPE_MOUSE && type != GDK_DEVICE_TOOL_TYPE_LENS &&
           (axes == 0 || (axes & GDK_AXIS_FLAG_PRESSURE) != 0);
}

/* Notes where the event happened, and returns how far that is from the one before. */
static vec2s track(ScViewport *viewport, GdkEvent *event)
{
    GtkWidget *widget = GTK_WIDGET(viewport);
    GtkNative *native = gtk_widget_get_native(widget);
    double x = 0;
    double y = 0;
    double left = 0;
    double top = 0;
    gdk_event_get_position(event, &x, &y);
    gtk_native_get_surface_transform(native, &left, &top);
    graphene_point_t point;
    if (!gtk_widget_compute_point(GTK_WIDGET(native), widget,
                                  &GRAPHENE_POINT_INIT(x - left, y - top), &point))
        return glms_vec2_zero();
    const vec2s before = viewport->pointer;
    viewport->pointer = (vec2s){{point.x, point.y}};
    viewport->pointer_inside =
        gtk_widget_pick(widget, point.x, point.y, GTK_PICK_DEFAULT) == viewport->area;
    /* A drag keeps to the pane in which it began. */
    if (!viewport->tool_pressed && viewport->navigation == SC_NAVIGATE_NONE &&
        viewport->play.drag.kind == SC_ACTOR_DRAG_NONE)
        sc_panes_follow_pointer(viewport);
    viewport->modifiers = gdk_event_get_modifier_state(event);
    viewport->has_pressure = feels_pressure(gdk_event_get_device_tool(event)) &&
                             gdk_event_get_axis(event, GDK_AXIS_PRESSURE, &viewport->pressure);
    return glms_vec2_sub(viewport->pointer, before);
}

static bool has_paint_tool(const ScViewport *viewport)
{
    return sc_toolbox_tool_is(sc_workspace_toolbox(viewport->workspace), "paint");
}

/* Without the moves that GTK merged, a quick curve would be painted as a polygon. */
static void retrace(ScViewport *viewport, GdkEvent *event)
{
    guint count = 0;
    g_autofree GdkTimeCoord *moves = gdk_event_get_history(event, &count);
    double x = 0;
    double y = 0;
    gdk_event_get_position(event, &x, &y);
    const ScPointer now = sc_viewport_tool_pointer(viewport);
    for (guint i = 0; i < count; i += 1 + count / MAX_MERGED_MOVES) {
        /* A pen's moves have every axis filled in, whatever their flags say. */
        const GdkAxisFlags place = GDK_AXIS_FLAG_X | GDK_AXIS_FLAG_Y;
        if (!now.has_pressure && (moves[i].flags & place) != place)
            continue;
        ScPointer then = now;
        then.pixel.x += (moves[i].axes[GDK_AXIS_X] - x) * now.view.scale;
        then.pixel.y += (moves[i].axes[GDK_AXIS_Y] - y) * now.view.scale;
        if (now.has_pressure)
            then.pressure = (float)moves[i].axes[GDK_AXIS_PRESSURE];
        sc_toolbox_move(sc_workspace_toolbox(viewport->workspace), &then);
    }
}

static int count_clicks(ScViewport *viewport, guint32 time)
{
    int longest = 0;
    int furthest = 0;
    g_object_get(gtk_widget_get_settings(GTK_WIDGET(viewport)), "gtk-double-click-time", &longest,
                 "gtk-double-click-distance", &furthest, NULL);
    const bool second = time - viewport->press_time < (guint32)longest &&
                        glms_vec2_distance(viewport->pointer, viewport->press_place) <= furthest;
    viewport->press_time = second ? 0 : time;
    viewport->press_place = viewport->pointer;
    return second ? 2 : 1;
}

static void press(ScViewport *viewport, GdkEvent *event)
{
    const guint button = gdk_button_event_get_button(event);
    const bool alt = (viewport->modifiers & GDK_ALT_MASK) != 0;
    gtk_widget_grab_focus(GTK_WIDGET(viewport));
    if (viewport->navigation != SC_NAVIGATE_NONE || button > GDK_BUTTON_SECONDARY ||
        sc_play_press(viewport, button))
        return;
    if (button != GDK_BUTTON_PRIMARY || alt) {
        sc_navigation_begin(viewport, button);
        return;
    }
    const ScPointer pointer = sc_viewport_tool_pointer(viewport);
    viewport->tool_pressed = true;
    /* Nobody means to paint blind. */
    if (has_paint_tool(viewport) && !pointer.control)
        g_object_set(viewport, "paint", TRUE, NULL);
    sc_toolbox_press(sc_workspace_toolbox(viewport->workspace), &pointer,
                     count_clicks(viewport, gdk_event_get_time(event)));
}

static void release(ScViewport *viewport, guint button)
{
    if (viewport->navigation != SC_NAVIGATE_NONE && button == viewport->navigation_button) {
        const bool clicked = button == GDK_BUTTON_SECONDARY && !viewport->tool_pressed &&
                             viewport->navigation != SC_NAVIGATE_LOOK &&
                             (viewport->modifiers & GDK_SHIFT_MASK) == 0 &&
                             viewport->navigation_travel < MAX_CLICK_TRAVEL;
        viewport->navigation = SC_NAVIGATE_NONE;
        if (clicked) {
            const ScPointer pointer = sc_viewport_tool_pointer(viewport);
            sc_context_menu_show(viewport, &pointer);
        }
    } else if (viewport->tool_pressed && button == GDK_BUTTON_PRIMARY) {
        const ScPointer pointer = sc_viewport_tool_pointer(viewport);
        viewport->tool_pressed = false;
        sc_toolbox_release(sc_workspace_toolbox(viewport->workspace), &pointer);
    } else if (button == GDK_BUTTON_PRIMARY) {
        sc_play_release(viewport);
    }
    sc_viewport_point(viewport);
}

/* Another window gets the release of a key that was down when it came up. */
static void forget_modifiers(ScViewport *viewport)
{
    viewport->modifiers = 0;
    sc_viewport_point(viewport);
}

/* A dialog or another window has taken over, and no release will come. */
static void let_go(ScViewport *viewport)
{
    if (viewport->tool_pressed)
        sc_toolbox_cancel(sc_workspace_toolbox(viewport->workspace));
    viewport->tool_pressed = false;
    viewport->play.held = 0;
    sc_navigation_stop(viewport);
    forget_modifiers(viewport);
}

/* Raw events, since GTK's gestures drop one button's drag when another is pressed. */
static gboolean on_event(ScViewport *viewport, GdkEvent *event)
{
    switch (gdk_event_get_event_type(event)) {
    case GDK_BUTTON_PRESS:
        track(viewport, event);
        if (viewport->pointer_inside || viewport->tool_pressed)
            press(viewport, event);
        return viewport->pointer_inside;
    case GDK_BUTTON_RELEASE:
        track(viewport, event);
        release(viewport, gdk_button_event_get_button(event));
        return TRUE;
    case GDK_MOTION_NOTIFY: {
        const vec2s delta = track(viewport, event);
        if (viewport->tool_pressed && has_paint_tool(viewport))
            retrace(viewport, event);
        if (viewport->navigation != SC_NAVIGATE_NONE)
            sc_navigation_move(viewport, delta);
        else if (!sc_play_move(viewport, delta))
            sc_viewport_point(viewport);
        return FALSE;
    }
    default:
        return FALSE;
    }
}

static gboolean on_scroll(ScViewport *viewport, double x, double y, GtkEventControllerScroll *wheel)
{
    const bool in_pixels = gtk_event_controller_scroll_get_unit(wheel) == GDK_SCROLL_UNIT_SURFACE;
    if (viewport->play.walker == NULL)
        sc_navigation_zoom(viewport, in_pixels ? y / PIXELS_PER_NOTCH : y);
    return TRUE;
}

/* The keys follow the pointer into the viewport, unless they are typing. */
static void on_enter(ScViewport *viewport)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(viewport)));
    const bool typing = GTK_IS_EDITABLE(focus) || GTK_IS_TEXT_VIEW(focus);
    const bool in_popup = focus != NULL && GTK_IS_POPOVER(gtk_widget_get_native(focus)) &&
                          gtk_widget_get_mapped(focus);
    if (!typing && !in_popup)
        gtk_widget_grab_focus(GTK_WIDGET(viewport));
}

static void on_leave(ScViewport *viewport)
{
    viewport->pointer_inside = false;
    sc_viewport_point(viewport);
}

/* An event's state is that from before the key. */
static void track_modifier(ScViewport *viewport, guint key, GdkModifierType state, bool down)
{
    GdkModifierType changed = 0;
    if (key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R)
        changed = GDK_SHIFT_MASK;
    else if (key == GDK_KEY_Control_L || key == GDK_KEY_Control_R)
        changed = GDK_CONTROL_MASK;
    viewport->modifiers = down ? state | changed : state & ~changed;
    if (changed != 0)
        sc_viewport_point(viewport);
}

/* Modifiers act on what is under the pointer, wherever the focus is. */
static gboolean on_window_event(ScViewport *viewport, GdkEvent *event)
{
    const GdkEventType type = gdk_event_get_event_type(event);
    if (viewport->area != NULL && (type == GDK_KEY_PRESS || type == GDK_KEY_RELEASE))
        track_modifier(viewport, gdk_key_event_get_keyval(event),
                       gdk_event_get_modifier_state(event), type == GDK_KEY_PRESS);
    /* Digits choose tools, except during a drag. */
    return viewport->tool_pressed && type == GDK_KEY_PRESS &&
           sc_toolbox_type(sc_workspace_toolbox(viewport->workspace),
                           gdk_keyval_to_unicode(gdk_key_event_get_keyval(event)));
}

static gboolean on_key_pressed(ScViewport *viewport, guint key, guint code, GdkModifierType state)
{
    /* Without the focus, the key is one that a control over the picture has passed on. */
    if ((state & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK)) != 0 ||
        !gtk_widget_is_focus(GTK_WIDGET(viewport)))
        return FALSE;
    if (sc_walk_mode_key(viewport, key, true))
        return TRUE;
    for (size_t i = 0; i < G_N_ELEMENTS(tool_keys); i++) {
        if (tool_keys[i].key == key) {
            const ScView view = sc_viewport_view(viewport);
            sc_toolbox_key(sc_workspace_toolbox(viewport->workspace), tool_keys[i].tool_key, &view);
            return TRUE;
        }
    }
    return sc_navigation_key(viewport, key, true);
}

static void on_key_released(ScViewport *viewport, guint key, guint code, GdkModifierType state)
{
    sc_walk_mode_key(viewport, key, false);
    sc_navigation_key(viewport, key, false);
}

void sc_viewport_connect_input(ScViewport *viewport)
{
    GtkWidget *widget = GTK_WIDGET(viewport);
    GtkEventController *events = gtk_event_controller_legacy_new();
    g_signal_connect_swapped(events, "event", G_CALLBACK(on_event), viewport);
    gtk_widget_add_controller(widget, events);

    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_enter), viewport);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), viewport);
    gtk_widget_add_controller(widget, motion);

    GtkEventController *wheel =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(on_scroll), viewport);
    gtk_widget_add_controller(widget, wheel);

    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), viewport);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), viewport);
    gtk_widget_add_controller(widget, keys);

    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(let_go), viewport);
    gtk_widget_add_controller(widget, focus);

    GtkWindow *window = sc_workspace_window(viewport->workspace);
    GtkEventController *window_events = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(window_events, GTK_PHASE_CAPTURE);
    gtk_event_controller_set_propagation_limit(window_events, GTK_LIMIT_NONE);
    g_signal_connect_object(window_events, "event", G_CALLBACK(on_window_event), viewport,
                            G_CONNECT_SWAPPED);
    gtk_widget_add_controller(GTK_WIDGET(window), window_events);
    g_signal_connect_object(window, "notify::is-active", G_CALLBACK(forget_modifiers), viewport,
                            G_CONNECT_SWAPPED);
}
