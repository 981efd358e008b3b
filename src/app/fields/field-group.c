#include "app/fields/field-group.h"

#include "app/fields/field.h"
#include "app/widgets/parts.h"

enum {
    HEADING = 1,
    KEYS,
};

struct _ScFieldGroup {
    GtkBox parent;
    GStrv keys; /* NULL once it is filled */
};

G_DEFINE_FINAL_TYPE(ScFieldGroup, sc_field_group, GTK_TYPE_BOX)

static void set_property(GObject *group, guint id, const GValue *value, GParamSpec *spec)
{
    if (id == HEADING)
        gtk_box_prepend(GTK_BOX(group), sc_heading_new(g_value_get_string(value)));
    else
        SC_FIELD_GROUP(group)->keys = g_strsplit(g_value_get_string(value), " ", -1);
}

static void sc_field_group_class_init(ScFieldGroupClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->set_property = set_property;
    GParamSpec *specs[] = {
        [HEADING] = g_param_spec_string("heading", NULL, NULL, NULL, G_PARAM_WRITABLE),
        [KEYS] = g_param_spec_string("keys", NULL, NULL, NULL, G_PARAM_WRITABLE),
    };
    g_object_class_install_properties(object_class, G_N_ELEMENTS(specs), specs);
}

static void sc_field_group_init(ScFieldGroup *group)
{
    g_object_set(group, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", SC_SPACING / 2, NULL);
}

void sc_field_groups_fill(GtkWidget *widget, ScSubject *subject)
{
    if (SC_IS_FIELD_GROUP(widget)) {
        g_auto(GStrv) keys = g_steal_pointer(&SC_FIELD_GROUP(widget)->keys);
        if (keys != NULL)
            sc_fields_append(GTK_BOX(widget), subject, NULL, (const char *const *)keys);
        return;
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child))
        sc_field_groups_fill(child, subject);
}
