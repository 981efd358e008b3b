#include "editor/bake/areas.h"

#include "model/file/record-writer.h"
#include "model/level/overrides.h"

/* Whether the terms that were traced for `level` would be others for `area`. */
static bool needs_rays(const ScMixer *level, const ScMixer *area)
{
    g_autoptr(ScBakeSettings) rest = (ScBakeSettings *)sc_record_copy(&area->settings->record);
    const ScBakeSettings *traced = level->settings;
    rest->sun_color = traced->sun_color;
    rest->sky_color = traced->sky_color;
    rest->ground_color = traced->ground_color;
    rest->min_light = traced->min_light;
    rest->brightness = traced->brightness;
    rest->gamma = traced->gamma;
    rest->keeps_hue = traced->keeps_hue;
    rest->ao_on_lights = traced->ao_on_lights;
    rest->flicker_frames = traced->flicker_frames;
    if (level->shuts_out_sky || !area->shuts_out_sky)
        rest->ambient_indoors = traced->ambient_indoors;
    if (traced->sun_strength != 0)
        rest->sun_strength = traced->sun_strength;
    if (!level->bounced && area->rays <= level->rays) {
        rest->ao_amount = traced->ao_amount;
        rest->shadow_light = traced->shadow_light;
    }
    return !sc_record_equal(&rest->record, &traced->record);
}

static ScAreaSettings *settings_new(const ScLevel *level, const ScLightArea *area)
{
    ScAreaSettings *own = g_new(ScAreaSettings, 1);
    own->settings =
        (ScBakeSettings *)sc_record_overrides_apply(area->bake, &sc_level_bake(level)->record);
    own->mixer = sc_mixer_of(own->settings);
    const ScMixer outside = sc_mixer_of(sc_level_bake(level));
    own->needs_rays = needs_rays(&outside, &own->mixer);
    own->corrections =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)g_bytes_unref);
    return own;
}

static void settings_free(gpointer data)
{
    ScAreaSettings *own = data;
    sc_bake_settings_unref(own->settings);
    g_hash_table_unref(own->corrections);
    g_free(own);
}

ScBakeAreas *sc_bake_areas_new(const ScLevel *level)
{
    ScBakeAreas *areas = g_new(ScBakeAreas, 1);
    *areas = (ScBakeAreas){g_ptr_array_new(), g_ptr_array_new(),
                           g_ptr_array_new_with_free_func(settings_free), sc_box_tree_new()};
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT_AREA)); sc_walk_next(&walk);)
        g_ptr_array_add(areas->areas, SC_RECORD(walk.record));
    g_ptr_array_sort(areas->areas, sc_light_area_compare);
    /* Linked copies have many areas with the same overrides, which one bake serves. */
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < areas->areas->len; i++) {
        const ScLightArea *area = areas->areas->pdata[i];
        g_autoptr(GString) text = g_string_new(NULL);
        sc_property_write(sc_record_property(SC_KIND_LIGHT_AREA, "bake"), SC_RECORD(area), text);
        ScAreaSettings *own = g_hash_table_lookup(known, text->str);
        if (own == NULL) {
            own = settings_new(level, area);
            g_hash_table_insert(known, g_strdup(text->str), own);
            g_ptr_array_add(areas->settings, own);
        }
        g_ptr_array_add(areas->of_area, own);
        sc_box_tree_add(areas->reaches, sc_light_area_reach(area));
        areas->needs_rays = areas->needs_rays || own->needs_rays;
        areas->flicker_frames = areas->flicker_frames || own->settings->flicker_frames;
    }
    g_mutex_init(&areas->lock);
    return areas;
}

void sc_bake_areas_free(ScBakeAreas *areas)
{
    g_ptr_array_unref(areas->areas);
    g_ptr_array_unref(areas->of_area);
    g_ptr_array_unref(areas->settings);
    sc_box_tree_free(areas->reaches);
    g_mutex_clear(&areas->lock);
    g_free(areas);
}

static gpointer id_at(const ScBakeAreas *areas, guint index)
{
    return GUINT_TO_POINTER(SC_RECORD(areas->areas->pdata[index])->id);
}

void sc_bake_areas_inherit(ScBakeAreas *areas, const ScBakeAreas *before)
{
    g_autoptr(GHashTable) by_id = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < before->areas->len; i++)
        g_hash_table_insert(by_id, id_at(before, i), before->of_area->pdata[i]);
    for (guint i = 0; i < areas->areas->len; i++) {
        ScAreaSettings *own = areas->of_area->pdata[i];
        const ScAreaSettings *old = g_hash_table_lookup(by_id, id_at(areas, i));
        if (old == NULL || !own->needs_rays || g_hash_table_size(own->corrections) > 0)
            continue;
        g_hash_table_unref(own->corrections);
        own->corrections = g_hash_table_ref(old->corrections);
    }
}

/* The area's colours and strengths, for the terms that the receiver has. */
static ScMixer mixer_for(const ScAreaSettings *own, const ScAreaReceiver *receiver)
{
    ScMixer mixer = own->mixer;
    mixer.rays = receiver->mixer->rays;
    mixer.bounced = receiver->mixer->bounced;
    return mixer;
}

static ScColor light_of(const ScMixer *mixer, const ScAreaReceiver *receiver, guint vertex,
                        int frame)
{
    return sc_mixer_light(mixer, &receiver->terms[vertex], receiver->samples[vertex].normal, frame);
}

void sc_area_settings_correct(ScAreaSettings *settings, const ScAreaReceiver *receiver,
                              const ScAreaReceiver *traced)
{
    const ScMixer mixer = mixer_for(settings, receiver);
    const int frames = 1 + (settings->settings->flicker_frames ? SC_FLICKER_FRAMES : 0);
    const size_t count = (size_t)frames * receiver->count;
    ScCorrection *corrections = g_new(ScCorrection, count);
    for (size_t i = 0; i < count; i++) {
        const int frame = (int)(i / receiver->count);
        const ScColor mixed = light_of(&mixer, receiver, i % receiver->count, frame);
        const ScColor right = light_of(traced->mixer, traced, i % receiver->count, frame);
        corrections[i] = (ScCorrection){(int16_t)(right.r - mixed.r), (int16_t)(right.g - mixed.g),
                                        (int16_t)(right.b - mixed.b)};
    }
    const uint64_t rank = sc_key_rank(receiver->key);
    g_hash_table_insert(settings->corrections, g_memdup2(&rank, sizeof rank),
                        g_bytes_new_take(corrections, count * sizeof *corrections));
}

/* NULL if there are none, or they are for another number of vertices. */
static const ScCorrection *corrections_of(const ScAreaSettings *own, const ScAreaReceiver *receiver,
                                          int frame)
{
    const uint64_t rank = sc_key_rank(receiver->key);
    GBytes *bytes = g_hash_table_lookup(own->corrections, &rank);
    const size_t frames = 1 + (own->settings->flicker_frames ? SC_FLICKER_FRAMES : 0);
    if (bytes == NULL || g_bytes_get_size(bytes) != frames * receiver->count * sizeof(ScCorrection))
        return NULL;
    return (const ScCorrection *)g_bytes_get_data(bytes, NULL) + (size_t)frame * receiver->count;
}

static uint8_t mix_byte(uint8_t outside, int inside, float weight)
{
    return sc_byte_round(glm_lerp(outside, (float)CLAMP(inside, 0, UINT8_MAX), weight));
}

static void mix_area(const ScLightArea *area, const ScAreaSettings *own,
                     const ScAreaReceiver *receiver, int frame, ScColor *colors)
{
    const ScMixer mixer = mixer_for(own, receiver);
    frame = own->settings->flicker_frames ? frame : 0;
    const ScCorrection *corrections = corrections_of(own, receiver, frame);
    for (guint i = 0; i < receiver->count; i++) {
        const float weight = sc_light_area_weight(area, receiver->samples[i].position);
        if (weight == 0)
            continue;
        const ScColor inside = light_of(&mixer, receiver, i, frame);
        const ScCorrection more = corrections != NULL ? corrections[i] : (ScCorrection){0};
        colors[i] = (ScColor){mix_byte(colors[i].r, inside.r + more.r, weight),
                              mix_byte(colors[i].g, inside.g + more.g, weight),
                              mix_byte(colors[i].b, inside.b + more.b, weight)};
    }
}

GArray *sc_bake_areas_near(ScBakeAreas *areas, ScBounds bounds)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&areas->lock);
    return sc_box_tree_find(areas->reaches, bounds);
}

void sc_bake_areas_mix(ScBakeAreas *areas, const ScAreaReceiver *receiver, int frame,
                       ScColor *colors)
{
    if (areas->areas->len == 0)
        return;
    g_autoptr(GArray) near = sc_bake_areas_near(areas, receiver->bounds);
    for (guint i = 0; i < near->len; i++) {
        const guint index = g_array_index(near, guint, i);
        mix_area(areas->areas->pdata[index], areas->of_area->pdata[index], receiver, frame, colors);
    }
}
