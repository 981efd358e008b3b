#include "editor/exchange/map/scanner.h"

#include "model/base/error.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define BRACKETS "()[]{}"
#define LONGEST_NUMBER 80
/* Leaves room for the 32-bit flags that some games write after a face. */
#define LARGEST_NUMBER 1e10
#define LONGEST_SHOWN 24
/* What DOS programs end a text with. */
#define END_OF_TEXT '\x1a'

ScScanner sc_scanner_of(GBytes *text)
{
    return (ScScanner){g_bytes_get_data(text, NULL), g_bytes_get_size(text), .line = 1};
}

static int byte_at(const ScScanner *scanner, size_t ahead)
{
    return ahead < scanner->size - scanner->at ? (guchar)scanner->text[scanner->at + ahead] : EOF;
}

static bool ends_line(int byte)
{
    return byte == '\n' || byte == '\r' || byte == EOF;
}

static bool is_blank(int byte)
{
    return byte != EOF && (g_ascii_isspace(byte) || byte == END_OF_TEXT);
}

int sc_scanner_peek(ScScanner *scanner)
{
    for (bool in_comment = false;; scanner->at++) {
        const int byte = byte_at(scanner, 0);
        const int next = byte == EOF ? EOF : byte_at(scanner, 1);
        in_comment =
            (in_comment && !ends_line(byte)) || byte == ';' || (byte == '/' && next == '/');
        if (!in_comment && !is_blank(byte))
            return byte;
        scanner->line += byte == '\n' || (byte == '\r' && next != '\n');
    }
}

/* Up to a blank, or one of `stops`. */
static size_t word_length(ScScanner *scanner, const char *stops)
{
    size_t length = 0;
    for (int byte = sc_scanner_peek(scanner); byte > 0 && !is_blank(byte) && !strchr(stops, byte);)
        byte = byte_at(scanner, ++length);
    return length;
}

bool sc_scanner_fail(const ScScanner *scanner, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return sc_fail(error, SC_ERROR_INVALID, _("line %u: %s"), scanner->line, cause);
}

static bool fail_to_find(ScScanner *scanner, const char *wanted, GError **error)
{
    const int byte = sc_scanner_peek(scanner);
    if (byte == EOF)
        return sc_scanner_fail(scanner, error,
                               _("the file ends too early; it may have been cut off"));
    if (g_ascii_iscntrl(byte))
        return sc_scanner_fail(scanner, error, _("this is not the text of a Quake map"));
    const size_t length = word_length(scanner, "");
    g_autofree char *found =
        g_utf8_make_valid(scanner->text + scanner->at, (gssize)MIN(length, LONGEST_SHOWN));
    for (char *each = found; *each != '\0'; each++)
        *each = g_ascii_iscntrl(*each) ? '?' : *each;
    return sc_scanner_fail(scanner, error, _("expected %s, but found “%s”"), wanted, found);
}

bool sc_scanner_at_word(ScScanner *scanner, const char *start)
{
    return word_length(scanner, "") >= strlen(start) &&
           memcmp(scanner->text + scanner->at, start, strlen(start)) == 0;
}

bool sc_scanner_at_number(ScScanner *scanner)
{
    const int byte = sc_scanner_peek(scanner);
    return byte == '-' || byte == '.' || (byte != EOF && g_ascii_isdigit(byte));
}

bool sc_scanner_expect(ScScanner *scanner, char mark, GError **error)
{
    if (sc_scanner_peek(scanner) != mark) {
        g_autofree char *wanted = g_strdup_printf("“%c”", mark);
        return fail_to_find(scanner, wanted, error);
    }
    scanner->at++;
    return true;
}

bool sc_scanner_skip_past(ScScanner *scanner, char mark, GError **error)
{
    while (sc_scanner_peek(scanner) != mark && sc_scanner_peek(scanner) != EOF)
        scanner->at++;
    return sc_scanner_expect(scanner, mark, error);
}

static bool parse_in_place(char *word, double *number)
{
    char *end = NULL;
    *number = g_ascii_strtod(g_strdelimit(word, ",", '.'), &end);
    return end != word && *end == '\0' && fabs(*number) <= LARGEST_NUMBER;
}

bool sc_scanner_parse_number(const char *word, double *number)
{
    g_autofree char *copy = g_strdup(word);
    return parse_in_place(copy, number);
}

bool sc_scanner_number(ScScanner *scanner, double *number, GError **error)
{
    char word[LONGEST_NUMBER + 1] = {0};
    const size_t length = word_length(scanner, BRACKETS "/");
    if (length > 0 && length <= LONGEST_NUMBER)
        memcpy(word, scanner->text + scanner->at, length);
    if (!parse_in_place(word, number))
        return fail_to_find(scanner, _("a number"), error);
    scanner->at += length;
    return true;
}

/* A backslash before a quote escapes it, unless no other quote follows: a Windows path may end in
 * one. */
static bool quote_follows(const ScScanner *scanner, size_t ahead)
{
    while (!ends_line(byte_at(scanner, ahead)) && byte_at(scanner, ahead) != '"')
        ahead++;
    return byte_at(scanner, ahead) == '"';
}

char *sc_scanner_quoted(ScScanner *scanner, GError **error)
{
    if (!sc_scanner_expect(scanner, '"', error))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (; byte_at(scanner, 0) != '"'; scanner->at++) {
        if (ends_line(byte_at(scanner, 0))) {
            sc_scanner_fail(scanner, error, _("a quotation mark is not closed"));
            return NULL;
        }
        if (byte_at(scanner, 0) == '\\' && byte_at(scanner, 1) == '"' && quote_follows(scanner, 2))
            scanner->at++;
        g_string_append_c(text, scanner->text[scanner->at]);
    }
    scanner->at++;
    return g_string_free(g_steal_pointer(&text), FALSE);
}

char *sc_scanner_name(ScScanner *scanner, GError **error)
{
    if (sc_scanner_peek(scanner) == '"')
        return sc_scanner_quoted(scanner, error);
    const size_t length = word_length(scanner, "");
    if (length == 0) {
        fail_to_find(scanner, _("a texture’s name"), error);
        return NULL;
    }
    scanner->at += length;
    return g_strndup(scanner->text + scanner->at - length, length);
}
