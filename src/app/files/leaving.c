#include "app/files/leaving.h"

#include "app/baking.h"
#include "app/files/drafter.h"
#include "app/files/opening.h"
#include "app/files/saving.h"
#include "app/preferences.h"
#include "app/widgets/entry.h"
#include "app/widgets/question.h"
#include "model/file/paths.h"

#include <glib/gi18n.h>

void sc_arrival_clear(ScArrival *arrival)
{
    g_clear_pointer(&arrival->level, sc_level_free);
    g_clear_pointer(&arrival->draft, sc_draft_unref);
    g_clear_pointer(&arrival->path, g_free);
    g_clear_pointer(&arrival->base, g_free);
    g_clear_pointer(&arrival->stamp, g_free);
}

static void free_arrival(ScArrival *arrival)
{
    sc_arrival_clear(arrival);
    g_free(arrival);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScArrival, free_arrival)

/* Not at once: a dialog that is still answering must not outlive its parent. */
static void destroy_window(gpointer window)
{
    gtk_window_destroy(window);
}

static void arrive(ScWorkspace *workspace)
{
    g_autoptr(ScArrival) arrival = g_steal_pointer(&workspace->arrival);
    sc_toolbox_cancel(workspace->toolbox);
    sc_drafter_discard(workspace->drafter);
    if (arrival->level == NULL) {
        gtk_widget_set_visible(GTK_WIDGET(workspace->window), FALSE);
        g_idle_add_once(destroy_window, workspace->window);
        sc_workspace_close(workspace);
        return;
    }
    if (arrival->draft != NULL)
        sc_drafter_adopt(workspace->drafter, arrival->draft);
    if (arrival->path != NULL)
        sc_recent_levels_add(arrival->path);
    g_free(workspace->stamp);
    workspace->stamp = g_steal_pointer(&arrival->stamp);
    sc_workspace_reset(workspace, g_steal_pointer(&arrival->level), arrival->path,
                       arrival->modified);
    if (arrival->bake)
        sc_start_bake(workspace);
}

static void on_answered(ScWorkspace *workspace, const char *response)
{
    workspace->asking = false;
    if (workspace->arrival == NULL)
        return;
    if (g_str_equal(response, "discard"))
        arrive(workspace);
    else if (g_str_equal(response, "save"))
        sc_save(workspace);
    else
        sc_leaving_cancel(workspace);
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
    if (workspace->arrival == NULL || workspace->asking || sc_is_saving(workspace))
        return;
    sc_entry_commit_focused(workspace->window);
    if (sc_document_is_modified(workspace->document))
        ask(workspace);
    else
        arrive(workspace);
}

void sc_leaving_after_save(ScWorkspace *workspace, const char *saved_path)
{
    const ScArrival *waiting = workspace->arrival;
    if (waiting == NULL || waiting->draft != NULL ||
        !(sc_path_is_same_file(waiting->path, saved_path) ||
          sc_path_is_same_file(waiting->base, saved_path))) {
        resume(workspace);
        return;
    }
    /* It was read from the file that the save has just replaced. */
    g_autoptr(ScArrival) outdated = g_steal_pointer(&workspace->arrival);
    if (outdated->base != NULL)
        sc_open_as_base(workspace, (const char *const[]){outdated->base, NULL});
    else
        sc_open_paths(workspace, (const char *const[]){outdated->path, NULL});
}

void sc_leaving_cancel(ScWorkspace *workspace)
{
    g_clear_pointer(&workspace->arrival, free_arrival);
}

void sc_leave_level(ScWorkspace *workspace, ScArrival arrival)
{
    sc_leaving_cancel(workspace);
    workspace->arrival = g_memdup2(&arrival, sizeof arrival);
    resume(workspace);
}
