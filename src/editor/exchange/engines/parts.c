#include "editor/exchange/engines/parts.h"

#include "model/game/baked-rig.h"
#include "model/game/culling.h"
#include "model/game/zones.h"
#include "model/level/level-query.h"

#include <cglm/struct/affine.h>

/* In metres. The first is within the far plane that raylib has by default. */
#define MIN_SKY_RADIUS 400.0F
#define HIDDEN_SKY_RADIUS 1e-4F
#define MAX_NAME_BYTES 64

ScLightRig sc_engine_light_rig(const ScEngineParts *parts, vec3s place)
{
    const ScLevel *level = parts->export->level;
    const ScZone *zone = sc_level_volume_at(level, place, sc_level_zone_near(level, place));
    ScLightRig rig =
        sc_light_rig(parts->lights, zone->ambient, &(ScFog){0}, SC_STEADY_FRAME, place);
    const ScId scenario = parts->export->options.scenario;
    sc_light_rig_follow_bake(&rig, level, (ScScenarioBlend){scenario, scenario},
                             parts->export->probes, place);
    return rig;
}

vec3s sc_engine_sprite_light(const ScEngineParts *parts, const ScObject *object)
{
    static const int sides[] = {0, 1, 4, 5};
    const ScTransform *transform = &object->placed.transform;
    const vec3s middle =
        sc_vec3_step(transform->position, sc_vec3(0, 1, 0), transform->scale.y / 2);
    const ScLightRig rig = sc_engine_light_rig(parts, middle);
    vec3s mean = glms_vec3_zero();
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        mean = sc_vec3_step(mean, sc_light_rig_at(&rig, middle, sc_cube_side_normal(sides[i])),
                            1.0F / G_N_ELEMENTS(sides));
    return mean;
}

static ScTile *tile_showing(const ScMesh *mesh, const mat4s *matrix)
{
    ScTile *tile = sc_tile_new();
    tile->mesh = mesh->record.id;
    tile->placed.matrix = *matrix;
    return tile;
}

static GBytes *light_on(const ScEngineParts *parts, const ScPlaced *placed, const ScMeshData *mesh)
{
    const mat4s *matrix = &placed->matrix;
    const mat3s normal_matrix = sc_matrix_for_normals(matrix);
    const ScLightRig rig =
        sc_engine_light_rig(parts, sc_matrix_point(matrix, sc_bounds_center(mesh->bounds)));
    ScColor *light = g_new(ScColor, mesh->vertex_count);
    for (guint i = 0; i < mesh->vertex_count; i++) {
        const vec3s factor = sc_light_rig_at(&rig, sc_matrix_point(matrix, mesh->positions[i]),
                                             sc_matrix_normal(&normal_matrix, mesh->normals[i]));
        light[i] = sc_color_from_unit(glms_vec3_scale(factor, (float)SC_NEUTRAL_BYTE / UINT8_MAX));
    }
    return g_bytes_new_take(light, mesh->vertex_count * sizeof *light);
}

static void add_part(ScEngineParts *parts, ScEnginePart part, GPtrArray *members,
                     ScExportStats *stats)
{
    const ScExportBatch batch = {.frame_count = 1, .members = members};
    part.draw_batches = sc_draw_batches_of(parts->lit, &batch, stats);
    g_array_append_val(parts->list, part);
}

/* Unlike in a merged batch, surface kinds do not part them: collision has those. */
static void add_region(ScEngineParts *parts, int region, ScExportStats *stats)
{
    const GPtrArray *batches = parts->export->batches;
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    for (guint i = 0; i < batches->len; i++) {
        const ScExportBatch *batch = batches->pdata[i];
        if (batch->region != region || !sc_batch_is_visible(batch) ||
            sc_batch_first(batch)->record.kind == SC_KIND_OBJECT)
            continue;
        g_ptr_array_extend(members, batch->members, NULL, NULL);
        if (batch->frame_count > 1)
            stats->left_out[SC_LEFT_OUT_LIGHT_FRAMES] += batch->members->len;
    }
    if (members->len > 0)
        add_part(parts, (ScEnginePart){region}, members, stats);
}

static void add_object(ScEngineParts *parts, const ScObject *object, ScExportStats *stats)
{
    const ScLevel *level = parts->export->level;
    const ScRecord *record = &object->placed.record;
    const ScMesh *mesh = sc_level_mesh_of(level, record);
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    if (mesh != NULL) {
        ScTile *tile = tile_showing(mesh, &object->placed.matrix);
        tile->light = light_on(parts, &object->placed, &mesh->data);
        tile->placed.record.id = sc_level_free_id(parts->lit, SC_KIND_TILE);
        sc_level_swap(parts->lit, sc_record_key(SC_RECORD(tile)), SC_RECORD(tile));
        g_ptr_array_add(members, tile);
    }
    add_part(parts, (ScEnginePart){sc_culling_region_of(level, record), object}, members, stats);
}

static void add_sky(ScEngineParts *parts, const ScMesh *sky)
{
    float radius = FLT_MIN;
    for (guint i = 0; i < sky->data.vertex_count; i++)
        radius = MAX(radius, glms_vec3_norm(sky->data.positions[i]));
    const mat4s matrix =
        glms_scale_make(glms_vec3_fill(1 / radius / sc_level_grid(parts->lit)->metres_per_cell));
    g_autoptr(ScTile) tile = tile_showing(sky, &matrix);
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    g_ptr_array_add(members, tile);
    add_part(parts, (ScEnginePart){SC_NO_REGION, .sky = sky}, members, &(ScExportStats){0});
}

static void clear_part(gpointer part)
{
    g_ptr_array_unref(((ScEnginePart *)part)->draw_batches);
}

ScEngineParts *sc_engine_parts_new(ScExport *export, GError **error)
{
    const ScLevel *level = export->level;
    g_autoptr(ScEngineParts) parts = g_new(ScEngineParts, 1);
    *parts =
        (ScEngineParts){export, sc_level_copy(level), sc_light_index_new(),
                        sc_link_index_new(level), g_array_new(FALSE, FALSE, sizeof(ScEnginePart))};
    g_array_set_clear_func(parts->list, clear_part);
    sc_light_index_update(parts->lights, level);
    for (int region = SC_NO_REGION; region < SC_REGION_COUNT; region++) {
        if (sc_progress_cancelled(export->progress, error))
            return NULL;
        add_region(parts, region, &export->stats);
    }
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_OBJECT)); sc_walk_next(&walk);)
        add_object(parts, sc_object_cast(walk.record), &export->stats);
    g_autoptr(GHashTable) skies = g_hash_table_new(NULL, NULL);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        const ScMesh *sky = sc_level_mesh(level, sc_zone_cast(walk.record)->sky);
        if (sky != NULL && g_hash_table_add(skies, (gpointer)sky))
            add_sky(parts, sky);
    }
    return g_steal_pointer(&parts);
}

void sc_engine_parts_free(ScEngineParts *parts)
{
    g_array_unref(parts->list);
    sc_link_index_free(parts->links);
    sc_light_index_free(parts->lights);
    sc_level_free(parts->lit);
    g_free(parts);
}

ScSkyPlace sc_engine_sky_place(const ScLevel *level, const ScMesh *sky)
{
    const ScZone *start = sc_level_zone_or_start(level, SC_NO_ID);
    if (start->sky != sky->record.id)
        return (ScSkyPlace){.radius = HIDDEN_SKY_RADIUS};
    const float metres = sc_level_grid(level)->metres_per_cell;
    const vec3s centre = sc_zone_arrival(level, start).position;
    const vec3s size = sc_bounds_size(sc_bounds_add(sc_level_bounds(level), centre));
    return (ScSkyPlace){glms_vec3_scale(centre, metres),
                        MAX(MIN_SKY_RADIUS, 2 * metres * glms_vec3_norm(size)), start->sky_yaw};
}

char *sc_engine_safe_name(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    GString *safe = g_string_new(NULL);
    for (const char *at = valid; *at != '\0' && safe->len < MAX_NAME_BYTES;
         at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        /* A leading - would read as an option. */
        const bool kept = g_unichar_isalnum(letter) || (letter == '-' && safe->len > 0);
        g_string_append_unichar(safe, kept ? letter : '_');
    }
    return g_string_free(safe, FALSE);
}

char *sc_engine_unique_name(const ScRecord *record, const char *fallback)
{
    g_autofree char *name =
        sc_engine_safe_name(sc_text(record->name)[0] != '\0' ? record->name : fallback);
    return g_strdup_printf("%s_%u", name, record->id);
}
