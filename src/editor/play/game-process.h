/* A running game, with every process that it starts: they share a process group.
 *
 * Signals:
 *   "output" (const char *)  whole lines of UTF-8 from its standard output and error
 *   "ended"                  none of the group is left; its last output came before */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

#define SC_TYPE_GAME_PROCESS (sc_game_process_get_type())
G_DECLARE_FINAL_TYPE(ScGameProcess, sc_game_process, SC, GAME_PROCESS, GObject)

/* Starts a program in `folder`. Dropping the last reference ends it too, within half a second.
 * NULL on failure. */
ScGameProcess *sc_game_process_new(const char *const *words, const char *folder, GError **error);
/* Asks the group to end, and forces it after two seconds. Does not wait. */
void sc_game_process_stop(ScGameProcess *game);
/* Once it has ended: a translated line on how. `failed` is set unless it succeeded or was stopped.
 */
char *sc_game_process_outcome(const ScGameProcess *game, bool *failed);
