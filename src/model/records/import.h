/* A file that records were imported from, with what it takes to import it again. */
#pragma once

#include "model/level/record.h"

typedef struct {
    ScRecord record;
    char *source;
    float cell_size, max_edge;
    char *textures;    /* relative to the source's folder, like the keys of `files` */
    GVariant *allowed; /* likewise: what outside that folder the user let it read */
    char *signature;   /* of `textures` and `allowed`, by the user who chose them */
    char *color_layer;
    bool piece;
    GVariant *files;    /* each file that was read, to a digest of it */
    GVariant *parts;    /* a record's `part` to its JSON as it was imported */
    GVariant *warnings; /* a digest of each that it gave */
    GVariant *digests;  /* a kind's key to a digest of its records as the commands left them */
    GBytes *original;   /* the source itself, where exports are changed copies of it */
} ScImportRecord;

SC_DECLARE_RECORD(ScImportRecord, sc_import_record, SC_KIND_IMPORT)
