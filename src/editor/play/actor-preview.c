#include "editor/play/actor-preview-private.h"

#include "editor/play/collision.h"
#include "model/effects/actor-marks.h"

#define LONGEST_TICK_MS 250
#define MESH_KINDS                                                                                 \
    (SC_KIND_BIT(SC_KIND_MESH) | SC_KIND_BIT(SC_KIND_MATERIAL) | SC_KIND_BIT(SC_KIND_TEXTURE))

G_DEFINE_FINAL_TYPE(ScActorPreview, sc_actor_preview, G_TYPE_OBJECT)

static void announce(ScActorPreview *actor_preview)
{
    g_signal_emit_by_name(actor_preview, "changed");
    g_signal_emit_by_name(actor_preview, "moved");
}

static ScPlaybackSetup present_setting(const ScActorPreview *actor_preview)
{
    const ScLevel *level = sc_document_level(actor_preview->document);
    g_autoptr(ScCollisionWorld) world = sc_collision_new(level);
    const ScZone *zone = sc_level_zone_or_start(level, actor_preview->zone);
    return (ScPlaybackSetup){sc_actor_preview_shown_character(actor_preview),
                             sc_level_effects(level),
                             sc_collision_surroundings(world, zone, actor_preview->stance),
                             actor_preview->options.frame_rate};
}

static void new_playback(ScActorPreview *actor_preview)
{
    g_clear_pointer(&actor_preview->playback, sc_playback_free);
    actor_preview->setting = present_setting(actor_preview);
    actor_preview->playback = sc_playback_new(actor_preview->setting);
    actor_preview->clock = 0;
}

static bool same_surroundings(ScSurroundings a, ScSurroundings b)
{
    for (int i = 0; i < SC_BLOB_RIM_POINTS; i++) {
        if (!glms_vec3_eqv(a.shadow.rim[i], b.shadow.rim[i]))
            return false;
    }
    return glms_vec3_eqv(a.stance.position, b.stance.position) &&
           a.stance.facing == b.stance.facing && a.floor == b.floor &&
           glms_vec3_eqv(a.ambient, b.ambient);
}

/* The playback is rebuilt only when the actor is asked for, and only after an edit that affects
 * it. */
static ScPlayback *fresh_playback(ScActorPreview *actor_preview)
{
    if (actor_preview->playback == NULL ||
        !(actor_preview->surroundings_changed || actor_preview->character_changed))
        return actor_preview->playback;
    const ScPlaybackSetup was = actor_preview->setting;
    const ScPlaybackSetup now = present_setting(actor_preview);
    if (now.character != was.character)
        new_playback(actor_preview);
    else if (actor_preview->character_changed || now.effects != was.effects ||
             now.frame_rate != was.frame_rate ||
             !same_surroundings(now.surroundings, was.surroundings))
        sc_playback_reset(actor_preview->playback, now);
    actor_preview->setting = now;
    actor_preview->surroundings_changed = false;
    actor_preview->character_changed = false;
    return actor_preview->playback;
}

const ScPlayback *sc_actor_preview_playback(ScActorPreview *actor_preview)
{
    return fresh_playback(actor_preview);
}

ScActorPreviewOptions sc_actor_preview_options(const ScActorPreview *actor_preview)
{
    return actor_preview->options;
}

void sc_actor_preview_set_options(ScActorPreview *actor_preview, ScActorPreviewOptions options)
{
    options.playing &= actor_preview->playback != NULL;
    if (options.playing && !actor_preview->options.playing &&
        actor_preview->clock >= sc_playback_length(fresh_playback(actor_preview))) {
        actor_preview->clock = 0;
        sc_playback_seek(actor_preview->playback, 0);
    }
    actor_preview->surroundings_changed |= options.frame_rate != actor_preview->options.frame_rate;
    actor_preview->options = options;
    announce(actor_preview);
}

void sc_actor_preview_place(ScActorPreview *actor_preview, ScStance stance)
{
    actor_preview->stance = stance;
    actor_preview->options.placing = false;
    actor_preview->surroundings_changed = true;
    if (actor_preview->playback == NULL)
        new_playback(actor_preview);
    announce(actor_preview);
}

void sc_actor_preview_remove(ScActorPreview *actor_preview)
{
    g_clear_pointer(&actor_preview->playback, sc_playback_free);
    actor_preview->options.playing = false;
    actor_preview->options.placing = false;
    announce(actor_preview);
}

void sc_actor_preview_set_zone(ScActorPreview *actor_preview, ScId zone)
{
    actor_preview->surroundings_changed |= zone != actor_preview->zone;
    actor_preview->zone = zone;
}

void sc_actor_preview_play(ScActorPreview *actor_preview, ScCue cue)
{
    ScPlayback *playback = fresh_playback(actor_preview);
    if (playback == NULL)
        return;
    const bool posing =
        sc_animator_pose(sc_actor_animator(sc_playback_actor(playback))) != SC_POSE_IDLE;
    if (posing && !(actor_preview->options.loop && cue.clip != SC_NO_CLIP))
        sc_playback_interrupt(playback, cue);
    else
        sc_playback_begin(playback, cue);
    actor_preview->clock = sc_playback_time(playback);
    actor_preview->options.playing = true;
    announce(actor_preview);
}

void sc_actor_preview_reset_pose(ScActorPreview *actor_preview)
{
    if (actor_preview->playback != NULL)
        new_playback(actor_preview);
    actor_preview->options.playing = false;
    announce(actor_preview);
}

void sc_actor_preview_seek(ScActorPreview *actor_preview, double time)
{
    ScPlayback *playback = fresh_playback(actor_preview);
    if (playback == NULL)
        return;
    actor_preview->clock = CLAMP(time, 0, sc_playback_length(playback));
    actor_preview->options.playing = false;
    sc_playback_seek(playback, actor_preview->clock);
    announce(actor_preview);
}

void sc_actor_preview_step(ScActorPreview *actor_preview, int frames)
{
    if (fresh_playback(actor_preview) != NULL)
        sc_actor_preview_seek(actor_preview,
                              sc_playback_time(actor_preview->playback) +
                                  1000.0 * frames / actor_preview->options.frame_rate);
}

void sc_actor_preview_advance(ScActorPreview *actor_preview, double elapsed)
{
    ScPlayback *playback = fresh_playback(actor_preview);
    if (playback == NULL || !actor_preview->options.playing)
        return;
    const double before = sc_playback_time(playback);
    const double length = sc_playback_length(playback);
    const double frame = 1000.0 / actor_preview->options.frame_rate;
    if (actor_preview->clock >= length && actor_preview->options.loop) {
        actor_preview->clock = 0;
        sc_playback_seek(playback, 0);
    } else {
        actor_preview->clock =
            MIN(actor_preview->clock + MIN(elapsed, LONGEST_TICK_MS) * actor_preview->options.speed,
                length);
    }
    /* A slow display leaves frames out, but never the one that flashes. */
    while (sc_playback_time(playback) + frame <= actor_preview->clock) {
        sc_playback_seek(playback, sc_playback_time(playback) + frame);
        if (sc_actor_flashes(sc_playback_actor(playback)))
            break;
    }
    if (actor_preview->clock >= length && !actor_preview->options.loop)
        sc_actor_preview_seek(actor_preview, length);
    else if (sc_playback_time(playback) != before)
        g_signal_emit_by_name(actor_preview, "moved");
}

void sc_actor_preview_draw(ScActorPreview *actor_preview, ScOverlay *overlay)
{
    const ScPlayback *playback = fresh_playback(actor_preview);
    if (playback != NULL && actor_preview->options.trail_overlay)
        sc_mark_trails(overlay, sc_playback_actor(playback));
    if (playback != NULL && actor_preview->options.cloth_overlay)
        sc_mark_cloth(overlay, sc_playback_actor(playback));
}

static bool wears_level_mesh(const ScActorPreview *actor_preview)
{
    const GPtrArray *parts = sc_level_effects(sc_document_level(actor_preview->document))->parts;
    for (guint i = 0; i < sc_record_list_length(parts); i++) {
        if (((const ScActorPart *)parts->pdata[i])->mesh != 0)
            return true;
    }
    return false;
}

static void on_level_changed(ScActorPreview *actor_preview, const ScChange *change)
{
    actor_preview->surroundings_changed = true;
    if (change->key_count == 0) {
        actor_preview->options.walking = false;
        sc_actor_preview_remove(actor_preview);
        sc_actor_preview_follow_level(actor_preview, true);
    } else if ((change->kinds & MESH_KINDS) != 0 && wears_level_mesh(actor_preview)) {
        sc_actor_preview_revert_character(actor_preview);
    } else if ((change->kinds & SC_KIND_BIT(SC_KIND_EFFECTS)) != 0) {
        sc_actor_preview_follow_level(actor_preview, false);
        announce(actor_preview);
    }
}

static void finalize(GObject *object)
{
    ScActorPreview *actor_preview = SC_ACTOR_PREVIEW(object);
    g_clear_pointer(&actor_preview->playback, sc_playback_free);
    g_clear_pointer(&actor_preview->knight, sc_character_unref);
    g_clear_pointer(&actor_preview->worn, sc_effects_unref);
    sc_actor_assets_free(actor_preview->assets);
    g_object_unref(actor_preview->document);
    G_OBJECT_CLASS(sc_actor_preview_parent_class)->finalize(object);
}

static void sc_actor_preview_class_init(ScActorPreviewClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("changed", SC_TYPE_ACTOR_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("moved", SC_TYPE_ACTOR_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void sc_actor_preview_init(ScActorPreview *actor_preview)
{
    actor_preview->options =
        (ScActorPreviewOptions){.speed = 1, .frame_rate = SC_DEFAULT_FRAME_RATE};
}

ScActorPreview *sc_actor_preview_new(ScDocument *document)
{
    ScActorPreview *actor_preview = g_object_new(SC_TYPE_ACTOR_PREVIEW, NULL);
    actor_preview->document = g_object_ref(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_level_changed), actor_preview,
                            G_CONNECT_SWAPPED);
    sc_actor_preview_follow_level(actor_preview, true);
    return actor_preview;
}
