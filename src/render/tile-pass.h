/* Draws tiles, brushes and the meshes of objects: a draw call for each material, not each tile. */
#pragma once

#include "render/surface-shader.h"

typedef struct ScTilePass ScTilePass;

ScTilePass *sc_tile_pass_new(void);
void sc_tile_pass_free(ScTilePass *pass);

/* Sends the vertices ahead of the next sync. */
void sc_tile_pass_prepare(ScTilePass *pass, const ScLevel *level);
/* Once a frame, before drawing. */
void sc_tile_pass_sync(ScTilePass *pass, const ScFrame *frame, ScFrameStats *stats);
void sc_tile_pass_draw(ScTilePass *pass, ScSurfaceShader *shader, const ScFrame *frame,
                       ScPhase phase, ScFrameStats *stats);
/* For a frame with `wireframe`. */
void sc_tile_pass_draw_edges(ScTilePass *pass, ScSurfaceShader *shader, const ScFrame *frame,
                             ScFrameStats *stats);
