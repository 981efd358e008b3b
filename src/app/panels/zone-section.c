/* The inspector's fields for zones. */
#include "app/fields/field.h"
#include "app/fields/fog-ramp.h"
#include "app/panels/panels.h"
#include "app/panels/record-browser.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(ScZoneSection, sc_zone_section, SC, ZONE_SECTION, GtkBox)

struct _ScZoneSection {
    GtkBox parent;
    ScSubject *subject; /* kept alive by the fields */
    GtkWidget *make_start, *duplicate;
    GtkWidget *travel, *cell, *target, *size, *arrival, *ramps, *distances, *sky_yaw;
};

G_DEFINE_FINAL_TYPE(ScZoneSection, sc_zone_section, GTK_TYPE_BOX)

static void sc_zone_section_class_init(ScZoneSectionClass *klass)
{
}

static void sc_zone_section_init(ScZoneSection *section)
{
}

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
    gtk_widget_set_sensitive(section->make_start, only != NULL && !only->start);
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

static void on_button(GtkWidget *button)
{
    g_autofree char *action = g_strconcat("win.", gtk_widget_get_name(button), NULL);
    gtk_widget_activate_action(button, action, NULL);
}

/* It is named after its action, and is not tied to it, which would keep it sensitive. */
static GtkWidget *append_button(GtkWidget *row, const char *label, const char *tooltip,
                                const char *action)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "name", action,
                                     "tooltip-text", tooltip, "hexpand", TRUE, NULL);
    sc_button_let_shrink(button);
    g_signal_connect(button, "clicked", G_CALLBACK(on_button), NULL);
    gtk_box_append(GTK_BOX(row), button);
    return button;
}

static void append_fog(ScZoneSection *section)
{
    GtkBox *box = GTK_BOX(section);
    ScSubject *subject = section->subject;
    sc_fields_append(box, subject, _("Fog"), SC_KEYS("fog_mode", "fog_color"));
    section->ramps = sc_fields_group(box, subject, NULL, SC_KEYS("fog_min"));
    GtkBox *ramps = GTK_BOX(section->ramps);
    gtk_box_append(ramps, sc_fog_ramp_new(subject, SC_DETAIL_MIN));
    gtk_box_append(ramps, sc_field_new(subject, "fog_max"));
    gtk_box_append(ramps, sc_fog_ramp_new(subject, SC_DETAIL_MAX));
    section->distances = sc_note_new(NULL);
    gtk_widget_set_name(section->distances, "draw-distances");
    gtk_box_append(ramps, section->distances);
}

GtkWidget *sc_zone_section_new(ScSubject *subject)
{
    ScZoneSection *section =
        g_object_new(sc_zone_section_get_type(), "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                     SC_SPACING / 2, NULL);
    GtkBox *box = GTK_BOX(section);
    section->subject = subject;
    GtkWidget *buttons = sc_row_new();
    section->make_start =
        append_button(buttons, _("Make Start Zone"),
                      _("The level begins with this zone’s fog and music"), "make-start-zone");
    section->duplicate =
        append_button(buttons, _("Duplicate"), _("Add a copy of this zone"), "duplicate-zone");
    gtk_box_append(box, buttons);

    section->travel = sc_fields_group(box, subject, _("Position"), SC_KEYS("moves_player"));
    GtkBox *travel = GTK_BOX(section->travel);
    section->cell = sc_fields_group(travel, subject, NULL, SC_KEYS("trigger", "height_test"));
    section->target = sc_fields_group(travel, subject, NULL, SC_KEYS("target"));
    section->size = sc_fields_group(travel, subject, NULL, SC_KEYS("size"));
    section->arrival = sc_fields_group(travel, subject, NULL, SC_KEYS("facing", "step_forward"));
    append_fog(section);
    sc_fields_append(box, subject, _("Surroundings"), SC_KEYS("ambient", "music", "sky"));
    section->sky_yaw = sc_fields_group(box, subject, NULL, SC_KEYS("sky_yaw"));

    sc_refresh_with(GTK_WIDGET(section), refresh);
    sc_refresh_on(GTK_WIDGET(section), G_OBJECT(subject), "changed");
    return GTK_WIDGET(section);
}
