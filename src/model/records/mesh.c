#include "model/records/mesh.h"

#include <glib/gi18n.h>

#if G_BYTE_ORDER != G_LITTLE_ENDIAN
#error "Bulk data is used in place, and files store it little-endian."
#endif

#define TRIANGLE_BYTES (3 * sizeof(uint32_t))

static const ScProperty part_properties[] = {
    {"name", N_("Name"), N_("The object in a piece's source that the triangles came from"),
     SC_VALUE_TEXT, offsetof(ScRecord, name)},
    {"material", N_("Material"), N_("Without one the triangles are plain white"),
     SC_VALUE_REFERENCE, offsetof(ScMeshPart, material), .target = SC_KIND_MATERIAL},
    {"triangles", N_("Triangles"), N_("How many of the mesh's next triangles use the material"),
     SC_VALUE_INT, offsetof(ScMeshPart, triangles), .max = 1e8},
    {0},
};

static const ScChoice collision_shapes[] = {
    {"mesh", N_("Mesh")}, {"box", N_("Box")}, {"hull", N_("Hull")}, {"none", N_("None")}, {0}};

static const ScProperty mesh_properties[] = {
    SC_NAME_PROPERTY,
    {"source", N_("Source"), N_("The file that it came from, relative to the level"), SC_VALUE_TEXT,
     offsetof(ScMesh, source), .flags = SC_PROPERTY_NOT_BAKE_INPUT},
    SC_IMPORT_PROPERTIES,
    {"in_palette", N_("In the palette"), N_("Whether it is offered as a piece to build with"),
     SC_VALUE_BOOL, offsetof(ScMesh, in_palette), .flags = SC_PROPERTY_NOT_BAKE_INPUT},
    {"collision", N_("Piece collision"),
     N_("The shape that tiles of this piece collide as, unless one has its own"), SC_VALUE_CHOICE,
     offsetof(ScMesh, collision), .choices = collision_shapes, .flags = SC_PROPERTY_NOT_BAKE_INPUT},
    {"parts", N_("Parts"), N_("Runs of triangles by material; if missing, one plain run"),
     SC_VALUE_LIST, offsetof(ScMesh, parts), .target = SC_KIND_MESH_PART},
    {"positions", N_("Positions"), N_("Three 32-bit floats for each vertex"), SC_VALUE_BYTES,
     offsetof(ScMesh, positions), .flags = SC_PROPERTY_REQUIRED},
    {"normals", N_("Normals"), N_("Three 32-bit floats for each vertex; if missing, smooth ones"),
     SC_VALUE_BYTES, offsetof(ScMesh, normals)},
    {"uvs", N_("Texture coordinates"), N_("Two 32-bit floats for each vertex, from the top left"),
     SC_VALUE_BYTES, offsetof(ScMesh, uvs)},
    {"colors", N_("Own colours"),
     N_("Red, green, blue and alpha bytes for each vertex; if missing, 128, 128, 128, 255"),
     SC_VALUE_BYTES, offsetof(ScMesh, colors), .flags = SC_PROPERTY_NOT_BAKE_INPUT},
    {"indices", N_("Indices"), N_("Three 32-bit vertex numbers for each triangle, anticlockwise"),
     SC_VALUE_BYTES, offsetof(ScMesh, indices), .flags = SC_PROPERTY_REQUIRED},
    {"base", .type = SC_VALUE_RECORD, .offset = offsetof(ScMesh, base),
     .flags = SC_PROPERTY_DERIVED},
    {"splits", .type = SC_VALUE_BYTES, .offset = offsetof(ScMesh, splits),
     .flags = SC_PROPERTY_DERIVED},
    {0},
};

static gconstpointer contents(GBytes *bytes)
{
    return bytes != NULL ? g_bytes_get_data(bytes, NULL) : NULL;
}

static bool check_size(const char *key, GBytes *bytes, size_t wanted, GError **error)
{
    if (bytes == NULL || g_bytes_get_size(bytes) == wanted)
        return true;
    return sc_fail(error, SC_ERROR_INVALID, _("%s: holds %zu bytes where %zu are needed"), key,
                   g_bytes_get_size(bytes), wanted);
}

static bool check_floats(const char *key, GBytes *bytes, size_t wanted, GError **error)
{
    if (!check_size(key, bytes, wanted, error))
        return false;
    const float *values = contents(bytes);
    const size_t count = sc_bytes_size(bytes) / sizeof(float);
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(values[i]) <= SC_MAX_COORDINATE))
            return sc_fail(error, SC_ERROR_INVALID,
                           _("%s: number %zu is %g, which is out of range"), key, i, values[i]);
    }
    return true;
}

static bool check_indices(const ScMesh *mesh, GError **error)
{
    const ScMeshData *data = &mesh->data;
    if (!check_size("indices", mesh->indices, MAX(data->triangle_count, 1) * TRIANGLE_BYTES, error))
        return false;
    for (guint i = 0; i < 3 * data->triangle_count; i++) {
        if (data->indices[i] >= data->vertex_count)
            return sc_fail(error, SC_ERROR_INVALID,
                           _("indices: number %u is %u, but there are only %u vertices"), i,
                           data->indices[i], data->vertex_count);
    }
    return true;
}

static bool finish_parts(ScMesh *mesh, GError **error)
{
    if (mesh->parts == NULL)
        sc_mesh_add_part(mesh, SC_NO_ID, mesh->data.triangle_count);
    size_t covered = 0;
    for (guint i = 0; i < mesh->parts->len; i++)
        covered += sc_mesh_part_cast(mesh->parts->pdata[i])->triangles;
    if (covered == mesh->data.triangle_count)
        return true;
    return sc_fail(error, SC_ERROR_INVALID, _("parts: they cover %zu triangles of %u"), covered,
                   mesh->data.triangle_count);
}

static GBytes *smooth_normals(const ScMeshData *data)
{
    vec3s *normals = g_new0(vec3s, data->vertex_count);
    for (guint triangle = 0; triangle < data->triangle_count; triangle++) {
        const uint32_t *corners = &data->indices[3 * triangle];
        const vec3s first = data->positions[corners[0]];
        const vec3s area = glms_vec3_cross(glms_vec3_sub(data->positions[corners[1]], first),
                                           glms_vec3_sub(data->positions[corners[2]], first));
        for (int corner = 0; corner < 3; corner++)
            normals[corners[corner]] = glms_vec3_add(normals[corners[corner]], area);
    }
    for (guint i = 0; i < data->vertex_count; i++)
        normals[i] = glms_vec3_normalize(normals[i]);
    return g_bytes_new_take(normals, data->vertex_count * sizeof(vec3s));
}

static bool finish(ScRecord *record, GError **error)
{
    ScMesh *mesh = (ScMesh *)record;
    const size_t count = MAX(g_bytes_get_size(mesh->positions) / sizeof(vec3s), 1);
    mesh->data = (ScMeshData){
        .vertex_count = count,
        .triangle_count = g_bytes_get_size(mesh->indices) / TRIANGLE_BYTES,
        .positions = g_bytes_get_data(mesh->positions, NULL),
        .uvs = contents(mesh->uvs),
        .colors = contents(mesh->colors),
        .indices = g_bytes_get_data(mesh->indices, NULL),
        .bounds = sc_bounds_empty(),
    };
    if (!check_floats("positions", mesh->positions, count * sizeof(vec3s), error) ||
        !check_floats("normals", mesh->normals, count * sizeof(vec3s), error) ||
        !check_floats("uvs", mesh->uvs, count * sizeof(vec2s), error) ||
        !check_size("colors", mesh->colors, count * sizeof(ScRgba), error) ||
        !check_indices(mesh, error) || !finish_parts(mesh, error))
        return false;

    if (mesh->normals == NULL)
        mesh->normals = smooth_normals(&mesh->data);
    mesh->data.normals = contents(mesh->normals);
    for (size_t i = 0; i < count; i++)
        mesh->data.bounds = sc_bounds_add(mesh->data.bounds, mesh->data.positions[i]);
    return true;
}

const ScRecordType sc_mesh_part_type = {"mesh_part", N_("Mesh part"), sizeof(ScMeshPart),
                                        part_properties};
const ScRecordType sc_mesh_type = {"meshes",        N_("Mesh"),     sizeof(ScMesh),
                                   mesh_properties, .sparse = true, .finish = finish};

bool sc_mesh_next_run(const ScMesh *mesh, ScMeshRun *run)
{
    if (run->next_part >= sc_record_list_length(mesh->parts))
        return false;
    const ScMeshPart *part = mesh->parts->pdata[run->next_part++];
    run->first_triangle += run->triangle_count;
    run->material = part->material;
    run->triangle_count = part->triangles;
    for (; run->next_part < mesh->parts->len; run->next_part++) {
        part = mesh->parts->pdata[run->next_part];
        if (part->record.name == NULL || part->material != run->material)
            break;
        run->triangle_count += part->triangles;
    }
    run->indices = mesh->data.indices + 3 * (size_t)run->first_triangle;
    return true;
}

ScMesh *sc_mesh_new_empty(ScBounds bounds)
{
    static const vec3s up = {{0, 1, 0}};
    static const uint32_t no_indices[3];
    const vec3s middle = sc_bounds_center(bounds);
    ScMesh *mesh = sc_mesh_new();
    mesh->positions = g_bytes_new(&middle, sizeof middle);
    mesh->normals = g_bytes_new_static(&up, sizeof up);
    mesh->indices = g_bytes_new_static(no_indices, 0);
    sc_mesh_add_part(mesh, SC_NO_ID, 0);
    mesh->data =
        (ScMeshData){1, 0, contents(mesh->positions), &up, .indices = no_indices, .bounds = bounds};
    return mesh;
}

bool sc_mesh_same_vertices(const ScMesh *a, const ScMesh *b)
{
    return a == b ||
           (g_bytes_equal(a->positions, b->positions) &&
            (a->normals == NULL || b->normals == NULL || g_bytes_equal(a->normals, b->normals)));
}

ScMeshPart *sc_mesh_add_part(ScMesh *mesh, ScId material, guint triangles)
{
    ScMeshPart *part = sc_mesh_part_new();
    part->material = material;
    part->triangles = (int32_t)triangles;
    if (mesh->parts == NULL)
        mesh->parts = sc_record_list_new();
    g_ptr_array_add(mesh->parts, part);
    return part;
}
