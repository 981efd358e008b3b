/* The editor as a program: one process for each window, so that a crash takes only one level. */
#pragma once

#include <adwaita.h>

/* Its window opens `path`, a level or a scene, unless that is NULL. */
AdwApplication *sc_application_new(const char *path);
/* Runs the editor until its window closes, and returns the exit status. */
int sc_application_run(const char *path);
