#include "editor/exchange/gltf/looks.h"

#define UNLIT_EXTENSION "KHR_materials_unlit"
#define GL_REPEAT_WRAP 10497
#define GL_CLAMP_WRAP 33071
#define GL_MIRROR_WRAP 33648

struct ScGltfLooks {
    ScGltfWriter *writer;
    const ScLevel *level;
    GHashTable *materials; /* an id to its index + 1 */
    GHashTable *images;    /* likewise */
    GHashTable *shared;    /* the JSON of a sampler or a texture to its index + 1 */
    int invisible;         /* -1 until it is written */
};

ScGltfLooks *sc_gltf_looks_new(ScGltfWriter *writer, const ScLevel *level)
{
    ScGltfLooks *looks = g_new(ScGltfLooks, 1);
    *looks = (ScGltfLooks){
        .writer = writer,
        .level = level,
        .materials = g_hash_table_new(NULL, NULL),
        .images = g_hash_table_new(NULL, NULL),
        .shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .invisible = -1,
    };
    return looks;
}

void sc_gltf_looks_free(ScGltfLooks *looks)
{
    g_hash_table_unref(looks->materials);
    g_hash_table_unref(looks->images);
    g_hash_table_unref(looks->shared);
    g_free(looks);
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

static int add_once(ScGltfLooks *looks, const char *list, json_object *entry)
{
    const int index = index_in(looks->shared, sc_json_text(entry));
    if (index >= 0)
        return index;
    return remember(looks->shared, g_strdup(sc_json_text(entry)),
                    sc_gltf_writer_add(looks->writer, list, json_object_get(entry)));
}

static int image_of(ScGltfLooks *looks, ScId id)
{
    const int index = index_in(looks->images, GUINT_TO_POINTER(id));
    if (index >= 0)
        return index;
    const ScTexture *texture = sc_level_texture(looks->level, id);
    json_object *image = json_object_new_object();
    sc_gltf_set_text(image, "name", texture->record.name);
    sc_gltf_set_text(image, "mimeType", "image/png");
    sc_gltf_set_int(image, "bufferView", sc_gltf_writer_add_view(looks->writer, texture->png));
    return remember(looks->images, GUINT_TO_POINTER(id),
                    sc_gltf_writer_add(looks->writer, "images", image));
}

static int texture_of(ScGltfLooks *looks, const ScMaterial *material)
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
    sc_gltf_set_int(texture, "sampler", add_once(looks, "samplers", sampler));
    sc_gltf_set_int(texture, "source", image_of(looks, material->texture));
    return add_once(looks, "textures", texture);
}

vec3s sc_gltf_linear_color(ScColor color)
{
    vec3s value = sc_color_unit(color);
    for (int channel = 0; channel < 3; channel++)
        value.raw[channel] = MIN(sc_srgb_to_linear(value.raw[channel]), 1);
    return value;
}

static int add_material(ScGltfLooks *looks, const ScMaterial *material)
{
    static const char *const modes[] = {[SC_ALPHA_CUTOUT] = "MASK", [SC_ALPHA_BLEND] = "BLEND"};
    json_object *json = json_object_new_object();
    sc_gltf_set_text(json, "name", material->record.name);
    json_object *pbr = sc_gltf_set_object(json, "pbrMetallicRoughness");
    const vec4s color = glms_vec4(sc_gltf_linear_color(material->color), material->opacity);
    sc_gltf_set_floats(pbr, "baseColorFactor", color.raw, 4);
    if (material->texture != SC_NO_ID)
        sc_gltf_set_int(sc_gltf_set_object(pbr, "baseColorTexture"), "index",
                        texture_of(looks, material));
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

    const int index = sc_gltf_writer_add(looks->writer, "materials", json);
    if (index == 0)
        sc_gltf_writer_add(looks->writer, "extensionsUsed",
                           json_object_new_string(UNLIT_EXTENSION));
    return index;
}

int sc_gltf_looks_material(ScGltfLooks *looks, ScId material)
{
    const int index = index_in(looks->materials, GUINT_TO_POINTER(material));
    if (index >= 0)
        return index;
    return remember(looks->materials, GUINT_TO_POINTER(material),
                    add_material(looks, sc_level_material(looks->level, material)));
}

int sc_gltf_looks_invisible(ScGltfLooks *looks)
{
    if (looks->invisible < 0) {
        g_autoptr(ScMaterial) material = sc_material_new();
        sc_text_set(&material->record.name, "invisible");
        material->alpha_mode = SC_ALPHA_CUTOUT;
        material->opacity = 0;
        looks->invisible = add_material(looks, material);
    }
    return looks->invisible;
}

int sc_gltf_looks_sprite(ScGltfLooks *looks, ScId texture)
{
    const ScMaterial sampling = {
        .texture = texture,
        .filter = SC_FILTER_NEAREST,
        .wrap_u = SC_WRAP_CLAMP,
        .wrap_v = SC_WRAP_CLAMP,
        .alpha_mode = SC_ALPHA_CUTOUT,
    };
    return texture_of(looks, &sampling);
}
