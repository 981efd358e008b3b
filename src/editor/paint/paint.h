/* What painting does to one vertex. */
#pragma once

#include "model/colors/vertex-paint.h"

#define SC_MIN_PAINT_RADIUS 0.05F
#define SC_MAX_PAINT_RADIUS 64.0F
#define SC_MAX_PAINT_BRIGHTNESS 2.0F

typedef enum {
    SC_PAINT_COLOR,
    SC_PAINT_LIGHTEN,
    SC_PAINT_DARKEN,
    SC_PAINT_SMOOTH,
    SC_PAINT_ERASE,
    SC_PAINT_MODE_COUNT,
} ScPaintMode;

typedef enum {
    SC_FALLOFF_SMOOTH,
    SC_FALLOFF_LINEAR,
    SC_FALLOFF_CONSTANT,
    SC_FALLOFF_COUNT,
} ScFalloff;

typedef struct {
    ScPaintMode mode;
    ScColor color;
    float brightness; /* with white, 1 shows the texture as it is and 2 doubles it */
    float radius;     /* cells */
    float strength;   /* 0 to 1 */
    ScFalloff falloff;
    bool selection_only;
} ScPaintOptions;

#define SC_DEFAULT_PAINT_OPTIONS                                                                   \
    {                                                                                              \
        .color = {255, 176, 96}, .brightness = 1, .radius = 2, .strength = 0.5F                    \
    }

bool sc_paint_options_equal(const ScPaintOptions *a, const ScPaintOptions *b);
void sc_paint_options_clamp(ScPaintOptions *options);
/* Sets colour and brightness so that they stand for this vertex colour. */
void sc_paint_options_take(ScPaintOptions *options, ScColor bytes);

/* From 1 at the centre to 0 beyond the rim; `share` is the distance over the radius. */
float sc_falloff_at(ScFalloff falloff, float share);

/* What a stroke of this weight leaves, in any mode but smoothing. */
ScVertexPaint sc_vertex_paint_painted(ScVertexPaint vertex_paint, const ScPaintOptions *options,
                                      float weight);
