/* How much Sconce takes in. Each limit is far above real use, and keeps a damaged or absurd file
 * from filling the memory. Keep docs/reference/limits.md in step. */
#pragma once

/* Any file that is read, and so any level that is saved. */
#define SC_MAX_FILE_MEGABYTES 1024

/* json-c spends up to 800 bytes on an object, even on the two characters of an empty one. */
#define SC_MAX_JSON_DEPTH 64
#define SC_MAX_JSON_CONTAINERS 5000000 /* objects and lists */
#define SC_MAX_JSON_VALUES 32000000

/* A level. Triangles and vertices count once for each tile or object that places them. */
#define SC_MAX_RECORDS 500000
#define SC_MAX_TRIANGLES 10000000
#define SC_MAX_VERTICES 30000000
#define SC_MAX_TEXTURE_SIDE 8192
#define SC_MAX_TEXTURE_MEGAPIXELS 512 /* of all textures; a megapixel is 1024 by 1024 */
#define SC_MAX_GRID_SIDE 4096
#define SC_MAX_SCENARIOS 15
#define SC_MAX_LAYERS_OFF 64 /* in one scenario */
#define SC_MAX_BRUSH_POINTS 256
#define SC_MAX_BRUSH_SIZE 1e4
#define SC_MAX_TERRAIN_SIDE 2049 /* vertices */
#define SC_MIN_TERRAIN_SPACING 0.0625
#define SC_MAX_TERRAIN_SPACING 256
#define SC_MAX_PATH_POINTS 1024
#define SC_MAX_PATH_PIECES 10000
#define SC_MAX_RIBBON_VERTICES 200000
#define SC_MAX_GROUP_DEPTH 64 /* of groups and linked copies within each other */
#define SC_MAX_ID 2000000000  /* instances have those above */
/* No coordinate may be further from the origin; a float still resolves 1/16 cell there. */
#define SC_MAX_COORDINATE 1e6

/* The triangles that one subdivision may add, in the editor or in an import. */
#define SC_MAX_ADDED_TRIANGLES 2000000

/* Quake maps and their textures. */
#define SC_MAX_MAP_ENTITIES 100000
#define SC_MAX_MAP_BRUSHES 200000
#define SC_MAX_BRUSH_FACES 1024
#define SC_MAX_ENTITY_KEYS 4096
#define SC_MAX_WAD_LUMPS 65536

/* Levels of The Emperor's New Groove. A few bytes of runs can claim a page of any size. */
#define SC_MAX_GROOVE_PAGE_SIDE 1024
#define SC_MAX_GROOVE_MEGAPIXELS 64

/* What `sconce render` draws. */
#define SC_MAX_PICTURE_SIDE 8192
