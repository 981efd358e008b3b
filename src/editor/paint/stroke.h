/* One stroke of paint along the level's surfaces.
 *
 * Each vertex keeps the greatest weight that any point of the path gives it, and its paint is
 * worked out from that and from what it had before. So neither speed nor the number of events
 * matters. */
#pragma once

#include "editor/document/edit.h"
#include "editor/document/selection.h"
#include "editor/paint/paint.h"

typedef struct {
    vec3s point;
    vec3s normal; /* on the side that is painted */
    float pressure;
} ScDab;

typedef struct ScStroke ScStroke;

/* `evens_light` makes smoothing even out the baked light as well, through the gain. */
ScStroke *sc_stroke_new(const ScLevel *level, const ScSelection *selection,
                        const ScPaintOptions *options, bool evens_light);
void sc_stroke_free(ScStroke *stroke);
void sc_stroke_set_radius(ScStroke *stroke, float radius);

/* Continues the path. Dabs that lie on one surface are joined by a line, and others are not. */
bool sc_stroke_extend(ScStroke *stroke, const ScDab *dabs, guint count, GError **error);
/* The next dab will not be joined to the last. */
void sc_stroke_break(ScStroke *stroke);
/* Whether any vertex has come under it. */
bool sc_stroke_has_reached(const ScStroke *stroke);
/* Puts in the edit what has changed since the last call. */
void sc_edit_add_stroke(ScEdit *edit, ScStroke *stroke);

/* Takes the paint off these tiles and brushes, or off all for NULL. Returns how many had any. */
guint sc_edit_clear_paint(ScEdit *edit, const ScKey *keys, guint count);
