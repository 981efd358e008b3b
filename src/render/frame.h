/* What one picture shows, and what drawing it took. */
#pragma once

#include "model/culling.h"
#include "model/effects/actor.h"
#include "model/object-light.h"
#include "model/overlay.h"
#include "model/view.h"

typedef enum {
    SC_SHADING_TEXTURED,
    SC_SHADING_COLORS,
    SC_SHADING_CLIPPED, /* grey, but yellow for vertices above 128 and red for those at 255 */
} ScShading;

typedef struct {
    const ScLevel *level;
    ScView view;
    ScShading shading;
    ScRgba background;
    bool wireframe;
    bool grid;
    float grid_height;
    guint light_frame;
    bool hide_paint;
    /* The editor's picture and not the game's: hidden things are left out, and invisible ones are
     * shown faintly. */
    bool editing;
    const ScKey *selected; /* in level order */
    guint selected_count;
    const ScOverlay *overlay; /* may be NULL */
    const ScActor *actor;     /* may be NULL */

    const ScZone *zone; /* gives the sky and the objects' ambient light; may be NULL */
    ScFog fog;
    bool light_objects; /* as the game does, which needs `zone`; if not, in their own colours */
    guint game_frame;   /* for flicker */
    bool markers;       /* those of the selection show in any case */
    bool flash;         /* the selection takes the flash colour */

    ScRegionSet culled;      /* what belongs to these regions is left out */
    bool regions;            /* the region overlay */
    ScRegionSet highlighted; /* if there are any, the overlay dims the other regions */
} ScFrame;

typedef struct {
    guint draw_calls;
    size_t triangles;
    /* Bytes sent to the GPU for tiles, brushes and objects. */
    size_t vertex_bytes, color_bytes, index_bytes, texture_bytes;
} ScFrameStats;

/* Mixed into whatever is selected. */
#define SC_SELECTION_TINT ((ScRgba){255, 140, 30, 80})

bool sc_frame_is_selected(const ScFrame *frame, const ScRecord *record);
bool sc_frame_culls(const ScFrame *frame, const ScRecord *record);
/* Sets `zone`, and the background to its fog colour. */
void sc_frame_enter_zone(ScFrame *frame, const ScZone *zone);
/* What lights an object whose middle is at `place`, in a frame with `light_objects`. */
ScLightRig sc_frame_light_rig(const ScFrame *frame, vec3s place);
ScColor sc_frame_flash_color(const ScFrame *frame);
