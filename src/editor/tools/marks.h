/* The outlines and markers that tools share. */
#pragma once

#include "editor/tools/context.h"

#define SC_SELECTED_COLOR ((ScRgba){255, 150, 40, 255})
#define SC_HOVER_COLOR ((ScRgba){255, 255, 255, 170})
#define SC_ACTIVE_COLOR ((ScRgba){255, 225, 70, 255})
#define SC_BUILD_COLOR ((ScRgba){40, 170, 255, 255})
#define SC_ERASE_COLOR ((ScRgba){255, 70, 60, 255})

#define SC_OUTLINE_WIDTH 1.5F

/* The same colour with another alpha. */
ScRgba sc_faded(ScRgba color, uint8_t alpha);

/* A box whose hidden edges show faintly, carried through `matrix` unless that is NULL. */
void sc_mark_box(ScOverlay *overlay, ScBounds bounds, const mat4s *matrix, ScRgba color);
void sc_mark_placed(ScOverlay *overlay, const ScLevel *level, const ScPlaced *placed, ScRgba color);
/* An outlined quad with a faint fill. */
void sc_mark_quad(ScOverlay *overlay, const vec3s corners[4], ScRgba color, ScOverlayDepth depth);
/* The rectangle of `bounds` at `height`, on top of everything. */
void sc_mark_footprint(ScOverlay *overlay, ScBounds bounds, float height, ScRgba color);

/* A preview that shows even where it lies exactly in a piece that is there already. */
void sc_mark_ghost(ScOverlay *overlay, const ScView *view, const ScMesh *mesh,
                   const ScTransform *transform);

/* Whether any of it may be on the screen, and large enough to see. */
bool sc_box_is_in_view(const ScView *view, ScBounds bounds);

/* For the faces of a trigger with these bounds. From inside it is clear, or it would tint all. */
ScPen sc_volume_fill(const ScView *view, ScBounds bounds, ScRgba color);

/* An arrow in the class's colour that shows the facing, and a body if nothing else shows it. */
void sc_mark_object(ScOverlay *overlay, const ScLevel *level, const ScObject *object);
/* Every object that is in view and large enough to see. */
void sc_mark_objects(ScToolContext *context, const ScView *view, ScOverlay *overlay);
/* A box round the open group, and one round a selection with groups. The renderer outlines the
 * rest. */
void sc_mark_groups(ScToolContext *context, ScOverlay *overlay);
