#include "app/panels/zone-section.h"

#include "app/fields/field-group.h"
#include "app/fields/fog-ramp.h"
#include "app/panels/record-browser.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(ScZoneSection, sc_zone_section, SC, ZONE_SECTION, GtkBox)

struct _ScZoneSection {
    GtkBox parent;
    ScSubject *subject; /* kept alive by the fields */
    GtkWidget *make_start, *duplicate;
    GtkWidget *travel, *cell, *target, *size, *arrival, *ramps, *distances, *sky_yaw;
    AdwBin *min_ramp, *max_ramp;
};

G_DEFINE_FINAL_TYPE(ScZoneSection, sc_zone_section, GTK_TYPE_BOX)

static void show_distances(const ScZoneSection *section, const ScZone *zone)
{
    double ends[SC_DETAIL_COUNT];
    for (ScDetail detail = 0; detail < SC_DETAIL_COUNT; detail++)
        ends[detail] = sc_round_for_list(sc_zone_fog(zone, detail, glms_vec3_zero()).end);
    g_autofree char *text =
        g_strdup_printf(_("Draws %g cells at Min, %g at Medium, %g at Max"), ends[SC_DETAIL_MIN],
                        ends[SC_DETAIL_MEDIUM], ends[SC_DETAIL_MAX]);
    gtk_label_set_label(GTK_LABEL(section->distances), text);
}

static void refresh(GtkWidget *widget)
{
    const ScZoneSection *section = SC_ZONE_SECTION(widget);
    ScSubject *subject = section->subject;
    const GPtrArray *records = sc_subject_records(subject);
    const ScZone *only = records->len == 1 ? sc_zone_cast(records->pdata[0]) : NULL;
    /* The old start zone takes over the trigger, which a volume lacks, and no linked copy shows a
     * start zone. */
    gtk_widget_set_sensitive(section->make_start, only != NULL && !only->start &&
                                                      !sc_zone_is_volume(only) &&
                                                      only->record.original == SC_NO_ID);
    gtk_widget_set_sensitive(section->duplicate, only != NULL);
    gtk_widget_set_visible(section->travel, !sc_subject_is(subject, "start", true));
    bool volumes = records->len > 0;
    for (guint i = 0; i < records->len; i++)
        volumes = volumes && sc_zone_is_volume(sc_zone_cast(records->pdata[i]));
    const bool stays = sc_subject_is(subject, "moves_player", false);
    gtk_widget_set_visible(section->cell, !volumes);
    gtk_widget_set_visible(section->arrival, !volumes);
    gtk_widget_set_visible(section->size, stays);
    gtk_widget_set_sensitive(section->target, volumes || !stays);
    gtk_widget_set_visible(section->ramps, !sc_subject_is(subject, "fog_mode", SC_FOG_NONE));
    gtk_widget_set_sensitive(section->sky_yaw, !sc_subject_is(subject, "sky", SC_NO_ID));
    gtk_widget_set_visible(section->distances, only != NULL);
    if (only != NULL)
        show_distances(section, only);
}

/* A button is named after its action, and is not tied to it, which would keep it sensitive. */
static void on_button(ScZoneSection *section, GtkWidget *button)
{
    g_autofree char *action = g_strconcat("win.", gtk_widget_get_name(button), NULL);
    gtk_widget_activate_action(button, action, NULL);
}

static void sc_zone_section_class_init(ScZoneSectionClass *klass)
{
    g_type_ensure(SC_TYPE_FIELD_GROUP);
    sc_template_set(GTK_WIDGET_CLASS(klass), "zone-section");
    SC_TEMPLATE_CHILDREN(klass, ScZoneSection, make_start, duplicate, travel, cell, target, size,
                         arrival, ramps, min_ramp, max_ramp, distances, sky_yaw);
    SC_TEMPLATE_CALLBACKS(klass, on_button);
}

static void sc_zone_section_init(ScZoneSection *section)
{
    sc_template_init(GTK_WIDGET(section));
}

GtkWidget *sc_zone_section_new(ScSubject *subject)
{
    ScZoneSection *section = g_object_new(sc_zone_section_get_type(), NULL);
    section->subject = subject;
    sc_field_groups_fill(GTK_WIDGET(section), subject);
    adw_bin_set_child(section->min_ramp, sc_fog_ramp_new(subject, SC_DETAIL_MIN));
    adw_bin_set_child(section->max_ramp, sc_fog_ramp_new(subject, SC_DETAIL_MAX));
    sc_refresh_with(GTK_WIDGET(section), refresh);
    sc_refresh_on(GTK_WIDGET(section), G_OBJECT(subject), "changed");
    return GTK_WIDGET(section);
}
