/* The handles of the move, turn and scale tools. They keep their size on the screen. */
#pragma once

#include "editor/tools/transform-drag.h"

typedef enum {
    SC_HANDLE_NONE,
    SC_HANDLE_ARROW,  /* along an axis */
    SC_HANDLE_SQUARE, /* in the plane square to an axis */
    SC_HANDLE_RING,   /* around an axis */
    SC_HANDLE_KNOB,   /* along an axis */
    SC_HANDLE_HUB,    /* in the middle; its axis is 0 */
    SC_HANDLE_SHAPE_COUNT,
} ScHandleShape;

/* A set of shapes. */
typedef unsigned ScHandleShapes;

#define SC_HANDLE_BIT(shape) (1U << (shape))

typedef struct {
    ScHandleShape shape;
    int axis;
} ScHandle;

/* A drag of one handle. */
typedef struct {
    ScTransformDrag transform_drag;
    ScHandle handle;
    vec3s centre; /* at the press */
} ScGizmoDrag;

/* The length of an arrow, in cells. */
float sc_gizmo_radius(const ScView *view, vec3s centre);

/* What the three tools share. Away from the handles they are the select tool. */
ScGesture *sc_gizmo_press(ScToolContext *context, int clicks, ScHandleShapes shapes,
                          const ScGestureType *type, const char *name);
void sc_gizmo_draw(ScToolContext *context, const ScView *view, ScOverlay *overlay,
                   ScHandleShapes shapes);
/* `with_selection` is for when the handles show. */
const char *sc_gizmo_hint(ScToolContext *context, const char *with_selection);
/* Draws the handle in hand where the drag has taken it. */
void sc_gizmo_draw_drag(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                        ScOverlay *overlay);
