/* The sun, sky and ray settings that a bake works from. */
#pragma once

#include "model/base/color.h"
#include "model/level/record.h"

#define SC_MAX_AO_RAYS 4096

typedef enum {
    SC_QUALITY_CLASSIC,
    SC_QUALITY_FINAL,
} ScBakeQuality;

typedef struct {
    ScRecord record;
    float sun_azimuth, sun_elevation;
    float sun_strength;
    ScColor sun_color, sky_color, ground_color;
    float ao_amount;
    float ao_radius;
    int32_t ao_rays;
    float shadow_light;
    ScColor min_light;
    bool ambient_indoors;
    bool ao_on_lights;
    bool point_lights, directional_lights;
    float bounce_albedo; /* 0 for the surfaces' own colours */
    float brightness, gamma;
    bool keeps_hue;
    bool flicker_frames;
    int32_t bounces;
    ScBakeQuality quality;
} ScBakeSettings;

SC_DECLARE_RECORD(ScBakeSettings, sc_bake_settings, SC_KIND_BAKE)

/* Whether rays must find out what is shut off from the sky. With bounces that comes by itself. */
bool sc_bake_shuts_out_sky(const ScBakeSettings *settings);
