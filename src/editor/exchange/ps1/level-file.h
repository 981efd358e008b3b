/* A PlayStation's level file while it is put together. Its structs are those of the reader. */
#pragma once

#include "editor/exchange/export/formats.h"
#include "editor/exchange/ps1/sort-bias.h"
#include "examples/ps1/sconce-ps1.h"
#include "model/console/texture-fit.h"

/* In the order of the header's. */
typedef enum {
    SC_PS1_CELL_RUNS,
    SC_PS1_MESHES,
    SC_PS1_MATERIALS,
    SC_PS1_FRAMES,
    SC_PS1_ZONES,
    SC_PS1_OBJECTS,
    SC_PS1_PROPERTIES,
    SC_PS1_LINKS,
    SC_PS1_HULLS,
    SC_PS1_PLANES,
    SC_PS1_SURFACES,
    SC_PS1_POINTS,
    SC_PS1_FACES,
    SC_PS1_COLUMNS,
    SC_PS1_COLUMN_FACES,
    SC_PS1_TIMS,
    SC_PS1_ARRAY_COUNT,
} ScPs1Array;

typedef struct {
    ScExport *export;
    const ScLevel *level; /* the export's, cut */
    const ScTextureFit *fit;

    SpsLevel header;
    GArray *arrays[SC_PS1_ARRAY_COUNT];
    GByteArray *data;      /* all from the start of the file that offsets lead to */
    GHashTable *texts;     /* to their offsets */
    GHashTable *materials; /* for textures.c */
    GArray *sorted;        /* ScSortedTriangle: all but those of skies */
    GArray *bias_offsets;  /* uint32_t, for the same */
    GPtrArray *tims;       /* GBytes */
} ScPs1File;

ScPs1File *sc_ps1_file_new(ScExport *export, const ScLevel *level, const ScTextureFit *fit);
void sc_ps1_file_free(ScPs1File *file);

/* Appends an entry of the array's type, and returns its index. */
uint32_t sc_ps1_add(ScPs1File *file, ScPs1Array array, gconstpointer entry);
/* An empty range at the end of the array, and that range with what was added since. */
SpsRange sc_ps1_begin_range(const ScPs1File *file, ScPs1Array array);
SpsRange sc_ps1_end_range(const ScPs1File *file, ScPs1Array array, SpsRange begun);
/* Both return an offset, which for data is a multiple of 4. */
uint32_t sc_ps1_add_data(ScPs1File *file, gconstpointer data, size_t size);
SpsText sc_ps1_add_text(ScPs1File *file, const char *text);

/* What the console keeps in its main memory, and the TIM files that follow it. */
size_t sc_ps1_file_resident_size(const ScPs1File *file);
size_t sc_ps1_file_tim_size(const ScPs1File *file);
GBytes *sc_ps1_file_finish(ScPs1File *file);

int32_t sc_ps1_length(double cells);
SpsPoint sc_ps1_point(vec3s cells);
uint16_t sc_ps1_angle(float degrees);
SpsColor sc_ps1_color(ScColor color);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPs1File, sc_ps1_file_free)
