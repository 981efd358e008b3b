/* Levels to binary glTF. */
#pragma once

#include "editor/progress.h"
#include "model/level.h"

typedef struct {
    size_t vertices, triangles;
    size_t clipped; /* vertices with a channel over byte 128, which COLOR_0 cannot hold */
} ScExportStats;

/* Writes the file atomically. Messages start with `path`. */
bool sc_export_glb(const ScLevel *level, const char *path, ScProgress *progress,
                   ScExportStats *stats, GError **error);
