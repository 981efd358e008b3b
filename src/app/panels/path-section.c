#include "app/panels/path-section.h"

#include "app/fields/field.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"

#include <glib/gi18n.h>

#define SUBJECT_KEY "sc-subject"

static void refresh(GtkWidget *section)
{
    const GPtrArray *records =
        sc_subject_records(g_object_get_data(G_OBJECT(section), SUBJECT_KEY));
    bool all_paths = true;
    for (guint i = 0; i < records->len; i++) {
        const ScGroup *group = sc_group_cast(records->pdata[i]);
        all_paths &= group != NULL && group->path.points != NULL;
    }
    /* The section itself stays visible, or it would not be refreshed again. */
    gtk_widget_set_visible(gtk_widget_get_first_child(section), all_paths);
}

GtkWidget *sc_path_section_new(ScSubject *subject)
{
    GtkWidget *fields = sc_column_new();
    sc_fields_append(
        GTK_BOX(fields), subject, _("Path"),
        (const char *[]){"smooth", "closed", "follows_terrain", "surface", "solid", NULL});
    gtk_box_append(GTK_BOX(fields),
                   g_object_new(GTK_TYPE_BUTTON, "label", _("Flatten Terrain"), "name", "flatten",
                                "tooltip-text",
                                _("Level the terrain under the path to the heights of its points"),
                                "action-name", "win.flatten-under-path", NULL));
    sc_fields_append(
        GTK_BOX(fields), subject, _("Ribbon"),
        (const char *[]){"width", "material", "texture_size", "fade", "max_edge", "lift", NULL});
    sc_fields_append(GTK_BOX(fields), subject, _("Pieces"),
                     (const char *[]){"mesh", "spacing", "casts_shadow", NULL});
    GtkWidget *section = sc_column_new();
    gtk_box_append(GTK_BOX(section), fields);
    g_object_set_data(G_OBJECT(section), SUBJECT_KEY, subject);
    sc_refresh_with(section, refresh);
    sc_refresh_on(section, G_OBJECT(subject), "changed");
    return section;
}
