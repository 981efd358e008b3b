#include "app/files/kit-dialog.h"

#include "app/widgets/template.h"
#include "editor/exchange/kit-scale.h"
#include "model/geometry/facet.h"

#include <glib/gi18n.h>

/* Of a larger mesh only some triangles are drawn, which still shows its size. */
#define MAX_TRIANGLES 20000
/* In cells, between the piece and the actor. */
#define GAP 0.3F
#define PIECE_COLOR sc_vec3(0.7F, 0.7F, 0.72F)
#define ACTOR_COLOR sc_vec3(0.2F, 0.6F, 1)
#define AMBIENT 0.45F
#define TO_LIGHT sc_vec3(-0.4F, 0.6F, 0.69F)

/* A model as seen from the south. */
typedef struct {
    GArray *facets; /* ScFacet, the furthest first */
    ScBounds bounds;
} Figure;

struct _ScKitDialog {
    AdwMessageDialog parent;
    GtkDrawingArea *picture;
    GtkSpinButton *scale;
    AdwActionRow *scale_row;
    Figure piece, actor; /* the piece at a scale of 1 */
    char *name;          /* of the piece */
};

G_DEFINE_FINAL_TYPE(ScKitDialog, sc_kit_dialog, ADW_TYPE_MESSAGE_DIALOG)

static float depth_of(const ScFacet *facet)
{
    return facet->corners[0].z + facet->corners[1].z + facet->corners[2].z;
}

static int compare_depths(gconstpointer a, gconstpointer b)
{
    return (depth_of(a) > depth_of(b)) - (depth_of(a) < depth_of(b));
}

static Figure figure_new(void)
{
    return (Figure){g_array_new(FALSE, FALSE, sizeof(ScFacet)), sc_bounds_empty()};
}

static void add_mesh(Figure *figure, const ScMesh *mesh, const mat4s *matrix)
{
    const guint count = mesh->data.triangle_count;
    for (guint i = 0; i < count; i += 1 + count / MAX_TRIANGLES) {
        const ScFacet facet = sc_mesh_facet(&mesh->data, i, matrix);
        g_array_append_val(figure->facets, facet);
        figure->bounds = sc_bounds_union(figure->bounds, sc_facet_bounds(&facet));
    }
    g_array_sort(figure->facets, compare_depths);
}

/* With the left of its base at (left, 0), where y is up. */
static void draw_figure(cairo_t *cairo, const Figure *figure, float left, float scale, vec3s color)
{
    const vec3s corner = figure->bounds.min;
    for (guint i = 0; i < figure->facets->len; i++) {
        const ScFacet *facet = &g_array_index(figure->facets, ScFacet, i);
        const float facing = fabsf(glms_vec3_dot(sc_facet_normal(facet), TO_LIGHT));
        const vec3s shade = glms_vec3_scale(color, AMBIENT + (1 - AMBIENT) * facing);
        cairo_set_source_rgb(cairo, shade.r, shade.g, shade.b);
        for (int each = 0; each < 3; each++)
            cairo_line_to(cairo, left + (facet->corners[each].x - corner.x) * scale,
                          (facet->corners[each].y - corner.y) * scale);
        cairo_fill(cairo);
    }
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
    const ScKitDialog *dialog = data;
    const float scale = gtk_spin_button_get_value(dialog->scale);
    const vec3s piece = glms_vec3_scale(sc_bounds_size(dialog->piece.bounds), scale);
    const vec3s actor = sc_bounds_size(dialog->actor.bounds);
    const float across = piece.x + GAP + actor.x;
    const float pixels = MIN(width / across, height / MAX(piece.y, actor.y));
    cairo_translate(cairo, (width - across * pixels) / 2, height);
    cairo_scale(cairo, pixels, -pixels);
    /* Smoothed edges would show every seam. */
    cairo_set_antialias(cairo, CAIRO_ANTIALIAS_NONE);
    draw_figure(cairo, &dialog->piece, 0, scale, PIECE_COLOR);
    draw_figure(cairo, &dialog->actor, piece.x + GAP, 1, ACTOR_COLOR);
}

static void show_size(ScKitDialog *dialog)
{
    const double height =
        sc_bounds_size(dialog->piece.bounds).y * gtk_spin_button_get_value(dialog->scale);
    g_autofree char *text = g_markup_printf_escaped(_("“%s” is %.3g cells high, and the actor %g"),
                                                    dialog->name, height, SC_CHARACTER_HEIGHT);
    adw_action_row_set_subtitle(dialog->scale_row, text);
    gtk_widget_queue_draw(GTK_WIDGET(dialog->picture));
}

static gboolean show_shortest(GtkSpinButton *button)
{
    g_autofree char *text = g_strdup_printf("%g", gtk_spin_button_get_value(button));
    gtk_editable_set_text(GTK_EDITABLE(button), text);
    return TRUE;
}

static void finalize(GObject *object)
{
    ScKitDialog *dialog = SC_KIT_DIALOG(object);
    g_array_unref(dialog->piece.facets);
    g_array_unref(dialog->actor.facets);
    g_free(dialog->name);
    G_OBJECT_CLASS(sc_kit_dialog_parent_class)->finalize(object);
}

static void sc_kit_dialog_class_init(ScKitDialogClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    sc_template_set(GTK_WIDGET_CLASS(klass), "kit-dialog");
    SC_TEMPLATE_CHILDREN(klass, ScKitDialog, picture, scale, scale_row);
    SC_TEMPLATE_CALLBACKS(klass, show_size, show_shortest);
}

static void sc_kit_dialog_init(ScKitDialog *dialog)
{
    dialog->piece = figure_new();
    dialog->actor = figure_new();
    sc_template_init(GTK_WIDGET(dialog));
    gtk_drawing_area_set_draw_func(dialog->picture, draw, dialog, NULL);
    /* So that Enter adds the kit. */
    g_object_set(gtk_editable_get_delegate(GTK_EDITABLE(dialog->scale)), "activates-default", TRUE,
                 NULL);
}

ScKitDialog *sc_ask_for_kit_scale(ScWorkspace *workspace, const ScKit *kit, float proposed)
{
    ScKitDialog *dialog =
        g_object_new(SC_TYPE_KIT_DIALOG, "transient-for", sc_workspace_window(workspace), NULL);
    adw_message_dialog_format_heading(&dialog->parent,
                                      ngettext("Add %u Piece", "Add %u Pieces", kit->pieces->len),
                                      kit->pieces->len);
    const ScMesh *sample = sc_kit_sample(kit);
    const vec3s size = sc_bounds_size(sample->data.bounds);
    const mat4s broadside = sc_transform_matrix(&(ScTransform){
        .rotation = sc_vec3(0, size.z > size.x ? 90 : 0, 0), .scale = glms_vec3_one()});
    add_mesh(&dialog->piece, sample, &broadside);
    dialog->name = g_strdup(sc_text(sample->record.name));
    const ScCharacter *actor =
        sc_actor_preview_shown_character(sc_workspace_actor_preview(workspace));
    for (int i = 0; i < (int)actor->parts->len; i++) {
        const ScPart *part = sc_character_part(actor, i);
        if (!part->hidden)
            add_mesh(&dialog->actor, part->mesh, &part->placement);
    }
    gtk_spin_button_set_value(dialog->scale, proposed);
    show_size(dialog);
    sc_workspace_close_with_level(workspace, GTK_WINDOW(dialog));
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(GTK_WIDGET(dialog->scale));
    return dialog;
}

float sc_kit_dialog_scale(const ScKitDialog *dialog)
{
    gtk_spin_button_update(dialog->scale);
    return gtk_spin_button_get_value(dialog->scale);
}
