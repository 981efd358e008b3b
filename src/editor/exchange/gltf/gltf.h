/* What reading and writing glTF share: the binary container, and the format's numbers. */
#pragma once

#include "model/file/json.h"

#define SC_GLTF_GENERATOR "Sconce"
/* The one key of `extras` under which an export keeps all that is its own. */
#define SC_GLTF_EXTRAS_KEY "sconce"

typedef enum {
    SC_GLTF_UNSIGNED_BYTE = 5121,
    SC_GLTF_UNSIGNED_SHORT = 5123,
    SC_GLTF_UNSIGNED_INT = 5125,
    SC_GLTF_FLOAT = 5126,
} ScGltfComponent;

typedef enum {
    SC_GLTF_NEAREST = 9728,
    SC_GLTF_LINEAR = 9729,
    SC_GLTF_NEAREST_MIPMAP_NEAREST = 9984,
    SC_GLTF_NEAREST_MIPMAP_LINEAR = 9986,
    SC_GLTF_LINEAR_MIPMAP_LINEAR = 9987,
} ScGltfFilter;

bool sc_glb_has_magic(GBytes *file);
/* The two chunks of a GLB file. `binary` is empty when there is none. */
bool sc_glb_unpack(GBytes *file, GBytes **json, GBytes **binary, GError **error);
/* `binary` may be empty. */
GBytes *sc_glb_pack(json_object *json, GBytes *binary, GError **error);

/* These take NULL or a value of another type as an empty object or list. */
json_object *sc_gltf_member(json_object *object, const char *key);
size_t sc_gltf_length(json_object *list);
json_object *sc_gltf_entry(json_object *list, size_t index);
/* The entry of `list` whose index is the member `key` of `object`, or NULL. */
json_object *sc_gltf_follow(json_object *object, const char *key, json_object *list);
/* Never NULL. */
const char *sc_gltf_string(json_object *value);
double sc_gltf_number(json_object *value, double fallback);
