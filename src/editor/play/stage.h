/* The actor that is previewed in the open level, with its clock. The level keeps its model
 * and the changes to that, but not where it stands or what it plays.
 *
 * Signals:
 *   "changed"  the options, the figure or the actor's place changed
 *   "moved"    the actor looks different; also follows each "changed" */
#pragma once

#include "editor/document.h"
#include "editor/play/wardrobe.h"
#include "model/effects/take.h"
#include "model/overlay.h"
#include "model/view.h"

#define SC_TYPE_STAGE (sc_stage_get_type())
G_DECLARE_FINAL_TYPE(ScStage, sc_stage, SC, STAGE, GObject)

typedef struct {
    bool placing; /* the next click puts the actor down */
    bool playing, loop;
    float speed;
    int frame_rate;
    bool trail_overlay, cloth_overlay;
    bool walking; /* the viewport shows a walker instead */
} ScStageOptions;

ScStage *sc_stage_new(ScDocument *document);

ScStageOptions sc_stage_options(const ScStage *stage);
void sc_stage_set_options(ScStage *stage, ScStageOptions options);

void sc_stage_place(ScStage *stage, ScStance stance);
void sc_stage_remove(ScStage *stage);
/* NULL while no actor is placed. */
const ScTake *sc_stage_take(ScStage *stage);
/* The zone whose ambient light tints the trail. Emits nothing. */
void sc_stage_set_zone(ScStage *stage, ScId zone);

/* These do nothing while no actor is placed. A cue interrupts a pose that is still showing, and
 * otherwise begins a new take. Times are in ms. */
void sc_stage_play(ScStage *stage, ScCue cue);
void sc_stage_reset_pose(ScStage *stage);
/* Pauses there. */
void sc_stage_seek(ScStage *stage, double time);
void sc_stage_step(ScStage *stage, int frames);
/* By real time, if it is playing. */
void sc_stage_advance(ScStage *stage, double elapsed);

/* Takes over the wardrobe, and makes its model the level's if it is not. NULL goes back to the
 * built-in knight as it comes. */
void sc_stage_choose(ScStage *stage, ScWardrobe *wardrobe);
const ScWardrobe *sc_stage_wardrobe(const ScStage *stage);
/* False while the level names files that no wardrobe has brought yet. */
bool sc_stage_is_dressed(const ScStage *stage);
/* False then too, and if the level's model cannot be read. */
bool sc_stage_can_change_figure(const ScStage *stage);

/* The one that was chosen. Whoever changes it calls sc_stage_figure_changed() to show that, or
 * sc_stage_keep_figure() to make it an undo step as well. */
ScFigure *sc_stage_figure(const ScStage *stage);
void sc_stage_figure_changed(ScStage *stage);
void sc_stage_keep_figure(ScStage *stage, const char *name);
/* Drops the changes that were not kept. */
void sc_stage_revert_figure(ScStage *stage);
/* These put something in the right hand: one of the level's meshes, or what was read from `path`,
 * which is taken over. */
void sc_stage_attach_mesh(ScStage *stage, const ScMesh *mesh);
void sc_stage_attach_piece(ScStage *stage, ScLevel *piece, const char *path);
/* The one that performs: the knight stands in for a figure that lacks bones. */
ScFigure *sc_stage_performer(const ScStage *stage);
/* Translated: a line on what was built, or on why it was not. */
char *sc_stage_summary(const ScStage *stage);

void sc_stage_draw(ScStage *stage, ScOverlay *overlay);
