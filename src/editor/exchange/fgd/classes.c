/* From definitions to object classes: inheritance, roles, and a map's units. */
#include "editor/exchange/fgd/definitions.h"
#include "editor/exchange/map/conversion.h"
#include "model/game/class-values.h"

#include <glib/gi18n.h>

/* A definition with what it inherits. */
typedef struct Class Class;
struct Class {
    const ScFgdDefinition *definition;
    Class **bases;         /* one for each name; NULL if nothing has it */
    GPtrArray *properties; /* ScClassProperty; NULL until it is resolved */
    bool resolving;
    const ScFgdDefinition *colored, *sized, *modelled; /* where each of those comes from */
};

typedef struct {
    Class *all;
    guint count;
    size_t bytes; /* of all properties so far */
} Classes;

static void clear_classes(Classes *classes)
{
    for (guint i = 0; i < classes->count; i++) {
        g_free(classes->all[i].bases);
        g_clear_pointer(&classes->all[i].properties, g_ptr_array_unref);
    }
    g_free(classes->all);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Classes, clear_classes)

/* Case does not count, and a base class goes before another of the same name. */
static char *key_for(const char *name, bool base)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_strconcat(base ? "base " : "other ", lower, NULL);
}

static void find_bases(Class *class, GHashTable *by_name)
{
    const GPtrArray *names = class->definition->base_names;
    for (guint i = 0; i < 2 * names->len; i++) {
        g_autofree char *key = key_for(names->pdata[i / 2], i % 2 == 0);
        Class *found = g_hash_table_lookup(by_name, key);
        if (class->bases[i / 2] == NULL && found != class)
            class->bases[i / 2] = found;
    }
}

/* The last definition before the class counts, or else one after it. */
static void link_bases(const Classes *classes, GPtrArray *warnings)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (Class *class = classes->all; class < classes->all + classes->count; class ++) {
        const ScFgdDefinition *definition = class->definition;
        class->bases = g_new0(Class *, definition->base_names->len + 1);
        find_bases(class, by_name);
        g_hash_table_insert(by_name, key_for(definition->name, definition->kind == SC_FGD_BASE),
                            class);
    }
    g_autoptr(GHashTable) missed = g_hash_table_new(g_str_hash, g_str_equal);
    for (Class *class = classes->all; class < classes->all + classes->count; class ++) {
        const GPtrArray *names = class->definition->base_names;
        find_bases(class, by_name);
        for (guint i = 0; i < names->len; i++) {
            if (class->bases[i] == NULL && g_hash_table_add(missed, names->pdata[i]))
                g_ptr_array_add(warnings,
                                g_strdup_printf(_("%s: there is no base class “%s”"),
                                                class->definition->place, (char *)names->pdata[i]));
        }
    }
}

static guint32 bits_of(const char *text)
{
    ScClassValue value;
    sc_class_value_parse(SC_CLASS_FLAGS, text, &value);
    return (guint32)value.number;
}

/* `own` with the flags of `other` that it lacks, in the order of their bits. */
static ScRecord *joined_flags(const ScClassProperty *own, const ScClassProperty *other)
{
    enum {
        BITS = 32
    };
    const char *labels[BITS] = {0};
    guint32 sum = 0;
    const ScClassProperty *both[] = {other, own};
    for (size_t each = 0; each < G_N_ELEMENTS(both); each++) {
        for (gsize i = 0; i < sc_text_map_size(both[each]->choices); i++) {
            const char *value = NULL;
            const char *label = NULL;
            sc_text_map_at(both[each]->choices, i, &value, &label);
            const guint32 bit = bits_of(value);
            if (bit == 0 || (bit & (bit - 1)) != 0)
                continue;
            labels[g_bit_nth_lsf(bit, -1)] = label;
            sum = (sum & ~bit) | (bits_of(both[each]->fallback) & bit);
        }
    }
    GVariantBuilder choices = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    for (guint bit = 0; bit < BITS; bit++) {
        g_autofree char *value = g_strdup_printf("%u", 1U << bit);
        if (labels[bit] != NULL)
            g_variant_builder_add(&choices, "{ss}", value, labels[bit]);
    }
    ScClassProperty *joined = (ScClassProperty *)sc_record_copy(&own->record);
    g_autofree char *fallback = g_strdup_printf("%u", sum);
    sc_text_set(&joined->fallback, fallback);
    g_clear_pointer(&joined->choices, g_variant_unref);
    joined->choices = g_variant_ref_sink(g_variant_builder_end(&choices));
    /* Only to drop an empty list. */
    sc_record_finish(SC_RECORD(joined), NULL);
    return SC_RECORD(joined);
}

/* A key keeps the place at which it first came. `places` has each one's index + 1. */
static void add_properties(Classes *classes, Class *class, GHashTable *places,
                           const GPtrArray *more, bool overrides)
{
    for (guint i = 0; i < more->len; i++) {
        const ScClassProperty *property = more->pdata[i];
        classes->bytes += sc_record_unshared_bytes(&property->record, NULL);
        const guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, property->record.name));
        if (place == 0) {
            g_ptr_array_add(class->properties, sc_record_ref(&property->record));
            g_hash_table_insert(places, g_strdup(property->record.name),
                                GUINT_TO_POINTER(class->properties->len));
            continue;
        }
        g_autoptr(ScClassProperty) old = class->properties->pdata[place - 1];
        const ScClassProperty *winner = overrides ? property : old;
        class->properties->pdata[place - 1] =
            old->type == SC_CLASS_FLAGS && property->type == SC_CLASS_FLAGS
                ? joined_flags(winner, overrides ? old : property)
                : sc_record_ref(&winner->record);
    }
}

static bool check_size(const Classes *classes, const Class *class, GError **error)
{
    if (class->properties->len > SC_MAX_FGD_PROPERTIES)
        g_set_error(error, SC_ERROR, SC_ERROR_UNSUPPORTED,
                    _("a class cannot have over %d properties"), SC_MAX_FGD_PROPERTIES);
    else if (classes->bytes > (size_t)SC_MAX_FGD_INHERITED_MEGABYTES << 20U)
        g_set_error(error, SC_ERROR, SC_ERROR_UNSUPPORTED,
                    _("the classes, each with all that it inherits, are over %d MB"),
                    SC_MAX_FGD_INHERITED_MEGABYTES);
    else
        return true;
    g_prefix_error(error, "%s: ", class->definition->place);
    return false;
}

/* The class's own goes first, and then its bases in their order. */
static bool resolve(Classes *classes, Class *class, int depth, GError **error)
{
    const ScFgdDefinition *own = class->definition;
    if (class->resolving)
        return sc_fail(error, SC_ERROR_INVALID, _("%s: “%s” is among its own base classes"),
                       own->place, own->name);
    if (class->properties != NULL)
        return true;
    if (depth > SC_MAX_FGD_BASES)
        return sc_fail(error, SC_ERROR_UNSUPPORTED,
                       _("%s: base classes cannot be nested over %d deep"), own->place,
                       SC_MAX_FGD_BASES);
    *class = (Class){own,
                     class->bases,
                     sc_record_list_new(),
                     true,
                     own->has_color ? own : NULL,
                     own->has_size ? own : NULL,
                     own->model != NULL ? own : NULL};
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < own->base_names->len; i++) {
        Class *base = class->bases[i];
        if (base == NULL)
            continue;
        if (!resolve(classes, base, depth + 1, error))
            return false;
        add_properties(classes, class, places, base->properties, false);
        if (!check_size(classes, class, error))
            return false;
        class->colored = class->colored != NULL ? class->colored : base->colored;
        class->sized = class->sized != NULL ? class->sized : base->sized;
        class->modelled = class->modelled != NULL ? class->modelled : base->modelled;
    }
    add_properties(classes, class, places, own->properties, true);
    classes->bytes += class->modelled != NULL ? strlen(class->modelled->model) : 0;
    class->resolving = false;
    return check_size(classes, class, error);
}

/* An entity looks along a map's X and an object north, and a player's position is at the feet. */
static void set_box(ScObjectClass *made, ScBounds box, float units_per_cell)
{
    const ScProperty *limits = sc_record_property(SC_KIND_OBJECT_CLASS, "size");
    const vec3s size = sc_bounds_size(box);
    const vec3s middle = sc_bounds_center(box);
    const float lift =
        g_str_has_prefix(made->record.name, "info_player_") ? SC_MAP_PLAYER_HEIGHT : 0;
    made->size = glms_vec3_clamp(glms_vec3_divs(sc_vec3(size.y, size.z, size.x), units_per_cell),
                                 (float)limits->min, (float)limits->max);
    made->offset = glms_vec3_clamp(
        glms_vec3_divs(sc_vec3(0 - middle.y, box.min.z + lift, 0 - middle.x), units_per_cell),
        (float)-limits->max, (float)limits->max);
}

static ScRecord *make_class(const Class *class, float units_per_cell)
{
    /* An object's own position and rotation stand for these. */
    static const char *const placement[] = {"origin", "angle", NULL};
    const ScFgdDefinition *own = class->definition;
    ScObjectClass *made = sc_object_class_new();
    sc_text_set(&made->record.name, own->name);
    sc_text_set(&made->help, own->help);
    if (own->kind == SC_FGD_SOLID && strstr(own->name, "trigger") != NULL)
        made->role = SC_OBJECT_TRIGGER;
    else if (g_str_equal(own->name, "info_player_start"))
        made->role = SC_OBJECT_PLAYER_START;
    if (class->colored != NULL)
        made->color = class->colored->color;
    if (class->sized != NULL)
        set_box(made, class->sized->size, units_per_cell);
    sc_text_set(&made->model, class->modelled != NULL ? class->modelled->model : NULL);
    made->properties = sc_record_list_new();
    for (guint i = 0; i < class->properties->len; i++) {
        const ScRecord *property = class->properties->pdata[i];
        if (own->kind == SC_FGD_SOLID || !g_strv_contains(placement, property->name))
            g_ptr_array_add(made->properties, sc_record_ref(property));
    }
    return SC_RECORD(made);
}

GPtrArray *sc_fgd_classes(const GPtrArray *definitions, float units_per_cell, GPtrArray *warnings,
                          GError **error)
{
    g_auto(Classes) classes = {g_new0(Class, definitions->len + 1), definitions->len};
    g_autoptr(GHashTable) last = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < classes.count; i++) {
        const ScFgdDefinition *definition = classes.all[i].definition = definitions->pdata[i];
        if (definition->kind != SC_FGD_BASE && !g_str_equal(definition->name, "worldspawn"))
            g_hash_table_insert(last, definition->name, &classes.all[i]);
    }
    link_bases(&classes, warnings);
    g_autoptr(GPtrArray) made = sc_record_list_new();
    for (guint i = 0; i < classes.count; i++) {
        Class *class = &classes.all[i];
        if (g_hash_table_lookup(last, class->definition->name) != class)
            continue;
        if (!resolve(&classes, class, 0, error))
            return NULL;
        g_ptr_array_add(made, make_class(class, units_per_cell));
        if (!sc_record_finish(made->pdata[made->len - 1], error)) {
            g_prefix_error(error, "%s: ", class->definition->place);
            return NULL;
        }
    }
    return g_steal_pointer(&made);
}
