/* A reload keeps the level's copy of a texture whose file it cannot read. */
#pragma once

#include "editor/exchange/import.h"

/* Makes `fresh`, a new import of `record`'s source, as it would be if those files were there. */
bool sc_restore_missing_textures(ScImport *fresh, const ScLevel *level,
                                 const ScImportRecord *record, GError **error);
