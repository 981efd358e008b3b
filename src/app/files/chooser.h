/* Asks for a file or a folder. */
#pragma once

#include "app/workspace/workspace.h"

typedef enum {
    SC_FILES_FOLDERS = 0,
    SC_FILES_LEVELS = 1 << 0,
    SC_FILES_SCENES = 1 << 1,
    SC_FILES_EXPORTS = 1 << 2, /* those with `save_suffix` */
    SC_FILES_IMAGES = 1 << 3,
    SC_FILES_JSON = 1 << 4,
    SC_FILES_WADS = 1 << 5,
    SC_FILES_PREFABS = 1 << 6,
    SC_FILES_HEIGHT_MAPS = 1 << 7,
    SC_FILES_FGDS = 1 << 8,
} ScFileKinds;

/* `paths` has at least one. */
typedef void (*ScChosenFunc)(ScWorkspace *workspace, const char *const *paths);

typedef struct {
    const char *title;
    ScFileKinds kinds;
    bool several;
    /* For saving: the extension, which is added to a name that lacks it. NULL to open. */
    const char *save_suffix;
    const char *save_name; /* what to offer, without the extension; NULL for the level's title */
    ScChosenFunc chosen;
    void (*cancelled)(ScWorkspace *workspace); /* may be NULL */
} ScFileRequest;

void sc_choose_file(ScWorkspace *workspace, const ScFileRequest *choice);

typedef void (*ScChosenForDialogFunc)(GtkWindow *dialog, const char *path);

/* For a button in a dialog: starts in `folder`, and remembers nothing. */
void sc_choose_for_dialog(GtkWindow *dialog, const char *title, ScFileKinds kinds,
                          const char *folder, ScChosenForDialogFunc chosen);
