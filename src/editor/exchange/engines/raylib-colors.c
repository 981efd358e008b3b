#include "editor/exchange/engines/raylib-colors.h"

/* Light that is no further over the gain is not worth a second triangle. */
#define SLACK 0.02F

static vec3s light_of(ScRgba final, const ScMaterial *material)
{
    return glms_vec3_mul(sc_color_doubled((ScColor){final.r, final.g, final.b}),
                         sc_color_unit(material->color));
}

static ScRgba held_to_one(vec3s light, float gain, uint8_t alpha)
{
    const ScColor color =
        sc_color_from_unit(glms_vec3_divs(light, MAX(glms_vec3_max(light), gain)));
    return (ScRgba){color.r, color.g, color.b, alpha};
}

/* The surface shows the light up to the gain, and the highlight up to 2. Alpha mixes the two. */
static ScRgba highlight_color(vec3s light, float gain)
{
    const float share = (glms_vec3_max(light) - gain) / (SC_RAYLIB_HIGHLIGHT_GAIN - gain);
    return held_to_one(light, gain, sc_byte_round(UINT8_MAX * share));
}

ScDrawBatch *sc_raylib_highlight_new(const ScDrawBatch *draw_batch, const ScLevel *level,
                                     ScGain gain)
{
    const ScMaterial *material = sc_level_material(level, draw_batch->material);
    if (material->alpha_mode != SC_ALPHA_OPAQUE || material->texture == SC_NO_ID)
        return NULL;
    const ScRgba *finals = sc_draw_batch_colors(draw_batch, 0);
    ScDrawBatch *highlight = sc_draw_batch_new(draw_batch->material, 1);
    g_autofree uint16_t *slots = g_new0(uint16_t, draw_batch->positions->len); /* an index + 1 */
    for (guint first = 0; first < draw_batch->indices->len; first += 3) {
        const uint16_t *corners = &g_array_index(draw_batch->indices, uint16_t, first);
        float peak = 0;
        for (int i = 0; i < 3; i++)
            peak = MAX(peak, glms_vec3_max(light_of(finals[corners[i]], material)));
        for (int i = 0; peak > gain.texture + SLACK && i < 3; i++) {
            const uint16_t index = corners[i];
            if (slots[index] == 0) {
                const ScRgba color =
                    highlight_color(light_of(finals[index], material), gain.texture);
                g_array_append_val(highlight->positions,
                                   g_array_index(draw_batch->positions, vec3s, index));
                g_array_append_val(highlight->normals,
                                   g_array_index(draw_batch->normals, vec3s, index));
                g_array_append_val(highlight->uvs, g_array_index(draw_batch->uvs, vec2s, index));
                slots[index] = g_array_append_val(highlight->frames->pdata[0], color)->len;
            }
            const uint16_t slot = slots[index] - 1;
            g_array_append_val(highlight->indices, slot);
        }
    }
    if (highlight->indices->len == 0)
        g_clear_pointer(&highlight, sc_draw_batch_free);
    return highlight;
}

size_t sc_raylib_shade(ScDrawBatch *draw_batch, const ScLevel *level, ScGain gain)
{
    const ScMaterial *material = sc_level_material(level, draw_batch->material);
    GArray *colors = draw_batch->frames->pdata[0];
    const bool opaque = material->alpha_mode == SC_ALPHA_OPAQUE;
    const bool highlighted = opaque && material->texture != SC_NO_ID;
    g_autofree ScAlbedo *albedos =
        highlighted ? NULL : sc_draw_batch_albedos(draw_batch, level, gain);
    const float opacity = material->alpha_mode == SC_ALPHA_BLEND ? material->opacity : 1;
    size_t clipped = 0;
    for (guint i = 0; i < colors->len; i++) {
        ScRgba *color = &g_array_index(colors, ScRgba, i);
        const uint8_t alpha = opaque ? UINT8_MAX : sc_byte_round(color->a * opacity);
        clipped += !highlighted && sc_vertex_is_clipped(*color, gain.light);
        *color = highlighted
                     ? held_to_one(light_of(*color, material), gain.texture, alpha)
                     : held_to_one(
                           glms_vec3_mul(sc_vertex_display_color(*color, &albedos[i]), gain.color),
                           1, alpha);
    }
    return clipped;
}
