#include "app/widgets/color-button.h"

#include "app/widgets/colors.h"
#include "app/widgets/parts.h"

#define SWATCH_SIDE 18
#define STRIPE_SPACING 8

struct _ScColorButton {
    AdwBin parent;
    GtkWidget *swatch;
    GtkPopover *popover;
    ScColor color;
    bool mixed;
    bool picking;
    bool picked; /* since it opened */
    bool taken_back;
};

G_DEFINE_FINAL_TYPE(ScColorButton, sc_color_button, ADW_TYPE_BIN)

static void draw_swatch(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
    const ScColorButton *button = data;
    const GdkRGBA rgba = sc_rgba_of(button->color, 1);
    gdk_cairo_set_source_rgba(cairo, &rgba);
    cairo_paint(cairo);
    if (!button->mixed)
        return;
    cairo_set_source_rgb(cairo, 1 - rgba.red, 1 - rgba.green, 1 - rgba.blue);
    for (int x = -height; x < width; x += STRIPE_SPACING) {
        cairo_move_to(cairo, x, height);
        cairo_line_to(cairo, x + height, 0);
    }
    cairo_stroke(cairo);
}

static void on_picked(ScColorButton *button, GParamSpec *spec, GtkColorChooser *editor)
{
    if (!button->picking)
        return;
    GdkRGBA rgba;
    gtk_color_chooser_get_rgba(editor, &rgba);
    sc_color_button_show(button, sc_color_from_unit((vec3s){{rgba.red, rgba.green, rgba.blue}}),
                         false);
    button->picked = true;
    g_signal_emit_by_name(button, "picked");
}

/* A panel would scroll after the focus into the popover, and take the button from under it. */
static void let_panel_follow_focus(ScColorButton *button, bool follow)
{
    GtkWidget *port = gtk_widget_get_ancestor(GTK_WIDGET(button), GTK_TYPE_VIEWPORT);
    if (port != NULL)
        gtk_viewport_set_scroll_to_focus(GTK_VIEWPORT(port), follow);
}

/* The editor is heavy, and a level has dozens of colours, so it is made for each pick. */
static void on_opening(GtkMenuButton *opener, gpointer data)
{
    ScColorButton *button = data;
    const GdkRGBA rgba = sc_rgba_of(button->color, 1);
    GtkWidget *editor =
        g_object_new(GTK_TYPE_COLOR_CHOOSER_WIDGET, "use-alpha", FALSE, "rgba", &rgba, NULL);
    g_object_set(editor, "show-editor", TRUE, NULL);
    g_signal_connect_object(editor, "notify::rgba", G_CALLBACK(on_picked), button,
                            G_CONNECT_SWAPPED);
    gtk_popover_set_child(button->popover, editor);
    button->picking = true;
    button->picked = false;
    button->taken_back = false;
    let_panel_follow_focus(button, false);
    g_signal_emit_by_name(button, "began");
}

/* A colour that was typed would be applied only when the focus leaves it, after the pick. */
static void apply_typed_color(const ScColorButton *button)
{
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(button->popover));
    GtkWidget *focus = root != NULL ? gtk_root_get_focus(root) : NULL;
    if (GTK_IS_TEXT(focus) && gtk_widget_is_ancestor(focus, GTK_WIDGET(button->popover)))
        g_signal_emit_by_name(focus, "activate");
}

static void on_closed(ScColorButton *button)
{
    let_panel_follow_focus(button, true);
    if (!button->taken_back)
        apply_typed_color(button);
    button->picking = false;
    g_signal_emit_by_name(button, "ended", !button->taken_back);
}

/* The window's shortcuts do not reach a popover. Undo takes back the pick as it does a drag, or
 * else the step before it. */
static gboolean on_key(ScColorButton *button, guint key, guint code, GdkModifierType modifiers)
{
    const GdkModifierType held = modifiers & (GDK_CONTROL_MASK | GDK_SHIFT_MASK);
    const bool undo = gdk_keyval_to_lower(key) == GDK_KEY_z && held == GDK_CONTROL_MASK;
    if (key != GDK_KEY_Escape && !undo)
        return FALSE;
    const bool picked = button->picked;
    button->taken_back = true;
    gtk_popover_popdown(button->popover);
    if (undo && !picked)
        gtk_widget_activate_action(GTK_WIDGET(button), "win.undo", NULL);
    return TRUE;
}

static void sc_color_button_class_init(ScColorButtonClass *klass)
{
    g_signal_new("began", SC_TYPE_COLOR_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("picked", SC_TYPE_COLOR_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("ended", SC_TYPE_COLOR_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 1, G_TYPE_BOOLEAN);
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "colorpick");
}

static void sc_color_button_init(ScColorButton *button)
{
    button->swatch =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_SIDE, "content-height",
                     SWATCH_SIDE, "overflow", GTK_OVERFLOW_HIDDEN, "hexpand", TRUE, NULL);
    gtk_widget_add_css_class(button->swatch, "swatch");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(button->swatch), draw_swatch, button, NULL);

    button->popover = GTK_POPOVER(gtk_popover_new());
    g_signal_connect_object(button->popover, "closed", G_CALLBACK(on_closed), button,
                            G_CONNECT_SWAPPED);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), button);
    gtk_widget_add_controller(GTK_WIDGET(button->popover), keys);

    GtkWidget *opener = g_object_new(GTK_TYPE_MENU_BUTTON, "hexpand", TRUE, "child", button->swatch,
                                     "popover", button->popover, NULL);
    /* The menu button centres the box that it puts its child in. */
    gtk_widget_set_halign(gtk_widget_get_parent(button->swatch), GTK_ALIGN_FILL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(opener), on_opening, button, NULL);
    adw_bin_set_child(ADW_BIN(button), opener);
}

GtkWidget *sc_color_button_new(const char *name, const char *tooltip)
{
    GtkWidget *button = g_object_new(SC_TYPE_COLOR_BUTTON, NULL);
    sc_describe(adw_bin_get_child(ADW_BIN(button)), name, tooltip);
    return button;
}

ScColor sc_color_button_color(const ScColorButton *button)
{
    return button->color;
}

void sc_color_button_show(ScColorButton *button, ScColor color, bool mixed)
{
    if (sc_color_equal(color, button->color) && mixed == button->mixed)
        return;
    button->color = color;
    button->mixed = mixed;
    gtk_widget_queue_draw(button->swatch);
}
