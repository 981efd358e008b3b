#include "model/file/record-reader.h"

#include "model/base/color.h"
#include "model/base/pages.h"
#include "model/level/overrides.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
#define QUOTED_CHARACTERS 40

/* Every message here continues a JSON path, so each caller can put its own part in front. */
static bool expected(const char *what, json_object *found, GError **error)
{
    const char *text = sc_json_text(found);
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)strnlen(text, QUOTED_CHARACTERS));
    return sc_fail(error, SC_ERROR_INVALID, _(": expected %s, found %s%s"), what, valid,
                   strlen(text) > QUOTED_CHARACTERS ? "…" : "");
}

static bool failed_at(size_t index, GError **error)
{
    g_prefix_error(error, "[%zu]", index);
    return false;
}

/* NULL for anything but a string of valid UTF-8 without NUL characters. */
static const char *text_of(json_object *value)
{
    if (!json_object_is_type(value, json_type_string))
        return NULL;
    const char *text = json_object_get_string(value);
    return g_utf8_validate_len(text, json_object_get_string_len(value), NULL) ? text : NULL;
}

static bool expected_text(json_object *found, GError **error)
{
    if (json_object_is_type(found, json_type_string))
        return sc_fail(error, SC_ERROR_INVALID,
                       _(": a text cannot hold a NUL character (\\u0000)"));
    return expected(_("a text"), found, error);
}

static bool read_number(const ScProperty *property, json_object *value, double *number,
                        GError **error)
{
    const bool whole = property->type != SC_VALUE_FLOAT;
    const bool numeric =
        json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double);
    *number = numeric ? json_object_get_double(value) : NAN;
    if (!isfinite(*number) || (whole && *number != floor(*number)))
        return expected(whole ? _("a whole number") : _("a number"), value, error);
    if (sc_property_check_number(property, *number, error))
        return true;
    g_prefix_error(error, ": ");
    return false;
}

static bool read_choice(const ScProperty *property, json_object *value, double *number,
                        GError **error)
{
    const char *word = text_of(value);
    for (int i = 0; word != NULL && property->choices[i].word != NULL; i++) {
        *number = i;
        if (g_ascii_strcasecmp(word, property->choices[i].word) == 0)
            return true;
    }
    *number = SC_UNKNOWN_CHOICE;
    if (word != NULL && (property->flags & SC_PROPERTY_OPEN_CHOICE))
        return true;
    g_autoptr(GString) words = g_string_new(NULL);
    for (const ScChoice *choice = property->choices; choice->word != NULL; choice++)
        g_string_append_printf(words, "%s\"%s\"", words->len > 0 ? " | " : "", choice->word);
    return expected(words->str, value, error);
}

static bool read_plain(const ScProperty *property, json_object *value, ScRecord *record, int index,
                       GError **error)
{
    double number = 0;
    if (property->type == SC_VALUE_COLOR) {
        const char *text = text_of(value);
        return (text != NULL &&
                sc_color_parse(text, SC_FIELD(ScColor, record, property) + index)) ||
               expected(_("a colour such as \"#ff9040\""), value, error);
    }
    if (property->type == SC_VALUE_BOOL) {
        if (!json_object_is_type(value, json_type_boolean))
            return expected(_("true or false"), value, error);
        number = json_object_get_boolean(value);
    } else if (property->type == SC_VALUE_CHOICE) {
        if (!read_choice(property, value, &number, error))
            return false;
    } else if (!read_number(property, value, &number, error)) {
        return false;
    }
    sc_property_set_number(property, record, index, number);
    return true;
}

static bool read_array(const ScProperty *property, json_object *value, ScRecord *record,
                       GError **error)
{
    const bool may_be_short = property->flags & SC_PROPERTY_MAY_BE_SHORT;
    const size_t maximum = property->count;
    const size_t length =
        json_object_is_type(value, json_type_array) ? json_object_array_length(value) : SIZE_MAX;
    if (length > maximum || (length < maximum && !may_be_short)) {
        g_autofree char *what = g_strdup_printf(
            may_be_short ? _("a list of up to %zu values") : _("a list of %zu values"), maximum);
        return expected(what, value, error);
    }
    for (size_t i = 0; i < length; i++) {
        if (!read_plain(property, json_object_array_get_idx(value, i), record, (int)i, error))
            return failed_at(i, error);
    }
    return true;
}

static bool read_bytes(json_object *value, GBytes **field, GError **error)
{
    if (!json_object_is_type(value, json_type_string))
        return expected(_("base64 text"), value, error);
    /* GLib's decoder skips whatever it does not understand, which would hide damage. */
    const char *text = json_object_get_string(value);
    const size_t length = json_object_get_string_len(value);
    const size_t digits = strspn(text, BASE64_DIGITS);
    const size_t padding = strspn(text + digits, "=");
    if (digits + padding != length || padding > 2 || length % 4 != 0)
        return sc_fail(error, SC_ERROR_INVALID,
                       _(": the base64 text is damaged or cut off at character %zu"), digits + 1);
    size_t size = 0;
    guchar *data = g_base64_decode(text, &size);
    sc_bytes_take(field, g_bytes_new_take(data, size));
    return true;
}

static bool read_pages(json_object *value, ScPages **field, GError **error)
{
    g_autoptr(GBytes) bytes = NULL;
    if (!read_bytes(value, &bytes, error))
        return false;
    *field =
        bytes != NULL ? sc_pages_new(g_bytes_get_data(bytes, NULL), sc_bytes_size(bytes)) : NULL;
    return true;
}

static bool read_points(json_object *value, GBytes **field, GError **error)
{
    static const ScProperty coordinate = {
        .type = SC_VALUE_FLOAT, .min = -SC_MAX_COORDINATE, .max = SC_MAX_COORDINATE};
    if (!json_object_is_type(value, json_type_array))
        return expected(_("a list"), value, error);
    const size_t count = json_object_array_length(value);
    g_autofree float *numbers = g_new(float, 3 * count);
    for (size_t i = 0; i < 3 * count; i++) {
        json_object *point = json_object_array_get_idx(value, i / 3);
        double number = 0;
        const bool is_point =
            json_object_is_type(point, json_type_array) && json_object_array_length(point) == 3;
        if (!(is_point ? read_number(&coordinate, json_object_array_get_idx(point, i % 3), &number,
                                     error)
                       : expected(_("a point such as [0, 1, 2]"), point, error)))
            return failed_at(i / 3, error);
        numbers[i] = (float)number + 0.0F;
    }
    sc_bytes_take(field, g_bytes_new_take(g_steal_pointer(&numbers), 3 * count * sizeof(float)));
    return true;
}

static GVariant *end_unless_empty(GVariantBuilder *builder)
{
    g_autoptr(GVariant) built = g_variant_ref_sink(g_variant_builder_end(builder));
    return g_variant_n_children(built) > 0 ? g_steal_pointer(&built) : NULL;
}

static bool read_texts(json_object *value, GVariant **field, GError **error)
{
    if (!json_object_is_type(value, json_type_array))
        return expected(_("a list of texts"), value, error);
    g_auto(GVariantBuilder) texts = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_STRING_ARRAY);
    for (size_t i = 0; i < json_object_array_length(value); i++) {
        json_object *entry = json_object_array_get_idx(value, i);
        if (text_of(entry) == NULL) {
            expected_text(entry, error);
            return failed_at(i, error);
        }
        g_variant_builder_add(&texts, "s", text_of(entry));
    }
    *field = end_unless_empty(&texts);
    return true;
}

static bool read_map(json_object *value, GVariant **field, GError **error)
{
    if (!json_object_is_type(value, json_type_object))
        return expected(_("an object"), value, error);
    g_auto(GVariantBuilder) map = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    json_object_iter entry;
    json_object_object_foreachC(value, entry)
    {
        if (text_of(entry.val) == NULL) {
            expected_text(entry.val, error);
            g_prefix_error(error, ".%s", entry.key);
            return false;
        }
        g_variant_builder_add(&map, "{ss}", entry.key, text_of(entry.val));
    }
    *field = end_unless_empty(&map);
    return true;
}

static bool read_list(ScKind kind, json_object *value, GPtrArray **field, GError **error)
{
    if (!json_object_is_type(value, json_type_array))
        return expected(_("a list"), value, error);
    g_autoptr(GPtrArray) list = sc_record_list_new();
    for (size_t i = 0; i < json_object_array_length(value); i++) {
        ScRecord *entry = sc_record_read(kind, json_object_array_get_idx(value, i), error);
        if (entry == NULL)
            return failed_at(i, error);
        g_ptr_array_add(list, entry);
    }
    *field = list->len > 0 ? g_steal_pointer(&list) : NULL;
    return true;
}

static bool read_overrides(ScKind kind, json_object *value, ScRecord **field, GError **error)
{
    g_autoptr(ScRecord) overrides = sc_record_read(kind, value, error);
    if (overrides == NULL)
        return false;
    for (const ScProperty *each = sc_record_type(kind)->properties; each->key; each++) {
        if (json_object_object_get_ex(value, each->key, NULL))
            overrides->named |= sc_record_overrides_bit(kind, each);
    }
    *field = json_object_object_length(value) > 0 ? g_steal_pointer(&overrides) : NULL;
    return true;
}

static bool read_value(const ScProperty *property, json_object *value, ScRecord *record,
                       GError **error)
{
    sc_property_release(property, record);
    switch (property->type) {
    case SC_VALUE_TEXT:
        sc_text_set(SC_FIELD(char *, record, property), text_of(value));
        return text_of(value) != NULL || expected_text(value, error);
    case SC_VALUE_BYTES:
        return (property->flags & SC_PROPERTY_POINTS ? read_points : read_bytes)(
            value, SC_FIELD(GBytes *, record, property), error);
    case SC_VALUE_PAGES:
        return read_pages(value, SC_FIELD(ScPages *, record, property), error);
    case SC_VALUE_TEXTS:
        return read_texts(value, SC_FIELD(GVariant *, record, property), error);
    case SC_VALUE_MAP:
        return read_map(value, SC_FIELD(GVariant *, record, property), error);
    case SC_VALUE_LIST:
        return read_list(property->target, value, SC_FIELD(GPtrArray *, record, property), error);
    case SC_VALUE_RECORD:
        return read_overrides(property->target, value, SC_FIELD(ScRecord *, record, property),
                              error);
    default:
        return property->count > 0 ? read_array(property, value, record, error)
                                   : read_plain(property, value, record, 0, error);
    }
}

static bool read_member(ScRecord *record, const char *key, json_object *value,
                        GVariantBuilder *unknown, GError **error)
{
    static const ScProperty id_property = {"id", .type = SC_VALUE_REFERENCE,
                                           .offset = offsetof(ScRecord, id)};
    const bool is_id = sc_kind_is_listed(record->kind) && g_str_equal(key, id_property.key);
    const ScProperty *property = is_id ? &id_property : sc_record_property(record->kind, key);
    if (property != NULL && !read_value(property, value, record, error)) {
        g_prefix_error(error, ".%s", key);
        return false;
    }
    if (property == NULL || (property->type == SC_VALUE_CHOICE &&
                             sc_property_number(property, record, 0) == SC_UNKNOWN_CHOICE))
        g_variant_builder_add(unknown, "{ss}", key, sc_json_text(value));
    return true;
}

ScRecord *sc_record_read(ScKind kind, json_object *object, GError **error)
{
    if (!json_object_is_type(object, json_type_object)) {
        expected(_("an object"), object, error);
        return NULL;
    }
    g_autoptr(ScRecord) record = sc_record_new(kind);
    g_auto(GVariantBuilder) unknown = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    json_object_iter member;
    json_object_object_foreachC(object, member)
    {
        if (!read_member(record, member.key, member.val, &unknown, error))
            return NULL;
    }
    record->unknown = end_unless_empty(&unknown);
    return g_steal_pointer(&record);
}

/* Text that is not JSON as a whole is taken for a string, so words and colours need no quotes. */
static json_object *parse_loosely(const ScProperty *property, const char *text)
{
    /* People type ".5" and "+2", which JSON lacks. */
    char *end = NULL;
    const double number = g_ascii_strtod(text, &end);
    const bool numeric = property->type == SC_VALUE_FLOAT || property->type == SC_VALUE_INT;
    if (numeric && end != text && *end == '\0')
        return json_object_new_double_s(number, text);
    const bool bare_array = property->count > 0 && text[0] != '[';
    g_autofree char *wrapped = g_strdup_printf(bare_array ? "[[%s]]" : "[%s]", text);
    g_autoptr(json_object) parsed = json_tokener_parse(wrapped);
    if (property->type == SC_VALUE_TEXT || parsed == NULL || json_object_array_length(parsed) != 1)
        return json_object_new_string(text);
    return json_object_get(json_object_array_get_idx(parsed, 0));
}

static bool no_such_key(const ScRecordType *type, const char *key, GError **error)
{
    g_autoptr(GString) keys = g_string_new(NULL);
    for (const ScProperty *property = type->properties; property->key; property++) {
        if (!(property->flags & SC_PROPERTY_DERIVED))
            g_string_append_printf(keys, "%s%s", keys->len > 0 ? ", " : "", property->key);
    }
    return sc_fail(error, SC_ERROR_INVALID, _("%s: “%s” has no such key; it has %s"), key,
                   type->key, keys->str);
}

bool sc_record_set_from_text(ScRecord *record, const char *key, const char *text, GError **error)
{
    const ScProperty *property = sc_record_property(record->kind, key);
    if (property == NULL)
        return no_such_key(sc_record_type(record->kind), key, error);
    g_autoptr(json_object) value = parse_loosely(property, text);
    if (read_value(property, value, record, error))
        return true;
    g_prefix_error(error, "%s", key);
    return false;
}
