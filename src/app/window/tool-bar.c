#include "app/window/tool-bar.h"

#include "app/files/images.h"
#include "app/regions/widgets.h"
#include "app/widgets/entry.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define SHAPE_COUNT (SC_SHAPE_CYLINDER + 1)
#define MIN_STEP (1.0 / 64)
#define MAX_LENGTH 1024
#define MAX_ANGLE_STEP 180
#define QUARTER_TURN 90

G_DECLARE_FINAL_TYPE(ScToolBar, sc_tool_bar, SC, TOOL_BAR, AdwBin)

struct _ScToolBar {
    AdwBin parent;
    ScWorkspace *workspace;
    bool showing;
    GtkWidget *snap_group, *height_group, *turn_group;
    GtkWidget *place_group, *brush_group, *object_group, *zone_group, *light_group;
    GtkToggleButton *snap, *on_surfaces, *run, *fill, *align_pieces, *object_uses_piece;
    GtkToggleButton *box, *ramp, *stairs, *cylinder;
    GtkToggleButton *sets_target, *moves_trigger, *draws_box;
    GtkWidget *grid_step, *angle_step, *working_height, *brush_height;
    GtkDropDown *material, *object_class, *lamp;
    AdwButtonContent *turn;
};

G_DEFINE_FINAL_TYPE(ScToolBar, sc_tool_bar, ADW_TYPE_BIN)

static GtkToggleButton *shape_button(const ScToolBar *bar, ScShape shape)
{
    GtkToggleButton *const buttons[SHAPE_COUNT] = {bar->box, bar->ramp, bar->stairs, bar->cylinder};
    return buttons[shape];
}

static void show_groups(const ScToolBar *bar, ScToolKind tool)
{
    const bool builds = tool == SC_TOOL_PLACE || tool == SC_TOOL_BRUSH || tool == SC_TOOL_OBJECT;
    gtk_widget_set_visible(bar->grid_step, tool != SC_TOOL_TURN && tool != SC_TOOL_LIGHT);
    gtk_widget_set_visible(bar->snap_group, tool != SC_TOOL_ERASE && tool != SC_TOOL_PAINT &&
                                                tool != SC_TOOL_REGION);
    gtk_widget_set_visible(bar->angle_step, tool == SC_TOOL_TURN);
    gtk_widget_set_visible(bar->height_group,
                           builds || tool == SC_TOOL_ZONE || tool == SC_TOOL_LIGHT);
    gtk_widget_set_visible(bar->turn_group, builds);
    gtk_widget_set_visible(bar->place_group, tool == SC_TOOL_PLACE);
    gtk_widget_set_visible(bar->brush_group, tool == SC_TOOL_BRUSH);
    gtk_widget_set_visible(bar->object_group, tool == SC_TOOL_OBJECT);
    gtk_widget_set_visible(bar->zone_group, tool == SC_TOOL_ZONE);
    gtk_widget_set_visible(bar->light_group, tool == SC_TOOL_LIGHT);
}

/* The first entry is the built-in one, and the level's follow in order. */
static void show_materials(const ScToolBar *bar, const ScLevel *level, ScId chosen)
{
    g_autoptr(GPtrArray) titles = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_ptr_array_add(titles, g_strdup(_("Built-in grid")));
    guint position = 0;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_MATERIAL)); sc_walk_next(&walk);) {
        position = walk.record->id == chosen ? titles->len : position;
        g_ptr_array_add(titles, sc_record_title(level, walk.record));
    }
    sc_drop_down_set_texts(bar->material, (const char *const *)titles->pdata);
    gtk_drop_down_set_selected(bar->material, position);
}

static void show_classes(const ScToolBar *bar, const ScProfile *profile, guint chosen)
{
    const guint count = sc_record_list_length(profile->classes);
    g_autofree const char **names = g_new0(const char *, count + 1);
    for (guint i = 0; i < count; i++)
        names[i] = sc_text(((const ScRecord *)profile->classes->pdata[i])->name);
    sc_drop_down_set_texts(bar->object_class, names);
    /* The tool takes the last class too, when the profile has become shorter. */
    gtk_drop_down_set_selected(bar->object_class, MIN(chosen, MAX(count, 1) - 1));
}

static void refresh(GtkWidget *widget)
{
    ScToolBar *bar = SC_TOOL_BAR(widget);
    const ScLevel *level = sc_workspace_level(bar->workspace);
    const ScToolOptions options = sc_toolbox_options(bar->workspace->toolbox);
    bar->showing = true;
    show_groups(bar, sc_toolbox_tool(bar->workspace->toolbox));
    gtk_toggle_button_set_active(bar->snap, options.snap);
    gtk_toggle_button_set_active(bar->on_surfaces, options.on_surfaces);
    gtk_toggle_button_set_active(options.fill ? bar->fill : bar->run, TRUE);
    gtk_toggle_button_set_active(bar->align_pieces, options.align_pieces);
    gtk_toggle_button_set_active(bar->object_uses_piece, options.object_uses_piece);
    gtk_toggle_button_set_active(shape_button(bar, options.shape), TRUE);
    GtkToggleButton *const zone_modes[] = {bar->sets_target, bar->moves_trigger, bar->draws_box};
    gtk_toggle_button_set_active(zone_modes[options.zone_mode], TRUE);
    gtk_drop_down_set_selected(bar->lamp, options.lamp);
    sc_entry_show_number(SC_ENTRY(bar->grid_step), options.grid_step);
    sc_entry_show_number(SC_ENTRY(bar->angle_step), options.angle_step);
    sc_entry_show_number(SC_ENTRY(bar->working_height), options.working_height);
    sc_entry_show_number(SC_ENTRY(bar->brush_height), options.brush_height);
    g_autofree char *turn = g_strdup_printf("%d°", options.quarter_turns * QUARTER_TURN);
    adw_button_content_set_label(bar->turn, turn);
    show_materials(bar, level, options.material);
    show_classes(bar, sc_level_profile(level), options.object_class);
    bar->showing = false;
}

static void on_switched(ScToolBar *bar)
{
    if (bar->showing)
        return;
    ScToolOptions options = sc_toolbox_options(bar->workspace->toolbox);
    options.snap = gtk_toggle_button_get_active(bar->snap);
    options.on_surfaces = gtk_toggle_button_get_active(bar->on_surfaces);
    options.fill = gtk_toggle_button_get_active(bar->fill);
    options.align_pieces = gtk_toggle_button_get_active(bar->align_pieces);
    options.object_uses_piece = gtk_toggle_button_get_active(bar->object_uses_piece);
    options.zone_mode = gtk_toggle_button_get_active(bar->draws_box)       ? SC_ZONE_DRAWS_BOX
                        : gtk_toggle_button_get_active(bar->moves_trigger) ? SC_ZONE_MOVES_TRIGGER
                                                                           : SC_ZONE_SETS_TARGET;
    for (ScShape shape = 0; shape < SHAPE_COUNT; shape++) {
        if (gtk_toggle_button_get_active(shape_button(bar, shape)))
            options.shape = shape;
    }
    sc_toolbox_set_options(bar->workspace->toolbox, &options);
}

static void on_selected(ScToolBar *bar, GParamSpec *spec, GtkDropDown *drop_down)
{
    const guint position = gtk_drop_down_get_selected(drop_down);
    if (bar->showing || position == GTK_INVALID_LIST_POSITION)
        return;
    const ScLevel *level = sc_workspace_level(bar->workspace);
    ScToolOptions options = sc_toolbox_options(bar->workspace->toolbox);
    if (drop_down == bar->object_class)
        options.object_class = position;
    else if (drop_down == bar->lamp)
        options.lamp = position;
    else if (position == 0 || position > sc_level_count(level, SC_KIND_MATERIAL))
        options.material = SC_NO_ID;
    else
        options.material = sc_level_at(level, SC_KIND_MATERIAL, position - 1)->id;
    sc_toolbox_set_options(bar->workspace->toolbox, &options);
}

static void on_number(ScToolBar *bar, double number, GtkWidget *entry)
{
    ScToolOptions options = sc_toolbox_options(bar->workspace->toolbox);
    if (entry == bar->grid_step)
        options.grid_step = number;
    else if (entry == bar->angle_step)
        options.angle_step = number;
    else if (entry == bar->working_height)
        options.working_height = number;
    else
        options.brush_height = number;
    sc_toolbox_set_options(bar->workspace->toolbox, &options);
}

static void on_load_image(ScToolBar *bar)
{
    sc_choose_image_for_new_brushes(bar->workspace);
}

static void on_level_changed(GtkWidget *bar, const ScChange *change)
{
    if ((change->kinds & (SC_KIND_BIT(SC_KIND_MATERIAL) | SC_KIND_BIT(SC_KIND_PROFILE))) != 0)
        sc_refresh_queue(bar);
}

#define BIND(name) gtk_widget_class_bind_template_child(widget_class, ScToolBar, name)

static void sc_tool_bar_class_init(ScToolBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    g_type_ensure(SC_TYPE_ENTRY);
    gtk_widget_class_set_template_from_resource(widget_class, "/app/sconce/Sconce/ui/tool-bar.ui");
    BIND(snap_group);
    BIND(height_group);
    BIND(turn_group);
    BIND(place_group);
    BIND(brush_group);
    BIND(object_group);
    BIND(snap);
    BIND(on_surfaces);
    BIND(run);
    BIND(fill);
    BIND(align_pieces);
    BIND(object_uses_piece);
    BIND(box);
    BIND(ramp);
    BIND(stairs);
    BIND(cylinder);
    BIND(grid_step);
    BIND(angle_step);
    BIND(working_height);
    BIND(brush_height);
    BIND(material);
    BIND(object_class);
    BIND(turn);
    BIND(zone_group);
    BIND(light_group);
    BIND(sets_target);
    BIND(moves_trigger);
    BIND(draws_box);
    BIND(lamp);
    gtk_widget_class_bind_template_callback(widget_class, on_switched);
    gtk_widget_class_bind_template_callback(widget_class, on_selected);
    gtk_widget_class_bind_template_callback(widget_class, on_number);
    gtk_widget_class_bind_template_callback(widget_class, on_load_image);
}

static void sc_tool_bar_init(ScToolBar *bar)
{
    bar->showing = true;
    gtk_widget_init_template(GTK_WIDGET(bar));
    sc_entry_take_numbers(SC_ENTRY(bar->grid_step), MIN_STEP, MAX_LENGTH, 1);
    sc_entry_take_numbers(SC_ENTRY(bar->angle_step), MIN_STEP, MAX_ANGLE_STEP, 1);
    sc_entry_take_numbers(SC_ENTRY(bar->working_height), -SC_MAX_COORDINATE, SC_MAX_COORDINATE, 1);
    sc_entry_take_numbers(SC_ENTRY(bar->brush_height), SC_MIN_BRUSH_SIZE, MAX_LENGTH, 1);
    sc_drop_down_prepare(bar->material);
    sc_drop_down_prepare(bar->object_class);
    const char *lamps[SC_LAMP_COUNT + 1] = {0};
    for (ScLampPreset preset = 0; preset < SC_LAMP_COUNT; preset++)
        lamps[preset] = sc_lamp_label(preset);
    sc_drop_down_prepare(bar->lamp);
    sc_drop_down_set_texts(bar->lamp, lamps);
}

static void focus_options(GtkWidget *options)
{
    gtk_widget_child_focus(options, GTK_DIR_TAB_FORWARD);
}

GtkWidget *sc_tool_bar_new(ScWorkspace *workspace, GActionMap *actions)
{
    GtkWidget *bar = g_object_new(sc_tool_bar_get_type(), NULL);
    SC_TOOL_BAR(bar)->workspace = workspace;
    GtkWidget *options = gtk_widget_get_parent(SC_TOOL_BAR(bar)->snap_group);
    gtk_box_append(GTK_BOX(options), sc_region_options_new(workspace));
    g_autoptr(GSimpleAction) focus = g_simple_action_new("focus-tool-options", NULL);
    g_signal_connect_object(focus, "activate", G_CALLBACK(focus_options), options,
                            G_CONNECT_SWAPPED);
    g_action_map_add_action(actions, G_ACTION(focus));
    sc_refresh_with(bar, refresh);
    sc_refresh_on(bar, G_OBJECT(workspace->toolbox), "options-changed");
    g_signal_connect_object(workspace->document, "changed", G_CALLBACK(on_level_changed), bar,
                            G_CONNECT_SWAPPED);
    return bar;
}
