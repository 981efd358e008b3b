/* Packs an export's textures into atlases, for few draw calls: docs/reference/export.md. */
#pragma once

#include "editor/exchange/export/batches.h"
#include "editor/threads/progress.h"

/* Replaces the visible merged batches, and their tiles in `level`, which is the export's own copy.
 * Unless `may_unhide` is set, every triangle stays in its region. */
bool sc_pack_atlases(ScLevel *level, GPtrArray *batches, bool may_unhide, ScProgress *progress,
                     GError **error);
