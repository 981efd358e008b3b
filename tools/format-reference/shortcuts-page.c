/* The manual's list of keys, from the window's own table. */
#include "reference.h"

#include "app/actions/shortcuts.h"

/* GTK's own labels differ between its versions. */
static char *label_of(const char *accelerator)
{
    const char *closing = strrchr(accelerator, '>');
    const char *name = closing != NULL ? closing + 1 : accelerator;
    GString *label = g_string_new_len(accelerator, name - accelerator);
    const gunichar character = gdk_keyval_to_unicode(gdk_keyval_from_name(name));
    if (g_unichar_isgraph(character))
        g_string_append_unichar(label, g_unichar_toupper(character));
    else
        g_string_append_printf(label, "%c%s", g_ascii_toupper(name[0]), name + 1);
    g_string_replace(label, "Control", "Ctrl", 0);
    g_string_replace(label, "<", "", 0);
    g_string_replace(label, ">", "+", 0);
    g_string_replace(label, "_", " ", 0);
    return g_string_free(label, FALSE);
}

static void append_row(GString *page, const ScShortcut *shortcut)
{
    g_string_append_printf(page, "| %s |", shortcut->title);
    if (shortcut->mouse != NULL)
        g_string_append_printf(page, " %s", shortcut->mouse);
    g_auto(GStrv) keys = g_strsplit(sc_text(shortcut->keys), " ", -1);
    for (size_t i = 0; keys[i] != NULL; i++) {
        g_autofree char *label = label_of(keys[i]);
        g_string_append_printf(page, " `%s`", label);
    }
    g_string_append(page, " |\n");
}

char *shortcut_tables_text(void)
{
    GString *page = g_string_new(NULL);
    size_t count;
    const ScShortcut *shortcuts = sc_shortcuts(&count);
    for (const ScShortcut *each = shortcuts; each < shortcuts + count; each++) {
        if (each->keys == NULL && each->mouse == NULL)
            g_string_append_printf(page, "\n## %s\n\n| For | Press |\n|---|---|\n", each->title);
        else
            append_row(page, each);
    }
    return g_string_free(page, FALSE);
}
