/* The level's textures on the GPU, each sent when it is first needed. */
#pragma once

#include "render/frame.h"

typedef struct ScGpuTextures ScGpuTextures;

ScGpuTextures *sc_gpu_textures_new(void);
void sc_gpu_textures_free(ScGpuTextures *textures);

/* Frees those that `level` does not hold. An actor's and fitted ones are in no level, and stay
 * while they are drawn. */
void sc_gpu_textures_prune(ScGpuTextures *textures, const ScLevel *level);
/* Binds the material's texture (white, if it has none) and its sampler to unit 0. Returns
 * whether it has one. */
bool sc_gpu_textures_bind(ScGpuTextures *textures, const ScFrame *frame, const ScMaterial *material,
                          ScFrameStats *stats);
