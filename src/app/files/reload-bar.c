#include "app/files/reload-bar.h"

#include "app/files/reloading.h"
#include "app/widgets/template.h"
#include "app/workspace/job.h"
#include "editor/exchange/sources.h"
#include "editor/files/level-file.h"

#include <glib/gi18n.h>

/* An exporter writes several files, each in many pieces. */
#define QUIET_MS 400
#define SOURCE_KINDS (SC_KIND_BIT(SC_KIND_IMPORT) | SC_KIND_BIT(SC_KIND_TEXTURE))

G_DECLARE_FINAL_TYPE(ScReloadBar, sc_reload_bar, SC, RELOAD_BAR, AdwBin)

struct _ScReloadBar {
    AdwBin parent;
    ScWorkspace *workspace;
    GtkLabel *message;
    GHashTable *monitors; /* a path to its GFileMonitor */
    GArray *changed;      /* ScKey, sorted; may be NULL */
    bool dismissed;       /* until a file changes again */
    guint timer;
};

G_DEFINE_FINAL_TYPE(ScReloadBar, sc_reload_bar, ADW_TYPE_BIN)

typedef struct {
    ScJob job;
    ScReloadBar *bar;
    ScLevel *level; /* a copy */
    GArray *changed;
} CheckJob;

static bool work(ScJob *job, GError **error)
{
    CheckJob *check = (CheckJob *)job;
    check->changed = sc_sources_changed(check->level, job->progress);
    return true;
}

static void finish(ScJob *job)
{
    CheckJob *check = (CheckJob *)job;
    ScReloadBar *bar = check->bar;
    g_clear_pointer(&bar->changed, g_array_unref);
    bar->changed = g_array_ref(check->changed);
    const guint count = bar->changed->len;
    gtk_widget_set_visible(GTK_WIDGET(bar), count > 0 && !bar->dismissed);
    if (count == 0)
        return;
    const char *path = sc_document_path(sc_workspace_document(job->workspace));
    g_autofree char *folder = path != NULL ? sc_level_folder(path) : NULL;
    g_autofree char *names = sc_sources_title(check->level, bar->changed, folder);
    g_autofree char *text = g_strdup_printf(
        ngettext("%s has changed on disk", "%s have changed on disk", count), names);
    gtk_widget_set_tooltip_text(GTK_WIDGET(bar->message), text);
    gtk_label_set_text(bar->message, text);
}

static void clear(ScJob *job)
{
    CheckJob *check = (CheckJob *)job;
    g_clear_pointer(&check->changed, g_array_unref);
    sc_level_free(check->level);
    g_object_unref(check->bar);
}

/* Not for the level, as that kind of job ends the open undo step, and this one changes nothing. */
static const ScJobType check_type = {
    sizeof(CheckJob), SC_JOB_FOR_WINDOW, .work = work, .finish = finish, .clear = clear,
};

static void check_soon(ScReloadBar *bar);

static void on_file_changed(ScReloadBar *bar)
{
    bar->dismissed = false;
    check_soon(bar);
}

static GHashTable *monitor_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

static void watch_files(ScReloadBar *bar)
{
    g_auto(GStrv) paths = sc_sources_files(sc_workspace_level(bar->workspace));
    g_autoptr(GHashTable) before = bar->monitors;
    bar->monitors = monitor_table_new();
    for (GStrv path = paths; *path != NULL; path++) {
        GFileMonitor *monitor = g_hash_table_lookup(before, *path);
        g_autoptr(GFile) file = g_file_new_for_path(*path);
        if (monitor != NULL)
            g_object_ref(monitor);
        else if ((monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL)) != NULL)
            g_signal_connect_object(monitor, "changed", G_CALLBACK(on_file_changed), bar,
                                    G_CONNECT_SWAPPED);
        if (monitor != NULL)
            g_hash_table_insert(bar->monitors, g_strdup(*path), monitor);
    }
}

static gboolean check_now(gpointer data)
{
    ScReloadBar *bar = data;
    bar->timer = 0;
    if (sc_workspace_window(bar->workspace) == NULL)
        return G_SOURCE_REMOVE;
    watch_files(bar);
    if (g_hash_table_size(bar->monitors) == 0) {
        gtk_widget_set_visible(GTK_WIDGET(bar), FALSE);
        return G_SOURCE_REMOVE;
    }
    CheckJob *check = (CheckJob *)sc_job_new(&check_type, bar->workspace);
    check->bar = g_object_ref(bar);
    check->level = sc_level_copy(sc_workspace_level(bar->workspace));
    sc_job_start(&check->job, NULL);
    return G_SOURCE_REMOVE;
}

static void check_soon(ScReloadBar *bar)
{
    sc_jobs_cancel(bar->workspace, &check_type);
    g_clear_handle_id(&bar->timer, g_source_remove);
    bar->timer = g_timeout_add(QUIET_MS, check_now, bar);
}

static void on_level_changed(ScReloadBar *bar, const ScChange *change)
{
    if (change->key_count == 0) {
        bar->dismissed = false;
        gtk_widget_set_visible(GTK_WIDGET(bar), FALSE);
    }
    if (change->key_count == 0 || (change->kinds & SOURCE_KINDS) != 0)
        check_soon(bar);
}

static void on_reload(ScReloadBar *bar)
{
    sc_reload_sources(bar->workspace, bar->changed);
}

static void on_dismiss(ScReloadBar *bar)
{
    bar->dismissed = true;
    gtk_widget_set_visible(GTK_WIDGET(bar), FALSE);
}

static void finalize(GObject *object)
{
    ScReloadBar *bar = SC_RELOAD_BAR(object);
    g_clear_handle_id(&bar->timer, g_source_remove);
    g_clear_pointer(&bar->changed, g_array_unref);
    g_hash_table_unref(bar->monitors);
    g_object_unref(bar->workspace);
    G_OBJECT_CLASS(sc_reload_bar_parent_class)->finalize(object);
}

static void sc_reload_bar_class_init(ScReloadBarClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    sc_template_set(GTK_WIDGET_CLASS(klass), "reload-bar");
    SC_TEMPLATE_CHILDREN(klass, ScReloadBar, message);
    SC_TEMPLATE_CALLBACKS(klass, on_reload, on_dismiss);
}

static void sc_reload_bar_init(ScReloadBar *bar)
{
    sc_template_init(GTK_WIDGET(bar));
    bar->monitors = monitor_table_new();
}

GtkWidget *sc_reload_bar_new(ScWorkspace *workspace)
{
    ScReloadBar *bar = g_object_new(sc_reload_bar_get_type(), NULL);
    bar->workspace = g_object_ref(workspace);
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), bar, G_CONNECT_SWAPPED);
    return GTK_WIDGET(bar);
}
