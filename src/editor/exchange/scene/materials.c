#include "editor/exchange/scene/materials.h"

#include "editor/exchange/gltf/gltf.h"
#include "editor/exchange/scene/gltf-input.h"
#include "editor/exchange/scene/images.h"
#include "editor/exchange/scene/text-input.h"

#include <assimp/GltfMaterial.h>

/* What Assimp makes of a material that has no colour. */
#define ASSIMP_GREY 0.6F
/* A cut-off of 0 makes no holes in glTF, but Blender showed its author holes where alpha is 0. */
#define LEAST_CUTOFF 0.002F

struct ScMaterials {
    ScSource *source;
    ScImages *images;
    ScSourceMaterial *made; /* by Assimp's index; the id is SC_NO_ID until it is */
};

/* One material on its way. */
typedef struct {
    ScSource *source;
    ScImages *images;
    guint index;
    const struct aiMaterial *from;
    const ScMtlEntry *mtl;   /* may be NULL */
    enum aiTextureType slot; /* of the texture that is shown */
    ScCover cover;
    ScMaterial *to;
} Reading;

static const ScSourceMaterial plain = {.to_u = {{1, 0, 0}}, .to_v = {{0, 1, 0}}};

ScMaterials *sc_materials_new(ScSource *source)
{
    ScMaterials *materials = g_new(ScMaterials, 1);
    *materials = (ScMaterials){source, sc_images_new(source),
                               g_new0(ScSourceMaterial, source->scene->mNumMaterials)};
    return materials;
}

void sc_materials_free(ScMaterials *materials)
{
    sc_images_free(materials->images);
    g_free(materials->made);
    g_free(materials);
}

/* These four take one of Assimp's keys, which are macros for three arguments. */
static float get_float(const Reading *reading, const char *key, guint type, guint index,
                       float fallback)
{
    ai_real value = fallback;
    aiGetMaterialFloatArray(reading->from, key, type, index, &value, NULL);
    return isfinite(value) ? value : fallback;
}

static int get_int(const Reading *reading, const char *key, guint type, guint index)
{
    int value = 0;
    aiGetMaterialIntegerArray(reading->from, key, type, index, &value, NULL);
    return value;
}

static vec3s get_color(const Reading *reading, const char *key, guint type, guint index,
                       float fallback)
{
    struct aiColor4D color = {fallback, fallback, fallback, 1};
    if (aiGetMaterialColor(reading->from, key, type, index, &color) != aiReturn_SUCCESS)
        return glms_vec3_broadcast(fallback);
    return sc_source_color(reading->source, sc_vec3(color.r, color.g, color.b));
}

/* NULL for an empty text too. */
static char *get_text(const Reading *reading, const char *key, guint type, guint index)
{
    struct aiString text = {0};
    aiGetMaterialString(reading->from, key, type, index, &text);
    return text.length > 0 ? g_strdup(text.data) : NULL;
}

static char *get_map(const Reading *reading, enum aiTextureType slot)
{
    return get_text(reading, AI_MATKEY_TEXTURE(slot, 0));
}

static bool is_black(vec3s color)
{
    return glms_vec3_max(color) <= 0;
}

static bool color_is_meant(const Reading *reading, vec3s color, bool has_map)
{
    const ScSceneFormat format = reading->source->format;
    if (format == SC_FORMAT_GLTF)
        return true;
    /* In FBX and DAE a texture takes the colour's place. Maya writes that into OBJ as black. */
    if (has_map && (format != SC_FORMAT_OBJ || is_black(color)))
        return false;
    if (g_str_equal(sc_text(reading->to->record.name), AI_DEFAULT_MATERIAL_NAME))
        return !glms_vec3_eq_all(color);
    return (reading->mtl != NULL && reading->mtl->has_color) ||
           !glms_vec3_eq_eps(color, ASSIMP_GREY);
}

static void read_surface(Reading *reading)
{
    reading->slot = aiTextureType_DIFFUSE;
    if (aiGetMaterialTextureCount(reading->from, reading->slot) == 0)
        reading->slot = aiTextureType_BASE_COLOR;
    g_autofree char *map = get_map(reading, reading->slot);
    g_autofree char *mask = get_map(reading, aiTextureType_OPACITY);
    g_autofree char *glow_map = get_map(reading, aiTextureType_EMISSIVE);
    vec3s color = get_color(reading, AI_MATKEY_COLOR_DIFFUSE, 1);
    vec3s glow = get_color(reading, AI_MATKEY_COLOR_EMISSIVE, 0);
    if (!color_is_meant(reading, color, map != NULL))
        color = glms_vec3_one();

    const char *shown = map;
    const char *alpha = mask;
    /* A black surface that glows is seen by its glow alone, which the viewport does not draw. */
    if (is_black(color) && !is_black(glow) && !sc_gltf_input_is_own(reading->source->gltf)) {
        g_autofree char *mode = get_text(reading, AI_MATKEY_GLTF_ALPHAMODE);
        color = glow;
        shown = glow_map;
        alpha = mode != NULL && !g_str_equal(mode, "OPAQUE") ? map : mask;
        reading->slot = aiTextureType_EMISSIVE;
    }
    if (glow_map != NULL && !is_black(glow))
        glow = glms_vec3_mul(glow, sc_images_mean(reading->images, glow_map));
    if (shown != NULL) {
        const ScSourceImage image = sc_images_get(reading->images, shown, alpha);
        reading->to->texture = image.texture;
        reading->cover = image.cover;
    }
    reading->to->color = sc_color_from_unit(color);
    reading->to->emissive = sc_color_from_unit(glow);
}

static ScWrap wrap_of(int mode)
{
    if (mode == aiTextureMapMode_Mirror)
        return SC_WRAP_MIRROR;
    const bool clamped = mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal;
    return clamped ? SC_WRAP_CLAMP : SC_WRAP_REPEAT;
}

static void read_sampling(const Reading *reading)
{
    const int near = get_int(reading, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(reading->slot, 0));
    const int far = get_int(reading, AI_MATKEY_GLTF_MAPPINGFILTER_MIN(reading->slot, 0));
    const int filter = near != 0 ? near : far;
    const bool nearest = filter == SC_GLTF_NEAREST || filter == SC_GLTF_NEAREST_MIPMAP_NEAREST ||
                         filter == SC_GLTF_NEAREST_MIPMAP_LINEAR;
    reading->to->filter = nearest ? SC_FILTER_NEAREST : SC_FILTER_LINEAR;
    reading->to->wrap_u = wrap_of(get_int(reading, AI_MATKEY_MAPPINGMODE_U(reading->slot, 0)));
    reading->to->wrap_v = wrap_of(get_int(reading, AI_MATKEY_MAPPINGMODE_V(reading->slot, 0)));
}

/* Exporters declare leaves and fences blended, which would sort badly and cast no shadow. */
static bool is_really_cutout(const Reading *reading)
{
    const struct aiScene *scene = reading->source->scene;
    if (reading->cover != SC_COVER_HOLES || reading->to->opacity < 1 ||
        sc_gltf_input_is_own(reading->source->gltf))
        return false;
    for (guint i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        if (mesh->mMaterialIndex == reading->index && sc_source_mesh_has_alpha(mesh))
            return false;
    }
    return true;
}

static void read_gltf_alpha(const Reading *reading)
{
    ScMaterial *to = reading->to;
    g_autofree char *mode = get_text(reading, AI_MATKEY_GLTF_ALPHAMODE);
    const bool masked = g_strcmp0(mode, "MASK") == 0;
    if (!masked && g_strcmp0(mode, "BLEND") != 0)
        return;
    to->opacity = glm_clamp_zo(get_float(reading, AI_MATKEY_OPACITY, 1));
    to->alpha_mode = masked || is_really_cutout(reading) ? SC_ALPHA_CUTOUT : SC_ALPHA_BLEND;
    const float least = sc_gltf_input_is_own(reading->source->gltf) ? 0 : LEAST_CUTOFF;
    if (masked)
        to->alpha_cutoff =
            glm_clamp(get_float(reading, AI_MATKEY_GLTF_ALPHACUTOFF, to->alpha_cutoff), least, 1);
    else if (to->alpha_mode == SC_ALPHA_CUTOUT)
        sc_notes_name(reading->source->notes, SC_NOTE_MADE_CUTOUT, sc_text(to->record.name));
}

/* The other formats have no alpha mode, so it follows from the opacity and the texture. */
static void infer_alpha(const Reading *reading)
{
    ScMaterial *to = reading->to;
    const float opacity = get_float(reading, AI_MATKEY_OPACITY, 1);
    /* Exporters disagree on which way it counts, and nobody means a material to be unseen. */
    to->opacity = opacity > 0 ? MIN(opacity, 1) : 1;
    const bool masked = aiGetMaterialTextureCount(reading->from, aiTextureType_OPACITY) > 0;
    if (to->opacity < 1 || (masked && reading->cover == SC_COVER_VEILED))
        to->alpha_mode = SC_ALPHA_BLEND;
    else if (reading->cover == SC_COVER_HOLES)
        to->alpha_mode = SC_ALPHA_CUTOUT;
}

static void read_uv_transform(const Reading *reading, ScSourceMaterial *made)
{
    struct aiUVTransform given = {.mScaling = {1, 1}};
    aiGetMaterialUVTransform(reading->from, AI_MATKEY_UVTRANSFORM(reading->slot, 0), &given);
    if (reading->mtl != NULL) {
        given.mScaling = (struct aiVector2D){reading->mtl->uv_scale.x, reading->mtl->uv_scale.y};
        given.mTranslation =
            (struct aiVector2D){reading->mtl->uv_offset.x, reading->mtl->uv_offset.y};
    }
    /* Assimp turns about the texture's middle with v going up, and has moved glTF's offset to make
     * up for that. This moves it back, and builds the matrix of KHR_texture_transform. */
    const float cosine = cosf(-given.mRotation);
    const float sine = sinf(-given.mRotation);
    const struct aiVector2D scale = given.mScaling;
    const float across = given.mTranslation.x - scale.x / 2 * (1 + sine - cosine);
    const float down = scale.y / 2 * (sine + cosine - 1) + 1 - scale.y - given.mTranslation.y;
    made->to_u = sc_vec3(cosine * scale.x, sine * scale.y, across);
    made->to_v = sc_vec3(-sine * scale.x, cosine * scale.y, down);
    made->uv_set = get_int(reading, AI_MATKEY_UVWSRC(reading->slot, 0));
}

static void note_other_maps(const Reading *reading)
{
    static const enum aiTextureType slots[] = {
        aiTextureType_NORMALS,   aiTextureType_HEIGHT,   aiTextureType_SPECULAR,
        aiTextureType_SHININESS, aiTextureType_LIGHTMAP, aiTextureType_AMBIENT_OCCLUSION,
        aiTextureType_METALNESS, aiTextureType_UNKNOWN,  aiTextureType_DIFFUSE_ROUGHNESS,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(slots); i++) {
        if (aiGetMaterialTextureCount(reading->from, slots[i]) > 0)
            sc_notes_name(reading->source->notes, SC_NOTE_OTHER_MAPS,
                          sc_text(reading->to->record.name));
    }
}

static ScSourceMaterial make(ScMaterials *materials, guint index)
{
    ScSource *source = materials->source;
    g_autoptr(ScMaterial) material = sc_material_new();
    Reading reading = {source, materials->images, index, source->scene->mMaterials[index],
                       .to = material};
    g_autofree char *name = get_text(&reading, AI_MATKEY_NAME);
    g_autofree char *shown = sc_reference_to_utf8(sc_text(name));
    sc_text_set(&material->record.name, shown);
    reading.mtl = g_hash_table_lookup(source->mtl_entries, sc_text(name));
    material->double_sided = get_int(&reading, AI_MATKEY_TWOSIDED) != 0;
    read_surface(&reading);
    read_sampling(&reading);
    if (source->format == SC_FORMAT_GLTF)
        read_gltf_alpha(&reading);
    else
        infer_alpha(&reading);
    note_other_maps(&reading);

    ScSourceMaterial made = plain;
    read_uv_transform(&reading, &made);
    made.textured = material->texture != SC_NO_ID;
    if (sc_level_put(source->level, SC_RECORD(material), NULL))
        made.id = material->record.id;
    return made;
}

ScSourceMaterial sc_materials_get(ScMaterials *materials, guint index)
{
    if (index >= materials->source->scene->mNumMaterials)
        return plain;
    if (materials->made[index].id == SC_NO_ID)
        materials->made[index] = make(materials, index);
    return materials->made[index];
}
