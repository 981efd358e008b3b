/* What stands on the island. Plants come last, and fill the ground that is left. */
#pragma once

#include "site.h"

void add_houses(Site *site);
void add_places(Site *site);
void add_plants(Site *site);
