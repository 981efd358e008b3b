#include "app/panels/effects.h"

#include "app/fields/field-group.h"
#include "app/panels/effects-model.h"
#include "app/panels/effects-playback.h"
#include "app/panels/effects-trail.h"
#include "app/widgets/template.h"

G_DECLARE_FINAL_TYPE(ScEffectsPanel, sc_effects_panel, SC, EFFECTS_PANEL, AdwBin)

struct _ScEffectsPanel {
    AdwBin parent;
    AdwBin *playback, *trail, *model;
    GtkWidget *cloak;
};

G_DEFINE_FINAL_TYPE(ScEffectsPanel, sc_effects_panel, ADW_TYPE_BIN)

static void sc_effects_panel_class_init(ScEffectsPanelClass *klass)
{
    g_type_ensure(SC_TYPE_FIELD_GROUP);
    sc_template_set(GTK_WIDGET_CLASS(klass), "effects-panel");
    SC_TEMPLATE_CHILDREN(klass, ScEffectsPanel, playback, trail, cloak, model);
}

static void sc_effects_panel_init(ScEffectsPanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
}

GtkWidget *sc_effects_panel_new(ScWorkspace *workspace)
{
    ScEffectsPanel *panel = g_object_new(sc_effects_panel_get_type(), NULL);
    g_autoptr(ScSubject) effects = sc_subject_new_single(workspace, SC_KIND_EFFECTS);
    sc_field_groups_fill(panel->cloak, effects);
    adw_bin_set_child(panel->playback, sc_playback_section_new(workspace));
    adw_bin_set_child(panel->trail, sc_trail_section_new(workspace));
    adw_bin_set_child(panel->model, sc_model_section_new(workspace));
    return GTK_WIDGET(panel);
}
