#include "editor/spatial/pick-index.h"

#include "model/level/level-query.h"

/* What rounding may move a box by, as a share of its coordinates. */
#define ROUNDING 1e-6F

struct ScPickIndex {
    GArray *entries;         /* each holds references to its record and its mesh */
    GArray *spare;           /* empty; kept since fresh memory would cost more than the update */
    GPtrArray *meshes;       /* the last level's, with references */
    const ScRecord *profile; /* the same; its classes give objects their boxes */
};

/* The ids strictly between two. */
typedef struct {
    ScId after, before;
} IdRange;

static void release_entry(ScPickEntry *entry)
{
    sc_record_unref(&entry->placed->record);
    g_clear_pointer(&entry->mesh, sc_mesh_unref);
    g_clear_pointer(&entry->chunks, g_array_unref);
}

ScPickIndex *sc_pick_index_new(void)
{
    ScPickIndex *index = g_new(ScPickIndex, 1);
    *index = (ScPickIndex){g_array_new(FALSE, FALSE, sizeof(ScPickEntry)),
                           g_array_new(FALSE, FALSE, sizeof(ScPickEntry)), g_ptr_array_new()};
    return index;
}

void sc_pick_index_free(ScPickIndex *index)
{
    for (guint i = 0; i < index->entries->len; i++)
        release_entry(&g_array_index(index->entries, ScPickEntry, i));
    g_array_unref(index->entries);
    g_array_unref(index->spare);
    for (guint i = 0; i < index->meshes->len; i++)
        sc_record_unref(index->meshes->pdata[i]);
    g_ptr_array_unref(index->meshes);
    sc_record_unref(index->profile);
    g_free(index);
}

/* Notes the level's meshes, and returns the ids that may stand for another mesh than they did. */
static IdRange update_meshes(GPtrArray *meshes, const ScLevel *level)
{
    const guint count = sc_level_count(level, SC_KIND_MESH);
    const guint common = MIN(count, meshes->len);
    guint head = 0;
    while (head < common && meshes->pdata[head] == sc_level_at(level, SC_KIND_MESH, head))
        head++;
    guint tail = 0;
    while (head + tail < common && meshes->pdata[meshes->len - 1 - tail] ==
                                       sc_level_at(level, SC_KIND_MESH, count - 1 - tail))
        tail++;
    for (guint i = head; i < meshes->len - tail; i++)
        sc_record_unref(meshes->pdata[i]);
    g_ptr_array_set_size(meshes, (int)count);
    for (guint i = head; i < count; i++) {
        const ScRecord *mesh = sc_level_at(level, SC_KIND_MESH, i);
        meshes->pdata[i] = i < count - tail ? sc_record_ref(mesh) : SC_RECORD(mesh);
    }
    return (IdRange){head > 0 ? sc_level_at(level, SC_KIND_MESH, head - 1)->id : SC_NO_ID,
                     tail > 0 ? sc_level_at(level, SC_KIND_MESH, count - tail)->id
                              : SC_MAX_ID + 1U};
}

static bool is_current(const ScPickEntry *entry, const ScWalk *walk, IdRange changed)
{
    return &entry->placed->record == walk->record &&
           (entry->mesh_id <= changed.after || entry->mesh_id >= changed.before ||
            entry->mesh == sc_level_mesh_of(walk->level, walk->record));
}

static ScPickEntry make_entry(const ScLevel *level, const ScRecord *record)
{
    const ScMesh *mesh = sc_level_mesh_of(level, record);
    const ScBounds bounds = sc_level_bounds_of(level, record);
    const vec3s centre = sc_bounds_center(bounds);
    return (ScPickEntry){
        .centre = centre,
        .half_size = glms_vec3_adds(glms_vec3_sub(bounds.max, centre),
                                    ROUNDING * glms_vec3_norm_one(centre)),
        .placed = sc_placed_cast(sc_record_ref(record)),
        .mesh = mesh != NULL ? sc_mesh_cast(sc_record_ref(&mesh->record)) : NULL,
        .key = sc_record_key(record),
        .mesh_id = mesh != NULL ? mesh->record.id : SC_NO_ID,
    };
}

/* Takes the place of `old`, which has the same key. */
static void replace_entry(ScPickEntry *old, const ScWalk *walk)
{
    ScPickEntry entry = make_entry(walk->level, walk->record);
    if (entry.mesh == old->mesh)
        entry.chunks = g_steal_pointer(&old->chunks);
    release_entry(old);
    *old = entry;
}

/* Whether `entry` is for the walk's record. If so, it is brought up to date. */
static bool refresh_entry(ScPickEntry *entry, const ScWalk *walk, IdRange changed)
{
    if (is_current(entry, walk, changed))
        return true;
    if (!sc_key_equal(entry->key, sc_record_key(walk->record)))
        return false;
    replace_entry(entry, walk);
    return true;
}

/* For when records have come or gone: redoes the entries from `first` on, with the walk's record
 * and those after it. */
static void merge_rest(ScPickIndex *index, guint first, ScWalk *walk, IdRange changed)
{
    GArray *entries = index->entries;
    const guint count = entries->len - first;
    if (count > 0)
        g_array_append_vals(index->spare, &g_array_index(entries, ScPickEntry, first), count);
    g_array_set_size(entries, first);
    ScPickEntry *old = (ScPickEntry *)index->spare->data;
    guint next = 0;
    do {
        while (next < count && &old[next].placed->record != walk->record &&
               sc_key_rank(old[next].key) < sc_key_rank(sc_record_key(walk->record)))
            release_entry(&old[next++]);
        const ScPickEntry entry = next < count && refresh_entry(&old[next], walk, changed)
                                      ? old[next++]
                                      : make_entry(walk->level, walk->record);
        g_array_append_val(entries, entry);
    } while (sc_walk_next(walk));
    while (next < count)
        release_entry(&old[next++]);
    g_array_set_size(index->spare, 0);
}

static void update_profile(ScPickIndex *index, const ScLevel *level)
{
    if (index->profile == &sc_level_profile(level)->record)
        return;
    sc_record_unref(index->profile);
    index->profile = sc_record_ref(&sc_level_profile(level)->record);
    for (guint i = 0; i < index->entries->len; i++) {
        ScPickEntry *entry = &g_array_index(index->entries, ScPickEntry, i);
        if (entry->mesh == NULL)
            replace_entry(entry, &(ScWalk){&entry->placed->record, level});
    }
}

GArray *sc_pick_index_update(ScPickIndex *index, const ScLevel *level)
{
    update_profile(index, level);
    GArray *entries = index->entries;
    const IdRange changed = update_meshes(index->meshes, level);
    guint next = 0;
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk); next++) {
        if (next == entries->len ||
            !refresh_entry(&g_array_index(entries, ScPickEntry, next), &walk, changed)) {
            merge_rest(index, next, &walk, changed);
            return entries;
        }
    }
    for (guint i = next; i < entries->len; i++)
        release_entry(&g_array_index(entries, ScPickEntry, i));
    return g_array_set_size(entries, next);
}
