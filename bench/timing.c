#include "timing.h"

#include <glib.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

static double milliseconds(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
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

Time now(void)
{
    return (Time){process_time(), wall_time()};
}

void keep_best(Time *best, Time start)
{
    const Time end = now();
    const Time taken = {end.cpu - start.cpu, end.wall - start.wall};
    *best =
        best->wall == 0 ? taken : (Time){MIN(best->cpu, taken.cpu), MIN(best->wall, taken.wall)};
}

double peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

bool report_against(const char *name, double figure, double limit)
{
    printf("%-46s %8.2f  at most %g%s\n", name, figure, limit, figure <= limit ? "" : "  MISSED");
    fflush(stdout);
    return figure <= limit;
}

void report_heading(const char *title)
{
    printf("\n%-36s %8s %8s\n", title, "CPU", "clock");
}

void report_time(const char *name, Time time, const char *note)
{
    printf("%-36s %8.1f %8.1f  %s\n", name, time.cpu, time.wall, note);
    fflush(stdout);
}
