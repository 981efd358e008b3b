#include "editor/exchange/engines/fast64.h"

#define UNLIT_EXTENSION "KHR_materials_unlit"

/* The inputs of the colour combiner, which works out (A - B) * C + D. Zero has a number for each.
 */
enum {
    COMBINED = 0,
    TEXEL = 1,
    PRIMITIVE = 3,
    SHADE = 4,
    ALPHA_ONE = 6,
    ALPHA_ZERO = 7,
    D_ZERO = 7,
    AB_ZERO = 8,
    C_ZERO = 16,
};

/* Fast64's presets of the render mode. */
enum {
    MODE_OPAQUE = 1,
    MODE_CUTOUT = 4,
    MODE_BLEND = 5,
    MODE_FOG = 8
};
enum {
    FILTER_POINT = 0,
    FILTER_BILINEAR = 2
};

typedef struct {
    int a, b, c, d;
} Inputs;

static void set_combiner(json_object *f3d, const char *key, Inputs color, Inputs alpha)
{
    static const char *const keys[] = {"A",       "B",       "C",       "D",
                                       "A_alpha", "B_alpha", "C_alpha", "D_alpha"};
    const int values[] = {color.a, color.b, color.c, color.d, alpha.a, alpha.b, alpha.c, alpha.d};
    json_object *json = sc_gltf_set_object(f3d, key);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        sc_gltf_set_int(json, keys[i], values[i]);
}

static void set_combiners(json_object *f3d, const ScFast64Material *material)
{
    const bool textured = material->png != NULL;
    const bool faded = !material->vertex_alpha && material->material->opacity < 1 &&
                       material->material->alpha_mode != SC_ALPHA_OPAQUE;
    const int factor = material->vertex_alpha ? SHADE : faded ? PRIMITIVE : ALPHA_ONE;
    Inputs alpha = {ALPHA_ZERO, ALPHA_ZERO, ALPHA_ZERO, textured ? TEXEL : factor};
    if (textured && factor != ALPHA_ONE)
        alpha = (Inputs){TEXEL, ALPHA_ZERO, factor, ALPHA_ZERO};
    set_combiner(f3d, "combiner1",
                 textured ? (Inputs){TEXEL, AB_ZERO, SHADE, D_ZERO}
                          : (Inputs){AB_ZERO, AB_ZERO, C_ZERO, SHADE},
                 alpha);
    set_combiner(f3d, "combiner2", (Inputs){AB_ZERO, AB_ZERO, C_ZERO, COMBINED},
                 (Inputs){ALPHA_ZERO, ALPHA_ZERO, ALPHA_ZERO, COMBINED});
    if (!faded)
        return;
    sc_gltf_set_int(f3d, "set_prim", 1);
    sc_gltf_set_floats(f3d, "prim_color", (const float[]){1, 1, 1, material->material->opacity}, 4);
}

static void set_rdp_settings(json_object *f3d, const ScFast64Material *material)
{
    static const int modes[] = {[SC_ALPHA_OPAQUE] = MODE_OPAQUE,
                                [SC_ALPHA_CUTOUT] = MODE_CUTOUT,
                                [SC_ALPHA_BLEND] = MODE_BLEND};
    json_object *json = sc_gltf_set_object(f3d, "rdp_settings");
    sc_gltf_set_int(json, "g_mdsft_cycletype", 1); /* two cycles, which fog needs */
    sc_gltf_set_int(json, "g_cull_back", !material->two_sided);
    sc_gltf_set_int(json, "g_cull_front", 0);
    sc_gltf_set_int(json, "g_fog", material->fog);
    sc_gltf_set_int(json, "g_mdsft_text_filt",
                    material->material->filter == SC_FILTER_NEAREST ? FILTER_POINT
                                                                    : FILTER_BILINEAR);
    sc_gltf_set_int(json, "g_tex_gen", 0);
    sc_gltf_set_int(json, "set_rendermode", 1);
    sc_gltf_set_int(json, "rendermode_preset_cycle_1", MODE_FOG);
    sc_gltf_set_int(json, "rendermode_preset_cycle_2", modes[material->material->alpha_mode]);
}

static void set_axis(json_object *json, int size, ScWrap wrap)
{
    sc_gltf_set_int(json, "low", 0);
    sc_gltf_set_int(json, "high", size - 1);
    sc_gltf_set_int(json, "mask", g_bit_nth_lsf(size, -1));
    sc_gltf_set_int(json, "shift", 0);
    sc_gltf_set_int(json, "clamp", wrap == SC_WRAP_CLAMP);
    sc_gltf_set_int(json, "mirror", wrap == SC_WRAP_MIRROR);
}

static void set_texture(json_object *f3d, const ScFast64Material *material)
{
    json_object *json = sc_gltf_set_object(f3d, "tex0");
    sc_gltf_set_text(sc_gltf_set_object(json, "tex"), "name", material->png);
    set_axis(sc_gltf_set_object(json, "S"), material->format.width, material->material->wrap_u);
    set_axis(sc_gltf_set_object(json, "T"), material->format.height, material->material->wrap_v);
}

/* For other viewers. */
static void add_plain_texture(ScGltfWriter *writer, json_object *json, const char *png)
{
    g_autofree char *uri = g_uri_escape_string(png, NULL, FALSE);
    json_object *image = json_object_new_object();
    sc_gltf_set_text(image, "uri", uri);
    json_object *texture = json_object_new_object();
    sc_gltf_set_int(texture, "source", sc_gltf_writer_add(writer, "images", image));
    sc_gltf_set_int(
        sc_gltf_set_object(sc_gltf_set_object(json, "pbrMetallicRoughness"), "baseColorTexture"),
        "index", sc_gltf_writer_add(writer, "textures", texture));
}

int sc_fast64_material_add(ScGltfWriter *writer, const ScFast64Material *material)
{
    json_object *json = json_object_new_object();
    sc_gltf_set_text(json, "name", material->name);
    sc_gltf_set_object(sc_gltf_set_object(json, "extensions"), UNLIT_EXTENSION);
    json_object *f3d = sc_gltf_set_object(sc_gltf_set_object(json, "extras"), "f3d_mat");
    set_combiners(f3d, material);
    set_rdp_settings(f3d, material);
    if (material->png != NULL) {
        set_texture(f3d, material);
        add_plain_texture(writer, json, material->png);
    }
    const int index = sc_gltf_writer_add(writer, "materials", json);
    if (index == 0)
        sc_gltf_writer_add(writer, "extensionsUsed", json_object_new_string(UNLIT_EXTENSION));
    return index;
}
