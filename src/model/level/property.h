/* One row of a record's property table. The tables drive copying, comparing, the file, its
 * schema, `--set` and the panels, so a new field is one struct member and one row. */
#pragma once

#include "model/base/error.h"
#include "model/level/kind.h"

#include <stddef.h>

typedef struct ScRecord ScRecord;

/* Each with the C type of its field. Pointers are counted references, and NULL means empty. */
typedef enum {
    SC_VALUE_BOOL,      /* bool */
    SC_VALUE_INT,       /* int32_t */
    SC_VALUE_BITS,      /* uint32_t */
    SC_VALUE_FLOAT,     /* float */
    SC_VALUE_COLOR,     /* ScColor */
    SC_VALUE_CHOICE,    /* an enum whose values index `choices` */
    SC_VALUE_REFERENCE, /* ScId of a record of kind `target` */
    SC_VALUE_TEXT,      /* GRefString; set with sc_text_set() */
    SC_VALUE_BYTES,     /* GBytes; base64 in the file */
    SC_VALUE_PAGES,     /* ScPages; base64 in the file */
    SC_VALUE_TEXTS,     /* GVariant "as" */
    SC_VALUE_MAP,       /* GVariant "a{ss}" */
    SC_VALUE_LIST,      /* GPtrArray of finished records of kind `target` */
    SC_VALUE_RECORD,    /* ScRecord; in a file, overrides of kind `target`: see overrides.h */
} ScValueType;

typedef enum {
    SC_PROPERTY_DERIVED = 1 << 0,      /* worked out from the rest: not saved or compared */
    SC_PROPERTY_REQUIRED = 1 << 1,     /* a reference that may not be empty */
    SC_PROPERTY_MAY_BE_SHORT = 1 << 2, /* the file may list fewer than `count` values */
    SC_PROPERTY_OPEN_CHOICE = 1 << 3,  /* an unknown word is kept, and reads SC_UNKNOWN_CHOICE */
    SC_PROPERTY_MULTILINE = 1 << 4,
    SC_PROPERTY_PLACEMENT = 1 << 5,      /* of a node: the file has it relative to its group */
    SC_PROPERTY_INHERITED = 1 << 6,      /* of a node: also on if its group's or layer's is */
    SC_PROPERTY_PER_INSTANCE = 1 << 7,   /* of a node: each linked copy has its own */
    SC_PROPERTY_BAKED = 1 << 8,          /* a bake sets it, so the history need not hold it */
    SC_PROPERTY_NOT_BAKE_INPUT = 1 << 9, /* changing it cannot change the light */
    SC_PROPERTY_POINTS = 1 << 10, /* bytes that are vec3s; lists of three numbers in the file */
} ScPropertyFlags;

#define SC_UNKNOWN_CHOICE (-1)

typedef struct {
    const char *word;  /* in the file; NULL ends a list of choices */
    const char *label; /* untranslated */
} ScChoice;

typedef struct {
    const char *key;   /* in the file; NULL ends a table */
    const char *label; /* untranslated, like `help` and `unit` */
    const char *help;
    ScValueType type;
    size_t offset;
    const char *fallback; /* the default as JSON; NULL for zero or empty. Frozen once released. */
    int count;            /* the length of an array of numbers or colours; 0 for a single value */
    double min, max;      /* of numbers */
    double soft_max;      /* where a slider ends, when that is below `max` */
    const char *unit;
    const ScChoice *choices;
    ScKind target;
    ScPropertyFlags flags;
} ScProperty;

/* The field's address as a pointer to `Type`. */
#define SC_FIELD(Type, record, property) ((Type *)((char *)(record) + (property)->offset))

/* How many values the field holds: 1 unless it is an array. */
int sc_property_length(const ScProperty *property);
/* Whether the field holds a counted reference and not plain data. */
bool sc_property_is_shared(const ScProperty *property);
/* Whether a shared field or a reference holds nothing. */
bool sc_property_is_empty(const ScProperty *property, const ScRecord *record);

/* Any bool, number, choice or reference as a double, which holds each of them exactly. */
double sc_property_number(const ScProperty *property, const ScRecord *record, int index);
void sc_property_set_number(const ScProperty *property, ScRecord *record, int index, double value);

/* Checks a number against the limits. The message has no path. */
bool sc_property_check_number(const ScProperty *property, double value, GError **error);

/* Sets a text field to a copy of `text`, with invalid UTF-8 replaced. */
void sc_text_set(char **field, const char *text);
/* A text field's value, never NULL. */
const char *sc_text(const char *field);

/* Sets a bytes field, taking over the reference to `bytes`, which may be NULL. */
void sc_bytes_take(GBytes **field, GBytes *bytes);
/* A bytes field's size; 0 for NULL. */
size_t sc_bytes_size(GBytes *field);
