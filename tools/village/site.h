/* The level while it is being built. A record that the level refuses is a bug, and aborts. */
#pragma once

#include "kit/kit.h"
#include "land/land.h"

/* A height above everything, from which to drop things. */
#define SKY 99.0F

typedef struct {
    ScLevel *level;
    const Land *land;
    GHashTable *kit;   /* from a piece's name to what is known of it */
    GArray *claims;    /* Knot: the ground that pieces stand on */
    const char *place; /* goes in front of the names of the tiles and lights that follow */
    GHashTable *names; /* how often each has been given */
} Site;

/* A kit piece and where it goes. */
typedef struct {
    const char *piece; /* NULL ends a list */
    vec3s at;
    float yaw;  /* degrees anticlockwise from facing south */
    float size; /* 0 means 1 */
} Spot;

/* Adds the kit's meshes to `level`. Borrows both arguments. */
Site *site_new(ScLevel *level, const Land *land);
void site_free(Site *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Site, site_free)

void site_put(Site *site, ScRecord *record);
ScId site_add_mesh(Site *site, const Shape *shape, const char *name, bool in_palette);
/* An unfinished tile, painted wherever its materials glow. */
ScTile *site_tile_new(const Site *site, ScId mesh, PieceBody body);

/* Adds a piece and its lamp to the palette. The level has to be evaluated afterwards. */
void site_add_prefab(Site *site, const char *piece, const char *name);

ScId site_mesh(const Site *site, const char *piece);
/* Places a piece, and its lamp if it has one. */
void site_transform(Site *site, const char *piece, ScTransform transform);
void site_place(Site *site, Spot spot);
/* The same on the first ground below the spot, which it claims. Returns where it landed. */
vec3s site_drop(Site *site, Spot spot);
void site_drop_all(Site *site, const Spot *spots);
/* Whether a circle is clear of paths, streets, buildings and claimed ground. */
bool site_is_clear(const Site *site, vec3s at, float radius);
