/* The vertices, edges and faces of the selected brushes, as things to point at. */
#pragma once

#include "editor/edits/brushes.h"
#include "editor/tools/context.h"

typedef enum {
    SC_ELEMENT_NONE,
    SC_ELEMENT_VERTEX,
    SC_ELEMENT_EDGE,
    SC_ELEMENT_FACE,
} ScElementType;

typedef struct {
    ScElementType type;
    const ScBrush *brush; /* the level's */
    vec3s grip;           /* under the pointer */
    GArray *corners;      /* vec3s */
    ScPlane plane;        /* of a face */
} ScElement;

void sc_element_clear(ScElement *element);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScElement, sc_element_clear)

/* A vertex comes before an edge, and that before a face. */
ScElement sc_element_under_pointer(ScToolContext *context, bool only_faces);
void sc_element_draw(const ScElement *element, const ScView *view, ScOverlay *overlay);
/* The edges and vertices of the selected brushes, and the vertices that are marked. */
void sc_mark_elements(const ScToolContext *context, const ScView *view, ScOverlay *overlay);

/* Where a place is in a list (vec3s), or -1. */
int sc_points_find(const GArray *points, vec3s point);
