/* What stage.c and stage-figure.c share. */
#pragma once

#include "editor/play/stage.h"

struct _ScStage {
    GObject parent;
    ScDocument *document;
    ScStageOptions options;
    ScWardrobe *wardrobe;
    ScEffects *worn;  /* what its figure was last dressed by; may be NULL */
    ScFigure *knight; /* once it has had to stand in */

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
