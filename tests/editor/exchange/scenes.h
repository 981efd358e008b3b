/* Small scene files for the tests of import and export, and ways to look at the result. */
#pragma once

#include "editor/exchange/import.h"
#include "model/geometry/mesh-builder.h"
#include "model/level/level-query.h"
#include "support/support.h"

/* The attributes of a square that faces up, from (0, 0, 0) to (1, 0, 1), as in put_square_mesh().
 * Its texture coordinates are x and z. */
#define SQUARE_ATTRIBUTES "'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_0': 2"
/* Further accessors that fit the square. */
#define HALVED_UVS "4"
#define RGB_COLORS "5"  /* linear: white, black, (0.216, 0.216, 0.216), red */
#define RGBA_COLORS "6" /* white, with alpha 1, 1, 0.2, 0.2 */
#define JOINTS "7"      /* the first two vertices have joint 0, the others joint 1 */
#define WEIGHTS "8"
#define TWO_IDENTITIES "9"
#define MESH_WITH(attributes, rest)                                                                \
    "{'primitives': [{'attributes': {" SQUARE_ATTRIBUTES attributes "}, 'indices': 3" rest "}]}"
#define SQUARE_MESH MESH_WITH("", "")
#define SQUARE_OBJ "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nvt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\n"
#define SQUARE_FACE "f 1/1 2/2 3/3 4/4\n"

/* The text of a glTF file with those accessors, whose scene is node 0. Single quotes in `members`
 * stand for double ones. Its buffer is the scratch file "square data.bin", which this writes. */
char *gltf_text(const char *members);
void write_scratch(const char *name, gconstpointer data, size_t size);
/* An image of 4 by 1 pixels of one colour, with these alpha bytes. */
void write_png(const char *name, ScColor color, const uint8_t alphas[4]);
void write_solid_png(const char *name, ScColor color);
/* The same image with the text "Ann" in a chunk, and more bytes after its end. */
GBytes *png_with_author(GBytes *png);

/* Each imports a scratch file, which must succeed. */
ScImport *import_scratch(const char *name, ScImportOptions options);
ScImport *import_text(const char *name, const char *text, ScImportOptions options);
/* A file of tests/data/scenes. */
ScImport *import_sample(const char *name, ScImportOptions options);
ScImport *import_gltf(const char *members);

const ScTile *tile_at(const ScLevel *level, guint index);
const ScMesh *mesh_of_tile(const ScLevel *level, guint index);
/* Of the first part of a tile's mesh. */
const ScMaterial *material_of_tile(const ScLevel *level, guint index);
/* The vertex of a tile that lies at `point` in the level, with its normal in level space. */
ScVertex vertex_at(const ScLevel *level, guint tile, vec3s point);
/* The way that the front of a tile's first triangle looks in the level. */
vec3s facing_of_tile(const ScLevel *level, guint index);

/* Of the triangles of all tiles, as they are placed. */
double area_of_tiles(const ScLevel *level);
/* A pixel of the texture of a tile's first material, counted along its rows. */
ScRgba texel_of_tile(const ScLevel *level, guint tile, int index);

void assert_warning(const ScImport *import, const char *part);
void assert_no_warnings(const ScImport *import);

#define assert_uv(vertex, want_u, want_v)                                                          \
    assert_vec3(sc_vec3((vertex).uv.x, (vertex).uv.y, 0), (want_u), (want_v), 0)
