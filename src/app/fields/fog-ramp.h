/* A bar that shows how a zone's fog thickens with distance. Its two ends are dragged, or moved with
 * the arrow keys: the end, or with Shift the start. */
#pragma once

#include "app/fields/subject.h"

/* For the values at detail Min or Max of a subject of zones. */
GtkWidget *sc_fog_ramp_new(ScSubject *subject, ScDetail detail);
