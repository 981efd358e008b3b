#include "app/panels/level-flags.h"

#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "editor/edits/level-settings.h"

#include <glib/gi18n.h>

#define FLAG_BITS 32
#define BIT_KEY "sc-bit"

G_DECLARE_FINAL_TYPE(ScFlagsSection, sc_flags_section, SC, FLAGS_SECTION, GtkBox)

struct _ScFlagsSection {
    GtkBox parent;
    ScWorkspace *workspace;
    GtkBox *checks;
    GtkWidget *unknown;
    ScRecord *profile; /* that the check boxes were made for */
};

G_DEFINE_FINAL_TYPE(ScFlagsSection, sc_flags_section, GTK_TYPE_BOX)

static void finalize(GObject *object)
{
    sc_record_unref(SC_FLAGS_SECTION(object)->profile);
    G_OBJECT_CLASS(sc_flags_section_parent_class)->finalize(object);
}

static uint32_t bit_of(GtkWidget *check)
{
    return GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(check), BIT_KEY));
}

static void on_toggled(ScFlagsSection *section, GtkWidget *check)
{
    const ScSettings *settings = sc_level_settings(sc_workspace_level(section->workspace));
    const bool is_set = (settings->flags & bit_of(check)) != 0;
    if (is_set == (bool)gtk_check_button_get_active(GTK_CHECK_BUTTON(check)))
        return;
    ScEdit *edit = sc_workspace_edit(section->workspace, _("Change Level Flag"));
    SC_EDIT(ScSettings, edit, settings)->flags ^= bit_of(check);
    sc_workspace_apply(section->workspace, edit);
}

static void build_checks(ScFlagsSection *section, const ScProfile *profile)
{
    sc_record_unref(section->profile);
    section->profile = sc_record_ref(&profile->record);
    sc_box_clear(section->checks);
    for (guint i = 0; i < sc_record_list_length(profile->flags); i++) {
        const ScLevelFlag *flag = profile->flags->pdata[i];
        GtkWidget *check = gtk_check_button_new_with_label(sc_text(flag->record.name));
        GtkWidget *label = gtk_widget_get_last_child(check);
        if (GTK_IS_LABEL(label))
            gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
        g_autofree char *tooltip = g_strdup_printf(
            flag->read_only ? _("Bit %d; only the game’s own tools set it") : _("Bit %d"),
            flag->bit);
        sc_describe(check, sc_text(flag->record.name), tooltip);
        gtk_widget_set_name(check, "flag");
        gtk_widget_set_sensitive(check, !flag->read_only);
        g_object_set_data(G_OBJECT(check), BIT_KEY, GUINT_TO_POINTER(1U << (guint)flag->bit));
        g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_toggled), section);
        gtk_box_append(section->checks, check);
    }
}

static void show_unknown(const ScFlagsSection *section, uint32_t unknown)
{
    g_autoptr(GString) bits = g_string_new(NULL);
    for (guint bit = 0; bit < FLAG_BITS; bit++) {
        if ((unknown & 1U << bit) != 0)
            g_string_append_printf(bits, "%s%u", bits->len > 0 ? ", " : "", bit);
    }
    g_autofree char *text = g_strdup_printf(
        _("Set bits that the profile does not name, and that are kept: %s"), bits->str);
    gtk_label_set_text(GTK_LABEL(section->unknown), text);
    gtk_widget_set_visible(section->unknown, unknown != 0);
}

static void refresh(GtkWidget *widget)
{
    ScFlagsSection *section = SC_FLAGS_SECTION(widget);
    const ScLevel *level = sc_workspace_level(section->workspace);
    if (section->profile != &sc_level_profile(level)->record)
        build_checks(section, sc_level_profile(level));
    for (GtkWidget *check = gtk_widget_get_first_child(GTK_WIDGET(section->checks)); check != NULL;
         check = gtk_widget_get_next_sibling(check))
        gtk_check_button_set_active(GTK_CHECK_BUTTON(check),
                                    (sc_level_settings(level)->flags & bit_of(check)) != 0);
    show_unknown(section, sc_unknown_flags(level));
}

static void sc_flags_section_class_init(ScFlagsSectionClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    sc_template_set(GTK_WIDGET_CLASS(klass), "level-flags");
    SC_TEMPLATE_CHILDREN(klass, ScFlagsSection, checks, unknown);
}

static void sc_flags_section_init(ScFlagsSection *section)
{
    sc_template_init(GTK_WIDGET(section));
}

GtkWidget *sc_flags_section_new(ScWorkspace *workspace)
{
    ScFlagsSection *section = g_object_new(sc_flags_section_get_type(), NULL);
    section->workspace = workspace;
    sc_refresh_with(GTK_WIDGET(section), refresh);
    sc_refresh_on(GTK_WIDGET(section), G_OBJECT(sc_workspace_document(workspace)), "changed");
    return GTK_WIDGET(section);
}
