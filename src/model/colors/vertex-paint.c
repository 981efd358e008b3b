#include "model/colors/vertex-paint.h"

ScVertexPaint sc_vertex_paint_of(const ScTile *tile, uint32_t vertex)
{
    ScVertexPaint vertex_paint = SC_NO_PAINT;
    if (tile->paint_gain != NULL)
        vertex_paint.gain = ((const float *)g_bytes_get_data(tile->paint_gain, NULL))[vertex];
    if (tile->paint_color != NULL) {
        const ScRgba paint = ((const ScRgba *)g_bytes_get_data(tile->paint_color, NULL))[vertex];
        vertex_paint.coverage = (float)paint.a / UINT8_MAX;
        vertex_paint.color =
            glms_vec3_scale(sc_vec3(paint.r, paint.g, paint.b), vertex_paint.coverage);
    }
    return vertex_paint;
}

ScVertexPaint sc_vertex_paint_step(ScVertexPaint sum, ScVertexPaint vertex_paint, float weight)
{
    return (ScVertexPaint){sc_vec3_step(sum.color, vertex_paint.color, weight),
                           sum.coverage + vertex_paint.coverage * weight,
                           sum.gain + vertex_paint.gain * weight};
}

ScVertexPaint sc_vertex_paint_mix(ScVertexPaint from, ScVertexPaint to, float share)
{
    /* This form is exact when both are equal, but not when `share` is 1. */
    return share < 1 ? sc_vertex_paint_step(from, sc_vertex_paint_step(to, from, -1), share) : to;
}

ScRgba sc_vertex_paint_bytes(ScVertexPaint vertex_paint)
{
    const uint8_t coverage = sc_byte_round(vertex_paint.coverage * UINT8_MAX);
    if (coverage == 0)
        return (ScRgba){0};
    const vec3s color = glms_vec3_divs(vertex_paint.color, vertex_paint.coverage);
    return (ScRgba){sc_byte_round(color.r), sc_byte_round(color.g), sc_byte_round(color.b),
                    coverage};
}

void sc_tile_set_paint(ScTile *tile, const float *gains, const ScRgba *colors, guint count)
{
    guint plain = 0;
    while (plain < count && gains[plain] == 1)
        plain++;
    sc_bytes_take(&tile->paint_gain,
                  plain < count ? g_bytes_new(gains, count * sizeof *gains) : NULL);
    guint bare = 0;
    while (bare < count && colors[bare].a == 0)
        bare++;
    sc_bytes_take(&tile->paint_color,
                  bare < count ? g_bytes_new(colors, count * sizeof *colors) : NULL);
}
