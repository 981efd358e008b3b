#include "app/files/warnings.h"

#include "app/widgets/question.h"

#include <glib/gi18n.h>

#define MAX_SHOWN 6

static void append_some(GString *body, char *const *texts, guint count, const char *separator)
{
    for (guint i = 0; i < MIN(count, MAX_SHOWN); i++)
        g_string_append_printf(body, "%s%s", i > 0 ? separator : "", texts[i]);
    if (count > MAX_SHOWN) {
        const guint rest = count - MAX_SHOWN;
        g_string_append(body, separator);
        g_string_append_printf(body, ngettext("And %u more.", "And %u more.", rest), rest);
    }
}

void sc_show_warnings(ScWorkspace *workspace, const char *heading, char *const *warnings,
                      guint count)
{
    g_autoptr(GString) body = g_string_new(NULL);
    append_some(body, warnings, count, "\n\n");
    sc_workspace_alert(workspace, heading, body->str);
}

/* What is allowed is what was shown, so a long list shows the folders that it reaches into. */
static GPtrArray *places_of(char *const *paths)
{
    GPtrArray *places = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const bool many = g_strv_length((GStrv)paths) > MAX_SHOWN;
    for (size_t i = 0; paths[i] != NULL; i++) {
        g_autofree char *folder = g_path_get_dirname(paths[i]);
        g_autofree char *place =
            many ? g_strdup_printf(_("Files in %s"), folder) : g_strdup(paths[i]);
        if (!g_hash_table_contains(seen, place)) {
            g_hash_table_add(seen, place);
            g_ptr_array_add(places, g_steal_pointer(&place));
        }
    }
    return places;
}

GObject *sc_ask_to_allow(ScWorkspace *workspace, char *const *paths)
{
    g_autoptr(GString) body = g_string_new(_(
        "The scene names files outside its own folder. If you allow them, they become part of the "
        "level and of its exports."));
    g_autoptr(GPtrArray) places = places_of(paths);
    append_some(g_string_append(body, "\n\n"), (char *const *)places->pdata, places->len, "\n");
    const ScAnswer answers[] = {
        {"close", _("_Leave Them Out"), SC_ANSWER_DEFAULT}, {"allow", _("_Allow")}, {0}};
    return sc_ask(workspace->window, _("Read Other Files?"), body->str, answers);
}
