/* How many triangles a console draws in each view. */
#pragma once

#include "editor/budget/console-mesh.h"
#include "editor/budget/viewpoints.h"

typedef struct {
    GArray *counts;         /* guint: SC_HEADINGS for each viewpoint */
    guint median, p95, max; /* with each view weighted by its floor */
    guint worst;            /* the index of the count that is `max` */
} ScViewCounts;

/* `draw_distance` is as the profile has it. False when cancelled. */
bool sc_count_views(const ScConsoleMesh *mesh, const ScViewpoints *viewpoints, float draw_distance,
                    ScViewCounts *result, ScProgress *progress, GError **error);
/* Works the other members out from `counts`. */
void sc_view_counts_summarise(ScViewCounts *result, const ScViewpoints *viewpoints);
void sc_view_counts_clear(ScViewCounts *counts);

/* The highest among a viewpoint's headings. */
guint sc_view_counts_at(const ScViewCounts *counts, guint viewpoint);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScViewCounts, sc_view_counts_clear)
