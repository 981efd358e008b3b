/* Levels from files and from drafts, read in the background. */
#pragma once

#include "app/workspace/workspace.h"
#include "editor/files/drafts.h"

/* Opens a level, imports a scene, or adds a folder or several models to the palette. */
void sc_open_paths(ScWorkspace *workspace, const char *const *paths);
/* Starts an untitled level as a copy of the one at the first path. */
void sc_open_as_base(ScWorkspace *workspace, const char *const *paths);
/* Opens a level that comes with the program, with the starter set. It is untitled, so that saving
 * leaves the installed one alone. */
void sc_open_installed(ScWorkspace *workspace, const char *name);
void sc_add_starter_set(ScWorkspace *workspace);
/* Opens a draft as unsaved work on the file that it came from. */
void sc_open_draft(ScWorkspace *workspace, ScDraft *draft);
