/* Draws tiles, brushes and the meshes of objects: a draw call for each material, not each tile,
 * and more where frustum culling leaves gaps. */
#pragma once

#include "render/surface-shader.h"

typedef struct ScTilePass ScTilePass;

ScTilePass *sc_tile_pass_new(void);
void sc_tile_pass_free(ScTilePass *pass);

/* Sends the vertices ahead of the next sync. */
void sc_tile_pass_prepare(ScTilePass *pass, const ScLevel *level, bool sends);
/* Once a frame, before drawing. */
void sc_tile_pass_sync(ScTilePass *pass, const ScFrame *frame, ScFrameStats *stats);
void sc_tile_pass_draw(ScTilePass *pass, ScSurfaceShader *shader, const ScFrame *frame,
                       ScPhase phase, ScFrameStats *stats);
/* Draws what is selected into the outline's mask, and returns its bounds. */
ScBounds sc_tile_pass_draw_mask(ScTilePass *pass, ScSurfaceShader *shader, const ScFrame *frame,
                                ScMaskLayer layer, ScFrameStats *stats);
/* For a frame with `wireframe` or `x_ray`. */
void sc_tile_pass_draw_edges(ScTilePass *pass, ScSurfaceShader *shader, const ScFrame *frame,
                             ScFrameStats *stats);
