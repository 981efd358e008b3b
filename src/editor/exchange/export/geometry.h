/* The triangles that an export writes. A console's budget, its look and its exporter all start from
 * these. */
#pragma once

#include "editor/exchange/export/batches.h"
#include "editor/exchange/export/exporter.h"
#include "editor/exchange/export/scenarios.h"
#include "model/game/culling.h"

typedef struct {
    ScExportOptions options;      /* as they were followed */
    ScExportScenarios *scenarios; /* without probes */
    const ScLevel *level;         /* that of `scenarios` */
    GPtrArray *batches;           /* ScExportBatch */
} ScExportGeometry;

/* SC_PLATFORM_NONE for a target that is no console. */
ScPlatform sc_export_target_platform(ScExportTarget target);
ScExportTarget sc_platform_export_target(ScPlatform platform);
/* Whether `atlas` makes a difference. A console has its own ways with textures. */
bool sc_exporter_can_pack(const ScExporter *exporter);

/* For a console's target, whatever the exporter says: one scenario, terrain without blending, fog
 * that ends within the profile's draw distance, and tiles merged and reduced. The profile gives the
 * light error unless `options.reduce` is set, and the shape error unless that is above 0.
 *
 * `exporter` is NULL for a format that can hold everything. */
ScExportGeometry *sc_export_geometry_new(const ScLevel *whole, const ScExporter *exporter,
                                         ScExportOptions options, ScProgress *progress,
                                         GError **error);
/* What `export --platform` writes with no other option than the scenario. */
ScExportGeometry *sc_console_geometry_new(const ScLevel *whole, ScPlatform platform, ScId scenario,
                                          ScProgress *progress, GError **error);
/* A copy of its level with only the regions that are `drawn`. The middle of merged tiles need not
 * lie in their region, so the renderer cannot cull them. */
ScLevel *sc_export_geometry_cull(const ScExportGeometry *geometry, ScRegionSet drawn);
void sc_export_geometry_free(ScExportGeometry *geometry);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScExportGeometry, sc_export_geometry_free)
