#include "model/records/object-class.h"

#include <glib/gi18n.h>

#define MAX_VALUE 1e9

static const ScChoice types[] = {
    {"text", N_("Text")},
    {"number", N_("Number")},
    {"integer", N_("Whole number")},
    {"switch", N_("Switch")},
    {"choice", N_("Choice")},
    {"flags", N_("Flags")},
    {"color", N_("Colour")},
    {"color255", N_("Colour, 0 to 255")},
    {"color1", N_("Colour, 0 to 1")},
    {"link", N_("Link")},
    {0},
};

static const ScChoice roles[] = {
    {"prop", N_("Prop")},
    {"player_start", N_("Player start")},
    {"door", N_("Door")},
    {"trigger", N_("Trigger")},
    {0},
};

static const ScProperty property_rows[] = {
    {"name", N_("Key"), N_("What the game calls it"), SC_VALUE_TEXT, offsetof(ScRecord, name),
     .flags = SC_PROPERTY_REQUIRED},
    {"type", N_("Type"), N_("What its values are"), SC_VALUE_CHOICE,
     offsetof(ScClassProperty, type), .choices = types},
    {"label", N_("Label"), N_("What the inspector calls it; without one, its key"), SC_VALUE_TEXT,
     offsetof(ScClassProperty, label)},
    {"help", N_("Help"), N_("What it is for"), SC_VALUE_TEXT, offsetof(ScClassProperty, help)},
    {"default", N_("Default"), N_("Its value where none is set, as text"), SC_VALUE_TEXT,
     offsetof(ScClassProperty, fallback)},
    {"choices", N_("Choices"), N_("Each value of a choice, or each bit of flags, with its label"),
     SC_VALUE_MAP, offsetof(ScClassProperty, choices)},
    {"min", N_("Minimum"), N_("Of a number; there are no limits unless it is below the maximum"),
     SC_VALUE_FLOAT, offsetof(ScClassProperty, min), .min = -MAX_VALUE, .max = MAX_VALUE},
    {"max", N_("Maximum"), N_("Of a number"), SC_VALUE_FLOAT, offsetof(ScClassProperty, max),
     .min = -MAX_VALUE, .max = MAX_VALUE},
    {0},
};

static const ScProperty class_rows[] = {
    SC_NAME_PROPERTY,
    {"role", N_("Role"), N_("What the editor takes the object for"), SC_VALUE_CHOICE,
     offsetof(ScObjectClass, role), .choices = roles},
    {"color", N_("Colour"), N_("The colour of its marker"), SC_VALUE_COLOR,
     offsetof(ScObjectClass, color), "\"#c8a0f0\""},
    {"help", N_("Help"), N_("What it is for"), SC_VALUE_TEXT, offsetof(ScObjectClass, help)},
    {"size", N_("Size"), N_("Width, height and depth of the box of an object without a mesh"),
     SC_VALUE_FLOAT, offsetof(ScObjectClass, size), "[0.75, 1, 0.75]", .count = 3,
     .min = 1.0 / 1024, .max = SC_MAX_BRUSH_SIZE, .unit = N_("cells")},
    {"offset", N_("Offset"), N_("From the object’s position to the middle of that box’s base"),
     SC_VALUE_FLOAT, offsetof(ScObjectClass, offset), .count = 3, .min = -SC_MAX_BRUSH_SIZE,
     .max = SC_MAX_BRUSH_SIZE, .unit = N_("cells")},
    {"model", N_("Model"),
     N_("The name of the piece that its objects are given, or a path with that file name"),
     SC_VALUE_TEXT, offsetof(ScObjectClass, model)},
    {"properties", N_("Properties"), N_("What the inspector offers for its objects and triggers"),
     SC_VALUE_LIST, offsetof(ScObjectClass, properties), .target = SC_KIND_CLASS_PROPERTY},
    {0},
};

static bool finish_class(ScRecord *record, GError **error)
{
    const GPtrArray *properties = ((const ScObjectClass *)record)->properties;
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < sc_record_list_length(properties); i++) {
        char *key = SC_RECORD(properties->pdata[i])->name;
        if (key == NULL)
            return sc_fail(error, SC_ERROR_INVALID,
                           _("properties[%u].name: a property needs a key"), i);
        if (!g_hash_table_add(keys, key))
            return sc_fail(error, SC_ERROR_INVALID,
                           _("properties[%u].name: another property has the key “%s” too"), i, key);
    }
    return true;
}

const ScRecordType sc_class_property_type = {
    "class_property", N_("Class property"), sizeof(ScClassProperty), property_rows, .sparse = true};
const ScRecordType sc_object_class_type = {
    "object_class", N_("Object class"), sizeof(ScObjectClass), class_rows, .finish = finish_class};

ScBounds sc_object_class_bounds(const ScObjectClass *object_class)
{
    const vec3s size = object_class->size;
    const vec3s min = glms_vec3_sub(object_class->offset, sc_vec3(size.x / 2, 0, size.z / 2));
    return (ScBounds){min, glms_vec3_add(min, size)};
}

const ScClassProperty *sc_object_class_property(const ScObjectClass *object_class, const char *key)
{
    return sc_class_property_cast(sc_record_list_find(object_class->properties, key));
}

const char *sc_class_property_title(const ScClassProperty *property)
{
    return property->label != NULL ? property->label : sc_text(property->record.name);
}
