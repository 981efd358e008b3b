/* The tools' options, and the rows from which the option bar is built. Tools share one set of
 * values, so the snapping step stays when the tool changes. */
#pragma once

#include "editor/edits/lights.h"
#include "editor/edits/scatter.h"
#include "editor/paint/paint.h"
#include "editor/terrain/options.h"

#define SC_MAX_REGION_BRUSH 17

/* What the zone tool does. */
typedef enum {
    SC_ZONE_SETS_TARGET,
    SC_ZONE_MOVES_TRIGGER,
    SC_ZONE_DRAWS_BOX,
} ScZoneMode;

typedef enum {
    SC_LIGHT_TOOL_POINT,
    SC_LIGHT_TOOL_SPOT,
    SC_LIGHT_TOOL_AREA,
} ScLightToolMode;

typedef enum {
    SC_BRUSH_MAKES_SOLID,
    SC_BRUSH_MAKES_CUT,
    SC_BRUSH_MAKES_ROOM,
    SC_BRUSH_MAKES_TRIGGER,
} ScBrushMode;

typedef enum {
    SC_SHAPE_TOOL_MOVES,
    SC_SHAPE_TOOL_EXTRUDES,
    SC_SHAPE_TOOL_BEVELS,
} ScShapeMode;

typedef enum {
    SC_CLIP_KEEPS_BOTH,
    SC_CLIP_KEEPS_LEFT,
    SC_CLIP_KEEPS_RIGHT,
} ScClipSide;

typedef enum {
    SC_PATH_LAYS_RIBBON,
    SC_PATH_LAYS_PIECES,
    SC_PATH_LAYS_NOTHING,
} ScPathMode;

typedef struct {
    bool snap;
    float grid_step;  /* cells */
    float angle_step; /* degrees */
    bool on_surfaces; /* build on what is under the pointer, and else at the working height */
    float working_height;
    int quarter_turns; /* clockwise from above, of what is placed next */
    ScId piece;        /* the mesh to place; SC_NO_ID for none */
    ScId prefab;       /* the prefab to place instead; SC_NO_ID for none */
    bool fill;         /* dragging a piece fills a rectangle and does not lay a run */
    bool ceiling;      /* a floor piece goes over the room under the pointer, facing down */
    bool align_pieces; /* floors and walls snap by their own size, and not by `grid_step` */
    ScShape shape;
    ScBrushMode brush_mode;
    ScShapeMode shape_mode;
    ScClipSide clip_side;
    float brush_height;
    ScId material;          /* of new brushes; SC_NO_ID for the built-in blockout material */
    bool whole_brush;       /* the texture tool works on all faces of a brush */
    guint object_class;     /* an index into the profile's classes */
    guint trigger_class;    /* the same among those for triggers */
    bool object_uses_piece; /* a new object takes `piece` as its mesh */
    ScScatterOptions scatter;
    ScPathMode path_mode;
    bool path_smooth;
    float path_width;
    ScZoneMode zone_mode;
    ScLightToolMode light_mode;
    ScLampPreset lamp;
    bool markers; /* lights and zones show, and can be picked, when not selected too */
    ScPaintOptions paint;
    ScSculptOptions sculpt;
    ScGroundOptions ground;
    int region;
    int region_brush; /* its width in cells */
    bool region_fill;
} ScToolOptions;

extern const ScToolOptions sc_default_tool_options;

void sc_tool_options_clamp(ScToolOptions *options);
/* Resets those that are about a place or a thing in one level, and keeps how the user likes to
 * work. */
void sc_tool_options_leave_level(ScToolOptions *options);

typedef enum {
    SC_CONTROL_TOGGLE,
    SC_CONTROL_RADIO, /* one of several rows for the same member; it sets `value` */
    SC_CONTROL_NUMBER,
    SC_CONTROL_QUARTER_TURN,
    SC_CONTROL_CHOICE,
    SC_CONTROL_SHAPES,
    SC_CONTROL_LAMPS,
    SC_CONTROL_CLASSES,
    SC_CONTROL_TRIGGER_CLASSES,
    SC_CONTROL_MATERIALS,
    SC_CONTROL_REGIONS,
} ScOptionControl;

/* One control of the option bar. Its texts are untranslated. */
typedef struct {
    const char *id; /* NULL ends a table */
    ScOptionControl control;
    size_t offset;    /* these two come from SC_OPTION() */
    ScValueType type; /* bool, float, or else int */
    const char *tooltip;
    const char *label; /* on a button, or before a number; may be NULL */
    const char *icon;  /* instead of a button's label */
    int value;
    double min, max;
    bool starts_group;                                 /* after a dividing line */
    bool (*is_enabled)(const ScToolOptions *options);  /* NULL for always */
    bool (*shows_group)(const ScToolOptions *options); /* that it starts; NULL for always */
    const ScChoice *choices;
} ScToolOption;

// clang-format off
#define SC_OPTION(member)                                                                          \
    offsetof(ScToolOptions, member),                                                               \
    _Generic(sc_default_tool_options.member,                                                       \
             bool: SC_VALUE_BOOL, float: SC_VALUE_FLOAT, default: SC_VALUE_INT)

/* Rows that several tools have. */
#define SC_OPTION_SNAP                                                                             \
    {"snap", SC_CONTROL_TOGGLE, SC_OPTION(snap), N_("Snap"), .icon = "sconce-snap-symbolic"}
#define SC_OPTIONS_GRID                                                                            \
    SC_OPTION_SNAP,                                                                                \
    {"grid-step", SC_CONTROL_NUMBER, SC_OPTION(grid_step), N_("Snapping step in cells (− and +)"), \
     .min = 1.0 / 64, .max = 1024}
#define SC_OPTIONS_NEW_BRUSH                                                                       \
    {"brush-height", SC_CONTROL_NUMBER, SC_OPTION(brush_height),                                   \
     N_("Height of new brushes in cells"), N_("Height"), .min = SC_MIN_BRUSH_SIZE, .max = 1024},   \
    {"material", SC_CONTROL_MATERIALS, SC_OPTION(material), N_("Material of new brushes")}
#define SC_OPTION_QUARTER_TURN                                                                     \
    {"quarter-turn", SC_CONTROL_QUARTER_TURN, SC_OPTION(quarter_turns), N_("Quarter Turn (R)"),    \
     .starts_group = true}
#define SC_OPTIONS_HEIGHT                                                                          \
    {"on-surfaces", SC_CONTROL_TOGGLE, SC_OPTION(on_surfaces),                                     \
     N_("Build on the surface under the pointer, and elsewhere at the working height"),            \
     N_("On Surfaces"), .icon = "sconce-on-surfaces-symbolic", .starts_group = true},              \
    {"working-height", SC_CONTROL_NUMBER, SC_OPTION(working_height),                               \
     N_("Working height in cells (Page Up and Page Down)"), N_("Floor"),                           \
     .min = -SC_MAX_COORDINATE, .max = SC_MAX_COORDINATE}
// clang-format on

double sc_tool_option_get(const ScToolOption *option, const ScToolOptions *options);
void sc_tool_option_set(const ScToolOption *option, ScToolOptions *options, double value);
