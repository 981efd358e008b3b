/* Each side of a cube is baked as a small triangle that casts no shadow. So a probe gets what a
 * surface in its place would, by whatever rules the bake has. */
#include "editor/bake/probe-bake.h"

#include "editor/bake/bake.h"
#include "editor/bake/probe-placement.h"
#include "model/geometry/mesh-builder.h"

/* From a probe to the corners of its triangles, in cells. */
#define CORNER_DISTANCE 0.06F
#define PLACING_SHARE 0.2

static bool records_may_differ(const ScRecord *before, const ScRecord *now)
{
    if (before == NULL)
        return true;
    if (now->kind == SC_KIND_SETTINGS)
        return sc_settings_cast(before)->probe_spacing != sc_settings_cast(now)->probe_spacing;
    if (now->kind == SC_KIND_SCENARIO)
        return !sc_property_equal(sc_record_property(now->kind, "bake"), before, now) ||
               !sc_property_equal(sc_record_property(now->kind, "layers_off"), before, now);
    return !sc_record_equal_except(before, now, SC_PROPERTY_PER_INSTANCE);
}

bool sc_probes_may_differ(const ScLevel *before, const ScLevel *now)
{
    const ScKinds unrelated = SC_KIND_BIT(SC_KIND_GRID) | SC_KIND_BIT(SC_KIND_PALETTE) |
                              SC_KIND_BIT(SC_KIND_EFFECTS) | SC_KIND_BIT(SC_KIND_REGIONS) |
                              SC_KIND_BIT(SC_KIND_OBJECT) | SC_KIND_BIT(SC_KIND_ZONE);
    for (ScKind kind = 0; kind < SC_LEVEL_KIND_COUNT; kind++) {
        if (!(unrelated & SC_KIND_BIT(kind)) &&
            sc_level_count_placed(before, kind) != sc_level_count_placed(now, kind))
            return true;
    }
    for (ScWalk walk = sc_level_walk(now, SC_ALL_KINDS & ~unrelated); sc_walk_next(&walk);) {
        if (records_may_differ(sc_level_find(before, sc_record_key(walk.record)), walk.record))
            return true;
    }
    return false;
}

static ScMesh *mesh_of(const ScProbes *probes)
{
    static const vec2s corners[] = {{{1, 0}}, {{-0.5F, 0.866F}}, {{-0.5F, -0.866F}}};
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (guint face = 0; face < probes->list->len * SC_CUBE_SIDES; face++) {
        const vec3s centre = g_array_index(probes->list, ScProbe, face / SC_CUBE_SIDES).position;
        ScVertex vertex = {.normal = sc_cube_side_normal((int)(face % SC_CUBE_SIDES)),
                           .color = SC_NEUTRAL_RGBA};
        vec3s across;
        vec3s up;
        sc_tangent_frame(vertex.normal, &across, &up);
        for (int i = 0; i < 3; i++) {
            const vec3s way = sc_vec3_step(glms_vec3_scale(across, corners[i].x), up, corners[i].y);
            vertex.position = sc_vec3_step(centre, way, CORNER_DISTANCE);
            sc_mesh_builder_add_vertex(builder, vertex);
        }
        sc_mesh_builder_add_triangle(builder, SC_NO_ID, 3 * face, 3 * face + 1, 3 * face + 2);
    }
    return sc_mesh_builder_build(builder);
}

static ScAmbientCube *cubes_of(const ScColor *corners, guint count)
{
    ScAmbientCube *cubes = g_new(ScAmbientCube, count);
    for (guint face = 0; face < count * SC_CUBE_SIDES; face++) {
        vec3s mean = glms_vec3_zero();
        for (int i = 0; i < 3; i++)
            mean = sc_vec3_step(mean, sc_color_unit(*corners++), 1.0F / 3);
        cubes[face / SC_CUBE_SIDES].sides[face % SC_CUBE_SIDES] = sc_color_from_unit(mean);
    }
    return cubes;
}

static bool light_probes(ScProbes *probes, const ScLevel *whole, ScId scenario,
                         ScProgress *progress, GError **error)
{
    g_autoptr(ScLevel) level = sc_level_in_scenario(whole, scenario);
    g_autoptr(ScMesh) mesh = mesh_of(probes);
    if (!sc_level_put(level, &mesh->record, error))
        return false;
    g_autoptr(ScTile) tile = sc_tile_new();
    tile->mesh = mesh->record.id;
    tile->casts_shadow = false;
    if (!sc_level_put(level, SC_RECORD(tile), error))
        return false;
    const ScKey key = sc_record_key(SC_RECORD(tile));
    g_autoptr(ScBakeResult) result =
        sc_bake(level, &(ScBakeOptions){.keys = &key, .key_count = 1}, progress, error);
    if (result == NULL)
        return false;
    const ScColor *corners = g_bytes_get_data(sc_bake_result_find(result, key)->light, NULL);
    sc_probes_set_cubes(probes, scenario, cubes_of(corners, probes->list->len));
    return true;
}

ScProbes *sc_bake_probes(const ScLevel *level, const GArray *scenarios, ScProgress *progress,
                         GError **error)
{
    g_autoptr(ScProgress) placing = sc_progress_new_part(progress, 0, PLACING_SHARE);
    g_autoptr(ScProbes) probes = sc_probes_place(level, 0, placing, error);
    const double share = (1 - PLACING_SHARE) / scenarios->len;
    for (guint i = 0; probes != NULL && probes->list->len > 0 && i < scenarios->len; i++) {
        const double start = PLACING_SHARE + i * share;
        g_autoptr(ScProgress) part = sc_progress_new_part(progress, start, start + share);
        if (!light_probes(probes, level, g_array_index(scenarios, ScId, i), part, error))
            return NULL;
    }
    return g_steal_pointer(&probes);
}
