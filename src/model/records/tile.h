/* A placed mesh with colour layers of its own. A brush is a tile too, with a mesh that it makes
 * itself, so whatever bakes, paints, draws or exports tiles serves both. */
#pragma once

#include "model/records/mesh.h"
#include "model/records/placed.h"

typedef struct {
    ScPlaced placed;
    ScId mesh; /* unused by a brush */
    char *surface;
    bool visible, casts_shadow, solid;
    /* Each is NULL or has an entry for each vertex of the mesh. */
    GBytes *light;        /* ScColor */
    GBytes *light_frames; /* ScColor: frames 1 and up, one after the other */
    GBytes *paint_gain;   /* float */
    GBytes *paint_color;  /* ScRgba, with coverage as alpha */
} ScTile;

SC_DECLARE_RECORD(ScTile, sc_tile, SC_KIND_TILE)

#define SC_TILE_KINDS (SC_KIND_BIT(SC_KIND_TILE) | SC_KIND_BIT(SC_KIND_BRUSH))

/* Rows that the tables of tiles and brushes share. */
/* clang-format off */
#define SC_TILE_PROPERTIES                                                                         \
    {"surface", N_("Surface"), N_("One of the profile's surface kinds"), SC_VALUE_TEXT,            \
     offsetof(ScTile, surface)},                                                                   \
    {"visible", N_("Visible"), N_("Whether the game draws it"), SC_VALUE_BOOL,                     \
     offsetof(ScTile, visible), "true"},                                                           \
    {"casts_shadow", N_("Casts shadow"), N_("Whether it blocks light in the bake"), SC_VALUE_BOOL, \
     offsetof(ScTile, casts_shadow), "true"},                                                      \
    {"solid", N_("Solid"), N_("Whether the player collides with it"), SC_VALUE_BOOL,               \
     offsetof(ScTile, solid), "true"},                                                             \
    SC_EDITING_PROPERTIES(ScPlaced),                                                               \
    SC_NODE_PROPERTIES,                                                                            \
    SC_COLOR_LAYER_PROPERTIES(ScTile)
#define SC_COLOR_LAYER_PROPERTIES(Type)                                                            \
    {"light", N_("Baked light"),                                                                   \
     N_("Red, green and blue bytes for each vertex; if missing, 128"), SC_VALUE_BYTES,             \
     offsetof(Type, light), .flags = SC_PROPERTY_PER_INSTANCE},                                    \
    {"light_frames", N_("Light frames"), N_("Further frames of baked light, one after the other"), \
     SC_VALUE_BYTES, offsetof(Type, light_frames), .flags = SC_PROPERTY_PER_INSTANCE},             \
    {"paint_gain", N_("Paint gain"), N_("A 32-bit float for each vertex; if missing, 1"),          \
     SC_VALUE_BYTES, offsetof(Type, paint_gain), .flags = SC_PROPERTY_PER_INSTANCE},               \
    {"paint_color", N_("Paint colour"), N_("Red, green, blue and coverage bytes for each vertex"), \
     SC_VALUE_BYTES, offsetof(Type, paint_color), .flags = SC_PROPERTY_PER_INSTANCE}
/* clang-format on */

/* A tile or a brush as a tile; NULL for any other kind. */
const ScTile *sc_tile_or_brush(const ScRecord *record);

/* The part of finishing that tiles and brushes share. */
bool sc_tile_finish(ScRecord *record, GError **error);

/* Whether each layer fits a mesh of this many vertices. Messages start with the key. */
bool sc_tile_check_layers(const ScTile *tile, guint vertex_count, GError **error);
/* Drops baked light and paint, as a change of mesh requires. */
void sc_tile_clear_layers(ScTile *tile);

/* Writes each vertex's final colour: mix(own * light / 128 * gain, paint colour, coverage).
 * `frame` wraps around the light frames that the tile has. */
void sc_tile_final_colors(const ScTile *tile, const ScMesh *mesh, guint frame, ScRgba *colors);
bool sc_tile_is_painted(const ScTile *tile);
/* Whether two versions of a tile have the very same layers. */
bool sc_tile_same_layers(const ScTile *a, const ScTile *b);
