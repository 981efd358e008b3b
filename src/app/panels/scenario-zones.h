/* The fog and ambient colours that a scenario gives a zone. */
#pragma once

#include "app/fields/subject.h"

/* `scenario` holds one scenario, or none. */
GtkWidget *sc_scenario_zones_new(ScSubject *scenario);
