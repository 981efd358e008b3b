#include "editor/bake/bake.h"

#include "editor/bake/trace.h"
#include "editor/threads/parallel.h"
#include "model/level/bake-fingerprint.h"
#include "model/level/level-query.h"
#include "model/terrain/chunk-colors.h"

#define TILES_PER_BATCH 16

void sc_bake_result_free(ScBakeResult *result)
{
    for (guint i = 0; i < result->count; i++) {
        g_bytes_unref(result->tiles[i].positions);
        g_bytes_unref(result->tiles[i].normals);
        g_bytes_unref(result->tiles[i].light);
        g_bytes_unref(result->tiles[i].frames);
    }
    g_free(result->tiles);
    g_free(result->fingerprint);
    g_free(result);
}

ScBakeStats sc_bake_result_stats(const ScBakeResult *result)
{
    return result->stats;
}

const ScLitTile *sc_bake_result_tiles(const ScBakeResult *result, guint *count)
{
    *count = result->count;
    return result->tiles;
}

/* A sky box gets neutral light, so that it shows its texture unchanged. */
static void leave_sky_unlit(const ScLighting *lighting, const ScReceiver *receiver, ScColor *colors)
{
    const ScSkyBox *sky = &lighting->sky;
    if (!receiver->tile->casts_shadow ||
        (!sc_sky_box_has(sky, receiver->bounds.min) && !sc_sky_box_has(sky, receiver->bounds.max)))
        return;
    for (ScMeshRun run = {0}; sc_mesh_next_run(receiver->mesh, &run);) {
        if (sc_level_material(lighting->level, run.material)->alpha_mode == SC_ALPHA_BLEND)
            continue;
        for (size_t i = 0; i < 3 * (size_t)run.triangle_count; i++) {
            if (sc_sky_box_has(sky, lighting->samples[receiver->first + run.indices[i]].position))
                colors[run.indices[i]] =
                    (ScColor){SC_NEUTRAL_BYTE, SC_NEUTRAL_BYTE, SC_NEUTRAL_BYTE};
        }
    }
}

/* Returns `present` if the new bytes equal it. Unchanged light then keeps its pointer, which is how
 * the history and the renderer find what a bake changed. */
static GBytes *mix_frames(const ScLighting *lighting, const ScReceiver *receiver, int first_frame,
                          int frames, GBytes *present)
{
    const guint count = receiver->mesh->data.vertex_count;
    const ScSample *samples = lighting->samples + receiver->first;
    const ScTerms *terms = lighting->terms + receiver->first;
    const size_t size = (size_t)frames * count * sizeof(ScColor);
    g_autofree ScColor *colors = g_malloc(size);
    ScColor *next = colors;
    ScMixer mixer = lighting->mixer;
    mixer.min_light = glms_vec3_maxv(mixer.min_light, sc_color_unit(receiver->tile->min_light));
    const ScAreaReceiver in_areas = sc_lighting_area_receiver(lighting, receiver);
    for (int frame = first_frame; frame < first_frame + frames; frame++) {
        const int own_frame = lighting->mixer.settings->flicker_frames ? frame : 0;
        for (guint i = 0; i < count; i++)
            *next++ = sc_mixer_light(&mixer, &terms[i], samples[i].normal, own_frame);
        sc_bake_areas_mix(lighting->areas, &in_areas, frame, next - count);
        leave_sky_unlit(lighting, receiver, next - count);
    }
    if (sc_bytes_size(present) == size &&
        memcmp(g_bytes_get_data(present, NULL), colors, size) == 0)
        return g_bytes_ref(present);
    return g_bytes_new_take(g_steal_pointer(&colors), size);
}

static bool flickers(const ScLighting *lighting, const ScReceiver *receiver)
{
    const ScTerms *terms = lighting->terms + receiver->first;
    for (guint i = 0; i < receiver->mesh->data.vertex_count; i++) {
        for (int group = 0; group < SC_FLICKER_GROUPS; group++) {
            if (!glms_vec3_eq(terms[i].lamps.flickering[group], 0))
                return true;
        }
    }
    return false;
}

typedef struct {
    const ScLighting *lighting;
    GPtrArray *wanted; /* ScReceiver */
    ScBakeResult *result;
} Mixing;

static void mix_tiles(size_t first, size_t end, gpointer data)
{
    const Mixing *mixing = data;
    const ScLighting *lighting = mixing->lighting;
    for (size_t i = first; i < end; i++) {
        const ScReceiver *receiver = mixing->wanted->pdata[i];
        ScLitTile *lit = &mixing->result->tiles[i];
        *lit = (ScLitTile){
            .key = sc_record_key(SC_RECORD(receiver->tile)),
            .positions = g_bytes_ref(receiver->mesh->positions),
            .normals = g_bytes_ref(receiver->mesh->normals),
            .light = mix_frames(lighting, receiver, 0, 1, receiver->tile->light),
            .sets_frames =
                lighting->mixer.settings->flicker_frames || lighting->areas->flicker_frames,
        };
        if (lit->sets_frames && flickers(lighting, receiver))
            lit->frames =
                mix_frames(lighting, receiver, 1, SC_FLICKER_FRAMES, receiver->tile->light_frames);
    }
}

ScBakeResult *sc_lighting_result(const ScLighting *lighting, bool settled, gint64 start)
{
    ScBakeResult *result = g_new0(ScBakeResult, 1);
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (guint i = 0; i < lighting->receiver_count; i++) {
        if (lighting->receivers[i].wanted) {
            g_ptr_array_add(wanted, &lighting->receivers[i]);
            result->stats.vertices += lighting->receivers[i].mesh->data.vertex_count;
        }
    }
    result->count = wanted->len;
    result->tiles = g_new0(ScLitTile, wanted->len);
    Mixing mixing = {lighting, wanted, result};
    sc_parallel_for(wanted->len, TILES_PER_BATCH, lighting->threads, mix_tiles, &mixing, NULL,
                    NULL);
    result->stats.rays = lighting->rays;
    if (settled && lighting->whole)
        result->fingerprint =
            result->stats.vertices > 0 ? sc_bake_fingerprint(lighting->level) : g_strdup("");
    result->stats.seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    return result;
}

ScBakeResult *sc_bake(const ScLevel *level, const ScBakeOptions *options, ScProgress *progress,
                      GError **error)
{
    static const ScBakeOptions everything = {0};
    const gint64 start = g_get_monotonic_time();
    g_autoptr(ScLighting) lighting =
        sc_lighting_new(level, options != NULL ? options : &everything);
    if (!sc_lighting_trace(lighting, progress, error))
        return NULL;
    return sc_lighting_result(lighting, true, start);
}

static int compare_with_lit(const void *key, const void *lit)
{
    return sc_key_compare(key, &((const ScLitTile *)lit)->key);
}

const ScLitTile *sc_bake_result_find(const ScBakeResult *result, ScKey key)
{
    return result != NULL && result->count > 0
               ? bsearch(&key, result->tiles, result->count, sizeof(ScLitTile), compare_with_lit)
               : NULL;
}

static void share(GBytes **layer, GBytes *bytes)
{
    sc_bytes_take(layer, bytes != NULL ? g_bytes_ref(bytes) : NULL);
}

static void put_light(ScEdit *edit, const ScTile *tile, const ScLitTile *lit)
{
    GBytes *frames = lit->sets_frames ? lit->frames : tile->light_frames;
    if (tile->light == lit->light && tile->light_frames == frames)
        return;
    ScTile *copy = SC_EDIT(ScTile, edit, tile);
    share(&copy->light, lit->light);
    share(&copy->light_frames, frames);
}

/* NULL if it is gone, or has other vertices than those that were lit. */
static const ScTile *tile_for(const ScLevel *level, const ScLitTile *lit)
{
    const ScRecord *now = sc_level_find(level, lit->key);
    GBytes *positions = now != NULL ? sc_level_mesh_of(level, now)->positions : NULL;
    return positions == lit->positions || (now != NULL && g_bytes_equal(positions, lit->positions))
               ? sc_tile_or_brush(now)
               : NULL;
}

bool sc_edit_light_tile(ScEdit *edit, const ScLitTile *lit)
{
    const ScTile *tile = tile_for(sc_edit_level(edit), lit);
    if (tile != NULL && !tile->light_frozen)
        put_light(edit, tile, lit);
    return tile != NULL;
}

void sc_edit_light_sculpted(ScEdit *edit, const ScLitTile *lit)
{
    const ScTerrainChunk *chunk =
        sc_terrain_chunk_cast(sc_level_find(sc_edit_level(edit), lit->key));
    if (chunk == NULL || chunk->tile.light_frozen || chunk->tile.light == NULL)
        return;
    const ScMeshData then = {.vertex_count = sc_bytes_size(lit->positions) / sizeof(vec3s),
                             .positions = g_bytes_get_data(lit->positions, NULL),
                             .normals = g_bytes_get_data(lit->normals, NULL)};
    sc_bytes_take(&SC_EDIT(ScTile, edit, chunk)->light,
                  sc_chunk_light_from(chunk, &then, g_bytes_get_data(lit->light, NULL)));
}

void sc_edit_set_light(ScEdit *edit, const ScBakeResult *result)
{
    for (guint i = 0; i < result->count; i++)
        sc_edit_light_tile(edit, &result->tiles[i]);
    sc_edit_set_baked_from(edit, result);
}

void sc_edit_set_baked_from(ScEdit *edit, const ScBakeResult *result)
{
    const ScSettings *settings = sc_level_settings(sc_edit_level(edit));
    if (result->fingerprint != NULL &&
        !g_str_equal(result->fingerprint, sc_text(settings->baked_from)))
        sc_text_set(&SC_EDIT(ScSettings, edit, settings)->baked_from, result->fingerprint);
}

void sc_edit_set_frozen_light(ScEdit *edit, const ScBakeResult *result)
{
    for (guint i = 0; i < result->count; i++) {
        const ScTile *tile = tile_for(sc_edit_level(edit), &result->tiles[i]);
        if (tile == NULL)
            continue;
        put_light(edit, tile, &result->tiles[i]);
        SC_EDIT(ScTile, edit, tile)->light_frozen = true;
    }
}

GArray *sc_level_frozen_tiles(const ScLevel *level)
{
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        if (sc_tile_or_brush(walk.record)->light_frozen)
            g_array_append_val(keys, key);
    }
    return keys;
}

void sc_edit_freeze_light(ScEdit *edit, const GArray *keys, bool frozen)
{
    for (guint i = 0; i < keys->len; i++) {
        const ScRecord *record = sc_level_find(sc_edit_level(edit), g_array_index(keys, ScKey, i));
        SC_EDIT(ScTile, edit, record)->light_frozen = frozen;
    }
}

bool sc_bake_in_place(ScLevel *level, const ScBakeOptions *options, ScProgress *progress,
                      ScBakeStats *stats, GError **error)
{
    g_autoptr(ScBakeResult) result = sc_bake(level, options, progress, error);
    if (result == NULL)
        return false;
    if (stats != NULL)
        *stats = result->stats;
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    sc_edit_set_light(edit, result);
    return sc_edit_apply(edit, level, error);
}
