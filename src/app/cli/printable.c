#include "app/cli/printable.h"

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define REPLACEMENT 0xfffd

static bool is_control(gunichar character)
{
    /* Line and paragraph separators, and the embeddings, overrides and isolates of direction. */
    return g_unichar_iscntrl(character) || (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

char *sc_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *printable = g_string_new(NULL);
    for (const char *each = valid; *each != '\0'; each = g_utf8_next_char(each)) {
        const gunichar character = g_utf8_get_char(each);
        g_string_append_unichar(printable, is_control(character) ? REPLACEMENT : character);
    }
    return g_string_free(printable, FALSE);
}

static void print_message(const char *text)
{
    const bool ends_line = g_str_has_suffix(text, "\n");
    g_autofree char *line = g_strndup(text, strlen(text) - ends_line);
    g_autofree char *printable = sc_printable(line);
    const char *charset = NULL;
    g_get_console_charset(&charset);
    g_autofree char *converted =
        g_convert_with_fallback(printable, -1, charset, "UTF-8", "?", NULL, NULL, NULL);
    fprintf(stderr, "%s%s", converted != NULL ? converted : printable, ends_line ? "\n" : "");
}

void sc_print_messages_safely(void)
{
    g_set_printerr_handler(print_message);
}
