#include "model/level/editing-switches.h"

static const ScProperty *property_of(const ScRecord *record, ScSwitch which)
{
    return sc_record_property(record->kind, which == SC_SWITCH_HIDDEN ? "hidden" : "locked");
}

bool sc_switch_is_on(const ScRecord *record, ScSwitch which)
{
    return (SC_KIND_BIT(record->kind) & SC_SWITCHED_KINDS) != 0 &&
           *SC_FIELD(const bool, record, property_of(record, which));
}

void sc_switch_set(ScRecord *record, ScSwitch which, bool on)
{
    *SC_FIELD(bool, record, property_of(record, which)) = on;
}

bool sc_is_hidden_or_locked(const ScRecord *record)
{
    return sc_switch_is_on(record, SC_SWITCH_HIDDEN) || sc_switch_is_on(record, SC_SWITCH_LOCKED);
}
