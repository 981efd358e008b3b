#include "editor/exchange/gltf/linear-colors.h"

#include "editor/exchange/export/batches.h"
#include "editor/exchange/gltf/color-fit.h"
#include "editor/threads/parallel.h"
#include "model/geometry/mesh-builder.h"
#include "model/level/level-query.h"

#include <string.h>

#define PLACES_A_METRE 1024.0F

/* It has no padding, so it is hashed and compared as bytes. */
typedef struct {
    float place[3];
    ScRgba final;
} Key;

typedef struct {
    ScFitSurface surface;
    GHashTable *vertices; /* Key to an index */
    vec3s *colors;
} Usage;

struct ScLinearColors {
    const ScLevel *level;
    const ScGains *gains;
    GHashTable *by_material; /* its id to Usage */
    GPtrArray *usages;
    size_t triangle_count;
};

static Key key_of(vec3s place, ScRgba final)
{
    Key key = {.final = {final.r, final.g, final.b}};
    /* Adding zero turns -0 into 0. */
    for (int axis = 0; axis < 3; axis++)
        key.place[axis] = roundf(place.raw[axis] * PLACES_A_METRE) + 0.0F;
    return key;
}

static guint hash_key(gconstpointer key)
{
    guint hash = 0;
    for (size_t i = 0; i < sizeof(Key); i++)
        hash = hash * 131 + ((const uint8_t *)key)[i];
    return hash;
}

static gboolean equal_keys(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(Key)) == 0;
}

static void free_usage(gpointer data)
{
    Usage *usage = data;
    g_array_unref(usage->surface.finals);
    g_array_unref(usage->surface.triangles);
    g_hash_table_unref(usage->vertices);
    g_free(usage->colors);
    g_free(usage);
}

static Usage *usage_of(const ScLinearColors *colors, ScId id)
{
    Usage *usage = g_hash_table_lookup(colors->by_material, GUINT_TO_POINTER(id));
    if (usage != NULL)
        return usage;
    const ScMaterial *material = sc_level_material(colors->level, id);
    usage = g_new(Usage, 1);
    *usage = (Usage){
        {material, sc_level_texture(colors->level, material->texture),
         sc_gains_find(colors->gains, id), g_array_new(FALSE, FALSE, sizeof(ScRgba)),
         g_array_new(FALSE, FALSE, sizeof(ScFitTriangle))},
        g_hash_table_new_full(hash_key, equal_keys, g_free, NULL),
    };
    g_hash_table_insert(colors->by_material, GUINT_TO_POINTER(id), usage);
    g_ptr_array_add(colors->usages, usage);
    return usage;
}

static uint32_t weld(const Usage *usage, vec3s place, ScRgba final)
{
    const Key key = key_of(place, final);
    gpointer index = NULL;
    if (!g_hash_table_lookup_extended(usage->vertices, &key, NULL, &index)) {
        index = GUINT_TO_POINTER(usage->surface.finals->len);
        g_hash_table_insert(usage->vertices, g_memdup2(&key, sizeof key), index);
        g_array_append_val(usage->surface.finals, final);
    }
    return GPOINTER_TO_UINT(index);
}

static void add_mesh(ScLinearColors *colors, const ScMesh *mesh, const ScTile *layers,
                     const mat4s *matrix)
{
    if (mesh == NULL || !layers->visible)
        return;
    colors->triangle_count += mesh->data.triangle_count;
    const float metres = sc_level_grid(colors->level)->metres_per_cell;
    g_autofree ScRgba *finals = g_new(ScRgba, mesh->data.vertex_count);
    sc_tile_final_colors(layers, mesh, 0, finals);
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        for (size_t i = 0; i < run.triangle_count; i++) {
            const Usage *usage = usage_of(colors, run.material);
            ScFitTriangle triangle;
            vec3s places[3];
            for (int corner = 0; corner < 3; corner++) {
                const uint32_t index = run.indices[3 * i + corner];
                const ScVertex vertex = sc_mesh_vertex(mesh, index);
                places[corner] = glms_vec3_scale(sc_matrix_point(matrix, vertex.position), metres);
                triangle.corners[corner] = weld(usage, places[corner], finals[index]);
                triangle.uvs[corner] = vertex.uv;
            }
            const float twice = glms_vec3_norm(glms_vec3_cross(
                glms_vec3_sub(places[1], places[0]), glms_vec3_sub(places[2], places[0])));
            triangle.area = isfinite(twice) ? twice / 2 : 0;
            g_array_append_val(usage->surface.triangles, triangle);
        }
    }
}

static void add_level(ScLinearColors *colors)
{
    const ScLevel *level = colors->level;
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        const ScPlaced *placed = sc_placed_cast(walk.record);
        add_mesh(colors, sc_level_mesh_of(level, walk.record), sc_layers_of(placed),
                 &placed->matrix);
    }
    const mat4s identity = glms_mat4_identity();
    g_autoptr(GHashTable) skies = g_hash_table_new(NULL, NULL);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        const ScMesh *sky = sc_level_mesh(level, sc_zone_cast(walk.record)->sky);
        if (g_hash_table_add(skies, (gpointer)sky))
            add_mesh(colors, sky, (const ScTile *)sc_record_defaults(SC_KIND_TILE), &identity);
    }
}

static void fit_usages(size_t first, size_t end, gpointer data)
{
    const ScLinearColors *colors = data;
    for (size_t i = first; i < end; i++) {
        Usage *usage = colors->usages->pdata[i];
        usage->colors = sc_color_fit(&usage->surface, colors->triangle_count);
    }
}

ScLinearColors *sc_linear_colors_new(const ScLevel *level, const ScGains *gains,
                                     ScProgress *progress, GError **error)
{
    g_autoptr(ScLinearColors) colors = g_new(ScLinearColors, 1);
    *colors = (ScLinearColors){level, gains, g_hash_table_new(NULL, NULL),
                               g_ptr_array_new_with_free_func(free_usage)};
    add_level(colors);
    return sc_parallel_for(colors->usages->len, 1, 0, fit_usages, colors, progress, error)
               ? g_steal_pointer(&colors)
               : NULL;
}

void sc_linear_colors_free(ScLinearColors *colors)
{
    g_hash_table_unref(colors->by_material);
    g_ptr_array_unref(colors->usages);
    g_free(colors);
}

vec3s sc_linear_colors_find(const ScLinearColors *colors, ScId material, vec3s place, ScRgba final)
{
    const Usage *usage = g_hash_table_lookup(colors->by_material, GUINT_TO_POINTER(material));
    const Key key = key_of(place, final);
    gpointer index = NULL;
    if (usage != NULL && g_hash_table_lookup_extended(usage->vertices, &key, NULL, &index))
        return usage->colors[GPOINTER_TO_UINT(index)];
    const ScAlbedo white = sc_albedo_white();
    return sc_vertex_linear_color(final, &white);
}
