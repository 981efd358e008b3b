/* Adds vertices where the light needs them: along shadow edges and around lamps.
 *
 * Meshes and brushes stay as they are: each tile and brush gets a list of edges to split. Every run
 * starts from the undivided level, so the budget can be raised, lowered or set to nothing. */
#pragma once

#include "editor/document/edit.h"
#include "editor/threads/progress.h"

typedef struct {
    size_t budget; /* the most triangles that are added in all; 0 takes all splits off */
    float finest;  /* in cells: a triangle with no longer edge is fine enough */
    /* What to divide besides that which is divided already; NULL for all. A neighbour is divided
     * only to leave no crack. */
    const ScKey *keys;
    guint key_count;
    bool along_shadows; /* triangles may be cut along the borders of shadows, and not only halved */
} ScSubdivideOptions;

typedef struct {
    size_t triangles; /* more than the undivided level has */
    bool wants_more;  /* the budget ran out */
} ScSubdivideStats;

typedef struct ScSubdivision ScSubdivision;

/* How many of the level's triangles come from splits. */
size_t sc_level_added_triangles(const ScLevel *level);
/* For everything, with the level's budget, or else one that suits its size. */
ScSubdivideOptions sc_subdivide_default_options(const ScLevel *level);
/* For these tiles and brushes (ScKey), with room for them in the budget. Borrows the keys. */
ScSubdivideOptions sc_subdivide_options_for(const ScLevel *level, const GArray *keys);

/* Only reads `level`, so it can run on a copy in another thread. */
ScSubdivision *sc_subdivide(const ScLevel *level, const ScSubdivideOptions *options,
                            ScProgress *progress, GError **error);
void sc_subdivision_free(ScSubdivision *subdivision);
ScSubdivideStats sc_subdivision_stats(const ScSubdivision *subdivision);

/* Light and paint are interpolated, even what was painted meanwhile. Fails if something that is to
 * be divided otherwise has since moved or changed shape. */
bool sc_edit_subdivide(ScEdit *edit, const ScSubdivision *subdivision, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSubdivision, sc_subdivision_free)
