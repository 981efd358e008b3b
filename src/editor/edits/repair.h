/* The stages by which an edit leaves the level sound. Each needs an open transaction, so that
 * together they are one undo step. */
#pragma once

#include "editor/document/document.h"

/* Takes over the edit, makes colour layers fit the meshes that it changes, and applies it. Appends
 * to `reshaped` (ScKey) what it added or gave another place or shape. */
bool sc_apply_fitting_layers(ScDocument *document, ScEdit *edit, GArray *reshaped, GError **error);

/* Grows the grid to take in `reshaped`, and relights them. */
bool sc_grow_grid_and_relight(ScDocument *document, const GArray *reshaped, GError **error);

/* Both of those in a transaction of its own, which a failure rolls back. */
bool sc_apply_and_relight(ScDocument *document, ScEdit *edit, GError **error);
