#include "editor/exchange/prefab-file.h"

#include "editor/edits/extract.h"
#include "editor/edits/level-settings.h"
#include "editor/edits/prefabs.h"
#include "editor/files/level-file.h"
#include "model/file/disk.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

static bool belongs_to_level(const ScRecord *record)
{
    const ScZone *zone = sc_zone_cast(record);
    const ScLight *light = sc_light_cast(record);
    return (zone != NULL && zone->start) || (light != NULL && light->type == SC_LIGHT_DIRECTIONAL);
}

/* Drops what ties a record to its level, or to other files. */
static void cut_ties(ScEdit *edit, const ScRecord *record)
{
    if (record->kind == SC_KIND_IMPORT || record->kind == SC_KIND_LAYER ||
        belongs_to_level(record)) {
        sc_edit_remove(edit, sc_record_key(record));
        return;
    }
    ScRecord *copy = sc_edit_change(edit, record);
    copy->import = copy->layer = SC_NO_ID;
    sc_text_set(&copy->part, NULL);
    const ScProperty *source = sc_record_property(record->kind, "source");
    if (source != NULL)
        sc_property_release(source, copy);
    if (record->kind == SC_KIND_MESH)
        ((ScMesh *)copy)->in_palette = false;
}

ScLevel *sc_prefab_file_new(const ScLevel *level, const ScGroup *group, const char *name,
                            GError **error)
{
    const ScKey key = sc_record_key(&group->placed.record);
    g_autoptr(GArray) keys = sc_level_with_members(level, &key, 1);
    g_autoptr(ScLevel) file = sc_level_extract(level, keys);
    g_autoptr(ScEdit) edit = sc_edit_new(file, "");
    ScGroup *root = NULL;
    const ScKinds listed = SC_SHARED_KINDS | SC_NODE_KINDS;
    for (ScWalk walk = sc_level_walk(file, listed); sc_walk_next(&walk);) {
        if (walk.record->original == SC_NO_ID)
            cut_ties(edit, walk.record);
        if (walk.record->kind == SC_KIND_GROUP && walk.record->parent == SC_NO_ID)
            root = SC_EDIT(ScGroup, edit, walk.record);
    }
    g_assert(root != NULL);
    root->placed.transform = sc_prefab_rest_transform(level, group);
    root->placed.hidden = root->placed.locked = false;
    sc_text_set(&root->placed.record.name, name);
    if (!sc_edit_apply(edit, file, error))
        return NULL;
    g_autoptr(ScEdit) growth = sc_edit_new(file, "");
    sc_edit_grow_grid(growth, sc_level_bounds(file));
    return sc_edit_apply(growth, file, error) ? g_steal_pointer(&file) : NULL;
}

static const ScGroup *only_group(const ScLevel *level, GError **error)
{
    const ScRecord *only = NULL;
    guint count = 0;
    for (ScWalk walk = sc_level_walk(level, SC_NODE_KINDS); sc_walk_next(&walk);) {
        if (walk.record->parent == SC_NO_ID && !belongs_to_level(walk.record)) {
            only = walk.record;
            count++;
        }
    }
    if (count == 1 && only->kind == SC_KIND_GROUP)
        return sc_group_cast(only);
    g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                        _("it is not a prefab, which holds one group and nothing beside it. Open "
                          "it, select a group, and choose Save as Prefab"));
    return NULL;
}

ScLevel *sc_prefab_file_open(const char *path, GError **error)
{
    /* Reading a device or a pipe would never end. */
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, _("it is not a regular file"));
        sc_prefix_path(error, path);
        return NULL;
    }
    g_autoptr(GBytes) json = sc_disk_read(path, error);
    if (json == NULL)
        return NULL;
    g_autoptr(ScLevel) level = sc_level_open_bytes(json, error);
    const ScGroup *group = level != NULL ? only_group(level, error) : NULL;
    g_autofree char *name = sc_path_stem(path);
    ScLevel *file = group != NULL ? sc_prefab_file_new(level, group, name, error) : NULL;
    if (file == NULL)
        sc_prefix_path(error, path);
    return file;
}
