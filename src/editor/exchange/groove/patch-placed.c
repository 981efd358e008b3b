/* The places of tiles and objects, and the colours of tiles. */
#include "editor/exchange/groove/conventions.h"
#include "editor/exchange/groove/writer.h"
#include "model/level/text-map.h"

#include <glib/gi18n.h>
#include <string.h>

/* Of a tile's axes. Half a step of a turn is eight times this. */
#define UPRIGHT 1e-4F
/* In bytes: copies of one vertex that differ by more make an edge that one can see. */
#define VISIBLE_EDGE 16

/* Neither list can grow or shrink: scripts and collision data depend on them. */
static void refuse_unpaired(const ScGrooveWriter *writer, const ScGroovePairs *pairs, ScKind kind,
                            guint count)
{
    for (guint i = 0; i < pairs->added->len; i++)
        sc_patch_refuse(writer->patch, pairs->added->pdata[i],
                        kind == SC_KIND_TILE ? _("a WAD cannot take new geometry")
                                             : _("a WAD cannot take new objects"));
    const ScRecord *first = NULL;
    guint missing = 0;
    for (guint i = 0; i < count; i++) {
        const ScRecord *base = sc_groove_base(writer, kind, i);
        if (base != NULL && pairs->kept[i] == NULL && missing++ == 0)
            first = base;
    }
    if (missing == 0)
        return;
    g_autoptr(GString) names = g_string_new(first->name);
    if (missing > 1)
        g_string_append_printf(names, ngettext(" and %u more", " and %u more", missing - 1),
                               missing - 1);
    sc_patch_refuse(writer->patch, NULL,
                    _("%s: deleted, or on a layer that is not exported, but a WAD must keep all "
                      "its tiles and objects"),
                    names->str);
}

static bool same_bytes(GBytes *a, GBytes *b)
{
    return sc_bytes_size(a) == sc_bytes_size(b) && (sc_bytes_size(a) == 0 || g_bytes_equal(a, b));
}

typedef struct {
    const ScGrooveWriter *writer;
    /* What has been compared, to the base that it was compared with. */
    GHashTable *same_meshes, *seen_materials;
} Comparison;

static void check_material(const Comparison *comparison, ScId id, ScId base_id)
{
    static const char *const keys[] = {"color",        "opacity", "alpha_mode", "ps1_blend",
                                       "double_sided", "scroll",  "flip_book",  NULL};
    const ScGrooveWriter *writer = comparison->writer;
    const ScMaterial *material = sc_level_material(writer->level, id);
    const ScMaterial *base = sc_level_material(writer->base, base_id);
    if (g_hash_table_lookup(comparison->seen_materials, material) == base)
        return;
    g_hash_table_insert(comparison->seen_materials, SC_RECORD(material), SC_RECORD(base));
    sc_groove_hold(writer, &material->record, &base->record, keys);
    const ScTexture *texture = sc_level_texture(writer->level, material->texture);
    const ScTexture *old = sc_level_texture(writer->base, base->texture);
    if (texture != NULL && old != NULL
            ? texture->width != old->width || !same_bytes(texture->pixels, old->pixels)
            : texture != old)
        sc_patch_refuse(writer->patch, &material->record, _("a WAD cannot take another texture"));
}

static bool has_same_materials(const Comparison *comparison, const ScMesh *mesh, const ScMesh *base)
{
    ScMeshRun run = {0};
    for (ScMeshRun old = {0}; sc_mesh_next_run(base, &old);) {
        if (!sc_mesh_next_run(mesh, &run) || run.triangle_count != old.triangle_count ||
            run.material != old.material)
            return false;
        check_material(comparison, run.material, old.material);
    }
    return true;
}

/* Returns whether the tile has the vertices of its base. */
static bool check_mesh(const Comparison *comparison, const ScTile *tile, const ScTile *base)
{
    const ScGrooveWriter *writer = comparison->writer;
    if (tile->splits != NULL) {
        sc_patch_refuse(writer->patch, SC_RECORD(tile),
                        _("a WAD cannot take the vertices that Subdivide for Light adds"));
        sc_bytes_take(&((ScTile *)sc_patch_fit(writer->patch, SC_RECORD(tile)))->splits, NULL);
        return false;
    }
    const ScMesh *mesh = sc_level_mesh(writer->level, tile->mesh);
    const ScMesh *old = sc_level_mesh(writer->base, base->mesh);
    if (mesh->collision != old->collision)
        sc_patch_refuse(writer->patch, SC_RECORD(tile),
                        _("a WAD cannot take another collision shape for its piece"));
    if (g_hash_table_lookup(comparison->same_meshes, mesh) == old)
        return true;
    if (!same_bytes(mesh->positions, old->positions) || !same_bytes(mesh->indices, old->indices) ||
        !same_bytes(mesh->uvs, old->uvs) || !has_same_materials(comparison, mesh, old)) {
        sc_patch_refuse(writer->patch, SC_RECORD(tile),
                        _("a WAD cannot take another shape, material or texture mapping"));
        return false;
    }
    g_hash_table_insert(comparison->same_meshes, SC_RECORD(mesh), SC_RECORD(old));
    return true;
}

/* For light that was changed without its further frames: they change in proportion. NULL if the
 * frames need no such help. */
static GBytes *frames_in_proportion(const ScTile *tile, const ScTile *base)
{
    if (base->light_frames == NULL || !same_bytes(tile->light_frames, base->light_frames) ||
        same_bytes(tile->light, base->light))
        return NULL;
    size_t frame_size = 0;
    size_t size = 0;
    const uint8_t *old = g_bytes_get_data(base->light, &frame_size);
    const uint8_t *now = tile->light != NULL ? g_bytes_get_data(tile->light, NULL) : NULL;
    const uint8_t *old_frames = g_bytes_get_data(base->light_frames, &size);
    uint8_t *frames = g_malloc(size);
    for (size_t i = 0; i < size; i++) {
        const float from = old[i % frame_size];
        const float to = now != NULL ? (float)now[i % frame_size] : SC_NEUTRAL_BYTE;
        frames[i] =
            sc_byte_round(from > 0 ? (float)old_frames[i] * to / from : (float)old_frames[i] + to);
    }
    return g_bytes_new_take(frames, size);
}

typedef struct {
    vec3s sum;
    guint count;
} Mean;

/* A vertex of the file gets the mean of those of its copies that have changed. */
static bool write_frame(const ScGrooveWriter *writer, const ScTile *tile, const GArray *origins,
                        const ScRgba *colors, const ScGrooveVertexColor *frame, guint frame_size)
{
    g_autofree Mean *means = g_new0(Mean, frame_size);
    for (guint i = 0; i < origins->len; i++) {
        const ScGrooveOrigin origin = g_array_index(origins, ScGrooveOrigin, i);
        const ScColor color = {colors[i].r, colors[i].g, colors[i].b};
        if (origin.unlit && MIN(MIN(color.r, color.g), color.b) < SC_NEUTRAL_BYTE)
            sc_patch_remark(writer->patch, SC_RECORD(tile),
                            _("some of its faces ignore vertex colours in the game"));
        if (origin.unlit || sc_color_equal(color, sc_groove_color(SC_GROOVE_VERTEX_COLOR,
                                                                  frame[origin.vertex].channels)))
            continue;
        Mean *mean = &means[origin.vertex];
        mean->sum = glms_vec3_add(mean->sum, sc_color_unit(color));
        mean->count++;
    }
    bool changed = false;
    for (guint i = 0; i < origins->len; i++) {
        const ScGrooveOrigin origin = g_array_index(origins, ScGrooveOrigin, i);
        const Mean *mean = &means[origin.vertex];
        if (origin.unlit || mean->count == 0)
            continue;
        const ScColor color = sc_color_from_unit(glms_vec3_divs(mean->sum, (float)mean->count));
        if (MAX(MAX(abs(color.r - colors[i].r), abs(color.g - colors[i].g)),
                abs(color.b - colors[i].b)) > VISIBLE_EDGE)
            sc_patch_remark(writer->patch, SC_RECORD(tile),
                            _("faces that share a vertex share its colour in the game, so hard "
                              "edges of light and paint become soft"));
        uint8_t channels[3];
        sc_groove_set_color(SC_GROOVE_VERTEX_COLOR, channels, color);
        changed |=
            sc_groove_write(writer, frame[origin.vertex].channels, channels, sizeof channels);
    }
    return changed;
}

static bool write_colors(const ScGrooveWriter *writer, const ScTile *tile, const ScTile *base,
                         const ScGrooveTileParts *parts)
{
    const ScMesh *mesh = sc_level_mesh(writer->level, tile->mesh);
    const GArray *origins = writer->groove->origins->pdata[parts->mesh];
    const guint frame_size =
        g_array_index(writer->groove->file->meshes, ScGrooveMesh, parts->mesh).vertex_count;
    if (parts->frame_count == 1 && sc_bytes_size(tile->light_frames) > 0)
        sc_patch_remark(writer->patch, SC_RECORD(tile),
                        _("the WAD has no second frame of colours for it, so it will not flicker"));
    g_autoptr(GBytes) frames = frames_in_proportion(tile, base);
    ScTile shown = *tile;
    if (frames != NULL)
        shown.light_frames = frames;
    g_autofree ScRgba *colors = g_new(ScRgba, origins->len);
    bool changed = false;
    for (guint frame = 0; frame < parts->frame_count; frame++) {
        sc_tile_final_colors(&shown, mesh, frame, colors);
        changed |= write_frame(writer, tile, origins, colors,
                               parts->colors + (size_t)frame * frame_size, frame_size);
    }
    return changed;
}

/* Its angle about Y. Other angles and scales may give the same matrix, so that is what counts. */
static float check_upright(const ScGrooveWriter *writer, const ScTile *tile)
{
    const ScTransform *transform = &tile->placed.transform;
    const vec4s *axes = tile->placed.matrix.col;
    const ScTransform upright = {
        transform->position, {.y = glm_deg(atan2f(-axes[0].z, axes[0].x))}, glms_vec3_one()};
    const mat4s wanted = sc_transform_matrix(&upright);
    float miss = 0;
    for (int axis = 0; axis < 3; axis++)
        miss = MAX(miss, glms_vec4_distance(wanted.col[axis], axes[axis]));
    if (miss <= UPRIGHT)
        return upright.rotation.y;
    const bool scaled = glms_vec3_distance(transform->scale, upright.scale) > UPRIGHT;
    sc_patch_refuse(writer->patch, SC_RECORD(tile),
                    scaled ? _("a WAD cannot scale or mirror a tile")
                           : _("a WAD can turn a tile only about Y"));
    ScTransform *fitted = &((ScPlaced *)sc_patch_fit(writer->patch, SC_RECORD(tile)))->transform;
    fitted->rotation.x = fitted->rotation.z = 0;
    fitted->scale = upright.scale;
    return upright.rotation.y;
}

static double cell_of(int32_t fixed)
{
    return floor((double)fixed / SC_GROOVE_STEPS);
}

/* The record files the tile under a cell, which the game takes on trust. */
static void refile(const ScGrooveWriter *writer, const ScTile *tile, ScGrooveTile *record,
                   ScGroovePoint from, ScGroovePoint to)
{
    const ScGrooveFile *file = writer->groove->file;
    const ScGrooveVector old = record->cell;
    if (to.y != from.y)
        record->cell.y += (float)(((double)to.y - from.y) / SC_GROOVE_STEPS);
    if (cell_of(to.x) == cell_of(from.x) && cell_of(to.z) == cell_of(from.z))
        return;
    record->cell.x = (float)(old.x + cell_of(to.x) - cell_of(from.x));
    record->cell.z = (float)(old.z - cell_of(to.z) + cell_of(from.z));
    if (!(record->cell.x >= 0 && record->cell.x < (float)file->width && -record->cell.z >= 0 &&
          -record->cell.z < (float)file->height))
        sc_patch_refuse(writer->patch, SC_RECORD(tile),
                        _("it stands outside the WAD’s grid of %d × %d cells"), file->width,
                        file->height);
}

static bool write_place(const ScGrooveWriter *writer, const ScTile *tile, const ScTile *base,
                        const ScGrooveTileParts *parts)
{
    ScGroovePlacement placement = *parts->placement;
    ScGrooveTile record = *parts->record;
    const int32_t turn = sc_groove_turns(sc_vec3(0, check_upright(writer, tile), 0)).y;
    if (turn != sc_groove_turns(base->placed.transform.rotation).y) {
        placement.turns.y = turn;
        record.turn = (uint32_t)turn;
    }
    const ScGroovePoint from = placement.position;
    ScGroovePoint to = from;
    sc_groove_move(writer, SC_RECORD(tile), &to, tile->placed.transform.position,
                   base->placed.transform.position);
    placement.position = to;
    refile(writer, tile, &record, from, to);
    /* What a swap's position is for is not known, so it follows only where it was the tile's. */
    if (parts->swap != NULL && memcmp(&parts->swap->position, &from, sizeof from) == 0)
        sc_groove_write(writer, &parts->swap->position, &to, sizeof to);
    sc_groove_write(writer, parts->record, &record, sizeof record);
    return sc_groove_write(writer, parts->placement, &placement, sizeof placement);
}

void sc_groove_patch_tiles(const ScGrooveWriter *writer)
{
    static const char *const held[] = {"surface", "visible", "solid", "collision", NULL};
    const GArray *tiles = writer->groove->file->tiles;
    g_auto(ScGroovePairs) pairs = sc_groove_pair(writer, SC_KIND_TILE, tiles->len);
    refuse_unpaired(writer, &pairs, SC_KIND_TILE, tiles->len);
    const ScKinds others = SC_KIND_BIT(SC_KIND_BRUSH) | SC_KIND_BIT(SC_KIND_TERRAIN);
    for (ScWalk walk = sc_level_walk(writer->level, others); sc_walk_next(&walk);) {
        if (!walk.record->excluded)
            sc_patch_refuse(writer->patch, walk.record, _("a WAD cannot take new geometry"));
    }
    g_autoptr(GHashTable) meshes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) materials = g_hash_table_new(NULL, NULL);
    const Comparison comparison = {writer, meshes, materials};
    for (guint i = 0; i < tiles->len; i++) {
        const ScTile *tile = sc_tile_cast(pairs.kept[i]);
        const ScTile *base = sc_tile_cast(sc_groove_base(writer, SC_KIND_TILE, i));
        const ScGrooveTileParts *parts = &g_array_index(tiles, ScGrooveTileParts, i);
        if (tile == NULL)
            continue;
        sc_groove_hold(writer, SC_RECORD(tile), SC_RECORD(base), held);
        const bool moved = write_place(writer, tile, base, parts);
        const bool relit =
            check_mesh(&comparison, tile, base) && write_colors(writer, tile, base, parts);
        if (relit && parts->swap != NULL)
            sc_patch_remark(writer->patch, SC_RECORD(tile),
                            _("the mesh that scripts swap in for it keeps its old colours"));
        writer->patch->changes += moved || relit;
    }
}

/* In any order. The inspector may leave out a value that is its class's default. */
static bool has_properties_of(GVariant *properties, GVariant *others)
{
    for (gsize i = 0; i < sc_text_map_size(others); i++) {
        const char *key = NULL;
        const char *value = NULL;
        sc_text_map_at(others, i, &key, &value);
        const char *own = sc_text_map_get(properties, key);
        if (own != NULL ? !g_str_equal(own, value) : value[0] != '\0' && !g_str_equal(value, "0"))
            return false;
    }
    return true;
}

static bool write_object(const ScGrooveWriter *writer, const ScObject *object, const ScObject *base,
                         const ScGrooveObject *stored)
{
    static const char *const held[] = {"class", "scale", "mesh", "sprite", "always_drawn", NULL};
    sc_groove_hold(writer, SC_RECORD(object), SC_RECORD(base), held);
    if (!has_properties_of(object->properties, base->properties) ||
        !has_properties_of(base->properties, object->properties))
        sc_groove_hold(writer, SC_RECORD(object), SC_RECORD(base),
                       (const char *const[]){"properties", NULL});
    ScGrooveObject record = *stored;
    ScGroovePoint position = record.position;
    sc_groove_move(writer, SC_RECORD(object), &position, object->placed.transform.position,
                   base->placed.transform.position);
    record.position = position;
    const ScGroovePoint now = sc_groove_turns(object->placed.transform.rotation);
    const ScGroovePoint old = sc_groove_turns(base->placed.transform.rotation);
    record.turns[0] = now.x != old.x ? now.x : record.turns[0];
    record.turns[1] = now.y != old.y ? now.y : record.turns[1];
    record.turns[2] = now.z != old.z ? now.z : record.turns[2];
    return sc_groove_write(writer, stored, &record, sizeof record);
}

void sc_groove_patch_objects(const ScGrooveWriter *writer)
{
    const ScGrooveFile *file = writer->groove->file;
    g_auto(ScGroovePairs) pairs = sc_groove_pair(writer, SC_KIND_OBJECT, file->object_count);
    refuse_unpaired(writer, &pairs, SC_KIND_OBJECT, file->object_count);
    for (guint i = 0; i < file->object_count; i++) {
        if (pairs.kept[i] != NULL)
            writer->patch->changes += write_object(
                writer, sc_object_cast(pairs.kept[i]),
                sc_object_cast(sc_groove_base(writer, SC_KIND_OBJECT, i)), &file->objects[i]);
    }
}
