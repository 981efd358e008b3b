/* Reads a level from `sconce export --platform ps1` where it lies in memory. It allocates nothing,
 * calls no library and has no floats, so copy this file and sconce-ps1.c into any kit.
 *
 * +X is east, +Y up and +Z south. Lengths are in units. Angles have 65,536 to the turn, and a
 * facing is clockwise from north. An `offset` counts bytes from the start of the file. The structs
 * are the file's layout; docs/reference/playstation.md has the rules. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define SPS_VERSION 1
#define SPS_CELL 256 /* units */
#define SPS_ONE 4096 /* in normals and scales, as the GTE has it */
/* A mesh's origin is a multiple of this, which the GTE turns without rounding. */
#define SPS_ORIGIN_STEP 4096
#define SPS_REGIONS 32
#define SPS_NO_REGION 32 /* off the grid, or always drawn */
#define SPS_NONE 0xffffU
/* The largest radius that sps_push_out() takes. */
#define SPS_MAX_RADIUS 128
/* What a step of a triangle's `bias` is worth. */
#define SPS_BIAS_STEP 16

typedef struct {
    int32_t x, y, z;
} SpsPoint;

typedef struct {
    uint32_t offset, count;
} SpsArray;

/* Some entries of one of the level's arrays. */
typedef struct {
    uint32_t first, count;
} SpsRange;

/* The offset of UTF-8 text that ends with a zero. */
typedef uint32_t SpsText;

/* 0x00BBGGRR. */
typedef uint32_t SpsColor;

/* What kits call an SVECTOR. */
typedef struct {
    int16_t x, y, z, unused;
} SpsPosition;

typedef struct {
    uint8_t corners[3]; /* anticlockwise from the front */
    int8_t bias;        /* is added to the depth that it is sorted by */
    uint16_t uvs[3];    /* u | v << 8, within the texture window */
    uint16_t material;
} SpsTriangle;

typedef struct {
    int16_t origin[3]; /* in SPS_ORIGIN_STEP; positions and `center` count from it */
    uint8_t vertex_count, triangle_count;
    int16_t center[3];
    uint16_t radius;
    uint32_t frame_count; /* of light */
    uint32_t positions;   /* the offset of an SpsPosition for each vertex */
    uint32_t colors;      /* of an SpsColor for each vertex, one frame after the other */
    uint32_t triangles;   /* of the SpsTriangle, by material */
} SpsMesh;

/* What the GPU needs to draw with one frame of a texture, or with none. */
typedef struct {
    uint32_t setup; /* send it first: the texture window (0xE2), or else the blend mode (0xE1) */
    uint16_t clut, page;
} SpsFrame;

enum {
    SPS_TEXTURED = 1,
    SPS_BLENDED = 2,
    SPS_DOUBLE_SIDED = 4,
};

typedef struct {
    SpsText name;
    SpsRange frames;
    int32_t frame_rate; /* in 256ths of a frame a second */
    int32_t scroll[2];  /* in 256ths of a texel a second */
    uint16_t size[2];   /* in texels */
    uint32_t flags;
} SpsMaterial;

enum {
    SPS_ZONE_START,
    SPS_ZONE_TELEPORT,
    SPS_ZONE_ENVIRONMENT,
    SPS_ZONE_VOLUME,
};

enum {
    SPS_FOG_NONE,
    SPS_FOG_PIXEL,
    SPS_FOG_VERTEX,
    SPS_FOG_LANTERN,
};

typedef struct {
    SpsText name, music;
    uint16_t kind, fog_mode;
    SpsPoint min, max; /* a volume's box, or where the zone fires; empty if it never does */
    SpsPoint target;
    int32_t step_forward;
    uint16_t facing, sky_yaw;
    int32_t fog_min[2], fog_max[2]; /* start and end, at detail Min and at Max */
    SpsColor fog_color, ambient;
    SpsRange sky; /* meshes, round the eye */
} SpsZone;

enum {
    SPS_TEXT,
    SPS_NUMBER,
    SPS_SWITCH,
    SPS_CHOICE,
    SPS_COLOR,
    SPS_LINK,
};

typedef struct {
    SpsText key, text; /* a value of any type has its text */
    int32_t value;     /* a number rounded down, 0 or 1, or an SpsColor */
    uint16_t fraction; /* of a number, in 65,536ths */
    uint16_t type;
    SpsRange links;
} SpsProperty;

/* Where a link leads. */
typedef struct {
    SpsPoint position;
    uint16_t object, zone; /* both are SPS_NONE for a node of another kind */
} SpsLink;

/* A point is inside if normal . (point - the object's position) / SPS_ONE <= distance. */
typedef struct {
    int16_t normal[3], unused;
    int32_t distance;
} SpsPlane;

enum {
    SPS_OBJECT_PROP,
    SPS_OBJECT_PLAYER_START,
    SPS_OBJECT_DOOR,
    SPS_OBJECT_TRIGGER,
};

/* An object, or a trigger. */
typedef struct {
    SpsText name, class_name;
    uint16_t role, region;
    SpsPoint position;
    uint16_t rotation[3]; /* anticlockwise about X, Y and Z; Z turns first and Y last */
    uint16_t sprite;      /* a material, or SPS_NONE */
    int32_t scale[3];
    SpsPoint min, max;
    int32_t sprite_size[2];
    SpsColor sprite_color;
    SpsRange meshes; /* already placed and lit */
    SpsRange properties;
    SpsRange hulls; /* a trigger's convex pieces */
} SpsObject;

enum {
    SPS_SURFACE_PLAIN,
    SPS_SURFACE_EXIT_FLOOR,
    SPS_SURFACE_NO_FLOOR,
    SPS_SURFACE_SEA,
    SPS_SURFACE_DEATH_PLANE,
};

enum {
    SPS_SOLID = 1,
    SPS_CLIP = 2, /* solid, but not drawn */
    SPS_DEADLY = 4,
};

typedef struct {
    SpsText kind;
    uint16_t role, flags;
} SpsSurface;

/* A triangle of the collision mesh. */
typedef struct {
    uint16_t corners[3];
    int16_t normal[3];
    uint16_t surface;
} SpsFace;

typedef struct {
    char magic[4]; /* "SCPS" */
    uint32_t version;
    uint32_t size;
    uint32_t resident_size; /* the rest is TIM files, whose memory is free once they are uploaded */
    SpsPoint start;         /* the player's feet */
    uint16_t start_facing, start_zone;
    int32_t grid_origin[2], grid_size[2]; /* x and z, in cells */
    uint32_t masks[SPS_REGIONS];          /* the regions that a camera in each draws */
    SpsRange regions[SPS_REGIONS + 1];    /* the meshes of each, and those of SPS_NO_REGION */
    /* The square columns that list the faces near them: each is 1 << column_shift units wide. */
    int32_t column_origin[2], column_count[2], column_shift;

    SpsArray cell_runs; /* uint32_t: region | the index of the cell after the run << 5 */
    SpsArray meshes, materials, frames, zones, objects, properties, links;
    SpsArray hulls; /* SpsRange, of planes */
    SpsArray planes, surfaces, points, faces;
    SpsArray columns;      /* uint32_t: where each column's list begins, and one more for the end */
    SpsArray column_faces; /* uint16_t */
    SpsArray tims;         /* SpsArray: the offset and the bytes of each */
} SpsLevel;

/* A part of a TIM file, and its place in the video memory, in words of 16 bits and in rows. */
typedef struct {
    uint32_t bytes; /* with this header */
    uint16_t x, y, width, height;
    uint32_t words[];
} SpsImage;

typedef struct {
    int32_t y;
    const SpsFace *face;
    const SpsSurface *surface;
} SpsHit;

#define SPS_AT(Type, level, offset) ((const Type *)((const char *)(level) + (offset)))
/* SPS_ARRAY(SpsMesh, level, meshes)[i] */
#define SPS_ARRAY(Type, level, array) SPS_AT(Type, level, (level)->array.offset)

/* `data` must lie at a multiple of 4. NULL if it is no level of this version, or is cut short. What
 * follows the header is trusted. */
const SpsLevel *sps_open(const void *data, uint32_t size);

/* The pixels of one of `tims`. `*palette` is NULL if it has none. Upload both. */
const SpsImage *sps_tim(const SpsLevel *level, uint32_t index, const SpsImage **palette);

uint32_t sps_region_at(const SpsLevel *level, SpsPoint point);
bool sps_region_is_drawn(const SpsLevel *level, uint32_t camera_region, uint32_t region);

/* For a player who moves onto an exit floor, or uses a door, there. NULL for none. */
const SpsZone *sps_zone_fired(const SpsLevel *level, SpsPoint point);
/* The smallest volume that holds the point, or else `outside`. */
const SpsZone *sps_volume_at(const SpsLevel *level, SpsPoint point, const SpsZone *outside);

/* NULL if it has none with that key. */
const SpsProperty *sps_property(const SpsLevel *level, const SpsObject *object, const char *key);
bool sps_trigger_holds(const SpsLevel *level, const SpsObject *trigger, SpsPoint point);

/* The highest face with one of `flags` that lies from `top` straight down to the height `bottom`.
 */
bool sps_cast_down(const SpsLevel *level, SpsPoint top, int32_t bottom, uint32_t flags,
                   SpsHit *hit);
/* Moves an upright cylinder sideways, out of what is solid. `base` is the middle of its underside.
 */
SpsPoint sps_push_out(const SpsLevel *level, SpsPoint base, int32_t height, int32_t radius);

/* Without the compiler's library. The quotient must fit, and is rounded towards zero. */
int32_t sps_divide(int64_t dividend, int32_t divisor);
int32_t sps_square_root(uint64_t value);
