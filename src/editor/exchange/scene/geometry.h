/* A scene's mesh as a soup. */
#pragma once

#include "editor/exchange/scene/primitive.h"
#include "editor/exchange/soup.h"

/* Clean triangles with normals. `name` is for notes. */
ScSoup *sc_geometry_read(ScSource *source, const ScSourceMesh *mesh, const char *name);

/* sc_soup_clean(), with notes of what it drops. */
void sc_geometry_clean(ScSource *source, ScSoup *soup);
