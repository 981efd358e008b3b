#include "editor/exchange/ps1/refusals.h"

#include "editor/console/ps1-cuts.h"
#include "model/game/culling.h"
#include "model/geometry/facet.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define KIB 1024
#define TYPICAL_CUT_AREA 6 /* square cells */

static bool check_place(const ScLevel *level, const ScRecord *record, GError **error)
{
    ScBounds bounds = sc_level_bounds_of(level, record);
    const ScPlaced *placed = sc_placed_cast(record);
    if (sc_object_cast(record) != NULL)
        bounds = sc_bounds_add(bounds, placed->transform.position);
    if (sc_zone_cast(record) != NULL)
        bounds = sc_bounds_add(bounds, sc_zone_cast(record)->target);
    const float farthest =
        glms_vec3_max(glms_vec3_maxv(glms_vec3_abs(bounds.min), glms_vec3_abs(bounds.max)));
    if (farthest <= SC_PS1_MAX_COORDINATE)
        return true;
    g_autofree char *title = sc_record_title(level, record);
    return sc_fail(error, SC_ERROR_UNSUPPORTED,
                   _("%s: it reaches %'.0f cells from the origin, and a PlayStation’s level only "
                     "%'d; move it closer, or make it smaller"),
                   title, farthest, SC_PS1_MAX_COORDINATE);
}

static bool check_video_memory(const ScLevel *level, const ScTextureFit *fit, GError **error)
{
    if (fit->vram != NULL)
        return true;
    const ScFittedTexture *largest = sc_texture_fit_largest(fit);
    g_autofree char *title = sc_record_title(level, &sc_level_texture(level, largest->id)->record);
    return sc_fail(
        error, SC_ERROR_UNSUPPORTED,
        _("its textures take %'zu KiB, and do not fit into the video memory. The largest "
          "is %s; give textures a smaller size or depth in the Console panel, or use "
          "fewer"),
        fit->bytes / KIB, title);
}

/* Only a texture window can scroll a texture, and it needs room for two repeats. */
static bool check_scrolling(const ScLevel *level, const ScTextureFit *fit, ScId id, GError **error)
{
    const ScMaterial *material = sc_level_material(level, id);
    const ScFittedTexture *texture = sc_ps1_texture_of(level, fit, material);
    for (int axis = 0; texture != NULL && axis < 2; axis++) {
        const int size = axis == 0 ? texture->format.width : texture->format.height;
        const ScWrap wrap = axis == 0 ? material->wrap_u : material->wrap_v;
        if (material->scroll[axis] == 0 ||
            (wrap == SC_WRAP_REPEAT && size < SC_MAX_CONSOLE_TEXTURE_SIDE))
            continue;
        g_autofree char *title = sc_record_title(level, &material->record);
        return sc_fail(error, SC_ERROR_UNSUPPORTED,
                       _("%s: a PlayStation scrolls only a texture that repeats and has up to %d "
                         "texels a side; change its wrapping or its size on the console, or stop "
                         "its scrolling"),
                       title, SC_MAX_CONSOLE_TEXTURE_SIDE / 2);
    }
    return true;
}

static bool check_node(const ScLevel *level, const ScTextureFit *fit, const ScRecord *record,
                       GError **error)
{
    const ScZone *zone = sc_zone_cast(record);
    const ScMesh *mesh = zone != NULL ? sc_level_mesh(level, zone->sky)
                         : sc_drawn_triangles_of(level, record) > 0
                             ? sc_level_mesh_of(level, record)
                             : NULL;
    for (ScMeshRun run = {0}; mesh != NULL && sc_mesh_next_run(mesh, &run);) {
        if (run.triangle_count > 0 && !check_scrolling(level, fit, run.material, error))
            return false;
    }
    return check_place(level, record, error);
}

/* Large faces become many triangles. */
static guint triangles_after_cuts(const ScLevel *level, const ScPlaced *placed)
{
    const ScMesh *mesh = sc_level_mesh_of(level, &placed->record);
    double count = 0;
    for (guint i = 0; i < sc_drawn_triangles_of(level, &placed->record); i++) {
        const ScFacet facet = sc_mesh_facet(&mesh->data, i, &placed->matrix);
        count += MAX(1, glms_vec3_norm(sc_facet_cross(&facet)) / 2 / TYPICAL_CUT_AREA);
    }
    return (guint)MIN(count, G_MAXINT);
}

/* What has the most triangles, with all the tiles that show the same mesh, and all of a terrain. */
static char *describe_heaviest(const ScLevel *level, bool solid)
{
    g_autoptr(GHashTable) sums = g_hash_table_new(NULL, NULL);
    const ScRecord *heaviest = NULL;
    guint most = 0;
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        const ScRecord *record = walk.record;
        const ScTile *tile = sc_tile_or_brush(record);
        const ScMesh *mesh = sc_level_base_mesh_of(level, record);
        if (record->excluded || mesh == NULL || (solid && (tile == NULL || !tile->solid)))
            continue;
        const ScRecord *owner =
            record->kind == SC_KIND_TILE && sc_text(mesh->record.name)[0] != '\0'
                ? &mesh->record
                : sc_level_find(level, sc_level_node_of(level, sc_record_key(record)));
        const guint sum = GPOINTER_TO_UINT(g_hash_table_lookup(sums, owner)) +
                          (solid ? mesh->data.triangle_count
                                 : triangles_after_cuts(level, sc_placed_cast(record)));
        g_hash_table_insert(sums, (gpointer)owner, GUINT_TO_POINTER(sum));
        heaviest = sum > most ? owner : heaviest;
        most = MAX(most, sum);
    }
    if (heaviest == NULL)
        return g_strdup("");
    g_autofree char *title = sc_record_title(level, heaviest);
    /* Translators: follows a sentence, so keep the space. */
    return g_strdup_printf(_(" %s has the most triangles."), title);
}

bool sc_ps1_check_nodes(const ScLevel *level, const ScTextureFit *fit, GError **error)
{
    const ScKinds kinds = SC_PLACED_KINDS | SC_KIND_BIT(SC_KIND_ZONE);
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        if (!walk.record->excluded && !check_node(level, fit, walk.record, error))
            return false;
    }
    return true;
}

bool sc_ps1_check_level(const ScExport *export, const ScTextureFit *fit, GError **error)
{
    const ScLevel *level = export->whole;
    if (!sc_ps1_check_nodes(level, fit, error))
        return false;
    if (MAX(export->collision->triangle_count, export->collision->vertex_count) > SPS_NONE) {
        g_autofree char *heaviest = describe_heaviest(level, true);
        return sc_fail(error, SC_ERROR_UNSUPPORTED,
                       _("its collision has %'u triangles and %'u vertices, and a PlayStation’s "
                         "level %'u of each at most.%s Let pieces collide as their box or hull, or "
                         "split the level"),
                       export->collision->triangle_count, export->collision->vertex_count, SPS_NONE,
                       heaviest);
    }
    return check_video_memory(level, fit, error);
}

bool sc_ps1_check_memory(const ScPs1File *file, size_t needed, size_t room, GError **error)
{
    if (needed <= room)
        return true;
    size_t collision = 0;
    for (ScPs1Array array = SC_PS1_POINTS; array <= SC_PS1_COLUMN_FACES; array++)
        collision +=
            (size_t)file->arrays[array]->len * g_array_get_element_size(file->arrays[array]);
    g_autofree char *heaviest = describe_heaviest(file->export->whole, false);
    return sc_fail(error, SC_ERROR_UNSUPPORTED,
                   _("it needs %'zu KiB of the PlayStation’s main memory, which has room for %'zu: "
                     "%'zu for meshes and objects, %'zu for collision, and %'zu for textures on "
                     "their way to the video memory.%s Use Fit to Budget, let pieces collide as "
                     "their box or hull, or split the level"),
                   sc_kib(needed), room / KIB, (sc_ps1_file_resident_size(file) - collision) / KIB,
                   collision / KIB, sc_ps1_file_tim_size(file) / KIB, heaviest);
}
