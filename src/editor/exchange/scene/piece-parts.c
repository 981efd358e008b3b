#include "editor/exchange/scene/piece-parts.h"

/* What has more is a scene, which an import keeps apart anyway. */
#define MAX_NAMED_PARTS 256

static void clear_part(gpointer data)
{
    g_array_unref(((ScPiecePart *)data)->soup);
}

GArray *sc_piece_parts_new(void)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(ScPiecePart));
    g_array_set_clear_func(parts, clear_part);
    return parts;
}

ScSoup *sc_piece_parts_add(GArray *parts, const char *name)
{
    const ScPiecePart part = {name, sc_soup_new()};
    g_array_append_val(parts, part);
    return part.soup;
}

static GPtrArray *distinct_names(const GArray *parts)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < parts->len; i++) {
        const char *wanted = g_array_index(parts, ScPiecePart, i).name;
        char *name = g_strdup(wanted);
        for (guint number = 2; g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL);
             number++) {
            g_free(name);
            name = g_strdup_printf("%s %u", wanted, number);
        }
        g_ptr_array_add(names, name);
    }
    return names;
}

/* The triangles of one material are in the order of the parts, so each run only needs dividing. */
static void name_runs(ScMesh *mesh, const GArray *parts)
{
    g_autoptr(GPtrArray) names = distinct_names(parts);
    g_autoptr(GPtrArray) runs = g_steal_pointer(&mesh->parts);
    for (guint run = 0; run < runs->len; run++) {
        const ScId material = sc_mesh_part_cast(runs->pdata[run])->material;
        for (guint i = 0; i < parts->len; i++) {
            const ScSoup *soup = g_array_index(parts, ScPiecePart, i).soup;
            guint count = 0;
            for (guint triangle = 0; triangle < soup->len; triangle++)
                count += sc_soup_at(soup, triangle)->material == material;
            if (count > 0)
                sc_text_set(&sc_mesh_add_part(mesh, material, count)->record.name, names->pdata[i]);
        }
    }
}

ScMesh *sc_piece_parts_to_mesh(const GArray *parts)
{
    g_autoptr(ScSoup) whole = sc_soup_new();
    guint filled = 0;
    for (guint i = 0; i < parts->len; i++) {
        const ScSoup *soup = g_array_index(parts, ScPiecePart, i).soup;
        g_array_append_vals(whole, soup->data, soup->len);
        filled += soup->len > 0;
    }
    ScMesh *mesh = sc_soup_to_mesh(whole);
    if (filled > 1 && parts->len <= MAX_NAMED_PARTS)
        name_runs(mesh, parts);
    return mesh;
}
