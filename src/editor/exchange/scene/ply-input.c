#include "editor/exchange/scene/ply-input.h"

#include "model/error.h"

#include <glib/gi18n.h>
#include <stdint.h>
#include <string.h>

#define HEADER_END "end_header"
/* Assimp takes a first data byte of 10 for the header's line end, each version in its own way. So
 * binary data gets one harmless byte in front, as an element that Assimp reads and ignores. */
#define PADDING_ELEMENT "element edge 1\r\nproperty uchar padding\r\n"
#define PADDING_BYTE '\1'
#define MAX_WORDS 4

typedef struct {
    guint64 count;
    GArray *fields; /* Field */
} Element;

/* Sizes are in bytes, as a binary file stores them. */
typedef struct {
    size_t length_size; /* 0 unless it is a list */
    size_t size;
} Field;

typedef struct {
    const char *next, *end;
    bool binary, big_endian;
    bool has_faces;
    bool padded;
    GArray *elements; /* Element */
} Reader;

static size_t size_of_type(const char *type)
{
    if (strstr(type, "char") != NULL || g_str_has_suffix(type, "8"))
        return sizeof(uint8_t);
    if (strstr(type, "short") != NULL || g_str_has_suffix(type, "16"))
        return sizeof(uint16_t);
    if (g_str_equal(type, "double") || g_str_has_suffix(type, "64"))
        return sizeof(double);
    return sizeof(uint32_t);
}

/* Without blanks at either end. NULL at the end of the file. */
static char *read_line(Reader *reader)
{
    const char *start = reader->next;
    const char *stop = start;
    if (start == reader->end)
        return NULL;
    while (stop < reader->end && *stop != '\n' && *stop != '\r')
        stop++;
    const bool pair = reader->end - stop >= 2 && stop[0] == '\r' && stop[1] == '\n';
    reader->next = stop == reader->end ? stop : stop + 1 + pair;
    return g_strstrip(g_strndup(start, stop - start));
}

static void read_declaration(Reader *reader, char *line)
{
    const char *words[MAX_WORDS];
    char *rest = NULL;
    for (int i = 0; i < MAX_WORDS; i++) {
        const char *word = strtok_r(i == 0 ? line : NULL, " \t", &rest);
        words[i] = word != NULL ? word : "";
    }
    if (g_str_equal(words[0], "format")) {
        reader->binary = g_str_has_prefix(words[1], "binary");
        reader->big_endian = g_str_equal(words[1], "binary_big_endian");
    } else if (g_str_equal(words[0], "element")) {
        const Element element = {g_ascii_strtoull(words[2], NULL, 10),
                                 g_array_new(FALSE, FALSE, sizeof(Field))};
        g_array_append_val(reader->elements, element);
        if (element.count > 0 &&
            (g_str_equal(words[1], "face") || g_str_equal(words[1], "tristrips")))
            reader->has_faces = true;
    } else if (g_str_equal(words[0], "property") && reader->elements->len > 0) {
        const bool list = g_str_equal(words[1], "list");
        const Field field = {list ? size_of_type(words[2]) : 0, size_of_type(words[list ? 3 : 1])};
        g_array_append_val(
            g_array_index(reader->elements, Element, reader->elements->len - 1).fields, field);
    }
}

/* Passes one value. `number` is meant only for the length of a list. */
static bool read_value(Reader *reader, size_t size, guint64 *number)
{
    *number = 0;
    if (reader->binary) {
        if ((size_t)(reader->end - reader->next) < size)
            return false;
        for (size_t i = 0; i < size; i++)
            *number = *number << 8U | (guint8)reader->next[reader->big_endian ? i : size - 1 - i];
        reader->next += size;
        return true;
    }
    while (reader->next < reader->end && g_ascii_isspace(*reader->next))
        reader->next++;
    const char *start = reader->next;
    for (; reader->next < reader->end && g_ascii_isdigit(*reader->next); reader->next++)
        *number = *number * 10 + g_ascii_digit_value(*reader->next);
    while (reader->next < reader->end && !g_ascii_isspace(*reader->next))
        reader->next++;
    return reader->next > start;
}

static bool pass_element(Reader *reader, const Element *element)
{
    for (guint64 entry = 0; element->fields->len > 0 && entry < element->count; entry++) {
        for (guint i = 0; i < element->fields->len; i++) {
            const Field field = g_array_index(element->fields, Field, i);
            guint64 length = 1;
            if (field.length_size > 0 && !read_value(reader, field.length_size, &length))
                return false;
            for (guint64 value = 0; length > 0; length--) {
                if (!read_value(reader, field.size, &value))
                    return false;
            }
        }
    }
    return true;
}

static bool read_header(Reader *reader, GString *header, GError **error)
{
    for (bool first = true;; first = false) {
        g_autofree char *line = read_line(reader);
        if (line == NULL || (first && g_ascii_strcasecmp(line, "ply") != 0))
            return sc_fail(error, SC_ERROR_INVALID, _("it has no whole PLY header"));
        if (reader->binary && reader->elements->len == 0 && g_str_has_prefix(line, "element")) {
            g_string_append(header, PADDING_ELEMENT);
            reader->padded = true;
        }
        if (line[0] != '\0')
            g_string_append(g_string_append(header, line), "\r\n");
        if (g_str_equal(line, HEADER_END))
            return true;
        read_declaration(reader, line);
    }
}

static bool check_data(Reader reader, GError **error)
{
    if (!reader.has_faces)
        return sc_fail(error, SC_ERROR_UNSUPPORTED,
                       _("it holds points but no faces; make a mesh of them first"));
    for (guint i = 0; i < reader.elements->len; i++) {
        if (!pass_element(&reader, &g_array_index(reader.elements, Element, i)))
            return sc_fail(error, SC_ERROR_INVALID,
                           _("the file ends too early; it may have been cut off"));
    }
    return true;
}

static void clear_element(gpointer data)
{
    g_array_unref(((Element *)data)->fields);
}

GBytes *sc_ply_input_prepare(GBytes *file, GError **error)
{
    g_autoptr(GArray) elements = g_array_new(FALSE, FALSE, sizeof(Element));
    g_array_set_clear_func(elements, clear_element);
    size_t size = 0;
    const char *data = g_bytes_get_data(file, &size);
    Reader reader = {data, size > 0 ? data + size : data, .elements = elements};
    g_autoptr(GString) out = g_string_new(NULL);
    if (!read_header(&reader, out, error) || !check_data(reader, error))
        return NULL;
    if (reader.padded)
        g_string_append_c(out, PADDING_BYTE);
    g_string_append_len(out, reader.next, reader.end - reader.next);
    /* Assimp misses a last line that has no end. */
    g_string_append(out, reader.binary ? "" : "\n");
    return g_string_free_to_bytes(g_steal_pointer(&out));
}
