#include "editor/edits/targets.h"

#include "model/level/hierarchy.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

/* The target names that are in use, and the last number that each stem was given. */
typedef struct {
    GHashTable *taken, *reached;
} Names;

static void clear_names(Names *names)
{
    g_hash_table_unref(names->taken);
    g_hash_table_unref(names->reached);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Names, clear_names)

static GHashTable *new_texts(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static GArray *new_links(void)
{
    return g_array_new(FALSE, FALSE, sizeof(ScLink));
}

static void note_target_names(GHashTable *names, ScWalk walk)
{
    while (sc_walk_next(&walk)) {
        if (walk.record->original == SC_NO_ID && sc_target_name_of(walk.record) != NULL)
            g_hash_table_add(names, g_strdup(sc_target_name_of(walk.record)));
    }
}

/* A broken link holds on to its name too, or it would come to lead to something else. */
static Names names_in(const ScLevel *level)
{
    const Names names = {new_texts(), new_texts()};
    note_target_names(names.taken, sc_level_walk_all(level, SC_LINKABLE_KINDS));
    g_autoptr(GArray) links = new_links();
    for (ScWalk walk = sc_level_walk_all(level, SC_CLASSED_KINDS); sc_walk_next(&walk);)
        sc_node_links(sc_level_profile(level), walk.record, links);
    for (guint i = 0; i < links->len; i++) {
        const char *value = g_array_index(links, ScLink, i).value;
        g_hash_table_add(names.taken, g_strdup(value));
        g_hash_table_add(names.taken, g_strndup(value, strcspn(value, "/")));
    }
    return names;
}

/* `wanted`, or else that with another number at its end. It belongs to `names`. */
static const char *free_name(const Names *names, const char *wanted)
{
    size_t length = strlen(wanted);
    while (length > 0 && g_ascii_isdigit(wanted[length - 1]))
        length--;
    char *stem = g_strdelimit(g_strndup(wanted, length), "/", '_');
    guint number = MAX(GPOINTER_TO_UINT(g_hash_table_lookup(names->reached, stem)), 1);
    char *name = g_strconcat(stem, wanted + length, NULL);
    while (g_hash_table_contains(names->taken, name)) {
        g_free(name);
        name = g_strdup_printf("%s%u", stem, ++number);
    }
    g_hash_table_insert(names->reached, stem, GUINT_TO_POINTER(number));
    g_hash_table_add(names->taken, name);
    return name;
}

/* In lower-case ASCII letters, digits and underscores, which suit any game's code. */
static char *name_for(const ScLevel *level, const ScRecord *node)
{
    g_autofree char *title = sc_record_title(level, node);
    g_autofree char *plain = g_str_to_ascii(title, "C");
    GString *name = g_string_new(NULL);
    bool gap = false;
    for (const char *each = plain; *each != '\0'; each++) {
        if (g_ascii_isalnum(*each))
            g_string_append_printf(name, gap && name->len > 0 ? "_%c" : "%c",
                                   g_ascii_tolower(*each));
        gap = !g_ascii_isalnum(*each);
    }
    if (!g_ascii_isalpha(name->str[0]))
        g_string_prepend(name, "target");
    return g_string_free(name, FALSE);
}

static const ScRecord *owner_of(const ScLevel *level, const ScRecord *node)
{
    return sc_level_find(level, (ScKey){SC_KIND_GROUP, node->owner});
}

/* Whether a link of `source` reaches `node` by its name alone. */
static bool is_in_scope(const ScLevel *level, const ScRecord *source, const ScRecord *node)
{
    while (source != NULL && source->owner != node->owner)
        source = owner_of(level, source);
    return source != NULL;
}

/* Names the target and the linked copies on the way to it, and returns the path. */
static char *lay_path(ScEdit *edit, const Names *names, const ScRecord *source,
                      const ScRecord *target)
{
    const ScLevel *level = sc_edit_level(edit);
    GString *path = g_string_new(NULL);
    for (const ScRecord *node = target;; node = owner_of(level, node)) {
        if (sc_target_name_of(sc_edit_find(edit, sc_record_key(node))) == NULL) {
            g_autofree char *wanted = name_for(level, node);
            sc_set_target_name(sc_edit_change(edit, node), free_name(names, wanted));
        }
        g_string_prepend(path, path->len > 0 ? "/" : "");
        g_string_prepend(path, sc_target_name_of(sc_edit_find(edit, sc_record_key(node))));
        if (is_in_scope(level, source, node))
            return g_string_free(path, FALSE);
    }
}

static bool is_same_node(const ScRecord *a, const ScRecord *b)
{
    return a->kind == b->kind && sc_record_number(a) == sc_record_number(b);
}

static bool leads_to(const ScLink *link, const ScRecord *node)
{
    for (guint i = 0; i < sc_record_list_length(link->targets); i++) {
        if (is_same_node(link->targets->pdata[i], node))
            return true;
    }
    return false;
}

/* Gives `target` the name of `other`. */
static bool join_targets(ScEdit *edit, const ScLinkIndex *index, const ScRecord *other,
                         const ScRecord *target, GError **error)
{
    if (target->owner != other->owner)
        return sc_fail(error, SC_ERROR_INVALID,
                       _("The targets of one link must be in the same linked copy, or in none"));
    if (g_strcmp0(sc_target_name_of(target), sc_target_name_of(other)) == 0)
        return true;
    g_autoptr(GArray) links = sc_link_index_all(index);
    for (guint i = 0; i < links->len; i++) {
        const ScLink *link = &g_array_index(links, ScLink, i);
        if (!leads_to(link, target))
            continue;
        g_autofree char *title = sc_record_title(sc_edit_level(edit), link->source);
        return sc_fail(error, SC_ERROR_INVALID,
                       _("“%s” links to this already, and it can have only one target name"),
                       title);
    }
    sc_set_target_name(sc_edit_change(edit, target), sc_target_name_of(other));
    return true;
}

/* The first node that the link leads to now, or NULL. */
static const ScRecord *present_target(const ScLinkIndex *index, const ScRecord *source,
                                      const char *key)
{
    g_autoptr(GArray) links = new_links();
    sc_link_index_collect(index, source, links);
    for (guint i = 0; i < links->len; i++) {
        const ScLink *link = &g_array_index(links, ScLink, i);
        if (link->targets != NULL && g_str_equal(link->key, key))
            return link->targets->pdata[0];
    }
    return NULL;
}

/* Appends a value for each source; NULL for what has no properties. */
static bool name_target(ScEdit *edit, const ScKey *sources, guint count, const char *key,
                        const ScRecord *target, bool add, GPtrArray *values, GError **error)
{
    const ScLevel *level = sc_edit_level(edit);
    g_autoptr(ScLinkIndex) index = sc_link_index_new(level);
    g_auto(Names) names = names_in(level);
    for (guint i = 0; i < count; i++) {
        const ScRecord *source = sc_level_find(level, sources[i]);
        const bool links = source != NULL && sc_is_classed(source);
        const ScRecord *other = links && add ? present_target(index, source, key) : NULL;
        if (other != NULL && !join_targets(edit, index, other, target, error))
            return false;
        add = add && other == NULL;
        g_ptr_array_add(values, links ? lay_path(edit, &names, source, target) : NULL);
    }
    return true;
}

/* In two edits, since a source and the target may be instances of one node. */
bool sc_link_nodes(ScDocument *document, const ScKey *sources, guint count, const char *key,
                   ScKey target, bool add, GError **error)
{
    const ScLevel *level = sc_document_level(document);
    if (!(SC_KIND_BIT(target.kind) & SC_LINKABLE_KINDS) || sc_level_find(level, target) == NULL)
        return sc_fail(error, SC_ERROR_INVALID, _("A link cannot lead to this"));
    const ScTransaction transaction = sc_document_begin(document, _("Link"));
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(ScEdit) naming = sc_document_edit(document, _("Link"));
    if (!name_target(naming, sources, count, key, sc_level_find(level, target), add, values,
                     error) ||
        !sc_document_apply(document, g_steal_pointer(&naming), error))
        return sc_document_end(document, transaction, false);
    ScEdit *edit = sc_document_edit(document, _("Link"));
    for (guint i = 0; i < count; i++) {
        if (values->pdata[i] != NULL)
            sc_edit_set_property(edit, sc_level_find(level, sources[i]), key, values->pdata[i]);
    }
    return sc_document_end(document, transaction, sc_document_apply(document, edit, error));
}

static void set_value(ScEdit *edit, const ScRecord *node, const char *key, const char *value)
{
    sc_text_map_set(sc_properties_field(sc_edit_change(edit, node)), key, value);
}

/* A link to several follows once the last of them is renamed. */
static bool is_left_behind(const ScEdit *edit, const ScLink *link, const ScRecord *node,
                           const char *old)
{
    for (guint i = 0; i < link->targets->len; i++) {
        const ScRecord *target = link->targets->pdata[i];
        if (!is_same_node(target, node) &&
            g_strcmp0(sc_target_name_of(sc_edit_find(edit, sc_record_key(target))), old) == 0)
            return false;
    }
    return true;
}

static void follow_target_name(ScEdit *edit, const ScRecord *node, const char *old,
                               const char *name)
{
    g_autoptr(ScLinkIndex) index = sc_link_index_new(sc_edit_level(edit));
    g_autoptr(GArray) links = sc_link_index_all(index);
    for (guint i = 0; i < links->len; i++) {
        const ScLink *link = &g_array_index(links, ScLink, i);
        if (!leads_to(link, node) || !g_str_has_suffix(link->value, old) ||
            !is_left_behind(edit, link, node, old))
            continue;
        g_autofree char *value =
            g_strdup_printf("%.*s%s", (int)(strlen(link->value) - strlen(old)), link->value, name);
        set_value(edit, link->source, link->key, value);
    }
}

void sc_edit_set_property(ScEdit *edit, const ScRecord *node, const char *key, const char *value)
{
    const char *old = sc_target_name_of(node);
    if (g_str_equal(key, SC_TARGET_NAME_KEY) && old != NULL && sc_text(value)[0] != '\0')
        follow_target_name(edit, node, old, value);
    set_value(edit, node, key, value);
}

/* An empty value is needed to override a default. */
void sc_edit_clear_link(ScEdit *edit, const ScRecord *node, const char *key)
{
    const ScClassProperty *property =
        sc_object_class_property(sc_class_of(sc_edit_level(edit), node), key);
    set_value(edit, node, key, property != NULL && property->fallback != NULL ? "" : NULL);
}

/* `renamed` maps target names to new ones. */
static char *renamed_path(GHashTable *renamed, const char *path, int depth)
{
    if (g_hash_table_contains(renamed, path))
        return g_strdup(g_hash_table_lookup(renamed, path));
    for (const char *slash = strchr(path, '/'); slash != NULL && depth++ < SC_MAX_GROUP_DEPTH;
         slash = strchr(slash + 1, '/')) {
        g_autofree char *step = g_strndup(path, slash - path);
        if (!g_hash_table_contains(renamed, step))
            continue;
        g_autofree char *rest = renamed_path(renamed, slash + 1, depth);
        return g_strconcat(g_hash_table_lookup(renamed, step), "/", rest, NULL);
    }
    return g_strdup(path);
}

/* Returns the old target names with the new ones, which belong to `names`. */
static GHashTable *rename_copies(ScEdit *edit, const GPtrArray *copies, const Names *names,
                                 ScId destination)
{
    const ScLevel *level = sc_edit_level(edit);
    const ScRecord *group =
        sc_level_find(level, (ScKey){SC_KIND_GROUP, sc_level_original_group(level, destination)});
    g_autoptr(GHashTable) present = new_texts();
    note_target_names(present, (group != NULL && group->in_prefab
                                    ? sc_level_walk_all
                                    : sc_level_walk)(level, SC_LINKABLE_KINDS));
    for (guint i = 0; i < copies->len; i++)
        g_hash_table_add(names->taken, g_strdup(sc_text(sc_target_name_of(copies->pdata[i]))));
    GHashTable *renamed = new_texts();
    for (guint i = 0; i < copies->len; i++) {
        const char *name = sc_text(sc_target_name_of(copies->pdata[i]));
        g_autofree char *first_step = g_strndup(name, strcspn(name, "/"));
        if (!g_hash_table_contains(present, name) && !g_hash_table_contains(present, first_step))
            continue;
        if (!g_hash_table_contains(renamed, name))
            g_hash_table_insert(renamed, g_strdup(name), (gpointer)free_name(names, name));
        sc_set_target_name(copies->pdata[i], g_hash_table_lookup(renamed, name));
    }
    return renamed;
}

void sc_edit_separate_links(ScEdit *edit, const GArray *keys, ScId destination)
{
    g_autoptr(GPtrArray) copies = g_ptr_array_new();
    bool any_named = false;
    for (guint i = 0; i < keys->len; i++) {
        ScRecord *copy = sc_edit_change(edit, sc_edit_find(edit, g_array_index(keys, ScKey, i)));
        any_named = any_named || sc_target_name_of(copy) != NULL;
        g_ptr_array_add(copies, copy);
    }
    if (!any_named)
        return;
    g_auto(Names) names = names_in(sc_edit_level(edit));
    g_autoptr(GHashTable) renamed = rename_copies(edit, copies, &names, destination);
    const ScProfile *profile = sc_profile_cast(sc_edit_find(edit, (ScKey){SC_KIND_PROFILE}));
    for (guint i = 0; i < copies->len; i++) {
        /* The links point into this, while the copy changes. */
        g_autoptr(ScRecord) before = sc_record_copy(copies->pdata[i]);
        g_autoptr(GArray) links = new_links();
        sc_node_links(profile, before, links);
        for (guint each = 0; each < links->len; each++) {
            const ScLink *link = &g_array_index(links, ScLink, each);
            g_autofree char *value = renamed_path(renamed, link->value, 0);
            if (!g_str_equal(value, link->value))
                sc_text_map_set(sc_properties_field(copies->pdata[i]), link->key, value);
        }
    }
}

static bool is_in_one_of(GHashTable *groups, const ScRecord *node)
{
    return g_hash_table_contains(groups, GUINT_TO_POINTER(node->owner));
}

/* `name` with the steps through those of `groups` that `node` is in. */
static char *flattened(const ScLevel *level, GHashTable *groups, const ScRecord *node,
                       const char *name)
{
    GString *path = g_string_new(name);
    for (; is_in_one_of(groups, node); node = owner_of(level, node))
        sc_prepend_link_step(path, owner_of(level, node));
    return g_string_free(path, FALSE);
}

void sc_flatten_links(const ScLevel *level, const ScLinkIndex *index, GHashTable *groups,
                      const ScRecord *instance, ScRecord *copy)
{
    if (!is_in_one_of(groups, instance))
        return;
    if (sc_target_name_of(instance) != NULL) {
        g_autofree char *name = flattened(level, groups, instance, sc_target_name_of(instance));
        sc_set_target_name(copy, name);
    }
    g_autoptr(GArray) links = new_links();
    sc_node_links(sc_level_profile(level), instance, links);
    for (guint i = 0; i < links->len; i++) {
        const ScLink *link = &g_array_index(links, ScLink, i);
        const ScRecord *node = instance;
        while (is_in_one_of(groups, node) &&
               !sc_link_index_find_in(index, node->owner, link->value))
            node = owner_of(level, node);
        g_autofree char *value = flattened(level, groups, node, link->value);
        if (!g_str_equal(value, link->value))
            sc_text_map_set(sc_properties_field(copy), link->key, value);
    }
}

void sc_edit_lead_links_into(ScEdit *edit, const ScGroup *group)
{
    const ScLevel *level = sc_edit_level(edit);
    const ScRecord *record = &group->placed.record;
    g_autoptr(ScLinkIndex) index = sc_link_index_new(level);
    g_autoptr(GArray) links = sc_link_index_all(index);
    g_auto(Names) names = names_in(level);
    for (guint i = 0; i < links->len; i++) {
        const ScLink *link = &g_array_index(links, ScLink, i);
        bool all_inside =
            link->targets != NULL && !sc_level_is_inside(level, link->source, record->id);
        for (guint each = 0; all_inside && each < link->targets->len; each++)
            all_inside = sc_level_is_inside(level, link->targets->pdata[each], record->id);
        if (!all_inside)
            continue;
        g_autofree char *step = lay_path(edit, &names, link->source, record);
        g_autofree char *value = g_strconcat(step, "/", link->value, NULL);
        set_value(edit, link->source, link->key, value);
    }
}
