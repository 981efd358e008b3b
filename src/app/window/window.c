#include "app/window/window.h"

#include "app/actions/actions.h"
#include "app/actions/shortcuts.h"
#include "app/application/preferences.h"
#include "app/budget/budget-view.h"
#include "app/budget/proposal.h"
#include "app/files/autosave.h"
#include "app/files/drop.h"
#include "app/files/file-watcher.h"
#include "app/files/level-switch.h"
#include "app/files/models.h"
#include "app/files/opening.h"
#include "app/files/reload-bar.h"
#include "app/lighting/baking.h"
#include "app/lighting/probes.h"
#include "app/lighting/scenarios.h"
#include "app/play/playing.h"
#include "app/problems/checker.h"
#include "app/regions/region-view.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "app/window/status-line.h"
#include "app/window/tool-bar.h"
#include "app/window/tool-strip.h"
#include "app/window/welcome.h"
#include "app/workspace/job.h"

#include <glib/gi18n.h>

#define DEFAULT_WIDTH 1360
#define DEFAULT_HEIGHT 860
#define GROUP "window"

struct _ScWindow {
    AdwApplicationWindow parent;
    ScActions actions;
    GtkBox *column;
    AdwWindowTitle *title;
    GtkWidget *undo, *redo;
    GtkRevealer *draft_warning;
    GtkLabel *draft_trouble;
    GMenu *recent_menu, *panels_menu;
    AdwToastOverlay *toasts;
    AdwToast *toast;    /* the one that is up, or NULL */
    char *listed_after; /* the path that the level had when recent levels were last listed */
};

G_DEFINE_FINAL_TYPE(ScWindow, sc_window, ADW_TYPE_APPLICATION_WINDOW)

ScWorkspace *sc_window_workspace(const ScWindow *window)
{
    return window->actions.workspace;
}

static char *folder_for_display(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *home = g_strconcat(g_get_home_dir(), G_DIR_SEPARATOR_S, NULL);
    if (!g_str_has_prefix(path, home))
        return g_filename_display_name(folder);
    g_autofree char *shortened = g_strconcat("~", folder + strlen(home) - 1, NULL);
    return g_filename_display_name(shortened);
}

static void list_recent_levels(ScWindow *window)
{
    g_auto(GStrv) paths = sc_recent_levels();
    g_menu_remove_all(window->recent_menu);
    for (size_t i = 0; paths[i] != NULL; i++) {
        g_autofree char *name = g_filename_display_basename(paths[i]);
        g_autofree char *folder = folder_for_display(paths[i]);
        g_autofree char *label = g_strdup_printf("%s — %s", name, folder);
        g_autofree char *uri = g_filename_to_uri(paths[i], NULL, NULL);
        sc_menu_append_text(window->recent_menu, label, "win.open-recent", uri);
    }
    /* An action that does not exist shows as disabled. */
    if (paths[0] == NULL)
        g_menu_append(window->recent_menu, _("No Recent Levels"), "win.none");
}

static void name_steps(const ScWindow *window, const ScHistory *history)
{
    const guint position = sc_history_position(history);
    g_autofree char *undo =
        position > 0 ? g_strdup_printf(_("Undo %s"), sc_history_name(history, position - 1))
                     : g_strdup(_("Undo"));
    g_autofree char *redo = position < sc_history_length(history)
                                ? g_strdup_printf(_("Redo %s"), sc_history_name(history, position))
                                : g_strdup(_("Redo"));
    sc_describe(window->undo, undo, undo);
    sc_describe(window->redo, redo, redo);
}

static void refresh(GtkWidget *widget)
{
    ScWindow *window = SC_WINDOW(widget);
    const ScWorkspace *workspace = window->actions.workspace;
    const char *path = sc_document_path(sc_workspace_document(workspace));
    g_autofree char *name = sc_workspace_title(workspace);
    g_autofree char *title = g_strconcat(
        sc_document_is_modified(sc_workspace_document(workspace)) ? "• " : "", name, NULL);
    g_autofree char *folder = path != NULL ? folder_for_display(path) : NULL;
    g_autofree char *full_title = g_strdup_printf("%s – Sconce", title);
    adw_window_title_set_title(window->title, title);
    adw_window_title_set_subtitle(window->title, folder);
    gtk_window_set_title(GTK_WINDOW(window), full_title);
    name_steps(window, sc_document_history(sc_workspace_document(workspace)));

    const char *trouble = sc_autosave_error(workspace);
    gtk_revealer_set_reveal_child(window->draft_warning, trouble != NULL);
    if (trouble != NULL)
        gtk_label_set_text(window->draft_trouble, trouble);

    if (g_strcmp0(path, window->listed_after) == 0)
        return;
    g_free(window->listed_after);
    window->listed_after = g_strdup(path);
    list_recent_levels(window);
}

static void on_toast_dismissed(ScWindow *window, AdwToast *toast)
{
    if (window->toast == toast)
        g_clear_object(&window->toast);
}

/* The newest notice replaces the one before, which would otherwise hold it up. */
static void on_toast(ScWindow *window, AdwToast *toast)
{
    if (sc_workspace_window(window->actions.workspace) == NULL)
        return;
    if (window->toast != NULL)
        adw_toast_dismiss(window->toast);
    g_set_object(&window->toast, toast);
    g_signal_connect_object(toast, "dismissed", G_CALLBACK(on_toast_dismissed), window,
                            G_CONNECT_SWAPPED);
    adw_toast_overlay_add_toast(window->toasts, g_object_ref(toast));
}

static void on_notice(ScWindow *window, const char *text)
{
    g_autoptr(AdwToast) toast = sc_toast_new(text);
    on_toast(window, toast);
}

static void remember(ScWindow *window)
{
    g_autoptr(GKeyFile) preferences = sc_preferences_load();
    int width = 0;
    int height = 0;
    gtk_window_get_default_size(GTK_WINDOW(window), &width, &height);
    g_key_file_set_integer(preferences, GROUP, "width", width);
    g_key_file_set_integer(preferences, GROUP, "height", height);
    g_key_file_set_boolean(preferences, GROUP, "maximized",
                           gtk_window_is_maximized(GTK_WINDOW(window)));
    int panes = 1;
    g_object_get(window->actions.viewport, "panes", &panes, NULL);
    g_key_file_set_integer(preferences, GROUP, "panes", panes);
    sc_dock_remember(window->actions.dock, preferences);
    sc_preferences_save(preferences);
}

static gboolean close_request(GtkWindow *window)
{
    ScWorkspace *workspace = SC_WINDOW(window)->actions.workspace;
    if (sc_workspace_window(workspace) != NULL) {
        remember(SC_WINDOW(window));
        sc_switch_level(workspace, (ScPendingLevel){0});
    }
    return TRUE;
}

static void finalize(GObject *object)
{
    ScWindow *window = SC_WINDOW(object);
    g_clear_object(&window->toast);
    g_free(window->listed_after);
    ScWorkspace *workspace = window->actions.workspace;
    /* The actions go with the window, and refer to the workspace until then. */
    G_OBJECT_CLASS(sc_window_parent_class)->finalize(object);
    g_object_unref(workspace);
}

static void sc_window_class_init(ScWindowClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    GTK_WINDOW_CLASS(klass)->close_request = close_request;
    sc_template_set(GTK_WIDGET_CLASS(klass), "window");
    SC_TEMPLATE_CHILDREN(klass, ScWindow, column, title, undo, redo, draft_warning, draft_trouble,
                         recent_menu, panels_menu);
}

static void sc_window_init(ScWindow *window)
{
    sc_template_init(GTK_WIDGET(window));
}

static ScWorkspace *new_workspace(ScWindow *window)
{
    ScWorkspace *workspace = sc_workspace_new(GTK_WINDOW(window));
    sc_jobs_init(workspace);
    sc_region_view_init(workspace);
    sc_scenarios_init(workspace);
    sc_baking_init(workspace);
    sc_window_probes_init(workspace);
    sc_models_watch(workspace);
    sc_autosave_init(workspace);
    sc_file_watcher_init(workspace);
    sc_level_switch_init(workspace);
    sc_checker_init(workspace);
    sc_budget_view_init(workspace);
    sc_proposal_init(workspace);
    sc_playing_init(workspace);
    return workspace;
}

static void assemble(ScWindow *window, GKeyFile *preferences)
{
    ScWorkspace *workspace = new_workspace(window);
    ScViewport *viewport = sc_viewport_new(workspace);
    const int panes = g_key_file_get_integer(preferences, GROUP, "panes", NULL);
    if (panes == 2 || panes == 4)
        g_object_set(viewport, "panes", panes, NULL);
    window->toasts =
        g_object_new(ADW_TYPE_TOAST_OVERLAY, "child", sc_welcome_around(viewport, workspace), NULL);
    ScDock *dock =
        sc_dock_new(workspace, sc_tool_strip_beside(GTK_WIDGET(window->toasts)), preferences);
    window->actions = (ScActions){G_ACTION_MAP(window), workspace, viewport, dock};
    sc_actions_install(&window->actions);
    gtk_box_append(window->column, sc_reload_bar_new(workspace));
    gtk_box_append(window->column, sc_tool_bar_new(workspace, G_ACTION_MAP(window)));
    gtk_box_append(window->column, GTK_WIDGET(dock));
    gtk_box_append(window->column, sc_status_line_new(workspace));
    gtk_window_set_focus(GTK_WINDOW(window), GTK_WIDGET(viewport));
}

ScWindow *sc_window_new(GtkApplication *application)
{
    g_autoptr(GKeyFile) preferences = sc_preferences_load();
    ScWindow *window = g_object_new(
        SC_TYPE_WINDOW, "application", application, "default-width",
        sc_preferences_size(preferences, GROUP, "width", DEFAULT_WIDTH), "default-height",
        sc_preferences_size(preferences, GROUP, "height", DEFAULT_HEIGHT), "maximized",
        g_key_file_get_boolean(preferences, GROUP, "maximized", NULL), NULL);
    GtkWidget *widget = GTK_WIDGET(window);
    assemble(window, preferences);
    ScWorkspace *workspace = window->actions.workspace;
    sc_shortcuts_install(widget);
    sc_accept_dropped_files(widget, workspace, sc_open_paths);
    sc_dock_list_panels(window->panels_menu);
    list_recent_levels(window);

    sc_refresh_with(widget, refresh);
    sc_refresh_on(widget, G_OBJECT(sc_workspace_document(workspace)), "state-changed");
    sc_refresh_on(widget, G_OBJECT(workspace), "draft-changed");
    g_signal_connect_object(workspace, "notice", G_CALLBACK(on_notice), window, G_CONNECT_SWAPPED);
    g_signal_connect_object(workspace, "toast", G_CALLBACK(on_toast), window, G_CONNECT_SWAPPED);
    return window;
}
