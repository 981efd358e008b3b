#include "editor/exchange/map/lights.h"

#include "editor/exchange/map/light-keys.h"
#include "editor/exchange/map/surface-lights.h"

/* An inverse curve has no top and no end. It is cut off at this strength, which is four times what
 * a vertex can show, and at this level, which is a quarter of a byte. */
#define PEAK_STRENGTH 8.0
#define FAINTEST_LEVEL 0.5
/* A light with no end of its own reaches this many times across the map, and fades only beyond. */
#define FURTHEST_REACH 1.3
#define MIN_PACE 1e-4
#define DEFAULT_CONE 40
#define DEFAULT_ANGLE_SCALE 0.5
#define DEFAULT_SAMPLES 16
#define DEFAULT_SURFACE_OFFSET 2
#define MAX_SURFACE_LIGHTS 20000
/* Styles up to this one flicker or pulse, and higher ones are switched. */
#define LAST_ANIMATED_STYLE 11

typedef struct {
    ScConversion *conversion;
    GHashTable *targets; /* a targetname in lower case to the first entity that has it */
    ScPointBox box;
    ScSurfacePieces *pieces; /* made when first needed */
    guint surface_lights;
    bool lit;
} Lights;

static float within_range(const char *key, double value)
{
    const ScProperty *property = sc_record_property(SC_KIND_LIGHT, key);
    return (float)CLAMP(value, property->min, property->max);
}

/* `strength` is what the light's brightest channel gives a surface, where 1 leaves it as it is. */
static void set_emission(ScLight *light, vec3s color, double strength)
{
    const float peak = glms_vec3_max(color);
    light->color = sc_color_from_unit(peak > 0 ? glms_vec3_divs(color, peak) : color);
    /* Byte 255 doubles a light, and the bake halves any but a directional one. */
    light->strength =
        within_range("strength", strength * peak / (light->type == SC_LIGHT_DIRECTIONAL ? 2 : 1));
}

static void aim(ScLight *light, ScPoint direction)
{
    sc_direction_to_angles(sc_conversion_direction(sc_point_scale(direction, -1)), &light->azimuth,
                           &light->elevation);
}

/* With what lamps and suns have in common. `entity` may be the world. */
static ScLight *light_new(const ScConversion *conversion, const ScMapEntity *entity, double level)
{
    static const char names[] = "anglescale anglesense";
    double angle_scale = sc_light_number(conversion, entity, names, -1);
    if (angle_scale < 0 || angle_scale > 1)
        angle_scale = sc_light_number(conversion, conversion->world, names, DEFAULT_ANGLE_SCALE);
    ScLight *light = sc_light_new();
    light->grazing = within_range("grazing", 1 - angle_scale);
    light->blend = level < 0 ? SC_LIGHT_SUBTRACT : SC_LIGHT_ADD;
    if (entity == conversion->world)
        return light;
    sc_text_set(&light->record.name, sc_entity_title(entity));
    sc_text_set(&light->record.target_name, sc_map_value(entity, "targetname"));
    const bool switched = sc_map_value(entity, "targetname")[0] != '\0';
    const double style = switched ? 0 : sc_light_number(conversion, entity, "style", 0);
    light->flicker = style >= 1 && style <= LAST_ANIMATED_STYLE;
    const bool starts_off = fmod(sc_entity_number(conversion, entity, "spawnflags", 0), 2) >= 1;
    light->off =
        (switched && starts_off) || sc_light_number(conversion, entity, "nostaticlight", 0) != 0;
    return light;
}

static void put_light(const Lights *lights, const ScMapEntity *entity, const ScLight *pattern,
                      ScPoint position)
{
    ScConversion *conversion = lights->conversion;
    g_autoptr(ScLight) light = (ScLight *)sc_record_copy(&pattern->record);
    light->position = sc_conversion_point(conversion, position);
    sc_containers_place(conversion, entity, &light->record);
    if (light->strength == 0 || !sc_level_put(conversion->level, SC_RECORD(light), NULL))
        sc_notes_line(conversion->notes, SC_NOTE_UNUSABLE_LIGHT, entity->line, NULL);
}

static ScPoint origin_of(const ScConversion *conversion, const ScMapEntity *entity)
{
    ScPoint origin = {0};
    sc_entity_point(conversion, entity, "origin", &origin);
    return origin;
}

static bool towards(ScPoint from, ScPoint to, ScPoint *direction)
{
    const ScPoint way = sc_point_sub(to, from);
    if (sc_point_length(way) < SC_PLANE_EPSILON)
        return false;
    *direction = sc_point_scale(way, 1 / sc_point_length(way));
    return true;
}

/* The unit direction in which a spot or a sun shines. */
static bool read_aim(const Lights *lights, const ScMapEntity *entity, ScPoint *direction)
{
    const ScConversion *conversion = lights->conversion;
    g_autofree char *name = g_ascii_strdown(sc_map_value(entity, "target"), -1);
    const ScMapEntity *target = g_hash_table_lookup(lights->targets, name);
    return (target != NULL &&
            towards(origin_of(conversion, entity), origin_of(conversion, target), direction)) ||
           sc_light_key_direction(conversion, entity, "mangle", direction);
}

static ScMapDelay read_delay(const ScConversion *conversion, const ScMapEntity *entity)
{
    static const char *const words[] = {"linear",   "inverse",  "inverse2",
                                        "infinite", "localmin", "inverse2a"};
    const char *key = sc_light_key(entity, "delay");
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_ascii_strcasecmp(sc_map_value(entity, key), words[i]) == 0)
            return (ScMapDelay)i;
    }
    const double delay = sc_entity_number(conversion, entity, key, 0);
    if (delay >= 0 && delay <= SC_DELAY_SOFT_INVERSE_SQUARE)
        return (ScMapDelay)delay;
    sc_notes_line(conversion->notes, SC_NOTE_BAD_VALUE, entity->line, key);
    return SC_DELAY_LINEAR;
}

/* In units, but for the strength, where 1 is full. */
typedef struct {
    ScLightFalloff falloff;
    double strength, full_radius, falloff_radius;
} Curve;

/* `pace` is what distances are multiplied by. */
static Curve curve_of(ScMapDelay delay, double level, double pace)
{
    const double strength = level / SC_MAP_FULL_LEVEL;
    const double peak = MAX(strength, PEAK_STRENGTH);
    const double scale = SC_MAP_INVERSE_SCALE / pace;
    const double range = level / FAINTEST_LEVEL;
    switch (delay) {
    case SC_DELAY_LINEAR:
        return (Curve){SC_LIGHT_FALLOFF_LINEAR, strength, 0, level / pace};
    case SC_DELAY_INVERSE:
        return (Curve){SC_LIGHT_FALLOFF_INVERSE, peak, scale * strength / peak, scale * range};
    case SC_DELAY_INVERSE_SQUARE:
        return (Curve){SC_LIGHT_FALLOFF_INVERSE_SQUARE, peak, scale * sqrt(strength / peak),
                       scale * sqrt(range)};
    case SC_DELAY_SOFT_INVERSE_SQUARE:
        return (Curve){SC_LIGHT_FALLOFF_SOFT_INVERSE_SQUARE, strength, scale, scale * sqrt(range)};
    default:
        return (Curve){SC_LIGHT_FALLOFF_LINEAR, strength, INFINITY, INFINITY};
    }
}

/* A map that was exported from here says where a curve levels off. */
static void level_off(Curve *curve, double full_radius)
{
    if (full_radius <= 0 || full_radius >= curve->falloff_radius ||
        curve->falloff == SC_LIGHT_FALLOFF_SOFT_INVERSE_SQUARE)
        return;
    if (curve->falloff == SC_LIGHT_FALLOFF_LINEAR)
        curve->strength *= 1 - full_radius / curve->falloff_radius;
    else
        curve->strength *= pow(curve->full_radius / full_radius,
                               curve->falloff == SC_LIGHT_FALLOFF_INVERSE ? 1 : 2);
    curve->full_radius = full_radius;
}

static Curve read_curve(const Lights *lights, const ScMapEntity *entity, ScMapDelay delay,
                        double level)
{
    const ScConversion *conversion = lights->conversion;
    const double wait = sc_light_number(conversion, entity, "wait", 1);
    const double pace =
        (wait > 0 ? wait : 1) * sc_light_number(conversion, conversion->world, "dist", 1);
    Curve curve = curve_of(delay, level, MAX(pace, MIN_PACE));
    const double falloff = sc_light_number(conversion, entity, "falloff", 0);
    const ScPointBox box = sc_point_box_add(lights->box, origin_of(conversion, entity));
    const double furthest = FURTHEST_REACH * sc_point_length(sc_point_sub(box.max, box.min));
    if (delay != SC_DELAY_LINEAR)
        curve.falloff_radius = MIN(curve.falloff_radius, furthest);
    else if (falloff > 0)
        curve.falloff_radius = falloff;
    if (isinf(curve.full_radius))
        curve.full_radius = curve.falloff_radius;
    else
        level_off(&curve, sc_light_number(conversion, entity, SC_MAP_FULL_RADIUS_KEY, 0));
    return curve;
}

static void make_spot(const ScConversion *conversion, const ScMapEntity *entity, ScLight *light)
{
    double width = sc_light_number(conversion, entity, "angle", 0);
    width = 2 * sc_light_number(conversion, entity, "cone", width / 2);
    width = width != 0 ? fabs(width) : DEFAULT_CONE;
    const double inner = sc_light_number(conversion, entity, "softangle", 0);
    light->type = SC_LIGHT_SPOT;
    light->cone[0] = within_range("cone", (inner > 0 && inner < width ? inner : width) / 2);
    light->cone[1] = within_range("cone", width / 2);
}

/* The entity is a template: a light is put in front of each piece of the faces with its texture. */
static void put_surface_lights(Lights *lights, const ScMapEntity *entity, ScLight *light)
{
    const ScConversion *conversion = lights->conversion;
    const double offset = sc_light_number(conversion, entity, "surface_offset", 0);
    const bool aimed = sc_light_number(conversion, entity, "surface_spotlight", 0) != 0;
    if (aimed)
        make_spot(conversion, entity, light);
    if (lights->pieces == NULL)
        lights->pieces = sc_surface_pieces_new(conversion);
    g_autoptr(GArray) pieces = sc_surface_pieces_find(
        lights->pieces, sc_map_value(entity, sc_light_key(entity, "surface")),
        MAX_SURFACE_LIGHTS - lights->surface_lights);
    if (pieces == NULL) {
        lights->surface_lights = MAX_SURFACE_LIGHTS;
        sc_notes_line(conversion->notes, SC_NOTE_SURFACE_LIGHTS, entity->line, NULL);
        return;
    }
    lights->surface_lights += pieces->len;
    for (guint i = 0; i < pieces->len; i++) {
        const ScSurfacePiece *piece = &g_array_index(pieces, ScSurfacePiece, i);
        if (aimed)
            aim(light, piece->normal);
        put_light(lights, entity, light,
                  sc_point_step(piece->centre, piece->normal,
                                offset != 0 ? offset : DEFAULT_SURFACE_OFFSET));
    }
}

static void put_lamp(Lights *lights, const ScMapEntity *entity, double level, vec3s color)
{
    const ScConversion *conversion = lights->conversion;
    const double cell = conversion->options.cell_size;
    g_autoptr(ScLight) light = light_new(conversion, entity, level);
    const ScMapDelay delay = read_delay(conversion, entity);
    Curve curve = read_curve(lights, entity, delay, fabs(level));
    const double deviance = sc_light_number(conversion, entity, "deviance", 0);
    const double samples = sc_light_number(conversion, entity, "samples", DEFAULT_SAMPLES);
    if (deviance > 0 && samples > 1) {
        light->source_size = within_range("source_size", deviance / cell);
        /* The compiler makes so many copies, and dims them only for the other curves. */
        curve.strength *= delay == SC_DELAY_LINEAR ? floor(samples) : 1;
    }
    set_emission(light, color, curve.strength);
    light->falloff = curve.falloff;
    light->full_radius = within_range("full_radius", curve.full_radius / cell);
    light->falloff_radius = within_range("falloff_radius", curve.falloff_radius / cell);
    ScPoint direction;
    if (delay == SC_DELAY_MINIMUM) {
        light->off = light->off || level < 0;
        light->blend = SC_LIGHT_MINIMUM;
        light->grazing = 1;
    } else if (read_aim(lights, entity, &direction)) {
        make_spot(conversion, entity, light);
        aim(light, direction);
    }
    if (sc_light_key(entity, "surface")[0] != '\0')
        put_surface_lights(lights, entity, light);
    else
        put_light(lights, entity, light, origin_of(conversion, entity));
}

typedef struct {
    double level;
    vec3s color;
    ScPoint direction; /* in which it shines */
    double penumbra;   /* in degrees */
    bool dome;
} Sun;

static void put_sun(const Lights *lights, const ScMapEntity *entity, Sun sun)
{
    g_autoptr(ScLight) light = light_new(lights->conversion, entity, sun.level);
    if (sc_map_value(entity, "targetname")[0] == '\0')
        sc_text_set(&light->record.name, sun.dome ? "Sky" : "Sun");
    light->type = SC_LIGHT_DIRECTIONAL;
    light->baked = true;
    light->dome = sun.dome;
    light->source_angle = within_range("source_angle", sun.penumbra);
    set_emission(light, sun.color, fabs(sun.level) / SC_MAP_FULL_LEVEL);
    aim(light, sun.direction);
    put_light(lights, entity, light, (ScPoint){0});
}

static void put_world_suns(Lights *lights)
{
    static const struct {
        const char *level, *color, *direction; /* a dome has no direction */
        double up;
    } suns[] = {
        {"sunlight sun_light", "sunlight_color sun_color", "sunlight_mangle sun_mangle sun_angle",
         -1},
        {"sun2", "sun2_color", "sun2_mangle", -1},
        {"sunlight2", "sunlight2_color sunlight_color2", NULL, -1},
        {"sunlight3", "sunlight3_color sunlight_color3", NULL, 1},
    };
    const ScConversion *conversion = lights->conversion;
    const ScMapEntity *world = conversion->world;
    for (size_t i = 0; i < G_N_ELEMENTS(suns); i++) {
        Sun sun = {sc_light_number(conversion, world, suns[i].level, 0),
                   sc_light_key_color(conversion, world, suns[i].color),
                   {{0, 0, suns[i].up}},
                   .dome = suns[i].direction == NULL};
        if (sun.dome ? sun.level <= 0 : sun.level == 0)
            continue;
        if (!sun.dome) {
            sc_light_key_direction(conversion, world, suns[i].direction, &sun.direction);
            sun.penumbra = sc_light_number(conversion, world, "sunlight_penumbra", 0);
        }
        put_sun(lights, world, sun);
        lights->lit = true;
    }
}

/* Half-Life's sun has angles of its own, and one without a direction shines at the origin. */
static ScPoint sun_direction(const Lights *lights, const ScMapEntity *entity, bool half_life)
{
    const ScConversion *conversion = lights->conversion;
    ScPoint angles = {{-90, sc_entity_number(conversion, entity, "angle", 0), 0}};
    sc_entity_point(conversion, entity, "angles", &angles);
    ScPoint direction =
        sc_light_direction(angles.y, sc_entity_number(conversion, entity, "pitch", angles.x));
    if (!read_aim(lights, entity, &direction) && !half_life)
        towards(origin_of(conversion, entity), (ScPoint){0}, &direction);
    return direction;
}

static void put_entity(Lights *lights, const ScMapEntity *entity)
{
    const ScConversion *conversion = lights->conversion;
    Sun sun = {0};
    sun.level = sc_light_key_level(conversion, entity, &sun.color);
    const bool half_life = g_str_equal(sc_map_value(entity, "classname"), "light_environment");
    const bool upper = sc_light_number(conversion, entity, "sunlight2", 0) != 0;
    if (half_life || sc_light_number(conversion, entity, "sun", 0) != 0) {
        sun.direction = sun_direction(lights, entity, half_life);
        sun.penumbra = sc_light_number(conversion, entity, "deviance", 0);
        put_sun(lights, entity, sun);
    } else if (upper || sc_light_number(conversion, entity, "sunlight3", 0) != 0) {
        sun.direction.z = upper ? -1 : 1;
        sun.dome = true;
        put_sun(lights, entity, sun);
    } else {
        put_lamp(lights, entity, sun.level, sun.color);
    }
}

bool sc_map_lights_put(ScConversion *conversion)
{
    g_autoptr(GHashTable) targets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Lights lights = {conversion, targets};
    sc_solids_box(conversion->solids, &lights.box);
    const GPtrArray *const lists[] = {conversion->entities, conversion->omitted_entities};
    for (guint i = conversion->entities->len; i-- > 0;) {
        const char *name = sc_map_value(conversion->entities->pdata[i], "targetname");
        if (name[0] != '\0')
            g_hash_table_insert(targets, g_ascii_strdown(name, -1), conversion->entities->pdata[i]);
    }
    put_world_suns(&lights);
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        for (guint i = 0; i < lists[list]->len; i++) {
            if (!sc_entity_is_light(lists[list]->pdata[i]))
                continue;
            put_entity(&lights, lists[list]->pdata[i]);
            lights.lit = lights.lit || lists[list] == conversion->entities;
        }
    }
    g_clear_pointer(&lights.pieces, sc_surface_pieces_free);
    return lights.lit;
}
