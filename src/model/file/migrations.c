#include "model/file/migrations.h"

/* A key that a game has put into a level is kept, so it must not be taken for a new one of ours. */
static void set_aside(json_object *owner, const char *keys, int version)
{
    g_auto(GStrv) list = g_strsplit(keys, " ", -1);
    for (GStrv key = list; json_object_is_type(owner, json_type_object) && *key != NULL; key++) {
        json_object *value = NULL;
        if (!json_object_object_get_ex(owner, *key, &value))
            continue;
        g_autoptr(GString) name = g_string_new(*key);
        do
            g_string_append_printf(name, "_v%d", version);
        while (json_object_object_get_ex(owner, name->str, NULL));
        json_object_object_add(owner, name->str, json_object_get(value));
        json_object_object_del(owner, *key);
    }
}

static void from_version_1(json_object *root)
{
    static const char *const new_keys[][2] = {
        {"tiles", "parent layer light_frozen splits"},
        {"brushes", "parent layer mirrored light_frozen splits paint_positions paint_indices "
                    "thickness turn points operation order keeps_hidden_faces faces"},
        {"objects", "parent layer"},
        {"lights", "parent layer"},
        {"zones", "parent layer size"},
    };
    set_aside(root, "groups layers", 1);
    set_aside(json_object_object_get(root, "settings"), "subdivide_budget subdivide_edge", 1);
    for (size_t i = 0; i < G_N_ELEMENTS(new_keys); i++) {
        json_object *list = json_object_object_get(root, new_keys[i][0]);
        const size_t count =
            json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
        for (size_t each = 0; each < count; each++)
            set_aside(json_object_array_get_idx(list, each), new_keys[i][1], 1);
    }
    /* Their light and paint are on the vertices of whole shapes. */
    json_object *brushes = json_object_object_get(root, "brushes");
    const size_t count =
        json_object_is_type(brushes, json_type_array) ? json_object_array_length(brushes) : 0;
    for (size_t i = 0; i < count; i++) {
        json_object *brush = json_object_array_get_idx(brushes, i);
        if (json_object_is_type(brush, json_type_object))
            json_object_object_add(brush, "keeps_hidden_faces", json_object_new_boolean(true));
    }
}

void sc_migrate(json_object *root, int version)
{
    /* Each step leads to the next version. */
    static void (*const steps[SC_FORMAT_VERSION])(json_object * root) = {[1] = from_version_1};
    for (; version < SC_FORMAT_VERSION; version++)
        steps[version](root);
}
