/* The lights of a source as lights of the level. */
#pragma once

#include "editor/exchange/scene/source.h"

void sc_lights_import(ScSource *source);
