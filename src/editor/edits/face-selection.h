/* The faces whose textures the user is working on. Selecting faces deselects all records, and the
 * other way round. Emits "changed" (no arguments). */
#pragma once

#include "editor/document/document.h"
#include "editor/edits/faces.h"

#define SC_TYPE_FACE_SELECTION (sc_face_selection_get_type())
G_DECLARE_FINAL_TYPE(ScFaceSelection, sc_face_selection, SC, FACE_SELECTION, GObject)

/* The document owns it. */
ScFaceSelection *sc_document_faces(ScDocument *document);

/* Those (ScFace) that still exist, in the order in which they were selected. */
GArray *sc_face_selection_get(const ScFaceSelection *selection);
/* The first of them, or no face. */
ScFace sc_face_selection_first(const ScFaceSelection *selection);
bool sc_face_selection_contains(const ScFaceSelection *selection, const ScFace *face);

void sc_face_selection_change(ScFaceSelection *selection, ScSelectMode mode, const ScFace *faces,
                              guint count);
void sc_face_selection_clear(ScFaceSelection *selection);
