/* What the inspector shows of the selected faces: where their texture lies. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_face_section_new(ScWorkspace *workspace);
