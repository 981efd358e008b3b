/* The hierarchy of a source as groups of the level. */
#pragma once

#include "editor/exchange/scene/source.h"

/* Puts the source's members, which stay where they are, into a group for each node that holds
 * several things. */
bool sc_grouping_import(ScSource *source, GError **error);
