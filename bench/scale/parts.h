/* What the parts of the benchmark of scale share. Each part runs in a process of its own. */
#pragma once

#include "../hills.h"
#include "../timing.h"
#include "model/display/view.h"

typedef enum {
    OPEN,
    SAVE,
    FIRST_FRAME,
    ORBIT_FRAME,
    UNCULLED_FRAME,
    BARE_FRAME,
    CLOSE_FRAME,
    UNCULLED_CLOSE_FRAME,
    FEW_SELECTED_FRAME,
    ALL_SELECTED_FRAME,
    PAINT_STEP,
    UNDO,
    CHECK,
    EXPORT,
    TASK_COUNT,
} Task;

typedef struct {
    size_t triangles;
    Time times[TASK_COUNT];
    size_t triangles_sent[TASK_COUNT]; /* the most, for frames */
    double peak_megabytes;
} Figures;

/* Opens the level at `path`, and writes files beside it. */
void time_jobs(const char *path, Figures *figures);
void time_frames(const ScLevel *level, Figures *figures);
/* The whole level in a picture of 1280 × 720, after so many degrees of an orbit. */
ScView view_of(const ScLevel *level, float degrees);

/* The least that GL needs to draw a level's textured, coloured triangles. */
typedef struct Bare Bare;
Bare *bare_new(const ScLevel *level);
void bare_draw(const Bare *bare, const ScView *view);
void bare_free(Bare *bare);

/* These two print tables, and return whether every target was met. */
bool time_window(const char *path);
bool time_idling(const char *path);
