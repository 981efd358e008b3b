#include "app/panels/light-section.h"

#include "app/fields/field-group.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"

G_DECLARE_FINAL_TYPE(ScLightSection, sc_light_section, SC, LIGHT_SECTION, GtkBox)

struct _ScLightSection {
    GtkBox parent;
    ScSubject *subject; /* kept alive by the fields */
    GtkWidget *local, *direction, *cone, *baked, *shadows, *source_size, *source_angle;
};

G_DEFINE_FINAL_TYPE(ScLightSection, sc_light_section, GTK_TYPE_BOX)

static void refresh(GtkWidget *widget)
{
    const ScLightSection *section = SC_LIGHT_SECTION(widget);
    ScSubject *subject = section->subject;
    const bool directional = sc_subject_is(subject, "type", SC_LIGHT_DIRECTIONAL);
    const bool spot = sc_subject_is(subject, "type", SC_LIGHT_SPOT);
    const bool baked = !directional || !sc_subject_is(subject, "baked", false);
    const bool shadows = baked && !sc_subject_is(subject, "casts_shadow", false);
    gtk_widget_set_visible(section->local, !directional);
    gtk_widget_set_visible(section->direction, directional || spot);
    gtk_widget_set_visible(section->cone, spot);
    gtk_widget_set_visible(section->baked, directional);
    gtk_widget_set_visible(section->shadows, baked);
    gtk_widget_set_visible(section->source_size, shadows && !directional);
    gtk_widget_set_visible(section->source_angle, shadows && directional);
}

static void sc_light_section_class_init(ScLightSectionClass *klass)
{
    g_type_ensure(SC_TYPE_FIELD_GROUP);
    sc_template_set(GTK_WIDGET_CLASS(klass), "light-section");
    SC_TEMPLATE_CHILDREN(klass, ScLightSection, local, direction, cone, baked, shadows, source_size,
                         source_angle);
}

static void sc_light_section_init(ScLightSection *section)
{
    sc_template_init(GTK_WIDGET(section));
}

GtkWidget *sc_light_section_new(ScSubject *subject)
{
    ScLightSection *section = g_object_new(sc_light_section_get_type(), NULL);
    section->subject = subject;
    sc_field_groups_fill(GTK_WIDGET(section), subject);
    sc_refresh_with(GTK_WIDGET(section), refresh);
    sc_refresh_on(GTK_WIDGET(section), G_OBJECT(subject), "changed");
    return GTK_WIDGET(section);
}
