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

/* Applies an edit that a panel has filled in, as sc_document_apply() does, and keeps the level
 * sound: a tile with another mesh loses its layers, and a changed brush keeps its paint. With
 * `relight`, what changed shape or place is relit in the same step; a drag does that only at its
 * end, with sc_relight(). */
bool sc_apply_and_repair(ScDocument *document, ScEdit *edit, bool relight, GError **error);
/* Bakes these brushes from the level's settings, and these tiles too if the level has been baked.
 * The wait is bounded: see SC_RELIGHT_RAYS. */
bool sc_relight(ScDocument *document, const ScKey *keys, guint count, GError **error);
