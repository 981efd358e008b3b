#include "editor/exchange/export/batches.h"

#include "model/game/class-values.h"
#include "model/game/culling.h"
#include "model/level/level-query.h"
#include "model/level/record-title.h"

const ScPlaced *sc_batch_first(const ScExportBatch *batch)
{
    return batch->members->pdata[0];
}

bool sc_batch_is_visible(const ScExportBatch *batch)
{
    return sc_layers_of(sc_batch_first(batch))->visible;
}

const ScTile *sc_layers_of(const ScPlaced *placed)
{
    const ScTile *tile = sc_tile_or_brush(&placed->record);
    return tile != NULL ? tile : (const ScTile *)sc_record_defaults(SC_KIND_TILE);
}

const char *sc_placed_word(const ScPlaced *placed)
{
    static const char *const words[SC_KIND_COUNT] = {
        [SC_KIND_TERRAIN_CHUNK] = "terrain",
        [SC_KIND_TILE] = "tile",
        [SC_KIND_BRUSH] = "brush",
        [SC_KIND_OBJECT] = "object",
    };
    return words[placed->record.kind];
}

char *sc_placed_export_name(const ScLevel *level, const ScPlaced *placed)
{
    const ScRecord *record = &placed->record;
    if (sc_text(record->name)[0] != '\0')
        return g_strdup(record->name);
    const ScMesh *mesh = sc_level_mesh_of(level, record);
    const char *stem = sc_text(mesh != NULL ? mesh->record.name : NULL);
    if (sc_class_name_of(record) != NULL)
        stem = sc_class_name_of(record);
    return g_strdup_printf("%s_%u", stem[0] != '\0' ? stem : sc_placed_word(placed),
                           sc_record_number(record));
}

char *sc_region_export_name(int region)
{
    return region == SC_NO_REGION ? g_strdup("outside") : g_strdup_printf("region_%d", region);
}

guint sc_frame_count_of(const ScTile *layers, const ScMesh *mesh)
{
    if (mesh == NULL)
        return 1;
    return 1 + sc_bytes_size(layers->light_frames) / (mesh->data.vertex_count * sizeof(ScColor));
}

static void free_batch(gpointer data)
{
    ScExportBatch *batch = data;
    g_free(batch->name);
    g_ptr_array_unref(batch->members);
    g_free(batch);
}

/* `batch` has its frames. The name spells out all that merged tiles agree in. */
static char *merged_name(const ScExportBatch *batch, const ScTile *tile, int region)
{
    g_autofree char *stem = sc_region_export_name(region);
    GString *name = g_string_new(stem);
    g_string_append(name, tile->solid ? "_solid" : "_passable");
    g_string_append(name, tile->visible ? "" : "_invisible");
    if (batch->frame_count - batch->scenario_count > 1)
        g_string_append_printf(name, "_%u_frames", batch->frame_count - batch->scenario_count);
    if (sc_text(tile->surface)[0] != '\0')
        g_string_append_printf(name, " %s", tile->surface);
    return g_string_free(name, FALSE);
}

char *sc_merged_name(const ScExportBatch *batch, int region)
{
    return merged_name(batch, sc_layers_of(sc_batch_first(batch)), region);
}

static ScExportBatch *group_for(const ScLevel *level, const ScPlaced *placed, bool merge)
{
    const ScTile *tile = sc_tile_or_brush(&placed->record);
    ScExportBatch *batch = g_new(ScExportBatch, 1);
    *batch = (ScExportBatch){
        .region = sc_culling_region_of(level, &placed->record),
        .merged = merge && tile != NULL,
        .frame_count =
            sc_frame_count_of(sc_layers_of(placed), sc_level_mesh_of(level, &placed->record)),
        .scenario_count = tile != NULL ? sc_level_count(level, SC_KIND_SCENARIO) : 0,
        .members = g_ptr_array_new(),
    };
    batch->name = batch->merged ? merged_name(batch, tile, batch->region)
                                : sc_placed_export_name(level, placed);
    return batch;
}

GPtrArray *sc_batches_of(const ScLevel *level, bool merge)
{
    GPtrArray *batches = g_ptr_array_new_with_free_func(free_batch);
    g_autoptr(GHashTable) merged = g_hash_table_new(g_str_hash, g_str_equal);
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        const ScPlaced *placed = sc_placed_cast(walk.record);
        if (sc_brush_cast(walk.record) != NULL &&
            sc_brush_cast(walk.record)->mesh->data.triangle_count == 0)
            continue;
        ScExportBatch *batch = group_for(level, placed, merge);
        ScExportBatch *alike = batch->merged ? g_hash_table_lookup(merged, batch->name) : NULL;
        g_ptr_array_add((alike != NULL ? alike : batch)->members, (gpointer)placed);
        if (alike != NULL) {
            free_batch(batch);
            continue;
        }
        g_ptr_array_add(batches, batch);
        if (batch->merged)
            g_hash_table_insert(merged, batch->name, batch);
    }
    return batches;
}
