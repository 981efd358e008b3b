/* A glTF document that is being written: its JSON lists, and the binary data behind them. */
#pragma once

#include "editor/exchange/gltf/gltf.h"
#include "model/geometry/space.h"

/* Each is one buffer view, which all accessors of that layout share. */
typedef enum {
    SC_STREAM_POSITIONS,
    SC_STREAM_NORMALS,
    SC_STREAM_UVS,
    SC_STREAM_COLORS,
    SC_STREAM_LIGHTS,
    SC_STREAM_SHORT_INDICES,
    SC_STREAM_LONG_INDICES,
    SC_STREAM_COUNT,
} ScGltfStream;

typedef struct ScGltfWriter ScGltfWriter;

ScGltfWriter *sc_gltf_writer_new(void);
void sc_gltf_writer_free(ScGltfWriter *writer);

json_object *sc_gltf_writer_root(const ScGltfWriter *writer);
/* Takes over `entry` into a top-level list such as "nodes", and returns its index. A list exists
 * only once it has an entry, as glTF demands. */
int sc_gltf_writer_add(ScGltfWriter *writer, const char *list, json_object *entry);
/* Copies `count` elements of the stream's layout, and returns the index of their accessor. */
int sc_gltf_writer_add_accessor(ScGltfWriter *writer, ScGltfStream stream, gconstpointer elements,
                                size_t count);
/* Returns the index of a buffer view that holds just these bytes. */
int sc_gltf_writer_add_view(ScGltfWriter *writer, GBytes *bytes);

/* Returns the one buffer, which may be empty. `uri` is its file, or NULL in a GLB. Nothing may be
 * added afterwards. */
GBytes *sc_gltf_writer_finish(ScGltfWriter *writer, const char *uri);

/* Each sets one member of a JSON object. */
void sc_gltf_set_int(json_object *object, const char *key, int64_t value);
void sc_gltf_set_bool(json_object *object, const char *key, bool value);
void sc_gltf_set_float(json_object *object, const char *key, float value);
void sc_gltf_set_floats(json_object *object, const char *key, const float *values, int count);
/* Leaves out a text that is NULL or empty. */
void sc_gltf_set_text(json_object *object, const char *key, const char *text);
/* Returns the new, empty object, which `object` owns. */
json_object *sc_gltf_set_object(json_object *object, const char *key);
/* Takes over `entry` into the list under `key`, which it makes if need be. Returns the index. */
int sc_gltf_append(json_object *object, const char *key, json_object *entry);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScGltfWriter, sc_gltf_writer_free)
