/* What the Edit menu does to a document. Each is at most one undo step, and leaves selected what
 * the user would expect. */
#pragma once

#include "editor/document/document.h"

void sc_select_all(ScDocument *document);
void sc_select_inverse(ScDocument *document);
/* Adds everything with the mesh, brush shape and material, or class of something selected. */
void sc_select_alike(ScDocument *document);
/* Whether two placed records are alike in that way. */
bool sc_records_alike(const ScRecord *a, const ScRecord *b);
/* The keys (ScKey) of what is selectable and like one of these in that way. */
GArray *sc_keys_alike(const ScLevel *level, const ScKey *keys, guint count);

/* Whether a tile or brush that is selected, or in a selected group, is frozen or not as asked. */
bool sc_selection_has_light(const ScDocument *document, bool frozen);

/* Takes over an unfinished record. `name` is that of the undo step. */
bool sc_add_and_select(ScDocument *document, const char *name, ScRecord *record, GError **error);
bool sc_delete_selection(ScDocument *document, GError **error);
/* The copies lie beside the originals, in whole `grid_step`s. */
bool sc_duplicate_selection(ScDocument *document, float grid_step, GError **error);
/* The same, but the copies of the selected groups are linked to them. */
bool sc_duplicate_linked(ScDocument *document, float grid_step, GError **error);
/* Either of those again, with each copy moved and turned as the last one has been since. */
bool sc_repeat_duplicate(ScDocument *document, GError **error);
/* Swaps the two sides of the selection along an axis. */
bool sc_mirror_selection(ScDocument *document, int axis, GError **error);
/* A level that holds the selection, the zones whose triggers are in it, and all that those refer
 * to; NULL for no selection. */
ScLevel *sc_copy_selection(const ScDocument *document);
/* Such a level from its text. */
ScLevel *sc_read_copied(GBytes *text, GError **error);
/* With the middle of its base near `place`, in whole `grid_step`s from where it was copied; or just
 * there if `place` is NULL. Zones that would trigger where their originals do go beside those. */
bool sc_paste(ScDocument *document, const ScLevel *source, const vec3s *place, float grid_step,
              GError **error);

/* What a cut took, and which teleports led into that. */
typedef struct ScCut ScCut;
/* Deletes what sc_copy_selection() gives. NULL on failure. */
ScCut *sc_cut_selection(ScDocument *document, GError **error);
/* NULL if nothing was cut that can be pasted. */
const ScLevel *sc_cut_level(const ScCut *cut);
/* As sc_paste(). The first time, the teleports that led into it follow. */
bool sc_paste_cut(ScDocument *document, const ScCut *cut, const vec3s *place, float grid_step,
                  GError **error);
void sc_cut_free(ScCut *cut);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScCut, sc_cut_free)

bool sc_hide_selection(ScDocument *document, GError **error);
/* Hides everything else. */
bool sc_isolate_selection(ScDocument *document, GError **error);
bool sc_can_show_all(const ScDocument *document);
bool sc_show_all(ScDocument *document, GError **error);
bool sc_lock_selection(ScDocument *document, GError **error);
bool sc_unlock_all(ScDocument *document, GError **error);
