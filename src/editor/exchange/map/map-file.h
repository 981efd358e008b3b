/* The text of a Quake map, standard or Valve 220, as entities and brushes. Touches no files. */
#pragma once

#include "model/geometry/convex.h"

typedef struct {
    ScPlane plane;       /* faces out of the brush */
    const char *texture; /* in lower case; equal names are equal pointers */
    /* A point's texel is its dot product with each axis, plus the shift. */
    ScPoint axes[2];
    double shifts[2];
    guint32 contents; /* Quake 2's flags; 0 in other formats */
} ScMapFace;

typedef struct {
    guint line;
    GArray *faces; /* ScMapFace; without those whose three points span no plane */
} ScMapBrush;

typedef struct {
    const char *key, *value;
} ScMapPair;

typedef struct {
    guint line;
    GArray *pairs;   /* ScMapPair, with no key twice */
    GArray *brushes; /* ScMapBrush */
} ScMapEntity;

typedef struct {
    GPtrArray *entities; /* ScMapEntity; at least one */
    guint patches;       /* Quake 3's curved surfaces, which are passed over */
    GStringChunk *texts; /* all UTF-8 */
} ScMap;

/* Messages start with the line. */
ScMap *sc_map_parse(GBytes *file, GError **error);
void sc_map_free(ScMap *map);

/* Never NULL: a key that is missing has an empty value. */
const char *sc_map_value(const ScMapEntity *entity, const char *key);
/* Reads up to `max_count` numbers, and returns how many the value holds; 0 if it holds anything
 * else. A decimal comma is accepted. */
int sc_map_numbers(const char *value, double *numbers, int max_count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScMap, sc_map_free)
