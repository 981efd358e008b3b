#include "app/widgets/refresh.h"

/* Ahead of the next frame. After input, GTK draws at GDK_PRIORITY_EVENTS + 1, so slow frames and
 * a moving pointer would hold back anything less urgent. */
#define PRIORITY GDK_PRIORITY_EVENTS
#define DATA_KEY "sc-refresh"

typedef struct {
    ScRefreshFunc refresh;
    ScKinds kinds;
    bool dirty, running;
    guint idle;
} Refresher;

static void free_refresher(gpointer data)
{
    Refresher *refresher = data;
    g_clear_handle_id(&refresher->idle, g_source_remove);
    g_free(refresher);
}

static gboolean catch_up(gpointer widget)
{
    Refresher *refresher = g_object_get_data(widget, DATA_KEY);
    refresher->idle = 0;
    if (gtk_widget_get_mapped(widget)) {
        refresher->dirty = false;
        refresher->running = true;
        refresher->refresh(widget);
        refresher->running = false;
    }
    return G_SOURCE_REMOVE;
}

static void schedule(GtkWidget *widget)
{
    Refresher *refresher = g_object_get_data(G_OBJECT(widget), DATA_KEY);
    if (refresher->dirty && refresher->idle == 0 && gtk_widget_get_mapped(widget))
        refresher->idle = g_idle_add_full(PRIORITY, catch_up, widget, NULL);
}

void sc_refresh_queue(GtkWidget *widget)
{
    Refresher *refresher = g_object_get_data(G_OBJECT(widget), DATA_KEY);
    refresher->dirty = true;
    schedule(widget);
}

void sc_refresh_with(GtkWidget *widget, ScRefreshFunc refresh)
{
    Refresher *refresher = g_new0(Refresher, 1);
    refresher->refresh = refresh;
    g_object_set_data_full(G_OBJECT(widget), DATA_KEY, refresher, free_refresher);
    g_signal_connect_after(widget, "map", G_CALLBACK(schedule), NULL);
    sc_refresh_queue(widget);
}

void sc_refresh_on(GtkWidget *widget, GObject *source, const char *signal)
{
    g_signal_connect_object(source, signal, G_CALLBACK(sc_refresh_queue), widget,
                            G_CONNECT_SWAPPED);
}

static void on_level_changed(GtkWidget *widget, const ScChange *change)
{
    const Refresher *refresher = g_object_get_data(G_OBJECT(widget), DATA_KEY);
    if ((change->kinds & refresher->kinds) != 0)
        sc_refresh_queue(widget);
}

void sc_refresh_on_kinds(GtkWidget *widget, ScDocument *document, ScKinds kinds)
{
    Refresher *refresher = g_object_get_data(G_OBJECT(widget), DATA_KEY);
    refresher->kinds = kinds;
    g_signal_connect_object(document, "changed", G_CALLBACK(on_level_changed), widget,
                            G_CONNECT_SWAPPED);
}

bool sc_is_user_input(GtkWidget *widget)
{
    const Refresher *refresher = g_object_get_data(G_OBJECT(widget), DATA_KEY);
    return refresher != NULL && !refresher->running && gtk_widget_get_root(widget) != NULL;
}
