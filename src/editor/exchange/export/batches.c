#include "editor/exchange/export/batches.h"

#include "model/game/class-values.h"
#include "model/game/culling.h"
#include "model/geometry/mesh-builder.h"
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

ScExportBatch *sc_batches_add_like(GPtrArray *batches, const ScExportBatch *like, int region)
{
    ScExportBatch *batch = g_memdup2(like, sizeof *like);
    batch->name = sc_merged_name(like, region);
    batch->region = region;
    batch->members = g_ptr_array_new();
    g_ptr_array_add(batches, batch);
    return batch;
}

void sc_batch_add_tile(ScExportBatch *batch, ScLevel *level, const ScTile *like, const ScMesh *mesh,
                       mat4s matrix, const GArray *finals)
{
    const guint count = mesh->data.vertex_count;
    ScTile *tile = sc_tile_new();
    tile->placed.record.id = sc_level_free_id(level, SC_KIND_TILE);
    tile->placed.matrix = matrix;
    tile->visible = like->visible;
    tile->solid = like->solid;
    tile->casts_shadow = like->casts_shadow;
    sc_text_set(&tile->surface, like->surface);
    tile->divided = (ScMesh *)sc_record_ref(&mesh->record);
    tile->light = g_bytes_new(finals->data, count * sizeof(ScColor));
    if (finals->len > count)
        tile->light_frames = g_bytes_new(&g_array_index(finals, ScColor, count),
                                         (finals->len - count) * sizeof(ScColor));
    sc_level_swap(level, sc_record_key(SC_RECORD(tile)), SC_RECORD(tile));
    g_ptr_array_add(batch->members, tile);
}

/* A brush on its way into several regions. */
typedef struct {
    const ScTile *tile;
    const ScMesh *mesh;
    const int *regions;   /* of each triangle */
    const ScRgba *finals; /* one frame after the other */
} Split;

static bool add_piece(ScLevel *level, ScExportBatch *batch, const Split *split, GError **error)
{
    const guint count = split->mesh->data.vertex_count;
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autofree uint32_t *made = g_new0(uint32_t, count); /* a new index + 1 */
    for (ScMeshRun run = {0}; sc_mesh_next_run(split->mesh, &run);) {
        for (guint i = 0; i < run.triangle_count; i++) {
            if (split->regions[run.first_triangle + i] != batch->region)
                continue;
            const uint32_t *corners = run.indices + 3 * (size_t)i;
            for (const uint32_t *corner = corners; corner < corners + 3; corner++) {
                if (made[*corner] != 0)
                    continue;
                ScVertex vertex = sc_mesh_vertex(split->mesh, *corner);
                vertex.color = SC_NEUTRAL_RGBA;
                vertex.color.a = split->finals[*corner].a;
                made[*corner] = sc_mesh_builder_add_vertex(builder, vertex) + 1;
                g_array_append_vals(sources, corner, 1);
            }
            sc_mesh_builder_add_triangle(builder, run.material, made[corners[0]] - 1,
                                         made[corners[1]] - 1, made[corners[2]] - 1);
        }
    }
    g_autoptr(GArray) finals = g_array_new(FALSE, FALSE, sizeof(ScColor));
    for (size_t i = 0; i < (size_t)sources->len * batch->frame_count; i++) {
        const ScRgba final = split->finals[i / sources->len * count +
                                           g_array_index(sources, uint32_t, i % sources->len)];
        g_array_append_val(finals, ((ScColor){final.r, final.g, final.b}));
    }
    g_autoptr(ScMesh) mesh = sc_mesh_builder_build(builder);
    if (!sc_record_finish(&mesh->record, error))
        return false;
    sc_batch_add_tile(batch, level, split->tile, mesh, split->tile->placed.matrix, finals);
    return true;
}

static ScExportBatch *batch_like(GPtrArray *batches, const ScExportBatch *like, int region)
{
    g_autofree char *name = sc_merged_name(like, region);
    for (guint i = 0; i < batches->len; i++) {
        ScExportBatch *batch = batches->pdata[i];
        if (batch->merged && g_str_equal(batch->name, name))
            return batch;
    }
    return sc_batches_add_like(batches, like, region);
}

static bool split_brush(ScLevel *level, GPtrArray *batches, const ScExportBatch *own,
                        const ScTile *tile, GError **error)
{
    const ScMesh *mesh = sc_level_mesh_of(level, SC_RECORD(tile));
    const size_t count = mesh->data.vertex_count;
    g_autofree ScRgba *finals = g_new(ScRgba, count * own->frame_count);
    for (guint frame = 0; frame < own->frame_count; frame++)
        sc_tile_final_colors(tile, mesh, frame, finals + frame * count);
    g_autofree int *regions = g_new(int, mesh->data.triangle_count);
    bool used[SC_REGION_COUNT + 1] = {0};
    for (guint i = 0; i < mesh->data.triangle_count; i++) {
        regions[i] = sc_region_at(level, sc_triangle_anchor(&tile->placed, mesh, i));
        used[regions[i] - SC_NO_REGION] = true;
    }
    const Split split = {tile, mesh, regions, finals};
    for (int region = SC_NO_REGION; region < SC_REGION_COUNT; region++) {
        if (used[region - SC_NO_REGION] &&
            !add_piece(level, batch_like(batches, own, region), &split, error))
            return false;
    }
    return true;
}

bool sc_batches_split_brushes(ScLevel *level, GPtrArray *batches, GError **error)
{
    for (guint i = batches->len; i-- > 0;) {
        const ScExportBatch *batch = batches->pdata[i];
        if (!batch->merged || batch->region != SC_NO_REGION)
            continue;
        for (guint each = batch->members->len; each-- > 0;) {
            const ScRecord *record = batch->members->pdata[each];
            if (!sc_is_culled_by_triangle(level, record))
                continue;
            if (!split_brush(level, batches, batch, sc_tile_or_brush(record), error))
                return false;
            g_ptr_array_remove_index(batch->members, each);
            sc_record_unref(sc_level_swap(level, sc_record_key(record), NULL));
        }
        if (batch->members->len == 0)
            g_ptr_array_remove_index(batches, i);
    }
    return true;
}
