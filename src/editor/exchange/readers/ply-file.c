#include "editor/exchange/readers/ply-file.h"

#include "editor/exchange/readers/lines.h"
#include "model/file/json.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

#define NO_TYPE (-1)

typedef enum {
    UNSIGNED,
    SIGNED,
    REAL
} NumberKind;

static const struct {
    const char *name, *sized_name;
    size_t size;
    NumberKind kind;
    double white;
} types[] = {
    {"uchar", "uint8", 1, UNSIGNED, UINT8_MAX},
    {"char", "int8", 1, SIGNED, INT8_MAX},
    {"ushort", "uint16", 2, UNSIGNED, UINT16_MAX},
    {"short", "int16", 2, SIGNED, UINT8_MAX},
    {"uint", "uint32", 4, UNSIGNED, UINT8_MAX},
    {"int", "int32", 4, SIGNED, UINT8_MAX},
    {"float", "float32", 4, REAL, 1},
    {"double", "float64", 8, REAL, 1},
};

typedef struct {
    const char *next, *end;
    bool binary, big_endian;
    bool damaged; /* a word of the data is no number */
    GString *word;
} Input;

static void free_column(ScPlyColumn *column)
{
    g_clear_pointer(&column->ends, g_array_unref);
    g_array_unref(column->values);
    g_free(column->name);
    g_free(column);
}

static void free_element(ScPlyElement *element)
{
    g_ptr_array_unref(element->columns);
    g_free(element->name);
    g_free(element);
}

void sc_ply_file_free(ScPlyFile *file)
{
    g_ptr_array_unref(file->comments);
    g_ptr_array_unref(file->elements);
    g_free(file);
}

static int type_named(const char *name)
{
    for (int i = 0; name != NULL && i < (int)G_N_ELEMENTS(types); i++) {
        if (g_str_equal(name, types[i].name) || g_str_equal(name, types[i].sized_name))
            return i;
    }
    return NO_TYPE;
}

/* Without blanks at either end. NULL at the end of the file. */
static char *read_line(Input *input)
{
    const char *start = input->next;
    const char *stop = start;
    if (start == input->end)
        return NULL;
    while (stop < input->end && *stop != '\n' && *stop != '\r')
        stop++;
    const bool pair = input->end - stop >= 2 && stop[0] == '\r' && stop[1] == '\n';
    input->next = stop == input->end ? stop : stop + 1 + pair;
    return g_strstrip(g_strndup(start, stop - start));
}

static bool add_column(ScPlyElement *element, char *declaration)
{
    const char *word = sc_take_word(&declaration);
    const bool list = g_strcmp0(word, "list") == 0;
    const int length_type = list ? type_named(sc_take_word(&declaration)) : 0;
    const int type = type_named(list ? sc_take_word(&declaration) : word);
    if (type == NO_TYPE || length_type == NO_TYPE)
        return false;
    ScPlyColumn *column = g_new(ScPlyColumn, 1);
    *column = (ScPlyColumn){g_ascii_strdown(declaration, -1),
                            g_array_new(FALSE, FALSE, sizeof(double)),
                            list ? g_array_new(FALSE, FALSE, sizeof(guint)) : NULL,
                            types[type].white,
                            type,
                            length_type};
    g_ptr_array_add(element->columns, column);
    return true;
}

static bool read_declaration(Input *input, ScPlyFile *file, char *line)
{
    const char *keyword = sc_take_word(&line);
    if (g_strcmp0(keyword, "format") == 0) {
        input->binary = g_str_has_prefix(line, "binary");
        input->big_endian = g_str_has_prefix(line, "binary_big_endian");
    } else if (g_strcmp0(keyword, "comment") == 0) {
        g_ptr_array_add(file->comments, g_strdup(line));
    } else if (g_strcmp0(keyword, "element") == 0) {
        ScPlyElement *element = g_new(ScPlyElement, 1);
        element->name = g_strdup(sc_take_word(&line));
        element->count = g_ascii_strtoull(line, NULL, 10);
        element->columns = g_ptr_array_new_with_free_func((GDestroyNotify)free_column);
        g_ptr_array_add(file->elements, element);
    } else if (g_strcmp0(keyword, "property") == 0) {
        return file->elements->len > 0 &&
               add_column(file->elements->pdata[file->elements->len - 1], line);
    }
    return true;
}

static bool read_header(Input *input, ScPlyFile *file, GError **error)
{
    for (guint number = 1;; number++) {
        g_autofree char *line = read_line(input);
        if (line == NULL || (number == 1 && g_ascii_strcasecmp(line, "ply") != 0))
            return sc_fail(error, SC_ERROR_INVALID, _("it has no whole PLY header"));
        if (g_str_equal(line, "end_header"))
            return true;
        if (!read_declaration(input, file, line))
            return sc_fail(error, SC_ERROR_INVALID,
                           _("line %u: this property has no element, or an unknown type"), number);
    }
}

static bool read_binary(Input *input, int type, double *value)
{
    const size_t size = types[type].size;
    if ((size_t)(input->end - input->next) < size)
        return false;
    union {
        guint64 bits;
        double real;
    } wide = {0};
    for (size_t i = 0; i < size; i++)
        wide.bits = wide.bits << 8U | (guint8)input->next[input->big_endian ? i : size - 1 - i];
    input->next += size;
    const union {
        guint32 bits;
        float real;
    } narrow = {(guint32)wide.bits};
    const double range = ldexp(1, 8 * (int)size);
    *value = (double)wide.bits;
    if (types[type].kind == REAL)
        *value = size == sizeof(float) ? narrow.real : wide.real;
    else if (types[type].kind == SIGNED && *value >= range / 2)
        *value -= range;
    return true;
}

static bool read_value(Input *input, int type, double *value)
{
    if (input->binary)
        return read_binary(input, type, value);
    while (input->next < input->end && g_ascii_isspace(*input->next))
        input->next++;
    g_string_truncate(input->word, 0);
    for (; input->next < input->end && !g_ascii_isspace(*input->next); input->next++)
        g_string_append_c(input->word, *input->next == ',' ? '.' : *input->next);
    char *end = NULL;
    *value = g_ascii_strtod(input->word->str, &end);
    input->damaged = input->word->len > 0 && end == input->word->str;
    return end > input->word->str;
}

static bool read_row(Input *input, const ScPlyElement *element)
{
    for (guint i = 0; i < element->columns->len; i++) {
        ScPlyColumn *column = element->columns->pdata[i];
        double length = 1;
        if (column->ends != NULL && !read_value(input, column->length_type, &length))
            return false;
        for (guint64 read = 0; (double)read < length; read++) {
            double value = 0;
            if (!read_value(input, column->type, &value))
                return false;
            g_array_append_val(column->values, value);
        }
        if (column->ends != NULL)
            g_array_append_val(column->ends, column->values->len);
    }
    return true;
}

static bool read_data(Input *input, const ScPlyFile *file, GError **error)
{
    for (guint i = 0; i < file->elements->len; i++) {
        const ScPlyElement *element = file->elements->pdata[i];
        for (guint64 row = 0; element->columns->len > 0 && row < element->count; row++) {
            if (!read_row(input, element))
                return sc_fail(error, SC_ERROR_INVALID, "%s",
                               input->damaged
                                   ? _("the file is damaged: it has a word among its numbers")
                                   : _("the file ends too early; it may have been cut off"));
        }
    }
    return true;
}

ScPlyFile *sc_ply_file_parse(GBytes *bytes, GError **error)
{
    g_autoptr(GBytes) plain = sc_bytes_as_utf8(bytes, error);
    if (plain == NULL)
        return NULL;
    g_autoptr(ScPlyFile) file = g_new(ScPlyFile, 1);
    *file = (ScPlyFile){g_ptr_array_new_with_free_func((GDestroyNotify)free_element),
                        g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GString) word = g_string_new(NULL);
    size_t size = 0;
    const char *data = g_bytes_get_data(plain, &size);
    Input input = {data, size > 0 ? data + size : data, .word = word};
    return read_header(&input, file, error) && read_data(&input, file, error)
               ? g_steal_pointer(&file)
               : NULL;
}

const ScPlyElement *sc_ply_element(const ScPlyFile *file, const char *name)
{
    for (guint i = 0; i < file->elements->len; i++) {
        const ScPlyElement *element = file->elements->pdata[i];
        if (g_strcmp0(element->name, name) == 0 && element->count > 0)
            return element;
    }
    return NULL;
}

const ScPlyColumn *sc_ply_column(const ScPlyElement *element, const char *names, bool list)
{
    g_auto(GStrv) wanted = g_strsplit(names, " ", -1);
    for (guint i = 0; element != NULL && i < element->columns->len; i++) {
        const ScPlyColumn *column = element->columns->pdata[i];
        if ((column->ends != NULL) == list &&
            g_strv_contains((const char *const *)wanted, column->name))
            return column;
    }
    return NULL;
}

const double *sc_ply_row(const ScPlyColumn *column, guint row, guint *count)
{
    guint start = row;
    *count = 1;
    if (column->ends != NULL) {
        start = row > 0 ? g_array_index(column->ends, guint, row - 1) : 0;
        *count = g_array_index(column->ends, guint, row) - start;
    }
    return *count > 0 ? &g_array_index(column->values, double, start) : NULL;
}
