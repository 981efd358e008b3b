#include "editor/exchange/readers/gltf-textures.h"

#define WRAP_CLAMP 33071
#define WRAP_MIRROR 33648

static ScWrap wrap_of(json_object *sampler, const char *key)
{
    const size_t mode = sc_gltf_size(sampler, key, 0);
    return mode == WRAP_CLAMP    ? SC_WRAP_CLAMP
           : mode == WRAP_MIRROR ? SC_WRAP_MIRROR
                                 : SC_WRAP_REPEAT;
}

static ScUvMapping mapping_of(json_object *info)
{
    json_object *transform = sc_gltf_extension(info, "KHR_texture_transform");
    vec2s offset = {{0, 0}};
    vec2s scale = {{1, 1}};
    sc_gltf_floats(transform, "offset", offset.raw, 2);
    sc_gltf_floats(transform, "scale", scale.raw, 2);
    const float cosine = cosf(sc_gltf_float(transform, "rotation", 0));
    const float sine = sinf(sc_gltf_float(transform, "rotation", 0));
    return (ScUvMapping){
        (guint)sc_gltf_size(transform, "texCoord", sc_gltf_size(info, "texCoord", 0)),
        sc_vec3(cosine * scale.x, sine * scale.y, offset.x),
        sc_vec3(-sine * scale.x, cosine * scale.y, offset.y),
    };
}

ScSourceMap sc_gltf_map(ScGltfFile *file, json_object *info)
{
    json_object *texture = sc_gltf_file_get(file, info, "index", "textures");
    json_object *sampler = sc_gltf_file_get(file, texture, "sampler", "samplers");
    const size_t filter = sc_gltf_size(sampler, "magFilter", sc_gltf_size(sampler, "minFilter", 0));
    const bool nearest = filter == SC_GLTF_NEAREST || filter == SC_GLTF_NEAREST_MIPMAP_NEAREST ||
                         filter == SC_GLTF_NEAREST_MIPMAP_LINEAR;
    return (ScSourceMap){
        .image = sc_gltf_file_image(file, texture),
        .uv = mapping_of(info),
        .has_filter = filter != 0,
        .filter = nearest ? SC_FILTER_NEAREST : SC_FILTER_LINEAR,
        .wrap_u = wrap_of(sampler, "wrapS"),
        .wrap_v = wrap_of(sampler, "wrapT"),
    };
}
