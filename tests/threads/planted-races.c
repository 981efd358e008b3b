/* Each case has a race that scripts/test-threads must see, or a clean run would prove nothing. */
#include "support/support.h"

#include "editor/threads/parallel.h"

#include <stdatomic.h>

/* Relaxed atomics make threads meet, and give them no order. */
static atomic_int arrivals;
static volatile size_t contested;

static void meet(void)
{
    atomic_fetch_add_explicit(&arrivals, 1, memory_order_relaxed);
    while (atomic_load_explicit(&arrivals, memory_order_relaxed) < 2)
        g_thread_yield();
}

static void planted_in_loop(size_t first, size_t end, gpointer data)
{
    meet();
    contested = first;
}

START_TEST(two_batches_write_one_number)
{
    sc_parallel_for(2, 1, 2, planted_in_loop, NULL, NULL, NULL);
}
END_TEST

static void planted_in_task(GTask *task, gpointer source, gpointer level, GCancellable *cancellable)
{
    meet();
    contested = sc_level_grid(level)->width;
    g_task_return_boolean(task, TRUE);
}

static void note_end(GObject *source, GAsyncResult *task, gpointer ended)
{
    *(bool *)ended = true;
}

START_TEST(a_record_changes_while_a_task_has_a_copy_of_its_level)
{
    g_autoptr(ScLevel) level = sc_level_new();
    bool ended = false;
    g_autoptr(GTask) task = g_task_new(NULL, NULL, note_end, &ended);
    g_task_set_task_data(task, sc_level_copy(level), (GDestroyNotify)sc_level_free);
    g_task_run_in_thread(task, planted_in_task);
    ((ScGrid *)sc_level_grid(level))->width = 1;
    meet();
    while (!ended)
        g_main_context_iteration(NULL, TRUE);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, two_batches_write_one_number);
    tcase_add_test(tests, a_record_changes_while_a_task_has_a_copy_of_its_level);
}
