/* What all records share.
 *
 * A record is made or copied, filled in, and *finished*. From then on it never changes, so the
 * level, the history, the renderer and worker threads share it by reference, and two equal
 * pointers mean equal contents. */
#pragma once

#include "model/geometry/space.h"
#include "model/level/property.h"

/* The first member of every record struct. */
struct ScRecord {
    ScKind kind;
    ScId id;
    char *name;
    ScId import; /* where it came from, and what it is called there */
    char *part;
    GVariant *unknown; /* "a{ss}": keys of the file that this version lacks, with their JSON */
    uint64_t named;    /* of overrides: a bit for each row of the table that they name */

    /* The rest is for nodes, and all but the first three is derived: see evaluate.h. */
    ScId parent, layer;
    char *target_name;     /* read it through model/game/links.h */
    const ScRecord *local; /* has its placement and switches as authored; NULL if they are these */
    ScId original, owner;  /* of an instance: the node that it shows, and the linked copy */
    bool excluded;         /* it, or a group that it is in, is on a layer that is not exported */
    bool in_prefab;        /* it is a prefab or in one, and so not placed; also `excluded` */
};

typedef struct {
    const char *key;   /* in the file */
    const char *label; /* untranslated, singular */
    size_t size;
    const ScProperty *properties;
    bool sparse;  /* numerous, so the file leaves out values that equal the default */
    bool derived; /* the level makes these from other records, and no file lists them */
    /* Checks what the table cannot, and fills in derived fields. Messages start with a key. */
    bool (*finish)(ScRecord *record, GError **error);
    /* Of a node: carries its placement through a matrix that turns, mirrors and scales evenly. */
    void (*transform)(ScRecord *record, const mat4s *matrix);
    /* Of a node that shows no mesh: the box round it, which may be empty. */
    ScBounds (*bounds)(const ScRecord *record);
    const char *icon; /* of what the outliner lists */
} ScRecordType;

/* The row for ScRecord.name, in the tables of kinds that have one. */
#define SC_NAME_PROPERTY                                                                           \
    {                                                                                              \
        "name", N_("Name"), N_("What lists and exports call it"), SC_VALUE_TEXT,                   \
            offsetof(ScRecord, name), .flags = SC_PROPERTY_NOT_BAKE_INPUT                          \
    }

/* The rows for ScRecord.import and .part, in the tables of kinds that a reload replaces, and for
 * .parent and .layer, in those of nodes. */
/* clang-format off */
#define SC_IMPORT_PROPERTIES                                                                       \
    {"import", N_("Import"), N_("The import that made it, and whose reload updates it"),           \
     SC_VALUE_REFERENCE, offsetof(ScRecord, import), .target = SC_KIND_IMPORT,                     \
     .flags = SC_PROPERTY_NOT_BAKE_INPUT},                                                         \
    {"part", N_("Part"), N_("Its key among the parts of that import"), SC_VALUE_TEXT,              \
     offsetof(ScRecord, part), .flags = SC_PROPERTY_NOT_BAKE_INPUT}
#define SC_NODE_PROPERTIES                                                                         \
    {"parent", N_("Group"), N_("The group that it is in, and moves with"), SC_VALUE_REFERENCE,     \
     offsetof(ScRecord, parent), .target = SC_KIND_GROUP, .flags = SC_PROPERTY_NOT_BAKE_INPUT},    \
    {"layer", N_("Layer"), N_("The layer that it is on"), SC_VALUE_REFERENCE,                      \
     offsetof(ScRecord, layer), .target = SC_KIND_LAYER, .flags = SC_PROPERTY_NOT_BAKE_INPUT}
/* The row for .target_name. Objects and brushes have theirs among their properties. */
#define SC_TARGET_NAME_PROPERTY                                                                    \
    {"targetname", N_("Target name"), N_("What links call it"), SC_VALUE_TEXT,                     \
     offsetof(ScRecord, target_name), .flags = SC_PROPERTY_NOT_BAKE_INPUT}
/* clang-format on */

/* Any record struct as its header. */
#define SC_RECORD(record) ((ScRecord *)(record))

const ScRecordType *sc_record_type(ScKind kind);
/* NULL when the kind has no such key in the file. */
const ScProperty *sc_record_property(ScKind kind, const char *key);

/* The record that has every default. */
const ScRecord *sc_record_defaults(ScKind kind);
/* An unfinished record with every default and no id. */
ScRecord *sc_record_new(ScKind kind);
/* An unfinished copy, which shares texts and bulk data with the original. */
ScRecord *sc_record_copy(const ScRecord *record);
/* Checks the record on its own and fills in derived fields. Messages start with the key. */
bool sc_record_finish(ScRecord *record, GError **error);

ScRecord *sc_record_ref(const ScRecord *record);
void sc_record_unref(const ScRecord *record);
/* A GPtrArray that owns its records. */
GPtrArray *sc_record_list_new(void);
/* A list field's length; 0 for NULL. */
guint sc_record_list_length(const GPtrArray *list);
/* The entry of a list field that has this name, or NULL. */
const ScRecord *sc_record_list_find(const GPtrArray *list, const char *name);

ScKey sc_record_key(const ScRecord *record);
/* The id that names are made from: for an instance, whose own is not saved, its original's. */
ScId sc_record_number(const ScRecord *record);
/* Compares everything that is saved, but for the id. */
bool sc_record_equal(const ScRecord *a, const ScRecord *b);
/* The same, but for the properties that have one of these flags. */
bool sc_record_equal_except(const ScRecord *a, const ScRecord *b, ScPropertyFlags flags);
/* Copies those properties of an unfinished `to` that have one of these flags. */
void sc_record_copy_properties(const ScRecord *from, ScRecord *to, ScPropertyFlags flags);
/* The memory that keeping `record` costs while `other` (which may be NULL) is kept anyway. */
size_t sc_record_unshared_bytes(const ScRecord *record, const ScRecord *other);

bool sc_property_equal(const ScProperty *property, const ScRecord *a, const ScRecord *b);
/* The same, but a node's placement may differ by the rounding that its groups cause. */
bool sc_property_nearly_equal(const ScProperty *property, const ScRecord *a, const ScRecord *b);
void sc_property_copy(const ScProperty *property, const ScRecord *from, ScRecord *to);

/* For shared fields: takes one more reference, or drops one and empties the field. */
void sc_property_retain(const ScProperty *property, ScRecord *record);
void sc_property_release(const ScProperty *property, ScRecord *record);

/* The heap bytes behind the field that `other` (which may be NULL) does not share. */
size_t sc_property_unshared_bytes(const ScProperty *property, const ScRecord *record,
                                  const ScRecord *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRecord, sc_record_unref)

/* Gives a record struct its typed constructor, g_autoptr support and checked downcast. */
#define SC_DECLARE_RECORD(Type, prefix, KIND)                                                      \
    extern const ScRecordType prefix##_type;                                                       \
    static inline Type *prefix##_new(void) /* NOLINT(bugprone-macro-parentheses) */                \
    {                                                                                              \
        return (Type *)sc_record_new(KIND);                                                        \
    }                                                                                              \
    static inline void prefix##_unref(const Type *record)                                          \
    {                                                                                              \
        sc_record_unref((const ScRecord *)record);                                                 \
    }                                                                                              \
    static inline const Type *prefix##_cast(const ScRecord *record)                                \
    {                                                                                              \
        return record != NULL && record->kind == (KIND) ? (const Type *)record : NULL;             \
    }                                                                                              \
    G_DEFINE_AUTOPTR_CLEANUP_FUNC(Type, prefix##_unref)
