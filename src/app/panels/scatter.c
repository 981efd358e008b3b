#include "app/panels/scatter.h"

#include "app/widgets/color-button.h"
#include "app/widgets/entry.h"
#include "app/widgets/form-row.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

/* What Tint becomes when a colour is picked that would not show otherwise. */
#define FIRST_TINT 0.5F

#define AT(member) offsetof(ScScatterOptions, member)

/* One without a label goes beside the one before it. */
static const struct {
    const char *id, *label, *tooltip;
    size_t offset;
    double min, max, step;
} numbers[] = {
    {"turn", N_("Turn"), N_("The range of the random turn, in degrees"), AT(turn), 0, 360, 15},
    {"min-scale", N_("Scale"), N_("The smallest scale"), AT(scale[0]), 0.01, SC_MAX_SCATTER_SCALE,
     0.1},
    {"max-scale", NULL, N_("The largest scale"), AT(scale[1]), 0.01, SC_MAX_SCATTER_SCALE, 0.1},
    {"min-slope", N_("Slope"), N_("The least slope in degrees: 0 is a floor, and 90 a wall"),
     AT(slope[0]), 0, 180, 5},
    {"max-slope", NULL, N_("The greatest slope in degrees: 90 is a wall, and 180 a ceiling"),
     AT(slope[1]), 0, 180, 5},
    {"align", N_("Align"), N_("0 stands pieces upright, and 1 square to the surface"), AT(align), 0,
     1, 0.1},
    {"brightness", N_("Brightness"), N_("How much lighter or darker a piece may be, from 0 to 1"),
     AT(brightness), 0, 1, 0.05},
    {"tint", N_("Tint"), N_("How far the colour may cover a piece, from 0 to 1"), AT(tint), 0, 1,
     0.05},
};

typedef struct {
    GtkWidget *box, *name, *weight, *remove;
} PieceRow;

G_DECLARE_FINAL_TYPE(ScScatterPanel, sc_scatter_panel, SC, SCATTER_PANEL, AdwBin)

struct _ScScatterPanel {
    AdwBin parent;
    ScWorkspace *workspace;
    GtkBox *pieces, *form;
    GtkWidget *advice, *color, *solid, *casts_shadow;
    PieceRow rows[SC_MAX_SCATTER_PIECES];
    GtkWidget *entries[G_N_ELEMENTS(numbers)];
    ScColor before_pick;
};

G_DEFINE_FINAL_TYPE(ScScatterPanel, sc_scatter_panel, ADW_TYPE_BIN)

static ScScatterOptions options_of(const ScScatterPanel *panel)
{
    return sc_toolbox_options(sc_workspace_toolbox(panel->workspace)).scatter;
}

static void set_options(ScScatterPanel *panel, const ScScatterOptions *scatter)
{
    if (!sc_is_user_input(GTK_WIDGET(panel)))
        return;
    ScToolOptions options = sc_toolbox_options(sc_workspace_toolbox(panel->workspace));
    options.scatter = *scatter;
    sc_toolbox_set_options(sc_workspace_toolbox(panel->workspace), &options);
    sc_toolbox_set_tool(sc_workspace_toolbox(panel->workspace), "scatter");
}

static void refresh(GtkWidget *widget)
{
    const ScScatterPanel *panel = SC_SCATTER_PANEL(widget);
    const ScLevel *level = sc_workspace_level(panel->workspace);
    ScScatterOptions options = options_of(panel);
    gtk_widget_set_visible(panel->advice, options.piece_count == 0);
    for (guint i = 0; i < SC_MAX_SCATTER_PIECES; i++) {
        const ScRecord *piece =
            i < options.piece_count ? sc_level_find(level, options.pieces[i].key) : NULL;
        gtk_widget_set_visible(panel->rows[i].box, piece != NULL);
        if (piece == NULL)
            continue;
        g_autofree char *title = sc_record_title(level, piece);
        gtk_label_set_text(GTK_LABEL(panel->rows[i].name), title);
        sc_entry_show_number(SC_ENTRY(panel->rows[i].weight), options.pieces[i].weight);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        sc_entry_show_number(SC_ENTRY(panel->entries[i]), *SC_FIELD(float, &options, &numbers[i]));
    sc_color_button_show(SC_COLOR_BUTTON(panel->color), options.tint_color, false);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(panel->solid), options.solid);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(panel->casts_shadow), options.casts_shadow);
}

static void on_number(ScScatterPanel *panel, double number, const GtkWidget *entry)
{
    ScScatterOptions options = options_of(panel);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (entry == panel->entries[i])
            *SC_FIELD(float, &options, &numbers[i]) = (float)number;
    }
    for (guint i = 0; i < options.piece_count; i++) {
        if (entry == panel->rows[i].weight)
            options.pieces[i].weight = (float)number;
    }
    set_options(panel, &options);
}

static void on_remove(ScScatterPanel *panel, const GtkWidget *button)
{
    ScScatterOptions options = options_of(panel);
    for (guint i = 0; i < options.piece_count; i++) {
        if (button == panel->rows[i].remove)
            sc_scatter_remove_piece(&options, i);
    }
    set_options(panel, &options);
}

static void on_switched(ScScatterPanel *panel)
{
    ScScatterOptions options = options_of(panel);
    options.solid = gtk_check_button_get_active(GTK_CHECK_BUTTON(panel->solid));
    options.casts_shadow = gtk_check_button_get_active(GTK_CHECK_BUTTON(panel->casts_shadow));
    set_options(panel, &options);
}

static void set_color(ScScatterPanel *panel, ScColor color)
{
    ScScatterOptions options = options_of(panel);
    options.tint_color = color;
    set_options(panel, &options);
}

static void on_pick_began(ScScatterPanel *panel)
{
    panel->before_pick = options_of(panel).tint_color;
}

static void on_picked(ScScatterPanel *panel)
{
    set_color(panel, sc_color_button_color(SC_COLOR_BUTTON(panel->color)));
}

static void on_pick_ended(ScScatterPanel *panel, gboolean kept)
{
    ScScatterOptions options = options_of(panel);
    if (!kept)
        options.tint_color = panel->before_pick;
    else if (options.tint == 0)
        options.tint = FIRST_TINT;
    set_options(panel, &options);
}

static void add_piece_row(ScScatterPanel *panel, PieceRow *row)
{
    *row =
        (PieceRow){sc_row_new(), sc_label_new(""), sc_number_entry_new(0, SC_MAX_SCATTER_WEIGHT, 1),
                   sc_icon_button_new("list-remove-symbolic", _("Take Out of the Set"), NULL)};
    gtk_widget_set_hexpand(row->name, TRUE);
    gtk_widget_set_hexpand(row->weight, FALSE);
    gtk_widget_set_name(row->weight, "scatter-weight");
    gtk_widget_set_name(row->remove, "scatter-remove");
    sc_describe(row->weight, _("Weight"), _("Weight: how often it is chosen, against the others"));
    g_signal_connect_swapped(row->weight, "number", G_CALLBACK(on_number), panel);
    g_signal_connect_swapped(row->remove, "clicked", G_CALLBACK(on_remove), panel);
    gtk_box_append(GTK_BOX(row->box), row->name);
    gtk_box_append(GTK_BOX(row->box), row->weight);
    gtk_box_append(GTK_BOX(row->box), row->remove);
    gtk_box_append(panel->pieces, row->box);
}

static void add_numbers(ScScatterPanel *panel)
{
    GtkWidget *row = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (numbers[i].label != NULL) {
            row = sc_row_new();
            gtk_box_append(panel->form, sc_form_row_new(_(numbers[i].label), row));
        }
        GtkWidget *entry = sc_number_entry_new(numbers[i].min, numbers[i].max, numbers[i].step);
        gtk_widget_set_hexpand(entry, TRUE);
        gtk_widget_set_name(entry, numbers[i].id);
        sc_describe(entry, _(numbers[i].tooltip), _(numbers[i].tooltip));
        g_signal_connect_swapped(entry, "number", G_CALLBACK(on_number), panel);
        gtk_box_append(GTK_BOX(row), entry);
        panel->entries[i] = entry;
    }
}

static void sc_scatter_panel_class_init(ScScatterPanelClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "scatter-panel");
    SC_TEMPLATE_CHILDREN(klass, ScScatterPanel, pieces, form, advice, color, solid, casts_shadow);
    SC_TEMPLATE_CALLBACKS(klass, on_switched, on_pick_began, on_picked, on_pick_ended);
}

static void sc_scatter_panel_init(ScScatterPanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
    sc_describe(adw_bin_get_child(ADW_BIN(panel->color)), _("Tint colour"),
                _("The colour that pieces are tinted with"));
    for (guint i = 0; i < SC_MAX_SCATTER_PIECES; i++)
        add_piece_row(panel, &panel->rows[i]);
    add_numbers(panel);
}

GtkWidget *sc_scatter_panel_new(ScWorkspace *workspace)
{
    ScScatterPanel *panel = g_object_new(sc_scatter_panel_get_type(), NULL);
    panel->workspace = workspace;
    sc_refresh_with(GTK_WIDGET(panel), refresh);
    sc_refresh_on(GTK_WIDGET(panel), G_OBJECT(sc_workspace_toolbox(workspace)), "options-changed");
    sc_refresh_on_kinds(GTK_WIDGET(panel), sc_workspace_document(workspace),
                        SC_KIND_BIT(SC_KIND_MESH) | SC_KIND_BIT(SC_KIND_GROUP));
    return GTK_WIDGET(panel);
}
