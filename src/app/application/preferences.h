/* What is remembered from one run to the next. Several windows may be open, so whoever changes
 * something loads, changes and saves in one go. */
#pragma once

#include <glib.h>

/* Empty when the file is missing or damaged. */
GKeyFile *sc_preferences_load(void);
void sc_preferences_save(GKeyFile *preferences);

/* The name of the group for one level, or NULL for a level without a file. */
char *sc_preferences_group_for(const char *subject, const char *level_path);
/* The positive number under the key, or else `fallback`. */
int sc_preferences_size(GKeyFile *preferences, const char *group, const char *key, int fallback);

/* The paths of recent levels that still exist, newest first. */
GStrv sc_recent_levels(void);
void sc_recent_levels_add(const char *path);
