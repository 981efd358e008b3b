/* A PLY file before Assimp sees it. */
#pragma once

#include <glib.h>

/* Refuses a file that has no faces, or less data than its header promises: Assimp would crash or
 * make up the rest. Otherwise returns it with a header that Assimp finds the end of. */
GBytes *sc_ply_input_prepare(GBytes *file, GError **error);
