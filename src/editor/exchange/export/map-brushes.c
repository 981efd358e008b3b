#include "editor/exchange/export/map-brushes.h"

#include "editor/exchange/map/solids.h"
#include "editor/files/image.h"
#include "model/csg/surface.h"
#include "model/file/disk.h"
#include "model/geometry/box-tree.h"
#include "model/geometry/facet.h"
#include "model/level/level-query.h"

#include <string.h>

#define UNITS_PER_METRE 32.0
#define MIN_FACES 4
/* In units: a corner this near to a whole number was meant to be one. */
#define SNAP 1e-3
#define MAX_NAME_LENGTH 60

struct ScMapBrushes {
    ScExport *export;
    GPtrArray *cutters; /* ScSolid, in their order */
    ScBoxTree *tree;    /* of those */
    GHashTable *names;  /* a material's id to its texture's name */
    GHashTable *taken;  /* the set of those names */
    GString *wads;
};

/* A plane of a convex piece: a face of the brush, or of one that cuts it. */
typedef struct {
    const ScBrush *brush;
    const ScSolidFace *face;
    bool reversed;
} Side;

static ScPoint in_map(const ScLevel *level, ScPoint cells)
{
    return sc_point_scale((ScPoint){{cells.x, -cells.z, cells.y}},
                          UNITS_PER_METRE * sc_level_grid(level)->metres_per_cell);
}

static ScPoint snapped(ScPoint point)
{
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(point.raw[axis] - round(point.raw[axis])) < SNAP)
            point.raw[axis] = round(point.raw[axis]);
    }
    return point;
}

ScPoint sc_map_point(const ScLevel *level, vec3s point)
{
    return snapped(in_map(level, (ScPoint){{point.x, point.y, point.z}}));
}

void sc_map_append_numbers(GString *out, const double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        /* Without an exponent, which old compilers cannot read. */
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        size_t length = strlen(g_ascii_formatd(text, sizeof text, "%.6f", numbers[i]));
        while (text[length - 1] == '0')
            length--;
        text[length - (text[length - 1] == '.')] = '\0';
        g_string_append_printf(out, "%s%s", i > 0 ? " " : "", g_str_equal(text, "-0") ? "0" : text);
    }
}

static void free_solid(gpointer data)
{
    g_ptr_array_unref(((ScSolid *)data)->pieces);
    g_free(data);
}

static int compare_solids(gconstpointer a, gconstpointer b)
{
    return sc_brush_compare((*(const ScSolid *const *)a)->brush,
                            (*(const ScSolid *const *)b)->brush);
}

ScMapBrushes *sc_map_brushes_new(ScExport *export)
{
    ScMapBrushes *brushes = g_new(ScMapBrushes, 1);
    *brushes = (ScMapBrushes){export,
                              g_ptr_array_new_with_free_func(free_solid),
                              sc_box_tree_new(),
                              g_hash_table_new_full(NULL, NULL, NULL, g_free),
                              g_hash_table_new(g_str_hash, g_str_equal),
                              g_string_new(NULL)};
    for (ScWalk walk = sc_level_walk(export->level, SC_KIND_BIT(SC_KIND_BRUSH));
         sc_walk_next(&walk);) {
        const ScBrush *brush = sc_brush_cast(walk.record);
        if (brush->operation == SC_BRUSH_SUBTRACT)
            g_ptr_array_add(brushes->cutters,
                            g_memdup2(&(ScSolid){brush, sc_brush_pieces(brush)}, sizeof(ScSolid)));
    }
    g_ptr_array_sort(brushes->cutters, compare_solids);
    for (guint i = 0; i < brushes->cutters->len; i++)
        sc_box_tree_add(brushes->tree,
                        ((const ScSolid *)brushes->cutters->pdata[i])->brush->bounds);
    return brushes;
}

void sc_map_brushes_free(ScMapBrushes *brushes)
{
    g_ptr_array_unref(brushes->cutters);
    sc_box_tree_free(brushes->tree);
    g_hash_table_unref(brushes->taken);
    g_hash_table_unref(brushes->names);
    g_string_free(brushes->wads, TRUE);
    g_free(brushes);
}

const char *sc_map_brushes_wads(const ScMapBrushes *brushes)
{
    return brushes->wads->str;
}

/* Textures. */

/* One word in lower case that can also name a file. */
static char *word_of(const ScMaterial *material)
{
    const char *name = sc_text(material->record.name);
    name = strrchr(name, '/') != NULL ? strrchr(name, '/') + 1 : name;
    char *word = g_ascii_strdown(name[0] != '\0' ? name : "plain", MAX_NAME_LENGTH);
    for (char *letter = word; *letter != '\0'; letter++) {
        if (!g_ascii_isalnum(*letter) && strchr(letter == word ? "*!{+-" : "+-", *letter) == NULL)
            *letter = '_';
    }
    return word;
}

static GBytes *png_of_color(ScColor color)
{
    const int side = SC_DEFAULT_TEXTURE_SIDE;
    ScRgba *pixels = g_new(ScRgba, (size_t)side * side);
    for (int i = 0; i < side * side; i++)
        pixels[i] = (ScRgba){color.r, color.g, color.b, UINT8_MAX};
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, sizeof(ScRgba) * side * side);
    g_autoptr(ScTexture) texture = sc_texture_from_pixels(bytes, side, side, NULL);
    return g_bytes_ref(texture->png);
}

static void add_image(const ScMapBrushes *brushes, const ScMaterial *material, const char *name)
{
    const ScExport *export = brushes->export;
    const ScTexture *texture = sc_level_texture(export->level, material->texture);
    const bool star = name[0] == '*';
    g_hash_table_insert(export->companions,
                        g_strdup_printf("%s" SC_MAP_TEXTURES_SUFFIX "/%s%s.png", export->stem,
                                        star ? "star_" : "", name + star),
                        texture != NULL ? g_bytes_ref(texture->png)
                                        : png_of_color(material->color));
    if (texture == NULL || !sc_path_has_suffix(sc_text(texture->source), ".wad"))
        return;
    g_autofree char *wad = g_path_get_basename(texture->source);
    g_auto(GStrv) known = g_strsplit(brushes->wads->str, ";", -1);
    if (!g_strv_contains((const char *const *)known, wad))
        g_string_append_printf(brushes->wads, "%s%s", known[0] != NULL ? ";" : "", wad);
}

/* A name says what a face does, so it must not be one for a sky or a clip brush by chance. */
static const char *drawn_name(const ScMapBrushes *brushes, ScId id)
{
    const ScMaterial *material = sc_level_material(brushes->export->level, id);
    const bool cutout = material->alpha_mode == SC_ALPHA_CUTOUT;
    if (cutout && material->opacity == 0)
        return SC_SKIP_TEXTURE;
    char *name = g_hash_table_lookup(brushes->names, GUINT_TO_POINTER(id));
    if (name != NULL)
        return name;
    g_autofree char *word = word_of(material);
    const ScFaceRole role = sc_face_role(word);
    const char *start = cutout && role != SC_FACE_CUTOUT ? "{" : role >= SC_FACE_SKY ? "_" : "";
    name = g_strconcat(start, word, NULL);
    for (guint number = id; g_hash_table_contains(brushes->taken, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s%s_%u", start, word, number);
    }
    g_hash_table_insert(brushes->names, GUINT_TO_POINTER(id), name);
    g_hash_table_add(brushes->taken, name);
    add_image(brushes, material, name);
    return name;
}

static char *texture_name(const ScMapBrushes *brushes, const ScTile *tile, bool in_sky, ScId id)
{
    if (tile->visible)
        return g_strdup(drawn_name(brushes, id));
    const ScMaterial *material = sc_level_material(brushes->export->level, id);
    g_autofree char *word = word_of(material);
    const ScFaceRole role = sc_face_role(word);
    if (role == SC_FACE_SKY && material->texture != SC_NO_ID)
        add_image(brushes, material, word);
    if (in_sky || role >= SC_FACE_SKY)
        return g_steal_pointer(&word);
    return g_strdup(tile->solid ? "clip" : SC_SKIP_TEXTURE);
}

/* Faces. */

/* Three corners of the whole face, since a cut leaves corners that are off the grid. */
static void write_plane(const ScLevel *level, const ScPolygon *polygon, bool reversed, GString *out)
{
    const ScPoint *points = polygon->points;
    guint best[3] = {0, 1, 2};
    double largest = 0;
    for (guint i = 1; i < polygon->count; i++) {
        for (guint j = i + 1; j < polygon->count; j++) {
            const double area = sc_point_length(sc_point_cross(sc_point_sub(points[i], points[0]),
                                                               sc_point_sub(points[j], points[0])));
            if (area <= largest)
                continue;
            largest = area;
            /* A map has them clockwise. */
            best[reversed ? 1 : 2] = i;
            best[reversed ? 2 : 1] = j;
        }
    }
    for (int i = 0; i < 3; i++) {
        const ScPoint point =
            snapped(in_map(level, sc_point_scale(points[best[i]], 1 / SC_UNITS_PER_CELL)));
        sc_map_append_numbers(g_string_append(out, "( "), point.raw, 3);
        g_string_append(out, " ) ");
    }
}

static void write_axes(const ScLevel *level, ScId material, ScTextureAxes axes, GString *out)
{
    const ScTexture *texture = sc_level_texture(level, sc_level_material(level, material)->texture);
    const double units = UNITS_PER_METRE * sc_level_grid(level)->metres_per_cell;
    double rest[] = {0, 1, 1}; /* a rotation, which the axes have already, and their scales */
    for (int i = 0; i < 2; i++) {
        const vec4s axis = i == 0 ? axes.u : axes.v;
        const int texels = texture == NULL ? SC_DEFAULT_TEXTURE_SIDE
                           : i == 0        ? texture->width
                                           : texture->height;
        const double length = glms_vec3_norm(glms_vec3(axis));
        const double divisor = length > 0 ? length : 1;
        const double numbers[] = {axis.x / divisor, -axis.z / divisor, axis.y / divisor,
                                  (double)axis.w * texels};
        sc_map_append_numbers(g_string_append(out, " [ "), numbers, 4);
        g_string_append(out, " ]");
        rest[1 + i] = length > 0 ? units / (length * texels) : 1;
    }
    sc_map_append_numbers(g_string_append_c(out, ' '), rest, 3);
    g_string_append_c(out, '\n');
}

/* Cuts. A piece is a GArray of Side. */

static ScPlane plane_of(const Side *side)
{
    const double sign = side->reversed ? -1 : 1;
    return (ScPlane){sc_point_scale(side->face->plane.normal, sign),
                     sign * side->face->plane.distance};
}

/* The piece behind more sides too, with only those that bound it. NULL if it has no volume. */
static GArray *clipped(const GArray *piece, const Side *more, guint count)
{
    g_autoptr(GArray) all = g_array_append_vals(g_array_copy((GArray *)piece), more, count);
    g_autofree ScPlane *planes = g_new(ScPlane, all->len);
    for (guint i = 0; i < all->len; i++)
        planes[i] = plane_of(&g_array_index(all, Side, i));
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(Side));
    for (guint i = 0; i < all->len; i++) {
        g_autofree ScPolygon *polygon = sc_convex_face(planes, all->len, i, NULL);
        if (polygon != NULL)
            g_array_append_val(kept, g_array_index(all, Side, i));
    }
    return kept->len >= MIN_FACES ? g_steal_pointer(&kept) : NULL;
}

static GArray *sides_of(const ScBrush *brush, const ScConvex *convex)
{
    GArray *sides = g_array_new(FALSE, FALSE, sizeof(Side));
    for (guint i = 0; i < convex->faces->len; i++)
        g_array_append_val(sides, ((Side){brush, sc_convex_face_at(convex, i)}));
    return sides;
}

/* Faces on the axes cut first, which leaves boxes round an arch and not long wedges. */
static int compare_slants(gconstpointer a, gconstpointer b)
{
    int slants[2];
    for (int i = 0; i < 2; i++) {
        const ScPoint normal = ((const Side *)(i == 0 ? a : b))->face->plane.normal;
        slants[i] = MAX(MAX(fabs(normal.x), fabs(normal.y)), fabs(normal.z)) < 1;
    }
    return slants[0] - slants[1];
}

static void add_uncut_parts(GArray *piece, const GArray *cutter, GPtrArray *parts)
{
    g_autoptr(GArray) shared = clipped(piece, (const Side *)cutter->data, cutter->len);
    if (shared == NULL) {
        g_ptr_array_add(parts, g_array_ref(piece));
        return;
    }
    g_array_sort(shared, compare_slants);
    g_autoptr(GArray) rest = g_array_copy(piece);
    for (guint i = 0; i < shared->len; i++) {
        const Side side = g_array_index(shared, Side, i);
        GArray *outside = clipped(rest, &(Side){side.brush, side.face, !side.reversed}, 1);
        if (outside == NULL)
            continue;
        g_ptr_array_add(parts, outside);
        g_array_append_val(rest, side);
    }
}

static GPtrArray *piece_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
}

static GPtrArray *cut_pieces(const ScMapBrushes *brushes, const ScBrush *brush,
                             const ScConvex *whole)
{
    GPtrArray *pieces = piece_list_new();
    g_ptr_array_add(pieces, sides_of(brush, whole));
    g_autoptr(GArray) near = sc_box_tree_find(brushes->tree, brush->bounds);
    for (guint i = 0; i < near->len; i++) {
        const ScSolid *cutter = brushes->cutters->pdata[g_array_index(near, guint, i)];
        for (guint each = 0; sc_brush_cuts(cutter->brush, brush) && each < cutter->pieces->len;
             each++) {
            g_autoptr(GArray) sides = sides_of(cutter->brush, cutter->pieces->pdata[each]);
            g_autoptr(GPtrArray) before = pieces;
            pieces = piece_list_new();
            for (guint piece = 0; piece < before->len; piece++)
                add_uncut_parts(before->pdata[piece], sides, pieces);
        }
    }
    return pieces;
}

static bool has_sky(const ScLevel *level, const ScConvex *convex)
{
    for (guint i = 0; i < convex->faces->len; i++) {
        g_autofree char *word =
            word_of(sc_level_material(level, sc_convex_face_at(convex, i)->material));
        if (sc_face_role(word) == SC_FACE_SKY)
            return true;
    }
    return false;
}

static void write_piece(const ScMapBrushes *brushes, const ScBrush *brush, bool sky,
                        const GArray *piece, GString *out)
{
    const ScLevel *level = brushes->export->level;
    g_string_append(out, "{\n");
    for (guint i = 0; i < piece->len; i++) {
        const Side *side = &g_array_index(piece, Side, i);
        g_autofree char *name = texture_name(brushes, &brush->tile, sky, side->face->material);
        write_plane(level, side->face->polygon, side->reversed, out);
        write_axes(level, side->face->material,
                   sc_face_axes(side->brush, side->face, side->reversed),
                   g_string_append(out, name));
    }
    g_string_append(out, "}\n");
    brushes->export->stats.brushes++;
}

void sc_map_brushes_write(ScMapBrushes *brushes, const ScBrush *brush, GString *out)
{
    g_autoptr(GPtrArray) wholes = sc_brush_pieces(brush);
    for (guint i = 0; i < wholes->len; i++) {
        const bool sky = !brush->tile.visible && has_sky(brushes->export->level, wholes->pdata[i]);
        g_autoptr(GPtrArray) pieces = cut_pieces(brushes, brush, wholes->pdata[i]);
        for (guint each = 0; each < pieces->len; each++)
            write_piece(brushes, brush, sky, pieces->pdata[each], out);
    }
}

/* Boxes. */

static ScTextureAxes axes_of_triangle(const ScMeshData *mesh, guint index, const ScFacet *facet)
{
    const vec3s *corners = facet->corners;
    const vec3s across = sc_facet_cross(facet);
    vec4s axes[2] = {0};
    for (int axis = 0; axis < 2; axis++) {
        const uint32_t *numbers = &mesh->indices[3 * (size_t)index];
        const float first = mesh->uvs[numbers[0]].raw[axis];
        vec3s gradient = glms_vec3_zero();
        for (int i = 1; i < 3; i++) {
            const vec3s edge = glms_vec3_sub(corners[(i + 2) % 3], corners[(i + 1) % 3]);
            gradient =
                sc_vec3_step(gradient, glms_vec3_cross(across, edge),
                             (mesh->uvs[numbers[i]].raw[axis] - first) / glms_vec3_norm2(across));
        }
        axes[axis] = glms_vec4(gradient, first - glms_vec3_dot(gradient, corners[0]));
    }
    return (ScTextureAxes){axes[0], axes[1]};
}

static void take_look(const ScLevel *level, const ScObject *object, ScSolidFace *face)
{
    const ScMesh *mesh = sc_level_mesh(level, object->mesh);
    const ScPoint normal = face->plane.normal;
    float largest = 0;
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        face->material = face->material != SC_NO_ID ? face->material : run.material;
        for (guint i = run.first_triangle; i < run.first_triangle + run.triangle_count; i++) {
            const ScFacet facet = sc_mesh_facet(&mesh->data, i, &object->placed.matrix);
            const float area =
                glms_vec3_dot(sc_facet_cross(&facet), sc_vec3(normal.x, normal.y, normal.z));
            if (area <= largest || mesh->data.uvs == NULL)
                continue;
            largest = area;
            face->material = run.material;
            face->has_axes = true;
            face->axes = axes_of_triangle(&mesh->data, i, &facet);
        }
    }
}

static void write_body(ScMapBrushes *brushes, ScConvex *convex, const ScObject *object,
                       GString *out)
{
    const ScLevel *level = brushes->export->level;
    const ScBrush *defaults = sc_brush_cast(sc_record_defaults(SC_KIND_BRUSH));
    g_string_append(out, "{\n");
    for (guint i = 0; i < convex->faces->len; i++) {
        ScSolidFace *face = sc_convex_face_at(convex, i);
        if (object != NULL)
            take_look(level, object, face);
        write_plane(level, face->polygon, false, out);
        g_string_append(out, object != NULL ? drawn_name(brushes, face->material) : "trigger");
        write_axes(level, face->material, sc_face_axes(defaults, face, false), out);
    }
    g_string_append(out, "}\n");
    brushes->export->stats.brushes++;
}

bool sc_map_brushes_write_box(ScMapBrushes *brushes, ScBounds box, const ScObject *object,
                              GString *out)
{
    ScPlane planes[6] = {0};
    for (int axis = 0; axis < 3; axis++) {
        planes[axis].normal.raw[axis] = 1;
        planes[axis].distance = sc_point_from_cells(box.max).raw[axis];
        planes[3 + axis].normal.raw[axis] = -1;
        planes[3 + axis].distance = -sc_point_from_cells(box.min).raw[axis];
    }
    g_autoptr(ScConvex) convex = sc_convex_new(planes, G_N_ELEMENTS(planes));
    if (convex == NULL)
        return false;
    write_body(brushes, convex, object, out);
    return true;
}

void sc_map_brushes_write_trigger(ScMapBrushes *brushes, const ScBrush *trigger, GString *out)
{
    g_autoptr(GPtrArray) pieces = sc_brush_pieces(trigger);
    for (guint i = 0; i < pieces->len; i++)
        write_body(brushes, pieces->pdata[i], NULL, out);
}
