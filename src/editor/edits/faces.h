/* The faces of brushes as they are seen: that of a subtracting brush looks into its cut. */
#pragma once

#include "editor/edits/brushes.h"
#include "editor/spatial/hit.h"
#include "model/csg/solid.h"
#include "model/level/level.h"

/* All of a brush that lies in one plane. Valid until the level changes. */
typedef struct {
    const ScBrush *brush; /* NULL for no face */
    ScPlane plane;
    ScId material;
    ScTextureAxes axes;
    bool locked; /* the axes move with the brush, and are not the level's */
    bool round;  /* a side of a cylinder */
} ScFace;

/* The face that a pick has met, which in a cut is that of the subtracting brush. */
ScFace sc_face_at(const ScLevel *level, ScHit hit);
/* These two give arrays of ScFace. */
GArray *sc_faces_of(const ScBrush *brush);
/* It, and then the faces in its plane that it reaches through others, less those of hidden and
 * locked brushes. For a side of a cylinder, all the sides. */
GArray *sc_faces_flood(const ScLevel *level, const ScFace *face);

/* Its polygons (ScPolygon); of a subtracting brush, only the parts that are in what it cuts. */
GPtrArray *sc_face_polygons(const ScLevel *level, const ScFace *face);

static inline vec3s sc_face_normal(const ScFace *face)
{
    const ScPoint normal = face->plane.normal;
    return sc_vec3((float)normal.x, (float)normal.y, (float)normal.z);
}

static inline const ScFace *sc_faces_at(const GArray *faces, guint index)
{
    return &g_array_index(faces, ScFace, index);
}
