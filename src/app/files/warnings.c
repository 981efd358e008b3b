#include "app/files/warnings.h"

#include <glib/gi18n.h>

#define MOST_SHOWN 6

void sc_show_warnings(ScWorkspace *workspace, const char *heading, char *const *warnings,
                      guint count)
{
    g_autoptr(GString) body = g_string_new(NULL);
    for (guint i = 0; i < MIN(count, MOST_SHOWN); i++)
        g_string_append_printf(body, "%s%s", i > 0 ? "\n\n" : "", warnings[i]);
    if (count > MOST_SHOWN) {
        const guint rest = count - MOST_SHOWN;
        g_string_append(body, "\n\n");
        g_string_append_printf(body, ngettext("And %u more.", "And %u more.", rest), rest);
    }
    sc_workspace_alert(workspace, heading, body->str);
}
