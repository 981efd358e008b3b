#include "editor/exchange/fgd/tokens.h"

#include "model/base/error.h"

#include <glib/gi18n.h>
#include <string.h>

#define MARKS "@=:,()[]{}"
#define LONGEST_SHOWN 24 /* characters */

static int byte_at(const ScScanner *scanner, size_t ahead)
{
    return ahead < scanner->size - scanner->at ? (guchar)scanner->text[scanner->at + ahead] : EOF;
}

static void set_fault(ScTokens *tokens, const char *cause)
{
    tokens->kind = SC_TOKEN_FAULT;
    g_string_assign(tokens->text, cause);
}

/* A backslash before a quote escapes it, unless no other quote follows on the line: a Windows path
 * may end in one. */
static bool is_escaped_quote(const ScScanner *scanner)
{
    if (byte_at(scanner, 0) != '\\' || byte_at(scanner, 1) != '"')
        return false;
    size_t ahead = 2;
    while (byte_at(scanner, ahead) > 0 && strchr("\"\r\n", byte_at(scanner, ahead)) == NULL)
        ahead++;
    return byte_at(scanner, ahead) == '"';
}

/* It may run over several lines. */
static bool read_quoted(ScTokens *tokens)
{
    ScScanner *scanner = &tokens->scanner;
    for (scanner->at++; byte_at(scanner, 0) != '"'; scanner->at++) {
        scanner->at += is_escaped_quote(scanner);
        const int byte = byte_at(scanner, 0);
        if (byte == EOF || byte == '\0') {
            set_fault(tokens, _("a quotation mark is not closed"));
            return false;
        }
        if (byte == '\r' && byte_at(scanner, 1) == '\n')
            continue;
        scanner->line += byte == '\r' || byte == '\n';
        g_string_append_c(tokens->text, byte == '\r' ? '\n' : (char)byte);
    }
    scanner->at++;
    return true;
}

static void read_text(ScTokens *tokens)
{
    tokens->kind = SC_TOKEN_TEXT;
    while (read_quoted(tokens)) {
        ScScanner ahead = tokens->scanner;
        if (sc_scanner_peek(&ahead) != '+')
            return;
        ahead.at++;
        tokens->scanner = ahead;
        if (sc_scanner_peek(&ahead) != '"')
            return;
        tokens->scanner = ahead;
    }
}

static void read_word(ScTokens *tokens)
{
    ScScanner *scanner = &tokens->scanner;
    tokens->kind = SC_TOKEN_WORD;
    for (int byte = byte_at(scanner, 0); byte > ' ' && strchr(MARKS "\"", byte) == NULL &&
                                         (byte != '/' || byte_at(scanner, 1) != '/');
         byte = byte_at(scanner, 0)) {
        g_string_append_c(tokens->text, (char)byte);
        scanner->at++;
    }
    if (tokens->text->len == 0)
        set_fault(tokens, _("this is not the text of an FGD file"));
}

void sc_tokens_next(ScTokens *tokens)
{
    if (tokens->kind == SC_TOKEN_FAULT)
        return;
    ScScanner *scanner = &tokens->scanner;
    const guint last_line = scanner->line;
    const int byte = sc_scanner_peek(scanner);
    tokens->line = scanner->line;
    tokens->starts_line = scanner->line != last_line;
    g_string_truncate(tokens->text, 0);
    if (byte == EOF) {
        tokens->kind = SC_TOKEN_END;
    } else if (byte == '"') {
        read_text(tokens);
    } else if (byte != '\0' && strchr(MARKS, byte) != NULL) {
        tokens->kind = SC_TOKEN_MARK;
        g_string_append_c(tokens->text, (char)byte);
        scanner->at++;
    } else {
        read_word(tokens);
    }
    g_autofree char *valid = g_utf8_make_valid(tokens->text->str, -1);
    g_string_assign(tokens->text, valid);
}

ScTokens sc_tokens_of(GBytes *text)
{
    ScTokens tokens = {sc_scanner_of(text), .text = g_string_new(NULL)};
    sc_tokens_next(&tokens);
    return tokens;
}

void sc_tokens_clear(ScTokens *tokens)
{
    g_string_free(tokens->text, TRUE);
}

bool sc_tokens_are_over(const ScTokens *tokens)
{
    return tokens->kind == SC_TOKEN_END || tokens->kind == SC_TOKEN_FAULT;
}

bool sc_tokens_at(const ScTokens *tokens, char mark)
{
    return tokens->kind == SC_TOKEN_MARK && tokens->text->str[0] == mark;
}

bool sc_tokens_accept(ScTokens *tokens, char mark)
{
    const bool found = sc_tokens_at(tokens, mark);
    if (found)
        sc_tokens_next(tokens);
    return found;
}

char *sc_tokens_take(ScTokens *tokens)
{
    char *text = g_strdup(tokens->text->str);
    sc_tokens_next(tokens);
    return text;
}

bool sc_tokens_fail(const ScTokens *tokens, const char *wanted, GError **error)
{
    const ScScanner place = {.line = tokens->line};
    const char *text = tokens->text->str;
    if (tokens->kind == SC_TOKEN_FAULT)
        return sc_scanner_fail(&place, error, "%s", text);
    if (tokens->kind == SC_TOKEN_END)
        return sc_scanner_fail(&place, error,
                               _("the file ends too early; it may have been cut off"));
    g_autofree char *found = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST_SHOWN));
    for (char *each = found; *each != '\0'; each++)
        *each = g_ascii_iscntrl(*each) ? ' ' : *each;
    return sc_scanner_fail(&place, error, _("expected %s, but found “%s”"), wanted, found);
}

bool sc_tokens_expect(ScTokens *tokens, char mark, GError **error)
{
    if (sc_tokens_accept(tokens, mark))
        return true;
    g_autofree char *wanted = g_strdup_printf("“%c”", mark);
    return sc_tokens_fail(tokens, wanted, error);
}
