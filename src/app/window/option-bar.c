#include "app/window/option-bar.h"

#include "app/regions/widgets.h"
#include "app/widgets/entry.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "editor/edits/classes.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define LIST_WIDTH 130

G_DECLARE_FINAL_TYPE(ScOptionBar, sc_option_bar, SC, OPTION_BAR, GtkBox)

struct _ScOptionBar {
    GtkBox parent;
    ScWorkspace *workspace;
    const ScToolType *tool; /* that the controls were built for */
    GPtrArray *controls;    /* GtkWidget, one for each of its options */
};

G_DEFINE_FINAL_TYPE(ScOptionBar, sc_option_bar, GTK_TYPE_BOX)

static void on_number(ScOptionBar *bar, double number, GtkWidget *control)
{
    guint index = 0;
    if (!sc_is_user_input(GTK_WIDGET(bar)) || !g_ptr_array_find(bar->controls, control, &index))
        return;
    const ScToolOption *option = &bar->tool->options[index];
    const ScLevel *level = sc_workspace_level(bar->workspace);
    if (option->control == SC_CONTROL_RADIO)
        number = option->value;
    else if (option->control == SC_CONTROL_MATERIALS)
        number = number > 0 && number <= sc_level_count(level, SC_KIND_MATERIAL)
                     ? sc_level_at(level, SC_KIND_MATERIAL, number - 1)->id
                     : SC_NO_ID;
    ScToolOptions options = sc_toolbox_options(sc_workspace_toolbox(bar->workspace));
    sc_tool_option_set(option, &options, number);
    sc_toolbox_set_options(sc_workspace_toolbox(bar->workspace), &options);
    /* The option may have kept its value, of which the toolbox does not tell. */
    sc_refresh_queue(GTK_WIDGET(bar));
}

static void on_toggled(ScOptionBar *bar, GtkWidget *button)
{
    on_number(bar, gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button)), button);
}

static void on_selected(ScOptionBar *bar, GParamSpec *spec, GtkWidget *drop_down)
{
    const guint position = gtk_drop_down_get_selected(GTK_DROP_DOWN(drop_down));
    if (position != GTK_INVALID_LIST_POSITION)
        on_number(bar, position, drop_down);
}

/* Wide enough for any angle, so that turning moves nothing. */
static GtkWidget *new_turn_content(void)
{
    GtkWidget *row = sc_row_new();
    gtk_box_append(GTK_BOX(row), gtk_image_new_from_icon_name("object-rotate-right-symbolic"));
    gtk_box_append(GTK_BOX(row),
                   g_object_new(GTK_TYPE_LABEL, "width-chars", 4, "xalign", 0.0, NULL));
    return row;
}

static void measure_list(GtkWidget *holder, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline)
{
    gtk_widget_measure(gtk_widget_get_first_child(holder), orientation, -1, minimum, natural, NULL,
                       NULL);
    if (orientation == GTK_ORIENTATION_HORIZONTAL)
        *natural = MAX(*minimum, LIST_WIDTH);
}

static void allocate_list(GtkWidget *holder, int width, int height, int baseline)
{
    gtk_widget_allocate(gtk_widget_get_first_child(holder), width, height, -1, NULL);
}

/* A drop-down by itself is as wide as the text that is chosen in it. */
static GtkWidget *hold_width(GtkWidget *drop_down)
{
    GtkWidget *holder = g_object_new(ADW_TYPE_BIN, "child", drop_down, NULL);
    gtk_widget_set_layout_manager(holder, gtk_custom_layout_new(NULL, measure_list, allocate_list));
    return holder;
}

static GtkWidget *new_control(ScOptionBar *bar, const ScToolOption *option)
{
    GtkWidget *control = NULL;
    switch (option->control) {
    case SC_CONTROL_TOGGLE:
    case SC_CONTROL_RADIO:
        control = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "has-frame", FALSE, NULL);
        if (option->icon != NULL)
            gtk_button_set_icon_name(GTK_BUTTON(control), option->icon);
        else
            gtk_button_set_label(GTK_BUTTON(control), _(option->label));
        g_signal_connect_swapped(control, "clicked", G_CALLBACK(on_toggled), bar);
        break;
    case SC_CONTROL_NUMBER:
        control = sc_number_entry_new(option->min, option->max, 1);
        g_signal_connect_swapped(control, "number", G_CALLBACK(on_number), bar);
        break;
    case SC_CONTROL_QUARTER_TURN:
        control = g_object_new(GTK_TYPE_BUTTON, "has-frame", FALSE, "action-name",
                               "win.turn-clockwise", "child", new_turn_content(), NULL);
        break;
    case SC_CONTROL_REGIONS:
        return sc_region_swatches_new(bar->workspace);
    default:
        control = g_object_new(GTK_TYPE_DROP_DOWN, NULL);
        sc_drop_down_prepare(GTK_DROP_DOWN(control));
        g_signal_connect_swapped(control, "notify::selected", G_CALLBACK(on_selected), bar);
    }
    gtk_widget_set_name(control, option->id);
    sc_describe(control, _(option->label != NULL ? option->label : option->tooltip),
                _(option->tooltip));
    return control;
}

static void add_option(ScOptionBar *bar, const ScToolOption *option)
{
    if (option->starts_group || bar->controls->len == 0)
        gtk_box_append(GTK_BOX(bar),
                       g_object_new(GTK_TYPE_BOX, "spacing", SC_SPACING / 2, "css-classes",
                                    (const char *[]){"option-group", NULL}, NULL));
    GtkBox *group = GTK_BOX(gtk_widget_get_last_child(GTK_WIDGET(bar)));
    if (option->control == SC_CONTROL_NUMBER && option->label != NULL)
        gtk_box_append(group, g_object_new(GTK_TYPE_LABEL, "label", _(option->label), "css-classes",
                                           (const char *[]){"dim-label", NULL}, NULL));
    GtkWidget *control = new_control(bar, option);
    gtk_box_append(group, GTK_IS_DROP_DOWN(control) ? hold_width(control) : control);
    g_ptr_array_add(bar->controls, control);
    if (option->control != SC_CONTROL_MATERIALS)
        return;
    GtkWidget *image =
        sc_icon_button_new("insert-image-symbolic", _("Add Images or WADs…"), "win.add-materials");
    gtk_widget_set_name(image, "brush-image");
    gtk_box_append(group, image);
}

static void show_list(GtkDropDown *drop_down, const ScToolOption *option, const ScLevel *level,
                      guint value)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    guint position = value;
    const ScOptionControl control = option->control;
    if (control == SC_CONTROL_CHOICE) {
        for (const ScChoice *choice = option->choices; choice->word != NULL; choice++)
            g_ptr_array_add(texts, g_strdup(_(choice->label)));
    } else if (control == SC_CONTROL_SHAPES) {
        for (ScShape shape = 0; shape < SC_SHAPE_CONVEX; shape++)
            g_ptr_array_add(
                texts,
                g_strdup(_(sc_record_property(SC_KIND_BRUSH, "shape")->choices[shape].label)));
    } else if (control == SC_CONTROL_LAMPS) {
        for (ScLampPreset preset = 0; preset < SC_LAMP_COUNT; preset++)
            g_ptr_array_add(texts, g_strdup(sc_lamp_label(preset)));
    } else if (control == SC_CONTROL_CLASSES || control == SC_CONTROL_TRIGGER_CLASSES) {
        g_autoptr(GPtrArray) classes =
            sc_profile_classes_for(sc_level_profile(level), control == SC_CONTROL_TRIGGER_CLASSES);
        /* The first trigger makes this class. */
        if (classes->len == 0 && control == SC_CONTROL_TRIGGER_CLASSES)
            g_ptr_array_add(texts, g_strdup("Trigger"));
        for (guint i = 0; i < sc_record_list_length(classes); i++)
            g_ptr_array_add(texts, g_strdup(sc_text(((const ScRecord *)classes->pdata[i])->name)));
        /* The tool takes the last class too, when the profile has become shorter. */
        position = MIN(value, MAX(texts->len, 1) - 1);
    } else {
        g_ptr_array_add(texts, g_strdup(_("Built-in grid")));
        position = 0;
        for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_MATERIAL));
             sc_walk_next(&walk);) {
            position = walk.record->id == value ? texts->len : position;
            g_ptr_array_add(texts, sc_record_title(level, walk.record));
        }
    }
    sc_drop_down_show(drop_down, texts, position);
}

static void show_option(const ScOptionBar *bar, const ScToolOption *option, GtkWidget *control)
{
    const ScToolOptions options = sc_toolbox_options(sc_workspace_toolbox(bar->workspace));
    const double value = sc_tool_option_get(option, &options);
    gtk_widget_set_sensitive(control, option->is_enabled == NULL || option->is_enabled(&options));
    if (option->shows_group != NULL)
        gtk_widget_set_visible(
            gtk_widget_get_ancestor(gtk_widget_get_parent(control), GTK_TYPE_BOX),
            option->shows_group(&options));
    /* A trigger has a class in the place of a material. */
    const bool triggers = sc_toolbox_tool_is(sc_workspace_toolbox(bar->workspace), "brush") &&
                          options.brush_mode == SC_BRUSH_MAKES_TRIGGER;
    GtkWidget *holder = gtk_widget_get_parent(control);
    if (option->control == SC_CONTROL_TRIGGER_CLASSES)
        gtk_widget_set_visible(holder, triggers);
    if (option->control == SC_CONTROL_MATERIALS) {
        gtk_widget_set_visible(holder, !triggers);
        gtk_widget_set_visible(gtk_widget_get_next_sibling(holder), !triggers);
    }
    if (GTK_IS_TOGGLE_BUTTON(control)) {
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(control), option->control == SC_CONTROL_RADIO
                                                                     ? value == option->value
                                                                     : value != 0);
    } else if (SC_IS_ENTRY(control)) {
        sc_entry_show_number(SC_ENTRY(control), value);
    } else if (GTK_IS_DROP_DOWN(control)) {
        show_list(GTK_DROP_DOWN(control), option, sc_workspace_level(bar->workspace), value);
    } else if (option->control == SC_CONTROL_QUARTER_TURN) {
        g_autofree char *degrees = g_strdup_printf("%g°", 90 * value);
        g_object_set(gtk_widget_get_last_child(gtk_button_get_child(GTK_BUTTON(control))), "label",
                     degrees, NULL);
    }
}

static void refresh(GtkWidget *widget)
{
    ScOptionBar *bar = SC_OPTION_BAR(widget);
    const ScToolType *tool = sc_toolbox_tool(sc_workspace_toolbox(bar->workspace));
    if (tool != bar->tool) {
        if (gtk_widget_get_focus_child(widget) != NULL)
            gtk_widget_activate_action(widget, "win.focus-viewport", NULL);
        g_ptr_array_set_size(bar->controls, 0);
        sc_box_clear(GTK_BOX(bar));
        bar->tool = tool;
        for (const ScToolOption *row = tool->options; row != NULL && row->id != NULL; row++)
            add_option(bar, row);
    }
    for (guint i = 0; tool->options != NULL && i < bar->controls->len; i++)
        show_option(bar, &tool->options[i], bar->controls->pdata[i]);
}

static void finalize(GObject *object)
{
    g_ptr_array_unref(SC_OPTION_BAR(object)->controls);
    G_OBJECT_CLASS(sc_option_bar_parent_class)->finalize(object);
}

static void sc_option_bar_class_init(ScOptionBarClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void sc_option_bar_init(ScOptionBar *bar)
{
    bar->controls = g_ptr_array_new();
}

GtkWidget *sc_option_bar_new(ScWorkspace *workspace)
{
    GtkWidget *bar = g_object_new(sc_option_bar_get_type(), NULL);
    SC_OPTION_BAR(bar)->workspace = workspace;
    sc_refresh_with(bar, refresh);
    sc_refresh_on(bar, G_OBJECT(sc_workspace_toolbox(workspace)), "options-changed");
    sc_refresh_on_kinds(bar, sc_workspace_document(workspace),
                        SC_KIND_BIT(SC_KIND_MATERIAL) | SC_KIND_BIT(SC_KIND_PROFILE));
    return bar;
}
