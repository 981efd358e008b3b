/* The numbers of a glTF accessor, however the file stores them. */
#pragma once

#include "editor/exchange/readers/gltf-file.h"

/* Many meshes may each use a little of one accessor, so it is a view of the file's bytes. */
typedef struct {
    size_t count;       /* of elements */
    size_t width;       /* numbers in each */
    double *values;     /* if set, takes the place of the view */
    const guint8 *data; /* NULL for zeros */
    size_t stride;
    const struct ScAccessorComponent *component;
    double range; /* if over 1, what normalises its integers */
} ScAccessor;

/* Reads the accessor that the member `key` of `owner` names. It is left empty, which is no error,
 * if there is no such member. */
bool sc_accessor_read(ScGltfFile *file, json_object *owner, const char *key, ScAccessor *accessor,
                      GError **error);
void sc_accessor_clear(ScAccessor *accessor);
/* Normalised integers are from 0 or -1 to 1. */
double sc_accessor_number(const ScAccessor *accessor, size_t index, size_t place);
/* Copies up to `width` numbers of an element, and leaves the rest as they are. False if there is no
 * such element. */
bool sc_accessor_get(const ScAccessor *accessor, size_t index, float *values, size_t width);

/* By the accessor's JSON. The width is 0 for an unknown type. */
size_t sc_accessor_width(json_object *json);
/* What the largest value of its component type is; 1 for a float, and 0 for an unknown one. */
double sc_accessor_range(json_object *json);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScAccessor, sc_accessor_clear)
