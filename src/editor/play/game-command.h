/* The command that starts a game, as the user typed it, to the words of a program's arguments. No
 * shell sees it. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;    /* between the braces; NULL ends a list */
    const char *value;   /* NULL while there is none */
    const char *lacking; /* translated: why there is none */
} ScPlaceholder;

/* Splits `command` at blanks outside quotes, and only then fills in the placeholders, so whatever
 * their values hold is text within one word. NULL on failure. */
GStrv sc_game_command_words(const char *command, const ScPlaceholder *placeholders, GError **error);
/* With the home folder for a "~/" at its start. */
char *sc_expand_home(const char *path);
