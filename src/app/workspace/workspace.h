/* What the parts of one window share: the open level, the tools, and the way to tell the user.
 *
 * Signals:
 *   "notice" (const char *)  passing news, as plain text
 *   "toast" (AdwToast *)     the same, with a button
 *   "baking-changed"         a choice of how to bake, or the state of the light, changed
 *   "jobs-changed"           a job began or ended
 *   "draft-changed"          drafts began to fail, or work again
 *   "problems-changed"       the checker has a new list
 * and the two of regions/region-view.h. */
#pragma once

#include "app/viewport/preview.h"
#include "editor/bake/live.h"
#include "editor/exchange/export.h"
#include "editor/files/drafts.h"
#include "editor/play/actor-preview.h"
#include "editor/tools/toolbox.h"

#include <adwaita.h>

#define SC_TYPE_WORKSPACE (sc_workspace_get_type())
G_DECLARE_FINAL_TYPE(ScWorkspace, sc_workspace, SC, WORKSPACE, GObject)

typedef struct ScPendingLevel ScPendingLevel;
typedef struct ScBaking ScBaking;
typedef struct ScChecker ScChecker;
typedef struct ScAutosave ScAutosave;
typedef struct ScFileWatcher ScFileWatcher;
typedef struct ScRegionView ScRegionView;

struct _ScWorkspace {
    GObject parent;
    GtkWindow *window; /* NULL once it has closed; jobs keep the workspace for longer */
    ScDocument *document;
    ScToolbox *toolbox;
    ScPreview *preview;
    ScActorPreview *actor_preview;
    ScLive *live;
    ScBaking *baking;
    GPtrArray *jobs;                /* ScJob, oldest first */
    ScExportOptions export_options; /* chosen, while the file is asked for */
    GKeyFile *unsaved_export;       /* see files/export-memory.h; may be NULL */
    ScAutosave *autosave;
    ScFileWatcher *file_watcher;
    ScChecker *checker;
    ScRegionView *region_view;
    char *stamp; /* of the level's file as it was opened or last saved; may be NULL */
    ScPendingLevel *pending_level; /* waits for an answer or a save; may be NULL */
    bool asking;                   /* whether to save before that pending level */
    bool save_again;               /* Save was asked for during a save */
    bool actor_held;               /* it was playing when animation was paused */
};

ScWorkspace *sc_workspace_new(GtkWindow *window);
/* Cancels what only the window would have used. */
void sc_workspace_close(ScWorkspace *workspace);

/* As sc_document_reset(), but another thread frees the old level and its history. */
void sc_workspace_reset(ScWorkspace *workspace, ScLevel *level, const char *path, bool modified);

const ScLevel *sc_workspace_level(const ScWorkspace *workspace);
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
/* Applies the edit as an undo step of its own, and shows why if it is refused. */
bool sc_workspace_apply(ScWorkspace *workspace, ScEdit *edit);
