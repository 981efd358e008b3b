/* Projects meshes, and sorts their triangles into an ordering table. */
#pragma once

#include "sconce-ps1.h"

/* The view's X and Y are stretched by this many 4096ths, which halves their rounding and brings the
 * GTE's nearest depth closer. With PROJECTION, 240 lines span 50 degrees. */
#define VIEW_STRETCH 8235
#define PROJECTION 128
/* Further away, the sides of the view would pass the GTE's 16 bits. */
#define MAX_REACH (100 * SPS_CELL)
/* An entry of the table is 1 << this units deep. */
#define DEPTH_SHIFT 4
#define FOG_STEPS 1024
/* Among a style's flags, beside those of its material. */
#define SCROLLS 0x100U

/* From a mesh to the view, where X is right, Y down and Z ahead. */
typedef struct {
    int32_t rows[3][3]; /* in 4096ths */
    SpsPoint shift;
    int32_t height; /* of the mesh's origin above the eye */
} Transform;

/* How a material is drawn in this frame. */
typedef struct {
    uint32_t setup, command;
    uint32_t clut, page; /* shifted to their places */
    uint32_t flags;
    uint8_t scroll[2], masks[2]; /* masks are the texture's sizes less one */
} Style;

typedef struct {
    uint32_t *table;
    int32_t last_entry;
    int32_t sky_entry; /* if not 0, triangles are sorted behind it, by their bias alone */
    uint32_t *packet, *packets_end; /* the next that is free */
    const Style *styles;            /* by material */
    /* The share of fog in 4096ths, by the square of the distance >> fog_shift. What has all of it
     * is not drawn. */
    const uint16_t *fog;
    uint32_t fog_shift;
    uint32_t clear_steps; /* so many of them have no fog at all */
    uint32_t drawn;       /* triangles of the level that are in view */
    uint32_t sent;        /* what the GPU gets, with the pieces of those that were divided */
    uint32_t dropped;     /* for lack of memory */
} Batch;

/* Returns the one batch, which lies in fast memory. */
Batch *triangles_start(void);
void triangles_set_rotation(const Transform *transform);
void triangles_add(const Transform *transform, const SpsPosition *positions, const SpsColor *colors,
                   uint32_t vertex_count, const SpsTriangle *triangles, uint32_t triangle_count);
/* Room for so many words at an entry of the table, or NULL. */
uint32_t *triangles_add_packet(int32_t entry, uint32_t words);
