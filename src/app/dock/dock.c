#include "app/dock/dock.h"

#include "app/budget/panel.h"
#include "app/console/panel.h"
#include "app/dock/dock-layout.h"
#include "app/dock/dock-panel.h"
#include "app/panels/effects.h"
#include "app/panels/history.h"
#include "app/panels/inspector.h"
#include "app/panels/layers.h"
#include "app/panels/level.h"
#include "app/panels/lighting.h"
#include "app/panels/lights.h"
#include "app/panels/materials.h"
#include "app/panels/outliner.h"
#include "app/panels/paint.h"
#include "app/panels/palette.h"
#include "app/panels/problems.h"
#include "app/panels/scatter.h"
#include "app/panels/scenarios.h"
#include "app/panels/zones.h"
#include "app/play/panel.h"
#include "app/regions/panel.h"

#include <glib/gi18n.h>

#define ACTION_PREFIX "panel-"
#define FRAMES_BEFORE_FOCUS 2

static const struct {
    const char *id; /* also in the preferences */
    const char *title;
    const char *icon;
    PanelArea home;
    GtkWidget *(*new_content)(ScWorkspace *workspace);
    int extra_height; /* which it takes while it is in front, if its neighbours can spare it */
} kinds[] = {
    {"palette", N_("Palette"), "view-grid-symbolic", PANEL_AREA_START, sc_palette_panel_new},
    {"materials", N_("Materials"), "sconce-texture-symbolic", PANEL_AREA_START,
     sc_materials_panel_new},
    {"outliner", N_("Outliner"), "view-list-symbolic", PANEL_AREA_START, sc_outliner_panel_new},
    {"layers", N_("Layers"), "sconce-layers-symbolic", PANEL_AREA_START, sc_layers_panel_new},
    {"history", N_("History"), "document-open-recent-symbolic", PANEL_AREA_START,
     sc_history_panel_new},
    {"problems", N_("Problems"), "dialog-warning-symbolic", PANEL_AREA_START,
     sc_problems_panel_new},
    {"zones", N_("Zones"), "sconce-zone-symbolic", PANEL_AREA_START, sc_zones_panel_new},
    {"lights", N_("Lights"), "sconce-light-symbolic", PANEL_AREA_START, sc_lights_panel_new},
    {"paint", N_("Paint"), "sconce-paint-symbolic", PANEL_AREA_START, sc_paint_panel_new},
    {"inspector", N_("Inspector"), "document-edit-symbolic", PANEL_AREA_END,
     sc_inspector_panel_new},
    {"scatter", N_("Scatter"), "sconce-scatter-symbolic", PANEL_AREA_END, sc_scatter_panel_new},
    {"lighting", N_("Lighting"), "weather-clear-symbolic", PANEL_AREA_END, sc_lighting_panel_new},
    {"scenarios", N_("Scenarios"), "weather-clear-night-symbolic", PANEL_AREA_END,
     sc_scenarios_panel_new},
    {"level", N_("Level Settings"), "document-properties-symbolic", PANEL_AREA_END,
     sc_level_panel_new},
    {"effects", N_("Effects"), "sconce-actor-symbolic", PANEL_AREA_END, sc_effects_panel_new},
    {"visibility", N_("Visibility"), "sconce-regions-symbolic", PANEL_AREA_END,
     sc_visibility_panel_new, 320},
    {"console", N_("Console"), "sconce-console-symbolic", PANEL_AREA_END, sc_console_panel_new,
     320},
    {"budget", N_("Budget"), "sconce-budget-symbolic", PANEL_AREA_END, sc_budget_panel_new, 320},
    {"play", N_("Play"), "media-playback-start-symbolic", PANEL_AREA_END, sc_play_panel_new},
};

static const char usual_layout[] =
    "[" SC_LAYOUT_GROUP "]\n"
    "start=-1 *palette materials paint zones lights;-1 *outliner layers history problems;\n"
    "end=-1 *inspector scatter level effects visibility;-1 *lighting scenarios console budget "
    "play;\n";

enum {
    PANEL_COUNT = G_N_ELEMENTS(kinds)
};

struct _ScDock {
    PanelDock parent;
    PanelWidget *panels[PANEL_COUNT]; /* kept while they are closed */
    GtkWidget *contents[PANEL_COUNT];
    GSimpleAction *open[PANEL_COUNT];
    PanelWidget *covered[PANEL_COUNT]; /* by one that is shown for now; may be NULL */
    GtkWidget *to_focus;               /* a panel's content, or NULL */
    int frames_before_focus;
};

G_DEFINE_FINAL_TYPE(ScDock, sc_dock, PANEL_TYPE_DOCK)

static void dispose(GObject *object)
{
    ScDock *dock = SC_DOCK(object);
    G_OBJECT_CLASS(sc_dock_parent_class)->dispose(object);
    for (size_t i = 0; i < PANEL_COUNT; i++) {
        g_clear_object(&dock->panels[i]);
        g_clear_object(&dock->open[i]);
    }
}

static void sc_dock_class_init(ScDockClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
}

static void sc_dock_init(ScDock *dock)
{
}

/* PANEL_COUNT when there is none. */
static size_t index_of(const char *id)
{
    size_t index = 0;
    while (index < PANEL_COUNT && !g_str_equal(kinds[index].id, id))
        index++;
    return index;
}

/* NULL while the panel is closed. */
static PanelFrame *frame_of(const ScDock *dock, size_t index)
{
    return PANEL_FRAME(gtk_widget_get_ancestor(GTK_WIDGET(dock->panels[index]), PANEL_TYPE_FRAME));
}

static void show_which_are_open(const ScDock *dock)
{
    for (size_t i = 0; i < PANEL_COUNT; i++)
        g_simple_action_set_state(dock->open[i], g_variant_new_boolean(frame_of(dock, i) != NULL));
}

static void close_panel(ScDock *dock, size_t index)
{
    if (frame_of(dock, index) != NULL)
        panel_frame_remove(frame_of(dock, index), dock->panels[index]);
    sc_layout_remove_empty_frames(PANEL_DOCK(dock));
    show_which_are_open(dock);
}

GtkWidget *sc_dock_raise(ScDock *dock, const char *id)
{
    const size_t index = index_of(id);
    g_return_val_if_fail(index < PANEL_COUNT, NULL);
    if (frame_of(dock, index) == NULL)
        panel_frame_add(sc_layout_frame(PANEL_DOCK(dock), kinds[index].home), dock->panels[index]);
    /* Raising also moves the focus, which may be in the middle of typing. */
    if (!gtk_widget_get_mapped(GTK_WIDGET(dock->panels[index])))
        panel_widget_raise(dock->panels[index]);
    show_which_are_open(dock);
    return dock->contents[index];
}

void sc_dock_show_temporarily(ScDock *dock, const char *id, bool shown)
{
    const size_t index = index_of(id);
    g_return_if_fail(index < PANEL_COUNT);
    PanelFrame *frame = frame_of(dock, index);
    PanelWidget *front = frame != NULL ? panel_frame_get_visible_child(frame) : NULL;
    PanelWidget *covered = g_steal_pointer(&dock->covered[index]);
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(dock));
    GtkWidget *focus = root != NULL ? gtk_root_get_focus(root) : NULL;
    if (shown) {
        dock->covered[index] = front;
        sc_dock_raise(dock, id);
    } else if (covered != NULL && front == dock->panels[index] &&
               gtk_widget_is_ancestor(GTK_WIDGET(covered), GTK_WIDGET(frame))) {
        panel_frame_set_visible_child(frame, covered);
    }
    /* The keys stay where they were. */
    if (focus != NULL && gtk_widget_get_mapped(focus))
        gtk_root_set_focus(root, focus);
}

static PanelWidget *closed_panel(PanelDock *dock, const char *id)
{
    const size_t index = index_of(id);
    if (index == PANEL_COUNT || frame_of(SC_DOCK(dock), index) != NULL)
        return NULL;
    return SC_DOCK(dock)->panels[index];
}

static void reset_layout(ScDock *dock)
{
    g_autoptr(GKeyFile) usual = g_key_file_new();
    g_key_file_load_from_data(usual, usual_layout, -1, G_KEY_FILE_NONE, NULL);
    for (size_t i = 0; i < PANEL_COUNT; i++)
        close_panel(dock, i);
    sc_layout_apply(PANEL_DOCK(dock), usual, closed_panel);
    show_which_are_open(dock);
}

static void on_open_switched(ScDock *dock, GVariant *open, GAction *action)
{
    const char *id = g_action_get_name(action) + strlen(ACTION_PREFIX);
    if (g_variant_get_boolean(open))
        sc_dock_raise(dock, id);
    else
        close_panel(dock, index_of(id));
}

static void make_panel(ScDock *dock, size_t index, ScWorkspace *workspace)
{
    dock->contents[index] = kinds[index].new_content(workspace);
    dock->panels[index] =
        g_object_ref_sink(sc_dock_panel_new(dock->contents[index], kinds[index].extra_height));
    g_object_set(dock->panels[index], "id", kinds[index].id, "name", kinds[index].id, "title",
                 _(kinds[index].title), "icon-name", kinds[index].icon, NULL);

    g_autofree char *name = g_strconcat(ACTION_PREFIX, kinds[index].id, NULL);
    dock->open[index] = g_simple_action_new_stateful(name, NULL, g_variant_new_boolean(FALSE));
    g_signal_connect_object(dock->open[index], "change-state", G_CALLBACK(on_open_switched), dock,
                            G_CONNECT_SWAPPED);
}

/* Listing the closed panels lets one that a later version adds come up by itself. */
static void restore(ScDock *dock, GKeyFile *preferences)
{
    g_auto(GStrv) closed =
        g_key_file_get_string_list(preferences, SC_LAYOUT_GROUP, "closed", NULL, NULL);
    sc_layout_apply(PANEL_DOCK(dock), preferences, closed_panel);
    for (size_t i = 0; i < PANEL_COUNT; i++) {
        if (frame_of(dock, i) == NULL &&
            (closed == NULL || !g_strv_contains((const char *const *)closed, kinds[i].id)))
            sc_dock_raise(dock, kinds[i].id);
    }
    show_which_are_open(dock);
}

ScDock *sc_dock_new(ScWorkspace *workspace, GtkWidget *centre, GKeyFile *preferences)
{
    ScDock *dock = g_object_new(SC_TYPE_DOCK, "vexpand", TRUE, NULL);
    sc_layout_prepare(PANEL_DOCK(dock), centre);
    for (size_t i = 0; i < PANEL_COUNT; i++)
        make_panel(dock, i, workspace);
    if (g_key_file_has_group(preferences, SC_LAYOUT_GROUP))
        restore(dock, preferences);
    else
        reset_layout(dock);
    return dock;
}

void sc_dock_remember(ScDock *dock, GKeyFile *preferences)
{
    sc_layout_store(PANEL_DOCK(dock), preferences);
    const char *closed[PANEL_COUNT + 1] = {0};
    size_t count = 0;
    for (size_t i = 0; i < PANEL_COUNT; i++) {
        if (frame_of(dock, i) == NULL)
            closed[count++] = kinds[i].id;
    }
    g_key_file_set_string_list(preferences, SC_LAYOUT_GROUP, "closed", closed, count);
}

static void on_raise(ScDock *dock, GVariant *id)
{
    sc_dock_raise(dock, g_variant_get_string(id, NULL));
}

static void on_close(ScDock *dock, GVariant *id)
{
    const size_t index = index_of(g_variant_get_string(id, NULL));
    g_return_if_fail(index < PANEL_COUNT);
    close_panel(dock, index);
}

/* A panel with no control in it has the focus on its tab. */
static void focus_first_control(GtkWidget *content)
{
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(content));
    gtk_window_set_focus(window, NULL);
    if (!gtk_widget_child_focus(content, GTK_DIR_TAB_FORWARD))
        gtk_widget_child_focus(gtk_widget_get_ancestor(content, PANEL_TYPE_FRAME),
                               GTK_DIR_TAB_FORWARD);
    gtk_window_set_focus_visible(window, TRUE);
}

static gboolean focus_when_drawn(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    ScDock *dock = SC_DOCK(widget);
    if (dock->frames_before_focus-- > 0)
        return G_SOURCE_CONTINUE;
    GtkWidget *content = g_steal_pointer(&dock->to_focus);
    if (gtk_widget_get_mapped(content))
        focus_first_control(content);
    return G_SOURCE_REMOVE;
}

/* Which control is the first depends on their places. A panel is mapped in one frame, and has
 * caught up with the level by the next. */
static void on_focus(ScDock *dock, GVariant *id)
{
    GtkWidget *content = sc_dock_raise(dock, g_variant_get_string(id, NULL));
    g_return_if_fail(content != NULL);
    if (dock->to_focus == NULL)
        gtk_widget_add_tick_callback(GTK_WIDGET(dock), focus_when_drawn, NULL, NULL);
    dock->to_focus = content;
    dock->frames_before_focus = FRAMES_BEFORE_FOCUS;
}

static void add_action_with_id(ScDock *dock, GActionMap *actions, const char *name,
                               void (*run)(ScDock *dock, GVariant *id))
{
    g_autoptr(GSimpleAction) action = g_simple_action_new(name, G_VARIANT_TYPE_STRING);
    g_signal_connect_object(action, "activate", G_CALLBACK(run), dock, G_CONNECT_SWAPPED);
    g_action_map_add_action(actions, G_ACTION(action));
}

void sc_dock_add_actions(ScDock *dock, GActionMap *actions)
{
    for (size_t i = 0; i < PANEL_COUNT; i++)
        g_action_map_add_action(actions, G_ACTION(dock->open[i]));
    add_action_with_id(dock, actions, "raise-panel", on_raise);
    add_action_with_id(dock, actions, "focus-panel", on_focus);
    add_action_with_id(dock, actions, "close-panel", on_close);
    g_autoptr(GSimpleAction) reset = g_simple_action_new("reset-layout", NULL);
    g_signal_connect_object(reset, "activate", G_CALLBACK(reset_layout), dock, G_CONNECT_SWAPPED);
    g_action_map_add_action(actions, G_ACTION(reset));
}

void sc_dock_list_panels(GMenu *menu)
{
    for (size_t i = 0; i < PANEL_COUNT; i++) {
        g_autofree char *action = g_strconcat("win." ACTION_PREFIX, kinds[i].id, NULL);
        g_menu_append(menu, _(kinds[i].title), action);
    }
}
