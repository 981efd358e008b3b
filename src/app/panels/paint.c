#include "app/panels/paint.h"

#include "app/widgets/color-button.h"
#include "app/widgets/colors.h"
#include "app/widgets/entry.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"

#include <glib/gi18n.h>

#define SWATCHES_IN_A_ROW 8
#define SWATCH_HEIGHT 16
#define NUMBER_STEP 0.05

enum {
    BRIGHTNESS,
    RADIUS,
    STRENGTH,
    NUMBER_COUNT,
};

G_DECLARE_FINAL_TYPE(ScPaintPanel, sc_paint_panel, SC, PAINT_PANEL, AdwBin)

struct _ScPaintPanel {
    AdwBin parent;
    ScWorkspace *workspace;
    GtkWidget *modes[SC_PAINT_MODE_COUNT];
    GtkGrid *palette;
    GtkWidget *color, *swatches[SC_PALETTE_SIZE];
    GtkWidget *sliders[NUMBER_COUNT];
    ScEntry *entries[NUMBER_COUNT];
    GtkWidget *falloff, *selection_only;
    ScPaintOptions before_pick;
};

G_DEFINE_FINAL_TYPE(ScPaintPanel, sc_paint_panel, ADW_TYPE_BIN)

static ScPaintOptions options_of(const ScPaintPanel *panel)
{
    return sc_toolbox_options(sc_workspace_toolbox(panel->workspace)).paint;
}

/* Whoever changes an option wants to paint, so this also takes up the tool. */
static void set_options(const ScPaintPanel *panel, ScPaintOptions paint)
{
    ScToolOptions options = sc_toolbox_options(sc_workspace_toolbox(panel->workspace));
    options.paint = paint;
    sc_toolbox_set_options(sc_workspace_toolbox(panel->workspace), &options);
    sc_toolbox_set_tool(sc_workspace_toolbox(panel->workspace), "paint");
}

static float *number_in(ScPaintOptions *options, size_t index)
{
    float *const numbers[NUMBER_COUNT] = {&options->brightness, &options->radius,
                                          &options->strength};
    return numbers[index];
}

static void refresh(GtkWidget *widget)
{
    ScPaintPanel *panel = SC_PAINT_PANEL(widget);
    ScPaintOptions options = options_of(panel);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(panel->modes[options.mode]), TRUE);
    sc_color_button_show(SC_COLOR_BUTTON(panel->color), options.color, false);
    for (size_t i = 0; i < NUMBER_COUNT; i++) {
        gtk_range_set_value(GTK_RANGE(panel->sliders[i]), *number_in(&options, i));
        sc_entry_show_number(panel->entries[i], *number_in(&options, i));
    }
    gtk_drop_down_set_selected(GTK_DROP_DOWN(panel->falloff), options.falloff);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(panel->selection_only), options.selection_only);
    for (size_t i = 0; i < SC_PALETTE_SIZE; i++)
        gtk_widget_queue_draw(gtk_button_get_child(GTK_BUTTON(panel->swatches[i])));
}

static void on_switched(ScPaintPanel *panel)
{
    if (!sc_is_user_input(GTK_WIDGET(panel)))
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
    if (!sc_is_user_input(GTK_WIDGET(panel)))
        return;
    ScPaintOptions options = options_of(panel);
    for (size_t i = 0; i < NUMBER_COUNT; i++) {
        if (source == panel->sliders[i] || source == GTK_WIDGET(panel->entries[i]))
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

static void add_swatch(ScPaintPanel *panel, int slot)
{
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", SWATCH_HEIGHT, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_swatch, panel, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", area, "name", "swatch", NULL);
    g_autofree char *name = g_strdup_printf(_("Colour %d of the level’s palette"), slot);
    sc_describe(button, name, name);
    gtk_widget_add_css_class(button, "paint-swatch");
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_swatch), panel);
    gtk_grid_attach(panel->palette, button, slot % SWATCHES_IN_A_ROW, slot / SWATCHES_IN_A_ROW, 1,
                    1);
    panel->swatches[slot] = button;
}

static void sc_paint_panel_class_init(ScPaintPanelClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "paint-panel");
    SC_TEMPLATE_CHILDREN(klass, ScPaintPanel, modes[SC_PAINT_COLOR], modes[SC_PAINT_LIGHTEN],
                         modes[SC_PAINT_DARKEN], modes[SC_PAINT_SMOOTH], modes[SC_PAINT_ERASE],
                         color, palette, sliders[BRIGHTNESS], entries[BRIGHTNESS], sliders[RADIUS],
                         entries[RADIUS], sliders[STRENGTH]);
    SC_TEMPLATE_CHILDREN(klass, ScPaintPanel, entries[STRENGTH], falloff, selection_only);
    SC_TEMPLATE_CALLBACKS(klass, on_switched, on_pick_began, on_picked, on_pick_ended, on_slid,
                          on_number);
}

static void sc_paint_panel_init(ScPaintPanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
    sc_describe(adw_bin_get_child(ADW_BIN(panel->color)), _("Colour"),
                _("The colour to paint; Ctrl+click picks one"));
    sc_entry_take_numbers(panel->entries[BRIGHTNESS], 0, SC_MAX_PAINT_BRIGHTNESS, NUMBER_STEP);
    sc_entry_take_numbers(panel->entries[RADIUS], SC_MIN_PAINT_RADIUS, SC_MAX_PAINT_RADIUS,
                          NUMBER_STEP);
    sc_entry_take_numbers(panel->entries[STRENGTH], 0, 1, NUMBER_STEP);
    for (int slot = 0; slot < SC_PALETTE_SIZE; slot++)
        add_swatch(panel, slot);
}

GtkWidget *sc_paint_panel_new(ScWorkspace *workspace)
{
    ScPaintPanel *panel = g_object_new(sc_paint_panel_get_type(), NULL);
    panel->workspace = workspace;
    sc_refresh_with(GTK_WIDGET(panel), refresh);
    sc_refresh_on(GTK_WIDGET(panel), G_OBJECT(sc_workspace_toolbox(workspace)), "options-changed");
    sc_refresh_on_kinds(GTK_WIDGET(panel), sc_workspace_document(workspace),
                        SC_KIND_BIT(SC_KIND_PALETTE));
    return GTK_WIDGET(panel);
}
