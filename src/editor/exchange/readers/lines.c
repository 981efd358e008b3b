#include "editor/exchange/readers/lines.h"

#include "model/file/json.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define BLANKS " \t\f\v"
/* Of a number; a longer word is none. */
#define MAX_DIGITS 400

bool sc_lines_open(ScLines *lines, GBytes *file, GError **error)
{
    *lines = (ScLines){sc_bytes_as_utf8(file, error), .buffer = g_string_new(NULL)};
    if (lines->text == NULL)
        return false;
    size_t size = 0;
    const char *data = g_bytes_get_data(lines->text, &size);
    while (size > 0 && data[size - 1] == '\0')
        size--;
    return size == 0 || memchr(data, '\0', size) == NULL ||
           sc_fail(error, SC_ERROR_INVALID, _("this is not UTF-8 text"));
}

void sc_lines_clear(ScLines *lines)
{
    g_clear_pointer(&lines->text, g_bytes_unref);
    if (lines->buffer != NULL)
        g_string_free(g_steal_pointer(&lines->buffer), TRUE);
}

static void append_line(ScLines *lines)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(lines->text, &size);
    size_t end = lines->next;
    while (end < size && data[end] != '\n' && data[end] != '\r')
        end++;
    size_t last = end;
    while (last > lines->next && g_ascii_isspace(data[last - 1]))
        last--;
    g_string_append_len(lines->buffer, data + lines->next, (gssize)(last - lines->next));
    lines->next = end + 1 + (end + 1 < size && data[end] == '\r' && data[end + 1] == '\n');
    lines->number++;
}

bool sc_lines_next(ScLines *lines)
{
    GString *line = lines->buffer;
    while (lines->next < g_bytes_get_size(lines->text)) {
        g_string_truncate(line, 0);
        append_line(lines);
        const size_t indent = strspn(line->str, BLANKS);
        /* A comment may well end in a Windows folder. */
        while (line->len > 0 && line->str[line->len - 1] == '\\' && line->str[indent] != '#' &&
               lines->next < g_bytes_get_size(lines->text)) {
            line->str[line->len - 1] = ' ';
            append_line(lines);
        }
        char *end = lines->keyword = line->str + strspn(line->str, BLANKS);
        for (; *end != '\0' && !g_ascii_isspace(*end); end++)
            *end = g_ascii_tolower(*end);
        lines->rest = end + strspn(end, BLANKS);
        if (end > lines->keyword) {
            *end = '\0';
            return true;
        }
    }
    return false;
}

bool sc_lines_at_end(const ScLines *lines)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(lines->text, &size);
    size_t next = lines->next;
    while (next < size && g_ascii_isspace(data[next]))
        next++;
    return next >= size;
}

char *sc_take_word(char **text)
{
    char *word = *text;
    if (*word == '\0' || *word == '#')
        return NULL;
    char *end = word + strcspn(word, BLANKS);
    *text = end + strspn(end, BLANKS);
    *end = '\0';
    return word;
}

/* Exporters that follow the locale write a decimal comma, and old Windows ones "1.#QNAN". */
static bool parse_number(const char *word, size_t length, float *number)
{
    char plain[MAX_DIGITS + 1];
    if (length == 0 || length > MAX_DIGITS)
        return false;
    for (size_t i = 0; i < length; i++)
        plain[i] = (char)(word[i] == ',' ? '.' : word[i]);
    plain[length] = '\0';
    char *end = NULL;
    *number = (float)g_ascii_strtod(plain, &end);
    if (end > plain && end[-1] == '.' && *end == '#')
        *number = NAN;
    return end > plain && (*end == '\0' || *end == '#' || isnan(*number));
}

int sc_take_numbers(char **text, float *numbers, int max)
{
    int count = 0;
    for (float number; count < max; numbers[count++] = number) {
        const size_t length = strcspn(*text, BLANKS);
        if (!parse_number(*text, length, &number))
            break;
        const bool commented = !isnan(number) && memchr(*text, '#', length) != NULL;
        *text += commented ? strcspn(*text, "#") : length + strspn(*text + length, BLANKS);
    }
    return count;
}
