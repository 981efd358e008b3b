/* The words, numbers and brackets of a map's text. Each function first passes blanks and comments.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    const char *text;
    size_t size, at;
    guint line;
} ScScanner;

/* `text` must outlive the scanner. */
ScScanner sc_scanner_of(GBytes *text);

/* The next byte, or EOF. */
int sc_scanner_peek(ScScanner *scanner);
bool sc_scanner_at_word(ScScanner *scanner, const char *start);
bool sc_scanner_at_number(ScScanner *scanner);

bool sc_scanner_expect(ScScanner *scanner, char mark, GError **error);
bool sc_scanner_skip_past(ScScanner *scanner, char mark, GError **error);
bool sc_scanner_number(ScScanner *scanner, double *number, GError **error);
char *sc_scanner_quoted(ScScanner *scanner, GError **error);
/* Quoted, or up to the next blank: a texture's name may hold any bracket. */
char *sc_scanner_name(ScScanner *scanner, GError **error);

/* A whole word as a number of a sane size, with a decimal point or comma. */
bool sc_scanner_parse_number(const char *word, double *number);

/* Sets an error that names the line, and returns false. */
bool sc_scanner_fail(const ScScanner *scanner, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
