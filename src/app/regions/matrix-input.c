/* The pointer and the keys on the matrix. */
#include "app/regions/matrix-private.h"
#include "editor/visibility/matrix.h"

#include <glib/gi18n.h>

#define PAGE 8

static void move_cursor(ScMatrix *matrix, ScMatrixCell cell)
{
    if (matrix->cursor_shown && cell.row == matrix->cursor.row &&
        cell.column == matrix->cursor.column)
        return;
    matrix->cursor = cell;
    matrix->cursor_shown = true;
    const ScRegionSet drawn = cell.column == SC_LABEL_COLUMN ? 0 : sc_region_bit(cell.column);
    sc_region_view_highlight(matrix->workspace, sc_region_bit(cell.row) | drawn);
    gtk_widget_queue_draw(GTK_WIDGET(matrix));
}

static void hide_cursor(ScMatrix *matrix)
{
    if (!matrix->cursor_shown)
        return;
    matrix->cursor_shown = false;
    sc_region_view_highlight(matrix->workspace, 0);
    gtk_widget_queue_draw(GTK_WIDGET(matrix));
}

static bool is_set(const ScMatrix *matrix, ScMatrixCell cell)
{
    const ScRegions *regions = sc_level_regions(sc_workspace_level(matrix->workspace));
    return (regions->masks[cell.row] & sc_region_bit(cell.column)) != 0;
}

static void set_cell(const ScMatrix *matrix, ScMatrixCell cell, bool visible)
{
    ScWorkspace *workspace = matrix->workspace;
    ScEdit *edit = sc_workspace_edit(workspace, _("Change Visibility"));
    sc_edit_set_visible(edit, cell.row, cell.column, visible, sc_region_view(workspace)->symmetric);
    g_autoptr(GError) error = NULL;
    if (!sc_document_apply(sc_workspace_document(workspace), edit, &error))
        sc_workspace_notify(workspace, "%s", error->message);
}

/* An undo or a save may have ended it. */
static bool is_dragging(const ScMatrix *matrix)
{
    return matrix->drag != 0 &&
           matrix->drag == sc_document_transaction(sc_workspace_document(matrix->workspace));
}

static void on_motion(ScMatrix *matrix, double x, double y)
{
    const vec2s pointer = {{x, y}};
    ScMatrixCell cell;
    if (is_dragging(matrix) || glms_vec2_eqv(pointer, matrix->pointer))
        return;
    /* GTK repeats the last motion after each frame, which must not take the keys' cursor back. */
    matrix->pointer = pointer;
    if (sc_matrix_cell_at(matrix, x, y, &cell))
        move_cursor(matrix, cell);
    else
        hide_cursor(matrix);
}

static void on_drag_begin(ScMatrix *matrix, double x, double y, GtkGesture *gesture)
{
    ScMatrixCell cell;
    if (!sc_matrix_cell_at(matrix, x, y, &cell))
        return;
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(GTK_WIDGET(matrix));
    move_cursor(matrix, cell);
    if (cell.column == SC_LABEL_COLUMN) {
        sc_pick_region(matrix->workspace, cell.row);
        return;
    }
    matrix->drag =
        sc_document_begin(sc_workspace_document(matrix->workspace), _("Change Visibility"));
    matrix->drag_sets = !is_set(matrix, cell);
    set_cell(matrix, cell, matrix->drag_sets);
}

static void on_drag_update(ScMatrix *matrix, double dx, double dy, GtkGestureDrag *gesture)
{
    double x = 0;
    double y = 0;
    if (!is_dragging(matrix) || !gtk_gesture_drag_get_start_point(gesture, &x, &y))
        return;
    ScMatrixCell to;
    sc_matrix_cell_at(matrix, x + dx, y + dy, &to);
    to.column = MAX(to.column, 0);
    const ScMatrixCell from = matrix->cursor;
    const int steps = MAX(ABS(to.row - from.row), ABS(to.column - from.column));
    for (int step = 1; step <= steps; step++) {
        const float share = (float)step / steps;
        const ScMatrixCell cell = {(int)lroundf(glm_lerp(from.row, to.row, share)),
                                   (int)lroundf(glm_lerp(from.column, to.column, share))};
        set_cell(matrix, cell, matrix->drag_sets);
    }
    move_cursor(matrix, to);
}

static void on_drag_end(ScMatrix *matrix)
{
    sc_document_commit(sc_workspace_document(matrix->workspace), matrix->drag);
    matrix->drag = 0;
}

/* Scrolls the panel, if need be. */
static void reveal_cursor(ScMatrix *matrix)
{
    GtkWidget *widget = GTK_WIDGET(matrix);
    GtkWidget *scroller = gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW);
    const vec2s middle = sc_matrix_cell_middle(widget, matrix->cursor.row, 0);
    const double margin =
        2 * (sc_matrix_cell_middle(widget, 1, 0).y - sc_matrix_cell_middle(widget, 0, 0).y);
    graphene_point_t seen;
    if (scroller == NULL ||
        !gtk_widget_compute_point(widget, scroller, &GRAPHENE_POINT_INIT(0, middle.y), &seen))
        return;
    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller));
    const double y = seen.y + gtk_adjustment_get_value(scroll);
    gtk_adjustment_clamp_page(scroll, y - margin, y + margin);
}

static void show_by_keys(ScMatrix *matrix, int row, int column)
{
    move_cursor(matrix, (ScMatrixCell){CLAMP(row, 0, SC_REGION_COUNT - 1),
                                       CLAMP(column, SC_LABEL_COLUMN, SC_REGION_COUNT - 1)});
    reveal_cursor(matrix);
    g_autofree char *text = sc_matrix_describe(matrix, matrix->cursor);
    gtk_accessible_update_property(GTK_ACCESSIBLE(matrix), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   text, -1);
}

static gboolean on_key(ScMatrix *matrix, guint key, guint code, GdkModifierType modifiers)
{
    static const struct {
        guint key;
        int down, right;
    } moves[] = {
        {GDK_KEY_Left, 0, -1},
        {GDK_KEY_Right, 0, 1},
        {GDK_KEY_Up, -1, 0},
        {GDK_KEY_Down, 1, 0},
        {GDK_KEY_Page_Up, -PAGE, 0},
        {GDK_KEY_Page_Down, PAGE, 0},
        {GDK_KEY_Home, 0, -SC_REGION_COUNT},
        {GDK_KEY_End, 0, SC_REGION_COUNT},
    };
    const ScMatrixCell at = matrix->cursor;
    if (is_dragging(matrix) && key == GDK_KEY_Escape) {
        sc_document_rollback(sc_workspace_document(matrix->workspace), matrix->drag);
        return TRUE;
    }
    if (is_dragging(matrix) || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
        return FALSE;
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        if (moves[i].key == key) {
            show_by_keys(matrix, at.row + moves[i].down, at.column + moves[i].right);
            return TRUE;
        }
    }
    if (key != GDK_KEY_space && key != GDK_KEY_Return && key != GDK_KEY_KP_Enter)
        return FALSE;
    if (at.column == SC_LABEL_COLUMN)
        sc_pick_region(matrix->workspace, at.row);
    else
        set_cell(matrix, at, !is_set(matrix, at));
    show_by_keys(matrix, at.row, at.column);
    return TRUE;
}

static void on_focus(ScMatrix *matrix)
{
    move_cursor(matrix, matrix->cursor);
}

static void attend(ScMatrix *matrix, GtkEventController *controller, const char *signal,
                   GCallback callback)
{
    if (gtk_event_controller_get_widget(controller) == NULL)
        gtk_widget_add_controller(GTK_WIDGET(matrix), controller);
    g_signal_connect_swapped(controller, signal, callback, matrix);
}

void sc_matrix_connect_input(ScMatrix *matrix)
{
    GtkEventController *motion = gtk_event_controller_motion_new();
    attend(matrix, motion, "motion", G_CALLBACK(on_motion));
    attend(matrix, motion, "leave", G_CALLBACK(hide_cursor));
    GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
    attend(matrix, drag, "drag-begin", G_CALLBACK(on_drag_begin));
    attend(matrix, drag, "drag-update", G_CALLBACK(on_drag_update));
    attend(matrix, drag, "drag-end", G_CALLBACK(on_drag_end));
    attend(matrix, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
    GtkEventController *focus = gtk_event_controller_focus_new();
    attend(matrix, focus, "enter", G_CALLBACK(on_focus));
    attend(matrix, focus, "leave", G_CALLBACK(hide_cursor));
    g_signal_connect(matrix, "unmap", G_CALLBACK(hide_cursor), NULL);
}
