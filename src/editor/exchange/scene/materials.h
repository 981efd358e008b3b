/* Materials as files describe them, and how they become the level's. */
#pragma once

#include "editor/exchange/scene/images.h"

typedef struct {
    guint set; /* which of a mesh's coordinates */
    /* From (u, v, 1) of a mesh to a place on the texture, both with (0, 0) at the top left. */
    vec3s to_u, to_v;
} ScUvMapping;

typedef struct {
    ScImageReference image;
    ScUvMapping uv;
    bool has_filter;
    ScFilter filter;
    ScWrap wrap_u, wrap_v;
} ScSourceMap;

/* Colours are in display space. */
typedef struct {
    const char *name;
    vec3s color, glow;
    float opacity;
    ScSourceMap base_map, glow_map;
    ScImageReference opacity_map;
    bool alpha_is_brightness; /* of the base map */
    bool has_alpha_mode;      /* if not, it follows from the opacity and the images */
    ScAlphaMode alpha_mode;
    float alpha_cutoff;
    bool double_sided;
    bool has_other_maps;
    float glow_strength; /* only if `is_exact`; other files have it as a glow over 1 */
    bool is_exact;       /* Sconce wrote it, so nothing is to be guessed */
} ScMaterialDescription;

typedef struct {
    ScMaterial *record; /* has its id, and is stored by sc_materials_finish() */
    ScUvMapping uv;
    bool has_vertex_alpha;
    bool may_be_cutout;
} ScSourceMaterial;

/* Plain white, and without a name. */
ScMaterialDescription sc_material_description(void);
/* Scales and moves coordinates whose v runs upwards, after turning them anticlockwise about the
 * middle by `radians`. */
ScUvMapping sc_uv_mapping_upwards(vec2s scale, vec2s offset, float radians);

ScMaterials *sc_materials_new(ScSource *source);
void sc_materials_free(ScMaterials *materials);

/* Reads its images. The result belongs to `materials`. */
ScSourceMaterial *sc_materials_add(ScMaterials *materials, const ScMaterialDescription *given);
/* For faces that have no material. */
ScSourceMaterial *sc_materials_plain(ScMaterials *materials);
/* For an image that no material shows. */
ScId sc_materials_add_texture(ScMaterials *materials, const ScImageReference *image);
/* Stores the materials in the level, once all vertices are known. */
bool sc_materials_finish(ScMaterials *materials, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScMaterials, sc_materials_free)
