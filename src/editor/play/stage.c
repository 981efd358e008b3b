#include "editor/play/stage-private.h"

#include "editor/play/terrain.h"
#include "model/effects/actor-marks.h"

#define LONGEST_TICK_MS 250
#define MESH_KINDS                                                                                 \
    (SC_KIND_BIT(SC_KIND_MESH) | SC_KIND_BIT(SC_KIND_MATERIAL) | SC_KIND_BIT(SC_KIND_TEXTURE))

G_DEFINE_FINAL_TYPE(ScStage, sc_stage, G_TYPE_OBJECT)

static void announce(ScStage *stage)
{
    g_signal_emit_by_name(stage, "changed");
    g_signal_emit_by_name(stage, "moved");
}

static ScTakeSetting present_setting(const ScStage *stage)
{
    const ScLevel *level = sc_document_level(stage->document);
    g_autoptr(ScTerrain) terrain = sc_terrain_new(level);
    const ScZone *zone = sc_level_zone_or_start(level, stage->zone);
    return (ScTakeSetting){sc_stage_performer(stage), sc_level_effects(level),
                           sc_terrain_footing(terrain, zone, stage->stance),
                           stage->options.frame_rate};
}

static void new_take(ScStage *stage)
{
    g_clear_pointer(&stage->take, sc_take_free);
    stage->setting = present_setting(stage);
    stage->take = sc_take_new(stage->setting);
    stage->clock = 0;
}

static bool same_footing(ScFooting a, ScFooting b)
{
    return glms_vec3_eqv(a.stance.position, b.stance.position) &&
           a.stance.facing == b.stance.facing && a.floor == b.floor &&
           glms_vec3_eqv(a.ambient, b.ambient);
}

/* The playback is rebuilt only when the actor is asked for, and only after an edit that affects
 * it. */
static ScTake *fresh_take(ScStage *stage)
{
    if (stage->take == NULL || !(stage->surroundings_changed || stage->figure_changed))
        return stage->take;
    const ScTakeSetting was = stage->setting;
    const ScTakeSetting now = present_setting(stage);
    if (now.figure != was.figure)
        new_take(stage);
    else if (stage->figure_changed || now.effects != was.effects ||
             now.frame_rate != was.frame_rate || !same_footing(now.footing, was.footing))
        sc_take_reset(stage->take, now);
    stage->setting = now;
    stage->surroundings_changed = false;
    stage->figure_changed = false;
    return stage->take;
}

const ScTake *sc_stage_take(ScStage *stage)
{
    return fresh_take(stage);
}

ScStageOptions sc_stage_options(const ScStage *stage)
{
    return stage->options;
}

void sc_stage_set_options(ScStage *stage, ScStageOptions options)
{
    options.playing &= stage->take != NULL;
    if (options.playing && !stage->options.playing &&
        stage->clock >= sc_take_length(fresh_take(stage))) {
        stage->clock = 0;
        sc_take_seek(stage->take, 0);
    }
    stage->surroundings_changed |= options.frame_rate != stage->options.frame_rate;
    stage->options = options;
    announce(stage);
}

void sc_stage_place(ScStage *stage, ScStance stance)
{
    stage->stance = stance;
    stage->options.placing = false;
    stage->surroundings_changed = true;
    if (stage->take == NULL)
        new_take(stage);
    announce(stage);
}

void sc_stage_remove(ScStage *stage)
{
    g_clear_pointer(&stage->take, sc_take_free);
    stage->options.playing = false;
    stage->options.placing = false;
    announce(stage);
}

void sc_stage_set_zone(ScStage *stage, ScId zone)
{
    stage->surroundings_changed |= zone != stage->zone;
    stage->zone = zone;
}

void sc_stage_play(ScStage *stage, ScCue cue)
{
    ScTake *take = fresh_take(stage);
    if (take == NULL)
        return;
    const bool posing = sc_animator_pose(sc_actor_animator(sc_take_actor(take))) != SC_POSE_IDLE;
    if (posing && !(stage->options.loop && cue.clip != SC_NO_CLIP))
        sc_take_interrupt(take, cue);
    else
        sc_take_begin(take, cue);
    stage->clock = sc_take_time(take);
    stage->options.playing = true;
    announce(stage);
}

void sc_stage_reset_pose(ScStage *stage)
{
    if (stage->take != NULL)
        new_take(stage);
    stage->options.playing = false;
    announce(stage);
}

void sc_stage_seek(ScStage *stage, double time)
{
    ScTake *take = fresh_take(stage);
    if (take == NULL)
        return;
    stage->clock = CLAMP(time, 0, sc_take_length(take));
    stage->options.playing = false;
    sc_take_seek(take, stage->clock);
    announce(stage);
}

void sc_stage_step(ScStage *stage, int frames)
{
    if (fresh_take(stage) != NULL)
        sc_stage_seek(stage,
                      sc_take_time(stage->take) + 1000.0 * frames / stage->options.frame_rate);
}

void sc_stage_advance(ScStage *stage, double elapsed)
{
    ScTake *take = fresh_take(stage);
    if (take == NULL || !stage->options.playing)
        return;
    const double before = sc_take_time(take);
    const double length = sc_take_length(take);
    const double frame = 1000.0 / stage->options.frame_rate;
    if (stage->clock >= length && stage->options.loop) {
        stage->clock = 0;
        sc_take_seek(take, 0);
    } else {
        stage->clock =
            MIN(stage->clock + MIN(elapsed, LONGEST_TICK_MS) * stage->options.speed, length);
    }
    /* A slow display leaves frames out, but never the one that flashes. */
    while (sc_take_time(take) + frame <= stage->clock) {
        sc_take_seek(take, sc_take_time(take) + frame);
        if (sc_actor_flashes(sc_take_actor(take)))
            break;
    }
    if (stage->clock >= length && !stage->options.loop)
        sc_stage_seek(stage, length);
    else if (sc_take_time(take) != before)
        g_signal_emit_by_name(stage, "moved");
}

void sc_stage_draw(ScStage *stage, ScOverlay *overlay)
{
    const ScTake *take = fresh_take(stage);
    if (take != NULL && stage->options.trail_overlay)
        sc_mark_trails(overlay, sc_take_actor(take));
    if (take != NULL && stage->options.cloth_overlay)
        sc_mark_cloth(overlay, sc_take_actor(take));
}

static bool wears_level_mesh(const ScStage *stage)
{
    const GPtrArray *parts = sc_level_effects(sc_document_level(stage->document))->parts;
    for (guint i = 0; i < sc_record_list_length(parts); i++) {
        if (((const ScActorPart *)parts->pdata[i])->mesh != 0)
            return true;
    }
    return false;
}

static void on_level_changed(ScStage *stage, const ScChange *change)
{
    stage->surroundings_changed = true;
    if (change->key_count == 0) {
        stage->options.walking = false;
        sc_stage_remove(stage);
        sc_stage_follow_level(stage, true);
    } else if ((change->kinds & MESH_KINDS) != 0 && wears_level_mesh(stage)) {
        sc_stage_revert_figure(stage);
    } else if ((change->kinds & SC_KIND_BIT(SC_KIND_EFFECTS)) != 0) {
        sc_stage_follow_level(stage, false);
        announce(stage);
    }
}

static void finalize(GObject *object)
{
    ScStage *stage = SC_STAGE(object);
    g_clear_pointer(&stage->take, sc_take_free);
    g_clear_pointer(&stage->knight, sc_figure_unref);
    g_clear_pointer(&stage->worn, sc_effects_unref);
    sc_wardrobe_free(stage->wardrobe);
    g_object_unref(stage->document);
    G_OBJECT_CLASS(sc_stage_parent_class)->finalize(object);
}

static void sc_stage_class_init(ScStageClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("changed", SC_TYPE_STAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("moved", SC_TYPE_STAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void sc_stage_init(ScStage *stage)
{
    stage->options = (ScStageOptions){.speed = 1, .frame_rate = SC_USUAL_FRAME_RATE};
}

ScStage *sc_stage_new(ScDocument *document)
{
    ScStage *stage = g_object_new(SC_TYPE_STAGE, NULL);
    stage->document = g_object_ref(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_level_changed), stage,
                            G_CONNECT_SWAPPED);
    sc_stage_follow_level(stage, true);
    return stage;
}
