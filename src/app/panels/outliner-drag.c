#include "app/panels/outliner-drag.h"

#include "app/panels/outliner-row.h"
#include "app/widgets/parts.h"
#include "model/level/hierarchy.h"

#include <glib/gi18n.h>

#define DROP_CLASS "drop-target"
/* In pixels: a drag this near to the top or bottom scrolls, faster the further out it is. */
#define SCROLL_EDGE 24.0
#define SCROLL_SPEED 20.0 /* pixels a second, for each pixel past that */
#define MAX_SCROLL_SPEED 2000.0

typedef struct {
    GtkWidget *view;
    ScWorkspace *workspace;
    ScOutlinerTree *tree;
    graphene_point_t start;
    ScKey pressed;
    bool dragging;
    double dx, dy;     /* from `start` to the pointer */
    guint scrolling;   /* the tick callback, while dragging */
    gint64 last_frame; /* its time in microseconds */
} Drag;

/* NULL below the last row. */
static const ScRecord *record_at(const Drag *drag, double x, double y)
{
    const ScOutlinerRow *row = sc_outliner_row_at(drag->view, x, y);
    return row != NULL
               ? sc_level_find(sc_workspace_level(drag->workspace), sc_outliner_row_key(row))
               : NULL;
}

/* The group that a drop would put the nodes in, or SC_NO_ID for none. False if it would cancel. */
static bool find_target(const Drag *drag, double dx, double dy, ScId *group)
{
    const double x = drag->start.x + dx;
    const double y = drag->start.y + dy;
    const ScRecord *record = record_at(drag, x, y);
    *group = SC_NO_ID;
    if (record == NULL)
        return gtk_widget_contains(drag->view, x, y);
    *group = record->kind == SC_KIND_GROUP ? record->id : record->parent;
    return !sc_key_equal(sc_record_key(record), drag->pressed);
}

static void mark_target(const Drag *drag, bool found, ScId group)
{
    sc_set_css_class(drag->view, DROP_CLASS, found && group == SC_NO_ID);
    for (GtkWidget *item = gtk_widget_get_first_child(drag->view); item != NULL;
         item = gtk_widget_get_next_sibling(item)) {
        GtkWidget *row = gtk_widget_get_first_child(item);
        if (SC_IS_OUTLINER_ROW(row))
            sc_set_css_class(item, DROP_CLASS,
                             found && sc_key_equal(sc_outliner_row_key(SC_OUTLINER_ROW(row)),
                                                   (ScKey){SC_KIND_GROUP, group}));
    }
}

static void on_begin(GtkGesture *gesture, double x, double y, Drag *drag)
{
    const ScRecord *record = record_at(drag, x, y);
    if (record == NULL || (SC_KIND_BIT(record->kind) & SC_NODE_KINDS) == 0 ||
        gtk_widget_get_ancestor(gtk_widget_pick(drag->view, x, y, GTK_PICK_DEFAULT),
                                GTK_TYPE_ENTRY) != NULL) {
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_DENIED);
        return;
    }
    drag->start = GRAPHENE_POINT_INIT(x, y);
    drag->pressed = sc_record_key(record);
}

static void follow_pointer(const Drag *drag)
{
    ScId group = SC_NO_ID;
    const bool found = drag->dragging && find_target(drag, drag->dx, drag->dy, &group);
    mark_target(drag, found, group);
}

static gboolean scroll(GtkWidget *view, GdkFrameClock *clock, gpointer data)
{
    Drag *drag = data;
    const gint64 now = gdk_frame_clock_get_frame_time(clock);
    const double seconds = (double)(now - drag->last_frame) / G_USEC_PER_SEC;
    drag->last_frame = now;
    const double y = drag->start.y + drag->dy;
    const double past =
        MIN(y - SCROLL_EDGE, 0) + MAX(y - (gtk_widget_get_height(view) - SCROLL_EDGE), 0);
    const double speed = CLAMP(past * SCROLL_SPEED, -MAX_SCROLL_SPEED, MAX_SCROLL_SPEED);
    GtkAdjustment *position = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view));
    gtk_adjustment_set_value(position, gtk_adjustment_get_value(position) + speed * seconds);
    follow_pointer(drag);
    return G_SOURCE_CONTINUE;
}

static void on_update(GtkGesture *gesture, double dx, double dy, Drag *drag)
{
    drag->dx = dx;
    drag->dy = dy;
    if (!drag->dragging && gtk_drag_check_threshold(drag->view, 0, 0, (int)dx, (int)dy)) {
        drag->dragging = true;
        drag->last_frame = g_get_monotonic_time();
        drag->scrolling = gtk_widget_add_tick_callback(drag->view, scroll, drag, NULL);
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
        gtk_widget_set_cursor_from_name(drag->view, "grabbing");
        ScSelection *selection = sc_workspace_selection(drag->workspace);
        if (!sc_selection_contains(selection, drag->pressed))
            sc_selection_change(selection, SC_SELECT_REPLACE, &drag->pressed, 1);
    }
    follow_pointer(drag);
}

static void move_selection_into(const Drag *drag, ScId group)
{
    ScDocument *document = sc_workspace_document(drag->workspace);
    const ScLevel *level = sc_document_level(document);
    const ScSelection *selection = sc_document_selection(document);
    g_autoptr(GArray) keys = sc_level_without_members(level, sc_selection_keys(selection),
                                                      sc_selection_count(selection));
    ScEdit *edit = sc_document_edit(document, group != SC_NO_ID ? _("Move into Group")
                                                                : _("Move out of Group"));
    for (guint i = 0; i < keys->len; i++) {
        const ScRecord *record = sc_level_find(level, g_array_index(keys, ScKey, i));
        if ((SC_KIND_BIT(record->kind) & SC_NODE_KINDS) != 0 && record->parent != group)
            sc_edit_change(edit, record)->parent = group;
    }
    if (sc_workspace_apply(drag->workspace, edit))
        sc_outliner_tree_expand_to(drag->tree, level, drag->pressed);
}

static void stop(Drag *drag)
{
    if (drag->dragging)
        gtk_widget_remove_tick_callback(drag->view, drag->scrolling);
    drag->dragging = false;
    gtk_widget_set_cursor(drag->view, NULL);
    mark_target(drag, false, SC_NO_ID);
}

static void on_end(GtkGesture *gesture, double dx, double dy, Drag *drag)
{
    ScId group = SC_NO_ID;
    const bool dropped = drag->dragging && find_target(drag, dx, dy, &group);
    stop(drag);
    if (dropped)
        move_selection_into(drag, group);
}

void sc_outliner_drag_install(GtkWidget *view, ScWorkspace *workspace, ScOutlinerTree *tree)
{
    Drag *drag = g_new(Drag, 1);
    *drag = (Drag){view, workspace, tree};
    GtkGesture *gesture = gtk_gesture_drag_new();
    g_object_set_data_full(G_OBJECT(gesture), "sc-drag", drag, g_free);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(gesture), GTK_PHASE_CAPTURE);
    g_signal_connect(gesture, "drag-begin", G_CALLBACK(on_begin), drag);
    g_signal_connect(gesture, "drag-update", G_CALLBACK(on_update), drag);
    g_signal_connect(gesture, "drag-end", G_CALLBACK(on_end), drag);
    g_signal_connect_swapped(gesture, "cancel", G_CALLBACK(stop), drag);
    gtk_widget_add_controller(view, GTK_EVENT_CONTROLLER(gesture));
}
