/* Triangles so large that a lamp's pool of light can fall between their vertices. */
#include "editor/problems/mesh-coarse.h"

#include "editor/exchange/export/patch.h"
#include "editor/problems/problems-private.h"
#include "model/geometry/box-tree.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

/* The least that a lamp must add to a channel, where 1 is full strength, to be missed. */
#define NOTICEABLE 0.25F
/* In cells. An edge up to this long is never too long, however small the lamp. */
#define ALWAYS_FINE 1.5F
/* In cells. Posts and trim that are narrower show no pool of light anyway. */
#define MIN_WIDTH 0.5F

typedef struct {
    const ScLevel *level;
    GPtrArray *lamps;   /* ScLight: all that are baked */
    ScBoxTree *reaches; /* the box that each of them reaches */
    float finest;       /* the least of the lamps' longest_edge_for() */
    float longest;      /* the longest edge at fault */
} Survey;

static float longest_edge_for(const ScLight *lamp)
{
    const float angle = lamp->type == SC_LIGHT_SPOT ? MIN(lamp->cone[1], 90) : 90;
    return MAX(lamp->falloff_radius * sinf(glm_rad(angle)), ALWAYS_FINE);
}

static void gather_lamps(Survey *survey)
{
    const ScKinds kinds =
        sc_level_bake(survey->level)->point_lights ? SC_KIND_BIT(SC_KIND_LIGHT) : 0;
    for (ScWalk walk = sc_level_walk(survey->level, kinds); sc_walk_next(&walk);) {
        const ScLight *lamp = sc_light_cast(walk.record);
        if (!sc_light_is_local(lamp) || lamp->falloff_radius == 0)
            continue;
        g_ptr_array_add(survey->lamps, SC_RECORD(lamp));
        sc_box_tree_add(survey->reaches, sc_bounds_grow((ScBounds){lamp->position, lamp->position},
                                                        lamp->falloff_radius));
        survey->finest = MIN(survey->finest, longest_edge_for(lamp));
    }
}

bool sc_facet_is_coarse_for(const ScFacet *facet, bool mirrored, const ScLight *lamp)
{
    if (sc_facet_longest_edge(facet) <= longest_edge_for(lamp) || sc_facet_width(facet) < MIN_WIDTH)
        return false;
    const vec3s normal = glms_vec3_scale(sc_facet_normal(facet), mirrored ? -1 : 1);
    /* A spot is brightest near where its axis meets the face. */
    const ScRay axis = {lamp->position, glms_vec3_negate(sc_light_source(lamp).to_light)};
    vec3s brightest;
    if (lamp->type != SC_LIGHT_SPOT ||
        !sc_ray_meet_plane(axis, facet->corners[0], normal, &brightest))
        brightest = lamp->position;
    const vec3s light = sc_light_at(lamp, sc_facet_nearest(facet, brightest), normal);
    return glms_vec3_max(glms_vec3_abs(light)) >= NOTICEABLE;
}

static bool is_coarse_for_any(const Survey *survey, const ScFacet *facet, bool mirrored)
{
    g_autoptr(GArray) near = sc_box_tree_find(survey->reaches, sc_facet_bounds(facet));
    for (guint i = 0; i < near->len; i++) {
        const ScLight *lamp = survey->lamps->pdata[g_array_index(near, guint, i)];
        if (sc_facet_is_coarse_for(facet, mirrored, lamp))
            return true;
    }
    return false;
}

static bool is_coarse(Survey *survey, const ScPlaced *tile)
{
    const ScBounds bounds = sc_level_bounds_of(survey->level, &tile->record);
    if (glms_vec3_norm(sc_bounds_size(bounds)) <= survey->finest)
        return false;
    g_autoptr(GArray) near = sc_box_tree_find(survey->reaches, bounds);
    if (near->len == 0)
        return false;
    const ScMeshData *mesh = &sc_level_mesh_of(survey->level, &tile->record)->data;
    const bool mirrored = sc_matrix_is_mirrored(&tile->matrix);
    bool coarse = false;
    for (guint i = 0; i < mesh->triangle_count; i++) {
        const ScFacet facet = sc_mesh_facet(mesh, i, &tile->matrix);
        const float edge = sc_facet_longest_edge(&facet);
        const bool matters = edge > survey->finest && (!coarse || edge > survey->longest);
        if (matters && is_coarse_for_any(survey, &facet, mirrored)) {
            coarse = true;
            survey->longest = MAX(survey->longest, edge);
        }
    }
    return coarse;
}

static void find(const ScLevel *level, ScProblemSearch *search)
{
    /* A patched copy has the vertices of its original, and no others. */
    if (sc_level_original(level) != NULL)
        return;
    g_autoptr(GPtrArray) lamps = g_ptr_array_new();
    g_autoptr(ScBoxTree) reaches = sc_box_tree_new();
    Survey survey = {level, lamps, reaches, .finest = INFINITY};
    gather_lamps(&survey);
    g_autoptr(GArray) coarse = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS);
         lamps->len > 0 && sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        const ScKey key = sc_record_key(walk.record);
        if (tile->visible && is_coarse(&survey, &tile->placed))
            g_array_append_val(coarse, key);
    }
    if (coarse->len == 0)
        return;
    ScProblem *problem = sc_report(
        search, NULL,
        ngettext("%'u tile or brush has edges of up to %.1f cells, too long to carry the light "
                 "near them",
                 "%'u tiles or brushes have edges of up to %.1f cells, too long to carry the light "
                 "near them",
                 coarse->len),
        coarse->len, survey.longest);
    g_array_append_vals(problem->causes, coarse->data, coarse->len);
    problem->fix_label = _("Subdivide");
}

const ScProblemRule sc_rule_mesh_coarse = {"mesh-coarse", SC_SEVERITY_INFO, find,
                                           .fixed_by_subdividing = true};
