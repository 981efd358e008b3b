/* Looks for regions that are hidden from places that can see them, and lists those places. */
#include "app/panels/record-browser.h"
#include "app/regions/widgets.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "app/workspace/job.h"
#include "editor/visibility/matrix.h"

#include <glib/gi18n.h>

#define MAX_ROWS 40
#define SIGHTING_KEY "sc-sighting"

G_DECLARE_FINAL_TYPE(ScPopInSection, sc_pop_in_section, SC, POP_IN_SECTION, GtkBox)

struct _ScPopInSection {
    GtkBox parent;
    ScWorkspace *workspace;
    GArray *sightings;         /* ScSighting; NULL before a search */
    const ScRegions *found_in; /* the regions that were searched */
    GtkWidget *summary, *set_all;
    GtkBox *rows;
};

G_DEFINE_FINAL_TYPE(ScPopInSection, sc_pop_in_section, GTK_TYPE_BOX)

typedef struct {
    ScJob job;
    ScPopInSection *section;
    ScLevel *level;
    ScVisibilityOptions options;
    GArray *sightings;
} Search;

static void forget(ScPopInSection *section)
{
    g_clear_pointer(&section->sightings, g_array_unref);
    g_clear_pointer(&section->found_in, sc_regions_unref);
}

static void finalize(GObject *object)
{
    forget(SC_POP_IN_SECTION(object));
    G_OBJECT_CLASS(sc_pop_in_section_parent_class)->finalize(object);
}

static bool work(ScJob *job, GError **error)
{
    Search *search = (Search *)job;
    search->sightings =
        sc_visibility_find_pop_in(search->level, &search->options, job->progress, error);
    return search->sightings != NULL;
}

static void finish(ScJob *job)
{
    Search *search = (Search *)job;
    ScPopInSection *section = search->section;
    forget(section);
    section->sightings = g_steal_pointer(&search->sightings);
    section->found_in = sc_regions_cast(sc_record_ref(&sc_level_regions(search->level)->record));
    const guint count = section->sightings->len;
    sc_workspace_notify(job->workspace,
                        ngettext("Found %u case of pop-in", "Found %u cases of pop-in", count),
                        count);
    sc_refresh_queue(GTK_WIDGET(section));
}

static void clear(ScJob *job)
{
    Search *search = (Search *)job;
    g_clear_pointer(&search->sightings, g_array_unref);
    sc_level_free(search->level);
    g_object_unref(search->section);
}

static const ScJobType search_type = {
    sizeof(Search),   SC_JOB_FOR_LEVEL, .work = work,
    .finish = finish, .clear = clear,   .failure = N_("Pop-in Could Not Be Looked For"),
};

static void start_search(ScPopInSection *section)
{
    sc_jobs_cancel(section->workspace, &search_type);
    Search *search = (Search *)sc_job_new(&search_type, section->workspace);
    search->section = g_object_ref(section);
    search->level = sc_level_copy(sc_workspace_level(section->workspace));
    search->options = sc_region_view_options(section->workspace);
    sc_job_start(&search->job, g_strdup(_("Looking for pop-in")));
}

static bool still_pops(const ScPopInSection *section, const ScSighting *sighting)
{
    const ScRegions *regions = sc_level_regions(sc_workspace_level(section->workspace));
    return !sc_region_is_drawn(sc_regions_drawn_from(regions, sighting->from), sighting->seen);
}

static void set_bits(ScPopInSection *section, const ScSighting *sightings, guint count)
{
    ScEdit *edit = sc_workspace_edit(section->workspace, _("Fix Pop-in"));
    for (guint i = 0; i < count; i++) {
        if (still_pops(section, &sightings[i]))
            sc_edit_set_visible(edit, sightings[i].from, sightings[i].seen, true, false);
    }
    sc_workspace_apply(section->workspace, edit);
}

static void on_set(ScPopInSection *section, GtkWidget *button)
{
    set_bits(section, g_object_get_data(G_OBJECT(gtk_widget_get_parent(button)), SIGHTING_KEY), 1);
}

static void on_set_all(ScPopInSection *section)
{
    if (section->sightings != NULL)
        set_bits(section, (const ScSighting *)section->sightings->data, section->sightings->len);
}

/* With the preview following, the hole is in the middle of the picture. */
static void on_go(ScPopInSection *section, GtkWidget *button)
{
    const ScSighting *sighting =
        g_object_get_data(G_OBJECT(gtk_widget_get_parent(button)), SIGHTING_KEY);
    sc_region_view_set_preview(section->workspace, SC_CULL_FROM_CAMERA);
    gtk_widget_activate_action(button, "win.look", "(dddddd)", sighting->eye.x, sighting->eye.y,
                               sighting->eye.z, sighting->point.x, sighting->point.y,
                               sighting->point.z);
}

static GtkWidget *row_new(ScPopInSection *section, const ScSighting *sighting)
{
    g_autofree char *text =
        g_strdup_printf(_("%d sees %d, from %.1f, %.1f, %.1f"), sighting->from, sighting->seen,
                        sc_round_for_list(sighting->eye.x), sc_round_for_list(sighting->eye.y),
                        sc_round_for_list(sighting->eye.z));
    GtkWidget *go =
        g_object_new(GTK_TYPE_BUTTON, "name", "go", "child", sc_label_new(text), "hexpand", TRUE,
                     "has-frame", FALSE, "tooltip-text", _("Move the camera there"), NULL);
    GtkWidget *set = g_object_new(GTK_TYPE_BUTTON, "name", "set", "label", _("Set"), "tooltip-text",
                                  _("Set the bit, so that it is drawn"), NULL);
    g_signal_connect_swapped(go, "clicked", G_CALLBACK(on_go), section);
    g_signal_connect_swapped(set, "clicked", G_CALLBACK(on_set), section);
    GtkWidget *row = sc_row_new();
    g_object_set_data_full(G_OBJECT(row), SIGHTING_KEY, g_memdup2(sighting, sizeof *sighting),
                           g_free);
    gtk_box_append(GTK_BOX(row), go);
    gtk_box_append(GTK_BOX(row), set);
    return row;
}

static char *summary_of(const ScPopInSection *section, guint count)
{
    if (section->sightings == NULL)
        return g_strdup(_("Looks for places from which a hidden region can be seen, with the "
                          "camera height and draw distance of Auto-generate."));
    if (count == 0)
        return g_strdup(section->sightings->len == 0 ? _("No pop-in was found.")
                                                     : _("All that was found is drawn now."));
    if (count > MAX_ROWS)
        return g_strdup_printf(_("The first %d of %u:"), MAX_ROWS, count);
    return g_strdup(_("Click a place to go there."));
}

static void refresh(GtkWidget *widget)
{
    ScPopInSection *section = SC_POP_IN_SECTION(widget);
    const ScRegions *regions = sc_level_regions(sc_workspace_level(section->workspace));
    /* Once the cells change, the numbers mean other places. */
    if (section->found_in != NULL && section->found_in->cells != regions->cells)
        forget(section);
    sc_box_clear(section->rows);
    guint count = 0;
    for (guint i = 0; section->sightings != NULL && i < section->sightings->len; i++) {
        const ScSighting *sighting = &g_array_index(section->sightings, ScSighting, i);
        if (still_pops(section, sighting) && count++ < MAX_ROWS)
            gtk_box_append(section->rows, row_new(section, sighting));
    }
    g_autofree char *summary = summary_of(section, count);
    gtk_label_set_text(GTK_LABEL(section->summary), summary);
    gtk_widget_set_sensitive(section->set_all, count > 0);
}

static void on_level_changed(ScPopInSection *section, const ScChange *change)
{
    if (change->key_count == 0)
        forget(section);
    if (change->key_count == 0 || (change->kinds & SC_KIND_BIT(SC_KIND_REGIONS)))
        sc_refresh_queue(GTK_WIDGET(section));
}

static void sc_pop_in_section_class_init(ScPopInSectionClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    sc_template_set(GTK_WIDGET_CLASS(klass), "pop-in");
    SC_TEMPLATE_CHILDREN(klass, ScPopInSection, set_all, summary, rows);
    SC_TEMPLATE_CALLBACKS(klass, start_search, on_set_all);
}

static void sc_pop_in_section_init(ScPopInSection *section)
{
    sc_template_init(GTK_WIDGET(section));
}

GtkWidget *sc_pop_in_section_new(ScWorkspace *workspace)
{
    ScPopInSection *section = g_object_new(sc_pop_in_section_get_type(), NULL);
    section->workspace = workspace;
    sc_refresh_with(GTK_WIDGET(section), refresh);
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), section, G_CONNECT_SWAPPED);
    return GTK_WIDGET(section);
}
