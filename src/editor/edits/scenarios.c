#include "editor/edits/scenarios.h"

#include "editor/bake/scenario-bake.h"
#include "model/level/overrides.h"

#include <glib/gi18n.h>

static char *free_name(const ScLevel *level)
{
    for (guint number = 1;; number++) {
        g_autofree char *name = g_strdup_printf(_("Scenario %u"), number);
        ScId id = SC_NO_ID;
        if (!sc_level_find_scenario(level, name, &id, NULL))
            return g_steal_pointer(&name);
    }
}

ScId sc_edit_add_scenario(ScEdit *edit, ScId like)
{
    const ScLevel *level = sc_edit_level(edit);
    const ScScenario *model = sc_level_scenario(level, like);
    ScScenario *scenario =
        model != NULL ? (ScScenario *)sc_record_copy(&model->record) : sc_scenario_new();
    g_autofree char *name = free_name(level);
    sc_text_set(&scenario->record.name, name);
    g_autoptr(ScLevel) lit = sc_level_in_scenario(level, like);
    sc_text_set(&scenario->baked_from, sc_level_settings(lit)->baked_from);
    const ScId id = sc_edit_add(edit, &scenario->record).id;
    sc_edit_set_scenario_light(edit, id, lit);
    return id;
}

void sc_scenario_take_settings(ScScenario *scenario, const ScLevel *level,
                               const ScBakeSettings *wanted)
{
    g_autoptr(ScRecord) now =
        sc_record_overrides_apply(scenario->bake, &sc_level_bake(level)->record);
    for (const ScProperty *each = sc_bake_settings_type.properties; each->key; each++) {
        if (!sc_property_equal(each, now, &wanted->record))
            sc_record_overrides_set(&scenario->bake, each, &wanted->record);
    }
}
