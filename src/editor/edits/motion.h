/* Moves, turns and scales records as one body. */
#pragma once

#include "editor/document/edit.h"

/* `change` about `pivot`. Its scale is along the level's axes. */
typedef struct {
    ScTransform change;
    vec3s pivot;
} ScMotion;

/* The nearest multiple of `step`; `value` itself for a step of 0. */
float sc_snap(float value, float step);
vec3s sc_snap_vector(vec3s value, float step);

/* Whether it is a local light, a zone other than the start zone, a group or something placed, and
 * is not locked. NULL is not. */
bool sc_is_movable(const ScRecord *record);

/* Whether a mesh with these bounds was modelled around its origin, as the pieces of a kit are. */
bool sc_origin_is_anchor(ScBounds own);
/* The box around the parts of these movable records that line up with the grid: all of a brush, and
 * the origin of a piece or a group. */
ScBounds sc_anchor_bounds(const ScLevel *level, const ScKey *keys, guint count);
vec3s sc_middle_of_base(ScBounds bounds);

ScMotion sc_motion_shift(vec3s offset);
/* Anticlockwise about the middle of the base of `anchors`. A quarter turn about the vertical also
 * shifts by half a `grid_step` where that is what keeps them on the grid. */
ScMotion sc_motion_turn(ScBounds anchors, int axis, float degrees, float grid_step);
ScMotion sc_motion_scale(vec3s pivot, vec3s factors);
mat4s sc_motion_matrix(const ScMotion *motion);

/* Skips what is not movable, and takes along the triggers and targets that are in the rest. Nothing
 * is sheared: what lies askew is scaled along its own axes. */
void sc_edit_move(ScEdit *edit, const ScKey *keys, guint count, const ScMotion *motion);
/* As sc_edit_move(), about the middle of their anchors. */
void sc_edit_mirror(ScEdit *edit, const ScKey *keys, guint count, int axis);
/* As sc_edit_move(), but of the zones it moves just `ends` (ScZoneEnd). */
void sc_edit_move_with_ends(ScEdit *edit, const ScKey *keys, guint count, const GArray *ends,
                            const ScMotion *motion);
