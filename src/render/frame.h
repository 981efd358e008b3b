/* What one picture shows, and what drawing it took. */
#pragma once

#include "model/level.h"
#include "model/overlay.h"
#include "model/view.h"

typedef enum {
    SC_SHADING_TEXTURED,
    SC_SHADING_COLORS,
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
    /* The editor's picture and not the game's: hidden things are left out, and invisible ones are
     * shown faintly. */
    bool editing;
    const ScKey *selected; /* in level order */
    guint selected_count;
    const ScOverlay *overlay; /* may be NULL */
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
