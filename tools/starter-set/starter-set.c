#include "starter-set.h"

#include "kit/kit.h"
#include "model/level/evaluate.h"

#define LAMP_FULL_SHARE 0.4F

/* A record that the level refuses is a bug. */
static ScId put(ScLevel *level, ScRecord *record, const char *name)
{
    g_autoptr(GError) error = NULL;
    sc_text_set(&record->name, name);
    if (!sc_level_put(level, record, &error))
        g_error("%s: %s", name, error->message);
    return record->id;
}

static bool glows(const ScMesh *mesh)
{
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        if (look_of(run.material)->glow > 0)
            return true;
    }
    return false;
}

/* Paint in the mesh's own colour hides the baked light, whatever a later bake makes of it. */
static GBytes *glow_of(const ScMesh *mesh)
{
    ScRgba *paint = g_new0(ScRgba, mesh->data.vertex_count);
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        const uint8_t glow = look_of(run.material)->glow;
        for (guint i = 0; glow > 0 && i < 3 * run.triangle_count; i++) {
            paint[run.indices[i]] = sc_mesh_vertex(mesh, run.indices[i]).color;
            paint[run.indices[i]].a = glow;
        }
    }
    return g_bytes_new_take(paint, mesh->data.vertex_count * sizeof *paint);
}

static void add_lamp(ScLevel *level, ScId prefab, const Lamp *lamp)
{
    g_autoptr(ScLight) light = sc_light_new();
    light->record.parent = prefab;
    light->position = lamp->offset;
    light->color = lamp->color;
    light->full_radius = lamp->radius * LAMP_FULL_SHARE;
    light->falloff_radius = lamp->radius;
    light->flicker = lamp->flicker;
    put(level, SC_RECORD(light), lamp->flicker ? "Firelight" : "Glow");
}

static ScId add_prefab(ScLevel *level, const char *name)
{
    for (ScWalk walk = sc_level_walk_all(level, SC_KIND_BIT(SC_KIND_GROUP)); sc_walk_next(&walk);) {
        if (g_str_equal(walk.record->name, name))
            return walk.record->id;
    }
    g_autoptr(ScGroup) prefab = sc_group_new();
    prefab->prefab = true;
    return put(level, SC_RECORD(prefab), name);
}

/* A piece that needs paint, a lamp or another piece is in the palette as a prefab. */
static void add_piece(ScLevel *level, const Piece *piece)
{
    g_autoptr(Shape) shape = shape_new();
    piece->model(shape, piece);
    g_autoptr(ScMesh) mesh = sc_mesh_builder_build(shape->builder);
    if (!sc_record_finish(SC_RECORD(mesh), NULL))
        g_error("%s is no sound mesh", piece->name);
    mesh->in_palette = !glows(mesh) && piece->lamp.radius == 0 && piece->whole == NULL;
    put(level, SC_RECORD(mesh), piece->name);
    if (mesh->in_palette)
        return;
    g_autoptr(ScTile) tile = sc_tile_new();
    tile->placed.record.parent =
        add_prefab(level, piece->whole != NULL ? piece->whole : piece->name);
    tile->mesh = mesh->record.id;
    tile->casts_shadow = piece->body == PIECE_SOLID;
    tile->solid = piece->body != PIECE_AIRY;
    sc_bytes_take(&tile->paint_color, glows(mesh) ? glow_of(mesh) : NULL);
    put(level, SC_RECORD(tile), piece->name);
    if (piece->lamp.radius > 0)
        add_lamp(level, tile->placed.record.parent, &piece->lamp);
}

ScLevel *starter_set_new(GError **error)
{
    g_autoptr(ScLevel) level = sc_level_new_bare();
    if (!add_materials(level, error))
        return NULL;
    const Piece *const lists[] = {house_pieces, landmark_pieces, prop_pieces, plant_pieces};
    for (int i = 0; i < COUNT(lists); i++) {
        for (const Piece *piece = lists[i]; piece->name != NULL; piece++)
            add_piece(level, piece);
    }
    g_autoptr(Shape) shape = shape_new();
    model_sky(shape);
    g_autoptr(ScMesh) sky = sc_mesh_builder_build(shape->builder);
    put(level, SC_RECORD(sky), "Evening sky");
    return sc_level_evaluate(level, error) ? g_steal_pointer(&level) : NULL;
}
