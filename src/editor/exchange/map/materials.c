/* A material for each of a map's textures, and its sky. */
#include "editor/exchange/flip-book.h"
#include "editor/exchange/map/conversion.h"
#include "editor/files/image.h"

#include <string.h>

#define LIQUID_OPACITY 0.7F
#define LAVA_OPACITY 0.9F
/* The sky is two flat pyramids. It is this many times as wide as high, and its texture repeats this
 * often from the zenith to the horizon. */
#define SKY_FLATNESS 4
#define SKY_REPEATS 4

static ScColor plain_color(const char *name)
{
    if (sc_face_role(name) != SC_FACE_LIQUID)
        return (ScColor){128, 128, 128};
    if (strstr(name, "lava") != NULL)
        return (ScColor){255, 96, 16};
    return strstr(name, "slime") != NULL ? (ScColor){72, 128, 40} : (ScColor){64, 96, 144};
}

/* SC_NO_ID for a texture that is no frame of one. */
static ScId put_flip_book(ScConversion *conversion, const char *name)
{
    g_autoptr(GPtrArray) frames = sc_record_list_new();
    for (;;) {
        g_autofree char *next = sc_flip_book_frame_name(name, frames->len);
        ScTexture *frame = next != NULL && sc_texture_library_has(conversion->library, next)
                               ? sc_texture_library_load(conversion->library, next, false)
                               : NULL;
        if (frame == NULL)
            break;
        g_ptr_array_add(frames, frame);
    }
    g_autoptr(ScTexture) strip = sc_flip_book_new(frames);
    if (strip == NULL)
        return SC_NO_ID;
    sc_bytes_take(&strip->pixels, NULL);
    return sc_level_put(conversion->level, SC_RECORD(strip), NULL) ? strip->record.id : SC_NO_ID;
}

/* Takes over the texture, which may be NULL. */
static ScMapMaterial put_material(ScConversion *conversion, const char *name, ScTexture *owned)
{
    g_autoptr(ScTexture) texture = owned;
    g_autoptr(ScMaterial) material = sc_material_new();
    ScMapMaterial map_material = {.width = SC_DEFAULT_TEXTURE_SIDE,
                                  .height = SC_DEFAULT_TEXTURE_SIDE};
    const ScFaceRole role = sc_face_role(name);
    sc_text_set(&material->record.name, name);
    material->filter = SC_FILTER_NEAREST;
    if (texture != NULL) {
        sc_bytes_take(&texture->pixels, NULL);
        /* The images of an editable import reload by themselves, which would undo what was done to
         * these. */
        if (conversion->options.editable && (role == SC_FACE_CUTOUT || role == SC_FACE_SKY))
            sc_text_set(&texture->source, NULL);
    }
    if (texture != NULL && sc_level_put(conversion->level, SC_RECORD(texture), NULL)) {
        material->texture = texture->record.id;
        material->flip_book = put_flip_book(conversion, name);
        map_material.width = texture->width;
        map_material.height = texture->height;
    } else {
        material->color = plain_color(name);
    }
    if (g_str_equal(name, SC_SKIP_TEXTURE))
        material->opacity = 0;
    if (role == SC_FACE_CUTOUT || material->opacity == 0)
        material->alpha_mode = SC_ALPHA_CUTOUT;
    if (role == SC_FACE_LIQUID) {
        const bool lava = strstr(name, "lava") != NULL;
        material->alpha_mode = SC_ALPHA_BLEND;
        material->opacity = lava ? LAVA_OPACITY : LIQUID_OPACITY;
        material->double_sided = true;
        material->emissive = lava ? plain_color(name) : (ScColor){0};
        /* A map lights the shore of its lava with lamps. */
        material->glow_strength = 0;
    }
    sc_level_put(conversion->level, SC_RECORD(material), NULL);
    map_material.material = material->record.id;
    return map_material;
}

ScMapMaterial sc_map_material_of(ScConversion *conversion, const char *texture)
{
    ScMapMaterial *map_material = g_hash_table_lookup(conversion->materials, texture);
    if (map_material == NULL) {
        const ScFaceRole role = sc_face_role(texture);
        map_material = g_new(ScMapMaterial, 1);
        *map_material =
            put_material(conversion, texture,
                         role < SC_FACE_SKY ? sc_texture_library_load(conversion->library, texture,
                                                                      role == SC_FACE_CUTOUT)
                                            : NULL);
        g_hash_table_insert(conversion->materials, (gpointer)texture, map_material);
    }
    return *map_material;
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

ScId sc_map_sky_mesh(ScConversion *conversion, const char *texture)
{
    static const float horizon[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}};
    g_autoptr(ScTexture) image = sc_texture_library_load(conversion->library, texture, false);
    if (image == NULL)
        return SC_NO_ID;
    ScTexture *flat =
        image->width == 2 * image->height ? flattened(image) : g_steal_pointer(&image);
    const ScMapMaterial sky = put_material(conversion, texture, flat);
    g_hash_table_insert(conversion->materials, (gpointer)texture, g_memdup2(&sky, sizeof sky));
    const ScId material = sky.material;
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
