#include "app/files/level-switch.h"

#include "app/application/preferences.h"
#include "app/files/autosave.h"
#include "app/files/saving.h"
#include "app/lighting/baking.h"
#include "app/widgets/entry.h"
#include "app/widgets/question.h"
#include "model/file/paths.h"
#include "model/level/bake-fingerprint.h"

#include <glib/gi18n.h>

void sc_pending_level_clear(ScPendingLevel *pending_level)
{
    g_clear_pointer(&pending_level->level, sc_level_free);
    g_clear_pointer(&pending_level->draft, sc_draft_unref);
    g_clear_pointer(&pending_level->path, g_free);
    g_clear_pointer(&pending_level->base, g_free);
    g_clear_pointer(&pending_level->stamp, g_free);
}

static void free_pending_level(ScPendingLevel *pending_level)
{
    sc_pending_level_clear(pending_level);
    g_free(pending_level);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPendingLevel, free_pending_level)

typedef struct {
    ScPendingLevel *pending_level; /* waits for an answer or a save; may be NULL */
    bool asking;                   /* whether to save before that */
} Leaving;

static void free_leaving(gpointer data)
{
    Leaving *leaving = data;
    g_clear_pointer(&leaving->pending_level, free_pending_level);
    g_free(leaving);
}

static Leaving *leaving_of(const ScWorkspace *workspace)
{
    return sc_workspace_state(workspace, "level-switch", sizeof(Leaving), free_leaving);
}

static void cancel(ScWorkspace *workspace)
{
    g_clear_pointer(&leaving_of(workspace)->pending_level, free_pending_level);
}

/* Not at once: a dialog that is still answering must not outlive its parent. */
static void destroy_window(gpointer window)
{
    gtk_window_destroy(window);
}

static void arrive(ScWorkspace *workspace)
{
    g_autoptr(ScPendingLevel) pending_level =
        g_steal_pointer(&leaving_of(workspace)->pending_level);
    sc_toolbox_cancel(sc_workspace_toolbox(workspace));
    sc_autosave_discard(workspace);
    if (pending_level->level == NULL) {
        gtk_widget_set_visible(GTK_WIDGET(sc_workspace_window(workspace)), FALSE);
        g_idle_add_once(destroy_window, sc_workspace_window(workspace));
        sc_workspace_close(workspace);
        return;
    }
    if (pending_level->draft != NULL)
        sc_autosave_adopt(workspace, pending_level->draft);
    if (pending_level->path != NULL)
        sc_recent_levels_add(pending_level->path);
    sc_set_saved_stamp(workspace, pending_level->stamp);
    sc_workspace_reset(workspace, g_steal_pointer(&pending_level->level), pending_level->path,
                       pending_level->modified);
    /* A draft may have been written before its light settled. */
    if (pending_level->bake ||
        (pending_level->draft != NULL && sc_baking_chosen(workspace, SC_BAKE_LIVE) &&
         sc_bake_is_stale(sc_workspace_level(workspace))))
        sc_start_bake(workspace);
}

static void on_answered(ScWorkspace *workspace, const char *response)
{
    leaving_of(workspace)->asking = false;
    if (leaving_of(workspace)->pending_level == NULL)
        return;
    if (g_str_equal(response, "discard"))
        arrive(workspace);
    else if (g_str_equal(response, "save"))
        sc_save(workspace);
    else
        cancel(workspace);
}

static void ask(ScWorkspace *workspace)
{
    g_autofree char *title = sc_workspace_title(workspace);
    g_autofree char *body =
        g_strdup_printf(_("“%s” has changes that will be lost unless they are saved."), title);
    const ScAnswer answers[] = {
        {"close", _("_Cancel")},
        {"discard", _("_Discard"), SC_ANSWER_DESTRUCTIVE},
        {"save", _("_Save"), SC_ANSWER_SUGGESTED},
        {0},
    };
    GObject *dialog = sc_ask(sc_workspace_window(workspace), _("Save Changes?"), body, answers);
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_answered), workspace,
                            G_CONNECT_SWAPPED);
    leaving_of(workspace)->asking = true;
}

static void resume(ScWorkspace *workspace)
{
    if (leaving_of(workspace)->pending_level == NULL || leaving_of(workspace)->asking ||
        sc_is_saving(workspace))
        return;
    sc_entry_commit_focused(sc_workspace_window(workspace));
    if (sc_document_is_modified(sc_workspace_document(workspace)))
        ask(workspace);
    else
        arrive(workspace);
}

static void on_save_ended(ScWorkspace *workspace, const char *saved_path)
{
    const ScPendingLevel *waiting = leaving_of(workspace)->pending_level;
    if (saved_path == NULL) {
        cancel(workspace);
    } else if (waiting != NULL && waiting->reopen != NULL &&
               (sc_path_is_same_file(waiting->path, saved_path) ||
                sc_path_is_same_file(waiting->base, saved_path))) {
        g_autoptr(ScPendingLevel) outdated = g_steal_pointer(&leaving_of(workspace)->pending_level);
        const char *path = outdated->base != NULL ? outdated->base : outdated->path;
        outdated->reopen(workspace, (const char *const[]){path, NULL});
    } else {
        resume(workspace);
    }
}

void sc_level_switch_init(ScWorkspace *workspace)
{
    g_signal_connect(workspace, "save-ended", G_CALLBACK(on_save_ended), NULL);
}

void sc_switch_level(ScWorkspace *workspace, ScPendingLevel pending_level)
{
    cancel(workspace);
    leaving_of(workspace)->pending_level = g_memdup2(&pending_level, sizeof pending_level);
    resume(workspace);
}
