/* What a restless user might do next. No step waits for a job or a drag to end. */
#pragma once

#include <glib.h>

/* The file in the working folder that the steps open again. */
#define RANDOM_LEVEL "random.sconce"

/* Prints a line that says what it does. The window may be gone afterwards. */
void take_random_step(GRand *random);
/* Lets go of the mouse, cancels dialogs, and waits for the jobs. */
void settle_random_steps(void);
