/* Pairs the parts of an import with those that its source has now, and merges the two. */
#pragma once

#include "editor/exchange/provenance.h"

/* One thing in the source, before and after it changed. */
typedef struct {
    ScKind kind;
    ScRecord *base;        /* as it was imported; NULL for a new part */
    GPtrArray *records;    /* what it is in the level: none if deleted, several if duplicated */
    const ScRecord *fresh; /* in the new import; NULL if the source has lost it */
    ScRecord *fresh_base;
    ScId base_parent; /* the number in the name of the part that its group was; SC_NO_ID for none */
} ScImportPart;

/* The free function of a list of them. */
void sc_import_part_free(gpointer data);

/* The ScImportPart of one kind. Parts pair up if they are equal; then by name, the nearest first.
 */
GPtrArray *sc_parts_pair(const ScLevel *level, const ScImportRecord *import, const ScLevel *fresh,
                         ScKind kind);

/* Makes the unfinished `record` the part of `import` that `fresh` is, or part of none. */
void sc_part_adopt(ScRecord *record, const ScImportRecord *import, const ScRecord *fresh);
void sc_part_disown(ScRecord *record);

/* Gives the unfinished `record` each value of `fresh` that was not changed from `base` here. A
 * change of place here comes on top of one in the source. */
void sc_part_merge(ScRecord *record, const ScRecord *base, const ScRecord *fresh);
/* Whether `record` was changed from `base` here. */
bool sc_part_is_edited(const ScRecord *record, const ScRecord *base);

/* Whether a node's placement differs from its base's by more than rounding. */
bool sc_part_has_moved(const ScRecord *record, const ScRecord *base);
/* How a group or a placed record has been moved from its base. */
mat4s sc_part_motion(const ScRecord *record, const ScRecord *base);
void sc_part_move(ScPlaced *placed, const mat4s *motion);
