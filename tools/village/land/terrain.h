/* The tiles of the ground and of the water. */
#pragma once

#include "site.h"

void add_ground(Site *site);
void add_water(Site *site);
