#include "editor/exchange/map/solids.h"

#include "editor/exchange/scene/finder.h"
#include "model/geometry/box-tree.h"

/* In square units; what is smaller cannot be seen. */
#define MIN_AREA 1e-3
#define MIN_FACES 4
/* Quake 2's contents. */
#define CONTENTS_PLAYER_CLIP 0x10000U
#define CONTENTS_MONSTER_CLIP 0x20000U

struct ScSolids {
    GPtrArray *solids;
    ScBoxTree *tree;
    const char *sky;
    guint unseen_faces;
};

ScFaceRole sc_face_role(const char *texture)
{
    static const char *const clips[] = {
        "clip",      "playerclip", "player_clip", "clip_player",    "fullclip",
        "full_clip", "cliphull1",  "clipbevel",   "clipbevelbrush", NULL};
    static const char *const caulks[] = {"caulk", "null", NULL};
    static const char *const unseen[] = {
        "monsterclip", "clip_mon", "botclip",  "weapclip",   "weaponclip", "cliphull2",
        "cliphull3",   "hint",     "hintskip", "skip",       "trigger",    "origin",
        "aaatrigger",  "nodraw",   "bevel",    "areaportal", NULL};
    const char *name = sc_reference_name(texture);
    if (g_strv_contains(clips, name))
        return SC_FACE_CLIP;
    if (g_strv_contains(caulks, name))
        return SC_FACE_CAULK;
    if (g_strv_contains(unseen, name))
        return SC_FACE_UNSEEN;
    if (name[0] == '*' || name[0] == '!')
        return g_str_has_suffix(name, "skip") ? SC_FACE_UNSEEN : SC_FACE_LIQUID;
    if (g_str_has_prefix(name, "sky"))
        return SC_FACE_SKY;
    return name[0] == '{' ? SC_FACE_CUTOUT : SC_FACE_PLAIN;
}

static void solid_free(ScMapSolid *solid)
{
    g_ptr_array_unref(solid->polygons);
    g_free(solid->sides);
    g_free(solid);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScMapSolid, solid_free)

ScSolids *sc_solids_new(void)
{
    ScSolids *solids = g_new0(ScSolids, 1);
    solids->solids = g_ptr_array_new_with_free_func((GDestroyNotify)solid_free);
    solids->tree = sc_box_tree_new();
    return solids;
}

void sc_solids_free(ScSolids *solids)
{
    g_ptr_array_unref(solids->solids);
    sc_box_tree_free(solids->tree);
    g_free(solids);
}

static bool shape(ScMapSolid *solid, const ScMapBrush *brush)
{
    const guint count = brush->faces->len;
    g_autofree ScPlane *planes = g_new(ScPlane, count);
    for (guint i = 0; i < count; i++)
        planes[i] = g_array_index(brush->faces, ScMapFace, i).plane;
    for (guint i = 0; i < count; i++) {
        solid->sides[i].face = &g_array_index(brush->faces, ScMapFace, i);
        ScPolygon *polygon = sc_convex_face(planes, count, i, &solid->sides[i]);
        if (polygon == NULL)
            continue;
        g_ptr_array_add(solid->polygons, polygon);
        const ScPointBox box = sc_polygon_box(polygon);
        solid->box = sc_point_box_add(sc_point_box_add(solid->box, box.min), box.max);
    }
    for (int axis = 0; axis < 3; axis++) {
        if (solid->box.min.raw[axis] < -SC_MAX_CONVEX_COORDINATE ||
            solid->box.max.raw[axis] > SC_MAX_CONVEX_COORDINATE)
            return false;
    }
    return solid->polygons->len >= MIN_FACES;
}

/* Quake 2's flags say whom a clip brush stops, whatever its texture. */
static ScFaceRole role_of(const ScMapFace *face)
{
    if (face->contents & CONTENTS_PLAYER_CLIP)
        return SC_FACE_CLIP;
    return face->contents & CONTENTS_MONSTER_CLIP ? SC_FACE_UNSEEN : sc_face_role(face->texture);
}

static const ScMapFace *face_of(const ScMapSolid *solid, guint index)
{
    return sc_map_side_of(solid->polygons->pdata[index])->face;
}

static ScMapLayer layer_of_side(const ScMapSolid *solid, ScFaceRole role)
{
    if (role < SC_FACE_CLIP || solid->layer == SC_MAP_LAYER_CLIP)
        return solid->layer;
    if (solid->layer != SC_MAP_LAYER_SOLID)
        return SC_MAP_LAYER_NONE;
    if (role == SC_FACE_CLIP)
        return SC_MAP_LAYER_CLIP;
    return solid->hiding == SC_HIDES_ALL ? SC_MAP_LAYER_CAULK : SC_MAP_LAYER_NONE;
}

static void classify(ScSolids *solids, ScMapSolid *solid, ScBrushUse use)
{
    guint counts[SC_FACE_UNSEEN + 1] = {0};
    for (guint i = 0; i < solid->polygons->len; i++) {
        const ScFaceRole role = role_of(face_of(solid, i));
        counts[role]++;
        if (role == SC_FACE_SKY && solids->sky == NULL)
            solids->sky = face_of(solid, i)->texture;
    }
    const guint left_out = counts[SC_FACE_CAULK] + counts[SC_FACE_UNSEEN];
    const bool drawn = left_out + counts[SC_FACE_CLIP] < solid->polygons->len;
    solid->layer = use == SC_BRUSHES_PASSABLE ? SC_MAP_LAYER_PASSABLE : SC_MAP_LAYER_SOLID;
    if (counts[SC_FACE_LIQUID] > 0)
        solid->layer = SC_MAP_LAYER_LIQUID;
    else if (!drawn && counts[SC_FACE_CLIP] > 0 && use != SC_BRUSHES_PASSABLE)
        solid->layer = SC_MAP_LAYER_CLIP;
    if (solid->layer != SC_MAP_LAYER_CLIP)
        solids->unseen_faces += left_out;
    const bool filled = drawn || counts[SC_FACE_CAULK] > 0 || solid->layer == SC_MAP_LAYER_CLIP;
    if (counts[SC_FACE_CUTOUT] > 0 || !filled)
        solid->hiding = SC_HIDES_NOTHING;
    else
        solid->hiding = solid->layer == SC_MAP_LAYER_SOLID ? SC_HIDES_ALL : SC_HIDES_OWN_LAYER;
    solid->seals = use == SC_BRUSHES_SEALING && solid->hiding == SC_HIDES_ALL;
    for (guint i = 0; i < solid->polygons->len; i++) {
        const ScMapSide *side = sc_map_side_of(solid->polygons->pdata[i]);
        solid->sides[side - solid->sides].layer =
            counts[SC_FACE_SKY] > 0 ? SC_MAP_LAYER_SKY : layer_of_side(solid, role_of(side->face));
    }
}

void sc_solids_add(ScSolids *solids, const ScMapEntity *entity, ScBrushUse use,
                   ScMapShading shading, ScNotes *notes)
{
    for (guint i = 0; i < entity->brushes->len; i++) {
        const ScMapBrush *brush = &g_array_index(entity->brushes, ScMapBrush, i);
        g_autoptr(ScMapSolid) solid = g_new(ScMapSolid, 1);
        *solid = (ScMapSolid){solids->solids->len,
                              entity,
                              brush->line,
                              .shading = shading,
                              .box = sc_point_box_empty(),
                              .sides = g_new0(ScMapSide, brush->faces->len),
                              .polygons = sc_polygon_list_new()};
        if (!shape(solid, brush)) {
            sc_notes_line(notes, SC_NOTE_OPEN_BRUSH, brush->line, NULL);
            continue;
        }
        classify(solids, solid, use);
        for (guint side = 0; side < brush->faces->len; side++)
            solid->sides[side].shading = shading;
        sc_box_tree_add(solids->tree, sc_point_box_bounds(solid->box));
        g_ptr_array_add(solids->solids, g_steal_pointer(&solid));
    }
}

guint sc_solids_count(const ScSolids *solids)
{
    return solids->solids->len;
}

const ScMapSolid *sc_solids_at(const ScSolids *solids, guint index)
{
    return solids->solids->pdata[index];
}

guint sc_solids_unseen_faces(const ScSolids *solids)
{
    return solids->unseen_faces;
}

bool sc_solids_box(const ScSolids *solids, ScPointBox *box)
{
    *box = sc_point_box_empty();
    for (guint i = 0; i < solids->solids->len; i++) {
        const ScMapSolid *solid = solids->solids->pdata[i];
        *box = sc_point_box_add(sc_point_box_add(*box, solid->box.min), solid->box.max);
    }
    return solids->solids->len > 0;
}

const char *sc_solids_sky(const ScSolids *solids)
{
    return solids->sky;
}

static bool hides(const ScMapSolid *solid, const ScMapSolid *other)
{
    /* Light would leak through the hole. */
    if (other->shading.casts_shadow && !solid->shading.casts_shadow)
        return false;
    return solid->hiding == SC_HIDES_ALL ||
           (solid->hiding == SC_HIDES_OWN_LAYER && solid->layer == other->layer);
}

/* Of two faces that lie in one plane and look the same way, a drawn one stays, and of two alike the
 * later brush's, as in Quake's compilers. */
static bool covers(const ScMapSolid *solid, const ScMapSide *side, const ScMapSolid *other,
                   const ScMapSide *other_side)
{
    if (side->layer == SC_MAP_LAYER_NONE ||
        (side->layer == SC_MAP_LAYER_SKY && other_side->layer != SC_MAP_LAYER_SKY) ||
        sc_map_layer_is_drawn(side->layer) != sc_map_layer_is_drawn(other_side->layer))
        return sc_map_layer_is_drawn(side->layer);
    return solid->order > other->order || !hides(other, solid);
}

/* Appends the parts of a polygon of `owner` that `solid` does not hide, and takes it over. */
static void subtract(ScPolygon *polygon, const ScMapSolid *owner, const ScMapSolid *solid,
                     GPtrArray *kept)
{
    const guint first = kept->len;
    const ScPointBox box = sc_polygon_box(polygon);
    bool apart = !sc_point_box_overlap(&box, &solid->box);
    g_autofree ScPolygon *inside = apart ? NULL : sc_polygon_copy(polygon);
    for (guint i = 0; !apart && i < solid->polygons->len; i++) {
        const ScMapSide *side = sc_map_side_of(solid->polygons->pdata[i]);
        const ScMapFace *face = side->face;
        const ScPolygonPlace place = sc_polygon_place(inside, face->plane);
        if (place == SC_POLYGON_ACROSS)
            g_ptr_array_add(kept, sc_polygon_cut(&inside, face->plane));
        apart =
            place == SC_POLYGON_IN_FRONT ||
            (place == SC_POLYGON_IN_PLANE && !covers(solid, side, owner, sc_map_side_of(polygon)) &&
             sc_point_dot(face->plane.normal, sc_map_side_of(polygon)->face->plane.normal) > 0);
    }
    if (apart || sc_polygon_area(inside) < MIN_AREA) {
        /* Nothing is hidden, so the cuts were needless. */
        g_ptr_array_set_size(kept, (int)first);
        g_ptr_array_add(kept, polygon);
    } else {
        g_free(polygon);
    }
}

/* A part of a face, and the numbers of the brushes that may still hide some of it. */
typedef struct {
    ScPolygon *polygon;
    GArray *near;
    guint next;
} Part;

/* Drops the brushes that a part does not touch, or a floor under many would take the square of
 * their number. */
static void narrow(const ScSolids *solids, Part *part)
{
    g_autoptr(GArray) all = part->near;
    const ScPointBox box = sc_polygon_box(part->polygon);
    part->near = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = part->next; i < all->len; i++) {
        const guint number = g_array_index(all, guint, i);
        if (sc_point_box_overlap(&box, &sc_solids_at(solids, number)->box))
            g_array_append_val(part->near, number);
    }
    part->next = 0;
}

static void add_seen_parts(const ScSolids *solids, const ScMapSolid *owner, const ScPolygon *whole,
                           GPtrArray *surface)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Part));
    const Part first = {sc_polygon_copy(whole),
                        sc_box_tree_find(solids->tree, sc_point_box_bounds(sc_polygon_box(whole)))};
    g_array_append_val(stack, first);
    while (stack->len > 0) {
        Part part = g_array_index(stack, Part, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        narrow(solids, &part);
        g_autoptr(GArray) near = part.near;
        g_autoptr(GPtrArray) kept = sc_polygon_list_new();
        g_ptr_array_add(kept, part.polygon);
        while (kept->len == 1 && part.next < near->len) {
            const ScMapSolid *other = sc_solids_at(solids, g_array_index(near, guint, part.next++));
            if (other != owner && hides(other, owner))
                subtract(g_ptr_array_steal_index(kept, 0), owner, other, kept);
        }
        if (kept->len == 1)
            g_ptr_array_add(surface, g_ptr_array_steal_index(kept, 0));
        while (kept->len > 0) {
            const Part rest = {g_ptr_array_steal_index(kept, kept->len - 1), g_array_ref(near),
                               part.next};
            g_array_append_val(stack, rest);
        }
    }
}

GPtrArray *sc_solids_surface(const ScSolids *solids, guint layers)
{
    GPtrArray *surface = sc_polygon_list_new();
    for (guint i = 0; i < solids->solids->len; i++) {
        const ScMapSolid *solid = solids->solids->pdata[i];
        for (guint side = 0; side < solid->polygons->len; side++) {
            const ScPolygon *polygon = solid->polygons->pdata[side];
            if (layers & SC_MAP_LAYER_BIT(sc_map_side_of(polygon)->layer))
                add_seen_parts(solids, solid, polygon, surface);
        }
    }
    return surface;
}

ScBsp *sc_solids_bsp(const ScSolids *solids)
{
    g_autoptr(ScBsp) bsp = sc_bsp_new();
    for (guint i = 0; i < solids->solids->len; i++) {
        const ScMapSolid *solid = solids->solids->pdata[i];
        if (!solid->seals)
            continue;
        g_autofree ScPlane *planes = g_new(ScPlane, solid->polygons->len);
        for (guint side = 0; side < solid->polygons->len; side++)
            planes[side] = face_of(solid, side)->plane;
        sc_bsp_add_brush(bsp, planes, solid->polygons->len, solid->box);
    }
    return sc_bsp_build(bsp) ? g_steal_pointer(&bsp) : NULL;
}
