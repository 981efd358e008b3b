/* A scene in no format in particular, as a reader fills it in, and the level that is being made of
 * it. Lengths are in cells. */
#pragma once

#include "editor/exchange/import.h"
#include "editor/exchange/scene/finder.h"
#include "editor/exchange/scene/input-file.h"
#include "editor/exchange/scene/notes.h"
#include "model/effects/rig.h"

/* The share of an import's progress that is over once the file is read. */
#define SC_PARSED_FRACTION 0.5

typedef struct ScMaterials ScMaterials;
typedef struct ScSourceNode ScSourceNode;

typedef struct {
    GPtrArray *primitives; /* ScPrimitive */
    bool skinned;          /* its vertices are in the level's space, and not in its node's */
} ScSourceMesh;

struct ScSourceNode {
    mat4s local;  /* from the node to its parent */
    mat4s matrix; /* from the node to the level */
    ScSourceNode *parent;
    guint index;
    char *name;         /* the file's, if the node has none */
    ScSourceMesh *mesh; /* may be NULL, and shared */
    bool has_children;
    bool is_joint;   /* a skin refers to it or to an ancestor */
    bool is_moved;   /* by a skin or a clip */
    bool is_fixture; /* a light, a camera or an exporter's helper, so no marker */
    bool hidden;
    GVariant *properties; /* "a{ss}", or NULL */
    /* What an export of Sconce's says that the node was: an unfinished tile or object. */
    ScRecord *record;
    bool is_whole;       /* its mesh is not to be cut into tiles */
    bool is_wrapper;     /* a reader or an exporter made it to hold others, so it is no group */
    ScId exported_group; /* of Sconce's export, which has a node for a group in each region */
};

/* A record of the level, and what it was made from. */
typedef struct {
    ScKey key;
    const ScSourceNode *node; /* NULL if `exported_group` says where it belongs */
    ScId exported_group;
} ScSourceMember;

typedef struct {
    ScZone *zone; /* unfinished */
    const ScSourceMesh *sky;
} ScSourceZone;

typedef struct {
    const ScSourceNode *node;
    ScChannel channel;
    GArray *keys; /* ScKeyframe */
} ScSourceTrack;

typedef struct {
    char *name;
    double length;  /* ms */
    GArray *tracks; /* ScSourceTrack */
} ScSourceClip;

struct ScSource {
    char *path; /* absolute */
    char *stem;
    ScImportOptions options;
    ScSceneStatus *status;
    ScFinder *finder;
    ScNotes *notes;
    ScMaterials *materials; /* set, and freed, by whoever makes the source */

    GPtrArray *nodes;       /* ScSourceNode, parents first */
    GPtrArray *meshes;      /* ScSourceMesh */
    GPtrArray *clips;       /* ScSourceClip; only for a character */
    GArray *zones;          /* ScSourceZone; only from an export of Sconce's */
    GArray *members;        /* ScSourceMember */
    bool cell_size_is_open; /* none was asked for, so the reader may change it */
    float crease_angle;     /* in degrees: faces that meet at more get no shared normal */
    guint color_layer;      /* the one that is wanted */
    guint color_layer_count;
    bool lit;      /* the vertex colours hold baked light */
    bool has_grid; /* the reader has laid the level's grid, and named the level */

    ScLevel *level;
};

ScSource *sc_source_new(const char *path, const ScImportOptions *options, ScSceneStatus *status);
void sc_source_free(ScSource *source);

/* `parent` may be NULL, and `name` empty or invalid UTF-8. `local` moves in the file's units. */
ScSourceNode *sc_source_add_node(ScSource *source, ScSourceNode *parent, const char *name,
                                 mat4s local);
/* For a record that is in the level, and belongs in the groups that the node is in. */
void sc_source_add_member(ScSource *source, const ScSourceNode *node, const ScRecord *record);
ScSourceClip *sc_source_add_clip(ScSource *source, const char *name);
/* Returns the array to put its keys in. */
GArray *sc_source_clip_add_track(ScSourceClip *clip, ScSourceNode *node, ScChannel channel);

/* A matrix in the file's units, for points that are in cells on both sides of it. */
mat4s sc_source_matrix(const ScSource *source, mat4s matrix);
/* Which of a mesh's layers of vertex colours to read. */
guint sc_source_color_layer(ScSource *source, guint count);
/* From linear to display space. */
vec3s sc_display_color(vec3s linear);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSource, sc_source_free)
