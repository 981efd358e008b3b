/* The inspector's row that names the materials of the selected tiles. */
#pragma once

#include "app/fields/subject.h"

GtkWidget *sc_piece_materials_new(ScSubject *subject);
