/* Finds the records in the bytes of a level WAD, and checks every count and index in them. */
#pragma once

#include "editor/exchange/groove/layout.h"

#include <stdbool.h>

typedef struct {
    const ScGrooveTexel *texels;
    guint count;
} ScGroovePalette;

typedef struct {
    const ScGroovePageHead *head;
    const uint8_t *pixels;
    size_t size;
} ScGroovePage;

typedef struct {
    const ScGrooveVertex *vertices;
    const ScGrooveTriangle *triangles;
    const ScGrooveFace *faces;
    guint vertex_count, triangle_count, face_count;
} ScGrooveMesh;

/* What the parts of the map hold of one tile. */
typedef struct {
    const ScGrooveTile *record;
    const ScGroovePlacement *placement;
    const ScGrooveSwap *swap;          /* NULL for none */
    const ScGrooveVertexColor *colors; /* frame after frame */
    guint mesh, frame_count;
} ScGrooveTileParts;

typedef struct {
    ScGrooveLight light; /* zero past its size */
    size_t size;
} ScGrooveLightEntry;

/* Its pointers lead into `bytes`. */
typedef struct {
    GBytes *bytes;
    GPtrArray *unknown_chunks; /* ScGrooveChunk */
    size_t trailing_size;      /* after the END chunk */
    uint32_t features;

    GArray *palettes; /* ScGroovePalette */
    GArray *pages;    /* ScGroovePage */
    const ScGrooveMaterial *materials;
    guint material_count, animation_count;

    GArray *meshes; /* ScGrooveMesh */

    const ScGrooveChunk *map_chunk;
    int width, height;
    GArray *tiles; /* ScGrooveTileParts */
    const ScGrooveWord *parameters;
    const ScGrooveZone *zones; /* their count is the word before them */
    const ScGrooveRegion *regions;
    const ScGrooveWord *cells;
    const ScGrooveWord *object_pool;
    const ScGrooveObject *objects;
    guint parameter_count, zone_count, waypoint_count, swap_count, object_count, camera_count;

    const ScGrooveChunk *light_chunk; /* NULL if there is none */
    GArray *lights;                   /* ScGrooveLightEntry */
} ScGrooveFile;

/* Whether a file that starts with these eight bytes can be one. */
bool sc_groove_file_starts_so(const uint8_t *head);
/* Messages name the chunk, and the offset from the start of the file. */
ScGrooveFile *sc_groove_file_parse(GBytes *bytes, GError **error);
void sc_groove_file_free(ScGrooveFile *file);

/* As people read it, such as "MAP". */
char *sc_groove_chunk_name(const ScGrooveChunk *chunk);
size_t sc_groove_light_size(uint8_t type);
/* The page's texels, row by row. `palette` is for a page of indices, and may lack some of them. */
uint16_t *sc_groove_page_texels(const ScGroovePage *page, const ScGroovePalette *palette);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScGrooveFile, sc_groove_file_free)
