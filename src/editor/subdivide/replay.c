/* A tile gets the same triangles only if its splits come in the same order, and those on its border
 * are its neighbours' too. So a split waits until it is the next one of every tile that it cuts. */
#include "editor/subdivide/replay.h"

typedef struct {
    const ScMesh *old; /* with the splits to make; NULL if there are none, or it has gone astray */
    bool waiting;
} Replay;

typedef struct {
    ScSplitMesh *split_mesh;
    Replay *replays; /* for each piece */
    GArray *sharers; /* guint */
} Work;

typedef struct {
    guint ends[2]; /* points */
    float share;
} Step;

static bool next_step(const Work *work, guint index, Step *step)
{
    const ScSplitPiece *piece = sc_split_mesh_piece(work->split_mesh, index);
    const ScMesh *old = work->replays[index].old;
    if (old == NULL || piece->splits->len >= sc_bytes_size(old->splits) / sizeof(ScSplit))
        return false;
    const ScSplit split =
        ((const ScSplit *)g_bytes_get_data(old->splits, NULL))[piece->splits->len];
    for (int i = 0; i < 2; i++)
        step->ends[i] = sc_split_mesh_point_at(
            work->split_mesh, sc_matrix_point(&piece->tile->placed.matrix,
                                              old->data.positions[sc_split_end(split, i)]));
    step->share = sc_split_share(split);
    return true;
}

static bool has_same_edge(const Step *a, const Step *b)
{
    return MIN(a->ends[0], a->ends[1]) == MIN(b->ends[0], b->ends[1]) &&
           MAX(a->ends[0], a->ends[1]) == MAX(b->ends[0], b->ends[1]);
}

/* A piece on the step's edge that has another split to make first, or else `index`. Of two that
 * would wait for each other, because one has moved since, the other gives up. */
static guint piece_to_wait_for(const Work *work, guint index, const Step *step)
{
    sc_split_mesh_sharers(work->split_mesh, step->ends, work->sharers);
    for (guint i = 0; i < work->sharers->len; i++) {
        const guint other =
            sc_split_mesh_triangle(work->split_mesh, g_array_index(work->sharers, guint, i))->piece;
        Step others;
        if (!next_step(work, other, &others) || has_same_edge(step, &others))
            continue;
        if (!work->replays[other].waiting)
            return other;
        work->replays[other].old = NULL;
    }
    return index;
}

/* Makes the next split of a piece, after those of others that must come before it. */
static void advance(const Work *work, guint first, size_t *room)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_append_val(stack, first);
    while (stack->len > 0) {
        const guint index = g_array_index(stack, guint, stack->len - 1);
        Replay *replay = &work->replays[index];
        const GArray *splits = sc_split_mesh_piece(work->split_mesh, index)->splits;
        const guint made = splits->len;
        Step step;
        replay->waiting = true;
        if (next_step(work, index, &step)) {
            const guint other = piece_to_wait_for(work, index, &step);
            if (other != index) {
                g_array_append_val(stack, other);
                continue;
            }
            sc_split_mesh_split(work->split_mesh, step.ends, step.share, room);
        }
        replay->old = splits->len > made ? replay->old : NULL;
        replay->waiting = false;
        g_array_set_size(stack, stack->len - 1);
    }
}

void sc_replay_frozen_splits(const ScLevel *before, ScSplitMesh *split_mesh, size_t *room)
{
    const guint count = sc_split_mesh_piece_count(split_mesh);
    g_autofree Replay *replays = g_new0(Replay, count);
    g_autoptr(GArray) sharers = g_array_new(FALSE, FALSE, sizeof(guint));
    const Work work = {split_mesh, replays, sharers};
    for (guint i = 0; i < count; i++) {
        const ScTile *tile = sc_split_mesh_piece(split_mesh, i)->tile;
        if (tile->light_frozen)
            replays[i].old =
                sc_tile_or_brush(sc_level_find(before, sc_record_key(SC_RECORD(tile))))->divided;
    }
    for (guint i = 0; i < count; i++) {
        while (replays[i].old != NULL)
            advance(&work, i, room);
    }
}
