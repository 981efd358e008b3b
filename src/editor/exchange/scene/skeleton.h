/* A source as a character: its nodes as bones, its animations as clips, its meshes as parts. */
#pragma once

#include "editor/exchange/scene/primitive.h"

ScImport *sc_skeleton_import(ScSource *source, GError **error);
