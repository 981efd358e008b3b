#include "model/game/class-values.h"

#include "model/file/json.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_WHOLE 4294967295.0

bool sc_is_classed(const ScRecord *node)
{
    return sc_object_cast(node) != NULL || sc_is_trigger(node);
}

char **sc_class_name_field(ScRecord *node)
{
    return node->kind == SC_KIND_BRUSH ? &((ScBrush *)node)->class_name
                                       : &((ScObject *)node)->class_name;
}

GVariant **sc_properties_field(ScRecord *node)
{
    return node->kind == SC_KIND_BRUSH ? &((ScBrush *)node)->properties
                                       : &((ScObject *)node)->properties;
}

const char *sc_class_name_of(const ScRecord *node)
{
    return sc_is_classed(node) ? *sc_class_name_field(SC_RECORD(node)) : NULL;
}

GVariant *sc_properties_of(const ScRecord *node)
{
    return sc_is_classed(node) ? *sc_properties_field(SC_RECORD(node)) : NULL;
}

const ScObjectClass *sc_class_of(const ScLevel *level, const ScRecord *node)
{
    return sc_profile_class(sc_level_profile(level), sc_class_name_of(node));
}

/* Returns how many there are, or -1 if there are more, or anything else. */
static int read_numbers(const char *text, double *numbers, int maximum)
{
    for (int count = 0;; count++) {
        text += strspn(text, " \t");
        if (text[0] == '\0')
            return count;
        char *end = NULL;
        const double number = g_ascii_strtod(text, &end);
        if (count == maximum || end == text || !isfinite(number) ||
            (*end != '\0' && *end != ' ' && *end != '\t'))
            return -1;
        numbers[count] = number;
        text = end;
    }
}

bool sc_object_volume(const ScObject *object, ScBounds *box)
{
    double size[3];
    if (object->mesh != SC_NO_ID ||
        read_numbers(sc_text(sc_text_map_get(object->properties, "_size")), size, 3) != 3)
        return false;
    for (int axis = 0; axis < 3; axis++) {
        if (size[axis] <= 0 || size[axis] > SC_MAX_BRUSH_SIZE)
            return false;
    }
    *box = (ScBounds){sc_vec3(-size[0] / 2, 0, -size[2] / 2),
                      sc_vec3(size[0] / 2, size[1], size[2] / 2)};
    return true;
}

bool sc_class_names_mesh(const ScObjectClass *object_class, const ScMesh *mesh)
{
    const char *name = mesh->record.name;
    if (object_class->model == NULL || !mesh->in_palette || name == NULL)
        return false;
    const char *slash = strrchr(object_class->model, '/');
    const char *file = slash != NULL ? slash + 1 : object_class->model;
    return g_str_equal(object_class->model, name) ||
           (g_ascii_strncasecmp(file, name, strlen(name)) == 0 && file[strlen(name)] == '.');
}

const ScMesh *sc_class_model(const ScLevel *level, const ScObjectClass *object_class)
{
    const ScMesh *found = NULL;
    for (ScWalk walk = sc_level_walk(level, object_class->model ? SC_KIND_BIT(SC_KIND_MESH) : 0);
         sc_walk_next(&walk);) {
        if (sc_class_names_mesh(object_class, sc_mesh_cast(walk.record)))
            found = sc_mesh_cast(walk.record);
    }
    return found;
}

bool sc_class_type_is_color(ScClassValueType type)
{
    return type == SC_CLASS_COLOR || type == SC_CLASS_COLOR_255 || type == SC_CLASS_COLOR_1;
}

/* Maps mix both ranges under one key, and light compilers tell them apart by size. */
static bool parse_color(ScClassValueType type, const char *text, ScColor *color)
{
    double numbers[3] = {0};
    if (text[0] == '\0') {
        *color = (ScColor){UINT8_MAX, UINT8_MAX, UINT8_MAX};
        return true;
    }
    if (read_numbers(text, numbers, 3) != 3)
        return sc_color_parse(text, color);
    const vec3s channels = sc_vec3(numbers[0], numbers[1], numbers[2]);
    const bool whole = glms_vec3_eq(glms_vec3_fract(channels), 0);
    const bool unit = glms_vec3_max(channels) <= 1 && (type == SC_CLASS_COLOR_1 || !whole);
    *color = sc_color_from_unit(unit ? channels : glms_vec3_divs(channels, UINT8_MAX));
    return glms_vec3_min(channels) >= 0 && glms_vec3_max(channels) <= UINT8_MAX;
}

static bool parse_switch(const char *text, double *number)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        *number = (double)(i % 2);
        if (g_ascii_strcasecmp(text, words[i]) == 0)
            return true;
    }
    *number = 0;
    const bool numeric = read_numbers(text, number, 1) >= 0;
    *number = *number != 0;
    return numeric;
}

static bool parse(ScClassValueType type, const char *text, ScClassValue *value)
{
    double *number = &value->number;
    if (sc_class_type_is_color(type))
        return parse_color(type, text, &value->color);
    switch (type) {
    case SC_CLASS_SWITCH:
        return parse_switch(text, number);
    case SC_CLASS_NUMBER:
        return read_numbers(text, number, 1) >= 0 && fabs(*number) <= FLT_MAX;
    case SC_CLASS_INTEGER:
    case SC_CLASS_FLAGS:
        return read_numbers(text, number, 1) >= 0 && *number == floor(*number) &&
               fabs(*number) <= MAX_WHOLE && (type == SC_CLASS_INTEGER || *number >= 0);
    case SC_CLASS_CHOICE:
        if (read_numbers(text, number, 1) < 0)
            *number = 0;
        return true;
    default:
        return true;
    }
}

bool sc_class_value_parse(ScClassValueType type, const char *text, ScClassValue *value)
{
    *value = (ScClassValue){0};
    const bool valid = parse(type, sc_text(text), value);
    if (!valid)
        *value = (ScClassValue){0};
    return valid;
}

char *sc_class_value_format(ScClassValueType type, ScClassValue value)
{
    const ScColor color = value.color;
    char digits[3][G_ASCII_DTOSTR_BUF_SIZE];
    switch (type) {
    case SC_CLASS_COLOR:
        sc_color_format(color, digits[0]);
        return g_strdup(digits[0]);
    case SC_CLASS_COLOR_255:
        return g_strdup_printf("%d %d %d", color.r, color.g, color.b);
    case SC_CLASS_COLOR_1:
        for (int i = 0; i < 3; i++)
            g_ascii_formatd(digits[i], sizeof digits[i], "%.3g", sc_color_unit(color).raw[i]);
        return g_strjoin(" ", digits[0], digits[1], digits[2], NULL);
    default:
        return g_strdup(g_ascii_formatd(digits[0], sizeof digits[0], "%.12g", value.number + 0.0));
    }
}

bool sc_class_value_check(const ScClassProperty *property, const char *text, GError **error)
{
    const ScClassValueType type = property->type;
    ScClassValue value;
    if (!sc_class_value_parse(type, text, &value)) {
        const char *wanted = sc_class_type_is_color(type) ? _("“%s” is not a colour")
                             : type == SC_CLASS_SWITCH    ? _("“%s” is neither 0 nor 1")
                             : type == SC_CLASS_NUMBER    ? _("“%s” is not a number")
                                                          : _("“%s” is not a whole number");
        return sc_fail(error, SC_ERROR_INVALID, wanted, text);
    }
    const ScProperty limits = {.type = SC_VALUE_FLOAT, .min = property->min, .max = property->max};
    return (type != SC_CLASS_NUMBER && type != SC_CLASS_INTEGER) || limits.min >= limits.max ||
           sc_property_check_number(&limits, (float)value.number, error);
}
