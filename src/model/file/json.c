#include "model/file/json.h"

#include "model/base/size-limits.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define UTF8_MARK "\xef\xbb\xbf"
#define LFS_POINTER_START "version https://git-lfs"
/* Up to here every whole number is exact in a float. */
#define LARGEST_EXACT_FLOAT 16777216.0F

static bool starts_with(GBytes *bytes, const char *mark)
{
    const size_t length = strlen(mark);
    return g_bytes_get_size(bytes) >= length &&
           memcmp(g_bytes_get_data(bytes, NULL), mark, length) == 0;
}

GBytes *sc_bytes_as_utf8(GBytes *bytes, GError **error)
{
    const size_t size = g_bytes_get_size(bytes);
    if (starts_with(bytes, UTF8_MARK))
        return g_bytes_new_from_bytes(bytes, strlen(UTF8_MARK), size - strlen(UTF8_MARK));
    if (!starts_with(bytes, "\xff\xfe") && !starts_with(bytes, "\xfe\xff"))
        return g_bytes_ref(bytes);
    size_t written = 0;
    char *text = g_convert(g_bytes_get_data(bytes, NULL), (gssize)size, "UTF-8", "UTF-16", NULL,
                           &written, NULL);
    if (text == NULL)
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                            _("its UTF-16 text is damaged or cut off"));
    return text != NULL ? g_bytes_new_take(text, written) : NULL;
}

bool sc_check_not_lfs_pointer(GBytes *bytes, GError **error)
{
    return !starts_with(bytes, LFS_POINTER_START) ||
           sc_fail(error, SC_ERROR_INVALID,
                   _("this is only a Git LFS pointer; fetch the file with “git lfs pull”"));
}

static json_object *fail_at(const char *text, size_t offset, const char *cause, GError **error)
{
    size_t line = 1;
    for (size_t i = 0; i < offset; i++)
        line += text[i] == '\n';
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID, _("line %zu: %s"), line, cause);
    return NULL;
}

static json_object *parse_utf8(const char *text, size_t size, GError **error)
{
    const char *invalid = NULL;
    if (!g_utf8_validate_len(text, size, &invalid))
        return fail_at(text, invalid - text, _("this is not UTF-8 text"), error);

    json_tokener *tokener = json_tokener_new_ex(SC_MAX_JSON_DEPTH);
    g_autoptr(json_object) root = json_tokener_parse_ex(tokener, text, (int)size);
    enum json_tokener_error status = json_tokener_get_error(tokener);
    const size_t end = json_tokener_get_parse_end(tokener);
    if (status == json_tokener_continue) {
        /* A comment on the last line is still open. */
        root = json_tokener_parse_ex(tokener, "\n", 1);
        status = json_tokener_get_error(tokener);
    }
    json_tokener_free(tokener);

    if (status == json_tokener_continue)
        return fail_at(text, end, _("the file ends too early; it may have been cut off"), error);
    if (status != json_tokener_success) {
        g_autofree char *cause =
            g_strdup_printf(_("this is not valid JSON (%s)"), json_tokener_error_desc(status));
        return fail_at(text, end, cause, error);
    }
    if (!json_object_is_type(root, json_type_object))
        return fail_at(text, 0, _("expected a JSON object"), error);
    if (end < size)
        return fail_at(text, end, _("there is more text after the closing brace"), error);
    return g_steal_pointer(&root);
}

/* json-c has no limit of its own. Every object or list opens with a bracket, and every further
 * value follows a comma; those within strings are counted too, which errs on the safe side. */
static bool check_counts(const char *text, size_t size, GError **error)
{
    size_t brackets = 0;
    size_t commas = 0;
    for (size_t i = 0; i < size; i++) {
        brackets += text[i] == '{' || text[i] == '[';
        commas += text[i] == ',';
    }
    if (brackets > SC_MAX_JSON_CONTAINERS)
        return sc_fail(error, SC_ERROR_UNSUPPORTED, _("it has over %d objects and lists"),
                       SC_MAX_JSON_CONTAINERS);
    return brackets + commas <= SC_MAX_JSON_VALUES ||
           sc_fail(error, SC_ERROR_UNSUPPORTED, _("it has over %d values"), SC_MAX_JSON_VALUES);
}

json_object *sc_json_parse_object(GBytes *bytes, GError **error)
{
    g_autoptr(GBytes) utf8 = sc_bytes_as_utf8(bytes, error);
    if (utf8 == NULL || !sc_check_not_lfs_pointer(utf8, error))
        return NULL;
    const size_t size = g_bytes_get_size(utf8);
    if (size == 0) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, _("the file is empty"));
        return NULL;
    }
    const char *text = g_bytes_get_data(utf8, NULL);
    if (!sc_check_file_size(size, error) || !check_counts(text, size, error))
        return NULL;
    return parse_utf8(text, size, error);
}

const char *sc_json_text(json_object *value)
{
    return json_object_to_json_string_ext(value,
                                          JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
}

void sc_json_append_string(GString *out, const char *text)
{
    g_autoptr(json_object) value = json_object_new_string(text);
    g_string_append(out, sc_json_text(value));
}

static void format_float(float value, char text[G_ASCII_DTOSTR_BUF_SIZE])
{
    static const char *const formats[] = {"%.6g", "%.7g", "%.8g", "%.9g"};
    if (fabsf(value) <= LARGEST_EXACT_FLOAT && value == truncf(value)) {
        g_snprintf(text, G_ASCII_DTOSTR_BUF_SIZE, "%d", (int)value);
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, formats[i], value);
        if ((float)g_ascii_strtod(text, NULL) == value)
            return;
    }
}

void sc_json_append_float(GString *out, float value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    format_float(value, text);
    g_string_append(out, text);
}

json_object *sc_json_new_float(float value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    format_float(value, text);
    return json_object_new_double_s(value, text);
}
