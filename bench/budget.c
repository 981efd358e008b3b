/* Times the budget of the given levels on each console. Exits with 1 if one takes too long. */
#include "editor/budget/budget.h"
#include "editor/files/level-file.h"
#include "timing.h"

#include <stdio.h>

#define TIME_LIMIT 2000

static bool measure(const ScLevel *level, ScPlatform platform, GError **error)
{
    Time time = {0};
    const Time start = now();
    g_autoptr(ScBudget) budget = sc_budget_new(level, (ScBudgetRequest){platform}, NULL, error);
    keep_best(&time, start);
    if (budget == NULL)
        return false;
    printf("%s: %zu triangles in %u views, %u at the 95th percentile; %.0f ms of CPU time\n",
           sc_record_property(SC_KIND_PROFILE, "platform")->choices[platform].word,
           budget->triangles, budget->views.counts->len, budget->views.p95, time.cpu);
    return report_against("ms by the clock", time.wall, TIME_LIMIT);
}

int main(int argc, char **argv)
{
    bool met = true;
    for (int i = 1; i < argc; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(ScLevel) level = sc_level_open(argv[i], &error);
        printf("\n%s\n", argv[i]);
        for (ScPlatform each = SC_PLATFORM_PS1; error == NULL && each < SC_PLATFORM_COUNT; each++)
            met = measure(level, each, &error) && met;
        if (error != NULL)
            g_printerr("%s\n", error->message);
        met = met && error == NULL;
    }
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
