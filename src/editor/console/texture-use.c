#include "editor/console/texture-use.h"

#include "model/console/fitted-texture.h"
#include "model/level/level-query.h"

#include <math.h>

/* Of 240 lines over a field of view of 50°. */
#define PIXELS_PER_RADIAN 256.0F
#define VIEWING_DISTANCE 4.0F /* metres */
/* Keeps a face that shows one texel, as those of a colour atlas do, from outweighing the rest. */
#define MAX_SEEN 1024.0F
/* The PlayStation needs room for two repeats in a byte to scroll a texture. */
#define MAX_SCROLLED 128.0F

typedef struct {
    ScTextureUse use;
    double area, log_seen[2];
    bool scrolls[2];
} Tally;

typedef struct {
    const ScLevel *level;
    float metres_per_cell;
    GHashTable *tallies; /* by ScTexture */
} Survey;

static void clear_use(ScTextureUse *use)
{
    g_array_unref(use->faces);
}

static void free_tally(Tally *tally)
{
    clear_use(&tally->use);
    g_free(tally);
}

/* NULL without a decoded texture. */
static Tally *tally_of(const Survey *survey, const ScTexture *texture, int frames)
{
    if (texture == NULL || texture->pixels == NULL)
        return NULL;
    Tally *tally = g_hash_table_lookup(survey->tallies, texture);
    if (tally == NULL) {
        tally = g_new(Tally, 1);
        *tally = (Tally){{texture, frames, .always_blends = true,
                          .faces = g_array_new(FALSE, FALSE, sizeof(ScTexturedFace))}};
        g_hash_table_insert(survey->tallies, (gpointer)texture, tally);
    }
    return tally;
}

static void add_alpha(ScTextureUse *use, ScAlphaMode mode, float cutoff)
{
    use->alpha_mode = MAX(use->alpha_mode, mode);
    if (mode == SC_ALPHA_CUTOUT)
        use->alpha_cutoff = cutoff;
}

static Tally *tally_of_material(const Survey *survey, const ScMaterial *material)
{
    const ScTexture *texture = sc_level_texture(survey->level, material->texture);
    const ScTexture *flip_book = sc_level_texture(survey->level, material->flip_book);
    const int frames = sc_flip_book_frames(flip_book, texture);
    Tally *tally = tally_of(survey, frames > 1 ? flip_book : texture, frames);
    if (tally == NULL)
        return NULL;
    add_alpha(&tally->use, material->alpha_mode, material->alpha_cutoff);
    for (int axis = 0; axis < 2; axis++)
        tally->scrolls[axis] |= material->scroll[axis] != 0;
    tally->use.shown_whole |= tally->scrolls[0] || tally->scrolls[1];
    if (material->alpha_mode == SC_ALPHA_BLEND && material->ps1_blend == SC_PS1_BLEND_AVERAGE &&
        material->opacity >= SC_PS1_SOLID_FROM)
        tally->use.always_blends = false;
    return tally;
}

/* `repeat` is in metres. Returns whether the area counts. */
static bool add_area(Tally *tally, float area, vec2s repeat)
{
    if (!(area > 0) || isinf(area))
        return false;
    tally->area += area;
    for (int axis = 0; axis < 2; axis++) {
        const float seen = repeat.raw[axis] * PIXELS_PER_RADIAN / VIEWING_DISTANCE;
        /* This order turns NaN, of a face with no extent in the texture, into the most. */
        tally->log_seen[axis] += area * log2f(fmaxf(fminf(seen, MAX_SEEN), 1));
    }
    return true;
}

/* `matrix` is NULL for a sky, which is as far away as it likes and so counts by its angles. */
static void add_triangle(const Survey *survey, Tally *tally, const ScMaterial *material,
                         const ScMeshData *mesh, const uint32_t *corners, const mat4s *matrix)
{
    const vec3s origin = mesh->positions[corners[0]];
    const float scale =
        matrix != NULL ? survey->metres_per_cell : VIEWING_DISTANCE / glms_vec3_norm(origin);
    vec3s edges[2];
    vec2s steps[2] = {0};
    for (int i = 0; i < 2; i++) {
        const vec3s edge = glms_vec3_sub(mesh->positions[corners[i + 1]], origin);
        edges[i] = glms_vec3_scale(matrix ? glms_mat4_mulv3(*matrix, edge, 0) : edge, scale);
        if (mesh->uvs != NULL)
            steps[i] = glms_vec2_sub(mesh->uvs[corners[i + 1]], mesh->uvs[corners[0]]);
    }
    const float extent = fabsf(glms_vec2_cross(steps[0], steps[1]));
    vec2s repeat;
    for (int axis = 0; axis < 2; axis++)
        repeat.raw[axis] = glms_vec3_distance(glms_vec3_scale(edges[0], steps[1].raw[1 - axis]),
                                              glms_vec3_scale(edges[1], steps[0].raw[1 - axis])) /
                           extent;
    const ScTexturedFace face = {mesh->uvs != NULL ? mesh->uvs[corners[0]] : glms_vec2_zero(),
                                 {steps[0], steps[1]},
                                 {material->wrap_u, material->wrap_v},
                                 glms_vec3_norm(glms_vec3_cross(edges[0], edges[1])) / 2};
    if (add_area(tally, face.area, repeat))
        g_array_append_val(tally->use.faces, face);
}

static void add_mesh(const Survey *survey, const ScMesh *mesh, const mat4s *matrix)
{
    for (ScMeshRun run = {0}; mesh != NULL && sc_mesh_next_run(mesh, &run);) {
        const ScMaterial *material = sc_level_material(survey->level, run.material);
        Tally *tally = run.triangle_count > 0 ? tally_of_material(survey, material) : NULL;
        for (size_t i = 0; tally != NULL && i < run.triangle_count; i++)
            add_triangle(survey, tally, material, &mesh->data, &run.indices[3 * i], matrix);
    }
}

static void add_sprite(const Survey *survey, const ScObject *object)
{
    const ScTexture *image = sc_level_texture(survey->level, object->sprite);
    Tally *tally = tally_of(survey, image, 1);
    if (tally == NULL)
        return;
    const vec3s scale =
        glms_vec3_scale(glms_vec3_abs(object->placed.transform.scale), survey->metres_per_cell);
    const vec2s size = {{scale.x * image->width / image->height, scale.y}};
    add_alpha(&tally->use, SC_ALPHA_CUTOUT, 0.5F);
    tally->use.shown_whole = true;
    add_area(tally, size.x * size.y, size);
}

static void add_record(const Survey *survey, const ScRecord *record)
{
    const ScZone *zone = sc_zone_cast(record);
    const ScTile *tile = sc_tile_or_brush(record);
    const ScObject *object = sc_object_cast(record);
    if (zone != NULL)
        add_mesh(survey, sc_level_mesh(survey->level, zone->sky), NULL);
    else if (object != NULL && object->mesh == SC_NO_ID)
        add_sprite(survey, object);
    else if (tile == NULL || tile->visible)
        add_mesh(survey, sc_level_base_mesh_of(survey->level, record),
                 &sc_placed_cast(record)->matrix);
}

GArray *sc_texture_uses(const ScLevel *level)
{
    g_autoptr(GHashTable) tallies =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)free_tally);
    const Survey survey = {level, sc_level_grid(level)->metres_per_cell, tallies};
    const ScKinds drawn = SC_PLACED_KINDS | SC_KIND_BIT(SC_KIND_ZONE);
    for (ScWalk walk = sc_level_walk(level, drawn); sc_walk_next(&walk);) {
        if (!walk.record->excluded)
            add_record(&survey, walk.record);
    }
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(ScTextureUse));
    g_array_set_clear_func(uses, (GDestroyNotify)clear_use);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_TEXTURE)); sc_walk_next(&walk);) {
        Tally *tally = g_hash_table_lookup(tallies, walk.record);
        if (tally == NULL || tally->area == 0)
            continue;
        tally->use.area = (float)tally->area;
        for (int axis = 0; axis < 2; axis++)
            tally->use.seen.raw[axis] = fminf((float)exp2(tally->log_seen[axis] / tally->area),
                                              tally->scrolls[axis] ? MAX_SCROLLED : MAX_SEEN);
        g_array_ref(tally->use.faces);
        g_array_append_val(uses, tally->use);
    }
    return uses;
}
