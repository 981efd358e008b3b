/* Runs the real window inside the test, works it with real mouse and key events, and looks at what
 * that did. Each step returns once the window has caught up and its jobs are done. */
#pragma once

#include "app/viewport/viewport.h"
#include "app/window/screen.h"

/* Opens the window on a file, or on a new level for NULL. */
void open_window(const char *path);
/* Saves `level` under a name in the working folder, frees it, and opens the window on it. */
void open_window_on(ScLevel *level, const char *name);

/* NULL once it has closed. */
GtkWindow *the_window(void);
ScWorkspace *the_workspace(void);
ScViewport *the_viewport(void);
const ScLevel *the_level(void);
guint count_of(ScKind kind);
guint undo_steps(void);

void settle(void);
/* Waits for one frame, and not for jobs. */
void catch_up(void);
/* These two do not wait. The second is false for a widget that nothing scrolls. */
void move_to(GtkWidget *target, double x, double y);
bool scroll_to(GtkWidget *target);

/* The widget on screen with this name, or NULL. "a/b" is a `b` inside an `a`, and "b#2" the third
 * `b`. A widget also goes by its type's name, and a label by its text. */
GtkWidget *find_widget(const char *path);
/* Waits for it. */
GtkWidget *widget(const char *path);

/* Names of keys as xdotool has them, separated by spaces. */
void press(const char *keys);
void type_text(const char *text);
/* Scrolls the widget into view first. */
void click(const char *path);
/* From and to shares of the widget's width. */
void drag_across(const char *path, double from, double to);
/* Replaces an entry's text, and presses Enter. */
void enter(const char *path, const char *text);
void raise_panel(const char *id);

/* These take places in the level, and work in the current pane. */
void point_at(vec3s place);
void click_at(vec3s place);
void drag(vec3s from, vec3s to);

/* The heading of the message dialog that is up, or "". */
const char *dialog_heading(void);
/* Waits for the dialog with this heading, and clicks a button. */
void answer(const char *heading, const char *button);
/* Waits for the file chooser, and gives it a path from the working folder. */
void choose_file(const char *name);
