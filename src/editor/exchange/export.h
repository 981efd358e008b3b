/* Levels to files that a game loads. Their layout is a promise: see docs/export.md. */
#pragma once

#include "editor/progress.h"
#include "model/level.h"

typedef enum {
    SC_EXPORT_GLB,
    SC_EXPORT_GLTF,
    SC_EXPORT_OBJ,
    SC_EXPORT_PLY,
    SC_EXPORT_FORMAT_COUNT,
} ScExportFormat;

typedef struct {
    bool merge;           /* tiles and brushes, by region and material */
    bool punctual_lights; /* glTF only */
} ScExportOptions;

typedef struct {
    size_t vertices, triangles;
    size_t clipped;    /* vertices with a channel over byte 128, which only _LIGHT can hold */
    size_t draw_calls; /* runs of triangles with one material */
} ScExportStats;

/* With its dot. */
const char *sc_export_suffix(ScExportFormat format);
/* By the name's suffix, in any case; GLB when that is none of ours. */
ScExportFormat sc_export_format_of(const char *path);
bool sc_export_format_is_gltf(ScExportFormat format);

/* Writes `path` and the files that go beside it, each atomically, and none until all are ready.
 * Messages start with a path. `stats` may be NULL. */
bool sc_export(const ScLevel *level, const char *path, ScExportOptions options,
               ScProgress *progress, ScExportStats *stats, GError **error);
