#include "app/panels/scenario-zones.h"

#include "app/fields/field.h"
#include "app/widgets/color-button.h"
#include "app/widgets/form-row.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "model/game/zones.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

/* Each is a key of a zone, and that of the scenario's list which replaces it. */
static const struct {
    const char *own, *list;
} colors[] = {{"fog_color", "fog_colors"}, {"ambient", "ambients"}};

enum {
    COLOR_COUNT = G_N_ELEMENTS(colors)
};

G_DECLARE_FINAL_TYPE(ScScenarioZones, sc_scenario_zones, SC, SCENARIO_ZONES, GtkBox)

struct _ScScenarioZones {
    GtkBox parent;
    ScSubject *subject;
    ScId zone; /* the start zone stands in for one that is gone */
    GtkWidget *chooser, *checks[COLOR_COUNT], *buttons[COLOR_COUNT];
};

G_DEFINE_FINAL_TYPE(ScScenarioZones, sc_scenario_zones, GTK_TYPE_BOX)

static void dispose(GObject *object)
{
    g_clear_object(&SC_SCENARIO_ZONES(object)->subject);
    G_OBJECT_CLASS(sc_scenario_zones_parent_class)->dispose(object);
}

static void sc_scenario_zones_class_init(ScScenarioZonesClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
}

static void sc_scenario_zones_init(ScScenarioZones *section)
{
}

static const ScLevel *level_of(const ScScenarioZones *section)
{
    return sc_workspace_level(sc_subject_workspace(section->subject));
}

/* Without instances, which take the colours of their originals. The list owns none. */
static GPtrArray *list_zones(const ScLevel *level)
{
    GPtrArray *zones = g_ptr_array_new();
    for (ScWalk walk = sc_level_walk_all(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        if (walk.record->original == SC_NO_ID)
            g_ptr_array_add(zones, SC_RECORD(walk.record));
    }
    return zones;
}

static GPtrArray **list_in(const ScRecord *scenario, int color)
{
    return SC_FIELD(GPtrArray *, scenario,
                    sc_record_property(SC_KIND_SCENARIO, colors[color].list));
}

static void refresh(GtkWidget *widget)
{
    const ScScenarioZones *section = SC_SCENARIO_ZONES(widget);
    const ScLevel *level = level_of(section);
    const ScRecord *zone = &sc_level_zone_or_start(level, section->zone)->record;
    g_autoptr(GPtrArray) zones = list_zones(level);
    g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < zones->len; i++)
        g_ptr_array_add(titles, sc_record_title(level, zones->pdata[i]));
    guint position = GTK_INVALID_LIST_POSITION;
    g_ptr_array_find(zones, zone, &position);
    sc_drop_down_show(GTK_DROP_DOWN(section->chooser), titles, position);
    const GPtrArray *scenarios = sc_subject_records(section->subject);
    for (int i = 0; scenarios->len > 0 && i < COLOR_COUNT; i++) {
        const ScColor *color = sc_zone_color_find(*list_in(scenarios->pdata[0], i), zone->id);
        const ScColor *own =
            SC_FIELD(const ScColor, zone, sc_record_property(SC_KIND_ZONE, colors[i].own));
        gtk_check_button_set_active(GTK_CHECK_BUTTON(section->checks[i]), color != NULL);
        sc_color_button_show(SC_COLOR_BUTTON(section->buttons[i]), color != NULL ? *color : *own,
                             false);
        gtk_widget_set_sensitive(gtk_widget_get_parent(section->checks[i]), zone->id != SC_NO_ID);
    }
}

static void on_zone_chosen(ScScenarioZones *section)
{
    if (!sc_is_user_input(GTK_WIDGET(section)))
        return;
    g_autoptr(GPtrArray) zones = list_zones(level_of(section));
    const guint position = gtk_drop_down_get_selected(GTK_DROP_DOWN(section->chooser));
    section->zone = position < zones->len ? SC_RECORD(zones->pdata[position])->id : SC_NO_ID;
    sc_refresh_queue(GTK_WIDGET(section));
}

/* `control` is a check box or a colour button. */
static void on_changed(ScScenarioZones *section, GtkWidget *control)
{
    if (!sc_is_user_input(GTK_WIDGET(section)) || sc_subject_records(section->subject)->len == 0)
        return;
    const int which = control == section->checks[1] || control == section->buttons[1];
    const bool own =
        GTK_IS_CHECK_BUTTON(control) && !gtk_check_button_get_active(GTK_CHECK_BUTTON(control));
    const ScColor color = sc_color_button_color(SC_COLOR_BUTTON(section->buttons[which]));
    ScEdit *edit = sc_subject_edit(section->subject,
                                   _(sc_record_property(SC_KIND_ZONE, colors[which].own)->label));
    ScRecord *scenario = sc_edit_change(edit, sc_subject_records(section->subject)->pdata[0]);
    sc_zone_color_set(list_in(scenario, which),
                      sc_level_zone_or_start(level_of(section), section->zone)->record.id,
                      own ? NULL : &color);
    sc_subject_apply(section->subject, edit);
}

static void add_color(ScScenarioZones *section, int which)
{
    const ScProperty *property = sc_record_property(SC_KIND_ZONE, colors[which].own);
    g_autofree char *name = g_strconcat("override-", property->key, NULL);
    g_autofree char *label = g_strdup_printf(_("Override %s"), _(property->label));
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "name", name, NULL);
    sc_describe(check, label, _("Whether it differs from the zone’s own"));
    GtkWidget *button =
        sc_color_picker_new(section->subject, _(property->label), _(property->help));
    gtk_widget_set_name(button, colors[which].list);
    g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_changed), section);
    g_signal_connect_swapped(button, "picked", G_CALLBACK(on_changed), section);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_box_append(GTK_BOX(row), check);
    gtk_box_append(GTK_BOX(row), sc_form_row_new(_(property->label), button));
    gtk_box_append(GTK_BOX(section), row);
    section->checks[which] = check;
    section->buttons[which] = button;
}

GtkWidget *sc_scenario_zones_new(ScSubject *scenario)
{
    ScScenarioZones *section =
        g_object_new(sc_scenario_zones_get_type(), "orientation", GTK_ORIENTATION_VERTICAL,
                     "spacing", SC_SPACING / 2, NULL);
    GtkWidget *widget = GTK_WIDGET(section);
    section->subject = g_object_ref(scenario);
    section->chooser = g_object_new(GTK_TYPE_DROP_DOWN, "name", "scenario-zone", NULL);
    sc_drop_down_prepare(GTK_DROP_DOWN(section->chooser));
    sc_describe(section->chooser, _("Zone"), _("The zone whose colours are set below"));
    g_signal_connect_swapped(section->chooser, "notify::selected", G_CALLBACK(on_zone_chosen),
                             section);
    gtk_box_append(GTK_BOX(section), sc_heading_new(_("Zones")));
    gtk_box_append(GTK_BOX(section), sc_form_row_new(_("Zone"), section->chooser));
    for (int i = 0; i < COLOR_COUNT; i++)
        add_color(section, i);
    sc_refresh_with(widget, refresh);
    sc_refresh_on(widget, G_OBJECT(scenario), "changed");
    sc_refresh_on_kinds(widget, sc_workspace_document(sc_subject_workspace(scenario)),
                        SC_KIND_BIT(SC_KIND_ZONE));
    return widget;
}
