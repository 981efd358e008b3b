/* A map's lights, sun, sky light and fog. Its keys mean what they do to the ericw-tools compiler.
 */
#include "editor/exchange/map/conversion.h"

#define DEFAULT_LEVEL 300
/* The distance, in units, at which a light that fades inversely has its own level. */
#define INVERSE_SCALE 128.0
/* An inverse falloff never reaches zero, so the light is cut off at this strength. */
#define FAINTEST 0.15
#define FURTHEST 2048.0
/* In units: how far a flame is kept from a wall. */
#define WALL_CLEARANCE 32.0
#define DEFAULT_CONE 40
/* How far the light that stands in for a spotlight spreads, in radii of the spot. */
#define SPOT_SPREAD 3
/* In units: how far apart the lights of a glowing texture are, and how far in front of it. */
#define SURFACE_SPACING 128
#define SURFACE_OFFSET 16
/* Styles up to this one flicker or pulse, and higher ones are switched. */
#define LAST_ANIMATED_STYLE 11
/* A minimum ambient light, in place of bounces and of the brightness setting that players turn
 * up. */
#define MIN_AMBIENT 0.45F
#define SKY_RAYS 64
#define SKY_RADIUS 1000
/* Quake's engines leave exp(-(density * distance / 64)^2) of a surface. A straight ramp is nearest
 * to that when it runs between these values of the bracket. */
#define FOG_SCALE 64.0
#define FOG_START 0.15
#define FOG_END 1.6

/* The key `delay`. */
typedef enum {
    FADE_LINEAR,
    FADE_INVERSE,
    FADE_INVERSE_SQUARE,
    FADE_NONE,
    FADE_LOCAL_MINIMUM,
    FADE_SOFT_INVERSE_SQUARE,
} Attenuation;

typedef struct {
    ScPoint origin;
    vec3s color;
    double strength; /* 1 shows a texture in its own colours */
    double level;    /* the size of the key `light` */
    double pace;     /* the key `wait`, by which distances are multiplied */
    Attenuation attenuation;
} Lamp;

bool sc_entity_is_light(const ScMapEntity *entity)
{
    return g_str_has_prefix(sc_map_value(entity, "classname"), "light") &&
           entity->brushes->len == 0;
}

static double strength_of(const ScConversion *conversion, double level)
{
    /* Or the lights would grow brighter with each round trip. */
    const bool own =
        g_str_equal(sc_map_value(conversion->world, SC_MAP_GENERATOR_KEY), SC_MAP_GENERATOR);
    return level * (own ? 1 : conversion->exposure) / SC_MAP_FULL_LEVEL;
}

/* How far from the lamp it has faded to `strength`, in units. */
static double distance_of(const Lamp *lamp, double strength)
{
    const double ratio = lamp->strength / strength;
    double distance = FURTHEST * lamp->pace;
    if (lamp->attenuation == FADE_LINEAR)
        return MAX(lamp->level * (1 - 1 / ratio) / lamp->pace, 0);
    if (lamp->attenuation == FADE_INVERSE)
        distance = INVERSE_SCALE * ratio;
    else if (lamp->attenuation == FADE_INVERSE_SQUARE)
        distance = INVERSE_SCALE * sqrt(ratio);
    else if (lamp->attenuation == FADE_SOFT_INVERSE_SQUARE)
        distance = INVERSE_SCALE * (sqrt(ratio) - 1);
    return CLAMP(distance / lamp->pace, 0, FURTHEST);
}

/* Half-Life writes colour and level in one key. */
static double read_level(const ScConversion *conversion, const ScMapEntity *entity, vec3s *color)
{
    double numbers[4] = {0};
    const int count = sc_map_numbers(sc_map_value(entity, "_light"), numbers, 4);
    *color = count >= 3 ? glms_vec3_divs(sc_vec3(numbers[0], numbers[1], numbers[2]), UINT8_MAX)
                        : sc_entity_color(conversion, entity, "_color");
    const double other = count == 1 || count == 4 ? numbers[count - 1] : DEFAULT_LEVEL;
    const double level = sc_entity_number(conversion, entity, "light", other);
    return level != 0 ? level : DEFAULT_LEVEL;
}

/* From a yaw and a pitch in degrees. */
static ScPoint direction_of(ScPoint mangle)
{
    const double yaw = mangle.x * G_PI / 180;
    const double pitch = mangle.y * G_PI / 180;
    return (ScPoint){{cos(yaw) * cos(pitch), sin(yaw) * cos(pitch), sin(pitch)}};
}

/* The unit direction in which a spotlight or a sun shines. */
static bool read_aim(const ScConversion *conversion, const ScMapEntity *entity, ScPoint origin,
                     ScPoint *aim)
{
    const ScMapEntity *target = sc_entity_target(conversion, entity);
    ScPoint point;
    if (target != NULL && sc_entity_point(conversion, target, "origin", &point)) {
        const ScPoint way = sc_point_sub(point, origin);
        *aim = sc_point_scale(way, 1 / MAX(sc_point_length(way), SC_PLANE_EPSILON));
        return true;
    }
    if (!sc_entity_point(conversion, entity, "mangle", &point))
        return false;
    *aim = direction_of(point);
    return true;
}

static void put_light(ScConversion *conversion, const ScMapEntity *entity, const ScLight *pattern,
                      ScPoint position)
{
    g_autoptr(ScLight) light = (ScLight *)sc_record_copy(&pattern->record);
    light->position = sc_conversion_point(conversion, position);
    sc_containers_place(conversion, entity, &light->record);
    if (sc_light_intensity(light->color) == 0 ||
        !sc_level_put(conversion->level, SC_RECORD(light), NULL))
        sc_notes_line(conversion->notes, SC_NOTE_UNUSABLE_LIGHT, entity->line, NULL);
}

/* The entity is a template: a light is put in front of each face that has its texture. */
static void put_surface_lights(ScConversion *conversion, const ScMapEntity *entity,
                               const ScLight *pattern)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *texture = sc_map_value(entity, "_surface");
    for (guint i = 0; i < conversion->surface->len; i++) {
        const ScPolygon *polygon = conversion->surface->pdata[i];
        const ScMapFace *face = sc_map_side_of(polygon)->face;
        if (g_ascii_strcasecmp(face->texture, texture) != 0)
            continue;
        const ScPoint at =
            sc_point_step(sc_polygon_centre(polygon), face->plane.normal, SURFACE_OFFSET);
        const ScPoint cube = sc_point_scale(at, 1.0 / SURFACE_SPACING);
        if (g_hash_table_add(taken, g_strdup_printf("%ld %ld %ld", lround(cube.x), lround(cube.y),
                                                    lround(cube.z))))
            put_light(conversion, entity, pattern, at);
    }
}

/* A level has no spotlights. A point light halfway down the beam makes about the same pool. */
static void narrow_to_spot(ScConversion *conversion, const ScMapEntity *entity, Lamp *lamp,
                           ScPoint aim, ScLight *light)
{
    const float cell = conversion->options.cell_size;
    const double cone = CLAMP(sc_entity_number(conversion, entity, "angle", DEFAULT_CONE), 1, 120);
    const double length =
        sc_solids_distance(conversion->solids, lamp->origin, aim, light->falloff_radius * cell);
    const double radius = length * tan(cone * G_PI / 360);
    lamp->origin = sc_point_step(lamp->origin, aim, length / 2);
    light->falloff_radius = MIN(light->falloff_radius, hypot(length, SPOT_SPREAD * radius) / cell);
    light->full_radius = MIN(light->full_radius, length / 2 / cell);
    sc_notes_line(conversion->notes, SC_NOTE_MADE_POINT_LIGHT, entity->line, NULL);
}

/* A torch on a wall only grazes it. Quake lights that wall all the same, and here it would stay
 * dark. In a niche the flame goes to the middle. */
static ScPoint clear_of_walls(const ScConversion *conversion, ScPoint origin)
{
    for (int axis = 0; axis < 2; axis++) {
        ScPoint way = {0};
        way.raw[axis] = 1;
        const double ahead =
            sc_solids_distance(conversion->solids, origin, way, 2 * WALL_CLEARANCE);
        way.raw[axis] = -1;
        const double behind =
            sc_solids_distance(conversion->solids, origin, way, 2 * WALL_CLEARANCE);
        const double clearance = MIN(WALL_CLEARANCE, (ahead + behind) / 2);
        origin.raw[axis] += MAX(clearance - behind, 0) - MAX(clearance - ahead, 0);
    }
    return origin;
}

static bool is_flame(const ScMapEntity *entity)
{
    const char *class_name = sc_map_value(entity, "classname");
    return g_str_has_prefix(class_name, "light_torch") ||
           g_str_has_prefix(class_name, "light_flame");
}

static void add_lamp(ScConversion *conversion, const ScMapEntity *entity)
{
    Lamp lamp = {.attenuation = (Attenuation)CLAMP(sc_entity_number(conversion, entity, "delay", 0),
                                                   0, FADE_SOFT_INVERSE_SQUARE)};
    const double level = read_level(conversion, entity, &lamp.color);
    const double pace = sc_entity_number(conversion, entity, "wait", 1);
    const double style = sc_entity_number(conversion, entity, "style", 0);
    lamp.level = fabs(level);
    lamp.strength = strength_of(conversion, lamp.level * SC_MAP_LAMP_GAIN);
    lamp.pace = pace > 0 ? pace : 1;
    sc_entity_point(conversion, entity, "origin", &lamp.origin);

    const bool endless =
        lamp.attenuation == FADE_INVERSE || lamp.attenuation == FADE_INVERSE_SQUARE;
    const double peak = endless ? 1 : MIN(lamp.strength, 1);
    const double reach = lamp.attenuation == FADE_LINEAR ? lamp.level / lamp.pace
                                                         : distance_of(&lamp, FAINTEST * peak);
    g_autoptr(ScLight) light = sc_light_new();
    sc_text_set(&light->record.name, sc_entity_title(entity));
    light->type = level < 0 ? SC_LIGHT_NEGATIVE : SC_LIGHT_POINT;
    /* The bake halves a point light, so byte 255 shows a surface in its own colours. */
    light->color = sc_color_from_unit(glms_vec3_scale(lamp.color, peak));
    light->full_radius = distance_of(&lamp, peak) / conversion->options.cell_size;
    light->falloff_radius = reach / conversion->options.cell_size;
    light->flicker = style >= 1 && style <= LAST_ANIMATED_STYLE;
    ScPoint aim;
    if (sc_map_value(entity, "_surface")[0] != '\0') {
        put_surface_lights(conversion, entity, light);
        return;
    }
    if (read_aim(conversion, entity, lamp.origin, &aim))
        narrow_to_spot(conversion, entity, &lamp, aim, light);
    else if (is_flame(entity))
        lamp.origin = clear_of_walls(conversion, lamp.origin);
    put_light(conversion, entity, light, lamp.origin);
}

/* The first sun is the bake's too. `bake` may be NULL. */
static void add_sun(ScConversion *conversion, const ScMapEntity *entity, double level, vec3s color,
                    ScPoint aim, ScBakeSettings *bake)
{
    const float strength = CLAMP(strength_of(conversion, level), 0, 2);
    g_autoptr(ScLight) sun = sc_light_new();
    sc_text_set(&sun->record.name, "Sun");
    sun->type = SC_LIGHT_DIRECTIONAL;
    sun->color = sc_color_from_doubled(glms_vec3_scale(color, strength));
    sc_direction_to_angles(sc_conversion_direction(sc_point_scale(aim, -1)), &sun->azimuth,
                           &sun->elevation);
    put_light(conversion, entity, sun, (ScPoint){0});
    if (bake == NULL || bake->sun_strength > 0)
        return;
    bake->sun_azimuth = sun->azimuth;
    bake->sun_elevation = sun->elevation;
    bake->sun_strength = strength;
    bake->sun_color = sc_color_from_unit(color);
}

static void add_world_sun(ScConversion *conversion, ScBakeSettings *bake)
{
    const ScMapEntity *world = conversion->world;
    const double level = sc_entity_number(conversion, world, "_sunlight", 0);
    ScPoint mangle = {{0, -90, 0}};
    if (!sc_entity_point(conversion, world, "_sunlight_mangle", &mangle))
        sc_entity_point(conversion, world, "_sun_mangle", &mangle);
    if (level > 0)
        add_sun(conversion, world, level, sc_entity_color(conversion, world, "_sunlight_color"),
                direction_of(mangle), bake);
}

static void add_light(ScConversion *conversion, const ScMapEntity *entity, ScBakeSettings *bake)
{
    if (!g_str_equal(sc_map_value(entity, "classname"), "light_environment") &&
        sc_entity_number(conversion, entity, "_sun", 0) == 0) {
        add_lamp(conversion, entity);
        return;
    }
    ScPoint origin = {0};
    ScPoint angles = {{-90, sc_entity_number(conversion, entity, "angle", 0), 0}};
    sc_entity_point(conversion, entity, "origin", &origin);
    sc_entity_point(conversion, entity, "angles", &angles);
    const double pitch = sc_entity_number(conversion, entity, "pitch", angles.x);
    ScPoint aim = direction_of((ScPoint){{angles.y, pitch, 0}});
    read_aim(conversion, entity, origin, &aim);
    vec3s color;
    const double level = read_level(conversion, entity, &color);
    add_sun(conversion, entity, level, color, aim, bake);
}

static void set_ambient(const ScConversion *conversion, ScBakeSettings *bake, ScZone *start)
{
    const ScMapEntity *world = conversion->world;
    const double level = sc_entity_number(conversion, world, "_minlight",
                                          sc_entity_number(conversion, world, "light", 0));
    const vec3s minimum = glms_vec3_scale(sc_entity_color(conversion, world, "_minlight_color"),
                                          strength_of(conversion, level));
    const vec3s ambient =
        glms_vec3_maxv(minimum, glms_vec3_broadcast(MIN_AMBIENT * conversion->exposure));
    const double dome =
        strength_of(conversion, sc_entity_number(conversion, world, "_sunlight2", 0));
    start->ambient = sc_color_from_unit(ambient);
    bake->sky_color = bake->ground_color = start->ambient;
    bake->ambient_indoors = true;
    bake->min_light = sc_color_from_unit(minimum);
    if (dome <= 0)
        return;
    /* Occlusion that reaches across the map lets the sky's light in only where the sky is seen. */
    bake->sky_color = sc_color_from_unit(
        glms_vec3_scale(sc_entity_color(conversion, world, "_sunlight2_color"), dome));
    bake->ground_color = bake->sky_color;
    /* The minimum light replaces anything darker, so it is not scaled by the exposure. */
    bake->min_light = sc_color_from_unit(glms_vec3_maxv(minimum, glms_vec3_broadcast(MIN_AMBIENT)));
    bake->ao_amount = 1;
    bake->ao_radius = SKY_RADIUS;
    bake->ao_rays = SKY_RAYS;
}

static void set_fog(const ScConversion *conversion, ScZone *start)
{
    const ScMapEntity *world = conversion->world;
    const char *value = sc_map_value(world, "fog")[0] != '\0' ? sc_map_value(world, "fog")
                                                              : sc_map_value(world, "_fog");
    /* Density and colour; DarkPlaces takes five more. */
    double numbers[9] = {0, 0.3, 0.3, 0.3};
    if (sc_map_numbers(value, numbers, G_N_ELEMENTS(numbers)) == 0 && value[0] != '\0') {
        sc_notes_line(conversion->notes, SC_NOTE_BAD_VALUE, world->line, "fog");
        return;
    }
    if (numbers[0] <= 0)
        return;
    const double depth = FOG_SCALE / numbers[0] / conversion->options.cell_size;
    start->fog_mode = SC_FOG_PIXEL;
    start->fog_color = sc_color_from_unit(sc_vec3(numbers[1], numbers[2], numbers[3]));
    start->fog_min[0] = start->fog_max[0] = MIN(FOG_START * depth, SC_MAX_COORDINATE / 2);
    start->fog_min[1] = start->fog_max[1] = MIN(FOG_END * depth, SC_MAX_COORDINATE);
}

bool sc_map_lights_import(ScConversion *conversion, ScZone *start, GError **error)
{
    g_autoptr(ScBakeSettings) bake = sc_bake_settings_new();
    bake->sun_strength = 0;
    add_world_sun(conversion, bake);
    for (guint i = 0; i < conversion->entities->len; i++) {
        if (sc_entity_is_light(conversion->entities->pdata[i]))
            add_light(conversion, conversion->entities->pdata[i], bake);
    }
    set_ambient(conversion, bake, start);
    set_fog(conversion, start);
    /* A block-out with no light of any kind keeps the daylight of a new level. */
    const bool lit = sc_level_count(conversion->level, SC_KIND_LIGHT) > 0 ||
                     sc_light_intensity(bake->min_light) > 0;
    for (guint i = 0; i < conversion->omitted_entities->len; i++) {
        if (sc_entity_is_light(conversion->omitted_entities->pdata[i]))
            add_light(conversion, conversion->omitted_entities->pdata[i], NULL);
    }
    return !lit || sc_level_put(conversion->level, SC_RECORD(bake), error);
}
