/* What stage.c and stage-figure.c share. */
#pragma once

#include "editor/play/stage.h"

struct _ScStage {
    GObject parent;
    ScDocument *document;
    ScStageOptions options;
    ScWardrobe *wardrobe;
    ScEffects *worn;  /* the effects that were last applied to the figure; may be NULL */
    ScFigure *knight; /* the fallback figure; NULL until it is needed */

    ScStance stance;
    ScId zone;
    ScTake *take;
    ScTakeSetting setting; /* of the take */
    bool surroundings_changed, figure_changed;
    double clock; /* ms; runs on between game frames */
};

/* Brings the figure into line with the level, as far as that needs no file. `afresh` drops what was
 * read before. */
void sc_stage_follow_level(ScStage *stage, bool afresh);
