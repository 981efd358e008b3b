/* From a divided piece of a net back to a mesh. */
#pragma once

#include "editor/subdivide/net.h"

/* Unfinished. The piece must not be whole any more. */
ScMesh *sc_net_mesh(const ScNet *net, guint piece);
