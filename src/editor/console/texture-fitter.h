/* Chooses a size and a depth for each texture, so that all fit a platform and look their best. */
#pragma once

#include "editor/threads/progress.h"
#include "model/console/texture-fit.h"
#include "model/level/level.h"

/* Keeps what it has found out about each texture, so that a fit after an edit is quick. For one
 * thread at a time. */
typedef struct ScTextureFitter ScTextureFitter;

ScTextureFitter *sc_texture_fitter_new(void);
void sc_texture_fitter_free(ScTextureFitter *fitter);

/* Within the limit that the level's profile has for the platform, unless what was chosen by hand,
 * or the number of textures, does not allow it. NULL when cancelled. */
ScTextureFit *sc_texture_fitter_fit(ScTextureFitter *fitter, const ScLevel *level,
                                    ScPlatform platform, ScProgress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTextureFitter, sc_texture_fitter_free)
