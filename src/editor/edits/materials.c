#include "editor/edits/materials.h"

#include "editor/edits/merge.h"
#include "editor/edits/texturing.h"
#include "editor/spatial/pick.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"
#include "model/terrain/field.h"

#include <cglm/ray.h>

/* In cells: the triangle of a hit is looked for from this far in front of it. */
#define LIFT 0.01F

static ScId part_material_at(const ScMesh *mesh, const mat4s *matrix, ScHit hit)
{
    const mat4s inverse = glms_mat4_inv(*matrix);
    vec3s origin = sc_matrix_point(&inverse, sc_vec3_step(hit.point, hit.normal, LIFT));
    vec3s direction = glms_mat4_mulv3(inverse, glms_vec3_negate(hit.normal), 0);
    ScId material = ((const ScMeshPart *)mesh->parts->pdata[0])->material;
    float nearest = INFINITY;
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        for (guint i = 0; i < 3 * run.triangle_count; i += 3) {
            vec3s a = mesh->data.positions[run.indices[i]];
            vec3s b = mesh->data.positions[run.indices[i + 1]];
            vec3s c = mesh->data.positions[run.indices[i + 2]];
            float distance = 0;
            if (glm_ray_triangle(origin.raw, direction.raw, a.raw, b.raw, c.raw, &distance) &&
                fabsf(distance - LIFT) < nearest) {
                nearest = fabsf(distance - LIFT);
                material = run.material;
            }
        }
    }
    return material;
}

ScId sc_material_at(const ScLevel *level, ScHit hit)
{
    const ScTile *tile = hit.found ? sc_tile_or_brush(sc_level_find(level, hit.key)) : NULL;
    return tile != NULL && hit.key.kind != SC_KIND_BRUSH
               ? part_material_at(sc_level_base_mesh_of(level, SC_RECORD(tile)),
                                  &tile->placed.matrix, hit) &
                     ~SC_BLENDED_MATERIAL
               : sc_face_at(level, hit).material;
}

static bool has_part_with(const ScMesh *mesh, ScId material)
{
    for (guint i = 0; i < mesh->parts->len; i++) {
        if (((const ScMeshPart *)mesh->parts->pdata[i])->material == material)
            return true;
    }
    return false;
}

static void replace_in_parts(ScMesh *mesh, ScId old, ScId material)
{
    g_autoptr(GPtrArray) shared = mesh->parts;
    mesh->parts = sc_record_list_new();
    for (guint i = 0; i < shared->len; i++) {
        ScMeshPart *part = (ScMeshPart *)sc_record_copy(shared->pdata[i]);
        part->material = part->material == old ? material : part->material;
        g_ptr_array_add(mesh->parts, part);
    }
}

static void swap_in_piece(ScEdit *edit, const ScTile *tile, ScId old, ScId material)
{
    const ScMesh *mesh = sc_level_mesh(sc_edit_level(edit), tile->mesh);
    ScMesh *own = (ScMesh *)sc_record_copy(&mesh->record);
    own->in_palette = false;
    own->record.import = SC_NO_ID;
    sc_text_set(&own->record.part, NULL);
    sc_text_set(&own->source, NULL);
    replace_in_parts(own, old, material);
    const ScId id = sc_edit_add_shared(edit, SC_RECORD(own));
    SC_EDIT(ScTile, edit, tile)->mesh = id;
    /* The mesh of an earlier swap would stay in the file for nothing. */
    if (!mesh->in_palette && mesh->record.import == SC_NO_ID)
        sc_edit_remove_piece(edit, mesh->record.id);
}

static void replace_in_terrain(ScEdit *edit, const ScTerrain *terrain, ScId old, ScId material)
{
    for (guint slot = 0; slot < MAX(sc_record_list_length(terrain->materials), 1); slot++) {
        if (sc_terrain_slot(terrain, slot)->material == old)
            sc_terrain_change_slot(SC_EDIT(ScTerrain, edit, terrain), slot)->material = material;
    }
}

bool sc_edit_material_at(ScEdit *edit, ScHit hit, ScId material, bool all_pieces)
{
    const ScLevel *level = sc_edit_level(edit);
    const ScFace face = sc_face_at(level, hit);
    if (face.brush != NULL && sc_is_selectable(SC_RECORD(face.brush))) {
        sc_edit_set_face_material(edit, &face, material);
        return true;
    }
    const ScTerrain *terrain =
        sc_terrain_cast(sc_level_find(level, sc_level_node_of(level, hit.key)));
    if (hit.found && terrain != NULL && !terrain->tile.placed.locked) {
        replace_in_terrain(edit, terrain, sc_material_at(level, hit), material);
        return true;
    }
    const ScTile *tile = hit.found ? sc_tile_cast(sc_level_find(level, hit.key)) : NULL;
    if (tile == NULL || !sc_is_selectable(SC_RECORD(tile)))
        return false;
    const ScId old = sc_material_at(level, hit);
    if (old != material && all_pieces)
        replace_in_parts(SC_EDIT(ScMesh, edit, sc_level_mesh(level, tile->mesh)), old, material);
    else if (old != material)
        swap_in_piece(edit, tile, old, material);
    return true;
}

/* `old` points at the material to replace, or is NULL for every one. */
static void replace_in_brush(ScBrush *brush, const ScId *old, ScId material)
{
    if (old == NULL || brush->form.material == *old)
        brush->form.material = material;
    g_autoptr(GPtrArray) shared = g_steal_pointer(&brush->faces);
    for (guint i = 0; i < sc_record_list_length(shared); i++) {
        g_autoptr(ScBrushFace) entry = (ScBrushFace *)sc_record_copy(shared->pdata[i]);
        if (entry->material != SC_NO_ID && (old == NULL || entry->material == *old))
            entry->material = material;
        if (entry->material == brush->form.material)
            entry->material = SC_NO_ID;
        if (entry->material == SC_NO_ID && !sc_brush_face_has_axes(entry))
            continue;
        if (brush->faces == NULL)
            brush->faces = sc_record_list_new();
        g_ptr_array_add(brush->faces, g_steal_pointer(&entry));
    }
}

void sc_edit_set_brush_material(ScEdit *edit, const ScBrush *brush, ScId material)
{
    replace_in_brush(SC_EDIT(ScBrush, edit, brush), NULL, material);
}

static bool has_face_with(const ScBrush *brush, ScId material)
{
    for (guint i = 0; material != SC_NO_ID && i < sc_record_list_length(brush->faces); i++) {
        if (((const ScBrushFace *)brush->faces->pdata[i])->material == material)
            return true;
    }
    return brush->form.material == material;
}

void sc_edit_replace_material(ScEdit *edit, ScId old, ScId material)
{
    const ScKinds kinds =
        SC_KIND_BIT(SC_KIND_BRUSH) | SC_KIND_BIT(SC_KIND_MESH) | SC_KIND_BIT(SC_KIND_TERRAIN);
    for (ScWalk walk = sc_level_walk_all(sc_edit_level(edit), kinds); sc_walk_next(&walk);) {
        const ScBrush *brush = sc_brush_cast(walk.record);
        const ScMesh *mesh = sc_mesh_cast(walk.record);
        if (mesh != NULL && has_part_with(mesh, old))
            replace_in_parts(SC_EDIT(ScMesh, edit, mesh), old, material);
        /* Instances follow their originals. */
        if (brush != NULL && walk.record->original == SC_NO_ID && has_face_with(brush, old))
            replace_in_brush(SC_EDIT(ScBrush, edit, brush), &old, material);
        if (walk.kind == SC_KIND_TERRAIN && walk.record->original == SC_NO_ID)
            replace_in_terrain(edit, sc_terrain_cast(walk.record), old, material);
    }
}

guint sc_edit_remove_unused_materials(ScEdit *edit)
{
    g_autoptr(GArray) used = sc_edit_references_to(edit, SC_KIND_MATERIAL);
    g_autoptr(GArray) textures = g_array_new(FALSE, FALSE, sizeof(ScKey));
    guint count = 0;
    for (ScWalk walk = sc_level_walk(sc_edit_level(edit), SC_KIND_BIT(SC_KIND_MATERIAL));
         sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        if (g_array_binary_search(used, &key, sc_key_compare, NULL))
            continue;
        sc_collect_references(walk.record, textures);
        sc_edit_remove(edit, key);
        count++;
    }
    g_autoptr(GArray) still_used = sc_edit_references_to(edit, SC_KIND_TEXTURE);
    for (guint i = 0; i < textures->len; i++) {
        const ScKey key = g_array_index(textures, ScKey, i);
        if (key.kind == SC_KIND_TEXTURE && sc_edit_find(edit, key) != NULL &&
            !g_array_binary_search(still_used, &key, sc_key_compare, NULL))
            sc_edit_remove(edit, key);
    }
    return count;
}
