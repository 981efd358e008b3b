/* A format that levels are exported in, and the options and results of an export. */
#pragma once

#include "model/level/kind.h"
#include "model/records/profile.h"

#include <glib.h>
#include <stdbool.h>

#define SC_DEFAULT_LIGHT_ERROR 4

/* The console or engine that an export is made for. */
typedef enum {
    SC_TARGET_ANY,
    SC_TARGET_PS1,
    SC_TARGET_N64,
    SC_TARGET_RAYLIB,
    SC_TARGET_GODOT,
    SC_TARGET_COUNT,
} ScExportTarget;

typedef struct {
    bool merge;           /* tiles and brushes, by region and material */
    bool punctual_lights; /* where the format can hold them */
    ScId scenario;        /* the one that it shows; SC_NO_ID for the level's own lighting */
    bool reduce;          /* see reduce/reduce.h */
    float light_error;    /* that reducing may make, in bytes */
    float shape_error;    /* the same, in cells; 0 keeps the shape */
    ScExportTarget target;
    bool atlas; /* merge, and pack the textures: see atlas/atlas.h */
} ScExportOptions;

/* A count over the views from where a player can stand. */
typedef struct {
    guint median, p95, max;
} ScInView;

/* What a format cannot hold. */
typedef enum {
    SC_LEFT_OUT_TILES,
    SC_LEFT_OUT_TERRAINS,
    SC_LEFT_OUT_ZONES,
    SC_LEFT_OUT_LIGHT_AREAS,
    SC_LEFT_OUT_LIGHTS,
    SC_LEFT_OUT_MESHES,
    SC_LEFT_OUT_SHAPES,
    SC_LEFT_OUT_PAINT,
    SC_LEFT_OUT_LIGHT_FRAMES,
    SC_LEFT_OUT_FLIP_BOOKS,
    SC_LEFT_OUT_COLLISION_MODEL,
    SC_LEFT_OUT_COUNT,
} ScLeftOut;

typedef struct {
    size_t vertices, triangles;
    size_t clipped;    /* vertices that are brighter than their material's gain makes room for */
    size_t draw_calls; /* runs of triangles with one material */
    ScInView draw_calls_in_view; /* counted only with atlases */
    size_t brushes;
    size_t left_out[SC_LEFT_OUT_COUNT];
    /* Of a patched copy: the things that differ from the original, the remarks that Problems has on
     * it, and whether the file on disk has changed since the import. */
    size_t changes, remarks;
    bool original_changed;
} ScExportStats;

typedef struct ScExport ScExport; /* in formats.h */
typedef struct ScPatch ScPatch;   /* in patch.h */

typedef struct {
    const char *suffix; /* with its dot; with the target, it tells exporters apart */
    const char *name;   /* untranslated */
    /* Returns the contents of the main file. */
    GBytes *(*build)(ScExport *export, GError **error);
    bool can_merge, can_add_lights; /* which of the options make a difference */
    bool carries_scenarios;         /* besides the one that it shows */
    bool lacks_vertex_alpha;
    bool writes_brushes; /* and no triangles */
    ScExportTarget target;
    /* In place of `build`, for a format that is written as a changed copy of the file that the
     * level was imported from. Fails only if that cannot be read. */
    GBytes *(*patch)(ScPatch *patch, GError **error);
} ScExporter;
