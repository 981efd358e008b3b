#include "editor/subdivide/subdivide.h"

#include "editor/bake/bake.h"
#include "editor/edits/merge.h"
#include "editor/edits/resample.h"
#include "editor/subdivide/refine.h"
#include "editor/subdivide/split-piece.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

/* The default budget is half the level's triangles, in whole thousands, and at least this. */
#define MIN_DEFAULT_BUDGET 4000
#define BUDGET_STEP 1000

/* What becomes of one tile or brush. Both records belong to ScSubdivision.level. */
typedef struct {
    const ScTile *before;
    const ScMesh *old_mesh;
    ScMesh *mesh;    /* finished */
    float max_edge;  /* of a brush that stays one, and else 0 */
    ScBlend *blends; /* for each vertex of `mesh` */
} Division;

struct ScSubdivision {
    ScLevel *level;
    GArray *divisions;   /* Division */
    ScBakeResult *light; /* NULL if nothing was divided */
    ScSubdivideStats stats;
};

ScSubdivideOptions sc_subdivide_default_options(const ScLevel *level)
{
    const size_t half = sc_level_counts(level).triangles / 2 / BUDGET_STEP * BUDGET_STEP;
    return (ScSubdivideOptions){CLAMP(half, MIN_DEFAULT_BUDGET, SC_MAX_ADDED_TRIANGLES),
                                SC_DEFAULT_FINEST_EDGE};
}

ScSubdivideOptions sc_subdivide_options_to_fix(const ScLevel *level, const ScProblem *problem)
{
    ScSubdivideOptions options = sc_subdivide_default_options(level);
    options.keys = (const ScKey *)problem->causes->data;
    options.key_count = problem->causes->len;
    /* Otherwise the fix would leave the bake stale, which is a problem too. */
    options.bakes_all = true;
    return options;
}

static void clear_division(gpointer data)
{
    const Division *division = data;
    sc_mesh_unref(division->mesh);
    g_free(division->blends);
}

void sc_subdivision_free(ScSubdivision *subdivision)
{
    g_clear_pointer(&subdivision->light, sc_bake_result_free);
    g_array_unref(subdivision->divisions);
    sc_level_free(subdivision->level);
    g_free(subdivision);
}

ScSubdivideStats sc_subdivision_stats(const ScSubdivision *subdivision)
{
    return subdivision->stats;
}

static bool add_tile(ScSubdivision *subdivision, const ScSplitMesh *split_mesh, guint index,
                     GError **error)
{
    const ScSplitPiece *piece = sc_split_mesh_piece(split_mesh, index);
    if (piece->added == NULL)
        return true;
    g_autoptr(ScMesh) mesh = sc_split_piece_to_mesh(split_mesh, index);
    const bool converted = piece->tile->placed.record.kind == SC_KIND_BRUSH;
    g_autofree char *title = sc_record_title(subdivision->level, SC_RECORD(piece->tile));
    sc_text_set(&mesh->record.name, converted ? title : piece->mesh->record.name);
    sc_text_set(&mesh->source, piece->mesh->source);
    if (!sc_record_finish(SC_RECORD(mesh), error))
        return false;
    const guint kept = piece->mesh->data.vertex_count;
    ScBlend *blends = g_new(ScBlend, mesh->data.vertex_count);
    for (guint i = 0; i < mesh->data.vertex_count; i++)
        blends[i] = i < kept ? sc_blend_of_vertex(i)
                             : g_array_index(piece->added, ScAddedVertex, i - kept).blend;
    const Division division = {piece->tile, piece->mesh, g_steal_pointer(&mesh), .blends = blends};
    g_array_append_val(subdivision->divisions, division);
    subdivision->stats.tiles++;
    subdivision->stats.converted += converted;
    return true;
}

static void add_brush(ScSubdivision *subdivision, const ScBrush *finer)
{
    const ScBrush *before =
        sc_brush_cast(sc_level_find(subdivision->level, sc_record_key(SC_RECORD(finer))));
    const Division division = {
        &before->tile, before->mesh, (ScMesh *)sc_record_ref(SC_RECORD(finer->mesh)),
        finer->form.max_edge, sc_blends_between(&before->mesh->data, &finer->mesh->data)};
    g_array_append_val(subdivision->divisions, division);
    subdivision->stats.brushes++;
}

/* Those of `meshes` that nothing refers to any more, and that the palette does not offer. */
static void remove_unused(ScEdit *edit, GHashTable *meshes)
{
    const ScLevel *level = sc_edit_level(edit);
    g_autoptr(GArray) used = sc_edit_references_to(edit, SC_KIND_MESH);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_MESH)); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        if (g_hash_table_contains(meshes, walk.record) && !sc_mesh_cast(walk.record)->in_palette &&
            !g_array_binary_search(used, &key, sc_key_compare, NULL))
            sc_edit_remove(edit, key);
    }
}

/* Puts a tile that has no mesh yet in the brush's place. */
static ScTile *turn_into_tile(ScEdit *edit, const ScRecord *brush)
{
    ScRecord *tile = sc_record_new(SC_KIND_TILE);
    /* A brush begins with a tile, so a tile's properties can be read from it. */
    for (const ScProperty *each = sc_record_type(SC_KIND_TILE)->properties; each->key; each++)
        sc_property_copy(each, brush, tile);
    tile->unknown = brush->unknown != NULL ? g_variant_ref(brush->unknown) : NULL;
    g_autofree char *title = sc_record_title(sc_edit_level(edit), brush);
    sc_text_set(&tile->name, title);
    ((ScPlaced *)tile)->transform = sc_placed_signed_transform(sc_placed_cast(brush));
    for (ScSwitch which = SC_SWITCH_HIDDEN; which <= SC_SWITCH_LOCKED; which++)
        sc_switch_set(tile, which, sc_node_switch_is_own(brush, which));
    sc_edit_remove(edit, sc_record_key(brush));
    sc_edit_add(edit, tile);
    return (ScTile *)tile;
}

static bool edit_divide(ScEdit *edit, const ScSubdivision *subdivision, GError **error)
{
    const ScLevel *level = sc_edit_level(edit);
    g_autoptr(GHashTable) old_meshes = g_hash_table_new(NULL, NULL);
    /* A tile takes its brush's place, not one in the open group. */
    sc_edit_set_destination(edit, SC_NO_ID, SC_NO_ID);
    for (guint i = 0; i < subdivision->divisions->len; i++) {
        const Division *division = &g_array_index(subdivision->divisions, Division, i);
        const ScRecord *now = sc_level_find(level, sc_record_key(SC_RECORD(division->before)));
        const ScMesh *old_mesh = now != NULL ? sc_level_mesh_of(level, now) : NULL;
        if (old_mesh == NULL || !sc_record_equal(&old_mesh->record, &division->old_mesh->record) ||
            !sc_transform_equal(&sc_placed_cast(now)->transform,
                                &division->before->placed.transform))
            return sc_fail(error, SC_ERROR_FAILED,
                           _("The level was changed while it was being subdivided. Try again."));
        const bool converted = now->kind == SC_KIND_BRUSH && division->max_edge == 0;
        ScTile *tile = converted ? turn_into_tile(edit, now) : SC_EDIT(ScTile, edit, now);
        sc_tile_blend_layers(tile, old_mesh->data.vertex_count, division->blends,
                             division->mesh->data.vertex_count);
        if (division->max_edge > 0) {
            ((ScBrush *)tile)->form.max_edge = division->max_edge;
            continue;
        }
        tile->mesh = sc_edit_add(edit, sc_record_copy(SC_RECORD(division->mesh))).id;
        g_hash_table_add(old_meshes, SC_RECORD(old_mesh));
    }
    remove_unused(edit, old_meshes);
    return true;
}

/* Lights the whole scope, so that what was divided has no seam with what was not. */
static bool relight(ScSubdivision *subdivision, const ScSubdivideOptions *options,
                    ScProgress *progress, GError **error)
{
    g_autoptr(ScLevel) divided = sc_level_copy(subdivision->level);
    g_autoptr(ScEdit) edit = sc_edit_new(divided, NULL);
    if (!edit_divide(edit, subdivision, error) || !sc_edit_apply(edit, divided, error))
        return false;
    subdivision->stats.triangles =
        sc_level_counts(divided).triangles - sc_level_counts(subdivision->level).triangles;
    g_autoptr(ScSelection) lit = sc_selection_new();
    ScBakeOptions bake = {0};
    if (options->keys != NULL && !options->bakes_all) {
        const ScChange change = sc_edit_describe(edit, divided);
        sc_selection_change(lit, SC_SELECT_ADD, options->keys, options->key_count);
        sc_selection_change(lit, SC_SELECT_ADD, change.keys, change.key_count);
        bake =
            (ScBakeOptions){.keys = sc_selection_keys(lit), .key_count = sc_selection_count(lit)};
    }
    g_autoptr(ScProgress) rest = sc_progress_new_part(progress, SC_REFINE_SHARE, 1);
    subdivision->light = sc_bake(divided, &bake, rest, error);
    return subdivision->light != NULL;
}

ScSubdivision *sc_subdivide(const ScLevel *level, const ScSubdivideOptions *options,
                            ScProgress *progress, GError **error)
{
    g_autoptr(ScSubdivision) subdivision = g_new0(ScSubdivision, 1);
    subdivision->level = sc_level_copy(level);
    subdivision->divisions = g_array_new(FALSE, FALSE, sizeof(Division));
    g_array_set_clear_func(subdivision->divisions, clear_division);
    g_autoptr(GPtrArray) brushes = sc_record_list_new();
    g_autoptr(ScSplitMesh) split_mesh =
        sc_split_mesh_new(level, !options->keeps_brushes, progress, error);
    if (split_mesh == NULL || !sc_refine(level, options, split_mesh, brushes,
                                         &subdivision->stats.wants_more, progress, error))
        return NULL;
    for (guint i = 0; i < sc_split_mesh_piece_count(split_mesh); i++) {
        if (!add_tile(subdivision, split_mesh, i, error))
            return NULL;
    }
    for (guint i = 0; i < brushes->len; i++)
        add_brush(subdivision, brushes->pdata[i]);
    if (subdivision->divisions->len > 0 && !relight(subdivision, options, progress, error))
        return NULL;
    return g_steal_pointer(&subdivision);
}

static bool apply_both(ScDocument *document, const ScSubdivision *subdivision, GError **error)
{
    g_autoptr(ScEdit) shapes = sc_document_edit(document, NULL);
    if (!edit_divide(shapes, subdivision, error) ||
        !sc_document_apply(document, g_steal_pointer(&shapes), error))
        return false;
    ScEdit *light = sc_document_edit(document, NULL);
    sc_edit_set_light(light, subdivision->light);
    return sc_document_apply(document, light, error);
}

bool sc_apply_subdivision(ScDocument *document, const ScSubdivision *subdivision, GError **error)
{
    if (subdivision->light == NULL)
        return true;
    const ScTransaction own = sc_document_transaction(document) == 0
                                  ? sc_document_begin(document, _("Subdivide for Light"))
                                  : 0;
    const bool done = apply_both(document, subdivision, error);
    if (!done)
        sc_document_rewind(document, own);
    sc_document_commit(document, own);
    return done;
}
