#include "app/panels/level-extent.h"

#include "app/fields/field-group.h"
#include "app/widgets/entry.h"
#include "app/widgets/question.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "editor/edits/level-settings.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

/* How far under everything a new death plane goes, in cells. */
#define DEATH_PLANE_DROP 8

G_DECLARE_FINAL_TYPE(ScExtentSection, sc_extent_section, SC, EXTENT_SECTION, GtkBox)

struct _ScExtentSection {
    GtkBox parent;
    ScWorkspace *workspace;
    ScEntry *width, *height;
    GtkWidget *death_height, *add_plane;
    int wanted_width, wanted_height;
};

G_DEFINE_FINAL_TYPE(ScExtentSection, sc_extent_section, GTK_TYPE_BOX)

static void refresh(GtkWidget *widget)
{
    const ScExtentSection *section = SC_EXTENT_SECTION(widget);
    const ScLevel *level = sc_workspace_level(section->workspace);
    sc_entry_show_number(section->width, sc_level_grid(level)->width);
    sc_entry_show_number(section->height, sc_level_grid(level)->height);
    float height = 0;
    const bool has_plane = sc_death_plane_height(level, &height);
    sc_entry_show_number(SC_ENTRY(section->death_height), height);
    gtk_widget_set_visible(section->death_height, has_plane);
    gtk_widget_set_visible(section->add_plane, !has_plane);
}

static void on_resize_answered(ScExtentSection *section, const char *response)
{
    sc_refresh_queue(GTK_WIDGET(section));
    if (!g_str_equal(response, "resize"))
        return;
    ScEdit *edit = sc_workspace_edit(section->workspace, _("Resize Grid"));
    sc_edit_resize_grid(edit, section->wanted_width, section->wanted_height);
    sc_workspace_apply(section->workspace, edit);
}

/* Empty when nothing would be cut off. */
static GString *describe_loss(ScGridLoss loss)
{
    GString *text = g_string_new(NULL);
    const guint things = loss.placed + loss.lights + loss.zones;
    if (things > 0)
        g_string_append_printf(
            text,
            ngettext("%'u tile, brush, object, light or zone would be left outside the grid.",
                     "%'u tiles, brushes, objects, lights or zones would be left outside the grid.",
                     things),
            things);
    if (things > 0 && loss.region_cells > 0)
        g_string_append_c(text, ' ');
    if (loss.region_cells > 0)
        g_string_append_printf(text,
                               ngettext("%'u cell would lose its region.",
                                        "%'u cells would lose their regions.", loss.region_cells),
                               loss.region_cells);
    return text;
}

static void on_side_typed(ScExtentSection *section, double cells, ScEntry *entry)
{
    const ScLevel *level = sc_workspace_level(section->workspace);
    const ScGrid *grid = sc_level_grid(level);
    section->wanted_width = entry == section->width ? (int)round(cells) : grid->width;
    section->wanted_height = entry == section->height ? (int)round(cells) : grid->height;
    g_autoptr(GString) loss =
        describe_loss(sc_grid_loss(level, section->wanted_width, section->wanted_height));
    if (loss->len == 0) {
        on_resize_answered(section, "resize");
        return;
    }
    const ScAnswer answers[] = {
        {"close", _("_Cancel")},
        {"resize", _("_Shrink"), SC_ANSWER_DESTRUCTIVE},
        {0},
    };
    GObject *dialog =
        sc_ask(sc_workspace_window(section->workspace), _("Shrink the Grid?"), loss->str, answers);
    sc_workspace_close_with_level(section->workspace, GTK_WINDOW(dialog));
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_resize_answered), section,
                            G_CONNECT_SWAPPED);
}

static void set_death_plane(ScExtentSection *section, double height)
{
    ScWorkspace *workspace = section->workspace;
    g_autoptr(ScEdit) edit = sc_workspace_edit(workspace, _("Set Death Plane"));
    g_autoptr(GError) error = NULL;
    if (sc_edit_set_death_plane(edit, height, &error))
        sc_workspace_apply(workspace, g_steal_pointer(&edit));
    else
        sc_workspace_notify(workspace, "%s", error->message);
    sc_refresh_queue(GTK_WIDGET(section));
}

static void on_add_plane(ScExtentSection *section)
{
    const ScBounds bounds = sc_level_bounds(sc_workspace_level(section->workspace));
    const float lowest = sc_bounds_is_empty(bounds) ? 0 : floorf(bounds.min.y);
    set_death_plane(section, lowest - DEATH_PLANE_DROP);
}

static void sc_extent_section_class_init(ScExtentSectionClass *klass)
{
    g_type_ensure(SC_TYPE_FIELD_GROUP);
    sc_template_set(GTK_WIDGET_CLASS(klass), "level-extent");
    SC_TEMPLATE_CHILDREN(klass, ScExtentSection, width, height, death_height, add_plane);
    SC_TEMPLATE_CALLBACKS(klass, on_side_typed, set_death_plane, on_add_plane);
}

static void sc_extent_section_init(ScExtentSection *section)
{
    sc_template_init(GTK_WIDGET(section));
    sc_entry_take_numbers(section->width, 1, SC_MAX_GRID_SIDE, 1);
    sc_entry_take_numbers(section->height, 1, SC_MAX_GRID_SIDE, 1);
    sc_entry_take_numbers(SC_ENTRY(section->death_height), -SC_MAX_COORDINATE, SC_MAX_COORDINATE,
                          1);
}

GtkWidget *sc_extent_section_new(ScWorkspace *workspace)
{
    ScExtentSection *section = g_object_new(sc_extent_section_get_type(), NULL);
    section->workspace = workspace;
    g_autoptr(ScSubject) grid = sc_subject_new_single(workspace, SC_KIND_GRID);
    sc_field_groups_fill(GTK_WIDGET(section), grid);
    sc_refresh_with(GTK_WIDGET(section), refresh);
    sc_refresh_on(GTK_WIDGET(section), G_OBJECT(sc_workspace_document(workspace)), "changed");
    return GTK_WIDGET(section);
}
