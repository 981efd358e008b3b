#include "app/application/application.h"

#include "app/cli/cli.h"
#include "app/files/opening.h"
#include "app/files/recovery.h"
#include "app/files/signals.h"
#include "app/widgets/popovers.h"
#include "app/window/window.h"
#include "config.h"
#include "model/file/paths.h"

#include <glib/gi18n.h>
#include <libpanel.h>

#define PATH_KEY "sc-path"

static void on_startup(AdwApplication *application)
{
    panel_init();
    sc_popovers_install_workarounds();
    /* Pictures are judged better against dark panels. A system that asks for light gets it. */
    adw_style_manager_set_color_scheme(adw_application_get_style_manager(application),
                                       ADW_COLOR_SCHEME_PREFER_DARK);
    gtk_window_set_default_icon_name(SC_APP_ID);
}

static void on_activate(GtkApplication *application)
{
    const char *path = g_object_get_data(G_OBJECT(application), PATH_KEY);
    ScWindow *window = sc_window_new(application);
    gtk_window_present(GTK_WINDOW(window));
    if (path != NULL)
        sc_open_paths(sc_window_workspace(window), (const char *const[]){path, NULL});
    sc_offer_drafts(sc_window_workspace(window));
}

AdwApplication *sc_application_new(const char *path)
{
    g_set_application_name("Sconce");
    AdwApplication *application = adw_application_new(SC_APP_ID, G_APPLICATION_NON_UNIQUE);
    if (path != NULL)
        g_object_set_data_full(G_OBJECT(application), PATH_KEY, sc_path_absolute(path), g_free);
    g_signal_connect_after(application, "startup", G_CALLBACK(on_startup), NULL);
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), NULL);
    return application;
}

static void on_activated(GtkApplication *application)
{
    sc_draft_on_signals(sc_window_workspace(gtk_application_get_windows(application)->data));
}

int sc_application_run(const char *path)
{
    /* The locale is set already, and GTK would undo the choice of UTF-8. */
    gtk_disable_setlocale();
    /* This is the window class, by which a desktop finds the window's desktop file. */
    g_set_prgname(SC_APP_ID);
    if (!gtk_init_check()) {
        g_printerr("sconce: %s\n",
                   _("there is no display for the editor; “sconce --help” lists what works "
                     "without one"));
        return SC_EXIT_BAD_INPUT;
    }
    g_autoptr(AdwApplication) application = sc_application_new(path);
    g_signal_connect_after(application, "activate", G_CALLBACK(on_activated), NULL);
    return g_application_run(G_APPLICATION(application), 0, NULL);
}
