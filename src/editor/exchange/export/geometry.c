#include "editor/exchange/export/geometry.h"

#include "editor/exchange/atlas/atlas.h"
#include "editor/exchange/reduce/reduce.h"
#include "editor/visibility/distance.h"
#include "editor/visibility/visibility.h"
#include "model/game/collision-shapes.h"
#include "model/game/fog.h"
#include "model/terrain/unblend.h"

/* Of the progress; the rest is for reducing. */
#define LIGHTING_SHARE 0.3
#define PACKING_SHARE 0.3

static const ScExportTarget platform_targets[SC_PLATFORM_COUNT] = {
    [SC_PLATFORM_NONE] = SC_TARGET_ANY,
    [SC_PLATFORM_PS1] = SC_TARGET_PS1,
    [SC_PLATFORM_N64] = SC_TARGET_N64,
};

ScPlatform sc_export_target_platform(ScExportTarget target)
{
    for (ScPlatform platform = 0; platform < SC_PLATFORM_COUNT; platform++) {
        if (platform_targets[platform] == target)
            return platform;
    }
    return SC_PLATFORM_NONE;
}

bool sc_exporter_can_pack(const ScExporter *exporter)
{
    return exporter->target == SC_TARGET_ANY
               ? exporter->can_merge
               : sc_export_target_platform(exporter->target) == SC_PLATFORM_NONE;
}

ScExportTarget sc_platform_export_target(ScPlatform platform)
{
    return platform_targets[platform];
}

static ScExportOptions for_console(ScExportOptions options, const ScProfile *profile)
{
    options.light_error = options.reduce ? options.light_error : profile->light_error;
    options.shape_error = options.shape_error > 0 ? options.shape_error : profile->shape_error;
    options.merge = options.reduce = true;
    return options;
}

static void limit_fog(ScLevel *level)
{
    const float distance = sc_level_profile(level)->draw_distance;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        ScZone *zone = (ScZone *)sc_record_copy(walk.record);
        sc_zone_limit_fog(zone, distance);
        sc_record_unref(sc_level_swap(level, sc_record_key(walk.record), &zone->record));
    }
}

/* What is beyond the draw distance of a whole region need not be looked at. */
static void limit_masks(ScLevel *level)
{
    const float distance = sc_level_profile(level)->draw_distance;
    if (distance == 0)
        return;
    ScRegionSet near[SC_REGION_COUNT];
    sc_distance_masks(level, distance, near);
    ScRegions *regions = (ScRegions *)sc_record_copy(&sc_level_regions(level)->record);
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        const ScRegionSet drawn = sc_regions_drawn_from(regions, region) & near[region];
        regions->masks[region] = drawn != 0 ? drawn : regions->masks[region];
    }
    sc_record_unref(sc_level_swap(level, sc_record_key(&regions->record), &regions->record));
}

ScExportGeometry *sc_export_geometry_new(const ScLevel *whole, const ScExporter *exporter,
                                         ScExportOptions options, ScProgress *progress,
                                         GError **error)
{
    static const ScExporter holds_all = {.can_merge = true, .carries_scenarios = true};
    static const ScExporter console = {.lacks_vertex_alpha = true};
    const bool on_console = sc_export_target_platform(options.target) != SC_PLATFORM_NONE;
    if (on_console) {
        exporter = &console;
        options = for_console(options, sc_level_profile(whole));
    } else if (exporter == NULL) {
        exporter = &holds_all;
    }
    options.reduce &= !exporter->writes_brushes;
    options.atlas &= !on_console && sc_exporter_can_pack(exporter);
    options.merge |= options.atlas;
    g_autoptr(ScProgress) lighting = sc_progress_new_part(progress, 0, LIGHTING_SHARE);
    g_autoptr(ScExportGeometry) geometry = g_new0(ScExportGeometry, 1);
    geometry->options = options;
    geometry->scenarios = sc_export_scenarios_new(whole, options.scenario,
                                                  exporter->carries_scenarios, lighting, error);
    if (geometry->scenarios == NULL)
        return NULL;
    ScLevel *level = geometry->scenarios->level;
    geometry->level = level;
    sc_level_resolve_collision(level);
    if (exporter->lacks_vertex_alpha)
        sc_level_unblend_terrains(level);
    if (on_console) {
        limit_fog(level);
        limit_masks(level);
    }
    geometry->batches = sc_batches_of(level, options.merge);
    if (!sc_batches_split_brushes(level, geometry->batches, error))
        return NULL;
    g_autoptr(ScProgress) reducing = sc_progress_new_part(progress, sc_progress_fraction(progress),
                                                          options.atlas ? 1 - PACKING_SHARE : 1);
    if (options.reduce && !sc_reduce_batches(level, geometry->batches, options.light_error,
                                             options.shape_error, reducing, error))
        return NULL;
    g_autoptr(ScProgress) packing =
        sc_progress_new_part(progress, sc_progress_fraction(progress), 1);
    if (options.atlas && !sc_pack_atlases(level, geometry->batches,
                                          sc_visibility_hides_only_unseen(whole), packing, error))
        return NULL;
    return g_steal_pointer(&geometry);
}

ScExportGeometry *sc_console_geometry_new(const ScLevel *whole, ScPlatform platform, ScId scenario,
                                          ScProgress *progress, GError **error)
{
    const ScExportOptions options = {.scenario = scenario,
                                     .target = sc_platform_export_target(platform)};
    return sc_export_geometry_new(whole, NULL, options, progress, error);
}

ScLevel *sc_export_geometry_cull(const ScExportGeometry *geometry, ScRegionSet drawn)
{
    ScLevel *level = sc_level_copy(geometry->level);
    for (guint i = 0; i < geometry->batches->len; i++) {
        const ScExportBatch *batch = geometry->batches->pdata[i];
        for (guint j = 0; !sc_region_is_drawn(drawn, batch->region) && j < batch->members->len; j++)
            sc_record_unref(sc_level_swap(level, sc_record_key(batch->members->pdata[j]), NULL));
    }
    return level;
}

void sc_export_geometry_free(ScExportGeometry *geometry)
{
    g_clear_pointer(&geometry->batches, g_ptr_array_unref);
    g_clear_pointer(&geometry->scenarios, sc_export_scenarios_free);
    g_free(geometry);
}
