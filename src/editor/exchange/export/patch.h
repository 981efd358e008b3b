/* Exports that start from the file that a level was imported from, and change what was edited. */
#pragma once

#include "editor/exchange/export/exporter.h"
#include "model/level/level.h"

/* One thing that the format cannot hold, with all the records that it is true of. */
typedef struct {
    char *text;
    GArray *causes; /* ScKey; may be empty */
    bool refuses;   /* if not, it is a remark: the copy is written, and holds the nearest thing */
    bool can_fit;
} ScPatchFault;

struct ScPatch {
    const ScLevel *level; /* as authored; what is `excluded` counts as deleted */
    GBytes *original;
    size_t changes;    /* how many things the exporter has written */
    GPtrArray *faults; /* ScPatchFault */
    GHashTable *faults_by_text, *fitted;
    ScPatchFault *last;
};

/* The first import that keeps its file, or NULL. */
const ScImportRecord *sc_level_original(const ScLevel *level);

/* For a level that has an original. */
ScPatch *sc_patch_new(const ScLevel *level);
void sc_patch_free(ScPatch *patch);

/* These three are for exporters. With a `cause`, the text follows its name and a colon. */
void sc_patch_refuse(ScPatch *patch, const ScRecord *cause, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void sc_patch_remark(ScPatch *patch, const ScRecord *cause, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Offers a fix for the last fault: a copy of its cause, to be changed so that it can be held.
 * Asking twice gives the same copy. */
ScRecord *sc_patch_fit(ScPatch *patch, const ScRecord *cause);

/* That copy, or NULL. */
const ScRecord *sc_patch_fitted(const ScPatch *patch, const ScRecord *record);
/* The whole message, with the name of the first cause and the number of the others. */
char *sc_patch_describe(const ScPatch *patch, const ScPatchFault *fault);
guint sc_patch_count(const ScPatch *patch, bool refusing);
/* Fails, and names them, if any fault refuses. */
bool sc_patch_check(const ScPatch *patch, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPatch, sc_patch_free)
