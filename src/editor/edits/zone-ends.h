/* Which triggers and targets go with the doors, floors and buildings that an edit moves. */
#pragma once

#include "editor/document/edit.h"

typedef struct {
    ScId zone;
    bool is_trigger; /* or else it is the target */
    ScKey holder;    /* what it is in; no id if it moves only because its zone is selected */
    vec3s point;     /* the target, or the point whose cell the trigger follows */
} ScZoneEnd;

/* The ScZoneEnd that move with these records, in level order. Locked things hold none, unless
 * `locked_too`. A zone among the keys moves at least the end that has its ring. One in a group
 * among the keys has none here, since it follows that group. */
GArray *sc_zone_ends_find(const ScLevel *level, const ScKey *keys, guint count, bool locked_too);
/* The trigger by the middle of its cell, or the target, with no holder. */
ScZoneEnd sc_zone_end_of(const ScZone *zone, bool is_trigger);

/* Turns the facing too. The edit must have moved the holder, or a group round it, already. */
void sc_edit_move_zone_end(ScEdit *edit, const ScZoneEnd *end, const mat4s *matrix);
/* For an edit that has given each of these records a transform of its own. */
void sc_edit_carry_zone_ends(ScEdit *edit, const ScKey *keys, guint count);
