/* What the Inspector shows of terrains besides plain fields: their detail, and the sizes of their
 * textures. */
#pragma once

#include "app/fields/subject.h"

GtkWidget *sc_terrain_section_new(ScSubject *subject);
