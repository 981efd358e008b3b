/* Keeps a document's baked light up to date while it is edited. Main thread only.
 *
 * A change that alters the light, by an edit or by undo, is followed by quick results, of
 * what is in view, of the rest and of bounced light, and once changes pause by the settled one.
 * That equals a fresh bake wherever the changes since the level was opened reach. Both are worked
 * out in other threads, and neither is part of the history.
 *
 * New tiles and brushes get rough light before they are first drawn, also while it is disabled.
 *
 * Signals:
 *   "changed"                        whether it is enabled or has light to settle changed
 *   "relit"                          all of a result, quick or settled, is in the level
 *   "settled" (const ScBakeStats *)  the settled result is in the level
 *   "failed" (const char *)          a relight could not be done, for this reason */
#pragma once

#include "editor/bake/baseline.h"
#include "editor/document/document.h"
#include "model/display/frustum.h"

#define SC_TYPE_LIVE (sc_live_get_type())
G_DECLARE_FINAL_TYPE(ScLive, sc_live, SC, LIVE, GObject)

/* It starts disabled. */
ScLive *sc_live_new(ScDocument *document);

/* Disabling leaves the light as it is, and waits for the threads to stop. Do so before dropping the
 * last reference. */
void sc_live_set_enabled(ScLive *live, bool enabled);

/* What the window shows. With no views, all is in view. */
void sc_live_set_views(ScLive *live, const ScFrustum *views, guint count);

/* Whether the level's light is yet to settle. */
bool sc_live_is_unsettled(const ScLive *live);
/* Settling does not change the document's revision, so whoever writes out a copy of the level
 * passes this new reference to sc_settle_light() first. NULL if the light has settled. */
ScLightBaseline *sc_live_unsettled_baseline(const ScLive *live);
/* How far the bake that settles it has come, from 0 to 1. */
double sc_live_progress(const ScLive *live);
