/* Builds a level WAD byte by byte from its description, with none of the product's code.
 *
 * Its grid is 4 × 3. Mesh 0 is a square of side 1 with the vertices (-x, +z), (+x, +z), (+x, -z)
 * and
 * (-x, -z); mesh 1 is one triangle; mesh 2 has only a collision face.
 *
 *   tile 0  mesh 0 at (0.5, 0, 0.5), one frame
 *   tile 1  mesh 0 at (2.5, 1, 1.5), a quarter turn, two frames; it swaps with mesh 1, whose own
 *           count bytes are 0
 *   tile 2  mesh 1 at (3.5, 0, 2.5)
 *   tile 3  mesh 2 */
#pragma once

#include "support/support.h"

#define SWAPS 0x10000U
#define ALL_FEATURES (0x10U | SWAPS | 0x200000U | 0x4000000U)

/* The bytes, and where things are in them. */
typedef struct {
    GByteArray *bytes;
    size_t text, trak, map, lght; /* of the payloads */
    size_t pages[3], materials, triangles[2];
    size_t tiles, zones, regions, cells, placements, mesh_numbers, swaps, colors[3], objects;
    size_t lights[4]; /* point, directional, of an unknown type, negative */
} Wad;

Wad wad_build(uint32_t features);
void wad_clear(Wad *wad);
/* Writes it to a scratch file, and returns the path. */
char *wad_save(const Wad *wad, const char *name);

/* Both take 1, 2 or 4 bytes. */
void wad_set(const Wad *wad, size_t offset, size_t size, int64_t value);
uint32_t wad_get(const Wad *wad, size_t offset, size_t size);
void wad_set_float(const Wad *wad, size_t offset, float value);
/* Puts `added` zeros in the place of `removed` bytes in the chunk with this payload, and mends its
 * size and the file's. */
void wad_splice(const Wad *wad, size_t payload, size_t offset, size_t removed, size_t added);

/* Red of vertex `v` in frame `f` of tile `t`. Green is one more, and blue two. */
#define RED(t, f, v) (10 + 40 * (t) + 20 * (f) + 4 * (v))

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wad, wad_clear)
