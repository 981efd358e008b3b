/* The records of a level WAD of The Emperor's New Groove, as they lie in the file: little-endian
 * and unpadded. docs/reference/groove.md describes them and names the sources. */
#pragma once

#include <glib.h>
#include <stdint.h>

#define SC_GROOVE_PACKED __attribute__((packed))

/* Of a fixed-point number to a cell, and of a turn to the circle. */
#define SC_GROOVE_STEPS 4096
#define SC_GROOVE_REGIONS 32

/* Bits of the WFPC chunk, which add parts to the MAP chunk. */
enum {
    SC_GROOVE_HAS_PARTICLE_LIMIT = 0x10,
    SC_GROOVE_HAS_SWAPS = 0x10000,
    SC_GROOVE_HAS_CAMERAS = 0x200000,
    SC_GROOVE_HAS_LONG_CAMERA_POINTS = 0x4000000,
};

typedef struct SC_GROOVE_PACKED {
    uint32_t value;
} ScGrooveWord;

typedef struct SC_GROOVE_PACKED {
    uint16_t value;
} ScGrooveTexel;

typedef struct SC_GROOVE_PACKED {
    float x, y, z;
} ScGrooveVector;

typedef struct SC_GROOVE_PACKED {
    int32_t x, y, z;
} ScGroovePoint;

typedef struct SC_GROOVE_PACKED {
    char tag[4]; /* backwards */
    uint32_t size;
} ScGrooveChunk;

enum {
    SC_GROOVE_PAGE_RUNS = 0x80,
};

typedef struct SC_GROOVE_PACKED {
    uint32_t flags; /* 0 for palette indices */
    uint32_t width, height;
} ScGroovePageHead;

enum {
    SC_GROOVE_PLAIN = 0x1,
    SC_GROOVE_CUTOUT = 0x2,
    SC_GROOVE_BLEND_SHIFT = 12,
    SC_GROOVE_BLEND_MASK = 0x7,
    SC_GROOVE_NONE = 255, /* for a page or a palette */
};

typedef struct SC_GROOVE_PACKED {
    uint16_t flags;
    uint8_t page, palette;
    uint8_t box[4]; /* left, right, top and bottom, inclusive; if plain: red, green, blue, alpha */
} ScGrooveMaterial;

typedef struct SC_GROOVE_PACKED {
    ScGrooveVector unknown, corners[8];
    uint16_t vertex_count, triangle_count;
    uint8_t unused[8];
    uint16_t face_counts[3]; /* of collision faces */
    uint8_t unused_too[6];
} ScGrooveMeshHead;

typedef struct SC_GROOVE_PACKED {
    ScGrooveVector position, normal;
} ScGrooveVertex;

enum {
    SC_GROOVE_UV_FROM_TOP = 0x10,
    SC_GROOVE_UV_MIRRORED = 0x20,
    SC_GROOVE_TWO_SIDED = 0x400,
    SC_GROOVE_UV_OTHER_HALF = 0x800,
    SC_GROOVE_UNLIT = 0x4000,
};

typedef struct SC_GROOVE_PACKED {
    uint16_t flags;
    uint16_t vertices[3];
    uint16_t material, unused;
    ScGrooveVector normal;
    float distance;
} ScGrooveTriangle;

enum {
    SC_GROOVE_NO_CONTACT = 30, /* the surface kind that nothing collides with */
};

typedef struct SC_GROOVE_PACKED {
    uint8_t flags, surface;
    uint8_t planes[30];
} ScGrooveFace;

typedef struct SC_GROOVE_PACKED {
    ScGrooveVector cell; /* column + 0.5, y, -(row + 0.5) */
    uint32_t turn, unknown, owns_swap;
} ScGrooveTile;

enum {
    /* In `heading`. */
    SC_GROOVE_TEST_HIGHER = 0x1,
    SC_GROOVE_TEST_LOWER = 0x2, /* also omits the step */
    SC_GROOVE_HEADING_BITS = 0xFF0,
    /* In `flags`. */
    SC_GROOVE_STAYS = 0x4,
    SC_GROOVE_START = 0x8,
    /* In each number of `target`. */
    SC_GROOVE_TARGET_BITS = 0x0FFFFF00,
};

typedef struct SC_GROOVE_PACKED {
    int32_t start, end;
} ScGrooveFog;

typedef struct SC_GROOVE_PACKED {
    ScGroovePoint trigger; /* in whole cells */
    ScGroovePoint target;
    uint32_t level_kind, heading, flags, fade, sky;
    int32_t sky_turn, sky_height;
    uint32_t fog_mode;
    int16_t step;
    ScGrooveFog fog, second_fog;
    uint8_t ambient[4], fog_color[4];
    uint16_t effects, reverb;
    uint32_t music;
} ScGrooveZone;

typedef struct SC_GROOVE_PACKED {
    uint32_t mask;
    int32_t water_height;
} ScGrooveRegion;

typedef struct SC_GROOVE_PACKED {
    ScGroovePoint turns, position;
} ScGroovePlacement;

typedef struct SC_GROOVE_PACKED {
    ScGroovePoint position;
    uint32_t usual_mesh, mesh;
} ScGrooveSwap;

typedef struct SC_GROOVE_PACKED {
    uint8_t channels[3];
    uint8_t frame_count;
} ScGrooveVertexColor;

typedef struct SC_GROOVE_PACKED {
    uint16_t turns[3];
    ScGroovePoint position;
    uint32_t script;
    int32_t parameter_count, first_parameter;
    uint32_t settings[4];
    int32_t waypoint;
    uint32_t unused;
    uint16_t flags, unknown;
} ScGrooveObject;

enum {
    SC_GROOVE_DIRECTIONAL = 1,
    SC_GROOVE_POINT = 2,
    SC_GROOVE_NEGATIVE = 4,
};

/* A directional light ends after `place`, and one of an unknown type after `color`. */
typedef struct SC_GROOVE_PACKED {
    uint8_t type;
    uint8_t color[3];
    ScGrooveVector place; /* its position, or the direction towards it */
    float full_radius, falloff_radius;
    uint8_t flicker;
} ScGrooveLight;

#define SC_GROOVE_WAYPOINT_SIZE 34

G_STATIC_ASSERT(sizeof(ScGrooveMeshHead) == 132 && sizeof(ScGrooveTriangle) == 28 &&
                sizeof(ScGrooveZone) == 90 && sizeof(ScGrooveObject) == 58 &&
                sizeof(ScGrooveLight) == 25);
