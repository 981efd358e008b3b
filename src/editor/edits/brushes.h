/* Changes to the shapes of brushes. Places are in the level, in cells. */
#pragma once

#include "editor/document/document.h"
#include "model/csg/solid.h"

/* Of a room or a hollowed brush, in cells. */
#define SC_WALL_THICKNESS 0.25F

/* References to the selected brushes that are not locked, in the order of cuts. */
GPtrArray *sc_selected_brushes(const ScDocument *document);
bool sc_selection_has_brushes(const ScDocument *document, guint at_least);

/* A list that owns convex solids. */
GPtrArray *sc_convex_list_new(void);
/* The hull of some places (vec3s). The error is for the user. */
ScConvex *sc_convex_around(const GArray *corners, GError **error);
/* The part behind the plane; NULL if there is none. */
ScConvex *sc_convex_behind(const ScConvex *convex, ScPlane plane);
/* With its planes moved outwards: those that equal `only`, or all if that is NULL. NULL if nothing
 * is left. */
ScConvex *sc_convex_offset(const ScConvex *convex, const ScPlane *only, float distance);
bool sc_planes_equal(ScPlane a, ScPlane b);

/* Makes an unfinished brush convex. Its transform stays, and so does its paint. Each face takes the
 * texture of the face of `like` (ScConvex) that looks most the same way. */
void sc_brush_set_convex(ScBrush *brush, const ScConvex *shape, const GPtrArray *like);
/* The same with the hull of some pieces, which give it their textures. */
bool sc_brush_set_hull(ScBrush *brush, const GPtrArray *pieces, GError **error);
/* An unfinished convex brush in the group of `model` and with its looks; that may be NULL. */
ScBrush *sc_brush_new_convex(const ScConvex *shape, const ScBrush *model);
/* Takes over an unfinished brush, and puts it last in the order of cuts. */
ScKey sc_edit_add_brush(ScEdit *edit, ScBrush *brush);
/* Replaces a brush with one for each piece (ScConvex), and appends their keys. Several brushes in
 * one edit must come in the order of cuts. */
void sc_edit_reshape(ScEdit *edit, const ScBrush *brush, const GPtrArray *pieces, GArray *keys);
/* The unfinished subtracting brush that leaves only the walls of a finished one. */
ScBrush *sc_brush_new_inside(const ScBrush *brush, GError **error);

/* How far a ray that starts on a brush runs inside the solid of that brush's group; 0 if that is
 * further than `reach`. */
float sc_solid_depth(const ScLevel *level, const ScBrush *brush, ScRay ray, float reach);
/* The distances at which a ray enters and leaves; false if it misses. */
bool sc_convex_span(const ScConvex *convex, ScRay ray, float span[2]);

/* Commands, as in commands.h. */
bool sc_merge_brushes(ScDocument *document, GError **error);
bool sc_hollow_brushes(ScDocument *document, GError **error);
/* Makes them subtract, or add if all of them subtract already. */
bool sc_toggle_subtract(ScDocument *document, GError **error);
