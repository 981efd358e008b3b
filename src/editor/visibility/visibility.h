/* Works out regions and their masks, and checks masks for pop-in.
 *
 * These only read the level, so they can run on a copy in another thread, and their results are the
 * same on every run and for any number of threads. */
#pragma once

#include "editor/threads/progress.h"
#include "model/game/culling.h"

#define SC_MIN_CAMERA_HEIGHT 0.05
#define SC_MAX_CAMERA_HEIGHT 1000.0

typedef enum {
    SC_REGIONS_KEEP,
    SC_REGIONS_ONE,
    SC_REGIONS_BLOCKS,
    SC_REGIONS_CONNECTED,
} ScRegionMethod;

typedef enum {
    SC_MASKS_DISTANCE,
    SC_MASKS_TRACED,
} ScMaskMethod;

/* The floors that a camera can be over. */
typedef enum {
    SC_FLOORS_WALKABLE, /* all but narrow ledges that nothing leads to, such as the tops of walls */
    SC_FLOORS_REACHED,  /* those that player starts and teleport targets lead to */
    SC_FLOORS_ALL,
} ScFloors;

typedef struct {
    ScRegionMethod regions;
    ScMaskMethod masks;
    ScFloors floors;
    float camera_height; /* the most that a camera is above its floor */
    float draw_distance; /* INFINITY for no limit */
    int threads;         /* 0 for every core */
} ScVisibilityOptions;

/* Traced masks, for connected areas unless the level has regions already. The draw distance is the
 * furthest fog end of any zone, and has no limit if one has no fog. */
ScVisibilityOptions sc_visibility_defaults(const ScLevel *level);

/* A finished record to take the place of the level's. */
ScRegions *sc_visibility_generate(const ScLevel *whole, const ScVisibilityOptions *options,
                                  ScProgress *progress, GError **error);

/* A camera at `eye` can see `point`, which belongs to the region `seen`. */
typedef struct {
    int from, seen;
    vec3s eye, point;
} ScSighting;

/* An ScSighting for each region that the level's masks hide from a region that can see it. */
GArray *sc_visibility_find_pop_in(const ScLevel *level, const ScVisibilityOptions *options,
                                  ScProgress *progress, GError **error);
