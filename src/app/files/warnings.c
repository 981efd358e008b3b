#include "app/files/warnings.h"

#include "app/widgets/question.h"

#include <glib/gi18n.h>

#define MAX_SHOWN 6

void sc_show_warnings(ScWorkspace *workspace, const char *heading, char *const *warnings,
                      guint count)
{
    g_autoptr(GString) body = g_string_new(NULL);
    for (guint i = 0; i < MIN(count, MAX_SHOWN); i++)
        g_string_append_printf(body, "%s%s", i > 0 ? "\n\n" : "", warnings[i]);
    if (count > MAX_SHOWN) {
        const guint rest = count - MAX_SHOWN;
        g_string_append(body, "\n\n");
        g_string_append_printf(body, ngettext("And %u more.", "And %u more.", rest), rest);
    }
    sc_workspace_alert(workspace, heading, body->str);
}

static GObject *ask(ScWorkspace *workspace, const char *body, char *const *paths)
{
    /* Nothing is allowed unseen. The pieces of a kit name the same file many times. */
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; paths[i] != NULL; i++) {
        g_autofree char *shown = g_filename_display_name(paths[i]);
        if (g_hash_table_add(seen, paths[i]))
            g_string_append_printf(list, "%s%s", i > 0 ? "\n" : "", shown);
    }
    const ScAnswer answers[] = {
        {"leave", _("_Leave Them Out"), SC_ANSWER_DEFAULT}, {"allow", _("_Allow")}, {0}};
    GObject *dialog = sc_ask(sc_workspace_window(workspace), _("Read Other Files?"), body, answers);
    sc_question_set_list(dialog, list->str);
    return dialog;
}

GObject *sc_ask_to_allow(ScWorkspace *workspace, char *const *paths)
{
    return ask(workspace,
               _("The scene names files outside its own folder. If you allow them, they become "
                 "part of the level and of its exports."),
               paths);
}

GObject *sc_ask_to_allow_for_actor(ScWorkspace *workspace, char *const *paths)
{
    return ask(workspace,
               _("The model names files outside its own folder. If you allow them, they show on "
                 "the actor whenever it is loaded on this computer."),
               paths);
}
