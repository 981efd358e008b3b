#include "model/level/property.h"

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

bool sc_property_is_empty(const ScProperty *property, const ScRecord *record)
{
    if (property->type == SC_VALUE_REFERENCE)
        return *SC_FIELD(const ScId, record, property) == SC_NO_ID;
    return sc_property_is_shared(property) && *SC_FIELD(const gpointer, record, property) == NULL;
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
