/* raylib reads an MTL file with tinyobj_loader_c, which puts the materials' names into a hash table
 * with quadratic probing. That reaches only some slots, yet the table grows only once it is full.
 * When a name's slots are all taken, the loader tries again for ever. */
#pragma once

#include <glib.h>

/* Adds ".2", ".3" or so to the few names that this would happen to. They are in the file's order,
 * and each ends in "_" and a number of its own. */
void sc_obj_mend_material_names(GPtrArray *names);
