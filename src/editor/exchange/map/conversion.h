/* A map that has been parsed, and the level that is being made of it. */
#pragma once

#include "editor/exchange/map/solids.h"
#include "editor/exchange/map/texture-library.h"
#include "editor/exchange/soup.h"

/* The light level that shows a texture in its own colours, at the default `_range`. */
#define SC_MAP_FULL_LEVEL 255.0
#define SC_MAP_RANGE 0.5
/* The distance, in units, at which a light that fades inversely has its own level. */
#define SC_MAP_INVERSE_SCALE 128.0
/* What the compiler's surfaces bounce, in effect, whatever their texture. */
#define SC_MAP_ALBEDO 0.7
/* Ours: in units, how far a light has its full strength. */
#define SC_MAP_FULL_RADIUS_KEY "full_radius"
/* In units: how far a player's origin is above their feet. */
#define SC_MAP_PLAYER_HEIGHT 24
/* In the world of a map that Sconce exported. */
#define SC_MAP_GENERATOR_KEY "_generator"
#define SC_MAP_GENERATOR "Sconce"

/* The key `delay`. */
typedef enum {
    SC_DELAY_LINEAR,
    SC_DELAY_INVERSE,
    SC_DELAY_INVERSE_SQUARE,
    SC_DELAY_NONE,
    SC_DELAY_MINIMUM,
    SC_DELAY_SOFT_INVERSE_SQUARE,
} ScMapDelay;

typedef struct {
    const char *path; /* absolute */
    const char *stem;
    ScImportOptions options;
    ScNotes *notes;
    ScTextureLibrary *library;
    const ScMapEntity *world;
    GPtrArray *entities;     /* all others that are not level geometry */
    GHashTable *targets;     /* a targetname to the first entity that has it */
    ScSolids *solids;        /* of the level geometry */
    GPtrArray *surface;      /* its drawn polygons */
    GPtrArray *invisible;    /* those that are solid and not drawn */
    GHashTable *outer_sides; /* the ScMapSides that sealing dropped whole */
    GHashTable *materials;   /* materials.c's own */
    GHashTable *containers;  /* a `_tb_id` to the first entity that has it */
    /* These three stay empty unless the import is editable. */
    GHashTable *container_records; /* such an entity to its group or layer */
    GPtrArray *omitted_entities;   /* what is on layers that are omitted from export */
    ScSolids *omitted_solids;
    ScLevel *level;
} ScConversion;

/* From Z up and the map's units to Y up and cells. */
static inline vec3s sc_conversion_point(const ScConversion *conversion, ScPoint point)
{
    const double cell = conversion->options.cell_size;
    return sc_vec3(point.x / cell, point.z / cell, 0 - point.y / cell);
}

static inline vec3s sc_conversion_direction(ScPoint direction)
{
    return sc_vec3(direction.x, direction.z, 0 - direction.y);
}

/* keys.c. Each of these three notes a value that is there and is not what it should be. */
double sc_entity_number(const ScConversion *conversion, const ScMapEntity *entity, const char *key,
                        double fallback);
bool sc_entity_point(const ScConversion *conversion, const ScMapEntity *entity, const char *key,
                     ScPoint *point);
/* The entity that its `target` names, or NULL. */
const ScMapEntity *sc_entity_target(const ScConversion *conversion, const ScMapEntity *entity);
bool sc_entity_is_light(const ScMapEntity *entity);
/* Its targetname, or else its class. */
const char *sc_entity_title(const ScMapEntity *entity);

/* materials.c */
typedef struct {
    ScId material;
    int width, height; /* in texels */
} ScMapMaterial;

ScMapMaterial sc_map_material_of(ScConversion *conversion, const char *texture);
/* A mesh for a zone's sky, or SC_NO_ID if the texture cannot be had. */
ScId sc_map_sky_mesh(ScConversion *conversion, const char *texture);

/* sealing.c: takes a sealed map's outer faces out of its polygons, or notes where it leaks. */
void sc_sealing_apply(ScConversion *conversion);

/* surfaces.c. Both cut up the polygons. */
bool sc_surfaces_put_tiles(ScConversion *conversion, GError **error);
/* One mesh around `origin`. `mesh` is SC_NO_ID when there is nothing to draw. */
bool sc_surfaces_put_mesh(ScConversion *conversion, GPtrArray *polygons, vec3s origin,
                          const char *name, ScId *mesh, GError **error);

/* containers.c. The layer that the entity is in, if that is left out of compiles, or else NULL. */
const ScMapEntity *sc_omitted_layer_of(const ScConversion *conversion, const ScMapEntity *entity);
/* In an editable import, sets the group or layer of an unfinished node that is made of `entity`. */
void sc_containers_place(ScConversion *conversion, const ScMapEntity *entity, ScRecord *node);
/* Gives each group a position, and makes its members relative to that, as a file has them. */
void sc_containers_make_relative(ScLevel *level);

/* brushes.c */
void sc_brushes_put(ScConversion *conversion, const ScSolids *solids);
void sc_brushes_set_shape(const ScConversion *conversion, ScBrush *brush, const ScMapSolid *solid);

/* light-keys.c. `casts_shadow` is what holds for its class. */
ScMapShading sc_entity_shading(const ScConversion *conversion, const ScMapEntity *entity,
                               bool casts_shadow);

/* lighting.c. Needs the surface uncut. The lights and the bake's settings. Sets the fog and the
 * ambient of the unfinished `start`. */
bool sc_map_lights_import(ScConversion *conversion, ScZone *start, GError **error);

/* entities.c: objects and teleports. Sets where the unfinished `start` has the player arrive. */
bool sc_entities_import(ScConversion *conversion, ScZone *start, GError **error);
