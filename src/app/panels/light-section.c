#include "app/panels/light-section.h"

#include "app/fields/field-group.h"
#include "app/fields/field.h"
#include "app/widgets/color-button.h"
#include "app/widgets/entry.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"

#include <glib/gi18n.h>

#define MAX_INTENSITY 2.0
#define INTENSITY_STEP 0.01
#define INTENSITY_DIGITS 2

G_DECLARE_FINAL_TYPE(ScLightSection, sc_light_section, SC, LIGHT_SECTION, GtkBox)

struct _ScLightSection {
    GtkBox parent;
    ScSubject *subject; /* kept alive by the fields */
    GtkBox *hue_row, *intensity_row;
    GtkWidget *hue, *slider, *intensity;
    GtkWidget *local, *directional;
    /* From a light's id to the ScColor last set as its hue, which dim bytes no longer tell. */
    GHashTable *hues;
};

G_DEFINE_FINAL_TYPE(ScLightSection, sc_light_section, GTK_TYPE_BOX)

static void finalize(GObject *object)
{
    g_hash_table_unref(SC_LIGHT_SECTION(object)->hues);
    G_OBJECT_CLASS(sc_light_section_parent_class)->finalize(object);
}

static ScColor hue_of(const ScLightSection *section, const ScLight *light)
{
    const ScColor *known = g_hash_table_lookup(section->hues, GUINT_TO_POINTER(light->record.id));
    const bool fits =
        known != NULL &&
        sc_color_equal(sc_light_color(*known, sc_light_intensity(light->color)), light->color);
    return fits ? *known : sc_light_hue(light->color);
}

static double intensity_of(const ScLight *light)
{
    return round(sc_light_intensity(light->color) / INTENSITY_STEP) * INTENSITY_STEP;
}

/* NULL keeps each light's own. */
static void set_color(ScLightSection *section, const char *label, const ScColor *hue,
                      const double *intensity)
{
    ScEdit *edit = sc_subject_edit(section->subject, label);
    const GPtrArray *records = sc_subject_records(section->subject);
    for (guint i = 0; i < records->len; i++) {
        const ScLight *light = sc_light_cast(records->pdata[i]);
        const ScColor own_hue = hue != NULL ? *hue : hue_of(section, light);
        /* In whole bytes, so that the hue is known again by the colour that it gave. */
        const ScColor grey =
            intensity != NULL ? sc_color_from_doubled(glms_vec3_fill(*intensity)) : light->color;
        SC_EDIT(ScLight, edit, light)->color = sc_light_color(own_hue, sc_light_intensity(grey));
        g_hash_table_insert(section->hues, GUINT_TO_POINTER(light->record.id),
                            g_memdup2(&own_hue, sizeof own_hue));
    }
    sc_subject_apply(section->subject, edit);
}

static void on_hue_picked(ScLightSection *section, ScColorButton *button)
{
    const ScColor hue = sc_light_hue(sc_color_button_color(button));
    set_color(section, _("Colour"), &hue, NULL);
}

static void on_intensity(ScLightSection *section, double intensity)
{
    if (sc_is_user_input(GTK_WIDGET(section)))
        set_color(section, _("Intensity"), NULL, &intensity);
}

static void on_slid(ScLightSection *section, GtkRange *slider)
{
    on_intensity(section, gtk_range_get_value(slider));
}

static void show_color(ScLightSection *section, const GPtrArray *records)
{
    const ScLight *first = sc_light_cast(records->pdata[0]);
    bool mixed_hues = false;
    bool mixed_intensities = false;
    for (guint i = 1; i < records->len; i++) {
        const ScLight *light = sc_light_cast(records->pdata[i]);
        mixed_hues |= !sc_color_equal(hue_of(section, light), hue_of(section, first));
        mixed_intensities |= intensity_of(light) != intensity_of(first);
    }
    sc_color_button_show(SC_COLOR_BUTTON(section->hue), hue_of(section, first), mixed_hues);
    sc_entry_show_number(SC_ENTRY(section->intensity),
                         mixed_intensities ? NAN : intensity_of(first));
    gtk_range_set_value(GTK_RANGE(section->slider), intensity_of(first));
}

static void refresh(GtkWidget *widget)
{
    ScLightSection *section = SC_LIGHT_SECTION(widget);
    const GPtrArray *records = sc_subject_records(section->subject);
    if (records->len == 0 || sc_subject_kinds(section->subject) != SC_KIND_BIT(SC_KIND_LIGHT))
        return;
    show_color(section, records);
    const bool directional = sc_subject_is(section->subject, "type", SC_LIGHT_DIRECTIONAL);
    gtk_widget_set_visible(section->local, !directional);
    gtk_widget_set_visible(section->directional, directional);
}

static void sc_light_section_class_init(ScLightSectionClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_type_ensure(SC_TYPE_FIELD_GROUP);
    sc_template_set(GTK_WIDGET_CLASS(klass), "light-section");
    SC_TEMPLATE_CHILDREN(klass, ScLightSection, hue_row, intensity_row, intensity, directional,
                         local);
    SC_TEMPLATE_CALLBACKS(klass, on_intensity);
}

static void sc_light_section_init(ScLightSection *section)
{
    sc_template_init(GTK_WIDGET(section));
    sc_entry_take_numbers(SC_ENTRY(section->intensity), 0, MAX_INTENSITY, INTENSITY_STEP);
    section->hues = g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

GtkWidget *sc_light_section_new(ScSubject *subject)
{
    ScLightSection *section = g_object_new(sc_light_section_get_type(), NULL);
    section->subject = subject;
    sc_field_groups_fill(GTK_WIDGET(section), subject);
    section->hue =
        sc_color_picker_new(subject, _("Colour"), _("The light’s hue; its brightness is below"));
    gtk_widget_set_name(section->hue, "hue");
    g_signal_connect_swapped(section->hue, "picked", G_CALLBACK(on_hue_picked), section);
    gtk_box_append(section->hue_row, section->hue);
    section->slider = sc_slider_new(subject, _("Intensity"), 0, MAX_INTENSITY, INTENSITY_DIGITS);
    g_signal_connect_swapped(section->slider, "value-changed", G_CALLBACK(on_slid), section);
    gtk_box_prepend(section->intensity_row, section->slider);
    sc_refresh_with(GTK_WIDGET(section), refresh);
    sc_refresh_on(GTK_WIDGET(section), G_OBJECT(subject), "changed");
    return GTK_WIDGET(section);
}
