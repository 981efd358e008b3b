#include "editor/exchange/gltf/punctual.h"

#include "editor/exchange/gltf/materials.h"

#define EXTENSION "KHR_lights_punctual"
#define HALF_TURN 180

bool sc_punctual_can_hold(const ScLight *light)
{
    const bool reaches = light->type == SC_LIGHT_DIRECTIONAL ||
                         (sc_light_is_local(light) && light->falloff_radius > 0);
    return reaches && glms_vec3_max(sc_light_emission(light)) > 0;
}

ScTransform sc_punctual_transform(const ScLight *light)
{
    ScTransform transform = sc_transform_identity();
    transform.position = light->position;
    /* The light travels along its node's -Z. */
    if (light->type != SC_LIGHT_POINT)
        transform.rotation = sc_vec3(-light->elevation, HALF_TURN - light->azimuth, 0);
    return transform;
}

/* In lux or candela. A matt surface under pi lux shows its own colour. Falloff by the inverse
 * square cannot follow the level's curves, so they are made to meet half-way between the radii. */
static float intensity_of(const ScLight *light, float metres_per_cell)
{
    const float strength = glms_vec3_max(sc_light_emission(light));
    if (light->type == SC_LIGHT_DIRECTIONAL)
        return (float)G_PI * sc_srgb_to_linear(strength);
    const float cells =
        (MIN(light->full_radius, light->falloff_radius * 0.999F) + light->falloff_radius) / 2;
    ScLightSource source = sc_light_source(light);
    source.type = SC_LIGHT_POINT;
    source.position = sc_vec3(0, cells, 0);
    const float there =
        glms_vec3_max(sc_light_source_at(&source, glms_vec3_zero(), sc_vec3(0, 1, 0)));
    const float metres = metres_per_cell * cells;
    return (float)G_PI * sc_srgb_to_linear(there) * metres * metres;
}

/* glTF wants the inner angle below the outer, and that no wider than a right angle. */
static void describe_cone(const ScLight *light, json_object *spot)
{
    const float gap = 1e-4F;
    const float outer = glm_clamp(glm_rad(light->cone[1]), gap, GLM_PI_2f - FLT_EPSILON);
    sc_gltf_set_float(spot, "innerConeAngle", MIN(glm_rad(light->cone[0]), outer - gap));
    sc_gltf_set_float(spot, "outerConeAngle", outer);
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
    sc_gltf_set_text(json, "type",
                     sc_record_property(SC_KIND_LIGHT, "type")->choices[light->type].word);
    if (light->type == SC_LIGHT_SPOT)
        describe_cone(light, sc_gltf_set_object(json, "spot"));
    const vec3s color = sc_gltf_linear_color(sc_light_tint(light));
    sc_gltf_set_floats(json, "color", color.raw, 3);
    sc_gltf_set_float(json, "intensity", intensity_of(light, metres_per_cell));
    if (sc_light_is_local(light))
        sc_gltf_set_float(json, "range", light->falloff_radius * metres_per_cell);
    sc_gltf_set_int(add_extension(node), "light", sc_gltf_append(extension, "lights", json));
}
