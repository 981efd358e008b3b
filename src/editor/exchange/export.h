/* Levels to files that a game loads. Their layout is a promise: docs/reference/export.md. */
#pragma once

#include "editor/threads/progress.h"
#include "model/level/level.h"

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
    size_t clipped;    /* vertices that are brighter than their material's gain makes room for */
    size_t draw_calls; /* runs of triangles with one material */
} ScExportStats;

/* With its dot. */
const char *sc_export_suffix(ScExportFormat format);
/* By the name's suffix, in any case; GLB when that is none of ours. */
ScExportFormat sc_export_format_of(const char *path);
bool sc_export_format_is_gltf(ScExportFormat format);

/* Whether the level was made from this file, which an export then refuses to replace. */
bool sc_export_would_replace_source(const ScLevel *level, const char *path);

/* Writes `path` and the files that go beside it: all of them, or on failure none. Messages start
 * with a path. `stats` may be NULL. */
bool sc_export(const ScLevel *whole, const char *path, ScExportOptions options,
               ScProgress *progress, ScExportStats *stats, GError **error);
