#include "editor/exchange/readers/gltf-materials.h"

#include "editor/exchange/readers/gltf-textures.h"
#include "editor/exchange/readers/n64-materials.h"

static void read_surface(ScGltfFile *file, json_object *json, ScMaterialDescription *material)
{
    json_object *metallic = sc_gltf_member(json, "pbrMetallicRoughness");
    json_object *glossy = sc_gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
    vec4s color = glms_vec4_one();
    sc_gltf_floats(glossy != NULL ? glossy : metallic,
                   glossy != NULL ? "diffuseFactor" : "baseColorFactor", color.raw, 4);
    material->color = sc_display_color(glms_vec3(color));
    material->opacity = isfinite(color.w) ? color.w : 1;
    material->base_map =
        sc_gltf_map(file, glossy != NULL ? sc_gltf_member(glossy, "diffuseTexture")
                                         : sc_gltf_member(metallic, "baseColorTexture"));
    material->has_other_maps = sc_gltf_member(json, "normalTexture") != NULL ||
                               sc_gltf_member(json, "occlusionTexture") != NULL ||
                               sc_gltf_member(metallic, "metallicRoughnessTexture") != NULL ||
                               sc_gltf_member(glossy, "specularGlossinessTexture") != NULL;
}

static void read_glow(ScGltfFile *file, json_object *json, ScMaterialDescription *material)
{
    /* The glow of an unlit material is only for viewers that lack that extension. Sconce's own are
     * all unlit, and glow in the bake. */
    if (sc_gltf_extension(json, "KHR_materials_unlit") != NULL && !file->is_own)
        return;
    vec3s glow = glms_vec3_zero();
    sc_gltf_floats(json, "emissiveFactor", glow.raw, 3);
    const float strength = sc_gltf_float(sc_gltf_extension(json, "KHR_materials_emissive_strength"),
                                         "emissiveStrength", 1);
    material->glow = sc_display_color(glms_vec3_scale(glow, strength));
    material->glow_map = sc_gltf_map(file, sc_gltf_member(json, "emissiveTexture"));
}

static ScGltfMaterial make(ScGltfFile *file, json_object *json)
{
    ScMaterialDescription material = sc_material_description();
    const char *mode = sc_gltf_text(json, "alphaMode");
    material.name = sc_gltf_text(json, "name");
    material.has_alpha_mode = true;
    material.alpha_mode = g_str_equal(mode, "MASK")    ? SC_ALPHA_CUTOUT
                          : g_str_equal(mode, "BLEND") ? SC_ALPHA_BLEND
                                                       : SC_ALPHA_OPAQUE;
    material.alpha_cutoff = sc_gltf_float(json, "alphaCutoff", material.alpha_cutoff);
    material.double_sided = json_object_get_boolean(sc_gltf_member(json, "doubleSided"));
    material.is_exact = file->is_own;
    read_surface(file, json, &material);
    read_glow(file, json, &material);
    json_object *own = sc_gltf_own_extras(json);
    material.glow_strength = sc_gltf_float(own, "glow_strength", 1);
    ScGltfMaterial made = {.light_gain = fmaxf(sc_gltf_float(own, "light_gain", 1), 1)};
    material.color =
        glms_vec3_scale(material.color, sc_gltf_float(own, "texture_gain", 1) / made.light_gain);
    g_autofree char *image_name = sc_n64_material_read(file, json, &material, &made);
    made.material = sc_materials_add(file->source->materials, &material);
    return made;
}

const ScGltfMaterial *sc_gltf_material(ScGltfFile *file, json_object *json)
{
    ScGltfMaterial *material = g_hash_table_lookup(file->shared, json);
    if (material == NULL) {
        material = g_new(ScGltfMaterial, 1);
        *material = json != NULL ? make(file, json)
                                 : (ScGltfMaterial){sc_materials_plain(file->source->materials),
                                                    .light_gain = 1};
        g_hash_table_insert(file->shared, json, material);
    }
    return material;
}
