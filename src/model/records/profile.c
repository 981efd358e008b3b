#include "model/records/profile.h"

#include "model/geometry/space.h"

#include <glib/gi18n.h>

static const ScChoice surface_roles[] = {
    {"plain", N_("Plain")}, {"exit_floor", N_("Exit floor")},   {"no_floor", N_("No floor")},
    {"sea", N_("Sea")},     {"death_plane", N_("Death plane")}, {0},
};

static const ScChoice platforms[] = {
    {"none", N_("None")},
    {"ps1", N_("PlayStation")},
    {"n64", N_("Nintendo 64")},
    {0},
};

#define TRAIT(trait) SC_VALUE_BOOL, offsetof(ScProfile, traits[trait]), "true"

static const ScProperty flag_properties[] = {
    SC_NAME_PROPERTY,
    {"bit", N_("Bit"), N_("Its place in the level's flags"), SC_VALUE_INT,
     offsetof(ScLevelFlag, bit), .max = 31},
    {"read_only", N_("Read-only"), N_("Set by the game's own tools, and locked in the editor"),
     SC_VALUE_BOOL, offsetof(ScLevelFlag, read_only)},
    {0},
};

static const ScProperty surface_properties[] = {
    SC_NAME_PROPERTY,
    {"role", N_("Role"), N_("What the editor takes the surface for"), SC_VALUE_CHOICE,
     offsetof(ScSurface, role), .choices = surface_roles},
    {0},
};

static const ScProperty profile_properties[] = {
    SC_NAME_PROPERTY,
    {"music", N_("Music"), N_("The tracks that zones can play"), SC_VALUE_TEXTS,
     offsetof(ScProfile, music), "[\"Overworld\", \"Town\", \"Indoors\", \"Cave\", \"Boss\"]"},
    {"chapters", N_("Chapters"), N_("The chapters that levels can belong to"), SC_VALUE_TEXTS,
     offsetof(ScProfile, chapters), "[\"Prologue\", \"Chapter 1\", \"Chapter 2\", \"Finale\"]"},
    {"flags", N_("Level flags"), N_("The switches that a level can set"), SC_VALUE_LIST,
     offsetof(ScProfile, flags),
     "[{\"name\": \"Indoors\", \"bit\": 0}, {\"name\": \"No saving\", \"bit\": 1},"
     " {\"name\": \"No combat\", \"bit\": 2}, {\"name\": \"Hidden from the map\", \"bit\": 3},"
     " {\"name\": \"Streamed\", \"bit\": 8, \"read_only\": true}]",
     .target = SC_KIND_LEVEL_FLAG},
    {"surfaces", N_("Surface kinds"), N_("What tiles and brushes can be marked as"), SC_VALUE_LIST,
     offsetof(ScProfile, surfaces),
     "[{\"name\": \"Exit floor\", \"role\": \"exit_floor\"},"
     " {\"name\": \"No floor\", \"role\": \"no_floor\"}, {\"name\": \"Sea\", \"role\": \"sea\"},"
     " {\"name\": \"Death plane\", \"role\": \"death_plane\"}]",
     .target = SC_KIND_SURFACE},
    {"classes", N_("Object classes"), N_("What objects can be"), SC_VALUE_LIST,
     offsetof(ScProfile, classes),
     "[{\"name\": \"Player start\", \"role\": \"player_start\", \"color\": \"#58d870\"},"
     " {\"name\": \"Door\", \"role\": \"door\", \"color\": \"#f0b040\"}, {\"name\": \"Prop\"}]",
     .target = SC_KIND_OBJECT_CLASS},
    {"max_light", N_("Brightest light"),
     N_("The game shows no vertex colour brighter than this byte; 128 leaves a texture as it is"),
     SC_VALUE_INT, offsetof(ScProfile, max_light), "255", .min = 1, .max = 255},
    {"triangle_budget", N_("Triangle budget"),
     N_("The most triangles that a camera should draw, without a platform"), SC_VALUE_INT,
     offsetof(ScProfile, triangle_budget), "30000", .min = 1, .max = 1e8},
    {"platform", N_("Platform"), N_("The console that the game is for, or looks like"),
     SC_VALUE_CHOICE, offsetof(ScProfile, platform), .choices = platforms},
    {"triangle_limit", N_("Triangle limit"),
     N_("The most triangles that a camera should draw on the platform; 0 for its usual limit"),
     SC_VALUE_INT, offsetof(ScProfile, triangle_limit), .max = 1e8},
    {"texture_limit", N_("Texture limit"),
     N_("The memory for textures and palettes on the platform; 0 for its usual limit"),
     SC_VALUE_INT, offsetof(ScProfile, texture_limit), .max = 1048576, .unit = N_("KiB")},
    {"mesh_limit", N_("Mesh limit"),
     N_("The memory for the level’s meshes on the platform; 0 for its usual limit"), SC_VALUE_INT,
     offsetof(ScProfile, mesh_limit), .max = 1048576, .unit = N_("KiB")},
    {"light_error", N_("Light error"),
     N_("How far light may be off, of 255, where a console gets fewer triangles"), SC_VALUE_FLOAT,
     offsetof(ScProfile, light_error), "4", .max = SC_MAX_LIGHT_ERROR},
    {"shape_error", N_("Shape error"),
     N_("How far a surface may move where a console gets fewer triangles"), SC_VALUE_FLOAT,
     offsetof(ScProfile, shape_error), .max = SC_MAX_SHAPE_ERROR, .unit = N_("cells")},
    {"draw_distance", N_("Draw distance"),
     N_("How far a console draws; fog closes in to hide the edge. 0 leaves it to the zones’ fog"),
     SC_VALUE_FLOAT, offsetof(ScProfile, draw_distance), .max = SC_MAX_COORDINATE,
     .unit = N_("cells")},
    {"look_resolution", N_("Low resolution"), N_("Whether the platform’s look has 240 lines"),
     TRAIT(SC_TRAIT_RESOLUTION)},
    {"look_color_depth", N_("15-bit colour"), N_("Whether it has 5 bits a channel"),
     TRAIT(SC_TRAIT_COLOR_DEPTH)},
    {"look_dither", N_("Dither"), N_("Whether it has the console’s dither pattern"),
     TRAIT(SC_TRAIT_DITHER)},
    {"look_modulation", N_("Modulation"),
     N_("Whether light multiplies textures as on the console; on the Nintendo 64 it has a limit"),
     TRAIT(SC_TRAIT_MODULATION)},
    {"look_snapping", N_("Snap vertices"),
     N_("Whether vertices lie on whole pixels, as on the PlayStation"), TRAIT(SC_TRAIT_SNAPPING)},
    {"look_affine", N_("Affine textures"),
     N_("Whether textures lack perspective correction, as on the PlayStation"),
     TRAIT(SC_TRAIT_AFFINE)},
    {"look_textures", N_("Fitted textures"),
     N_("Whether textures have the sizes and palettes that fit the console"),
     TRAIT(SC_TRAIT_TEXTURES)},
    {"look_filter", N_("Texture filter"),
     N_("Whether textures are filtered as on the console: not at all, or over three texels"),
     TRAIT(SC_TRAIT_FILTER)},
    {"look_blending", N_("Blend modes"),
     N_("Whether the PlayStation’s four blend modes take the place of alpha"),
     TRAIT(SC_TRAIT_BLENDING)},
    {"look_fog", N_("Vertex fog"), N_("Whether fog is worked out as on the console"),
     TRAIT(SC_TRAIT_FOG)},
    {"look_geometry", N_("Fewer triangles"),
     N_("Whether it has the triangles and the draw distance that the console gets"),
     TRAIT(SC_TRAIT_GEOMETRY)},
    {0},
};

const ScRecordType sc_level_flag_type = {"level_flag", N_("Level flag"), sizeof(ScLevelFlag),
                                         flag_properties};
const ScRecordType sc_surface_type = {"surface_kind", N_("Surface kind"), sizeof(ScSurface),
                                      surface_properties};

static bool finish_profile(ScRecord *record, GError **error)
{
    const GPtrArray *classes = ((const ScProfile *)record)->classes;
    for (guint i = 0; i < sc_record_list_length(classes); i++) {
        /* Finishing writes to it, and it may be shared. */
        g_autoptr(ScRecord) copy = sc_record_copy(classes->pdata[i]);
        if (!sc_record_finish(copy, error)) {
            g_prefix_error(error, "classes[%u].", i);
            return false;
        }
    }
    return true;
}

const ScRecordType sc_profile_type = {"profile", N_("Game profile"), sizeof(ScProfile),
                                      profile_properties, .finish = finish_profile};

ScSurfaceRole sc_profile_surface_role(const ScProfile *profile, const char *name)
{
    const ScSurface *surface = sc_surface_cast(sc_record_list_find(profile->surfaces, name));
    return surface != NULL && name != NULL ? surface->role : SC_SURFACE_PLAIN;
}

const ScObjectClass *sc_profile_class(const ScProfile *profile, const char *name)
{
    const ScRecord *found = sc_record_list_find(profile->classes, name);
    return sc_object_class_cast(found != NULL ? found : sc_record_defaults(SC_KIND_OBJECT_CLASS));
}

const char *sc_profile_surface_for(const ScProfile *profile, ScSurfaceRole role)
{
    for (guint i = 0; i < sc_record_list_length(profile->surfaces); i++) {
        const ScSurface *surface = profile->surfaces->pdata[i];
        if (surface->role == role && surface->record.name != NULL)
            return surface->record.name;
    }
    return NULL;
}

const char *sc_profile_class_for(const ScProfile *profile, ScObjectRole role)
{
    for (guint i = 0; i < sc_record_list_length(profile->classes); i++) {
        const ScObjectClass *kind = profile->classes->pdata[i];
        if (kind->role == role && kind->record.name != NULL)
            return kind->record.name;
    }
    return NULL;
}
