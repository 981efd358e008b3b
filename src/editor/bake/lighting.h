/* The working state of a bake: a level's vertices, and what rays have found out about each.
 * Live relighting keeps one, and redoes only the parts that an edit touches. */
#pragma once

#include "editor/bake/final/world-mesh.h"
#include "editor/bake/options.h"
#include "editor/bake/samples.h"
#include "editor/bake/sky-box.h"
#include "editor/bake/terms.h"
#include "editor/spatial/ray-scene.h"
#include "editor/threads/progress.h"

/* A tile or brush that is lit. Its vertices start at `first` in the lighting's arrays. */
typedef struct {
    const ScTile *tile;
    const ScMesh *mesh;
    ScBounds bounds;
    size_t first;
    bool wanted; /* false if it is not baked, and only shades or neighbours those that are */
} ScReceiver;

typedef struct ScLighting {
    ScLevel *level; /* a copy, which keeps the records alive */
    ScMixer mixer;
    int threads;
    bool whole;            /* every tile and brush is wanted */
    bool approximate;      /* the terms may differ a little from those of a fresh bake */
    ScReceiver *receivers; /* in level order */
    guint receiver_count;
    ScBounds bounds;
    size_t vertices;
    ScSample *samples;
    ScTerms *terms;
    ScWorldMesh *world; /* may be NULL; `scene` looks up holes in it */
    ScRayScene *scene;  /* may be NULL */
    GArray *inside_out; /* ScBounds, of the small shells that the latest scene leaves out */
    ScSkyBox sky;
    _Atomic size_t rays;
} ScLighting;

/* Lists the receivers, and has neither samples nor terms yet. */
ScLighting *sc_lighting_new(const ScLevel *level, const ScBakeOptions *options);
void sc_lighting_free(ScLighting *lighting);
void sc_lighting_drop_scene(ScLighting *lighting);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLighting, sc_lighting_free)
