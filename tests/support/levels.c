#include "support/support.h"

#include "model/file/level-json.h"
#include "model/geometry/mesh-builder.h"

ScLevel *try_level_from(const char *members, GError **error)
{
    char *text = g_strdup_printf("{'format': 'sconce-level', 'version': 2, %s}", members);
    g_strdelimit(text, "'", '"');
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    return sc_level_from_json(bytes, error);
}

ScLevel *level_from(const char *members)
{
    g_autoptr(GError) error = NULL;
    ScLevel *level = try_level_from(members, &error);
    assert_no_error(error);
    return level;
}

ScId put(ScLevel *level, ScRecord *record)
{
    g_autoptr(ScRecord) owned = record;
    g_autoptr(GError) error = NULL;
    sc_level_put(level, owned, &error);
    assert_no_error(error);
    return owned->id;
}

ScId put_square_mesh(ScLevel *level, float side, ScId material)
{
    static const vec2s corners[] = {{{0, 0}}, {{0, 1}}, {{1, 1}}, {{1, 0}}};
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        const vec3s position = sc_vec3(corners[i].x * side, 0, corners[i].y * side);
        sc_mesh_builder_add_vertex(
            builder, (ScVertex){position, sc_vec3(0, 1, 0), corners[i], SC_NEUTRAL_RGBA});
    }
    sc_mesh_builder_add_triangle(builder, material, 0, 1, 2);
    sc_mesh_builder_add_triangle(builder, material, 0, 2, 3);
    return put(level, SC_RECORD(sc_mesh_builder_build(builder)));
}

ScId put_tile(ScLevel *level, ScId mesh, vec3s position)
{
    ScTile *tile = sc_tile_new();
    tile->mesh = mesh;
    tile->placed.transform.position = position;
    return put(level, SC_RECORD(tile));
}

ScId put_box(ScLevel *level, vec3s position, vec3s size)
{
    ScBrush *brush = sc_brush_new();
    brush->tile.placed.transform.position = position;
    brush->tile.placed.transform.scale = size;
    brush->keeps_hidden_faces = true;
    return put(level, SC_RECORD(brush));
}

char *level_text(const ScLevel *level)
{
    g_autoptr(GBytes) bytes = sc_level_to_json(level);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}
