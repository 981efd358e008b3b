/* Model files for the stage's actor, read in the background. */
#pragma once

#include "app/workspace.h"

/* If it cannot be read, says why and goes back to the built-in knight. */
void sc_load_actor(ScWorkspace *workspace, const char *path);
/* Fixes all of the file's meshes to a bone of the chosen figure, as one part. */
void sc_attach_file(ScWorkspace *workspace, const char *path, int bone);
/* The same for a mesh of `level`, in cells. */
void sc_attach_mesh(ScWorkspace *workspace, const ScMesh *mesh, const ScLevel *level, int bone);
