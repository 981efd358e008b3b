/* What the sections of the Effects panel share. */
#pragma once

#include "app/widgets/parts.h"
#include "app/workspace/workspace.h"

typedef struct ScEffectsSection ScEffectsSection;

/* The first member of a section's own struct, which lives as long as `box`. */
struct ScEffectsSection {
    GtkBox *box;
    ScWorkspace *workspace;
    ScActorPreview *actor_preview;
    bool showing; /* the controls are being set, and not worked by the user */
    void (*show)(ScEffectsSection *section);
};

/* Zeroed beyond the first member. `show` runs after each change to the actor preview. */
ScEffectsSection *sc_effects_section_new(ScWorkspace *workspace, size_t size,
                                         void (*show)(ScEffectsSection *section));

/* Each calls `handler` with the section and then the control. `name` is the widget's. */
GtkWidget *sc_effects_button(ScEffectsSection *section, const char *name, const char *label,
                             const char *tooltip, GCallback handler);
GtkWidget *sc_effects_icon_button(ScEffectsSection *section, const char *name, const char *icon,
                                  const char *tooltip, GCallback handler);
/* These two do not call it while `showing`. */
GtkWidget *sc_effects_check(ScEffectsSection *section, const char *name, const char *label,
                            const char *tooltip, GCallback handler);
GtkWidget *sc_effects_choice(ScEffectsSection *section, const char *name, const char *label,
                             const char *tooltip, GCallback handler);
/* `texts` holds strings that it need not own. */
void sc_effects_choice_show(GtkWidget *choice, GPtrArray *texts, guint selected);
guint sc_effects_chosen(GtkWidget *choice);
/* Its arguments end with NULL. */
GtkWidget *sc_effects_row(GtkWidget *first, ...) G_GNUC_NULL_TERMINATED;

GtkWidget *sc_playback_section_new(ScWorkspace *workspace);
GtkWidget *sc_trail_section_new(ScWorkspace *workspace);
GtkWidget *sc_model_section_new(ScWorkspace *workspace);
