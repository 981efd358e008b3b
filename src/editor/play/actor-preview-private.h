/* What actor-preview.c and actor-preview-character.c share. */
#pragma once

#include "editor/play/actor-preview.h"

struct _ScActorPreview {
    GObject parent;
    ScDocument *document;
    ScActorPreviewOptions options;
    ScActorAssets *assets;
    ScEffects *worn;     /* the effects that were last applied to the character; may be NULL */
    ScCharacter *knight; /* the fallback character; NULL until it is needed */

    ScStance stance;
    ScId zone;
    ScPlayback *playback;
    ScPlaybackSetup setting; /* of the playback */
    bool surroundings_changed, character_changed;
    double clock; /* ms; runs on between game frames */
};

/* Brings the character into line with the level, as far as that needs no file. `afresh` drops what
 * was read before. */
void sc_actor_preview_follow_level(ScActorPreview *actor_preview, bool afresh);
