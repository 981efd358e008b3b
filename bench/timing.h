/* Clocks, and the best of several runs. Times are in milliseconds. */
#pragma once

#include <stdbool.h>

double thread_time(void);
double process_time(void);
double wall_time(void);

typedef struct {
    double cpu, wall; /* CPU time is over all threads */
} Time;

Time now(void);
/* Keeps the time since `start` if `best` is zero or longer. */
void keep_best(Time *best, Time start);
/* The most that the process has had in memory. */
double peak_megabytes(void);

/* Prints a figure beside its limit, and returns whether it keeps to that. */
bool report_against(const char *name, double figure, double limit);
void report_heading(const char *title);
void report_time(const char *name, Time time, const char *note);
