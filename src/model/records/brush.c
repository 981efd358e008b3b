#include "model/records/brush.h"

#include "model/geometry/brush-mesh.h"

#include <glib/gi18n.h>

#define AT(field) offsetof(ScBrush, form.field)

static const ScChoice shapes[] = {
    {"box", N_("Box")},
    {"ramp", N_("Ramp")},
    {"stairs", N_("Stairs")},
    {"cylinder", N_("Cylinder")},
    {0},
};

static const ScProperty properties[] = {
    SC_NAME_PROPERTY,
    {"shape", N_("Shape"), N_("Ramps and stairs rise towards the north before they are turned"),
     SC_VALUE_CHOICE, AT(shape), .choices = shapes},
    SC_POSITION_PROPERTIES,
    {"size", N_("Size"), N_("Width, height and depth; the position is the middle of the base"),
     SC_VALUE_FLOAT, offsetof(ScPlaced, transform.scale), "[1, 1, 1]", .count = 3,
     .min = SC_MIN_BRUSH_SIZE, .max = 1e4, .unit = N_("cells"), .flags = SC_PROPERTY_PLACEMENT},
    {"mirrored", N_("Mirrored"),
     N_("Whether its east and west are swapped, with its texture and paint"), SC_VALUE_BOOL,
     offsetof(ScBrush, mirrored), .flags = SC_PROPERTY_PLACEMENT},
    {"steps", N_("Steps"), N_("How many steps stairs have"), SC_VALUE_INT, AT(steps), "4", .min = 1,
     .max = 64},
    {"sides", N_("Sides"), N_("How many sides a cylinder has"), SC_VALUE_INT, AT(sides), "12",
     .min = 3, .max = 64},
    {"max_edge", N_("Vertex spacing"), N_("Faces are divided this finely, to carry light"),
     SC_VALUE_FLOAT, AT(max_edge), "1", .min = 0.125, .max = 1e4, .soft_max = 8,
     .unit = N_("cells")},
    {"material", N_("Material"), N_("Without one the brush is plain white"), SC_VALUE_REFERENCE,
     AT(material), .target = SC_KIND_MATERIAL},
    {"texture_size", N_("Texture size"), N_("The distance after which the texture repeats"),
     SC_VALUE_FLOAT, AT(texture_size), "2", .min = 0.125, .max = 1e4, .soft_max = 16,
     .unit = N_("cells")},
    SC_TILE_PROPERTIES,
    SC_PAINT_MESH_PROPERTIES,
    {"mesh", .type = SC_VALUE_RECORD, .offset = offsetof(ScBrush, mesh),
     .flags = SC_PROPERTY_DERIVED},
    {0},
};

static bool mesh_is_current(const ScBrush *brush)
{
    const ScBrushForm *form = &brush->form;
    const ScBrushForm *built = &brush->built_form;
    const ScTransform *transform = &brush->tile.placed.transform;
    return brush->mesh != NULL && form->shape == built->shape && form->steps == built->steps &&
           form->sides == built->sides && form->max_edge == built->max_edge &&
           form->material == built->material && form->texture_size == built->texture_size &&
           sc_transform_equal(transform, &brush->built_transform);
}

ScTransform sc_placed_signed_transform(const ScPlaced *placed)
{
    const ScBrush *brush = sc_brush_cast(&placed->record);
    ScTransform transform = placed->transform;
    if (brush != NULL && brush->mirrored)
        transform.scale.x = -transform.scale.x;
    return transform;
}

static void transform_brush(ScRecord *record, const mat4s *matrix)
{
    ScBrush *brush = (ScBrush *)record;
    ScPlaced *placed = &brush->tile.placed;
    placed->transform = sc_placed_signed_transform(placed);
    sc_placed_transform(record, matrix);
    brush->mirrored = placed->transform.scale.x < 0;
    placed->transform.scale = glms_vec3_maxv(glms_vec3_abs(placed->transform.scale),
                                             glms_vec3_broadcast(SC_MIN_BRUSH_SIZE));
}

static bool finish(ScRecord *record, GError **error)
{
    ScBrush *brush = (ScBrush *)record;
    if (!sc_tile_finish(record, error))
        return false;
    const ScTransform transform = sc_placed_signed_transform(&brush->tile.placed);
    brush->tile.placed.matrix = sc_transform_matrix(&transform);
    if (mesh_is_current(brush))
        return true;
    sc_mesh_unref(brush->mesh);
    brush->built_form = brush->form;
    brush->built_transform = brush->tile.placed.transform;
    brush->mesh = sc_brush_mesh_new(&brush->form, &brush->built_transform);
    return sc_record_finish(SC_RECORD(brush->mesh), error);
}

const ScRecordType sc_brush_type = {"brushes",
                                    N_("Brush"),
                                    sizeof(ScBrush),
                                    properties,
                                    .sparse = true,
                                    .finish = finish,
                                    .transform = transform_brush,
                                    .icon = "sconce-brush-symbolic"};
