/* Traces again, by the classic method, those terms of a lighting that an edit has made stale. */
#pragma once

#include "editor/bake/lighting.h"

/* Of the receivers that are wanted, which are then no longer stale. */
bool sc_retrace(ScLighting *lighting, ScProgress *progress, GError **error);
