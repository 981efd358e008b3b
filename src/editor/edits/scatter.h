/* Strews pieces and prefabs at random over a surface. */
#pragma once

#include "editor/document/edit.h"
#include "editor/spatial/hit.h"

#define SC_MAX_SCATTER_PIECES 16
#define SC_MAX_SCATTER_WEIGHT 1000
#define SC_MIN_SCATTER_LENGTH 0.05F
#define SC_MAX_SCATTER_LENGTH 256
#define SC_MAX_SCATTER_SCALE 100

typedef struct {
    ScKey key; /* a mesh or a prefab */
    float weight;
} ScScatterPiece;

typedef struct {
    ScScatterPiece pieces[SC_MAX_SCATTER_PIECES];
    guint piece_count;
    float radius;     /* cells */
    float spacing;    /* the least distance between two pieces of the set */
    float turn;       /* degrees: the range of their random turn about their own upright */
    float scale[2];   /* from and to */
    float slope[2];   /* degrees from level, from and to; 180 is a ceiling */
    float align;      /* from 0, upright, to 1, square to the surface */
    float brightness; /* how much lighter or darker a piece may be, as a share */
    float tint;       /* how far `tint_color` may cover a piece */
    ScColor tint_color;
    bool solid, casts_shadow; /* of pieces; the members of a prefab keep their own */
} ScScatterOptions;

#define SC_DEFAULT_SCATTER_OPTIONS                                                                 \
    {                                                                                              \
        .radius = 3, .spacing = 1.5F, .turn = 360, .scale = {0.8F, 1.2F}, .slope = {0, 35},        \
        .brightness = 0.15F, .tint_color = {160, 140, 60}, .solid = true, .casts_shadow = true     \
    }

bool sc_scatter_options_equal(const ScScatterOptions *a, const ScScatterOptions *b);
/* Adds a piece with a weight of 1, unless the set has it. False if the set is full. */
bool sc_scatter_add_piece(ScScatterOptions *options, ScKey key);
void sc_scatter_remove_piece(ScScatterOptions *options, guint index);
/* Takes out of the set what the level no longer has. */
void sc_scatter_forget_missing(ScScatterOptions *options, const ScLevel *level);

/* The first visible surface along a ray that is not a piece of the set. */
ScHit sc_scatter_surface(const ScLevel *level, const ScScatterOptions *options, ScRay ray);
/* The brush is a cylinder about this axis, as deep on each side as its radius. */
vec3s sc_scatter_axis(ScHit centre);
/* Where the brush is: the hit itself, or the floor at the foot of a wall or a card of grass that is
 * too steep for pieces. */
ScHit sc_scatter_centre(const ScLevel *level, const ScScatterOptions *options, ScHit pointed);
/* A hit on the surface that has the most room for pieces in the brush; not found if none has any.
 */
ScHit sc_scatter_ground(const ScLevel *level, const ScScatterOptions *options, ScHit centre);
/* Fills the brush round `centre` where it has surfaces like `ground`. Returns the keys (ScKey) of
 * what it adds. */
GArray *sc_edit_scatter(ScEdit *edit, const ScScatterOptions *options, ScHit centre, ScHit ground,
                        GRand *random);
/* Paints those, once they are in the level: a prefab has no members until then. */
void sc_edit_tint_scattered(ScEdit *edit, const ScScatterOptions *options, const GArray *keys,
                            GRand *random);
/* The keys (ScKey) of the set's pieces in the brush, but for those that are hidden or locked, or in
 * a group other than `open_group`. */
GArray *sc_scattered_within(const ScLevel *level, const ScScatterOptions *options, ScHit centre,
                            ScId open_group);
