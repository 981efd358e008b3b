#include "editor/exchange/readers/gltf-accessor.h"

#include <glib/gi18n.h>
#include <string.h>

#define SIGNED_BYTE 5120
#define SIGNED_SHORT 5122

typedef struct ScAccessorComponent {
    size_t code, size;
    double range;
} Component;

static const Component *component_of(json_object *json)
{
    static const Component components[] = {
        {SIGNED_BYTE, 1, INT8_MAX},
        {SC_GLTF_UNSIGNED_BYTE, 1, UINT8_MAX},
        {SIGNED_SHORT, 2, INT16_MAX},
        {SC_GLTF_UNSIGNED_SHORT, 2, UINT16_MAX},
        {SC_GLTF_UNSIGNED_INT, 4, UINT32_MAX},
        {SC_GLTF_FLOAT, 4, 1},
    };
    static const Component unknown = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(components); i++) {
        if (components[i].code == sc_gltf_size(json, "componentType", 0))
            return &components[i];
    }
    return &unknown;
}

double sc_accessor_range(json_object *json)
{
    return component_of(json)->range;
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

static double number_at(const guint8 *data, const Component *component)
{
    union {
        int8_t i8;
        uint8_t u8;
        int16_t i16;
        uint16_t u16;
        uint32_t u32;
        float real;
    } number = {.u32 = 0};
    memcpy(&number, data, component->size);
    switch (component->code) {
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

double sc_accessor_number(const ScAccessor *accessor, size_t index, size_t place)
{
    double number = 0;
    if (accessor->values != NULL)
        number = accessor->values[index * accessor->width + place];
    else if (accessor->data != NULL)
        number =
            number_at(accessor->data + index * accessor->stride + place * accessor->component->size,
                      accessor->component);
    return accessor->range > 1 ? fmax(number / accessor->range, -1) : number;
}

/* Points `out`, whose count, width and component are set, at the buffer view and offset that
 * `place` has. */
static bool find_data(ScGltfFile *file, json_object *place, ScAccessor *out, GError **error)
{
    GBytes *view = sc_gltf_file_view(file, place, error);
    if (view == NULL)
        return false;
    const size_t element = out->component->size * out->width;
    const size_t declared =
        sc_gltf_size(sc_gltf_file_get(file, place, "bufferView", "bufferViews"), "byteStride", 0);
    out->stride = declared != 0 ? declared : element;
    if (element > 0 && out->stride <= UINT32_MAX && out->count <= UINT32_MAX)
        out->data = g_bytes_get_region(view, 1, sc_gltf_size(place, "byteOffset", 0),
                                       (out->count - 1) * out->stride + element);
    return (out->data != NULL && out->stride >= element) || sc_gltf_damaged("accessors", error);
}

static bool apply_sparse(ScGltfFile *file, json_object *json, ScAccessor *accessor, GError **error)
{
    json_object *sparse = sc_gltf_member(json, "sparse");
    json_object *places = sc_gltf_member(sparse, "indices");
    const size_t width = accessor->width;
    ScAccessor indices = {sc_gltf_size(sparse, "count", 0), 1, .component = component_of(places)};
    ScAccessor changes = {indices.count, width, .component = accessor->component};
    if (indices.count == 0)
        return true;
    if (!find_data(file, places, &indices, error) ||
        !find_data(file, sc_gltf_member(sparse, "values"), &changes, error))
        return false;
    double *values = g_new(double, accessor->count *width);
    for (size_t i = 0; i < accessor->count * width; i++)
        values[i] = sc_accessor_number(accessor, i / width, i % width);
    accessor->values = values;
    for (size_t i = 0; i < indices.count; i++) {
        const double index = sc_accessor_number(&indices, i, 0);
        if (!(index >= 0 && index < (double)accessor->count))
            return sc_gltf_damaged("accessors", error);
        for (size_t place = 0; place < width; place++)
            values[(size_t)index * width + place] = sc_accessor_number(&changes, i, place);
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
    *accessor = (ScAccessor){sc_gltf_size(json, "count", 0), sc_accessor_width(json),
                             .component = component_of(json)};
    if (accessor->component->size == 0 || accessor->width == 0)
        return sc_gltf_damaged("accessors", error);
    if (accessor->count > SC_MAX_VERTICES)
        return sc_fail(error, SC_ERROR_UNSUPPORTED, _("a mesh of it has over %d vertices"),
                       SC_MAX_VERTICES);
    const bool has_view = accessor->count > 0 && sc_gltf_member(json, "bufferView") != NULL;
    if ((has_view && !find_data(file, json, accessor, error)) ||
        !apply_sparse(file, json, accessor, error))
        return false;
    if (json_object_get_boolean(sc_gltf_member(json, "normalized")))
        accessor->range = accessor->component->range;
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
        values[i] = (float)sc_accessor_number(accessor, index, i);
    return true;
}
