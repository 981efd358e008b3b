#include "support/kit.h"

#include "model/file/record-reader.h"
#include "model/geometry/mesh-builder.h"
#include "support/support.h"

static const struct {
    const char *name;
    ScBounds bounds;
} pieces[KIT_END] = {
    [KIT_FLOOR] = {"floor", {{{-2, -0.1F, -2}}, {{2, 0.05F, 2}}}},
    [KIT_PLANKS] = {"planks", {{{-2, -0.1F, -2}}, {{2, 0.06F, 2}}}},
    [KIT_HALF_FLOOR] = {"half floor", {{{-1, -0.1F, -1}}, {{1, 0.05F, 1}}}},
    [KIT_WALL] = {"wall", {{{-2, 0, -0.5F}}, {{2, 4, 0.5F}}}},
    [KIT_DOORWAY] = {"doorway", {{{-2, 0, -0.5F}}, {{2, 4, 0.5F}}}},
    [KIT_CORNER] = {"corner", {{{-2, 0, -0.5F}}, {{0.5F, 4, 2}}}},
    [KIT_BARREL] = {"barrel", {{{-0.9F, 0, -0.9F}}, {{0.9F, 2, 0.9F}}}},
    [KIT_TORCH] = {"torch", {{{-0.25F, -0.5F, 0}}, {{0.25F, 0.5F, 0.6F}}}},
    [KIT_BANNER] = {"banner", {{{-0.75F, 0.5F, 0.4F}}, {{0.75F, 3.7F, 0.7F}}}},
    [KIT_BLOCK] = {"block", {{{-1, 0, -1}}, {{1, 2, 1}}}},
};

ScId put_piece(ScLevel *level, const char *name, ScBounds bounds)
{
    /* Corners of the box, anticlockwise from outside. */
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (uint32_t face = 0; face < G_N_ELEMENTS(faces); face++) {
        ScVertex vertex = {.color = SC_NEUTRAL_RGBA};
        vertex.normal.raw[face / 2] = face % 2 == 0 ? -1 : 1;
        for (int corner = 0; corner < 4; corner++) {
            vertex.position = sc_bounds_corner(bounds, faces[face][corner]);
            sc_mesh_builder_add_vertex(builder, vertex);
        }
        sc_mesh_builder_add_triangle(builder, SC_NO_ID, 4 * face, 4 * face + 1, 4 * face + 2);
        sc_mesh_builder_add_triangle(builder, SC_NO_ID, 4 * face, 4 * face + 2, 4 * face + 3);
    }
    ScMesh *mesh = sc_mesh_builder_build(builder);
    sc_text_set(&mesh->record.name, name);
    mesh->in_palette = true;
    return put(level, SC_RECORD(mesh));
}

ScLevel *kit_level(float scale)
{
    ScLevel *level = sc_level_new();
    for (int id = KIT_FLOOR; id < KIT_END; id++) {
        const ScBounds bounds = {glms_vec3_scale(pieces[id].bounds.min, scale),
                                 glms_vec3_scale(pieces[id].bounds.max, scale)};
        put_piece(level, pieces[id].name, bounds);
    }
    return level;
}

ScId put_object(ScLevel *level, const char *class_name, vec3s position)
{
    ScObject *object = sc_object_new();
    sc_text_set(&object->class_name, class_name);
    object->placed.transform.position = position;
    return put(level, SC_RECORD(object));
}

void set_property(ScLevel *level, ScKind kind, ScId id, const char *key, const char *text)
{
    ScRecord *copy = sc_record_copy(sc_level_find(level, (ScKey){kind, id}));
    g_autoptr(GError) error = NULL;
    sc_record_set_from_text(copy, key, text, &error);
    assert_no_error(error);
    put(level, copy);
}

void apply_edit(ScEdit *edit, ScLevel *level)
{
    g_autoptr(ScEdit) owned = edit;
    g_autoptr(GError) error = NULL;
    sc_edit_apply(owned, level, &error);
    assert_no_error(error);
}
