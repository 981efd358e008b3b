/* The pointer and the keys, as tools get them. */
#pragma once

#include "model/display/view.h"
#include "model/game/culling.h"
#include "model/game/fog.h"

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
