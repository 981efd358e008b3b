#include "app/panels/thumbnails.h"

#include "model/geometry/mesh-builder.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"
#include "render/driver.h"
#include "render/thumbnail.h"

/* Twice the size on screen, which smooths the edges and serves a scale of 2. */
#define SIDE 144
#define MICROSECONDS_AT_A_TIME 25000
/* A GPU takes a moment to come back from a reset. */
#define RESTART_MS 250

struct _ScThumbnails {
    GObject parent;
    ScDocument *document;
    GHashTable *pictures; /* a packed key to its GdkTexture, or to NULL for nothing to show */
    GQueue wanted;        /* packed keys */
    guint prefab_nodes;   /* how many the level had at the last change */
    guint idle;
    bool tried_gl;
    GdkGLContext *context;
    ScRenderer *renderer;
};

G_DEFINE_FINAL_TYPE(ScThumbnails, sc_thumbnails, G_TYPE_OBJECT)

static void drop_gl(ScThumbnails *thumbnails)
{
    if (thumbnails->renderer != NULL) {
        gdk_gl_context_make_current(thumbnails->context);
        g_clear_pointer(&thumbnails->renderer, sc_renderer_free);
        gdk_gl_context_clear_current();
    }
    g_clear_object(&thumbnails->context);
    thumbnails->tried_gl = false;
}

static void finalize(GObject *object)
{
    ScThumbnails *thumbnails = SC_THUMBNAILS(object);
    g_clear_handle_id(&thumbnails->idle, g_source_remove);
    drop_gl(thumbnails);
    g_queue_clear(&thumbnails->wanted);
    g_hash_table_unref(thumbnails->pictures);
    g_object_unref(thumbnails->document);
    G_OBJECT_CLASS(sc_thumbnails_parent_class)->finalize(object);
}

static void sc_thumbnails_class_init(ScThumbnailsClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("changed", SC_TYPE_THUMBNAILS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void free_picture(gpointer picture)
{
    g_clear_object(&picture);
}

static void sc_thumbnails_init(ScThumbnails *thumbnails)
{
    thumbnails->pictures = g_hash_table_new_full(NULL, NULL, NULL, free_picture);
}

/* A context and a renderer of its own leave the viewport's buffers alone. The viewport is also
 * what tells the user when there is no GL. */
static bool make_current(ScThumbnails *thumbnails)
{
    if (!thumbnails->tried_gl) {
        thumbnails->tried_gl = true;
        thumbnails->context = gdk_display_create_gl_context(gdk_display_get_default(), NULL);
        if (thumbnails->context == NULL || !gdk_gl_context_realize(thumbnails->context, NULL))
            return false;
        gdk_gl_context_make_current(thumbnails->context);
        thumbnails->renderer = sc_renderer_new(NULL);
    }
    if (thumbnails->renderer != NULL)
        gdk_gl_context_make_current(thumbnails->context);
    return thumbnails->renderer != NULL;
}

/* The id, and in the lowest bit whether it is a prefab's. */
static gpointer pack(ScKey key)
{
    return GUINT_TO_POINTER(key.id << 1U | (key.kind == SC_KIND_GROUP));
}

static ScKey unpack(gpointer packed)
{
    const guint number = GPOINTER_TO_UINT(packed);
    return (ScKey){number & 1U ? SC_KIND_GROUP : SC_KIND_MESH, number >> 1U};
}

/* A reference to the mesh itself, or all that a prefab shows as one mesh. NULL for nothing. */
static ScRecord *mesh_to_draw(const ScLevel *level, const ScRecord *record)
{
    if (sc_group_cast(record) == NULL)
        return record != NULL ? sc_record_ref(record) : NULL;
    g_autoptr(GPtrArray) members = sc_level_members(level, sc_group_cast(record));
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (guint i = 0; i < members->len; i++) {
        const ScMesh *mesh = sc_level_mesh_of(level, members->pdata[i]);
        const ScPlaced *placed = sc_placed_cast(members->pdata[i]);
        if (mesh != NULL && sc_placed_is_in_view(placed))
            sc_mesh_builder_add_mesh(builder, mesh, &placed->matrix);
    }
    g_autoptr(ScRecord) whole = SC_RECORD(sc_mesh_builder_build(builder));
    whole->id = sc_level_free_id(level, SC_KIND_MESH);
    return sc_record_finish(whole, NULL) ? g_steal_pointer(&whole) : NULL;
}

/* False if the context was lost meanwhile. */
static bool draw(ScThumbnails *thumbnails, gpointer key)
{
    const ScLevel *level = sc_document_level(thumbnails->document);
    g_autoptr(ScRecord) shown = mesh_to_draw(level, sc_level_find(level, unpack(key)));
    const ScMesh *mesh = sc_mesh_cast(shown);
    if (mesh == NULL)
        g_hash_table_insert(thumbnails->pictures, key, NULL);
    if (mesh == NULL || !make_current(thumbnails))
        return true;
    g_autoptr(GBytes) pixels = sc_thumbnail_draw(thumbnails->renderer, level, mesh, SIDE, NULL);
    if (sc_driver_lost_context())
        return false;
    if (pixels == NULL)
        return true;
    GdkTexture *picture = gdk_memory_texture_new(SIDE, SIDE, GDK_MEMORY_R8G8B8A8_PREMULTIPLIED,
                                                 pixels, SIDE * sizeof(ScRgba));
    g_hash_table_insert(thumbnails->pictures, key, picture);
    g_signal_emit_by_name(thumbnails, "changed");
    return true;
}

/* Several in one go, since the window is drawn again after each go. */
static gboolean draw_some(gpointer data)
{
    ScThumbnails *thumbnails = data;
    const gint64 until = g_get_monotonic_time() + MICROSECONDS_AT_A_TIME;
    while (!g_queue_is_empty(&thumbnails->wanted) && g_get_monotonic_time() < until) {
        if (!draw(thumbnails, g_queue_peek_head(&thumbnails->wanted))) {
            drop_gl(thumbnails);
            thumbnails->idle = g_timeout_add(RESTART_MS, draw_some, thumbnails);
            return G_SOURCE_REMOVE;
        }
        g_queue_pop_head(&thumbnails->wanted);
    }
    if (!g_queue_is_empty(&thumbnails->wanted))
        return G_SOURCE_CONTINUE;
    thumbnails->idle = 0;
    return G_SOURCE_REMOVE;
}

GdkTexture *sc_thumbnails_get(ScThumbnails *thumbnails, ScKey key)
{
    gpointer picture = NULL;
    if (g_hash_table_lookup_extended(thumbnails->pictures, pack(key), NULL, &picture) ||
        g_queue_find(&thumbnails->wanted, pack(key)) != NULL)
        return picture;
    g_queue_push_tail(&thumbnails->wanted, pack(key));
    if (thumbnails->idle == 0)
        thumbnails->idle = g_idle_add(draw_some, thumbnails);
    return NULL;
}

static bool uses_material(const ScMesh *mesh, ScId material)
{
    for (ScMeshRun run = {0}; mesh != NULL && sc_mesh_next_run(mesh, &run);) {
        if (run.material == material)
            return true;
    }
    return false;
}

static void forget_users(ScThumbnails *thumbnails, ScId material)
{
    const ScLevel *level = sc_document_level(thumbnails->document);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_MESH)); sc_walk_next(&walk);) {
        if (uses_material(sc_mesh_cast(walk.record), material))
            g_hash_table_remove(thumbnails->pictures, pack(sc_record_key(walk.record)));
    }
}

static void forget_textured(ScThumbnails *thumbnails, ScId texture)
{
    const ScLevel *level = sc_document_level(thumbnails->document);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_MATERIAL)); sc_walk_next(&walk);) {
        if (sc_material_cast(walk.record)->texture == texture)
            forget_users(thumbnails, walk.record->id);
    }
}

static gboolean is_of_prefab(gpointer key, gpointer picture, gpointer unused)
{
    return unpack(key).kind == SC_KIND_GROUP;
}

/* What was removed cannot be asked whether it was in a prefab, but the count tells. */
static bool prefabs_changed(ScThumbnails *thumbnails, const ScChange *change)
{
    const ScLevel *level = sc_document_level(thumbnails->document);
    guint count = 0;
    for (ScKind kind = SC_KIND_GROUP; kind < SC_LEVEL_KIND_COUNT; kind++)
        count += sc_level_count(level, kind) - sc_level_count_placed(level, kind);
    bool changed = count != thumbnails->prefab_nodes;
    thumbnails->prefab_nodes = count;
    for (guint i = 0; count > 0 && !changed && i < change->key_count; i++) {
        const ScRecord *record = sc_level_find(level, change->keys[i]);
        changed = record != NULL && record->in_prefab;
    }
    return changed;
}

/* Others change on each step of a drag: those of a path's ribbon. */
static bool changes_mesh_of_prefab(const ScLevel *level, const ScChange *change)
{
    const ScKinds kinds = change->kinds & SC_KIND_BIT(SC_KIND_MESH) ? SC_PLACED_KINDS : 0;
    for (ScWalk walk = sc_level_walk_all(level, kinds); sc_walk_next(&walk);) {
        const ScMesh *mesh =
            walk.record->in_prefab ? sc_level_base_mesh_of(level, walk.record) : NULL;
        for (guint i = 0; mesh != NULL && i < change->key_count; i++) {
            if (sc_key_equal(change->keys[i], sc_record_key(&mesh->record)))
                return true;
        }
    }
    return false;
}

static void on_level_changed(ScThumbnails *thumbnails, const ScChange *change)
{
    const ScKinds drawn_with = SC_KIND_BIT(SC_KIND_MATERIAL) | SC_KIND_BIT(SC_KIND_TEXTURE);
    const bool prefabs = prefabs_changed(thumbnails, change) || (change->kinds & drawn_with) ||
                         changes_mesh_of_prefab(sc_document_level(thumbnails->document), change);
    if (!prefabs && !(change->kinds & SC_KIND_BIT(SC_KIND_MESH)))
        return;
    if (prefabs)
        g_hash_table_foreach_remove(thumbnails->pictures, is_of_prefab, NULL);
    if (change->key_count == 0)
        g_hash_table_remove_all(thumbnails->pictures);
    for (guint i = 0; i < change->key_count; i++) {
        const ScKey key = change->keys[i];
        if (key.kind == SC_KIND_MESH)
            g_hash_table_remove(thumbnails->pictures, pack(key));
        else if (key.kind == SC_KIND_MATERIAL)
            forget_users(thumbnails, key.id);
        else if (key.kind == SC_KIND_TEXTURE)
            forget_textured(thumbnails, key.id);
    }
    g_signal_emit_by_name(thumbnails, "changed");
}

ScThumbnails *sc_thumbnails_new(ScDocument *document)
{
    ScThumbnails *thumbnails = g_object_new(SC_TYPE_THUMBNAILS, NULL);
    thumbnails->document = g_object_ref(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_level_changed), thumbnails,
                            G_CONNECT_SWAPPED);
    return thumbnails;
}
