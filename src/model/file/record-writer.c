#include "model/file/record-writer.h"

#include "model/base/color.h"
#include "model/base/pages.h"
#include "model/file/json.h"
#include "model/level/overrides.h"

static void write_plain(const ScProperty *property, const ScRecord *record, int index, GString *out)
{
    if (property->type == SC_VALUE_COLOR) {
        char text[SC_COLOR_TEXT_SIZE];
        sc_color_format(SC_FIELD(const ScColor, record, property)[index], text);
        g_string_append_printf(out, "\"%s\"", text);
        return;
    }
    const double number = sc_property_number(property, record, index);
    if (property->type == SC_VALUE_BOOL)
        g_string_append(out, number != 0 ? "true" : "false");
    else if (property->type == SC_VALUE_FLOAT)
        sc_json_append_float(out, (float)number);
    else if (property->type == SC_VALUE_CHOICE)
        g_string_append_printf(out, "\"%s\"", property->choices[(int)number].word);
    else
        g_string_append_printf(out, "%" G_GINT64_FORMAT, (gint64)number);
}

static void write_array(const ScProperty *property, const ScRecord *record, GString *out)
{
    int length = property->count;
    if (property->type != SC_VALUE_COLOR && (property->flags & SC_PROPERTY_MAY_BE_SHORT)) {
        while (length > 0 && sc_property_number(property, record, length - 1) == 0)
            length--;
    }
    g_string_append_c(out, '[');
    for (int i = 0; i < length; i++) {
        g_string_append(out, i > 0 ? ", " : "");
        write_plain(property, record, i, out);
    }
    g_string_append_c(out, ']');
}

static void write_bytes(GBytes *bytes, GString *out)
{
    g_autofree char *text = NULL;
    if (bytes != NULL)
        text = g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_string_append_c(out, '"');
    g_string_append(out, sc_text(text));
    g_string_append_c(out, '"');
}

static void write_pages(const ScPages *pages, GString *out)
{
    g_autoptr(GBytes) bytes = sc_pages_join(pages);
    write_bytes(bytes, out);
}

static void write_points(GBytes *bytes, GString *out)
{
    g_string_append_c(out, '[');
    for (size_t i = 0; i < sc_bytes_size(bytes) / sizeof(float); i++) {
        g_string_append(out, i == 0 ? "[" : i % 3 == 0 ? ", [" : ", ");
        sc_json_append_float(out, ((const float *)g_bytes_get_data(bytes, NULL))[i]);
        g_string_append(out, i % 3 == 2 ? "]" : "");
    }
    g_string_append_c(out, ']');
}

static size_t entry_count(GVariant *entries)
{
    return entries != NULL ? g_variant_n_children(entries) : 0;
}

static void write_texts(GVariant *texts, ScLayout layout, GString *out)
{
    const bool a_line_each = layout == SC_LAYOUT_TEXT_A_LINE;
    g_string_append_c(out, '[');
    for (size_t i = 0; i < entry_count(texts); i++) {
        const char *text = NULL;
        g_variant_get_child(texts, i, "&s", &text);
        if (i > 0)
            g_string_append(out, a_line_each ? "," : ", ");
        if (a_line_each)
            g_string_append(out, "\n    ");
        sc_json_append_string(out, text);
    }
    g_string_append(out, a_line_each && texts != NULL ? "\n  ]" : "]");
}

/* Starts an object's next member; `out` ends in the opening brace before the first. */
static void separate(GString *out)
{
    if (out->str[out->len - 1] != '{')
        g_string_append(out, ", ");
}

static void write_free_key(const char *key, GString *out)
{
    separate(out);
    sc_json_append_string(out, key);
    g_string_append(out, ": ");
}

static void write_map(GVariant *map, GString *out)
{
    g_string_append_c(out, '{');
    for (size_t i = 0; i < entry_count(map); i++) {
        const char *key = NULL;
        const char *value = NULL;
        g_variant_get_child(map, i, "{&s&s}", &key, &value);
        write_free_key(key, out);
        sc_json_append_string(out, value);
    }
    g_string_append_c(out, '}');
}

static void write_list(const GPtrArray *list, GString *out)
{
    g_string_append_c(out, '[');
    for (guint i = 0; i < sc_record_list_length(list); i++) {
        g_string_append(out, i > 0 ? ", " : "");
        sc_record_write(list->pdata[i], SC_LAYOUT_ONE_LINE, out);
    }
    g_string_append_c(out, ']');
}

static void write_record(const ScRecord *record, ScLayout layout, bool overrides, GString *out);

static void write_value(const ScProperty *property, const ScRecord *record, ScLayout layout,
                        GString *out)
{
    switch (property->type) {
    case SC_VALUE_TEXT:
        sc_json_append_string(out, sc_text(*SC_FIELD(char *const, record, property)));
        break;
    case SC_VALUE_BYTES:
        (property->flags & SC_PROPERTY_POINTS ? write_points : write_bytes)(
            *SC_FIELD(GBytes *const, record, property), out);
        break;
    case SC_VALUE_PAGES:
        write_pages(*SC_FIELD(ScPages *const, record, property), out);
        break;
    case SC_VALUE_TEXTS:
        write_texts(*SC_FIELD(GVariant *const, record, property), layout, out);
        break;
    case SC_VALUE_MAP:
        write_map(*SC_FIELD(GVariant *const, record, property), out);
        break;
    case SC_VALUE_LIST:
        write_list(*SC_FIELD(GPtrArray *const, record, property), out);
        break;
    case SC_VALUE_RECORD:
        if (sc_property_is_empty(property, record))
            g_string_append(out, "{}");
        else
            write_record(*SC_FIELD(ScRecord *const, record, property), layout, true, out);
        break;
    default:
        if (property->count > 0)
            write_array(property, record, out);
        else
            write_plain(property, record, 0, out);
    }
}

void sc_property_write(const ScProperty *property, const ScRecord *record, GString *out)
{
    write_value(property, record, SC_LAYOUT_ONE_LINE, out);
}

static bool holds_unknown_choice(const ScProperty *property, const ScRecord *record)
{
    return property->type == SC_VALUE_CHOICE &&
           sc_property_number(property, record, 0) == SC_UNKNOWN_CHOICE;
}

static bool is_written(const ScProperty *property, const ScRecord *record)
{
    if ((property->flags & SC_PROPERTY_DERIVED) || holds_unknown_choice(property, record))
        return false;
    const bool optional =
        sc_record_type(record->kind)->sparse ||
        (property->type != SC_VALUE_TEXTS && sc_property_is_empty(property, record));
    return !optional || !sc_property_equal(property, record, sc_record_defaults(record->kind));
}

static void write_unknown(const ScRecord *record, GString *out)
{
    for (size_t i = 0; i < entry_count(record->unknown); i++) {
        const char *key = NULL;
        const char *json = NULL;
        g_variant_get_child(record->unknown, i, "{&s&s}", &key, &json);
        /* An unknown word is dropped once the user has chosen a known one. */
        const ScProperty *property = sc_record_property(record->kind, key);
        if (property != NULL && !holds_unknown_choice(property, record))
            continue;
        write_free_key(key, out);
        g_string_append(out, json);
    }
}

static void write_record(const ScRecord *record, ScLayout layout, bool overrides, GString *out)
{
    g_string_append_c(out, '{');
    if (record->id != SC_NO_ID)
        g_string_append_printf(out, "\"id\": %u", record->id);
    const ScProperty *property = sc_record_type(record->kind)->properties;
    for (; property->key; property++) {
        if (!(overrides ? sc_record_overrides_name(record, property)
                        : is_written(property, record)))
            continue;
        separate(out);
        g_string_append_c(out, '"');
        g_string_append(out, property->key);
        g_string_append(out, "\": ");
        write_value(property, record, layout, out);
    }
    write_unknown(record, out);
    g_string_append_c(out, '}');
}

void sc_record_write(const ScRecord *record, ScLayout layout, GString *out)
{
    write_record(record, layout, false, out);
}
