/* Where a view shows the width, height and depth of a box. */
#pragma once

#include "model/display/view.h"

typedef struct {
    vec3s from, to; /* an edge of the box */
    vec2s middle;   /* its pixel */
    vec2s outward;  /* on the screen, square to it and of unit length */
} ScDimension;

/* The edge along `axis` on the outline of the box's picture: below it, or else to its right. False
 * if that is too short on the screen to label. */
bool sc_dimension_find(ScBounds box, int axis, const ScView *view, ScDimension *dimension);
