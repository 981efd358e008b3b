#include "editor/bake/terms.h"

/* The share of sunlight that ambient occlusion can take away. */
#define OCCLUDED_SUN_SHARE 0.4F
/* Beside a shadow's edge a vertex may see less than no sun. That must not turn it black. */
#define MIN_AMBIENT_KEPT 0.7F
/* A flickering lamp is this much brighter or dimmer than a steady one. */
#define FLICKER_DEPTH 0.5F

/* For each frame after the first, a bit for each group that is bright. */
static const uint8_t bright_groups[SC_FLICKER_FRAMES] = {5, 0, 3, 7, 4, 1, 6, 2};

void sc_gathered_add(ScGathered *sum, const ScGathered *more, float weight)
{
    sum->blocked += more->blocked * weight;
    sum->shut_off += more->shut_off * weight;
    sum->sky = sc_vec3_step(sum->sky, more->sky, weight);
    sum->ground = sc_vec3_step(sum->ground, more->ground, weight);
    sum->sun = sc_vec3_step(sum->sun, more->sun, weight);
    sum->other = sc_vec3_step(sum->other, more->other, weight);
}

void sc_terms_add(ScTerms *sum, const ScTerms *more, float weight)
{
    sc_gathered_add(&sum->gathered, &more->gathered, weight);
    sum->sun_seen += more->sun_seen * weight;
    sum->lamps.steady = sc_vec3_step(sum->lamps.steady, more->lamps.steady, weight);
    sum->lamps.minimum = sc_vec3_step(sum->lamps.minimum, more->lamps.minimum, weight);
    sum->lamps.subtracted = sc_vec3_step(sum->lamps.subtracted, more->lamps.subtracted, weight);
    for (int i = 0; i < SC_FLICKER_GROUPS; i++)
        sum->lamps.flickering[i] =
            sc_vec3_step(sum->lamps.flickering[i], more->lamps.flickering[i], weight);
}

ScMixer sc_mixer_of(const ScBakeSettings *settings)
{
    const bool final = settings->quality == SC_QUALITY_FINAL;
    const bool occludes = settings->ao_amount > 0 && settings->ao_radius > 0;
    return (ScMixer){
        .settings = settings,
        .to_sun = sc_direction_from_angles(settings->sun_azimuth, settings->sun_elevation),
        .sun = glms_vec3_scale(sc_color_unit(settings->sun_color), settings->sun_strength),
        .sky = sc_color_unit(settings->sky_color),
        .ground = sc_color_unit(settings->ground_color),
        .min_light = sc_color_unit(settings->min_light),
        .rays = final || occludes ? settings->ao_rays : 0,
        .bounced = final && settings->bounces > 0 && settings->ao_rays > 0,
        .shuts_out_sky = sc_bake_shuts_out_sky(settings),
        .adjusts = settings->brightness != 1 || settings->gamma != 1 || settings->keeps_hue,
    };
}

float sc_mixer_occlusion(const ScMixer *mixer, float blocked, int rays)
{
    return rays > 0 ? 1 - mixer->settings->ao_amount * blocked / rays : 1;
}

float sc_sun_occlusion(float occlusion)
{
    return 1 - OCCLUDED_SUN_SHARE * (1 - occlusion);
}

float sc_mixer_sun(const ScMixer *mixer, vec3s normal, float seen, float occlusion)
{
    const float facing = glms_vec3_dot(normal, mixer->to_sun);
    const float arriving = seen + (1 - seen) * mixer->settings->shadow_light;
    return MAX(facing, 0) * arriving * sc_sun_occlusion(occlusion);
}

static vec3s ambient_of(const ScMixer *mixer, const ScGathered *gathered, vec3s normal,
                        float occlusion)
{
    if (mixer->shuts_out_sky)
        occlusion *= 1 - gathered->shut_off;
    if (!mixer->bounced)
        return glms_vec3_scale(glms_vec3_mix(mixer->ground, mixer->sky, 0.5F + 0.5F * normal.y),
                               occlusion);
    vec3s sum = glms_vec3_mul(gathered->sky, mixer->sky);
    sum = glms_vec3_muladd(gathered->ground, mixer->ground, sum);
    return glms_vec3_muladd(gathered->sun, mixer->sun, sum);
}

static vec3s lamps_in_frame(const ScLamplight *lamps, int frame)
{
    vec3s sum = lamps->steady;
    for (int i = 0; frame > 0 && i < SC_FLICKER_GROUPS; i++) {
        const bool bright = bright_groups[frame - 1] >> i & 1U;
        sum = sc_vec3_step(sum, lamps->flickering[i], bright ? FLICKER_DEPTH : -FLICKER_DEPTH);
    }
    return sum;
}

/* Gamma leaves black and the brightest byte as they are. */
static vec3s adjusted(const ScBakeSettings *settings, vec3s light)
{
    const float brightest = 2;
    light = glms_vec3_scale(glms_vec3_maxv(light, glms_vec3_zero()), settings->brightness);
    for (int i = 0; settings->gamma != 1 && i < 3; i++)
        light.raw[i] = brightest * powf(light.raw[i] / brightest, 1 / settings->gamma);
    const float excess = glms_vec3_max(light) / brightest;
    return settings->keeps_hue && excess > 1 ? glms_vec3_divs(light, excess) : light;
}

ScColor sc_mixer_light(const ScMixer *mixer, const ScTerms *terms, vec3s normal, int frame)
{
    const float open = sc_mixer_occlusion(mixer, terms->gathered.blocked, mixer->rays);
    const float occlusion = mixer->settings->ao_on_lights ? 1 : open;
    vec3s total = ambient_of(mixer, &terms->gathered, normal, occlusion);
    total = glms_vec3_maxv(
        sc_vec3_step(total, mixer->sun, sc_mixer_sun(mixer, normal, terms->sun_seen, occlusion)),
        glms_vec3_scale(total, MIN_AMBIENT_KEPT));
    total = sc_vec3_step(total, lamps_in_frame(&terms->lamps, frame), SC_LAMP_WEIGHT);
    total = glms_vec3_add(total, terms->gathered.other);
    total = glms_vec3_maxv(total, glms_vec3_scale(terms->lamps.minimum, SC_LAMP_WEIGHT));
    total = sc_vec3_step(glms_vec3_maxv(total, mixer->min_light), terms->lamps.subtracted,
                         SC_LAMP_WEIGHT);
    if (mixer->settings->ao_on_lights)
        total = glms_vec3_scale(total, open);
    return sc_color_from_doubled(mixer->adjusts ? adjusted(mixer->settings, total) : total);
}
