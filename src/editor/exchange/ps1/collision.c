#include "editor/exchange/ps1/collision.h"

#include "model/geometry/facet.h"

#define MIN_COLUMN_SHIFT 9 /* two cells */
#define MAX_COLUMNS 16384

G_STATIC_ASSERT((int)SPS_SURFACE_DEATH_PLANE == (int)SC_SURFACE_DEATH_PLANE);

typedef struct {
    uint32_t column;
    uint16_t face;
} Entry;

static const SpsPoint *corner_of(const ScPs1File *file, const SpsFace *face, int index)
{
    return &g_array_index(file->arrays[SC_PS1_POINTS], SpsPoint, face->corners[index % 3]);
}

static void add_face(ScPs1File *file, const uint32_t corners[3], uint16_t surface)
{
    SpsFace face = {{corners[0], corners[1], corners[2]}, .surface = surface};
    ScFacet facet;
    const SpsPoint *first = corner_of(file, &face, 0);
    for (int i = 0; i < 3; i++) {
        const SpsPoint *corner = corner_of(file, &face, i);
        facet.corners[i] =
            sc_vec3(corner->x - first->x, corner->y - first->y, corner->z - first->z);
    }
    const vec3s normal = sc_facet_normal(&facet);
    for (int axis = 0; axis < 3; axis++)
        face.normal[axis] = (int16_t)lroundf(normal.raw[axis] * SPS_ONE);
    /* Rounding may have flattened it. */
    if (glms_vec3_norm2(normal) > 0)
        sc_ps1_add(file, SC_PS1_FACES, &face);
}

static void lay_out_columns(ScPs1File *file, ScBounds bounds)
{
    SpsLevel *header = &file->header;
    for (header->column_shift = MIN_COLUMN_SHIFT;; header->column_shift++) {
        for (size_t axis = 0; axis < 2; axis++) {
            const int32_t low = sc_ps1_length(bounds.min.raw[2 * axis]) - SPS_MAX_RADIUS;
            const int32_t high = sc_ps1_length(bounds.max.raw[2 * axis]) + SPS_MAX_RADIUS;
            header->column_origin[axis] = low;
            header->column_count[axis] = ((high - low) >> header->column_shift) + 1;
        }
        if ((int64_t)header->column_count[0] * header->column_count[1] <= MAX_COLUMNS)
            return;
    }
}

/* How far west and east a face reaches between two values of z. Empty if it is not there. */
static void reach_between(const ScPs1File *file, const SpsFace *face, double north, double south,
                          double reach[2])
{
    reach[0] = INFINITY;
    reach[1] = -INFINITY;
    for (int i = 0; i < 3; i++) {
        const SpsPoint *from = corner_of(file, face, i);
        const SpsPoint *to = corner_of(file, face, i + 1);
        if (MAX(from->z, to->z) < north || MIN(from->z, to->z) > south)
            continue;
        for (int end = 0; end < 2; end++) {
            const double z = CLAMP(end == 0 ? from->z : to->z, north, south);
            const double share = from->z != to->z ? (z - from->z) / (to->z - from->z) : end;
            const double x = from->x + share * (to->x - from->x);
            reach[0] = MIN(reach[0], x);
            reach[1] = MAX(reach[1], x);
        }
    }
}

static void list_face(const ScPs1File *file, guint index, GArray *entries)
{
    const SpsLevel *header = &file->header;
    const SpsFace *face = &g_array_index(file->arrays[SC_PS1_FACES], SpsFace, index);
    const double side = 1 << header->column_shift;
    for (int32_t row = 0; row < header->column_count[1]; row++) {
        const double north = header->column_origin[1] + row * side;
        double reach[2];
        reach_between(file, face, north - SPS_MAX_RADIUS, north + side + SPS_MAX_RADIUS, reach);
        if (reach[0] > reach[1])
            continue;
        const int first = (int)((reach[0] - SPS_MAX_RADIUS - header->column_origin[0]) / side);
        const int last = (int)((reach[1] + SPS_MAX_RADIUS - header->column_origin[0]) / side);
        for (int column = first; column <= last; column++) {
            const Entry entry = {row * header->column_count[0] + column, index};
            g_array_append_val(entries, entry);
        }
    }
}

static int compare_columns(gconstpointer a, gconstpointer b)
{
    return (int)((const Entry *)a)->column - (int)((const Entry *)b)->column;
}

static void add_columns(ScPs1File *file)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    /* Far more than fits is refused whatever its size, so there is no need to finish it. */
    for (guint i = 0; i < file->arrays[SC_PS1_FACES]->len && entries->len < 1U << 21U; i++)
        list_face(file, i, entries);
    g_array_sort(entries, compare_columns);
    const uint32_t count = file->header.column_count[0] * file->header.column_count[1];
    uint32_t next = 0;
    for (uint32_t column = 0; column <= count; column++) {
        sc_ps1_add(file, SC_PS1_COLUMNS, &next);
        for (; next < entries->len && g_array_index(entries, Entry, next).column == column; next++)
            sc_ps1_add(file, SC_PS1_COLUMN_FACES, &g_array_index(entries, Entry, next).face);
    }
}

void sc_ps1_add_collision(ScPs1File *file)
{
    const ScCollisionMesh *mesh = file->export->collision;
    ScBounds bounds = sc_bounds_empty();
    for (guint i = 0; i < mesh->vertex_count; i++) {
        const SpsPoint point = sc_ps1_point(mesh->positions[i]);
        sc_ps1_add(file, SC_PS1_POINTS, &point);
        bounds = sc_bounds_add(bounds, mesh->positions[i]);
    }
    for (guint i = 0; i < mesh->surface_count; i++) {
        const ScCollisionSurface *surface = &mesh->surfaces[i];
        const bool deadly =
            surface->role == SC_SURFACE_SEA || surface->role == SC_SURFACE_DEATH_PLANE;
        const SpsSurface entry = {sc_ps1_add_text(file, surface->kind), surface->role,
                                  (surface->solid ? SPS_SOLID : 0) |
                                      (surface->clip ? SPS_CLIP : 0) | (deadly ? SPS_DEADLY : 0)};
        sc_ps1_add(file, SC_PS1_SURFACES, &entry);
        for (size_t j = 0; j < surface->triangle_count; j++)
            add_face(file, &mesh->indices[3 * (surface->first_triangle + j)], i);
    }
    if (mesh->vertex_count > 0)
        lay_out_columns(file, bounds);
    add_columns(file);
}
