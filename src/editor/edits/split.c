#include "editor/edits/split.h"

#include "editor/edits/links.h"
#include "editor/edits/merge.h"
#include "model/colors/blend.h"
#include "model/geometry/mesh-builder.h"
#include "model/level/level-query.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

/* The triangles of a mesh that have one name. */
typedef struct {
    const char *name; /* belongs to the whole mesh */
    ScId mesh;
    GArray *vertices; /* ScBlend: each vertex of `mesh` in the whole */
} Part;

static const char *name_at(const ScMesh *mesh, guint index)
{
    return sc_text(SC_RECORD(mesh->parts->pdata[index])->name);
}

static bool can_split(const ScLevel *level, const ScRecord *record)
{
    const ScMesh *mesh = sc_tile_cast(record) != NULL ? sc_level_base_mesh_of(level, record) : NULL;
    for (guint i = 1; mesh != NULL && i < mesh->parts->len; i++) {
        if (!g_str_equal(name_at(mesh, i), name_at(mesh, 0)))
            return true;
    }
    return false;
}

bool sc_can_split_selection(const ScDocument *document)
{
    const ScLevel *level = sc_document_level(document);
    const ScSelection *selection = sc_document_selection(document);
    for (guint i = 0; i < sc_selection_count(selection); i++) {
        if (can_split(level, sc_level_find(level, sc_selection_keys(selection)[i])))
            return true;
    }
    return false;
}

static Part add_part(ScEdit *edit, const ScMesh *whole, const char *name)
{
    Part part = {name, SC_NO_ID, g_array_new(FALSE, FALSE, sizeof(ScBlend))};
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    g_autofree uint32_t *numbers = g_new0(uint32_t, whole->data.vertex_count); /* new index + 1 */
    const uint32_t *next = whole->data.indices;
    for (guint i = 0; i < whole->parts->len; i++) {
        const ScMeshPart *run = whole->parts->pdata[i];
        const uint32_t *corners = next;
        next += 3 * (size_t)run->triangles;
        for (; corners < next && g_str_equal(name_at(whole, i), name); corners += 3) {
            for (const uint32_t *corner = corners; corner < corners + 3; corner++) {
                if (numbers[*corner] != 0)
                    continue;
                numbers[*corner] =
                    1 + sc_mesh_builder_add_vertex(builder, sc_mesh_vertex(whole, *corner));
                const ScBlend same = sc_blend_of_vertex(*corner);
                g_array_append_val(part.vertices, same);
            }
            sc_mesh_builder_add_triangle(builder, run->material, numbers[corners[0]] - 1,
                                         numbers[corners[1]] - 1, numbers[corners[2]] - 1);
        }
    }
    ScMesh *mesh = sc_mesh_builder_build(builder);
    sc_text_set(&mesh->record.name, name);
    part.mesh = sc_edit_add_shared(edit, SC_RECORD(mesh));
    return part;
}

static void clear_part(gpointer data)
{
    g_array_unref(((Part *)data)->vertices);
}

/* Adds their meshes, unless the level has them from an earlier split. */
static GArray *add_parts(ScEdit *edit, const ScMesh *whole)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));
    g_array_set_clear_func(parts, clear_part);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < whole->parts->len; i++) {
        if (sc_mesh_part_cast(whole->parts->pdata[i])->triangles == 0 ||
            !g_hash_table_add(names, (gpointer)name_at(whole, i)))
            continue;
        const Part part = add_part(edit, whole, name_at(whole, i));
        g_array_append_val(parts, part);
    }
    return parts;
}

typedef struct {
    ScDocument *document;
    const ScLevel *before;
    GHashTable *parts;  /* a whole mesh to its GArray of Part */
    GHashTable *wholes; /* the id of each new tile to that of the tile that it was split from */
    GArray *groups;     /* ScKey */
} Split;

static void take_colors(ScTile *tile, const ScRecord *whole, const ScMesh *mesh, const Part *part)
{
    /* A mesh that is divided for light starts with the vertices of its base. */
    const ScMesh *divided = sc_tile_cast(whole)->divided;
    sc_record_copy_properties(whole, SC_RECORD(tile), SC_PROPERTY_PER_INSTANCE);
    sc_bytes_take(&tile->splits, NULL);
    sc_tile_blend_layers(tile, (divided != NULL ? divided : mesh)->data.vertex_count,
                         (const ScBlend *)part->vertices->data, part->vertices->len);
}

static void split_tile(const Split *split, ScEdit *edit, const ScRecord *whole)
{
    const ScMesh *mesh = sc_level_base_mesh_of(split->before, whole);
    if (!g_hash_table_contains(split->parts, mesh))
        g_hash_table_insert(split->parts, (gpointer)mesh, add_parts(edit, mesh));
    const GArray *parts = g_hash_table_lookup(split->parts, mesh);
    ScGroup *group = sc_group_new();
    const bool named = sc_text(whole->name)[0] != '\0';
    sc_text_set(&group->placed.record.name, named ? whole->name : mesh->record.name);
    group->placed.record.parent = whole->parent;
    group->placed.record.layer = whole->layer;
    group->placed.transform = sc_placed_cast(whole)->transform;
    group->placed.transform.scale = glms_vec3_one();
    const ScKey key = sc_edit_add(edit, SC_RECORD(group));
    g_array_append_val(split->groups, key);
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        ScRecord *tile = sc_record_copy(whole);
        sc_node_keep_own_switches(tile);
        sc_text_set(&tile->name, part->name);
        sc_text_set(&tile->part, NULL);
        tile->import = tile->layer = SC_NO_ID;
        tile->parent = key.id;
        ((ScTile *)tile)->mesh = part->mesh;
        take_colors((ScTile *)tile, whole, mesh, part);
        g_hash_table_insert(split->wholes, GUINT_TO_POINTER(sc_edit_add(edit, tile).id),
                            GUINT_TO_POINTER(whole->id));
    }
    sc_edit_remove(edit, sc_record_key(whole));
}

static gint64 instance_key(ScId parent, ScId original)
{
    return (gint64)((guint64)parent << 32U | original);
}

/* The parts in a linked copy start with the original's colours, so this gives them their own. */
static bool split_instance_colors(const Split *split, GError **error)
{
    const ScLevel *level = sc_document_level(split->document);
    const ScKinds tiles = SC_KIND_BIT(SC_KIND_TILE);
    g_autoptr(GHashTable) olds = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (ScWalk walk = sc_level_walk_all(split->before, tiles); sc_walk_next(&walk);) {
        const gint64 key = instance_key(walk.record->parent, walk.record->original);
        if (walk.record->original != SC_NO_ID)
            g_hash_table_insert(olds, g_memdup2(&key, sizeof key), SC_RECORD(walk.record));
    }
    ScEdit *edit = sc_edit_new(level, _("Split into Parts"));
    for (ScWalk walk = sc_level_walk_all(level, tiles); sc_walk_next(&walk);) {
        const ScId whole = GPOINTER_TO_UINT(
            g_hash_table_lookup(split->wholes, GUINT_TO_POINTER(walk.record->original)));
        if (whole == SC_NO_ID)
            continue;
        const ScRecord *group = sc_level_find(level, (ScKey){SC_KIND_GROUP, walk.record->parent});
        const gint64 key = instance_key(group->parent, whole);
        const ScRecord *old = g_hash_table_lookup(olds, &key);
        const ScMesh *mesh = sc_level_base_mesh_of(split->before, old);
        const GArray *parts = g_hash_table_lookup(split->parts, mesh);
        for (guint i = 0; i < parts->len; i++) {
            const Part *part = &g_array_index(parts, Part, i);
            if (part->mesh == sc_tile_cast(walk.record)->mesh)
                take_colors(SC_EDIT(ScTile, edit, walk.record), old, mesh, part);
        }
    }
    return sc_document_apply(split->document, edit, error);
}

bool sc_split_selection(ScDocument *document, GError **error)
{
    const ScSelection *selection = sc_document_selection(document);
    g_autoptr(ScLevel) before = sc_level_copy(sc_document_level(document));
    g_autoptr(GHashTable) parts =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) wholes = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(ScKey));
    const Split split = {document, before, parts, wholes, groups};
    const ScTransaction transaction = sc_document_begin(document, _("Split into Parts"));
    ScEdit *edit = sc_edit_new(sc_document_level(document), _("Split into Parts"));
    ScId shown_in = SC_NO_ID;
    for (guint i = 0; i < sc_selection_count(selection); i++) {
        const ScRecord *tile = sc_level_find(before, sc_selection_keys(selection)[i]);
        if (!can_split(before, tile))
            continue;
        shown_in = tile->parent;
        const ScKey key = {SC_KIND_TILE, sc_record_number(tile)};
        if (sc_edit_find(edit, key) != NULL)
            split_tile(&split, edit, sc_level_find(before, key));
    }
    if (!sc_document_end(document, transaction,
                         sc_document_apply(document, edit, error) &&
                             split_instance_colors(&split, error)))
        return false;
    if (groups->len > 0)
        sc_select_as_shown_in(document, shown_in, (const ScKey *)groups->data, groups->len);
    return true;
}
