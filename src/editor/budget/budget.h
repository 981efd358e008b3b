/* What a level costs on a console, against the console's limits: docs/reference/budget.md. */
#pragma once

#include "editor/budget/view-counts.h"
#include "editor/console/texture-fitter.h"

typedef struct {
    ScPlatform platform; /* a console */
    ScId scenario;
    /* These two save time, and may be NULL. The viewpoints must be those of the level. */
    ScTextureFitter *fitter;
    ScViewpoints *viewpoints;
} ScBudgetRequest;

typedef struct ScBudget {
    ScPlatform platform;
    ScPlatformLimits limits;
    ScViewpoints *viewpoints;
    ScViewCounts views;
    ScTextureFit *textures;
    ScExportGeometry *geometry;
    size_t triangles, mesh_bytes; /* of all that the console is given */
    GError *refusal;              /* what else keeps it from being exported; may be NULL */
} ScBudget;

/* Only reads the level. */
ScBudget *sc_budget_new(const ScLevel *level, ScBudgetRequest request, ScProgress *progress,
                        GError **error);
void sc_budget_free(ScBudget *budget);

/* At the 95th percentile. */
bool sc_budget_triangles_fit(const ScBudget *budget);
bool sc_budget_meshes_fit(const ScBudget *budget);
/* Triangles, textures and meshes, with no refusal. */
bool sc_budget_fits(const ScBudget *budget);

/* From the eye of the view with the most triangles. */
ScRay sc_budget_worst_view(const ScBudget *budget);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScBudget, sc_budget_free)
