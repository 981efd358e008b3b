#include "app/panels/piece-materials.h"

#include "app/widgets/form-row.h"
#include "app/widgets/refresh.h"
#include "model/level/level-query.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define SUBJECT_KEY "sc-subject"
#define MAX_NAMES 8

static void refresh(GtkWidget *label)
{
    ScSubject *subject = g_object_get_data(G_OBJECT(label), SUBJECT_KEY);
    const ScLevel *level = sc_workspace_level(sc_subject_workspace(subject));
    const GPtrArray *records = sc_subject_records(subject);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < records->len; i++) {
        const ScMesh *mesh = sc_level_base_mesh_of(level, records->pdata[i]);
        for (ScMeshRun run = {0}; mesh != NULL && sc_mesh_next_run(mesh, &run);) {
            if (run.material == SC_NO_ID ||
                !g_hash_table_add(seen, GUINT_TO_POINTER(run.material)) ||
                g_hash_table_size(seen) > MAX_NAMES)
                continue;
            g_autofree char *name =
                sc_record_title(level, &sc_level_material(level, run.material)->record);
            g_string_append_printf(names, "%s%s", names->len > 0 ? "\n" : "", name);
        }
    }
    if (g_hash_table_size(seen) > MAX_NAMES) {
        const guint more = g_hash_table_size(seen) - MAX_NAMES;
        g_string_append_c(names, '\n');
        g_string_append_printf(names, ngettext("and %'u more", "and %'u more", more), more);
    }
    gtk_label_set_text(GTK_LABEL(label), names->len > 0 ? names->str : _("None"));
    gtk_widget_set_tooltip_text(label, names->len > 0 ? names->str : NULL);
}

GtkWidget *sc_piece_materials_new(ScSubject *subject)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "name", "piece-materials", "xalign", 0.0,
                                    "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
    g_object_set_data_full(G_OBJECT(label), SUBJECT_KEY, g_object_ref(subject), g_object_unref);
    sc_refresh_with(label, refresh);
    sc_refresh_on(label, G_OBJECT(subject), "changed");
    sc_refresh_on_kinds(label, sc_workspace_document(sc_subject_workspace(subject)),
                        SC_KIND_BIT(SC_KIND_MESH) | SC_KIND_BIT(SC_KIND_MATERIAL));
    return sc_form_row_new(_("Materials"), label);
}
