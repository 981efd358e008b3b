#include "editor/console/texture-formats.h"

#include "editor/console/quantize.h"
#include "editor/console/texel-weights.h"
#include "model/base/resize.h"

#include <math.h>
#include <string.h>

/* About 3 of 255, which is less than half a step of 5 bits. */
#define UNNOTICED_ERROR 9.0F
/* Less for a mean by use, which hides what small faces lose. */
#define UNNOTICED_WEIGHTED_ERROR 3.0F
/* With more texels than this between clear and solid, one bit of alpha will not do. */
#define SOFT_SHARE 0.25

/* All that the formats depend on, but for the weights. */
typedef struct {
    ScId id;
    GBytes *pixels;
    ScPlatform platform;
    ScTextureFormat largest; /* its bits are 0 unless they were chosen by hand */
    bool sized_by_hand;
    ScAlphaMode alpha_mode;
    float alpha_cutoff;
    bool always_blends;
} Inputs;

struct ScTextureFormats {
    Inputs inputs;
    ScRgba *reference; /* at the largest size */
    uint32_t *weights; /* of its texels; NULL if all are alike */
    GArray *choices;
    ScFittedTexture *converted; /* the last one; may be NULL */
};

static int nearest_side(double texels)
{
    return (int)CLAMP(exp2(round(log2(texels))), SC_MIN_CONSOLE_TEXTURE_SIDE,
                      SC_MAX_CONSOLE_TEXTURE_SIDE);
}

static ScTextureFormat largest_format(const ScTextureUse *use, ScPlatform platform)
{
    const ScTexture *texture = use->texture;
    const int height = texture->height / use->frames;
    vec2s wanted = use->seen;
    if (texture->console_size != SC_CONSOLE_SIZE_AUTO) {
        const int side = SC_MIN_CONSOLE_TEXTURE_SIDE << (texture->console_size - SC_CONSOLE_SIZE_8);
        wanted = glms_vec2_scale((vec2s){{texture->width, height}},
                                 (float)side / MAX(texture->width, height));
    }
    const int bits = texture->console_depth != SC_CONSOLE_DEPTH_AUTO
                         ? 4 << (texture->console_depth - SC_CONSOLE_DEPTH_4)
                         : 0;
    return (ScTextureFormat){nearest_side(MIN(wanted.x, texture->width)),
                             nearest_side(MIN(wanted.y, height)), use->frames,
                             platform == SC_PLATFORM_PS1 ? MIN(bits, 16) : bits};
}

static Inputs inputs_of(const ScTextureUse *use, ScPlatform platform)
{
    return (Inputs){use->texture->record.id,
                    use->texture->pixels,
                    platform,
                    largest_format(use, platform),
                    use->texture->console_size != SC_CONSOLE_SIZE_AUTO,
                    use->alpha_mode,
                    use->alpha_cutoff,
                    use->always_blends};
}

static bool same_format(ScTextureFormat a, ScTextureFormat b)
{
    return a.width == b.width && a.height == b.height && a.frames == b.frames && a.bits == b.bits;
}

static bool same_weights(const ScTextureFormats *formats, const ScTextureUse *use)
{
    const ScTextureFormat largest = formats->inputs.largest;
    g_autofree uint32_t *now = sc_texel_weights(use, largest.width, largest.height);
    if (now == NULL || formats->weights == NULL)
        return now == formats->weights;
    return memcmp(now, formats->weights, sizeof *now * largest.width * largest.height) == 0;
}

bool sc_texture_formats_suit(const ScTextureFormats *formats, const ScTextureUse *use,
                             ScPlatform platform)
{
    const Inputs *old = &formats->inputs;
    const Inputs now = inputs_of(use, platform);
    return old->id == now.id && old->pixels == now.pixels && old->platform == now.platform &&
           same_format(old->largest, now.largest) && old->sized_by_hand == now.sized_by_hand &&
           old->alpha_mode == now.alpha_mode && old->alpha_cutoff == now.alpha_cutoff &&
           old->always_blends == now.always_blends && same_weights(formats, use);
}

static size_t texel_count(ScTextureFormat format)
{
    return (size_t)format.width * format.height * format.frames;
}

/* Frame by frame, so that none bleeds into the next. */
static ScRgba *new_reference(const Inputs *inputs, const ScTexture *texture)
{
    const ScTextureFormat format = inputs->largest;
    const int height = texture->height / format.frames;
    const size_t old_size = (size_t)texture->width * height;
    const size_t new_size = (size_t)format.width * format.height;
    ScRgba *reference = g_new(ScRgba, texel_count(format));
    for (int frame = 0; frame < format.frames; frame++) {
        const ScRgba *pixels = (const ScRgba *)g_bytes_get_data(texture->pixels, NULL);
        g_autofree ScRgba *old = g_memdup2(&pixels[frame * old_size], old_size * sizeof *old);
        for (size_t i = 0; inputs->alpha_mode == SC_ALPHA_OPAQUE && i < old_size; i++)
            old[i].a = UINT8_MAX;
        g_autofree ScRgba *resized =
            sc_pixels_resize(old, texture->width, height, format.width, format.height);
        memcpy(&reference[frame * new_size], resized, new_size * sizeof *resized);
    }
    return reference;
}

static ScRgba *new_resized(const ScTextureFormats *formats, ScTextureFormat format)
{
    const ScTextureFormat largest = formats->inputs.largest;
    return sc_pixels_resize_weighted(formats->reference, formats->weights, largest.width,
                                     largest.height * largest.frames, format.width,
                                     format.height * format.frames);
}

/* The sum of those that each texel of `format` stands for. NULL if all are alike. */
static uint32_t *new_resized_weights(const ScTextureFormats *formats, ScTextureFormat format)
{
    if (formats->weights == NULL)
        return NULL;
    const ScTextureFormat largest = formats->inputs.largest;
    const size_t across = largest.width / format.width;
    const size_t down = largest.height / format.height;
    uint32_t *sums = g_new0(uint32_t, texel_count(format));
    for (size_t y = 0; y < (size_t)largest.height * largest.frames; y++) {
        for (size_t x = 0; x < (size_t)largest.width; x++)
            sums[y / down * format.width + x / across] += formats->weights[y * largest.width + x];
    }
    return sums;
}

static uint8_t stored_alpha(const Inputs *inputs, uint8_t byte)
{
    const float alpha = byte / 255.0F;
    if (inputs->alpha_mode != SC_ALPHA_BLEND)
        return alpha >= inputs->alpha_cutoff ? UINT8_MAX : 0;
    if (inputs->platform != SC_PLATFORM_PS1)
        return byte >= SC_HALF_ALPHA ? UINT8_MAX : 0;
    if (alpha < SC_PS1_HOLE_BELOW)
        return 0;
    return alpha >= SC_PS1_SOLID_FROM ? UINT8_MAX : SC_HALF_ALPHA;
}

/* A filter mixes a hole's colour into the texels beside it, so holes take the mean of the rest. */
static void fill_holes(ScRgba *pixels, size_t count)
{
    vec3s sum = {0};
    float shown = 0;
    for (size_t i = 0; i < count; i++) {
        if (pixels[i].a == 0)
            continue;
        sum = glms_vec3_add(sum, (vec3s){{pixels[i].r, pixels[i].g, pixels[i].b}});
        shown++;
    }
    const vec3s mean = glms_vec3_divs(sum, MAX(shown, 1));
    for (size_t i = 0; i < count; i++) {
        if (pixels[i].a == 0)
            pixels[i] =
                (ScRgba){sc_byte_round(mean.r), sc_byte_round(mean.g), sc_byte_round(mean.b)};
    }
}

static void reduce_colors(const ScTextureFormats *formats, ScFittedTexture *fitted, ScRgba *pixels)
{
    const size_t count = texel_count(fitted->format);
    const int colors = sc_texture_format_colors(fitted->format);
    for (size_t i = 0; i < count; i++)
        pixels[i].a = stored_alpha(&formats->inputs, pixels[i].a);
    fill_holes(pixels, count);
    if (colors == 0) {
        for (size_t i = 0; i < count; i++)
            pixels[i] = sc_rgba_to_15_bits(pixels[i]);
        return;
    }
    uint8_t *indices = g_malloc(count);
    g_autofree uint32_t *weights = new_resized_weights(formats, fitted->format);
    const ScImagePalette palette = sc_quantize(pixels, weights, count, colors, indices);
    for (size_t i = 0; i < count; i++)
        pixels[i] = palette.colors[indices[i]];
    fitted->indices = g_bytes_new_take(indices, count);
    fitted->palette = g_bytes_new(palette.colors, palette.count * sizeof(ScRgba));
}

/* As much as makes its brightest texel white. */
static float gain_of(const ScRgba *pixels, size_t count)
{
    uint8_t peak = 1;
    for (size_t i = 0; i < count; i++)
        peak = MAX(MAX(peak, pixels[i].r), MAX(pixels[i].g, pixels[i].b));
    return MIN((float)UINT8_MAX / peak, 2);
}

ScFittedTexture *sc_texture_formats_convert(ScTextureFormats *formats, ScTextureFormat format)
{
    if (formats->converted != NULL && same_format(formats->converted->format, format))
        return sc_fitted_texture_ref(formats->converted);
    const Inputs *inputs = &formats->inputs;
    const bool blended = inputs->alpha_mode == SC_ALPHA_BLEND;
    ScFittedTexture *fitted = sc_fitted_texture_new();
    *fitted = (ScFittedTexture){inputs->id,
                                g_bytes_ref(inputs->pixels),
                                format,
                                blended,
                                .always_blends = blended && inputs->always_blends,
                                .image = sc_texture_new()};
    ScRgba *pixels = new_resized(formats, format);
    if (format.bits < 32)
        reduce_colors(formats, fitted, pixels);
    fitted->gain = inputs->platform == SC_PLATFORM_N64 ? gain_of(pixels, texel_count(format)) : 1;
    fitted->image->width = format.width;
    fitted->image->height = format.height * format.frames;
    fitted->image->pixels = g_bytes_new_take(pixels, texel_count(format) * sizeof *pixels);
    g_clear_pointer(&formats->converted, sc_fitted_texture_unref);
    formats->converted = fitted;
    return sc_fitted_texture_ref(fitted);
}

/* What a filter shows at a place in texels. */
static ScRgba filtered(const ScRgba *pixels, int width, int height, vec2s place)
{
    /* One repeat further on, so that nothing is negative. */
    const float x = place.x - 0.5F + width;
    const float y = place.y - 0.5F + height;
    vec4s sum = {0};
    for (int corner = 0; corner < 4; corner++) {
        const int column = (int)x + corner % 2;
        const int row = (int)y + corner / 2;
        const ScRgba pixel = pixels[row % height * width + column % width];
        sum = glms_vec4_add(sum, glms_vec4_scale((vec4s){{pixel.r, pixel.g, pixel.b, pixel.a}},
                                                 (1 - fabsf(x - column)) * (1 - fabsf(y - row))));
    }
    return (ScRgba){sc_byte_round(sum.x), sc_byte_round(sum.y), sc_byte_round(sum.z),
                    sc_byte_round(sum.w)};
}

/* Of pixels in `format`, enlarged. Scaling by use keeps a swatch of an atlas at any size, so there
 * half of the error is through the Nintendo 64's filter, which mixes in the neighbours. */
static float error_of(const ScTextureFormats *formats, const ScRgba *pixels, ScTextureFormat format)
{
    const ScTextureFormat largest = formats->inputs.largest;
    const size_t across = largest.width / format.width;
    const size_t down = largest.height / format.height;
    double sum = 0;
    double total = 0;
    const bool filters = formats->weights != NULL && formats->inputs.platform == SC_PLATFORM_N64;
    for (size_t y = 0; y < (size_t)largest.height * largest.frames; y++) {
        for (size_t x = 0; x < (size_t)largest.width; x++) {
            const size_t at = y * largest.width + x;
            const double weight = formats->weights != NULL ? formats->weights[at] : 1;
            const vec2s place = {{(x + 0.5F) / across, (y + 0.5F) / down}};
            float error =
                sc_rgba_error(formats->reference[at], pixels[y / down * format.width + x / across]);
            if (filters)
                error = (error + sc_rgba_error(formats->reference[at],
                                               filtered(pixels, format.width,
                                                        format.height * format.frames, place))) /
                        2;
            sum += weight * error;
            total += weight;
        }
    }
    return (float)(sum / total);
}

static bool has_soft_alpha(const ScTextureFormats *formats)
{
    double shown = 0;
    double soft = 0;
    for (size_t i = 0; i < texel_count(formats->inputs.largest); i++) {
        const float alpha = formats->reference[i].a / 255.0F;
        shown += alpha >= SC_PS1_HOLE_BELOW;
        soft += alpha >= SC_PS1_HOLE_BELOW && alpha < SC_PS1_SOLID_FROM;
    }
    return formats->inputs.alpha_mode == SC_ALPHA_BLEND && soft > SOFT_SHARE * shown;
}

/* False at the smallest size. */
static bool halve(ScTextureFormat *format)
{
    int *longer = format->width > format->height ? &format->width : &format->height;
    *longer /= 2;
    return *longer >= SC_MIN_CONSOLE_TEXTURE_SIDE;
}

/* The colours are reduced at the first size only: they lose about as much at the others. */
static void add_choices(ScTextureFormats *formats, int bits)
{
    const Inputs *inputs = &formats->inputs;
    ScTextureFormat format = inputs->largest;
    format.bits = bits;
    const guint first = formats->choices->len;
    float color_error = 0;
    do {
        if (!sc_platform_takes_format(inputs->platform, format))
            continue;
        g_autofree ScRgba *resized = new_resized(formats, format);
        const float size_error = error_of(formats, resized, format);
        if (formats->choices->len == first) {
            g_autoptr(ScFittedTexture) fitted = sc_texture_formats_convert(formats, format);
            const ScRgba *pixels = g_bytes_get_data(fitted->image->pixels, NULL);
            color_error = error_of(formats, pixels, format) - size_error;
        }
        const ScFormatChoice choice = {format, size_error + color_error};
        g_array_append_val(formats->choices, choice);
    } while (!(inputs->sized_by_hand && formats->choices->len > first) && halve(&format));
}

static void drop_smaller_sizes(GArray *choices)
{
    size_t most = 0;
    for (guint i = 0; i < choices->len; i++)
        most = MAX(most, texel_count(g_array_index(choices, ScFormatChoice, i).format));
    for (guint i = choices->len; i-- > 0;) {
        if (texel_count(g_array_index(choices, ScFormatChoice, i).format) < most)
            g_array_remove_index(choices, i);
    }
}

static void drop_wasteful(GArray *choices, float unnoticed)
{
    float least = INFINITY;
    for (guint i = 0; i < choices->len; i++)
        least = fminf(least, g_array_index(choices, ScFormatChoice, i).error);
    size_t enough = SIZE_MAX;
    for (guint i = 0; i < choices->len; i++) {
        const ScFormatChoice *choice = &g_array_index(choices, ScFormatChoice, i);
        if (choice->error <= least + unnoticed)
            enough = MIN(enough, sc_texture_format_bytes(choice->format));
    }
    for (guint i = choices->len; i-- > 0;) {
        if (sc_texture_format_bytes(g_array_index(choices, ScFormatChoice, i).format) > enough)
            g_array_remove_index(choices, i);
    }
}

ScTextureFormats *sc_texture_formats_new(const ScTextureUse *use, ScPlatform platform)
{
    ScTextureFormats *formats = g_new0(ScTextureFormats, 1);
    formats->inputs = inputs_of(use, platform);
    g_bytes_ref(formats->inputs.pixels);
    formats->reference = new_reference(&formats->inputs, use->texture);
    formats->weights =
        sc_texel_weights(use, formats->inputs.largest.width, formats->inputs.largest.height);
    formats->choices = g_array_new(FALSE, FALSE, sizeof(ScFormatChoice));
    if (formats->inputs.largest.bits != 0) {
        add_choices(formats, formats->inputs.largest.bits);
    } else if (platform == SC_PLATFORM_N64 && has_soft_alpha(formats)) {
        add_choices(formats, 32);
    } else {
        for (int bits = 16; bits >= 4; bits /= 2)
            add_choices(formats, bits);
    }
    if (formats->inputs.sized_by_hand)
        drop_smaller_sizes(formats->choices);
    drop_wasteful(formats->choices,
                  formats->weights != NULL ? UNNOTICED_WEIGHTED_ERROR : UNNOTICED_ERROR);
    return formats;
}

void sc_texture_formats_free(ScTextureFormats *formats)
{
    g_bytes_unref(formats->inputs.pixels);
    g_free(formats->reference);
    g_free(formats->weights);
    g_array_unref(formats->choices);
    g_clear_pointer(&formats->converted, sc_fitted_texture_unref);
    g_free(formats);
}

const GArray *sc_texture_formats_choices(const ScTextureFormats *formats)
{
    return formats->choices;
}
