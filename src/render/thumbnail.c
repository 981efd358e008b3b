#include "render/thumbnail.h"

#include "render/camera.h"

#define AZIMUTH 145
#define ELEVATION 30
#define LIGHT_AZIMUTH 200
#define LIGHT_ELEVATION 55
#define AMBIENT 0.7F
#define DIRECT 0.6F

static void share(ScLevel *level, const ScRecord *record)
{
    sc_record_unref(sc_level_swap(level, sc_record_key(record), sc_record_ref(record)));
}

static GBytes *shade(const ScMesh *mesh)
{
    const vec3s to_light = sc_direction_from_angles(LIGHT_AZIMUTH, LIGHT_ELEVATION);
    ScColor *light = g_new(ScColor, mesh->data.vertex_count);
    for (guint i = 0; i < mesh->data.vertex_count; i++) {
        const float facing = MAX(glms_vec3_dot(mesh->data.normals[i], to_light), 0);
        light[i] = sc_color_from_doubled(glms_vec3_broadcast(AMBIENT + DIRECT * facing));
    }
    return g_bytes_new_take(light, mesh->data.vertex_count * sizeof(ScColor));
}

/* A level of one tile, with only the records that it needs. */
static ScLevel *level_of_mesh(const ScLevel *level, const ScMesh *mesh, GError **error)
{
    g_autoptr(ScLevel) alone = sc_level_new_bare();
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        const ScMaterial *material = sc_level_material(level, run.material);
        if (run.material != SC_NO_ID)
            share(alone, &material->record);
        if (material->texture != SC_NO_ID)
            share(alone, &sc_level_texture(level, material->texture)->record);
    }
    share(alone, &mesh->record);
    g_autoptr(ScTile) tile = sc_tile_new();
    tile->mesh = mesh->record.id;
    tile->light = shade(mesh);
    return sc_level_put(alone, SC_RECORD(tile), error) ? g_steal_pointer(&alone) : NULL;
}

GBytes *sc_thumbnail_draw(ScRenderer *renderer, const ScLevel *level, const ScMesh *mesh, int side,
                          GError **error)
{
    g_autoptr(ScLevel) alone = level_of_mesh(level, mesh, error);
    if (alone == NULL)
        return NULL;
    ScCamera camera = {.azimuth = AZIMUTH, .elevation = ELEVATION, .distance = 1};
    sc_camera_frame(&camera, mesh->data.bounds, 1);
    const ScFrame frame = {.level = alone,
                           .view = sc_camera_view(&camera, mesh->data.bounds, side, side)};
    return sc_renderer_capture(renderer, &frame, NULL, error);
}
