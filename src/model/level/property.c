#include "model/level/property.h"

#include "model/base/color.h"
#include "model/level/record.h"

#include <glib/gi18n.h>
#include <string.h>

int sc_property_length(const ScProperty *property)
{
    return MAX(property->count, 1);
}

bool sc_property_is_shared(const ScProperty *property)
{
    return property->type >= SC_VALUE_TEXT;
}

static gpointer shared_value(const ScProperty *property, const ScRecord *record)
{
    return *SC_FIELD(const gpointer, record, property);
}

bool sc_property_is_empty(const ScProperty *property, const ScRecord *record)
{
    if (property->type == SC_VALUE_REFERENCE)
        return *SC_FIELD(const ScId, record, property) == SC_NO_ID;
    return sc_property_is_shared(property) && shared_value(property, record) == NULL;
}

static size_t field_size(const ScProperty *property)
{
    if (sc_property_is_shared(property))
        return sizeof(gpointer);
    size_t one = sizeof(int32_t);
    if (property->type == SC_VALUE_BOOL)
        one = sizeof(bool);
    else if (property->type == SC_VALUE_COLOR)
        one = sizeof(ScColor);
    return one * sc_property_length(property);
}

double sc_property_number(const ScProperty *property, const ScRecord *record, int index)
{
    switch (property->type) {
    case SC_VALUE_BOOL:
        return SC_FIELD(const bool, record, property)[index];
    case SC_VALUE_INT:
    case SC_VALUE_CHOICE:
        return SC_FIELD(const int32_t, record, property)[index];
    case SC_VALUE_BITS:
    case SC_VALUE_REFERENCE:
        return SC_FIELD(const uint32_t, record, property)[index];
    case SC_VALUE_FLOAT:
        return SC_FIELD(const float, record, property)[index];
    default:
        g_return_val_if_reached(0);
    }
}

void sc_property_set_number(const ScProperty *property, ScRecord *record, int index, double value)
{
    switch (property->type) {
    case SC_VALUE_BOOL:
        SC_FIELD(bool, record, property)[index] = value != 0;
        break;
    case SC_VALUE_INT:
    case SC_VALUE_CHOICE:
        SC_FIELD(int32_t, record, property)[index] = (int32_t)value;
        break;
    case SC_VALUE_BITS:
    case SC_VALUE_REFERENCE:
        SC_FIELD(uint32_t, record, property)[index] = (uint32_t)value;
        break;
    case SC_VALUE_FLOAT:
        SC_FIELD(float, record, property)[index] = (float)value;
        break;
    default:
        g_return_if_reached();
    }
}

static bool lists_equal(const GPtrArray *a, const GPtrArray *b)
{
    if (a->len != b->len)
        return false;
    for (guint i = 0; i < a->len; i++) {
        if (!sc_record_equal(a->pdata[i], b->pdata[i]))
            return false;
    }
    return true;
}

static bool shared_values_equal(ScValueType type, gconstpointer a, gconstpointer b)
{
    if (a == b || a == NULL || b == NULL)
        return a == b;
    switch (type) {
    case SC_VALUE_TEXT:
        return g_str_equal(a, b);
    case SC_VALUE_BYTES:
        return g_bytes_equal(a, b);
    case SC_VALUE_LIST:
        return lists_equal(a, b);
    case SC_VALUE_RECORD:
        return sc_record_equal(a, b);
    default:
        return g_variant_equal(a, b);
    }
}

bool sc_property_equal(const ScProperty *property, const ScRecord *a, const ScRecord *b)
{
    if (sc_property_is_shared(property))
        return shared_values_equal(property->type, shared_value(property, a),
                                   shared_value(property, b));
    if (property->type == SC_VALUE_COLOR)
        return memcmp(SC_FIELD(const char, a, property), SC_FIELD(const char, b, property),
                      field_size(property)) == 0;
    for (int i = 0; i < sc_property_length(property); i++) {
        if (sc_property_number(property, a, i) != sc_property_number(property, b, i))
            return false;
    }
    return true;
}

void sc_property_copy(const ScProperty *property, const ScRecord *from, ScRecord *to)
{
    sc_property_release(property, to);
    memcpy(SC_FIELD(char, to, property), SC_FIELD(const char, from, property),
           field_size(property));
    sc_property_retain(property, to);
}

void sc_property_retain(const ScProperty *property, ScRecord *record)
{
    if (!sc_property_is_shared(property) || sc_property_is_empty(property, record))
        return;
    gpointer value = shared_value(property, record);
    switch (property->type) {
    case SC_VALUE_TEXT:
        g_ref_string_acquire(value);
        break;
    case SC_VALUE_BYTES:
        g_bytes_ref(value);
        break;
    case SC_VALUE_LIST:
        g_ptr_array_ref(value);
        break;
    case SC_VALUE_RECORD:
        sc_record_ref(value);
        break;
    default:
        g_variant_ref(value);
    }
}

void sc_property_release(const ScProperty *property, ScRecord *record)
{
    if (!sc_property_is_shared(property) || sc_property_is_empty(property, record))
        return;
    gpointer value = shared_value(property, record);
    *SC_FIELD(gpointer, record, property) = NULL;
    switch (property->type) {
    case SC_VALUE_TEXT:
        g_ref_string_release(value);
        break;
    case SC_VALUE_BYTES:
        g_bytes_unref(value);
        break;
    case SC_VALUE_LIST:
        g_ptr_array_unref(value);
        break;
    case SC_VALUE_RECORD:
        sc_record_unref(value);
        break;
    default:
        g_variant_unref(value);
    }
}

static size_t list_bytes(const GPtrArray *list)
{
    size_t bytes = 0;
    for (guint i = 0; i < list->len; i++)
        bytes += sc_record_unshared_bytes(list->pdata[i], NULL);
    return bytes;
}

size_t sc_property_unshared_bytes(const ScProperty *property, const ScRecord *record,
                                  const ScRecord *other)
{
    if (!sc_property_is_shared(property))
        return 0;
    gpointer value = shared_value(property, record);
    if (value == NULL || (other != NULL && value == shared_value(property, other)))
        return 0;
    switch (property->type) {
    case SC_VALUE_TEXT:
        return strlen(value);
    case SC_VALUE_BYTES:
        return g_bytes_get_size(value);
    case SC_VALUE_LIST:
        return list_bytes(value);
    case SC_VALUE_RECORD:
        return sc_record_unshared_bytes(value, NULL);
    default:
        return g_variant_get_size(value);
    }
}

bool sc_property_check_number(const ScProperty *property, double value, GError **error)
{
    double min = property->min;
    double max = property->max;
    if (property->type == SC_VALUE_BITS) {
        max = UINT32_MAX;
    } else if (property->type == SC_VALUE_REFERENCE) {
        max = SC_MAX_ID;
    } else if (property->type == SC_VALUE_FLOAT) {
        /* A limit that was stored in a float has been rounded, and must still pass. */
        min = MIN(min, (float)min);
        max = MAX(max, (float)max);
    }
    if (value >= min && value <= max)
        return true;
    const int digits = property->type == SC_VALUE_FLOAT ? 7 : 10;
    return sc_fail(error, SC_ERROR_INVALID, _("%.*g is outside the range %.*g to %.*g"), digits,
                   value, digits, min, digits, max);
}

void sc_text_set(char **field, const char *text)
{
    char *previous = *field;
    *field = NULL;
    if (text != NULL && text[0] != '\0') {
        g_autofree char *valid = g_utf8_make_valid(text, -1);
        *field = g_ref_string_new(valid);
    }
    g_clear_pointer(&previous, g_ref_string_release);
}

const char *sc_text(const char *field)
{
    return field != NULL ? field : "";
}

void sc_bytes_take(GBytes **field, GBytes *bytes)
{
    g_clear_pointer(field, g_bytes_unref);
    *field = bytes;
    if (sc_bytes_size(bytes) == 0)
        g_clear_pointer(field, g_bytes_unref);
}

size_t sc_bytes_size(GBytes *field)
{
    return field != NULL ? g_bytes_get_size(field) : 0;
}
