#include "app/files/level-switch.h"

#include "app/application/preferences.h"
#include "app/files/autosave.h"
#include "app/files/opening.h"
#include "app/files/saving.h"
#include "app/lighting/baking.h"
#include "app/widgets/entry.h"
#include "app/widgets/question.h"
#include "model/file/paths.h"

#include <glib/gi18n.h>

void sc_pending_level_clear(ScPendingLevel *pending_level)
{
    g_clear_pointer(&pending_level->level, sc_level_free);
    g_clear_pointer(&pending_level->draft, sc_draft_unref);
    g_clear_pointer(&pending_level->path, g_free);
    g_clear_pointer(&pending_level->base, g_free);
    g_clear_pointer(&pending_level->stamp, g_free);
}

static void free_arrival(ScPendingLevel *pending_level)
{
    sc_pending_level_clear(pending_level);
    g_free(pending_level);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPendingLevel, free_arrival)

/* Not at once: a dialog that is still answering must not outlive its parent. */
static void destroy_window(gpointer window)
{
    gtk_window_destroy(window);
}

static void arrive(ScWorkspace *workspace)
{
    g_autoptr(ScPendingLevel) pending_level = g_steal_pointer(&workspace->pending_level);
    sc_toolbox_cancel(workspace->toolbox);
    sc_autosave_discard(workspace->autosave);
    if (pending_level->level == NULL) {
        gtk_widget_set_visible(GTK_WIDGET(workspace->window), FALSE);
        g_idle_add_once(destroy_window, workspace->window);
        sc_workspace_close(workspace);
        return;
    }
    if (pending_level->draft != NULL)
        sc_autosave_adopt(workspace->autosave, pending_level->draft);
    if (pending_level->path != NULL)
        sc_recent_levels_add(pending_level->path);
    g_free(workspace->stamp);
    workspace->stamp = g_steal_pointer(&pending_level->stamp);
    sc_workspace_reset(workspace, g_steal_pointer(&pending_level->level), pending_level->path,
                       pending_level->modified);
    if (pending_level->bake)
        sc_start_bake(workspace);
}

static void on_answered(ScWorkspace *workspace, const char *response)
{
    workspace->asking = false;
    if (workspace->pending_level == NULL)
        return;
    if (g_str_equal(response, "discard"))
        arrive(workspace);
    else if (g_str_equal(response, "save"))
        sc_save(workspace);
    else
        sc_level_switch_cancel(workspace);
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
    GObject *dialog = sc_ask(workspace->window, _("Save Changes?"), body, answers);
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_answered), workspace,
                            G_CONNECT_SWAPPED);
    workspace->asking = true;
}

static void resume(ScWorkspace *workspace)
{
    if (workspace->pending_level == NULL || workspace->asking || sc_is_saving(workspace))
        return;
    sc_entry_commit_focused(workspace->window);
    if (sc_document_is_modified(workspace->document))
        ask(workspace);
    else
        arrive(workspace);
}

void sc_level_switch_after_save(ScWorkspace *workspace, const char *saved_path)
{
    const ScPendingLevel *waiting = workspace->pending_level;
    if (waiting == NULL || waiting->draft != NULL ||
        !(sc_path_is_same_file(waiting->path, saved_path) ||
          sc_path_is_same_file(waiting->base, saved_path))) {
        resume(workspace);
        return;
    }
    /* It was read from the file that the save has just replaced. */
    g_autoptr(ScPendingLevel) outdated = g_steal_pointer(&workspace->pending_level);
    if (outdated->base != NULL)
        sc_open_as_base(workspace, (const char *const[]){outdated->base, NULL});
    else
        sc_open_paths(workspace, (const char *const[]){outdated->path, NULL});
}

void sc_level_switch_cancel(ScWorkspace *workspace)
{
    g_clear_pointer(&workspace->pending_level, free_arrival);
}

void sc_switch_level(ScWorkspace *workspace, ScPendingLevel pending_level)
{
    sc_level_switch_cancel(workspace);
    workspace->pending_level = g_memdup2(&pending_level, sizeof pending_level);
    resume(workspace);
}
