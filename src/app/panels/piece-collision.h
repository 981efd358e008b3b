/* The inspector's field for how the pieces of the selected tiles collide, wherever they stand. */
#pragma once

#include "app/fields/subject.h"

GtkWidget *sc_piece_collision_new(ScSubject *tiles);
