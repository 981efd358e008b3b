/* A placed mesh with colour layers of its own. A brush or a chunk of terrain is a tile too, with a
 * mesh of its own, so whatever bakes, paints, draws or exports tiles serves all three. */
#pragma once

#include "model/records/mesh.h"
#include "model/records/placed.h"
#include "model/records/scenario-light.h"

#define SC_MAX_PAINT_GAIN 256.0F

/* One corner of a triangle that has been painted. See model/colors/paint-source.h. */
typedef struct {
    vec3s position;
    float gain;
    ScRgba color;
} ScPaintedCorner;

/* What a tile is to the path that it is in, which replaces all but the first. */
typedef enum {
    SC_LAID_BY_HAND,
    SC_LAID_PIECE,
    SC_LAID_RIBBON,
} ScLaid;

/* A tile that does not collide at all is one that is not `solid`. */
typedef enum {
    SC_TILE_COLLIDES_AS_PIECE,
    SC_TILE_COLLIDES_AS_MESH,
    SC_TILE_COLLIDES_AS_BOX,
    SC_TILE_COLLIDES_AS_HULL,
} ScTileCollision;

typedef struct {
    ScPlaced placed;
    ScLaid laid;
    ScId mesh;                 /* unused by a brush */
    ScTileCollision collision; /* unused by a brush too */
    char *surface;
    bool visible, casts_shadow, solid;
    bool sky;          /* directional light comes in through it */
    ScColor min_light; /* counts where it is above the bake's */
    /* Each is NULL or has an entry for each vertex of the mesh. */
    GBytes *light;             /* ScColor */
    GBytes *light_frames;      /* ScColor: frames 1 and up, one after the other */
    GBytes *paint_gain;        /* float */
    GBytes *paint_color;       /* ScRgba, with coverage as alpha */
    bool light_frozen;         /* the light is authored, and no bake of the level replaces it */
    GBytes *splits;            /* ScSplit: the edges that are split to carry light */
    ScMesh *divided;           /* derived: the mesh with those splits, or NULL; see sc_tile_fit() */
    GPtrArray *scenario_light; /* ScScenarioLight; unused while it is frozen */
    GBytes *paint_positions, *paint_indices; /* only on the way to or from the file */
    GBytes *paint_source;                    /* ScPaintedCorner; only a brush has any */
} ScTile;

SC_DECLARE_RECORD(ScTile, sc_tile, SC_KIND_TILE)

#define SC_TILE_KINDS                                                                              \
    (SC_KIND_BIT(SC_KIND_TERRAIN_CHUNK) | SC_KIND_BIT(SC_KIND_TILE) | SC_KIND_BIT(SC_KIND_BRUSH))

/* Rows that the tables of tiles and brushes share. */
/* clang-format off */
#define SC_SURFACE_PROPERTIES                                                                      \
    {"surface", N_("Surface"), N_("One of the profile's surface kinds"), SC_VALUE_TEXT,            \
     offsetof(ScTile, surface), .flags = SC_PROPERTY_NOT_BAKE_INPUT},                              \
    {"visible", N_("Visible"), N_("Whether the game draws it"), SC_VALUE_BOOL,                     \
     offsetof(ScTile, visible), "true", .flags = SC_PROPERTY_NOT_BAKE_INPUT},                      \
    {"casts_shadow", N_("Casts shadow"), N_("Whether it blocks light in the bake"), SC_VALUE_BOOL, \
     offsetof(ScTile, casts_shadow), "true"},                                                      \
    {"solid", N_("Solid"), N_("Whether the player collides with it"), SC_VALUE_BOOL,               \
     offsetof(ScTile, solid), "true", .flags = SC_PROPERTY_NOT_BAKE_INPUT}
#define SC_TILE_LIGHT_PROPERTIES                                                                   \
    {"sky", N_("Sky"),                                                                             \
     N_("Whether directional lights come in through it, whatever lies beyond, and nowhere else"),  \
     SC_VALUE_BOOL, offsetof(ScTile, sky)},                                                        \
    {"min_light", N_("Minimum light"), N_("None of its vertices gets darker than this"),           \
     SC_VALUE_COLOR, offsetof(ScTile, min_light)}
#define SC_TILE_PROPERTIES                                                                         \
    SC_SURFACE_PROPERTIES,                                                                         \
    SC_EDITING_PROPERTIES(ScPlaced),                                                               \
    SC_NODE_PROPERTIES,                                                                            \
    SC_COLOR_LAYER_PROPERTIES
#define SC_COLOR_FLAGS (SC_PROPERTY_PER_INSTANCE | SC_PROPERTY_NOT_BAKE_INPUT)
#define SC_COLOR_LAYER_PROPERTIES                                                                  \
    {"light_frozen", N_("Frozen light"),                                                           \
     N_("Whether it keeps its light when the level is relit or baked"), SC_VALUE_BOOL,             \
     offsetof(ScTile, light_frozen), .flags = SC_COLOR_FLAGS},                                     \
    {"splits", N_("Splits"),                                                                       \
     N_("Two 32-bit words for each edge that is split to carry light"), SC_VALUE_BYTES,  \
     offsetof(ScTile, splits), .flags = SC_PROPERTY_PER_INSTANCE},                                 \
    {"divided", .type = SC_VALUE_RECORD, .offset = offsetof(ScTile, divided),                      \
     .flags = SC_PROPERTY_DERIVED | SC_PROPERTY_PER_INSTANCE},                                     \
    {"light", N_("Baked light"),                                                                   \
     N_("Red, green and blue bytes for each vertex; if missing, 128"), SC_VALUE_BYTES,             \
     offsetof(ScTile, light), .flags = SC_COLOR_FLAGS | SC_PROPERTY_BAKED},                        \
    {"light_frames", N_("Light frames"), N_("Further frames of baked light, one after the other"), \
     SC_VALUE_BYTES, offsetof(ScTile, light_frames), .flags = SC_COLOR_FLAGS | SC_PROPERTY_BAKED}, \
    {"scenario_light", N_("Scenario light"),                                                       \
     N_("Its baked light in each scenario; where that is missing, its own"), SC_VALUE_LIST,        \
     offsetof(ScTile, scenario_light), .target = SC_KIND_SCENARIO_LIGHT,                           \
     .flags = SC_COLOR_FLAGS | SC_PROPERTY_BAKED},                                                 \
    {"paint_gain", N_("Paint gain"), N_("A 32-bit float for each vertex; if missing, 1"),          \
     SC_VALUE_BYTES, offsetof(ScTile, paint_gain), .flags = SC_COLOR_FLAGS},                       \
    {"paint_color", N_("Paint colour"), N_("Red, green, blue and coverage bytes for each vertex"), \
     SC_VALUE_BYTES, offsetof(ScTile, paint_color), .flags = SC_COLOR_FLAGS}
#define SC_PAINT_MESH_PROPERTIES                                                                   \
    {"paint_positions", N_("Painted vertices"),                                                    \
     N_("Three 32-bit floats for each vertex that a brush’s colours were saved for"),              \
     SC_VALUE_BYTES, offsetof(ScTile, paint_positions), .flags = SC_COLOR_FLAGS},                  \
    {"paint_indices", N_("Painted triangles"),                                                     \
     N_("Three 32-bit numbers of those vertices for each triangle"), SC_VALUE_BYTES,               \
     offsetof(ScTile, paint_indices), .flags = SC_COLOR_FLAGS},                                    \
    {"paint_source", N_("Paint source"),                                                           \
     N_("Keeps paint that other brushes hide: for each corner of each triangle, 32-bit floats "    \
        "for its position and gain, and four bytes of paint colour"),                              \
     SC_VALUE_BYTES, offsetof(ScTile, paint_source), .flags = SC_COLOR_FLAGS}
/* clang-format on */

/* A tile, a brush or a chunk as a tile; NULL for any other kind. */
const ScTile *sc_tile_or_brush(const ScRecord *record);

/* The part of finishing that tiles and brushes share. */
bool sc_tile_finish(ScRecord *record, GError **error);

/* Whether each layer fits a mesh of this many vertices. Messages start with the key. */
bool sc_tile_check_layers(const ScTile *tile, guint vertex_count, GError **error);
/* The part of that for the light of scenarios. */
bool sc_tile_check_scenario_light(const ScTile *tile, guint vertex_count, GError **error);
/* Drops baked light and paint, as a change of mesh requires. */
void sc_tile_clear_layers(ScTile *tile);

/* Writes each vertex's final colour: mix(own * light / 128 * gain, paint colour, coverage).
 * `frame` wraps around the light frames that the tile has. */
void sc_tile_final_colors(const ScTile *tile, const ScMesh *mesh, guint frame, ScRgba *colors);
bool sc_tile_is_painted(const ScTile *tile);
bool sc_tile_has_layers(const ScTile *tile);
/* Whether two versions of a tile have the very same layers. */
bool sc_tile_same_layers(const ScTile *a, const ScTile *b);
