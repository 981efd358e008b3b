/* A scene file that Assimp has read, and the level that is being made of it. */
#pragma once

#include "editor/exchange/scene/finder.h"
#include "editor/exchange/scene/notes.h"
#include "editor/exchange/scene/scene.h"
#include "model/file/json.h"

#include <assimp/scene.h>

/* The share of an import's progress that is over once Assimp is done. */
#define SC_PARSED_FRACTION 0.5

typedef enum {
    SC_FORMAT_GLTF,
    SC_FORMAT_OBJ,
    SC_FORMAT_FBX,
    SC_FORMAT_PLY,
    SC_FORMAT_DAE,
} ScSceneFormat;

typedef struct {
    mat4s matrix; /* from the node to the level, both in cells */
    const struct aiNode *node;
    char *name;        /* the file's, if the node has none */
    json_object *json; /* the glTF node, or NULL */
} ScSourceNode;

typedef struct {
    char *path; /* absolute */
    char *stem;
    ScSceneFormat format;
    ScImportOptions options;
    ScSceneStatus *status;
    ScFinder *finder;
    ScNotes *notes;

    const struct aiScene *scene;
    json_object *gltf;         /* the whole of a glTF file's JSON, or NULL */
    bool colors_are_final;     /* vertex colours are an export's bytes, as c/255 */
    GHashTable *mtl_entries;   /* a material's name to its ScMtlEntry */
    GArray *nodes;             /* ScSourceNode, parents first */
    GHashTable *nodes_by_name; /* Assimp's name to the first such ScSourceNode */

    ScLevel *level;
} ScSource;

ScSource *sc_source_open(const char *path, const ScImportOptions *options, ScSceneStatus *status,
                         GError **error);
void sc_source_free(ScSource *source);

/* Assimp's matrix, for points that are in cells on both sides of it. */
mat4s sc_source_matrix(const ScSource *source, const struct aiMatrix4x4 *matrix);
/* A colour of the file in display space: glTF's are linear. */
vec3s sc_source_color(const ScSource *source, vec3s color);
/* Whether a mesh's vertex colours carry alpha. Assimp gives 0 to those that have three channels. */
bool sc_source_mesh_has_alpha(const struct aiMesh *mesh);

static inline vec3s sc_source_vector(struct aiVector3D vector)
{
    return sc_vec3(vector.x, vector.y, vector.z);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSource, sc_source_free)
