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

/* Counted before any chunk is made. */
static ScLevelSize terrain_size(const ScTerrain *terrain)
{
    return (ScLevelSize){.records = 1 + sc_terrain_chunk_count(terrain),
                         .triangles = 2 * (uint64_t)(terrain->columns - 1) * (terrain->rows - 1)};
}

/* What its terrain does not count already. */
static ScLevelSize chunk_size(const ScLevel *level, const ScTerrainChunk *chunk)
{
    const ScTerrain *terrain =
        sc_terrain_cast(sc_level_find(level, (ScKey){SC_KIND_TERRAIN, chunk->terrain}));
    const ScMeshData *data = &sc_level_mesh_of(level, SC_RECORD(chunk))->data;
    /* An edit asks of the chunks that it replaces too, whose terrain may be gone. */
    const int size = terrain != NULL ? terrain->chunk_size : 0;
    const guint counted = size == 0
                              ? 0
                              : 2 * CLAMP(terrain->columns - 1 - chunk->column * size, 0, size) *
                                    CLAMP(terrain->rows - 1 - chunk->row * size, 0, size);
    return (ScLevelSize){.triangles = MAX(data->triangle_count, counted) - counted,
                         .vertices = data->vertex_count};
}

ScLevelSize sc_record_size(const ScLevel *level, const ScRecord *record)
{
    ScLevelSize size = {.records = sc_kind_is_listed(record->kind)};
    if (record->kind == SC_KIND_TEXTURE)
        return texture_size(sc_texture_cast(record));
    if (record->kind == SC_KIND_TERRAIN)
        return terrain_size(sc_terrain_cast(record));
    if (record->kind == SC_KIND_TERRAIN_CHUNK)
        return chunk_size(level, sc_terrain_chunk_cast(record));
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
