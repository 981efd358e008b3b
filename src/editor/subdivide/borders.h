/* Finds where the borders of shadows cross a triangle, and what error cutting it there would leave.
 * All of it is safe from any thread. */
#pragma once

#include "editor/subdivide/light-error.h"

/* Where the light on an edge jumps. */
typedef struct {
    bool found;          /* once, and not several times */
    float share;         /* of the way from the edge's first corner */
    vec3s before, after; /* the light to either side, in bytes */
} ScBorder;

/* On the edge between two corners, to within `precision` cells. */
ScBorder sc_border_find(const ScLightMeter *meter, const ScMeasuredFace *face, int from, int to,
                        float precision);
bool sc_border_is_brighter_after(const ScBorder *border);

typedef struct {
    float error;      /* the area times the mean squared error in bytes; 0 if it is small */
    uint8_t crossed;  /* a bit for each corner whose edge to the next has a border */
    uint8_t cut_cost; /* the triangles that cutting it adds */
} ScFaceError;

/* As it is. */
float sc_face_error(const ScLightMeter *meter, const ScMeasuredFace *face);
/* Once it has been cut `margin` cells to either side of a border that crosses it. */
ScFaceError sc_face_error_after_cut(const ScLightMeter *meter, const ScMeasuredFace *face,
                                    float margin);
