/* Adds vertices where the light needs them: along shadow edges and around lamps.
 *
 * A tile that is divided gets a mesh of its own. A brush by itself gets a finer spacing. One that
 * shares an edge with a neighbour becomes a tile, for no spacing could match the neighbour's. */
#pragma once

#include "editor/document/document.h"
#include "editor/problems/problems.h"
#include "editor/subdivide/options.h"
#include "editor/threads/progress.h"

typedef struct {
    size_t triangles; /* added */
    guint tiles, brushes;
    guint converted; /* of `tiles`, those that were brushes */
    bool wants_more; /* the budget ran out */
} ScSubdivideStats;

typedef struct ScSubdivision ScSubdivision;

/* For everything, with a budget that suits the level's size. */
ScSubdivideOptions sc_subdivide_default_options(const ScLevel *level);
/* The same for the causes of a problem that is fixed by subdividing. Borrows the problem's keys. */
ScSubdivideOptions sc_subdivide_options_to_fix(const ScLevel *level, const ScProblem *problem);

/* Divides, and bakes the result. Only reads `level`, so it can run on a copy in another thread. */
ScSubdivision *sc_subdivide(const ScLevel *level, const ScSubdivideOptions *options,
                            ScProgress *progress, GError **error);
void sc_subdivision_free(ScSubdivision *subdivision);
ScSubdivideStats sc_subdivision_stats(const ScSubdivision *subdivision);

/* One undo step, or part of the open transaction. Paint is kept, even what was painted meanwhile.
 * Fails, and changes nothing, if something that was divided has since moved or changed shape. */
bool sc_apply_subdivision(ScDocument *document, const ScSubdivision *subdivision, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSubdivision, sc_subdivision_free)
