#include "reference.h"

#include "model/file/json.h"
#include "model/file/level-json.h"
#include "model/file/record-writer.h"

#define COLOR_PATTERN "^#[0-9a-fA-F]{6}$"
#define BASE64_PATTERN "^[A-Za-z0-9+/]*={0,2}$"

/* Returns `object`, like the next few. */
static json_object *with(json_object *object, const char *key, json_object *value)
{
    json_object_object_add(object, key, value);
    return object;
}

static json_object *with_text(json_object *object, const char *key, const char *text)
{
    return with(object, key, json_object_new_string(text));
}

static json_object *of_type(const char *type)
{
    return with_text(json_object_new_object(), "type", type);
}

static json_object *list_of(json_object *items)
{
    return with(of_type("array"), "items", items);
}

static json_object *whole_number(int64_t minimum, int64_t maximum)
{
    json_object *schema = with(of_type("integer"), "minimum", json_object_new_int64(minimum));
    return with(schema, "maximum", json_object_new_int64(maximum));
}

static json_object *record_of(ScKind kind)
{
    g_autofree char *pointer = g_strconcat("#/$defs/", sc_record_type(kind)->key, NULL);
    return with_text(json_object_new_object(), "$ref", pointer);
}

static json_object *choice_schema(const ScProperty *property)
{
    json_object *words = json_object_new_array();
    for (const ScChoice *choice = property->choices; choice->word != NULL; choice++)
        json_object_array_add(words, json_object_new_string(choice->word));
    const bool open = property->flags & SC_PROPERTY_OPEN_CHOICE;
    return with(of_type("string"), open ? "examples" : "enum", words);
}

/* For an array, that of one element. */
static json_object *value_schema(const ScProperty *property)
{
    switch (property->type) {
    case SC_VALUE_BOOL:
        return of_type("boolean");
    case SC_VALUE_INT:
        return whole_number((int64_t)property->min, (int64_t)property->max);
    case SC_VALUE_BITS:
        return whole_number(0, UINT32_MAX);
    case SC_VALUE_REFERENCE:
        return whole_number(property->flags & SC_PROPERTY_REQUIRED ? 1 : 0, SC_MAX_ID);
    case SC_VALUE_FLOAT:
        return with(with(of_type("number"), "minimum", sc_json_new_float(property->min)), "maximum",
                    sc_json_new_float(property->max));
    case SC_VALUE_COLOR:
        return with_text(of_type("string"), "pattern", COLOR_PATTERN);
    case SC_VALUE_CHOICE:
        return choice_schema(property);
    case SC_VALUE_TEXT:
        return of_type("string");
    case SC_VALUE_BYTES:
    case SC_VALUE_PAGES:
        if (property->flags & SC_PROPERTY_POINTS)
            return list_of(
                with(with(list_of(of_type("number")), "minItems", json_object_new_int(3)),
                     "maxItems", json_object_new_int(3)));
        return with_text(with_text(of_type("string"), "contentEncoding", "base64"), "pattern",
                         BASE64_PATTERN);
    case SC_VALUE_TEXTS:
        return list_of(of_type("string"));
    case SC_VALUE_MAP:
        return with(of_type("object"), "additionalProperties", of_type("string"));
    case SC_VALUE_LIST:
        return list_of(record_of(property->target));
    case SC_VALUE_RECORD:
        return record_of(property->target);
    }
    g_assert_not_reached();
}

static json_object *property_schema(ScKind kind, const ScProperty *property)
{
    json_object *schema = value_schema(property);
    if (property->count > 0) {
        schema = list_of(schema);
        if (!(property->flags & SC_PROPERTY_MAY_BE_SHORT))
            with(schema, "minItems", json_object_new_int(property->count));
        with(schema, "maxItems", json_object_new_int(property->count));
    }
    if (!(property->flags & SC_PROPERTY_REQUIRED)) {
        g_autoptr(GString) fallback = g_string_new(NULL);
        sc_property_write(property, sc_record_defaults(kind), fallback);
        with(schema, "default", json_tokener_parse(fallback->str));
    }
    g_autofree char *description = property->unit != NULL
                                       ? g_strdup_printf("%s (%s)", property->help, property->unit)
                                       : g_strdup(property->help);
    return with_text(schema, "description", description);
}

static json_object *record_schema(ScKind kind)
{
    json_object *members = json_object_new_object();
    json_object *required = json_object_new_array();
    if (sc_kind_is_listed(kind))
        with(members, "id", with_text(whole_number(0, SC_MAX_ID), "description", ID_HELP));
    for (const ScProperty *property = sc_record_type(kind)->properties; property->key; property++) {
        if (property->flags & SC_PROPERTY_DERIVED)
            continue;
        with(members, property->key, property_schema(kind, property));
        if (property->flags & SC_PROPERTY_REQUIRED)
            json_object_array_add(required, json_object_new_string(property->key));
    }
    json_object *schema = with_text(of_type("object"), "title", sc_record_type(kind)->label);
    return with(with(schema, "required", required), "properties", members);
}

static json_object *level_schema(void)
{
    json_object *members = json_object_new_object();
    json_object *records = json_object_new_object();
    with(members, "format", with_text(json_object_new_object(), "const", SC_FORMAT_NAME));
    with(members, "version", whole_number(1, SC_FORMAT_VERSION));
    for (ScKind kind = 0; kind < SC_KIND_COUNT; kind++) {
        if (sc_record_type(kind)->derived)
            continue;
        const char *key = sc_record_type(kind)->key;
        with(records, key, record_schema(kind));
        if (kind < SC_LEVEL_KIND_COUNT)
            with(members, key,
                 sc_kind_is_listed(kind) ? list_of(record_of(kind)) : record_of(kind));
    }
    json_object *schema = json_object_new_object();
    with_text(schema, "$schema", "https://json-schema.org/draft/2020-12/schema");
    with_text(schema, "$comment", "Generated from the property tables; do not edit.");
    with_text(schema, "title", "Sconce level");
    with_text(schema, "type", "object");
    with(schema, "required", json_tokener_parse("[\"format\"]"));
    return with(with(schema, "properties", members), "$defs", records);
}

/* A line for each key of a record. json-c's own layout differs between its versions. */
static void print(json_object *value, int depth, bool spread, GString *out)
{
    if (!json_object_is_type(value, json_type_object) || json_object_object_length(value) == 0) {
        g_string_append(out, sc_json_text(value));
        return;
    }
    const char *separator = "{";
    json_object_iter member;
    json_object_object_foreachC(value, member)
    {
        g_string_append_printf(out, "%s\n%*s\"%s\": ", separator, 2 * (depth + 1), "", member.key);
        if (spread)
            print(member.val, depth + 1, !g_str_equal(member.key, "properties"), out);
        else
            g_string_append(out, sc_json_text(member.val));
        separator = ",";
    }
    g_string_append_printf(out, "\n%*s}", 2 * depth, "");
}

char *schema_text(void)
{
    g_autoptr(json_object) schema = level_schema();
    GString *out = g_string_new(NULL);
    print(schema, 0, true, out);
    return g_string_free(g_string_append_c(out, '\n'), FALSE);
}
