/* What one picture shows, and what drawing it took. */
#pragma once

#include "model/console/look.h"
#include "model/display/overlay.h"
#include "model/display/view.h"
#include "model/effects/actor.h"
#include "model/game/culling.h"
#include "model/game/object-light.h"

typedef enum {
    SC_SHADING_TEXTURED,
    SC_SHADING_COLORS,
    SC_SHADING_CLIPPED, /* grey, but yellow for vertices above 128 and red for those at 255 */
} ScShading;

/* The two drawings of the selection from which its outline is made. */
typedef enum {
    SC_MASK_WHOLE, /* from both sides, through walls and fog */
    SC_MASK_VISIBLE,
    SC_MASK_LAYER_COUNT,
} ScMaskLayer;

typedef struct {
    const ScLevel *level;
    ScView view;
    ScShading shading;
    ScRgba background;
    bool wireframe;
    bool x_ray; /* surfaces are see-through, and the borders of all faces show */
    bool grid;
    float grid_height;
    float grid_step; /* cells; 0 stands for 1 */
    guint light_frame;
    ScScenarioBlend scenarios; /* `zone` and `fog` must have their colours already */
    const ScProbes *probes;    /* may be NULL */
    double seconds;            /* for textures that scroll or have frames */
    bool hide_paint;
    bool no_frustum_culling; /* for comparisons: the picture is the same */
    /* The editor's picture and not the game's: hidden things are left out, and invisible ones are
     * shown faintly. */
    bool editing;
    const ScKey *selected; /* in level order; a group stands for all that it holds */
    guint selected_count;
    const ScOverlay *overlay; /* may be NULL */
    GBytes *collision;        /* ScCollisionVertex; may be NULL */
    const ScActor *actor;     /* may be NULL */

    const ScZone *zone; /* gives the sky and the objects' ambient light; may be NULL */
    ScFog fog;
    bool light_objects; /* as the game does, which needs `zone`; if not, in their own colours */
    const ScLightIndex *lights; /* the renderer fills this in */
    guint game_frame;           /* for flicker */
    bool markers;               /* those of the selection show in any case */
    bool flash;                 /* the selection takes the flash colour, in place of its outline */

    ScRegionSet culled;      /* what belongs to these regions is left out */
    bool regions;            /* the region overlay */
    ScRegionSet highlighted; /* if there are any, the overlay dims the other regions */

    ScLook look;
} ScFrame;

typedef struct {
    guint draw_calls;
    size_t triangles;      /* that a game would draw: all but those of culled regions */
    size_t triangles_sent; /* those of tiles, brushes and objects that frustum culling left */
    /* Bytes sent to the GPU for tiles, brushes and objects. */
    size_t vertex_bytes, color_bytes, index_bytes, texture_bytes;
} ScFrameStats;

bool sc_frame_is_selected(const ScFrame *frame, const ScRecord *record);
bool sc_frame_culls(const ScFrame *frame, const ScRecord *record);
/* Sets `zone`, and the background to its fog colour. */
void sc_frame_enter_zone(ScFrame *frame, const ScZone *zone);
/* What lights an object whose middle is at `place`, in a frame with `light_objects`. */
ScLightRig sc_frame_light_rig(const ScFrame *frame, vec3s place);
/* How much of the background and the sky is lost in the darkness around a lantern, from 0 to 1. */
float sc_frame_darkness(const ScFrame *frame);
ScColor sc_frame_flash_color(const ScFrame *frame);
