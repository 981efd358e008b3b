#include "app/viewport/collision-view.h"

#include "app/workspace/job.h"
#include "editor/collision/collision-mesh.h"
#include "model/display/collision-marks.h"

#include <glib/gi18n.h>

#define VIEW_KEY "sc-collision-view"
/* Long enough for the steps of a drag to start no work. */
#define DELAY_MS 80
#define MAX_LEGEND_ROWS 8
#define WATCHED_KINDS                                                                              \
    (SC_TILE_KINDS | SC_KIND_BIT(SC_KIND_MESH) | SC_KIND_BIT(SC_KIND_PROFILE) |                    \
     SC_KIND_BIT(SC_KIND_TERRAIN) | SC_KIND_BIT(SC_KIND_GROUP) | SC_KIND_BIT(SC_KIND_LAYER))

struct _ScCollisionView {
    AdwBin parent;
    ScWorkspace *workspace;
    GBytes *vertices;
    guint timer;
};

G_DEFINE_FINAL_TYPE(ScCollisionView, sc_collision_view, ADW_TYPE_BIN)

typedef struct {
    ScJob job;
    ScLevel *level;
    GBytes *vertices;
    char *legend; /* markup */
} CollisionJob;

static ScColor color_of(const ScProfile *profile, const ScCollisionSurface *surface)
{
    static const ScColor plain = {70, 230, 120};
    static const ScColor clip = {240, 90, 240};
    static const ScColor deadly = {255, 70, 60};
    static const ScColor kinds[] = {{70, 190, 255}, {255, 220, 60},  {255, 255, 255},
                                    {255, 150, 50}, {150, 130, 255}, {60, 240, 230}};
    if (!surface->solid)
        return deadly;
    if (surface->kind[0] == '\0')
        return surface->clip ? clip : plain;
    guint index = 0;
    const ScRecord *listed = sc_record_list_find(profile->surfaces, surface->kind);
    if (listed == NULL || !g_ptr_array_find(profile->surfaces, listed, &index))
        index = g_str_hash(surface->kind);
    return kinds[index % G_N_ELEMENTS(kinds)];
}

static GBytes *vertices_of(const ScProfile *profile, const ScCollisionMesh *mesh)
{
    const size_t count = 3 * (size_t)mesh->triangle_count;
    ScCollisionVertex *vertices = g_new(ScCollisionVertex, count);
    size_t next = 0;
    for (guint i = 0; i < mesh->surface_count; i++) {
        const ScColor color = color_of(profile, &mesh->surfaces[i]);
        for (const size_t end = next + 3 * (size_t)mesh->surfaces[i].triangle_count; next < end;
             next++)
            vertices[next] = (ScCollisionVertex){mesh->positions[mesh->indices[next]],
                                                 {color.r, color.g, color.b, UINT8_MAX}};
    }
    return g_bytes_new_take(vertices, count * sizeof *vertices);
}

static char *name_of(const ScCollisionSurface *surface)
{
    if (surface->kind[0] == '\0')
        return g_strdup(surface->clip ? C_("collision", "Clip") : C_("collision", "Solid"));
    return surface->clip ? g_strdup_printf(_("%s (clip)"), surface->kind) : g_strdup(surface->kind);
}

static char *legend_of(const ScProfile *profile, const ScCollisionMesh *mesh)
{
    g_autofree char *title = g_strdup_printf(
        ngettext("Collision: %'u triangle", "Collision: %'u triangles", mesh->triangle_count),
        mesh->triangle_count);
    g_autofree char *escaped = g_markup_escape_text(title, -1);
    GString *legend = g_string_new(escaped);
    for (guint i = 0; i < MIN(mesh->surface_count, MAX_LEGEND_ROWS); i++) {
        char color[SC_COLOR_TEXT_SIZE];
        sc_color_format(color_of(profile, &mesh->surfaces[i]), color);
        g_autofree char *name = name_of(&mesh->surfaces[i]);
        g_autofree char *row =
            g_markup_printf_escaped("\n<span color='%s'>■</span> %s", color, name);
        g_string_append(legend, row);
    }
    g_string_append(legend, mesh->surface_count > MAX_LEGEND_ROWS ? "\n…" : "");
    return g_string_free(legend, FALSE);
}

/* A roof that was hidden to see into a room must not come back. */
static void drop_hidden(ScLevel *level)
{
    g_autoptr(ScLevel) whole = sc_level_copy(level);
    for (ScWalk walk = sc_level_walk(whole, SC_TILE_KINDS); sc_walk_next(&walk);) {
        if (sc_placed_cast(walk.record)->hidden)
            sc_record_unref(sc_level_swap(level, sc_record_key(walk.record), NULL));
    }
}

static bool work(ScJob *job, GError **error)
{
    CollisionJob *own = (CollisionJob *)job;
    drop_hidden(own->level);
    g_autoptr(ScCollisionMesh) mesh = sc_collision_mesh_new(own->level, job->progress, error);
    if (mesh == NULL)
        return false;
    own->vertices = vertices_of(sc_level_profile(own->level), mesh);
    own->legend = legend_of(sc_level_profile(own->level), mesh);
    return true;
}

/* Takes over `vertices`, which may be NULL. */
static void show(ScCollisionView *view, GBytes *vertices, const char *legend)
{
    sc_bytes_take(&view->vertices, vertices);
    gtk_label_set_markup(GTK_LABEL(adw_bin_get_child(ADW_BIN(view))), legend);
    g_signal_emit_by_name(view, "changed");
}

static void finish(ScJob *job)
{
    CollisionJob *own = (CollisionJob *)job;
    show(g_object_get_data(G_OBJECT(job->workspace), VIEW_KEY), g_steal_pointer(&own->vertices),
         own->legend);
}

static void clear(ScJob *job)
{
    CollisionJob *own = (CollisionJob *)job;
    sc_level_free(own->level);
    sc_bytes_take(&own->vertices, NULL);
    g_free(own->legend);
}

static const ScJobType collision_type = {
    sizeof(CollisionJob), SC_JOB_FOR_LEVEL, .work = work,
    .finish = finish,     .clear = clear,   .failure = N_("Collision Could Not Be Shown"),
};

static gboolean start(gpointer data)
{
    ScCollisionView *view = data;
    view->timer = 0;
    CollisionJob *own = (CollisionJob *)sc_job_new(&collision_type, view->workspace);
    own->level = sc_level_copy(sc_workspace_level(view->workspace));
    sc_job_start(&own->job, g_strdup(_("Finding collision")));
    return G_SOURCE_REMOVE;
}

static void update_soon(ScCollisionView *view)
{
    g_clear_handle_id(&view->timer, g_source_remove);
    sc_jobs_cancel(view->workspace, &collision_type);
    if (gtk_widget_get_visible(GTK_WIDGET(view)))
        view->timer = g_timeout_add(DELAY_MS, start, view);
}

static void start_again(ScCollisionView *view)
{
    show(view, NULL, _("Collision"));
    update_soon(view);
}

static void on_level_changed(ScCollisionView *view, const ScChange *change)
{
    if (!gtk_widget_get_visible(GTK_WIDGET(view)))
        return;
    if (change->key_count == 0)
        start_again(view);
    else if (change->cause != SC_CAUSE_LIGHT && (change->kinds & WATCHED_KINDS) != 0)
        update_soon(view);
}

static void dispose(GObject *object)
{
    ScCollisionView *view = SC_COLLISION_VIEW(object);
    g_clear_handle_id(&view->timer, g_source_remove);
    sc_bytes_take(&view->vertices, NULL);
    G_OBJECT_CLASS(sc_collision_view_parent_class)->dispose(object);
}

static void sc_collision_view_class_init(ScCollisionViewClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_signal_new("changed", SC_TYPE_COLLISION_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void sc_collision_view_init(ScCollisionView *view)
{
    adw_bin_set_child(ADW_BIN(view),
                      g_object_new(GTK_TYPE_LABEL, "name", "collision-legend", "xalign", 0.0,
                                   "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 32, NULL));
}

ScCollisionView *sc_collision_view_new(ScWorkspace *workspace)
{
    ScCollisionView *view =
        g_object_new(SC_TYPE_COLLISION_VIEW, "visible", FALSE, "can-target", FALSE, "halign",
                     GTK_ALIGN_START, "valign", GTK_ALIGN_END, NULL);
    view->workspace = workspace;
    g_object_set_data(G_OBJECT(workspace), VIEW_KEY, view);
    g_signal_connect(view, "notify::visible", G_CALLBACK(start_again), NULL);
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), view, G_CONNECT_SWAPPED);
    return view;
}

GBytes *sc_collision_view_vertices(const ScCollisionView *view)
{
    return view->vertices;
}
