#include "editor/exchange/scene/materials.h"

/* A cut-off of 0 makes no holes in glTF, but Blender showed its author holes where alpha is 0. */
#define MIN_CUTOFF 0.002F
/* In pixels. Up to here a texture is likely pixel art or an atlas of colours, which a linear filter
 * would blur into its neighbours. */
#define MAX_PIXELATED_SIDE 256
/* As Assimp called it, since a reload knows a material by its name. */
#define PLAIN_NAME "DefaultMaterial"
#define UNNAMED "Material"

struct ScMaterials {
    ScSource *source;
    ScImages *images;
    GPtrArray *made; /* ScSourceMaterial */
    ScSourceMaterial *plain;
};

static void free_material(ScSourceMaterial *material)
{
    sc_material_unref(material->record);
    g_free(material);
}

ScMaterials *sc_materials_new(ScSource *source)
{
    ScMaterials *materials = g_new(ScMaterials, 1);
    *materials = (ScMaterials){source, sc_images_new(source),
                               g_ptr_array_new_with_free_func((GDestroyNotify)free_material)};
    return materials;
}

void sc_materials_free(ScMaterials *materials)
{
    sc_images_free(materials->images);
    g_ptr_array_unref(materials->made);
    g_free(materials);
}

ScMaterialDescription sc_material_description(void)
{
    const ScSourceMap none = {.uv = {.to_u = {{1, 0, 0}}, .to_v = {{0, 1, 0}}}};
    return (ScMaterialDescription){
        .name = "",
        .color = glms_vec3_one(),
        .opacity = 1,
        .base_map = none,
        .glow_map = none,
        .alpha_cutoff = sc_material_cast(sc_record_defaults(SC_KIND_MATERIAL))->alpha_cutoff,
    };
}

ScUvMapping sc_uv_mapping_upwards(vec2s scale, vec2s offset, float radians)
{
    const float cosine = cosf(radians);
    const float sine = sinf(radians);
    const vec3s across = sc_vec3(cosine, sine, (1 - cosine - sine) / 2);
    const vec3s up = sc_vec3(sine, -cosine, (1 + cosine - sine) / 2);
    return (ScUvMapping){
        .to_u = sc_vec3_step(sc_vec3(0, 0, offset.x), across, scale.x),
        .to_v = sc_vec3_step(sc_vec3(0, 0, 1 - offset.y), up, -scale.y),
    };
}

static bool is_black(vec3s color)
{
    return glms_vec3_max(color) <= 0;
}

/* Keeps the hue of what is too bright. */
static ScColor clipped(vec3s color)
{
    return sc_color_from_unit(glms_vec3_divs(color, fmaxf(glms_vec3_max(color), 1)));
}

static bool is_same_image(const ScImageReference *a, const ScImageReference *b)
{
    return a->embedded == b->embedded && g_strcmp0(a->reference, b->reference) == 0;
}

static ScSourceImage read_surface(ScMaterials *materials, const ScMaterialDescription *given,
                                  ScSourceMaterial *made)
{
    ScMaterial *material = made->record;
    const ScSourceMap *shown = &given->base_map;
    const ScImageReference *mask = &given->opacity_map;
    vec3s color = given->color;
    vec3s glow = given->glow;
    /* A black surface that glows is seen by its glow alone, which the viewport does not draw. */
    if (is_black(color) && !is_black(glow) && !given->is_exact) {
        color = glow;
        shown = &given->glow_map;
        if (given->has_alpha_mode && given->alpha_mode != SC_ALPHA_OPAQUE)
            mask = &given->base_map.image;
    }
    if (given->glow_map.image.reference != NULL && !is_black(glow))
        glow = glms_vec3_mul(glow, sc_images_mean(materials->images, &given->glow_map.image));
    material->color = clipped(color);
    material->emissive = clipped(glow);
    material->glow_strength =
        glm_clamp(given->is_exact ? given->glow_strength : fmaxf(glms_vec3_max(glow), 1), 0,
                  (float)sc_record_property(SC_KIND_MATERIAL, "glow_strength")->max);
    material->wrap_u = shown->wrap_u;
    material->wrap_v = shown->wrap_v;
    made->uv = shown->uv;
    if (shown->image.reference == NULL)
        return (ScSourceImage){SC_NO_ID};

    if (mask->reference == NULL || is_same_image(mask, &shown->image))
        mask = given->alpha_is_brightness ? &shown->image : NULL;
    const ScSourceImage image = sc_images_get(materials->images, &shown->image, mask);
    material->texture = image.texture;
    if (shown->has_filter)
        material->filter = shown->filter;
    else if (image.texture != SC_NO_ID && image.longest_side <= MAX_PIXELATED_SIDE)
        material->filter = SC_FILTER_NEAREST;
    return image;
}

static void take_alpha(const ScMaterialDescription *given, ScCoverage coverage,
                       ScSourceMaterial *made)
{
    ScMaterial *material = made->record;
    material->alpha_mode = given->alpha_mode;
    if (given->alpha_mode != SC_ALPHA_OPAQUE)
        material->opacity = glm_clamp_zo(given->opacity);
    if (given->alpha_mode == SC_ALPHA_CUTOUT)
        material->alpha_cutoff =
            glm_clamp(given->alpha_cutoff, given->is_exact ? 0 : MIN_CUTOFF, 1);
    made->may_be_cutout = given->alpha_mode == SC_ALPHA_BLEND && coverage == SC_COVERAGE_HOLES &&
                          material->opacity == 1 && !given->is_exact;
}

static void infer_alpha(const ScMaterialDescription *given, ScCoverage coverage,
                        ScMaterial *material)
{
    /* Exporters disagree on which way it counts, and nobody means a material to be unseen. */
    material->opacity = given->opacity > 0 ? MIN(given->opacity, 1) : 1;
    const bool masked = given->opacity_map.reference != NULL;
    if (material->opacity < 1 || (masked && coverage == SC_COVERAGE_PARTIAL))
        material->alpha_mode = SC_ALPHA_BLEND;
    else if (coverage == SC_COVERAGE_HOLES)
        material->alpha_mode = SC_ALPHA_CUTOUT;
}

ScSourceMaterial *sc_materials_add(ScMaterials *materials, const ScMaterialDescription *given)
{
    ScSourceMaterial *made = g_new0(ScSourceMaterial, 1);
    g_ptr_array_add(materials->made, made);
    made->record = sc_material_new();
    made->record->record.id = materials->made->len;
    sc_text_set(&made->record->record.name, given->name);
    made->record->double_sided = given->double_sided;
    const ScCoverage coverage = read_surface(materials, given, made).coverage;
    if (given->has_alpha_mode)
        take_alpha(given, coverage, made);
    else
        infer_alpha(given, coverage, made->record);
    if (given->has_other_maps)
        sc_notes_name(materials->source->notes, SC_NOTE_OTHER_MAPS, given->name);
    return made;
}

ScSourceMaterial *sc_materials_plain(ScMaterials *materials)
{
    if (materials->plain == NULL) {
        ScMaterialDescription plain = sc_material_description();
        plain.name = PLAIN_NAME;
        materials->plain = sc_materials_add(materials, &plain);
    }
    return materials->plain;
}

ScId sc_materials_add_texture(ScMaterials *materials, const ScImageReference *image)
{
    return sc_images_get(materials->images, image, NULL).texture;
}

/* A reload knows a material by its name, so each namesake after the first gets a number. */
static void number_namesakes(const GPtrArray *made)
{
    /* A name to the last number that was tried with it, or 0 before its first material. */
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < made->len; i++)
        g_hash_table_insert(
            names,
            g_strdup(sc_text(((const ScSourceMaterial *)made->pdata[i])->record->record.name)),
            NULL);
    for (guint i = 0; i < made->len; i++) {
        ScRecord *record = &((ScSourceMaterial *)made->pdata[i])->record->record;
        g_autofree char *given = g_strdup(sc_text(record->name));
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(names, given));
        while (++number > 1) {
            g_autofree char *name =
                g_strdup_printf("%s %u", given[0] != '\0' ? given : UNNAMED, number);
            sc_text_set(&record->name, name);
            if (!g_hash_table_contains(names, name) &&
                g_hash_table_insert(names, g_strdup(name), NULL))
                break;
        }
        g_hash_table_insert(names, g_steal_pointer(&given), GUINT_TO_POINTER(number));
    }
}

bool sc_materials_finish(ScMaterials *materials, GError **error)
{
    number_namesakes(materials->made);
    for (guint i = 0; i < materials->made->len; i++) {
        const ScSourceMaterial *made = materials->made->pdata[i];
        /* Exporters declare leaves and fences blended, which would sort badly and cast no shadow.
         */
        if (made->may_be_cutout && !made->has_vertex_alpha) {
            made->record->alpha_mode = SC_ALPHA_CUTOUT;
            sc_notes_name(materials->source->notes, SC_NOTE_MADE_CUTOUT,
                          sc_text(made->record->record.name));
        }
        if (!sc_level_put(materials->source->level, SC_RECORD(made->record), error))
            return false;
    }
    return true;
}
