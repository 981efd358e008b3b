/* The light that a tile has in each scenario. A tile holds a list of these, sorted by scenario. */
#pragma once

#include "model/level/record.h"

typedef struct {
    ScRecord record;
    ScId scenario;                /* no reference: baked light may outlast its scenario */
    GBytes *light, *light_frames; /* as in ScTile */
} ScScenarioLight;

SC_DECLARE_RECORD(ScScenarioLight, sc_scenario_light, SC_KIND_SCENARIO_LIGHT)

/* NULL if the list, which may be NULL, has none for this scenario. */
const ScScenarioLight *sc_scenario_light_find(const GPtrArray *list, ScId scenario);
/* Replaces the list by one with this light for the scenario, or with none for NULL. */
void sc_scenario_light_set(GPtrArray **list, ScId scenario, GBytes *light, GBytes *frames);
