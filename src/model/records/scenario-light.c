#include "model/records/scenario-light.h"

#include <glib/gi18n.h>

#define AT(field) offsetof(ScScenarioLight, field)

static const ScProperty properties[] = {
    {"scenario", N_("Scenario"), N_("The id of the scenario that it was baked for"), SC_VALUE_INT,
     AT(scenario), .max = SC_MAX_ID},
    {"light", N_("Baked light"), N_("Red, green and blue bytes for each vertex"), SC_VALUE_BYTES,
     AT(light)},
    {"light_frames", N_("Light frames"), N_("Further frames of baked light, one after the other"),
     SC_VALUE_BYTES, AT(light_frames)},
    {0},
};

const ScRecordType sc_scenario_light_type = {"scenario_light", N_("Scenario light"),
                                             sizeof(ScScenarioLight), properties, .sparse = true};

const ScScenarioLight *sc_scenario_light_find(const GPtrArray *list, ScId scenario)
{
    for (guint i = 0; i < sc_record_list_length(list); i++) {
        const ScScenarioLight *entry = list->pdata[i];
        if (entry->scenario == scenario && entry->light != NULL)
            return entry;
    }
    return NULL;
}

void sc_scenario_light_set(GPtrArray **list, ScId scenario, GBytes *light, GBytes *frames)
{
    g_autoptr(GPtrArray) old = g_steal_pointer(list);
    g_autoptr(GPtrArray) entries = sc_record_list_new();
    int place = 0;
    for (guint i = 0; i < sc_record_list_length(old); i++) {
        const ScScenarioLight *entry = old->pdata[i];
        place += entry->scenario < scenario;
        if (entry->scenario != scenario)
            g_ptr_array_add(entries, sc_record_ref(&entry->record));
    }
    if (light != NULL) {
        ScScenarioLight *entry = sc_scenario_light_new();
        entry->scenario = scenario;
        entry->light = g_bytes_ref(light);
        entry->light_frames = frames != NULL ? g_bytes_ref(frames) : NULL;
        g_ptr_array_insert(entries, place, entry);
    }
    *list = entries->len > 0 ? g_steal_pointer(&entries) : NULL;
}
