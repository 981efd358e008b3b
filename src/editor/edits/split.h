/* Splits pieces into the objects that their sources were made of. */
#pragma once

#include "editor/document/document.h"

/* Whether a selected tile has a mesh with parts of several names. */
bool sc_can_split_selection(const ScDocument *document);
/* Makes each such tile a group with a tile for each name, in the same place and with the same
 * colours, and selects the groups. One undo step. */
bool sc_split_selection(ScDocument *document, GError **error);
