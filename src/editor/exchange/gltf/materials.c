#include "editor/exchange/gltf/materials.h"

#include "editor/files/image.h"

#define UNLIT_EXTENSION "KHR_materials_unlit"
#define GL_REPEAT_WRAP 10497
#define GL_CLAMP_WRAP 33071
#define GL_MIRROR_WRAP 33648

typedef struct {
    const ScTexture *texture;
    float gain;
} Image;

struct ScGltfMaterials {
    ScGltfWriter *writer;
    const ScLevel *level;
    const ScGains *gains;
    GHashTable *indices; /* a material's id to its index + 1 */
    GArray *images;      /* Image, as in the file */
    GHashTable *shared;  /* the JSON of a sampler, an image or a texture to its index + 1 */
    int invisible;       /* -1 until it is written */
};

ScGltfMaterials *sc_gltf_materials_new(ScGltfWriter *writer, const ScLevel *level,
                                       const ScGains *gains)
{
    ScGltfMaterials *materials = g_new(ScGltfMaterials, 1);
    *materials = (ScGltfMaterials){
        .writer = writer,
        .level = level,
        .gains = gains,
        .indices = g_hash_table_new(NULL, NULL),
        .images = g_array_new(FALSE, FALSE, sizeof(Image)),
        .shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .invisible = -1,
    };
    return materials;
}

void sc_gltf_materials_free(ScGltfMaterials *materials)
{
    g_hash_table_unref(materials->indices);
    g_array_unref(materials->images);
    g_hash_table_unref(materials->shared);
    g_free(materials);
}

/* -1 when the table lacks the key. */
static int index_in(GHashTable *table, gconstpointer key)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(table, key)) - 1;
}

static int remember(GHashTable *table, gpointer key, int index)
{
    g_hash_table_insert(table, key, GINT_TO_POINTER(index + 1));
    return index;
}

static int add_once(ScGltfMaterials *materials, const char *list, json_object *entry)
{
    const int index = index_in(materials->shared, sc_json_text(entry));
    if (index >= 0)
        return index;
    return remember(materials->shared, g_strdup(sc_json_text(entry)),
                    sc_gltf_writer_add(materials->writer, list, json_object_get(entry)));
}

static json_object *add_extras(json_object *owner)
{
    return sc_gltf_set_object(sc_gltf_set_object(owner, "extras"), SC_GLTF_EXTRAS_KEY);
}

static int image_of(ScGltfMaterials *materials, ScId id, float gain)
{
    const ScTexture *texture = sc_level_texture(materials->level, id);
    g_autoptr(json_object) image = json_object_new_object();
    sc_gltf_set_text(image, "name", texture->record.name);
    sc_gltf_set_text(image, "mimeType", "image/png");
    json_object *extras = add_extras(image);
    sc_gltf_set_int(extras, "id", id);
    sc_gltf_set_float(extras, "texture_gain", gain);
    const int index = add_once(materials, "images", image);
    if ((guint)index == materials->images->len)
        g_array_append_val(materials->images, ((Image){texture, gain}));
    return index;
}

static int texture_of(ScGltfMaterials *materials, const ScMaterial *material, float gain)
{
    static const int wraps[] = {
        [SC_WRAP_REPEAT] = GL_REPEAT_WRAP,
        [SC_WRAP_CLAMP] = GL_CLAMP_WRAP,
        [SC_WRAP_MIRROR] = GL_MIRROR_WRAP,
    };
    const bool nearest = material->filter == SC_FILTER_NEAREST;
    const int near = nearest ? SC_GLTF_NEAREST : SC_GLTF_LINEAR;
    const int mipmapped = nearest ? SC_GLTF_NEAREST_MIPMAP_NEAREST : SC_GLTF_LINEAR_MIPMAP_LINEAR;
    g_autoptr(json_object) sampler = json_object_new_object();
    sc_gltf_set_int(sampler, "magFilter", near);
    /* As in the viewport, cut-outs have no mipmaps, which would thin distant leaves. */
    sc_gltf_set_int(sampler, "minFilter",
                    material->alpha_mode == SC_ALPHA_CUTOUT ? near : mipmapped);
    sc_gltf_set_int(sampler, "wrapS", wraps[material->wrap_u]);
    sc_gltf_set_int(sampler, "wrapT", wraps[material->wrap_v]);
    g_autoptr(json_object) texture = json_object_new_object();
    sc_gltf_set_int(texture, "sampler", add_once(materials, "samplers", sampler));
    sc_gltf_set_int(texture, "source", image_of(materials, material->texture, gain));
    return add_once(materials, "textures", texture);
}

static vec3s to_linear(vec3s value)
{
    for (int channel = 0; channel < 3; channel++)
        value.raw[channel] = MIN(sc_srgb_to_linear(value.raw[channel]), 1);
    return value;
}

vec3s sc_gltf_linear_color(ScColor color)
{
    return to_linear(sc_color_unit(color));
}

static void add_animation(ScGltfMaterials *materials, const ScMaterial *material, float gain,
                          json_object *extras)
{
    if (material->scroll[0] != 0 || material->scroll[1] != 0)
        sc_gltf_set_floats(extras, "scroll", material->scroll, 2);
    const int frames = sc_flip_book_frames(sc_level_texture(materials->level, material->flip_book),
                                           sc_level_texture(materials->level, material->texture));
    if (frames < 2)
        return;
    ScMaterial sampling = *material;
    sampling.texture = material->flip_book;
    json_object *flip_book = sc_gltf_set_object(extras, "flip_book");
    sc_gltf_set_int(flip_book, "texture", texture_of(materials, &sampling, gain));
    sc_gltf_set_int(flip_book, "frames", frames);
    sc_gltf_set_float(flip_book, "frame_rate", material->frame_rate);
}

static int add_material(ScGltfMaterials *materials, const ScMaterial *material, ScGain gain)
{
    static const char *const modes[] = {[SC_ALPHA_CUTOUT] = "MASK", [SC_ALPHA_BLEND] = "BLEND"};
    json_object *json = json_object_new_object();
    sc_gltf_set_text(json, "name", material->record.name);
    json_object *pbr = sc_gltf_set_object(json, "pbrMetallicRoughness");
    const vec4s color = glms_vec4(to_linear(gain.color), material->opacity);
    sc_gltf_set_floats(pbr, "baseColorFactor", color.raw, 4);
    if (material->texture != SC_NO_ID)
        sc_gltf_set_int(sc_gltf_set_object(pbr, "baseColorTexture"), "index",
                        texture_of(materials, material, gain.texture));
    /* Dull, and not the default of metal, for a viewer that lacks the extension. */
    sc_gltf_set_int(pbr, "metallicFactor", 0);
    const vec3s glow = sc_gltf_linear_color(material->emissive);
    if (glms_vec3_max(glow) > 0)
        sc_gltf_set_floats(json, "emissiveFactor", glow.raw, 3);
    sc_gltf_set_text(json, "alphaMode", modes[material->alpha_mode]);
    if (material->alpha_mode == SC_ALPHA_CUTOUT)
        sc_gltf_set_float(json, "alphaCutoff", material->alpha_cutoff);
    if (material->double_sided)
        sc_gltf_set_bool(json, "doubleSided", true);
    sc_gltf_set_object(sc_gltf_set_object(json, "extensions"), UNLIT_EXTENSION);
    json_object *extras = add_extras(json);
    sc_gltf_set_float(extras, "light_gain", gain.light);
    sc_gltf_set_float(extras, "texture_gain", gain.texture);
    if (material->glow_strength != 1)
        sc_gltf_set_float(extras, "glow_strength", material->glow_strength);
    add_animation(materials, material, gain.texture, extras);
    if (material->alpha_mode == SC_ALPHA_BLEND && material->ps1_blend != SC_PS1_BLEND_AVERAGE)
        sc_gltf_set_text(
            extras, "ps1_blend",
            sc_record_property(SC_KIND_MATERIAL, "ps1_blend")->choices[material->ps1_blend].word);

    const int index = sc_gltf_writer_add(materials->writer, "materials", json);
    if (index == 0)
        sc_gltf_writer_add(materials->writer, "extensionsUsed",
                           json_object_new_string(UNLIT_EXTENSION));
    return index;
}

int sc_gltf_materials_add(ScGltfMaterials *materials, ScId material)
{
    const int index = index_in(materials->indices, GUINT_TO_POINTER(material));
    if (index >= 0)
        return index;
    return remember(materials->indices, GUINT_TO_POINTER(material),
                    add_material(materials, sc_level_material(materials->level, material),
                                 sc_gains_find(materials->gains, material)));
}

int sc_gltf_materials_invisible(ScGltfMaterials *materials)
{
    if (materials->invisible < 0) {
        g_autoptr(ScMaterial) material = sc_material_new();
        sc_text_set(&material->record.name, "invisible");
        material->alpha_mode = SC_ALPHA_CUTOUT;
        material->opacity = 0;
        materials->invisible = add_material(materials, material, sc_gain_none(material));
    }
    return materials->invisible;
}

int sc_gltf_materials_sprite(ScGltfMaterials *materials, ScId texture)
{
    const ScMaterial sampling = {
        .texture = texture,
        .filter = SC_FILTER_NEAREST,
        .wrap_u = SC_WRAP_CLAMP,
        .wrap_v = SC_WRAP_CLAMP,
        .alpha_mode = SC_ALPHA_CUTOUT,
    };
    return texture_of(materials, &sampling, 1);
}

static bool write_image(ScGltfWriter *writer, const Image *image, json_object *json, GError **error)
{
    const ScTexture *texture = image->texture;
    g_autoptr(GBytes) png = sc_brightened_png(texture, image->gain, error);
    if (png == NULL)
        return false;
    sc_gltf_set_int(json, "bufferView", sc_gltf_writer_add_view(writer, png));
    g_autoptr(GBytes) lost = sc_overflow_pixels(texture, image->gain);
    if (lost == NULL)
        return true;
    g_autoptr(GBytes) overflow = sc_image_encode_png(lost, texture->width, texture->height, error);
    if (overflow == NULL)
        return false;
    json_object *extras = sc_gltf_member(sc_gltf_member(json, "extras"), SC_GLTF_EXTRAS_KEY);
    sc_gltf_set_int(extras, "overflow", sc_gltf_writer_add_view(writer, overflow));
    return true;
}

bool sc_gltf_materials_finish(ScGltfMaterials *materials, ScProgress *progress, GError **error)
{
    json_object *list = sc_gltf_member(sc_gltf_writer_root(materials->writer), "images");
    for (guint i = 0; i < materials->images->len; i++) {
        if (sc_progress_cancelled(progress, error) ||
            !write_image(materials->writer, &g_array_index(materials->images, Image, i),
                         sc_gltf_entry(list, i), error))
            return false;
    }
    return true;
}
