/* The text of small Quake maps, and WAD files for them. */
#pragma once

#include "model/geometry/facet.h"
#include "scenes.h"

/* Each face of the box has `look`: a texture's name and its projection. A box takes eight lines. */
/* clang-format off */
#define BOX_WITH(x0, y0, z0, x1, y1, z1, look)                                                     \
    "{\n"                                                                                          \
    "( " #x0 " 0 0 ) ( " #x0 " 1 0 ) ( " #x0 " 0 1 ) " look "\n"                                   \
    "( 0 " #y0 " 0 ) ( 0 " #y0 " 1 ) ( 1 " #y0 " 0 ) " look "\n"                                   \
    "( 0 0 " #z0 " ) ( 1 0 " #z0 " ) ( 0 1 " #z0 " ) " look "\n"                                   \
    "( 0 0 " #z1 " ) ( 0 1 " #z1 " ) ( 1 0 " #z1 " ) " look "\n"                                   \
    "( 0 " #y1 " 0 ) ( 1 " #y1 " 0 ) ( 0 " #y1 " 1 ) " look "\n"                                   \
    "( " #x1 " 0 0 ) ( " #x1 " 0 1 ) ( " #x1 " 1 0 ) " look "\n"                                   \
    "}\n"
#define BOX(x0, y0, z0, x1, y1, z1, texture) BOX_WITH(x0, y0, z0, x1, y1, z1, texture " 0 0 0 1 1")
/* The half of CUBE that is under a slope down to the east. */
#define WEDGE_WITH(look, slope_look)                                                               \
    "{\n"                                                                                          \
    "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) " look "\n"                                                     \
    "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) " look "\n"                                                     \
    "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) " look "\n"                                                     \
    "( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 ) " look "\n"                                                  \
    "( 64 0 0 ) ( 0 0 64 ) ( 64 1 0 ) " slope_look "\n"                                            \
    "}\n"
#define WEDGE(look) WEDGE_WITH(look, look)
#define KEY(key, value) "\"" key "\" \"" value "\"\n"
#define ENTITY(class, contents) "{\n" KEY("classname", class) contents "}\n"
#define WORLD(contents) ENTITY("worldspawn", contents)
/* clang-format on */
/* Two cells a side, from the origin to the north-east. */
#define CUBE(texture) BOX(0, 0, 0, 64, 64, 64, texture)

/* With the defaults of a map. */
ScImport *import_map(const char *text);
ScImport *import_editable(const char *text);
/* ScFacet, of the tiles and brushes that are drawn. */
GArray *facets_of(const ScLevel *level);
float area_of(const ScLevel *level);
/* By the divergence theorem, so it is right only for a closed surface that faces out. */
float volume_of(const ScLevel *level);

typedef enum {
    WAD2_BARE,
    WAD2_WITH_PALETTE,
    WAD3,
} WadKind;

#define WAD_TEXTURE_WIDTH 16
#define WAD_TEXTURE_HEIGHT 8

/* A WAD with one texture, whose first pixel has colour 255 and each other its own number. Colour i
 * is (i, 255 - i, 7). */
GBytes *wad_bytes(WadKind kind, const char *texture);
void write_wad(const char *name, WadKind kind, const char *texture);
