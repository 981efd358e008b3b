#include "editor/exchange/gltf/punctual.h"

#include "editor/exchange/gltf/materials.h"

#define EXTENSION "KHR_lights_punctual"
#define HALF_TURN 180

bool sc_punctual_can_hold(const ScLight *light)
{
    const bool reaches = light->type == SC_LIGHT_DIRECTIONAL ||
                         (light->type == SC_LIGHT_POINT && light->falloff_radius > 0);
    return reaches && sc_light_intensity(light->color) > 0;
}

ScTransform sc_punctual_transform(const ScLight *light)
{
    ScTransform transform = sc_transform_identity();
    transform.position = light->position;
    /* The light travels along its node's -Z. */
    if (light->type == SC_LIGHT_DIRECTIONAL)
        transform.rotation = sc_vec3(-light->elevation, HALF_TURN - light->azimuth, 0);
    return transform;
}

/* In lux or candela. A matt surface under pi lux shows its own colour. Falloff by the inverse
 * square cannot follow a straight ramp, so they are made to meet half-way down the ramp. */
static float intensity_of(const ScLight *light, float metres_per_cell)
{
    const float strength = sc_light_intensity(light->color);
    if (light->type == SC_LIGHT_DIRECTIONAL)
        return (float)G_PI * sc_srgb_to_linear(strength);
    const float halfway = metres_per_cell * (light->full_radius + light->falloff_radius) / 2;
    return (float)G_PI * sc_srgb_to_linear(strength / 2) * halfway * halfway;
}

static json_object *add_extension(json_object *owner)
{
    return sc_gltf_set_object(sc_gltf_set_object(owner, "extensions"), EXTENSION);
}

void sc_punctual_add(ScGltfWriter *writer, const ScLight *light, float metres_per_cell,
                     json_object *node)
{
    json_object *root = sc_gltf_writer_root(writer);
    json_object *extension = sc_gltf_member(sc_gltf_member(root, "extensions"), EXTENSION);
    if (extension == NULL) {
        extension = add_extension(root);
        sc_gltf_writer_add(writer, "extensionsUsed", json_object_new_string(EXTENSION));
    }
    json_object *json = json_object_new_object();
    sc_gltf_set_text(json, "name", light->record.name);
    sc_gltf_set_text(json, "type", light->type == SC_LIGHT_POINT ? "point" : "directional");
    const vec3s color = sc_gltf_linear_color(sc_light_hue(light->color));
    sc_gltf_set_floats(json, "color", color.raw, 3);
    sc_gltf_set_float(json, "intensity", intensity_of(light, metres_per_cell));
    if (light->type == SC_LIGHT_POINT)
        sc_gltf_set_float(json, "range", light->falloff_radius * metres_per_cell);
    sc_gltf_set_int(add_extension(node), "light", sc_gltf_append(extension, "lights", json));
}
