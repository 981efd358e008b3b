#include "editor/exchange/scene/geometry.h"

void sc_geometry_clean(ScSource *source, ScSoup *soup)
{
    ScSoupLosses losses = {0};
    sc_soup_clean(soup, &losses);
    sc_notes_count(source->notes, SC_NOTE_FLAT_TRIANGLES, losses.flat);
    sc_notes_count(source->notes, SC_NOTE_BROKEN_TRIANGLES, losses.broken);
}

static void add_triangles(const ScPrimitive *primitive, ScSoup *soup)
{
    const ScVertex *vertices = (const ScVertex *)primitive->vertices->data;
    for (guint i = 0; i < primitive->indices->len; i += 3) {
        const uint32_t *corners = &g_array_index(primitive->indices, uint32_t, i);
        const ScTriangle triangle = {
            {vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]},
            primitive->material->record->record.id,
        };
        g_array_append_val(soup, triangle);
    }
}

ScSoup *sc_geometry_read(ScSource *source, const ScSourceMesh *mesh, const char *name)
{
    ScSoup *soup = sc_soup_new();
    for (guint i = 0; i < mesh->primitives->len; i++) {
        const ScPrimitive *primitive = mesh->primitives->pdata[i];
        if (primitive->material->record->texture != SC_NO_ID && !primitive->has_uvs)
            sc_notes_name(source->notes, SC_NOTE_NO_UVS, name);
        add_triangles(primitive, soup);
    }
    sc_notes_count(source->notes, SC_NOTE_SKINNED, mesh->skinned);
    sc_geometry_clean(source, soup);
    sc_soup_fill_normals(soup, source->crease_angle);
    return soup;
}
