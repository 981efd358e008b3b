/* Part of a level on the clipboard. It becomes text only if another program asks for it. */
#pragma once

#include "editor/edits/commands.h"

#include <gdk/gdk.h>

#define SC_CLIPPING_MIME_TYPE "application/x-sconce-level"

#define SC_TYPE_CLIPPING (sc_clipping_get_type())
G_DECLARE_FINAL_TYPE(ScClipping, sc_clipping, SC, CLIPPING, GdkContentProvider)

/* Takes over the level. */
ScClipping *sc_clipping_new(ScLevel *level);
/* Takes over the cut, which must have a level. */
ScClipping *sc_clipping_new_cut(ScCut *cut);
const ScLevel *sc_clipping_level(const ScClipping *clipping);
/* NULL for a copy. */
const ScCut *sc_clipping_cut(const ScClipping *clipping);
