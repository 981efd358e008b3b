#include "editor/exchange/groove/records.h"

#include "editor/exchange/groove/conventions.h"
#include "model/level/level-query.h"

#include <string.h>

#define MAX_SHOWN_PARAMETERS 64

/* The keys of an object's properties. Nothing in a level file is translated. */
static const struct {
    const char *key, *label, *help;
    ScClassValueType type;
} object_fields[] = {
    {"script", "Script", "Its offset in the STPC chunk", SC_CLASS_INTEGER},
    {"parameters", "Parameters", "What the script is given", SC_CLASS_TEXT},
    {"first_parameter", "First parameter", "Its index in the level’s list, or -1",
     SC_CLASS_INTEGER},
    {"parameter_count", "Parameter count", NULL, SC_CLASS_INTEGER},
    {"settings", "Script settings", NULL, SC_CLASS_TEXT},
    {"waypoint", "First waypoint", "-1 for none", SC_CLASS_INTEGER},
    {"flags", "Flags", NULL, SC_CLASS_FLAGS},
    {"unknown", "Unknown", NULL, SC_CLASS_INTEGER},
};

static float distance_of(int32_t fixed)
{
    return (float)MAX(fixed, 0) / SC_GROOVE_STEPS;
}

static int32_t within_limit(int64_t cell)
{
    return (int32_t)CLAMP(cell, -(int64_t)SC_MAX_COORDINATE, (int64_t)SC_MAX_COORDINATE);
}

ScZone *sc_groove_zone_record(const ScGrooveZone *zone)
{
    ScZone *record = sc_zone_new();
    const bool tests_lower = zone->heading & SC_GROOVE_TEST_LOWER;
    record->start = zone->flags & SC_GROOVE_START;
    record->moves_player = !(zone->flags & SC_GROOVE_STAYS);
    record->trigger[0] = within_limit(zone->trigger.x);
    record->trigger[1] = within_limit(zone->trigger.y);
    record->trigger[2] = within_limit(sc_groove_mirror_row(zone->trigger.z));
    record->height_test = (zone->heading & SC_GROOVE_TEST_HIGHER ? 1 : 0) - (tests_lower ? 1 : 0);
    record->target = sc_groove_position((ScGroovePoint){zone->target.x & SC_GROOVE_TARGET_BITS,
                                                        zone->target.y & SC_GROOVE_TARGET_BITS,
                                                        zone->target.z & SC_GROOVE_TARGET_BITS});
    const int32_t heading = (int32_t)(zone->heading & SC_GROOVE_HEADING_BITS);
    record->facing = fmodf(360 - sc_groove_rotation((ScGroovePoint){.y = heading}).y, 360);
    record->step_forward = tests_lower ? 0 : distance_of(zone->step);
    record->fog_mode = sc_groove_fog_mode(zone->fog_mode);
    record->fog_max[0] = distance_of(zone->fog.start);
    record->fog_max[1] = distance_of(zone->fog.end);
    for (int i = 0; i < 2; i++)
        record->fog_min[i] = SC_GROOVE_MIN_DETAIL_SHARE * record->fog_max[i];
    record->ambient = sc_groove_color(SC_GROOVE_ZONE_COLOR, zone->ambient);
    record->fog_color = sc_groove_color(SC_GROOVE_ZONE_COLOR, zone->fog_color);
    g_autofree char *music = g_strdup_printf(SC_GROOVE_TRACK "%u", zone->music);
    sc_text_set(&record->music, zone->music != 0 ? music : NULL);
    return record;
}

static bool is_length(float value)
{
    return value >= 0 && value <= SC_MAX_COORDINATE;
}

/* NULL for one that Sconce cannot show. */
static ScLight *light_record(const ScGrooveLight *light)
{
    const vec3s place = sc_groove_mirror(sc_vec3(light->place.x, light->place.y, light->place.z));
    const bool is_local = light->type == SC_GROOVE_POINT || light->type == SC_GROOVE_NEGATIVE;
    const bool is_directional =
        light->type == SC_GROOVE_DIRECTIONAL && isnormal(glms_vec3_norm2(place));
    if (!(is_local || is_directional) || !is_length(glms_vec3_norm(place)) ||
        !is_length(light->full_radius) || !is_length(light->falloff_radius))
        return NULL;
    ScLight *record = sc_light_new();
    record->color = sc_groove_color(SC_GROOVE_LIGHT_COLOR, light->color);
    if (is_directional) {
        record->type = SC_LIGHT_DIRECTIONAL;
        sc_direction_to_angles(place, &record->azimuth, &record->elevation);
        return record;
    }
    record->type = light->type == SC_GROOVE_POINT ? SC_LIGHT_POINT : SC_LIGHT_NEGATIVE;
    record->position = place;
    record->full_radius = light->full_radius;
    record->falloff_radius = light->falloff_radius;
    record->flicker = light->flicker == 1;
    return record;
}

/* Empty if the object's range is not within the file's list. */
static char *parameters_of(const ScGrooveFile *file, const ScGrooveObject *object)
{
    GString *text = g_string_new(NULL);
    const bool listed = object->first_parameter >= 0 &&
                        (int64_t)object->first_parameter + object->parameter_count <=
                            (int64_t)file->parameter_count;
    for (int i = 0; listed && i < MIN(object->parameter_count, MAX_SHOWN_PARAMETERS); i++)
        g_string_append_printf(text, "%s%d", i > 0 ? " " : "",
                               (int32_t)file->parameters[object->first_parameter + i].value);
    if (listed && object->parameter_count > MAX_SHOWN_PARAMETERS)
        g_string_append(text, " …");
    return g_string_free(text, FALSE);
}

static GVariant *properties_of(const ScGrooveFile *file, const ScGrooveObject *object)
{
    char *values[G_N_ELEMENTS(object_fields)] = {
        g_strdup_printf("%u", object->script),
        parameters_of(file, object),
        g_strdup_printf("%d", object->first_parameter),
        g_strdup_printf("%d", object->parameter_count),
        g_strdup_printf("%u %u %u %u", object->settings[0], object->settings[1],
                        object->settings[2], object->settings[3]),
        g_strdup_printf("%d", object->waypoint),
        g_strdup_printf("%u", object->flags),
        g_strdup_printf("%u", object->unknown),
    };
    GVariantBuilder map = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    for (size_t i = 0; i < G_N_ELEMENTS(object_fields); i++) {
        if (values[i][0] != '\0')
            g_variant_builder_add(&map, "{ss}", object_fields[i].key, values[i]);
        g_free(values[i]);
    }
    return g_variant_ref_sink(g_variant_builder_end(&map));
}

static ScObject *object_record(const ScGrooveFile *file, const ScGrooveObject *object)
{
    ScObject *record = sc_object_new();
    g_autofree char *class_name = g_strdup_printf("Script %u", object->script);
    sc_text_set(&record->class_name, class_name);
    record->placed.transform.position = sc_groove_position(object->position);
    record->placed.transform.rotation =
        sc_groove_rotation((ScGroovePoint){object->turns[0], object->turns[1], object->turns[2]});
    record->properties = properties_of(file, object);
    return record;
}

/* Takes over `record`, which may be NULL. */
static bool put(ScLevel *level, ScRecord *record, const char *noun, guint index, GError **error)
{
    g_autoptr(ScRecord) owned = record;
    if (record != NULL && noun != NULL)
        sc_groove_identify(record, noun, index);
    return record == NULL || sc_level_put(level, record, error);
}

static bool put_nodes(ScLevel *level, const ScGrooveFile *file, GError **error)
{
    bool sound = true;
    for (guint i = 0; sound && i < file->zone_count; i++)
        sound = put(level, SC_RECORD(sc_groove_zone_record(&file->zones[i])), "Zone", i, error);
    for (guint i = 0; sound && i < file->lights->len; i++) {
        const ScGrooveLight *light = &g_array_index(file->lights, ScGrooveLightEntry, i).light;
        sound = put(level, SC_RECORD(light_record(light)), "Light", i, error);
    }
    for (guint i = 0; sound && i < file->object_count; i++)
        sound = put(level, SC_RECORD(object_record(file, &file->objects[i])), "Object", i, error);
    return sound;
}

static ScGrid *grid_of(const ScGrooveFile *file)
{
    ScGrid *grid = sc_grid_new();
    grid->origin[1] = (int32_t)MIN(sc_groove_mirror_row(0), sc_groove_mirror_row(file->height - 1));
    grid->width = file->width;
    grid->height = file->height;
    return grid;
}

static ScRegions *regions_of(const ScGrooveFile *file, const ScGrid *grid)
{
    ScRegions *regions = sc_regions_new();
    g_autofree uint8_t *cells = g_malloc((size_t)file->width * file->height);
    for (int row = 0; row < file->height; row++) {
        uint8_t *line = cells + (sc_groove_mirror_row(row) - grid->origin[1]) * file->width;
        for (int column = 0; column < file->width; column++)
            line[column] = (uint8_t)file->cells[row * file->width + column].value;
    }
    sc_regions_pack(regions, cells, file->width, file->height);
    for (int i = 0; i < SC_GROOVE_REGIONS; i++)
        regions->masks[i] = file->regions[i].mask;
    return regions;
}

static ScSettings *settings_of(const ScGrooveFile *file)
{
    ScSettings *settings = sc_settings_new();
    settings->object_pool = (int32_t)MIN(file->object_pool->value,
                                         sc_record_property(SC_KIND_SETTINGS, "object_pool")->max);
    return settings;
}

/* What thawed tiles are lit by. */
static ScBakeSettings *bake_of(const ScLevel *level)
{
    ScBakeSettings *bake = sc_bake_settings_new();
    bake->quality = SC_QUALITY_FINAL;
    bake->ambient_indoors = true;
    const ScLight *sun = sc_level_sun(level);
    if (sun != NULL) {
        bake->sun_azimuth = sun->azimuth;
        bake->sun_elevation = sun->elevation;
    }
    /* Or else a thawed tile would flicker between its new light and its old. */
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);)
        bake->flicker_frames |= sc_tile_or_brush(walk.record)->light_frames != NULL;
    return bake;
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

/* Each value that a text of the kind has, once, in order. The texts belong to the level. */
static GPtrArray *names_in_use(const ScLevel *level, ScKind kind, const char *key)
{
    const ScProperty *property = sc_record_property(kind, key);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *names = g_ptr_array_new();
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(kind)); sc_walk_next(&walk);) {
        char *name = *SC_FIELD(char *const, walk.record, property);
        if (name != NULL && g_hash_table_add(seen, name))
            g_ptr_array_add(names, name);
    }
    g_ptr_array_sort(names, compare_names);
    return names;
}

static GPtrArray *class_properties(void)
{
    GPtrArray *properties = sc_record_list_new();
    for (size_t i = 0; i < G_N_ELEMENTS(object_fields); i++) {
        ScClassProperty *property = sc_class_property_new();
        sc_text_set(&property->record.name, object_fields[i].key);
        sc_text_set(&property->label, object_fields[i].label);
        sc_text_set(&property->help, object_fields[i].help);
        property->type = object_fields[i].type;
        if (property->type == SC_CLASS_FLAGS)
            property->choices =
                g_variant_ref_sink(g_variant_new_parsed("{'2': 'Absent at the start'}"));
        g_ptr_array_add(properties, property);
    }
    return properties;
}

/* A class for each script, in the bright half of the level's colours by turns. */
static GPtrArray *classes_of(const ScLevel *level)
{
    g_autoptr(GPtrArray) names = names_in_use(level, SC_KIND_OBJECT, "class");
    g_autoptr(GPtrArray) properties = class_properties();
    GPtrArray *classes = sc_record_list_new();
    for (guint i = 0; i < names->len; i++) {
        ScObjectClass *object_class = sc_object_class_new();
        sc_text_set(&object_class->record.name, names->pdata[i]);
        object_class->color =
            sc_level_palette(level)->colors[SC_PALETTE_SIZE / 2 + i % (SC_PALETTE_SIZE / 2)];
        object_class->properties = g_ptr_array_ref(properties);
        g_ptr_array_add(classes, object_class);
    }
    return classes;
}

static GPtrArray *surfaces_of(const ScLevel *level)
{
    g_autoptr(GPtrArray) names = names_in_use(level, SC_KIND_TILE, "surface");
    GPtrArray *surfaces = sc_record_list_new();
    for (guint i = 0; i < names->len; i++) {
        ScSurface *surface = sc_surface_new();
        sc_text_set(&surface->record.name, names->pdata[i]);
        g_ptr_array_add(surfaces, surface);
    }
    return surfaces;
}

/* An empty list is NULL in a record. */
static GPtrArray *unless_empty(GPtrArray *list)
{
    if (list->len == 0)
        g_clear_pointer(&list, g_ptr_array_unref);
    return list;
}

static ScProfile *profile_of(const ScLevel *level)
{
    static const char *const lists[] = {"music", "chapters", "flags", "surfaces", "classes"};
    ScProfile *profile = sc_profile_new();
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        sc_property_release(sc_record_property(SC_KIND_PROFILE, lists[i]), &profile->record);
    sc_text_set(&profile->record.name, SC_GROOVE_GAME);
    profile->max_light = SC_NEUTRAL_BYTE;
    g_autoptr(GPtrArray) tracks = names_in_use(level, SC_KIND_ZONE, "music");
    if (tracks->len > 0)
        profile->music =
            g_variant_ref_sink(g_variant_new_strv((const char *const *)tracks->pdata, tracks->len));
    profile->surfaces = unless_empty(surfaces_of(level));
    profile->classes = unless_empty(classes_of(level));
    return profile;
}

ScGrooveLevel *sc_groove_level_read(GBytes *bytes, GError **error)
{
    ScGrooveFile *file = sc_groove_file_parse(bytes, error);
    if (file == NULL)
        return NULL;
    g_autoptr(ScGrooveLevel) groove = g_new(ScGrooveLevel, 1);
    ScLevel *level = sc_level_new_bare();
    *groove = (ScGrooveLevel){file, level, sc_groove_put_terrain(level, file, error)};
    const bool sound =
        groove->origins != NULL && put_nodes(level, file, error) &&
        put(level, SC_RECORD(grid_of(file)), NULL, 0, error) &&
        put(level, SC_RECORD(regions_of(file, sc_level_grid(level))), NULL, 0, error) &&
        put(level, SC_RECORD(settings_of(file)), NULL, 0, error) &&
        put(level, SC_RECORD(bake_of(level)), NULL, 0, error) &&
        put(level, SC_RECORD(profile_of(level)), NULL, 0, error);
    return sound ? g_steal_pointer(&groove) : NULL;
}

void sc_groove_level_free(ScGrooveLevel *groove)
{
    sc_groove_file_free(groove->file);
    sc_level_free(groove->level);
    g_clear_pointer(&groove->origins, g_ptr_array_unref);
    g_free(groove);
}
