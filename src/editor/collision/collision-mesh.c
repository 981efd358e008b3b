#include "editor/collision/collision-mesh.h"

#include "editor/collision/coplanar.h"
#include "model/game/collision-shapes.h"
#include "model/geometry/weld.h"

typedef struct {
    const ScLevel *level;
    ScWelder *welder;
    GArray *points;      /* vec3s */
    GArray *triangles;   /* ScTaggedTriangle, tagged with an index of `surfaces` */
    GArray *surfaces;    /* ScCollisionSurface, with the level's own text and no triangles yet */
    GHashTable *numbers; /* from a surface's description to one more than its index */
} Gathering;

static void clear_gathering(Gathering *gathering)
{
    sc_welder_free(gathering->welder);
    g_array_unref(gathering->points);
    g_array_unref(gathering->triangles);
    g_array_unref(gathering->surfaces);
    g_hash_table_unref(gathering->numbers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gathering, clear_gathering)

static uint32_t surface_of(const Gathering *gathering, const ScTile *tile, ScContact contact)
{
    const bool solid = contact == SC_CONTACT_SOLID;
    const ScCollisionSurface surface = {
        (char *)sc_text(tile->surface),
        sc_profile_surface_role(sc_level_profile(gathering->level), tile->surface),
        solid,
        solid && !tile->visible,
    };
    g_autofree char *key = g_strconcat(surface.clip ? "c" : "-", surface.kind, NULL);
    const guint known = GPOINTER_TO_UINT(g_hash_table_lookup(gathering->numbers, key));
    if (known != 0)
        return known - 1;
    g_array_append_val(gathering->surfaces, surface);
    g_hash_table_insert(gathering->numbers, g_steal_pointer(&key),
                        GUINT_TO_POINTER(gathering->surfaces->len));
    return gathering->surfaces->len - 1;
}

static void add_shape(const Gathering *gathering, const ScMeshData *shape, const mat4s *matrix,
                      uint32_t surface)
{
    g_autofree uint32_t *welded = g_new(uint32_t, shape->vertex_count);
    for (guint i = 0; i < shape->vertex_count; i++) {
        const vec3s position = sc_matrix_point(matrix, shape->positions[i]);
        welded[i] = sc_welder_add(gathering->welder, position);
        if (welded[i] == gathering->points->len)
            g_array_append_val(gathering->points, position);
    }
    const bool mirrored = sc_matrix_is_mirrored(matrix);
    for (guint i = 0; i < shape->triangle_count; i++) {
        const uint32_t *own = shape->indices + 3 * (size_t)i;
        const ScTaggedTriangle triangle = {
            {welded[own[0]], welded[own[mirrored ? 2 : 1]], welded[own[mirrored ? 1 : 2]]},
            surface};
        g_array_append_val(gathering->triangles, triangle);
    }
}

static int compare_tags(gconstpointer a, gconstpointer b)
{
    const uint32_t first = ((const ScTaggedTriangle *)a)->tag;
    const uint32_t second = ((const ScTaggedTriangle *)b)->tag;
    return (first > second) - (first < second);
}

/* Keeps only the points and the surfaces that the triangles use. */
static ScCollisionMesh *pack(const Gathering *gathering)
{
    GArray *triangles = gathering->triangles;
    g_array_sort(triangles, compare_tags);
    ScCollisionMesh *mesh = g_new(ScCollisionMesh, 1);
    *mesh = (ScCollisionMesh){
        .triangle_count = triangles->len,
        .positions = g_new(vec3s, gathering->points->len),
        .indices = g_new(uint32_t, 3 * (size_t)triangles->len),
        .surfaces = g_new(ScCollisionSurface, gathering->surfaces->len),
    };
    g_autofree uint32_t *numbers = g_new0(uint32_t, gathering->points->len + 1); /* from 1 */
    for (guint i = 0; i < triangles->len; i++) {
        const ScTaggedTriangle *triangle = &g_array_index(triangles, ScTaggedTriangle, i);
        if (i == 0 || triangle->tag != triangle[-1].tag) {
            ScCollisionSurface *surface = &mesh->surfaces[mesh->surface_count++];
            *surface = g_array_index(gathering->surfaces, ScCollisionSurface, triangle->tag);
            surface->kind = g_strdup(surface->kind);
            surface->first_triangle = i;
        }
        mesh->surfaces[mesh->surface_count - 1].triangle_count++;
        for (int corner = 0; corner < 3; corner++) {
            const uint32_t point = triangle->points[corner];
            if (numbers[point] == 0) {
                mesh->positions[mesh->vertex_count] =
                    g_array_index(gathering->points, vec3s, point);
                numbers[point] = ++mesh->vertex_count;
            }
            mesh->indices[3 * (size_t)i + corner] = numbers[point] - 1;
        }
    }
    mesh->positions = g_renew(vec3s, mesh->positions, mesh->vertex_count);
    return mesh;
}

ScCollisionMesh *sc_collision_mesh_new(const ScLevel *level, ScProgress *progress, GError **error)
{
    g_autoptr(ScCollisionShapes) shapes = sc_collision_shapes_new(level);
    g_auto(Gathering) gathering = {
        level,
        sc_welder_new(SC_WELD_DISTANCE, 0),
        g_array_new(FALSE, FALSE, sizeof(vec3s)),
        g_array_new(FALSE, FALSE, sizeof(ScTaggedTriangle)),
        g_array_new(FALSE, FALSE, sizeof(ScCollisionSurface)),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        const ScContact contact = sc_tile_contact(level, tile);
        if (sc_progress_cancelled(progress, error))
            return NULL;
        if (contact != SC_CONTACT_NONE && !walk.record->excluded)
            add_shape(&gathering, &sc_collision_shapes_get(shapes, walk.record)->data,
                      &tile->placed.matrix, surface_of(&gathering, tile, contact));
    }
    return sc_merge_coplanar(gathering.points, gathering.triangles, progress, error)
               ? pack(&gathering)
               : NULL;
}

void sc_collision_mesh_free(ScCollisionMesh *mesh)
{
    for (guint i = 0; i < mesh->surface_count; i++)
        g_free(mesh->surfaces[i].kind);
    g_free(mesh->surfaces);
    g_free(mesh->indices);
    g_free(mesh->positions);
    g_free(mesh);
}

const ScCollisionSurface *sc_collision_mesh_surface(const ScCollisionMesh *mesh, guint triangle)
{
    const ScCollisionSurface *surface = mesh->surfaces;
    while (triangle >= surface->first_triangle + surface->triangle_count)
        surface++;
    return surface;
}
