#include "app/panels/uv-view.h"

#include "app/panels/material-picture.h"
#include "editor/edits/face-selection.h"

/* How much larger the view is than what it is about. */
#define FACE_ROOM 1.25F
/* Closer lines would hide the texture. In pixels of the view. */
#define MIN_LINE_GAP 6

struct _ScUvView {
    GtkWidget parent;
    ScWorkspace *workspace;
    float tile_size;
    ScTransaction transaction; /* of the drag; 0 without one */
    ScUvBox held;              /* what it shows during the drag */
};

G_DEFINE_FINAL_TYPE(ScUvView, sc_uv_view, GTK_TYPE_WIDGET)

static ScFaceSelection *selection_of(const ScUvView *view)
{
    return sc_document_faces(sc_workspace_document(view->workspace));
}

static vec2s size_of(ScUvView *view)
{
    return (vec2s){{(float)MAX(gtk_widget_get_width(GTK_WIDGET(view)), 1),
                    (float)MAX(gtk_widget_get_height(GTK_WIDGET(view)), 1)}};
}

/* What the widget covers, with the texture's pixels square. */
static ScUvBox shown_box(ScUvView *view, const ScFace *face)
{
    if (view->transaction != 0)
        return view->held;
    const ScLevel *level = sc_workspace_level(view->workspace);
    const bool picks = view->tile_size > 0;
    const ScUvBox subject = picks ? SC_WHOLE_TEXTURE : sc_texture_placement(level, face).box;
    const vec2s pixels = sc_material_pixels(level, face->material);
    const vec2s needed = glms_vec2_div(
        glms_vec2_mul(glms_vec2_sub(subject.max, subject.min), pixels), size_of(view));
    const float zoom = fmaxf(fmaxf(needed.x, needed.y), FLT_EPSILON) * (picks ? 1 : FACE_ROOM);
    const vec2s half = glms_vec2_div(glms_vec2_scale(size_of(view), zoom / 2), pixels);
    const vec2s middle = glms_vec2_lerp(subject.min, subject.max, 0.5F);
    return (ScUvBox){glms_vec2_sub(middle, half), glms_vec2_add(middle, half)};
}

static vec2s to_widget(ScUvView *view, ScUvBox box, vec2s uv)
{
    return glms_vec2_mul(glms_vec2_div(glms_vec2_sub(uv, box.min), glms_vec2_sub(box.max, box.min)),
                         size_of(view));
}

static vec2s from_widget(ScUvView *view, ScUvBox box, vec2s place)
{
    return glms_vec2_add(box.min, glms_vec2_mul(glms_vec2_div(place, size_of(view)),
                                                glms_vec2_sub(box.max, box.min)));
}

/* `step` is in repeats. */
static void draw_grid(ScUvView *view, cairo_t *cairo, ScUvBox box, vec2s step)
{
    const vec2s size = size_of(view);
    const vec2s origin = to_widget(view, box, glms_vec2_zero());
    const vec2s gap = glms_vec2_sub(to_widget(view, box, step), origin);
    for (int axis = 0; axis < 2 && fminf(gap.x, gap.y) >= MIN_LINE_GAP; axis++) {
        const float first = fmodf(origin.raw[axis], gap.raw[axis]);
        for (int i = 0; first + (float)i * gap.raw[axis] < size.raw[axis]; i++) {
            const double at = floorf(first + (float)i * gap.raw[axis]) + 0.5;
            cairo_move_to(cairo, axis == 0 ? at : 0, axis == 0 ? 0 : at);
            cairo_line_to(cairo, axis == 0 ? at : size.x, axis == 0 ? size.y : at);
        }
    }
    cairo_set_source_rgba(cairo, 1, 1, 1, 0.3);
    cairo_set_line_width(cairo, 1);
    cairo_stroke(cairo);
}

static void draw_outline(ScUvView *view, cairo_t *cairo, ScUvBox box, const ScFace *face)
{
    g_autoptr(GPtrArray) polygons = sc_face_polygons(sc_workspace_level(view->workspace), face);
    for (guint i = 0; i < polygons->len; i++) {
        const ScPolygon *polygon = polygons->pdata[i];
        cairo_new_sub_path(cairo);
        for (guint each = 0; each < polygon->count; each++) {
            const vec2s corner = to_widget(
                view, box,
                sc_texture_coordinates(&face->axes, sc_point_to_cells(polygon->points[each])));
            cairo_line_to(cairo, corner.x, corner.y);
        }
        cairo_close_path(cairo);
    }
    cairo_set_source_rgba(cairo, 0, 0, 0, 0.7);
    cairo_set_line_width(cairo, 4);
    cairo_stroke_preserve(cairo);
    cairo_set_source_rgb(cairo, 1, 0.6, 0.15);
    cairo_set_line_width(cairo, 2);
    cairo_stroke(cairo);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    ScUvView *view = SC_UV_VIEW(widget);
    const ScFace face = sc_face_selection_first(selection_of(view));
    if (face.brush == NULL)
        return;
    const ScLevel *level = sc_workspace_level(view->workspace);
    const ScUvBox box = shown_box(view, &face);
    const bool picks = view->tile_size > 0;
    /* An atlas is shown once, without its repeats. */
    const ScUvBox part = picks ? SC_WHOLE_TEXTURE : box;
    const vec2s corner = to_widget(view, box, part.min);
    const vec2s size = glms_vec2_sub(to_widget(view, box, part.max), corner);
    const graphene_rect_t area = GRAPHENE_RECT_INIT(corner.x, corner.y, size.x, size.y);
    g_autoptr(GdkTexture) picture = sc_material_picture(
        level, face.material, part, MAX((int)roundf(size.x), 1), MAX((int)roundf(size.y), 1));
    gtk_snapshot_append_texture(snapshot, picture, &area);
    cairo_t *cairo = gtk_snapshot_append_cairo(snapshot, &area);
    draw_grid(view, cairo, box,
              picks ? glms_vec2_div(glms_vec2_fill(view->tile_size),
                                    sc_material_pixels(level, face.material))
                    : glms_vec2_one());
    draw_outline(view, cairo, box, &face);
    cairo_destroy(cairo);
}

/* The tiles from the one at `from` to the one at `to`. `step` is the size of a tile. */
static ScUvBox tiles_between(vec2s from, vec2s to, vec2s step)
{
    ScUvBox box;
    for (int axis = 0; axis < 2; axis++) {
        const float side = step.raw[axis];
        const float last = ceilf(1 / side) - 1;
        const float low = floorf(fminf(from.raw[axis], to.raw[axis]) / side);
        const float high = floorf(fmaxf(from.raw[axis], to.raw[axis]) / side);
        box.min.raw[axis] = CLAMP(low, 0, last) * side;
        box.max.raw[axis] = high >= last ? 1 : (fmaxf(high, 0) + 1) * side;
    }
    return box;
}

static void on_drag_update(ScUvView *view, double right, double down, GtkGestureDrag *drag)
{
    ScDocument *document = sc_workspace_document(view->workspace);
    if (view->transaction == 0 || view->transaction != sc_document_transaction(document))
        return;
    sc_document_rewind(document, view->transaction);
    g_autoptr(GArray) faces = sc_face_selection_get(selection_of(view));
    if (faces->len == 0)
        return;
    double x = 0;
    double y = 0;
    gtk_gesture_drag_get_start_point(drag, &x, &y);
    const vec2s from = from_widget(view, view->held, (vec2s){{(float)x, (float)y}});
    const vec2s to =
        from_widget(view, view->held, (vec2s){{(float)(x + right), (float)(y + down)}});
    const vec2s pixels =
        sc_material_pixels(sc_document_level(document), sc_faces_at(faces, 0)->material);
    const vec2s moved = glms_vec2_mul(glms_vec2_sub(to, from), pixels);
    ScTextureChange change = {SC_TEXTURE_SHIFT,
                              glms_vec2_div((vec2s){{roundf(moved.x), roundf(moved.y)}}, pixels)};
    if (view->tile_size > 0)
        change = (ScTextureChange){
            SC_TEXTURE_FIT,
            .box = tiles_between(from, to, glms_vec2_div(glms_vec2_fill(view->tile_size), pixels))};
    else if (glms_vec2_eq(change.amount, 0))
        return;
    ScEdit *edit = sc_document_edit(document, sc_texture_change_name(change.kind));
    sc_edit_change_textures(edit, faces, &change);
    g_autoptr(GError) error = NULL;
    if (!sc_document_apply(document, edit, &error))
        sc_workspace_notify(view->workspace, "%s", error->message);
}

static void on_drag_begin(ScUvView *view, double x, double y, GtkGestureDrag *drag)
{
    const ScFace face = sc_face_selection_first(selection_of(view));
    if (face.brush == NULL)
        return;
    gtk_gesture_set_state(GTK_GESTURE(drag), GTK_EVENT_SEQUENCE_CLAIMED);
    view->held = shown_box(view, &face);
    view->transaction = sc_document_begin(
        sc_workspace_document(view->workspace),
        sc_texture_change_name(view->tile_size > 0 ? SC_TEXTURE_FIT : SC_TEXTURE_SHIFT));
    on_drag_update(view, 0, 0, drag);
}

static void on_drag_end(ScUvView *view)
{
    sc_document_commit(sc_workspace_document(view->workspace), view->transaction);
    view->transaction = 0;
    gtk_widget_queue_draw(GTK_WIDGET(view));
}

static void sc_uv_view_class_init(ScUvViewClass *klass)
{
    GTK_WIDGET_CLASS(klass)->snapshot = snapshot;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void sc_uv_view_init(ScUvView *view)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), view);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), view);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), view);
    gtk_widget_add_controller(GTK_WIDGET(view), GTK_EVENT_CONTROLLER(drag));
}

void sc_uv_view_set_workspace(ScUvView *view, ScWorkspace *workspace)
{
    view->workspace = workspace;
}

void sc_uv_view_set_tile_size(ScUvView *view, float side)
{
    view->tile_size = side;
    gtk_widget_queue_draw(GTK_WIDGET(view));
}
