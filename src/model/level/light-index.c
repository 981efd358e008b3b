/* A balanced tree of boxes: each node halves its lights along its longest side. */
#include "model/level/light-index.h"

#define LEAF_SIZE 8
/* A search holds one node for each level of the tree, and one more. */
#define MAX_DEPTH 32

typedef struct {
    vec3s position;
    ScId id;
    const ScLight *light;
} Item;

typedef struct {
    ScBounds bounds;
    ScId min_id;      /* so that a search can skip lights that are all in one place */
    guint first, end; /* its items */
    guint children;   /* the first of two nodes; 0 for a leaf */
} Node;

struct ScLightIndex {
    GPtrArray *all; /* holds the references */
    GPtrArray *directional;
    GArray *items; /* Item */
    GArray *nodes; /* Node */
};

/* The order of the results. */
typedef struct {
    float distance2;
    ScId id;
} Rank;

typedef struct {
    vec3s place;
    guint wanted, found;
    const ScLight **nearest;
} Search;

ScLightIndex *sc_light_index_new(void)
{
    ScLightIndex *index = g_new(ScLightIndex, 1);
    *index = (ScLightIndex){sc_record_list_new(), g_ptr_array_new(),
                            g_array_new(FALSE, FALSE, sizeof(Item)),
                            g_array_new(FALSE, FALSE, sizeof(Node))};
    return index;
}

void sc_light_index_free(ScLightIndex *index)
{
    g_ptr_array_unref(index->all);
    g_ptr_array_unref(index->directional);
    g_array_unref(index->items);
    g_array_unref(index->nodes);
    g_free(index);
}

static void add_node(ScLightIndex *index, guint first, guint end)
{
    Node node = {sc_bounds_empty(), SC_MAX_ID, first, end};
    for (guint i = first; i < end; i++) {
        const Item *item = &g_array_index(index->items, Item, i);
        node.bounds = sc_bounds_add(node.bounds, item->position);
        node.min_id = MIN(node.min_id, item->id);
    }
    g_array_append_val(index->nodes, node);
}

static int compare_on_axis(gconstpointer a, gconstpointer b, gpointer axis)
{
    const float first = ((const Item *)a)->position.raw[GPOINTER_TO_INT(axis)];
    const float second = ((const Item *)b)->position.raw[GPOINTER_TO_INT(axis)];
    return (first > second) - (first < second);
}

static void split_node(ScLightIndex *index, guint number)
{
    const Node node = g_array_index(index->nodes, Node, number);
    const guint count = node.end - node.first;
    if (count <= LEAF_SIZE)
        return;
    const vec3s size = sc_bounds_size(node.bounds);
    int axis = size.x >= size.y ? 0 : 1;
    axis = size.z > size.raw[axis] ? 2 : axis;
    /* GLib's sort is stable, so lights in one place stay in the order of their ids. */
    g_autoptr(GArray) sorted = g_array_sized_new(FALSE, FALSE, sizeof(Item), count);
    Item *items = &g_array_index(index->items, Item, node.first);
    g_array_sort_with_data(g_array_append_vals(sorted, items, count), compare_on_axis,
                           GINT_TO_POINTER(axis));
    memcpy(items, sorted->data, count * sizeof(Item));
    g_array_index(index->nodes, Node, number).children = index->nodes->len;
    add_node(index, node.first, node.first + count / 2);
    add_node(index, node.first + count / 2, node.end);
}

static bool holds_lights_of(const ScLightIndex *index, const ScLevel *level)
{
    bool same = index->all->len == sc_level_count_placed(level, SC_KIND_LIGHT);
    ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT));
    for (guint i = 0; same && sc_walk_next(&walk); i++)
        same = index->all->pdata[i] == walk.record;
    return same;
}

void sc_light_index_update(ScLightIndex *index, const ScLevel *level)
{
    if (holds_lights_of(index, level))
        return;
    g_ptr_array_set_size(index->all, 0);
    g_ptr_array_set_size(index->directional, 0);
    g_array_set_size(index->items, 0);
    g_array_set_size(index->nodes, 0);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT)); sc_walk_next(&walk);) {
        const ScLight *light = sc_light_cast(walk.record);
        g_ptr_array_add(index->all, sc_record_ref(walk.record));
        if (light->type == SC_LIGHT_DIRECTIONAL)
            g_ptr_array_add(index->directional, SC_RECORD(light));
        else if (sc_light_is_local(light))
            g_array_append_vals(index->items, &(Item){light->position, light->record.id, light}, 1);
    }
    add_node(index, 0, index->items->len);
    for (guint i = 0; i < index->nodes->len; i++)
        split_node(index, i);
}

const GPtrArray *sc_light_index_directional(const ScLightIndex *index)
{
    return index->directional;
}

static bool is_before(Rank a, Rank b)
{
    return a.distance2 < b.distance2 || (a.distance2 == b.distance2 && a.id < b.id);
}

static Rank rank_of_light(const Search *search, const ScLight *light)
{
    return (Rank){glms_vec3_distance2(light->position, search->place), light->record.id};
}

/* None of the node's lights comes before this. */
static Rank rank_of_node(const Search *search, const Node *node)
{
    const vec3s closest =
        glms_vec3_minv(glms_vec3_maxv(search->place, node->bounds.min), node->bounds.max);
    return (Rank){glms_vec3_distance2(closest, search->place), node->min_id};
}

static bool is_wanted(const Search *search, Rank rank)
{
    return search->found < search->wanted ||
           is_before(rank, rank_of_light(search, search->nearest[search->found - 1]));
}

static void try_item(Search *search, const Item *item)
{
    const Rank rank = {glms_vec3_distance2(item->position, search->place), item->id};
    if (!is_wanted(search, rank))
        return;
    search->found = MIN(search->found + 1, search->wanted);
    guint slot = search->found - 1;
    for (; slot > 0 && is_before(rank, rank_of_light(search, search->nearest[slot - 1])); slot--)
        search->nearest[slot] = search->nearest[slot - 1];
    search->nearest[slot] = item->light;
}

guint sc_light_index_nearest(const ScLightIndex *index, vec3s place, guint count,
                             const ScLight **nearest)
{
    if (count == 0 || index->items->len == 0)
        return 0;
    Search search = {place, count, 0, nearest};
    const Node *nodes = (const Node *)index->nodes->data;
    const Node *stack[MAX_DEPTH] = {nodes};
    for (guint depth = 1; depth > 0;) {
        const Node *node = stack[--depth];
        if (!is_wanted(&search, rank_of_node(&search, node)))
            continue;
        if (node->children == 0) {
            for (guint i = node->first; i < node->end; i++)
                try_item(&search, &g_array_index(index->items, Item, i));
            continue;
        }
        const Node *pair = &nodes[node->children];
        const bool in_order =
            is_before(rank_of_node(&search, &pair[0]), rank_of_node(&search, &pair[1]));
        stack[depth++] = &pair[in_order ? 1 : 0];
        stack[depth++] = &pair[in_order ? 0 : 1];
    }
    return search.found;
}
