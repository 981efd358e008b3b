/* Light areas in a bake. An area whose settings differ from the level's only in colours and
 * strengths mixes the same terms with its own. Any other needs rays of its own (area-trace.h). What
 * those change is kept as a correction to each vertex, so that live light can go on mixing. */
#pragma once

#include "editor/bake/samples.h"
#include "editor/bake/terms.h"
#include "model/geometry/box-tree.h"
#include "model/level/level.h"

/* The settings of one area or more. */
typedef struct {
    ScBakeSettings *settings;
    ScMixer mixer;
    bool needs_rays;
    GHashTable *corrections; /* from a receiver's sc_key_rank() to GBytes of ScCorrection */
} ScAreaSettings;

/* What is added to a vertex's bytes. */
typedef struct {
    int16_t r, g, b;
} ScCorrection;

typedef struct {
    GPtrArray *areas;    /* ScLightArea, borrowed; the later wins */
    GPtrArray *of_area;  /* the ScAreaSettings of each */
    GPtrArray *settings; /* each ScAreaSettings once */
    ScBoxTree *reaches;
    GMutex lock;                     /* for `reaches`, which a search changes */
    bool needs_rays, flicker_frames; /* any of them */
} ScBakeAreas;

/* The vertices of one tile or brush. */
typedef struct {
    ScKey key;
    ScBounds bounds;
    guint count;
    const ScSample *samples;
    const ScTerms *terms;
    const ScMixer *mixer; /* that the terms were traced for */
} ScAreaReceiver;

/* Borrows the level's records. */
ScBakeAreas *sc_bake_areas_new(const ScLevel *level);
void sc_bake_areas_free(ScBakeAreas *areas);
/* Takes over the corrections of an earlier bake, which are near enough until the next full one. */
void sc_bake_areas_inherit(ScBakeAreas *areas, const ScBakeAreas *before);

/* The indices (guint) of the areas that reach into `bounds`, in rising order. Safe from any thread.
 */
GArray *sc_bake_areas_near(ScBakeAreas *areas, ScBounds bounds);

/* Sets the corrections of a receiver, from the same vertices as they were traced for `settings`. */
void sc_area_settings_correct(ScAreaSettings *settings, const ScAreaReceiver *receiver,
                              const ScAreaReceiver *traced);

/* Mixes the areas' light into `colors`, which have the level's, for one frame. */
void sc_bake_areas_mix(ScBakeAreas *areas, const ScAreaReceiver *receiver, int frame,
                       ScColor *colors);
