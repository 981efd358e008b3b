/* Loose triangles on their way from a source file to a mesh record. */
#pragma once

#include "model/geometry/mesh-builder.h"
#include "model/level/level.h"

/* In cells: the side of the squares that an import cuts large geometry into. */
#define SC_IMPORT_TILE_SIDE 4.0F

typedef struct {
    ScVertex corners[3]; /* anticlockwise; a normal of zero is a missing one */
    ScId material;
} ScTriangle;

/* A GArray of ScTriangle. */
typedef GArray ScSoup;

typedef struct {
    size_t flat;   /* without area */
    size_t broken; /* with a position that is not a finite number */
} ScSoupLosses;

ScSoup *sc_soup_new(void);

static inline ScTriangle *sc_soup_at(const ScSoup *soup, size_t index)
{
    return &g_array_index(soup, ScTriangle, index);
}

/* Twice the triangle's area, and its unit normal if that is not zero. */
double sc_triangle_normal(const ScTriangle *triangle, vec3s *normal);

/* Drops the triangles that cannot be drawn, and adds them to `losses`. */
void sc_soup_clean(ScSoup *soup, ScSoupLosses *losses);
/* Appends `from`, carried through `matrix`. A mirrored copy keeps its facing. */
void sc_soup_append(ScSoup *soup, const ScSoup *from, const mat4s *matrix);
ScBounds sc_soup_bounds(const ScSoup *soup, const mat4s *matrix);

/* Gives each corner without a normal the mean of the faces around its position that turn from its
 * own by no more than `crease` degrees. */
void sc_soup_fill_normals(ScSoup *soup, float crease);

/* A soup with no edge longer than `max_edge` when stretched by `scale`. How an edge is divided
 * depends on that edge alone, so neighbours still meet. NULL if it would pass `max_triangles`. */
ScSoup *sc_soup_subdivide(const ScSoup *soup, vec3s scale, float max_edge, size_t max_triangles);

/* Sorts whole triangles into soups by the square of the ground, `side` wide, that `matrix` puts
 * their centres over. The soups run from west to east in rows from north to south. */
GPtrArray *sc_soup_cut(const ScSoup *soup, const mat4s *matrix, float side);

/* An unfinished mesh in which equal corners are one vertex. `soup` must not be empty. */
ScMesh *sc_soup_to_mesh(const ScSoup *soup);
/* Stores that mesh, as one that was read from `source`. SC_NO_ID if the level refuses it. */
ScId sc_soup_put(const ScSoup *soup, ScLevel *level, const char *name, const char *source,
                 bool in_palette, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSoup, g_array_unref)
