#include "editor/exchange/export/patch.h"

#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define MAX_NAMED_FAULTS 10

const ScImportRecord *sc_level_original(const ScLevel *level)
{
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_IMPORT)); sc_walk_next(&walk);) {
        if (sc_import_record_cast(walk.record)->original != NULL)
            return sc_import_record_cast(walk.record);
    }
    return NULL;
}

static void free_fault(gpointer data)
{
    ScPatchFault *fault = data;
    g_free(fault->text);
    g_array_unref(fault->causes);
    g_free(fault);
}

ScPatch *sc_patch_new(const ScLevel *level)
{
    ScPatch *patch = g_new(ScPatch, 1);
    *patch = (ScPatch){
        .level = level,
        .original = sc_level_original(level)->original,
        .faults = g_ptr_array_new_with_free_func(free_fault),
        .faults_by_text = g_hash_table_new(g_str_hash, g_str_equal),
        .fitted = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sc_record_unref),
    };
    return patch;
}

void sc_patch_free(ScPatch *patch)
{
    g_hash_table_unref(patch->fitted);
    g_hash_table_unref(patch->faults_by_text);
    g_ptr_array_unref(patch->faults);
    g_free(patch);
}

/* Takes over `text`. */
static void add_fault(ScPatch *patch, const ScRecord *cause, char *text, bool refuses)
{
    ScPatchFault *fault = g_hash_table_lookup(patch->faults_by_text, text);
    if (fault != NULL) {
        g_free(text);
    } else {
        fault = g_new(ScPatchFault, 1);
        *fault = (ScPatchFault){text, g_array_new(FALSE, FALSE, sizeof(ScKey)), refuses};
        g_ptr_array_add(patch->faults, fault);
        g_hash_table_insert(patch->faults_by_text, text, fault);
    }
    patch->last = fault;
    if (cause == NULL)
        return;
    const ScKey key = sc_record_key(cause);
    const guint count = fault->causes->len;
    if (count == 0 || !sc_key_equal(key, g_array_index(fault->causes, ScKey, count - 1)))
        g_array_append_val(fault->causes, key);
}

void sc_patch_refuse(ScPatch *patch, const ScRecord *cause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_fault(patch, cause, g_strdup_vprintf(format, arguments), true);
    va_end(arguments);
}

void sc_patch_remark(ScPatch *patch, const ScRecord *cause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_fault(patch, cause, g_strdup_vprintf(format, arguments), false);
    va_end(arguments);
}

ScRecord *sc_patch_fit(ScPatch *patch, const ScRecord *cause)
{
    patch->last->can_fit = true;
    if (!g_hash_table_contains(patch->fitted, cause))
        g_hash_table_insert(patch->fitted, SC_RECORD(cause), sc_record_copy(cause));
    return g_hash_table_lookup(patch->fitted, cause);
}

const ScRecord *sc_patch_fitted(const ScPatch *patch, const ScRecord *record)
{
    return g_hash_table_lookup(patch->fitted, record);
}

char *sc_patch_describe(const ScPatch *patch, const ScPatchFault *fault)
{
    if (fault->causes->len == 0)
        return g_strdup(fault->text);
    const ScRecord *first = sc_level_find(patch->level, g_array_index(fault->causes, ScKey, 0));
    g_autofree char *title = sc_record_title(patch->level, first);
    g_autoptr(GString) subject = g_string_new(title);
    const guint rest = fault->causes->len - 1;
    if (rest > 0)
        g_string_append_printf(subject, ngettext(" and %u more", " and %u more", rest), rest);
    return g_strdup_printf(C_("problem", "%s: %s"), subject->str, fault->text);
}

guint sc_patch_count(const ScPatch *patch, bool refusing)
{
    guint count = 0;
    for (guint i = 0; i < patch->faults->len; i++)
        count += ((const ScPatchFault *)patch->faults->pdata[i])->refuses == refusing;
    return count;
}

bool sc_patch_check(const ScPatch *patch, GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0; i < patch->faults->len; i++) {
        const ScPatchFault *fault = patch->faults->pdata[i];
        if (!fault->refuses || ++count > MAX_NAMED_FAULTS)
            continue;
        g_autofree char *text = sc_patch_describe(patch, fault);
        g_string_append_printf(list, "%s%s", count > 1 ? ". " : "", text);
    }
    if (count > MAX_NAMED_FAULTS) {
        const guint rest = count - MAX_NAMED_FAULTS;
        g_string_append(list, ". ");
        g_string_append_printf(list, ngettext("And %u more.", "And %u more.", rest), rest);
    }
    return count == 0 ||
           sc_fail(error, SC_ERROR_INVALID,
                   _("nothing was written, as the format cannot hold these edits. %s"), list->str);
}
