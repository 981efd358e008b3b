/* What the writer of each format is given, and adds to. */
#pragma once

#include "editor/collision/collision-mesh.h"
#include "editor/exchange/export/batches.h"
#include "editor/exchange/export/exporter.h"
#include "editor/exchange/export/gains.h"
#include "editor/threads/progress.h"
#include "model/file/json.h"
#include "model/game/probes.h"

struct ScExport {
    const ScLevel *level;
    ScExportOptions options;
    ScProgress *progress;
    const char *stem;         /* the file's name without its folder and suffix */
    const GPtrArray *batches; /* ScExportBatch */
    const ScGains *gains;
    json_object *metadata;
    GHashTable *companions; /* the files that it refers to: a relative path to GBytes */
    ScExportStats stats;
    const ScLevel *whole;             /* as it was given, before any merging */
    const ScCollisionMesh *collision; /* of the level before it was reduced */
    const ScProbes *probes;           /* NULL unless the level uses them */
};

/* Reports that the batch with this index is next. False once the export is cancelled. */
static inline bool sc_export_report_progress(const ScExport *export, guint batch, GError **error)
{
    sc_progress_set(export->progress, (double)batch / export->batches->len);
    return !sc_progress_cancelled(export->progress, error);
}

/* Indented, for people and for diffs. */
static inline GBytes *sc_export_json_file(json_object *json)
{
    GString *text = g_string_new(json_object_to_json_string_ext(
        json, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE));
    return g_string_free_to_bytes(g_string_append_c(text, '\n'));
}
