/* An exported GLB file, and ways to look into it. */
#pragma once

#include "editor/exchange/export.h"
#include "editor/exchange/gltf/gltf.h"

typedef struct {
    ScLevel *level;
    ScExportStats stats;
    json_object *json;
    GBytes *binary;
} Exported;

/* One of the folder `levels`. */
ScLevel *test_level(const char *name);
/* Writes a scratch file, which must succeed. */
ScExportStats export_scratch(const ScLevel *level, const char *name, ScExportOptions options);
/* Takes over the level, and writes the scratch file "out.glb". */
Exported export_level(ScLevel *level, ScExportOptions options);
void clear_exported(Exported *file);

/* What the JSON pointer leads to, or NULL. */
json_object *at(json_object *json, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Single quotes in `wanted` stand for double ones. */
void assert_json(json_object *value, const char *wanted);
json_object *follow(const Exported *file, const char *list, json_object *index);
json_object *primitive_of(const Exported *file, int node, int index);
/* By a pointer from the node's first primitive. */
json_object *accessor_of(const Exported *file, int node, const char *pointer);
gconstpointer data_of(const Exported *file, json_object *accessor);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Exported, clear_exported)
