#include "editor/exchange/groove/terrain.h"

#include "editor/exchange/groove/conventions.h"
#include "model/geometry/mesh-builder.h"

#include <glib/gi18n.h>

#define MEGAPIXEL ((size_t)1024 * 1024)

/* What the tiles with one mesh share. */
typedef struct {
    uint8_t surface;
    bool solid, has_unlit;
} MeshFacts;

typedef struct {
    ScLevel *level;
    const ScGrooveFile *file;
    GHashTable *textures, *materials; /* ids by name */
    ScId *material_ids;               /* for each of the file's: one-sided, then two-sided */
    GPtrArray *origins;
    MeshFacts *facts;
    size_t pixels, colors; /* so far */
} Terrain;

void sc_groove_identify(ScRecord *record, const char *noun, guint index)
{
    record->id = index + 1;
    g_autofree char *name = g_strdup_printf("%s %u", noun, record->id);
    g_autofree char *part = g_strdup_printf("%s %u", sc_record_type(record->kind)->key, record->id);
    sc_text_set(&record->name, name);
    sc_text_set(&record->part, part);
}

ScId sc_groove_identity(const ScRecord *record)
{
    const char *number = strrchr(sc_text(record->part), ' ');
    guint64 id = SC_NO_ID;
    /* Only the parts of other files name their import. */
    if (number != NULL && record->import == SC_NO_ID)
        g_ascii_string_to_unsigned(number + 1, 10, 1, SC_MAX_ID, &id, NULL);
    return (ScId)id;
}

vec3s sc_groove_position(ScGroovePoint point)
{
    return sc_groove_mirror(sc_vec3((float)point.x / SC_GROOVE_STEPS,
                                    (float)point.y / SC_GROOVE_STEPS,
                                    (float)point.z / SC_GROOVE_STEPS));
}

static float degrees_of(int32_t turn)
{
    return (float)(remainder(turn, SC_GROOVE_STEPS) * 360 / SC_GROOVE_STEPS + 0.0);
}

vec3s sc_groove_rotation(ScGroovePoint turns)
{
    return sc_groove_mirror_turns(
        sc_vec3(degrees_of(turns.x), degrees_of(turns.y), degrees_of(turns.z)));
}

/* NULL for a material that shows none, as a page of indices does without a palette. */
static const ScGroovePage *page_of(const ScGrooveFile *file, const ScGrooveMaterial *material)
{
    if ((material->flags & SC_GROOVE_PLAIN) || material->page == SC_GROOVE_NONE)
        return NULL;
    const ScGroovePage *page = &g_array_index(file->pages, ScGroovePage, material->page);
    return page->head->flags != 0 || material->palette != SC_GROOVE_NONE ? page : NULL;
}

static guint blend_mode_of(const ScGrooveMaterial *material)
{
    const guint mode = material->flags >> SC_GROOVE_BLEND_SHIFT & SC_GROOVE_BLEND_MASK;
    return sc_groove_blend(mode).alpha < UINT8_MAX ? mode : 0;
}

/* Names tell apart all that looks different, so materials that differ only in their part of a page
 * become one. */
static char *texture_name(const ScGrooveFile *file, const ScGrooveMaterial *material)
{
    const ScGroovePage *page = page_of(file, material);
    GString *name = g_string_new(NULL);
    if (page != NULL)
        g_string_printf(name, "Page %u", material->page);
    else if (material->flags & SC_GROOVE_PLAIN)
        g_string_printf(name, "Plain %02x%02x%02x%02x", material->box[0], material->box[1],
                        material->box[2], material->box[3]);
    else
        g_string_assign(name, "No page");
    if (page != NULL && page->head->flags == 0)
        g_string_append_printf(name, ", palette %u", material->palette);
    if (blend_mode_of(material) != 0)
        g_string_append_printf(
            name, material->flags & SC_GROOVE_CUTOUT ? ", blend %u, cut-out" : ", blend %u",
            blend_mode_of(material));
    return g_string_free(name, FALSE);
}

static GBytes *pixels_of(const ScGrooveFile *file, const ScGrooveMaterial *material)
{
    const ScGroovePage *page = page_of(file, material);
    const size_t count = (size_t)page->head->width * page->head->height;
    g_autofree uint16_t *texels = sc_groove_page_texels(
        page, page->head->flags == 0
                  ? &g_array_index(file->palettes, ScGroovePalette, material->palette)
                  : NULL);
    const guint mode = blend_mode_of(material);
    /* An opaque material ignores holes, so it shares the texture of a cut-out. */
    const bool has_holes = mode == 0 || (material->flags & SC_GROOVE_CUTOUT);
    const ScGrooveBlend blend = sc_groove_blend(mode);
    ScRgba *pixels = g_new(ScRgba, count);
    for (size_t i = 0; i < count; i++)
        pixels[i] = sc_groove_texel(texels[i], has_holes, blend);
    return g_bytes_new_take(pixels, count * sizeof *pixels);
}

static bool find_texture(Terrain *terrain, const ScGrooveMaterial *material, const char *name,
                         ScId *id, GError **error)
{
    const ScGroovePage *page = page_of(terrain->file, material);
    *id = GPOINTER_TO_UINT(g_hash_table_lookup(terrain->textures, name));
    if (page == NULL || *id != SC_NO_ID)
        return true;
    terrain->pixels += (size_t)page->head->width * page->head->height;
    if (terrain->pixels > SC_MAX_GROOVE_MEGAPIXELS * MEGAPIXEL)
        return sc_fail(error, SC_ERROR_INVALID, _("its textures have over %d megapixels"),
                       SC_MAX_GROOVE_MEGAPIXELS);
    ScTexture *texture = sc_texture_new();
    *id = texture->record.id = sc_level_free_id(terrain->level, SC_KIND_TEXTURE);
    sc_text_set(&texture->record.name, name);
    texture->pixels = pixels_of(terrain->file, material);
    texture->width = (int)page->head->width;
    texture->height = (int)page->head->height;
    sc_level_swap(terrain->level, sc_record_key(&texture->record), &texture->record);
    g_hash_table_insert(terrain->textures, g_strdup(name), GUINT_TO_POINTER(*id));
    return true;
}

static void describe_material(ScMaterial *record, const ScGrooveMaterial *material)
{
    /* Faces show parts of a page, whose neighbours a smooth filter would let in. */
    record->filter = SC_FILTER_NEAREST;
    record->wrap_u = record->wrap_v = SC_WRAP_CLAMP;
    if (material->flags & SC_GROOVE_CUTOUT)
        record->alpha_mode = SC_ALPHA_CUTOUT;
    if (material->flags & SC_GROOVE_PLAIN)
        record->color = sc_groove_color(SC_GROOVE_MATERIAL_COLOR, material->box);
    if (blend_mode_of(material) == 0)
        return;
    record->alpha_mode = SC_ALPHA_BLEND;
    record->ps1_blend = sc_groove_blend(blend_mode_of(material)).ps1_blend;
    if (material->flags & SC_GROOVE_PLAIN)
        record->opacity = (float)material->box[3] / UINT8_MAX;
}

/* SC_NO_ID on failure. */
static ScId find_material(Terrain *terrain, const ScGrooveTriangle *triangle, GError **error)
{
    const bool two_sided = triangle->flags & SC_GROOVE_TWO_SIDED;
    ScId *id = &terrain->material_ids[2 * triangle->material + two_sided];
    if (*id != SC_NO_ID)
        return *id;
    const ScGrooveMaterial *material = &terrain->file->materials[triangle->material];
    const bool cutout = (material->flags & SC_GROOVE_CUTOUT) && blend_mode_of(material) == 0;
    g_autofree char *texture = texture_name(terrain->file, material);
    g_autofree char *name =
        g_strconcat(texture, cutout ? ", cut-out" : "", two_sided ? ", two-sided" : "", NULL);
    *id = GPOINTER_TO_UINT(g_hash_table_lookup(terrain->materials, name));
    if (*id != SC_NO_ID)
        return *id;
    g_autoptr(ScMaterial) record = sc_material_new();
    sc_text_set(&record->record.name, name);
    record->double_sided = two_sided;
    describe_material(record, material);
    if (!find_texture(terrain, material, texture, &record->texture, error) ||
        !sc_level_put(terrain->level, SC_RECORD(record), error))
        return SC_NO_ID;
    *id = record->record.id;
    g_hash_table_insert(terrain->materials, g_steal_pointer(&name), GUINT_TO_POINTER(*id));
    return *id;
}

/* In texels. */
static void find_corner(const ScGrooveMaterial *material, uint16_t flags, int corner, guint *x,
                        guint *y)
{
    static const struct {
        bool right, bottom;
    } corners[][3] = {
        {{1, 1}, {0, 1}, {1, 0}},
        {{1, 1}, {0, 1}, {0, 0}},
        {{0, 0}, {1, 0}, {1, 1}},
    };
    const int row = flags & SC_GROOVE_UV_OTHER_HALF ? (flags & SC_GROOVE_UV_FROM_TOP ? 2 : 1) : 0;
    const bool mirrored = flags & SC_GROOVE_UV_MIRRORED;
    *x = corners[row][corner].right != mirrored ? material->box[1] + 1U : material->box[0];
    *y = corners[row][corner].bottom ? material->box[3] + 1U : material->box[2];
}

static vec3s vector_of(ScGrooveVector vector)
{
    return sc_vec3(vector.x, vector.y, vector.z);
}

typedef struct {
    const ScGrooveFile *file;
    const ScGrooveMesh *mesh;
    ScMeshBuilder *builder;
    GHashTable *numbers; /* of the vertices so far, plus one */
    GArray *origins;
} Building;

static uint32_t add_corner(const Building *building, const ScGrooveTriangle *triangle, int corner,
                           vec3s face_normal)
{
    const ScGrooveMaterial *material = &building->file->materials[triangle->material];
    const ScGroovePage *page = page_of(building->file, material);
    const ScGrooveOrigin origin = {triangle->vertices[corner], triangle->flags & SC_GROOVE_UNLIT};
    guint x = 0;
    guint y = 0;
    if (page != NULL)
        find_corner(material, triangle->flags, corner, &x, &y);
    const guint64 key = (guint64)(page != NULL ? material->page : SC_GROOVE_NONE) << 40U |
                        (guint64)(y << 10U | x << 1U | origin.unlit) << 16U | origin.vertex;
    const guint known = GPOINTER_TO_UINT(g_hash_table_lookup(building->numbers, &key));
    if (known != 0)
        return known - 1;
    const ScGrooveVertex *vertex = &building->mesh->vertices[origin.vertex];
    const vec3s normal = vector_of(vertex->normal);
    const float length = glms_vec3_norm(normal);
    ScVertex made = {vector_of(vertex->position),
                     isnormal(length) ? glms_vec3_divs(normal, length) : face_normal,
                     .color = SC_NEUTRAL_RGBA};
    if (page != NULL)
        made.uv = (vec2s){{(float)x / page->head->width, (float)y / page->head->height}};
    const uint32_t number = sc_mesh_builder_add_vertex(building->builder, made);
    g_array_append_val(building->origins, origin);
    g_hash_table_insert(building->numbers, g_memdup2(&key, sizeof key),
                        GUINT_TO_POINTER(number + 1));
    return number;
}

static bool add_triangle(Terrain *terrain, const Building *building,
                         const ScGrooveTriangle *triangle, GError **error)
{
    vec3s points[3];
    for (int corner = 0; corner < 3; corner++)
        points[corner] = vector_of(building->mesh->vertices[triangle->vertices[corner]].position);
    const vec3s area =
        glms_vec3_cross(glms_vec3_sub(points[1], points[0]), glms_vec3_sub(points[2], points[0]));
    const float length = glms_vec3_norm(area);
    if (!isnormal(length))
        return true;
    /* The game culls by the stored plane, and not by the order of the corners. */
    const bool reversed = glms_vec3_dot(area, vector_of(triangle->normal)) < 0;
    const vec3s normal = glms_vec3_divs(area, reversed ? -length : length);
    const ScId material = find_material(terrain, triangle, error);
    uint32_t corners[3];
    for (int corner = 0; corner < 3; corner++)
        corners[corner] = add_corner(building, triangle, corner, normal);
    sc_mesh_builder_add_triangle(building->builder, material, corners[0], corners[reversed ? 2 : 1],
                                 corners[reversed ? 1 : 2]);
    return material != SC_NO_ID;
}

/* A tile has one surface kind: the commonest among the mesh's collision faces that is not 0. */
static MeshFacts facts_of(const ScGrooveMesh *mesh, const GArray *origins)
{
    MeshFacts facts = {0};
    guint counts[UINT8_MAX + 1] = {0};
    for (guint i = 0; i < mesh->face_count; i++) {
        const uint8_t surface = mesh->faces[i].surface;
        facts.solid |= surface != SC_GROOVE_NO_CONTACT;
        if (surface != 0 && ++counts[surface] > counts[facts.surface])
            facts.surface = surface;
    }
    for (guint i = 0; i < origins->len; i++)
        facts.has_unlit |= g_array_index(origins, ScGrooveOrigin, i).unlit;
    return facts;
}

static guint hash_key(gconstpointer key)
{
    return (guint)(*(const guint64 *)key % G_MAXINT32);
}

static bool put_mesh(Terrain *terrain, guint index, GError **error)
{
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(hash_key, g_int64_equal, g_free, NULL);
    const Building building = {terrain->file,
                               &g_array_index(terrain->file->meshes, ScGrooveMesh, index), builder,
                               numbers, g_array_new(FALSE, FALSE, sizeof(ScGrooveOrigin))};
    terrain->origins->pdata[index] = building.origins;
    for (guint i = 0; i < building.mesh->triangle_count; i++) {
        if (!add_triangle(terrain, &building, &building.mesh->triangles[i], error))
            return false;
    }
    if (building.origins->len == 0)
        return true;
    terrain->facts[index] = facts_of(building.mesh, building.origins);
    g_autoptr(ScMesh) mesh = sc_mesh_builder_build(builder);
    sc_groove_identify(&mesh->record, "Mesh", index);
    return sc_level_put(terrain->level, SC_RECORD(mesh), error);
}

/* NULL for no frames. */
static GBytes *light_of(const ScGrooveVertexColor *colors, guint frame_size, guint frames,
                        const GArray *origins)
{
    if (frames == 0)
        return NULL;
    const size_t count = (size_t)frames * origins->len;
    ScColor *light = g_new(ScColor, count);
    for (size_t i = 0; i < count; i++) {
        const guint vertex = g_array_index(origins, ScGrooveOrigin, i % origins->len).vertex;
        light[i] = sc_groove_color(SC_GROOVE_VERTEX_COLOR,
                                   colors[i / origins->len * frame_size + vertex].channels);
    }
    return g_bytes_new_take(light, count * sizeof *light);
}

/* Covers the light of unlit faces with neutral paint, so that they stay so in a bake. */
static GBytes *paint_of(const GArray *origins)
{
    ScRgba *paint = g_new0(ScRgba, origins->len);
    for (guint i = 0; i < origins->len; i++) {
        if (g_array_index(origins, ScGrooveOrigin, i).unlit)
            paint[i] = SC_NEUTRAL_RGBA;
    }
    return g_bytes_new_take(paint, origins->len * sizeof *paint);
}

static bool put_tile(Terrain *terrain, guint index, GError **error)
{
    const ScGrooveTileParts *parts = &g_array_index(terrain->file->tiles, ScGrooveTileParts, index);
    if (terrain->origins->pdata[parts->mesh] == NULL && !put_mesh(terrain, parts->mesh, error))
        return false;
    const GArray *origins = terrain->origins->pdata[parts->mesh];
    if (origins->len == 0)
        return true;
    terrain->colors += (size_t)origins->len * parts->frame_count;
    if (terrain->colors > SC_MAX_VERTICES)
        return sc_fail(error, SC_ERROR_INVALID, _("its tiles have over %d vertex colours"),
                       SC_MAX_VERTICES);
    const MeshFacts *facts = &terrain->facts[parts->mesh];
    const guint frame_size =
        g_array_index(terrain->file->meshes, ScGrooveMesh, parts->mesh).vertex_count;
    g_autoptr(ScTile) tile = sc_tile_new();
    sc_groove_identify(SC_RECORD(tile), "Tile", index);
    tile->mesh = parts->mesh + 1;
    tile->placed.transform.position = sc_groove_position(parts->placement->position);
    tile->placed.transform.rotation =
        sc_groove_rotation((ScGroovePoint){.y = parts->placement->turns.y});
    g_autofree char *surface = g_strdup_printf("Surface %u", facts->surface);
    sc_text_set(&tile->surface, facts->surface != 0 ? surface : NULL);
    tile->solid = facts->solid;
    tile->light_frozen = true;
    tile->light = light_of(parts->colors, frame_size, 1, origins);
    tile->light_frames =
        light_of(parts->colors + frame_size, frame_size, parts->frame_count - 1, origins);
    tile->paint_color = facts->has_unlit ? paint_of(origins) : NULL;
    return sc_level_put(terrain->level, SC_RECORD(tile), error);
}

static void free_origins(gpointer origins)
{
    if (origins != NULL)
        g_array_unref(origins);
}

GPtrArray *sc_groove_put_terrain(ScLevel *level, const ScGrooveFile *file, GError **error)
{
    g_autoptr(GHashTable) textures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) materials = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree ScId *material_ids = g_new0(ScId, 2 * (size_t)file->material_count);
    g_autofree MeshFacts *facts = g_new0(MeshFacts, file->meshes->len);
    g_autoptr(GPtrArray) origins = g_ptr_array_new_with_free_func(free_origins);
    g_ptr_array_set_size(origins, (int)file->meshes->len);
    Terrain terrain = {level, file, textures, materials, material_ids, origins, facts};
    for (guint i = 0; i < file->tiles->len; i++) {
        if (!put_tile(&terrain, i, error))
            return NULL;
    }
    return g_steal_pointer(&origins);
}
