/* The lines and words of OBJ and MTL files. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GBytes *text;
    size_t next;
    GString *buffer;
    guint number;  /* of the line, from 1 */
    char *keyword; /* in lower case */
    char *rest;    /* without blanks at either end; the caller may change it */
} ScLines;

/* Fails on what is not text. */
bool sc_lines_open(ScLines *lines, GBytes *file, GError **error);
void sc_lines_clear(ScLines *lines);
/* Moves to the next line that is not blank, and joins those that a backslash continues it with. A
 * comment is a line too. */
bool sc_lines_next(ScLines *lines);
bool sc_lines_at_end(const ScLines *lines);

/* Takes the next word off `text`. NULL at its end, and at a comment. */
char *sc_take_word(char **text);
/* Takes up to `max` words off `text` as long as they are numbers. Returns how many. */
int sc_take_numbers(char **text, float *numbers, int max);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScLines, sc_lines_clear)
