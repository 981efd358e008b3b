/* Edits that a level's exporter cannot write into a copy of its original. */
#include "editor/problems/problems-private.h"

#include "editor/exchange/export.h"
#include "editor/exchange/export/patch.h"

#include <glib/gi18n.h>

/* NULL for a level without an original. */
static ScPatch *try_patch(const ScLevel *level)
{
    const ScExporter *exporter = sc_exporter_of_original(level);
    if (exporter == NULL)
        return NULL;
    ScPatch *patch = sc_patch_new(level);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) copy = exporter->patch(patch, &error);
    if (copy == NULL)
        sc_patch_refuse(patch, NULL, _("The level’s copy of its original is damaged: %s"),
                        error->message);
    return patch;
}

static void find(const ScLevel *level, ScProblemSearch *search, bool refusing)
{
    g_autoptr(ScPatch) patch = try_patch(level);
    for (guint i = 0; patch != NULL && i < patch->faults->len; i++) {
        const ScPatchFault *fault = patch->faults->pdata[i];
        if (fault->refuses != refusing)
            continue;
        g_autofree char *text = sc_patch_describe(patch, fault);
        ScProblem *problem = sc_report(search, NULL, "%s", text);
        g_array_append_vals(problem->causes, fault->causes->data, fault->causes->len);
        problem->fix_label = fault->can_fit ? _("Make It Fit") : NULL;
    }
}

static void find_refused(const ScLevel *level, ScProblemSearch *search)
{
    find(level, search, true);
}

static void find_inexact(const ScLevel *level, ScProblemSearch *search)
{
    find(level, search, false);
}

static void fit(ScEdit *edit, const ScProblem *problem)
{
    const ScLevel *level = sc_edit_level(edit);
    g_autoptr(ScPatch) patch = try_patch(level);
    for (guint i = 0; i < problem->causes->len; i++) {
        const ScRecord *record = sc_level_find(level, g_array_index(problem->causes, ScKey, i));
        const ScRecord *fitted = sc_patch_fitted(patch, record);
        for (const ScProperty *each = sc_record_type(record->kind)->properties;
             fitted != NULL && each->key; each++) {
            if (!sc_property_equal(each, fitted, record))
                sc_property_copy(each, fitted, sc_edit_change(edit, record));
        }
    }
}

const ScProblemRule sc_rule_export_refused = {"export-refused", SC_SEVERITY_WARNING, find_refused,
                                              fit};
const ScProblemRule sc_rule_export_inexact = {"export-inexact", SC_SEVERITY_INFO, find_inexact,
                                              fit};
