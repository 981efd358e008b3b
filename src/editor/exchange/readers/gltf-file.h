/* A glTF file's JSON, and the bytes behind it. */
#pragma once

#include "editor/exchange/gltf/gltf.h"
#include "editor/exchange/scene/primitive.h"

typedef struct {
    ScSourceMaterial *material;
    bool ignores_vertex_color, ignores_vertex_alpha;
    float light_gain; /* what an export divided the vertex colours by */
} ScGltfMaterial;

typedef struct {
    ScSource *source;
    json_object *json;
    bool is_own;        /* an export of Sconce's */
    GHashTable *bytes;  /* a buffer, buffer view or image (its JSON) to its GBytes */
    GHashTable *shared; /* a material's JSON to its ScGltfMaterial */
} ScGltfFile;

/* Reads its buffers too, and refuses what cannot be read whole. */
ScGltfFile *sc_gltf_file_open(ScSource *source, GBytes *bytes, GError **error);
void sc_gltf_file_free(ScGltfFile *file);

/* The entry of the top-level `list` that the member `key` of `owner` names, or NULL. */
json_object *sc_gltf_file_get(const ScGltfFile *file, json_object *owner, const char *key,
                              const char *list);
/* The bytes of the buffer view that `owner` names, unpacked. They belong to the file. */
GBytes *sc_gltf_file_view(ScGltfFile *file, json_object *owner, GError **error);
/* The image of a texture. Its reference is NULL if there is none. */
ScImageReference sc_gltf_file_image(ScGltfFile *file, json_object *texture);

/* Sets an error that names a part of the file as damaged, and returns false. */
bool sc_gltf_damaged(const char *part, GError **error);

json_object *sc_gltf_extension(json_object *owner, const char *name);
/* What an export of Sconce's has in its extras, or NULL. */
json_object *sc_gltf_own_extras(json_object *owner);
float sc_gltf_float(json_object *owner, const char *key, float fallback);
/* A whole number from 0; SIZE_MAX for any other. */
size_t sc_gltf_size(json_object *owner, const char *key, size_t fallback);
const char *sc_gltf_text(json_object *owner, const char *key);
/* Leaves the values that the list lacks as they are. */
void sc_gltf_floats(json_object *owner, const char *key, float *values, size_t count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScGltfFile, sc_gltf_file_free)
