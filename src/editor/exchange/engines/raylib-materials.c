#include "editor/exchange/engines/raylib-materials.h"

#include "editor/exchange/engines/raylib-colors.h"
#include "editor/files/image.h"

#define UNLIT_EXTENSION "KHR_materials_unlit"
#define SPRITE_CUTOFF 0.5F

typedef struct {
    ScMaterial material; /* a plain copy, which holds no references */
    float gain;          /* of its texture */
    bool highlight;
} Entry;

struct ScRaylibMaterials {
    ScGltfWriter *writer;
    const ScLevel *level;
    const ScGains *gains;
    GArray *entries; /* Entry */
    GHashTable *indices, *highlights,
        *sprites;         /* the id of a material, or a texture, to its entry + 1 */
    GHashTable *textures; /* all that an image depends on, as text, to its index + 1 */
};

ScRaylibMaterials *sc_raylib_materials_new(ScGltfWriter *writer, const ScLevel *level,
                                           const ScGains *gains)
{
    ScRaylibMaterials *materials = g_new(ScRaylibMaterials, 1);
    *materials = (ScRaylibMaterials){
        .writer = writer,
        .level = level,
        .gains = gains,
        .entries = g_array_new(FALSE, FALSE, sizeof(Entry)),
        .indices = g_hash_table_new(NULL, NULL),
        .highlights = g_hash_table_new(NULL, NULL),
        .sprites = g_hash_table_new(NULL, NULL),
        .textures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return materials;
}

void sc_raylib_materials_free(ScRaylibMaterials *materials)
{
    g_array_unref(materials->entries);
    g_hash_table_unref(materials->indices);
    g_hash_table_unref(materials->highlights);
    g_hash_table_unref(materials->sprites);
    g_hash_table_unref(materials->textures);
    g_free(materials);
}

static int add_once(ScRaylibMaterials *materials, GHashTable *table, ScId id, const Entry *entry)
{
    if (!g_hash_table_contains(table, GUINT_TO_POINTER(id)))
        g_hash_table_insert(
            table, GUINT_TO_POINTER(id),
            GUINT_TO_POINTER(g_array_append_vals(materials->entries, entry, 1)->len));
    return GPOINTER_TO_INT(g_hash_table_lookup(table, GUINT_TO_POINTER(id))) - 1;
}

int sc_raylib_materials_add(ScRaylibMaterials *materials, ScId material)
{
    const Entry entry = {*sc_level_material(materials->level, material),
                         sc_gains_find(materials->gains, material).texture};
    return add_once(materials, materials->indices, material, &entry);
}

int sc_raylib_materials_add_highlight(ScRaylibMaterials *materials, ScId material)
{
    Entry entry = {*sc_level_material(materials->level, material), SC_RAYLIB_HIGHLIGHT_GAIN, true};
    entry.material.flip_book = SC_NO_ID;
    return add_once(materials, materials->highlights, material, &entry);
}

int sc_raylib_materials_add_sprite(ScRaylibMaterials *materials, ScId texture)
{
    const ScMaterial material = {
        .record.name = sc_level_texture(materials->level, texture)->record.name,
        .color = {UINT8_MAX, UINT8_MAX, UINT8_MAX},
        .opacity = 1,
        .texture = texture,
        .filter = SC_FILTER_NEAREST,
        .wrap_u = SC_WRAP_CLAMP,
        .wrap_v = SC_WRAP_CLAMP,
        .alpha_mode = SC_ALPHA_CUTOUT,
        .alpha_cutoff = SPRITE_CUTOFF,
    };
    return add_once(materials, materials->sprites, texture, &(Entry){material, 1});
}

guint sc_raylib_materials_count(const ScRaylibMaterials *materials)
{
    return materials->entries->len;
}

const ScMaterial *sc_raylib_materials_at(const ScRaylibMaterials *materials, guint index)
{
    return &g_array_index(materials->entries, Entry, index).material;
}

vec2s sc_raylib_uv_scale(const ScMaterial *material)
{
    return (vec2s){{material->wrap_u == SC_WRAP_MIRROR ? 0.5F : 1,
                    material->wrap_v == SC_WRAP_MIRROR ? 0.5F : 1}};
}

static ScRgba shown_texel(const Entry *entry, ScRgba texel)
{
    const ScMaterial *material = &entry->material;
    const bool hole = material->alpha_mode == SC_ALPHA_CUTOUT &&
                      texel.a * material->opacity < material->alpha_cutoff * UINT8_MAX;
    if (material->alpha_mode != SC_ALPHA_BLEND)
        texel.a = hole ? 0 : UINT8_MAX;
    return sc_rgba_lit(texel, glms_vec3_fill(entry->gain));
}

static GBytes *png_of(const Entry *entry, const ScTexture *texture, GError **error)
{
    const int width = texture->width << (entry->material.wrap_u == SC_WRAP_MIRROR);
    const int height = texture->height << (entry->material.wrap_v == SC_WRAP_MIRROR);
    const ScRgba *from = g_bytes_get_data(texture->pixels, NULL);
    ScRgba *to = g_new(ScRgba, (size_t)width * height);
    for (int y = 0; y < height; y++) {
        const ScRgba *row = &from[(size_t)MIN(y, 2 * texture->height - 1 - y) * texture->width];
        for (int x = 0; x < width; x++)
            to[(size_t)y * width + x] = shown_texel(entry, row[MIN(x, 2 * texture->width - 1 - x)]);
    }
    g_autoptr(GBytes) pixels = g_bytes_new_take(to, (size_t)width * height * sizeof *to);
    return sc_image_encode_png(pixels, width, height, error);
}

/* -1 on failure. */
static int texture_of(ScRaylibMaterials *materials, const Entry *entry, GError **error)
{
    const ScMaterial *material = &entry->material;
    g_autofree char *key = g_strdup_printf("%u %a %d %a %a %d %d", material->texture, entry->gain,
                                           material->alpha_mode, material->alpha_cutoff,
                                           material->opacity, material->wrap_u, material->wrap_v);
    if (g_hash_table_contains(materials->textures, key))
        return GPOINTER_TO_INT(g_hash_table_lookup(materials->textures, key)) - 1;
    g_autoptr(GBytes) png =
        png_of(entry, sc_level_texture(materials->level, material->texture), error);
    if (png == NULL)
        return -1;
    json_object *image = json_object_new_object();
    sc_gltf_set_text(image, "mimeType", "image/png");
    sc_gltf_set_int(image, "bufferView", sc_gltf_writer_add_view(materials->writer, png));
    json_object *texture = json_object_new_object();
    sc_gltf_set_int(texture, "source", sc_gltf_writer_add(materials->writer, "images", image));
    const int index = sc_gltf_writer_add(materials->writer, "textures", texture);
    g_hash_table_insert(materials->textures, g_steal_pointer(&key), GINT_TO_POINTER(index + 1));
    return index;
}

/* For the helper, in a slot that LoadModel() fills and raylib's own shader does not read. */
static bool add_original(ScRaylibMaterials *materials, const Entry *entry, json_object *json,
                         GError **error)
{
    if (entry->highlight || (entry->gain == 1 && entry->material.alpha_mode != SC_ALPHA_CUTOUT))
        return true;
    Entry original = {entry->material, 1};
    original.material.alpha_mode = SC_ALPHA_BLEND; /* which keeps the alpha */
    const int texture = texture_of(materials, &original, error);
    json_object *slot = sc_gltf_set_object(json, "occlusionTexture");
    sc_gltf_set_int(slot, "index", texture);
    sc_gltf_set_int(slot, "strength", 0);
    return texture >= 0;
}

bool sc_raylib_materials_finish(ScRaylibMaterials *materials, GError **error)
{
    static const char *const modes[] = {[SC_ALPHA_CUTOUT] = "MASK", [SC_ALPHA_BLEND] = "BLEND"};
    for (guint i = 0; i < materials->entries->len; i++) {
        const Entry *entry = &g_array_index(materials->entries, Entry, i);
        json_object *json = json_object_new_object();
        sc_gltf_writer_add(materials->writer, "materials", json);
        sc_gltf_set_text(json, "name", entry->material.record.name);
        sc_gltf_set_text(json, "alphaMode",
                         modes[entry->highlight ? SC_ALPHA_BLEND : entry->material.alpha_mode]);
        sc_gltf_set_object(sc_gltf_set_object(json, "extensions"), UNLIT_EXTENSION);
        json_object *pbr = sc_gltf_set_object(json, "pbrMetallicRoughness");
        if (entry->material.texture == SC_NO_ID)
            continue;
        const int texture = texture_of(materials, entry, error);
        if (texture < 0)
            return false;
        sc_gltf_set_int(sc_gltf_set_object(pbr, "baseColorTexture"), "index", texture);
        if (!add_original(materials, entry, json, error))
            return false;
    }
    if (materials->entries->len > 0)
        sc_gltf_writer_add(materials->writer, "extensionsUsed",
                           json_object_new_string(UNLIT_EXTENSION));
    return true;
}
