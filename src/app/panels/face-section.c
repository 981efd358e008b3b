#include "app/panels/face-section.h"

#include "app/panels/uv-view.h"
#include "app/widgets/entry.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "editor/edits/face-selection.h"
#include "editor/edits/texturing.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define DEFAULT_TILE_SIZE 16
#define MIN_SIZE (1.0 / 64)
/* Numbers are shown to a thousandth, which hides the rounding of floats. */
#define SHOWN_STEPS 1000

G_DECLARE_FINAL_TYPE(ScFaceSection, sc_face_section, SC, FACE_SECTION, AdwBin)

struct _ScFaceSection {
    AdwBin parent;
    ScWorkspace *workspace;
    GtkLabel *title;
    ScUvView *uv_view;
    ScEntry *offset_u, *offset_v, *size_u, *size_v, *angle, *tile_size;
    GtkToggleButton *pick_tile, *lock;
    float tile_side;
};

G_DEFINE_FINAL_TYPE(ScFaceSection, sc_face_section, ADW_TYPE_BIN)

static GArray *selected_faces(const ScFaceSection *section)
{
    return sc_face_selection_get(sc_document_faces(sc_workspace_document(section->workspace)));
}

static double rounded(double number)
{
    return round(number * SHOWN_STEPS) / SHOWN_STEPS + 0.0;
}

/* The pixel of the texture at the face's corner. */
static double offset_of(const ScTexturePlacement *placement, vec2s pixels, int axis)
{
    const double side = pixels.raw[axis];
    const double offset = rounded(placement->box.min.raw[axis] * side);
    return rounded(offset - floor(offset / side) * side);
}

static void refresh(GtkWidget *widget)
{
    ScFaceSection *section = SC_FACE_SECTION(widget);
    const ScLevel *level = sc_workspace_level(section->workspace);
    g_autoptr(GArray) faces = selected_faces(section);
    if (faces->len == 0)
        return;
    const ScFace *face = sc_faces_at(faces, 0);
    g_autofree char *material =
        face->material != SC_NO_ID
            ? sc_record_title(level, &sc_level_material(level, face->material)->record)
            : g_strdup(_("No material"));
    g_autofree char *title = g_strdup_printf(ngettext("%'u face: %s", "%'u faces: %s", faces->len),
                                             faces->len, material);
    gtk_label_set_text(section->title, title);
    const ScTexturePlacement placement = sc_texture_placement(level, face);
    const vec2s pixels = sc_material_pixels(level, face->material);
    sc_entry_show_number(section->offset_u, offset_of(&placement, pixels, 0));
    sc_entry_show_number(section->offset_v, offset_of(&placement, pixels, 1));
    sc_entry_show_number(section->size_u, rounded(placement.size.x));
    sc_entry_show_number(section->size_v, rounded(placement.size.y));
    sc_entry_show_number(section->angle, rounded(placement.degrees));
    sc_entry_show_number(section->tile_size, section->tile_side);
    bool locked = true;
    for (guint i = 0; i < faces->len; i++)
        locked &= sc_faces_at(faces, i)->locked;
    gtk_toggle_button_set_active(section->lock, locked);
    const bool picks = gtk_toggle_button_get_active(section->pick_tile);
    sc_uv_view_set_tile_size(section->uv_view, picks ? section->tile_side : 0);
}

/* The number is for the first face, and the others change by as much. */
static void on_number(ScFaceSection *section, double number, ScEntry *entry)
{
    g_autoptr(GArray) faces = selected_faces(section);
    if (!sc_is_user_input(GTK_WIDGET(section)) || faces->len == 0)
        return;
    const ScLevel *level = sc_workspace_level(section->workspace);
    const ScTexturePlacement now = sc_texture_placement(level, sc_faces_at(faces, 0));
    const vec2s pixels = sc_material_pixels(level, sc_faces_at(faces, 0)->material);
    const int axis = entry == section->offset_v || entry == section->size_v;
    ScTextureChange change = {SC_TEXTURE_TURN, .degrees = (float)(number - rounded(now.degrees))};
    if (entry == section->offset_u || entry == section->offset_v) {
        change.kind = SC_TEXTURE_SHIFT;
        change.amount.raw[axis] =
            (float)(number - offset_of(&now, pixels, axis)) / pixels.raw[axis];
    } else if (entry != section->angle) {
        change = (ScTextureChange){SC_TEXTURE_SCALE, glms_vec2_one()};
        change.amount.raw[axis] = (float)number / now.size.raw[axis];
    }
    ScEdit *edit = sc_workspace_edit(section->workspace, sc_texture_change_name(change.kind));
    sc_edit_change_textures(edit, faces, &change);
    sc_workspace_apply(section->workspace, edit);
    sc_refresh_queue(GTK_WIDGET(section));
}

static void on_tile_size(ScFaceSection *section, double number)
{
    section->tile_side = (float)round(number);
    sc_refresh_queue(GTK_WIDGET(section));
}

static void on_lock(ScFaceSection *section)
{
    const bool locks = gtk_toggle_button_get_active(section->lock);
    gtk_widget_activate_action(GTK_WIDGET(section),
                               locks ? "win.lock-texture" : "win.unlock-texture", NULL);
    sc_refresh_queue(GTK_WIDGET(section));
}

static void sc_face_section_class_init(ScFaceSectionClass *klass)
{
    g_type_ensure(SC_TYPE_UV_VIEW);
    sc_template_set(GTK_WIDGET_CLASS(klass), "face-section");
    SC_TEMPLATE_CHILDREN(klass, ScFaceSection, title, uv_view, offset_u, offset_v, size_u, size_v,
                         angle, tile_size, pick_tile, lock);
    SC_TEMPLATE_CALLBACKS(klass, on_number, on_tile_size, on_lock);
}

static void sc_face_section_init(ScFaceSection *section)
{
    sc_template_init(GTK_WIDGET(section));
    section->tile_side = DEFAULT_TILE_SIZE;
    sc_entry_take_numbers(section->offset_u, -SC_MAX_TEXTURE_SIDE, SC_MAX_TEXTURE_SIDE, 1);
    sc_entry_take_numbers(section->offset_v, -SC_MAX_TEXTURE_SIDE, SC_MAX_TEXTURE_SIDE, 1);
    sc_entry_take_numbers(section->size_u, MIN_SIZE, SC_MAX_BRUSH_SIZE, 0.25);
    sc_entry_take_numbers(section->size_v, MIN_SIZE, SC_MAX_BRUSH_SIZE, 0.25);
    sc_entry_take_numbers(section->angle, -360, 360, 15);
    sc_entry_take_numbers(section->tile_size, 1, SC_MAX_TEXTURE_SIDE, 8);
}

GtkWidget *sc_face_section_new(ScWorkspace *workspace)
{
    ScFaceSection *section = g_object_new(sc_face_section_get_type(), NULL);
    GtkWidget *widget = GTK_WIDGET(section);
    ScDocument *document = sc_workspace_document(workspace);
    section->workspace = workspace;
    sc_uv_view_set_workspace(section->uv_view, workspace);
    sc_refresh_with(widget, refresh);
    sc_refresh_on(widget, G_OBJECT(sc_document_faces(document)), "changed");
    sc_refresh_on(widget, G_OBJECT(section->pick_tile), "toggled");
    sc_refresh_on_kinds(widget, document,
                        SC_KIND_BIT(SC_KIND_BRUSH) | SC_KIND_BIT(SC_KIND_MATERIAL) |
                            SC_KIND_BIT(SC_KIND_TEXTURE));
    return widget;
}
