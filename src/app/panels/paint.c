/* The paint tool's options, the level's palette to choose from, and hiding and clearing paint. */
#include "app/panels/panels.h"
#include "app/widgets/color-button.h"
#include "app/widgets/colors.h"
#include "app/widgets/entry.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"

#include <glib/gi18n.h>

#define MODES_IN_A_ROW 3
#define SWATCHES_IN_A_ROW 8
#define SWATCH_HEIGHT 16
#define NUMBER_STEP 0.05
#define SLIDER_DIGITS 2

static const struct {
    const char *name, *label, *tooltip;
} modes[SC_PAINT_MODE_COUNT] = {
    {"mode-paint", N_("Paint"), N_("Cover the light with a colour")},
    {"mode-lighten", N_("Lighten"), N_("Up to twice the baked light in one stroke")},
    {"mode-darken", N_("Darken"), N_("Down to half the baked light in one stroke")},
    {"mode-smooth", N_("Smooth"), N_("Blur the paint; with Shift, the baked light too")},
    {"mode-erase", N_("Erase"), N_("Take paint off, and leave the baked light")},
};

static const struct {
    const char *name, *label, *tooltip;
    size_t offset;
    float min, max, slider_max;
} numbers[] = {
    {"brightness", N_("Brightness"), N_("1 is the texture’s colour, and 2 the most"),
     offsetof(ScPaintOptions, brightness), 0, SC_MAX_PAINT_BRIGHTNESS, SC_MAX_PAINT_BRIGHTNESS},
    {"radius", N_("Radius"), N_("In cells; [ and ] change it"), offsetof(ScPaintOptions, radius),
     SC_MIN_PAINT_RADIUS, SC_MAX_PAINT_RADIUS, 8},
    {"strength", N_("Strength"), N_("How much one stroke does; a pen’s pressure scales it"),
     offsetof(ScPaintOptions, strength), 0, 1, 1},
};

enum {
    NUMBER_COUNT = G_N_ELEMENTS(numbers)
};

G_DECLARE_FINAL_TYPE(ScPaintPanel, sc_paint_panel, SC, PAINT_PANEL, AdwBin)

struct _ScPaintPanel {
    AdwBin parent;
    ScWorkspace *workspace;
    bool showing;
    GtkWidget *modes[SC_PAINT_MODE_COUNT];
    GtkWidget *color, *swatches[SC_PALETTE_SIZE];
    GtkWidget *sliders[NUMBER_COUNT], *entries[NUMBER_COUNT];
    GtkWidget *falloff, *selection_only;
    ScPaintOptions before_pick;
};

G_DEFINE_FINAL_TYPE(ScPaintPanel, sc_paint_panel, ADW_TYPE_BIN)

static void sc_paint_panel_class_init(ScPaintPanelClass *klass)
{
}

static void sc_paint_panel_init(ScPaintPanel *panel)
{
}

static ScPaintOptions options_of(const ScPaintPanel *panel)
{
    return sc_toolbox_options(sc_workspace_toolbox(panel->workspace)).paint;
}

/* Whoever changes an option wants to paint, so this also takes up the tool. */
static void set_options(const ScPaintPanel *panel, ScPaintOptions paint)
{
    if (panel->showing)
        return;
    ScToolOptions options = sc_toolbox_options(sc_workspace_toolbox(panel->workspace));
    options.paint = paint;
    sc_toolbox_set_options(sc_workspace_toolbox(panel->workspace), &options);
    sc_toolbox_set_tool(sc_workspace_toolbox(panel->workspace), "paint");
}

static float *number_in(ScPaintOptions *options, size_t index)
{
    return G_STRUCT_MEMBER_P(options, numbers[index].offset);
}

static void refresh(GtkWidget *widget)
{
    ScPaintPanel *panel = SC_PAINT_PANEL(widget);
    ScPaintOptions options = options_of(panel);
    panel->showing = true;
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(panel->modes[options.mode]), TRUE);
    sc_color_button_show(SC_COLOR_BUTTON(panel->color), options.color, false);
    for (size_t i = 0; i < NUMBER_COUNT; i++) {
        gtk_range_set_value(GTK_RANGE(panel->sliders[i]), *number_in(&options, i));
        sc_entry_show_number(SC_ENTRY(panel->entries[i]), *number_in(&options, i));
    }
    gtk_drop_down_set_selected(GTK_DROP_DOWN(panel->falloff), options.falloff);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(panel->selection_only), options.selection_only);
    for (size_t i = 0; i < SC_PALETTE_SIZE; i++)
        gtk_widget_queue_draw(gtk_button_get_child(GTK_BUTTON(panel->swatches[i])));
    panel->showing = false;
}

static void on_switched(ScPaintPanel *panel)
{
    if (panel->showing)
        return;
    ScPaintOptions options = options_of(panel);
    for (ScPaintMode mode = 0; mode < SC_PAINT_MODE_COUNT; mode++) {
        if (gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(panel->modes[mode])))
            options.mode = mode;
    }
    options.falloff = gtk_drop_down_get_selected(GTK_DROP_DOWN(panel->falloff));
    options.selection_only = gtk_check_button_get_active(GTK_CHECK_BUTTON(panel->selection_only));
    set_options(panel, options);
}

static void on_number(ScPaintPanel *panel, double number, GtkWidget *source)
{
    ScPaintOptions options = options_of(panel);
    for (size_t i = 0; i < NUMBER_COUNT; i++) {
        if (source == panel->sliders[i] || source == panel->entries[i])
            *number_in(&options, i) = number;
    }
    set_options(panel, options);
}

static void on_slid(ScPaintPanel *panel, GtkRange *slider)
{
    on_number(panel, gtk_range_get_value(slider), GTK_WIDGET(slider));
}

static void set_color(const ScPaintPanel *panel, ScColor color)
{
    ScPaintOptions options = options_of(panel);
    options.color = color;
    options.mode = SC_PAINT_COLOR;
    set_options(panel, options);
}

static void on_pick_began(ScPaintPanel *panel)
{
    panel->before_pick = options_of(panel);
}

static void on_picked(ScPaintPanel *panel)
{
    set_color(panel, sc_color_button_color(SC_COLOR_BUTTON(panel->color)));
}

static void on_pick_ended(ScPaintPanel *panel, gboolean kept)
{
    if (!kept)
        set_options(panel, panel->before_pick);
}

static ScColor color_of_swatch(const ScPaintPanel *panel, const GtkWidget *button)
{
    size_t slot = 0;
    while (slot < SC_PALETTE_SIZE - 1 && panel->swatches[slot] != button)
        slot++;
    return sc_level_palette(sc_workspace_level(panel->workspace))->colors[slot];
}

static void on_swatch(ScPaintPanel *panel, GtkWidget *button)
{
    set_color(panel, color_of_swatch(panel, button));
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
    sc_use_color(cairo, color_of_swatch(data, gtk_widget_get_parent(GTK_WIDGET(area))));
    cairo_paint(cairo);
}

static GtkWidget *new_modes(ScPaintPanel *panel)
{
    GtkGrid *grid = sc_button_grid_new();
    for (ScPaintMode mode = 0; mode < SC_PAINT_MODE_COUNT; mode++) {
        panel->modes[mode] = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _(modes[mode].label),
                                          "name", modes[mode].name, "tooltip-text",
                                          _(modes[mode].tooltip), "group", panel->modes[0], NULL);
        gtk_widget_add_css_class(panel->modes[mode], "preset");
        g_signal_connect_swapped(panel->modes[mode], "clicked", G_CALLBACK(on_switched), panel);
        gtk_grid_attach(grid, panel->modes[mode], mode % MODES_IN_A_ROW, mode / MODES_IN_A_ROW, 1,
                        1);
    }
    panel->color = sc_color_button_new(_("Colour"), _("The colour to paint; Ctrl+click picks one"));
    g_object_connect(panel->color, "swapped-signal::began", on_pick_began, panel,
                     "swapped-signal::picked", on_picked, panel, "swapped-signal::ended",
                     on_pick_ended, panel, NULL);
    gtk_grid_attach(grid, panel->color, MODES_IN_A_ROW - 1, 1, 1, 1);
    return GTK_WIDGET(grid);
}

static GtkWidget *new_swatches(ScPaintPanel *panel)
{
    GtkGrid *grid = sc_button_grid_new();
    for (int i = 0; i < SC_PALETTE_SIZE; i++) {
        GtkWidget *area =
            g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", SWATCH_HEIGHT, NULL);
        gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_swatch, panel, NULL);
        panel->swatches[i] = g_object_new(GTK_TYPE_BUTTON, "child", area, "name", "swatch", NULL);
        g_autofree char *name = g_strdup_printf(_("Colour %d of the level’s palette"), i);
        sc_describe(panel->swatches[i], name, name);
        gtk_widget_add_css_class(panel->swatches[i], "paint-swatch");
        g_signal_connect_swapped(panel->swatches[i], "clicked", G_CALLBACK(on_swatch), panel);
        gtk_grid_attach(grid, panel->swatches[i], i % SWATCHES_IN_A_ROW, i / SWATCHES_IN_A_ROW, 1,
                        1);
    }
    return GTK_WIDGET(grid);
}

static GtkWidget *new_number(ScPaintPanel *panel, size_t index)
{
    GtkWidget *slider = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, numbers[index].min,
                                                 numbers[index].slider_max, NUMBER_STEP);
    gtk_range_set_round_digits(GTK_RANGE(slider), SLIDER_DIGITS);
    gtk_widget_set_hexpand(slider, TRUE);
    sc_ignore_wheel(slider);
    g_signal_connect_swapped(slider, "value-changed", G_CALLBACK(on_slid), panel);
    GtkWidget *entry = sc_number_entry_new(numbers[index].min, numbers[index].max, NUMBER_STEP);
    gtk_widget_set_hexpand(entry, FALSE);
    g_signal_connect_swapped(entry, "number", G_CALLBACK(on_number), panel);
    sc_describe(slider, _(numbers[index].label), _(numbers[index].tooltip));
    sc_describe(entry, _(numbers[index].label), _(numbers[index].tooltip));
    panel->sliders[index] = slider;
    panel->entries[index] = entry;

    GtkWidget *row = sc_row_new();
    gtk_widget_set_name(row, numbers[index].name);
    gtk_box_append(GTK_BOX(row), slider);
    gtk_box_append(GTK_BOX(row), entry);
    return sc_labelled_new(_(numbers[index].label), row);
}

static GtkWidget *new_falloff(ScPaintPanel *panel)
{
    const char *const texts[] = {C_("falloff", "Smooth"), _("Linear"), _("Constant"), NULL};
    panel->falloff = gtk_drop_down_new_from_strings(texts);
    gtk_widget_set_name(panel->falloff, "falloff");
    sc_describe(panel->falloff, _("Falloff"), _("How the strength falls towards the ring"));
    g_signal_connect_swapped(panel->falloff, "notify::selected", G_CALLBACK(on_switched), panel);
    return sc_labelled_new(_("Falloff"), panel->falloff);
}

static GtkWidget *new_switches(ScPaintPanel *panel)
{
    GtkGrid *grid = sc_button_grid_new();
    /* Equal columns would widen the dock, and shift the view whenever the tool is taken. */
    gtk_grid_set_column_homogeneous(grid, FALSE);
    panel->selection_only = gtk_check_button_new_with_label(_("Selection only"));
    g_object_set(panel->selection_only, "name", "selection-only", "tooltip-text",
                 _("Paint only on what is selected"), NULL);
    g_signal_connect_swapped(panel->selection_only, "toggled", G_CALLBACK(on_switched), panel);
    gtk_grid_attach(grid, panel->selection_only, 0, 0, 1, 1);
    gtk_grid_attach(grid,
                    g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("Show paint"), "name",
                                 "show-paint", "action-name", "win.paint", "tooltip-text",
                                 _("Turn this off to see the baked light alone (Alt+P)"), NULL),
                    1, 0, 1, 1);
    const char *const clears[][4] = {{_("Clear Selection"), "clear-selected",
                                      "win.clear-selected-paint",
                                      _("Take the paint off what is selected")},
                                     {_("Clear All"), "clear-all", "win.clear-all-paint",
                                      _("Take the paint off the whole level")}};
    for (int i = 0; i < 2; i++) {
        GtkWidget *button =
            g_object_new(GTK_TYPE_BUTTON, "label", clears[i][0], "name", clears[i][1],
                         "action-name", clears[i][2], "tooltip-text", clears[i][3], NULL);
        gtk_widget_add_css_class(button, "preset");
        gtk_widget_set_hexpand(button, TRUE);
        gtk_grid_attach(grid, button, i, 1, 1, 1);
    }
    return GTK_WIDGET(grid);
}

static void on_level_changed(GtkWidget *panel, const ScChange *change)
{
    if ((change->kinds & SC_KIND_BIT(SC_KIND_PALETTE)) != 0)
        sc_refresh_queue(panel);
}

GtkWidget *sc_paint_panel_new(ScWorkspace *workspace)
{
    ScPaintPanel *panel = g_object_new(sc_paint_panel_get_type(), NULL);
    panel->workspace = workspace;
    panel->showing = true;
    GtkBox *form = GTK_BOX(sc_form_new());
    gtk_box_append(form, new_modes(panel));
    gtk_box_append(form, new_swatches(panel));
    for (size_t i = 0; i < NUMBER_COUNT; i++)
        gtk_box_append(form, new_number(panel, i));
    gtk_box_append(form, new_falloff(panel));
    gtk_box_append(form, new_switches(panel));
    adw_bin_set_child(ADW_BIN(panel), sc_scroller_new(GTK_WIDGET(form)));

    sc_refresh_with(GTK_WIDGET(panel), refresh);
    sc_refresh_on(GTK_WIDGET(panel), G_OBJECT(sc_workspace_toolbox(workspace)), "options-changed");
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), panel, G_CONNECT_SWAPPED);
    return GTK_WIDGET(panel);
}
