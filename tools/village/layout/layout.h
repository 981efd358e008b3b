/* What stands on the island. Plants come last, and fill the ground that is left. */
#pragma once

#include "site.h"

void add_houses(Site *site);
void add_places(Site *site);
void add_plants(Site *site);
/* With the player start and the other objects. */
void add_zones(Site *site);
/* Returns its mesh. */
ScId add_sky(Site *site, ScColor horizon);
