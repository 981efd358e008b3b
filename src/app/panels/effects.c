/* The Effects panel: the actor's playback, its trails, its cloak and its model. */
#include "app/fields/field.h"
#include "app/panels/effects-section.h"
#include "app/panels/panels.h"
#include "app/widgets/refresh.h"

#include <glib/gi18n.h>

#define SECTION_KEY "sc-section"
#define LISTENER_KEY "sc-listener"

typedef struct {
    void (*handler)(ScEffectsSection *section, GtkWidget *control);
} Listener;

static void refresh(GtkWidget *box)
{
    ScEffectsSection *section = g_object_get_data(G_OBJECT(box), SECTION_KEY);
    section->showing = true;
    section->show(section);
    section->showing = false;
}

ScEffectsSection *sc_effects_section_new(ScWorkspace *workspace, size_t size,
                                         void (*show)(ScEffectsSection *section))
{
    GtkWidget *box = sc_column_new();
    ScEffectsSection *section = g_malloc0(size);
    *section = (ScEffectsSection){GTK_BOX(box), workspace, sc_workspace_actor_preview(workspace),
                                  .show = show};
    g_object_set_data_full(G_OBJECT(box), SECTION_KEY, section, g_free);
    sc_refresh_with(box, refresh);
    sc_refresh_on(box, G_OBJECT(sc_workspace_actor_preview(workspace)), "changed");
    return section;
}

GtkWidget *sc_effects_button(ScEffectsSection *section, const char *name, const char *label,
                             const char *tooltip, GCallback handler)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "name", name, "hexpand", TRUE,
                                     "tooltip-text", tooltip, NULL);
    sc_button_let_shrink(button);
    gtk_widget_add_css_class(button, "preset");
    g_signal_connect_swapped(button, "clicked", handler, section);
    return button;
}

GtkWidget *sc_effects_icon_button(ScEffectsSection *section, const char *name, const char *icon,
                                  const char *tooltip, GCallback handler)
{
    GtkWidget *button = sc_icon_button_new(icon, tooltip, NULL);
    gtk_widget_set_name(button, name);
    g_signal_connect_swapped(button, "clicked", handler, section);
    return button;
}

static void on_notify(GtkWidget *control, GParamSpec *spec, ScEffectsSection *section)
{
    const Listener *listener = g_object_get_data(G_OBJECT(control), LISTENER_KEY);
    if (!section->showing && gtk_widget_get_root(control) != NULL)
        listener->handler(section, control);
}

static void connect_to_user(ScEffectsSection *section, GtkWidget *control, const char *signal,
                            GCallback handler)
{
    Listener *listener = g_new(Listener, 1);
    listener->handler = (void (*)(ScEffectsSection *, GtkWidget *))handler;
    g_object_set_data_full(G_OBJECT(control), LISTENER_KEY, listener, g_free);
    g_signal_connect(control, signal, G_CALLBACK(on_notify), section);
}

GtkWidget *sc_effects_check(ScEffectsSection *section, const char *name, const char *label,
                            const char *tooltip, GCallback handler)
{
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "name", name,
                                    "tooltip-text", tooltip, NULL);
    connect_to_user(section, check, "notify::active", handler);
    return check;
}

GtkWidget *sc_effects_choice(ScEffectsSection *section, const char *name, const char *label,
                             const char *tooltip, GCallback handler)
{
    GtkWidget *choice = g_object_new(GTK_TYPE_DROP_DOWN, "name", name, "hexpand", TRUE, NULL);
    sc_drop_down_prepare(GTK_DROP_DOWN(choice));
    sc_describe(choice, label, tooltip);
    connect_to_user(section, choice, "notify::selected", handler);
    return choice;
}

void sc_effects_choice_show(GtkWidget *choice, GPtrArray *texts, guint selected)
{
    g_ptr_array_add(texts, NULL);
    sc_drop_down_set_texts(GTK_DROP_DOWN(choice), (const char *const *)texts->pdata);
    g_ptr_array_set_size(texts, (int)texts->len - 1);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(choice), selected);
}

guint sc_effects_chosen(GtkWidget *choice)
{
    return gtk_drop_down_get_selected(GTK_DROP_DOWN(choice));
}

GtkWidget *sc_effects_row(GtkWidget *first, ...)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SC_SPACING / 2);
    va_list others;
    va_start(others, first);
    for (GtkWidget *child = first; child != NULL; child = va_arg(others, GtkWidget *))
        gtk_box_append(GTK_BOX(row), child);
    va_end(others);
    return row;
}

GtkWidget *sc_effects_panel_new(ScWorkspace *workspace)
{
    g_autoptr(ScSubject) effects = sc_subject_new_single(workspace, SC_KIND_EFFECTS);
    GtkBox *form = GTK_BOX(sc_form_new());
    gtk_box_append(form, sc_playback_section_new(workspace));
    gtk_box_append(form, sc_trail_section_new(workspace));
    sc_fields_append(form, effects, _("Cloak"),
                     SC_KEYS("cloak", "cloak_length", "cloak_width", "cloak_stiffness",
                             "cloak_damping", "cloak_color", "wind", "wind_azimuth"));
    gtk_box_append(form, sc_model_section_new(workspace));
    return sc_scroller_new(GTK_WIDGET(form));
}
