/* The contents of the docked panels. */
#pragma once

#include "app/fields/subject.h"

GtkWidget *sc_effects_panel_new(ScWorkspace *workspace);
GtkWidget *sc_history_panel_new(ScWorkspace *workspace);
GtkWidget *sc_inspector_panel_new(ScWorkspace *workspace);
GtkWidget *sc_layers_panel_new(ScWorkspace *workspace);
GtkWidget *sc_level_panel_new(ScWorkspace *workspace);
GtkWidget *sc_lighting_panel_new(ScWorkspace *workspace);
GtkWidget *sc_lights_panel_new(ScWorkspace *workspace);
GtkWidget *sc_outliner_panel_new(ScWorkspace *workspace);
GtkWidget *sc_paint_panel_new(ScWorkspace *workspace);
GtkWidget *sc_palette_panel_new(ScWorkspace *workspace);
GtkWidget *sc_problems_panel_new(ScWorkspace *workspace);
GtkWidget *sc_visibility_panel_new(ScWorkspace *workspace); /* in regions/ */
GtkWidget *sc_zones_panel_new(ScWorkspace *workspace);

/* Parts of the inspector, for a subject of that one kind. */
GtkWidget *sc_light_section_new(ScSubject *subject);
GtkWidget *sc_zone_section_new(ScSubject *subject);

/* Part of the lighting panel, for its subject of bake settings. */
GtkWidget *sc_presets_section_new(ScSubject *settings);

/* Parts of the level panel. */
GtkWidget *sc_extent_section_new(ScWorkspace *workspace);
GtkWidget *sc_flags_section_new(ScWorkspace *workspace);

/* Starts renaming the first selected row. */
void sc_outliner_rename(GtkWidget *outliner);
