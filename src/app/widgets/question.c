#include "app/widgets/question.h"

#include <adwaita.h>

#define MAX_LIST_HEIGHT 200

static void add_answer(AdwMessageDialog *dialog, const ScAnswer *answer)
{
    adw_message_dialog_add_response(dialog, answer->id, answer->label);
    if (answer->role == SC_ANSWER_DESTRUCTIVE)
        adw_message_dialog_set_response_appearance(dialog, answer->id, ADW_RESPONSE_DESTRUCTIVE);
    if (answer->role == SC_ANSWER_SUGGESTED)
        adw_message_dialog_set_response_appearance(dialog, answer->id, ADW_RESPONSE_SUGGESTED);
    if (answer->role == SC_ANSWER_SUGGESTED || answer->role == SC_ANSWER_DEFAULT)
        adw_message_dialog_set_default_response(dialog, answer->id);
}

GObject *sc_ask(GtkWindow *parent, const char *heading, const char *body, const ScAnswer *answers)
{
    /* The body may name a file, and a file's name need not be UTF-8. */
    g_autofree char *valid = g_utf8_make_valid(body, -1);
    GtkWidget *dialog = adw_message_dialog_new(parent, heading, valid);
    for (const ScAnswer *answer = answers; answer->id != NULL; answer++)
        add_answer(ADW_MESSAGE_DIALOG(dialog), answer);
    gtk_window_present(GTK_WINDOW(dialog));
    return G_OBJECT(dialog);
}

void sc_question_set_list(GObject *dialog, const char *lines)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", lines, "xalign", 0.0, "wrap", TRUE,
                                    "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy",
                     GTK_POLICY_NEVER, "overlay-scrolling", FALSE, "propagate-natural-height", TRUE,
                     "max-content-height", MAX_LIST_HEIGHT, NULL);
    adw_message_dialog_set_extra_child(ADW_MESSAGE_DIALOG(dialog), scroller);
}
