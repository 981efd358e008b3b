/* The actor that is previewed in the open level, with its clock. The level keeps its model
 * and the changes to that, but not where it stands or what it plays.
 *
 * Signals:
 *   "changed"  the options, the character or the actor's place changed
 *   "moved"    the actor looks different; also follows each "changed" */
#pragma once

#include "editor/document/document.h"
#include "editor/play/actor-assets.h"
#include "model/display/overlay.h"
#include "model/display/view.h"
#include "model/effects/playback.h"

#define SC_TYPE_ACTOR_PREVIEW (sc_actor_preview_get_type())
G_DECLARE_FINAL_TYPE(ScActorPreview, sc_actor_preview, SC, ACTOR_PREVIEW, GObject)

typedef struct {
    bool placing; /* the next click puts the actor down */
    bool playing, loop;
    float speed;
    int frame_rate;
    bool trail_overlay, cloth_overlay;
    bool walking; /* the viewport shows a walker instead */
} ScActorPreviewOptions;

ScActorPreview *sc_actor_preview_new(ScDocument *document);

ScActorPreviewOptions sc_actor_preview_options(const ScActorPreview *actor_preview);
void sc_actor_preview_set_options(ScActorPreview *actor_preview, ScActorPreviewOptions options);

void sc_actor_preview_place(ScActorPreview *actor_preview, ScStance stance);
void sc_actor_preview_remove(ScActorPreview *actor_preview);
/* NULL while no actor is placed. */
const ScPlayback *sc_actor_preview_playback(ScActorPreview *actor_preview);
/* The zone whose ambient light tints the trail. Emits nothing. */
void sc_actor_preview_set_zone(ScActorPreview *actor_preview, ScId zone);

/* These do nothing while no actor is placed. A cue interrupts a pose that is still showing, and
 * otherwise begins a new playback. Times are in ms. */
void sc_actor_preview_play(ScActorPreview *actor_preview, ScCue cue);
void sc_actor_preview_reset_pose(ScActorPreview *actor_preview);
/* Pauses there. */
void sc_actor_preview_seek(ScActorPreview *actor_preview, double time);
void sc_actor_preview_step(ScActorPreview *actor_preview, int frames);
/* By real time, if it is playing. */
void sc_actor_preview_advance(ScActorPreview *actor_preview, double elapsed);

/* Takes over the asset set, and makes its model the level's if it is not. NULL goes back to the
 * built-in knight as it comes. */
void sc_actor_preview_choose(ScActorPreview *actor_preview, ScActorAssets *assets);
const ScActorAssets *sc_actor_preview_assets(const ScActorPreview *actor_preview);
/* False while the level names files that have not been read yet. */
bool sc_actor_preview_is_loaded(const ScActorPreview *actor_preview);
/* False then too, and if the level's model cannot be read. */
bool sc_actor_preview_can_change_character(const ScActorPreview *actor_preview);

/* The one that was chosen. Whoever changes it calls sc_actor_preview_character_changed() to show
 * that, or sc_actor_preview_commit_character() to make it an undo step as well. */
ScCharacter *sc_actor_preview_character(const ScActorPreview *actor_preview);
void sc_actor_preview_character_changed(ScActorPreview *actor_preview);
void sc_actor_preview_commit_character(ScActorPreview *actor_preview, const char *name);
/* Drops the changes that were not kept. */
void sc_actor_preview_revert_character(ScActorPreview *actor_preview);
/* These put something in the right hand: one of the level's meshes, or what was read from `path`,
 * which is taken over. */
void sc_actor_preview_attach_mesh(ScActorPreview *actor_preview, const ScMesh *mesh);
void sc_actor_preview_attach_piece(ScActorPreview *actor_preview, ScLevel *piece, const char *path);
/* The one that performs: the knight stands in for a character that lacks bones. */
ScCharacter *sc_actor_preview_shown_character(const ScActorPreview *actor_preview);
/* Translated: a line on what was built, or on why it was not. */
char *sc_actor_preview_summary(const ScActorPreview *actor_preview);

void sc_actor_preview_draw(ScActorPreview *actor_preview, ScOverlay *overlay);
