/* Times picking, drags, a bake and the level file. Exits with 1 if a step of a drag is too slow. */
#include "bench.h"
#include "model/level-query.h"

#include <stdio.h>
#include <time.h>

static double milliseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

double thread_time(void)
{
    return milliseconds(CLOCK_THREAD_CPUTIME_ID);
}

double process_time(void)
{
    return milliseconds(CLOCK_PROCESS_CPUTIME_ID);
}

double wall_time(void)
{
    return milliseconds(CLOCK_MONOTONIC);
}

int main(void)
{
    bool quick = true;
    for (Makeup makeup = MANY_TILES; makeup <= FEW_MESHES; makeup++) {
        g_autoptr(ScLevel) level = hills_new(makeup);
        const ScLevelCounts counts = sc_level_counts(level);
        printf("%u tiles, %zu triangles, %zu vertices, %u cores\n\n", counts.tiles,
               counts.triangles, counts.vertices, g_get_num_processors());
        quick = time_gestures(level) && quick;
        time_bake(level);
        time_files(level);
        time_problems(level, makeup == MANY_TILES);
        printf("\n");
    }
    return quick ? EXIT_SUCCESS : EXIT_FAILURE;
}
