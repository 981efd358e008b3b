/* What the matrix's drawing and input share. */
#pragma once

#include "app/regions/widgets.h"

#define SC_LABEL_COLUMN (-1)

typedef struct {
    int row, column; /* the camera's region, and the drawn one or SC_LABEL_COLUMN */
} ScMatrixCell;

G_DECLARE_FINAL_TYPE(ScMatrix, sc_matrix, SC, MATRIX, GtkWidget)

struct _ScMatrix {
    GtkWidget parent;
    ScWorkspace *workspace;
    ScMatrixCell cursor; /* the pointer and the arrow keys both move it */
    bool cursor_shown;
    vec2s pointer;
    ScTransaction drag; /* 0 when there is none */
    bool drag_sets;
};

/* The nearest one; false if the point is not on it. */
bool sc_matrix_cell_at(ScMatrix *matrix, double x, double y, ScMatrixCell *cell);
char *sc_matrix_describe(const ScMatrix *matrix, ScMatrixCell cell);
void sc_matrix_connect_input(ScMatrix *matrix);
