/* How regions and their masks are worked out, and what a search for pop-in finds. */
#pragma once

#include "model/geometry/space.h"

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

/* A camera at `eye` can see `point`, which belongs to the region `seen`. */
typedef struct {
    int from, seen;
    vec3s eye, point;
} ScSighting;
