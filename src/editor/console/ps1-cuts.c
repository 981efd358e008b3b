#include "editor/console/ps1-cuts.h"

#include "editor/console/triangle-cutter.h"
#include "editor/exchange/export/batches.h"
#include "model/game/culling.h"
#include "model/geometry/mesh-builder.h"
#include "model/level/level-query.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

typedef struct {
    ScLevel *level;
    const ScTextureFit *fit;
    GHashTable *rules; /* ScCutRules, by material */
    ScProgress *progress;
} Job;

/* A mesh on its way through a cutter. */
typedef struct {
    const ScRecord *owner; /* a placed record or a zone */
    const ScMesh *source;
    mat4s matrix;
    ScCutMesh *cut;
} Piece;

const ScFittedTexture *sc_ps1_texture_of(const ScLevel *level, const ScTextureFit *fit,
                                         const ScMaterial *material)
{
    const ScTexture *texture = sc_level_texture(level, material->texture);
    const ScTexture *flip_book = sc_level_texture(level, material->flip_book);
    const ScTexture *shown = sc_flip_book_frames(flip_book, texture) > 1 ? flip_book : texture;
    return shown != NULL ? sc_fitted_texture_find(fit->textures, shown) : NULL;
}

bool sc_ps1_blends(const ScMaterial *material, bool textured, uint8_t alpha)
{
    /* In a texture, each texel says whether it is solid. */
    return material->alpha_mode == SC_ALPHA_BLEND &&
           (textured || material->ps1_blend != SC_PS1_BLEND_AVERAGE ||
            material->opacity * alpha / UINT8_MAX < SC_PS1_SOLID_FROM);
}

static const ScCutRules *rules_for(const Job *job, ScId id)
{
    ScCutRules *rules = g_hash_table_lookup(job->rules, GUINT_TO_POINTER(id));
    if (rules != NULL)
        return rules;
    const ScMaterial *material = sc_level_material(job->level, id);
    const ScFittedTexture *texture = sc_ps1_texture_of(job->level, job->fit, material);
    rules = g_new0(ScCutRules, 1);
    rules->material = id;
    if (texture != NULL) {
        rules->axes[0] =
            (ScTextureAxis){texture->format.width, material->wrap_u, material->scroll[0] != 0};
        rules->axes[1] =
            (ScTextureAxis){texture->format.height, material->wrap_v, material->scroll[1] != 0};
    }
    if (material->alpha_mode == SC_ALPHA_CUTOUT)
        rules->alpha_cutoff = material->alpha_cutoff / MAX(material->opacity, FLT_EPSILON);
    g_hash_table_insert(job->rules, GUINT_TO_POINTER(id), rules);
    return rules;
}

static Piece add_piece(const Job *job, ScTriangleCutter *cutter, const ScRecord *owner,
                       const ScMesh *source, mat4s matrix)
{
    ScCutMesh *cut = sc_triangle_cutter_add(cutter, source, &matrix);
    for (ScMeshRun run = {0}; sc_mesh_next_run(source, &run);) {
        const ScCutRules *rules = rules_for(job, run.material);
        for (size_t i = 0; i < run.triangle_count; i++) {
            const uint32_t *corners = &run.indices[3 * i];
            const ScCutTriangle triangle = {{corners[0], corners[1], corners[2]}, rules};
            g_array_append_val(cut->triangles, triangle);
        }
    }
    return (Piece){owner, source, matrix, cut};
}

static bool run_cutter(const Job *job, ScTriangleCutter *cutter, const Piece *pieces, guint count,
                       GError **error)
{
    if (sc_triangle_cutter_run(cutter, job->progress))
        return true;
    if (sc_progress_cancelled(job->progress, error))
        return false;
    const Piece *worst = pieces;
    for (guint i = 1; i < count; i++)
        worst = pieces[i].cut->cuts > worst->cut->cuts ? &pieces[i] : worst;
    g_autofree char *title = sc_record_title(job->level, worst->owner);
    return sc_fail(error, SC_ERROR_UNSUPPORTED,
                   _("%s: cutting its faces to the PlayStation’s sizes takes the level past %'d "
                     "triangles; make it smaller, or let its texture repeat less often"),
                   title, SC_PS1_MAX_CUTS);
}

/* Gives the vertices that cuts made their share of values that the source's have. */
static void interpolate(const Piece *piece, vec3s *values)
{
    for (guint i = piece->source->data.vertex_count; i < piece->cut->vertices->len; i++) {
        const ScCutVertex *vertex = &g_array_index(piece->cut->vertices, ScCutVertex, i);
        values[i] =
            glms_vec3_lerp(values[vertex->ends[0]], values[vertex->ends[1]], (float)vertex->share);
    }
}

/* Takes `colors` for the source's vertices, and gives one for each of `corners` (guint). */
static void append_colors(GArray *out, const Piece *piece, const ScRgba *colors,
                          const GArray *corners)
{
    g_autofree vec3s *values = g_new(vec3s, piece->cut->vertices->len);
    for (guint i = 0; i < piece->source->data.vertex_count; i++)
        values[i] = sc_vec3(colors[i].r, colors[i].g, colors[i].b);
    interpolate(piece, values);
    for (guint i = 0; i < corners->len; i++) {
        const vec3s value = values[g_array_index(corners, guint, i)];
        const ScColor color = {sc_byte_round(value.x), sc_byte_round(value.y),
                               sc_byte_round(value.z)};
        g_array_append_val(out, color);
    }
}

/* A triangle is a hole (0), blended or solid as a whole. */
static uint8_t alpha_of(const Job *job, const ScCutMesh *mesh, const ScCutTriangle *triangle)
{
    const ScMaterial *material = sc_level_material(job->level, triangle->rules->material);
    if (material->alpha_mode != SC_ALPHA_BLEND)
        return UINT8_MAX;
    double alpha = 0;
    for (int i = 0; i < 3; i++)
        alpha += g_array_index(mesh->vertices, ScCutVertex, triangle->corners[i]).alpha / 3;
    if (alpha * material->opacity < SC_PS1_HOLE_BELOW)
        return 0;
    return triangle->rules->axes[0].size > 0 ? UINT8_MAX : sc_byte_round((float)alpha * UINT8_MAX);
}

static vec3s on_whole_units(vec3s position)
{
    for (int axis = 0; axis < 3; axis++)
        position.raw[axis] =
            roundf(position.raw[axis] * SC_PS1_UNITS_PER_CELL) / SC_PS1_UNITS_PER_CELL;
    return position;
}

/* With positions in the level. False for a triangle of which nothing shows. */
static bool make_corners(const Job *job, const ScTriangleCutter *cutter, const ScCutMesh *mesh,
                         const ScCutTriangle *triangle, ScVertex corners[3])
{
    const uint8_t alpha = alpha_of(job, mesh, triangle);
    for (int i = 0; i < 3; i++) {
        const guint point = g_array_index(mesh->vertices, ScCutVertex, triangle->corners[i]).point;
        corners[i] = (ScVertex){on_whole_units(sc_triangle_cutter_position(cutter, point)),
                                .color = SC_NEUTRAL_RGBA};
        corners[i].color.a = alpha;
    }
    for (int axis = 0; axis < 2 && triangle->rules->axes[axis].size > 0; axis++) {
        uint8_t texels[3];
        sc_cut_triangle_texels(mesh, triangle, axis, texels);
        for (int i = 0; i < 3; i++)
            corners[i].uv.raw[axis] = (texels[i] + 0.5F) / triangle->rules->axes[axis].size;
    }
    for (int i = 0; i < 3; i++) {
        if (glms_vec3_eqv(corners[i].position, corners[(i + 1) % 3].position))
            return false;
    }
    return alpha > 0;
}

/* An unfinished mesh in neutral colours, or NULL if nothing shows. `sources` gets the cutter's
 * vertex for each of its own. */
static ScMesh *build_mesh(const Job *job, const ScTriangleCutter *cutter, const Piece *piece,
                          mat4s from_level, GArray *sources)
{
    const ScCutMesh *cut = piece->cut;
    g_autofree vec3s *normals = g_new(vec3s, cut->vertices->len);
    memcpy(normals, piece->source->data.normals, piece->source->data.vertex_count * sizeof(vec3s));
    interpolate(piece, normals);
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (guint i = 0; i < cut->triangles->len; i++) {
        const ScCutTriangle *triangle = &g_array_index(cut->triangles, ScCutTriangle, i);
        ScVertex corners[3];
        if (!make_corners(job, cutter, cut, triangle, corners))
            continue;
        const guint first = sources->len;
        for (int corner = 0; corner < 3; corner++) {
            corners[corner].position = sc_matrix_point(&from_level, corners[corner].position);
            corners[corner].normal = normals[triangle->corners[corner]];
            sc_mesh_builder_add_vertex(builder, corners[corner]);
        }
        g_array_append_vals(sources, triangle->corners, 3);
        sc_mesh_builder_add_triangle(builder, triangle->rules->material, first, first + 1,
                                     first + 2);
    }
    return sources->len > 0 ? sc_mesh_builder_build(builder) : NULL;
}

/* The final colours of some frames of `layers`, as ScColor for each of `sources`. */
static GBytes *colors_of(const Piece *piece, const ScTile *layers, guint first, guint end,
                         const GArray *sources)
{
    GArray *colors = g_array_new(FALSE, FALSE, sizeof(ScColor));
    g_autofree ScRgba *finals = g_new(ScRgba, piece->source->data.vertex_count);
    for (guint frame = first; frame < end; frame++) {
        sc_tile_final_colors(layers, piece->source, frame, finals);
        append_colors(colors, piece, finals, sources);
    }
    const size_t size = colors->len * sizeof(ScColor);
    return g_bytes_new_take(g_array_free(colors, FALSE), size);
}

/* For an object or a sky, which have no layers. */
static void keep_own_colors(ScMesh *mesh, const Piece *piece, const GArray *sources)
{
    const ScTile *no_layers = sc_tile_cast(sc_record_defaults(SC_KIND_TILE));
    g_autoptr(GBytes) bytes = colors_of(piece, no_layers, 0, 1, sources);
    const ScColor *own = g_bytes_get_data(bytes, NULL);
    const ScRgba *alphas = mesh->colors != NULL ? g_bytes_get_data(mesh->colors, NULL) : NULL;
    ScRgba *colors = g_new(ScRgba, sources->len);
    for (guint i = 0; i < sources->len; i++)
        colors[i] = (ScRgba){own[i].r, own[i].g, own[i].b, alphas ? alphas[i].a : UINT8_MAX};
    sc_bytes_take(&mesh->colors, g_bytes_new_take(colors, sources->len * sizeof *colors));
}

static bool replace_owner(const Job *job, const ScTriangleCutter *cutter, const Piece *piece,
                          GError **error)
{
    const bool sky = piece->owner->kind == SC_KIND_ZONE;
    const ScTile *old_tile = sc_tile_or_brush(piece->owner);
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(ScMesh) mesh = build_mesh(
        job, cutter, piece, sky ? glms_mat4_identity() : glms_mat4_inv(piece->matrix), sources);
    if (mesh != NULL && old_tile == NULL)
        keep_own_colors(mesh, piece, sources);
    if (mesh == NULL)
        mesh = sc_mesh_new_empty(piece->source->data.bounds);
    else if (!sc_record_finish(&mesh->record, error))
        return false;
    /* The middle of the bounds chooses the region, which rounding must not change. */
    if (!sky)
        mesh->data.bounds = piece->source->data.bounds;
    ScRecord *owner = sc_record_copy(piece->owner);
    if (old_tile != NULL) {
        ScTile *tile = (ScTile *)owner;
        const guint frames = sc_frame_count_of(old_tile, piece->source);
        sc_tile_clear_layers(tile);
        if (sources->len > 0)
            tile->light = colors_of(piece, old_tile, 0, 1, sources);
        if (sources->len > 0 && frames > 1)
            tile->light_frames = colors_of(piece, old_tile, 1, frames, sources);
        sc_mesh_unref(tile->divided);
        tile->divided = g_steal_pointer(&mesh);
    } else {
        mesh->record.id = sc_level_free_id(job->level, SC_KIND_MESH);
        sc_text_set(&mesh->record.name, piece->source->record.name);
        *(sky ? &((ScZone *)owner)->sky : &((ScObject *)owner)->mesh) = mesh->record.id;
        sc_level_swap(job->level, sc_record_key(&mesh->record), sc_record_ref(&mesh->record));
    }
    sc_record_unref(sc_level_swap(job->level, sc_record_key(owner), owner));
    return true;
}

static bool cut_placed(const Job *job, const ScLevel *before, GError **error)
{
    g_autoptr(ScTriangleCutter) cutter = sc_triangle_cutter_new();
    g_autoptr(GPtrArray) drawn = g_ptr_array_new();
    for (ScWalk walk = sc_level_walk(before, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        if (sc_drawn_triangles_of(before, walk.record) > 0)
            g_ptr_array_add(drawn, (gpointer)walk.record);
    }
    g_autofree Piece *pieces = g_new(Piece, drawn->len + 1);
    for (guint i = 0; i < drawn->len; i++) {
        const ScPlaced *placed = drawn->pdata[i];
        pieces[i] = add_piece(job, cutter, &placed->record,
                              sc_level_mesh_of(before, &placed->record), placed->matrix);
    }
    if (drawn->len > 0 && !run_cutter(job, cutter, pieces, drawn->len, error))
        return false;
    for (guint i = 0; i < drawn->len; i++) {
        sc_progress_set(job->progress, (double)i / drawn->len);
        if (!replace_owner(job, cutter, &pieces[i], error))
            return false;
    }
    return true;
}

static bool cut_sky(const Job *job, const ScZone *zone, const ScMesh *sky, GError **error)
{
    float radius = FLT_EPSILON;
    for (guint i = 0; i < sky->data.vertex_count; i++)
        radius = MAX(radius, glms_vec3_norm(sky->data.positions[i]));
    ScTransform scaling = sc_transform_identity();
    scaling.scale = glms_vec3_broadcast(SC_PS1_SKY_RADIUS / radius);
    g_autoptr(ScTriangleCutter) cutter = sc_triangle_cutter_new();
    const Piece piece = add_piece(job, cutter, &zone->record, sky, sc_transform_matrix(&scaling));
    return run_cutter(job, cutter, &piece, 1, error) && replace_owner(job, cutter, &piece, error);
}

/* Zones that shared a sky still do. */
static bool cut_skies(const Job *job, const ScLevel *before, GError **error)
{
    g_autoptr(GHashTable) first_zones = g_hash_table_new(NULL, NULL);
    for (ScWalk walk = sc_level_walk(before, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        const ScZone *zone = sc_zone_cast(walk.record);
        const ScMesh *sky = sc_level_mesh(before, zone->sky);
        const ScRecord *first = g_hash_table_lookup(first_zones, sky);
        if (first != NULL) {
            ScZone *copy = (ScZone *)sc_record_copy(walk.record);
            copy->sky = sc_zone_cast(sc_level_find(job->level, sc_record_key(first)))->sky;
            sc_record_unref(sc_level_swap(job->level, sc_record_key(walk.record), &copy->record));
        } else if (sky != NULL) {
            g_hash_table_insert(first_zones, (gpointer)sky, (gpointer)zone);
            if (!cut_sky(job, zone, sky, error))
                return false;
        }
    }
    return true;
}

bool sc_ps1_cut_level(ScLevel *level, GPtrArray *batches, const ScTextureFit *fit,
                      ScProgress *progress, GError **error)
{
    /* It keeps the old records alive while they are replaced. */
    g_autoptr(ScLevel) before = sc_level_copy(level);
    g_autoptr(GHashTable) rules = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    const Job job = {level, fit, rules, progress};
    const bool cut = cut_placed(&job, before, error) && cut_skies(&job, before, error);
    for (guint i = 0; batches != NULL && i < batches->len; i++) {
        GPtrArray *members = ((ScExportBatch *)batches->pdata[i])->members;
        for (guint j = 0; j < members->len; j++)
            members->pdata[j] = (gpointer)sc_level_find(level, sc_record_key(members->pdata[j]));
    }
    return cut;
}
