/* Each reads a scene file into `source`. Messages have no path. */
#pragma once

#include "editor/exchange/scene/primitive.h"

bool sc_read_gltf(ScSource *source, GBytes *file, GError **error);
bool sc_read_obj(ScSource *source, GBytes *file, GError **error);
bool sc_read_ply(ScSource *source, GBytes *file, GError **error);
bool sc_read_fbx(ScSource *source, GBytes *file, GError **error);
bool sc_read_dae(ScSource *source, GBytes *file, GError **error);
