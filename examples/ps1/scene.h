/* Draws what a camera sees of a level. */
#pragma once

#include "triangles.h"

typedef struct {
    SpsPoint eye;
    int32_t facing, pitch;
    const SpsZone *zone;
    uint32_t time; /* in 256ths of a second */
} Camera;

/* Uploads the textures, and then takes all memory from their place up to `end`. */
void scene_start(const SpsLevel *level, char *end);
/* The batch of a new frame, to which the caller may add. Entry 0 of its table is in front. */
Batch *scene_begin(const SpsLevel *level, const Camera *camera);
/* Adds the level, and hands the frame to the GPU. */
void scene_finish(const SpsLevel *level, const Camera *camera);
