/* A map's level geometry as brushes that can be edited. */
#include "editor/exchange/map/conversion.h"
#include "model/csg/solid.h"
#include "model/file/instances.h"

#define BOX_FACES 6

static ScFaceRole role_of(const ScPolygon *polygon)
{
    return sc_face_role(sc_map_side_of(polygon)->face->texture);
}

/* Sky, hint and trigger brushes stay, unseen and of no effect, so that an export has them. */
static void set_switches(ScTile *tile, const ScMapSolid *solid)
{
    bool sky = false;
    tile->visible = false;
    for (guint i = 0; i < solid->polygons->len; i++) {
        const ScPolygon *polygon = solid->polygons->pdata[i];
        tile->visible |= sc_map_layer_is_drawn(sc_map_side_of(polygon)->layer);
        sky |= role_of(polygon) == SC_FACE_SKY;
    }
    const bool wall = !sky && (tile->visible || solid->hiding == SC_HIDES_ALL);
    tile->solid = solid->layer == SC_MAP_LAYER_CLIP || (wall && solid->layer == SC_MAP_LAYER_SOLID);
    tile->casts_shadow = wall && solid->layer != SC_MAP_LAYER_LIQUID && solid->shading.casts_shadow;
    tile->sky = sky;
    tile->min_light = solid->shading.min_light;
}

static bool is_box(const ScMapSolid *solid, vec3s size)
{
    guint on_axes = 0;
    for (guint i = 0; i < solid->polygons->len; i++) {
        const ScPoint normal = sc_map_side_of(solid->polygons->pdata[i])->face->plane.normal;
        on_axes += (normal.x != 0) + (normal.y != 0) + (normal.z != 0) == 1;
    }
    return on_axes == BOX_FACES && solid->polygons->len == BOX_FACES &&
           glms_vec3_min(size) >= SC_MIN_BRUSH_SIZE;
}

/* Relative to `base`, in the map's units, before they are rounded to floats. */
static GBytes *corners_of(const ScConversion *conversion, const ScMapSolid *solid, ScPoint base)
{
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(ScPoint));
    GByteArray *points = g_byte_array_new();
    for (guint i = 0; i < solid->polygons->len; i++) {
        const ScPolygon *polygon = solid->polygons->pdata[i];
        for (guint each = 0; each < polygon->count; each++) {
            const ScPoint corner = sc_point_sub(polygon->points[each], base);
            guint known = 0;
            while (known < corners->len &&
                   sc_point_length(sc_point_sub(g_array_index(corners, ScPoint, known), corner)) >
                       SC_PLANE_EPSILON)
                known++;
            if (known < corners->len)
                continue;
            g_array_append_val(corners, corner);
            const vec3s point = sc_conversion_point(conversion, corner);
            g_byte_array_append(points, (const guint8 *)&point, sizeof point);
        }
    }
    return g_byte_array_free_to_bytes(points);
}

void sc_brushes_set_shape(const ScConversion *conversion, ScBrush *brush, const ScMapSolid *solid)
{
    const ScPoint extent = sc_point_sub(solid->box.max, solid->box.min);
    const vec3s size = glms_vec3_abs(sc_conversion_point(conversion, extent));
    ScPoint base = sc_point_step(solid->box.min, (ScPoint){{extent.x, extent.y, 0}}, 0.5);
    if (is_box(solid, size)) {
        brush->tile.placed.transform.scale = size;
    } else {
        /* A whole number, which a float holds exactly. */
        base = (ScPoint){{round(base.x), round(base.y), round(base.z)}};
        brush->form.shape = SC_SHAPE_CONVEX;
        brush->points = corners_of(conversion, solid, base);
    }
    brush->tile.placed.transform.position = sc_conversion_point(conversion, base);
    const vec3s corner = sc_conversion_point(conversion, solid->box.min);
    if (g_hash_table_size(conversion->outer_sides) > 0)
        brush->sealed_bounds = sc_bounds_add((ScBounds){corner, corner},
                                             sc_conversion_point(conversion, solid->box.max));
}

static ScMapMaterial material_of(ScConversion *conversion, const ScBrush *brush,
                                 const ScPolygon *polygon)
{
    const ScMapSide *side = sc_map_side_of(polygon);
    const bool undrawn = brush->tile.visible && !sc_map_layer_is_drawn(side->layer);
    return sc_map_material_of(conversion, undrawn ? SC_SKIP_TEXTURE : side->face->texture);
}

static vec4s texture_axis(const ScConversion *conversion, const ScMapFace *face, int index,
                          int texels)
{
    const double scale = (double)conversion->options.cell_size / texels;
    return glms_vec4(sc_conversion_direction(sc_point_scale(face->axes[index], scale)),
                     (float)(face->shifts[index] / texels));
}

/* The brush's own material is that of its largest face that is drawn. */
static void set_faces(ScConversion *conversion, ScBrush *brush, const ScMapSolid *solid)
{
    double largest = -1;
    for (guint i = 0; i < solid->polygons->len; i++) {
        const ScPolygon *polygon = solid->polygons->pdata[i];
        const double area = role_of(polygon) < SC_FACE_CLIP ? sc_polygon_area(polygon) : 0;
        if (area > largest)
            brush->form.material = material_of(conversion, brush, polygon).material;
        largest = MAX(largest, area);
    }
    for (guint i = 0; i < solid->polygons->len; i++) {
        const ScMapSide *side = sc_map_side_of(solid->polygons->pdata[i]);
        const ScMapMaterial material = material_of(conversion, brush, solid->polygons->pdata[i]);
        const ScTextureAxes axes = {texture_axis(conversion, side->face, 0, material.width),
                                    texture_axis(conversion, side->face, 1, material.height)};
        const ScPoint normal = side->face->plane.normal;
        sc_brush_set_face(brush, (ScPoint){{normal.x, normal.z, -normal.y}}, material.material,
                          &axes);
        ScBrushFace *entry = brush->faces->pdata[brush->faces->len - 1];
        entry->outer = g_hash_table_contains(conversion->outer_sides, side);
        brush->smooth = side->shading.crease > 0;
    }
}

void sc_brushes_put(ScConversion *conversion, const ScSolids *solids)
{
    const ScProperty *spacing = sc_record_property(SC_KIND_BRUSH, "max_edge");
    const float max_edge = conversion->options.max_edge;
    for (guint i = 0; i < sc_solids_count(solids); i++) {
        const ScMapSolid *solid = sc_solids_at(solids, i);
        g_autoptr(ScBrush) brush = sc_brush_new();
        set_switches(&brush->tile, solid);
        sc_brushes_set_shape(conversion, brush, solid);
        set_faces(conversion, brush, solid);
        /* What is not drawn carries no light. */
        brush->form.max_edge = max_edge > 0 && brush->tile.visible
                                   ? CLAMP(max_edge, spacing->min, spacing->max)
                                   : spacing->max;
        sc_containers_place(conversion, solid->entity, SC_RECORD(brush));
        /* Without a mesh, since the process that reads the level works them all out. */
        if (!sc_level_put_saved(conversion->level, SC_RECORD(brush), NULL))
            sc_notes_line(conversion->notes, SC_NOTE_OPEN_BRUSH, solid->line, NULL);
    }
}
