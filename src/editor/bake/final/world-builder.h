/* Makes the world mesh of a bake. */
#pragma once

#include "editor/bake/lighting.h"

/* Sets the lighting's world mesh, and its scene, which lets rays through the holes of cut-outs. */
bool sc_world_mesh_build(ScLighting *lighting, GError **error);
