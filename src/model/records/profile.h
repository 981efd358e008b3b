/* The game profile: the names and limits that belong to a game and not to the editor. */
#pragma once

#include "model/records/object-class.h"

#define SC_MAX_LIGHT_ERROR 32
#define SC_MAX_SHAPE_ERROR 1

/* What the editor knows a surface kind to do, whatever the game calls it. */
typedef enum {
    SC_SURFACE_PLAIN,
    SC_SURFACE_EXIT_FLOOR,
    SC_SURFACE_NO_FLOOR,
    SC_SURFACE_SEA,
    SC_SURFACE_DEATH_PLANE,
} ScSurfaceRole;

typedef enum {
    SC_PLATFORM_NONE,
    SC_PLATFORM_PS1,
    SC_PLATFORM_N64,
    SC_PLATFORM_COUNT,
} ScPlatform;

/* What a platform's look is made of. model/console/platform.h says which of them each has. */
typedef enum {
    SC_TRAIT_RESOLUTION,
    SC_TRAIT_COLOR_DEPTH,
    SC_TRAIT_DITHER,
    SC_TRAIT_MODULATION,
    SC_TRAIT_SNAPPING,
    SC_TRAIT_AFFINE,
    SC_TRAIT_TEXTURES,
    SC_TRAIT_FILTER,
    SC_TRAIT_BLENDING,
    SC_TRAIT_FOG,
    SC_TRAIT_GEOMETRY,
    SC_TRAIT_COUNT,
} ScTrait;

typedef struct {
    ScRecord record;
    int32_t bit;
    bool read_only;
} ScLevelFlag;

typedef struct {
    ScRecord record;
    ScSurfaceRole role;
} ScSurface;

typedef struct {
    ScRecord record;
    GVariant *music;
    GVariant *chapters;
    GPtrArray *flags;    /* ScLevelFlag */
    GPtrArray *surfaces; /* ScSurface */
    GPtrArray *classes;  /* ScObjectClass */
    int32_t max_light;   /* a vertex-colour byte */
    int32_t triangle_budget;
    ScPlatform platform;
    /* Read the limits through model/console/platform.h. */
    int32_t triangle_limit, texture_limit, mesh_limit;
    float light_error, shape_error; /* that reducing may make for a console, in bytes and cells */
    float draw_distance;            /* on a console; 0 leaves it to the fog */
    bool traits[SC_TRAIT_COUNT];
} ScProfile;

SC_DECLARE_RECORD(ScLevelFlag, sc_level_flag, SC_KIND_LEVEL_FLAG)
SC_DECLARE_RECORD(ScSurface, sc_surface, SC_KIND_SURFACE)
SC_DECLARE_RECORD(ScProfile, sc_profile, SC_KIND_PROFILE)

/* Plain for no name, or one that the profile lacks. */
ScSurfaceRole sc_profile_surface_role(const ScProfile *profile, const char *name);
/* The name of the first surface kind with this role, or NULL. */
const char *sc_profile_surface_for(const ScProfile *profile, ScSurfaceRole role);
/* The defaults (a prop) for a name that the profile lacks. */
const ScObjectClass *sc_profile_class(const ScProfile *profile, const char *name);
/* The name of the first object class with this role, or NULL. */
const char *sc_profile_class_for(const ScProfile *profile, ScObjectRole role);
