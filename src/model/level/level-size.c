#include "model/level/level-size.h"

#include "model/file/png.h"
#include "model/geometry/brush-mesh.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

#define MEGAPIXEL (1024 * 1024)

static ScLevelSize texture_size(const ScTexture *texture)
{
    uint32_t width = 0;
    uint32_t height = 0;
    /* The decoder refuses any other, and says why. */
    const bool sound = sc_png_read_size(texture->png, &width, &height) &&
                       MAX(width, height) <= SC_MAX_TEXTURE_SIDE;
    return (ScLevelSize){.records = 1, .pixels = sound ? (uint64_t)width * height : 0};
}

ScLevelSize sc_record_size(const ScLevel *level, const ScRecord *record)
{
    ScLevelSize size = {.records = sc_kind_is_listed(record->kind)};
    if (record->kind == SC_KIND_TEXTURE)
        return texture_size(sc_texture_cast(record));
    const ScBrush *brush = sc_brush_cast(record);
    if (brush != NULL && brush->tile.divided == NULL) {
        /* It has at most two vertices a triangle, so the triangles reach their limit first. */
        size.triangles = sc_brush_triangle_count(&brush->form, brush->tile.placed.transform.scale);
        return size;
    }
    const ScMesh *mesh = sc_level_mesh_of(level, record);
    if (mesh != NULL) {
        /* An empty part costs as much as a triangle. */
        size.triangles = MAX(mesh->data.triangle_count, sc_record_list_length(mesh->parts));
        size.vertices = mesh->data.vertex_count;
    }
    return size;
}

bool sc_level_size_add(ScLevelSize *size, ScLevelSize more, GError **error)
{
    size->records += more.records;
    size->triangles += more.triangles;
    size->vertices += more.vertices;
    size->pixels += more.pixels;
    if (size->records > SC_MAX_RECORDS)
        return sc_fail(error, SC_ERROR_UNSUPPORTED, _("a level cannot have over %d records"),
                       SC_MAX_RECORDS);
    if (size->triangles > SC_MAX_TRIANGLES)
        return sc_fail(error, SC_ERROR_UNSUPPORTED, _("a level cannot have over %d triangles"),
                       SC_MAX_TRIANGLES);
    if (size->vertices > SC_MAX_VERTICES)
        return sc_fail(error, SC_ERROR_UNSUPPORTED, _("a level cannot have over %d vertices"),
                       SC_MAX_VERTICES);
    if (size->pixels > (uint64_t)SC_MAX_TEXTURE_MEGAPIXELS * MEGAPIXEL)
        return sc_fail(error, SC_ERROR_UNSUPPORTED,
                       _("a level cannot have over %d megapixels of textures"),
                       SC_MAX_TEXTURE_MEGAPIXELS);
    return true;
}

bool sc_level_check_size(const ScLevel *level, GError **error)
{
    ScLevelSize size = {0};
    for (ScWalk walk = sc_level_walk_all(level, SC_ALL_KINDS); sc_walk_next(&walk);) {
        if (!sc_level_size_add(&size, sc_record_size(level, walk.record), error))
            return false;
    }
    return true;
}
