/* Runs the real window, and finds the longest that one turn of the main loop keeps its thread. */
#pragma once

#include "app/viewport/viewport.h"

typedef struct {
    GtkWidget *window;
    ScWorkspace *workspace;
    ScViewport *viewport;
    const char *path; /* of the level that is worked on */
} Session;

/* With an empty level. Exits if there is no display. */
Session session_open(const char *path);
void activate(const Session *session, const char *action);
void open_level(const Session *session);
void raise_panel(const Session *session, const char *id);

/* What is done between these two counts as one turn, as the handling of an event would. */
void turn_begin(void);
void turn_end(void);
/* Runs the main loop until the viewport has drawn again. */
void await_frame(const Session *session);
/* Runs it until no job is left, and all threads have been quiet for so long. */
void await_rest(const Session *session, guint milliseconds);
/* Runs it for so long. */
void run_for(guint milliseconds);
/* The longest turn since the last call, in ms of the thread's CPU time outside GL's drawing. */
double take_longest_turn(void);
