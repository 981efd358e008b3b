/* How regions and their masks are worked out, and what a search for pop-in finds. */
#pragma once

#include "model/geometry/space.h"
#include "model/records/regions.h"

typedef struct {
    ScRegionMethod regions;
    ScMaskMethod masks;
    ScFloors floors;
    float camera_height; /* the most that a camera is above its floor */
    float draw_distance; /* INFINITY for no limit */
    int threads;         /* 0 for every core */
    float player_height; /* 0 for the usual */
} ScVisibilityOptions;

static inline float sc_player_height(const ScVisibilityOptions *options)
{
    return options->player_height > 0 ? options->player_height : (float)SC_DEFAULT_PLAYER_HEIGHT;
}

/* A camera at `eye` can see `point`, which belongs to the region `seen`. */
typedef struct {
    int from, seen;
    vec3s eye, point;
} ScSighting;
