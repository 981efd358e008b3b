#include "editor/exchange/scene/placing.h"

#include "editor/exchange/scene/geometry.h"
#include "editor/exchange/scene/grouping.h"
#include "editor/exchange/scene/outcome.h"
#include "editor/exchange/scene/piece-parts.h"

#include <glib/gi18n.h>

/* In cells. A wider mesh is cut into tiles. It leaves room for a piece of one tile that is turned.
 */
#define WIDEST_WHOLE 6.0F

/* What the nodes with the same mesh share. */
typedef struct {
    ScSoup *soup;
    ScId whole;           /* the mesh that is the soup as it is, once there is one */
    GHashTable *variants; /* variant_key() to Variant */
} Shape;

/* A shape as it is divided and cut for nodes of about one size and tilt. */
typedef struct {
    GArray *meshes; /* ScId */
    size_t added_triangles;
} Variant;

typedef struct {
    ScSource *source;
    GHashTable *shapes; /* an ScSourceMesh to its Shape */
    GArray *piece;      /* ScPiecePart so far, when the source is a piece */
    size_t added_triangles;
    ScBounds bounds;
} Placer;

static void free_variant(gpointer data)
{
    g_array_unref(((Variant *)data)->meshes);
    g_free(data);
}

static Shape *shape_new(ScSoup *soup)
{
    Shape *shape = g_new(Shape, 1);
    *shape = (Shape){soup, SC_NO_ID,
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_variant)};
    return shape;
}

static void shape_free(Shape *shape)
{
    g_array_unref(shape->soup);
    g_hash_table_unref(shape->variants);
    g_free(shape);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shape, shape_free)

static Shape *shape_of(Placer *placer, const ScSourceMesh *mesh, const char *name)
{
    Shape *shape = g_hash_table_lookup(placer->shapes, mesh);
    if (shape == NULL) {
        shape = shape_new(sc_geometry_read(placer->source, mesh, name));
        g_hash_table_insert(placer->shapes, (gpointer)mesh, shape);
    }
    return shape;
}

static char *variant_key(const Placer *placer, const ScPlaced *placed, bool cut)
{
    GString *key = g_string_new(cut ? "cut" : "whole");
    for (int axis = 0; axis < 3; axis++) {
        const float scale = fabsf(placed->transform.scale.raw[axis]);
        if (placer->source->options.max_edge > 0)
            g_string_append_printf(key, " %.5g", scale);
        /* A cut still suits a copy that is a little larger, or turned about the vertical. */
        if (cut)
            g_string_append_printf(key, " %ld %ld", lroundf(2 * log2f(scale)),
                                   lroundf(2 * fabsf(placed->matrix.raw[axis][1]) / scale));
    }
    return g_string_free(key, FALSE);
}

static bool fail_on_triangle_count(const Placer *placer, GError **error)
{
    return sc_fail(error, SC_ERROR_INVALID,
                   _("edges of at most %g cells would add over %d triangles; allow longer edges, "
                     "or choose a larger cell size"),
                   placer->source->options.max_edge, SC_MAX_ADDED_TRIANGLES);
}

/* A new reference to `soup` itself if no edge is too long. */
static ScSoup *divided(const Placer *placer, ScSoup *soup, vec3s scale, GError **error)
{
    const float max_edge = placer->source->options.max_edge;
    if (max_edge == 0)
        return g_array_ref(soup);
    const size_t room = soup->len + SC_MAX_ADDED_TRIANGLES - placer->added_triangles;
    g_autoptr(ScSoup) finer = sc_soup_subdivide(soup, scale, max_edge, room);
    if (finer == NULL) {
        fail_on_triangle_count(placer, error);
        return NULL;
    }
    return g_array_ref(finer->len > soup->len ? finer : soup);
}

static ScId put_mesh(const Placer *placer, const ScSoup *soup, const char *name, GError **error)
{
    const ScSource *source = placer->source;
    return sc_soup_put(soup, source->level, name, source->path, false, error);
}

static char *part_name(const char *name, guint index, guint count)
{
    return count > 1 ? g_strdup_printf("%s %u", name, index + 1) : g_strdup(name);
}

static bool fill_variant(const Placer *placer, Shape *shape, const ScPlaced *placed, bool cut,
                         Variant *variant, GError **error)
{
    g_autoptr(ScSoup) soup = divided(placer, shape->soup, placed->transform.scale, error);
    if (soup == NULL)
        return false;
    variant->added_triangles = soup->len - shape->soup->len;
    g_autoptr(GPtrArray) parts =
        cut ? sc_soup_cut(soup, &placed->matrix, SC_IMPORT_TILE_SIDE) : NULL;
    const guint count = cut ? parts->len : 1;
    const bool unchanged = count == 1 && soup == shape->soup;
    for (guint i = 0; i < count; i++) {
        g_autofree char *name = part_name(placed->record.name, i, count);
        ScId mesh = unchanged ? shape->whole : SC_NO_ID;
        if (mesh == SC_NO_ID)
            mesh = put_mesh(placer, cut ? parts->pdata[i] : soup, name, error);
        if (mesh == SC_NO_ID)
            return false;
        if (unchanged)
            shape->whole = mesh;
        g_array_append_val(variant->meshes, mesh);
    }
    return true;
}

static bool is_in_range(ScBounds bounds)
{
    return sc_scene_check_bounds(bounds, NULL);
}

static bool take_in(Placer *placer, ScBounds bounds, GError **error)
{
    placer->bounds = sc_bounds_union(placer->bounds, bounds);
    return sc_scene_check_bounds(bounds, error);
}

/* `pattern` has all that the tiles share: their name, transform, matrix and flags. */
static bool put_tiles(Placer *placer, Shape *shape, const ScTile *pattern, const ScSourceNode *node,
                      GError **error)
{
    const ScPlaced *placed = &pattern->placed;
    const ScBounds bounds = sc_soup_bounds(shape->soup, &placed->matrix);
    if (!take_in(placer, bounds, error))
        return false;
    const vec3s size = sc_bounds_size(bounds);
    const bool cut = !node->is_whole && MAX(size.x, size.z) > WIDEST_WHOLE;
    g_autofree char *key = variant_key(placer, placed, cut);
    Variant *variant = g_hash_table_lookup(shape->variants, key);
    if (variant == NULL) {
        variant = g_new(Variant, 1);
        *variant = (Variant){g_array_new(FALSE, FALSE, sizeof(ScId))};
        g_hash_table_insert(shape->variants, g_steal_pointer(&key), variant);
        if (!fill_variant(placer, shape, placed, cut, variant, error))
            return false;
    }
    placer->added_triangles += variant->added_triangles;
    if (placer->added_triangles > SC_MAX_ADDED_TRIANGLES)
        return fail_on_triangle_count(placer, error);
    for (guint i = 0; i < variant->meshes->len; i++) {
        g_autoptr(ScTile) tile = (ScTile *)sc_record_copy(&placed->record);
        g_autofree char *name = part_name(placed->record.name, i, variant->meshes->len);
        sc_text_set(&tile->placed.record.name, name);
        tile->mesh = g_array_index(variant->meshes, ScId, i);
        if (!sc_level_put(placer->source->level, SC_RECORD(tile), error))
            return false;
        sc_source_add_member(placer->source, node, SC_RECORD(tile));
    }
    return true;
}

/* False when a tile cannot hold the matrix or the mesh's own coordinates. */
static bool find_transform(const Shape *shape, const mat4s *matrix, ScTransform *transform)
{
    const mat4s identity = glms_mat4_identity();
    return sc_transform_from_matrix(matrix, transform) && glms_vec3_isvalid(transform->position) &&
           is_in_range((ScBounds){transform->position, transform->position}) &&
           is_in_range((ScBounds){transform->scale, transform->scale}) &&
           is_in_range(sc_soup_bounds(shape->soup, &identity));
}

/* For what shows a mesh undivided. SC_NO_ID, and no error, if it has no triangles. */
static bool put_whole(const Placer *placer, Shape *shape, const char *name, ScId *mesh,
                      GError **error)
{
    if (shape->whole == SC_NO_ID && shape->soup->len > 0)
        shape->whole = put_mesh(placer, shape->soup, name, error);
    *mesh = shape->whole;
    return shape->whole != SC_NO_ID || shape->soup->len == 0;
}

static bool place_mesh(Placer *placer, const ScSourceNode *node, GError **error)
{
    const mat4s matrix = node->mesh->skinned ? glms_mat4_identity() : node->matrix;
    Shape *shape = shape_of(placer, node->mesh, node->name);
    const ScTile *exported = sc_tile_cast(node->record);
    g_autoptr(ScTile) pattern =
        exported != NULL ? (ScTile *)sc_record_copy(node->record) : sc_tile_new();
    ScPlaced *placed = &pattern->placed;
    if (node->hidden) {
        placed->hidden = true;
        pattern->visible = pattern->casts_shadow = pattern->solid = false;
        sc_notes_name(placer->source->notes,
                      placer->piece != NULL ? SC_NOTE_HIDDEN_OF_PIECE : SC_NOTE_HIDDEN, node->name);
    }
    if (placer->piece != NULL) {
        if (pattern->visible)
            sc_soup_append(sc_piece_parts_add(placer->piece, node->name), shape->soup, &matrix);
        return true;
    }
    g_autoptr(Shape) baked = NULL;
    if (!find_transform(shape, &matrix, &placed->transform)) {
        baked = shape_new(sc_soup_new());
        sc_soup_append(baked->soup, shape->soup, &matrix);
        sc_geometry_clean(placer->source, baked->soup);
        shape = baked;
        placed->transform = sc_transform_identity();
    }
    placed->matrix = sc_transform_matrix(&placed->transform);
    sc_text_set(&placed->record.name, node->name);
    return shape->soup->len == 0 || put_tiles(placer, shape, pattern, node, error);
}

/* An empty that only groups other nodes, or that ends a chain of bones, means nothing to a game. */
static bool is_object(const ScSourceNode *node)
{
    if (node->record != NULL)
        return node->record->kind == SC_KIND_OBJECT;
    const bool is_empty = node->mesh == NULL && !node->has_children && !node->is_fixture;
    return !node->is_joint && (is_empty || node->properties != NULL);
}

static bool place_object(Placer *placer, const ScSourceNode *node, GError **error)
{
    g_autoptr(ScObject) object =
        node->record != NULL ? (ScObject *)sc_record_copy(node->record) : sc_object_new();
    ScPlaced *placed = &object->placed;
    sc_text_set(&placed->record.name, node->name);
    placed->hidden = node->hidden;
    if (node->record == NULL && node->properties != NULL)
        object->properties = g_variant_ref(node->properties);
    if (!sc_transform_from_matrix(&node->matrix, &placed->transform))
        placed->transform = sc_transform_identity();
    placed->transform.position = glms_vec3(node->matrix.col[3]);
    if (node->record == NULL) {
        /* The size of an empty, or the units of its file, would only make the marker huge or tiny.
         */
        placed->transform.scale = glms_vec3_one();
    } else if (node->mesh != NULL) {
        Shape *shape = shape_of(placer, node->mesh, node->name);
        if (!put_whole(placer, shape, node->name, &object->mesh, error) ||
            !take_in(placer, sc_soup_bounds(shape->soup, &node->matrix), error))
            return false;
    }
    if (sc_level_put(placer->source->level, SC_RECORD(object), NULL))
        sc_source_add_member(placer->source, node, SC_RECORD(object));
    else
        sc_notes_name(placer->source->notes, SC_NOTE_FAR_ENTITY, node->name);
    return true;
}

static bool place_node(Placer *placer, ScSourceNode *node, GError **error)
{
    node->is_joint |= node->parent != NULL && node->parent->is_joint && node->mesh == NULL;
    const bool as_object = is_object(node) && placer->piece == NULL;
    sc_notes_count(placer->source->notes, SC_NOTE_MARKERS_OF_PIECE,
                   is_object(node) && placer->piece != NULL);
    if (as_object && !place_object(placer, node, error))
        return false;
    return node->mesh == NULL || (as_object && node->record != NULL) ||
           place_mesh(placer, node, error);
}

/* They take the place of the start zone that a new level has. */
static bool put_zones(Placer *placer, GError **error)
{
    const GArray *zones = placer->source->zones;
    for (guint i = 0; i < zones->len; i++) {
        const ScSourceZone *given = &g_array_index(zones, ScSourceZone, i);
        const char *name = sc_text(given->zone->record.name);
        given->zone->record.id = i + 1;
        if (given->sky != NULL &&
            !put_whole(placer, shape_of(placer, given->sky, name), "Sky", &given->zone->sky, error))
            return false;
        if (!sc_level_put(placer->source->level, SC_RECORD(given->zone), error))
            return false;
    }
    return true;
}

static bool put_piece(Placer *placer, GError **error)
{
    const mat4s identity = glms_mat4_identity();
    for (guint i = 0; i < placer->piece->len; i++) {
        ScPiecePart *part = &g_array_index(placer->piece, ScPiecePart, i);
        sc_geometry_clean(placer->source, part->soup);
        if (part->soup->len == 0)
            continue;
        ScSoup *finer = take_in(placer, sc_soup_bounds(part->soup, &identity), error)
                            ? divided(placer, part->soup, glms_vec3_one(), error)
                            : NULL;
        if (finer == NULL)
            return false;
        placer->added_triangles += finer->len - part->soup->len;
        g_array_unref(part->soup);
        part->soup = finer;
    }
    if (sc_bounds_is_empty(placer->bounds))
        return true;
    g_autoptr(ScMesh) mesh = sc_piece_parts_to_mesh(placer->piece);
    sc_text_set(&mesh->record.name, placer->source->stem);
    sc_text_set(&mesh->source, placer->source->path);
    mesh->in_palette = true;
    return sc_level_put(placer->source->level, SC_RECORD(mesh), error);
}

bool sc_placing_import(ScSource *source, ScBounds *bounds, GError **error)
{
    g_autoptr(GHashTable) shapes =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)shape_free);
    g_autoptr(GArray) piece = source->options.as_piece ? sc_piece_parts_new() : NULL;
    Placer placer = {source, shapes, piece, .bounds = sc_bounds_empty()};
    for (guint i = 0; i < source->nodes->len; i++) {
        if (!place_node(&placer, source->nodes->pdata[i], error))
            return false;
        sc_progress_set(source->status->progress,
                        glm_lerp(SC_PARSED_FRACTION, 1, (i + 1.0F) / source->nodes->len));
    }
    if (piece != NULL ? !put_piece(&placer, error) : !put_zones(&placer, error))
        return false;
    *bounds = placer.bounds;
    return sc_grouping_import(source, error);
}
