#include "editor/exchange/scene/lights.h"

#include "editor/exchange/gltf/gltf.h"

/* Exporters give one lamp intensities that differ a thousandfold, so the reach of a light without a
 * range grows only with the fourth root: 3 cells at intensity 1, 7.5 at 40, 20 from 2,000. */
#define REACH_AT_ONE 3.0F
#define LEAST_REACH 2.0F
#define MOST_REACH 20.0F
/* Of the falloff radius. */
#define FULL_SHARE 0.2F

typedef struct {
    enum aiLightSourceType type;
    vec3s color; /* in the file's colour space; only its hue counts */
    float intensity;
    float range;               /* in metres; 0 for none */
    vec3s position, direction; /* in the node's space; the way that the light travels */
} Lamp;

static bool convert(const ScSource *source, const ScSourceNode *node, const Lamp *lamp,
                    ScLight *light)
{
    const float peak = glms_vec3_max(lamp->color);
    const float intensity = peak * lamp->intensity;
    if (!(intensity > 0) || lamp->type == aiLightSource_AMBIENT ||
        lamp->type == aiLightSource_UNDEFINED)
        return false;
    const vec3s hue = sc_source_color(source, glms_vec3_divs(lamp->color, peak));
    const float cell = source->options.cell_size;
    light->position = sc_matrix_point(&node->matrix, glms_vec3_divs(lamp->position, cell));
    if (lamp->type == aiLightSource_DIRECTIONAL) {
        const vec3s travel = glms_mat4_mulv3(node->matrix, lamp->direction, 0);
        light->type = SC_LIGHT_DIRECTIONAL;
        light->color = sc_color_from_doubled(glms_vec3_scale(hue, MIN(intensity, 1)));
        sc_direction_to_angles(glms_vec3_negate(travel), &light->azimuth, &light->elevation);
        return true;
    }
    if (lamp->type != aiLightSource_POINT)
        sc_notes_name(source->notes, SC_NOTE_MADE_POINT_LIGHT, node->name);
    const float guess = glm_clamp(REACH_AT_ONE * sqrtf(sqrtf(intensity)), LEAST_REACH, MOST_REACH);
    /* The bake halves a point light, so byte 255 shows a surface in its own colours. */
    light->color = sc_color_from_unit(hue);
    /* A range is a length like any other; a guess is meant to suit the level, so it is in cells. */
    light->falloff_radius = lamp->range > 0 ? MIN(lamp->range / cell, SC_MAX_COORDINATE) : guess;
    light->full_radius = FULL_SHARE * light->falloff_radius;
    return true;
}

static void add_light(ScSource *source, const ScSourceNode *node, const Lamp *lamp)
{
    if (source->options.as_piece) {
        sc_notes_count(source->notes, SC_NOTE_LIGHTS_OF_PIECE, 1);
        return;
    }
    g_autoptr(ScLight) light = sc_light_new();
    sc_text_set(&light->record.name, node->name);
    if (!convert(source, node, lamp, light) || !sc_level_put(source->level, SC_RECORD(light), NULL))
        sc_notes_name(source->notes, SC_NOTE_UNUSABLE_LIGHT, node->name);
}

static json_object *punctual_extension(json_object *owner)
{
    return sc_gltf_member(sc_gltf_member(owner, "extensions"), "KHR_lights_punctual");
}

/* From the JSON, because Assimp keeps only one node of those that share a light. */
static void add_gltf_light(ScSource *source, const ScSourceNode *node)
{
    json_object *json = sc_gltf_follow(punctual_extension(node->json), "light",
                                       sc_gltf_member(punctual_extension(source->gltf), "lights"));
    if (json == NULL)
        return;
    const char *type = sc_gltf_string(sc_gltf_member(json, "type"));
    Lamp lamp = {
        .type = g_str_equal(type, "point") ? aiLightSource_POINT : aiLightSource_SPOT,
        .intensity = (float)sc_gltf_number(sc_gltf_member(json, "intensity"), 1),
        .range = (float)sc_gltf_number(sc_gltf_member(json, "range"), 0),
        .direction = sc_vec3(0, 0, -1),
    };
    if (g_str_equal(type, "directional"))
        lamp.type = aiLightSource_DIRECTIONAL;
    for (int channel = 0; channel < 3; channel++)
        lamp.color.raw[channel] =
            (float)sc_gltf_number(sc_gltf_entry(sc_gltf_member(json, "color"), channel), 1);
    add_light(source, node, &lamp);
}

static void add_assimp_light(ScSource *source, const struct aiLight *light)
{
    const ScSourceNode *node = g_hash_table_lookup(source->nodes_by_name, light->mName.data);
    if (node == NULL) {
        sc_notes_name(source->notes, SC_NOTE_UNUSABLE_LIGHT, light->mName.data);
        return;
    }
    const Lamp lamp = {
        .type = light->mType,
        .color = sc_vec3(light->mColorDiffuse.r, light->mColorDiffuse.g, light->mColorDiffuse.b),
        .intensity = 1,
        .position = sc_source_vector(light->mPosition),
        .direction = sc_source_vector(light->mDirection),
    };
    add_light(source, node, &lamp);
}

void sc_lights_import(ScSource *source)
{
    for (guint i = 0; source->gltf != NULL && i < source->nodes->len; i++)
        add_gltf_light(source, &g_array_index(source->nodes, ScSourceNode, i));
    for (guint i = 0; source->gltf == NULL && i < source->scene->mNumLights; i++)
        add_assimp_light(source, source->scene->mLights[i]);
}
