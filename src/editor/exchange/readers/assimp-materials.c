#include "editor/exchange/readers/assimp-materials.h"

/* What Assimp makes of a material that has no colour. */
#define ASSIMP_GREY 0.6F

static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *reference)
{
    /* Assimp refers to one as "*INDEX", or by the name that it had as a file. */
    if (reference[0] == '*') {
        const guint64 index = g_ascii_strtoull(reference + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    const struct aiTexture *namesake = NULL;
    for (guint i = 0; i < scene->mNumTextures; i++) {
        const char *name = scene->mTextures[i]->mFilename.data;
        if (g_str_equal(name, reference))
            return scene->mTextures[i];
        if (g_str_equal(sc_reference_name(name), sc_reference_name(reference)))
            namesake = scene->mTextures[i];
    }
    return namesake;
}

static ScImageReference image_named(const ScAssimpScene *file, const char *name)
{
    const struct aiTexture *embedded = find_embedded(file->scene, name);
    /* Without a height it is an image file, and the width is its size. */
    if (embedded == NULL || embedded->mHeight != 0)
        return (ScImageReference){name};
    if (!g_hash_table_contains(file->images, embedded))
        g_hash_table_insert(file->images, (gpointer)embedded,
                            g_bytes_new(embedded->pcData, embedded->mWidth));
    return (ScImageReference){embedded->mFilename.data,
                              g_hash_table_lookup(file->images, embedded)};
}

/* These two take one of Assimp's keys, which are macros for three arguments. */
static int get_int(const struct aiMaterial *material, const char *key, guint type, guint index)
{
    int value = 0;
    aiGetMaterialIntegerArray(material, key, type, index, &value, NULL);
    return value;
}

static vec3s get_color(const struct aiMaterial *material, const char *key, guint type, guint index,
                       vec3s fallback)
{
    struct aiColor4D color;
    return aiGetMaterialColor(material, key, type, index, &color) == aiReturn_SUCCESS
               ? sc_vec3(color.r, color.g, color.b)
               : fallback;
}

static ScWrap wrap_of(int mode)
{
    if (mode == aiTextureMapMode_Mirror)
        return SC_WRAP_MIRROR;
    const bool clamped = mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal;
    return clamped ? SC_WRAP_CLAMP : SC_WRAP_REPEAT;
}

/* The result refers to `name`. */
static ScSourceMap read_map(const ScAssimpScene *file, const struct aiMaterial *material,
                            enum aiTextureType slot, struct aiString *name)
{
    struct aiUVTransform given = {.mScaling = {1, 1}};
    aiGetMaterialUVTransform(material, AI_MATKEY_UVTRANSFORM(slot, 0), &given);
    vec2s scale = {{given.mScaling.x, given.mScaling.y}};
    /* Blender writes how large the texture is, and other programs how often it repeats. */
    for (int axis = 0; file->is_fbx && file->from_blender && axis < 2; axis++)
        scale.raw[axis] = scale.raw[axis] != 0 ? 1 / scale.raw[axis] : 1;
    const vec2s offset = {{given.mTranslation.x, given.mTranslation.y}};
    ScSourceMap map = {
        .uv = sc_uv_mapping_upwards(scale, offset, given.mRotation),
        .wrap_u = wrap_of(get_int(material, AI_MATKEY_MAPPINGMODE_U(slot, 0))),
        .wrap_v = wrap_of(get_int(material, AI_MATKEY_MAPPINGMODE_V(slot, 0))),
    };
    map.uv.set = get_int(material, AI_MATKEY_UVWSRC(slot, 0));
    aiGetMaterialString(material, AI_MATKEY_TEXTURE(slot, 0), name);
    if (name->length > 0)
        map.image = image_named(file, name->data);
    return map;
}

static bool has_other_maps(const struct aiMaterial *material)
{
    static const enum aiTextureType slots[] = {
        aiTextureType_NORMALS,   aiTextureType_HEIGHT,   aiTextureType_SPECULAR,
        aiTextureType_SHININESS, aiTextureType_LIGHTMAP, aiTextureType_AMBIENT_OCCLUSION,
        aiTextureType_METALNESS, aiTextureType_UNKNOWN,  aiTextureType_DIFFUSE_ROUGHNESS,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(slots); i++) {
        if (aiGetMaterialTextureCount(material, slots[i]) > 0)
            return true;
    }
    return false;
}

ScSourceMaterial *sc_assimp_material(const ScAssimpScene *file, const struct aiMaterial *given)
{
    struct aiString name = {0};
    struct aiString files[3] = {0};
    aiGetMaterialString(given, AI_MATKEY_NAME, &name);
    if (g_str_equal(name.data, AI_DEFAULT_MATERIAL_NAME))
        return sc_materials_plain(file->source->materials);
    ScMaterialDescription material = sc_material_description();
    material.name = name.data;
    const bool has_diffuse = aiGetMaterialTextureCount(given, aiTextureType_DIFFUSE) > 0;
    material.base_map = read_map(
        file, given, has_diffuse ? aiTextureType_DIFFUSE : aiTextureType_BASE_COLOR, &files[0]);
    material.glow_map = read_map(file, given, aiTextureType_EMISSIVE, &files[1]);
    material.opacity_map = read_map(file, given, aiTextureType_OPACITY, &files[2]).image;
    const vec3s color = get_color(given, AI_MATKEY_COLOR_DIFFUSE, material.color);
    /* In both formats a texture takes the colour's place. */
    if (material.base_map.image.reference == NULL && !glms_vec3_eq_eps(color, ASSIMP_GREY))
        material.color = color;
    material.glow = get_color(given, AI_MATKEY_COLOR_EMISSIVE, material.glow);
    if (file->from_blender) {
        material.color = sc_display_color(material.color);
        material.glow = sc_display_color(material.glow);
    }
    aiGetMaterialFloatArray(given, AI_MATKEY_OPACITY, &material.opacity, NULL);
    material.double_sided = get_int(given, AI_MATKEY_TWOSIDED) != 0;
    material.has_other_maps = has_other_maps(given);
    return sc_materials_add(file->source->materials, &material);
}
