#include "app/widgets/form-row.h"

#include "app/widgets/parts.h"

#define LABEL_WIDTH 96

struct _ScFormRow {
    GtkBox parent;
};

G_DEFINE_FINAL_TYPE(ScFormRow, sc_form_row, GTK_TYPE_BOX)

static void set_property(GObject *row, guint id, const GValue *value, GParamSpec *spec)
{
    g_object_set_property(G_OBJECT(gtk_widget_get_first_child(GTK_WIDGET(row))), "label", value);
}

static void sc_form_row_class_init(ScFormRowClass *klass)
{
    G_OBJECT_CLASS(klass)->set_property = set_property;
    g_object_class_install_property(
        G_OBJECT_CLASS(klass), 1, g_param_spec_string("label", NULL, NULL, NULL, G_PARAM_WRITABLE));
}

static void sc_form_row_init(ScFormRow *row)
{
    gtk_box_set_spacing(GTK_BOX(row), SC_SPACING);
    gtk_box_append(GTK_BOX(row), g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE,
                                              "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars",
                                              1, "width-request", LABEL_WIDTH, NULL));
}

GtkWidget *sc_form_row_new(const char *label, GtkWidget *content)
{
    GtkWidget *row = g_object_new(SC_TYPE_FORM_ROW, "label", label, NULL);
    gtk_widget_set_hexpand(content, TRUE);
    gtk_box_append(GTK_BOX(row), content);
    return row;
}
