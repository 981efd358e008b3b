#include "editor/edits/carry.h"

#include "model/colors/resample.h"
#include "model/geometry/mesh-builder.h"
#include "model/level/level-query.h"

static const float plain_gain = 1;
static const ScRgba no_paint = {0};
static const ScColor plain_light = {SC_NEUTRAL_BYTE, SC_NEUTRAL_BYTE, SC_NEUTRAL_BYTE};

/* Appends frame `frame` of a layer, or if it has no such frame `count` copies of `plain`. */
static void append_layer(GByteArray *pool, GBytes *layer, size_t frame, guint count,
                         gconstpointer plain, size_t size)
{
    const guint8 *entries =
        layer ? g_bytes_get_region(layer, size, frame * count * size, count) : NULL;
    if (entries != NULL)
        g_byte_array_append(pool, entries, count * size);
    for (guint i = 0; entries == NULL && i < count; i++)
        g_byte_array_append(pool, plain, size);
}

/* One of the donors' layers, end to end for each frame; NULL if none of them has it. */
static GBytes *pool_layer(const ScLevel *level, const GArray *donors, const char *key,
                          gconstpointer plain, size_t size)
{
    const ScProperty *property = sc_record_property(SC_KIND_TILE, key);
    g_autoptr(GByteArray) pool = g_byte_array_new();
    size_t frames = 0;
    for (size_t frame = 0; frame < MAX(frames, 1); frame++) {
        for (guint i = 0; i < donors->len; i++) {
            const ScTile *donor = g_array_index(donors, ScDonor, i).tile;
            const guint count = sc_level_mesh_of(level, SC_RECORD(donor))->data.vertex_count;
            GBytes *layer = *SC_FIELD(GBytes *const, donor, property);
            const size_t own_frames = sc_bytes_size(layer) / size / count;
            frames = MAX(frames, own_frames);
            /* Where nothing flickers, each further frame is the first. */
            if (layer == NULL && g_str_equal(key, "light_frames"))
                layer = donor->light;
            append_layer(pool, layer, frame % MAX(own_frames, 1), count, plain, size);
        }
    }
    return frames > 0 ? g_byte_array_free_to_bytes(g_steal_pointer(&pool)) : NULL;
}

static void mark_new_surfaces(const ScTile *tile, const ScMesh *from, const ScMesh *to,
                              ScBlend *blends)
{
    for (guint i = 0; i < to->data.vertex_count; i++) {
        const vec3s gap = glms_vec3_sub(sc_blend_vectors(&blends[i], from->data.positions),
                                        to->data.positions[i]);
        if (glms_vec3_norm(glms_vec3_mul(gap, tile->placed.transform.scale)) > SC_CARRY_REACH)
            blends[i].unpainted = true;
    }
}

void sc_tile_carry_from(ScTile *tile, const ScMesh *mesh, const ScLevel *level,
                        const GArray *donors)
{
    sc_bytes_take(&tile->light, pool_layer(level, donors, "light", &plain_light, sizeof(ScColor)));
    sc_bytes_take(&tile->light_frames,
                  pool_layer(level, donors, "light_frames", &plain_light, sizeof(ScColor)));
    sc_bytes_take(&tile->paint_gain,
                  pool_layer(level, donors, "paint_gain", &plain_gain, sizeof plain_gain));
    sc_bytes_take(&tile->paint_color,
                  pool_layer(level, donors, "paint_color", &no_paint, sizeof no_paint));
    g_clear_pointer(&tile->scenario_light, g_ptr_array_unref);
    if (!sc_tile_has_layers(tile))
        return;
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (guint i = 0; i < donors->len; i++) {
        const ScDonor donor = g_array_index(donors, ScDonor, i);
        sc_mesh_builder_add_mesh(builder, sc_level_mesh_of(level, SC_RECORD(donor.tile)),
                                 &donor.matrix);
    }
    g_autoptr(ScMesh) pool = sc_mesh_builder_build(builder);
    if (!sc_record_finish(SC_RECORD(pool), NULL)) {
        sc_tile_clear_layers(tile);
        return;
    }
    g_autofree ScBlend *blends = sc_blends_between(&pool->data, &mesh->data);
    mark_new_surfaces(tile, pool, mesh, blends);
    sc_tile_blend_layers(tile, pool->data.vertex_count, blends, mesh->data.vertex_count);
}
