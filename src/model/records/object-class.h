/* What objects and triggers can be, and the properties that each class gives them. */
#pragma once

#include "model/base/color.h"
#include "model/level/record.h"

typedef enum {
    SC_OBJECT_PROP,
    SC_OBJECT_PLAYER_START,
    SC_OBJECT_DOOR,
    SC_OBJECT_TRIGGER,
} ScObjectRole;

/* Every value is stored as text. model/game/class-values.h reads and writes each type's. */
typedef enum {
    SC_CLASS_TEXT,
    SC_CLASS_NUMBER,
    SC_CLASS_INTEGER,
    SC_CLASS_SWITCH,
    SC_CLASS_CHOICE,
    SC_CLASS_FLAGS,     /* a sum of bits */
    SC_CLASS_COLOR,     /* "#ff8000" */
    SC_CLASS_COLOR_255, /* "255 128 0" */
    SC_CLASS_COLOR_1,   /* "1 0.5 0" */
    SC_CLASS_LINK,      /* see model/game/links.h */
} ScClassValueType;

/* Its name is the key. */
typedef struct {
    ScRecord record;
    ScClassValueType type;
    char *label, *help;
    char *fallback;
    GVariant *choices; /* "a{ss}": each value or bit, and its label */
    float min, max;    /* no limits unless min < max */
} ScClassProperty;

typedef struct {
    ScRecord record;
    ScObjectRole role;
    ScColor color;
    char *help;
    vec3s size, offset;    /* of its box; the offset is to the middle of the base */
    char *model;           /* the name of a piece, or a path whose stem is that */
    GPtrArray *properties; /* ScClassProperty */
} ScObjectClass;

SC_DECLARE_RECORD(ScClassProperty, sc_class_property, SC_KIND_CLASS_PROPERTY)
SC_DECLARE_RECORD(ScObjectClass, sc_object_class, SC_KIND_OBJECT_CLASS)

/* The box, before the transform, of an object of this class that has no mesh. */
ScBounds sc_object_class_bounds(const ScObjectClass *object_class);
/* NULL if the class has none with this key. */
const ScClassProperty *sc_object_class_property(const ScObjectClass *object_class, const char *key);
/* Its label, or else its key. */
const char *sc_class_property_title(const ScClassProperty *property);
