/* The test behind the mesh-coarse problem, which subdividing must satisfy too. */
#pragma once

#include "model/geometry/facet.h"
#include "model/records/light.h"

/* Whether the local light's pool can fall between the corners. `mirrored` turns the facet over. */
bool sc_facet_is_coarse_for(const ScFacet *facet, bool mirrored, const ScLight *lamp);
