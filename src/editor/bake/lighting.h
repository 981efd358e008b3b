/* The working state of a bake: a level's vertices, and what rays have found out about each.
 * Live relighting keeps one, and redoes only the parts that an edit touches. */
#pragma once

#include "editor/bake/areas.h"
#include "editor/bake/final/world-mesh.h"
#include "editor/bake/options.h"
#include "editor/bake/samples.h"
#include "editor/bake/sky-box.h"
#include "editor/bake/terms.h"
#include "editor/spatial/ray-scene.h"
#include "editor/threads/progress.h"

/* What an edit has put out of date at a vertex. */
typedef enum {
    SC_STALE_COLOR = 1 << 0, /* the terms must be mixed again */
    SC_STALE_OCCLUSION = 1 << 1,
    SC_STALE_SUN = 1 << 2,
    SC_STALE_LAMPS = 1 << 3,
    SC_STALE_RADIUS = 1 << 4,   /* of occlusion, which leaves bounced light as it is */
    SC_STALE_GATHERED = 1 << 5, /* the vertex is new, and has no bounced light to go by */
    SC_STALE_SUN_TURNED = 1 << 6,
    SC_STALE_MOVED = SC_STALE_OCCLUSION | SC_STALE_SUN | SC_STALE_LAMPS,
} ScStale;

/* As in ScGathered. */
typedef struct {
    vec3s sky, ground, sun, other;
} ScBounce;

/* A vertex's bounced light at the last full bake, and what bounce-estimate.h made of it then. */
typedef struct {
    ScBounce baked, estimated;
} ScSettledBounce;

#define SC_NOT_IN_SCENE UINT32_MAX

/* A tile or brush that is lit. Its vertices start at `first` in the lighting's arrays. */
typedef struct {
    const ScTile *tile;
    const ScMesh *mesh;
    GBytes *light; /* a reference to what it was last given, or had before; may be NULL */
    ScSettledBounce *settled; /* for each vertex; may be NULL */
    ScBounds bounds;
    size_t first;
    uint32_t first_in_scene; /* the same in the ray scene of a `whole` lighting */
    float sun_turn;          /* in radians, since its sun was traced */
    uint8_t stale;           /* ScStale, at all of its vertices */
    bool partly_stale;       /* the lighting's `stale` has more for some */
    bool wanted; /* false if it is not lit now, and only shades or neighbours those that are */
} ScReceiver;

typedef struct ScLighting {
    ScLevel *level; /* a copy, which keeps the records alive */
    ScMixer mixer;
    ScBakeAreas *areas;
    int threads;
    bool whole;            /* it is for every tile and brush */
    bool unfinished;       /* some receivers are stale and not wanted yet */
    bool stale_bounces;    /* edits have changed what bounces light since that was estimated */
    bool approximate;      /* the terms may differ a little from those of a fresh bake */
    ScReceiver *receivers; /* in level order */
    guint receiver_count;
    ScBounds bounds;
    size_t vertices; /* with the gaps that edits leave between receivers */
    size_t capacity; /* of the next three arrays */
    ScSample *samples;
    ScTerms *terms;
    uint8_t *stale;     /* ScStale */
    ScWorldMesh *world; /* may be NULL; `scene` looks up holes in it */
    ScRayScene *scene;  /* may be NULL */
    GArray *inside_out; /* ScBounds, of the small shells that the scene leaves out, newest first */
    ScSkyBox sky;
    _Atomic size_t rays;
} ScLighting;

/* Lists the receivers, and has neither samples nor terms yet. */
ScLighting *sc_lighting_new(const ScLevel *level, const ScBakeOptions *options);
void sc_lighting_free(ScLighting *lighting);

/* For a tile or brush of the level. It has no place in the arrays or the scene yet. */
ScReceiver sc_receiver_of(const ScLevel *level, const ScRecord *record);
void sc_receiver_clear(const ScReceiver *receiver);
/* Makes room in the arrays for so many vertices. Only the first call clears the terms. */
void sc_lighting_reserve(ScLighting *lighting, size_t vertices);

/* Puts the receivers that cast shadows into the scene of a `whole` lighting, if they are not in it.
 * That takes time in step with their size, on average. */
bool sc_lighting_complete_scene(ScLighting *lighting, GError **error);
void sc_lighting_drop_scene(ScLighting *lighting);
ScAreaReceiver sc_lighting_area_receiver(const ScLighting *lighting, const ScReceiver *receiver);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLighting, sc_lighting_free)
