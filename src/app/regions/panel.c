#include "app/panels/panels.h"
#include "app/problems/checker.h"
#include "app/regions/widgets.h"
#include "app/widgets/form-row.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "editor/visibility/matrix.h"

#include <glib/gi18n.h>

#define PRESET_KEY "sc-preset"

typedef struct {
    const char *label, *tooltip;
    void (*edit)(ScEdit *edit);
} Preset;

static const Preset presets[] = {
    {N_("All Visible"), N_("Every region draws every region"), sc_edit_all_visible},
    {N_("Self Only"), N_("Every region draws only itself"), sc_edit_self_only},
    {N_("Make Symmetric"), N_("Where one region draws another, that one draws it too"),
     sc_edit_make_symmetric},
};

G_DECLARE_FINAL_TYPE(ScVisibilityPanel, sc_visibility_panel, SC, VISIBILITY_PANEL, AdwBin)

struct _ScVisibilityPanel {
    AdwBin parent;
    ScWorkspace *workspace;
    GtkDropDown *preview;
    GtkCheckButton *symmetric;
    GtkWidget *stale, *previewed, *chart;
    bool costs_known;
    ScRegionCosts costs;
};

G_DEFINE_FINAL_TYPE(ScVisibilityPanel, sc_visibility_panel, ADW_TYPE_BIN)

static void sc_visibility_panel_class_init(ScVisibilityPanelClass *klass)
{
}

static void sc_visibility_panel_init(ScVisibilityPanel *panel)
{
}

static char *describe_preview(const ScVisibilityPanel *panel)
{
    const int region = sc_previewed_region(panel->workspace);
    if (region == SC_NO_REGION)
        return g_strdup(_("The camera is off the grid, and draws everything."));
    const size_t drawn = panel->costs.drawn_from[region];
    return g_strdup_printf(
        ngettext("From region %d: %'zu triangle", "From region %d: %'zu triangles", drawn), region,
        drawn);
}

/* The checker works it out, in a thread. */
static bool is_stale(const ScWorkspace *workspace)
{
    const GPtrArray *problems = sc_checker_problems(workspace);
    for (guint i = 0; problems != NULL && i < problems->len; i++) {
        if (((const ScProblem *)problems->pdata[i])->rule->fixed_by_refresh)
            return true;
    }
    return false;
}

static void refresh(GtkWidget *widget)
{
    ScVisibilityPanel *panel = SC_VISIBILITY_PANEL(widget);
    const ScLevel *level = sc_workspace_level(panel->workspace);
    const ScRegionView *view = sc_region_view(panel->workspace);
    if (!panel->costs_known) {
        panel->costs_known = true;
        panel->costs = sc_region_costs(level);
        sc_cost_chart_show(panel->chart, &panel->costs, sc_level_profile(level)->triangle_budget);
    }
    gtk_widget_set_visible(panel->stale, is_stale(panel->workspace));
    g_autofree char *previewed = describe_preview(panel);
    gtk_label_set_text(GTK_LABEL(panel->previewed), previewed);
    gtk_widget_set_visible(panel->previewed, view->preview != SC_CULL_NOTHING);
    gtk_drop_down_set_selected(panel->preview, view->preview);
    gtk_check_button_set_active(panel->symmetric, view->symmetric);
}

static void on_level_changed(ScVisibilityPanel *panel)
{
    panel->costs_known = false;
    sc_refresh_queue(GTK_WIDGET(panel));
}

static void on_preview_chosen(ScVisibilityPanel *panel)
{
    sc_region_view_set_preview(panel->workspace, gtk_drop_down_get_selected(panel->preview));
}

static void on_symmetric_toggled(ScVisibilityPanel *panel)
{
    sc_region_view(panel->workspace)->symmetric = gtk_check_button_get_active(panel->symmetric);
}

static void on_preset(ScVisibilityPanel *panel, GObject *button)
{
    const Preset *preset = g_object_get_data(button, PRESET_KEY);
    ScEdit *edit = sc_workspace_edit(panel->workspace, _(preset->label));
    preset->edit(edit);
    sc_workspace_apply(panel->workspace, edit);
}

static GtkWidget *narrow_button_new(const char *label, const char *tooltip, const char *action)
{
    GtkWidget *text =
        g_object_new(GTK_TYPE_LABEL, "label", label, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    return g_object_new(GTK_TYPE_BUTTON, "child", text, "hexpand", TRUE, "action-name", action,
                        "tooltip-text", tooltip, NULL);
}

static GtkWidget *stale_row_new(void)
{
    GtkWidget *label = sc_label_new(_("Out of date"));
    gtk_widget_add_css_class(label, "warning");
    GtkWidget *row = sc_row_new();
    gtk_widget_set_name(row, "stale");
    gtk_widget_set_tooltip_text(row, _("The level has changed since its visibility was generated"));
    gtk_box_append(GTK_BOX(row), label);
    gtk_box_append(GTK_BOX(row),
                   narrow_button_new(_("Refresh"),
                                     _("Generate again with the same settings, and keep what was "
                                       "changed by hand"),
                                     "win.refresh-regions"));
    return row;
}

static GtkWidget *presets_new(ScVisibilityPanel *panel)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_add_css_class(row, "linked");
    for (size_t i = 0; i < G_N_ELEMENTS(presets); i++) {
        GtkWidget *button = narrow_button_new(_(presets[i].label), _(presets[i].tooltip), NULL);
        gtk_widget_add_css_class(button, "caption");
        g_object_set_data(G_OBJECT(button), PRESET_KEY, (Preset *)&presets[i]);
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_preset), panel);
        gtk_box_append(GTK_BOX(row), button);
    }
    return row;
}

static void add_preview(ScVisibilityPanel *panel, GtkBox *form)
{
    panel->preview = g_object_new(GTK_TYPE_DROP_DOWN, "name", "preview", "hexpand", TRUE, NULL);
    sc_drop_down_prepare(panel->preview);
    sc_describe(GTK_WIDGET(panel->preview), _("Preview"),
                _("Leave out what the game would not draw"));
    sc_drop_down_set_texts(panel->preview, (const char *[]){_("Off"), _("Follow the camera"),
                                                            _("From the picked region"), NULL});
    g_signal_connect_swapped(panel->preview, "notify::selected", G_CALLBACK(on_preview_chosen),
                             panel);
    gtk_box_append(form, sc_form_row_new(_("Preview"), GTK_WIDGET(panel->preview)));
}

static GtkWidget *matrix_page_new(ScVisibilityPanel *panel)
{
    GtkBox *form = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, SC_SPACING / 2));
    gtk_box_append(form, sc_matrix_new(panel->workspace));
    /* Below it, so that it does not move when this comes and goes. */
    panel->previewed = sc_note_new("");
    gtk_box_append(form, panel->previewed);
    gtk_box_append(form, presets_new(panel));
    gtk_box_append(form, sc_note_new(_("A row is the camera’s region, and its columns are what it "
                                       "draws. An empty row draws everything.")));
    panel->symmetric = GTK_CHECK_BUTTON(gtk_check_button_new_with_label(_("Symmetric changes")));
    gtk_widget_set_name(GTK_WIDGET(panel->symmetric), "symmetric");
    gtk_widget_set_tooltip_text(GTK_WIDGET(panel->symmetric),
                                _("Mirror each change in the matrix"));
    g_signal_connect_swapped(panel->symmetric, "toggled", G_CALLBACK(on_symmetric_toggled), panel);
    gtk_box_append(form, GTK_WIDGET(panel->symmetric));
    return GTK_WIDGET(form);
}

static void add_page(GtkStack *pages, const char *title, GtkWidget *content)
{
    GtkWidget *form = sc_form_new();
    gtk_box_append(GTK_BOX(form), content);
    gtk_stack_add_titled(pages, sc_scroller_new(form), NULL, title);
}

static GtkStack *pages_new(ScVisibilityPanel *panel)
{
    GtkStack *pages = GTK_STACK(gtk_stack_new());
    panel->chart = sc_cost_chart_new();
    add_page(pages, _("Matrix"), matrix_page_new(panel));
    add_page(pages, _("Triangles"), panel->chart);
    add_page(pages, _("Pop-in"), sc_pop_in_section_new(panel->workspace));
    return pages;
}

static GtkWidget *switcher_new(GtkStack *pages)
{
    const char *const tooltips[] = {_("What each region draws"),
                                    _("The triangles drawn from each region"),
                                    _("List places from which a hidden region can be seen")};
    GtkWidget *switcher = g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", pages, NULL);
    GtkWidget *tab = gtk_widget_get_first_child(switcher);
    for (size_t i = 0; i < G_N_ELEMENTS(tooltips); i++, tab = gtk_widget_get_next_sibling(tab))
        gtk_widget_set_tooltip_text(tab, tooltips[i]);
    return switcher;
}

GtkWidget *sc_visibility_panel_new(ScWorkspace *workspace)
{
    ScVisibilityPanel *panel = g_object_new(sc_visibility_panel_get_type(), NULL);
    GtkWidget *widget = GTK_WIDGET(panel);
    panel->workspace = workspace;
    GtkBox *form = GTK_BOX(sc_form_new());
    /* In one row, so that the matrix does not move when the notice comes and goes. */
    GtkBox *top = GTK_BOX(sc_row_new());
    gtk_box_append(top, narrow_button_new(_("Auto-generate…"),
                                          _("Work out regions and what each can see"),
                                          "win.generate-regions"));
    panel->stale = stale_row_new();
    gtk_box_append(top, panel->stale);
    gtk_box_append(form, GTK_WIDGET(top));
    add_preview(panel, form);
    GtkStack *pages = pages_new(panel);
    gtk_box_append(form, switcher_new(pages));
    gtk_widget_add_css_class(GTK_WIDGET(form), "above-pages");
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(column), GTK_WIDGET(form));
    gtk_box_append(GTK_BOX(column), GTK_WIDGET(pages));
    adw_bin_set_child(ADW_BIN(panel), column);

    sc_refresh_with(widget, refresh);
    sc_refresh_on(widget, G_OBJECT(workspace), "region-view-changed");
    sc_refresh_on(widget, G_OBJECT(workspace), "problems-changed");
    sc_refresh_on(widget, G_OBJECT(workspace), "camera-region-changed");
    sc_refresh_on(widget, G_OBJECT(sc_workspace_toolbox(workspace)), "options-changed");
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), panel, G_CONNECT_SWAPPED);
    return widget;
}
