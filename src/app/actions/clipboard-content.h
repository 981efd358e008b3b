/* Part of a level on the clipboard. It becomes text only if another program asks for it. */
#pragma once

#include "editor/edits/commands.h"

#include <gdk/gdk.h>

#define SC_CLIPBOARD_CONTENT_MIME_TYPE "application/x-sconce-level"

#define SC_TYPE_CLIPBOARD_CONTENT (sc_clipboard_content_get_type())
G_DECLARE_FINAL_TYPE(ScClipboardContent, sc_clipboard_content, SC, CLIPBOARD_CONTENT,
                     GdkContentProvider)

/* Takes over the level. */
ScClipboardContent *sc_clipboard_content_new(ScLevel *level);
/* Takes over the cut, which must have a level. */
ScClipboardContent *sc_clipboard_content_new_cut(ScCut *cut);
const ScLevel *sc_clipboard_content_level(const ScClipboardContent *content);
/* NULL for a copy. */
const ScCut *sc_clipboard_content_cut(const ScClipboardContent *content);
