#include "editor/exchange/soup.h"

#include "model/geometry/weld.h"

typedef struct {
    float row, column;
    guint triangle;
} Place;

ScSoup *sc_soup_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(ScTriangle));
}

double sc_triangle_normal(const ScTriangle *triangle, vec3s *normal)
{
    /* In doubles, so that neither tiny nor huge triangles leave the range. */
    double u[3];
    double v[3];
    for (int axis = 0; axis < 3; axis++) {
        const double first = triangle->corners[0].position.raw[axis];
        u[axis] = triangle->corners[1].position.raw[axis] - first;
        v[axis] = triangle->corners[2].position.raw[axis] - first;
    }
    const double x = u[1] * v[2] - u[2] * v[1];
    const double y = u[2] * v[0] - u[0] * v[2];
    const double z = u[0] * v[1] - u[1] * v[0];
    const double length = sqrt(x * x + y * y + z * z);
    *normal = length > 0 ? sc_vec3(x / length, y / length, z / length) : glms_vec3_zero();
    return length;
}

/* Adding zero turns -0 into 0, so that equal vertices have equal bytes. */
static void tidy_vertex(ScVertex *vertex)
{
    const float length = glms_vec3_norm(vertex->normal);
    vertex->normal = isnormal(length) ? glms_vec3_divs(vertex->normal, length) : glms_vec3_zero();
    vertex->normal = glms_vec3_adds(vertex->normal, 0);
    vertex->position = glms_vec3_adds(vertex->position, 0);
    for (int axis = 0; axis < 2; axis++) {
        const float value = vertex->uv.raw[axis];
        vertex->uv.raw[axis] = fabsf(value) <= SC_MAX_COORDINATE ? value + 0.0F : 0;
    }
}

void sc_soup_clean(ScSoup *soup, ScSoupLosses *losses)
{
    guint kept = 0;
    for (guint i = 0; i < soup->len; i++) {
        ScTriangle triangle = *sc_soup_at(soup, i);
        vec3s normal;
        const double area = sc_triangle_normal(&triangle, &normal);
        losses->broken += !isfinite(area);
        losses->flat += area == 0;
        if (!isfinite(area) || area == 0)
            continue;
        for (int corner = 0; corner < 3; corner++)
            tidy_vertex(&triangle.corners[corner]);
        *sc_soup_at(soup, kept++) = triangle;
    }
    g_array_set_size(soup, kept);
}

void sc_soup_append(ScSoup *soup, const ScSoup *from, const mat4s *matrix)
{
    const mat3s normal_matrix = sc_matrix_for_normals(matrix);
    const bool mirrored = sc_matrix_is_mirrored(matrix);
    for (guint i = 0; i < from->len; i++) {
        const ScTriangle *original = sc_soup_at(from, i);
        ScTriangle triangle = {.material = original->material};
        for (int corner = 0; corner < 3; corner++) {
            ScVertex vertex = original->corners[mirrored ? (3 - corner) % 3 : corner];
            vertex.position = sc_matrix_point(matrix, vertex.position);
            vertex.normal = sc_matrix_normal(&normal_matrix, vertex.normal);
            triangle.corners[corner] = vertex;
        }
        g_array_append_val(soup, triangle);
    }
}

ScBounds sc_soup_bounds(const ScSoup *soup, const mat4s *matrix)
{
    ScBounds bounds = sc_bounds_empty();
    for (guint i = 0; i < soup->len; i++) {
        const ScVertex *corners = sc_soup_at(soup, i)->corners;
        for (int corner = 0; corner < 3; corner++)
            bounds = sc_bounds_add(bounds, sc_matrix_point(matrix, corners[corner].position));
    }
    return bounds;
}

static int compare_places(gconstpointer a, gconstpointer b)
{
    const Place *first = a;
    const Place *second = b;
    if (first->row != second->row)
        return first->row < second->row ? -1 : 1;
    return (first->column > second->column) - (first->column < second->column);
}

GPtrArray *sc_soup_cut(const ScSoup *soup, const mat4s *matrix, float side)
{
    g_autoptr(GArray) places = g_array_sized_new(FALSE, FALSE, sizeof(Place), soup->len);
    for (guint i = 0; i < soup->len; i++) {
        vec3s sum = glms_vec3_zero();
        for (int corner = 0; corner < 3; corner++)
            sum = glms_vec3_add(sum, sc_soup_at(soup, i)->corners[corner].position);
        const vec3s centre = sc_matrix_point(matrix, glms_vec3_divs(sum, 3));
        const Place place = {floorf(centre.z / side), floorf(centre.x / side), i};
        g_array_append_val(places, place);
    }
    /* The sort is stable, so the triangles of a square keep their order. */
    g_array_sort(places, compare_places);

    GPtrArray *soups = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < places->len; i++) {
        const Place *place = &g_array_index(places, Place, i);
        if (i == 0 || compare_places(place - 1, place) != 0)
            g_ptr_array_add(soups, sc_soup_new());
        g_array_append_vals(soups->pdata[soups->len - 1], sc_soup_at(soup, place->triangle), 1);
    }
    return soups;
}

ScMesh *sc_soup_to_mesh(const ScSoup *soup)
{
    const size_t count = 3 * (size_t)soup->len;
    g_autofree ScVertex *corners = g_new(ScVertex, count);
    for (size_t i = 0; i < count; i++)
        corners[i] = sc_soup_at(soup, i / 3)->corners[i % 3];
    g_autofree guint *indices = sc_weld_identical(corners, count, sizeof *corners);
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (size_t i = 0; i < count; i++) {
        if (indices[i] == sc_mesh_builder_vertex_count(builder))
            sc_mesh_builder_add_vertex(builder, corners[i]);
        if (i % 3 == 2)
            sc_mesh_builder_add_triangle(builder, sc_soup_at(soup, i / 3)->material, indices[i - 2],
                                         indices[i - 1], indices[i]);
    }
    return sc_mesh_builder_build(builder);
}

ScId sc_soup_put(const ScSoup *soup, ScLevel *level, const char *name, const char *source,
                 bool in_palette, GError **error)
{
    g_autoptr(ScMesh) mesh = sc_soup_to_mesh(soup);
    sc_text_set(&mesh->record.name, name);
    sc_text_set(&mesh->source, source);
    mesh->in_palette = in_palette;
    return sc_level_put(level, SC_RECORD(mesh), error) ? mesh->record.id : SC_NO_ID;
}
