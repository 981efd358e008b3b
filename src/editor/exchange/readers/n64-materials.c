#include "editor/exchange/readers/n64-materials.h"

#include "editor/exchange/readers/gltf-textures.h"

#include <string.h>

#define CYCLES 2
#define TEXTURES 2
/* Each cycle of the colour combiner gives (A - B) * C + D. */
#define TERMS 4
/* Fast64 lists the texture formats I4 and I8 first. Their alpha is their brightness. */
#define LAST_INTENSITY_FORMAT 1
/* Shifts over this one enlarge the coordinates, by 16 less the shift. */
#define MAX_RIGHT_SHIFT 10
#define SHIFT_RANGE 16

typedef struct {
    const char *color[TERMS], *alpha[TERMS]; /* the names of the inputs */
} Cycle;

typedef struct {
    Cycle cycles[CYCLES];
    int cycle_count;
    vec4s primitive, environment; /* in display space */
    bool has_alpha_mode;
    ScAlphaMode alpha_mode;
    bool one_sided;
    bool fogged; /* so that fog takes the place of the vertices' alpha */
} Material;

typedef struct {
    vec4s texels[TEXTURES], shade;
} Pixel;

static vec4s input_named(const char *name, const Material *material, const Pixel *pixel,
                         vec4s combined)
{
    const struct {
        const char *start;
        vec4s value;
    } inputs[] = {
        {"COMBINED", combined},
        {"TEXEL0", pixel->texels[0]},
        {"TEXEL1", pixel->texels[1]},
        {"SHADE", pixel->shade},
        {"PRIMITIVE", material->primitive},
        {"ENV", material->environment},
        {"1", glms_vec4_one()},
        {"NOISE", glms_vec4_broadcast(0.5F)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        if (g_str_has_prefix(name, inputs[i].start))
            return g_str_has_suffix(name, "_ALPHA") ? glms_vec4_broadcast(inputs[i].value.w)
                                                    : inputs[i].value;
    }
    return glms_vec4_zero();
}

static vec4s combine(const Material *material, const Pixel *pixel)
{
    vec4s combined = glms_vec4_one();
    for (int i = 0; i < material->cycle_count; i++) {
        vec4s terms[TERMS];
        for (int term = 0; term < TERMS; term++) {
            terms[term] = input_named(material->cycles[i].color[term], material, pixel, combined);
            terms[term].w =
                input_named(material->cycles[i].alpha[term], material, pixel, combined).w;
        }
        combined = glms_vec4_muladd(glms_vec4_sub(terms[0], terms[1]), terms[2], terms[3]);
    }
    return combined;
}

/* Fast64 stores linear colours. One that the material does not set is the game's to set. */
static vec4s color_of(json_object *owner, const char *key, json_object *is_set)
{
    vec4s color = glms_vec4_one();
    if (is_set == NULL || json_object_get_boolean(is_set))
        sc_gltf_floats(owner, key, color.raw, 4);
    return glms_vec4(sc_display_color(glms_vec3(color)), color.w);
}

static bool is_on(json_object *owner, const char *key, bool fallback)
{
    json_object *value = sc_gltf_member(owner, key);
    return value != NULL ? json_object_get_boolean(value) : fallback;
}

static ScAlphaMode mode_of_preset(const char *name)
{
    if (strstr(name, "TEX_EDGE") != NULL || strstr(name, "TEX_TERR") != NULL)
        return SC_ALPHA_CUTOUT;
    const bool blended = strstr(name, "XLU") != NULL || strstr(name, "CLD") != NULL ||
                         strstr(name, "OVL") != NULL || strstr(name, "ADD") != NULL;
    return blended ? SC_ALPHA_BLEND : SC_ALPHA_OPAQUE;
}

static Material read_extension(json_object *n64)
{
    json_object *cycles = sc_gltf_member(sc_gltf_member(n64, "combiner"), "cycles");
    json_object *primitive = sc_gltf_member(n64, "primitive");
    json_object *environment = sc_gltf_member(n64, "environment");
    json_object *geometry =
        sc_gltf_member(sc_gltf_extension(n64, "FAST64_materials_f3d"), "geometryMode");
    json_object *render_mode = sc_gltf_member(sc_gltf_member(n64, "otherModes"), "renderMode");
    Material material = {
        .cycle_count = (int)MIN(sc_gltf_length(cycles), CYCLES),
        .primitive = color_of(primitive, "color", sc_gltf_member(primitive, "set")),
        .environment = color_of(environment, "color", sc_gltf_member(environment, "set")),
        .one_sided = geometry == NULL || is_on(geometry, "cullBack", false),
        .fogged = is_on(geometry, "fog", false),
    };
    for (int i = 0; i < material.cycle_count; i++) {
        json_object *cycle = sc_gltf_entry(cycles, i);
        for (int term = 0; term < TERMS; term++) {
            material.cycles[i].color[term] =
                sc_gltf_string(sc_gltf_entry(sc_gltf_member(cycle, "color"), term));
            material.cycles[i].alpha[term] =
                sc_gltf_string(sc_gltf_entry(sc_gltf_member(cycle, "alpha"), term));
        }
    }
    json_object *presets = sc_gltf_member(render_mode, "presets");
    material.has_alpha_mode = sc_gltf_length(presets) > 0;
    material.alpha_mode =
        mode_of_preset(sc_gltf_string(sc_gltf_entry(presets, sc_gltf_length(presets) - 1)));
    return material;
}

/* In `f3d_mat` a choice is its place in one of Fast64's lists, and a default may be left out. */
static const char *choice(json_object *owner, const char *key, size_t fallback,
                          const char *const *list)
{
    const size_t index = sc_gltf_size(owner, key, fallback);
    return index < g_strv_length((GStrv)list) ? list[index] : "0";
}

static Cycle read_cycle(json_object *json)
{
#define SHARED "TEXEL0", "TEXEL1", "PRIMITIVE", "SHADE", "ENVIRONMENT"
    static const char *const first[] = {"COMBINED", SHARED, "1", "NOISE", NULL};
    static const char *const second[] = {"COMBINED", SHARED, NULL};
    static const char *const factor[] = {"COMBINED",        SHARED,
                                         "SCALE",           "COMBINED_ALPHA",
                                         "TEXEL0_ALPHA",    "TEXEL1_ALPHA",
                                         "PRIMITIVE_ALPHA", "SHADE_ALPHA",
                                         "ENV_ALPHA",       NULL};
    static const char *const plain[] = {"COMBINED", SHARED, "1", NULL};
    static const char *const alpha_factor[] = {"LOD_FRACTION", SHARED, NULL};
#undef SHARED
    enum {
        TEXEL0 = 1,
        SHADE = 4,
        ENVIRONMENT = 5,
        ZERO = UINT8_MAX
    };
    return (Cycle){
        {choice(json, "A", TEXEL0, first), choice(json, "B", ZERO, second),
         choice(json, "C", SHADE, factor), choice(json, "D", ZERO, plain)},
        {choice(json, "A_alpha", ZERO, plain), choice(json, "B_alpha", ZERO, plain),
         choice(json, "C_alpha", ZERO, alpha_factor), choice(json, "D_alpha", ENVIRONMENT, plain)},
    };
}

static ScAlphaMode read_alpha_mode(json_object *f3d, int cycle_count)
{
    /* Only the kind of each preset matters. */
    static const char *const presets[CYCLES][21] = {
        {"", "",    "", "", "TEX_EDGE", "XLU", "XLU", "XLU", "",    "",
         "", "ADD", "", "", "",         "XLU", "XLU", "",    "CLD", "TEX_TERR"},
        {"", "", "", "", "TEX_EDGE", "XLU", "XLU", "XLU", "ADD", "", "", "", "XLU", "XLU", "CLD",
         "OVL", "TEX_TERR"},
    };
    enum {
        SM64_CUTOUT = 4,
        OOT_TRANSPARENT = 1
    };
    json_object *settings = sc_gltf_member(f3d, "rdp_settings");
    if (is_on(settings, "set_rendermode", false))
        return mode_of_preset(choice(
            settings, cycle_count == 1 ? "rendermode_preset_cycle_1" : "rendermode_preset_cycle_2",
            1, presets[cycle_count - 1]));
    json_object *layers = sc_gltf_member(f3d, "draw_layer");
    const size_t layer = sc_gltf_size(layers, "sm64", 1);
    if (layer > SM64_CUTOUT || sc_gltf_size(layers, "oot", 0) == OOT_TRANSPARENT)
        return SC_ALPHA_BLEND;
    return layer == SM64_CUTOUT ? SC_ALPHA_CUTOUT : SC_ALPHA_OPAQUE;
}

static Material read_extras(json_object *f3d)
{
    json_object *settings = sc_gltf_member(f3d, "rdp_settings");
    const int cycle_count = sc_gltf_size(settings, "g_mdsft_cycletype", 0) == 1 ? 2 : 1;
    return (Material){
        {read_cycle(sc_gltf_member(f3d, "combiner1")),
         read_cycle(sc_gltf_member(f3d, "combiner2"))},
        cycle_count,
        color_of(f3d, "prim_color", sc_gltf_member(f3d, "set_prim")),
        color_of(f3d, "env_color", sc_gltf_member(f3d, "set_env")),
        .has_alpha_mode = true,
        .alpha_mode = read_alpha_mode(f3d, cycle_count),
        .one_sided = is_on(settings, "g_cull_back", true),
        .fogged = is_on(settings, "g_fog", false),
    };
}

static ScWrap wrap_of(json_object *axis)
{
    return is_on(axis, "clamp", false)    ? SC_WRAP_CLAMP
           : is_on(axis, "mirror", false) ? SC_WRAP_MIRROR
                                          : SC_WRAP_REPEAT;
}

/* The console shifts coordinates, which count from the top left. */
static vec3s shifted(vec3s to_coordinate, json_object *axis)
{
    const int given = (int)glm_clamp(sc_gltf_float(axis, "shift", 0), -SHIFT_RANGE, SHIFT_RANGE);
    return glms_vec3_scale(to_coordinate,
                           ldexpf(1, given > MAX_RIGHT_SHIFT ? SHIFT_RANGE - given : -given));
}

/* Blender numbers a name that is taken: "wall.png.001". */
static char *file_name_of(json_object *texture)
{
    char *name = g_strdup(sc_gltf_text(sc_gltf_member(texture, "tex"), "name"));
    char *numbered = strstr(name, ".png.");
    if (numbered != NULL)
        numbered[strlen(".png")] = '\0';
    return name;
}

static char *read_texture(ScGltfFile *file, json_object *n64, json_object *f3d, int slot,
                          ScMaterialDescription *material)
{
    json_object *texture = sc_gltf_member(f3d, slot == 0 ? "tex0" : "tex1");
    json_object *info = sc_gltf_member(sc_gltf_member(n64, "textures"), slot == 0 ? "0" : "1");
    json_object *sampler =
        sc_gltf_extension(sc_gltf_file_get(file, sc_gltf_file_get(file, info, "index", "textures"),
                                           "sampler", "samplers"),
                          "FAST64_sampler_n64");
    json_object *fields = sc_gltf_member(sampler, "fields");
    json_object *across = texture != NULL ? sc_gltf_member(texture, "S") : sc_gltf_entry(fields, 0);
    json_object *down = texture != NULL ? sc_gltf_member(texture, "T") : sc_gltf_entry(fields, 1);
    ScSourceMap *map = &material->base_map;
    if (info != NULL)
        *map = sc_gltf_map(file, info);
    char *name = file_name_of(texture);
    if (map->image.reference == NULL && name[0] != '\0') {
        json_object *filter =
            sc_gltf_member(sc_gltf_member(f3d, "rdp_settings"), "g_mdsft_text_filt");
        *map =
            (ScSourceMap){{name, .is_asset = true},
                          map->uv,
                          filter != NULL,
                          json_object_get_int(filter) == 0 ? SC_FILTER_NEAREST : SC_FILTER_LINEAR,
                          wrap_of(across),
                          wrap_of(down)};
    }
    if (sc_gltf_extension(info, "KHR_texture_transform") == NULL) {
        map->uv.to_u = shifted(map->uv.to_u, across);
        map->uv.to_v = shifted(map->uv.to_v, down);
    }
    material->alpha_is_brightness =
        sc_gltf_size(texture, "tex_format", SIZE_MAX) <= LAST_INTENSITY_FORMAT ||
        g_str_equal(sc_gltf_text(sc_gltf_member(sampler, "format"), "texture"), "I") ||
        g_str_has_suffix(name, ".i4.png") || g_str_has_suffix(name, ".i8.png");
    return name;
}

typedef struct {
    bool color, alpha;
} Use;

/* What an input, which is a member of `pixel`, changes of the result. */
static Use use_of(const Material *material, Pixel *pixel, vec4s *input)
{
    const vec4s kept = *input;
    const vec4s before = combine(material, pixel);
    *input = glms_vec4(glms_vec3_zero(), kept.w);
    const bool color = !glms_vec4_eqv(combine(material, pixel), before);
    *input = glms_vec4(glms_vec3(kept), 0);
    const bool alpha = combine(material, pixel).w != before.w;
    *input = kept;
    return (Use){color, alpha};
}

char *sc_n64_material_read(ScGltfFile *file, json_object *json, ScMaterialDescription *material,
                           ScGltfMaterial *made)
{
    json_object *n64 = sc_gltf_extension(json, "FAST64_materials_n64");
    json_object *f3d = sc_gltf_member(sc_gltf_member(json, "extras"), "f3d_mat");
    json_object *is_f3d = sc_gltf_member(sc_gltf_member(json, "extras"), "is_f3d");
    /* With the add-on installed, an ordinary material can have an empty one too. */
    const bool has_extras = sc_gltf_member(f3d, "combiner1") != NULL &&
                            (is_f3d == NULL || json_object_get_boolean(is_f3d));
    if (n64 == NULL && !has_extras)
        return NULL;
    const Material given = has_extras ? read_extras(f3d) : read_extension(n64);

    /* Sconce draws texture x colour x vertex colour, so the colour is what white on white gives.
     * An input counts if it makes a difference half-way, where no other hides it. */
    const vec4s white = glms_vec4_one();
    const vec4s result = combine(&given, &(Pixel){{white, white}, white});
    Pixel probe = {{glms_vec4_broadcast(0.5F), glms_vec4_broadcast(0.6F)},
                   glms_vec4_broadcast(0.7F)};
    const Use shade = use_of(&given, &probe, &probe.shade);
    const Use texels[] = {use_of(&given, &probe, &probe.texels[0]),
                          use_of(&given, &probe, &probe.texels[1])};
    const int slot = !texels[0].color && (texels[1].color || (texels[1].alpha && !texels[0].alpha));
    made->ignores_vertex_color = !shade.color;
    made->ignores_vertex_alpha = !shade.alpha || given.fogged;

    material->color = glms_vec3_clamp(glms_vec3(result), 0, 1);
    material->glow = glms_vec3_zero();
    /* What starts out clear is faded in by the game. */
    material->opacity = result.w > 0 ? MIN(result.w, 1) : 1;
    material->double_sided = !given.one_sided;
    material->has_other_maps = false;
    const bool varies = texels[slot].alpha || !made->ignores_vertex_alpha || material->opacity < 1;
    material->alpha_mode = !varies ? SC_ALPHA_OPAQUE : given.alpha_mode;
    material->has_alpha_mode = given.has_alpha_mode || !varies;
    if (!texels[slot].color && !texels[slot].alpha) {
        material->base_map.image = (ScImageReference){0};
        return NULL;
    }
    char *name = read_texture(file, n64, has_extras ? f3d : NULL, slot, material);
    material->alpha_is_brightness &= texels[slot].alpha && material->alpha_mode != SC_ALPHA_OPAQUE;
    return name;
}
