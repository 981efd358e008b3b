/* Links that lead nowhere, and values that are not of their types. */
#include "editor/edits/targets.h"
#include "editor/problems/problems-private.h"

#include <glib/gi18n.h>

static const char *title_of_key(const ScLevel *level, const ScRecord *node, const char *key)
{
    const ScClassProperty *property = sc_object_class_property(sc_class_of(level, node), key);
    return property != NULL ? sc_class_property_title(property) : key;
}

static bool is_left_out(const ScLink *link)
{
    bool all = !link->source->excluded;
    for (guint i = 0; all && i < link->targets->len; i++)
        all = SC_RECORD(link->targets->pdata[i])->excluded;
    return all;
}

static void find_broken(const ScLevel *level, ScProblemSearch *search)
{
    g_autoptr(ScLinkIndex) index = sc_link_index_new(level);
    g_autoptr(GArray) links = sc_link_index_all(index);
    for (guint i = 0; i < links->len; i++) {
        const ScLink *link = &g_array_index(links, ScLink, i);
        const char *title = title_of_key(level, link->source, link->key);
        if (link->targets == NULL)
            sc_report(search, link->source,
                      _("its link “%s” leads to “%s”, and nothing is called that"), title,
                      link->value)
                ->fix_label = _("Clear the Link");
        else if (is_left_out(link))
            sc_report(search, link->source,
                      _("its link “%s” leads to a layer that is not exported"), title);
    }
}

static void fix_broken(ScEdit *edit, const ScProblem *problem)
{
    const ScLevel *level = sc_edit_level(edit);
    const ScRecord *node = sc_level_find(level, g_array_index(problem->causes, ScKey, 0));
    g_autoptr(ScLinkIndex) index = sc_link_index_new(level);
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(ScLink));
    sc_link_index_collect(index, node, links);
    for (guint i = 0; i < links->len; i++) {
        const ScLink *link = &g_array_index(links, ScLink, i);
        if (link->targets == NULL)
            sc_edit_clear_link(edit, node, link->key);
    }
}

const ScProblemRule sc_rule_link_broken = {"link-broken", SC_SEVERITY_WARNING, find_broken,
                                           fix_broken};

/* Maps have fractions under many a key that their FGD calls an integer, and games read them. */
static bool check_value(const ScClassProperty *property, const char *text, GError **error)
{
    ScClassProperty lenient = *property;
    lenient.type = property->type == SC_CLASS_INTEGER ? SC_CLASS_NUMBER : property->type;
    return text == NULL || sc_class_value_check(&lenient, text, error);
}

static void find_invalid(const ScLevel *level, ScProblemSearch *search)
{
    for (ScWalk walk = sc_level_walk(level, SC_CLASSED_KINDS); sc_walk_next(&walk);) {
        GVariant *own = walk.record->original == SC_NO_ID ? sc_properties_of(walk.record) : NULL;
        const GPtrArray *declared =
            own != NULL ? sc_class_of(level, walk.record)->properties : NULL;
        for (guint i = 0; declared != NULL && i < declared->len; i++) {
            const ScClassProperty *property = declared->pdata[i];
            g_autoptr(GError) error = NULL;
            if (!check_value(property, sc_text_map_get(own, property->record.name), &error))
                sc_report(search, walk.record, _("its property “%s” is wrong: %s"),
                          sc_class_property_title(property), error->message)
                    ->fix_label = _("Use the Default");
        }
    }
}

static void fix_invalid(ScEdit *edit, const ScProblem *problem)
{
    ScRecord *node = sc_edit_cause(edit, problem);
    const GPtrArray *declared = sc_class_of(sc_edit_level(edit), node)->properties;
    for (guint i = 0; i < sc_record_list_length(declared); i++) {
        const ScClassProperty *property = declared->pdata[i];
        const char *key = property->record.name;
        if (!check_value(property, sc_text_map_get(sc_properties_of(node), key), NULL))
            sc_text_map_set(sc_properties_field(node), key, NULL);
    }
}

const ScProblemRule sc_rule_property_invalid = {"property-invalid", SC_SEVERITY_WARNING,
                                                find_invalid, fix_invalid};
