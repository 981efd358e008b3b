#include "editor/bake/solo.h"

#include "editor/bake/bake.h"
#include "editor/bake/lamps.h"
#include "model/level/level-query.h"

/* For changes that nothing is derived from. */
static ScRecord *change_in_place(ScLevel *level, const ScRecord *record)
{
    ScRecord *copy = sc_record_copy(record);
    sc_record_unref(sc_level_swap(level, sc_record_key(copy), copy));
    return copy;
}

/* The others stay, for their markers. Returns the box that those of `keys` reach. */
static ScBounds put_out_others(ScLevel *solo, const ScLevel *level, GArray *keys, bool *darkens)
{
    ScBounds reach = sc_bounds_empty();
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT)); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        if (g_array_binary_search(keys, &key, sc_key_compare, NULL)) {
            reach = sc_bounds_union(reach, sc_lamp_reach(sc_light_cast(walk.record)));
            *darkens = *darkens || glms_vec3_min(sc_light_emission(sc_light_cast(walk.record))) < 0;
            continue;
        }
        ScLight *light = (ScLight *)change_in_place(solo, walk.record);
        light->strength = light->falloff_radius = 0;
        light->baked = false;
    }
    return reach;
}

static void use_plain_settings(ScLevel *solo, const ScLevel *level, uint8_t ambient)
{
    ScBakeSettings *settings = sc_bake_settings_new();
    settings->sun_strength = settings->ao_amount = 0;
    settings->sky_color = settings->ground_color = (ScColor){ambient, ambient, ambient};
    sc_record_unref(sc_level_swap(solo, sc_record_key(&settings->record), &settings->record));
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT_AREA)); sc_walk_next(&walk);)
        g_clear_pointer(&((ScLightArea *)change_in_place(solo, walk.record))->bake,
                        sc_record_unref);
}

ScLevel *sc_level_solo(const ScLevel *level, const GArray *keys, ScProgress *progress,
                       GError **error)
{
    g_autoptr(ScLevel) solo = sc_level_copy(level);
    bool darkens = false;
    const ScBounds reach = put_out_others(solo, level, (GArray *)keys, &darkens);
    /* A negative light shows only where there is some light to take. */
    const uint8_t ambient = darkens ? UINT8_MAX : 0;
    use_plain_settings(solo, level, ambient);
    g_autoptr(GArray) reached = g_array_sized_new(FALSE, FALSE, sizeof(ScKey), 1);
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        if (sc_bounds_overlap(reach, sc_level_bounds_of(level, walk.record)))
            g_array_append_val(reached, key);
    }
    const ScBakeOptions options = {.keys = (const ScKey *)reached->data, .key_count = reached->len};
    g_autoptr(ScBakeResult) result = sc_bake(solo, &options, progress, error);
    if (result == NULL)
        return NULL;
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScLitTile *lit = sc_bake_result_find(result, sc_record_key(walk.record));
        const size_t size =
            sc_level_mesh_of(level, walk.record)->data.vertex_count * sizeof(ScColor);
        ScTile *tile = (ScTile *)change_in_place(solo, walk.record);
        sc_bytes_take(&tile->light_frames, NULL);
        sc_bytes_take(&tile->light,
                      lit != NULL ? g_bytes_ref(lit->light)
                                  : g_bytes_new_take(
                                        memset(g_malloc(size + 1), (ambient + 1) / 2, size), size));
    }
    return g_steal_pointer(&solo);
}
