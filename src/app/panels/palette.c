#include "app/panels/palette.h"

#include "app/files/drop.h"
#include "app/files/pieces.h"
#include "app/panels/thumbnails.h"
#include "app/widgets/entry.h"
#include "app/widgets/key-list.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/reveal.h"
#include "app/widgets/template.h"
#include "editor/edits/merge.h"
#include "editor/edits/prefabs.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define PICTURE_SIDE 48
#define LABEL_HEIGHT 28
#define ITEM_KEY "sc-item"
#define PANEL_KEY "sc-panel"

G_DECLARE_FINAL_TYPE(ScPalettePanel, sc_palette_panel, SC, PALETTE_PANEL, GtkBox)

struct _ScPalettePanel {
    GtkBox parent;
    ScWorkspace *workspace;
    ScThumbnails *thumbnails;
    ScKeyList *list;
    GtkSingleSelection *chosen;
    GtkWidget *search, *remove, *view, *name_bar;
    ScEntry *name;
    ScKey shown; /* what was chosen at the last refresh */
    GtkStack *pages;
};

G_DEFINE_FINAL_TYPE(ScPalettePanel, sc_palette_panel, GTK_TYPE_BOX)

static void finalize(GObject *object)
{
    g_object_unref(SC_PALETTE_PANEL(object)->thumbnails);
    G_OBJECT_CLASS(sc_palette_panel_parent_class)->finalize(object);
}

/* In lower case, with single spaces for what file names have between words. */
static char *plain_words(const char *text)
{
    g_auto(GStrv) words = g_str_tokenize_and_fold(text, NULL, NULL);
    return g_strjoinv(" ", words);
}

typedef enum {
    MATCH_EXACT,
    MATCH_START,
    MATCH_ELSEWHERE,
    MATCH_COUNT,
} Match;

static Match match_of(const ScLevel *level, const ScRecord *record, const char *wanted)
{
    if (wanted[0] == '\0')
        return MATCH_ELSEWHERE;
    g_autofree char *title = sc_record_title(level, record);
    g_autofree char *name = plain_words(title);
    if (g_str_equal(name, wanted))
        return MATCH_EXACT;
    return g_str_has_prefix(name, wanted) ? MATCH_START : MATCH_ELSEWHERE;
}

/* The best matches come first, and of those the prefabs: there are few, and a kit would bury
 * them. */
static GArray *list_keys(const ScLevel *level, const char *search)
{
    static const ScKind kinds[] = {SC_KIND_GROUP, SC_KIND_MESH};
    g_auto(GStrv) words = sc_search_words(search);
    g_autofree char *wanted = plain_words(search);
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    guint ends[MATCH_COUNT] = {0}; /* in `keys`, of each kind of match */
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        for (ScWalk walk = sc_level_walk_all(level, SC_KIND_BIT(kinds[i])); sc_walk_next(&walk);) {
            const ScMesh *mesh = sc_mesh_cast(walk.record);
            const ScKey key = sc_record_key(walk.record);
            if (!(mesh != NULL ? mesh->in_palette : sc_is_prefab(walk.record)) ||
                !sc_search_matches(level, walk.record, (const char *const *)words))
                continue;
            const Match match = match_of(level, walk.record, wanted);
            g_array_insert_val(keys, ends[match], key);
            for (Match later = match; later < MATCH_COUNT; later++)
                ends[later]++;
        }
    }
    return keys;
}

static ScKey chosen_key(const ScPalettePanel *panel)
{
    const ScToolOptions options = sc_toolbox_options(sc_workspace_toolbox(panel->workspace));
    return options.prefab != SC_NO_ID ? (ScKey){SC_KIND_GROUP, options.prefab}
                                      : (ScKey){SC_KIND_MESH, options.piece};
}

/* Ends a search that would hide what has just been chosen elsewhere. */
static void follow_choice(ScPalettePanel *panel)
{
    const ScLevel *level = sc_workspace_level(panel->workspace);
    const ScRecord *record = sc_level_find(level, chosen_key(panel));
    g_auto(GStrv) words = sc_search_words(gtk_editable_get_text(GTK_EDITABLE(panel->search)));
    if (record != NULL && !sc_key_equal(panel->shown, chosen_key(panel)) &&
        !sc_search_matches(level, record, (const char *const *)words))
        gtk_editable_set_text(GTK_EDITABLE(panel->search), "");
    panel->shown = chosen_key(panel);
    const bool is_prefab = record != NULL && sc_is_prefab(record);
    gtk_widget_set_visible(panel->name_bar, is_prefab);
    sc_entry_show(panel->name, is_prefab ? sc_text(record->name) : "");
}

static void refresh(GtkWidget *widget)
{
    ScPalettePanel *panel = SC_PALETTE_PANEL(widget);
    follow_choice(panel);
    const char *search = gtk_editable_get_text(GTK_EDITABLE(panel->search));
    const guint before = gtk_single_selection_get_selected(panel->chosen);
    sc_key_list_take(panel->list, list_keys(sc_workspace_level(panel->workspace), search));
    const guint position = sc_key_list_find(panel->list, chosen_key(panel));
    gtk_single_selection_set_selected(panel->chosen, position);
    if (position != GTK_INVALID_LIST_POSITION && position != before)
        sc_reveal_row(panel->view, position);
    gtk_widget_set_sensitive(panel->remove, position != GTK_INVALID_LIST_POSITION);
    const char *without_any = search[0] != '\0' ? "not-found" : "empty";
    const bool any = g_list_model_get_n_items(G_LIST_MODEL(panel->list)) > 0;
    gtk_stack_set_visible_child_name(panel->pages, any ? "pieces" : without_any);
}

static void take_in_hand(ScPalettePanel *panel, guint position)
{
    if (!sc_is_user_input(GTK_WIDGET(panel)) || position == GTK_INVALID_LIST_POSITION)
        return;
    ScToolbox *toolbox = sc_workspace_toolbox(panel->workspace);
    ScToolOptions options = sc_toolbox_options(toolbox);
    const ScKey key = sc_key_list_key(panel->list, position);
    options.piece = key.kind == SC_KIND_MESH ? key.id : SC_NO_ID;
    options.prefab = key.kind == SC_KIND_GROUP ? key.id : SC_NO_ID;
    const bool scatters = sc_toolbox_tool_is(toolbox, "scatter");
    if (scatters && !sc_scatter_add_piece(&options.scatter, key))
        sc_workspace_notify(panel->workspace, _("The set to scatter is full"));
    const bool lays = sc_toolbox_tool_is(toolbox, "path") && key.kind == SC_KIND_MESH;
    if (lays)
        options.path_mode = SC_PATH_LAYS_PIECES;
    const bool dresses = sc_toolbox_tool_is(toolbox, "object") && options.object_uses_piece &&
                         key.kind == SC_KIND_MESH;
    sc_toolbox_set_options(toolbox, &options);
    if (!scatters && !lays && !dresses)
        sc_toolbox_set_tool(toolbox, "place");
}

static void on_chosen(ScPalettePanel *panel)
{
    take_in_hand(panel, gtk_single_selection_get_selected(panel->chosen));
}

/* The piece that is chosen already makes no change of selection. */
static void on_cell_pressed(GtkWidget *cell)
{
    take_in_hand(g_object_get_data(G_OBJECT(cell), PANEL_KEY),
                 gtk_list_item_get_position(g_object_get_data(G_OBJECT(cell), ITEM_KEY)));
}

static void on_remove(ScPalettePanel *panel)
{
    ScWorkspace *workspace = panel->workspace;
    ScToolOptions options = sc_toolbox_options(sc_workspace_toolbox(workspace));
    const ScGroup *prefab = sc_level_prefab(sc_workspace_level(workspace), options.prefab);
    if (prefab != NULL) {
        g_autoptr(GError) error = NULL;
        if (!sc_remove_prefab(sc_workspace_document(workspace), prefab, &error))
            sc_workspace_notify(workspace, "%s", error->message);
        return;
    }
    ScEdit *edit = sc_workspace_edit(workspace, _("Remove Piece"));
    sc_edit_remove_piece(edit, options.piece);
    options.piece = SC_NO_ID;
    if (sc_workspace_apply(workspace, edit))
        sc_toolbox_set_options(sc_workspace_toolbox(workspace), &options);
}

/* Of the prefab that is shown: a click on another has changed the choice already. */
static void on_renamed(ScPalettePanel *panel, const char *name)
{
    const ScGroup *prefab =
        sc_group_cast(sc_level_find(sc_workspace_level(panel->workspace), panel->shown));
    if (prefab != NULL && name[0] != '\0') {
        ScEdit *edit = sc_workspace_edit(panel->workspace, _("Rename"));
        sc_edit_rename_prefab(edit, prefab, name);
        sc_workspace_apply(panel->workspace, edit);
    }
    sc_refresh_queue(GTK_WIDGET(panel));
}

static char *summary_of(const ScLevel *level, const ScRecord *record, const char *title)
{
    const ScMesh *mesh = sc_mesh_cast(record);
    if (mesh != NULL) {
        const vec3s size = sc_bounds_size(mesh->data.bounds);
        return g_strdup_printf(ngettext("%s\n%.3g × %.3g × %.3g cells, %'u triangle",
                                        "%s\n%.3g × %.3g × %.3g cells, %'u triangles",
                                        mesh->data.triangle_count),
                               title, size.x, size.y, size.z, mesh->data.triangle_count);
    }
    g_autoptr(GPtrArray) members = sc_level_members(level, sc_group_cast(record));
    const vec3s size = sc_bounds_size(sc_prefab_bounds(level, members));
    return g_strdup_printf(ngettext("%s\n%.3g × %.3g × %.3g cells, a prefab of %'u thing",
                                    "%s\n%.3g × %.3g × %.3g cells, a prefab of %'u things",
                                    members->len),
                           title, size.x, size.y, size.z, members->len);
}

static void refresh_cell(GtkWidget *cell)
{
    const ScPalettePanel *panel = g_object_get_data(G_OBJECT(cell), PANEL_KEY);
    GtkListItem *item = g_object_get_data(G_OBJECT(cell), ITEM_KEY);
    const ScLevel *level = sc_workspace_level(panel->workspace);
    const ScRecord *record =
        gtk_list_item_get_item(item) != NULL ? sc_level_find(level, sc_list_item_key(item)) : NULL;
    if (record == NULL)
        return;
    GtkImage *image = GTK_IMAGE(gtk_widget_get_first_child(cell));
    GdkPaintable *picture =
        GDK_PAINTABLE(sc_thumbnails_get(panel->thumbnails, sc_record_key(record)));
    if (picture == NULL && sc_is_prefab(record))
        gtk_image_set_from_icon_name(image, "sconce-linked-symbolic");
    else if (picture == NULL || picture != gtk_image_get_paintable(image))
        gtk_image_set_from_paintable(image, picture);
    sc_set_css_class(cell, "prefab", sc_is_prefab(record));
    g_autofree char *title = sc_record_title(level, record);
    /* A kit's file names have no spaces to wrap at. */
    g_autofree char *words = g_strdelimit(g_strdup(title), "_", ' ');
    gtk_label_set_label(GTK_LABEL(gtk_widget_get_last_child(cell)), words);
    g_autofree char *summary = summary_of(level, record, title);
    gtk_widget_set_tooltip_text(cell, summary);
}

static void clear_for_new_level(GtkEditable *search, const ScChange *change)
{
    if (change->key_count == 0)
        gtk_editable_set_text(search, "");
}

static void set_up_cell(ScPalettePanel *panel, GtkListItem *item)
{
    GtkWidget *cell = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(cell), g_object_new(GTK_TYPE_IMAGE, "pixel-size", PICTURE_SIDE, NULL));
    gtk_box_append(GTK_BOX(cell),
                   g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "wrap", TRUE,
                                "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 2, "justify",
                                GTK_JUSTIFY_CENTER, "yalign", 0.0, "height-request", LABEL_HEIGHT,
                                "max-width-chars", 1, NULL));
    g_object_set_data(G_OBJECT(cell), PANEL_KEY, panel);
    g_object_set_data(G_OBJECT(cell), ITEM_KEY, item);
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_cell_pressed), cell);
    gtk_widget_add_controller(cell, GTK_EVENT_CONTROLLER(click));
    sc_refresh_with(cell, refresh_cell);
    sc_refresh_on(cell, G_OBJECT(panel->thumbnails), "changed");
    gtk_list_item_set_child(item, cell);
}

static void bind_cell(ScPalettePanel *panel, GtkListItem *item)
{
    sc_refresh_queue(gtk_list_item_get_child(item));
}

static void sc_palette_panel_class_init(ScPalettePanelClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    sc_template_set(GTK_WIDGET_CLASS(klass), "palette-panel");
    SC_TEMPLATE_CHILDREN(klass, ScPalettePanel, search, remove, pages, view, chosen, name_bar,
                         name);
    SC_TEMPLATE_CALLBACKS(klass, on_remove, take_in_hand, set_up_cell, bind_cell, on_chosen,
                          on_renamed);
}

static void sc_palette_panel_init(ScPalettePanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
}

GtkWidget *sc_palette_panel_new(ScWorkspace *workspace)
{
    ScPalettePanel *panel = g_object_new(sc_palette_panel_get_type(), NULL);
    panel->workspace = workspace;
    GtkWidget *widget = GTK_WIDGET(panel);
    panel->thumbnails = sc_thumbnails_new(sc_workspace_document(workspace));
    panel->list = sc_key_list_new(sc_workspace_selection(workspace));
    gtk_single_selection_set_model(panel->chosen, G_LIST_MODEL(panel->list));
    g_object_unref(panel->list);
    sc_accept_dropped_files(widget, workspace, sc_add_pieces);

    sc_refresh_with(widget, refresh);
    sc_refresh_on(widget, G_OBJECT(panel->search), "search-changed");
    sc_refresh_on(widget, G_OBJECT(sc_workspace_toolbox(workspace)), "options-changed");
    sc_refresh_on(widget, G_OBJECT(panel->thumbnails), "changed");
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(clear_for_new_level), panel->search, G_CONNECT_SWAPPED);
    return widget;
}
