/* Levels to files that a game loads. Their layout is a promise: docs/reference/export.md. */
#pragma once

#include "editor/exchange/export/exporter.h"
#include "editor/threads/progress.h"
#include "model/level/level.h"

/* Ends with NULL. */
extern const ScExporter *const sc_exporters[];

/* By the name's suffix, in any case; the target's first when that is none of its own. With no
 * target, a suffix that only a platform has chooses that platform. */
const ScExporter *sc_exporter_for(const char *path, ScExportTarget target);
/* The one that patches the file that the level was imported from, or NULL. */
const ScExporter *sc_exporter_of_original(const ScLevel *level);
/* ".glb, .gltf or .obj", translated. */
char *sc_export_suffixes_text(ScExportTarget target);

/* As --platform has it; "" for SC_TARGET_ANY. */
const char *sc_export_target_word(ScExportTarget target);
/* False unless the word names a platform that has an exporter. */
bool sc_export_target_parse(const char *word, ScExportTarget *target);

/* "tiles (3), zones (1)", translated; NULL if nothing was left out. */
char *sc_export_left_out_text(const ScExportStats *stats);
/* A translated warning, or NULL, by ScExportStats.original_changed. */
char *sc_export_changed_original_text(const ScLevel *level, const ScExportStats *stats);

/* Whether the level was made from this file, which an export then refuses to replace. */
bool sc_export_would_replace_source(const ScLevel *level, const char *path);

/* The level as a glTF export, or that for a console, would show it, to be drawn or counted and
 * never saved. */
ScLevel *sc_export_preview(const ScLevel *whole, ScExportOptions options, ScProgress *progress,
                           GError **error);

/* Writes `path` and the files that go beside it: all of them, or on failure none. Messages start
 * with a path. `stats` may be NULL. */
bool sc_export(const ScLevel *whole, const char *path, ScExportOptions options,
               ScProgress *progress, ScExportStats *stats, GError **error);
