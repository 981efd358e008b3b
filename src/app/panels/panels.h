/* The contents of the docked panels. */
#pragma once

#include "app/fields/subject.h"

GtkWidget *sc_lighting_panel_new(ScWorkspace *workspace);
GtkWidget *sc_palette_panel_new(ScWorkspace *workspace);
GtkWidget *sc_visibility_panel_new(ScWorkspace *workspace); /* in regions/ */

/* Part of the lighting panel, for its subject of bake settings. */
GtkWidget *sc_presets_section_new(ScSubject *settings);
