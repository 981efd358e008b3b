#include "model/records/brush.h"

#include "model/geometry/brush-mesh.h"
#include "model/geometry/hull.h"
#include "model/records/terrain.h"

#include <glib/gi18n.h>

#define AT(field) offsetof(ScBrush, form.field)

static const ScChoice shapes[] = {
    {"box", N_("Box")},
    {"ramp", N_("Ramp")},
    {"stairs", N_("Stairs")},
    {"cylinder", N_("Cylinder")},
    {"cone", N_("Cone")},
    {"arch", N_("Arch")},
    {"spiral", N_("Spiral stairs")},
    {"convex", N_("Convex")},
    {0},
};

static const ScChoice operations[] = {
    {"add", N_("Add")}, {"subtract", N_("Subtract")}, {"trigger", N_("Trigger")}, {0}};

static const ScProperty face_properties[] = {
    {"normal", N_("Normal"),
     N_("The way that the faces look, before the brush is sized and turned"), SC_VALUE_FLOAT,
     offsetof(ScBrushFace, normal), .count = 3, .min = -1, .max = 1},
    {"material", N_("Material"), N_("Without one, the brush’s"), SC_VALUE_REFERENCE,
     offsetof(ScBrushFace, material), .target = SC_KIND_MATERIAL},
    {"u", N_("Texture across"),
     N_("Repeats of the texture for a cell along the brush’s X, Y and Z, and at its position; all "
        "0 aligns it to the level"),
     SC_VALUE_FLOAT, offsetof(ScBrushFace, u), .count = 4, .min = -SC_MAX_COORDINATE,
     .max = SC_MAX_COORDINATE},
    {"v", N_("Texture down"), N_("The same for the texture’s height"), SC_VALUE_FLOAT,
     offsetof(ScBrushFace, v), .count = 4, .min = -SC_MAX_COORDINATE, .max = SC_MAX_COORDINATE},
    {"outer", N_("Outer"),
     N_("It looks into the void round a sealed map; see the brush’s sealed bounds"), SC_VALUE_BOOL,
     offsetof(ScBrushFace, outer)},
    {0},
};

const ScRecordType sc_brush_face_type = {"face", N_("Face"), sizeof(ScBrushFace), face_properties,
                                         .sparse = true};

static const ScProperty properties[] = {
    SC_NAME_PROPERTY,
    {"shape", N_("Shape"), N_("Ramps and stairs rise towards the north before they are turned"),
     SC_VALUE_CHOICE, AT(shape), .choices = shapes},
    SC_POSITION_PROPERTIES,
    {"size", N_("Size"), N_("Width, height and depth; the position is the middle of the base"),
     SC_VALUE_FLOAT, offsetof(ScPlaced, transform.scale), "[1, 1, 1]", .count = 3,
     .min = SC_MIN_BRUSH_SIZE, .max = SC_MAX_BRUSH_SIZE, .unit = N_("cells"),
     .flags = SC_PROPERTY_PLACEMENT},
    {"mirrored", N_("Mirrored"),
     N_("Whether its east and west are swapped, with its texture and paint"), SC_VALUE_BOOL,
     offsetof(ScBrush, mirrored), .flags = SC_PROPERTY_PLACEMENT},
    {"steps", N_("Steps"), N_("How many steps stairs have"), SC_VALUE_INT, AT(steps), "4", .min = 1,
     .max = 64},
    {"sides", N_("Sides"), N_("How many sides a cylinder, a cone or the head of an arch has"),
     SC_VALUE_INT, AT(sides), "12", .min = 3, .max = SC_MAX_BRUSH_SIDES},
    {"thickness", N_("Thickness"), N_("Of an arch; 0 fills it in, as for cutting a doorway"),
     SC_VALUE_FLOAT, AT(thickness), .max = SC_MAX_BRUSH_SIZE, .soft_max = 2, .unit = N_("cells")},
    {"turn", N_("Turn"), N_("How far spiral stairs go round, anticlockwise"), SC_VALUE_FLOAT,
     AT(turn), "360", .min = 15, .max = 3600, .soft_max = 720, .unit = N_("degrees")},
    {"points", N_("Points"),
     N_("A convex brush is the hull of these, which are relative to its position and multiplied by "
        "its size"),
     SC_VALUE_BYTES, offsetof(ScBrush, points), .flags = SC_PROPERTY_POINTS},
    {"operation", N_("Operation"),
     N_("A brush that subtracts cuts the earlier brushes of its group; a trigger is only a volume "
        "for the game"),
     SC_VALUE_CHOICE, offsetof(ScBrush, operation), .choices = operations},
    {"order", N_("Order"), N_("Brushes count as later by this, and then by their ids"),
     SC_VALUE_INT, offsetof(ScBrush, order), .min = -SC_MAX_ID, .max = SC_MAX_ID},
    {"keeps_hidden_faces", N_("Keep hidden faces"),
     N_("Whether faces that are inside or against other brushes stay"), SC_VALUE_BOOL,
     offsetof(ScBrush, keeps_hidden_faces), .flags = SC_PROPERTY_NOT_BAKE_INPUT},
    {"smooth", N_("Smooth"),
     N_("Edges of up to 60° are lit as if round, also between smooth brushes"), SC_VALUE_BOOL,
     offsetof(ScBrush, smooth)},
    {"max_edge", N_("Vertex spacing"), N_("Faces are divided this finely, to carry light"),
     SC_VALUE_FLOAT, AT(max_edge), "1", .min = 0.125, .max = 1e4, .soft_max = 8,
     .unit = N_("cells")},
    {"material", N_("Material"), N_("Without one the brush is plain white"), SC_VALUE_REFERENCE,
     AT(material), .target = SC_KIND_MATERIAL},
    {"texture_size", N_("Texture size"), N_("The distance after which the texture repeats"),
     SC_VALUE_FLOAT, AT(texture_size), "2", .min = 0.125, .max = 1e4, .soft_max = 16,
     .unit = N_("cells")},
    {"faces", N_("Faces"), N_("Those that have a material or a texture position of their own"),
     SC_VALUE_LIST, offsetof(ScBrush, faces), .target = SC_KIND_BRUSH_FACE},
    {"sealed_bounds", N_("Sealed bounds"),
     N_("The lowest and highest corner that it had in a sealed map; its outer faces are dropped "
        "while it and all brushes that touch it still have theirs"),
     SC_VALUE_FLOAT, offsetof(ScBrush, sealed_bounds), .count = 6, .min = -SC_MAX_COORDINATE,
     .max = SC_MAX_COORDINATE},
    {"class", N_("Class"), N_("Of a trigger: one of the profile's object classes"), SC_VALUE_TEXT,
     offsetof(ScBrush, class_name), .flags = SC_PROPERTY_NOT_BAKE_INPUT},
    {"properties", N_("Properties"), N_("Keys and values for the game"), SC_VALUE_MAP,
     offsetof(ScBrush, properties), .flags = SC_PROPERTY_NOT_BAKE_INPUT},
    SC_TILE_PROPERTIES,
    SC_TILE_LIGHT_PROPERTIES,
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

const ScMesh *sc_own_mesh_of(const ScRecord *record)
{
    if (sc_terrain_chunk_cast(record) != NULL)
        return sc_terrain_chunk_cast(record)->mesh;
    return sc_brush_cast(record) != NULL ? sc_brush_cast(record)->mesh : NULL;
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

bool sc_brush_face_has_axes(const ScBrushFace *face)
{
    return face->u[0] != 0 || face->u[1] != 0 || face->u[2] != 0 || face->v[0] != 0 ||
           face->v[1] != 0 || face->v[2] != 0;
}

bool sc_brush_is_plain(const ScBrush *brush)
{
    return brush->form.shape <= SC_SHAPE_CYLINDER && brush->faces == NULL && !brush->smooth &&
           brush->operation == SC_BRUSH_ADD;
}

ScBounds sc_brush_own_bounds(const ScBrush *brush)
{
    if (brush->form.shape != SC_SHAPE_CONVEX || brush->points == NULL)
        return (ScBounds){{{-0.5F, 0, -0.5F}}, {{0.5F, 1, 0.5F}}};
    size_t size = 0;
    const vec3s *points = g_bytes_get_data(brush->points, &size);
    ScBounds bounds = sc_bounds_empty();
    for (size_t i = 0; i < size / sizeof *points; i++)
        bounds = sc_bounds_add(bounds, points[i]);
    return bounds;
}

GArray *sc_brush_hull(const ScBrush *brush)
{
    const guint count = sc_bytes_size(brush->points) / sizeof(vec3s);
    g_autofree ScPoint *sized = g_new(ScPoint, count + 1);
    for (guint i = 0; i < count; i++) {
        const vec3s point = ((const vec3s *)g_bytes_get_data(brush->points, NULL))[i];
        sized[i] = sc_point_from_cells(glms_vec3_mul(point, brush->tile.placed.transform.scale));
    }
    return sc_hull_planes(sized, count);
}

void sc_brush_take_mesh(ScBrush *brush, const ScBrush *other)
{
    sc_mesh_unref(brush->mesh);
    brush->mesh = (ScMesh *)sc_record_ref(&other->mesh->record);
    brush->from_csg = other->from_csg;
    brush->built_form = other->built_form;
    brush->built_transform = other->built_transform;
}

static bool check_points(const ScBrush *brush, GError **error)
{
    if (sc_bytes_size(brush->points) > SC_MAX_BRUSH_POINTS * sizeof(vec3s))
        return sc_fail(error, SC_ERROR_UNSUPPORTED, _("points: a brush cannot have over %d"),
                       SC_MAX_BRUSH_POINTS);
    const ScBounds own = sc_brush_own_bounds(brush);
    const vec3s furthest = glms_vec3_maxv(glms_vec3_abs(own.min), glms_vec3_abs(own.max));
    if (!(glms_vec3_max(glms_vec3_mul(furthest, brush->tile.placed.transform.scale)) <=
          SC_MAX_BRUSH_SIZE))
        return sc_fail(error, SC_ERROR_UNSUPPORTED,
                       _("points: none may be over %g cells from the position"), SC_MAX_BRUSH_SIZE);
    g_autoptr(GArray) planes = sc_brush_hull(brush);
    return planes != NULL ||
           sc_fail(error, SC_ERROR_INVALID,
                   _("points: they enclose nothing; a solid needs four that are not in one plane"));
}

static bool finish(ScRecord *record, GError **error)
{
    ScBrush *brush = (ScBrush *)record;
    if (!sc_tile_finish(record, error) ||
        (brush->form.shape == SC_SHAPE_CONVEX && !check_points(brush, error)))
        return false;
    const ScTransform transform = sc_placed_signed_transform(&brush->tile.placed);
    brush->tile.placed.matrix = sc_transform_matrix(&transform);
    brush->bounds = sc_bounds_transform(sc_brush_own_bounds(brush), &brush->tile.placed.matrix);
    brush->from_csg = brush->from_csg || !sc_brush_is_plain(brush);
    if (brush->from_csg && brush->mesh == NULL)
        brush->mesh = sc_mesh_new_empty(sc_brush_own_bounds(brush));
    if (brush->from_csg || mesh_is_current(brush))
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
