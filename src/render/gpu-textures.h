/* The level's textures on the GPU, each sent when it is first needed. */
#pragma once

#include "render/frame.h"

typedef struct ScGpuTextures ScGpuTextures;

ScGpuTextures *sc_gpu_textures_new(void);
void sc_gpu_textures_free(ScGpuTextures *textures);

/* Frees those that `level` does not hold and the last frame did not use, as it does an actor's. */
void sc_gpu_textures_prune(ScGpuTextures *textures, const ScLevel *level);
/* Binds the material's texture (white, if it has none) and its sampler to unit 0. */
void sc_gpu_textures_bind(ScGpuTextures *textures, const ScLevel *level, const ScMaterial *material,
                          ScFrameStats *stats);
