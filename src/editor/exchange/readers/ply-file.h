/* A PLY file as tables of numbers. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *name;
    GArray *values; /* double */
    GArray *ends;   /* guint: for a list, where each row's values end; otherwise NULL */
    double white;   /* the value of full colour in its type */
    int type, length_type;
} ScPlyColumn;

typedef struct {
    char *name;
    guint64 count;
    GPtrArray *columns; /* ScPlyColumn */
} ScPlyElement;

typedef struct {
    GPtrArray *elements; /* ScPlyElement */
    GPtrArray *comments; /* texts */
} ScPlyFile;

ScPlyFile *sc_ply_file_parse(GBytes *bytes, GError **error);
void sc_ply_file_free(ScPlyFile *file);

/* NULL if there is none, or it has no rows. */
const ScPlyElement *sc_ply_element(const ScPlyFile *file, const char *name);
/* The first column with one of the names, which spaces part, and that is a list or is not. */
const ScPlyColumn *sc_ply_column(const ScPlyElement *element, const char *names, bool list);
/* One row's values. */
const double *sc_ply_row(const ScPlyColumn *column, guint row, guint *count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPlyFile, sc_ply_file_free)
