/* Object classes from the FGD files of TrenchBroom, Hammer and func_godot. */
#pragma once

#include "editor/document/edit.h"
#include "editor/exchange/kit.h"

#define SC_FGD_SUFFIX ".fgd"

typedef struct {
    GPtrArray *classes;  /* ScObjectClass, each with all that it inherits; at least one */
    GPtrArray *warnings; /* texts */
    GPtrArray *models;   /* the paths of those that were found and can be imported */
    ScKit *kit;          /* NULL until they are read, and if there are none */
} ScFgd;

/* Sizes are for a level with cells of `metres_per_cell`. Includes and models are only taken from
 * the file's own folder and below. Messages start with a path, and name the line. */
ScFgd *sc_fgd_read(const char *path, float metres_per_cell, GError **error);
/* What cannot be read is a warning. Fails only when cancelled. */
bool sc_fgd_read_models(ScFgd *fgd, float metres_per_cell, ScProgress *progress, GError **error);
void sc_fgd_free(ScFgd *fgd);

/* Adds the models to the palette and the classes to the profile, in place of any of the same
 * names. */
void sc_edit_add_fgd(ScEdit *edit, const ScFgd *fgd);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScFgd, sc_fgd_free)
