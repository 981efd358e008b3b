/* Copy and paste through the system's clipboard, so that they work between windows too. */
#include "app/actions/actions.h"
#include "app/actions/clipboard-content.h"
#include "app/workspace/job.h"
#include "editor/edits/commands.h"

#include <glib/gi18n.h>

typedef struct {
    bool known;
    vec3s place;
} Aim;

typedef struct {
    ScWorkspace *workspace;
    Aim aim;
} Request;

/* Reads what another program has copied. */
typedef struct {
    ScJob job;
    Aim aim;
    GBytes *text;
    ScLevel *level;
} PasteJob;

static void free_request(Request *request)
{
    g_object_unref(request->workspace);
    g_free(request);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Request, free_request)

static GdkClipboard *clipboard_of(const ScActions *actions)
{
    return gtk_widget_get_clipboard(GTK_WIDGET(actions->viewport));
}

void sc_clipboard_copy(const ScActions *actions)
{
    ScLevel *level = sc_copy_selection(sc_workspace_document(actions->workspace));
    if (level == NULL)
        return;
    g_autoptr(ScClipboardContent) content = sc_clipboard_content_new(level);
    gdk_clipboard_set_content(clipboard_of(actions), GDK_CONTENT_PROVIDER(content));
}

void sc_clipboard_cut(const ScActions *actions)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScCut) cut = sc_cut_selection(sc_workspace_document(actions->workspace), &error);
    if (cut == NULL) {
        sc_workspace_notify(actions->workspace, "%s", error->message);
    } else if (sc_cut_level(cut) != NULL) {
        g_autoptr(ScClipboardContent) content = sc_clipboard_content_new_cut(g_steal_pointer(&cut));
        gdk_clipboard_set_content(clipboard_of(actions), GDK_CONTENT_PROVIDER(content));
    }
}

static void tell_failure(ScWorkspace *workspace, const GError *error)
{
    sc_workspace_notify(workspace, _("Could not paste: %s"), error->message);
}

/* `cut` is the one that `level` is from, or NULL. */
static void paste(ScWorkspace *workspace, const ScLevel *level, const ScCut *cut, Aim aim)
{
    g_autoptr(GError) error = NULL;
    const vec3s *place = aim.known ? &aim.place : NULL;
    const float step = sc_toolbox_options(sc_workspace_toolbox(workspace)).grid_step;
    sc_toolbox_cancel(sc_workspace_toolbox(workspace));
    if (cut != NULL ? !sc_paste_cut(sc_workspace_document(workspace), cut, place, step, &error)
                    : !sc_paste(sc_workspace_document(workspace), level, place, step, &error))
        tell_failure(workspace, error);
}

static bool work(ScJob *job, GError **error)
{
    PasteJob *pasting = (PasteJob *)job;
    pasting->level = sc_read_copied(pasting->text, error);
    return pasting->level != NULL;
}

static void finish(ScJob *job)
{
    const PasteJob *pasting = (PasteJob *)job;
    paste(job->workspace, pasting->level, NULL, pasting->aim);
}

static void fail(ScJob *job, const GError *error)
{
    tell_failure(job->workspace, error);
}

static void clear(ScJob *job)
{
    PasteJob *pasting = (PasteJob *)job;
    g_bytes_unref(pasting->text);
    sc_level_free(pasting->level);
}

static const ScJobType paste_type = {
    sizeof(PasteJob), SC_JOB_FOR_LEVEL, .work = work,
    .finish = finish, .fail = fail,     .clear = clear,
};

static void on_received(GObject *buffer, GAsyncResult *result, gpointer data)
{
    g_autoptr(Request) request = data;
    g_autoptr(GError) error = NULL;
    if (sc_workspace_window(request->workspace) == NULL)
        return;
    if (g_output_stream_splice_finish(G_OUTPUT_STREAM(buffer), result, &error) < 0) {
        tell_failure(request->workspace, error);
        return;
    }
    PasteJob *pasting = (PasteJob *)sc_job_new(&paste_type, request->workspace);
    pasting->aim = request->aim;
    pasting->text = g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(buffer));
    sc_job_start(&pasting->job, g_strdup(_("Pasting")));
}

static void on_offered(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(Request) request = data;
    g_autoptr(GInputStream) stream =
        gdk_clipboard_read_finish(GDK_CLIPBOARD(clipboard), result, NULL, NULL);
    if (stream == NULL) {
        sc_workspace_notify(request->workspace, _("The clipboard holds nothing from a level"));
        return;
    }
    g_autoptr(GOutputStream) buffer = g_memory_output_stream_new_resizable();
    g_output_stream_splice_async(
        buffer, stream, G_OUTPUT_STREAM_SPLICE_CLOSE_SOURCE | G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET,
        G_PRIORITY_DEFAULT, NULL, on_received, g_steal_pointer(&request));
}

void sc_clipboard_paste(const ScActions *actions)
{
    Aim aim = {0};
    aim.known = sc_viewport_pointed_place(actions->viewport, &aim.place);
    GdkContentProvider *own = gdk_clipboard_get_content(clipboard_of(actions));
    if (SC_IS_CLIPBOARD_CONTENT(own)) {
        paste(actions->workspace, sc_clipboard_content_level(SC_CLIPBOARD_CONTENT(own)),
              sc_clipboard_content_cut(SC_CLIPBOARD_CONTENT(own)), aim);
        return;
    }
    Request *request = g_new(Request, 1);
    *request = (Request){g_object_ref(actions->workspace), aim};
    gdk_clipboard_read_async(clipboard_of(actions),
                             (const char *[]){SC_CLIPBOARD_CONTENT_MIME_TYPE, NULL},
                             G_PRIORITY_DEFAULT, NULL, on_offered, request);
}
