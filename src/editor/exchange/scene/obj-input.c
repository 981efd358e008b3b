#include "editor/exchange/scene/obj-input.h"

#include <stdbool.h>
#include <string.h>

#define FEWEST_CORNERS 3

typedef struct {
    const char *start, *end;
} Span;

/* Takes the next word off a line. It is empty at the line's end. */
static Span next_word(Span *line)
{
    while (line->start < line->end && g_ascii_isspace(*line->start))
        line->start++;
    const char *start = line->start;
    while (line->start < line->end && !g_ascii_isspace(*line->start))
        line->start++;
    return (Span){start, line->start};
}

/* Takes the next line off the text, with those that a backslash joins to it. */
static Span next_line(Span *text)
{
    Span line = {text->start, text->start};
    do {
        const char *end = memchr(text->start, '\n', text->end - text->start);
        line.end = end != NULL ? end : text->end;
        text->start = end != NULL ? end + 1 : text->end;
    } while (text->start < text->end && line.end > line.start && line.end[-1] == '\\');
    return line;
}

/* Takes the first word off a line. Returns its letter if it has just one, and otherwise 0. */
static char take_letter(Span *line)
{
    const Span word = next_word(line);
    return word.end - word.start == 1 ? *word.start : '\0';
}

static int count_slashes(Span word)
{
    int count = 0;
    for (const char *each = word.start; each < word.end; each++)
        count += *each == '/';
    return count;
}

/* Whether it has too few corners, or a last one that is not written like the first. */
static bool is_unfinished_face(Span line)
{
    if (take_letter(&line) != 'f')
        return false;
    const Span first = next_word(&line);
    Span last = first;
    int corners = 0;
    for (Span word = first; word.start < word.end && *word.start != '#'; word = next_word(&line)) {
        last = word;
        corners++;
    }
    return corners < FEWEST_CORNERS || count_slashes(last) < count_slashes(first) ||
           (!g_ascii_isdigit(last.end[-1]) && g_ascii_isdigit(first.end[-1]));
}

/* Corners count from 1, or backwards from the latest vertex. One may name a later vertex. */
static void mark_corners(Span line, size_t vertices_so_far, bool *used, size_t vertices)
{
    for (Span word = next_word(&line); word.start < word.end; word = next_word(&line)) {
        const gint64 number = g_ascii_strtoll(word.start, NULL, 10);
        const gint64 index = number < 0 ? (gint64)vertices_so_far + number : number - 1;
        if (index >= 0 && index < (gint64)vertices)
            used[index] = true;
    }
}

static size_t count_unused(Span text)
{
    size_t vertices = 0;
    for (Span rest = text; rest.start < rest.end;) {
        Span line = next_line(&rest);
        vertices += take_letter(&line) == 'v';
    }
    g_autofree bool *used = g_new0(bool, vertices);
    size_t so_far = 0;
    for (Span rest = text; rest.start < rest.end;) {
        Span line = next_line(&rest);
        const char letter = take_letter(&line);
        so_far += letter == 'v';
        if (letter == 'f' || letter == 'l' || letter == 'p')
            mark_corners(line, so_far, used, vertices);
    }
    size_t unused = 0;
    for (size_t i = 0; i < vertices; i++)
        unused += !used[i];
    return unused;
}

void sc_obj_input_check_end(GBytes **text, ScNotes *notes)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(*text, &size);
    if (size == 0)
        return;
    Span whole = {data, data + size};
    Span last = whole;
    for (Span rest = whole; rest.start < rest.end;)
        last = next_line(&rest);
    if (is_unfinished_face(last)) {
        sc_notes_count(notes, SC_NOTE_UNFINISHED_FACE, 1);
        whole.end = last.start;
    }
    sc_notes_count(notes, SC_NOTE_UNUSED_VERTICES, count_unused(whole));
    g_autoptr(GBytes) given = *text;
    *text = g_bytes_new_from_bytes(given, 0, whole.end - whole.start);
}
