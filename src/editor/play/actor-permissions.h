/* What the user has let the files of actors read from outside their folders. A level holds no copy
 * of those files and reads them whenever it opens, so the answers are kept with the user's state,
 * where a level from elsewhere cannot give them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The paths that the model or attachment at `path` may read; never NULL. */
GStrv sc_actor_permissions_find(const char *path);
bool sc_actor_permissions_add(const char *path, GStrv allowed, GError **error);
