/* Fit to Budget: the settings under which a level fits a console and gives up the least. */
#pragma once

#include "editor/budget/budget.h"
#include "editor/document/edit.h"

/* As the profile has them. */
typedef struct {
    float light_error, shape_error, draw_distance;
} ScReduction;

/* A texture whose depth, or depth and size, are no longer chosen by hand. */
typedef struct {
    ScId id;
    bool size_too;
} ScReleasedTexture;

typedef struct {
    ScBudget *before;
    ScBudget *after; /* if nothing fits, this is the closest */
    ScReduction old, chosen;
    GArray *released; /* ScReleasedTexture */
    float share_lost; /* of the pictures, to the draw distance */
} ScBudgetFit;

/* Only reads the level. No setting gets more generous than it is. */
ScBudgetFit *sc_budget_fit_new(const ScLevel *level, ScBudgetRequest request, ScProgress *progress,
                               GError **error);
void sc_budget_fit_free(ScBudgetFit *fit);

/* Textures that the edit's level no longer has are passed over. */
void sc_edit_fit_to_budget(ScEdit *edit, const ScBudgetFit *fit);

/* A translated line for each thing that it gives up; none if the level fitted already. */
GStrv sc_budget_fit_describe(const ScBudgetFit *fit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScBudgetFit, sc_budget_fit_free)
