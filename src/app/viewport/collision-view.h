/* Show Collision: a legend in the viewport which, while it is visible, keeps the level's collision
 * mesh up to date. Emits "changed" when there is something else to draw. */
#pragma once

#include "app/workspace/workspace.h"

#define SC_TYPE_COLLISION_VIEW (sc_collision_view_get_type())
G_DECLARE_FINAL_TYPE(ScCollisionView, sc_collision_view, SC, COLLISION_VIEW, AdwBin)

ScCollisionView *sc_collision_view_new(ScWorkspace *workspace);
/* For ScFrame.collision; NULL while there is nothing to show. */
GBytes *sc_collision_view_vertices(const ScCollisionView *view);
