/* Keeps a document's baked light up to date while it is edited. Main thread only.
 *
 * An edit that alters the light is followed by a quick result and, once edits pause, by the settled
 * one, which equals a fresh bake. Both are worked out in other threads, and join the edit's undo
 * step. A level that has only been opened is never changed.
 *
 * Signals:
 *   "changed"                        whether it is enabled or has light to settle changed
 *   "settled" (const ScBakeStats *)  the settled result is in the level
 *   "failed" (const char *)          a relight could not be done, for this reason */
#pragma once

#include "editor/bake/bake.h"
#include "editor/document/document.h"

#define SC_TYPE_LIVE (sc_live_get_type())
G_DECLARE_FINAL_TYPE(ScLive, sc_live, SC, LIVE, GObject)

/* It starts disabled. */
ScLive *sc_live_new(ScDocument *document);

/* Disabling leaves the light as it is, and waits for the threads to stop. Do so before dropping the
 * last reference. */
void sc_live_set_enabled(ScLive *live, bool enabled);

/* Whether the level's light is yet to settle. Settling does not change the document's revision, so
 * whoever writes out a copy of the level meanwhile must bake that copy first. */
bool sc_live_is_unsettled(const ScLive *live);
/* How far the bake that settles it has come, from 0 to 1. */
double sc_live_progress(const ScLive *live);

/* Whether an enabled ScLive watches the document, so that edits need not relight it themselves. */
bool sc_document_is_live(ScDocument *document);
