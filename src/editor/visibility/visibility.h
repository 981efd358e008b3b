/* Works out regions and their masks, and checks masks for pop-in.
 *
 * These only read the level, so they can run on a copy in another thread, and their results are the
 * same on every run and for any number of threads. */
#pragma once

#include "editor/threads/progress.h"
#include "editor/visibility/options.h"
#include "model/game/culling.h"

/* Traced masks from the floors that the player reaches, for connected areas unless the level has
 * regions already. The draw distance is the furthest fog end of any zone, and has no limit if one
 * has no fog. */
ScVisibilityOptions sc_visibility_defaults(const ScLevel *level);

/* Those that the level's regions were last generated with, or else the defaults. */
ScVisibilityOptions sc_visibility_last_options(const ScLevel *level);

/* A finished record to take the place of the level's. It notes how it was made, and from what. */
ScRegions *sc_visibility_generate(const ScLevel *whole, const ScVisibilityOptions *options,
                                  ScProgress *progress, GError **error);

/* Whether the geometry, the cells or the draw distance differ from what the masks were generated
 * for. False if they never were. */
bool sc_visibility_is_stale(const ScLevel *level);
/* Whether drawing more than the masks do changes no picture: they hide nothing, or are up to date
 * and hide only what cannot be seen. */
bool sc_visibility_hides_only_unseen(const ScLevel *level);
/* Generates them again with the same options. If cells or masks have been changed by hand since,
 * all cells are kept, and so are the changed bits of the masks. */
ScRegions *sc_visibility_refresh(const ScLevel *level, ScProgress *progress, GError **error);

/* An ScSighting for each region that the level's masks hide from a region that can see it. */
GArray *sc_visibility_find_pop_in(const ScLevel *level, const ScVisibilityOptions *options,
                                  ScProgress *progress, GError **error);
