/* Model files for the previewed actor, read in the background. */
#pragma once

#include "app/workspace/workspace.h"

/* From now on, reads the files that the open level names for its actor. */
void sc_models_watch(ScWorkspace *workspace);
/* Reads them again. */
void sc_rebuild_actor(ScWorkspace *workspace);
/* If it cannot be read, says why and goes back to the built-in knight. */
void sc_load_actor(ScWorkspace *workspace, const char *path);
/* Puts all of the file's meshes in the actor's right hand, as one part. */
void sc_attach_file(ScWorkspace *workspace, const char *path);
