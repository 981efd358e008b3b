/* Plain questions. Later versions of libadwaita replace their class, which is hidden here. */
#pragma once

#include <gtk/gtk.h>

typedef enum {
    SC_ANSWER_PLAIN,
    SC_ANSWER_DEFAULT,   /* Enter gives it */
    SC_ANSWER_SUGGESTED, /* the default, and highlighted */
    SC_ANSWER_DESTRUCTIVE,
} ScAnswerRole;

typedef struct {
    const char *id;
    const char *label; /* translated, with a mnemonic */
    ScAnswerRole role;
} ScAnswer;

/* Shows plain text, and a button for each answer before the empty one. The dialog that is returned
 * emits "response" with the id of the answer, or "close" if it is dismissed. */
GObject *sc_ask(GtkWindow *parent, const char *heading, const char *body, const ScAnswer *answers);
/* Puts lines of text under a question's body, where they scroll if there are many. */
void sc_question_set_list(GObject *dialog, const char *lines);
