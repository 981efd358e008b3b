#include "model/level/record.h"

#include "model/base/color.h"
#include "model/base/pages.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

static gpointer shared_value(const ScProperty *property, const ScRecord *record)
{
    return *SC_FIELD(const gpointer, record, property);
}

static size_t field_size(const ScProperty *property)
{
    if (sc_property_is_shared(property))
        return sizeof(gpointer);
    size_t one = sizeof(int32_t);
    if (property->type == SC_VALUE_BOOL)
        one = sizeof(bool);
    else if (property->type == SC_VALUE_COLOR)
        one = sizeof(ScColor);
    return one * sc_property_length(property);
}

static bool lists_equal(const GPtrArray *a, const GPtrArray *b)
{
    if (a->len != b->len)
        return false;
    for (guint i = 0; i < a->len; i++) {
        if (!sc_record_equal(a->pdata[i], b->pdata[i]))
            return false;
    }
    return true;
}

static bool shared_values_equal(ScValueType type, gconstpointer a, gconstpointer b)
{
    if (a == b || a == NULL || b == NULL)
        return a == b;
    switch (type) {
    case SC_VALUE_TEXT:
        return g_str_equal(a, b);
    case SC_VALUE_BYTES:
        return g_bytes_equal(a, b);
    case SC_VALUE_PAGES:
        return sc_pages_equal(a, b);
    case SC_VALUE_LIST:
        return lists_equal(a, b);
    case SC_VALUE_RECORD:
        return sc_record_equal(a, b);
    default:
        return g_variant_equal(a, b);
    }
}

bool sc_property_equal(const ScProperty *property, const ScRecord *a, const ScRecord *b)
{
    if (sc_property_is_shared(property))
        return shared_values_equal(property->type, shared_value(property, a),
                                   shared_value(property, b));
    if (property->type == SC_VALUE_COLOR)
        return memcmp(SC_FIELD(const char, a, property), SC_FIELD(const char, b, property),
                      field_size(property)) == 0;
    for (int i = 0; i < sc_property_length(property); i++) {
        if (sc_property_number(property, a, i) != sc_property_number(property, b, i))
            return false;
    }
    return true;
}

bool sc_property_nearly_equal(const ScProperty *property, const ScRecord *a, const ScRecord *b)
{
    const double tolerance = 1e-4;
    if (!(property->flags & SC_PROPERTY_PLACEMENT) || property->type != SC_VALUE_FLOAT)
        return sc_property_equal(property, a, b);
    for (int i = 0; i < sc_property_length(property); i++) {
        const double value = sc_property_number(property, a, i);
        if (fabs(value - sc_property_number(property, b, i)) > tolerance + 1e-6 * fabs(value))
            return false;
    }
    return true;
}

void sc_property_copy(const ScProperty *property, const ScRecord *from, ScRecord *to)
{
    sc_property_release(property, to);
    memcpy(SC_FIELD(char, to, property), SC_FIELD(const char, from, property),
           field_size(property));
    sc_property_retain(property, to);
}

void sc_property_retain(const ScProperty *property, ScRecord *record)
{
    if (!sc_property_is_shared(property) || sc_property_is_empty(property, record))
        return;
    gpointer value = shared_value(property, record);
    switch (property->type) {
    case SC_VALUE_TEXT:
        g_ref_string_acquire(value);
        break;
    case SC_VALUE_BYTES:
        g_bytes_ref(value);
        break;
    case SC_VALUE_PAGES:
        sc_pages_ref(value);
        break;
    case SC_VALUE_LIST:
        g_ptr_array_ref(value);
        break;
    case SC_VALUE_RECORD:
        sc_record_ref(value);
        break;
    default:
        g_variant_ref(value);
    }
}

void sc_property_release(const ScProperty *property, ScRecord *record)
{
    if (!sc_property_is_shared(property) || sc_property_is_empty(property, record))
        return;
    gpointer value = shared_value(property, record);
    *SC_FIELD(gpointer, record, property) = NULL;
    switch (property->type) {
    case SC_VALUE_TEXT:
        g_ref_string_release(value);
        break;
    case SC_VALUE_BYTES:
        g_bytes_unref(value);
        break;
    case SC_VALUE_PAGES:
        sc_pages_unref(value);
        break;
    case SC_VALUE_LIST:
        g_ptr_array_unref(value);
        break;
    case SC_VALUE_RECORD:
        sc_record_unref(value);
        break;
    default:
        g_variant_unref(value);
    }
}

static size_t list_bytes(const GPtrArray *list)
{
    size_t bytes = 0;
    for (guint i = 0; i < list->len; i++)
        bytes += sc_record_unshared_bytes(list->pdata[i], NULL);
    return bytes;
}

size_t sc_property_unshared_bytes(const ScProperty *property, const ScRecord *record,
                                  const ScRecord *other)
{
    if (!sc_property_is_shared(property))
        return 0;
    gpointer value = shared_value(property, record);
    if (value == NULL || (other != NULL && value == shared_value(property, other)))
        return 0;
    switch (property->type) {
    case SC_VALUE_TEXT:
        return strlen(value);
    case SC_VALUE_BYTES:
        return g_bytes_get_size(value);
    case SC_VALUE_PAGES:
        return sc_pages_unshared_bytes(value, other != NULL ? shared_value(property, other) : NULL);
    case SC_VALUE_LIST:
        return list_bytes(value);
    case SC_VALUE_RECORD:
        return sc_record_unshared_bytes(value, NULL);
    default:
        return g_variant_get_size(value);
    }
}

const ScProperty *sc_record_property(ScKind kind, const char *key)
{
    for (const ScProperty *property = sc_record_type(kind)->properties; property->key; property++) {
        if (g_str_equal(property->key, key) && !(property->flags & SC_PROPERTY_DERIVED))
            return property;
    }
    return NULL;
}

ScRecord *sc_record_new(ScKind kind)
{
    return sc_record_copy(sc_record_defaults(kind));
}

ScRecord *sc_record_copy(const ScRecord *record)
{
    const ScRecordType *type = sc_record_type(record->kind);
    ScRecord *copy = g_atomic_rc_box_dup(type->size, SC_RECORD(record));
    for (const ScProperty *property = type->properties; property->key; property++)
        sc_property_retain(property, copy);
    if (copy->unknown != NULL)
        g_variant_ref(copy->unknown);
    if (copy->local != NULL)
        sc_record_ref(copy->local);
    return copy;
}

/* And not a record of a kind that a level lists, such as a chunk's mesh. */
static bool holds_overrides(const ScProperty *property)
{
    return property->type == SC_VALUE_RECORD && !(property->flags & SC_PROPERTY_DERIVED) &&
           !sc_kind_is_listed(property->target);
}

static bool check_property(const ScProperty *property, const ScRecord *record, GError **error)
{
    if ((property->flags & SC_PROPERTY_REQUIRED) && sc_property_is_empty(property, record))
        return sc_fail(error, SC_ERROR_INVALID, _("this key is required"));
    if (holds_overrides(property) && !sc_property_is_empty(property, record)) {
        /* Finishing writes to it, and it may be shared. */
        g_autoptr(ScRecord) overrides = sc_record_copy(shared_value(property, record));
        return sc_record_finish(overrides, error);
    }
    if (property->type != SC_VALUE_INT && property->type != SC_VALUE_FLOAT)
        return true;
    for (int i = 0; i < sc_property_length(property); i++) {
        if (!sc_property_check_number(property, sc_property_number(property, record, i), error))
            return false;
    }
    return true;
}

static bool overrides_nothing(const ScRecord *overrides)
{
    return overrides->named == 0 && overrides->unknown == NULL;
}

/* Only NULL stands for empty, or the record would differ from itself after a save. */
static void drop_if_empty(const ScProperty *property, ScRecord *record)
{
    if (!sc_property_is_shared(property) || sc_property_is_empty(property, record))
        return;
    bool empty = false;
    if (property->type == SC_VALUE_TEXTS || property->type == SC_VALUE_MAP)
        empty = g_variant_n_children(*SC_FIELD(GVariant *, record, property)) == 0;
    else if (property->type == SC_VALUE_LIST)
        empty = sc_record_list_length(*SC_FIELD(GPtrArray *, record, property)) == 0;
    else if (property->type == SC_VALUE_BYTES)
        empty = sc_bytes_size(*SC_FIELD(GBytes *, record, property)) == 0;
    else if (holds_overrides(property))
        empty = overrides_nothing(shared_value(property, record));
    if (empty)
        sc_property_release(property, record);
}

bool sc_record_finish(ScRecord *record, GError **error)
{
    const ScRecordType *type = sc_record_type(record->kind);
    for (const ScProperty *property = type->properties; property->key; property++) {
        drop_if_empty(property, record);
        if (!check_property(property, record, error)) {
            g_prefix_error(error, "%s: ", property->key);
            return false;
        }
    }
    return type->finish == NULL || type->finish(record, error);
}

ScRecord *sc_record_ref(const ScRecord *record)
{
    return g_atomic_rc_box_acquire(SC_RECORD(record));
}

static void clear_record(gpointer data)
{
    ScRecord *record = data;
    for (const ScProperty *property = sc_record_type(record->kind)->properties; property->key;
         property++)
        sc_property_release(property, record);
    g_clear_pointer(&record->unknown, g_variant_unref);
    sc_record_unref(record->local);
}

void sc_record_unref(const ScRecord *record)
{
    if (record != NULL)
        g_atomic_rc_box_release_full(SC_RECORD(record), clear_record);
}

GPtrArray *sc_record_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)sc_record_unref);
}

guint sc_record_list_length(const GPtrArray *list)
{
    return list != NULL ? list->len : 0;
}

const ScRecord *sc_record_list_find(const GPtrArray *list, const char *name)
{
    for (guint i = 0; i < sc_record_list_length(list); i++) {
        const ScRecord *entry = list->pdata[i];
        if (g_strcmp0(entry->name, name) == 0)
            return entry;
    }
    return NULL;
}

ScKey sc_record_key(const ScRecord *record)
{
    return (ScKey){record->kind, record->id};
}

void sc_record_copy_properties(const ScRecord *from, ScRecord *to, ScPropertyFlags flags)
{
    for (const ScProperty *each = sc_record_type(to->kind)->properties; each->key; each++) {
        if (each->flags & flags)
            sc_property_copy(each, from, to);
    }
}

bool sc_record_equal(const ScRecord *a, const ScRecord *b)
{
    return sc_record_equal_except(a, b, 0);
}

bool sc_record_equal_except(const ScRecord *a, const ScRecord *b, ScPropertyFlags flags)
{
    if (a == b || a == NULL || b == NULL)
        return a == b;
    if (a->kind != b->kind || a->named != b->named || a->original != b->original ||
        a->owner != b->owner || a->excluded != b->excluded || a->in_prefab != b->in_prefab ||
        !sc_record_equal(a->local, b->local))
        return false;
    for (const ScProperty *property = sc_record_type(a->kind)->properties; property->key;
         property++) {
        if (!(property->flags & (SC_PROPERTY_DERIVED | flags)) &&
            !sc_property_equal(property, a, b))
            return false;
    }
    if (a->unknown == NULL || b->unknown == NULL)
        return a->unknown == b->unknown;
    return g_variant_equal(a->unknown, b->unknown);
}

size_t sc_record_unshared_bytes(const ScRecord *record, const ScRecord *other)
{
    if (record == NULL || record == other)
        return 0;
    size_t bytes = sc_record_type(record->kind)->size +
                   sc_record_unshared_bytes(record->local, other != NULL ? other->local : NULL);
    for (const ScProperty *property = sc_record_type(record->kind)->properties; property->key;
         property++)
        bytes += sc_property_unshared_bytes(property, record, other);
    return bytes;
}

ScId sc_record_number(const ScRecord *record)
{
    return record->original != SC_NO_ID ? record->original : record->id;
}
