/* What the parts of one window share: the open level, the tools, and the way to tell the user.
 *
 * Signals:
 *   "notice" (const char *)  passing news, as plain text
 *   "toast" (AdwToast *)     the same, with a button
 *   "closed"                 the window has closed
 *   "save-ended" (const char *)  with the path, or NULL if the user gave up
 *   "baking-changed"         a choice of how to bake, or the state of the light, changed
 *   "jobs-changed"           a job began or ended
 *   "draft-changed"          drafts began to fail, or work again
 *   "problems-changed"       the checker has a new list
 *   "console-changed"        the console's look, the fitted textures or the budget changed
 * and the two of regions/region-view.h. */
#pragma once

#include "app/viewport/preview.h"
#include "editor/bake/live.h"
#include "editor/play/actor-preview.h"
#include "editor/tools/toolbox.h"

#include <adwaita.h>

#define SC_TYPE_WORKSPACE (sc_workspace_get_type())
G_DECLARE_FINAL_TYPE(ScWorkspace, sc_workspace, SC, WORKSPACE, GObject)

ScWorkspace *sc_workspace_new(GtkWindow *window);
void sc_workspace_close(ScWorkspace *workspace);

/* As sc_document_reset(), but another thread frees the old level and its history. */
void sc_workspace_reset(ScWorkspace *workspace, ScLevel *level, const char *path, bool modified);

/* NULL once it has closed; jobs keep the workspace for longer. */
GtkWindow *sc_workspace_window(const ScWorkspace *workspace);
ScDocument *sc_workspace_document(const ScWorkspace *workspace);
ScToolbox *sc_workspace_toolbox(const ScWorkspace *workspace);
ScPreview *sc_workspace_preview(const ScWorkspace *workspace);
ScActorPreview *sc_workspace_actor_preview(const ScWorkspace *workspace);
ScLive *sc_workspace_live(const ScWorkspace *workspace);
const ScLevel *sc_workspace_level(const ScWorkspace *workspace);
ScSelection *sc_workspace_selection(const ScWorkspace *workspace);

/* What one module keeps for this window, under a key of its own. It is zeroed when first asked for,
 * and goes to `free_state` with the workspace. */
gpointer sc_workspace_state(const ScWorkspace *workspace, const char *key, size_t size,
                            GDestroyNotify free_state);

/* The keys (ScKey) of the tiles and brushes that are selected, or in a selected group. */
GArray *sc_workspace_selected_tiles(const ScWorkspace *workspace);
/* The file's name, or else the level's, or else "Untitled". */
char *sc_workspace_title(const ScWorkspace *workspace);

void sc_workspace_notify(ScWorkspace *workspace, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* For news with a button: a toast of plain text, and the call that takes it over. */
AdwToast *sc_toast_new(const char *text);
void sc_workspace_show_toast(ScWorkspace *workspace, AdwToast *toast);
/* A message that stays until it is dismissed. */
void sc_workspace_alert(ScWorkspace *workspace, const char *heading, const char *body);
/* For a dialog whose answer would mean nothing to the next level. */
void sc_workspace_close_with_level(ScWorkspace *workspace, GtkWindow *dialog);
ScEdit *sc_workspace_edit(const ScWorkspace *workspace, const char *name);
/* Applies the edit as an undo step of its own, and shows why if it is refused. */
bool sc_workspace_apply(ScWorkspace *workspace, ScEdit *edit);
