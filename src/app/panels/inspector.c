#include "app/panels/inspector.h"

#include "app/classes/class-section.h"
#include "app/fields/field.h"
#include "app/fields/overrides-form.h"
#include "app/panels/face-section.h"
#include "app/panels/light-section.h"
#include "app/panels/path-section.h"
#include "app/panels/piece-collision.h"
#include "app/panels/piece-materials.h"
#include "app/panels/terrain-section.h"
#include "app/panels/zone-section.h"
#include "app/widgets/entry.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "editor/edits/face-selection.h"
#include "model/game/class-values.h"
#include "model/level/hierarchy.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define MAX_SECTION_KEYS 12
#define ONLY(KIND) SC_KIND_BIT(SC_KIND_##KIND)
#define MOVABLE (SC_PLACED_KINDS | ONLY(TERRAIN) | ONLY(LIGHT) | ONLY(LIGHT_AREA) | ONLY(GROUP))

typedef struct {
    ScKinds kinds; /* shown when nothing else is selected */
    const char *heading;
    const char *keys[MAX_SECTION_KEYS];
    GtkWidget *(*new_widget)(ScSubject *subject); /* instead of the heading and the keys */
    bool not_for_triggers;
} Section;

static GtkWidget *bake_overrides_new(ScSubject *subject)
{
    return sc_overrides_form_new(subject, "bake");
}

static const Section sections[] = {
    {SC_ALL_KINDS, NULL, {"name"}},
    {MOVABLE, N_("Place"), {"position", "rotation", "scale", "size"}},
    {SC_CLASSED_KINDS, .new_widget = sc_class_section_new},
    {ONLY(GROUP), .new_widget = sc_path_section_new},
    {ONLY(TILE), N_("Piece"), {"mesh"}},
    {ONLY(TILE), .new_widget = sc_piece_materials_new},
    {ONLY(BRUSH), N_("Brush"), {"shape", "steps", "sides", "thickness", "turn", "operation"}},
    {ONLY(BRUSH),
     NULL,
     {"order", "material", "texture_size", "max_edge", "smooth", "keeps_hidden_faces"},
     .not_for_triggers = true},
    {ONLY(TERRAIN), N_("Terrain"), {"columns", "rows", "spacing", "smooth", "chunk_size"}},
    {ONLY(TERRAIN), .new_widget = sc_terrain_section_new},
    {SC_TILE_KINDS | ONLY(TERRAIN),
     N_("In the Game"),
     {"surface", "visible", "solid"},
     .not_for_triggers = true},
    {ONLY(TILE), NULL, {"collision"}},
    {ONLY(TILE), .new_widget = sc_piece_collision_new},
    {SC_TILE_KINDS | ONLY(TERRAIN),
     N_("Light"),
     {"casts_shadow", "light_frozen"},
     .not_for_triggers = true},
    {ONLY(TILE) | ONLY(BRUSH), NULL, {"min_light", "sky"}, .not_for_triggers = true},
    {ONLY(OBJECT), N_("Look"), {"mesh", "sprite", "always_drawn"}},
    {ONLY(LIGHT), .new_widget = sc_light_section_new},
    {ONLY(LIGHT_AREA), NULL, {"blend"}},
    {ONLY(LIGHT_AREA), .new_widget = bake_overrides_new},
    {ONLY(ZONE), .new_widget = sc_zone_section_new},
    {ONLY(MATERIAL),
     N_("Look"),
     {"color", "texture", "filter", "wrap_u", "wrap_v", "double_sided"}},
    {ONLY(MATERIAL), N_("Light"), {"emissive", "glow_strength"}},
    {ONLY(MATERIAL), N_("Transparency"), {"alpha_mode", "opacity", "alpha_cutoff", "ps1_blend"}},
    {ONLY(MATERIAL), N_("Animation"), {"scroll", "flip_book", "frame_rate"}},
    {SC_NODE_KINDS, N_("Belongs To"), {"parent", "layer"}},
    {ONLY(LAYER), NULL, {"exported"}},
    {SC_SWITCHED_KINDS | ONLY(LAYER), N_("In the Editor"), {"hidden", "locked"}},
};

G_DECLARE_FINAL_TYPE(ScInspectorPanel, sc_inspector_panel, SC, INSPECTOR_PANEL, AdwBin)

struct _ScInspectorPanel {
    AdwBin parent;
    ScSubject *subject;
    GtkStack *pages;
    GtkScrolledWindow *scroller;
    GtkBox *form;
    GtkExpander *raw;
    GtkLabel *title;
    ScKinds built_for;
};

G_DEFINE_FINAL_TYPE(ScInspectorPanel, sc_inspector_panel, ADW_TYPE_BIN)

static void finalize(GObject *object)
{
    g_object_unref(SC_INSPECTOR_PANEL(object)->subject);
    G_OBJECT_CLASS(sc_inspector_panel_parent_class)->finalize(object);
}

static void fill_raw_fields(ScInspectorPanel *panel)
{
    if (!gtk_expander_get_expanded(panel->raw) || gtk_expander_get_child(panel->raw) != NULL)
        return;
    GtkWidget *fields = sc_column_new();
    gtk_widget_add_css_class(fields, "raw-fields");
    const ScKind first = g_bit_nth_lsf(panel->built_for, -1);
    for (const ScProperty *each = sc_record_type(first)->properties; each->key != NULL; each++) {
        /* Only the file has this list, and only an import sets those bounds. */
        if ((each->type == SC_VALUE_LIST && each->target == SC_KIND_INSTANCE_COLORS) ||
            g_str_equal(each->key, "sealed_bounds"))
            continue;
        GtkWidget *row = sc_raw_field_new(panel->subject, each->key);
        if (row != NULL)
            gtk_box_append(GTK_BOX(fields), row);
    }
    gtk_expander_set_child(panel->raw, fields);
}

static void hide_for_triggers(GtkWidget *box, ScSubject *subject)
{
    gtk_widget_set_visible(box, !sc_subject_is(subject, "operation", SC_BRUSH_TRIGGER));
}

static GtkBox *append_box_for_surfaces(const ScInspectorPanel *panel)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, gtk_box_get_spacing(panel->form));
    g_signal_connect_object(panel->subject, "changed", G_CALLBACK(hide_for_triggers), box,
                            G_CONNECT_SWAPPED);
    hide_for_triggers(box, panel->subject);
    gtk_box_append(panel->form, box);
    return GTK_BOX(box);
}

static void build(ScInspectorPanel *panel, ScKinds kinds)
{
    panel->built_for = kinds;
    sc_box_clear(panel->form);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(panel->scroller), 0);
    for (const Section *each = sections; each < sections + G_N_ELEMENTS(sections); each++) {
        /* Lights on their own have their position among their other fields. */
        if ((kinds & ~each->kinds) != 0 || (kinds == ONLY(LIGHT) && each->kinds == MOVABLE))
            continue;
        GtkBox *box = each->not_for_triggers ? append_box_for_surfaces(panel) : panel->form;
        if (each->new_widget != NULL)
            gtk_box_append(box, each->new_widget(panel->subject));
        else
            sc_fields_append(box, panel->subject, each->heading != NULL ? _(each->heading) : NULL,
                             each->keys);
    }
    gtk_expander_set_child(panel->raw, NULL);
    fill_raw_fields(panel);
}

static char *title_of_group(const ScLevel *level, ScId id)
{
    return sc_record_title(level, sc_level_find(level, (ScKey){SC_KIND_GROUP, id}));
}

static char *describe(const ScLevel *level, const ScRecord *record)
{
    const char *kind = _(sc_record_type(record->kind)->label);
    const ScGroup *group = sc_group_cast(record);
    if (group != NULL && group->copy_of != SC_NO_ID) {
        g_autofree char *original = title_of_group(level, group->copy_of);
        return g_strdup_printf(_("Linked copy of %s"), original);
    }
    if (group != NULL && group->path.points != NULL)
        kind = _("Path");
    if (record->original != SC_NO_ID)
        /* Translators: as in “Tile 12, shared by linked copies”. */
        return g_strdup_printf(_("%s %u, shared by linked copies"), kind, record->original);
    return g_strdup_printf("%s %u", kind, record->id);
}

static char *title_of(const ScLevel *level, const GPtrArray *records)
{
    if (records->len == 1)
        return describe(level, records->pdata[0]);
    return g_strdup_printf(ngettext("%'u selected", "%'u selected", records->len), records->len);
}

/* It also follows edits, which can link or unlink the selected group. */
static void refresh_title(GtkWidget *label)
{
    const ScInspectorPanel *panel =
        SC_INSPECTOR_PANEL(gtk_widget_get_ancestor(label, sc_inspector_panel_get_type()));
    g_autofree char *title = title_of(sc_workspace_level(sc_subject_workspace(panel->subject)),
                                      sc_subject_records(panel->subject));
    gtk_label_set_text(GTK_LABEL(label), title);
}

static void refresh(GtkWidget *widget)
{
    ScInspectorPanel *panel = SC_INSPECTOR_PANEL(widget);
    const ScSelection *selection = sc_workspace_selection(sc_subject_workspace(panel->subject));
    /* What is being typed belongs to the records that were shown. */
    sc_entry_commit_focused(GTK_WINDOW(gtk_widget_get_root(widget)));
    sc_subject_set_keys(panel->subject, sc_selection_keys(selection),
                        sc_selection_count(selection));
    const GPtrArray *records = sc_subject_records(panel->subject);
    const ScFace face = sc_face_selection_first(
        sc_document_faces(sc_workspace_document(sc_subject_workspace(panel->subject))));
    const char *without_any = face.brush != NULL ? "faces" : "empty";
    gtk_stack_set_visible_child_name(panel->pages, records->len > 0 ? "form" : without_any);
    if (records->len == 0)
        return;
    if (sc_subject_kinds(panel->subject) != panel->built_for)
        build(panel, sc_subject_kinds(panel->subject));
    refresh_title(GTK_WIDGET(panel->title));
}

static void sc_inspector_panel_class_init(ScInspectorPanelClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    sc_template_set(GTK_WIDGET_CLASS(klass), "inspector-panel");
    SC_TEMPLATE_CHILDREN(klass, ScInspectorPanel, pages, scroller, title, form, raw);
    SC_TEMPLATE_CALLBACKS(klass, fill_raw_fields);
}

static void sc_inspector_panel_init(ScInspectorPanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
}

GtkWidget *sc_inspector_panel_new(ScWorkspace *workspace)
{
    ScInspectorPanel *panel = g_object_new(sc_inspector_panel_get_type(), NULL);
    panel->subject = sc_subject_new(workspace);
    gtk_stack_add_named(panel->pages, sc_face_section_new(workspace), "faces");
    sc_refresh_with(GTK_WIDGET(panel), refresh);
    sc_refresh_on(GTK_WIDGET(panel), G_OBJECT(sc_document_faces(sc_workspace_document(workspace))),
                  "changed");
    sc_refresh_on(GTK_WIDGET(panel), G_OBJECT(sc_workspace_selection(workspace)), "changed");
    sc_refresh_with(GTK_WIDGET(panel->title), refresh_title);
    sc_refresh_on(GTK_WIDGET(panel->title), G_OBJECT(sc_workspace_document(workspace)), "changed");
    return GTK_WIDGET(panel);
}
