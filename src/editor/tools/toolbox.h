/* The tools of one document, one of them in hand. They take plain input and give overlay data, so
 * tests drive them without a window. A gesture is one transaction, and Escape rolls it back.
 *
 * Signals:
 *   "changed"               the overlay or the hint is different
 *   "options-changed"       the tool in hand or its options are different
 *   "notice" (const char *) something could not be done, and why */
#pragma once

#include "editor/document/document.h"
#include "editor/edits/lights.h"
#include "editor/paint/paint.h"
#include "model/display/overlay.h"
#include "model/display/view.h"
#include "model/game/culling.h"
#include "model/game/fog.h"

typedef enum {
    SC_TOOL_SELECT,
    SC_TOOL_MOVE,
    SC_TOOL_TURN,
    SC_TOOL_SCALE,
    SC_TOOL_PLACE,
    SC_TOOL_ERASE,
    SC_TOOL_BRUSH,
    SC_TOOL_OBJECT,
    SC_TOOL_ZONE,
    SC_TOOL_LIGHT,
    SC_TOOL_PAINT,
    SC_TOOL_REGION,
    SC_TOOL_COUNT,
} ScToolKind;

#define SC_MAX_REGION_BRUSH 17

/* What the zone tool does. */
typedef enum {
    SC_ZONE_SETS_TARGET,
    SC_ZONE_MOVES_TRIGGER,
    SC_ZONE_DRAWS_BOX,
} ScZoneMode;

typedef struct {
    bool snap;
    float grid_step;  /* cells */
    float angle_step; /* degrees */
    bool on_surfaces; /* build on what is under the pointer, and else at the working height */
    float working_height;
    int quarter_turns; /* clockwise from above, of what is placed next */
    ScId piece;        /* the mesh to place; SC_NO_ID for none */
    bool fill;         /* dragging a piece fills a rectangle and does not lay a run */
    bool align_pieces; /* floors and walls snap by their own size, and not by `grid_step` */
    ScShape shape;
    float brush_height;
    ScId material;          /* of new brushes; SC_NO_ID for the built-in blockout material */
    guint object_class;     /* an index into the profile's classes */
    bool object_uses_piece; /* a new object takes `piece` as its mesh */
    ScZoneMode zone_mode;
    ScLampPreset lamp;
    bool markers; /* lights and zones show, and can be picked, when not selected too */
    ScPaintOptions paint;
    int region;
    int region_brush; /* its width in cells */
    bool region_fill;
} ScToolOptions;

typedef struct {
    ScView view;
    vec2s pixel;
    bool shift, control;
    bool has_pressure;  /* it is a pen */
    float pressure;     /* 0 to 1 */
    ScFog fog;          /* that the view is drawn with */
    ScRegionSet culled; /* what the view leaves out */
} ScPointer;

typedef enum {
    SC_KEY_ESCAPE,
    /* Nudges, along the level's axes nearest to those of the view. */
    SC_KEY_LEFT,
    SC_KEY_RIGHT,
    SC_KEY_AWAY,
    SC_KEY_NEARER,
    /* The selection, or with a building tool in hand the working height. */
    SC_KEY_RAISE,
    SC_KEY_LOWER,
    /* A quarter turn of the selection, or with a building tool in hand of what is placed next. */
    SC_KEY_TURN_CLOCKWISE,
    SC_KEY_TURN_ANTICLOCKWISE,
    /* A step of the facing of the selected zones. */
    SC_KEY_FACE_CLOCKWISE,
    SC_KEY_FACE_ANTICLOCKWISE,
} ScToolKey;

#define SC_TYPE_TOOLBOX (sc_toolbox_get_type())
G_DECLARE_FINAL_TYPE(ScToolbox, sc_toolbox, SC, TOOLBOX, GObject)

ScToolbox *sc_toolbox_new(ScDocument *document);

ScToolKind sc_toolbox_tool(const ScToolbox *toolbox);
void sc_toolbox_set_tool(ScToolbox *toolbox, ScToolKind tool);
ScToolOptions sc_toolbox_options(const ScToolbox *toolbox);
void sc_toolbox_set_options(ScToolbox *toolbox, const ScToolOptions *options);

/* The primary button. `clicks` is 2 for the second press of a double click. */
void sc_toolbox_press(ScToolbox *toolbox, const ScPointer *pointer, int clicks);
/* With or without the button; also sent when the view or a modifier changes. */
void sc_toolbox_move(ScToolbox *toolbox, const ScPointer *pointer);
void sc_toolbox_release(ScToolbox *toolbox, const ScPointer *pointer);
void sc_toolbox_leave(ScToolbox *toolbox);
void sc_toolbox_key(ScToolbox *toolbox, ScToolKey key, const ScView *view);
/* Rolls back the gesture in progress, if there is one. */
void sc_toolbox_cancel(ScToolbox *toolbox);
bool sc_toolbox_is_dragging(const ScToolbox *toolbox);

/* Adds the marks of objects, lights and zones, and the tool's gizmos and previews. */
void sc_toolbox_draw(ScToolbox *toolbox, const ScView *view, ScOverlay *overlay);
/* One translated line on what the button and modifiers do now, or the measures of a drag. */
char *sc_toolbox_hint(const ScToolbox *toolbox);
