#include "app/widgets/question.h"

#include <adwaita.h>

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
