/* GLB files and loose PNGs for Tiny3D's converter, which Pyrite64 also uses. It makes an object of
 * each primitive, in the level's space, and names that after its node. */
#include "editor/console/texture-fitter.h"
#include "editor/exchange/engines/fast64.h"
#include "editor/exchange/engines/flat-gltf.h"
#include "editor/exchange/engines/n64-limits.h"
#include "editor/exchange/engines/n64-textures.h"
#include "editor/exchange/engines/n64-triangles.h"

#include <glib/gi18n.h>

/* The converter takes COLOR_0 from linear to display space with this. */
#define COLOR_POWER 0.4545F
#define SKY_RADIUS 64.0F /* metres */
/* In metres. Pyrite64 stops at a collider with a much shorter edge. */
#define MIN_COLLISION_EDGE 0.001F
/* In fog, a blended surface has so many opacities in place of its vertex alpha. */
#define ALPHA_STEPS 8
#define FITTING_SHARE 0.7

typedef struct {
    ScExport *export;
    const ScTextureFit *fit;
    json_object *facts; /* the metadata's "n64" */
    bool fog;
} Writer;

/* One GLB. */
typedef struct {
    ScGltfWriter *gltf;
    json_object *root;
    GHashTable *materials; /* a name to its index + 1 */
} Model;

static Model model_new(void)
{
    ScGltfWriter *gltf = sc_gltf_writer_new();
    return (Model){gltf, sc_flat_gltf_add_root(gltf, "level"),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

static void clear_model(Model *model)
{
    sc_gltf_writer_free(model->gltf);
    g_hash_table_unref(model->materials);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, clear_model)

/* Turns final bytes into those of the console, where 255 leaves the texture as it is. Returns how
 * many were too bright. */
static size_t shade(ScDrawBatch *draw_batch, const ScMaterial *material, float gain)
{
    GArray *colors = draw_batch->frames->pdata[0];
    size_t clipped = 0;
    for (guint i = 0; i < colors->len; i++) {
        ScRgba *color = &g_array_index(colors, ScRgba, i);
        const vec3s light = glms_vec3_mul(sc_color_doubled((ScColor){color->r, color->g, color->b}),
                                          sc_color_unit(material->color));
        const float peak = glms_vec3_max(light);
        clipped += peak / gain > (SC_NEUTRAL_BYTE + 0.5F) * 2 / UINT8_MAX;
        /* As console-surface.vert has it. */
        const ScColor shown = sc_color_from_unit(glms_vec3_divs(light, MAX(peak, gain)));
        *color = (ScRgba){shown.r, shown.g, shown.b, color->a};
    }
    return clipped;
}

/* Returns whether it needs vertex alpha, which then takes in the material's opacity. */
static bool settle_alpha(ScDrawBatch *draw_batch, const ScMaterial *material)
{
    GArray *colors = draw_batch->frames->pdata[0];
    bool needed = false;
    for (guint i = 0; material->alpha_mode != SC_ALPHA_OPAQUE && i < colors->len; i++)
        needed = needed || g_array_index(colors, ScRgba, i).a < UINT8_MAX;
    for (guint i = 0; i < colors->len; i++) {
        uint8_t *alpha = &g_array_index(colors, ScRgba, i).a;
        *alpha = needed ? sc_byte_round(*alpha * material->opacity) : UINT8_MAX;
    }
    return needed;
}

static void describe_animation(const Writer *writer, const ScFast64Material *material,
                               const ScFittedTexture *texture)
{
    const float *scroll = material->material->scroll;
    if (texture->format.frames == 1 && scroll[0] == 0 && scroll[1] == 0)
        return;
    json_object *json =
        sc_gltf_set_object(sc_gltf_member(writer->facts, "animations"), material->name);
    sc_gltf_set_floats(json, "scroll", scroll, 2);
    sc_gltf_set_float(json, "frame_rate", material->material->frame_rate);
    for (int frame = 0; frame < texture->format.frames; frame++) {
        g_autofree char *name = sc_n64_texture_name(writer->export, texture, false, frame);
        sc_gltf_append(json, "frames", json_object_new_string(name));
    }
}

/* Fills in the texture. -1 on failure. */
static int add_material(const Writer *writer, const Model *model, ScFast64Material wanted,
                        const ScFittedTexture *texture, GError **error)
{
    const char *name = wanted.name;
    if (g_hash_table_contains(model->materials, name))
        return GPOINTER_TO_INT(g_hash_table_lookup(model->materials, name)) - 1;
    g_autofree char *png =
        texture ? sc_n64_texture_add(writer->export, texture, false, error) : NULL;
    if (texture != NULL && png == NULL)
        return -1;
    wanted.png = png;
    if (texture != NULL) {
        wanted.format = texture->format;
        describe_animation(writer, &wanted, texture);
    }
    const int index = sc_fast64_material_add(model->gltf, &wanted);
    g_hash_table_insert(model->materials, g_strdup(name), GINT_TO_POINTER(index + 1));
    return index;
}

static char *node_name(const ScLevel *level, const ScEnginePart *part)
{
    g_autofree char *region = sc_region_export_name(part->region);
    if (part->object == NULL)
        return g_strdup(part->sky != NULL ? "sky" : region);
    g_autofree char *name = sc_placed_export_name(level, &part->object->placed);
    g_autofree char *safe = sc_engine_safe_name(name);
    return g_strdup_printf("%s.%u.%s", region, part->object->placed.record.id, safe);
}

/* Where a part's triangles go. */
typedef struct {
    const Model *model;
    json_object *node;
    ScExportStats *stats;
} Target;

/* `variant` ends the material's name. `selection` may be NULL. */
static bool add_surface(const Writer *writer, Target target, const ScDrawBatch *draw_batch,
                        ScFast64Material wanted, const char *variant,
                        const ScAlphaSelection *selection, GError **error)
{
    const ScFittedTexture *texture =
        sc_fitted_texture_of(writer->fit->textures, writer->export->level, wanted.material);
    g_autofree char *stem = sc_engine_unique_name(&wanted.material->record, "material");
    g_autofree char *name = g_strconcat(stem, variant, NULL);
    wanted.name = name;
    g_autoptr(GPtrArray) fitted =
        sc_n64_fit_triangles(draw_batch, sc_n64_texture_size(texture), selection);
    for (guint i = 0; i < fitted->len; i++) {
        const ScDrawBatch *piece = fitted->pdata[i];
        const int index = add_material(writer, target.model, wanted, texture, error);
        if (index < 0)
            return false;
        sc_flat_gltf_add_primitive(target.model->gltf, target.node, piece, index, COLOR_POWER);
        target.stats->vertices += piece->positions->len;
        target.stats->triangles += piece->indices->len / 3;
        target.stats->draw_calls++;
    }
    return true;
}

/* The console keeps fog in the vertex alpha. A texture's holes have one bit there, so a cut-out can
 * be cut where it fades below its cut-off. */
static bool add_fading_in_fog(const Writer *writer, Target target, const ScDrawBatch *draw_batch,
                              ScFast64Material wanted, GError **error)
{
    const ScMaterial *material = wanted.material;
    if (material->alpha_mode == SC_ALPHA_CUTOUT)
        return add_surface(writer, target, draw_batch, wanted, "",
                           &(ScAlphaSelection){0, INFINITY, material->alpha_cutoff * UINT8_MAX},
                           error);
    const float width = material->opacity * UINT8_MAX / ALPHA_STEPS;
    for (int step = 1; step <= ALPHA_STEPS; step++) {
        ScMaterial fainter = *material;
        fainter.opacity *= (float)step / ALPHA_STEPS;
        wanted.material = &fainter;
        g_autofree char *variant = g_strdup_printf("-alpha%d", step);
        const ScAlphaSelection selection = {(step - 0.5F) * width,
                                            step < ALPHA_STEPS ? (step + 0.5F) * width : INFINITY};
        if (!add_surface(writer, target, draw_batch, wanted, step < ALPHA_STEPS ? variant : "",
                         &selection, error))
            return false;
    }
    return true;
}

static bool add_draw_batch(const Writer *writer, Target target, ScDrawBatch *draw_batch, bool sky,
                           GError **error)
{
    const ScLevel *level = writer->export->level;
    const ScMaterial *material = sc_level_material(level, draw_batch->material);
    const ScFittedTexture *texture = sc_fitted_texture_of(writer->fit->textures, level, material);
    target.stats->clipped += shade(draw_batch, material, texture != NULL ? texture->gain : 1);
    const bool fades = settle_alpha(draw_batch, material);
    const bool fog = writer->fog && !sky;
    const ScFast64Material wanted = {.material = material,
                                     .fog = fog,
                                     .two_sided = material->double_sided || sky,
                                     .vertex_alpha = fades && !fog};
    return fades && fog ? add_fading_in_fog(writer, target, draw_batch, wanted, error)
                        : add_surface(writer, target, draw_batch, wanted, fades ? "-alpha" : "",
                                      NULL, error);
}

static bool add_part(const Writer *writer, const Model *model, const ScEnginePart *part,
                     ScExportStats *stats, GError **error)
{
    g_autofree char *name = node_name(writer->export->level, part);
    const Target target = {model, sc_flat_gltf_add_node(model->gltf, model->root, name), stats};
    if (part->sky != NULL)
        sc_flat_gltf_place_sky(target.node, (ScSkyPlace){.radius = SKY_RADIUS});
    for (guint i = 0; i < part->draw_batches->len; i++) {
        if (!add_draw_batch(writer, target, part->draw_batches->pdata[i], part->sky != NULL, error))
            return false;
    }
    return true;
}

/* Puts it beside the export as STEM-WORD.glb, and its name into `list` under `key`. */
static bool add_companion(const Writer *writer, const Model *model, const char *word,
                          json_object *list, const char *key, GError **error)
{
    GBytes *file = sc_flat_gltf_finish(model->gltf, error);
    if (file == NULL)
        return false;
    g_autofree char *stem = sc_engine_safe_name(writer->export->stem);
    char *name = g_strdup_printf("%s-%s.glb", stem, word);
    sc_gltf_set_text(list, key, name);
    g_hash_table_insert(writer->export->companions, name, file);
    return true;
}

/* A model of its own, since a game draws it around the camera. */
static bool add_sky(const Writer *writer, const ScEnginePart *part, GError **error)
{
    g_auto(Model) model = model_new();
    g_autofree char *word = g_strdup_printf("sky_%u", part->sky->record.id);
    g_autoptr(json_object) named = json_object_new_object();
    if (!add_part(writer, &model, part, &(ScExportStats){0}, error) ||
        !add_companion(writer, &model, word, named, "file", error))
        return false;
    json_object *zones = sc_gltf_member(writer->export->metadata, "zones");
    size_t index = 0;
    for (ScWalk walk = sc_level_walk(writer->export->level, SC_KIND_BIT(SC_KIND_ZONE));
         sc_walk_next(&walk); index++) {
        if (sc_zone_cast(walk.record)->sky == part->sky->record.id)
            sc_gltf_set_text(sc_gltf_entry(zones, index), "sky_file",
                             sc_gltf_string(sc_gltf_member(named, "file")));
    }
    return true;
}

static bool add_sprite(const Writer *writer, const ScObject *object, GError **error)
{
    const ScFittedTexture *texture = sc_fitted_texture_find(
        writer->fit->textures, sc_level_texture(writer->export->level, object->sprite));
    if (object->mesh != SC_NO_ID || texture == NULL)
        return true;
    g_autofree char *png = sc_n64_texture_add(writer->export, texture, true, error);
    g_autofree char *id = g_strdup_printf("%u", object->placed.record.id);
    sc_gltf_set_text(sc_gltf_member(writer->facts, "sprites"), id, png);
    return png != NULL;
}

/* Their indices (uint32_t). */
static GArray *collision_triangles(const ScCollisionMesh *mesh, const ScCollisionSurface *surface,
                                   float metres)
{
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (size_t i = 0; i < surface->triangle_count; i++) {
        const uint32_t *corners = &mesh->indices[3 * (surface->first_triangle + i)];
        float shortest = INFINITY;
        for (int edge = 0; edge < 3; edge++)
            shortest = MIN(shortest, glms_vec3_distance(mesh->positions[corners[edge]],
                                                        mesh->positions[corners[(edge + 1) % 3]]));
        if (shortest * metres >= MIN_COLLISION_EDGE)
            g_array_append_vals(kept, corners, 3);
    }
    return kept;
}

/* Pyrite64 makes a collider of a model. Its converter passes over what has no material. */
static bool add_collision(const Writer *writer, GError **error)
{
    const ScLevel *level = writer->export->level;
    const ScCollisionMesh *mesh = writer->export->collision;
    const float metres = sc_level_grid(level)->metres_per_cell;
    g_auto(Model) model = model_new();
    const int material = sc_fast64_material_add(
        model.gltf, &(ScFast64Material){"collision", sc_level_material(level, SC_NO_ID)});
    size_t vertices = 0;
    for (guint i = 0; i < mesh->surface_count; i++) {
        const ScCollisionSurface *surface = &mesh->surfaces[i];
        g_autoptr(GArray) indices = collision_triangles(mesh, surface, metres);
        g_autofree char *kind = sc_engine_safe_name(surface->kind);
        const char *word = !surface->solid ? "passable" : surface->clip ? "clip" : "solid";
        g_autofree char *name = g_strconcat(word, kind[0] != '\0' ? "." : "", kind, NULL);
        if (indices->len > 0)
            vertices += sc_flat_gltf_add_triangles(
                model.gltf, sc_flat_gltf_add_node(model.gltf, model.root, name), mesh->positions,
                (const uint32_t *)indices->data, indices->len / 3, metres, material);
    }
    /* Both tools would wrap such counts. */
    if (vertices > UINT16_MAX || mesh->triangle_count > UINT16_MAX) {
        writer->export->stats.left_out[SC_LEFT_OUT_COLLISION_MODEL] = mesh->triangle_count;
        return true;
    }
    return vertices == 0 ||
           add_companion(writer, &model, "collision", writer->facts, "collision", error);
}

static bool has_fog(const ScLevel *level)
{
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        if (sc_zone_cast(walk.record)->fog_mode != SC_FOG_NONE)
            return true;
    }
    return false;
}

static bool add_parts(const Writer *writer, const Model *model, const ScEngineParts *parts,
                      GError **error)
{
    ScExportStats *stats = &writer->export->stats;
    stats->vertices = stats->triangles = stats->draw_calls = 0; /* fitting changes them */
    for (guint i = 0; i < parts->list->len; i++) {
        const ScEnginePart *part = sc_engine_part(parts, i);
        const bool added = part->sky != NULL ? add_sky(writer, part, error)
                           : part->draw_batches->len > 0
                               ? add_part(writer, model, part, stats, error)
                               : part->object == NULL || add_sprite(writer, part->object, error);
        if (!added)
            return false;
    }
    return true;
}

static GBytes *build_n64(ScExport *export, GError **error)
{
    g_autoptr(ScProgress) fitting = sc_progress_new_part(export->progress, 0, FITTING_SHARE);
    g_autoptr(ScTextureFitter) fitter = sc_texture_fitter_new();
    g_autoptr(ScTextureFit) fit =
        sc_texture_fitter_fit(fitter, export->whole, SC_PLATFORM_N64, fitting, error);
    if (fit == NULL || !sc_n64_check_limits(export, fit, error))
        return NULL;
    g_autoptr(ScEngineParts) parts = sc_engine_parts_new(export, error);
    const Writer writer = {export, fit, sc_gltf_set_object(export->metadata, "n64"),
                           has_fog(export->level)};
    sc_gltf_set_object(writer.facts, "animations");
    sc_gltf_set_object(writer.facts, "sprites");
    g_auto(Model) model = model_new();
    if (parts == NULL || !add_parts(&writer, &model, parts, error) ||
        !add_collision(&writer, error))
        return NULL;
    return sc_flat_gltf_finish(model.gltf, error);
}

const ScExporter sc_n64_exporter = {".glb", N_("Nintendo 64: Tiny3D, Pyrite64 (.glb)"), build_n64,
                                    .target = SC_TARGET_N64};
