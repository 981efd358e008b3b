/* The sky from above, with a sun to drag: north is up, the rim is the horizon. */
#pragma once

#include "app/fields/subject.h"

/* For a subject of bake settings. */
GtkWidget *sc_sun_dial_new(ScSubject *subject);
