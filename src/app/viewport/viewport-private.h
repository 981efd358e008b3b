/* What the viewport's drawing, navigation and tool input share. */
#pragma once

#include "app/viewport/collision-view.h"
#include "app/viewport/reduce-bar.h"
#include "app/viewport/viewport.h"
#include "editor/play/actor-drag.h"
#include "editor/play/walker.h"
#include "render/camera.h"
#include "render/renderer.h"

#define SC_MAX_PANES 4
#define SC_LIGHT_FRAME_MS 100
/* What a pane with perspective looks along. */
#define SC_NO_AXIS 3

typedef enum {
    SC_SHOW_COLORS_ONLY,
    SC_SHOW_WIREFRAME,
    SC_SHOW_X_RAY,
    SC_SHOW_GRID,
    SC_SHOW_CLIPPED,
    SC_SHOW_COUNT,
} ScShowOption;

/* Those of their properties. */
extern const char *const sc_show_option_names[SC_SHOW_COUNT];

typedef struct {
    ScCamera camera;
    ScCamera before_orthographic;
    bool shows[SC_SHOW_COUNT];
    GtkMenuButton *button;
} ScPane;

typedef struct {
    bool on;
    float height;
    bool chosen;     /* by the user, for this level */
    GArray *section; /* ScSectionLine; NULL until it is next drawn */
    GtkWidget *bar, *field;
} ScHeightCut;

typedef enum {
    SC_NAVIGATE_NONE,
    SC_NAVIGATE_ORBIT,
    SC_NAVIGATE_PAN,
    SC_NAVIGATE_LOOK,
} ScNavigationMode;

/* The previewed actor, and walk mode. */
typedef struct {
    bool ticking;
    gint64 time; /* of the last tick; 0 before the first */
    ScActorDrag drag;
    ScWalker *walker; /* NULL while editing */
    guint held;       /* a bit for each of its controls that is down */
    size_t triangles; /* in its last picture */
    GtkWidget *fade_overlay, *readout;
} ScPlay;

typedef enum {
    SC_PREPARE_PICKS,
    SC_PREPARE_BOUNDS,
    SC_PREPARE_SLOTS,
    SC_PREPARE_UPLOADS,
} ScPreparation;

struct _ScViewport {
    AdwBin parent;
    ScWorkspace *workspace;
    GtkWidget *area;
    GtkWidget *error_page; /* shown instead when there is no GL */
    ScRenderer *renderer;  /* NULL without a context */
    guint restart_timer;
    int restarts_left; /* after a reset of the GPU */
    bool shows_paint, shows_sizes;
    ScHeightCut cut;
    ScReduceBar *reduce_bar;
    ScCollisionView *collision;
    guint frames_drawn;
    ScPreparation next_preparation;
    GArray *outlined; /* ScKey: the selection with its members; NULL until it is next drawn */

    /* Worked out again after a change. */
    bool level_info_known;
    ScBounds scene;
    bool has_light_frames, has_animated_textures;
    guint animation_timer;
    guint animation_ms; /* how long they have played */
    gint64 animated_from;
    guint prepare_idle;

    ScPane panes[SC_MAX_PANES];
    int pane_count;
    ScPane *pane; /* the current one */
    int announced_axis;
    bool frame_when_sized;

    vec2s pointer; /* in the widget's own pixels */
    bool pointer_inside;
    GdkModifierType modifiers;
    bool has_pressure;
    double pressure;
    bool tool_pressed;
    guint32 press_time;
    vec2s press_place;

    ScNavigationMode navigation;
    guint navigation_button;
    float navigation_travel; /* how far the pointer has gone with that button down */
    GtkWidget *context_menu; /* the last one shown; may be NULL */
    vec3s anchor;
    guint fly_keys; /* a bit for each key that is down */
    guint fly_tick;
    gint64 fly_time;

    ScPlay play;
};

void sc_viewport_redraw(ScViewport *viewport);
/* The camera moved: draws again, and tells the tool what is under the pointer now. */
void sc_viewport_moved(ScViewport *viewport);
/* Brings `scene`, and what else it knows of the level, up to date. */
void sc_viewport_update_level_info(ScViewport *viewport);
/* The pointer, in the current pane. */
vec2s sc_viewport_pixel(ScViewport *viewport);

/* context-menu.c */
void sc_context_menu_show(ScViewport *viewport, const ScPointer *pointer);

/* drawing.c; needs the renderer */
void sc_viewport_draw(ScViewport *viewport);
/* What a console gets, culled, to take the place of the frame's level. NULL if that must stay. */
const ScLevel *sc_viewport_console_level(const ScViewport *viewport, const ScFrame *frame);

/* dropping.c */
void sc_viewport_accept_drops(ScViewport *viewport);

/* framing.c */
void sc_pane_frame_selection(ScViewport *viewport, ScPane *pane);
/* Turns the current pane to look along an axis, or back to its angle before that. */
void sc_viewport_look_along(ScViewport *viewport, int axis);
void sc_viewport_show_new_level(ScViewport *viewport);
/* Frames everything, and again at each resize until the user moves the camera. */
void sc_viewport_keep_framed(ScViewport *viewport);

/* height-cut.c */
void sc_height_cut_build(ScViewport *viewport, GtkOverlay *overlay);
void sc_height_cut_switch(ScViewport *viewport, bool on);
void sc_height_cut_refresh(ScViewport *viewport);
void sc_height_cut_draw(ScViewport *viewport, const ScView *view, ScOverlay *overlay);

/* input.c */
ScPointer sc_viewport_tool_pointer(ScViewport *viewport);
void sc_viewport_connect_input(ScViewport *viewport);
void sc_viewport_point(ScViewport *viewport);

/* navigation.c */
void sc_navigation_begin(ScViewport *viewport, guint button);
void sc_navigation_move(ScViewport *viewport, vec2s delta);
void sc_navigation_zoom(ScViewport *viewport, double notches);
/* False for a key that does not fly. */
bool sc_navigation_key(ScViewport *viewport, guint key, bool down);
void sc_navigation_stop(ScViewport *viewport);

/* panes.c */
void sc_panes_build(ScViewport *viewport, GtkOverlay *overlay);
void sc_panes_set_count(ScViewport *viewport, int count);
/* A walk takes the whole viewport. */
int sc_panes_shown(const ScViewport *viewport);
void sc_panes_choose(ScViewport *viewport, ScPane *pane);
void sc_panes_follow_pointer(ScViewport *viewport);
/* Brings the buttons and the properties up to date with the cameras. */
void sc_panes_refresh(ScViewport *viewport);
GdkRectangle sc_pane_rectangle(ScViewport *viewport, const ScPane *pane);
ScView sc_pane_view(ScViewport *viewport, const ScPane *pane);
ScFog sc_pane_fog(const ScViewport *viewport, const ScPane *pane);
int sc_pane_axis(const ScPane *pane);

/* play.c; those that return true have used the event up */
void sc_play_connect(ScViewport *viewport);
void sc_play_fill_frame(ScViewport *viewport, ScFrame *frame, ScOverlay *overlay);
bool sc_play_press(ScViewport *viewport, guint button);
void sc_play_release(ScViewport *viewport);
bool sc_play_move(ScViewport *viewport, vec2s delta);

/* sizes.c */
void sc_sizes_draw_lines(ScViewport *viewport, const ScView *view, ScOverlay *overlay);
void sc_sizes_draw_labels(ScViewport *viewport, GtkSnapshot *snapshot);

/* walk.c */
void sc_walk_mode_build(ScViewport *viewport);
void sc_walk_mode_end(ScViewport *viewport);
bool sc_walk_mode_key(ScViewport *viewport, guint key, bool down);
/* These need a walker. */
void sc_walk_mode_advance(ScViewport *viewport, double elapsed);
void sc_walk_mode_draw(ScViewport *viewport, const ScFrame *editing);
void sc_walk_mode_press(ScViewport *viewport, guint button);
void sc_walk_mode_move(ScViewport *viewport, vec2s delta);
