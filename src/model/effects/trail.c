#include "model/effects/trail.h"

/* A float on purpose: the game truncates the product, so a double would give other alphas. */
#define FADE_PER_MS (1.0F / 300.0F)
#define LEGACY_RING (SC_TRAIL_RING - 1)
#define BRIGHTEST_INDOORS 96.0F

ScTrailStyle sc_trail_style(const ScTrail *preset)
{
    return (ScTrailStyle){preset->color, preset->alpha, preset->duration, preset->legacy_ring};
}

const ScTrail *sc_effects_trail_for(const ScEffects *effects, const char *name)
{
    for (guint i = 0; i < sc_record_list_length(effects->trails); i++) {
        const ScTrail *preset = g_ptr_array_index(effects->trails, i);
        g_autofree const char **names =
            preset->bound_to != NULL ? g_variant_get_strv(preset->bound_to, NULL) : NULL;
        if (names != NULL && g_strv_contains(names, name))
            return preset;
    }
    return NULL;
}

void sc_ribbon_fire(ScRibbon *ribbon, ScTrailStyle style, int64_t now)
{
    *ribbon = (ScRibbon){
        .live = true, .style = style, .fired_at = now, .stepped_at = now, .alpha = style.alpha};
}

void sc_ribbon_step(ScRibbon *ribbon, int64_t now, vec3s base, vec3s tip)
{
    if (!ribbon->live)
        return;
    const int64_t age = now - ribbon->fired_at;
    if (age < ribbon->style.duration) {
        ribbon->ring[ribbon->added++ % SC_TRAIL_RING] = base;
        ribbon->ring[ribbon->added++ % SC_TRAIL_RING] = tip;
    }
    int64_t step = (int64_t)((double)(now - ribbon->stepped_at) * FADE_PER_MS * ribbon->alpha);
    if ((step & UINT8_MAX) == 0)
        step = 1;
    const guint pairs = (guint)(ribbon->alpha / step);
    const guint kept = MIN(2 * pairs, SC_TRAIL_RING);
    if (ribbon->added - ribbon->oldest > kept)
        ribbon->oldest = ribbon->added - kept;
    ribbon->live = pairs > 1 && ribbon->added > ribbon->oldest;
    if (!ribbon->live)
        return;
    ribbon->stepped_at = now;
    ribbon->step = (int)step;
    ribbon->drawn_alpha = ribbon->alpha;
    if (age > ribbon->style.duration / 2)
        ribbon->alpha = MAX(ribbon->alpha - ribbon->step, 0);
}

guint sc_ribbon_pair_count(const ScRibbon *ribbon)
{
    return ribbon->live ? (ribbon->added - ribbon->oldest) / 2 : 0;
}

ScRibbonPair sc_ribbon_pair(const ScRibbon *ribbon, guint index)
{
    const guint slots = ribbon->style.legacy_ring ? LEGACY_RING : SC_TRAIL_RING;
    const guint sample = ribbon->oldest + 2 * index;
    return (ScRibbonPair){ribbon->ring[sample % slots], ribbon->ring[(sample + 1) % slots],
                          MAX(ribbon->drawn_alpha - (int)(index + 1) * ribbon->step, 0)};
}

vec3s sc_trail_ambient_indoors(ScColor floor)
{
    const float brightest = MAX(floor.r, MAX(floor.g, floor.b));
    return glms_vec3_scale(sc_color_unit(floor),
                           BRIGHTEST_INDOORS / MAX(brightest, BRIGHTEST_INDOORS));
}
