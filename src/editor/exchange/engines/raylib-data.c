#include "editor/exchange/engines/raylib-data.h"

#include "editor/exchange/export/metadata.h"
#include "model/game/culling.h"
#include "model/game/zones.h"

#include <string.h>

#define MAGIC "SCRL"
#define VERSION 1
#define NONE (-1)

/* All is in little-endian words of 32 bits, and lengths are in metres. */
typedef struct {
    GByteArray *bytes;
    const ScEngineParts *parts;
    const ScLevel *level;
    float metres;
} Block;

static void put_bytes(const Block *block, gconstpointer bytes, size_t size)
{
    static const guint8 padding[sizeof(int32_t)] = {0};
    g_byte_array_append(block->bytes, bytes, size);
    g_byte_array_append(block->bytes, padding, -size % sizeof padding);
}

static void put_int(const Block *block, int32_t value)
{
    put_bytes(block, &value, sizeof value);
}

static void put_floats(const Block *block, const float *values, int count, float factor)
{
    for (int i = 0; i < count; i++)
        put_bytes(block, &(float){values[i] * factor}, sizeof(float));
}

static void put_float(const Block *block, float value)
{
    put_floats(block, &value, 1, 1);
}

static void put_point(const Block *block, vec3s cells)
{
    put_floats(block, cells.raw, 3, block->metres);
}

static void put_color(const Block *block, ScColor color)
{
    put_bytes(block, &(ScRgba){color.r, color.g, color.b, UINT8_MAX}, sizeof(ScRgba));
}

static void put_text(const Block *block, const char *text)
{
    const size_t size = strlen(sc_text(text)) + 1;
    put_int(block, (int32_t)size);
    put_bytes(block, sc_text(text), size);
}

static void put_regions(const Block *block)
{
    const ScGrid *grid = sc_level_grid(block->level);
    const ScRegions *regions = sc_level_regions(block->level);
    put_bytes(block, grid->origin, sizeof grid->origin);
    put_int(block, grid->width);
    put_int(block, grid->height);
    g_autofree uint8_t *cells = sc_regions_unpack(regions, grid->width, grid->height);
    put_bytes(block, cells, (size_t)grid->width * grid->height);
    for (int region = 0; region < SC_REGION_COUNT; region++)
        put_int(block, (int32_t)sc_regions_drawn_from(regions, region));
}

static int32_t sky_part(const Block *block, ScId mesh)
{
    for (guint i = block->parts->list->len; i-- > 0 && sc_engine_part(block->parts, i)->sky;) {
        if (sc_engine_part(block->parts, i)->sky->record.id == mesh)
            return (int32_t)i;
    }
    return NONE;
}

static void put_zone(const Block *block, const ScZone *zone)
{
    put_text(block, zone->record.name);
    put_text(block, zone->music);
    put_int(block, sc_zone_is_volume(zone));
    const ScBounds box = sc_zone_trigger_bounds(zone);
    put_point(block, box.min);
    put_point(block, box.max);
    put_bytes(block, zone->trigger, sizeof zone->trigger);
    put_int(block, zone->height_test);
    put_int(block, zone->moves_player);
    const ScStance arrival = sc_zone_arrival(block->level, zone);
    put_point(block, arrival.position);
    put_float(block, arrival.facing);
    put_float(block, zone->step_forward * block->metres);
    put_int(block, zone->fog_mode);
    put_floats(block, zone->fog_min, 2, block->metres);
    put_floats(block, zone->fog_max, 2, block->metres);
    put_color(block, sc_zone_fog(zone, SC_DETAIL_MAX, glms_vec3_zero()).color);
    put_color(block, zone->ambient);
    put_int(block, sky_part(block, zone->sky));
    const ScMesh *sky = sc_level_mesh(block->level, zone->sky);
    const ScSkyPlace place = sky != NULL ? sc_engine_sky_place(block->level, sky) : (ScSkyPlace){0};
    put_floats(block, place.centre.raw, 3, 1);
    put_float(block, place.radius);
    put_float(block, zone->sky_yaw - place.yaw);
}

/* The start zone comes first. */
static void put_zones(const Block *block)
{
    g_autoptr(GPtrArray) zones = g_ptr_array_new();
    g_ptr_array_add(zones, (gpointer)sc_level_zone_or_start(block->level, SC_NO_ID));
    for (ScWalk walk = sc_level_walk(block->level, SC_KIND_BIT(SC_KIND_ZONE));
         sc_walk_next(&walk);) {
        if (!sc_zone_cast(walk.record)->start)
            g_ptr_array_add(zones, (gpointer)walk.record);
    }
    put_int(block, (int32_t)zones->len);
    for (guint i = 0; i < zones->len; i++)
        put_zone(block, zones->pdata[i]);
}

static void put_json_floats(const Block *block, json_object *list)
{
    for (size_t i = 0; i < sc_gltf_length(list); i++)
        put_float(block, (float)sc_gltf_number(sc_gltf_entry(list, i), 0));
}

/* Of an object or a trigger, as the metadata describes it. */
static void put_properties(const Block *block, json_object *json)
{
    json_object *properties = sc_gltf_member(json, "properties");
    put_int(block, json_object_object_length(properties));
    json_object_object_foreach(properties, key, value)
    {
        put_text(block, key);
        put_text(block, sc_gltf_string(value));
        json_object *targets = sc_gltf_member(sc_gltf_member(json, "links"), key);
        put_int(block, (int32_t)sc_gltf_length(targets));
        for (size_t i = 0; i < sc_gltf_length(targets); i++) {
            json_object *target = sc_gltf_entry(targets, i);
            put_text(block, sc_gltf_string(sc_gltf_member(target, "kind")));
            put_int(block, (int32_t)json_object_get_int64(sc_gltf_member(target, "id")));
        }
    }
}

static void put_trigger(const Block *block, json_object *json)
{
    put_int(block, (int32_t)json_object_get_int64(sc_gltf_member(json, "id")));
    put_text(block, sc_gltf_string(sc_gltf_member(json, "name")));
    put_text(block, sc_gltf_string(sc_gltf_member(json, "class")));
    put_properties(block, json);
    json_object *hulls = sc_gltf_member(json, "hulls");
    put_int(block, (int32_t)sc_gltf_length(hulls));
    for (size_t hull = 0; hull < sc_gltf_length(hulls); hull++) {
        json_object *planes = sc_gltf_member(sc_gltf_entry(hulls, hull), "planes");
        put_int(block, (int32_t)sc_gltf_length(planes));
        for (size_t i = 0; i < sc_gltf_length(planes); i++)
            put_json_floats(block, sc_gltf_entry(planes, i));
    }
}

static void put_triggers(const Block *block)
{
    json_object *triggers = sc_gltf_member(block->parts->export->metadata, "triggers");
    put_int(block, (int32_t)sc_gltf_length(triggers));
    for (size_t i = 0; i < sc_gltf_length(triggers); i++)
        put_trigger(block, sc_gltf_entry(triggers, i));
}

static void put_object(const Block *block, guint index, ScRaylibMaterials *materials)
{
    const ScEnginePart *part = sc_engine_part(block->parts, index);
    const ScObject *object = part->object;
    const ScTransform *transform = &object->placed.transform;
    g_autofree char *name = sc_placed_export_name(block->level, &object->placed);
    put_int(block, (int32_t)object->placed.record.id);
    put_text(block, name);
    put_text(block, object->class_name);
    put_int(block, sc_profile_class(sc_level_profile(block->level), object->class_name)->role);
    put_int(block, part->region);
    put_point(block, transform->position);
    put_floats(block, transform->rotation.raw, 3, 1);
    put_floats(block, transform->scale.raw, 3, 1);
    const bool sprite = object->mesh == SC_NO_ID && object->sprite != SC_NO_ID;
    put_int(block, sprite ? sc_raylib_materials_add_sprite(materials, object->sprite) : NONE);
    const vec3s light = sprite ? sc_engine_sprite_light(block->parts, object) : glms_vec3_one();
    put_floats(block, light.raw, 3, 1);
    g_autoptr(json_object) json = json_object_new_object();
    sc_metadata_describe_object(block->level, block->parts->links, object, json);
    put_properties(block, json);
}

/* Returns the index of the first object's part. The others follow it. */
static guint put_objects(const Block *block, ScRaylibMaterials *materials)
{
    const guint count = sc_level_count_placed(block->level, SC_KIND_OBJECT);
    guint first = 0;
    while (count > 0 && sc_engine_part(block->parts, first)->object == NULL)
        first++;
    put_int(block, (int32_t)count);
    for (guint i = 0; i < count; i++)
        put_object(block, first + i, materials);
    return first;
}

static void put_meshes(const Block *block, const GArray *meshes, guint first_object)
{
    put_int(block, (int32_t)meshes->len);
    for (guint i = 0; i < meshes->len; i++) {
        const ScRaylibMesh *mesh = &g_array_index(meshes, ScRaylibMesh, i);
        const guint index = mesh->part;
        const ScEnginePart *part = sc_engine_part(block->parts, index);
        put_int(block, part->region);
        put_int(block, part->object != NULL ? (int32_t)(index - first_object) : NONE);
        put_int(block, part->sky != NULL ? (int32_t)index : NONE);
        put_int(block, (int32_t)sc_bytes_size(mesh->finals));
        if (mesh->finals != NULL)
            put_bytes(block, g_bytes_get_data(mesh->finals, NULL), g_bytes_get_size(mesh->finals));
    }
}

static void put_materials(const Block *block, const ScRaylibMaterials *materials)
{
    put_int(block, (int32_t)sc_raylib_materials_count(materials));
    for (guint i = 0; i < sc_raylib_materials_count(materials); i++) {
        const ScMaterial *material = sc_raylib_materials_at(materials, i);
        const ScColor color = material->color;
        put_bytes(
            block,
            &(ScRgba){color.r, color.g, color.b, sc_byte_round(UINT8_MAX * material->opacity)},
            sizeof(ScRgba));
        put_int(block, material->alpha_mode);
        put_float(block, material->alpha_mode == SC_ALPHA_CUTOUT ? material->alpha_cutoff : 0);
        put_int(block, material->filter == SC_FILTER_NEAREST);
        put_int(block, material->wrap_u == SC_WRAP_CLAMP);
        put_int(block, material->wrap_v == SC_WRAP_CLAMP);
        for (int axis = 0; axis < 2; axis++)
            put_float(block, material->scroll[axis] * sc_raylib_uv_scale(material).raw[axis]);
    }
}

static void put_probes(const Block *block)
{
    const ScProbes *probes = block->parts->export->probes;
    put_float(block, probes != NULL ? probes->reach * block->metres : 0);
    put_float(block, probes != NULL ? probes->fade * block->metres : 0);
    put_int(block, probes != NULL ? (int32_t)probes->list->len : 0);
    for (guint i = 0; probes != NULL && i < probes->list->len; i++) {
        const ScProbe *probe = &g_array_index(probes->list, ScProbe, i);
        const ScAmbientCube *cubes =
            sc_probes_cubes(probes, block->parts->export->options.scenario);
        put_point(block, probe->position);
        for (int side = 0; side < SC_CUBE_SIDES; side++)
            put_color(block, cubes[i].sides[side]);
        put_int(block, (int32_t)probe->plane_count);
        for (guint each = 0; each < probe->plane_count; each++) {
            const ScProbePlane *plane =
                &g_array_index(probes->planes, ScProbePlane, probe->first_plane + each);
            put_floats(block, plane->normal.raw, 3, 1);
            put_float(block, plane->distance * block->metres);
        }
    }
}

static void put_collision(const Block *block, const ScCollisionMesh *mesh)
{
    put_int(block, (int32_t)mesh->surface_count);
    for (guint i = 0; i < mesh->surface_count; i++) {
        const ScCollisionSurface *surface = &mesh->surfaces[i];
        put_text(block, surface->kind);
        put_int(block, surface->role);
        put_int(block, surface->solid);
        put_int(block, surface->clip);
        put_int(block, (int32_t)surface->triangle_count);
        const uint32_t *corners = &mesh->indices[3 * (size_t)surface->first_triangle];
        for (size_t corner = 0; corner < 3 * (size_t)surface->triangle_count; corner++)
            put_point(block, mesh->positions[corners[corner]]);
    }
}

GBytes *sc_raylib_data_new(const ScEngineParts *parts, const GArray *meshes,
                           ScRaylibMaterials *materials)
{
    const ScLevel *level = parts->export->level;
    const Block block = {g_byte_array_new(), parts, level, sc_level_grid(level)->metres_per_cell};
    put_int(&block, VERSION);
    put_float(&block, block.metres);
    put_regions(&block);
    put_zones(&block);
    put_meshes(&block, meshes, put_objects(&block, materials));
    put_materials(&block, materials);
    put_triggers(&block);
    put_probes(&block);
    put_collision(&block, parts->export->collision);
    /* A reader starts from the end of the file, and so needs no JSON parser. */
    put_int(&block, (int32_t)block.bytes->len);
    put_bytes(&block, MAGIC, strlen(MAGIC));
    return g_byte_array_free_to_bytes(block.bytes);
}
