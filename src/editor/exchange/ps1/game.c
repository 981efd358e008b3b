#include "editor/exchange/ps1/game.h"

#include "editor/exchange/ps1/meshes.h"
#include "editor/exchange/ps1/textures.h"
#include "model/game/baked-rig.h"
#include "model/game/culling.h"
#include "model/game/game-data.h"
#include "model/game/zones.h"
#include "model/geometry/mesh-builder.h"
#include "model/level/level-query.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define REGION_BITS 5U
#define MAX_SPRITE_SIDE 32 /* cells */

G_STATIC_ASSERT((int)SPS_FOG_LANTERN == (int)SC_FOG_LANTERN);
G_STATIC_ASSERT((int)SPS_ZONE_ENVIRONMENT == (int)SC_ZONE_ENVIRONMENT);
G_STATIC_ASSERT((int)SPS_OBJECT_TRIGGER == (int)SC_OBJECT_TRIGGER);

typedef struct {
    ScPs1File *file;
    GHashTable *indices; /* of zones, objects and triggers in their arrays, by their records */
    ScLightIndex *lights;
    ScScenarioBlend scenario;
} Writer;

static void add_masks(ScPs1File *file)
{
    const ScGrid *grid = sc_level_grid(file->level);
    const ScRegions *regions = sc_level_regions(file->level);
    SpsLevel *header = &file->header;
    memcpy(header->grid_origin, grid->origin, sizeof grid->origin);
    header->grid_size[0] = grid->width;
    header->grid_size[1] = grid->height;
    for (int region = 0; region < SC_REGION_COUNT; region++)
        header->masks[region] = sc_regions_drawn_from(regions, region);
    g_autofree uint8_t *cells = sc_regions_unpack(regions, grid->width, grid->height);
    const uint32_t count = grid->width * grid->height;
    for (uint32_t end = 1; end <= count; end++) {
        const uint32_t run = end << REGION_BITS | cells[end - 1];
        if (end == count || cells[end] != cells[end - 1])
            sc_ps1_add(file, SC_PS1_CELL_RUNS, &run);
    }
}

static int compare_volumes(gconstpointer a, gconstpointer b)
{
    const ScZone *zones[] = {*(const ScZone *const *)a, *(const ScZone *const *)b};
    float volumes[2];
    for (int i = 0; i < 2; i++)
        volumes[i] = sc_zone_is_volume(zones[i])
                         ? zones[i]->size.x * zones[i]->size.y * zones[i]->size.z
                         : 0;
    return (volumes[0] > volumes[1]) - (volumes[0] < volumes[1]);
}

static SpsZone entry_for_zone(ScPs1File *file, const ScZone *zone)
{
    const bool volume = sc_zone_is_volume(zone);
    const ScBounds box = sc_zone_trigger_bounds(zone);
    return (SpsZone){
        .name = sc_ps1_add_text(file, zone->record.name),
        .music = sc_ps1_add_text(file, zone->music),
        .kind = volume ? SPS_ZONE_VOLUME : sc_zone_kind(zone),
        .fog_mode = zone->fog_mode,
        .min = volume ? sc_ps1_point(box.min) : (SpsPoint){1, 1, 1},
        .max = volume ? sc_ps1_point(box.max) : (SpsPoint){0, 0, 0},
        .target = sc_ps1_point(zone->target),
        .step_forward = sc_ps1_length(zone->step_forward),
        .facing = sc_ps1_angle(zone->facing),
        .sky_yaw = sc_ps1_angle(zone->sky_yaw),
        .fog_min = {sc_ps1_length(zone->fog_min[0]), sc_ps1_length(zone->fog_min[1])},
        .fog_max = {sc_ps1_length(zone->fog_max[0]), sc_ps1_length(zone->fog_max[1])},
        .fog_color = sc_ps1_color(zone->fog_color),
        .ambient = sc_ps1_color(zone->ambient),
    };
}

static uint16_t index_of(const Writer *writer, const ScRecord *record)
{
    gpointer index = NULL;
    return g_hash_table_lookup_extended(writer->indices, record, NULL, &index)
               ? GPOINTER_TO_UINT(index)
               : SPS_NONE;
}

static void set_firings(const Writer *writer)
{
    g_autoptr(GArray) firings = sc_level_firings(writer->file->level);
    for (guint i = 0; i < firings->len; i++) {
        const ScFiring *firing = &g_array_index(firings, ScFiring, i);
        const int32_t *cell = firing->zone->trigger;
        if (firing->min_y > firing->max_y)
            continue;
        SpsZone *entry = &g_array_index(writer->file->arrays[SC_PS1_ZONES], SpsZone,
                                        index_of(writer, &firing->zone->record));
        entry->min = (SpsPoint){sc_ps1_length(cell[0]), sc_ps1_length(firing->min_y),
                                sc_ps1_length(cell[2])};
        entry->max = (SpsPoint){entry->min.x + SPS_CELL - 1, sc_ps1_length(firing->max_y + 1.0) - 1,
                                entry->min.z + SPS_CELL - 1};
    }
}

static void add_zones(const Writer *writer)
{
    ScPs1File *file = writer->file;
    const ScZone *start = sc_level_zone_or_start(file->level, SC_NO_ID);
    g_autoptr(GPtrArray) zones = g_ptr_array_new();
    g_ptr_array_add(zones, (gpointer)start);
    for (ScWalk walk = sc_level_walk(file->level, SC_KIND_BIT(SC_KIND_ZONE));
         sc_walk_next(&walk);) {
        if (walk.record != &start->record)
            g_ptr_array_add(zones, (gpointer)walk.record);
    }
    g_ptr_array_sort(zones, compare_volumes);
    g_autoptr(GHashTable) skies = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < zones->len; i++) {
        const ScZone *zone = zones->pdata[i];
        const ScMesh *sky = sc_level_mesh(file->level, zone->sky);
        SpsZone entry = entry_for_zone(file, zone);
        const SpsRange *known = g_hash_table_lookup(skies, sky);
        if (known != NULL) {
            entry.sky = *known;
        } else if (sky != NULL) {
            entry.sky = sc_ps1_add_sky(file, sky);
            g_hash_table_insert(skies, (gpointer)sky, g_memdup2(&entry.sky, sizeof entry.sky));
        }
        sc_ps1_add(file, SC_PS1_ZONES, &entry);
        g_hash_table_insert(writer->indices, (gpointer)zone, GUINT_TO_POINTER(i));
    }
    set_firings(writer);
    const ScStance arrival = sc_zone_arrival(file->level, start);
    file->header.start = sc_ps1_point(arrival.position);
    file->header.start_facing = sc_ps1_angle(arrival.facing);
    file->header.start_zone = index_of(writer, &start->record);
}

static SpsRange add_links(const Writer *writer, const GPtrArray *targets)
{
    ScPs1File *file = writer->file;
    const SpsRange range = sc_ps1_begin_range(file, SC_PS1_LINKS);
    for (guint i = 0; targets != NULL && i < targets->len; i++) {
        const ScRecord *target = targets->pdata[i];
        /* Reducing has merged the tiles of the cut level. */
        const ScLevel *whole = file->export->whole;
        const ScRecord *original = sc_level_find(whole, sc_record_key(target));
        const ScObject *object = sc_object_cast(target);
        const ScBounds bounds = sc_level_bounds_of(whole, original != NULL ? original : target);
        const bool zone = target->kind == SC_KIND_ZONE;
        const SpsLink link = {sc_ps1_point(object != NULL ? object->placed.transform.position
                                           : sc_bounds_is_empty(bounds) ? glms_vec3_zero()
                                                                        : sc_bounds_center(bounds)),
                              zone ? SPS_NONE : index_of(writer, target),
                              zone ? index_of(writer, target) : SPS_NONE};
        sc_ps1_add(file, SC_PS1_LINKS, &link);
    }
    return sc_ps1_end_range(file, SC_PS1_LINKS, range);
}

static bool add_property(const Writer *writer, const ScGameValue *value, GError **error)
{
    static const uint16_t types[] = {
        [SC_CLASS_TEXT] = SPS_TEXT,      [SC_CLASS_NUMBER] = SPS_NUMBER,
        [SC_CLASS_INTEGER] = SPS_NUMBER, [SC_CLASS_SWITCH] = SPS_SWITCH,
        [SC_CLASS_CHOICE] = SPS_CHOICE,  [SC_CLASS_FLAGS] = SPS_NUMBER,
        [SC_CLASS_COLOR] = SPS_COLOR,    [SC_CLASS_COLOR_255] = SPS_COLOR,
        [SC_CLASS_COLOR_1] = SPS_COLOR,  [SC_CLASS_LINK] = SPS_LINK,
    };
    const double number = round(value->value.number * 65536) / 65536;
    /* The highest flag takes the sign's place. */
    if (number < INT32_MIN ||
        floor(number) > (value->type == SC_CLASS_FLAGS ? UINT32_MAX : INT32_MAX))
        return sc_fail(error, SC_ERROR_UNSUPPORTED,
                       _("%s is %s, which 32 bits cannot hold; make it smaller, or a text"),
                       value->key, value->text);
    SpsProperty entry = {
        .key = sc_ps1_add_text(writer->file, value->key),
        .text = sc_ps1_add_text(writer->file, value->text),
        .value = (int32_t)(uint32_t)(int64_t)floor(number),
        .fraction = (uint16_t)((number - floor(number)) * 65536),
        .type = types[value->type],
        .links = add_links(writer, value->targets),
    };
    if (entry.type == SPS_COLOR)
        entry.value = (int32_t)sc_ps1_color(value->value.color);
    sc_ps1_add(writer->file, SC_PS1_PROPERTIES, &entry);
    return true;
}

static SpsRange add_hulls(ScPs1File *file, const GPtrArray *shape, vec3s origin)
{
    const SpsRange hulls = sc_ps1_begin_range(file, SC_PS1_HULLS);
    for (guint i = 0; shape != NULL && i < shape->len; i++) {
        const ScConvex *convex = shape->pdata[i];
        SpsRange planes = sc_ps1_begin_range(file, SC_PS1_PLANES);
        for (guint j = 0; j < convex->faces->len; j++) {
            const ScPlane plane = sc_convex_face_at(convex, j)->plane;
            SpsPlane entry = {0};
            double distance = plane.distance / SC_UNITS_PER_CELL;
            for (int axis = 0; axis < 3; axis++) {
                entry.normal[axis] = (int16_t)lround(plane.normal.raw[axis] * SPS_ONE);
                distance -= plane.normal.raw[axis] * origin.raw[axis];
            }
            entry.distance = sc_ps1_length(distance);
            sc_ps1_add(file, SC_PS1_PLANES, &entry);
        }
        planes = sc_ps1_end_range(file, SC_PS1_PLANES, planes);
        sc_ps1_add(file, SC_PS1_HULLS, &planes);
    }
    return sc_ps1_end_range(file, SC_PS1_HULLS, hulls);
}

/* With steady lights, and the ambient light of the zone that a player there is likely to be in. */
static ScLightRig rig_at(const Writer *writer, vec3s place)
{
    const ScLevel *level = writer->file->level;
    const ScZone *zone = sc_level_volume_at(level, place, sc_level_zone_near(level, place));
    ScLightRig rig =
        sc_light_rig(writer->lights, zone->ambient, &(ScFog){0}, SC_STEADY_FRAME, place);
    sc_light_rig_follow_bake(&rig, level, writer->scenario, writer->file->export->probes, place);
    return rig;
}

static SpsRange add_lit_mesh(const Writer *writer, const ScObject *object, const ScMesh *mesh)
{
    const mat4s *matrix = &object->placed.matrix;
    const mat3s normal_matrix = sc_matrix_for_normals(matrix);
    const ScLightRig rig =
        rig_at(writer, sc_matrix_point(matrix, sc_bounds_center(mesh->data.bounds)));
    g_autofree ScRgba *colors = g_new(ScRgba, mesh->data.vertex_count);
    for (guint i = 0; i < mesh->data.vertex_count; i++) {
        const ScVertex vertex = sc_mesh_vertex(mesh, i);
        colors[i] = sc_rgba_lit(vertex.color,
                                sc_light_rig_at(&rig, sc_matrix_point(matrix, vertex.position),
                                                sc_matrix_normal(&normal_matrix, vertex.normal)));
    }
    return sc_ps1_add_object_meshes(writer->file, object, colors);
}

static bool set_sprite(const Writer *writer, const ScTransform *transform, const ScTexture *image,
                       SpsObject *entry, GError **error)
{
    entry->sprite = sc_ps1_sprite_material(writer->file, image);
    const float width = transform->scale.x * image->width / MAX(image->height, 1);
    if (MAX(fabsf(width), fabsf(transform->scale.y)) > MAX_SPRITE_SIDE)
        return sc_fail(error, SC_ERROR_UNSUPPORTED,
                       _("its sprite is over %d cells in size; scale it down"), MAX_SPRITE_SIDE);
    entry->sprite_size[0] = sc_ps1_length(width);
    entry->sprite_size[1] = sc_ps1_length(transform->scale.y);
    /* It turns to the eye, so it gets the mean of the light from all sides. */
    const vec3s middle =
        sc_vec3_step(transform->position, sc_vec3(0, 1, 0), transform->scale.y / 2);
    const ScLightRig rig = rig_at(writer, middle);
    vec3s light = glms_vec3_zero();
    for (int side = 0; side < 4; side++)
        light = sc_vec3_step(
            light, sc_light_rig_at(&rig, middle, sc_direction_from_angles(90.0F * side, 0)), 0.25F);
    const ScRgba lit = sc_rgba_lit(SC_NEUTRAL_RGBA, light);
    entry->sprite_color = sc_ps1_color((ScColor){lit.r, lit.g, lit.b});
    return true;
}

static bool add_object(const Writer *writer, const ScGameData *data, GError **error)
{
    ScPs1File *file = writer->file;
    const ScPlaced *placed = sc_placed_cast(data->record);
    const ScTransform *transform = &placed->transform;
    const int region = sc_culling_region_of(file->level, data->record);
    g_autofree char *name = sc_placed_export_name(file->level, placed);
    SpsObject entry = {
        .name = sc_ps1_add_text(file, name),
        .class_name = sc_ps1_add_text(file, data->class_name),
        .role = data->object_class->role,
        .region = region == SC_NO_REGION ? SPS_NO_REGION : region,
        .position = sc_ps1_point(transform->position),
        .sprite = SPS_NONE,
        .min = sc_ps1_point(data->bounds.min),
        .max = sc_ps1_point(data->bounds.max),
        .properties = sc_ps1_begin_range(file, SC_PS1_PROPERTIES),
        .hulls = add_hulls(file, data->shape, transform->position),
    };
    for (int axis = 0; axis < 3; axis++) {
        entry.rotation[axis] = sc_ps1_angle(transform->rotation.raw[axis]);
        entry.scale[axis] = sc_ps1_length((double)transform->scale.raw[axis] * SPS_ONE / SPS_CELL);
    }
    for (guint i = 0; i < data->values->len; i++) {
        if (!add_property(writer, sc_game_value_at(data, i), error))
            return false;
    }
    entry.properties = sc_ps1_end_range(file, SC_PS1_PROPERTIES, entry.properties);
    const ScObject *object = sc_object_cast(data->record);
    const ScMesh *mesh = object != NULL ? sc_level_mesh(file->level, object->mesh) : NULL;
    const ScTexture *image = object != NULL ? sc_level_texture(file->level, object->sprite) : NULL;
    if (mesh != NULL)
        entry.meshes = add_lit_mesh(writer, object, mesh);
    else if (image != NULL && !set_sprite(writer, transform, image, &entry, error))
        return false;
    sc_ps1_add(file, SC_PS1_OBJECTS, &entry);
    return true;
}

bool sc_ps1_add_game(ScPs1File *file, GError **error)
{
    g_autoptr(GHashTable) indices = g_hash_table_new(NULL, NULL);
    g_autoptr(ScLightIndex) lights = sc_light_index_new();
    const ScId scenario = file->export->options.scenario;
    const Writer writer = {file, indices, lights, {scenario, scenario}};
    sc_light_index_update_for(lights, file->level, writer.scenario);
    add_masks(file);
    add_zones(&writer);
    g_autoptr(GPtrArray) objects = sc_level_game_data(file->level);
    for (guint i = 0; i < objects->len; i++)
        g_hash_table_insert(indices, (gpointer)((const ScGameData *)objects->pdata[i])->record,
                            GUINT_TO_POINTER(i));
    for (guint i = 0; i < objects->len; i++) {
        const ScGameData *data = objects->pdata[i];
        if (!add_object(&writer, data, error)) {
            g_autofree char *title = sc_record_title(file->level, data->record);
            g_prefix_error(error, "%s: ", title);
            return false;
        }
    }
    return true;
}
