/* What the region overlay draws from: the cells as a texture, and the places of the numbers. */
#pragma once

#include "render/frame.h"

#include <epoxy/gl.h>

typedef struct {
    GLint cells, origin, size, border, washes;
} ScRegionUniforms;

ScRegionUniforms sc_region_uniforms_find(GLuint program);

typedef struct ScRegionMap ScRegionMap;

ScRegionMap *sc_region_map_new(void);
void sc_region_map_free(ScRegionMap *map);

/* Once in each frame that has the overlay, before the rest. Binds the texture. */
void sc_region_map_sync(ScRegionMap *map, const ScLevel *level, ScFrameStats *stats);
void sc_region_map_add_labels(const ScRegionMap *map, const ScFrame *frame, ScOverlay *overlay);

/* For the program in use. */
void sc_region_uniforms_set(const ScRegionUniforms *uniforms, const ScFrame *frame);
