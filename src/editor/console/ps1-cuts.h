/* A level's meshes as the PlayStation gets them: see docs/reference/playstation.md. */
#pragma once

#include "editor/threads/progress.h"
#include "model/console/texture-fit.h"
#include "model/level/level.h"

/* Positions are whole numbers of these. */
#define SC_PS1_UNITS_PER_CELL 256
/* In cells. A sky's size does not show, and at this one its longest edges span 30 degrees. */
#define SC_PS1_SKY_RADIUS 12.0F

/* Replaces the mesh of every visible tile, brush and object, and every sky, in `level`, which must
 * be a copy that is only drawn or exported. Terrain must be unblended. Afterwards:
 * - no edge is longer than SC_PS1_MAX_EDGE, and positions in the level lie on whole units;
 * - a texture coordinate is the middle of a texel from 0 to 255 of the texture in `fit`;
 * - a triangle's corners have one alpha, and share no vertex with another triangle.
 * `batches` (ScExportBatch) gets the new members, and may be NULL. */
bool sc_ps1_cut_level(ScLevel *level, GPtrArray *batches, const ScTextureFit *fit,
                      ScProgress *progress, GError **error);

/* The one that the material draws with, which has all the frames of a flip-book. May be NULL. */
const ScFittedTexture *sc_ps1_texture_of(const ScLevel *level, const ScTextureFit *fit,
                                         const ScMaterial *material);
/* Whether the console mixes a triangle with this vertex alpha into what lies behind it. */
bool sc_ps1_blends(const ScMaterial *material, bool textured, uint8_t alpha);
