#include "model/records/bake-settings.h"

#include <glib/gi18n.h>

#define AT(field) offsetof(ScBakeSettings, field)

static const ScChoice qualities[] = {{"classic", N_("Classic")}, {"final", N_("Final")}, {0}};

static const ScProperty properties[] = {
    {"sun_azimuth", N_("Azimuth"), N_("Where the sun stands, clockwise from north"), SC_VALUE_FLOAT,
     AT(sun_azimuth), "135", .min = -360, .max = 360, .unit = N_("degrees")},
    {"sun_elevation", N_("Elevation"), N_("The sun's height above the horizon"), SC_VALUE_FLOAT,
     AT(sun_elevation), "45", .min = -90, .max = 90, .unit = N_("degrees")},
    {"sun_strength", N_("Strength"), N_("What the sun's colour is multiplied by"), SC_VALUE_FLOAT,
     AT(sun_strength), "0.8", .max = 16, .soft_max = 2},
    {"sun_color", N_("Sun colour"), N_("The colour of direct sunlight"), SC_VALUE_COLOR,
     AT(sun_color), "\"#fff2dd\""},
    {"sky_color", N_("Sky colour"), N_("Ambient light on surfaces that face up"), SC_VALUE_COLOR,
     AT(sky_color), "\"#8090b0\""},
    {"ground_color", N_("Ground colour"), N_("Ambient light on surfaces that face down"),
     SC_VALUE_COLOR, AT(ground_color), "\"#403830\""},
    {"ao_amount", N_("Amount"), N_("How much a fully enclosed vertex is darkened"), SC_VALUE_FLOAT,
     AT(ao_amount), "0.7", .max = 1},
    {"ao_radius", N_("Radius"), N_("How near geometry must be to darken a vertex"), SC_VALUE_FLOAT,
     AT(ao_radius), "3", .max = 1e4, .soft_max = 16, .unit = N_("cells")},
    {"ao_rays", N_("Rays"), N_("Occlusion rays for each vertex; more are smoother and slower"),
     SC_VALUE_INT, AT(ao_rays), "24", .max = SC_MAX_AO_RAYS, .soft_max = 256},
    {"shadow_light", N_("In shadow"), N_("The share of sunlight that reaches into shadows"),
     SC_VALUE_FLOAT, AT(shadow_light), .max = 1},
    {"min_light", N_("Minimum light"), N_("No vertex gets darker than this"), SC_VALUE_COLOR,
     AT(min_light)},
    {"ambient_indoors", N_("Ambient indoors"),
     N_("Whether sky and ground light reach closed rooms at final quality without bounces"),
     SC_VALUE_BOOL, AT(ambient_indoors)},
    {"point_lights", N_("Point lights"), N_("Whether point, spot and negative lights are baked in"),
     SC_VALUE_BOOL, AT(point_lights), "true"},
    {"directional_lights", N_("Directional"),
     N_("Whether the directional lights that are set to be baked are"), SC_VALUE_BOOL,
     AT(directional_lights), "true"},
    {"ao_on_lights", N_("Darken all light"),
     N_("Whether occlusion darkens lamps and bounced light too, like Quake’s dirt"), SC_VALUE_BOOL,
     AT(ao_on_lights)},
    {"bounce_albedo", N_("Reflectance"),
     N_("The share of light that every surface bounces, as if grey; 0 for its own colours"),
     SC_VALUE_FLOAT, AT(bounce_albedo), .max = 2, .soft_max = 1},
    {"brightness", N_("Brightness"), N_("What all baked light is multiplied by"), SC_VALUE_FLOAT,
     AT(brightness), "1", .max = 200, .soft_max = 4},
    {"gamma", N_("Gamma"), N_("Above 1 it brightens dim light more than strong light"),
     SC_VALUE_FLOAT, AT(gamma), "1", .min = 0.1, .max = 10, .soft_max = 3},
    {"keeps_hue", N_("Keep hue"),
     N_("Whether light that is too strong for a vertex keeps its hue, instead of turning white"),
     SC_VALUE_BOOL, AT(keeps_hue)},
    {"flicker_frames", N_("Flicker frames"),
     N_("Whether flickering lights are baked into further frames of light"), SC_VALUE_BOOL,
     AT(flicker_frames)},
    {"bounces", N_("Bounces"), N_("How often light bounces at final quality"), SC_VALUE_INT,
     AT(bounces), .max = 4},
    {"quality", N_("Quality"), N_("Which method bakes the level"), SC_VALUE_CHOICE, AT(quality),
     .choices = qualities},
    {0},
};

const ScRecordType sc_bake_settings_type = {"bake", N_("Bake settings"), sizeof(ScBakeSettings),
                                            properties};

bool sc_bake_shuts_out_sky(const ScBakeSettings *settings)
{
    return settings->quality == SC_QUALITY_FINAL && settings->bounces == 0 &&
           !settings->ambient_indoors;
}
