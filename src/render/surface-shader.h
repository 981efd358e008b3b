/* Sets the GL state for drawing triangles of one material. */
#pragma once

#include "render/frame.h"

/* A blended material is drawn in both phases: what is fully opaque in it hides what lies behind, so
 * leaves and lettering style right without sorting triangles. */
typedef enum {
    SC_PHASE_SOLID,
    SC_PHASE_SEE_THROUGH,
} ScPhase;

typedef struct {
    ScId material;
    ScRgba tint;
    float opacity;   /* 1 for the material's own; less makes it all see-through */
    bool fogged;     /* and cut by the view; only for positions in the level's space */
    bool two_sided;  /* even if the material is not */
    bool in_regions; /* takes the frame's region overlay; only in the level's space */
} ScSurfaceStyle;

typedef struct ScSurfaceShader ScSurfaceShader;

ScSurfaceShader *sc_surface_shader_new(GError **error);
void sc_surface_shader_free(ScSurfaceShader *shader);

/* Once a frame. */
void sc_surface_shader_sync(ScSurfaceShader *shader, const ScLevel *level);
/* False when the style has nothing to draw in this phase. `matrix` leads to clip space. */
bool sc_surface_shader_use(ScSurfaceShader *shader, const ScFrame *frame, const mat4s *matrix,
                           ScSurfaceStyle style, ScPhase phase, ScFrameStats *stats);
/* For drawing triangles in the level's space into the outline's mask, with their holes. */
void sc_surface_shader_use_mask(ScSurfaceShader *shader, const ScFrame *frame, ScId material_id,
                                ScMaskLayer layer, ScFrameStats *stats);
