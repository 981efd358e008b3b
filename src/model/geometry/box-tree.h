/* Finds, among many boxes, those that reach into another. The tree grows only where it is
 * searched, so making one for a few searches costs about as much as looking at each box. */
#pragma once

#include "model/geometry/space.h"

#include <glib.h>

typedef struct ScBoxTree ScBoxTree;

ScBoxTree *sc_box_tree_new(void);
void sc_box_tree_free(ScBoxTree *tree);

/* Boxes are numbered from 0 as they are added. */
void sc_box_tree_add(ScBoxTree *tree, ScBounds box);
/* The numbers (guint) of those that overlap or touch `bounds`, in rising order. */
GArray *sc_box_tree_find(ScBoxTree *tree, ScBounds bounds);
/* How many boxes and branches the searches so far have looked at. */
size_t sc_box_tree_effort(const ScBoxTree *tree);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScBoxTree, sc_box_tree_free)
