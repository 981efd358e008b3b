/* What the parser makes of FGD files, and the step from there to object classes. */
#pragma once

#include "editor/exchange/fgd/tokens.h"
#include "model/records/object-class.h"

/* Far above any game's. Keep docs/reference/limits.md in step. */
#define SC_MAX_FGD_MEGABYTES 16 /* with all that it includes */
#define SC_MAX_FGD_FILES 256
#define SC_MAX_FGD_CLASSES 4096
#define SC_MAX_FGD_BASES 64               /* of one class, and within each other */
#define SC_MAX_FGD_PROPERTIES 1024        /* of one class */
#define SC_MAX_FGD_CHOICES 4096           /* of one property */
#define SC_MAX_FGD_INHERITED_MEGABYTES 64 /* of all classes, once each has what it inherits */

typedef enum {
    SC_FGD_BASE,
    SC_FGD_POINT,
    SC_FGD_SOLID,
} ScFgdKind;

/* A class as it is written, without what it inherits. */
typedef struct {
    ScFgdKind kind;
    char *name, *help;
    char *place; /* its file and line, for messages */
    GPtrArray *base_names;
    GPtrArray *properties; /* ScClassProperty */
    char *model;
    bool has_color, has_size;
    ScColor color;
    ScBounds size; /* in a map's units and axes */
} ScFgdDefinition;

void sc_fgd_definition_free(ScFgdDefinition *definition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScFgdDefinition, sc_fgd_definition_free)

/* Reads from the word after a class's "@" on. Messages name the line. */
ScFgdDefinition *sc_fgd_parse_class(ScTokens *tokens, ScFgdKind kind, GError **error);

/* The classes (ScObjectClass) of the definitions that are no bases. Appends to `warnings`. */
GPtrArray *sc_fgd_classes(const GPtrArray *definitions, float units_per_cell, GPtrArray *warnings,
                          GError **error);
