#include "editor/play/game-command.h"

#include "model/base/error.h"

#include <glib/gi18n.h>
#include <string.h>

char *sc_expand_home(const char *path)
{
    return g_str_has_prefix(path, "~/") ? g_strconcat(g_get_home_dir(), path + 1, NULL)
                                        : g_strdup(path);
}

static bool append_value(GString *word, const char *name, const ScPlaceholder *placeholders,
                         GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (const ScPlaceholder *each = placeholders; each->name != NULL; each++) {
        g_string_append_printf(known, " {%s}", each->name);
        if (!g_str_equal(each->name, name))
            continue;
        if (each->value == NULL)
            return sc_fail(error, SC_ERROR_INVALID, "{%s}: %s", name, each->lacking);
        g_string_append(word, each->value);
        return true;
    }
    return sc_fail(error, SC_ERROR_INVALID, _("{%s} is not one of the placeholders:%s"), name,
                   known->str);
}

/* Other braces stay, such as those of JSON. */
static char *fill_in(const char *typed, const ScPlaceholder *placeholders, GError **error)
{
    const bool at_home = g_str_has_prefix(typed, "~/");
    g_autoptr(GString) word = g_string_new(at_home ? g_get_home_dir() : NULL);
    for (const char *next = typed + at_home; *next != '\0'; next++) {
        const size_t length = *next == '{' ? strspn(next + 1, G_CSET_a_2_z) : 0;
        if (length == 0 || next[length + 1] != '}') {
            g_string_append_c(word, *next);
            continue;
        }
        g_autofree char *name = g_strndup(next + 1, length);
        if (!append_value(word, name, placeholders, error))
            return NULL;
        next += length + 1;
    }
    return g_string_free(g_steal_pointer(&word), FALSE);
}

GStrv sc_game_command_words(const char *command, const ScPlaceholder *placeholders, GError **error)
{
    /* They would reach the program as arguments, which nobody means. */
    static const char *const operators[] = {"&&", "||", "|",  ";",    "&",
                                            "<",  ">",  ">>", "2>&1", NULL};
    g_auto(GStrv) typed = NULL;
    g_autoptr(GError) trouble = NULL;
    if (!g_shell_parse_argv(command, NULL, &typed, &trouble)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "%s",
                    trouble->code == G_SHELL_ERROR_EMPTY_STRING
                        ? _("There is no command to start")
                        : _("The command has a quote or a backslash that nothing closes"));
        return NULL;
    }
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (GStrv each = typed; *each != NULL; each++) {
        if (g_strv_contains(operators, *each)) {
            g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                        _("The command runs without a shell, so “%s” does not work. Put the steps "
                          "into a script, and start that"),
                        *each);
            return NULL;
        }
        g_autofree char *word = fill_in(*each, placeholders, error);
        if (word == NULL)
            return NULL;
        g_strv_builder_add(words, word);
    }
    return g_strv_builder_end(words);
}
