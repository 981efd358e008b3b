/* Copy and paste through the system's clipboard, so that they work between windows too. */
#include "app/actions/actions.h"
#include "editor/edits/commands.h"

#include <glib/gi18n.h>

#define MIME_TYPE "application/x-sconce-level"

typedef struct {
    ScWorkspace *workspace;
    bool has_place;
    vec3s place;
} Paste;

static void free_paste(Paste *paste)
{
    g_object_unref(paste->workspace);
    g_free(paste);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Paste, free_paste)

static GdkClipboard *clipboard_of(const ScActions *actions)
{
    return gtk_widget_get_clipboard(GTK_WIDGET(actions->viewport));
}

void sc_clipboard_copy(const ScActions *actions)
{
    g_autoptr(GBytes) text = sc_copy_selection(actions->workspace->document);
    if (text == NULL)
        return;
    g_autoptr(GdkContentProvider) content = gdk_content_provider_new_for_bytes(MIME_TYPE, text);
    gdk_clipboard_set_content(clipboard_of(actions), content);
}

static void on_received(GObject *buffer, GAsyncResult *result, gpointer data)
{
    g_autoptr(Paste) paste = data;
    ScWorkspace *workspace = paste->workspace;
    g_autoptr(GError) error = NULL;
    if (workspace->window == NULL)
        return;
    if (g_output_stream_splice_finish(G_OUTPUT_STREAM(buffer), result, &error) >= 0) {
        g_autoptr(GBytes) text =
            g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(buffer));
        sc_toolbox_cancel(workspace->toolbox);
        sc_paste(workspace->document, text, paste->has_place ? &paste->place : NULL,
                 sc_toolbox_options(workspace->toolbox).grid_step, &error);
    }
    if (error != NULL)
        sc_workspace_notify(workspace, _("Could not paste: %s"), error->message);
}

static void on_offered(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(Paste) paste = data;
    g_autoptr(GInputStream) stream =
        gdk_clipboard_read_finish(GDK_CLIPBOARD(clipboard), result, NULL, NULL);
    if (stream == NULL) {
        sc_workspace_notify(paste->workspace, _("The clipboard holds nothing from a level"));
        return;
    }
    g_autoptr(GOutputStream) buffer = g_memory_output_stream_new_resizable();
    g_output_stream_splice_async(
        buffer, stream, G_OUTPUT_STREAM_SPLICE_CLOSE_SOURCE | G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET,
        G_PRIORITY_DEFAULT, NULL, on_received, g_steal_pointer(&paste));
}

void sc_clipboard_paste(const ScActions *actions)
{
    Paste *paste = g_new0(Paste, 1);
    paste->workspace = g_object_ref(actions->workspace);
    paste->has_place = sc_viewport_pointed_place(actions->viewport, &paste->place);
    gdk_clipboard_read_async(clipboard_of(actions), (const char *[]){MIME_TYPE, NULL},
                             G_PRIORITY_DEFAULT, NULL, on_offered, paste);
}
