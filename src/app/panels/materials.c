#include "app/panels/materials.h"

#include "app/files/drop.h"
#include "app/files/materials.h"
#include "app/panels/material-picture.h"
#include "app/widgets/key-list.h"
#include "app/widgets/refresh.h"
#include "app/widgets/reveal.h"
#include "app/widgets/template.h"
#include "editor/edits/merge.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define PICTURE_SIDE 52
#define ITEM_KEY "sc-item"
#define PANEL_KEY "sc-panel"
#define LOOK_KINDS (SC_KIND_BIT(SC_KIND_MATERIAL) | SC_KIND_BIT(SC_KIND_TEXTURE))

G_DECLARE_FINAL_TYPE(ScMaterialsPanel, sc_materials_panel, SC, MATERIALS_PANEL, GtkBox)

struct _ScMaterialsPanel {
    GtkBox parent;
    ScWorkspace *workspace;
    ScKeyList *list;
    GtkSingleSelection *chosen;
    GtkWidget *search, *view;
    GtkToggleButton *in_use;
    GtkStack *pages;
};

G_DEFINE_FINAL_TYPE(ScMaterialsPanel, sc_materials_panel, GTK_TYPE_BOX)

static GArray *list_keys(const ScMaterialsPanel *panel)
{
    const ScLevel *level = sc_workspace_level(panel->workspace);
    g_auto(GStrv) words = sc_search_words(gtk_editable_get_text(GTK_EDITABLE(panel->search)));
    g_autoptr(ScEdit) unchanged = sc_edit_new(level, "");
    g_autoptr(GArray) used = gtk_toggle_button_get_active(panel->in_use)
                                 ? sc_edit_references_to(unchanged, SC_KIND_MATERIAL)
                                 : NULL;
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_MATERIAL)); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        if ((used == NULL || g_array_binary_search(used, &key, sc_key_compare, NULL)) &&
            sc_search_matches(level, walk.record, (const char *const *)words))
            g_array_append_val(keys, key);
    }
    return keys;
}

static void refresh(GtkWidget *widget)
{
    ScMaterialsPanel *panel = SC_MATERIALS_PANEL(widget);
    const guint before = gtk_single_selection_get_selected(panel->chosen);
    sc_key_list_take(panel->list, list_keys(panel));
    const ScId current = sc_toolbox_options(sc_workspace_toolbox(panel->workspace)).material;
    const guint position = sc_key_list_find(panel->list, (ScKey){SC_KIND_MATERIAL, current});
    gtk_single_selection_set_selected(panel->chosen, position);
    if (position != GTK_INVALID_LIST_POSITION && position != before)
        sc_reveal_row(panel->view, position);
    const bool exist = sc_level_count(sc_workspace_level(panel->workspace), SC_KIND_MATERIAL) > 0;
    const char *without_any = exist ? "not-found" : "empty";
    const bool any = g_list_model_get_n_items(G_LIST_MODEL(panel->list)) > 0;
    gtk_stack_set_visible_child_name(panel->pages, any ? "materials" : without_any);
}

static void make_current(ScMaterialsPanel *panel, guint position)
{
    if (!sc_is_user_input(GTK_WIDGET(panel)) || position == GTK_INVALID_LIST_POSITION)
        return;
    ScToolbox *toolbox = sc_workspace_toolbox(panel->workspace);
    ScToolOptions options = sc_toolbox_options(toolbox);
    options.material = sc_key_list_key(panel->list, position).id;
    sc_toolbox_set_options(toolbox, &options);
}

static bool uses_material(const ScToolType *tool)
{
    for (const ScToolOption *row = tool->options; row != NULL && row->id != NULL; row++) {
        if (row->control == SC_CONTROL_MATERIALS)
            return true;
    }
    return false;
}

static void take_in_hand(ScMaterialsPanel *panel, guint position)
{
    ScToolbox *toolbox = sc_workspace_toolbox(panel->workspace);
    make_current(panel, position);
    if (!uses_material(sc_toolbox_tool(toolbox)))
        sc_toolbox_set_tool(toolbox, "texture");
}

static void on_chosen(ScMaterialsPanel *panel)
{
    make_current(panel, gtk_single_selection_get_selected(panel->chosen));
}

static guint position_of(GtkWidget *cell)
{
    return gtk_list_item_get_position(g_object_get_data(G_OBJECT(cell), ITEM_KEY));
}

static void on_cell_pressed(GtkWidget *cell)
{
    take_in_hand(g_object_get_data(G_OBJECT(cell), PANEL_KEY), position_of(cell));
}

static GdkContentProvider *start_drag(GtkWidget *cell, double x, double y, GtkDragSource *source)
{
    const ScMaterialsPanel *panel = g_object_get_data(G_OBJECT(cell), PANEL_KEY);
    gtk_drag_source_set_icon(
        source, gtk_image_get_paintable(GTK_IMAGE(gtk_widget_get_first_child(cell))), 0, 0);
    return gdk_content_provider_new_typed(SC_TYPE_TOOLBOX, sc_workspace_toolbox(panel->workspace));
}

static void refresh_cell(GtkWidget *cell)
{
    const ScMaterialsPanel *panel = g_object_get_data(G_OBJECT(cell), PANEL_KEY);
    GtkListItem *item = g_object_get_data(G_OBJECT(cell), ITEM_KEY);
    const ScLevel *level = sc_workspace_level(panel->workspace);
    const ScRecord *record =
        gtk_list_item_get_item(item) != NULL ? sc_level_find(level, sc_list_item_key(item)) : NULL;
    if (record == NULL)
        return;
    const vec2s pixels = sc_material_pixels(level, record->id);
    const vec2s size = glms_vec2_scale(pixels, PICTURE_SIDE / fmaxf(pixels.x, pixels.y));
    g_autoptr(GdkTexture) picture = sc_material_picture(level, record->id, SC_WHOLE_TEXTURE,
                                                        (int)ceilf(size.x), (int)ceilf(size.y));
    gtk_image_set_from_paintable(GTK_IMAGE(gtk_widget_get_first_child(cell)),
                                 GDK_PAINTABLE(picture));
    g_autofree char *title = sc_record_title(level, record);
    gtk_label_set_label(GTK_LABEL(gtk_widget_get_last_child(cell)), title);
    g_autofree char *summary = g_strdup_printf(_("%s\n%g × %g pixels"), title, pixels.x, pixels.y);
    gtk_widget_set_tooltip_text(cell,
                                sc_material_cast(record)->texture != SC_NO_ID ? summary : title);
}

static void set_up_cell(ScMaterialsPanel *panel, GtkListItem *item)
{
    GtkWidget *cell = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(cell), g_object_new(GTK_TYPE_IMAGE, "pixel-size", PICTURE_SIDE, NULL));
    gtk_box_append(GTK_BOX(cell), g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                               "max-width-chars", 1, NULL));
    g_object_set_data(G_OBJECT(cell), PANEL_KEY, panel);
    g_object_set_data(G_OBJECT(cell), ITEM_KEY, item);
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_cell_pressed), cell);
    gtk_widget_add_controller(cell, GTK_EVENT_CONTROLLER(click));
    GtkDragSource *drag = gtk_drag_source_new();
    g_signal_connect_swapped(drag, "prepare", G_CALLBACK(start_drag), cell);
    gtk_widget_add_controller(cell, GTK_EVENT_CONTROLLER(drag));
    sc_refresh_with(cell, refresh_cell);
    sc_refresh_on_kinds(cell, sc_workspace_document(panel->workspace), LOOK_KINDS);
    gtk_list_item_set_child(item, cell);
}

static void bind_cell(ScMaterialsPanel *panel, GtkListItem *item)
{
    sc_refresh_queue(gtk_list_item_get_child(item));
}

static void on_level_changed(ScMaterialsPanel *panel, const ScChange *change)
{
    if (change->key_count == 0)
        gtk_editable_set_text(GTK_EDITABLE(panel->search), "");
    if ((change->kinds & LOOK_KINDS) != 0 || change->key_count == 0 ||
        (change->cause != SC_CAUSE_LIGHT && gtk_toggle_button_get_active(panel->in_use)))
        sc_refresh_queue(GTK_WIDGET(panel));
}

static void sc_materials_panel_class_init(ScMaterialsPanelClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "materials-panel");
    SC_TEMPLATE_CHILDREN(klass, ScMaterialsPanel, search, in_use, pages, view, chosen);
    SC_TEMPLATE_CALLBACKS(klass, take_in_hand, set_up_cell, bind_cell, on_chosen);
}

static void sc_materials_panel_init(ScMaterialsPanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
}

GtkWidget *sc_materials_panel_new(ScWorkspace *workspace)
{
    ScMaterialsPanel *panel = g_object_new(sc_materials_panel_get_type(), NULL);
    panel->workspace = workspace;
    GtkWidget *widget = GTK_WIDGET(panel);
    panel->list = sc_key_list_new(sc_workspace_selection(workspace));
    gtk_single_selection_set_model(panel->chosen, G_LIST_MODEL(panel->list));
    g_object_unref(panel->list);
    sc_accept_dropped_files(widget, workspace, sc_add_materials);

    sc_refresh_with(widget, refresh);
    sc_refresh_on(widget, G_OBJECT(panel->search), "search-changed");
    sc_refresh_on(widget, G_OBJECT(panel->in_use), "toggled");
    sc_refresh_on(widget, G_OBJECT(sc_workspace_toolbox(workspace)), "options-changed");
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), panel, G_CONNECT_SWAPPED);
    return widget;
}
