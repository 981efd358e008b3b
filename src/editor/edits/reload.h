/* Brings a level up to date with its sources, and keeps what was done to it here. */
#pragma once

#include "editor/document/edit.h"
#include "editor/exchange/sources.h"

/* A source that the level has lost since it was read is passed over. */
void sc_edit_reload(ScEdit *edit, const ScReload *reload);
