/* The level that a command writes, and what may not be lost where it goes. */
#pragma once

#include "model/level/level.h"

typedef struct {
    const char *path;
    GBytes *previous; /* what was there when the command began; NULL for no file */
    bool needs_backup;
    ScKinds untouched; /* those that the command changes, and in which no person has worked */
} ScOutput;

/* Opens the level at `path` for a command that changes `kinds`, and then saves to `to`, or for NULL
 * in place. */
ScLevel *sc_output_open_level(ScOutput *output, const char *path, const char *to, ScKinds kinds,
                              GError **error);
/* For a new level. Unless `replace`, fails if the one at `to` holds a person's work. */
bool sc_output_begin_import(ScOutput *output, const char *to, bool replace, GError **error);
/* Fails if another program has changed the file since, or if it is one of the level's sources. */
bool sc_output_save(const ScOutput *output, ScLevel *level, GError **error);
void sc_output_clear(ScOutput *output);

/* Fails if the level was made from the file at `path`. */
bool sc_output_check_not_source(const ScLevel *level, const char *path, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScOutput, sc_output_clear)
