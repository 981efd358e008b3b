#include "editor/exchange/engines/n64-limits.h"

#include "editor/exchange/engines/n64-triangles.h"
#include "editor/exchange/export/batches.h"
#include "model/level/level-query.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define MAX_METRES (INT16_MAX / SC_N64_UNITS_PER_METRE)
#define KIB 1024
/* They fill the 8 MiB of an expanded console, at 16 bytes each. */
#define MAX_VERTICES (512 * KIB)
/* By cutting for texture coordinates: as many vertices would fill the console's memory. */
#define MAX_ADDED_TRIANGLES 250000

vec2s sc_n64_texture_size(const ScFittedTexture *texture)
{
    return texture != NULL ? (vec2s){{texture->format.width, texture->format.height}}
                           : glms_vec2_zero();
}

static bool check_textures(const ScLevel *level, const ScTextureFit *fit, GError **error)
{
    if (fit->fits)
        return true;
    const ScFittedTexture *largest = sc_texture_fit_largest(fit);
    g_autofree char *title = sc_record_title(level, &sc_level_texture(level, largest->id)->record);
    return sc_fail(error, SC_ERROR_UNSUPPORTED,
                   _("the textures take %'zu KiB of %'zu, and “%s” is the largest; choose smaller "
                     "sizes in the Console panel, use fewer, or raise the profile’s texture limit"),
                   sc_kib(fit->bytes), fit->limit / KIB, title);
}

static bool check_place(const ScLevel *level, const ScPlaced *placed, const ScMeshData *mesh,
                        GError **error)
{
    float furthest = 0;
    for (guint i = 0; i < mesh->vertex_count; i++) {
        const vec3s point = sc_matrix_point(&placed->matrix, mesh->positions[i]);
        furthest = MAX(furthest, glms_vec3_max(glms_vec3_abs(point)));
    }
    furthest *= sc_level_grid(level)->metres_per_cell;
    if (furthest <= (float)INT16_MAX / SC_N64_UNITS_PER_METRE)
        return true;
    g_autofree char *title = sc_record_title(level, &placed->record);
    return sc_fail(error, SC_ERROR_UNSUPPORTED,
                   _("“%s” reaches %.0f metres from the origin, and Tiny3D’s positions end at %d; "
                     "move the level towards the origin, or lower its metres per cell"),
                   title, ceilf(furthest), MAX_METRES);
}

static bool uses_material(const ScMesh *mesh, ScId material)
{
    for (ScMeshRun run = {0}; mesh != NULL && sc_mesh_next_run(mesh, &run);) {
        if (run.material == material)
            return true;
    }
    return false;
}

/* Merged tiles all take the name of the first, so this looks for the one that a point came from. */
static const ScRecord *source_of(const ScLevel *whole, const ScRecord *merged, ScId material,
                                 vec3s point)
{
    const ScRecord *nearest = merged;
    float least = INFINITY;
    for (ScWalk walk = sc_level_walk(whole, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScBounds bounds = sc_level_bounds_of(whole, walk.record);
        const float distance = glms_vec3_distance(
            point, glms_vec3_minv(glms_vec3_maxv(point, bounds.min), bounds.max));
        if (distance < least && !walk.record->excluded &&
            uses_material(sc_level_mesh_of(whole, walk.record), material)) {
            nearest = walk.record;
            least = distance;
        }
    }
    return nearest;
}

static bool refuse_uvs(const ScExport *export, const ScRecord *owner, const ScMeshData *mesh,
                       const ScMaterial *material, const uint32_t corners[3], GError **error)
{
    if (sc_tile_or_brush(owner) != NULL) {
        vec3s middle = glms_vec3_zero();
        for (int i = 0; i < 3; i++)
            middle = sc_vec3_step(middle, mesh->positions[corners[i]], 1.0F / 3);
        owner = source_of(export->whole, owner, material->record.id,
                          sc_matrix_point(&sc_placed_cast(owner)->matrix, middle));
    }
    g_autofree char *title = sc_record_title(export->whole, owner);
    g_autofree char *name = sc_record_title(export->whole, &material->record);
    return sc_fail(error, SC_ERROR_UNSUPPORTED,
                   _("on “%s”, the texture of “%s” reaches further than the Nintendo 64 can "
                     "count texels; scale the texture up there, or give it a smaller size "
                     "in the Console panel"),
                   title, name);
}

/* `added` counts the triangles that cutting adds. */
static bool check_uvs(const ScExport *export, const ScTextureFit *fit, const ScRecord *owner,
                      float *added, GError **error)
{
    const ScLevel *level = export->level;
    const ScPlaced *placed = sc_placed_cast(owner);
    const ScMesh *mesh = placed != NULL ? sc_level_mesh_of(level, owner)
                                        : sc_level_mesh(level, sc_zone_cast(owner)->sky);
    if (mesh == NULL || mesh->data.uvs == NULL ||
        (placed != NULL && !sc_layers_of(placed)->visible))
        return true;
    const vec2s *uvs = mesh->data.uvs;
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        const ScMaterial *material = sc_level_material(level, run.material);
        const vec2s size =
            sc_n64_texture_size(sc_fitted_texture_of(fit->textures, level, material));
        for (size_t i = 0; size.x > 0 && i < run.triangle_count; i++) {
            const uint32_t *corners = &run.indices[3 * i];
            *added += sc_n64_added_triangles(
                (const vec2s[]){uvs[corners[0]], uvs[corners[1]], uvs[corners[2]]}, material, size);
            if (*added > MAX_ADDED_TRIANGLES)
                return refuse_uvs(export, owner, &mesh->data, material, corners, error);
        }
    }
    return true;
}

/* Of what is drawn. `largest` gets the node that has the most. */
static size_t count_vertices(const ScLevel *level, const ScRecord **largest)
{
    size_t total = 0;
    guint most = 0;
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        const ScMesh *mesh = sc_level_mesh_of(level, walk.record);
        if (mesh == NULL || walk.record->excluded ||
            !sc_layers_of(sc_placed_cast(walk.record))->visible)
            continue;
        total += mesh->data.vertex_count;
        if (mesh->data.vertex_count > most) {
            most = mesh->data.vertex_count;
            *largest = walk.record;
        }
    }
    return total;
}

static bool check_memory(const ScExport *export, GError **error)
{
    const ScRecord *largest = NULL;
    const size_t total = count_vertices(export->level, &largest);
    if (total <= MAX_VERTICES)
        return true;
    count_vertices(export->whole, &largest);
    g_autofree char *title = sc_record_title(export->whole, largest);
    return sc_fail(error, SC_ERROR_UNSUPPORTED,
                   _("its %'zu vertices take more memory than a Nintendo 64 has, and “%s” has the "
                     "most; use Fit to Budget, or divide the level"),
                   total, title);
}

bool sc_n64_check_limits(const ScExport *export, const ScTextureFit *fit, GError **error)
{
    const ScLevel *whole = export->whole;
    for (ScWalk walk = sc_level_walk(whole, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        const ScMesh *mesh = sc_level_mesh_of(whole, walk.record);
        /* What is invisible counts too, since it may collide. */
        if (mesh != NULL && mesh->data.triangle_count > 0 && !walk.record->excluded &&
            !check_place(whole, sc_placed_cast(walk.record), &mesh->data, error))
            return false;
    }
    float added = 0;
    const ScKinds drawn = SC_PLACED_KINDS | SC_KIND_BIT(SC_KIND_ZONE);
    for (ScWalk walk = sc_level_walk(export->level, drawn); sc_walk_next(&walk);) {
        if (!check_uvs(export, fit, walk.record, &added, error))
            return false;
    }
    return check_memory(export, error) && check_textures(whole, fit, error);
}
