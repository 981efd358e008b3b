#include "reference.h"

#include "model/file/record-writer.h"

/* A longer default goes below its table. */
#define LONGEST_DEFAULT_IN_A_CELL 30

static void append_value(const ScProperty *property, GString *out)
{
    static const char *const names[] = {
        [SC_VALUE_BOOL] = "boolean",        [SC_VALUE_INT] = "whole number",
        [SC_VALUE_BITS] = "32-bit mask",    [SC_VALUE_FLOAT] = "number",
        [SC_VALUE_COLOR] = "colour",        [SC_VALUE_CHOICE] = "",
        [SC_VALUE_REFERENCE] = "id in",     [SC_VALUE_TEXT] = "text",
        [SC_VALUE_BYTES] = "base64",        [SC_VALUE_PAGES] = "base64",
        [SC_VALUE_TEXTS] = "list of texts", [SC_VALUE_MAP] = "object of texts",
        [SC_VALUE_LIST] = "list of",        [SC_VALUE_RECORD] = "object with some keys of",
    };
    const bool may_be_short = property->flags & SC_PROPERTY_MAY_BE_SHORT;
    if (property->count > 0)
        g_string_append_printf(out, "%s%d ", may_be_short ? "up to " : "", property->count);
    if (property->type == SC_VALUE_REFERENCE && property->count > 0)
        g_string_append(out, "ids in");
    else
        g_string_append_printf(out, "%s%s",
                               property->flags & SC_PROPERTY_POINTS ? "list of points"
                                                                    : names[property->type],
                               property->count > 0 ? "s" : "");
    if (property->type == SC_VALUE_INT || property->type == SC_VALUE_FLOAT)
        g_string_append_printf(out, ", %.10g to %.10g", property->min, property->max);
    if (property->unit != NULL)
        g_string_append_printf(out, " %s", property->unit);
    if (property->type == SC_VALUE_REFERENCE || property->type == SC_VALUE_LIST ||
        property->type == SC_VALUE_RECORD) {
        const char *target = sc_record_type(property->target)->key;
        g_string_append_printf(out, " [%s](#%s)", target, target);
    }
    for (const ScChoice *choice = property->choices; choice && choice->word != NULL; choice++)
        g_string_append_printf(out, "%s`%s`", choice > property->choices ? ", " : "", choice->word);
}

static void append_default(ScKind kind, const ScProperty *property, GString *out, GString *notes)
{
    g_autoptr(GString) json = g_string_new(NULL);
    sc_property_write(property, sc_record_defaults(kind), json);
    if (property->flags & SC_PROPERTY_REQUIRED) {
        g_string_append(out, "required");
    } else if (sc_property_is_empty(property, sc_record_defaults(kind))) {
        g_string_append(out, "none");
    } else if (json->len <= LONGEST_DEFAULT_IN_A_CELL) {
        g_string_append_printf(out, "`%s`", json->str);
    } else {
        g_string_append(out, "below");
        g_string_replace(json, "}, {", "},\n  {", 0);
        g_string_append_printf(notes, "\"%s\": %s\n", property->key, json->str);
    }
}

/* The first kind of node that has the same row, or else `kind` itself. */
static ScKind first_with(ScKind kind, const ScProperty *property)
{
    for (ScKind earlier = SC_KIND_GROUP; earlier < MIN(kind, SC_LEVEL_KIND_COUNT); earlier++) {
        const ScProperty *other = sc_record_property(earlier, property->key);
        if (other != NULL && !g_str_equal(property->key, "name") &&
            g_str_equal(other->help, property->help) && other->type == property->type &&
            g_strcmp0(other->fallback, property->fallback) == 0 &&
            other->flags == property->flags && other->count == property->count &&
            other->min == property->min && other->max == property->max)
            return earlier;
    }
    return kind;
}

static void append_shared_keys(ScKind kind, GString *out)
{
    for (ScKind earlier = 0; earlier < kind; earlier++) {
        const char *separator = "\nAlso ";
        for (const ScProperty *each = sc_record_type(kind)->properties; each->key; each++) {
            if ((each->flags & SC_PROPERTY_DERIVED) || first_with(kind, each) != earlier)
                continue;
            g_string_append_printf(out, "%s`%s`", separator, each->key);
            separator = ", ";
        }
        const char *key = sc_record_type(earlier)->key;
        if (separator[0] == ',')
            g_string_append_printf(out, ", as in [%s](#%s).\n", key, key);
    }
}

static void append_table(ScKind kind, GString *out)
{
    const ScRecordType *type = sc_record_type(kind);
    const char *place = kind < SC_FIRST_LISTED_KIND ? "one object"
                        : sc_kind_is_listed(kind)   ? "a list of objects"
                                                    : "an entry of a list inside another record";
    g_string_append_printf(out, "\n### %s\n\n%s: %s.\n\n", type->key, type->label, place);
    g_string_append(out, "| Key | Value | Default | Meaning |\n|---|---|---|---|\n");
    if (sc_kind_is_listed(kind))
        g_string_append(out, "| `id` | whole number | | " ID_HELP " |\n");
    g_autoptr(GString) notes = g_string_new(NULL);
    for (const ScProperty *property = type->properties; property->key; property++) {
        if ((property->flags & SC_PROPERTY_DERIVED) || first_with(kind, property) != kind)
            continue;
        g_string_append_printf(out, "| `%s` | ", property->key);
        append_value(property, out);
        g_string_append(out, " | ");
        append_default(kind, property, out, notes);
        g_string_append_printf(out, " | %s |\n", property->help);
    }
    append_shared_keys(kind, out);
    if (notes->len > 0)
        g_string_append_printf(out, "\n```\n%s```\n", notes->str);
}

char *key_tables_text(void)
{
    GString *out = g_string_new(NULL);
    for (ScKind kind = 0; kind < SC_KIND_COUNT; kind++) {
        if (!sc_record_type(kind)->derived)
            append_table(kind, out);
    }
    return g_string_free(out, FALSE);
}
