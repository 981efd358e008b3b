#include "app/panels/piece-collision.h"

#include "app/fields/field.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"

#define TILES_KEY "sc-tiles"
#define PIECES_KEY "sc-pieces"

static guint hash_piece(gconstpointer mesh)
{
    return g_str_hash(sc_text(SC_RECORD(mesh)->name)) + ((const ScMesh *)mesh)->data.vertex_count;
}

/* A tile that was given other materials has a copy of its piece, which counts as that piece. */
static gboolean is_same_piece(gconstpointer first, gconstpointer second)
{
    const ScMesh *a = first;
    const ScMesh *b = second;
    return a == b ||
           (!(a->in_palette && b->in_palette) && g_strcmp0(a->record.name, b->record.name) == 0 &&
            g_bytes_equal(a->positions, b->positions));
}

static void refresh(GtkWidget *section)
{
    ScSubject *tiles = g_object_get_data(G_OBJECT(section), TILES_KEY);
    ScSubject *pieces = g_object_get_data(G_OBJECT(section), PIECES_KEY);
    const ScLevel *level = sc_workspace_level(sc_subject_workspace(tiles));
    const GPtrArray *records = sc_subject_records(tiles);
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) alike = g_hash_table_new(hash_piece, is_same_piece);
    for (guint i = 0; i < records->len; i++) {
        const ScTile *tile = sc_tile_cast(records->pdata[i]);
        const ScMesh *mesh = tile != NULL ? sc_level_mesh(level, tile->mesh) : NULL;
        if (mesh != NULL && g_hash_table_add(placed, (gpointer)mesh))
            g_hash_table_add(alike, (gpointer)mesh);
    }
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_MESH)); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        if (g_hash_table_contains(placed, walk.record) || g_hash_table_contains(alike, walk.record))
            g_array_append_val(keys, key);
    }
    if (keys->len == 0)
        return;
    sc_subject_set_keys(pieces, (const ScKey *)keys->data, keys->len);
    if (gtk_widget_get_first_child(section) == NULL)
        gtk_box_append(GTK_BOX(section), sc_field_new(pieces, "collision"));
}

GtkWidget *sc_piece_collision_new(ScSubject *tiles)
{
    GtkWidget *section = sc_column_new();
    gtk_widget_set_name(section, "piece-collision");
    g_object_set_data_full(G_OBJECT(section), TILES_KEY, g_object_ref(tiles), g_object_unref);
    g_object_set_data_full(G_OBJECT(section), PIECES_KEY,
                           sc_subject_new(sc_subject_workspace(tiles)), g_object_unref);
    sc_refresh_with(section, refresh);
    sc_refresh_on(section, G_OBJECT(tiles), "changed");
    return section;
}
