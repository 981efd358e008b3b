/* The words, texts and marks of an FGD file. */
#pragma once

#include "editor/exchange/map/scanner.h"

typedef enum {
    SC_TOKEN_END,
    SC_TOKEN_WORD, /* also a number */
    SC_TOKEN_TEXT, /* without its quotes; texts with + between them are one */
    SC_TOKEN_MARK,
    SC_TOKEN_FAULT, /* its text says what is wrong, and it is the last */
} ScTokenKind;

typedef struct {
    ScScanner scanner;
    /* The present token. */
    ScTokenKind kind;
    GString *text; /* valid UTF-8 */
    guint line;
    bool starts_line;
} ScTokens;

/* At the first token. `text` must outlive them. */
ScTokens sc_tokens_of(GBytes *text);
void sc_tokens_clear(ScTokens *tokens);
void sc_tokens_next(ScTokens *tokens);

bool sc_tokens_are_over(const ScTokens *tokens);
bool sc_tokens_at(const ScTokens *tokens, char mark);
/* Passes the mark, if it is the present token. */
bool sc_tokens_accept(ScTokens *tokens, char mark);
/* The present token's text, which is then passed. */
char *sc_tokens_take(ScTokens *tokens);

/* Messages name the line. `wanted` is translated. */
bool sc_tokens_fail(const ScTokens *tokens, const char *wanted, GError **error);
bool sc_tokens_expect(ScTokens *tokens, char mark, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScTokens, sc_tokens_clear)
