#include "editor/paint/paint.h"

/* Lightening and darkening stop at these gains, so that a few opposite strokes can still undo
 * them. */
#define MIN_GAIN (1.0F / 64)
#define MAX_GAIN 16.0F
/* A vertex that lies on the rim is inside, whatever rounding says. */
#define RIM_SLACK 1e-4F

bool sc_paint_options_equal(const ScPaintOptions *a, const ScPaintOptions *b)
{
    return a->mode == b->mode && sc_color_equal(a->color, b->color) &&
           a->brightness == b->brightness && a->radius == b->radius && a->strength == b->strength &&
           a->falloff == b->falloff && a->selection_only == b->selection_only;
}

void sc_paint_options_clamp(ScPaintOptions *options)
{
    options->brightness = glm_clamp(options->brightness, 0, SC_MAX_PAINT_BRIGHTNESS);
    options->radius = glm_clamp(options->radius, SC_MIN_PAINT_RADIUS, SC_MAX_PAINT_RADIUS);
    options->strength = glm_clamp(options->strength, 0, 1);
}

static ScColor scaled(ScColor color, float factor)
{
    return sc_color_from_unit(glms_vec3_scale(sc_color_unit(color), factor));
}

/* The vertex colour that colour and brightness stand for. */
static ScColor vertex_color_of(const ScPaintOptions *options)
{
    return scaled(options->color, options->brightness * SC_NEUTRAL_BYTE / UINT8_MAX);
}

void sc_paint_options_take(ScPaintOptions *options, ScColor bytes)
{
    const float top = fmaxf(fmaxf(bytes.r, bytes.g), fmaxf(bytes.b, SC_NEUTRAL_BYTE));
    options->brightness = top / SC_NEUTRAL_BYTE;
    options->color = scaled(bytes, UINT8_MAX / top);
}

float sc_falloff_at(ScFalloff falloff, float share)
{
    if (falloff == SC_FALLOFF_CONSTANT)
        return share <= 1 + RIM_SLACK ? 1 : 0;
    const float left = glm_clamp_zo(1 - share);
    return falloff == SC_FALLOFF_LINEAR ? left : glm_smoothstep(0, 1, left);
}

static vec3s bytes_of(ScColor color)
{
    return sc_vec3(color.r, color.g, color.b);
}

ScVertexPaint sc_vertex_paint_painted(ScVertexPaint vertex_paint, const ScPaintOptions *options,
                                      float weight)
{
    switch (options->mode) {
    case SC_PAINT_COLOR:
        return sc_vertex_paint_mix(
            vertex_paint, (ScVertexPaint){bytes_of(vertex_color_of(options)), 1, vertex_paint.gain},
            weight);
    case SC_PAINT_LIGHTEN:
        vertex_paint.gain =
            fminf(vertex_paint.gain * exp2f(weight), fmaxf(vertex_paint.gain, MAX_GAIN));
        return vertex_paint;
    case SC_PAINT_DARKEN:
        vertex_paint.gain =
            fmaxf(vertex_paint.gain * exp2f(-weight), fminf(vertex_paint.gain, MIN_GAIN));
        return vertex_paint;
    default:
        g_assert(options->mode == SC_PAINT_ERASE);
        return sc_vertex_paint_mix(vertex_paint, SC_NO_PAINT, weight);
    }
}
