#include "editor/document/history.h"

typedef struct {
    ScEdit *edit;
    size_t bytes;
    ScRevision result;
} Step;

struct ScHistory {
    GArray *steps; /* Step */
    guint position;
    size_t bytes, limit;
    ScRevision base; /* with every step undone */
    ScRevision newest;
};

static Step *step_at(const ScHistory *history, guint index)
{
    return &g_array_index(history->steps, Step, index);
}

static void drop_steps(ScHistory *history, guint first, guint count)
{
    for (guint i = first; i < first + count; i++) {
        history->bytes -= step_at(history, i)->bytes;
        sc_edit_free(step_at(history, i)->edit);
    }
    if (count > 0)
        g_array_remove_range(history->steps, first, count);
}

ScHistory *sc_history_new(void)
{
    ScHistory *history = g_new0(ScHistory, 1);
    history->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    history->limit = SC_DEFAULT_HISTORY_BYTES;
    sc_history_clear(history);
    return history;
}

void sc_history_free(ScHistory *history)
{
    sc_history_clear(history);
    g_array_unref(history->steps);
    g_free(history);
}

void sc_history_clear(ScHistory *history)
{
    drop_steps(history, 0, history->steps->len);
    history->position = 0;
    history->base = ++history->newest;
}

GPtrArray *sc_history_take_steps(ScHistory *history)
{
    GPtrArray *edits = g_ptr_array_new_with_free_func((GDestroyNotify)sc_edit_free);
    for (guint i = 0; i < history->steps->len; i++)
        g_ptr_array_add(edits, g_steal_pointer(&step_at(history, i)->edit));
    sc_history_clear(history);
    return edits;
}

static void trim(ScHistory *history)
{
    while (history->bytes > history->limit && history->position > 1) {
        history->base = step_at(history, 0)->result;
        drop_steps(history, 0, 1);
        history->position--;
    }
}

void sc_history_set_limit(ScHistory *history, size_t bytes)
{
    history->limit = bytes;
    trim(history);
}

size_t sc_history_bytes(const ScHistory *history)
{
    return history->bytes;
}

/* A step holds the old records or the new ones by turns, and they differ in size. */
static void weigh(ScHistory *history, Step *step, const ScLevel *level)
{
    history->bytes -= step->bytes;
    step->bytes = sc_edit_pack(step->edit, level);
    history->bytes += step->bytes;
}

void sc_history_push(ScHistory *history, ScEdit *edit, const ScLevel *level)
{
    drop_steps(history, history->position, history->steps->len - history->position);
    Step step = {.edit = edit, .result = ++history->newest};
    weigh(history, &step, level);
    g_array_append_val(history->steps, step);
    history->position++;
    trim(history);
}

void sc_history_join_last(ScHistory *history, const ScLevel *level)
{
    g_assert(history->position >= 2 && history->position == history->steps->len);
    const Step *last = step_at(history, --history->position);
    Step *step = step_at(history, history->position - 1);
    sc_edit_absorb(step->edit, last->edit);
    step->result = last->result;
    drop_steps(history, history->position, 1);
    weigh(history, step, level);
}

static const ScEdit *swap_step(ScHistory *history, guint index, ScLevel *level)
{
    Step *step = step_at(history, index);
    sc_edit_swap(step->edit, level);
    weigh(history, step, level);
    return step->edit;
}

const ScEdit *sc_history_undo(ScHistory *history, ScLevel *level)
{
    return history->position > 0 ? swap_step(history, --history->position, level) : NULL;
}

const ScEdit *sc_history_redo(ScHistory *history, ScLevel *level)
{
    const bool possible = history->position < history->steps->len;
    return possible ? swap_step(history, history->position++, level) : NULL;
}

guint sc_history_length(const ScHistory *history)
{
    return history->steps->len;
}

guint sc_history_position(const ScHistory *history)
{
    return history->position;
}

const char *sc_history_name(const ScHistory *history, guint step)
{
    g_assert(step < history->steps->len);
    return sc_edit_name(step_at(history, step)->edit);
}

ScRevision sc_history_revision(const ScHistory *history)
{
    return history->position > 0 ? step_at(history, history->position - 1)->result : history->base;
}

ScRevision sc_history_revision_after(const ScHistory *history, guint step)
{
    g_assert(step < history->steps->len);
    return step_at(history, step)->result;
}
