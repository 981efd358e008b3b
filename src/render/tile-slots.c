#include "render/tile-slots.h"

#include "model/geometry/mesh-chunks.h"
#include "model/level/level-query.h"

static void release_slot(ScTileSlot *slot)
{
    if (slot->placed == NULL)
        return;
    sc_record_unref(&slot->placed->record);
    sc_mesh_unref(slot->mesh);
    g_clear_pointer(&slot->chunks, g_array_unref);
}

ScTileSlots sc_tile_slots_new(void)
{
    return (ScTileSlots){g_array_new(FALSE, FALSE, sizeof(ScTileSlot)), g_ptr_array_new()};
}

void sc_tile_slots_clear(ScTileSlots *slots)
{
    for (guint i = 0; i < slots->list->len; i++)
        release_slot(&g_array_index(slots->list, ScTileSlot, i));
    g_array_unref(slots->list);
    g_ptr_array_unref(slots->meshes);
}

static bool same_matrix(const mat4s *a, const mat4s *b)
{
    for (int column = 0; column < 4; column++) {
        if (!glms_vec4_eqv(a->col[column], b->col[column]))
            return false;
    }
    return true;
}

static ScStaleness compare(const ScTileSlot *old, const ScTileSlot *now)
{
    if (old->mesh != now->mesh)
        return old->mesh->data.vertex_count == now->mesh->data.vertex_count
                   ? SC_STALE_ALL & ~SC_STALE_PLACE
                   : SC_STALE_ALL;
    if (old->placed == now->placed)
        return 0;
    ScStaleness stale =
        same_matrix(&old->placed->matrix, &now->placed->matrix) ? 0 : SC_STALE_VERTICES;
    if (old->hidden != now->hidden || old->mirrored != now->mirrored || old->faint != now->faint)
        stale |= SC_STALE_INDICES;
    const ScTile *is = sc_tile_or_brush(&now->placed->record);
    const ScTile *was = sc_tile_or_brush(&old->placed->record);
    /* Frozen light shows in every scenario. */
    if (is != NULL && (!sc_tile_same_layers(was, is) ||
                       (is->scenario_light != NULL && was->light_frozen != is->light_frozen)))
        stale |= SC_STALE_COLORS;
    return stale;
}

/* False for an object without a mesh. */
static bool make_slot(const ScLevel *level, const ScRecord *record, ScTileSlot *slot)
{
    const ScPlaced *placed = sc_placed_cast(record);
    const ScTile *tile = sc_tile_or_brush(record);
    const ScMesh *mesh = sc_level_mesh_of(level, record);
    if (mesh == NULL)
        return false;
    *slot = (ScTileSlot){
        .placed = sc_placed_cast(sc_record_ref(record)),
        .mesh = sc_mesh_cast(sc_record_ref(&mesh->record)),
        .key = sc_record_key(record),
        .hidden = placed->hidden,
        .mirrored = sc_matrix_is_mirrored(&placed->matrix),
        .faint = tile != NULL && !tile->visible,
        .has_light_frames = tile != NULL && sc_tile_has_light_frames(tile),
        .has_more_runs = sc_record_list_length(mesh->parts) > 1,
        .bounds = sc_bounds_transform(mesh->data.bounds, &placed->matrix),
    };
    sc_mesh_next_run(mesh, &slot->first_run);
    return true;
}

/* Takes over what still holds of the last frame's slot with the same key. */
static void inherit(ScTileSlot *slot, ScTileSlot *old)
{
    slot->stale = old->stale;
    slot->culled = old->culled;
    slot->culled_regions = old->culled_regions;
    slot->first_vertex = old->first_vertex;
    if (slot->mesh == old->mesh)
        slot->chunks = g_steal_pointer(&old->chunks);
}

/* Returns whether the level has the meshes that the last one had. The addresses of those in use
 * cannot have been reused, since slots hold them. */
static bool note_meshes(ScTileSlots *slots, const ScLevel *level)
{
    const guint count = sc_level_count(level, SC_KIND_MESH);
    bool same = slots->meshes->len == count;
    g_ptr_array_set_size(slots->meshes, (int)count);
    for (guint i = 0; i < count; i++) {
        ScRecord *mesh = (ScRecord *)sc_level_at(level, SC_KIND_MESH, i);
        same = same && slots->meshes->pdata[i] == mesh;
        slots->meshes->pdata[i] = mesh;
    }
    return same;
}

/* What a slot needs because the frame shows it in another way. */
static ScStaleness follow_frame(const ScTileSlots *slots, const ScFrame *frame, ScTileSlot *slot)
{
    const ScRecord *record = &slot->placed->record;
    const bool was_culled = slot->culled;
    const ScRegionSet were_culled = slot->culled_regions;
    slot->culled = sc_frame_culls(frame, record);
    slot->culled_regions =
        frame->culled != 0 && sc_is_culled_by_triangle(frame->level, record) ? frame->culled : 0;
    const bool triangles_differ =
        slot->culled_regions != were_culled ||
        (were_culled != 0 && (slots->regions != sc_level_regions(frame->level) ||
                              slots->grid != sc_level_grid(frame->level)));
    bool recolored = slot->has_light_frames && frame->light_frame != slots->light_frame;
    /* So much bears on an object's light, and objects are so few, that none is kept. */
    if (slot->key.kind == SC_KIND_OBJECT)
        recolored = frame->light_objects || slots->objects_lit;
    else if (!sc_scenario_blend_equal(frame->scenarios, slots->scenarios))
        recolored = true;
    else if (frame->hide_paint != slots->hide_paint)
        recolored = recolored || sc_tile_is_painted(sc_tile_or_brush(record));
    return (slot->culled != was_culled || triangles_differ ? SC_STALE_INDICES : 0) |
           (recolored ? SC_STALE_COLORS : 0);
}

ScStaleness sc_tile_slots_match(ScTileSlots *slots, const ScFrame *frame)
{
    g_autoptr(GArray) previous = slots->list;
    ScTileSlot *old = (ScTileSlot *)previous->data;
    slots->list = g_array_sized_new(FALSE, FALSE, sizeof(ScTileSlot), previous->len);
    const bool same_meshes = note_meshes(slots, frame->level);
    guint next = 0;
    ScStaleness any = 0;
    for (ScWalk walk = sc_level_walk(frame->level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        ScTileSlot slot;
        ScStaleness needs = SC_STALE_ALL;
        if (same_meshes && next < previous->len && &old[next].placed->record == walk.record) {
            slot = old[next];
            old[next++].placed = NULL;
            needs = 0;
        } else if (make_slot(frame->level, walk.record, &slot)) {
            while (next < previous->len && sc_key_rank(old[next].key) < sc_key_rank(slot.key))
                next++;
            if (next < previous->len && sc_key_equal(old[next].key, slot.key)) {
                needs = compare(&old[next], &slot);
                needs |= old[next].culled_regions != 0 ? SC_STALE_INDICES : 0;
                inherit(&slot, &old[next++]);
            }
            if (slot.chunks == NULL)
                slot.chunks = sc_mesh_chunks_new(slot.mesh);
        } else {
            continue;
        }
        needs |= follow_frame(slots, frame, &slot);
        any |= needs;
        slot.stale |= needs;
        g_array_append_val(slots->list, slot);
    }
    for (guint i = 0; i < previous->len; i++)
        release_slot(&old[i]);
    slots->regions = sc_level_regions(frame->level);
    slots->grid = sc_level_grid(frame->level);
    slots->light_frame = frame->light_frame;
    slots->scenarios = frame->scenarios;
    slots->hide_paint = frame->hide_paint;
    slots->objects_lit = frame->light_objects;
    return previous->len != slots->list->len ? any | SC_STALE_INDICES : any;
}
