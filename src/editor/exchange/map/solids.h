/* Brushes as polygons, without the parts that other brushes hide. */
#pragma once

#include "editor/exchange/map/bsp.h"
#include "editor/exchange/map/map-file.h"
#include "editor/exchange/scene/notes.h"
#include "model/base/color.h"

/* What a texture's name says of a face. */
typedef enum {
    SC_FACE_PLAIN,
    SC_FACE_CUTOUT,
    SC_FACE_LIQUID,
    SC_FACE_SKY,
    SC_FACE_CLIP,   /* stops the player */
    SC_FACE_CAULK,  /* an undrawn face of a wall */
    SC_FACE_UNSEEN, /* hint, skip, trigger, monster clip and the like */
} ScFaceRole;

/* The texture that stands for any face that is not drawn. */
#define SC_SKIP_TEXTURE "skip"
/* After a map's name, for the folder of images that is exported with it. */
#define SC_MAP_TEXTURES_SUFFIX "-textures"
/* The size, in texels, that is assumed for a missing texture. */
#define SC_DEFAULT_TEXTURE_SIDE 64

/* Each becomes tiles of its own. */
typedef enum {
    SC_MAP_LAYER_SOLID,
    SC_MAP_LAYER_PASSABLE,
    SC_MAP_LAYER_LIQUID,
    SC_MAP_LAYER_CLIP,
    SC_MAP_LAYER_CAULK, /* the undrawn faces of solid brushes */
    SC_MAP_LAYER_SKY,
    SC_MAP_LAYER_NONE,
    SC_MAP_LAYER_COUNT = SC_MAP_LAYER_NONE,
} ScMapLayer;

#define SC_MAP_LAYER_BIT(layer) (1U << (layer))
#define SC_DRAWN_MAP_LAYERS                                                                        \
    (SC_MAP_LAYER_BIT(SC_MAP_LAYER_SOLID) | SC_MAP_LAYER_BIT(SC_MAP_LAYER_PASSABLE) |              \
     SC_MAP_LAYER_BIT(SC_MAP_LAYER_LIQUID))

static inline bool sc_map_layer_is_drawn(ScMapLayer layer)
{
    return (SC_DRAWN_MAP_LAYERS & SC_MAP_LAYER_BIT(layer)) != 0;
}

/* What an entity's class says of its brushes. */
typedef enum {
    SC_BRUSHES_SEALING, /* solid, and part of the shell around the map */
    SC_BRUSHES_SOLID,
    SC_BRUSHES_PASSABLE,
} ScBrushUse;

/* What an entity's class and keys say of the light on its brushes. */
typedef struct {
    float crease; /* in degrees: the sharpest edge that is lit as if round */
    bool casts_shadow;
    ScColor min_light;
} ScMapShading;

/* A face of a brush, as the `source` of the polygons that are made of it. */
typedef struct {
    const ScMapFace *face;
    ScMapLayer layer;
    ScMapShading shading;
} ScMapSide;

static inline const ScMapSide *sc_map_side_of(const ScPolygon *polygon)
{
    return polygon->source;
}

/* What a brush hides of the faces that lie inside it or against it. */
typedef enum {
    SC_HIDES_NOTHING,
    SC_HIDES_OWN_LAYER,
    SC_HIDES_ALL,
} ScHiding;

typedef struct {
    guint order; /* in the file */
    const ScMapEntity *entity;
    guint line;
    ScMapLayer layer;
    ScHiding hiding;
    bool seals;
    ScMapShading shading;
    ScPointBox box;
    ScMapSide *sides;
    GPtrArray *polygons; /* one for each face that bounds it */
} ScMapSolid;

typedef struct ScSolids ScSolids;

ScFaceRole sc_face_role(const char *texture);

ScSolids *sc_solids_new(void);
void sc_solids_free(ScSolids *solids);
/* Adds the entity's brushes. One that encloses nothing is left out, with a note. */
void sc_solids_add(ScSolids *solids, const ScMapEntity *entity, ScBrushUse use,
                   ScMapShading shading, ScNotes *notes);

guint sc_solids_count(const ScSolids *solids);
const ScMapSolid *sc_solids_at(const ScSolids *solids, guint index);
/* How many faces have a texture that is neither drawn nor solid. */
guint sc_solids_unseen_faces(const ScSolids *solids);
/* Around all the brushes, drawn or not. False when there are none. */
bool sc_solids_box(const ScSolids *solids, ScPointBox *box);
/* The texture of the first sky face, or NULL. */
const char *sc_solids_sky(const ScSolids *solids);
/* The polygons of some layers that no brush hides. Their sides belong to `solids`. */
GPtrArray *sc_solids_surface(const ScSolids *solids, guint layers);
/* The built tree of the brushes that seal, or NULL if it cannot be built. */
ScBsp *sc_solids_bsp(const ScSolids *solids);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSolids, sc_solids_free)
