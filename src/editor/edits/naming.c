#include "editor/edits/naming.h"

/* The name less a closing " (12)". */
static char *stem_of(const char *name)
{
    const char *opening = g_strrstr(name, " (");
    const size_t digits = opening != NULL ? strspn(opening + 2, "0123456789") : 0;
    const bool numbered = digits > 0 && g_str_equal(opening + 2 + digits, ")");
    return numbered ? g_strndup(name, opening - name) : g_strdup(name);
}

/* `reached` has the last number given to each stem, or many copies would take quadratic time. */
static char *free_name(const char *name, GHashTable *taken, GHashTable *reached)
{
    char *stem = stem_of(name);
    guint number = MAX(GPOINTER_TO_UINT(g_hash_table_lookup(reached, stem)), 1);
    char *numbered = NULL;
    while (numbered == NULL || g_hash_table_contains(taken, numbered)) {
        g_free(numbered);
        numbered = g_strdup_printf("%s (%u)", stem, ++number);
    }
    g_hash_table_insert(reached, stem, GUINT_TO_POINTER(number));
    return numbered;
}

void sc_edit_make_names_unique(ScEdit *edit, const ScKey *keys, guint count)
{
    ScKinds kinds = 0;
    for (guint i = 0; i < count; i++)
        kinds |= SC_KIND_BIT(keys[i].kind);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) reached = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (ScWalk walk = sc_level_walk(sc_edit_level(edit), kinds); sc_walk_next(&walk);) {
        if (sc_text(walk.record->name)[0] != '\0')
            g_hash_table_add(taken, walk.record->name);
    }
    for (guint i = 0; i < count; i++) {
        ScRecord *copy = sc_edit_change(edit, sc_edit_find(edit, keys[i]));
        if (sc_text(copy->name)[0] == '\0')
            continue;
        if (g_hash_table_contains(taken, copy->name)) {
            g_autofree char *name = free_name(copy->name, taken, reached);
            sc_text_set(&copy->name, name);
        }
        g_hash_table_add(taken, copy->name);
    }
}
