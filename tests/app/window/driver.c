#include "app/window/driver.h"

#include "app/application/application.h"
#include "app/window/window.h"
#include "app/workspace/job.h"
#include "editor/files/level-file.h"

#include <gdk/x11/gdkx.h>

#define SETTLING_ROUNDS 2
#define MAX_TURNS_BEFORE_IDLE 20
#define DRAG_STEPS 4

static GtkApplication *application;

GtkWindow *the_window(void)
{
    const GList *windows = gtk_application_get_windows(application);
    return windows != NULL ? windows->data : NULL;
}

ScWorkspace *the_workspace(void)
{
    return sc_window_workspace(SC_WINDOW(the_window()));
}

ScViewport *the_viewport(void)
{
    return SC_VIEWPORT(widget("viewport"));
}

const ScLevel *the_level(void)
{
    return sc_workspace_level(the_workspace());
}

guint count_of(ScKind kind)
{
    return sc_level_count_placed(the_level(), kind);
}

guint undo_steps(void)
{
    return sc_history_position(sc_document_history(sc_workspace_document(the_workspace())));
}

static gboolean note_frame(GtkWidget *window, GdkFrameClock *clock, gpointer data)
{
    *(bool *)data = true;
    return G_SOURCE_REMOVE;
}

static void await_frame(void)
{
    static bool framed;
    framed = false;
    gtk_widget_add_tick_callback(GTK_WIDGET(the_window()), note_frame, &framed, NULL);
    wait_until(framed || the_window() == NULL);
}

static void note_idle(gpointer idle)
{
    *(bool *)idle = true;
}

/* Slow frames hold idle work back, and an animation would do so for ever. */
static void await_idle(void)
{
    static bool idle;
    idle = false;
    const guint source = g_idle_add_once(note_idle, &idle);
    for (int turn = 0; turn < MAX_TURNS_BEFORE_IDLE && !idle; turn++)
        g_main_context_iteration(NULL, FALSE);
    if (!idle)
        g_source_remove(source);
}

void catch_up(void)
{
    if (the_window() == NULL)
        return;
    gdk_display_sync(gdk_display_get_default());
    await_frame();
    await_idle();
}

void settle(void)
{
    for (int round = 0; round < SETTLING_ROUNDS && the_window() != NULL; round++) {
        catch_up();
        wait_until(the_window() == NULL ||
                   (sc_jobs(the_workspace())->len == 0 &&
                    !sc_live_is_unsettled(sc_workspace_live(the_workspace()))));
    }
}

/* GTK logs in the structured way, which g_log_set_always_fatal() does not reach in every GLib. */
/* With GTK 4.18, every AdwMessageDialog measures its own labels too narrow. */
static bool is_dialogs_own_warning(const GLogField *fields, gsize count)
{
    for (gsize i = 0; i < count && gtk_check_version(4, 18, 0) == NULL; i++) {
        if (g_str_equal(fields[i].key, "MESSAGE"))
            return g_str_has_prefix(fields[i].value, "Trying to measure GtkLabel");
    }
    return false;
}

static GLogWriterOutput fail_on_warning(GLogLevelFlags level, const GLogField *fields, gsize count,
                                        gpointer data)
{
    if (is_dialogs_own_warning(fields, count))
        return G_LOG_WRITER_HANDLED;
    const GLogWriterOutput output = g_log_writer_default(level, fields, count, data);
    if ((level & (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL)) != 0)
        g_abort();
    return output;
}

void open_window(const char *path)
{
    if (application == NULL) {
        g_log_set_writer_func(fail_on_warning, NULL, NULL);
        application = GTK_APPLICATION(sc_application_new(path));
        g_application_set_default(G_APPLICATION(application));
        ck_assert(g_application_register(G_APPLICATION(application), NULL, NULL));
        g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                     FALSE, "gtk-recent-files-enabled", FALSE, NULL);
    }
    g_application_activate(G_APPLICATION(application));
    wait_until(gtk_window_is_active(the_window()) || dialog_heading()[0] != '\0');
    settle();
}

void open_window_on(ScLevel *level, const char *name)
{
    ck_assert(sc_level_save(level, name, NULL));
    sc_level_free(level);
    open_window(name);
}

static bool goes_by(GtkWidget *candidate, const char *name)
{
    return g_str_equal(gtk_widget_get_name(candidate), name) ||
           g_str_equal(G_OBJECT_TYPE_NAME(candidate), name) ||
           (GTK_IS_LABEL(candidate) && g_str_equal(gtk_label_get_text(GTK_LABEL(candidate)), name));
}

static void collect(GtkWidget *parent, const char *name, GPtrArray *found)
{
    if (!gtk_widget_get_mapped(parent))
        return;
    if (goes_by(parent, name))
        g_ptr_array_add(found, parent);
    for (GtkWidget *child = gtk_widget_get_first_child(parent); child != NULL;
         child = gtk_widget_get_next_sibling(child))
        collect(child, name, found);
}

static GtkWidget *find_inside(GtkWidget *parent, const char *const *steps)
{
    if (steps[0] == NULL)
        return parent;
    g_auto(GStrv) name = g_strsplit(steps[0], "#", 2);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    collect(parent, name[0], found);
    const guint64 index = name[1] != NULL ? g_ascii_strtoull(name[1], NULL, 10) : 0;
    return index < found->len ? find_inside(found->pdata[index], steps + 1) : NULL;
}

GtkWidget *find_widget(const char *path)
{
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    GListModel *windows = gtk_window_get_toplevels();
    GtkWidget *found = NULL;
    for (guint i = g_list_model_get_n_items(windows); i-- > 0 && found == NULL;) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        found = find_inside(window, (const char *const *)steps);
    }
    return found;
}

GtkWidget *widget(const char *path)
{
    for (const gint64 began = g_get_monotonic_time(); find_widget(path) == NULL;)
        wait_a_moment(began, path);
    return find_widget(path);
}

void press(const char *keys)
{
    g_auto(GStrv) each = g_strsplit(keys, " ", -1);
    for (size_t i = 0; each[i] != NULL; i++) {
        xdotool("key %s", each[i]);
        settle();
    }
}

void type_text(const char *text)
{
    g_autofree char *quoted = g_shell_quote(text);
    xdotool("type --delay 2 -- %s", quoted);
    settle();
}

void move_to(GtkWidget *target, double x, double y)
{
    GtkNative *native = gtk_widget_get_native(target);
    double left = 0;
    double top = 0;
    gtk_native_get_surface_transform(native, &left, &top);
    graphene_point_t point;
    ck_assert(
        gtk_widget_compute_point(target, GTK_WIDGET(native), &GRAPHENE_POINT_INIT(x, y), &point));
    const int scale = gtk_widget_get_scale_factor(target);
    xdotool("mousemove --window %lu %d %d", gdk_x11_surface_get_xid(gtk_native_get_surface(native)),
            (int)round((point.x + left) * scale), (int)round((point.y + top) * scale));
}

bool scroll_to(GtkWidget *target)
{
    GtkWidget *port = gtk_widget_get_ancestor(target, GTK_TYPE_VIEWPORT);
    graphene_rect_t bounds;
    if (port == NULL || gtk_widget_get_native(port) != gtk_widget_get_native(target) ||
        !gtk_widget_compute_bounds(target, gtk_viewport_get_child(GTK_VIEWPORT(port)), &bounds))
        return false;
    const double margin = 24;
    gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(port)),
                              bounds.origin.y - margin,
                              bounds.origin.y + bounds.size.height + margin);
    return true;
}

static GtkWidget *bring_into_view(const char *path)
{
    widget(path);
    settle();
    GtkWidget *target = widget(path);
    if (scroll_to(target))
        settle();
    return target;
}

static void move_across(GtkWidget *target, double share)
{
    move_to(target, gtk_widget_get_width(target) * share, gtk_widget_get_height(target) / 2.0);
}

static void use_button(const char *command)
{
    xdotool("%s 1", command);
    settle();
}

void click(const char *path)
{
    move_across(bring_into_view(path), 0.5);
    use_button("click");
}

void drag_across(const char *path, double from, double to)
{
    GtkWidget *target = bring_into_view(path);
    move_across(target, from);
    use_button("mousedown");
    for (int step = 1; step <= DRAG_STEPS; step++) {
        move_across(target, from + (to - from) * step / DRAG_STEPS);
        settle();
    }
    use_button("mouseup");
}

void enter(const char *path, const char *text)
{
    click(path);
    press("ctrl+a");
    type_text(text);
    press("Return");
}

void raise_panel(const char *id)
{
    gtk_widget_activate_action(GTK_WIDGET(the_window()), "win.raise-panel", "s", id);
    settle();
}

void point_at(vec3s place)
{
    const ScView view = sc_viewport_view(the_viewport());
    vec2s pixel;
    ck_assert(sc_view_project(&view, place, &pixel));
    ck_assert_msg(pixel.x > 0 && pixel.y > 0 && pixel.x < view.width && pixel.y < view.height,
                  "(%g, %g, %g) is out of sight", place.x, place.y, place.z);
    const GdkRectangle pane = sc_viewport_pane_rectangle(the_viewport());
    move_to(GTK_WIDGET(the_viewport()), pane.x + pixel.x / view.scale,
            pane.y + pixel.y / view.scale);
    settle();
}

void click_at(vec3s place)
{
    point_at(place);
    use_button("click");
}

void drag(vec3s from, vec3s to)
{
    point_at(from);
    use_button("mousedown");
    for (int step = 1; step <= DRAG_STEPS; step++)
        point_at(glms_vec3_lerp(from, to, (float)step / DRAG_STEPS));
    use_button("mouseup");
}

static GtkWindow *find_dialog(GType type)
{
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        if (G_TYPE_CHECK_INSTANCE_TYPE(window, type) && gtk_widget_get_mapped(window))
            return GTK_WINDOW(window);
    }
    return NULL;
}

const char *dialog_heading(void)
{
    GtkWindow *dialog = find_dialog(ADW_TYPE_MESSAGE_DIALOG);
    return dialog != NULL ? adw_message_dialog_get_heading(ADW_MESSAGE_DIALOG(dialog)) : "";
}

static bool some_window_is_active(void)
{
    GtkWindow *dialog = find_dialog(GTK_TYPE_FILE_CHOOSER_DIALOG);
    dialog = dialog != NULL ? dialog : find_dialog(ADW_TYPE_MESSAGE_DIALOG);
    dialog = dialog != NULL ? dialog : find_dialog(ADW_TYPE_WINDOW);
    return the_window() == NULL || gtk_window_is_active(dialog != NULL ? dialog : the_window());
}

void answer(const char *heading, const char *button)
{
    for (const gint64 began = g_get_monotonic_time(); !g_str_equal(dialog_heading(), heading);)
        wait_a_moment(began, heading);
    wait_until(some_window_is_active());
    g_autofree char *path =
        g_strconcat(G_OBJECT_TYPE_NAME(find_dialog(ADW_TYPE_MESSAGE_DIALOG)), "/", button, NULL);
    click(path);
    wait_until(some_window_is_active());
}

void choose_file(const char *name)
{
    wait_until(find_dialog(GTK_TYPE_FILE_CHOOSER_DIALOG) != NULL && some_window_is_active());
    GtkWindow *chooser = find_dialog(GTK_TYPE_FILE_CHOOSER_DIALOG);
    if (gtk_file_chooser_get_action(GTK_FILE_CHOOSER(chooser)) != GTK_FILE_CHOOSER_ACTION_SAVE)
        press("ctrl+l");
    /* The chooser completes names while they are typed, which depends on timing. */
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    wait_until(GTK_IS_EDITABLE(gtk_window_get_focus(chooser)));
    gtk_editable_set_text(GTK_EDITABLE(gtk_window_get_focus(chooser)), path);
    GtkWidget *accept =
        gtk_dialog_get_widget_for_response(GTK_DIALOG(chooser), GTK_RESPONSE_ACCEPT);
    wait_until(gtk_widget_get_sensitive(accept));
    press("Return");
    wait_until(find_dialog(GTK_TYPE_FILE_CHOOSER_DIALOG) == NULL && some_window_is_active());
    settle();
}
