#include "app/files/drop.h"

#include <glib/gi18n.h>

typedef struct {
    ScWorkspace *workspace;
    ScChosenFunc dropped;
} Target;

GStrv sc_dropped_paths(ScWorkspace *workspace, const GValue *value)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const GSList *file = g_value_get_boxed(value); file != NULL; file = file->next) {
        if (g_file_peek_path(file->data) != NULL)
            g_strv_builder_add(builder, g_file_peek_path(file->data));
    }
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    if (paths[0] != NULL)
        return g_steal_pointer(&paths);
    sc_workspace_notify(workspace, _("Only files on this computer can be opened"));
    return NULL;
}

static gboolean on_drop(const Target *target, const GValue *value)
{
    g_auto(GStrv) paths = sc_dropped_paths(target->workspace, value);
    if (paths != NULL)
        target->dropped(target->workspace, (const char *const *)paths);
    return paths != NULL;
}

void sc_accept_dropped_files(GtkWidget *widget, ScWorkspace *workspace, ScChosenFunc dropped)
{
    Target *target = g_new(Target, 1);
    *target = (Target){workspace, dropped};
    GtkDropTarget *controller = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    g_object_set_data_full(G_OBJECT(controller), "sc-target", target, g_free);
    g_signal_connect_swapped(controller, "drop", G_CALLBACK(on_drop), target);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(controller));
}
