#include "editor/exchange/engines/n64-limits.h"

#include "editor/exchange/engines/n64-uvs.h"
#include "editor/exchange/export/batches.h"
#include "model/level/level-query.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define MAX_METRES (INT16_MAX / SC_N64_UNITS_PER_METRE)
#define KIB 1024

vec2s sc_n64_texture_size(const ScFittedTexture *texture)
{
    return texture != NULL ? (vec2s){{texture->format.width, texture->format.height}}
                           : glms_vec2_zero();
}

static bool check_textures(const ScLevel *level, const ScTextureFit *fit, GError **error)
{
    if (fit->fits)
        return true;
    const ScFittedTexture *largest = fit->textures->pdata[0];
    for (guint i = 1; i < fit->textures->len; i++) {
        const ScFittedTexture *texture = fit->textures->pdata[i];
        if (sc_texture_format_bytes(texture->format) > sc_texture_format_bytes(largest->format))
            largest = texture;
    }
    g_autofree char *title = sc_record_title(level, &sc_level_texture(level, largest->id)->record);
    return sc_fail(error, SC_ERROR_UNSUPPORTED,
                   _("the textures take %'zu KiB of %'zu, and “%s” is the largest; choose smaller "
                     "sizes in the Console panel, use fewer, or raise the profile’s texture limit"),
                   (fit->bytes + KIB - 1) / KIB, fit->limit / KIB, title);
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

static bool check_uvs(const ScLevel *level, const ScTextureFit *fit, const ScRecord *owner,
                      const ScMesh *mesh, GError **error)
{
    const vec2s *uvs = mesh->data.uvs;
    for (ScMeshRun run = {0}; uvs != NULL && sc_mesh_next_run(mesh, &run);) {
        const ScMaterial *material = sc_level_material(level, run.material);
        const vec2s size =
            sc_n64_texture_size(sc_fitted_texture_of(fit->textures, level, material));
        for (size_t i = 0; size.x > 0 && i < run.triangle_count; i++) {
            const uint32_t *corners = &run.indices[3 * i];
            if (sc_n64_uvs_can_fit(
                    (const vec2s[]){uvs[corners[0]], uvs[corners[1]], uvs[corners[2]]}, material,
                    size))
                continue;
            g_autofree char *title = sc_record_title(level, owner);
            g_autofree char *name = sc_record_title(level, &material->record);
            return sc_fail(
                error, SC_ERROR_UNSUPPORTED,
                _("on “%s”, the texture of “%s” reaches further than the Nintendo 64 can "
                  "count texels; scale the texture up there, or give it a smaller size "
                  "in the Console panel"),
                title, name);
        }
    }
    return true;
}

bool sc_n64_check_limits(const ScLevel *level, const ScTextureFit *fit, GError **error)
{
    const ScKinds drawn = SC_PLACED_KINDS | SC_KIND_BIT(SC_KIND_ZONE);
    for (ScWalk walk = sc_level_walk(level, drawn); sc_walk_next(&walk);) {
        const ScPlaced *placed = sc_placed_cast(walk.record);
        const ScMesh *mesh = placed != NULL ? sc_level_mesh_of(level, walk.record)
                                            : sc_level_mesh(level, sc_zone_cast(walk.record)->sky);
        if (mesh == NULL || mesh->data.triangle_count == 0)
            continue;
        /* What is invisible may still collide. */
        if (placed != NULL && !check_place(level, placed, &mesh->data, error))
            return false;
        if ((placed == NULL || sc_layers_of(placed)->visible) &&
            !check_uvs(level, fit, walk.record, mesh, error))
            return false;
    }
    return check_textures(level, fit, error);
}
