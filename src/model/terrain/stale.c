#include "model/terrain/stale.h"

#include "model/terrain/cuts.h"

/* In squares. A height chooses the diagonals of the squares up to two away, and where those are cut
 * decides the corners of the next. */
#define HEIGHT_REACH 3
#define CUT_REACH 2

typedef struct {
    const ScTerrain *terrain;
    bool *stale;
} Marks;

static void mark(Marks *marks, ScTerrainRange squares)
{
    const ScTerrain *terrain = marks->terrain;
    if (squares.first_x > squares.last_x || squares.first_z > squares.last_z)
        return;
    if (marks->stale == NULL)
        marks->stale = g_new0(bool, sc_terrain_chunk_count(terrain));
    const int size = terrain->chunk_size;
    const int across = sc_terrain_chunks_along(terrain, terrain->columns);
    for (int row = MAX(squares.first_z, 0) / size;
         row <= MIN(squares.last_z, terrain->rows - 2) / size; row++) {
        for (int column = MAX(squares.first_x, 0) / size;
             column <= MIN(squares.last_x, terrain->columns - 2) / size; column++)
            marks->stale[row * across + column] = true;
    }
}

static void mark_differences(Marks *marks, const ScTerrain *before)
{
    const ScTerrain *now = marks->terrain;
    const struct {
        const ScPages *before, *now;
        size_t entry_size;
        bool of_squares;
        int reach;
    } arrays[] = {
        {before->heights, now->heights, sizeof(float), false, HEIGHT_REACH},
        {before->blend_materials, now->blend_materials, 1, false, 1},
        {before->blend_amounts, now->blend_amounts, 1, false, 1},
        {before->square_materials, now->square_materials, 1, true, 0},
        {before->square_flags, now->square_flags, 1, true, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        const size_t entry = arrays[i].entry_size;
        const int across = now->columns - arrays[i].of_squares;
        const size_t size = entry * across * (now->rows - arrays[i].of_squares);
        const int back = arrays[i].reach;
        const int on = back - !arrays[i].of_squares;
        for (size_t at = 0;
             (at = sc_pages_next_difference(arrays[i].before, arrays[i].now, size, at)) < size;
             at += entry - at % entry) {
            const int x = (int)(at / entry % across);
            const int z = (int)(at / entry / across);
            mark(marks, (ScTerrainRange){x - back, z - back, x + on, z + on});
        }
    }
}

/* A slot that is added shows only where the arrays have changed too. */
static bool look_alike(const ScTerrain *before, const ScTerrain *now)
{
    const guint common =
        MIN(sc_record_list_length(before->materials), sc_record_list_length(now->materials));
    for (guint slot = 0; slot < MAX(common, 1); slot++) {
        if (!sc_record_equal(&sc_terrain_slot(before, slot)->record,
                             &sc_terrain_slot(now, slot)->record))
            return false;
    }
    return before->spacing == now->spacing && before->smooth == now->smooth;
}

static void mark_box(Marks *marks, const ScTerrain *as_placed, ScBounds box)
{
    mark(marks, sc_terrain_squares_in(as_placed, sc_terrain_own_box(as_placed, box), CUT_REACH));
}

static bool stand_alike(const ScPlaced *a, const ScPlaced *b)
{
    return sc_transform_equal(&a->transform, &b->transform) &&
           a->record.parent == b->record.parent && a->record.excluded == b->record.excluded;
}

/* All of its cuts if the terrain has moved, and else those that a changed brush may line. */
static void mark_cuts(Marks *marks, const ScLevel *level, const ScTerrain *as_placed, bool moved,
                      const GPtrArray *brushes)
{
    ScBounds added = sc_bounds_empty();
    for (guint i = 0; i < brushes->len; i++) {
        const ScBrush *brush = brushes->pdata[i];
        if (sc_brush_cuts_terrain(brush, as_placed))
            mark_box(marks, as_placed, brush->bounds);
        else if (brush->tile.placed.record.parent == as_placed->tile.placed.record.parent)
            added = sc_bounds_union(added, brush->bounds);
    }
    const ScKinds kinds = moved || !sc_bounds_is_empty(added) ? SC_KIND_BIT(SC_KIND_BRUSH) : 0;
    for (ScWalk walk = sc_level_walk_all(level, kinds); sc_walk_next(&walk);) {
        const ScBrush *brush = sc_brush_cast(walk.record);
        if (sc_brush_cuts_terrain(brush, as_placed) &&
            (moved || sc_bounds_overlap(sc_bounds_grow(added, as_placed->spacing), brush->bounds)))
            mark_box(marks, as_placed, brush->bounds);
    }
}

bool *sc_terrain_stale_chunks(const ScLevel *level, const ScTerrain *before, const ScTerrain *now,
                              const GPtrArray *brushes)
{
    Marks marks = {now};
    if (!look_alike(before, now)) {
        mark(&marks, (ScTerrainRange){0, 0, now->columns, now->rows});
        return marks.stale;
    }
    mark_differences(&marks, before);
    const bool moved = !stand_alike(&before->tile.placed, &now->tile.placed);
    mark_cuts(&marks, level, now, moved, brushes);
    if (moved)
        mark_cuts(&marks, level, before, moved, brushes);
    return marks.stale;
}
