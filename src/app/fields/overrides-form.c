#include "app/fields/overrides-form.h"

#include "app/fields/field.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "model/level/overrides.h"

#include <glib/gi18n.h>

#define SUBJECT_KEY "sc-subject"
#define MAX_GROUP_KEYS 6

/* Whatever else the bake settings have comes after these. */
static const struct {
    const char *heading;
    const char *keys[MAX_GROUP_KEYS];
} groups[] = {
    {N_("Sun"), {"sun_strength", "sun_color", "sun_azimuth", "sun_elevation", "shadow_light"}},
    {N_("Ambient Light"), {"sky_color", "ground_color", "min_light", "ambient_indoors"}},
    {N_("Occlusion"), {"ao_amount", "ao_radius", "ao_on_lights"}},
};

static ScSubject *subject_of(GtkWidget *check)
{
    return g_object_get_data(G_OBJECT(check), SUBJECT_KEY);
}

static const char *key_of(GtkWidget *check)
{
    return gtk_widget_get_name(gtk_widget_get_parent(check)) + strlen("override-");
}

static void refresh(GtkWidget *check)
{
    const guint named = sc_subject_count_overriding(subject_of(check), key_of(check));
    const guint all = sc_subject_records(subject_of(check))->len;
    gtk_check_button_set_active(GTK_CHECK_BUTTON(check), named > 0 && named == all);
    gtk_check_button_set_inconsistent(GTK_CHECK_BUTTON(check), named > 0 && named < all);
    sc_set_css_class(gtk_widget_get_next_sibling(check), "dim-label", named == 0);
}

static void on_toggled(GtkWidget *check)
{
    if (sc_is_user_input(check))
        sc_subject_override(subject_of(check), key_of(check),
                            gtk_check_button_get_active(GTK_CHECK_BUTTON(check)));
}

static void add_row(GtkWidget *form, ScSubject *subject, const ScProperty *property)
{
    GtkWidget *check = gtk_check_button_new();
    g_autofree char *name = g_strconcat("override-", property->key, NULL);
    g_autofree char *label = g_strdup_printf(_("Override %s"), _(property->label));
    sc_describe(check, label, _("Whether it differs from the level’s setting"));
    g_object_set_data_full(G_OBJECT(check), SUBJECT_KEY, g_object_ref(subject), g_object_unref);
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "name", name, NULL);
    gtk_box_append(GTK_BOX(row), check);
    GtkWidget *field = sc_field_new(subject, property->key);
    gtk_box_append(GTK_BOX(row), field);
    g_object_bind_property(field, "visible", check, "visible", G_BINDING_SYNC_CREATE);
    gtk_box_append(GTK_BOX(form), row);
    g_signal_connect(check, "toggled", G_CALLBACK(on_toggled), NULL);
    sc_refresh_with(check, refresh);
    sc_refresh_on(check, G_OBJECT(subject), "changed");
}

GtkWidget *sc_overrides_form_new(ScSubject *owners, const char *key)
{
    g_autoptr(ScSubject) subject = sc_subject_new_overrides(owners, key);
    GtkWidget *form = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   SC_SPACING / 2, NULL);
    uint64_t shown = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        gtk_box_append(GTK_BOX(form), sc_heading_new(_(groups[i].heading)));
        for (const char *const *each = groups[i].keys; *each != NULL; each++) {
            const ScProperty *property = sc_record_property(SC_KIND_BAKE, *each);
            add_row(form, subject, property);
            shown |= sc_record_overrides_bit(SC_KIND_BAKE, property);
        }
    }
    gtk_box_append(GTK_BOX(form), sc_heading_new(_("Method")));
    for (const ScProperty *each = sc_record_type(SC_KIND_BAKE)->properties; each->key; each++) {
        if (!(shown & sc_record_overrides_bit(SC_KIND_BAKE, each)) &&
            !(each->flags & SC_PROPERTY_DERIVED))
            add_row(form, subject, each);
    }
    return form;
}
