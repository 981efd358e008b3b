/* The files that a level's actor is made of, as they were read: its model, and what is attached. */
#pragma once

#include "editor/progress.h"
#include "model/effects/figure.h"

typedef struct {
    char *model;        /* the path; NULL for the knight */
    GError *failure;    /* why that could not be read, so that `figure` is the knight; or NULL */
    GStrv warnings;     /* what reading it left out; may be NULL */
    ScFigure *figure;   /* as it was last dressed */
    ScFigure *plain;    /* a snapshot from before that */
    GHashTable *pieces; /* an attached file's path to its ScLevel, or to NULL if it is unreadable */
    GPtrArray *missing; /* the names of the bones, parts and files that dressing lacked */
} ScWardrobe;

/* Takes over a figure that was read from `model`. Both are NULL for the knight. */
ScWardrobe *sc_wardrobe_new(ScFigure *figure, const char *model);
/* Reads the files that the effects name, and blocks. One that cannot be read is no error. */
ScWardrobe *sc_wardrobe_open(const ScEffects *effects, ScProgress *progress);
void sc_wardrobe_free(ScWardrobe *wardrobe);

/* Blocks. The level holds one mesh. `warnings` may be NULL. */
ScLevel *sc_wardrobe_read_piece(const char *path, ScProgress *progress, GStrv *warnings,
                                GError **error);

/* Whether each file that the effects name has been tried. */
bool sc_wardrobe_suits(const ScWardrobe *wardrobe, const ScEffects *effects);
/* Makes the changes that the level has for the figure, unless the knight only stands in. */
void sc_wardrobe_dress(ScWardrobe *wardrobe, const ScLevel *level);
/* A translated sentence on what could not be read or found, or NULL. */
char *sc_wardrobe_trouble(const ScWardrobe *wardrobe);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScWardrobe, sc_wardrobe_free)
