/* A material for each of a map's textures, and its sky. */
#include "editor/exchange/map/conversion.h"
#include "editor/image.h"

#include <string.h>

/* What a texture that is missing is taken to measure. */
#define USUAL_SIDE 64
#define LIQUID_OPACITY 0.7F
#define LAVA_OPACITY 0.9F
/* The sky is two flat pyramids. It is this many times as wide as high, and its texture repeats this
 * often from the zenith to the horizon. */
#define SKY_FLATNESS 4
#define SKY_REPEATS 4
/* Textures of this brightness can be seen well in the light that a map gives them. */
#define USUAL_BRIGHTNESS 102.0
/* A vertex can double its texture, and no more. */
#define MOST_EXPOSURE 2.0
/* So that a small change to a map seldom changes all its lights. */
#define EXPOSURE_STEP 0.25

static ScColor plain_color(const char *name)
{
    if (sc_face_role(name) != SC_FACE_LIQUID)
        return (ScColor){128, 128, 128};
    if (strstr(name, "lava") != NULL)
        return (ScColor){255, 96, 16};
    return strstr(name, "slime") != NULL ? (ScColor){72, 128, 40} : (ScColor){64, 96, 144};
}

static uint8_t brightness_of(const ScTexture *texture)
{
    size_t size = 0;
    const ScRgba *pixels = g_bytes_get_data(texture->pixels, &size);
    double sum = 0;
    double weight = 0;
    for (size_t i = 0; i < size / sizeof *pixels; i++) {
        sum += MAX(pixels[i].r, MAX(pixels[i].g, pixels[i].b)) * pixels[i].a;
        weight += pixels[i].a;
    }
    return weight > 0 ? (uint8_t)lround(sum / weight) : 0;
}

/* Takes over the texture, which may be NULL. */
static ScMapLook put_look(ScConversion *conversion, const char *name, ScTexture *owned)
{
    g_autoptr(ScTexture) texture = owned;
    g_autoptr(ScMaterial) material = sc_material_new();
    ScMapLook look = {.width = USUAL_SIDE, .height = USUAL_SIDE};
    sc_text_set(&material->record.name, name);
    material->filter = SC_FILTER_NEAREST;
    if (texture != NULL) {
        look.brightness = brightness_of(texture);
        sc_bytes_take(&texture->pixels, NULL);
    }
    if (texture != NULL && sc_level_put(conversion->level, SC_RECORD(texture), NULL)) {
        material->texture = texture->record.id;
        look.width = texture->width;
        look.height = texture->height;
    } else {
        material->color = plain_color(name);
    }
    if (sc_face_role(name) == SC_FACE_CUTOUT)
        material->alpha_mode = SC_ALPHA_CUTOUT;
    if (sc_face_role(name) == SC_FACE_LIQUID) {
        const bool lava = strstr(name, "lava") != NULL;
        material->alpha_mode = SC_ALPHA_BLEND;
        material->opacity = lava ? LAVA_OPACITY : LIQUID_OPACITY;
        material->double_sided = true;
        material->emissive = lava ? plain_color(name) : (ScColor){0};
    }
    sc_level_put(conversion->level, SC_RECORD(material), NULL);
    look.material = material->record.id;
    return look;
}

ScMapLook sc_look_of(ScConversion *conversion, const char *texture)
{
    ScMapLook *look = g_hash_table_lookup(conversion->looks, texture);
    if (look == NULL) {
        const bool holes = sc_face_role(texture) == SC_FACE_CUTOUT;
        look = g_new(ScMapLook, 1);
        *look = put_look(conversion, texture, sc_library_load(conversion->library, texture, holes));
        g_hash_table_insert(conversion->looks, (gpointer)texture, look);
    }
    return *look;
}

double sc_look_exposure(ScConversion *conversion)
{
    guint counts[UINT8_MAX + 1] = {0};
    for (guint i = 0; i < conversion->surface->len; i++) {
        const ScPolygon *polygon = conversion->surface->pdata[i];
        counts[sc_look_of(conversion, sc_map_side_of(polygon)->face->texture).brightness]++;
    }
    /* By count and not by area, of which a box around the map can have the most. What is missing or
     * wholly black says nothing of the rest. */
    const guint known = conversion->surface->len - counts[0];
    int median = 0;
    for (guint darker = 0; 2 * darker < known;)
        darker += counts[++median];
    const double wanted = median > 0 ? USUAL_BRIGHTNESS / median : 1;
    return CLAMP(round(wanted / EXPOSURE_STEP) * EXPOSURE_STEP, 1, MOST_EXPOSURE);
}

/* Quake's skies hold two layers side by side: clouds with black gaps, and what is behind them. */
static ScTexture *flattened(const ScTexture *layers)
{
    const int side = layers->height;
    const ScRgba *from = g_bytes_get_data(layers->pixels, NULL);
    ScRgba *pixels = g_new(ScRgba, (size_t)side * side);
    for (int i = 0; i < side * side; i++) {
        const ScRgba *cloud = &from[i / side * layers->width + i % side];
        pixels[i] = cloud->a == 0 || cloud->r + cloud->g + cloud->b == 0 ? cloud[side] : *cloud;
        pixels[i].a = UINT8_MAX;
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, sizeof(ScRgba) * side * side);
    ScTexture *texture = sc_texture_from_pixels(bytes, side, side, NULL);
    if (texture != NULL) {
        sc_text_set(&texture->record.name, layers->record.name);
        sc_text_set(&texture->source, layers->source);
    }
    return texture;
}

static ScVertex sky_vertex(float x, float y, float z)
{
    const vec3s position = sc_vec3(x, y / SKY_FLATNESS, z);
    return (ScVertex){position,
                      glms_vec3_normalize(glms_vec3_negate(position)),
                      {{x * SKY_REPEATS, z * SKY_REPEATS}},
                      SC_NEUTRAL_RGBA};
}

ScId sc_look_sky(ScConversion *conversion, const char *texture)
{
    static const float horizon[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}};
    g_autoptr(ScTexture) image = sc_library_load(conversion->library, texture, false);
    if (image == NULL)
        return SC_NO_ID;
    ScTexture *flat =
        image->width == 2 * image->height ? flattened(image) : g_steal_pointer(&image);
    const ScId material = put_look(conversion, texture, flat).material;
    g_autoptr(ScSoup) soup = sc_soup_new();
    for (size_t i = 0; i + 1 < G_N_ELEMENTS(horizon); i++) {
        const ScVertex from = sky_vertex(horizon[i][0], 0, horizon[i][1]);
        const ScVertex to = sky_vertex(horizon[i + 1][0], 0, horizon[i + 1][1]);
        const ScTriangle halves[] = {{{from, to, sky_vertex(0, 1, 0)}, material},
                                     {{to, from, sky_vertex(0, -1, 0)}, material}};
        g_array_append_vals(soup, halves, G_N_ELEMENTS(halves));
    }
    return sc_soup_put(soup, conversion->level, texture, conversion->path, false, NULL);
}
