/* How a level shares the PlayStation's main memory. */
#pragma once

#include "editor/collision/collision-mesh.h"
#include "model/console/texture-fit.h"

/* The viewer of examples/ps1 as a PS-X EXE; empty if Sconce was built without it. */
GBytes *sc_ps1_viewer(void);
/* What the BIOS, a stack and, if it is there, the viewer's code leave. */
size_t sc_ps1_free_memory(bool in_viewer);
/* What a level needs beside its resident part. A game can load TIM files one at a time, and the
 * viewer draws in the memory that they came in. */
size_t sc_ps1_working_memory(bool in_viewer, size_t tim_bytes);
/* The bytes that are left for meshes; 0 if the rest fills the memory. */
size_t sc_ps1_room_for_meshes(const ScLevel *level, const ScCollisionMesh *collision,
                              const ScTextureFit *fit, bool in_viewer);
