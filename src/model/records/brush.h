/* A tile whose mesh is made from a few numbers. Its shape fills the unit box from (-0.5, 0, -0.5)
 * to (0.5, 1, 0.5), or is the hull of its points, and the transform's scale is the brush's size. */
#pragma once

#include "model/geometry/brush-form.h"
#include "model/records/tile.h"

typedef enum {
    SC_BRUSH_ADD,
    SC_BRUSH_SUBTRACT,
    SC_BRUSH_TRIGGER, /* a volume for the game: it has an empty mesh, and meets no other brush */
} ScBrushOperation;

/* The material and texture of the faces that look one way. See model/csg/solid.h. */
typedef struct {
    ScRecord record;
    vec3s normal;
    ScId material;
    float u[4], v[4];
    bool outer; /* it looks into the void round a sealed map */
} ScBrushFace;

typedef struct {
    ScTile tile;
    ScBrushForm form;
    bool mirrored;    /* along its own X, which `matrix` shows and `transform` does not */
    GBytes *points;   /* vec3s, of a convex brush */
    GPtrArray *faces; /* ScBrushFace */
    ScBrushOperation operation;
    int32_t order;
    bool keeps_hidden_faces, smooth;
    ScBounds sealed_bounds; /* where it stood in such a map */
    char *class_name;       /* these two count only for a trigger */
    GVariant *properties;
    /* Derived. */
    ScBounds bounds; /* in the level */
    ScMesh *mesh;
    /* The mesh depends on other brushes, or on more than the form. Finishing then leaves it as it
     * is, or empty, for model/csg/update.h to replace. */
    bool from_csg;
    ScBrushForm built_form; /* what any other mesh was made from */
    ScTransform built_transform;
} ScBrush;

SC_DECLARE_RECORD(ScBrushFace, sc_brush_face, SC_KIND_BRUSH_FACE)
SC_DECLARE_RECORD(ScBrush, sc_brush, SC_KIND_BRUSH)

static inline bool sc_is_trigger(const ScRecord *record)
{
    return sc_brush_cast(record) != NULL && sc_brush_cast(record)->operation == SC_BRUSH_TRIGGER;
}

bool sc_brush_face_has_axes(const ScBrushFace *face);

/* Whether its form alone makes its mesh, as long as it touches no other brush. */
bool sc_brush_is_plain(const ScBrush *brush);
/* Round its whole shape, before its size is applied. */
ScBounds sc_brush_own_bounds(const ScBrush *brush);
/* sc_hull_planes() of its points, with its size applied. */
GArray *sc_brush_hull(const ScBrush *brush);
/* Gives an unfinished brush the mesh of another version of it. */
void sc_brush_take_mesh(ScBrush *brush, const ScBrush *other);

/* The mesh of a brush or a chunk of terrain, before it is divided; NULL for any other record. */
const ScMesh *sc_own_mesh_of(const ScRecord *record);

/* The transform of a placed record that gives its matrix: that of a mirrored brush has a negative
 * X. */
ScTransform sc_placed_signed_transform(const ScPlaced *placed);
