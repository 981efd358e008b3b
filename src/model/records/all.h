/* Every kind of record. */
#pragma once

#include "model/records/bake-settings.h"
#include "model/records/brush.h"
#include "model/records/effects.h"
#include "model/records/group.h"
#include "model/records/import.h"
#include "model/records/light-area.h"
#include "model/records/light.h"
#include "model/records/material.h"
#include "model/records/mesh.h"
#include "model/records/object.h"
#include "model/records/profile.h"
#include "model/records/regions.h"
#include "model/records/settings.h"
#include "model/records/terrain.h"
#include "model/records/tile.h"
#include "model/records/zone.h"
