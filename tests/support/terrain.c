#include "support/terrain.h"

#include "model/file/level-json.h"
#include "model/geometry/facet.h"
#include "model/geometry/weld.h"
#include "model/terrain/update.h"
#include "support/kit.h"

#define CHUNKS SC_KIND_BIT(SC_KIND_TERRAIN_CHUNK)

const ScTerrain *terrain_of(const ScLevel *level)
{
    return sc_terrain_cast(sc_level_at(level, SC_KIND_TERRAIN, 0));
}

ScTerrain *edit_terrain(ScEdit *edit)
{
    return SC_EDIT(ScTerrain, edit, terrain_of(sc_edit_level(edit)));
}

void roughen(ScLevel *level, guint32 seed, float height)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    ScEdit *edit = sc_edit_new(level, NULL);
    ScTerrain *terrain = edit_terrain(edit);
    for (int z = 0; z < terrain->rows; z++) {
        for (int x = 0; x < terrain->columns; x++)
            sc_terrain_set_height(terrain, x, z, height * (float)g_rand_double(random));
    }
    apply_edit(edit, level);
}

double terrain_area(const ScLevel *level, ScId material, bool in_plan)
{
    double area = 0;
    for (ScWalk walk = sc_level_walk(level, CHUNKS); sc_walk_next(&walk);) {
        const ScMesh *mesh = sc_terrain_chunk_cast(walk.record)->mesh;
        for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
            for (guint i = 0; run.material == material && i < run.triangle_count; i++) {
                const ScFacet facet = sc_mesh_own_facet(&mesh->data, run.first_triangle + i);
                const vec3s cross = sc_facet_cross(&facet);
                area += (in_plan ? cross.y : glms_vec3_norm(cross)) / 2;
            }
        }
    }
    return area;
}

/* An edge cancels the one that runs the other way. */
static void add_edge(GHashTable *open, guint from, guint to)
{
    const gint64 back = (gint64)to << 32 | from;
    const gint64 forth = (gint64)from << 32 | to;
    if (!g_hash_table_remove(open, &back))
        g_hash_table_add(open, g_memdup2(&forth, sizeof forth));
}

static vec3s end_of(const ScWelder *welder, const GList *edge, int end)
{
    return sc_welder_position(welder, (guint)(*(const gint64 *)edge->data >> 32 * end));
}

double open_edge_length(const ScLevel *level, float slack)
{
    g_autoptr(ScWelder) welder = sc_welder_new(SC_WELD_DISTANCE / 50, 0);
    g_autoptr(GHashTable) open = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (ScWalk walk = sc_level_walk(level, CHUNKS); sc_walk_next(&walk);) {
        const ScMesh *mesh = sc_terrain_chunk_cast(walk.record)->mesh;
        for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
            for (guint i = 0; !(run.material & SC_BLENDED_MATERIAL) && i < 3 * run.triangle_count;
                 i++) {
                const uint32_t next = run.indices[i % 3 == 2 ? i - 2 : i + 1];
                add_edge(open, sc_welder_add(welder, mesh->data.positions[run.indices[i]]),
                         sc_welder_add(welder, mesh->data.positions[next]));
            }
        }
    }
    double length = 0;
    g_autoptr(GList) edges = g_hash_table_get_keys(open);
    for (const GList *each = edges; each != NULL; each = each->next) {
        const vec3s middle = glms_vec3_center(end_of(welder, each, 0), end_of(welder, each, 1));
        bool counts = true;
        for (const GList *other = edges; counts && other != NULL; other = other->next) {
            const vec3s start = end_of(welder, other, 0);
            const vec3s line = glms_vec3_sub(end_of(welder, other, 1), start);
            const float along =
                glms_vec3_dot(glms_vec3_sub(middle, start), line) / glms_vec3_norm2(line);
            counts =
                other == each ||
                glms_vec3_distance(middle, sc_vec3_step(start, line, glm_clamp_zo(along))) >= slack;
        }
        length += counts ? 2 * glms_vec3_distance(middle, end_of(welder, each, 0)) : 0;
    }
    return length;
}

static void assert_same_chunk(const ScTerrainChunk *chunk, const ScTerrainChunk *saved)
{
    ck_assert((chunk == NULL) == (saved == NULL));
    for (const ScProperty *each = sc_terrain_chunk_type.properties; chunk && each->key; each++) {
        /* The ids of instances depend on the order of edits. */
        const bool is_id = g_str_equal(each->key, "terrain") || g_str_equal(each->key, "parent");
        ck_assert_msg(is_id || sc_property_nearly_equal(each, SC_RECORD(chunk), SC_RECORD(saved)),
                      "chunk %d %d differs in %s", chunk->column, chunk->row, each->key);
    }
}

void assert_chunks_as_saved(const ScLevel *level)
{
    g_autoptr(GBytes) file = sc_level_to_json(level);
    g_autoptr(GError) error = NULL;
    g_autoptr(ScLevel) opened = sc_level_from_json(file, &error);
    assert_no_error(error);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_TERRAIN_CHUNK),
                      sc_level_count(opened, SC_KIND_TERRAIN_CHUNK));
    for (guint i = 0; i < sc_level_count(level, SC_KIND_TERRAIN); i++) {
        g_autoptr(GPtrArray) chunks =
            sc_terrain_chunks(level, sc_terrain_cast(sc_level_at(level, SC_KIND_TERRAIN, i)));
        g_autoptr(GPtrArray) saved =
            sc_terrain_chunks(opened, sc_terrain_cast(sc_level_at(opened, SC_KIND_TERRAIN, i)));
        for (guint each = 0; each < chunks->len; each++)
            assert_same_chunk(chunks->pdata[each], saved->pdata[each]);
    }
}
