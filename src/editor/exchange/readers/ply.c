/* Stanford PLY, with MeshLab's textures. */
#include "editor/exchange/readers/ply-file.h"
#include "editor/exchange/scene/primitive.h"

#include <glib/gi18n.h>
#include <string.h>

#define TEXTURE_COMMENT "TextureFile"

typedef struct {
    const ScPlyColumn *channels[3], *alpha;
} Colors;

typedef struct {
    ScSource *source;
    guint64 vertex_count;
    const ScPlyColumn *position[3], *normal[3], *uv[2];
    const ScPlyColumn *corner_uvs, *texture_number, *material_number;
    Colors colors;
    enum {
        BY_VERTEX,
        BY_FACE,
        BY_MATERIAL
    } colored;
    guint64 material_count;
    GPtrArray *primitives; /* one for each texture */
} Reader;

static float value_of(const ScPlyColumn *column, guint row)
{
    return column != NULL ? (float)g_array_index(column->values, double, row) : 0;
}

static vec3s vector_of(const ScPlyColumn *const columns[3], guint row)
{
    return sc_vec3(value_of(columns[0], row), value_of(columns[1], row), value_of(columns[2], row));
}

static bool find_colors(const ScPlyElement *element, Colors *colors)
{
    *colors = (Colors){{sc_ply_column(element, "red r diffuse_red", false),
                        sc_ply_column(element, "green g diffuse_green", false),
                        sc_ply_column(element, "blue b diffuse_blue", false)},
                       sc_ply_column(element, "alpha a diffuse_alpha", false)};
    bool shows = false;
    for (guint i = 0; colors->alpha != NULL && i < element->count; i++)
        shows |= value_of(colors->alpha, i) > 0;
    /* Some programs leave alpha at 0 for want of it. */
    colors->alpha = shows ? colors->alpha : NULL;
    return colors->channels[0] != NULL && colors->channels[1] != NULL &&
           colors->channels[2] != NULL;
}

/* Vertices, faces and materials may each have colours, which are then so many layers. */
static void choose_colors(Reader *reader, const ScPlyFile *file, const ScPlyElement *faces)
{
    const ScPlyElement *materials =
        reader->material_number != NULL ? sc_ply_element(file, "material") : NULL;
    const ScPlyElement *owners[] = {sc_ply_element(file, "vertex"), faces, materials};
    reader->material_count = materials != NULL ? materials->count : 0;
    Colors colors;
    guint count = 0;
    int layers[G_N_ELEMENTS(owners)];
    for (int i = 0; i < (int)G_N_ELEMENTS(owners); i++) {
        if (find_colors(owners[i], &colors))
            layers[count++] = i;
    }
    if (count > 0) {
        reader->colored = layers[sc_source_color_layer(reader->source, count)];
        find_colors(owners[reader->colored], &reader->colors);
    }
}

static void take_color(const Reader *reader, guint vertex_row, guint face, ScSourceVertex *vertex)
{
    const Colors *colors = &reader->colors;
    guint row = reader->colored == BY_VERTEX ? vertex_row : face;
    if (reader->colored == BY_MATERIAL) {
        const float number = value_of(reader->material_number, face);
        if (!(number >= 0 && number < (double)reader->material_count))
            return;
        row = (guint)number;
    }
    if (colors->channels[0] != NULL)
        vertex->color =
            glms_vec3_divs(vector_of(colors->channels, row), (float)colors->channels[0]->white);
    if (colors->alpha != NULL)
        vertex->alpha = value_of(colors->alpha, row) / (float)colors->alpha->white;
}

static void add_face(const Reader *reader, guint face, const double *corners, guint count)
{
    const float number = value_of(reader->texture_number, face);
    ScPrimitive *primitive =
        reader->primitives
            ->pdata[number >= 0 && number < reader->primitives->len ? (guint)number : 0];
    guint uv_count = 0;
    const double *uvs = reader->corner_uvs ? sc_ply_row(reader->corner_uvs, face, &uv_count) : NULL;
    g_autofree uint32_t *indices = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        indices[i] = UINT32_MAX;
        if (!(corners[i] >= 0 && corners[i] < (double)reader->vertex_count))
            continue;
        const guint row = (guint)corners[i];
        ScSourceVertex vertex = SC_PLAIN_VERTEX;
        vertex.position = vector_of(reader->position, row);
        vertex.normal = vector_of(reader->normal, row);
        vertex.uv = (vec2s){{value_of(reader->uv[0], row), 1 - value_of(reader->uv[1], row)}};
        if (uv_count >= 2 * count)
            vertex.uv = (vec2s){{(float)uvs[2 * i], 1 - (float)uvs[2 * i + 1]}};
        vertex.has_uv = uv_count >= 2 * count || reader->uv[0] != NULL;
        take_color(reader, row, face, &vertex);
        indices[i] = sc_primitive_add_vertex(primitive, reader->source, &vertex);
    }
    sc_primitive_add_polygon(primitive, reader->source, indices, count);
}

/* An index of -1 starts another strip. */
static void add_strips(const Reader *reader, guint row, const double *corners, guint count)
{
    for (guint i = 0, start = 0; i < count; i++) {
        const guint odd = (i - start) % 2;
        if (corners[i] < 0)
            start = i + 1;
        else if (i >= start + 2)
            add_face(reader, row,
                     (double[]){corners[i - 2 + odd], corners[i - 1 - odd], corners[i]}, 3);
    }
}

static GPtrArray *add_primitives(ScSource *source, const ScPlyFile *file)
{
    ScSourceMesh *mesh = sc_source_add_mesh(source);
    sc_source_add_node(source, NULL, "", glms_mat4_identity())->mesh = mesh;
    for (guint i = 0; i < file->comments->len; i++) {
        char *comment = file->comments->pdata[i];
        if (g_ascii_strncasecmp(comment, TEXTURE_COMMENT, strlen(TEXTURE_COMMENT)) != 0)
            continue;
        ScMaterialDescription material = sc_material_description();
        material.base_map.image.reference = g_strchug(comment + strlen(TEXTURE_COMMENT));
        material.name = sc_reference_name(material.base_map.image.reference);
        sc_source_mesh_add_primitive(mesh, sc_materials_add(source->materials, &material));
    }
    if (mesh->primitives->len == 0)
        sc_source_mesh_add_primitive(mesh, sc_materials_plain(source->materials));
    return mesh->primitives;
}

static bool import_ply(ScSource *source, GBytes *bytes, GError **error)
{
    g_autoptr(ScPlyFile) file = sc_ply_file_parse(bytes, error);
    if (file == NULL)
        return false;
    const ScPlyElement *vertices = sc_ply_element(file, "vertex");
    const ScPlyElement *polygons = sc_ply_element(file, "face");
    const ScPlyElement *faces = polygons != NULL ? polygons : sc_ply_element(file, "tristrips");
    const ScPlyColumn *corners = sc_ply_column(faces, "vertex_indices vertex_index", true);
    if (corners == NULL || sc_ply_column(vertices, "x", false) == NULL)
        return sc_fail(error, SC_ERROR_UNSUPPORTED,
                       _("it holds points but no faces; make a mesh of them first"));
    Reader reader = {
        .source = source,
        .vertex_count = vertices->count,
        .position = {sc_ply_column(vertices, "x", false), sc_ply_column(vertices, "y", false),
                     sc_ply_column(vertices, "z", false)},
        .normal = {sc_ply_column(vertices, "nx", false), sc_ply_column(vertices, "ny", false),
                   sc_ply_column(vertices, "nz", false)},
        .uv = {sc_ply_column(vertices, "u s tx texture_u texture_s", false),
               sc_ply_column(vertices, "v t ty texture_v texture_t", false)},
        .corner_uvs = sc_ply_column(polygons, "texcoord", true),
        .texture_number = sc_ply_column(faces, "texnumber", false),
        .material_number = sc_ply_column(faces, "material_index", false),
        .primitives = add_primitives(source, file),
    };
    choose_colors(&reader, file, faces);
    for (guint i = 0; i < faces->count; i++) {
        guint count = 0;
        const double *row = sc_ply_row(corners, i, &count);
        (polygons != NULL ? add_face : add_strips)(&reader, i, row, count);
    }
    return true;
}

const ScImporter sc_ply_importer = {".ply", import_ply};
