#include "editor/exchange/readers/gltf-accessor.h"

#include <glib/gi18n.h>
#include <string.h>

#define SIGNED_BYTE 5120
#define SIGNED_SHORT 5122

typedef struct {
    size_t code, size;
    double range;
} Component;

static Component component_of(json_object *json)
{
    static const Component components[] = {
        {SIGNED_BYTE, 1, INT8_MAX},
        {SC_GLTF_UNSIGNED_BYTE, 1, UINT8_MAX},
        {SIGNED_SHORT, 2, INT16_MAX},
        {SC_GLTF_UNSIGNED_SHORT, 2, UINT16_MAX},
        {SC_GLTF_UNSIGNED_INT, 4, UINT32_MAX},
        {SC_GLTF_FLOAT, 4, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(components); i++) {
        if (components[i].code == sc_gltf_size(json, "componentType", 0))
            return components[i];
    }
    return (Component){0};
}

double sc_accessor_range(json_object *json)
{
    return component_of(json).range;
}

size_t sc_accessor_width(json_object *json)
{
    static const struct {
        const char *name;
        size_t width;
    } types[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (g_str_equal(types[i].name, sc_gltf_text(json, "type")))
            return types[i].width;
    }
    return 0;
}

static double number_at(const guint8 *data, Component component)
{
    union {
        int8_t i8;
        uint8_t u8;
        int16_t i16;
        uint16_t u16;
        uint32_t u32;
        float real;
    } number = {.u32 = 0};
    memcpy(&number, data, component.size);
    switch (component.code) {
    case SIGNED_BYTE:
        return number.i8;
    case SC_GLTF_UNSIGNED_BYTE:
        return number.u8;
    case SIGNED_SHORT:
        return number.i16;
    case SC_GLTF_UNSIGNED_SHORT:
        return number.u16;
    case SC_GLTF_UNSIGNED_INT:
        return number.u32;
    default:
        return number.real;
    }
}

/* Fills `out`, whose count and width are set, from the buffer view and offset that `place` has. */
static bool read_numbers(ScGltfFile *file, json_object *place, Component component, ScAccessor *out,
                         GError **error)
{
    GBytes *view = sc_gltf_file_view(file, place, error);
    if (view == NULL)
        return false;
    const size_t element = component.size * out->width;
    const size_t declared =
        sc_gltf_size(sc_gltf_file_get(file, place, "bufferView", "bufferViews"), "byteStride", 0);
    const size_t stride = declared != 0 ? declared : element;
    const guint8 *data = NULL;
    if (element > 0 && stride <= UINT32_MAX && out->count <= UINT32_MAX)
        data = g_bytes_get_region(view, 1, sc_gltf_size(place, "byteOffset", 0),
                                  (out->count - 1) * stride + element);
    if (data == NULL || stride < element)
        return sc_gltf_damaged("accessors", error);
    out->values = g_new(double, out->count * out->width);
    for (size_t i = 0; i < out->count; i++) {
        for (size_t each = 0; each < out->width; each++)
            out->values[i * out->width + each] =
                number_at(data + i * stride + each * component.size, component);
    }
    return true;
}

static bool apply_sparse(ScGltfFile *file, json_object *json, ScAccessor *accessor, GError **error)
{
    json_object *sparse = sc_gltf_member(json, "sparse");
    json_object *places = sc_gltf_member(sparse, "indices");
    g_auto(ScAccessor) indices = {sc_gltf_size(sparse, "count", 0), 1};
    g_auto(ScAccessor) values = {indices.count, accessor->width};
    if (indices.count == 0)
        return true;
    if (!read_numbers(file, places, component_of(places), &indices, error) ||
        !read_numbers(file, sc_gltf_member(sparse, "values"), component_of(json), &values, error))
        return false;
    for (size_t i = 0; i < indices.count; i++) {
        if (!(indices.values[i] >= 0 && indices.values[i] < (double)accessor->count))
            return sc_gltf_damaged("accessors", error);
        memcpy(&accessor->values[(size_t)indices.values[i] * values.width],
               &values.values[i * values.width], values.width * sizeof(double));
    }
    return true;
}

bool sc_accessor_read(ScGltfFile *file, json_object *owner, const char *key, ScAccessor *accessor,
                      GError **error)
{
    *accessor = (ScAccessor){0};
    if (sc_gltf_member(owner, key) == NULL)
        return true;
    json_object *json = sc_gltf_file_get(file, owner, key, "accessors");
    const Component component = component_of(json);
    *accessor = (ScAccessor){sc_gltf_size(json, "count", 0), sc_accessor_width(json)};
    if (component.size == 0 || accessor->width == 0)
        return sc_gltf_damaged("accessors", error);
    if (accessor->count > SC_MAX_VERTICES)
        return sc_fail(error, SC_ERROR_UNSUPPORTED, _("a mesh of it has over %d vertices"),
                       SC_MAX_VERTICES);
    /* Without a buffer view it holds zeros. */
    if (accessor->count == 0 || sc_gltf_member(json, "bufferView") == NULL)
        accessor->values = g_new0(double, accessor->count * accessor->width);
    else if (!read_numbers(file, json, component, accessor, error))
        return false;
    if (!apply_sparse(file, json, accessor, error))
        return false;
    const bool normalised = json_object_get_boolean(sc_gltf_member(json, "normalized"));
    for (size_t i = 0; normalised && component.range > 1 && i < accessor->count * accessor->width;
         i++)
        accessor->values[i] = fmax(accessor->values[i] / component.range, -1);
    return true;
}

void sc_accessor_clear(ScAccessor *accessor)
{
    g_free(accessor->values);
}

bool sc_accessor_get(const ScAccessor *accessor, size_t index, float *values, size_t width)
{
    if (index >= accessor->count)
        return false;
    for (size_t i = 0; i < MIN(width, accessor->width); i++)
        values[i] = (float)accessor->values[index * accessor->width + i];
    return true;
}
