#include "model/level/overrides.h"

uint64_t sc_record_overrides_bit(ScKind kind, const ScProperty *property)
{
    const ptrdiff_t row = property - sc_record_type(kind)->properties;
    g_assert(row >= 0 && row < 64);
    return (uint64_t)1 << row;
}

bool sc_record_overrides_name(const ScRecord *overrides, const ScProperty *property)
{
    return overrides != NULL &&
           (overrides->named & sc_record_overrides_bit(overrides->kind, property));
}

ScRecord *sc_record_overrides_apply(const ScRecord *overrides, const ScRecord *base)
{
    ScRecord *result = sc_record_copy(base);
    for (const ScProperty *each = sc_record_type(base->kind)->properties; each->key; each++) {
        if (sc_record_overrides_name(overrides, each))
            sc_property_copy(each, overrides, result);
    }
    return result;
}

/* The old ones may be shared, so they are replaced by a copy. */
static ScRecord *change(ScRecord **field, const ScProperty *property, const ScRecord *from)
{
    g_autoptr(ScRecord) old = *field;
    *field = old != NULL ? sc_record_copy(old) : sc_record_new(from->kind);
    sc_property_copy(property, from, *field);
    return *field;
}

void sc_record_overrides_set(ScRecord **field, const ScProperty *property, const ScRecord *from)
{
    change(field, property, from)->named |= sc_record_overrides_bit(from->kind, property);
}

void sc_record_overrides_unset(ScRecord **field, const ScProperty *property)
{
    if (!sc_record_overrides_name(*field, property))
        return;
    const ScKind kind = (*field)->kind;
    /* What is not named has its default, so that equal overrides compare equal. */
    change(field, property, sc_record_defaults(kind))->named &=
        ~sc_record_overrides_bit(kind, property);
}
