/* The class and the properties of an object or a trigger, and what their texts mean. */
#pragma once

#include "model/level/level.h"
#include "model/level/text-map.h"

/* Those that can have a class; of brushes, only triggers do. */
#define SC_CLASSED_KINDS (SC_KIND_BIT(SC_KIND_BRUSH) | SC_KIND_BIT(SC_KIND_OBJECT))

/* Whether it is an object or a trigger brush. */
bool sc_is_classed(const ScRecord *node);
/* Both are NULL for any other node. */
const char *sc_class_name_of(const ScRecord *node);
GVariant *sc_properties_of(const ScRecord *node);
/* The defaults for a class that the profile lacks. */
const ScObjectClass *sc_class_of(const ScLevel *level, const ScRecord *node);
/* The fields of an unfinished object or brush. */
char **sc_class_name_field(ScRecord *node);
GVariant **sc_properties_field(ScRecord *node);

/* The box, before the transform, of an object that stands for a trigger of a map. */
bool sc_object_volume(const ScObject *object, ScBounds *box);
bool sc_class_names_mesh(const ScObjectClass *object_class, const ScMesh *mesh);
/* The newest piece that the class names as its model, or NULL. */
const ScMesh *sc_class_model(const ScLevel *level, const ScObjectClass *object_class);

typedef struct {
    double number; /* also a switch, flags, and a choice whose value is a number */
    ScColor color;
} ScClassValue;

bool sc_class_type_is_color(ScClassValueType type);
/* False, with zeros, if the text is no value of the type. An empty text is zero, or white. Limits
 * and choices are not checked. */
bool sc_class_value_parse(ScClassValueType type, const char *text, ScClassValue *value);
/* For a number, a switch, flags or a colour. */
char *sc_class_value_format(ScClassValueType type, ScClassValue value);
/* Checks the type and the limits. The message says what was expected. A choice may have a value
 * that it does not list, as in maps. */
bool sc_class_value_check(const ScClassProperty *property, const char *text, GError **error);
