#include "app/panels/terrain-section.h"

#include "app/widgets/entry.h"
#include "app/widgets/form-row.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "model/level/record-title.h"
#include "model/terrain/resize.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(ScTerrainSection, sc_terrain_section, SC, TERRAIN_SECTION, GtkBox)

struct _ScTerrainSection {
    GtkBox parent;
    ScSubject *subject;
    GtkWidget *halve, *twice, *heading;
    GtkBox *sizes;
    GPtrArray *entries; /* ScEntry, one for each slot */
};

G_DEFINE_FINAL_TYPE(ScTerrainSection, sc_terrain_section, GTK_TYPE_BOX)

/* NULL unless there is just one. */
static const ScTerrain *only_terrain(const ScTerrainSection *section)
{
    const GPtrArray *records = sc_subject_records(section->subject);
    return records->len == 1 ? sc_terrain_cast(records->pdata[0]) : NULL;
}

static void change_detail(ScTerrainSection *section, GtkWidget *button)
{
    ScWorkspace *workspace = sc_subject_workspace(section->subject);
    ScDocument *document = sc_workspace_document(workspace);
    sc_document_wait(document);
    sc_document_commit(document, sc_document_transaction(document));
    if (only_terrain(section) == NULL)
        return;
    const bool doubles = button == section->twice;
    ScEdit *edit = sc_workspace_edit(workspace, doubles ? _("Double Detail") : _("Halve Detail"));
    ScTerrain *terrain = SC_EDIT(ScTerrain, edit, only_terrain(section));
    (doubles ? sc_terrain_double_detail : sc_terrain_halve_detail)(terrain);
    sc_document_apply_later(document, edit);
}

static void on_size(ScTerrainSection *section, double size, GtkWidget *entry)
{
    const ScTerrain *terrain = only_terrain(section);
    guint slot = 0;
    if (terrain == NULL || !g_ptr_array_find(section->entries, entry, &slot))
        return;
    ScEdit *edit = sc_subject_edit(section->subject, _("Texture size"));
    sc_terrain_change_slot(SC_EDIT(ScTerrain, edit, terrain), slot)->texture_size = (float)size;
    sc_subject_apply(section->subject, edit);
}

static void make_rows(ScTerrainSection *section, guint count)
{
    const ScProperty *property = sc_record_property(SC_KIND_TERRAIN_MATERIAL, "texture_size");
    g_ptr_array_set_size(section->entries, 0);
    sc_box_clear(section->sizes);
    for (guint slot = 0; slot < count; slot++) {
        GtkWidget *entry = sc_number_entry_new(property->min, property->max, 1);
        gtk_widget_set_name(entry, "terrain-texture-size");
        sc_describe(entry, _(property->label), _(property->help));
        g_signal_connect_swapped(entry, "number", G_CALLBACK(on_size), section);
        g_ptr_array_add(section->entries, entry);
        gtk_box_append(section->sizes, sc_form_row_new("", entry));
    }
}

static void refresh(GtkWidget *widget)
{
    ScTerrainSection *section = SC_TERRAIN_SECTION(widget);
    const ScLevel *level = sc_workspace_level(sc_subject_workspace(section->subject));
    const ScTerrain *terrain = only_terrain(section);
    const int side = terrain != NULL ? MAX(terrain->columns, terrain->rows) : 0;
    gtk_widget_set_sensitive(section->halve,
                             side > 2 && 2 * terrain->spacing <= SC_MAX_TERRAIN_SPACING);
    gtk_widget_set_sensitive(section->twice, side > 0 && 2 * side - 1 <= SC_MAX_TERRAIN_SIDE &&
                                                 terrain->spacing / 2 >= SC_MIN_TERRAIN_SPACING);
    const guint count = terrain != NULL ? sc_record_list_length(terrain->materials) : 0;
    gtk_widget_set_visible(section->heading, count > 0);
    if (count != section->entries->len)
        make_rows(section, count);
    for (guint slot = 0; slot < count; slot++) {
        const ScTerrainMaterial *entry = sc_terrain_slot(terrain, slot);
        g_autofree char *name =
            entry->material != SC_NO_ID
                ? sc_record_title(level, &sc_level_material(level, entry->material)->record)
                : g_strdup(_("None"));
        GtkWidget *input = section->entries->pdata[slot];
        g_object_set(gtk_widget_get_ancestor(input, SC_TYPE_FORM_ROW), "label", name, NULL);
        sc_entry_show_number(SC_ENTRY(input), entry->texture_size);
    }
}

static void finalize(GObject *object)
{
    g_object_unref(SC_TERRAIN_SECTION(object)->subject);
    g_ptr_array_unref(SC_TERRAIN_SECTION(object)->entries);
    G_OBJECT_CLASS(sc_terrain_section_parent_class)->finalize(object);
}

static void sc_terrain_section_class_init(ScTerrainSectionClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    sc_template_set(GTK_WIDGET_CLASS(klass), "terrain-section");
    SC_TEMPLATE_CHILDREN(klass, ScTerrainSection, halve, twice, heading, sizes);
    SC_TEMPLATE_CALLBACKS(klass, change_detail);
}

static void sc_terrain_section_init(ScTerrainSection *section)
{
    sc_template_init(GTK_WIDGET(section));
    section->entries = g_ptr_array_new();
}

GtkWidget *sc_terrain_section_new(ScSubject *subject)
{
    GtkWidget *section = g_object_new(sc_terrain_section_get_type(), NULL);
    SC_TERRAIN_SECTION(section)->subject = g_object_ref(subject);
    sc_refresh_with(section, refresh);
    sc_refresh_on(section, G_OBJECT(subject), "changed");
    sc_refresh_on_kinds(section, sc_workspace_document(sc_subject_workspace(subject)),
                        SC_KIND_BIT(SC_KIND_MATERIAL));
    return section;
}
