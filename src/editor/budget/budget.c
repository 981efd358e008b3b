#include "editor/budget/budget.h"

#include "editor/exchange/engines/n64-limits.h"
#include "editor/exchange/ps1/memory.h"
#include "editor/exchange/ps1/refusals.h"

/* Where each stage ends, in the progress. */
#define TEXTURES_END 0.2
#define VIEWPOINTS_END 0.4
#define GEOMETRY_END 0.75
#define CUTS_END 0.85

static bool gather(ScBudget *budget, const ScLevel *level, ScBudgetRequest request,
                   ScProgress *progress, GError **error)
{
    g_autoptr(ScProgress) fitting = sc_progress_new_part(progress, 0, TEXTURES_END);
    g_autoptr(ScProgress) standing = sc_progress_new_part(progress, TEXTURES_END, VIEWPOINTS_END);
    g_autoptr(ScProgress) reducing = sc_progress_new_part(progress, VIEWPOINTS_END, GEOMETRY_END);
    g_autoptr(ScTextureFitter) own_fitter = sc_texture_fitter_new();
    budget->textures = sc_texture_fitter_fit(request.fitter != NULL ? request.fitter : own_fitter,
                                             level, request.platform, fitting, error);
    if (budget->textures == NULL)
        return false;
    budget->viewpoints = request.viewpoints != NULL ? sc_viewpoints_ref(request.viewpoints)
                                                    : sc_viewpoints_new(level, standing, error);
    if (budget->viewpoints == NULL)
        return false;
    budget->geometry =
        sc_console_geometry_new(level, request.platform, request.scenario, reducing, error);
    return budget->geometry != NULL;
}

/* Too much texture is an excess of its own. */
static void find_refusal(ScBudget *budget, const ScLevel *level)
{
    if (budget->platform == SC_PLATFORM_PS1)
        sc_ps1_check_nodes(level, budget->textures, &budget->refusal);
    else if (budget->textures->fits)
        sc_n64_check_limits(&(ScExport){budget->geometry->level, .whole = level}, budget->textures,
                            &budget->refusal);
}

/* A level that fits must export, so collision takes its memory from the meshes. A profile with a
 * limit of its own is for another program than the viewer. */
static bool limit_to_free_memory(ScBudget *budget, const ScLevel *level, ScProgress *progress,
                                 GError **error)
{
    if (budget->platform != SC_PLATFORM_PS1 || budget->refusal != NULL)
        return true;
    g_autoptr(ScProgress) silent = sc_progress_new_part(progress, GEOMETRY_END, GEOMETRY_END);
    g_autoptr(ScCollisionMesh) collision = sc_collision_mesh_new(level, silent, error);
    if (collision == NULL)
        return false;
    const ScProfile *profile = sc_level_profile(level);
    const bool in_viewer = profile->platform != SC_PLATFORM_PS1 || profile->mesh_limit == 0;
    const size_t room = sc_ps1_room_for_meshes(level, collision, budget->textures, in_viewer);
    budget->limits.mesh_bytes = MIN(budget->limits.mesh_bytes, room);
    return true;
}

ScBudget *sc_budget_new(const ScLevel *level, ScBudgetRequest request, ScProgress *progress,
                        GError **error)
{
    const ScProfile *profile = sc_level_profile(level);
    g_autoptr(ScBudget) budget = g_new(ScBudget, 1);
    *budget = (ScBudget){request.platform, sc_profile_limits(profile, request.platform)};
    if (!gather(budget, level, request, progress, error))
        return NULL;
    find_refusal(budget, level);
    if (!limit_to_free_memory(budget, level, progress, error))
        return NULL;
    g_autoptr(ScProgress) cutting = sc_progress_new_part(progress, GEOMETRY_END, CUTS_END);
    g_autoptr(ScConsoleMesh) mesh =
        sc_console_mesh_new(budget->geometry, budget->textures, cutting, error);
    g_autoptr(ScProgress) counting = sc_progress_new_part(progress, CUTS_END, 1);
    if (mesh == NULL || !sc_count_views(mesh, budget->viewpoints, profile->draw_distance,
                                        &budget->views, counting, error))
        return NULL;
    budget->triangles = mesh->triangle_count;
    budget->mesh_bytes = mesh->bytes;
    return g_steal_pointer(&budget);
}

void sc_budget_free(ScBudget *budget)
{
    g_clear_pointer(&budget->viewpoints, sc_viewpoints_unref);
    sc_view_counts_clear(&budget->views);
    g_clear_pointer(&budget->textures, sc_texture_fit_free);
    g_clear_pointer(&budget->geometry, sc_export_geometry_free);
    g_clear_error(&budget->refusal);
    g_free(budget);
}

bool sc_budget_triangles_fit(const ScBudget *budget)
{
    return budget->views.p95 <= (guint)budget->limits.triangles;
}

bool sc_budget_meshes_fit(const ScBudget *budget)
{
    return budget->mesh_bytes <= budget->limits.mesh_bytes;
}

bool sc_budget_fits(const ScBudget *budget)
{
    return sc_budget_triangles_fit(budget) && budget->textures->fits &&
           sc_budget_meshes_fit(budget) && budget->refusal == NULL;
}

ScRay sc_budget_worst_view(const ScBudget *budget)
{
    const guint worst = budget->views.worst;
    return (ScRay){sc_viewpoint_at(budget->viewpoints, worst / SC_HEADINGS)->eye,
                   sc_heading_direction((int)(worst % SC_HEADINGS))};
}
