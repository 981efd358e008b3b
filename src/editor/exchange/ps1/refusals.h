/* What a PlayStation cannot hold. Each message names a culprit and the way out. */
#pragma once

#include "editor/exchange/ps1/level-file.h"

/* In cells from the origin. A float resolves a unit up to here. */
#define SC_PS1_MAX_COORDINATE 16384

/* Places and scrolling. */
bool sc_ps1_check_nodes(const ScLevel *level, const ScTextureFit *fit, GError **error);
/* Those, video memory and the size of the collision mesh. */
bool sc_ps1_check_level(const ScExport *export, const ScTextureFit *fit, GError **error);
/* For a file of which `needed` bytes must be in a main memory that has `room`. */
bool sc_ps1_check_memory(const ScPs1File *file, size_t needed, size_t room, GError **error);
