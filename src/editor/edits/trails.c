#include "editor/edits/trails.h"

/* The edit's own list, of copies that it may change. */
static GPtrArray *own_list(ScEdit *edit)
{
    const ScEffects *original = sc_level_effects(sc_edit_level(edit));
    ScEffects *effects = SC_EDIT(ScEffects, edit, original);
    if (effects->trails != NULL && effects->trails != original->trails)
        return effects->trails;
    GPtrArray *list = sc_record_list_new();
    for (guint i = 0; i < sc_record_list_length(original->trails); i++)
        g_ptr_array_add(list, sc_record_copy(g_ptr_array_index(original->trails, i)));
    g_clear_pointer(&effects->trails, g_ptr_array_unref);
    effects->trails = list;
    return list;
}

ScTrail *sc_edit_change_trail(ScEdit *edit, guint index)
{
    GPtrArray *list = own_list(edit);
    g_assert(index < list->len);
    return g_ptr_array_index(list, index);
}

void sc_edit_add_trail(ScEdit *edit)
{
    GPtrArray *list = own_list(edit);
    ScTrail *trail = sc_trail_new();
    for (guint number = list->len + 1; trail->record.name == NULL; number++) {
        g_autofree char *name = g_strdup_printf("Trail %u", number);
        if (sc_record_list_find(list, name) == NULL)
            sc_text_set(&trail->record.name, name);
    }
    g_ptr_array_add(list, trail);
}

void sc_edit_remove_trail(ScEdit *edit, guint index)
{
    g_ptr_array_remove_index(own_list(edit), index);
}

static void set_bound(ScTrail *trail, const char *name, bool bound)
{
    g_autoptr(GVariant) before = trail->bound_to;
    g_autofree const char **old = before != NULL ? g_variant_get_strv(before, NULL) : NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; old != NULL && old[i] != NULL; i++) {
        if (!g_str_equal(old[i], name))
            g_ptr_array_add(names, (gpointer)old[i]);
    }
    if (bound)
        g_ptr_array_add(names, (gpointer)name);
    trail->bound_to =
        names->len == 0
            ? NULL
            : g_variant_ref_sink(g_variant_new_strv((const char *const *)names->pdata, names->len));
}

void sc_edit_bind_trail(ScEdit *edit, guint index, const char *name, bool bound)
{
    GPtrArray *list = own_list(edit);
    for (guint i = 0; i < list->len; i++)
        set_bound(g_ptr_array_index(list, i), name, bound && i == index);
}
