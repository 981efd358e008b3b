/* Runs an exporter that patches, and writes its copy. */
#pragma once

#include "editor/exchange/export/patch.h"
#include "editor/threads/progress.h"

/* As sc_export(), for a level whose original is in the exporter's format. */
bool sc_export_patched_copy(const ScLevel *level, const ScExporter *exporter, const char *path,
                            ScId scenario, ScProgress *progress, ScExportStats *stats,
                            GError **error);
