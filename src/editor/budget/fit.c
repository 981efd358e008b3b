#include "editor/budget/fit.h"

#include "model/level/level-query.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define MIN_DRAW_DISTANCE 4
/* What counts as the same loss: half a percent of the picture, 2 bytes of light and 0.02 cells. */
#define COST_OF_PICTURE 200.0F
#define COST_OF_BYTE 0.5F
#define COST_OF_CELL 50.0F
/* Where each stage ends, in the progress. */
#define BEFORE_END 0.2
#define SEARCH_END 0.9

/* The errors that are tried, as far as they are above the profile's. */
static const ScReduction steps[] = {
    {0, 0},      {4, 0.005F}, {6, 0.01F}, {8, 0.02F},  {12, 0.04F},
    {16, 0.07F}, {20, 0.12F}, {26, 0.2F}, {32, 0.35F},
};

typedef struct {
    ScBudgetFit *fit;
    ScLevel *level; /* a copy, with what is being tried */
    ScBudgetRequest request;
    ScTextureFit *textures;
    ScProgress *progress; /* only tells of being cancelled */
    float best_cost;      /* of `fit->chosen`; INFINITY until something fits */
} Search;

static void set_reduction(ScProfile *profile, ScReduction reduction)
{
    profile->light_error = reduction.light_error;
    profile->shape_error = reduction.shape_error;
    profile->draw_distance = reduction.draw_distance;
}

static void release(ScTexture *texture, bool size_too)
{
    texture->console_depth = SC_CONSOLE_DEPTH_AUTO;
    texture->console_size = size_too ? SC_CONSOLE_SIZE_AUTO : texture->console_size;
}

static void swap_in(ScLevel *level, ScRecord *copy)
{
    sc_record_unref(sc_level_swap(level, sc_record_key(copy), copy));
}

static void use_reduction(ScLevel *level, ScReduction reduction)
{
    ScProfile *profile = (ScProfile *)sc_record_copy(&sc_level_profile(level)->record);
    set_reduction(profile, reduction);
    swap_in(level, &profile->record);
}

/* The largest of those that something was chosen for by hand, or NULL. */
static const ScTexture *largest_by_hand(const Search *search)
{
    const ScTexture *largest = NULL;
    size_t most = 0;
    for (guint i = 0; i < search->textures->textures->len; i++) {
        const ScFittedTexture *fitted = search->textures->textures->pdata[i];
        const ScTexture *texture = sc_level_texture(search->level, fitted->id);
        if ((texture->console_depth != SC_CONSOLE_DEPTH_AUTO ||
             texture->console_size != SC_CONSOLE_SIZE_AUTO) &&
            sc_texture_format_bytes(fitted->format) > most) {
            most = sc_texture_format_bytes(fitted->format);
            largest = texture;
        }
    }
    return largest;
}

static void note_release(GArray *released, ScReleasedTexture now)
{
    guint index = 0;
    while (index < released->len && g_array_index(released, ScReleasedTexture, index).id != now.id)
        index++;
    g_array_set_size(released, MAX(released->len, index + 1));
    g_array_index(released, ScReleasedTexture, index) = now;
}

/* The fitter makes all else give way by itself. */
static bool fit_textures(Search *search, GError **error)
{
    while (true) {
        g_clear_pointer(&search->textures, sc_texture_fit_free);
        search->textures = sc_texture_fitter_fit(search->request.fitter, search->level,
                                                 search->request.platform, search->progress, error);
        if (search->textures == NULL)
            return false;
        const ScTexture *texture = search->textures->fits ? NULL : largest_by_hand(search);
        if (texture == NULL)
            return true;
        const bool size_too = texture->console_depth == SC_CONSOLE_DEPTH_AUTO;
        note_release(search->fit->released, (ScReleasedTexture){texture->record.id, size_too});
        ScTexture *copy = (ScTexture *)sc_record_copy(&texture->record);
        release(copy, size_too);
        swap_in(search->level, &copy->record);
    }
}

static float cost_of(const Search *search, ScReduction reduction)
{
    const ScReduction old = search->fit->old;
    return COST_OF_BYTE * (reduction.light_error - old.light_error) +
           COST_OF_CELL * (reduction.shape_error - old.shape_error) +
           COST_OF_PICTURE * sc_viewpoints_share_lost(search->request.viewpoints, old.draw_distance,
                                                      reduction.draw_distance);
}

static bool views_fit(const Search *search, const ScConsoleMesh *mesh, float distance, bool *fit,
                      GError **error)
{
    g_auto(ScViewCounts) views = {0};
    if (!sc_count_views(mesh, search->request.viewpoints, distance, &views, search->progress,
                        error))
        return false;
    *fit = views.p95 <= (guint)search->fit->before->limits.triangles;
    return true;
}

/* Beyond it, a draw distance changes nothing. */
static int furthest_reach(const Search *search)
{
    const ScViewpoints *viewpoints = search->request.viewpoints;
    const float across = glms_vec3_norm(sc_bounds_size(sc_level_bounds(search->level)));
    float furthest = 0;
    for (guint i = 0; i < viewpoints->list->len; i++)
        furthest = fmaxf(furthest, sc_viewpoint_reach(sc_viewpoint_at(viewpoints, i),
                                                      search->fit->old.draw_distance));
    return (int)ceilf(fminf(furthest, across));
}

/* Sets the draw distance of `tried` to the furthest at which the views fit, or to NAN if none that
 * fits would cost less than the best so far. */
static bool find_distance(const Search *search, const ScConsoleMesh *mesh, ScReduction *tried,
                          GError **error)
{
    bool fit = false;
    if (!views_fit(search, mesh, tried->draw_distance, &fit, error))
        return false;
    if (fit)
        return true;
    int fitting = MIN_DRAW_DISTANCE - 1;
    for (int too_far = furthest_reach(search); too_far - fitting > 1;) {
        const int middle = (fitting + too_far) / 2;
        tried->draw_distance = (float)middle;
        /* What costs too much needs no count: only further distances are of interest. */
        fit = cost_of(search, *tried) >= search->best_cost;
        if (!fit && !views_fit(search, mesh, tried->draw_distance, &fit, error))
            return false;
        *(fit ? &fitting : &too_far) = middle;
    }
    tried->draw_distance = (float)fitting;
    if (fitting < MIN_DRAW_DISTANCE || cost_of(search, *tried) >= search->best_cost)
        tried->draw_distance = NAN;
    return true;
}

/* With the draw distance that they need, the errors become the choice if they cost less. */
static bool try_errors(Search *search, float light_error, float shape_error, GError **error)
{
    const ScReduction old = search->fit->old;
    ScReduction tried = {fmaxf(light_error, old.light_error), fmaxf(shape_error, old.shape_error),
                         old.draw_distance};
    if (cost_of(search, tried) >= search->best_cost)
        return true;
    use_reduction(search->level, tried);
    g_autoptr(ScExportGeometry) geometry = sc_console_geometry_new(
        search->level, search->request.platform, search->request.scenario, search->progress, error);
    g_autoptr(ScConsoleMesh) mesh =
        geometry != NULL ? sc_console_mesh_new(geometry, search->textures, search->progress, error)
                         : NULL;
    if (mesh == NULL)
        return false;
    if (isinf(search->best_cost))
        search->fit->chosen = tried;
    if (mesh->bytes > search->fit->before->limits.mesh_bytes)
        return true;
    if (!find_distance(search, mesh, &tried, error))
        return false;
    if (!isnan(tried.draw_distance)) {
        search->best_cost = cost_of(search, tried);
        search->fit->chosen = tried;
    }
    return true;
}

static bool fit_triangles(Search *search, ScProgress *progress, GError **error)
{
    const ScReduction old = search->fit->old;
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        const bool is_new =
            steps[i].light_error > old.light_error || steps[i].shape_error > old.shape_error;
        if ((i == 0 || is_new) &&
            !try_errors(search, steps[i].light_error, steps[i].shape_error, error))
            return false;
        sc_progress_set(progress, (i + 1.0) / (G_N_ELEMENTS(steps) + 1));
    }
    /* One of the two may have done all the good, as in a level with nothing curved. */
    const ScReduction both = search->fit->chosen;
    if (isinf(search->best_cost) || both.light_error == old.light_error ||
        both.shape_error == old.shape_error)
        return true;
    return try_errors(search, both.light_error, 0, error) &&
           try_errors(search, 0, both.shape_error, error);
}

ScBudgetFit *sc_budget_fit_new(const ScLevel *level, ScBudgetRequest request, ScProgress *progress,
                               GError **error)
{
    g_autoptr(ScTextureFitter) own_fitter = sc_texture_fitter_new();
    request.fitter = request.fitter != NULL ? request.fitter : own_fitter;
    g_autoptr(ScBudgetFit) fit = g_new0(ScBudgetFit, 1);
    const ScProfile *profile = sc_level_profile(level);
    fit->old = (ScReduction){profile->light_error, profile->shape_error, profile->draw_distance};
    fit->released = g_array_new(FALSE, FALSE, sizeof(ScReleasedTexture));
    g_autoptr(ScProgress) first = sc_progress_new_part(progress, 0, BEFORE_END);
    fit->before = sc_budget_new(level, request, first, error);
    if (fit->before == NULL)
        return NULL;
    request.viewpoints = fit->before->viewpoints;
    /* It has the scenario baked, which each try would otherwise do again. */
    g_autoptr(ScLevel) copy = sc_level_copy(fit->before->geometry->scenarios->whole);
    g_autoptr(ScProgress) silent = sc_progress_new_part(progress, BEFORE_END, BEFORE_END);
    g_autoptr(ScProgress) searching = sc_progress_new_part(progress, BEFORE_END, SEARCH_END);
    g_autoptr(ScProgress) last = sc_progress_new_part(progress, SEARCH_END, 1);
    Search search = {fit, copy, request, .progress = silent, .best_cost = INFINITY};
    const bool searched = fit_textures(&search, error) && fit_triangles(&search, searching, error);
    g_clear_pointer(&search.textures, sc_texture_fit_free);
    if (!searched)
        return NULL;
    use_reduction(copy, fit->chosen);
    fit->share_lost = sc_viewpoints_share_lost(request.viewpoints, fit->old.draw_distance,
                                               fit->chosen.draw_distance);
    fit->after = sc_budget_new(copy, request, last, error);
    return fit->after != NULL ? g_steal_pointer(&fit) : NULL;
}

void sc_budget_fit_free(ScBudgetFit *fit)
{
    g_clear_pointer(&fit->before, sc_budget_free);
    g_clear_pointer(&fit->after, sc_budget_free);
    g_array_unref(fit->released);
    g_free(fit);
}

void sc_edit_fit_to_budget(ScEdit *edit, const ScBudgetFit *fit)
{
    const ScLevel *level = sc_edit_level(edit);
    set_reduction(SC_EDIT(ScProfile, edit, sc_level_profile(level)), fit->chosen);
    for (guint i = 0; i < fit->released->len; i++) {
        const ScReleasedTexture *released = &g_array_index(fit->released, ScReleasedTexture, i);
        const ScTexture *texture = sc_level_texture(level, released->id);
        if (texture != NULL)
            release(SC_EDIT(ScTexture, edit, texture), released->size_too);
    }
}

static char *describe_texture(const ScBudgetFit *fit, ScId id)
{
    const ScLevel *level = fit->before->geometry->level;
    const ScTexture *texture = sc_level_texture(level, id);
    const ScTextureFormat old =
        sc_fitted_texture_find(fit->before->textures->textures, texture)->format;
    const ScTextureFormat now =
        sc_fitted_texture_find(fit->after->textures->textures, texture)->format;
    g_autofree char *title = sc_record_title(level, &texture->record);
    return g_strdup_printf(_("Texture “%s”: from %d × %d at %d bits to %d × %d at %d bits"), title,
                           old.width, old.height, old.bits, now.width, now.height, now.bits);
}

GStrv sc_budget_fit_describe(const ScBudgetFit *fit)
{
    const ScReduction old = fit->old;
    const ScReduction now = fit->chosen;
    GPtrArray *lines = g_ptr_array_new();
    if (now.light_error != old.light_error)
        g_ptr_array_add(lines, g_strdup_printf(_("Light error: from %g to %g of 255"),
                                               old.light_error, now.light_error));
    if (now.shape_error != old.shape_error)
        g_ptr_array_add(lines, g_strdup_printf(_("Shape error: from %g to %g cells"),
                                               old.shape_error, now.shape_error));
    if (now.draw_distance != old.draw_distance)
        g_ptr_array_add(
            lines, g_strdup_printf(_("Draw distance: %g cells. Fog closes in, and hides %.1f %% "
                                     "of the picture"),
                                   now.draw_distance, 100 * fit->share_lost));
    for (guint i = 0; i < fit->released->len; i++)
        g_ptr_array_add(
            lines, describe_texture(fit, g_array_index(fit->released, ScReleasedTexture, i).id));
    g_ptr_array_add(lines, NULL);
    return (GStrv)g_ptr_array_free(lines, FALSE);
}
