#include "app/workspace/workspace.h"

#include "app/widgets/question.h"
#include "editor/edits/commands.h"
#include "model/file/disk.h"
#include "model/level/hierarchy.h"

#include <glib/gi18n.h>

/* By then the renderer has dropped its references to a level that was replaced. */
#define LETTING_GO_MS 1000
#define NOTICE_SECONDS 4

struct _ScWorkspace {
    GObject parent;
    GtkWindow *window;
    ScDocument *document;
    ScToolbox *toolbox;
    ScPreview *preview;
    ScActorPreview *actor_preview;
    ScLive *live;
    bool actor_held; /* it was playing when animation was paused */
};

G_DEFINE_FINAL_TYPE(ScWorkspace, sc_workspace, G_TYPE_OBJECT)

static void finalize(GObject *object)
{
    ScWorkspace *workspace = SC_WORKSPACE(object);
    /* First, since this frees the modules' states, which may still use the document. */
    G_OBJECT_CLASS(sc_workspace_parent_class)->finalize(object);
    g_object_unref(workspace->preview);
    g_object_unref(workspace->live);
    g_object_unref(workspace->actor_preview);
    g_object_unref(workspace->toolbox);
    g_object_unref(workspace->document);
}

static void sc_workspace_class_init(ScWorkspaceClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("notice", SC_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 1, G_TYPE_STRING);
    g_signal_new("toast", SC_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 ADW_TYPE_TOAST);
    g_signal_new("save-ended", SC_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_STRING);
    const char *const plain[] = {
        "closed",         "playing-changed",  "baking-changed",      "jobs-changed",
        "draft-changed",  "problems-changed", "region-view-changed", "camera-region-changed",
        "console-changed"};
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++)
        g_signal_new(plain[i], SC_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 0);
}

static void on_tool_notice(ScWorkspace *workspace, const char *text)
{
    sc_workspace_notify(workspace, "%s", text);
}

static void on_pause_toggled(ScWorkspace *workspace)
{
    const bool paused = sc_preview_is_paused(workspace->preview);
    ScActorPreviewOptions options = sc_actor_preview_options(workspace->actor_preview);
    const bool was_playing = options.playing;
    options.playing = !paused && (was_playing || workspace->actor_held);
    workspace->actor_held = paused && was_playing;
    if (options.playing != was_playing)
        sc_actor_preview_set_options(workspace->actor_preview, options);
}

/* Whoever asks the actor to play wants the pause to end. */
static void on_stage_changed(ScWorkspace *workspace)
{
    if (sc_actor_preview_options(workspace->actor_preview).playing &&
        sc_preview_is_paused(workspace->preview))
        g_object_set(workspace->preview, "paused", FALSE, NULL);
}

static void sc_workspace_init(ScWorkspace *workspace)
{
    workspace->document = sc_document_new();
    workspace->toolbox = sc_toolbox_new(workspace->document);
    workspace->preview = sc_preview_new(workspace->document, workspace->toolbox);
    workspace->actor_preview = sc_actor_preview_new(workspace->document);
    workspace->live = sc_live_new(workspace->document);
    g_signal_connect_object(workspace->preview, "notify::paused", G_CALLBACK(on_pause_toggled),
                            workspace, G_CONNECT_SWAPPED);
    g_signal_connect_object(workspace->actor_preview, "changed", G_CALLBACK(on_stage_changed),
                            workspace, G_CONNECT_SWAPPED);
    g_signal_connect_object(workspace->toolbox, "notice", G_CALLBACK(on_tool_notice), workspace,
                            G_CONNECT_SWAPPED);
}

ScWorkspace *sc_workspace_new(GtkWindow *window)
{
    ScWorkspace *workspace = g_object_new(SC_TYPE_WORKSPACE, NULL);
    workspace->window = window;
    return workspace;
}

void sc_workspace_close(ScWorkspace *workspace)
{
    workspace->window = NULL;
    sc_live_set_enabled(workspace->live, false);
    g_signal_emit_by_name(workspace, "closed");
}

typedef struct {
    ScLevel *level;
    GPtrArray *steps;
} Remains;

static void free_remains(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Remains *remains = data;
    g_ptr_array_unref(remains->steps);
    sc_level_free(remains->level);
    g_free(remains);
    g_task_return_boolean(task, TRUE);
}

static void start_freeing(gpointer remains)
{
    g_autoptr(GTask) task = g_task_new(NULL, NULL, NULL, NULL);
    g_task_set_task_data(task, remains, NULL);
    g_task_run_in_thread(task, free_remains);
}

void sc_workspace_reset(ScWorkspace *workspace, ScLevel *level, const char *path, bool modified)
{
    ScDocument *document = workspace->document;
    Remains *remains = g_new(Remains, 1);
    remains->level = sc_level_copy(sc_document_level(document));
    remains->steps = sc_history_take_steps(sc_document_history(document));
    sc_document_reset(document, level, path, modified);
    g_timeout_add_once(LETTING_GO_MS, start_freeing, remains);
}

GtkWindow *sc_workspace_window(const ScWorkspace *workspace)
{
    return workspace->window;
}

ScDocument *sc_workspace_document(const ScWorkspace *workspace)
{
    return workspace->document;
}

ScToolbox *sc_workspace_toolbox(const ScWorkspace *workspace)
{
    return workspace->toolbox;
}

ScPreview *sc_workspace_preview(const ScWorkspace *workspace)
{
    return workspace->preview;
}

ScActorPreview *sc_workspace_actor_preview(const ScWorkspace *workspace)
{
    return workspace->actor_preview;
}

ScLive *sc_workspace_live(const ScWorkspace *workspace)
{
    return workspace->live;
}

ScSelection *sc_workspace_selection(const ScWorkspace *workspace)
{
    return sc_document_selection(workspace->document);
}

gpointer sc_workspace_state(const ScWorkspace *workspace, const char *key, size_t size,
                            GDestroyNotify free_state)
{
    if (g_object_get_data(G_OBJECT(workspace), key) == NULL)
        g_object_set_data_full(G_OBJECT(workspace), key, g_malloc0(size), free_state);
    return g_object_get_data(G_OBJECT(workspace), key);
}

const ScLevel *sc_workspace_level(const ScWorkspace *workspace)
{
    return sc_document_level(workspace->document);
}

GArray *sc_workspace_selected_tiles(const ScWorkspace *workspace)
{
    const ScSelection *selection = sc_document_selection(workspace->document);
    g_autoptr(GArray) all = sc_level_with_members(
        sc_workspace_level(workspace), sc_selection_keys(selection), sc_selection_count(selection));
    GArray *tiles = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (guint i = 0; i < all->len; i++) {
        const ScKey key = g_array_index(all, ScKey, i);
        if (SC_KIND_BIT(key.kind) & SC_TILE_KINDS)
            g_array_append_val(tiles, key);
    }
    return tiles;
}

char *sc_workspace_title(const ScWorkspace *workspace)
{
    const char *path = sc_document_path(workspace->document);
    if (path != NULL)
        return sc_path_stem(path);
    const char *name = sc_text(sc_level_settings(sc_workspace_level(workspace))->record.name);
    return g_strdup(name[0] != '\0' ? name : _("Untitled"));
}

void sc_workspace_notify(ScWorkspace *workspace, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_signal_emit_by_name(workspace, "notice", text);
}

AdwToast *sc_toast_new(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *markup = g_markup_escape_text(valid, -1);
    AdwToast *toast = adw_toast_new(markup);
    adw_toast_set_timeout(toast, NOTICE_SECONDS);
    return toast;
}

void sc_workspace_show_toast(ScWorkspace *workspace, AdwToast *toast)
{
    g_signal_emit_by_name(workspace, "toast", toast);
    g_object_unref(toast);
}

void sc_workspace_alert(ScWorkspace *workspace, const char *heading, const char *body)
{
    if (workspace->window == NULL) {
        g_printerr("sconce: %s\n", body);
        return;
    }
    const ScAnswer answers[] = {{"close", _("_Close"), SC_ANSWER_DEFAULT}, {0}};
    sc_ask(workspace->window, heading, body, answers);
}

static void close_if_replaced(GtkWindow *dialog, const ScChange *change)
{
    if (change->key_count == 0)
        gtk_window_close(dialog);
}

void sc_workspace_close_with_level(ScWorkspace *workspace, GtkWindow *dialog)
{
    g_signal_connect_object(workspace->document, "changed", G_CALLBACK(close_if_replaced), dialog,
                            G_CONNECT_SWAPPED);
}

ScEdit *sc_workspace_edit(const ScWorkspace *workspace, const char *name)
{
    return sc_document_edit(workspace->document, name);
}

bool sc_workspace_apply(ScWorkspace *workspace, ScEdit *edit)
{
    ScDocument *document = workspace->document;
    g_autoptr(GError) error = NULL;
    sc_document_commit(document, sc_document_transaction(document));
    if (sc_document_apply(document, edit, &error))
        return true;
    sc_workspace_notify(workspace, "%s", error->message);
    return false;
}
