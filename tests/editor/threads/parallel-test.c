#include "support/support.h"

#include "editor/threads/parallel.h"

#define ITEMS 1001
#define BATCH 10

typedef struct {
    int visits[ITEMS];
    ScProgress *to_cancel; /* by the batch that starts at item 500 */
} Tally;

static void visit(size_t first, size_t end, gpointer data)
{
    Tally *tally = data;
    for (size_t i = first; i < end; i++)
        g_atomic_int_inc(&tally->visits[i]);
    if (first == 500)
        sc_progress_cancel(tally->to_cancel);
}

START_TEST(every_item_is_done_once)
{
    Tally tally = {0};
    ck_assert(sc_parallel_for(ITEMS, BATCH, _i, visit, &tally, NULL, NULL));
    ck_assert(sc_parallel_for(0, BATCH, _i, visit, &tally, NULL, NULL));
    for (int i = 0; i < ITEMS; i++)
        ck_assert_int_eq(tally.visits[i], 1);
}
END_TEST

START_TEST(cancelling_stops_after_the_batch)
{
    g_autoptr(ScProgress) progress = sc_progress_new();
    g_autoptr(GError) error = NULL;
    Tally tally = {.to_cancel = progress};
    ck_assert(!sc_parallel_for(ITEMS, BATCH, 1, visit, &tally, progress, &error));
    ck_assert(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
    ck_assert_int_eq(tally.visits[509], 1);
    ck_assert_int_eq(tally.visits[510], 0);
    ck_assert_double_eq_tol(sc_progress_fraction(progress), 510.0 / ITEMS, 1e-3);
}
END_TEST

START_TEST(progress_never_goes_back_or_past_the_end)
{
    g_autoptr(ScProgress) progress = sc_progress_new();
    sc_progress_set(progress, 0.5);
    sc_progress_set(progress, 0.25);
    sc_progress_set(progress, NAN);
    ck_assert_double_eq(sc_progress_fraction(progress), 0.5);
    sc_progress_set(progress, 7);
    ck_assert_double_eq(sc_progress_fraction(progress), 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_item_is_done_once, 0, 5);
    tcase_add_test(tests, cancelling_stops_after_the_batch);
    tcase_add_test(tests, progress_never_goes_back_or_past_the_end);
}
