#include "model/records/scenario.h"

#include <glib/gi18n.h>

#define AT(field) offsetof(ScScenario, field)

static const ScProperty scenario_properties[] = {
    {"name", N_("Name"), N_("What --scenario and exports call it; no two may be the same"),
     SC_VALUE_TEXT, offsetof(ScRecord, name), .flags = SC_PROPERTY_REQUIRED},
    {"bake", N_("Bake settings"), N_("Those that differ from the level’s"), SC_VALUE_RECORD,
     AT(bake), .target = SC_KIND_BAKE},
    {"layers_off", N_("Lights off"), N_("The layers whose lights are off"), SC_VALUE_REFERENCE,
     AT(layers_off), .count = SC_MAX_LAYERS_OFF, .target = SC_KIND_LAYER,
     .flags = SC_PROPERTY_MAY_BE_SHORT},
    {"fog_colors", N_("Fog colours"), N_("For the zones whose fog has another colour"),
     SC_VALUE_LIST, AT(fog_colors), .target = SC_KIND_ZONE_COLOR},
    {"ambients", N_("Ambient colours"), N_("For the zones whose ambient light has another colour"),
     SC_VALUE_LIST, AT(ambients), .target = SC_KIND_ZONE_COLOR},
    {"baked_from", N_("Baked from"),
     N_("A fingerprint of what its last bake saw; if missing, it has not been baked"),
     SC_VALUE_TEXT, AT(baked_from), .flags = SC_PROPERTY_BAKED},
    {0},
};

static const ScProperty zone_color_properties[] = {
    {"zone", N_("Zone"), N_("The id of a zone"), SC_VALUE_INT, offsetof(ScZoneColor, zone),
     .max = SC_MAX_ID},
    {"color", N_("Colour"), N_("What takes the place of the zone’s own"), SC_VALUE_COLOR,
     offsetof(ScZoneColor, color)},
    {0},
};

/* Closes the gaps, so that an empty first place means an empty list. */
static bool finish(ScRecord *record, GError **error)
{
    ScId *layers = ((ScScenario *)record)->layers_off;
    for (int from = 0, to = 0; from < SC_MAX_LAYERS_OFF; from++) {
        const ScId layer = layers[from];
        layers[from] = SC_NO_ID;
        if (layer != SC_NO_ID)
            layers[to++] = layer;
    }
    if (g_str_equal(record->name, SC_DEFAULT_SCENARIO_NAME))
        return sc_fail(error, SC_ERROR_INVALID, _("name: “%s” stands for the level’s own lighting"),
                       record->name);
    return true;
}

const ScRecordType sc_scenario_type = {"scenarios",         N_("Scenario"), sizeof(ScScenario),
                                       scenario_properties, .sparse = true, .finish = finish};
const ScRecordType sc_zone_color_type = {"zone_color", N_("Zone colour"), sizeof(ScZoneColor),
                                         zone_color_properties};

bool sc_scenario_turns_off(const ScScenario *scenario, ScId layer)
{
    for (int i = 0; layer != SC_NO_ID && i < SC_MAX_LAYERS_OFF; i++) {
        if (scenario->layers_off[i] == layer)
            return true;
    }
    return false;
}

bool sc_scenario_set_layer_off(ScScenario *scenario, ScId layer, bool off)
{
    bool done = sc_scenario_turns_off(scenario, layer) == off;
    for (int i = 0; i < SC_MAX_LAYERS_OFF; i++) {
        if (off ? !done && scenario->layers_off[i] == SC_NO_ID : scenario->layers_off[i] == layer) {
            scenario->layers_off[i] = off ? layer : SC_NO_ID;
            done = true;
        }
    }
    return done;
}

const ScColor *sc_zone_color_find(const GPtrArray *list, ScId zone)
{
    for (guint i = 0; i < sc_record_list_length(list); i++) {
        const ScZoneColor *entry = list->pdata[i];
        if (entry->zone == zone)
            return &entry->color;
    }
    return NULL;
}

void sc_zone_color_set(GPtrArray **list, ScId zone, const ScColor *color)
{
    g_autoptr(GPtrArray) old = g_steal_pointer(list);
    g_autoptr(GPtrArray) entries = sc_record_list_new();
    int place = 0;
    for (guint i = 0; i < sc_record_list_length(old); i++) {
        const ScZoneColor *entry = old->pdata[i];
        place += entry->zone < zone;
        if (entry->zone != zone)
            g_ptr_array_add(entries, sc_record_ref(&entry->record));
    }
    if (color != NULL) {
        ScZoneColor *entry = sc_zone_color_new();
        entry->zone = zone;
        entry->color = *color;
        g_ptr_array_insert(entries, place, entry);
    }
    *list = entries->len > 0 ? g_steal_pointer(&entries) : NULL;
}
